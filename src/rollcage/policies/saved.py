"""A whole policy as data: its spaces, its network's spec and its weights."""

import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, cast

from rollcage.errors import InputError
from rollcage.nets.inputs import Inputs
from rollcage.policies.actor import TrainedActor, WrappingActor
from rollcage.policies.last_actions import ActionMemory
from rollcage.policies.levels import LevelActor, simulations_at
from rollcage.policies.network import NetworkActor
from rollcage.settings.algorithms import ALGORITHMS
from rollcage.spaces.fitting import resize_role
from rollcage.spaces.game import Role
from rollcage.spaces.search import SearchSpec
from rollcage.spaces.spec import Arrays

# Where a policy acts: in `Policy.act` or an export, in an evaluation or a page, beside another that learns, or as the
# node that plays a Godot scene.
Use = Literal["call", "evaluation", "partner", "node"]


@dataclass(frozen=True, eq=False)
class SavedPolicy:
    """What a checkpoint stores of a policy, and all that is needed to build its actor."""

    kind: str
    role: Role
    net_spec: dict[str, Any]
    arrays: Arrays
    # Whether the game restricted its actions.
    masked: bool = False
    # Leaves that the game gave with spare axes, which `act` must therefore read as one observation.
    given_shapes: dict[str, tuple[int, ...]] = field(default_factory=dict)
    # It takes the likeliest action, unless it is told to sample.
    deterministic: bool = True
    # Exceptions to that, which only a migration makes.
    samples_in: tuple[Use, ...] = ()
    # It was trained to read only so many items of a list. Otherwise it reads any number.
    drops_items: bool = False
    # How it searches, if it does.
    search: SearchSpec | None = None

    def acting(self, deterministic: bool) -> Self:
        return replace(self, deterministic=deterministic, samples_in=())

    def is_greedy(self, use: Use) -> bool:
        return self.deterministic and use not in self.samples_in

    def actor(self) -> TrainedActor:
        actors = {traits.policy_kind: traits.actor for traits in ALGORITHMS.values()}
        if self.kind not in actors:
            raise InputError(f"This Rollcage has no policies of kind '{self.kind}'.\n  Upgrade Rollcage.")
        actor = pkgutil.resolve_name(actors[self.kind])(self.role, self.net_spec, self.arrays)
        return ActionMemory(actor, self.role) if self.role.last_actions else actor

    def player(self, level: float, is_greedy: bool, seed: int = 0) -> TrainedActor | WrappingActor:
        """Its actor with any search, which needs each row's `Turn`. Below level 1 it needs noise, even if greedy."""
        actor: TrainedActor | WrappingActor = self.actor()
        if self.search:
            from rollcage.policies.search import SearchActor

            spec = replace(self.search, simulations=simulations_at(level, self.search.simulations))
            actor = SearchActor(cast(NetworkActor, actor), spec, seed)
        return actor if level == 1 else LevelActor(actor, level, is_greedy)

    def as_in_training(self) -> Self:
        """With as short a search as it learned by."""
        return replace(self, search=self.search and self.search.as_in_training())

    def with_capacity(self, capacity: int) -> Self:
        """With that many slots in its lists, unless its weights depend on the number, as an MLP's do."""
        if not capacity or self.role.observation.capacity in (0, capacity):
            return self
        inputs = Inputs.from_json(self.net_spec["inputs"], self.role.observation)
        if any(item.leaf.has_slots and (item.encoder != "set" or item.graph) for item in inputs.items):
            return self
        return replace(self, role=resize_role(self.role, capacity))

    def can_take(self, capacity: int) -> bool:
        """Whether it can read lists of that many items, or has no lists to read."""
        return self.with_capacity(capacity).role.observation.capacity in (0, capacity)

    def to_json(self) -> dict[str, Any]:
        """Everything but the arrays."""
        return {
            "kind": self.kind,
            "role": self.role.to_json(),
            "design": self.net_spec,
            "masked": self.masked,
            "given_shapes": self.given_shapes,
            "deterministic": self.deterministic,
            "samples_in": self.samples_in,
            "drops_items": self.drops_items,
        } | ({"search": self.search.to_json()} if self.search else {})

    @classmethod
    def from_json(cls, data: Mapping[str, Any], arrays: Arrays) -> Self:
        return cls(
            kind=data["kind"],
            role=Role.from_json(data["role"]),
            net_spec=data["design"],
            arrays=arrays,
            masked=data["masked"],
            given_shapes={name: tuple(shape) for name, shape in data["given_shapes"].items()},
            deterministic=data["deterministic"],
            samples_in=tuple(data["samples_in"]),
            drops_items=data["drops_items"],
            search=SearchSpec.from_json(data["search"]) if "search" in data else None,
        )
