"""Warnings and faults: each kind is shown once, and `events.jsonl` keeps them all until it is large."""

import re
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rollcage.console import messages
from rollcage.console.text import quoted
from rollcage.envs.faults import Fault
from rollcage.envs.routes import Route
from rollcage.errors import shortened
from rollcage.runs.jsonl import append_line
from rollcage.settings.secrets import censored

if TYPE_CHECKING:
    from rollcage.runs.replays import FaultReplays

_MOST_SHOWN = 20  # kinds of fault on the console
LONGEST_WARNING = 4000  # characters
_MOST_ALIKE = 20  # warnings that differ only in numbers and quoted names
_MOST_WARNINGS = 1000
MOST_BYTES = 10_000_000  # of the file, before repeats are thinned
_NUMBER = re.compile(r"(0x)?[\da-f]*\d[\da-f]*")
_QUOTED = re.compile(r"(?<!\w)'[^']*'")


class EventLog:
    """Tells the user what happens to a run. Without a `path`, it only prints."""

    def __init__(
        self,
        path: Path | None = None,
        steps: Callable[[], int] = lambda: 0,
        say: Callable[[str], None] = messages.say,
    ) -> None:
        self.path = path
        self.replays: FaultReplays | None = None  # once a run's game is open
        self._steps = steps
        self._say = say
        self._warnings: set[str] = set()
        self._kinds_of_warning = Counter[str]()
        self._kinds_of_fault: set[str] = set()
        self._once_full = Counter[str]()  # events of each name

    def event(self, name: str, /, **details: Any) -> None:
        if self.path and self._has_room(self.path, name):
            append_line(self.path, {"event": name, "time": round(time.time(), 3), "steps": self._steps(), **details})

    def warn(self, text: str) -> None:
        text = shortened(censored(text), LONGEST_WARNING)
        kind = _NUMBER.sub("", _QUOTED.sub("", text))
        alike = self._kinds_of_warning[kind]
        if text in self._warnings or alike == _MOST_ALIKE or len(self._warnings) == _MOST_WARNINGS:
            return
        self._warnings.add(text)
        self._kinds_of_warning[kind] += 1
        if alike + 1 == _MOST_ALIKE or len(self._warnings) == _MOST_WARNINGS:
            text += "\n  More like this are left out."
        self._say(f"Warning: {text}")
        self.event("warning", message=text)

    def stopped(self, reason: str) -> None:
        """By someone at the game."""
        self.event("stop", message=reason)
        messages.say(reason)

    def fault(self, fault: Fault, game: str, route: Route | None = None) -> None:
        details = {"kind": fault.kind, "copy": fault.copy, "where": fault.place, "message": fault.problem}
        replay = self.replays.keep(fault, route) if self.replays and route else None
        if replay and self.path:
            details["replay"] = replay.relative_to(self.path.parent).as_posix()
        self.event("fault", **details, traceback=fault.trace)
        without_numbers = _NUMBER.sub("", fault.problem)
        if without_numbers not in self._kinds_of_fault and len(self._kinds_of_fault) < _MOST_SHOWN:
            self._kinds_of_fault.add(without_numbers)
            repeats = f"Repeats go to {self.path}." if self.path else "Repeats are only counted."
            failed = "copy" if fault.copies == 1 else "batch"
            again = f"\n  To see it again: rollcage replay {quoted(replay)}" if replay else ""
            self._say(f"Fault: {fault.describe(game)}\n  Rebuilding that {failed}. {repeats}{again}")

    def _has_room(self, path: Path, name: str) -> bool:
        """A full file takes the 1st, 2nd, 4th, 8th… event of each name, and every stage, since those are few."""
        try:
            is_full = path.stat().st_size >= MOST_BYTES
        except OSError:  # it is new, or the write will say what is wrong
            is_full = False
        if not is_full or name == "stage":
            return True
        if not self._once_full:
            self._say(f"Warning: {path} has reached {MOST_BYTES // 10**6} MB, so it now takes ever fewer repeats.")
        self._once_full[name] += 1
        return self._once_full[name].bit_count() == 1
