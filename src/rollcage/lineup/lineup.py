"""Work out from the settings which policies there are, and which agents each can play."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from typing import Any

from rollcage.envs.loading.imports import Named
from rollcage.errors import InputError, brief, suggestion
from rollcage.policies.actor import Actor
from rollcage.policies.saved import SavedPolicy
from rollcage.policies.scripted import FunctionActor, RandomActor
from rollcage.settings.agents import PolicySettings, SeatingSettings
from rollcage.settings.base import UNSAVED, value_at
from rollcage.spaces.game import GameSpec, Role
from rollcage.spaces.spec import name_some
from rollcage.workers.messages import Player, Seating

MAIN = "main"
SLOT = "#"  # a snapshot is stored as name#slot
_SCRIPTED = ("random", "function")


@dataclass
class LineupPolicy:
    """A named policy, and where it can sit."""

    name: str
    settings: PolicySettings
    role: int
    agents: set[int] = field(default_factory=set)

    @property
    def is_scripted(self) -> bool:
        return self.settings.kind in _SCRIPTED

    @property
    def is_learning(self) -> bool:
        return self.settings.kind == "learning"

    def is_greedy(self, saved: SavedPolicy, sample: bool | None) -> bool:
        if self.is_learning:
            return saved.is_greedy("evaluation") if sample is None else not sample
        if self.settings.deterministic is None:
            return self.settings.kind == "frozen" and saved.is_greedy("partner")
        return self.settings.deterministic


class Lineup:
    """The policies of a run or an evaluation, and the ways to seat them. It turns both into what collectors take."""

    def __init__(
        self, spec: GameSpec, policies: Mapping[str, PolicySettings], seatings: Sequence[SeatingSettings]
    ) -> None:
        self.spec = spec
        self.policies: dict[str, LineupPolicy] = {}
        defaults = default_names(spec)
        # For each seating: its odds, and the name of each agent's policy.
        self._odds = [seating.odds for seating in seatings] or [1.0]
        self._names = [_names_in(spec, seating.seats, defaults) for seating in seatings] or [defaults]
        roles: dict[str, set[int]] = {}
        for names in self._names:
            for name, role in zip(names, spec.role_of, strict=True):
                roles.setdefault(name, set()).add(role)
        for name in policies:
            if name not in roles:
                problem = f"Policy '{name}' has no seat.{suggestion(name, roles)}"
                raise InputError(f"{problem}\n  Give it one in `lineup`. The agents are: {name_some(spec.agents, 12)}.")
        for names in self._names:
            for agent, name in enumerate(names):
                settings = policies.get(name) or implied_settings(name)
                if settings.kind in _SCRIPTED and len(roles[name]) > 1:  # it needs a player for each pair of spaces
                    names[agent] = f"{name} ({spec.agents[spec.seats(spec.role_of[agent])[0]]})"
                self._add(names[agent], settings, agent)

    @property
    def learning(self) -> list[LineupPolicy]:
        return [policy for policy in self.policies.values() if policy.is_learning]

    @property
    def changes_as_it_learns(self) -> bool:
        has_past = any(policy.settings.kind == "past" for policy in self.policies.values())
        return has_past or (len(self._odds) > 1 and not all(isinstance(odds, float) for odds in self._odds))

    @property
    def seats_learners_together(self) -> bool:
        return any(sum(self.policies[name].is_learning for name in names) > 1 for names in self._names)

    def players(
        self, weights: Mapping[str, Sequence[SavedPolicy]], sample: bool | None, levels: Mapping[str, float] = {}
    ) -> tuple[Player, ...]:
        """A player for each scripted policy, and for each of the `weights` of every other.

        `sample` is for the learning policies, where None leaves it to each. The rest play as their settings say.
        Those that have no `levels` play at full strength.
        """
        players = []
        for name, policy in self.policies.items():
            if policy.is_scripted:
                players.append(Player(name, policy.role, self.scripted_actor(policy)))
                continue
            for saved in weights[name]:
                players.append(
                    player_for(name, policy.role, saved, policy.is_greedy(saved, sample), levels.get(name, 1))
                )
        return tuple(players)

    def seatings(self, ids: Mapping[str, Sequence[int]], steps: int, total: int) -> tuple[Seating, ...]:
        """Those in use at this point of a run. `ids` has the players that each policy is drawn from."""
        seatings = tuple(
            Seating(odds, tuple(tuple(ids[name]) for name in names))
            for schedule, names in zip(self._odds, self._names, strict=True)
            if (odds := value_at(schedule, steps, total)) > 0
        )
        if not seatings:
            raise InputError(f"Every seating has odds of 0 at step {steps:,}.\n  Give one of them positive odds.")
        return seatings

    def check_odds(self, total: int) -> None:
        """Refuse now a schedule that would leave no seating later. Odds are lowest at a corner of some schedule."""
        corners = {int(step) for schedule in self._odds if isinstance(schedule, list) for step, _ in schedule}
        for steps in sorted({0, total, *corners}):
            if 0 <= steps <= total:
                self.seatings(dict.fromkeys(self.policies, ()), steps, total)

    def original_of(self, name: str) -> str:
        """The learning policy that a `past` policy snapshots."""
        past = self.policies[name]
        fitting = [each.name for each in self.learning if each.role == past.role]
        wanted = past.settings.policy or (fitting[0] if len(fitting) == 1 else None)
        if wanted is None or wanted not in fitting:
            remedy = f"Set policies.{name}.policy to a seated learning policy with the same spaces"
            choices = ", ".join(fitting) or "there is none"
            raise InputError(f"Policy '{name}' doesn't say whose past it is.\n  {remedy}: {choices}.")
        return wanted

    def usual_name(self, agent: int) -> str:
        """The policy that plays this agent: a learning one if any does."""
        names = [seating[agent] for seating in self._names]
        return next((name for name in names if self.policies[name].is_learning), names[0])

    def usual_players(self, players: Sequence[Player]) -> list[Player]:
        """Of these, one for each agent."""
        ids = ids_by_name(players)
        return [players[ids[self.usual_name(agent)][0]] for agent in range(len(self.spec.agents))]

    def scripted_actor(self, policy: LineupPolicy) -> Actor:
        role = self.spec.roles[policy.role]
        if policy.settings.kind == "random":
            return RandomActor(role)
        function = as_function(policy.settings.function, f"policies.{policy.name}.function")
        return FunctionActor(role, function, policy.name)

    def _add(self, name: str, settings: PolicySettings, agent: int) -> None:
        spec = self.spec
        if SLOT in name:
            raise InputError(f"'{name}' can't name a policy.\n  Choose a name without '{SLOT}'.")
        policy = self.policies.setdefault(name, LineupPolicy(name, settings, spec.role_of[agent]))
        if policy.role != spec.role_of[agent]:
            sides = (f"{spec.agents[each]}: {spec.roles[spec.role_of[each]]}" for each in (min(policy.agents), agent))
            lines = [f"Policy '{name}' is given agents with different spaces.", *sides, "Give each its own policy."]
            raise InputError("\n  ".join(lines))
        policy.agents.add(agent)


def player_for(name: str, role: int, saved: SavedPolicy, is_greedy: bool, level: float = 1) -> Player:
    way = saved.search.game.way if saved.search else None
    return Player(name, role, saved.player(level, is_greedy), is_greedy and level == 1, searches_by=way)


def spec_for(spec: GameSpec, roles: Iterable[tuple[int, Role]]) -> GameSpec:
    """The game as policies of these roles need it: with whatever any of them adds to its observations."""
    roles = list(roles)
    seen = list(spec.roles)
    for index, role in roles:
        seen[index] = seen[index].seeing_actions(max(seen[index].last_actions, role.last_actions))
    needed = [(index, role.agents) for index, role in roles if role.agents]
    spec = replace(spec, roles=tuple(seen)).telling_apart({index for index, _ in needed})
    for index, agents in needed:
        if agents != (present := spec.roles[index].agents):
            problem = f"A policy tells {name_some(agents)} apart, but the game has {name_some(present)}."
            raise InputError(f"{problem}\n  Restore those agents, or train with start_from for the new ones.")
    return spec


def ids_by_name(players: Sequence[Player]) -> dict[str, list[int]]:
    """A player's id is its place in the job."""
    ids: dict[str, list[int]] = {}
    for index, player in enumerate(players):
        ids.setdefault(player.name, []).append(index)
    return ids


def _names_in(spec: GameSpec, seats: Mapping[str, str], defaults: list[str]) -> list[str]:
    return [chosen or default for chosen, default in zip(match_agents(spec, seats), defaults, strict=True)]


def implied_settings(name: str) -> PolicySettings:
    """Of a policy that only the lineup mentions. Nobody means to train one called `random`."""
    return PolicySettings.model_validate({"kind": name} if name in ("random", "past") else {})


def match_agents(spec: GameSpec, seats: Mapping[str, str]) -> list[str | None]:
    """For each agent, the value of its own name or of the first pattern that fits it."""
    for pattern in seats:
        if pattern not in spec.agents and not any(fnmatchcase(agent, pattern) for agent in spec.agents):
            problem = f"No agent is called '{pattern}'.{suggestion(pattern, spec.agents)}"
            raise InputError(f"{problem}\n  The agents are: {name_some(spec.agents, 12)}.")
    return [
        seats.get(agent) or next((value for pattern, value in seats.items() if fnmatchcase(agent, pattern)), None)
        for agent in spec.agents
    ]


def default_names(spec: GameSpec) -> list[str]:
    """One policy per role, unless the game names policies itself."""
    if spec.policy_names:
        return [name.replace(SLOT, "_") for name in spec.policy_names]
    if len(spec.roles) == 1:
        return [MAIN] * len(spec.agents)
    groups = [[spec.agents[agent] for agent in spec.seats(role)] for role in range(len(spec.roles))]
    names = [
        "+".join(list(dict.fromkeys(re.sub(r"(?<=\D)[_ -]?\d+$", "", agent) for agent in group))[:3])
        for group in groups
    ]
    if len(set(names)) < len(names):
        names = [group[0] for group in groups]
    return [names[role].replace(SLOT, "_") for role in spec.role_of]


def as_function(function: Any, key: str) -> Callable[..., Any]:
    """The function that a setting holds or names. A name is looked up at once, so that a mistake in it shows now."""
    if not isinstance(function, str):
        return function
    if function == UNSAVED:
        remedy = f"Pass it again, or --set {key}=file.py:name."
        raise InputError(f"{key} was a Python object, which a run can't store.\n  {remedy}")
    named = Named(function)
    if not callable(named.target):
        raise InputError(f"{key} names {brief(named.target)}, which isn't a function.\n  Write file.py:function.")
    return named
