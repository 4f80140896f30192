"""A game at one tick, as a page shows it, and how that is read from the first copy on a tape.

Chunks won't do here: they hold a move back until its agent's next turn.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from rollcage.envs.buffers import NOBODY
from rollcage.envs.rules import TERMINATED
from rollcage.runs.feed import MOST_AGENTS
from rollcage.spaces.game import GameSpec
from rollcage.spaces.spec import Arrays
from rollcage.workers.tape import COPIES

Fields = Mapping[int, Arrays]  # of a tape


class PlayerName(NamedTuple):
    """Players who share a policy's name are its snapshots, in order."""

    policy: str
    snapshot: int = 0


@dataclass
class AgentFrame:
    """What one agent saw, and what it did about it."""

    player: PlayerName
    obs: Arrays
    mask: np.ndarray | None
    action: np.ndarray | None = None  # a row; None before it has chosen, and at an episode's end
    is_first: bool = False  # of its episode
    follows_gap: bool = False  # the episode's steps before this one weren't seen


class AgentScore(NamedTuple):
    """Where one agent stands in a frame, before that frame's action is played."""

    policy: str
    reward: float  # of the step that led to the frame; NaN if that wasn't seen
    total: float  # of its episode so far


@dataclass
class Frame:
    """The dictionaries are by agent."""

    step: int
    agents: dict[int, AgentFrame]  # those who decide
    scores: dict[int, AgentScore]
    ending: str | None = None  # set for the frame after a match's last tick
    picture: dict[str, Any] | None = field(default=None, repr=False)


class FrameReader:
    """Follows the first copy from tape to tape, and keeps its scores."""

    def __init__(self, spec: GameSpec, players: Sequence[str], always: Collection[int] = ()) -> None:
        """`always` are agents to follow, however many come before them."""
        self._players = [PlayerName(name, players[:index].count(name)) for index, name in enumerate(players)]
        self._seats = {
            agent: (role, column)
            for role in range(len(spec.roles))
            for column, agent in enumerate(spec.seats(role))
            if agent < MOST_AGENTS or agent in always
        }
        self._ends_with_its_episode = spec.endless and len(spec.agents) == 1
        self.begin_match()

    def begin_match(self) -> None:
        self._step = 0
        self._returns = dict.fromkeys(self._seats, 0.0)
        self.scores: dict[int, AgentScore] = {}  # as the last tick left them
        self._playing: dict[int, PlayerName] = {}  # the agents that are in an episode
        self._joined: set[int] = set()  # those whose episodes may have begun before the first tape

    def join_match(self, fields: Fields) -> None:
        """Count on from the totals with which a clip begins."""
        self.begin_match()
        self._step = int(fields[COPIES]["total"][0])
        self._returns = {agent: float(fields[role]["total"][column]) for agent, (role, column) in self._seats.items()}
        self._joined = set(self._seats) if self._step else set()

    def before(self, fields: Fields, tick: int) -> Frame:
        """As the seats are about to decide."""
        frame = Frame(self._step, {}, dict(self.scores))
        for agent, (role, column) in self._seats.items():
            arrays = fields[role]
            if arrays["player"][tick, column] == NOBODY:
                continue
            player = self._players[arrays["player"][tick, column]]
            obs = _leaves(arrays, "obs/", tick, column)
            frame.agents[agent] = seen = AgentFrame(player, obs, arrays["mask"][tick, column])
            if agent not in self._playing:
                seen.follows_gap = agent in self._joined
                seen.is_first = not seen.follows_gap
                reward = math.nan if seen.follows_gap else 0.0
                if agent in self.scores:  # it has respawned, and its last episode has no frame for its end
                    reward = self.scores[agent].reward
                frame.scores[agent] = AgentScore(player.policy, reward, self._returns[agent])
        return frame

    def played(self, fields: Fields, tick: int) -> tuple[Frame, Frame | None]:
        """The tick with its actions and, if it ended the match, the frame after it."""
        frame = self.before(fields, tick)
        scores = {agent: score._replace(reward=0.0) for agent, score in frame.scores.items()}
        finals = {}
        is_terminated = False
        for agent, (role, column) in self._seats.items():
            arrays = fields[role]
            reward = float(arrays["reward"][tick, column])
            total = self._returns[agent] + reward
            ending = arrays["ending"][tick, column]
            self._returns[agent] = 0.0 if ending else total
            if agent in frame.agents:
                frame.agents[agent].action = arrays["action"][tick, column]
                self._playing[agent] = frame.agents[agent].player
            if agent not in self._playing:
                continue
            scores[agent] = AgentScore(self._playing[agent].policy, reward, total)
            if ending:
                player = self._playing.pop(agent)
                self._joined.discard(agent)
                is_terminated = is_terminated or bool(ending & TERMINATED)
                if obs := _leaves(arrays, "final/", tick, column):
                    finals[agent] = AgentFrame(player, obs, mask=None)
        self.scores = scores
        self._step += 1
        if not (fields[COPIES]["over"][tick, 0] or (self._ends_with_its_episode and not self._playing)):
            return frame, None
        last = Frame(self._step, finals, scores, ending="terminated" if is_terminated else "truncated")
        self.begin_match()
        return frame, last


def _leaves(arrays: Arrays, prefix: str, tick: int, column: int) -> Arrays:
    return {name.removeprefix(prefix): arrays[name][tick, column] for name in arrays if name.startswith(prefix)}
