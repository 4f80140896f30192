"""What a trainer asks of its collectors, and what they answer."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from rollcage.envs.instance import Instance
from rollcage.nets.inputs import Inputs
from rollcage.policies.actor import Actor
from rollcage.spaces.game import BatchTraits, GameSpec
from rollcage.spaces.search import Way
from rollcage.spaces.spec import Arrays
from rollcage.workers.attributes import Attributes


@dataclass(frozen=True)
class Player:
    """Something that can hold a seat. A policy of past snapshots is several players with one name."""

    name: str
    role: int
    actor: Actor
    greedy: bool = False
    # Its extras are kept, and it is shown prepared observations.
    learns: bool = False
    # It stays in the trainer's process, on the accelerator, and workers ask it for actions.
    acts_in_trainer: bool = False
    # It searches, and so is shown each seat's `Turn`.
    searches_by: Way | None = None


@dataclass(frozen=True)
class LevelFilter:
    """A match is begun again until the `level` of its reset is among these names, or until it isn't."""

    names: frozenset[str]
    are_wanted: bool

    def admits(self, level: str | None) -> bool:
        return (level in self.names) == self.are_wanted


@dataclass(frozen=True)
class Job:
    """What stays the same from one rollout to the next."""

    spec: GameSpec
    players: tuple[Player, ...]
    ticks: int
    # For each role, how the tape stores observations; None keeps them raw.
    inputs: tuple[Inputs | None, ...]
    keep_raw: bool = False  # also the raw form of whatever `inputs` alters
    keep_infos: bool = False
    keep_state: bool = False  # the global state, for a central critic
    shaping_key: str | None = None
    tracked_keys: tuple[str, ...] = ()
    label_key: str | None = None  # of `info`, whose latest value labels an episode in place of its last level
    levels: LevelFilter | None = None
    render: Literal["frames", "window"] | None = None  # of copy 0
    private_generators: bool = False  # each instance has its own state of shared random generators, which is slow
    longest_match: int | None = None  # in ticks; one that lasts this long is truncated
    copies_per_instance: int = 1
    waits_for_resets: bool = True  # else a rollout goes on without a worker that is loading
    seeds_matches: bool = True  # each gets a seed of its own, where the game takes one
    level_seeds: int | None = None  # and it is below this
    first_seed: int | None = None  # of the first match, in place of a drawn one: to play a recorded match again
    plays_on: bool = False  # a worker doesn't wait for the next request, but keeps the rollouts until it comes
    # A rollout is refused if agents had no seat, or if items were dropped that max_items didn't ask to be.
    can_be_outgrown: bool = False
    restores_by: Way | None = None  # for one copy, whose match can then be saved and restored between rollouts

    @property
    def batch(self) -> BatchTraits | None:
        """What each instance should be."""
        return self.spec.batch and replace(self.spec.batch, copies=self.copies_per_instance)

    @property
    def searches_by(self) -> Way | None:
        return next((player.searches_by for player in self.players if player.searches_by), None)

    @property
    def shares_no_generators(self) -> bool:
        """A match can be replayed from its seed only if no other has drawn from the same stream."""
        return self.private_generators or self.searches_by == "replay"

    @property
    def keeps_seeds(self) -> bool:
        """A batch's are only counts, which would slow it, so they are kept for recordings alone."""
        return self.keep_infos or not self.spec.batch

    def copies_of(self, instances: range) -> range:
        return range(instances.start * self.copies_per_instance, instances.stop * self.copies_per_instance)


@dataclass(frozen=True)
class Seating:
    """One way to fill the seats. Each match draws one."""

    odds: float
    # For each agent, the players that one is drawn from.
    players: tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class RolloutRequest:
    """What may change from one rollout to the next."""

    seatings: tuple[Seating, ...]
    # By player. A worker is sent only those that it doesn't have yet.
    weights: dict[int, Arrays] = field(default_factory=dict)
    quota: dict[int, int] | None = None  # matches that each copy may still finish; none, if it isn't listed
    favoured_seeds: Sequence[int] = ()  # that a job with `level_seeds` draws from, in place of all
    only_look: bool = False  # play no tick: the tape then holds what the seats see now
    attributes: Attributes | None = None  # the pool adds them, if the worker doesn't have them yet


# Takes an instance, and a function to call before each of its steps.
Simulating = Callable[[Instance, Callable[[], None]], Any]


@dataclass(frozen=True)
class MethodCall:
    """Of one of the game's own methods."""

    name: str
    args: tuple[Any, ...] | None  # None only asks whether the game has the name
    copy: int | None = None  # None for every copy
    any_copy: bool = False  # one will do
    to_set: Literal["", "once", "each episode"] = ""  # with no `args`, also whether it can be assigned so


@dataclass(frozen=True)
class Timing:
    """Seconds that a collector spent on one rollout, and how it kept to a real-time clock."""

    game: float = 0.0
    acting: float = 0.0
    cpu: float = 0.0
    resetting: float = 0.0  # a part of `game`
    paced: float = 0.0  # ticks that waited for the clock
    late: float = 0.0  # of those
    waiting: float = 0.0  # later rollouts that it had played by the time it handed this one over

    def __add__(self, other: "Timing") -> "Timing":
        return Timing(*map(operator.add, vars(self).values(), vars(other).values()))

    def __truediv__(self, count: int) -> "Timing":
        return Timing(*(seconds / count for seconds in vars(self).values()))


@dataclass(frozen=True)
class GameInfo:
    """What playing has shown of a game, beyond its spec."""

    dialect: str = ""  # its API, as it turned out to be
    repairs: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    # By role: the leaves that it gives in another shape than it declares.
    given_shapes: dict[int, dict[str, tuple[int, ...]]] = field(default_factory=dict)
    shares_object: bool = False  # two instances are one and the same environment
    longest_match: int = 0  # in ticks, of those that have ended, unless their episodes' lengths tell
    last_reset: float = 0.0  # seconds that an instance last took to begin anew, once it was built
    overflows: tuple[str, ...] = ()  # a warning for each list that had too many items
    longest_list: int = 0  # of those
    larger_spec: GameSpec | None = None  # with seats for agents that had none

    def __or__(self, other: "GameInfo") -> "GameInfo":
        if other == self:
            return self
        roles = self.given_shapes.keys() | other.given_shapes.keys()
        return GameInfo(
            dialect=other.dialect or self.dialect,
            repairs=tuple(dict.fromkeys(self.repairs + other.repairs)),
            warnings=tuple(dict.fromkeys(self.warnings + other.warnings)),
            given_shapes={role: self.given_shapes.get(role, {}) | other.given_shapes.get(role, {}) for role in roles},
            shares_object=self.shares_object or other.shares_object,
            longest_match=max(self.longest_match, other.longest_match),
            last_reset=other.last_reset or self.last_reset,
            overflows=tuple(dict.fromkeys(self.overflows + other.overflows)),
            longest_list=max(self.longest_list, other.longest_list),
            larger_spec=other.larger_spec or self.larger_spec,
        )


# The answers to a collector's calls. Faults come apart from these, each at once, in case a crash follows.


@dataclass(frozen=True)
class Built:
    """Instance 0 is built."""

    spec: GameSpec
    max_copies: int | None


@dataclass(frozen=True)
class Prepared:
    """These instances have begun their matches."""

    started: list[int]


@dataclass(frozen=True)
class Collected:
    """The tape holds a rollout."""

    timing: Timing
    game_info: GameInfo


@dataclass(frozen=True)
class Called:
    """The built copies have answered a `MethodCall`, or another call that has a result."""

    answers: dict[int, bytes]  # by copy; pickled, because a Ray relay can't import the user's classes


@dataclass(frozen=True)
class MissingName:
    """The game has no such name."""

    hint: str


@dataclass(frozen=True)
class NoResult:
    """The call has ended with nothing to show: it closed the games, met a fault, or was halted."""


Answer = Built | Prepared | Collected | Called | MissingName | NoResult
