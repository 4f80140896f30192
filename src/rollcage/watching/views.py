"""Frames as the JSON that the page draws. Whatever a game names or prints stays a string."""

import base64
import io
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from PIL import Image

from rollcage.errors import shortened
from rollcage.evaluation.video import from_observation, from_render, is_picture
from rollcage.nets.inputs import Input, choose_inputs
from rollcage.spaces.actions import NO_BOUND, ActionCodec
from rollcage.spaces.game import GameSpec
from rollcage.spaces.spec import Leaf
from rollcage.spaces.text import decoded
from rollcage.watching.frames import AgentFrame, Frame
from rollcage.watching.inspector import PolicyOutput

Json = dict[str, Any]

_MOST_LOSSLESS_PIXELS = 320 * 320
_LONGEST_SIDE = 1280
_LONGEST_TEXT = 20_000
_MOST_NUMBERS = 2048  # of one leaf
_MOST_PLANES = 32
_DARKEST_COLOUR = 32  # of 255. A small grid that stays below it holds codes, as MiniGrid's does, and would look black.
_MOST_OPTIONS = 12  # of one choice; beyond that, the likeliest and the one that was taken
_MOST_COLUMNS = 32  # of an action


def picture_of(rendered: np.ndarray | None) -> Json | None:
    """Of what `render()` returned."""
    if rendered is None:
        return None
    if rendered.dtype.kind == "U":
        return {"text": shortened("\n".join(rendered.ravel().tolist()), _LONGEST_TEXT)}
    if rendered.ndim in (2, 3) and rendered.dtype.kind in "biuf" and rendered.size:
        return {"image": _data_url(from_render(rendered))}
    return None


class Viewer:
    """Describes the frames of one game. `meanings` are its own names for its actions."""

    def __init__(self, spec: GameSpec, meanings: Sequence[str] = ()) -> None:
        self._spec = spec
        self._codecs = [ActionCodec(role.action) for role in spec.roles]
        self._columns = [column_names(codec) for codec in self._codecs]
        self._options = [option_names(codec, meanings) for codec in self._codecs]
        self._unprocessed = [
            choose_inputs(role.observation, {}, 2**31, leave_out=role.mask_leaf) for role in spec.roles
        ]
        self._pictures: set[tuple[int, str]] = set()  # by role, the leaves that have been seen to be pictures

    def view(self, frame: Frame, agent: int, seen: AgentFrame | None, output: PolicyOutput | None = None) -> Json:
        """With what one agent has `seen`, which may be from an earlier frame if it isn't deciding."""
        scores = [
            {
                "agent": index,
                "name": self._spec.agents[index],
                "policy": score.policy,
                "reward": number(score.reward),
                "total": number(score.total),
                "deciding": index in frame.agents and not frame.ending,
            }
            for index, score in sorted(frame.scores.items())
        ]
        role = self._spec.role_of[agent]
        return {
            "step": frame.step,
            "ending": frame.ending,
            "picture": frame.picture,
            "scores": scores,  # of the agents that have had a turn
            "isAlone": len(self._spec.agents) == 1,
            "agent": agent,
            "observation": self._observation(role, seen, output) if seen else None,
            "actions": self._actions(role, seen, output) if seen and seen.action is not None else None,
            "value": number(output.value) if output else None,
        }

    def _observation(self, role: int, seen: AgentFrame, output: PolicyOutput | None) -> list[Json]:
        processed = output.inspector.processed(seen.obs) if output else seen.obs
        items = (output.inspector.actor.inputs if output else self._unprocessed[role]).items
        count_of = self._spec.roles[role].observation.count_of
        leaves = []
        for item in items:
            if item.leaf.is_count or item.name not in processed:  # its last actions are in no frame
                continue
            raw = seen.obs[item.name]
            if is_picture(item) and (item.encoder == "image" or raw.max() >= _DARKEST_COLOUR):
                self._pictures.add((role, item.name))
            shown = _leaf(item, raw, processed[item.name], as_picture=(role, item.name) in self._pictures)
            if item.leaf.is_text:
                shown = {"text": "\n".join(np.ravel(decoded(raw))).rstrip("\n"), "size": "text"}
            elif item.name in count_of:
                shown["count"] = count = int(seen.obs[count_of[item.name]])
                shown["values"][count * item.leaf.item.size :] = []  # padding
            leaves.append({"name": item.name} | shown)
        return leaves

    def _actions(self, role: int, seen: AgentFrame, output: PolicyOutput | None) -> list[Json]:
        codec = self._codecs[role]
        starts = np.cumsum([0, *codec.counts]).tolist()
        choices = [
            self._choice(role, seen, output, column, slice(starts[column], starts[column + 1]))
            for column in range(min(len(codec.counts), _MOST_COLUMNS))
        ]
        return [*choices, *self._reals(role, seen, output)][:_MOST_COLUMNS]

    def _choice(self, role: int, seen: AgentFrame, output: PolicyOutput | None, column: int, options: slice) -> Json:
        assert seen.action is not None
        taken = int(seen.action[column])
        count = options.stop - options.start
        legal = np.ones(count, bool) if seen.mask is None else seen.mask[options]
        logits = np.where(legal, output.logits[options] if output and output.logits is not None else 0.0, -np.inf)
        odds = values = None
        if output and output.option_values is not None:
            values = output.option_values[options]
        elif output and output.logits is not None:
            odds = np.exp(logits - logits.max())
            odds /= odds.sum()
        listed: Sequence[int] = range(count)
        if count > _MOST_OPTIONS:
            likeliest = np.argsort(-logits, kind="stable")[: _MOST_OPTIONS - 1]
            listed = sorted({taken, *likeliest.tolist()})
        rows = [
            {
                "label": self._options[role][column][option],
                "odds": None if odds is None else number(odds[option]),
                "value": None if values is None else number(values[option]),
                "legal": bool(legal[option]),
                "taken": option == taken,
            }
            for option in listed
        ]
        measure = "" if values is None else "the value of each"
        return {"name": self._columns[role][column], "options": rows, "more": count - len(rows), "measure": measure}

    def _reals(self, role: int, seen: AgentFrame, output: PolicyOutput | None) -> list[Json]:
        assert seen.action is not None
        codec = self._codecs[role]
        rows = seen.action[None]
        if output and output.reals is not None:
            rows = np.concatenate([rows, output.reals])
        decoded = codec.decode(rows) if codec.reals else {}
        parts = []
        for leaf in codec.real_leaves:
            values = decoded[leaf.name].reshape(len(rows), -1)
            for index in range(min(leaf.size, _MOST_COLUMNS)):
                taken, *spread = _numbers(values[:, index])
                low, high = (_bound(bounds[index]) for bounds in leaf.flat_bounds)
                name = self._columns[role][codec.columns[leaf.name].start + index]
                parts.append({"name": name, "taken": taken, "spread": spread, "low": low, "high": high})
        return parts


def column_names(codec: ActionCodec) -> list[str]:
    """For each column of an action's row."""
    leaves = codec.choice_leaves + codec.real_leaves
    return [leaf.name if leaf.size == 1 else f"{leaf.name}[{index}]" for leaf in leaves for index in range(leaf.size)]


def option_names(codec: ActionCodec, meanings: Sequence[str]) -> list[list[str]]:
    """For each choice: the game's `meanings` if they fit, or else the numbers that it is sent."""
    if codec.counts == (len(meanings),):
        return [list(meanings)]
    starts = [int(low) for leaf in codec.choice_leaves for low in leaf.flat_bounds[0]]
    return [list(map(str, range(start, start + count))) for start, count in zip(starts, codec.counts, strict=True)]


def number(value: Any) -> float | None:
    """JSON has no NaN."""
    return float(f"{value:.5g}") if value is not None and math.isfinite(value) else None


def _numbers(values: np.ndarray) -> list[float | None]:
    return [number(value) for value in np.ravel(values)[:_MOST_NUMBERS].astype(np.float64).tolist()]


def _bound(value: float) -> float | None:
    return number(value) if abs(value) < NO_BOUND else None


def _leaf(item: Input, raw: np.ndarray, processed: np.ndarray, as_picture: bool) -> Json:
    # The shapes differ where a tape had shrunk it for some other policy.
    if item.is_spatial and processed.shape == item.shape:
        planes = item.channels_last(np, processed[None])[0]
    elif item.encoder == "mlp" and processed.ndim == 3:  # a board is still best seen as one
        planes = processed if processed.shape[2] <= processed.shape[0] else processed.transpose(1, 2, 0)
    else:
        return _vector(item.leaf, raw, processed)
    size = "×".join(map(str, planes.shape))
    if as_picture:
        return {"image": _data_url(from_observation(item, planes)), "size": size}
    shown = planes.transpose(2, 0, 1)[:_MOST_PLANES]
    return {"planes": [_numbers(plane) for plane in shown], "columns": planes.shape[1], "size": size}


def _vector(leaf: Leaf, raw: np.ndarray, processed: np.ndarray) -> Json:
    is_changed = processed.dtype.kind == "f" and not np.array_equal(raw, processed)
    has_one_range = not is_changed and leaf.low.size == leaf.high.size == 1
    return {
        "values": _numbers(processed),
        "raw": _numbers(raw) if is_changed else None,
        "reach": _bound(max(np.abs(leaf.low).max(), np.abs(leaf.high).max())) if has_one_range else None,
        "length": min(processed.size, _MOST_NUMBERS),
        "columns": leaf.shape[-1] if len(leaf.shape) > 1 else None,
        "size": "×".join(map(str, leaf.shape)),
    }


def _data_url(pixels: np.ndarray) -> str:
    image = Image.fromarray(np.ascontiguousarray(pixels))
    if max(image.size) > _LONGEST_SIDE:
        image = image.reduce(math.ceil(max(image.size) / _LONGEST_SIDE))
    file = io.BytesIO()
    if image.width * image.height <= _MOST_LOSSLESS_PIXELS:
        image.save(file, "png", compress_level=1)
        kind = "png"
    else:
        image.save(file, "jpeg", quality=88, subsampling=0)  # several times quicker
        kind = "jpeg"
    return f"data:image/{kind};base64,{base64.b64encode(file.getbuffer()).decode()}"
