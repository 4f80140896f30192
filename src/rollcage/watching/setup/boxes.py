"""Make a reading from a box that a person has drawn."""

from typing import Any

import numpy as np

from rollcage.envs.unmodified.file import Box, Reading
from rollcage.envs.unmodified.readers import sample_of

_FAR = 64  # from the background, in some channel
_SHADES = 32  # of a channel, that count as one colour


def reading_in(kind: str, box: Box, pixels: np.ndarray) -> dict[str, Any]:
    """`pixels` are of the box."""
    if kind == "patch":
        return {kind: list(box), "like": sample_of(pixels, Reading(patch=box, like=""))}
    return {kind: list(box), "colour": as_hex(_foreground(pixels, is_solid=kind == "bar"))}


def as_hex(colour: np.ndarray) -> str:
    return f"#{colour.astype(np.uint8).tobytes().hex()}"


def _foreground(pixels: np.ndarray, is_solid: bool) -> np.ndarray:
    """The commonest colour that stands out from the box's edge. A bar reaches the edge, so its is the most vivid."""
    colours = pixels.reshape(-1, 3).astype(np.int64)
    edge = np.median(np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]), axis=0)
    distances = np.ptp(colours, axis=1) if is_solid else np.abs(colours - edge).max(axis=1)
    colours = colours[distances >= min(distances.max(), max(_FAR, distances.max() / 2))]
    _, group, counts = np.unique(colours // _SHADES, axis=0, return_inverse=True, return_counts=True)
    return np.median(colours[group.ravel() == counts.argmax()], axis=0)
