"""Carry weights over to a network for changed spaces.

Each row or column that depends on the spaces has a label that says what it means, and goes where that label now is.
"""

import itertools
import operator
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from rollcage.nets.encoder import Encoder
from rollcage.nets.encoders.convolutions import ConvEncoder
from rollcage.nets.encoders.interface import EncoderSpec, KeyEncoder
from rollcage.nets.encoders.series import SeriesEncoder
from rollcage.nets.encoders.sets import SetEncoder
from rollcage.nets.inputs import Input
from rollcage.nets.network import Network
from rollcage.nets.pointers import Pointers
from rollcage.nets.scaling import ColumnMoments, InputScaling
from rollcage.nets.trigrams import bag_width
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.spec import Arrays, Leaf
from rollcage.spaces.values import squeezed

Labels = Sequence[Hashable]
RARE = 4.0  # how far a new option's logit starts below the mean of the others
NARROW = -1.5  # the log deviation that a new real action starts with
_FAINT = 0.01  # a pointer's gain on a new option. At zero, a new choice's scores would get no gradient.


class Option(NamedTuple):
    """The label of one value of a choice."""

    leaf: str
    element: tuple[int, ...]
    value: int


class Deviation(NamedTuple):
    """The label of a real action's log deviation."""

    real: Hashable


class Rows(NamedTuple):
    """The axis of a parameter that runs over its inputs, and what a new row holds."""

    labels: Labels
    fill: float = 0.0


class Outputs(NamedTuple):
    """The columns of a dense layer, and how far below its siblings a new `Option` starts."""

    labels: Labels
    rarity: float = 0.0


@dataclass
class ParamLayout:
    """Where a network's parameters depend on the spaces."""

    # Parameters are named by position. This has what each beginning of a name stands for, such as one key's encoder.
    prefixes: dict[str, Hashable] = field(default_factory=dict)
    rows: dict[str, Rows] = field(default_factory=dict)  # by parameter
    outputs: dict[str, Outputs] = field(default_factory=dict)  # by layer

    def add_encoder(self, encoder: Encoder) -> list[Hashable]:
        """Returns the labels of its features."""
        self.add_statistics(encoder.scaling)
        vectors = [
            label for item in encoder.vectors for label in itertools.product(range(encoder.frames), value_labels(item))
        ]
        return self.add_keys(encoder, vectors) + vectors

    def add_statistics(self, scaling: InputScaling) -> None:
        for item, _ in scaling.rules:
            prefix = scaling.keys[item.name]
            self.prefixes[prefix] = "statistics", item.name, item.encoder
            labels = value_labels(item) if item.encoder in ("mlp", "set") else channel_labels(item)
            for name, fill in (ColumnMoments()._asdict() | {"mean": 0.0, "scale": 1.0}).items():
                self.rows[f"{prefix}.{name}"] = Rows(labels, fill)

    def add_keys(self, encoder: Encoder, rest: Labels) -> list[Hashable]:
        """Returns the labels of its key encoders' features. `rest` labels the features that end their context."""
        features: list[Hashable] = []
        early: list[Hashable] = []
        for key, each in encoder.by_key.items():
            spec = encoder.specs[key]
            if isinstance(each, SetEncoder):
                identity = self.prefixes[spec.name] = "set", key
                self.rows[f"{spec.name}.thing.w"] = Rows(_thing_labels(each))
                self.rows[f"{spec.name}.context"] = Rows([*early, *rest])
                features += feature_labels(identity, each.pooled_width) + _ordered_labels(each)
            else:
                self.prefixes[spec.name] = identity_of(spec.items[0])
                early += self._add_channels(spec, each)
                features = list(early)
        return features

    def _add_channels(self, spec: EncoderSpec, encoder: KeyEncoder) -> list[Hashable]:
        """Returns the labels of its features."""
        identity = self.prefixes[spec.name]
        channels = repeated(spec.frames, channel_labels(spec.items[0]))
        if isinstance(encoder, ConvEncoder):
            self.rows[f"{spec.name}.conv0.w"] = Rows(repeated(encoder.layers[0].stride ** 2, channels))
        if isinstance(encoder, SeriesEncoder):
            self.rows[f"{spec.name}.conv0.w"] = Rows(repeated(encoder.patch, channels))
            means = repeated(len(encoder.spans) - 1, channels)
            self.rows[f"{spec.name}.history.w"] = Rows([*means, *range(encoder.history_width - len(means))])
            return [*itertools.product([identity], channels), *feature_labels(identity, encoder.width - len(channels))]
        return feature_labels(identity, encoder.width)

    def add_pointers(self, pointers: Pointers, context: Labels, options: Labels) -> None:
        for pointer in pointers.each:
            self.prefixes[pointer.name] = "pointer", pointers.head, pointer.key
            self.rows[f"{pointer.name}.thing.w"] = Rows(_thing_labels(pointer.things))
            self.rows[f"{pointer.name}.context"] = Rows(context)
            self.rows[f"{pointer.name}.gain"] = Rows(options, fill=_FAINT)
            self.outputs[f"{pointer.name}.scores"] = Outputs(pointer.labels)


class InitialParams(NamedTuple):
    """A learner's parameters and statistics, newly initialised, and their layout."""

    params: Arrays
    layout: ParamLayout


def network_layout(network: Network, codec: ActionCodec, rarity: float = RARE) -> tuple[ParamLayout, list[Hashable]]:
    """Also returns the labels of what its heads read."""
    layout = ParamLayout()
    latent = layout.add_encoder(network.encoder)
    if network.narrow_to:
        layout.rows["narrow.w"] = Rows(latent)
        latent = feature_labels("narrow", network.narrow_to)
    if network.cell:
        layout.rows["memory.input.w"] = Rows(latent)
        latent = latent + feature_labels("memory", network.cell.width)
    layout.rows["actor.0.w"] = Rows(latent)
    options, reals = action_labels(codec)
    deviations = list(map(Deviation, reals)) if network.spec.outputs_deviation else []
    layout.outputs[network.actor.output] = Outputs([*options, *reals, *deviations], rarity)
    layout.add_pointers(network.pointers, latent, options)
    layout.rows["log_std"] = Rows(reals, fill=NARROW)
    return layout, latent


def identity_of(item: Input) -> Hashable:
    """All that an encoder's weights can't be carried over a change of."""
    return item.encoder, item.key, item.is_pixels, item.shape if item.graph else item.sides, item.graph


def channel_labels(item: Input) -> list[Hashable]:
    """Of a picture's or a series' channels. With no axis for them, the only one is the first."""
    if item.is_spatial:
        axes = item.shape[: item.height_axis] + item.shape[item.height_axis + 2 :]
    else:
        axes = squeezed(item.shape)[1:]
    return [(item.name, *itertools.dropwhile(operator.not_, index)) for index in np.ndindex(axes)]


def repeated(times: int, labels: Labels) -> list[Hashable]:
    return list(itertools.product(range(times), labels))


def feature_labels(owner: Hashable, width: int) -> list[Hashable]:
    return [(owner, index) for index in range(width)]


def value_labels(item: Input) -> list[Hashable]:
    """Of a vector's values or one-hots, or of those of one thing in a set."""
    shape = item.shape[1:] if item.encoder == "set" else item.shape
    if item.leaf.is_text:  # bags of another width have nothing in common
        width = bag_width(shape[-1])
        return [(item.name, width, element) for element in np.ndindex(*shape[:-1], width)]
    if item.is_categorical:
        return list(_options(item.leaf, shape))
    return [(item.name, element) for element in np.ndindex(shape)]


def _thing_labels(encoder: SetEncoder) -> list[Hashable]:
    marks = range(encoder.frames) if encoder.frames > 1 else ()
    return [*itertools.chain(*map(value_labels, encoder.parts)), *marks]


def _ordered_labels(encoder: SetEncoder) -> list[Hashable]:
    return list(itertools.product([encoder.items[0].key], range(encoder.places), [*_thing_labels(encoder), "present"]))


def action_labels(codec: ActionCodec) -> tuple[list[Option], list[Hashable]]:
    """Of the options, and of the reals."""
    options = [option for leaf in codec.choice_leaves for option in _options(leaf, leaf.shape)]
    return options, [(leaf.name, element) for leaf in codec.real_leaves for element in np.ndindex(leaf.shape)]


def places_in(old: Labels, new: Labels) -> np.ndarray:
    """Where each new label was, or -1."""
    place_of = {label: place for place, label in enumerate(old)}
    return np.array([place_of.get(label, -1) for label in new], np.int64)


def transplant(arrays: Arrays, old: ParamLayout, new: InitialParams) -> Arrays:
    """The new network's parameters, from the old one's `arrays`. Layers with no counterpart stay as initialised."""
    old_prefixes = {identity: prefix for prefix, identity in old.prefixes.items()}
    layout = new.layout
    moved = dict(new.params)
    for name, fresh in new.params.items():
        old_name = name
        prefix = next((each for each in layout.prefixes if name.startswith(f"{each}.")), None)
        if prefix:
            if layout.prefixes[prefix] not in old_prefixes:
                continue
            old_name = old_prefixes[layout.prefixes[prefix]] + name.removeprefix(prefix)
        if old_name not in arrays:
            if prefix:  # an encoder that is kept has gained something to read
                moved[name] = np.zeros_like(fresh)
            continue
        array = arrays[old_name]
        if name in layout.rows:
            array = _with_rows(array, old.rows[old_name].labels, layout.rows[name])
        layer, _, kind = name.rpartition(".")
        if layer in layout.outputs:
            old_labels = old.outputs[old_name.rpartition(".")[0]].labels
            array = _with_columns(array, old_labels, layout.outputs[layer], is_bias=kind == "b")
        if name in layout.rows or array.shape == fresh.shape:
            moved[name] = array.astype(fresh.dtype)
    return moved


def _with_rows(array: np.ndarray, old: Labels, new: Rows) -> np.ndarray:
    if not array.ndim:  # one count stands for every column
        array = np.full(len(old), array)
    axis = max(0, array.ndim - 2)  # a convolution's kernel comes first
    spare = np.full((*array.shape[:axis], 1, *array.shape[axis + 1 :]), new.fill, array.dtype)
    return np.concatenate([array, spare], axis).take(places_in(old, new.labels), axis)


def _with_columns(array: np.ndarray, old: Labels, new: Outputs, is_bias: bool) -> np.ndarray:
    """A new option is the mean of its choice's others, less the rarity. A new choice keeps to its first option."""
    places = places_in(old, new.labels)
    moved = np.concatenate([array, np.zeros((*array.shape[:-1], 1), array.dtype)], axis=-1)[..., places]
    columns_of: dict[Hashable, list[int]] = {}
    for column, label in enumerate(new.labels):
        if isinstance(label, Option):
            columns_of.setdefault((label.leaf, label.element), []).append(column)
        elif isinstance(label, Deviation) and is_bias and places[column] < 0:
            moved[column] = NARROW
    for columns in columns_of.values():
        kept = [column for column in columns if places[column] >= 0] or columns[:1]
        added = [column for column in columns if column not in kept]
        moved[..., added] = moved[..., kept].mean(axis=-1, keepdims=True) - (new.rarity if is_bias else 0.0)
    return moved


def _options(leaf: Leaf, shape: tuple[int, ...]) -> Iterable[Option]:
    for element, low, count in zip(np.ndindex(shape), leaf.flat_bounds[0], leaf.counts, strict=False):
        yield from (Option(leaf.name, element, int(low) + option) for option in range(count))
