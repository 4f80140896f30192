"""The errors that Rollcage raises on purpose. Each message says what is wrong, where, and what to do."""

import difflib
import importlib
from collections.abc import Iterable
from types import ModuleType


class RollcageError(Exception):
    """Base of every deliberate error."""

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback. The message says where, and our own frames help nobody."""
        public = next(kind for kind in (InputError, RunError, RollcageError) if isinstance(self, kind))
        return [f"{public.__name__}: {self}", *getattr(self, "__notes__", ())]


class InputError(RollcageError, ValueError):
    """The input was refused (exit status 2)."""


class RunError(RollcageError, RuntimeError):
    """The run failed (exit status 1)."""


class Stopped(RunError):
    """A person at the game has asked for the command to end, as Ctrl-C would."""


class Mismatch(InputError):
    """A game broke its own declared contract. The boundary knows what; its caller knows where."""

    def __init__(self, problem: str, remedy: str, where: str = "") -> None:
        super().__init__(problem, remedy, where)
        self.problem = problem
        self.remedy = remedy
        self.where = where

    def __str__(self) -> str:
        return "\n  ".join(filter(None, (self.problem, self.where and f"in {self.where}", self.remedy)))


class BadValue(Mismatch):
    """A NaN or an infinity: often a passing glitch, so worth a retry where a wrong shape is not."""


def suggestion(word: str, valid: Iterable[str]) -> str:
    """' Did you mean …?' for the nearest valid word, or nothing."""
    nearest = difflib.get_close_matches(word, list(valid), n=1, cutoff=0.5)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""


def brief(value: object, limit: int = 80) -> str:
    """A one-line repr that fits in a message."""
    text = " ".join(repr(value).split())
    return text if len(text) <= limit else text[: limit - 1] + "…"


def shortened(text: str, limit: int) -> str:
    """The beginning and the end of a long text. A game's message may quote a server's whole reply."""
    if len(text) <= limit:
        return text
    return f"{text[: limit // 2]} … ({len(text) - limit:,} characters left out) … {text[-limit // 2 :]}"


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise InputError(
            f"This needs the '{extra}' extra ({error}).\n  In Rollcage's folder, run: pip install \".[{extra}]\""
        ) from None
