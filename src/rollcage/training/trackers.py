"""The `log_to` setting: send a run's reports to Weights & Biases or MLflow."""

import contextlib
import json
import os
import queue
import re
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from types import ModuleType
from typing import Any, Protocol, Self

from rollcage.errors import InputError, import_extra, shortened, suggestion
from rollcage.files import write_atomically
from rollcage.processes import environment_with
from rollcage.settings.entries import split_entry
from rollcage.settings.loading import flatten, to_config
from rollcage.settings.secrets import censored, note_secrets, redacted
from rollcage.settings.tree import Settings
from rollcage.settings.variables import expanded
from rollcage.signatures import parameters_of
from rollcage.training.callbacks import Callback, Control
from rollcage.training.trainable import Setup

IDS = "trackers.json"  # each service's id for the run, so that a resume adds to it
_MLFLOW_ARGUMENTS = ("tracking_uri", "experiment", "run_name", "tags")
_LONGEST_KEY = 250
_LONGEST_VALUE = 500
_SECTION = "rollcage"  # holds our settings in a run that the user's script began
_PATIENCE_SECONDS = 20.0  # for each answer, once training has ended
_RETRIES_VARIABLE = "MLFLOW_HTTP_REQUEST_MAX_RETRIES"


class Tracker(Protocol):
    """One service's run. If the user's script has one open already, that is used, and left open."""

    id: str
    where: str  # for a message

    def log(self, steps: int, metrics: Mapping[str, float]) -> None: ...

    def finish(self, has_failed: bool) -> None: ...


class WandB:
    """Its arguments are those of `wandb.init`."""

    def __init__(
        self, wandb: ModuleType, args: dict[str, Any], name: str, config: dict[str, Any], earlier: str | None
    ) -> None:
        self._is_ours = wandb.run is None
        defaults = {"id": earlier, "resume": "allow"} if earlier else {"name": name}
        with _command_line_without_secrets():
            self._run = wandb.init(**(defaults | args)) if self._is_ours else wandb.run
        is_shared = not self._is_ours or "config" in args or _SECTION in self._run.config
        self._run.config.update({_SECTION: config} if is_shared else config, allow_val_change=True)
        self._charted = {"steps"}
        self.id = self._run.id
        self.where = self._run.dir if self._run.offline or self._run.disabled else self._run.url

    @staticmethod
    def arguments(wandb: ModuleType) -> Sequence[str]:
        return list(parameters_of(wandb.init))

    def log(self, steps: int, metrics: Mapping[str, float]) -> None:
        # Its own step may only rise, and a resume goes back to the last checkpoint.
        for name in metrics.keys() - self._charted:
            self._run.define_metric(name.replace("*", "_"), step_metric="steps")  # it would take * for a pattern
            self._charted.add(name)
        self._run.log(dict(metrics))

    def finish(self, has_failed: bool) -> None:
        if self._is_ours:
            self._run.finish(exit_code=int(has_failed))


@contextlib.contextmanager
def _command_line_without_secrets() -> Iterator[None]:
    """W&B uploads it, `--set` and all."""
    given = sys.argv
    sys.argv = [censored(argument) for argument in redacted(given)]
    try:
        yield
    finally:
        sys.argv = given


class MLflow:
    """Through its client, which keeps no run of its own open in the process."""

    def __init__(
        self, mlflow: ModuleType, args: dict[str, Any], name: str, config: dict[str, Any], earlier: str | None
    ) -> None:
        self._entities = mlflow.entities
        self._client = mlflow.MlflowClient(args.get("tracking_uri"))
        active = mlflow.active_run()
        self._is_ours = active is None
        # By default, MLflow takes four minutes to say that its server isn't there.
        with environment_with({_RETRIES_VARIABLE: os.environ.get(_RETRIES_VARIABLE, "2")}):
            if active:
                run = self._client.get_run(active.info.run_id)  # with what has been logged since it began
            else:
                run = self._reopen(mlflow, earlier) or self._create(args, name)
        self.id = run.info.run_id
        self.where = f"run {self.id}"
        self._keys = _MetricKeys(run.data.metrics)
        before = run.data.params
        is_shared = not self._is_ours or f"{_SECTION}.algo" in before
        flat = flatten({_SECTION: config} if is_shared else config)
        settings = {_mlflow_key(key): str(value)[:_LONGEST_VALUE] for key, value in flat.items()}
        # A parameter can't be changed, so what a resume has changed becomes a tag.
        new = [self._entities.Param(key, value) for key, value in settings.items() if key not in before]
        changed = [
            self._entities.RunTag(key, value) for key, value in settings.items() if before.get(key, value) != value
        ]
        self._client.log_batch(self.id, params=new, tags=changed)

    @staticmethod
    def arguments(mlflow: ModuleType) -> Sequence[str]:
        return _MLFLOW_ARGUMENTS

    def log(self, steps: int, metrics: Mapping[str, float]) -> None:
        now = int(1000 * time.time())
        batch = [self._entities.Metric(self._keys.of(key), value, now, steps) for key, value in metrics.items()]
        self._client.log_batch(self.id, metrics=batch)

    def finish(self, has_failed: bool) -> None:
        if self._is_ours:
            self._client.set_terminated(self.id, "FAILED" if has_failed else "FINISHED")

    def _reopen(self, mlflow: ModuleType, earlier: str | None) -> Any:
        """None if this store doesn't have it."""
        if earlier:
            with contextlib.suppress(mlflow.MlflowException):
                self._client.update_run(earlier, status="RUNNING")
                return self._client.get_run(earlier)
        return None

    def _create(self, args: dict[str, Any], name: str) -> Any:
        tags = {str(key): str(value) for key, value in (args.get("tags") or {}).items()}
        return self._client.create_run(self._experiment_id(args), tags=tags, run_name=str(args.get("run_name", name)))

    def _experiment_id(self, args: dict[str, Any]) -> Any:
        # `mlflow.set_experiment` sets this variable too.
        if not args.get("experiment") and (chosen := os.environ.get("MLFLOW_EXPERIMENT_ID")):
            return chosen
        title = str(args.get("experiment") or os.environ.get("MLFLOW_EXPERIMENT_NAME") or "rollcage")
        if not self._client.get_experiment_by_name(title):
            with contextlib.suppress(Exception):  # another trial of a sweep may just have made it
                self._client.create_experiment(title)
        experiment = self._client.get_experiment_by_name(title)
        return experiment.experiment_id if experiment else self._client.create_experiment(title)


class _MetricKeys:
    """A store may keep each metric in a file of its name, so `hp` can't also be the folder of `hp/max`."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._files: set[PurePosixPath] = set()
        self._folders: set[PurePosixPath] = set()
        for name in taken:
            self.of(name)

    def of(self, name: str) -> str:
        """Whichever comes second gets an underscore."""
        *folders, last = _mlflow_key(name).split("/")
        folder = PurePosixPath()
        for part in folders:
            folder = _free_path(folder / part, self._files)
            self._folders.add(folder)
        file = _free_path(folder / last, self._folders)
        self._files.add(file)
        return str(file)


def _free_path(path: PurePosixPath, taken: set[PurePosixPath]) -> PurePosixPath:
    while path in taken:
        path = path.with_name(f"{path.name}_")
    return path


def _mlflow_key(name: str) -> str:
    """It takes only names that are plain paths."""
    parts = (re.sub(r"[^\w. -]|^\.", "_", part) or "_" for part in name.split("/"))
    return "/".join(parts)[:_LONGEST_KEY].rstrip("/")


_KINDS: dict[str, type[WandB | MLflow]] = {"wandb": WandB, "mlflow": MLflow}


class TrackerCallback(Callback):
    """Sends each report from a thread, so that a slow service doesn't hold up training, nor a broken one end it."""

    def __init__(self, name: str, tracker: Tracker, setup: Setup) -> None:
        self._name = name
        self._tracker = tracker
        self._events = setup.events
        self._is_broken = False
        self._calls = queue.SimpleQueue[Callable[[], None] | None]()
        self._calls_made = 0
        self._sender = threading.Thread(target=self._make_calls, daemon=True)  # an executor's would hold up the exit

    def on_report(self, run: Control, metrics: Mapping[str, float]) -> None:
        self._calls.put(partial(self._send, run.steps, metrics))

    def __enter__(self) -> Self:
        self._sender.start()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        """Waits for as long as the service keeps answering."""
        self._calls.put(partial(self._tracker.finish, has_failed=kind is not None))
        self._calls.put(None)
        made = None
        while self._sender.is_alive() and made != self._calls_made:
            made = self._calls_made
            self._sender.join(_PATIENCE_SECONDS)
        if self._sender.is_alive():
            self._give_up(f"it hasn't answered for {_PATIENCE_SECONDS:g} s")

    def _make_calls(self) -> None:
        while call := self._calls.get():
            try:
                call()
            except Exception as error:
                self._give_up(str(error))
            self._calls_made += 1

    def _send(self, steps: int, metrics: Mapping[str, float]) -> None:
        if not self._is_broken:  # its client has retried already
            self._tracker.log(steps, metrics)

    def _give_up(self, reason: str) -> None:
        if not self._is_broken:
            self._is_broken = True
            problem = f"Logging to {self._name} has failed, and stops: {shortened(censored(reason), 300)}"
            self._events.warn(f"{problem}\n  metrics.jsonl still has everything.")


def check_trackers(settings: Settings) -> None:
    """Before the game is launched."""
    for name, args in map(split_entry, settings.log_to):
        known = _KINDS[name].arguments(import_extra(name, name))
        for key in expanded(args).keys() - set(known):
            problem = f"log_to's {name} has no argument '{key}'.{suggestion(key, known)}"
            raise InputError(f"{problem}\n  It takes {', '.join(known)}.")


@contextlib.contextmanager
def open_trackers(setup: Setup, settings: Settings) -> Iterator[list[Callback]]:
    """`settings` have every default filled in."""
    stored = to_config(settings)
    note_secrets(stored)
    config = redacted({key: value for key, value in stored.items() if key != "log_to"})
    title = setup.path.resolve().name
    ids = _read_ids(setup.path)
    callbacks: list[Callback] = []
    with contextlib.ExitStack() as opened:
        for name, args in map(split_entry, settings.log_to):
            try:
                tracker = _KINDS[name](import_extra(name, name), expanded(args), title, config, ids.get(name))
            except Exception as error:
                problem = f"Can't log to {name}: {shortened(censored(str(error)), 600)}"
                raise InputError(f"{problem}\n  Mend that, or go without it: --set log_to=[]") from None
            callbacks.append(opened.enter_context(TrackerCallback(name, tracker, setup)))
            ids[name] = tracker.id
            setup.console.tell(f"Logging to {name}: {tracker.where}")
        if callbacks:
            write_atomically(setup.path / IDS, json.dumps(ids).encode())
        yield callbacks


def _read_ids(run: Path) -> dict[str, str]:
    try:
        return dict(json.loads((run / IDS).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
