"""What Dreamer adds to replay's rows, and the batches that it makes of them."""

from typing import NamedTuple

import numpy as np

from rollcage.algos.dreamer.rssm import Size
from rollcage.data.chunks import Chunk
from rollcage.data.replay.rows import RowFormat
from rollcage.nets.layers import Array, Params


class DreamerBatch(NamedTuple):
    """Sequences as [time, sequence, ...], without the context row that comes before each."""

    obs: Params
    previous: Array  # the action of the row before
    reward: Array
    first: Array
    last: Array
    terminal: Array
    mask: Array | None  # None until the game has forbidden something
    # The context row's state, as [sequence, ...].
    deter: Array
    classes: Array


def latent_type(size: Size) -> np.dtype:
    """The record beside each row that holds the model's state there, which training keeps up to date."""
    return np.dtype([("deter", "<f2", (size.deter,)), ("classes", "u1", (size.latents,))])


def latents_of(chunk: Chunk, rows: np.ndarray, latent: np.dtype) -> np.ndarray:
    """For the rows made of a chunk: the state that each move was chosen in, and zeros for an episode's last row."""
    seats, times = np.nonzero(chunk.valid.T)
    latents = np.zeros(len(rows), latent)
    for name in ("deter", "classes"):
        latents[name][~rows["last"]] = chunk.extras[name][times, seats, : latents[name].shape[1]]
    return latents


def to_batch(row_format: RowFormat, rows: np.ndarray, context: np.ndarray, masked: bool) -> DreamerBatch:
    """rows: [1 + time, sequence], beginning with the context row; context: that row's latents."""
    first = rows["first"][1:]
    last = rows["last"][1:].copy()
    last[:-1] |= first[1:]  # an episode that a kill cut short has no final row
    return DreamerBatch(
        obs=row_format.observations(rows[1:]),
        previous=np.ascontiguousarray(rows["action"][:-1]),
        reward=np.ascontiguousarray(rows["reward"][1:]),
        first=np.ascontiguousarray(first),
        last=last,
        terminal=np.ascontiguousarray(rows["terminal"][1:]),
        mask=np.ascontiguousarray(rows["mask"][1:]) if masked else None,
        # Latent files are rewritten in place and have no checksum.
        deter=np.nan_to_num(context["deter"].astype(np.float32)).clip(-1, 1),
        classes=context["classes"].astype(np.float32),
    )
