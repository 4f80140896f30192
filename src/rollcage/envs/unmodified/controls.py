"""From a policy's choices to keys and a pointer, and back."""

import itertools
import math
from collections.abc import Collection, Sequence

import numpy as np
from gymnasium import spaces

from rollcage.envs.unmodified.file import Box, GameFile
from rollcage.envs.unmodified.keys import KEYS
from rollcage.envs.unmodified.window import Pointer

NO_KEY = "none"
_MOST_BINDINGS = 256  # that the page of `play` takes


class Controls:
    """There is a choice for each group of keys, whose first option is none of them, and two for the pointer."""

    def __init__(self, file: GameFile, size: tuple[int, int]) -> None:
        self.groups = [[frozenset[str](), *group] for group in file.keys]
        self.is_relative = bool(file.mouse and file.mouse.reach)
        self.axes: list[list[int]] = []  # each option's x, and each one's y
        if mouse := file.mouse:
            box = mouse.box or Box(0, 0, *size)
            sides = zip(mouse.grid, box[:2], box[2:], strict=True)
            self.axes = [
                _movements(count, mouse.reach) if mouse.reach else _places(count, *side) for count, *side in sides
            ]
        self.counts = [*map(len, self.groups), *map(len, self.axes)]
        self._last_pointer: Pointer | None = None

    @property
    def space(self) -> spaces.Space[np.ndarray] | spaces.Discrete:
        return spaces.Discrete(self.counts[0]) if len(self.counts) == 1 else spaces.MultiDiscrete(self.counts)

    @property
    def names(self) -> list[str]:
        """Of the options, if there is just one choice."""
        return [name_of(chord) for chord in self.groups[0]] if len(self.counts) == 1 else []

    def decode(self, choices: Sequence[int]) -> tuple[frozenset[str], Pointer | None]:
        keys = frozenset[str]().union(*(group[choice] for group, choice in zip(self.groups, choices, strict=False)))
        if not self.axes:
            return keys, None
        return keys, Pointer(self.axes[0][choices[-2]], self.axes[1][choices[-1]], self.is_relative)

    def encode(self, keys: Collection[str], pointer: Pointer) -> list[int]:
        """The nearest choices to what a person does: in each group, the largest chord that they hold."""
        choices = [
            max(range(len(group)), key=lambda option: len(group[option]) if group[option] <= set(keys) else -1)
            for group in self.groups
        ]
        origin = (self._last_pointer or pointer) if self.is_relative else Pointer(0, 0)
        self._last_pointer = pointer
        for options, value in zip(self.axes, (pointer.x - origin.x, pointer.y - origin.y), strict=False):
            choices.append(int(np.abs(np.array(options) - value).argmin()))
        return choices

    def bindings(self) -> dict[tuple[str, ...], list[int]]:
        """From keys, as a browser names them, to choices. The fewest keys come first, and the pointer rests."""
        resting = [len(options) // 2 for options in self.axes]
        most_held = len(self.groups) if math.prod(map(len, self.groups)) <= _MOST_BINDINGS else 1
        bindings = {}
        for count in range(most_held + 1):
            for held in itertools.combinations(range(len(self.groups)), count):
                options = [range(1, len(group)) if index in held else [0] for index, group in enumerate(self.groups)]
                for choices in itertools.product(*options):
                    keys, _ = self.decode([*choices, *resting])
                    if keys <= KEYS.keys():
                        bindings[tuple(KEYS[key].key.lower() for key in sorted(keys))] = [*choices, *resting]
        return dict(itertools.islice(bindings.items(), _MOST_BINDINGS))


def name_of(chord: Collection[str]) -> str:
    return "+".join(sorted(chord)) or NO_KEY


def _places(count: int, start: int, length: int) -> list[int]:
    return [start + int((index + 0.5) * length / count) for index in range(count)]


def _movements(count: int, reach: int) -> list[int]:
    """Finer near zero, for aiming."""
    evenly = np.linspace(-1, 1, count) if count > 1 else np.zeros(1)
    return np.rint(reach * evenly * np.abs(evenly)).astype(int).tolist()
