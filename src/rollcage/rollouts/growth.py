"""A game that turns out to need more room than a job has. That rollout can't be used."""

import math
from abc import ABC, abstractmethod

from rollcage.errors import InputError
from rollcage.settings.tree import MAX_ITEMS
from rollcage.spaces.fitting import resize_game
from rollcage.spaces.game import GameSpec
from rollcage.spaces.spec import name_some


class Outgrown(InputError, ABC):
    """Whoever can begin again does so with the `grown` spec."""

    @abstractmethod
    def grown(self, spec: GameSpec) -> GameSpec: ...


class ListOutgrown(Outgrown):
    """A list had more items than there are slots for."""

    def __init__(self, items: int) -> None:
        self.capacity = min(MAX_ITEMS, max(items, 16 * math.ceil(1.5 * items / 16)))  # with room to grow
        problem = f"An observation has a list of {items:,} items, which is more than any before."
        super().__init__(f"{problem}\n  Make room with --set max_items={self.capacity}.")

    def grown(self, spec: GameSpec) -> GameSpec:
        return resize_game(spec, max(self.capacity, spec.capacity))


class SeatsOutgrown(Outgrown):
    """Agents appeared for whom there was no seat."""

    def __init__(self, spec: GameSpec, larger: GameSpec) -> None:
        self.larger = larger
        self.newcomers = name_some(larger.agents[len(spec.agents) :])
        problem = f"More agents have appeared than ever before, and need the seats {self.newcomers}."
        super().__init__(f"{problem}\n  Make room with --set max_agents=N, or train on until they appear.")

    def grown(self, spec: GameSpec) -> GameSpec:
        return self.larger
