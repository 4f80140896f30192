"""Find out whether copies of a game disturb each other: play copy 0 from one seed alone, and then beside others."""

from dataclasses import dataclass, replace

import numpy as np

from rollcage.errors import InputError
from rollcage.probing.random_play import random_job
from rollcage.rollouts.game import OpenGame
from rollcage.workers.pool import WaitOptions
from rollcage.workers.tape import COPIES, Tape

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


class IndependenceProbe:
    """Compares short plays of one seed. A game that ignores its seed can only be caught sharing one object.

    Of a batched game, it compares whole batches.
    """

    def __init__(self, game: OpenGame, seconds_per_tick: float, strict: bool = False) -> None:
        self._game = game
        self._wait = WaitOptions(strict)
        ticks = int(np.clip(_SECONDS_PER_ROLLOUT / seconds_per_tick, _FEWEST_TICKS, _MOST_TICKS))
        job, self._request = random_job(game.spec, ticks)
        self._job = replace(job, private_generators=True)
        self._alone = self._play(copies=1, workers=1)
        self.repeats = _is_same_play(self._alone, self._play(copies=1, workers=1))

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
        if beside[0].game_info.shares_object:
            return True
        if not all(tape.ticks_played.all() for tape in beside):
            return None
        if not self.repeats or _is_same_play(self._alone, beside):
            return False
        return self._is_confirmed(workers=2 if workers == copies else 1)

    def _is_confirmed(self, workers: int) -> bool:
        """A game that ignores its seed can match and differ by chance, so it must do both again and again."""
        for _ in range(_CONFIRMATIONS):
            self.repeats = _is_same_play(self._alone, self._play(copies=1, workers=1))
            if not self.repeats or _is_same_play(self._alone, self._play(copies=2, workers=workers)):
                return False
        return True

    def _play(self, copies: int, workers: int) -> list[Tape]:
        rollouts = self._game.probe_rollouts(self._job, copies, workers)
        return [rollouts.next(self._request, self._wait).tape for _ in range(_ROLLOUTS)]


def _is_same_play(alone: list[Tape], other: list[Tape]) -> bool:
    """Whether copy 0 saw and earned the same in both, for as long as it lasted in both."""
    for one, another in zip(alone, other, strict=True):
        if not _is_same_tape(one, another):
            return False
        if min(one.ticks_played[0], another.ticks_played[0]) < len(one.fields[COPIES]["over"]):
            break
    return True


def _is_same_tape(alone: Tape, other: Tape) -> bool:
    ticks = min(int(tape.ticks_played[0]) for tape in (alone, other))
    for role in alone.fields.keys() - {COPIES}:
        is_deciding = alone.fields[role]["player"][:ticks] >= 0
        for name, array in alone.fields[role].items():
            theirs = other.fields[role][name][:ticks, : array.shape[1]]
            if name.startswith("obs/") and not np.array_equal(array[:ticks][is_deciding], theirs[is_deciding]):
                return False
            if name in ("reward", "ending") and not np.array_equal(array[:ticks], theirs):
                return False
    return True
