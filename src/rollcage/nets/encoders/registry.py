"""The list of towers, and the towers of one network."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rollcage.nets.encoders.convolutions import ConvEncoder
from rollcage.nets.encoders.custom import CustomEncoder
from rollcage.nets.encoders.interface import KeyEncoder, Scale, TowerSpec
from rollcage.nets.encoders.series import SeriesEncoder
from rollcage.nets.encoders.sets import SetEncoder
from rollcage.nets.inputs import Input
from rollcage.nets.layers import Array, Namespace, Params, join_columns
from rollcage.spaces.spec import Arrays


class _Kind(NamedTuple):
    """How one kind of tower is built."""

    build: Callable[[TowerSpec], KeyEncoder]
    reads_context: bool = False


# By `Input.encoder`. Vectors, whose encoder is "mlp", need no tower.
_KINDS = {
    "image": _Kind(ConvEncoder),
    "grid": _Kind(ConvEncoder),
    "series": _Kind(SeriesEncoder),
    "set": _Kind(SetEncoder, reads_context=True),
}
_OWN = _Kind(CustomEncoder)


def _kind_of(item: Input) -> _Kind:
    return _OWN if item.graph else _KINDS[item.encoder]


class Towers:
    """A tower for each key among some inputs. Those that read the rest of the observation run last."""

    def __init__(self, items: Iterable[Input], common: TowerSpec) -> None:
        """`common.context_width` counts the features that the caller adds to the context."""
        groups = [tuple(group) for _, group in itertools.groupby(items, lambda item: item.key)]
        self.specs: dict[str, TowerSpec] = {}
        self.by_key: dict[str, KeyEncoder] = {}
        self._late = {group[0].key for group in groups if _kind_of(group[0]).reads_context}
        context_width = common.context_width
        for index, group in sorted(enumerate(groups), key=lambda pair: pair[1][0].key in self._late):
            key = group[0].key
            spec = replace(common, name=f"{common.name}.{index}", items=group, context_width=context_width)
            self.specs[key] = spec
            self.by_key[key] = _kind_of(group[0]).build(spec)
            if key not in self._late:
                context_width += self.by_key[key].width
        self.width = sum(tower.width for tower in self)

    def __iter__(self) -> Iterator[KeyEncoder]:
        return iter(self.by_key.values())

    def __len__(self) -> int:
        return len(self.by_key)

    def init(self, rng: np.random.Generator) -> Arrays:
        return {name: array for tower in self for name, array in tower.init(rng).items()}

    def arrange(self, xp: Namespace, obs: Mapping[str, Array], scale: Scale) -> dict[str, Array]:
        return {key: tower.arrange(xp, obs, scale) for key, tower in self.by_key.items()}

    def __call__(self, xp: Namespace, params: Params, arranged: Mapping[str, Array], rest: list[Array]) -> list[Array]:
        """Each tower's features. `rest` has the features of whatever else is observed."""
        early = [tower(xp, params, arranged[key], None) for key, tower in self.by_key.items() if key not in self._late]
        if not self._late:
            return early
        context = join_columns(xp, early + rest) if early or rest else None
        late = [tower(xp, params, arranged[key], context) for key, tower in self.by_key.items() if key in self._late]
        return early + late
