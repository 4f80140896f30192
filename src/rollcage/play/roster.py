"""Work out from the settings which policies there are, and which agents each can play."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from rollcage.collect.job import Player, Seating
from rollcage.envs.imports import Named
from rollcage.errors import InputError, suggestion
from rollcage.policies.saved import SavedPolicy
from rollcage.policies.scripted import FunctionActor, RandomActor
from rollcage.settings import agents
from rollcage.settings.agents import PolicySettings
from rollcage.settings.base import value_at
from rollcage.settings.loading import UNSAVED
from rollcage.spaces.spec import GameSpec, Role, name_some

MAIN = "main"


@dataclass
class Member:
    """A named policy and where it can sit."""

    name: str
    settings: PolicySettings
    role: int
    agents: set[int] = field(default_factory=set)


class Roster:
    def __init__(
        self, spec: GameSpec, policies: Mapping[str, PolicySettings], lineup: Sequence[agents.Seating]
    ) -> None:
        self.spec, self.members = spec, dict[str, Member]()
        defaults = default_names(spec)
        self._odds = [seating.odds for seating in lineup] or [1.0]
        self._seatings = [self._names(seating.seats, defaults) for seating in lineup] or [defaults]
        for names in self._seatings:
            for agent, name in enumerate(names):
                self._enrol(name, policies.get(name, PolicySettings()), agent)
        for name in policies.keys() - self.members.keys():
            problem = f"Policy '{name}' has no seat.{suggestion(name, self.members)}"
            raise InputError(f"{problem}\n  Give it one in `lineup`. The agents are: {name_some(spec.agents, 12)}.")
        for name, member in self.members.items():
            if not name or "#" in name:  # snapshots are stored as name#slot
                raise InputError(f"'{name}' can't name a policy.\n  Choose a name without '#'.")
            if member.settings.kind == "past":
                self.original_of(name)

    @property
    def learning(self) -> list[Member]:
        return [member for member in self.members.values() if member.settings.kind == "learning"]

    def original_of(self, name: str) -> str:
        """The learning policy that a `past` policy snapshots."""
        member = self.members[name]
        fitting = [each.name for each in self.learning if each.role == member.role]
        wanted = member.settings.policy or (fitting[0] if len(fitting) == 1 else None)
        if wanted is None or wanted not in fitting:
            remedy = f"Set policies.{name}.policy to a learning policy with the same spaces: {', '.join(fitting) or 'there is none'}."
            raise InputError(f"Policy '{name}' doesn't say whose past it is.\n  {remedy}")
        return wanted

    def lineup(self, players: Mapping[str, Sequence[int]], steps: int, total: int) -> tuple[Seating, ...]:
        """The seatings at this point of a run, given each name's players."""
        seatings = tuple(
            Seating(odds, tuple(tuple(players[name]) for name in names))
            for schedule, names in zip(self._odds, self._seatings, strict=True)
            if (odds := value_at(schedule, steps, total)) > 0
        )
        if not seatings:
            raise InputError(f"Every seating has odds of 0 at step {steps:,}.\n  Give one of them positive odds.")
        return seatings

    def usual_name(self, agent: int) -> str:
        """The policy that plays this agent: a learning one if any does."""
        names = [seating[agent] for seating in self._seatings]
        return next((name for name in names if self.members[name].settings.kind == "learning"), names[0])

    def scripted_player(self, member: Member) -> Player:
        role, function = self.spec.roles[member.role], member.settings.function
        if member.settings.kind == "random":
            return Player(member.name, member.role, RandomActor(role))
        return Player(
            member.name, member.role, FunctionActor(role, as_function(function, f"policies.{member.name}.function"))
        )

    def _names(self, seats: Mapping[str, str], defaults: list[str]) -> list[str]:
        return [chosen or default for chosen, default in zip(match_agents(self.spec, seats), defaults, strict=True)]

    def _enrol(self, name: str, settings: PolicySettings, agent: int) -> None:
        spec = self.spec
        member = self.members.setdefault(name, Member(name, settings, spec.role_of[agent]))
        if member.role != spec.role_of[agent]:
            sides = (f"{spec.agents[each]}: {spec.roles[spec.role_of[each]]}" for each in (min(member.agents), agent))
            lines = [f"Policy '{name}' is given agents with different spaces.", *sides, "Give each its own policy."]
            raise InputError("\n  ".join(lines))
        member.agents.add(agent)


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
        return list(spec.policy_names)
    if len(spec.roles) == 1:
        return [MAIN] * len(spec.agents)
    groups = [[spec.agents[agent] for agent in spec.seats(role)] for role in range(len(spec.roles))]
    names = [
        "+".join(list(dict.fromkeys(re.sub(r"(?<=\D)[_ -]?\d+$", "", agent) for agent in group))[:3])
        for group in groups
    ]
    if len(set(names)) < len(names):
        names = [group[0] for group in groups]
    return [names[role].replace("#", "_") for role in spec.role_of]


def as_function(function: object, key: str) -> Named:
    if function == UNSAVED:
        raise InputError(
            f"{key} was a Python object, which a run can't store.\n  Pass it again, or --set {key}=file.py:name."
        )
    return Named(function) if isinstance(function, str) else function  # type: ignore[return-value]


def check_fits(policy: SavedPolicy, role: Role, what: str) -> None:
    """Refuse a policy made for other spaces. An observation's Box may change its bounds, as our own advice asks."""

    def essentials(each: Role) -> object:
        leaves = each.observation.leaves
        boxes = {leaf.name: (leaf.shape, leaf.dtype) if leaf.kind == "box" else leaf.to_json() for leaf in leaves}
        return boxes, each.action

    if essentials(policy.role) != essentials(role):
        lines = [f"{what} was trained on other spaces than the game has now.", f"trained on: {policy.role}"]
        raise InputError("\n  ".join([*lines, f"the game:   {role}", "Restore the spaces, or train a new run."]))
