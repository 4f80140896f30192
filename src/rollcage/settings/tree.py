"""The settings tree. Attribute docstrings become `docs/settings.md`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BeforeValidator, Field, WrapValidator

from rollcage.algos.alphazero.settings import AlphaZeroSettings
from rollcage.algos.dqn.settings import DQNSettings
from rollcage.algos.dreamer.settings import DreamerSettings
from rollcage.algos.ppo.settings import PPOSettings
from rollcage.algos.sac.settings import SACSettings
from rollcage.settings.agents import PolicySettings, SeatingSettings
from rollcage.settings.algorithms import ALGORITHMS, DEFAULT_ALGORITHM
from rollcage.settings.base import (
    Count,
    FilePath,
    NonNegative,
    Positive,
    Real,
    Schedule,
    ScheduleValue,
    Section,
    Whole,
    as_list,
    as_listed,
    stretchable,
)
from rollcage.settings.cloning import CloningSettings
from rollcage.settings.curriculum import Stages
from rollcage.settings.entries import Trackers, Wrappers
from rollcage.settings.net import NetSettings

MAX_COPIES = 4096
MAX_ITEMS = 4096

if TYPE_CHECKING:
    AlgorithmName = str
else:
    AlgorithmName = Literal[tuple(ALGORITHMS)]


def _seatings(value: Any) -> Any:
    """A lineup may be a list of seatings, one seating, or only its seats."""
    if not isinstance(value, dict):
        return value
    return [value] if "seats" in value else [{"seats": value}]


class CheckpointSettings(Section):
    """Saving."""

    every_seconds: NonNegative = 60.0
    """Time between checkpoints; 0 saves after every update."""
    keep: Count = 3
    """How many of the latest to keep, besides the best."""


def _level_names(value: Any) -> Any:
    names = as_list(value)
    return [str(each) if type(each) is int else each for each in names] if isinstance(names, list) else names


class FaultSettings(Section):
    """Games that crash or hang."""

    step_timeout: Positive = 30.0
    """Seconds that one step may take before the game counts as hung."""
    reset_timeout: Positive | None = None
    """The same for a reset between episodes. Default: four times `step_timeout`."""
    launch_timeout: Positive = 300.0
    """The same for building one copy and resetting it for the first time."""
    retries: Count = 5
    """The run ends when every copy has failed this many times in a row with no progress…"""
    patience: NonNegative = 30.0
    """…and, if the game has worked before, this many seconds have passed since it did."""
    check_copies: bool = True
    """Before training, play a few steps to see whether the copies disturb each other."""


class StopSettings(Section):
    """Reasons to stop before `steps`."""

    mean_return: Real | None = None
    """Stop when the mean of 100 matches, in the order that they began, reaches this (of at least 10 at first)."""
    seconds: Positive | None = None
    """Stop after this much training time, summed over resumes."""


class RecordSettings(Section):
    """Saving episodes."""

    enabled: bool = False
    """Save episodes under `episodes/`. `record: true` and `--record` are short for this."""
    every: Count = 1
    """Save every Nth match."""
    max_mb: Positive | None = None
    """Start no new match once the recording is this large. Default: half of the room on the disk."""


class EvalSettings(Section):
    """Evaluation during training. It borrows the training copies, which then start new episodes."""

    every: Count | None = None
    """Steps between evaluations. When set, the best checkpoint is the best evaluated one."""
    episodes: Count = 10
    """Matches per evaluation."""
    function: Any = None
    """`file.py:name` or a callable to run instead: takes the policy, returns a score or a dict of numbers."""


class ShapingSettings(Section):
    """An extra reward for learning only; reported returns leave it out."""

    key: str | None = None
    """The `info` key that holds it."""
    weight: Schedule = 1.0
    """What it is multiplied by."""


def _switch_or_schedule(value: Any, as_schedule: Callable[[Any], Any]) -> Any:
    """`true` is stored as the schedule that it stands for, so a run keeps that if the default changes."""
    if isinstance(value, bool | str):
        value = {"true": {"start": 0.1, "end": 0.0}, "false": 0.0}.get(str(value).lower(), value)
    return as_schedule(value)


class Settings(Section):
    """Top-level settings."""

    version: Literal[2] = 2
    """Format version of a config file."""
    env: str | None = None
    """The game: a Gymnasium id, `file.py:Name`, `module:name`, `openspiel:NAME`, `godot`, `godot:PATH`, `unity`,
    `unity:PATH`, `screen:FILE.yaml` or `browser:FILE.yaml`."""
    env_args: dict[str, Any] = {}
    """Arguments for the game. `{copy}` and `{copy+8000}` become the copy's index, or that plus 8000.
    `{port}` becomes a free loopback port, one for each copy. `${NAME}` becomes that environment variable."""
    wrappers: Wrappers = []
    """Put around each copy, the first innermost. Each is `module:Name`, `file.py:Name` or `{that: {arguments}}`."""
    curriculum: Stages = []
    """Stages of difficulty, each of which sets attributes of the game."""
    batched: bool = False
    """Build a Gymnasium id as a batch, with `gymnasium.make_vec`. That can be another game than `make` gives."""
    algo: AlgorithmName = DEFAULT_ALGORITHM
    """The algorithm."""
    steps: Annotated[Count, Field(le=10**15)] | None = None
    """Decisions to train for, summed over agents. Default: 100,000 for SAC and Dreamer; 200,000 for DQN; 300,000 for
    AlphaZero, or 3,000,000 on a JAX game;
    1,000,000 for PPO, or 3,200 for each agent that decides at once if that is more."""
    envs: Annotated[Count, Field(le=MAX_COPIES)] | None = None
    """Copies of the game. Default: 8 for PPO and 4 for the others; fewer where one copy holds many agents, and 64
    for PPO on a batched game without images. 32 for PPO with hidden information, and for AlphaZero, or 256 in JAX.
    With `real_time`, 1 unless the game has `max_copies`."""
    workers: Annotated[Whole, Field(ge=0, le=1024)] | None = None
    """Processes that run the copies; 0 uses this one. Default: one per core, or per copy if they mostly wait."""
    wait_for_resets: bool | None = None
    """Each rollout waits for a copy that is loading a level, so that a seed repeats exactly. Default: false if a
    reset takes over 0.1 s."""
    seed_episodes: bool | None = None
    """Give each episode a seed of its own, in `reset`. Default: true, unless that makes a reset much slower, as it does
    in emulators. Engines and batches are seeded only when they are launched."""
    ray: Annotated[str, BeforeValidator(lambda address: as_listed(address, ("local",)))] | None = None
    """Host the workers on this Ray cluster; `local` starts one."""
    seed: Annotated[Whole, Field(ge=0, lt=2**32)] = 0
    """Seeds the networks, the sampling and every copy."""
    device: Literal["auto", "cpu", "gpu"] = "auto"
    """Where the learner and a JAX game run. `auto` takes the GPUs if they work, unless PPO's network is small."""
    start_from: FilePath | None = None
    """A run, such as a clone, whose policy training starts from. Its game may since have gained or lost
    observations and actions."""
    data: FilePath | None = None
    """Demonstrations: what `bc` learns from, and what any other algorithm learns from beside its own play."""
    curiosity: Annotated[Schedule, WrapValidator(_switch_or_schedule)] = 0.0
    """Learn also from a bonus for reaching what is new in the episode and rare in the run. Reported returns leave it
    out. A number is the largest bonus, in the game's rewards; `true` is from 0.1 down to 0 over the run."""
    action_repeat: Count = Field(default=1, le=10_000)
    """Send each action this many times and sum the rewards."""
    real_time: Annotated[Real, Field(ge=0.1, le=1000)] | None = None
    """Steps a second on the wall clock, for a game that doesn't wait. Play then never stops for learning."""
    last_actions: Annotated[Whole, Field(ge=0, le=32)] | None = None
    """How many of its own latest actions a new policy sees. They should cover the game's delay. Default: 2 with
    `real_time`, unless agents take turns; otherwise 0."""
    time_limit: Count | None = None
    """Truncate a match after this many steps of the game, counted after action repeat."""
    out_of_bounds: Literal["warn", "clip", "stop"] = "warn"
    """What to do with an observation outside its declared bounds. `warn` keeps the value."""
    track: Annotated[list[str], BeforeValidator(as_list)] = []
    """`info` keys to sum over each episode and report. Numbers in an episode's last `info` are always reported."""
    held_out: Annotated[list[str], BeforeValidator(_level_names)] = []
    """Levels that training never plays, as the `level` in the `info` of a reset names them. They are scored apart."""
    level_seeds: Annotated[Count, Field(le=100_000)] | None = None
    """For generated levels: train on so many, which the seeds from 0 give, and most on those that teach most. The run's
    end scores them against unseen ones. Default: every episode has a new seed."""
    log_to: Trackers = []
    """Also send the metrics to `wandb` (Weights & Biases) or `mlflow`. `{wandb: {project: maze}}` passes arguments."""
    max_agents: Annotated[Count, Field(le=4096)] | None = None
    """Seats in each copy of a game whose agents appear under new names. Default: if its first matches show that they
    do, 16, or twice what they needed. In Unity, the least for each behaviour and team."""
    max_items: Annotated[Count, Field(le=MAX_ITEMS)] | None = None
    """Items that are kept of each `Sequence` in an observation; later ones are dropped. Default: all, up to 4,096."""
    hidden_information: bool | None = None
    """Agents have secrets from each other, such as cards. PPO then keeps its play hard to exploit, and AlphaZero
    refuses the game. Default: as random play shows, where agents take turns."""
    policies: dict[str, PolicySettings] = {}
    """Named policies. A name that only `lineup` mentions is a learning policy."""
    lineup: Annotated[list[SeatingSettings], BeforeValidator(_seatings)] = []
    """Agent names to policy names, or a list of seatings. Default: agents with equal spaces share a policy."""
    net: NetSettings = NetSettings()
    ppo: PPOSettings = PPOSettings()
    sac: SACSettings = SACSettings()
    dqn: DQNSettings = DQNSettings()
    dreamer: DreamerSettings = DreamerSettings()
    alphazero: AlphaZeroSettings = AlphaZeroSettings()
    bc: CloningSettings = CloningSettings()
    stop: StopSettings = StopSettings()
    checkpoint: CheckpointSettings = CheckpointSettings()
    faults: FaultSettings = FaultSettings()
    record: RecordSettings = RecordSettings()
    eval: EvalSettings = EvalSettings()
    shaping: ShapingSettings = ShapingSettings()

    def default_schedule(self, points: list[tuple[float, float]], steps: int) -> ScheduleValue:
        """Of points that were chosen for a run of that many steps."""
        return stretchable(points, steps) if self.stop.seconds else points


class SizedSettings(Settings):
    """Once the game has been opened and the machine measured."""

    envs: int
    workers: int
    wait_for_resets: bool


class ResolvedSettings(SizedSettings):
    """Once the algorithm has filled in its defaults too."""

    steps: int
