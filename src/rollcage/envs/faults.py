"""The record of what went wrong with one instance of a game."""

import re
from dataclasses import dataclass
from functools import partial
from pathlib import PureWindowsPath
from typing import NamedTuple

from rollcage.envs.loading.imports import users_traceback
from rollcage.errors import BadValue, InputError, Mismatch, RunError, Stopped, shortened
from rollcage.settings.secrets import censored

GameError = (Exception, SystemExit)  # games do call sys.exit()
# In characters.
_LONGEST_LINE = 1000
_LONGEST_TEXT = 8000
# As both `traceback` and `faulthandler` write them.
_FRAME = re.compile(r'^  File "(.*)", line \d+,? in (.*)(?:\n    (.*))?', re.MULTILINE)
_LIBRARY = re.compile(r"(site|dist)-packages|[/\\][Ll]ib[/\\]python|[/\\]Lib[/\\]")
_VALUE = re.compile(r"\[[^\]]*\]|-?\b(\d[\w.+-]*|nan|inf)\b")


class _Frame(NamedTuple):
    file: str
    function: str
    code: str


@dataclass(frozen=True)
class Fault:
    """What went wrong with one instance, in a form that can be sent between processes and logged."""

    instance: int
    kind: str  # exception, bad value, mismatch, crash, hang or lost; or stop, which is no failure
    problem: str
    place: str = ""  # such as "step 418 of episode 7"
    trace: str = ""
    remedy: str = ""
    # The game or its name is wrong in a way that no retry will mend.
    refusal: bool = False
    copies: int = 1  # in each instance
    reset_seed: int | None = None  # if it was a reset that failed

    def __post_init__(self) -> None:
        lines = (shortened(line, _LONGEST_LINE) for line in censored(self.trace).split("\n"))
        object.__setattr__(self, "trace", shortened("\n".join(lines), _LONGEST_TEXT))
        object.__setattr__(self, "problem", shortened(censored(self.problem), _LONGEST_TEXT))
        object.__setattr__(self, "remedy", shortened(censored(self.remedy), _LONGEST_TEXT))

    @property
    def copy(self) -> int:
        """The first that the instance holds."""
        return self.instance * self.copies

    @property
    def cause(self) -> str:
        """The same for repeats of one mistake, whatever their values, and wherever the game's files are."""
        frames = [_Frame(*each) for each in _FRAME.findall(self.trace)]
        frames = [each for each in frames if not _LIBRARY.search(each.file)] or frames
        if self.kind == "hang":  # its stack lists the innermost call first, which in a loop may be any of several
            return " ".join(["hang in", *(each.function for each in frames[-2:])])
        problem = _VALUE.sub("", self.problem.partition(":")[0] if frames else self.problem)
        if not frames:
            return problem
        frame = frames[-1 if self.kind == "exception" else 0]
        return f"{problem} in {PureWindowsPath(frame.file).name}, {frame.function}: {frame.code}"

    def describe(self, game: str) -> str:
        lines = [self.problem]
        if self.place:
            which = f"copy {self.copy}" if self.copies == 1 else f"copies {self.copy} to {self.copy + self.copies - 1}"
            lines.append(f"in {game}, {which}, {self.place}")
        lines.append(self.remedy)
        text = "\n  ".join(filter(None, lines))
        return f"{text}\n{self.trace}" if self.trace else text


def fault_from(error: BaseException, instance: int, place: str, copies: int = 1) -> Fault:
    fault = partial(Fault, instance, copies=copies)
    if isinstance(error, BadValue):
        return fault("bad value", error.problem, place, remedy=error.remedy)
    if isinstance(error, Mismatch):
        return fault("mismatch", error.problem, place, remedy=error.remedy, refusal=True)
    if isinstance(error, InputError):
        return fault("exception", str(error), refusal=True)
    if isinstance(error, Stopped):
        return fault("stop", str(error))
    if isinstance(error, RunError):  # an adapter's own account of a failure, such as an engine that died
        problem, _, details = str(error).partition("\n")
        return fault("crash", problem, place, details)
    problem = f"The game raised {type(error).__name__}"
    if first_line := censored(str(error)).strip().partition("\n")[0]:
        problem += f": {first_line[:300]}"
    return fault("exception", problem, place, users_traceback(error))
