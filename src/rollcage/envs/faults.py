"""The record of what went wrong with one instance of a game."""

from dataclasses import dataclass
from functools import partial

from rollcage.envs.loading.imports import users_traceback
from rollcage.errors import BadValue, InputError, Mismatch, RunError, shortened
from rollcage.settings.secrets import censored

# In characters.
_LONGEST_LINE = 1000
_LONGEST_TEXT = 8000


@dataclass(frozen=True)
class Fault:
    """What went wrong with one instance, in a form that can be sent between processes and logged."""

    instance: int
    kind: str  # exception, bad value, mismatch, crash, hang or lost
    problem: str
    place: str = ""  # such as "step 418 of episode 7"
    trace: str = ""
    remedy: str = ""
    # The game or its name is wrong in a way that no retry will mend.
    refusal: bool = False
    copies: int = 1  # in each instance

    def __post_init__(self) -> None:
        lines = (shortened(line, _LONGEST_LINE) for line in censored(self.trace).split("\n"))
        object.__setattr__(self, "trace", shortened("\n".join(lines), _LONGEST_TEXT))
        object.__setattr__(self, "problem", shortened(censored(self.problem), _LONGEST_TEXT))
        object.__setattr__(self, "remedy", shortened(censored(self.remedy), _LONGEST_TEXT))

    @property
    def copy(self) -> int:
        """The first that the instance holds."""
        return self.instance * self.copies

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
    if isinstance(error, RunError):  # an adapter's own account of a failure, such as an engine that died
        problem, _, details = str(error).partition("\n")
        return fault("crash", problem, place, details)
    problem = f"The game raised {type(error).__name__}"
    if first_line := censored(str(error)).strip().partition("\n")[0]:
        problem += f": {first_line[:300]}"
    return fault("exception", problem, place, users_traceback(error))
