"""Find out whether copies of a game disturb each other: play copy 0 from one seed alone, and then beside others."""

from dataclasses import dataclass

import numpy as np

from rollcage.errors import InputError
from rollcage.probing.random_play import PlayBudget, RandomPlay
from rollcage.probing.trace import Trace
from rollcage.rollouts.game import OpenGame

# A play is two rollouts. However the workers are scheduled, copy 0's second comes after everyone's first.
_ROLLOUTS = 2
_FEWEST_TICKS = 2
_MOST_TICKS = 8
_SECONDS_PER_ROLLOUT = 0.5
_CONFIRMATIONS = 6  # a sound game then passes for a shared one less than once in 10,000 times
OWN_PORT_REMEDY = "Give each its own state, or its own server with {copy} or {port} in env_args; or use --envs 1."


@dataclass(frozen=True)
class Verdict:
    """On copies that can be trained."""

    workers: int  # that keep the copies apart
    has_failed: bool = False  # a copy did, so nothing could be compared
    warning: str = ""


@dataclass(frozen=True)
class _Play:
    """Of some instances."""

    trace: Trace  # of the first
    shares_object: bool
    has_failed: bool


class IndependenceProbe:
    """Compares short plays of one seed. A game that ignores its seed can only be caught sharing one object.

    Of a batched game, it compares whole batches.
    """

    def __init__(self, game: OpenGame, seconds_per_tick: float, strict: bool = False) -> None:
        self._game = game
        self._strict = strict
        self._ticks = int(np.clip(_SECONDS_PER_ROLLOUT / seconds_per_tick, _FEWEST_TICKS, _MOST_TICKS))
        self._alone = self._play(copies=1, workers=1).trace
        self.repeats = self._is_as_alone(self._play(copies=1, workers=1))

    def keep_apart(self, copies: int, workers: int) -> Verdict:
        """Try these workers, and then one for each copy. Raises InputError if the copies still share a game."""
        is_shared = self._is_shared(copies, workers)
        if not is_shared:
            return Verdict(workers, has_failed=is_shared is None)
        problem = f"The copies of {self._game.source.label} disturb each other"
        if 0 < workers < copies <= self._game.capacity.workers and not self._is_shared(copies, copies):
            cause = "They share an object, a class attribute or a global."
            return Verdict(copies, warning=f"{problem} in one process, so each gets a worker of its own. {cause}")
        override = "If they are separate, --set faults.check_copies=false."
        raise InputError(f"{problem}: they seem to share one game.\n  {OWN_PORT_REMEDY}\n  {override}")

    def _is_shared(self, copies: int, workers: int) -> bool | None:
        """None if a copy failed."""
        beside = self._play(copies, workers)
        if beside.shares_object:
            return True
        if beside.has_failed:
            return None
        if not self.repeats or self._is_as_alone(beside):
            return False
        return self._is_confirmed(workers=2 if workers == copies else 1)

    def _is_confirmed(self, workers: int) -> bool:
        """A game that ignores its seed can match and differ by chance, so it must do both again and again."""
        for _ in range(_CONFIRMATIONS):
            self.repeats = self._is_as_alone(self._play(copies=1, workers=1))
            if not self.repeats or self._is_as_alone(self._play(copies=2, workers=workers)):
                return False
        return True

    def _is_as_alone(self, play: _Play) -> bool:
        return self._alone.first_difference(play.trace) is None

    def _play(self, copies: int, workers: int) -> _Play:
        play = RandomPlay.probing(self._game, self._ticks, self._strict, copies, workers, private_generators=True)
        shares_object = False
        for rollout in play.within(PlayBudget(_ROLLOUTS * self._ticks)):
            shares_object = shares_object or rollout.tape.game_info.shares_object
            if not rollout.tape.ticks_played.all():
                return _Play(play.trace, shares_object, has_failed=True)
        return _Play(play.trace, shares_object, has_failed=False)
