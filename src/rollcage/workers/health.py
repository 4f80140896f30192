"""When to rebuild a failed instance, with which seed, and when to give up."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from rollcage.clock import AwakeClock
from rollcage.envs.faults import Fault
from rollcage.errors import RunError
from rollcage.spaces.spec import Arrays
from rollcage.workers.tape import COPIES

# An instance has made progress once it ends an episode or lives this many steps.
PROGRESS_STEPS = 64
FIRST_DELAY = 0.25
LONGEST_DELAY = 30.0
LONGEST_SHARED_DELAY = 600.0  # for an instance that takes others down with it
_SUSPECT_AFTER = 2  # failures in a row
# A game that has worked may fail often and still teach, as one that raises on illegal moves does until they are rare.
_SHORT_LIVES_PER_FAILURE = 10

_Unit = int | range  # an instance, or the instances of one worker


class GaveUp(RunError):
    """These instances keep failing, and the request needs no other."""

    def __init__(self, message: str, instances: frozenset[int] = frozenset()) -> None:
        super().__init__(message)
        self.instances = instances


class Health:
    """Counts each instance's and each worker's failures since it last made progress."""

    def __init__(self, retries: int, patience: float, clock: AwakeClock) -> None:
        self._clock = clock
        self._retries = retries
        self._patience = patience
        self._streaks = Counter[_Unit]()  # failures since the last progress
        self._due: dict[_Unit, float] = {}
        self._lives = Counter[int]()
        self._ages = Counter[int]()
        self._have_worked: set[int] = set()  # instances that have ever made progress
        self.has_played = False  # any step, in any instance
        self._short_lives = Counter[int]()  # since the last progress
        self._given_new_process: set[int] = set()
        self._failing_since: float | None = None
        self._last_faults: dict[int, Fault] = {}  # by instance, the latest last

    def restart(self) -> None:
        """A new job: seeds begin again."""
        self._lives.clear()
        self._ages.clear()

    def next_seed(self, base: Sequence[int], instance: int) -> int:
        """Below 2**31, which any engine takes."""
        self._lives[instance] += 1
        return int(np.random.SeedSequence([instance, self._lives[instance], *base]).generate_state(1)[0] >> 1)

    def is_due(self, unit: _Unit) -> bool:
        return self._due.get(unit, 0.0) <= self._clock.wall()

    def streak(self, instance: int) -> int:
        """Its failures since it last made progress."""
        return self._streaks[instance]

    def has_worked(self, instance: int) -> bool:
        return instance in self._have_worked

    def claim_new_process(self, instance: int) -> bool:
        """True once, and then not until the instance has made progress."""
        is_first = instance not in self._given_new_process
        self._given_new_process.add(instance)
        return is_first

    def is_suspect(self, instance: int) -> bool:
        return self._streaks[instance] >= _SUSPECT_AFTER

    def played(self, instances: range, tape: dict[int, Arrays], needs_ending: bool = False) -> None:
        """Where whole matches are wanted, long life isn't progress: a game may always fail before its end."""
        stops = tape[COPIES]["stop"][0].reshape(len(instances), -1).max(axis=1)
        for slot, stop in enumerate(stops.tolist()):
            self._ages[instances[slot]] += stop
            self.has_played = self.has_played or stop > 0
            is_old = self._ages[instances[slot]] >= PROGRESS_STEPS and not needs_ending
            if stop and (is_old or _ended_any(tape, slot, len(instances), stop)):
                self._have_worked.add(instances[slot])
                self._failing_since = None
                self._short_lives.pop(instances[slot], None)
                self._given_new_process.discard(instances[slot])
                self._streaks.pop(instances[slot], None)
                self._streaks.pop(instances, None)

    def failed(self, instances: range, faults: Sequence[Fault], whole_worker: bool) -> None:
        if self._failing_since is None:
            self._failing_since = self._clock.now()
        # A worker's deaths count against all of its instances, until they are plainly one instance's doing.
        if whole_worker and not self.is_suspect(faults[-1].instance):
            self._back_off(instances, LONGEST_DELAY)
        for instance, fault in {fault.instance: fault for fault in faults}.items():
            if not whole_worker and self._have_worked and 0 < self._ages[instance] < PROGRESS_STEPS:
                self._count_short_life(instance)
            else:
                self._back_off(instance, LONGEST_SHARED_DELAY if whole_worker and len(instances) > 1 else LONGEST_DELAY)
            self._last_faults.pop(instance, None)
            self._last_faults[instance] = fault
        ended = instances if whole_worker else [fault.instance for fault in faults]
        for instance in ended:
            self._ages[instance] = 0

    def check_alive(self, workers: Sequence[range], wanted: set[int] | None, game: str) -> None:
        """Raise once every instance that is wanted (by default, all) has been failing for long enough."""
        if not self._streaks:
            return
        streaks = {each: max(self._streaks[each], self._streaks[share]) for share in workers for each in share}
        failing = frozenset(instance for instance, streak in streaks.items() if streak >= self._retries)
        if not failing >= (wanted or streaks.keys()):
            return
        # Patience is for a server that is restarting. If other instances work, the caller can turn to those at once.
        waited = 0.0 if self._failing_since is None else self._clock.now() - self._failing_since
        if len(failing) == len(streaks) and self._have_worked and waited < self._patience:
            return
        faults = list(self._last_faults.values())
        fault = next((each for each in reversed(faults) if each.instance in failing), faults[-1])
        problem = f"{game} failed {min(streaks[instance] for instance in failing)} times in a row with no progress."
        raise GaveUp(f"{problem}\n{fault.describe(game)}", failing)

    def _count_short_life(self, instance: int) -> None:
        """It has played, so any failures to play at all are forgotten."""
        self._short_lives[instance] += 1
        self._streaks[instance], since_last = divmod(self._short_lives[instance], _SHORT_LIVES_PER_FAILURE)
        if not since_last:
            self._streaks[instance] -= 1
            self._back_off(instance, LONGEST_DELAY)

    def _back_off(self, unit: _Unit, longest: float) -> None:
        """Count a failure. The first retry is at once; most faults are one-offs."""
        self._streaks[unit] += 1
        streak = min(self._streaks[unit], 16)
        delay = min(longest, FIRST_DELAY * 2.0 ** (streak - 2)) if streak > 1 else 0.0
        self._due[unit] = self._clock.wall() + delay


def _ended_any(tape: dict[int, Arrays], slot: int, instances: int, stop: int) -> bool:
    endings = (fields["ending"][:stop] for role, fields in tape.items() if role != COPIES)
    return any(ending.reshape(stop, instances, -1)[:, slot].any() for ending in endings)
