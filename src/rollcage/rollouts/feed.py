"""What a live run shows to `rollcage watch`: its newest policy, and a clip of what its first copy played.

The two sides share only files in the run's `.watch` folder, so neither can hold the other up. While a page is open,
the watcher keeps touching `wanted`. Only then does the trainer write, in a thread, and within a share of its time.
"""

import contextlib
import json
import math
import os
import shutil
import socket
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import psutil

from rollcage.files import DiskError, writing
from rollcage.rollouts.game import OpenGame
from rollcage.runs.checkpoints import Checkpoint, Checkpoints
from rollcage.runs.folder import FEED
from rollcage.settings.tree import Settings
from rollcage.spaces.spec import Arrays
from rollcage.workers.tape import COPIES, Tape

MOST_AGENTS = 16  # that a page follows

_TRAINER = "trainer.json"
_WANTED = "wanted"
_CLIP = "#clip"  # its arrays' owner in the checkpoint; no policy can have this name
_LOOK_SECONDS = 0.5
_WANTED_SECONDS = 3.0  # after the last touch
_SHORTEST_GAP = 1.0  # seconds between two clips
_TIME_SHARE = 0.02
_MOST_TICKS = 512
_MOST_BYTES = 2**23
_SHOWN_FIELDS = ("mask", "player", "action", "reward", "ending")


@dataclass(frozen=True)
class Clip:
    """Consecutive ticks of one copy, laid out like a tape, but with a row of `fresh` for every tick."""

    fields: dict[int, Arrays]
    players: list[str]
    first_tick: int  # counted over all that the copy has played, so that a gap between two clips shows
    rate: float  # the ticks that the copy plays in a second

    @property
    def ticks(self) -> int:
        return len(self.fields[COPIES]["over"])


class Feed:
    """The trainer's side. `snapshot` gives the policies, with their critics as the training state."""

    def __init__(self, run: Path, players: Sequence[str], snapshot: Callable[[], Checkpoint]) -> None:
        self._folder = run / FEED
        self._players = list(players)
        self._snapshot = snapshot
        self._looks_at = -math.inf
        self._touched: int | None = None
        self._wanted_until = -math.inf
        self._writes_at = -math.inf
        self._writer: threading.Thread | None = None
        self._ticks = 0
        self._began = time.monotonic()
        self._parts: list[Arrays] = []
        self._first_tick = 0

    def offer(self, tape: Tape) -> None:
        """Call it with every rollout. Unless someone is watching, it costs one `stat` each half second."""
        now = time.monotonic()
        first_tick = self._ticks
        self._ticks += int(tape.ticks_played[0])
        if not self._is_wanted(now):
            self._parts = []
            return
        self._add(tape, first_tick)
        if now >= self._writes_at and self._parts:
            self._writes_at = math.inf  # until the writer is done
            checkpoint = self._with_clip(self._snapshot(), rate=self._ticks / max(now - self._began, 1e-9))
            self._writer = threading.Thread(target=self._write, args=(checkpoint, time.monotonic() - now))
            self._writer.start()

    def close(self) -> None:
        if self._writer:
            self._writer.join()

    def _is_wanted(self, now: float) -> bool:
        """By a change in the file's time, because a network drive has a clock of its own."""
        if now >= self._looks_at:
            self._looks_at = now + _LOOK_SECONDS
            with contextlib.suppress(OSError):
                touched = (self._folder / _WANTED).stat().st_mtime_ns
                if touched != self._touched:
                    self._touched = touched
                    self._wanted_until = now + _WANTED_SECONDS
        return now < self._wanted_until

    def _add(self, tape: Tape, first_tick: int) -> None:
        if not self._parts:
            self._first_tick = first_tick
        held = sum(len(part[f"{COPIES}/over"]) for part in self._parts)
        if self._first_tick + held != first_tick:  # it was full
            return
        part = _first_copy(tape)
        bytes_per_tick = sum(array[0].nbytes for array in part.values())
        room = min(_MOST_TICKS, max(1, _MOST_BYTES // bytes_per_tick)) - held
        if (ticks := min(room, int(tape.ticks_played[0]))) > 0:
            self._parts.append({name: array[:ticks].copy() for name, array in part.items()})

    def _with_clip(self, checkpoint: Checkpoint, rate: float) -> Checkpoint:
        arrays = {name: np.concatenate([part[name] for part in self._parts]) for name in self._parts[0]}
        self._parts = []
        assert checkpoint.state.feed
        about = replace(checkpoint.state.feed, players=self._players, first_tick=self._first_tick, rate=rate)
        state = replace(checkpoint.state, feed=about)
        return replace(checkpoint, state=state, training=checkpoint.training | {_CLIP: arrays})

    def _write(self, checkpoint: Checkpoint, spent: float) -> None:
        began = time.thread_time()
        with contextlib.suppress(DiskError):  # the run's own writes will report it, if it matters
            Checkpoints(self._folder).save(checkpoint, keep=2)
        spent += time.thread_time() - began
        self._writes_at = time.monotonic() + max(_SHORTEST_GAP, spent / _TIME_SHARE)


def can_open_another(game: OpenGame, settings: Settings) -> bool:
    """Whether a watcher's own copy would draw, and is known not to get in the way of the run's."""
    has_several = game.max_instances is None and (settings.envs or 1) > 1
    has_its_own_server = "{copy" in repr(settings.env_args)
    return game.spec.may_draw and game.source.name is not None and has_several and not has_its_own_server


def _first_copy(tape: Tape) -> Arrays:
    """Views, named `ROLE/FIELD`."""
    marks = tape.fields[COPIES]
    ticks, copies = marks["over"].shape
    fresh = np.zeros((ticks, 1), bool)
    fresh[0] = marks["fresh"][0, 0]
    part = {f"{COPIES}/over": marks["over"][:, :1], f"{COPIES}/fresh": fresh}
    for role in tape.fields.keys() - {COPIES}:
        seats = min(MOST_AGENTS, tape.fields[role]["player"].shape[1] // copies)
        for name, array in tape.fields[role].items():
            is_observation = name.startswith("obs/") and not name.startswith("obs/raw/") and array.dtype != object
            if is_observation or name in _SHOWN_FIELDS:
                part[f"{role}/{name}"] = array[:ticks, :seats]
    return part


@contextlib.contextmanager
def announced(run: Path) -> Iterator[None]:
    """Say that a trainer has the run. Trying its lock would tell a watcher too, but could shut a trainer out."""
    folder = run / FEED
    shutil.rmtree(folder, ignore_errors=True)  # left by a kill
    trainer = {"host": socket.gethostname(), "pid": os.getpid(), "began": psutil.Process().create_time()}
    with contextlib.suppress(OSError):
        folder.mkdir()
        (folder / _TRAINER).write_text(json.dumps(trainer))
    try:
        yield
    finally:
        with contextlib.suppress(DiskError), writing(folder):
            shutil.rmtree(folder, ignore_errors=True)


# The watcher's side.


def is_training(run: Path) -> bool:
    try:
        trainer = json.loads((run / FEED / _TRAINER).read_bytes())
        if trainer["host"] != socket.gethostname():  # nothing here can tell that it has died
            return True
        process = psutil.Process(trainer["pid"])
        return abs(process.create_time() - trainer["began"]) < 5 and process.status() != psutil.STATUS_ZOMBIE
    except (OSError, ValueError, LookupError, TypeError, psutil.Error):
        return False


def ask_for_feed(run: Path) -> None:
    with contextlib.suppress(OSError):  # the trainer has just ended, or the folder is someone else's
        (run / FEED / _WANTED).touch()


def feed_of(run: Path) -> Checkpoints:
    return Checkpoints(run / FEED)


def clip_in(checkpoint: Checkpoint) -> Clip:
    fields: dict[int, Arrays] = {}
    for key, array in checkpoint.training[_CLIP].items():
        role, _, name = key.partition("/")
        fields.setdefault(int(role), {})[name] = array
    about = checkpoint.state.feed
    assert about
    return Clip(fields, about.players, about.first_tick, about.rate)
