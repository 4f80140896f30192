"""Where Dreamer's parameters depend on the game's spaces."""

from collections.abc import Hashable

from rollcage.algos.dreamer.agent import DreamerEncoder
from rollcage.nets.transfer import (
    RARE,
    Deviation,
    Outputs,
    ParamLayout,
    Rows,
    action_labels,
    channel_labels,
    feature_labels,
    identity_of,
    repeated,
    value_labels,
)
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import Role


def layout_of(encoder: DreamerEncoder, role: Role) -> ParamLayout:
    layout = ParamLayout()
    layout.add_statistics(encoder.scaling)
    vectors = [label for item in encoder.vectors for label in value_labels(item)]
    layout.rows["encoder.0.w"] = Rows(vectors)
    layout.outputs["decoder.out"] = Outputs(vectors, RARE)

    tokens: list[Hashable] = feature_labels("vectors", encoder.mlp.units) if vectors else []
    for index, stack in enumerate(encoder.images.values()):
        identity = "stack", identity_of(stack.canvas.item)
        layout.prefixes[f"encoder.image{index}"] = identity
        layout.prefixes[f"decoder.image{index}"] = "decoder", identity
        pixels = repeated(stack.patch, channel_labels(stack.canvas.item))
        layout.rows[f"encoder.image{index}.0.w"] = Rows(pixels)
        layout.outputs[f"decoder.image{index}.0"] = Outputs(pixels)
        if not stack.canvas.item.graph:
            tokens += feature_labels(identity, stack.width)
    layout.rows["posterior.w"] = Rows(tokens + layout.add_keys(encoder, tokens))
    for index, spec in enumerate(encoder.specs.values()):
        layout.prefixes[f"decoder.tower{index}"] = "decoder", layout.prefixes[spec.name]

    options, reals = action_labels(ActionCodec(role.action))
    layout.rows["core.action.w"] = Rows([*options, *reals])
    layout.outputs["actor.out"] = Outputs([*options, *reals, *map(Deviation, reals)], RARE)
    layout.outputs["legal.out"] = Outputs(options)
    return layout
