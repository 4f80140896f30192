"""What a playtest found. It is stored as `playtest.json`."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from pydantic import TypeAdapter

from rollcage.errors import InputError
from rollcage.files import write_atomically
from rollcage.runs.replays import Kind

FORMAT = 1
RESULTS = "playtest.json"
REPORT = "report.html"
WHOLE_GAME = "game"  # the name of the one level of a game that names none
_MOST_BYTES = 64_000_000


@dataclass(frozen=True)
class Estimate:
    """With a 95% interval."""

    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Bug:
    """One distinct cause."""

    kind: Kind
    message: str
    level: str | None
    replay: str | None
    """A path within the playtest's folder. None if no fresh process would show it again."""
    steps: int | None
    """Of that replay."""
    trace: str = ""
    cause: str = ""
    is_new: bool | None = None
    """With `against`: whether the earlier playtest lacked it."""


@dataclass(frozen=True)
class LevelResult:
    """One value of `info["level"]`."""

    won: bool
    shortest_win: int | None
    """In steps from the reset."""
    difficulty: float | None
    """The steps that a win takes someone who knows the shortest way, slips on one move in ten, and starts again after a
    loss. For a level that wasn't won, the steps that were searched in vain. None in a game with no `is_success`."""
    steps: int
    """That were explored in it."""
    cells: int
    """Distinct states that were reached."""
    random_wins: Estimate | None = None
    """The share of matches that uniform random play won."""
    agent_wins: Estimate | None = None
    """The same for the trained agent."""
    win_seed: int | None = None
    win_actions: list[list[float]] = field(default_factory=list, repr=False)


@dataclass(frozen=True)
class ActionResult:
    """One option, in uniform random play."""

    name: str
    taken: int
    effect: Estimate | None
    """On the return from then on, against the other legal options."""
    verdict: str


@dataclass(frozen=True)
class Changes:
    """Since an earlier playtest."""

    mended: list[Bug]
    untried: list[Bug]
    """Earlier bugs that weren't found again, and that no replay could quickly show to be mended."""
    levels: dict[str, str]
    """What became of each that changed, such as "harder"."""


@dataclass(frozen=True)
class Playtest:
    """What `playtest` found."""

    game: str
    bugs: list[Bug]
    levels: dict[str, LevelResult]
    notes: list[str]
    """Doubts that are no bugs, and what couldn't be checked."""
    steps: int
    seconds: float
    actions: list[ActionResult]
    seats: dict[str, Estimate]
    """For rivals: each one's lead in return over the others, in random play."""
    agent_seats: dict[str, Estimate]
    """The same where the trained agent plays."""
    changes: Changes | None = None
    report: str = ""
    """The path of the page for people."""


def write_results(results: Playtest, folder: Path) -> None:
    write_atomically(folder / RESULTS, json.dumps({"format": FORMAT, **asdict(results), "report": REPORT}).encode())


def read_results(folder: Path) -> Playtest:
    path = folder / RESULTS
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise ValueError
        data = json.loads(path.read_bytes())
        is_newer = data["format"] > FORMAT
        if not is_newer:
            return TypeAdapter(Playtest).validate_python(data)
    except OSError as error:
        remedy = "Name the folder that an earlier playtest wrote."
        raise InputError(f"Can't read {path}: {error.strerror}.\n  {remedy}") from None
    except (ValueError, TypeError, KeyError, RecursionError):
        raise InputError(f"{path} is damaged.\n  Name another playtest, or leave out --against.") from None
    raise InputError(f"{path} is in playtest format {data['format']}, which is newer.\n  Upgrade Rollcage.")
