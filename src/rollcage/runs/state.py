"""What a checkpoint holds of a run, besides its arrays. Each part has one owner, which writes and reads it."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class StatsState:
    """Of `RunStats`. The lists are of the latest matches."""

    episodes: int = 0
    updates: int = 0
    seconds: float = 0.0
    longest_match: int = 0  # in ticks
    returns: list[float] = field(default_factory=list)
    lengths: list[float] = field(default_factory=list)
    by_agent: dict[str, list[float]] = field(default_factory=dict)
    by_policy: dict[str, list[float]] = field(default_factory=dict)


@dataclass
class SourceState:
    """How the game is found from another working directory or after a move, and how it is taken."""

    folder: str = ""  # that it was named from
    from_run: str = ""  # the way from the run to its file
    wrappers_from_run: dict[str, str] = field(default_factory=dict)
    as_built: bool = False  # see `Source`
    code: str | None = None  # its fingerprint; None where that is unknown


@dataclass
class StageState:
    """The game's attributes, so that any checkpoint is played as it was trained."""

    number: int | None = None  # of the curriculum
    set_by_callbacks: dict[str, Any] = field(default_factory=dict)


@dataclass
class CurriculumState:
    """How far the present stage has come."""

    began: dict[str, int | float]  # the run's counters at its start
    matches: int
    infos: dict[str, list[float]]


@dataclass
class LearnersState:
    """Of the policies that are being trained. Each dict is by name."""

    details: dict[str, dict[str, Any]] = field(default_factory=dict)  # in a form that the algorithm owns
    snapshots: dict[str, int] = field(default_factory=dict)  # how many have been taken
    largest_rewards: dict[str, float | None] = field(default_factory=dict)
    had_demonstrations: bool = False
    critic_sees_images: bool = True  # in the game's `state()`. If not, it reads them as vectors.
    truncations: list[dict[str, Any]] = field(default_factory=list)  # a `TruncationState` for each role


@dataclass(frozen=True)
class Score:
    """A mean return over whole matches."""

    mean: float
    error: float
    """The standard error of the mean."""
    matches: int


@dataclass
class ActingState:
    """The evidence for the way that the policies act."""

    measured_at: int = 0  # the run's steps
    settled_at: int = 0  # likewise, of the last comparison that told anything
    steps_spent: int = 0
    awaits_comparison: bool = False  # they are stored to sample, but only because greedy play is untried of late
    has_rivals: bool = False
    sees_everything: bool = False
    score: Score | None = None  # of these very weights, played that way


@dataclass(frozen=True)
class Tally:
    """Matches of one player on one side, against a rival on every other. A margin is its return less the rival's."""

    player: int
    rival: int
    side: int
    matches: int
    total: float  # of the margins
    squares: float
    widest: float


@dataclass
class RatingState:
    """The ladder of a run's past selves. Player 0 is random play, and each later one is the run at some step."""

    steps: list[int] = field(default_factory=lambda: [0])  # by player
    tallies: list[Tally] = field(default_factory=list)
    sides: list[list[int]] = field(default_factory=list)  # of agents
    greedy: list[int] = field(default_factory=list)  # players
    best: int = 0
    steps_spent: int = 0


@dataclass
class FeedState:
    """What a live run tells a page, beside the arrays of a clip."""

    can_open_another: bool
    players: list[str] = field(default_factory=list)
    first_tick: int = 0
    rate: float = 0.0


@dataclass
class RunState:
    """A best checkpoint has only its `source`, `stage` and `best_score`."""

    stats: StatsState = field(default_factory=StatsState)
    faults: int = 0
    source: SourceState = field(default_factory=SourceState)
    stage: StageState = field(default_factory=StageState)
    curriculum: CurriculumState | None = None
    learners: LearnersState = field(default_factory=LearnersState)
    acting: ActingState = field(default_factory=ActingState)
    rating: RatingState | None = None
    best_score: float | None = None  # None where no return measures skill
    next_match: int = 0
    evaluated_at: int = 0
    diagnosis: dict[str, Any] | None = None  # `DiagnosisState`
    recording: dict[str, Any] | None = None  # as the recorder sealed it
    policy_names: tuple[str, ...] | None = None  # that the game gave, for a clone that resumes without it
    feed: FeedState | None = None
    stopped_by: str | None = None  # as in `Run`. None in the middle of a run, and after an error
