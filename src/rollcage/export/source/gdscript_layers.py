"""Dense layers in GDScript, which is slow at loops and quick at its built-in types.

So a layer is a function that is unrolled over its inputs, and multiplies 4×4 tiles as `Projection * Vector4`.
"""

from collections.abc import Iterator

import numpy as np

from rollcage.export.source.loops import LANES, DenseLayer

_TERMS_PER_LINE = 6
_ACTIVATIONS = {None: "{}", "relu": "maxf({}, 0.0)", "tanh": "tanh({})"}


def unrolled_layer(layer: DenseLayer) -> str:
    """With its weights in the code. That is twice as quick as a loop over tiles, and takes three times the text."""
    lines = ["var sums: Vector4"]
    for block, rows in enumerate(layer.values):
        columns = np.pad(rows[1:], ((0, -layer.inputs % LANES), (0, 0)))
        terms = [
            f"\t+ Projection({', '.join(map(_vector, tile))}) * v{group}"
            for group, tile in enumerate(columns.reshape(-1, LANES, LANES))
        ]
        lines += ["sums = (", f"\t{_vector(rows[0])}", *terms, ")", *_stores(layer, LANES * block)]
    return _function(layer, lines)


def looped_layer(layer: DenseLayer) -> str:
    """It reads the rows of tiles that `_tiles` makes. The first tile of each holds the bias."""
    terms = ["row[0].x", *(f"row[{group + 1}] * v{group}" for group in range(_groups(layer)))]
    sums = [" + ".join(terms[start : start + _TERMS_PER_LINE]) for start in range(0, len(terms), _TERMS_PER_LINE)]
    body = ["row = each", "var sums := (", f"\t{sums[0]}", *(f"\t+ {line}" for line in sums[1:]), ")"]
    body += [*_stores(layer, 0), f"to += {LANES}"]
    lines = ["var row: Array[Projection]", f"for each in _{layer.name}_tiles:", *(f"\t{line}" for line in body)]
    return _function(layer, lines)


def _function(layer: DenseLayer, lines: list[str]) -> str:
    head = f"static func _{layer.name}(y: PackedFloat32Array, to: int, x: PackedFloat32Array, at: int) -> void:"
    vectors = []
    for group in range(_groups(layer)):
        indices = range(LANES * group, LANES * (group + 1))
        values = [_element("x", "at", index) if index < layer.inputs else "0.0" for index in indices]
        vectors.append(f"var v{group} := Vector4({', '.join(values)})")
    return "\n\t".join([head, *vectors, *lines])


def _stores(layer: DenseLayer, first: int) -> Iterator[str]:
    for index, lane in enumerate("xyzw", first):
        target = _element("y", "to", index)
        value = f"{target} + sums.{lane}" if layer.adds else f"sums.{lane}"
        yield f"{target} = {_ACTIVATIONS[layer.activation].format(value)}"


def _groups(layer: DenseLayer) -> int:
    return -(-layer.inputs // LANES)


def _element(array: str, start: str, offset: int) -> str:
    return f"{array}[{start} + {offset}]" if offset else f"{array}[{start}]"


def _vector(values: np.ndarray) -> str:
    return f"Vector4({', '.join(map(str, values))})"
