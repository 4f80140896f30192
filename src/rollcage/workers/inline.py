"""The back end for `--workers 0`: one collector, in the trainer's own thread."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rollcage.console.streams import forgiving_output
from rollcage.envs.faults import Fault
from rollcage.envs.loading.source import Source
from rollcage.policies.blas import one_thread
from rollcage.workers.backend import LocalTape, Worker, committed_part
from rollcage.workers.capacity import Capacity
from rollcage.workers.collector import Assignment, Collector
from rollcage.workers.heartbeat import Heartbeat
from rollcage.workers.messages import Answer, Job, NoResult
from rollcage.workers.stepping import SteppingCollector
from rollcage.workers.tape import TapeLayout, TapePart


class InlineWorker:
    """Runs in the caller's own thread, so breakpoints work. It survives exceptions, but not crashes or hangs."""

    def __init__(self, source: Source, collector: type[Collector]) -> None:
        self._heartbeat = Heartbeat()
        self._faults: list[Fault] = []
        self._collector = collector(source, self._heartbeat, self._faults.append)
        self._call: Callable[[], Answer] | None = None
        self._folder = source.game_folder

    def send(self, method: str, *args: Any) -> None:
        self._heartbeat.begin_call()
        self._faults.clear()
        self._call = partial(getattr(self._collector, method), *args)

    def receive(self) -> Answer | None:
        call = self._call
        self._call = None
        if not call or self._heartbeat.halt:  # once halted, don't begin building games
            return NoResult()
        with self._folder.entered(), forgiving_output(), one_thread():  # as in a worker process
            return call()

    def assign(self, job: Job, instances: range, layout: TapeLayout) -> Assignment:
        self._tape = LocalTape(layout)
        return Assignment(job, instances, self._tape)

    def heartbeat(self) -> Heartbeat:
        return self._heartbeat.snapshot()

    def lag(self) -> float:
        return 0.0

    def faults(self) -> list[Fault]:
        return list(self._faults)

    def read_tape(self) -> TapePart | None:
        return committed_part(self._tape.arrays, self._tape.take_journal(), self._heartbeat)

    def halt(self) -> None:
        self._heartbeat.halt = True

    def kill(self, hung: bool = False) -> str:
        with self._folder.entered(), forgiving_output():
            self._collector.close()
        return ""


class InlineBackend:
    """Has no processes to offer."""

    def __init__(self, collector: type[Collector] = SteppingCollector) -> None:
        self._collector = collector

    def launch(self, source: Source) -> Worker:
        return InlineWorker(source, self._collector)

    def wait(self, workers: Sequence[Any], seconds: float) -> None:
        """An inline worker does its work in `receive`."""

    def cores(self) -> int:
        return 1

    def capacity(self) -> Capacity:
        return Capacity(workers=0)

    def close(self) -> None:
        """It holds nothing."""
