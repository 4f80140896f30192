"""A pool of a learning policy's past selves, for self-play."""

from collections.abc import Mapping

from rollcage.lineup.lineup import SLOT, LineupPolicy
from rollcage.policies.saved import SavedPolicy


class Snapshots:
    """A ring of slots. Each slot is one player, so a new snapshot only sends new weights to the workers."""

    def __init__(self, seated: LineupPolicy, original: str, saved: Mapping[str, SavedPolicy], taken: int) -> None:
        """`saved` and `taken` come from a checkpoint, which may have been written with another `keep`."""
        self.name = seated.name
        self.original = original
        self.settings = seated.settings
        self.slots: list[SavedPolicy] = []
        while (key := self._key(len(self.slots))) in saved:
            self.slots.append(saved[key])
        self.taken = taken
        keep = self.settings.keep
        is_in_place = len(self.slots) == min(taken, self.settings.keep)
        if self.slots and not is_in_place:
            oldest = taken % len(self.slots)
            self.slots = (self.slots[oldest:] + self.slots[:oldest])[-keep:]
            self.taken = len(self.slots)

    def is_due(self, before: int, after: int) -> bool:
        """Whether an update that moved the step count from `before` to `after` passed a multiple of `every`."""
        return after // self.settings.every > before // self.settings.every

    def take(self, policy: SavedPolicy) -> int:
        """The oldest makes room. Returns the slot."""
        slot = self.taken % self.settings.keep
        self.slots[slot : slot + 1] = [policy]
        self.taken += 1
        return slot

    def steps_taken_at(self) -> list[int]:
        """By slot, to within a rollout."""
        newest = self.taken - 1
        return [
            (newest - (newest - slot) % self.settings.keep) * self.settings.every for slot in range(len(self.slots))
        ]

    def every_slot(self) -> list[SavedPolicy]:
        """With a stand-in for each that is still empty, and that no lineup draws yet."""
        return self.slots + self.slots[:1] * (self.settings.keep - len(self.slots))

    def policies(self) -> dict[str, SavedPolicy]:
        return {self._key(slot): policy for slot, policy in enumerate(self.slots)}

    def _key(self, slot: int) -> str:
        return f"{self.name}{SLOT}{slot}"
