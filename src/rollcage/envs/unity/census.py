"""A game doesn't declare its agents, so its spec has seats for those that have been seen."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from rollcage.envs.multi import MAX_AGENTS
from rollcage.envs.unity.behaviours import BehaviourName
from rollcage.errors import Mismatch
from rollcage.spaces.game import GameSpec, Role


class Seats(NamedTuple):
    """That a behaviour needs."""

    name: BehaviourName
    role: Role
    number: int


def empty_spec(api: str) -> GameSpec:
    return GameSpec(api, (), (), (), endless=True, seeded_at_launch=True, policy_names=(), teams=(), can_grow=True)


def behaviours_of(spec: GameSpec) -> list[BehaviourName]:
    """Of each agent."""
    return [BehaviourName(*each) for each in zip(spec.policy_names or (), spec.teams or (), strict=True)]


def with_seats(spec: GameSpec, needed: Iterable[Seats]) -> GameSpec:
    """New agents and roles come after those that it has, so that what a run has stored keeps its meaning."""
    names = behaviours_of(spec)
    counts = Counter(names)
    role_of = {name: spec.roles[role].as_declared() for name, role in zip(names, spec.role_of, strict=True)}
    for each in needed:
        role_of[each.name] = each.role
        names += [each.name] * (each.number - counts[each.name])
    if len(names) > MAX_AGENTS:
        problem = f"The scene needs seats for {len(names):,} agents; the limit is {MAX_AGENTS:,}."
        raise Mismatch(problem, "Put fewer in it, and run more copies with --envs.")
    counts.clear()
    roles = {}
    for name in names:
        roles[name.agent(counts[name])] = role_of[name]
        counts[name] += 1
    seated = GameSpec.of(spec.api, roles)
    policies = tuple(each.name for each in names)
    teams = tuple(each.team for each in names)
    return replace(
        spec, agents=seated.agents, roles=seated.roles, role_of=seated.role_of, policy_names=policies, teams=teams
    )
