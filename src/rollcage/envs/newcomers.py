"""Spare seats, for agents that appear under names that the game never listed."""

import contextlib
import itertools
import re
import time
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

from rollcage.envs.seats import Seat
from rollcage.errors import InputError, Mismatch
from rollcage.spaces.game import GameSpec

FEWEST_SEATS = 16  # of a game whose agents vary, unless `max_agents` says otherwise
_SURVEY_SECONDS = 1.0


def with_spare_seats(
    spec: GameSpec, matches: Iterator[Iterator[list[str]]], max_agents: int | None, is_declared: bool
) -> GameSpec:
    """The spec for a run. `matches` gives, for each step of a few matches, the agents that were present.

    Agents keep seats of their own if they are in every match from its start, or if the spec's list `is_declared`.
    """
    present: list[list[str]] = []
    always = list(spec.agents)
    deadline = time.monotonic() + _SURVEY_SECONDS
    with contextlib.suppress(Exception):  # a move may be illegal, and real play reports any other error
        for steps in matches:
            for step, agents in enumerate(steps):
                present.append(agents)
                if step == 0 and not is_declared:
                    always = [agent for agent in always if agent in agents]
                if time.monotonic() > deadline:
                    break
            if time.monotonic() > deadline:
                break
    seen = set(spec.agents).union(*present)
    if max_agents is None and seen == set(always):
        return spec
    newcomers = max((len(set(agents).difference(always)) for agents in present), default=0)
    needed = len(always) + max(1, newcomers)
    seats = max_agents or max(FEWEST_SEATS, 2 * needed)
    if seats < needed:
        problem = f"max_agents is {seats}, but {len(always)} agent(s) have seats of their own, and newcomers need more."
        raise InputError(f"{problem}\n  Set it to at least {needed}.")
    spare = itertools.islice(_spare_names(always, seen), seats - len(always))
    return replace(
        spec,
        agents=(*always, *spare),
        role_of=(0,) * seats,
        spare_seats=seats - len(always),
        usual_agents=max(1, round(fmean(map(len, present or [always])))),
    )


class SpareSeats:
    """Who sits in each seat of one copy. A newcomer takes the spare seat of its own name, or the longest empty."""

    def __init__(self, spec: GameSpec, named: Sequence[Any]) -> None:
        """`named` has the game's own ids, which needn't be text."""
        own = {str(agent): agent for agent in named}
        self._by_name = {name: index for index, name in enumerate(spec.agents)}
        self._first_spare = len(spec.agents) - spec.spare_seats
        self.ids = [own.get(name, name) for name in spec.agents]
        self.index: dict[Any, int] = {}
        self.empty()

    def empty(self) -> None:
        """For a new match."""
        self._queue = dict.fromkeys(range(self._first_spare, len(self.ids)))
        self.index.clear()
        self.index |= {agent: index for index, agent in enumerate(self.ids[: self._first_spare])}
        for index in self._queue:
            self.ids[index] = object()  # no agent's id

    def admit(self, agent: Any, seats: Sequence[Seat], present: Collection[Any], ended: Collection[Any]) -> None:
        """Those who are `present` keep their seats, as do those who have been paid ahead of their first move."""

        def is_free(index: int) -> bool:
            holder = self.ids[index]
            is_awaited = seats[index].unpaid and holder not in ended
            return not (seats[index].playing or is_awaited or holder in present)

        own = self._by_name.get(str(agent))
        if own is not None and own < self._first_spare:  # its id isn't text, and this copy hadn't met it
            chosen = own
        else:
            free = list(filter(is_free, self._queue))
            if not free:
                problem = f"Agent {agent!r} appeared, but all {len(self._queue)} spare seats are taken."
                remedy = f"Raise max_agents above {len(seats)}. A leaver's seat is free from the next step."
                raise Mismatch(problem, remedy)
            chosen = own if own in free else free[0]
            seats[chosen].forfeit()
            self._queue[chosen] = self._queue.pop(chosen)
        self.index.pop(self.ids[chosen], None)
        self.ids[chosen] = agent
        self.index[agent] = chosen


def _spare_names(taken: Collection[str], seen: Collection[str]) -> Iterator[str]:
    """Where the newcomers are numbered, their seats are too, so that lineups and reports can name them."""
    numbered = [re.fullmatch(r"(.*?)(\d{1,9})", name) for name in seen if name not in taken]
    stems = {match[1] if match else None for match in numbered}
    stem = "extra_"
    first = 0
    if len(stems) == 1 and None not in stems:
        stem = str(stems.pop())
        first = 0 if f"{stem}0" in seen else 1
    names = (f"{stem}{number}" for number in itertools.count(first))
    return (name for name in names if name not in taken)
