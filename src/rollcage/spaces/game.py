"""A game as agents that each have two spaces."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.search import SearchTraits
from rollcage.spaces.spec import MASK_KEY, Leaf, Space, encodable, name_some

AGENT_LEAF = "@agent"  # in no tree, because the game doesn't give it
ACTION_LEAF = "@action{}"  # likewise, for each of a policy's last actions. The latest is 1.


@dataclass(frozen=True)
class Role:
    """What an agent sees and does. Agents with equal roles can share a policy."""

    observation: Space
    action: Space
    # Agents that see the same, and must be told which they are. The observation's last leaf is then `AGENT_LEAF`,
    # a place in this list.
    agents: tuple[str, ...] = ()
    # How many of its own actions it is shown. Their leaves follow the game's.
    last_actions: int = 0

    @property
    def action_leaves(self) -> list[str]:
        return [ACTION_LEAF.format(age + 1) for age in range(self.last_actions)]

    def as_declared(self) -> Self:
        """Without what we add to the game's observation."""
        return self.telling_apart(()).seeing_actions(0)

    def seeing_actions(self, count: int) -> Self:
        """Each as a one-hot of every choice, and then the real numbers."""
        if count == self.last_actions:
            return self
        codec = ActionCodec(self.action)
        role = replace(self, last_actions=count)
        leaves = [leaf for leaf in self.observation.leaves if leaf.name not in (AGENT_LEAF, *self.action_leaves)]
        form = (codec.mask_width + codec.reals,), np.dtype(np.float32), np.array(-1.0), np.array(1.0)
        leaves += [Leaf(name, "box", *form) for name in role.action_leaves]
        return replace(role, observation=replace(self.observation, leaves=tuple(leaves))).telling_apart(self.agents)

    def telling_apart(self, agents: Sequence[str]) -> Self:
        leaves = [leaf for leaf in self.observation.leaves if leaf.name != AGENT_LEAF]
        if agents:
            last = np.array(len(agents) - 1.0)
            leaves.append(Leaf(AGENT_LEAF, "discrete", (), np.dtype(np.int64), np.array(0.0), last))
        return replace(self, observation=replace(self.observation, leaves=tuple(leaves)), agents=tuple(agents))

    @cached_property
    def mask_leaf(self) -> str | None:
        """The observation leaf that lists the legal actions, if there is one."""
        leaf = self.observation.by_name.get(MASK_KEY)
        return MASK_KEY if leaf and leaf.list_name is None else None

    def __str__(self) -> str:
        return f"observation {self.observation}, action {self.action}"

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {"observation": self.observation.to_json(), "action": self.action.to_json()}
        added = {"agents": list(self.agents), "last_actions": self.last_actions}
        return data | {key: value for key, value in added.items() if value}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        spaces = Space.from_json(data["observation"]), Space.from_json(data["action"])
        return cls(*spaces, tuple(data.get("agents", ())), data.get("last_actions", 0))


@dataclass(frozen=True)
class BatchTraits:
    """Of a game that steps many copies in one call."""

    copies: int  # as it was built
    # It can be built again with any other number.
    is_resizable: bool = False
    # It spreads over the cores by itself, so a second instance would add nothing.
    is_threaded: bool = False
    # Its step is a JAX function, which can be compiled together with a policy.
    is_jax: bool = False


@dataclass(frozen=True)
class GameSpec:
    """One copy of a game: a seat for each agent that can ever appear in it."""

    api: str  # for people to read; what the game can do is in the traits below
    agents: tuple[str, ...]
    roles: tuple[Role, ...]
    role_of: tuple[int, ...]  # for each agent, an index into `roles`
    # The game restarts its agents by itself and never ends, so each episode is a match of its own.
    endless: bool = False
    # One agent decides at a time.
    turn_based: bool = field(default=False, compare=False)
    # Its reset takes no seed, so a play can't be repeated without a new launch.
    seeded_at_launch: bool = field(default=False, compare=False)
    # The policy that the game itself names for each agent.
    policy_names: tuple[str, ...] | None = None
    # The team that the game itself names for each agent.
    teams: tuple[int, ...] | None = field(default=None, compare=False)
    # Its agents come and go, so any seat may stay empty, and more agents or kinds of agent may appear at any time.
    can_grow: bool = field(default=False, compare=False)
    # The space of the game's `state()`.
    state: Space | None = field(default=None, compare=False)
    # It has a `render()` of its own.
    may_draw: bool = field(default=False, compare=False)
    # Frames of `render()` per second, where the game says.
    frame_rate: float | None = field(default=None, compare=False)
    # Its last seats, for agents that come under any name.
    spare_seats: int = field(default=0, compare=False)
    # How many of its seats are taken at a time, where that is known to be fewer than all.
    usual_agents: int | None = field(default=None, compare=False)
    # None for a game that holds one copy.
    batch: BatchTraits | None = field(default=None, compare=False)
    # Those around it that alter what it gives or takes, innermost first. An export leaves them out.
    wrappers: tuple[str, ...] = field(default=(), compare=False)
    # What it calls the options of its first role's action, if it says.
    action_names: tuple[str, ...] = field(default=(), compare=False)
    # Once a game of turns has been tried: what a search needs to know of it, or else why it can't be searched.
    search: SearchTraits | str | None = field(default=None, compare=False)

    @classmethod
    def of(cls, api: str, roles: Mapping[str, Role], **details: Any) -> Self:
        """Build from each agent's role, merging equal ones."""
        distinct = list(dict.fromkeys(roles.values()))
        agents = tuple(map(encodable, roles))
        role_of = tuple(distinct.index(role) for role in roles.values())
        return cls(api, agents, tuple(distinct), role_of, **details)

    @property
    def capacity(self) -> int:
        """The slots that each of its lists has, or 0 if it has none."""
        return max(self.state.capacity if self.state else 0, *(role.observation.capacity for role in self.roles))

    @property
    def has_text(self) -> bool:
        return any(role.observation.has_text for role in self.roles)

    @property
    def copies_as_built(self) -> int:
        return self.batch.copies if self.batch else 1

    @property
    def is_solo_batch(self) -> bool:
        """A batch with one agent, so that each match is one episode."""
        return self.batch is not None and len(self.agents) == 1 and not self.endless

    @property
    def present_at_once(self) -> int:
        return self.usual_agents or len(self.agents)

    @property
    def deciding_at_once(self) -> int:
        """How many agents decide on one tick."""
        return 1 if self.turn_based else self.present_at_once

    @property
    def sides(self) -> list[list[int]]:
        """The agents, by index, of each team that the game names."""
        teams = self.teams or ()
        return [[agent for agent, own in enumerate(teams) if own == team] for team in sorted(set(teams))]

    def as_declared(self) -> Self:
        return replace(self, roles=tuple(role.as_declared() for role in self.roles))

    def telling_apart(self, roles: Collection[int]) -> Self:
        """With the agents of just these roles told which they are."""
        told = []
        for index, role in enumerate(self.roles):
            told.append(role.telling_apart([self.agents[agent] for agent in self.seats(index) if index in roles]))
        return replace(self, roles=tuple(told))

    def seats(self, role: int) -> list[int]:
        """The agents, by index, that have this role."""
        return [agent for agent, index in enumerate(self.role_of) if index == role]

    def __str__(self) -> str:
        if len(self.agents) == 1:
            return str(self.roles[0])
        parts = []
        for index, role in enumerate(self.roles):
            names = name_some(self.agents[agent] for agent in self.seats(index))
            parts.append(f"{names}: {role}")
        return "; ".join(parts)

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "api": self.api,
            "agents": list(self.agents),
            "roles": [role.to_json() for role in self.roles],
            "role_of": list(self.role_of),
            "endless": self.endless,
            "wrappers": list(self.wrappers),
        }
        if self.action_names:
            data["action_names"] = list(self.action_names)
        if self.can_grow:
            data["growing"] = {"policy_names": self.policy_names, "teams": self.teams}
        return data

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        roles = tuple(map(Role.from_json, data["roles"]))
        wrappers = tuple(data.get("wrappers", ()))  # a recording may be older than that key
        spec = cls(data["api"], tuple(data["agents"]), roles, tuple(data["role_of"]), data["endless"])
        if growing := data.get("growing"):
            names, teams = tuple(growing["policy_names"]), tuple(growing["teams"])
            spec = replace(spec, policy_names=names, teams=teams, can_grow=True)
        return replace(spec, wrappers=wrappers, action_names=tuple(data.get("action_names", ())))
