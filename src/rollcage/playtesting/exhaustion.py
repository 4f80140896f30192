"""In a worker: try every move in every state that can follow one, breadth first."""

import itertools
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rollcage.console.text import counted
from rollcage.envs.routes import Route
from rollcage.envs.rules import TERMINATED
from rollcage.playtesting.driver import Blocked, Driver
from rollcage.playtesting.identity import Identity
from rollcage.playtesting.keyframes import bytes_in
from rollcage.playtesting.kit import Kit
from rollcage.playtesting.moments import Saved
from rollcage.playtesting.moves import random_moves

_MOST_MOVES = 256  # in one state
_MOST_BYTES = 400_000_000  # of the states that wait to be tried
_MOST_TIMED_STEPS = 50_000
_CHECKING_WALKS = 32
_WALK_STEPS = 1000
_LOST = b"lost"


class Exhausted(NamedTuple):
    """What came of it."""

    found: Route | None = None
    states: int = 0  # if they ran out, with the game's count of steps left aside
    is_proved: bool = False  # they also ran out with that count, or there is none

    def evidence(self, where: str) -> str:
        states = counted(self.states, "state")
        if self.is_proved:
            return f"That is proved: every move was tried in the {states} that {where}, at every time."
        return f"That is not proved: every move was tried in the {states} that {where}, but not at every time."


class _Found(Exception):
    """The driver is at what was looked for."""


class _Search:
    """For a win in the start's level or, with `any_ending`, for a loss too."""

    def __init__(self, driver: Driver, identity: Identity, any_ending: bool, time_limit: int) -> None:
        self._driver = driver
        self._identity = identity
        self._any_ending = any_ending
        self._time_limit = time_limit
        self._start = driver.save()
        self._first = identity.now()
        self._leads_to: dict[tuple[bytes | None, bytes], bytes | None] = {}  # by state and move

    def run(self) -> Exhausted:
        """Most games only end by their clocks, so states are first told apart without those, and then with them."""
        dice = self._identity.dice()
        has_timed_out = False
        for state, move, outcome in self._transitions(is_timed=False):
            if self._identity.dice() != dice:  # an unlucky deal is no bug
                return Exhausted()
            has_timed_out = has_timed_out or outcome is None
            self._leads_to[state, move] = outcome
        states = len({state for state, _ in self._leads_to})
        if (has_timed_out and self._any_ending) or not self._walks_agree():  # with time to spare, it might get out
            return Exhausted()
        if not self._identity.clocks:
            return Exhausted(None, states, is_proved=True)
        is_timeless = not has_timed_out
        for steps, (state, move, outcome) in enumerate(self._transitions(is_timed=True)):
            is_timeless = is_timeless and self._agrees(state, move, outcome)
            if steps == _MOST_TIMED_STEPS:
                return Exhausted(None, states if is_timeless else 0)
        return Exhausted(None, states, is_proved=True)

    def _transitions(self, is_timed: bool) -> Iterator[tuple[bytes | None, bytes, bytes | None]]:
        driver = self._driver
        seen = {(self._first, is_timed and self._start.route.steps)}
        waiting = deque[tuple[bytes | None, Saved]]([(self._first, self._start)])
        while waiting:
            state, saved = waiting.popleft()
            driver.restore(saved)
            moves = list(itertools.islice(_every_move(driver), _MOST_MOVES + 1))
            if len(moves) > _MOST_MOVES or len(waiting) * bytes_in(saved) > _MOST_BYTES:
                raise Blocked("there are too many")
            for number, row in enumerate(moves):
                if number:
                    driver.restore(saved)
                outcome = self._play(row)
                if outcome not in (None, _LOST) and (key := (outcome, is_timed and driver.depth)) not in seen:
                    seen.add(key)
                    waiting.append((outcome, driver.save()))
                yield state, row.tobytes(), outcome

    def _play(self, row: np.ndarray) -> bytes | None:
        """The state that it leads to, or _LOST, or None at the time limit."""
        now = self._driver.step(row)
        is_lost = now.ending == TERMINATED and self._driver.depth != self._time_limit
        if now.is_win or (is_lost and self._any_ending):
            raise _Found
        if now.ending:
            return _LOST if is_lost else None
        if now.level != self._start.moment.level or not (state := self._identity.now()):
            raise Blocked("it leads out of the level, or can't be read")
        return state

    def _agrees(self, state: bytes | None, move: bytes, outcome: bytes | None) -> bool:
        return outcome is None or self._leads_to.get((state, move), b"") in (outcome, None)

    def _walks_agree(self) -> bool:
        """From a true reset, since a game may keep something where no snapshot reaches."""
        rng = np.random.default_rng(0)
        for _ in range(_CHECKING_WALKS):
            self._driver.restore(self._start._replace(snapshot=None))
            state = self._first
            for row in itertools.islice(random_moves(self._driver, rng), _WALK_STEPS):
                outcome = self._play(row)
                if not self._agrees(state, row.tobytes(), outcome):
                    return False
                if outcome in (None, _LOST):
                    break
                state = outcome
        return True


def exhaust(route: Route, any_ending: bool, time_limit: int, kit: Kit) -> Exhausted:
    """The states run out only where all of a game's own can be read, and nothing in it is left to chance."""
    driver = kit.driver
    try:
        if any(codec.reals for codec in driver.joint.codecs) or not (identity := kit.identity(route.seed)):
            return Exhausted()
        driver.go_to(route)
        return _Search(driver, identity, any_ending, time_limit).run()
    except _Found:
        return Exhausted(driver.route())
    except Blocked:
        return Exhausted()


def _every_move(driver: Driver) -> Iterator[np.ndarray]:
    options = []
    for buffers in driver.buffers:
        for is_deciding, mask in zip(buffers.deciding, buffers.mask, strict=True):
            parts = np.split(mask, np.cumsum(buffers.codec.counts)[:-1])
            options += [np.flatnonzero(part).tolist() if is_deciding else [0] for part in parts]
    return (np.array(each, np.float32) for each in itertools.product(*options))
