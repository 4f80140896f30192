"""Run a sweep's trials side by side until all have ended, or until it is told to stop."""

import contextlib
import re
import time
from collections.abc import Iterator
from pathlib import Path

from rollcage.console.messages import say
from rollcage.console.text import counted
from rollcage.envs.loading.placeholders import is_free_port
from rollcage.envs.loading.source import source_for
from rollcage.errors import InputError, import_extra
from rollcage.files import PARTIAL, write_atomically, writing
from rollcage.processes import describe_exit
from rollcage.runs.checkpoints import Checkpoints
from rollcage.runs.fingerprint import run_fingerprint
from rollcage.runs.folder import locked
from rollcage.runs.stored_sweep import DONE, FAILED, PRUNED, RUNNING, SWEEP, WAITING
from rollcage.settings.loading import to_config
from rollcage.settings.secrets import censored, secrets_in
from rollcage.settings.tree import Settings
from rollcage.settings.yaml_io import to_yaml
from rollcage.signals import StopRequest
from rollcage.sweep.backends import RunningTrial, TrialBackend, TrialCommand, open_backend
from rollcage.sweep.file import SweepFile
from rollcage.sweep.search import Search
from rollcage.sweep.status import SweepStatus
from rollcage.sweep.trials import Candidate, SweepState, Trial

_POLL_SECONDS = 0.25
_LOG_TAIL = 16_000  # bytes


def run_sweep(sweep_file: SweepFile, folder: Path, parallel: int | None = None, ray: str | None = None) -> SweepState:
    """Start the sweep in `folder`, or carry it on. Ctrl-C saves every trial, then raises KeyboardInterrupt."""
    if sweep_file.is_search:
        import_extra("optuna", "sweep")
    stop = StopRequest()
    with _claimed(folder), open_backend(ray) as backend, stop.listening():
        sweep_state = SweepState(folder, sweep_file)
        sweep_state.save()
        runner = _Runner(sweep_state, backend, parallel or sweep_file.options.parallel)
        runner.run(stop)
    if stop:
        say("Interrupted and saved. Run the same command to carry on.")
        raise KeyboardInterrupt
    return sweep_state


class _Runner:
    """Keeps as many trials running as there is room for, and records how each ends."""

    def __init__(self, sweep_state: SweepState, backend: TrialBackend, parallel: int | None) -> None:
        self._sweep_file = sweep_file = sweep_state.file
        self._sweep_state = sweep_state
        self._backend = backend
        self._search = Search(sweep_state) if sweep_file.is_search else None
        self._running: dict[Trial, RunningTrial] = {}
        self._locked: set[Trial] = set()  # that we have said we are waiting for
        self._status = SweepStatus(sweep_state)
        cores = backend.cores()
        cores_needed = max(map(_cores_needed, sweep_file.examples))
        why_alone = None
        if not parallel:
            why_alone = _why_alone(sweep_file.examples)
            parallel = 1 if why_alone else max(1, cores // cores_needed)
        self._parallel = min(sweep_file.trial_count, parallel)
        self._cores_each = max(cores_needed, cores // self._parallel)
        self._introduce(why_alone)

    def run(self, stop: StopRequest) -> None:
        with self._status:
            try:
                while not stop and self._advance():
                    self._status.show()
                    time.sleep(_POLL_SECONDS)
            finally:
                for running in self._running.values():
                    running.stop()
            while self._running:
                time.sleep(_POLL_SECONDS)
                self._collect(stopping=True)

    def _introduce(self, why_alone: str | None) -> None:
        size = f"{counted(self._sweep_file.size, 'setting')} × {counted(self._sweep_file.seeds_each, 'seed')}"
        pace = f"{self._parallel} at a time"
        if why_alone:
            pace += f" ({why_alone}; --parallel overrides)"
        facts = [size, pace]
        if ended := sum(trial.status != WAITING for trial in self._sweep_state.trials):
            facts.append(f"{ended} finished earlier")
        kind = "Search" if self._search else "Grid"
        say(f"Sweep: {self._sweep_state.folder}\n{kind}: {', '.join(facts)}.")
        if outdated := self._sweep_state.outdated:
            say(f"{outdated} earlier trial(s) no longer match the file. They stay on disk, and aren't ranked.")
        first_done = next((trial for trial in self._sweep_state.trials if trial.status == DONE), None)
        if first_done and _played_other_code(first_done):
            problem = f"The game's code has changed since {first_done.name} ran, and finished trials aren't run again."
            say(f"Warning: {problem}\n  To run them all on the new code, give --out a new folder.")

    def _advance(self) -> bool:
        """Returns whether anything is left to wait for."""
        self._collect(stopping=False)
        if self._search:
            for candidate in self._search.review():
                self._prune(candidate)
        self._start_waiting()
        return bool(self._running or self._waiting())

    def _waiting(self) -> list[Trial]:
        return [trial for trial in self._sweep_state.trials if trial.status == WAITING]

    def _prune(self, candidate: Candidate) -> None:
        for trial in candidate.trials:
            if trial in self._running:
                self._running[trial].stop()
            if trial.status in (WAITING, RUNNING):
                self._set_status(trial, PRUNED)

    def _start_waiting(self) -> None:
        waiting = self._waiting()
        while len(self._running) < self._parallel:
            waiting = waiting or self._draw()
            if not waiting:
                return
            trial = waiting.pop(0)
            if self._is_free(trial):
                self._start(trial)

    def _draw(self) -> list[Trial]:
        """The trials of a new candidate, if this is a search that has one left."""
        if not self._search or len(self._sweep_state.candidates) >= self._sweep_file.size:
            return []
        candidate = self._search.draw()
        self._sweep_state.save()
        return list(candidate.trials)

    def _collect(self, stopping: bool) -> None:
        for trial, running in list(self._running.items()):
            outcome = running.outcome()
            trial.refresh(self._sweep_file.options.metric)
            if outcome is None:
                continue
            del self._running[trial]
            if trial.status == PRUNED:
                continue
            if outcome == 0:
                self._set_status(trial, DONE)
            elif stopping:
                self._set_status(trial, WAITING)
            else:
                error = outcome if isinstance(outcome, str) else _failure_message(trial.log, outcome)
                trial.error = censored(error, secrets_in(to_config(trial.settings)))
                self._set_status(trial, FAILED)

    def _is_free(self, trial: Trial) -> bool:
        """The trial of a sweep that was just killed may still be saving."""
        if not trial.path.is_dir():
            return True
        try:
            with locked(trial.path):
                return True
        except InputError as error:
            if trial not in self._locked:
                self._locked.add(trial)
                say(f"Waiting: {str(error).splitlines()[0]}")
            return False

    def _start(self, trial: Trial) -> None:
        with writing(trial.log):
            trial.log.parent.mkdir(exist_ok=True)
            trial.log.unlink(missing_ok=True)
        path = trial.path.absolute()
        if trial.run.has_started:
            arguments = ["resume", str(path)]
        else:
            self._write_input(trial)
            arguments = ["train", str(trial.input.absolute()), "--out", str(path)]
        command = TrialCommand([*arguments, "--quiet"], trial.log.absolute(), Path.cwd(), self._cores_each)
        self._running[trial] = self._backend.start(command)
        self._set_status(trial, RUNNING)

    def _write_input(self, trial: Trial) -> None:
        settings = trial.settings
        would_take_every_core = settings.workers is None and not settings.ray
        if would_take_every_core and self._parallel > 1:
            settings = settings.model_copy(update={"workers": self._cores_each})
        write_atomically(trial.input, to_yaml(to_config(settings)).encode())

    def _set_status(self, trial: Trial, status: str) -> None:
        trial.status = status
        self._sweep_state.save()
        self._status.announce(trial)


@contextlib.contextmanager
def _claimed(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        names = {entry.name for entry in folder.iterdir() if not entry.name.startswith(".")} - {SWEEP + PARTIAL}
    except OSError as error:
        raise InputError(f"Can't make the folder {folder}: {error.strerror}.\n  Choose another with --out.") from None
    if names and SWEEP not in names:
        raise InputError(f"{folder} isn't empty, and isn't a sweep.\n  Give --out a new or empty folder.")
    with locked(folder):
        yield


def _cores_needed(settings: Settings) -> int:
    """A trainer and its workers take turns, so a trial with one worker needs one core."""
    if settings.ray:
        return 1
    return settings.workers or 1


def _why_alone(examples: list[Settings]) -> str | None:
    """Why two trials would get in each other's way, if they would."""
    for settings in {each.env: each for each in examples}.values():
        port = settings.env_args.get("port")
        has_fixed_port = port and not is_free_port(port)
        has_numbered_ports = re.search(r"\{copy\s*\+", repr(settings.env_args))
        if has_fixed_port or has_numbered_ports:
            return "trials would share the game's ports"
        with contextlib.suppress(Exception, SystemExit):  # a game that can't be imported fails its own trials
            if settings.env and source_for(settings.env, settings).max_copies():
                return "the game limits its copies"
    return None


def _played_other_code(trial: Trial) -> bool:
    """False where either fingerprint is unknown."""
    with contextlib.suppress(Exception, SystemExit):  # a game that can't be imported fails its own trials
        stored = Checkpoints(trial.path).load().state.source.code
        present = run_fingerprint(source_for(trial.settings.env, trial.settings), trial.settings, None)
        return bool(stored and present and stored != present)
    return False


def _failure_message(log: Path, status: int) -> str:
    """The headline of a failed trial's last message."""
    if status < 0 or status == 130:
        return "Something outside the sweep stopped it."
    if status > 255:  # a crash on Windows, which leaves no message
        return f"It {describe_exit(status)}."
    with contextlib.suppress(OSError), log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - _LOG_TAIL))
        lines = file.read().decode(errors="replace").splitlines()
        for line in reversed(lines):
            is_headline = bool(line[:1].strip())
            if is_headline and not line.startswith("Saved at step"):
                return line[:300]
    return f"It {describe_exit(status)}."
