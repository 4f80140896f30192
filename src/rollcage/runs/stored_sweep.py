"""`sweep.json`: what lets a sweep carry on, and lets a report rank it as the sweep did."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from rollcage.errors import InputError
from rollcage.files import write_atomically

FORMAT = 2
SWEEP = "sweep.json"
WAITING = "waiting"
RUNNING = "running"
DONE = "done"
PRUNED = "pruned"
FAILED = "failed"

Goal = Literal["max", "min"]


@dataclass
class StoredTrial:
    """One run of a sweep."""

    name: Annotated[str, Field(pattern=r"^\w[\w.=-]*$")]  # of its folder
    status: str = WAITING
    error: str = ""
    label: str = ""  # its candidate's
    is_outdated: bool = False  # the sweep's file no longer describes it


@dataclass
class StoredSweep:
    """A trial's key is its candidate's, a dash and its seed."""

    metric: str
    goal: Goal
    trials: dict[str, StoredTrial] = field(default_factory=dict)
    draws: dict[str, list[list[Any]]] = field(default_factory=dict)  # the points of each search


_STORED = TypeAdapter(StoredSweep)


def read_sweep(folder: Path) -> StoredSweep | None:
    """None for a folder that is no sweep's."""
    path = folder / SWEEP
    try:
        saved = json.loads(path.read_bytes())
        version = saved["format"]
        if version == 1:  # it didn't say what ranks it
            saved |= {"metric": "mean_return", "goal": "max"}
        if version <= FORMAT:
            return _STORED.validate_python(saved)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        remedy = "Restore it, or sweep into another --out. The runs in it are intact."
        raise InputError(f"{path} is damaged.\n  {remedy}") from None
    raise InputError(f"{path} has format version {version}; this Rollcage reads up to {FORMAT}.\n  Upgrade Rollcage.")


def write_sweep(folder: Path, sweep: StoredSweep) -> None:
    write_atomically(folder / SWEEP, json.dumps({"format": FORMAT, **asdict(sweep)}, indent=1).encode())
