"""Workers that play for a playtest, each with one instance. One that is lost is replaced at its next call."""

import contextlib
import math
import queue
import tempfile
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from functools import partial
from typing import Any, Self, TypeVar

from rollcage.envs.faults import Fault
from rollcage.envs.routes import JointActions, Route
from rollcage.errors import InputError, RunError
from rollcage.evaluation.evaluator import GameToOpen
from rollcage.playtesting.driver import Driving, Failure
from rollcage.playtesting.kit import Answer, Kit, Knowledge, call_with_kit
from rollcage.playtesting.route_log import LOG_BYTES, RouteLog
from rollcage.rollouts.game import OpenGame, open_game
from rollcage.runs.events import EventLog
from rollcage.workers.shared import SharedMemory

# A step hangs if it takes so many times as long as the slowest that came back.
_TIMES_SLOWEST = 100
_SHORTEST_LIMIT = 2.0  # seconds
_PATIENCE = 5  # times that limit, before a hang is reported
_WAKE_SECONDS = 0.2  # Windows delivers Ctrl-C only between waits

T = TypeVar("T")
Item = TypeVar("Item")


class _FaultKeeper(EventLog):
    """Here a fault is a finding, and no news."""

    latest: Fault | None = None

    def fault(self, fault: Fault, game: str, route: Route | None = None) -> None:
        self.latest = fault


class Tester:
    """One worker. Only one thread uses it at a time."""

    def __init__(self, crew: "Crew", index: int) -> None:
        self._crew = crew
        self._index = index
        self._events = _FaultKeeper()
        self._exits = contextlib.ExitStack()
        self._game: OpenGame | None = None
        self._memory = SharedMemory(tempfile.gettempdir, LOG_BYTES)

    @property
    def game(self) -> OpenGame:
        if not self._game:
            to_open = self._crew.to_open
            source = replace(to_open.source, first_index=self._index)
            settings = to_open.settings.model_copy(update={"device": "auto"})  # it sets variables, in several threads
            opening = open_game(source, settings, self._events, attributes=to_open.attributes)
            self._game = self._exits.enter_context(opening)
        return self._game

    def ask(
        self, function: Callable[[Kit], T], seconds: float = math.inf, avoids: bool = True, is_patient: bool = False
    ) -> T | Failure:
        """It `avoids` moves that have cost a worker before. One that `is_patient` waits longer for a step."""
        crew = self._crew
        if crew.is_closing:
            raise KeyboardInterrupt
        knowledge = crew.knowledge
        if not avoids:
            knowledge = replace(knowledge, driving=replace(knowledge.driving, fatal=frozenset()))
        self.game.supervisor.set_deadlines(*crew.deadlines(is_patient))
        call = partial(call_with_kit, knowledge, self._memory.name, seconds, crew.reraises, function)
        answer: Answer | None = self.game.calls.work(call)
        if answer is None:
            return self._after_loss()
        crew.note(answer)
        return answer.value

    def renew(self) -> None:
        """The next call is in a fresh process, where the game allows one."""
        if self._game and self._game.capacity.workers:
            self._game = None
            self._exits.close()

    def close(self) -> None:
        self._exits.close()
        self._memory.close()

    def _after_loss(self) -> Failure:
        self.renew()
        if not self._events.latest:
            raise RunError("A worker stopped without saying why.")
        log = RouteLog(self._memory.buffer, JointActions(self._crew.spec).width)
        route = log.route()
        if route.steps:
            self._crew.avoid(log.header.digest, route.actions[-1].tobytes())
        return Failure(self._events.latest, route, log.level)


class Crew:
    """A tester for each core, and what they have learned between them."""

    def __init__(self, to_open: GameToOpen, most: int | None = None, reraises: bool = False) -> None:
        if to_open.settings.ray:
            raise InputError("A playtest runs on this machine.\n  Leave out ray.")
        self.to_open = to_open
        self.reraises = reraises
        self.is_closing = False
        self.has_goal = False
        self.takes_seeds = True
        self.steps = 0
        self._most = most
        self._slowest: tuple[float, float] | None = None  # step and reset
        self._lock = threading.Lock()
        self.testers = [Tester(self, 0)]

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as unless_open:
            unless_open.callback(self.testers[0].close)
            game = self.testers[0].game
            unless_open.pop_all()
        self.spec = game.spec
        if game.spec.batch and game.spec.batch.is_resizable:
            self.spec = replace(game.spec, batch=replace(game.spec.batch, copies=1))
        driving = Driving(self.spec, game.source.time_limit, game.supervisor.attributes, game.source.real_time)
        self.knowledge = Knowledge(driving, checks_bounds=game.settings.out_of_bounds != "clip")
        wanted = self._most or game.settings.workers or (1 if game.is_one_live_game else game.cores)
        count = min(wanted, game.max_instances or wanted, game.capacity.workers)
        self.testers += [Tester(self, index) for index in range(1, count)]
        self._pool = ThreadPoolExecutor(len(self.testers)) if game.capacity.workers else None
        return self

    def __exit__(self, *_: object) -> None:
        self.is_closing = True
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        for tester in self.testers:
            tester.close()

    def each(
        self,
        function: Callable[[Tester, Item], T],
        items: Iterable[Item],
        on_interrupt: Callable[[], None] | None = None,
    ) -> list[T]:
        """Side by side. The first Ctrl-C goes to `on_interrupt`, if there is one, and the work is waited for."""
        if not self._pool:
            return [function(self.testers[0], item) for item in items]
        idle = queue.SimpleQueue[Tester]()
        for tester in self.testers:
            idle.put(tester)

        def with_a_tester(item: Item) -> T:
            tester = idle.get()
            try:
                return function(tester, item)
            finally:
                idle.put(tester)

        futures = [self._pool.submit(with_a_tester, item) for item in items]
        while True:
            try:
                done, waiting = wait(futures, _WAKE_SECONDS, "FIRST_EXCEPTION")
                if not waiting or any(each.exception() for each in done):
                    return [each.result() for each in futures if each in done]
            except KeyboardInterrupt:
                if not on_interrupt:
                    raise
                on_interrupt()
                on_interrupt = None

    def learn(self, **changes: Any) -> None:
        with self._lock:
            self.knowledge = replace(self.knowledge, **changes)

    def drive(self, **changes: Any) -> None:
        with self._lock:
            self.knowledge = replace(self.knowledge, driving=replace(self.knowledge.driving, **changes))

    def avoid(self, digest: int, action: bytes) -> None:
        self.drive(fatal=self.knowledge.driving.fatal | {(digest, action)})

    def note(self, answer: Answer) -> None:
        with self._lock:
            self.steps += answer.steps
            self.has_goal = self.has_goal or answer.has_goal
            self.takes_seeds = answer.takes_seeds
            if answer.steps:
                step, reset = self._slowest or (0.0, 0.0)
                self._slowest = max(step, answer.slowest_step), max(reset, answer.slowest_reset)

    def deadlines(self, is_patient: bool) -> tuple[float, float]:
        """For a step and a reset. The settings' own are the most, and hold until some have been timed."""
        faults = self.to_open.settings.faults
        most = faults.step_timeout, faults.reset_timeout or 4 * faults.step_timeout
        if not self._slowest:
            return most
        times = _PATIENCE if is_patient else 1
        step, reset = (times * max(_SHORTEST_LIMIT, _TIMES_SLOWEST * each) for each in self._slowest)
        return min(most[0], step), min(most[1], max(step, reset))
