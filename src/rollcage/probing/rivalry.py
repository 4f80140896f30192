"""What play shows of a game with several agents: whether they are rivals, and whether they see everything."""

import math
from collections.abc import Collection

import numpy as np

from rollcage.envs.buffers import NOBODY
from rollcage.envs.rules import TERMINATED
from rollcage.rollouts.rollouts import Rollout
from rollcage.spaces.game import GameSpec
from rollcage.workers.tape import COPIES, Tape

_FEWEST_SAMPLES = 8
_FEWEST_FOR_RATIO = 20
_MOST_SAMPLES = 512
_MOST_UNPAID = 4096
# Of the `variance_ratio`.
_INDEPENDENT = 0.75
_COOPERATIVE = 1.5
_WINDOW = 16  # ticks that stand in for a match, in an endless game
_MOST_PAIRED = 64  # agents that are compared two by two
_ERRORS = 3.5
_MOST_MOVES = 8192
_FEWEST_REPEATS = 32


class Rivalry:
    """Agents are rivals if what one earns, another clearly doesn't."""

    def __init__(self, spec: GameSpec, agents: Collection[int] | None = None) -> None:
        """Among these agents, by index, or among all."""
        self.is_shown = False
        # The variance of their summed returns, over what it would be if they were independent. None until it is known.
        self.variance_ratio: float | None = None
        self._count = 0
        self._spec = spec
        self._agents = list(range(len(spec.agents))) if agents is None else sorted(agents)
        self._index = {agent: index for index, agent in enumerate(spec.agents)}
        self._samples: list[np.ndarray] = []  # the agents' returns, in each match where any earned

    @property
    def is_ruled_out(self) -> bool:
        """One's gain is no loss to the rest, so their mean return can rise."""
        return (self.variance_ratio or 0) >= _INDEPENDENT

    @property
    def is_cooperative(self) -> bool:
        return (self.variance_ratio or 0) >= _COOPERATIVE

    @property
    def sides(self) -> list[list[int]]:
        """The agents, in the teams that the game names, or else in teams that have always earned the same."""
        if self._spec.teams:
            return self._spec.sides
        returns = np.array(self._samples).T if len(self._agents) > 2 and self._samples else self._agents
        teams: dict[bytes, list[int]] = {}
        for agent, own in zip(self._agents, returns, strict=True):
            teams.setdefault(np.asarray(own).tobytes(), []).append(agent)
        return list(teams.values())

    @property
    def needs_matches(self) -> bool:
        return len(self._agents) > 1 and self._count < _FEWEST_FOR_RATIO

    def watch(self, rollout: Rollout) -> None:
        if len(self._agents) < 2 or len(self._samples) >= _MOST_SAMPLES:
            return
        ended = self._windows(rollout.tape) if self._spec.endless else self._matches(rollout)
        self._count += len(ended)
        self._samples += [each[self._agents] for each in ended if each[self._agents].any()]
        if len(self._samples) >= _FEWEST_SAMPLES:
            # Without the matches in which nobody earned, agents that are seldom paid would seem to exclude each other.
            unpaid = min(self._count - len(self._samples), _MOST_UNPAID)
            self.is_shown = are_opposed(np.pad(self._samples, [(0, unpaid), (0, 0)]))
        if len(self._samples) >= _FEWEST_FOR_RATIO:
            self.variance_ratio = variance_ratio(np.array(self._samples), self._count)

    def _matches(self, rollout: Rollout) -> list[np.ndarray]:
        returns = np.zeros((len(rollout.matches), len(self._index)))
        for row, match in zip(returns, rollout.matches, strict=True):
            for episode in match.episodes:
                row[self._index[episode.agent]] = episode.total_reward
        return list(returns)

    def _windows(self, tape: Tape) -> list[np.ndarray]:
        ticks, copies = tape.fields[COPIES]["over"].shape
        roles = range(len(self._spec.roles))
        rewards = np.concatenate([tape.fields[role]["reward"].reshape(ticks, copies, -1) for role in roles], axis=2)
        rewards = rewards[:, :, np.argsort([agent for role in roles for agent in self._spec.seats(role)])]
        return list(np.add.reduceat(rewards, np.arange(0, ticks, _WINDOW)).reshape(-1, rewards.shape[2]))


def variance_ratio(returns: np.ndarray, matches: int) -> float | None:
    """Of [match, agent], and as many more where nobody earned as make up `matches`. None if no return varies."""

    def variance(values: np.ndarray) -> np.ndarray:
        mean = values.sum(axis=0) / matches
        return (np.square(values - mean).sum(axis=0) + (matches - len(values)) * mean**2) / matches

    apart = variance(returns).sum()
    return float(variance(returns.sum(axis=1)) / apart) if apart > 1e-12 else None


def are_opposed(returns: np.ndarray) -> bool:
    """Of [match, agent]: their sum varies far less than its parts, or some two move against each other."""
    count = len(returns)
    varied = returns[:, returns.std(axis=0) > 1e-9 * np.abs(returns).max()]
    if varied.shape[1] < 2:
        return bool(returns.min() < 0 < returns.max() and np.allclose(returns.sum(axis=1), 0))
    if varied.sum(axis=1).var() < varied.var(axis=0).sum() * 0.5 * math.exp(-_ERRORS * math.sqrt(2 / count)):
        return True
    correlations = np.corrcoef(varied[:, :_MOST_PAIRED], rowvar=False)
    errors = math.sqrt(_ERRORS**2 + 2 * math.log(math.comb(len(correlations), 2)))  # the lowest of many is lower
    return bool(correlations.min() < math.tanh(math.atanh(-0.5) - errors / math.sqrt(count - 3)))


class Predictability:
    """Agents see everything if they take turns, and a mover's observation and action always decide what follows.

    Dice and hidden cards both break that, and so does a move that a rival isn't shown.
    """

    def __init__(self, spec: GameSpec) -> None:
        self._spec = spec
        self._is_refuted = len(spec.agents) < 2
        self._outcomes: dict[int, int] = {}  # hashes, by that of an observation and action
        self._moves = 0
        self._repeats = 0

    @property
    def is_shown(self) -> bool:
        return not self._is_refuted and self._repeats >= _FEWEST_REPEATS

    def watch(self, tape: Tape) -> None:
        for copy, ticks in enumerate(tape.ticks_played.tolist()):
            for tick in range(ticks):
                if self._is_refuted or self._moves >= _MOST_MOVES:
                    self._outcomes.clear()
                    return
                self._add_move(tape, copy, tick)

    def _add_move(self, tape: Tape, copy: int, tick: int) -> None:
        movers = self._movers(tape, copy, tick)
        if len(movers) != 1:
            self._is_refuted = len(movers) > 1
            return
        [(role, column)] = movers
        move = hash((_seen(tape, role, tick, column), tape.fields[role]["action"][tick, column].tobytes()))
        if tape.fields[COPIES]["over"][tick, copy]:
            is_timed_out = not tape.fields[role]["ending"][tick, column] & TERMINATED
            if is_timed_out:  # a limit that no observation need show
                return
            outcome = hash(np.sign(tape.fields[role]["reward"][tick, column]))
        else:
            outcome = hash(tuple(_seen(tape, role, tick + 1, at) for role, at in self._movers(tape, copy, tick + 1)))
        self._moves += 1
        self._repeats += move in self._outcomes
        self._is_refuted = self._outcomes.setdefault(move, outcome) != outcome

    def _movers(self, tape: Tape, copy: int, tick: int) -> list[tuple[int, int]]:
        """The role and column of each."""
        movers = []
        for role in range(len(self._spec.roles)):
            players = tape.fields[role]["player"][tick].reshape(len(tape.ticks_played), -1)
            movers += [(role, copy * players.shape[1] + seat) for seat in np.flatnonzero(players[copy] != NOBODY)]
        return movers


def _seen(tape: Tape, role: int, tick: int, column: int) -> tuple[object, ...]:
    fields = tape.fields[role]
    names = (name for name, array in fields.items() if name.startswith("obs/") and array.dtype != object)
    return role, *(fields[name][tick, column].tobytes() for name in names)
