"""Where trials run: in processes on this machine, or in processes that Ray places on a cluster."""

import contextlib
import os
import subprocess
import threading
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from rollcage.processes import OWN_GROUP, start_python
from rollcage.sweep import trial_entry
from rollcage.workers.guardian import TOKEN_VARIABLE, Guardian
from rollcage.workers.process import usable_cores

_SAVE_SECONDS = 30.0
_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


@dataclass(frozen=True)
class TrialCommand:
    """What it takes to start one trial."""

    arguments: list[str]  # of `rollcage`
    log: Path
    folder: Path  # to work in
    cores: int


class RunningTrial(Protocol):
    """A trial that has been started."""

    def outcome(self) -> int | str | None:
        """None while it runs; then its exit status, or why there is none."""

    def stop(self) -> None:
        """Ask it to save and stop. This doesn't wait."""


class TrialBackend(Protocol):
    """Somewhere to run trials."""

    def cores(self) -> int: ...

    def start(self, command: TrialCommand) -> RunningTrial: ...


@contextlib.contextmanager
def open_backend(ray_address: str | None) -> Iterator[TrialBackend]:
    if ray_address is None:
        yield _LocalTrialBackend()
        return
    from rollcage.workers.ray.cluster import joined

    with joined(ray_address) as (ray, variables):
        yield _RayTrialBackend(ray, variables)


class _TrialProcess:
    """One trial's trainer. It saves and stops when its input closes, and a guardian kills it if it won't."""

    def __init__(self, command: TrialCommand, variables: Mapping[str, str]) -> None:
        threads = dict.fromkeys(_THREAD_VARIABLES, str(command.cores))
        environment = threads | dict(os.environ) | {"PYTHONIOENCODING": "utf-8", **variables}
        environment.pop(TOKEN_VARIABLE, None)  # or a local Ray's guardian would kill the trial's own
        self._guardian = Guardian()
        with command.log.open("wb") as log:
            self.trainer = start_python(
                ["-m", trial_entry.__name__, *command.arguments],
                environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=log,
                cwd=command.folder,
                **OWN_GROUP,
            )
        self._guardian.await_exit(self.trainer.pid, _SAVE_SECONDS)

    def outcome(self) -> int | str | None:
        if (status := self.trainer.poll()) is not None:
            self.stop()
            self._guardian.close()
        return status

    def stop(self) -> None:
        assert self.trainer.stdin
        if not self.trainer.stdin.closed:
            self.trainer.stdin.close()
            self._guardian.let_go()


class _LocalTrialBackend:
    """Runs trials as our own children."""

    def cores(self) -> int:
        return usable_cores()

    def start(self, command: TrialCommand) -> RunningTrial:
        return _TrialProcess(command, {})


class _TrialActor:
    """A Ray actor that holds one trial's process. Ray ends it with the sweep, which closes the trial's input."""

    def __init__(self) -> None:
        self._is_stopped = threading.Event()

    def run(self, command: TrialCommand, variables: Mapping[str, str]) -> int | str:
        if not (command.log.parent.is_dir() and command.folder.is_dir()):
            return f"Its Ray node can't see {command.log.parents[1]}. Sweep in a folder that every node shares."
        process = _TrialProcess(command, variables)
        while (status := process.outcome()) is None:
            if self._is_stopped.wait(0.1):
                process.stop()
                process.trainer.wait()
        return status

    def stop(self) -> None:
        self._is_stopped.set()


class _RayTrialBackend:
    """Runs each trial under a Ray actor."""

    def __init__(self, ray: Any, variables: Mapping[str, str]) -> None:
        self._ray = ray
        self._variables = variables
        self._actor_class = ray.remote(max_concurrency=2)(_TrialActor)

    def cores(self) -> int:
        return max(1, int(self._ray.cluster_resources().get("CPU", 1)))

    def start(self, command: TrialCommand) -> RunningTrial:
        largest = max(node["Resources"].get("CPU", 0) for node in self._ray.nodes() if node["Alive"])
        actor = self._actor_class.options(num_cpus=min(command.cores, largest)).remote()
        result = actor.run.remote(command, self._variables)
        return _RayTrial(self._ray, actor, command, result)


@dataclass
class _RayTrial:
    """A trial on a Ray node."""

    ray: Any
    actor: Any
    command: TrialCommand
    result: Any

    def outcome(self) -> int | str | None:
        ready, _ = self.ray.wait([self.result], timeout=0)
        if not ready:
            return None
        try:
            return self.ray.get(self.result)
        except self.ray.exceptions.RayError as error:
            return f"Ray lost it: {str(error).strip().splitlines()[-1]}"
        finally:
            self.ray.kill(self.actor)

    def stop(self) -> None:
        if self.command.log.exists():
            self.actor.stop.remote()
        else:  # it is still waiting for a place, perhaps for ever
            self.ray.kill(self.actor)
