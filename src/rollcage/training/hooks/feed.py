"""Show a live run to `rollcage watch`: its newest policies, and clips of what its first copy played."""

import contextlib
import math
import threading
import time
from dataclasses import replace

import numpy as np

from rollcage.envs.loading.placeholders import uses_copy_index
from rollcage.files import DiskError
from rollcage.rollouts.rollouts import Rollout
from rollcage.runs.checkpoints import Checkpoint, Checkpoints
from rollcage.runs.feed import MOST_AGENTS, Clip, held_for, last_asked
from rollcage.runs.folder import FEED
from rollcage.runs.state import FeedState, RunState
from rollcage.runs.stored_game import source_state
from rollcage.settings.loading import to_config
from rollcage.spaces.spec import Arrays
from rollcage.training.hooks.curriculum import CurriculumHook
from rollcage.training.hooks.hook import Hook, Training
from rollcage.workers.messages import Job
from rollcage.workers.tape import COPIES, Tape

_POLL_SECONDS = 0.5
_WANTED_SECONDS = 3.0  # after the last request
_USUAL_GAP = 1.0  # seconds between two clips
_FIRST_GAP = 0.25  # in a run's first seconds, when a small game is learned
_FIRST_SECONDS = 10.0
_LONGEST_HOLD = 20.0  # seconds
_MOST_UNSUMMED = 256  # tapes
_TIME_SHARE = 0.02
_MOST_TICKS = 512
_MOST_BYTES = 2**23
_SHOWN_FIELDS = ("mask", "player", "action", "reward", "ending")


class FeedHook(Hook):
    """It writes only while a page is open, in a thread, and within a share of the trainer's time."""

    def __init__(self, training: Training, curriculum: CurriculumHook) -> None:
        self._training = training
        self._curriculum = curriculum
        self._run = training.setup.path
        self._clips = ClipRecorder(training.copies.job)
        self._polls_at = -math.inf
        self._asked: int | None = None
        self._wanted_until = -math.inf
        self._writes_at = -math.inf
        self._writer: threading.Thread | None = None
        self._is_untrained = not training.setup.stats.steps

    def before_rollout(self) -> None:
        if self._is_untrained and held_for(self._run):
            self._show_untrained()
        self._is_untrained = False

    def after_update(self, rollout: Rollout, metrics: dict[str, float]) -> None:
        now = time.monotonic()
        self._clips.add(rollout.tape, is_wanted=self._is_wanted(now))
        if now >= self._writes_at and (clip := self._clips.take()):
            self._writes_at = math.inf  # until the writer is done
            checkpoint = clip.added_to(self._snapshot(), self._can_open_another())
            self._writer = threading.Thread(target=self._write, args=(checkpoint, time.monotonic() - now))
            self._writer.start()

    def close(self) -> None:
        if self._writer:
            self._writer.join()

    def _show_untrained(self) -> None:
        """Wait until the page has shown them. That is no training time."""
        setup = self._training.setup
        setup.stats.stop_clock()
        checkpoint = self._snapshot()
        self._save(replace(checkpoint, state=replace(checkpoint.state, feed=FeedState(self._can_open_another()))))
        deadline = time.monotonic() + _LONGEST_HOLD
        while held_for(self._run) and not setup.stop and time.monotonic() < deadline:
            time.sleep(0.02)
        setup.stats.start_clock()

    def _is_wanted(self, now: float) -> bool:
        if now >= self._polls_at:
            self._polls_at = now + _POLL_SECONDS
            if (asked := last_asked(self._run)) != self._asked:
                self._asked = asked
                self._wanted_until = now + _WANTED_SECONDS
        return now < self._wanted_until

    def _snapshot(self) -> Checkpoint:
        """The policies, with their critics as the training state."""
        training = self._training
        learners = training.learners
        state = RunState(source=source_state(training.game.source, self._run), stage=self._curriculum.stage.state())
        steps = training.setup.stats.steps
        config = to_config(training.settings)
        critics = learners.critics()
        return Checkpoint(steps, learners.spec, config, learners.policies(), learners.trained, state, critics)

    def _can_open_another(self) -> bool:
        """Whether a watcher's copy of the game would draw, and is known not to get in the way of the run's."""
        game = self._training.game
        settings = self._training.settings
        has_several = game.max_instances is None and settings.envs > 1 and not settings.real_time
        has_server_for_each = uses_copy_index(settings.env_args)
        return game.spec.may_draw and game.source.name is not None and has_several and not has_server_for_each

    def _write(self, checkpoint: Checkpoint, spent: float) -> None:
        began = time.thread_time()
        self._save(checkpoint)
        spent += time.thread_time() - began
        gap = _FIRST_GAP if self._training.setup.stats.seconds < _FIRST_SECONDS else _USUAL_GAP
        self._writes_at = time.monotonic() + max(gap, spent / _TIME_SHARE)

    def _save(self, checkpoint: Checkpoint) -> None:
        with contextlib.suppress(DiskError):  # the run's own writes will report it, if it matters
            Checkpoints(self._run / FEED).save(checkpoint, keep=2)


class ClipRecorder:
    """Follows the first copy through every tape, and keeps its ticks while they are wanted."""

    def __init__(self, job: Job) -> None:
        self._players = [player.name for player in job.players]
        self._seats = [min(MOST_AGENTS, len(job.spec.seats(role))) for role in range(len(job.spec.roles))]
        self._began = time.monotonic()
        self._ticks = 0
        self._totals = _RunningTotals(self._seats)
        self._parts: list[dict[int, Arrays]] = []
        self._start = self._ticks, self._totals.now()  # before the first part
        self._room = 0  # ticks that the clip can still take

    def add(self, tape: Tape, is_wanted: bool) -> None:
        ticks = int(tape.ticks_played[0])
        if not is_wanted:
            self._parts = []
        elif ticks and (self._room or not self._parts):
            self._keep(tape, ticks)
        self._ticks += ticks
        self._totals.add(tape, ticks)

    def take(self) -> Clip | None:
        parts = self._parts
        if not parts:
            return None
        self._parts = []
        first_tick, totals = self._start
        fields = {role: {"total": total} for role, total in totals.items()}
        for role, arrays in parts[0].items():
            fields[role] |= {name: np.concatenate([part[role][name] for part in parts]) for name in arrays}
        return Clip(fields, self._players, first_tick, self._ticks / max(time.monotonic() - self._began, 1e-9))

    def _keep(self, tape: Tape, ticks: int) -> None:
        part = self._first_copy(tape)
        if not self._parts:
            self._start = self._ticks, self._totals.now()
            bytes_per_tick = sum(array[0].nbytes for arrays in part.values() for array in arrays.values())
            self._room = min(_MOST_TICKS, max(1, _MOST_BYTES // bytes_per_tick))
        ticks = min(self._room, ticks)
        self._room -= ticks
        self._parts.append({role: {name: each[:ticks].copy() for name, each in part[role].items()} for role in part})

    def _first_copy(self, tape: Tape) -> dict[int, Arrays]:
        marks = tape.fields[COPIES]
        fresh = np.zeros((len(marks["over"]), 1), bool)
        fresh[0] = marks["fresh"][0, 0]
        part = {COPIES: {"over": marks["over"][:, :1], "fresh": fresh}}
        for role, seats in enumerate(self._seats):
            part[role] = {name: each[:, :seats] for name, each in tape.fields[role].items() if _is_shown(name, each)}
        return part


class _RunningTotals:
    """The returns of the first copy's seats, and the ticks of its match.

    A page may open in mid-match, so they are kept in every run. Each tape costs only a few small copies, which are
    summed in bulk.
    """

    def __init__(self, seats: list[int]) -> None:
        self._seats = dict(enumerate(seats))
        self._zeros = {COPIES: np.zeros(1)} | {role: np.zeros(count) for role, count in self._seats.items()}
        self._sums = self._zeros
        self._unsummed: list[list[np.ndarray]] = []  # for each tape: `over`, then each role's rewards and endings

    def add(self, tape: Tape, ticks: int) -> None:
        marks = tape.fields[COPIES]
        if marks["fresh"][0, 0]:
            self._sums = self._zeros
            self._unsummed = []
        columns = [marks["over"][:ticks, :1].copy()]
        for role, seats in self._seats.items():
            arrays = tape.fields[role]
            columns += arrays["reward"][:ticks, :seats].copy(), arrays["ending"][:ticks, :seats].copy()
        self._unsummed.append(columns)
        if len(self._unsummed) == _MOST_UNSUMMED:
            self.now()

    def now(self) -> dict[int, np.ndarray]:
        """By role, and the ticks under COPIES."""
        if self._unsummed:
            over, *columns = map(np.concatenate, zip(*self._unsummed, strict=True))
            self._unsummed = []
            rewards = columns[::2]
            endings = columns[1::2]
            sums = {role: _sum_since_end(self._sums[role], rewards[role], endings[role]) for role in self._seats}
            is_alone = self._seats == {0: 1}  # then its episode is its match, even in an endless game
            self._sums = sums | {COPIES: _sum_since_end(self._sums[COPIES], 1.0, endings[0] if is_alone else over)}
        return self._sums


def _sum_since_end(before: np.ndarray, values: np.ndarray | float, ends: np.ndarray) -> np.ndarray:
    """For each column of [tick, column]. One with no end adds to its sum from `before`."""
    is_closed = np.logical_or.accumulate(ends[::-1] != 0)[::-1]
    return np.where(is_closed, 0.0, values).sum(0) + before * ~ends.any(0)


def _is_shown(name: str, array: np.ndarray) -> bool:
    is_observation = name.startswith("obs/") and not name.startswith("obs/raw/") and array.dtype != object
    return is_observation or name in _SHOWN_FIELDS
