"""What training asks of an algorithm that learns by playing. It knows nothing else about one."""

import importlib
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar, cast, runtime_checkable

import numpy as np

from rollcage.data.chunks import Chunk
from rollcage.data.demos import DemoDataset
from rollcage.data.replay.hindsight import GameMethods
from rollcage.nets.inputs import Inputs
from rollcage.nets.layers import Array, Namespace, Params
from rollcage.nets.transfer import InitialParams
from rollcage.policies.actor import Actor
from rollcage.policies.saved import SavedPolicy
from rollcage.runs.checkpoints import Checkpoint
from rollcage.settings.algorithms import ALGORITHMS
from rollcage.settings.base import Section, filled
from rollcage.settings.tree import ResolvedSettings, Settings, SizedSettings
from rollcage.spaces.game import GameSpec, Role
from rollcage.spaces.spec import Arrays


class LearnerState(NamedTuple):
    """What a resume needs besides the policy. Tensors go by name, never by their place in a vector."""

    arrays: Arrays
    details: dict[str, Any]  # anything that JSON can hold


REAL_TIME_ROLLOUT = 32  # ticks, at least: each hand-over may leave the learner idle for one

Own = TypeVar("Own", bound=Section, covariant=True)


@dataclass(frozen=True)
class Plan(Generic[Own]):
    """How an algorithm wants to be fed."""

    settings: ResolvedSettings
    ticks: int  # per rollout
    # The next rollout is collected during an update, by the policy from before that update.
    overlap: bool = False
    # Its chunks also hold the global state, as more observation leaves.
    global_state: bool = False
    # It relabels goals, for which it calls the game's own methods.
    relabels: bool = False
    # Its gradient steps are so small that a GPU would spend longer on starting them than a CPU does on all of it.
    prefers_cpu: bool = False
    # Other defaults for its own settings, should a policy that it starts from have gained options.
    for_new_options: Mapping[str, Any] = field(default_factory=dict)

    @property
    def own(self) -> Own:
        """The algorithm's section of the settings."""
        return getattr(self.settings, self.settings.algo)

    def with_new_options(self) -> Self:
        return self.with_settings(**{self.settings.algo: self.own.model_copy(update=self.for_new_options)})

    def with_settings(self, **changes: Any) -> Self:
        return replace(self, settings=self.settings.model_copy(update=changes))


def resolved(settings: SizedSettings, steps: int, own: Section) -> ResolvedSettings:
    return filled(ResolvedSettings, settings.model_copy(update={settings.algo: own}), {"steps": steps})


@dataclass(frozen=True)
class Footprint:
    """The least that one learner holds, counted in numbers, and the settings that would lower each count."""

    weights: int
    batch: int  # alive at once during an update
    weight_settings: str
    batch_settings: str


@dataclass(frozen=True)
class Cost:
    """Roughly what one step of play takes and gives, for `check`'s forecast."""

    acting: float  # multiplications
    rows: float  # that are learned from, for each step played
    learning: float  # multiplications for each of those
    worth: float = 1.0  # how many of PPO's steps teach as much, going by benchmarks/efficiency.py
    tried_steps: int = 0  # of the game, in a search


@dataclass(frozen=True)
class Context(Generic[Own]):
    """What one learner is built from."""

    name: str
    role: Role
    plan: Plan[Own]
    seats: int  # columns in each of its chunks
    seed: tuple[int, ...]
    folder: Path  # its own, inside the run, for anything too large for a checkpoint; not yet created
    # The policy to begin from. If the algorithm `starts_with_critic`, another run's has all that it trained.
    start: SavedPolicy | None = None
    state: LearnerState | None = None  # on resume, what `Learner.state` gave beside `start`
    global_state: Inputs | None = None  # how to read those leaves, if the plan asks for them
    warn: Callable[[str], None] = warnings.warn
    demonstrations: DemoDataset | None = None  # to learn from beside play
    game: GameMethods | None = None
    spec: GameSpec | None = None


class Learner(Protocol):
    """Trains one policy.

    Its constructor compiles and tries the update, so that an accelerator that can't run it is found at once.
    """

    def learn(self, chunk: Chunk, steps: int, total: int) -> dict[str, float]:
        """Take this policy's rows, update, and return metrics. `steps` is the run's count before this chunk.

        `total` is where the run is expected to end, by its steps or by the clock, and so where schedules do.
        Only rows in `chunk.valid` are its own. A non-finite update is discarded, and counted in `discarded`.
        """

    def store(self, chunk: Chunk) -> None:
        """Take the rows as `learn` would, and make no update, because a live game is getting ahead."""

    def policy(self) -> SavedPolicy:
        """The policy as it is now. Its arrays never change afterwards."""

    def state(self) -> LearnerState:
        """Any files of its own are durable by the time this returns."""

    def critic(self) -> Arrays:
        """The arrays of its `state` that its `ValueFunction` reads. Unlike `state`, it saves nothing."""


@runtime_checkable
class ActsOnDevice(Protocol):
    """A learner whose policy can be too large for workers to run in NumPy."""

    def device_actor(self) -> Actor | None:
        """An actor to run in the trainer's process, on the accelerator; None to let workers act."""


@runtime_checkable
class Explores(Protocol):
    """A learner whose policy, even when it samples, wouldn't try enough."""

    def exploring_actor(self) -> Actor:
        """To play in training, with the policy's weights."""


@runtime_checkable
class DrawsPictures(Protocol):
    """A learner that has something to show."""

    def pictures(self) -> dict[str, np.ndarray]:
        """[height, width, 3] bytes. Asked for at checkpoints, at most once a minute."""


class Decisions(NamedTuple):
    """What a value function may read, with a row for each decision."""

    obs: Params
    action: Array
    before: Params  # the actor's state
    after: Params


class Values(NamedTuple):
    """In the game's own rewards."""

    value: Array  # [row]
    of_options: Array | None = None  # [row, option], where the policy chooses by those


@dataclass(frozen=True)
class ValueFunction:
    """A critic with its weights, in any namespace. It gives None for observations that lack its global state."""

    values: Callable[[Namespace, Decisions], Values | None]
    # For a central critic: how a tape must store each role's observations, to make the global state.
    role_inputs: tuple[Inputs, ...] | None = None


class Algorithm(Protocol):
    """The module `algorithm` of a package in `algos`. Importing it and planning need no JAX."""

    def default_copies(self, settings: Settings, spec: GameSpec) -> int:
        """Of a game with one agent."""

    def plan(self, settings: SizedSettings, spec: GameSpec, on_gpu: bool = False) -> Plan:
        """Fill in defaults, and refuse what it can't do."""

    def check_start(self, plan: Plan, start: SavedPolicy, origin: str) -> None:
        """Refuse settings that ask for another network than that of the policy to start from."""

    def check_demonstrations(self, plan: Plan, demos: DemoDataset) -> None:
        """Refuse those that it couldn't learn from."""

    def describe(self, plan: Plan, role: Role, start: SavedPolicy | None = None) -> str:
        """The network that it would train, in a line."""

    def inputs(self, plan: Plan, role: Role) -> Inputs:
        """How that network would read observations."""

    def memory(self, plan: Plan, role: Role, seats: int) -> Footprint:
        """Worked out from sizes alone, so that a run which can't fit is refused before it allocates."""

    def cost(self, plan: Plan, role: Role) -> Cost:
        """From sizes alone, too. A backward pass counts as two forward ones."""

    def initial_params(
        self, plan: Plan, role: Role, net_spec: Mapping[str, Any], rng: np.random.Generator
    ) -> InitialParams:
        """What a policy with this network needs in order to grow with its game."""

    def build(self, context: Context) -> Learner: ...

    def value_function(self, checkpoint: Checkpoint, name: str) -> ValueFunction:
        """Of a policy that it trained. It is made of the layers that the learner uses."""


def algorithm(name: str) -> Algorithm:
    return cast(Algorithm, importlib.import_module(f"rollcage.algos.{name}.algorithm"))


def value_function(checkpoint: Checkpoint, name: str) -> ValueFunction | None:
    """None for a policy that has no critic: a partner, a clone, or one in a best checkpoint."""
    algo = checkpoint.config["algo"]
    if name not in checkpoint.training or not ALGORITHMS[algo].plays:
        return None
    return algorithm(algo).value_function(checkpoint, name)
