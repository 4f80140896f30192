"""Learning along the time axis of [time, seat] rows: discounted sums, memory and stacked frames."""

import jax
import numpy as np

from rollcage.data.chunks import Pieces, as_rows
from rollcage.device.compiling import sharded
from rollcage.device.namespace import xp
from rollcage.nets.frames import push_frame, stack_frames
from rollcage.nets.layers import Array, Params
from rollcage.nets.network import Network
from rollcage.spaces.spec import Arrays


def discounted_sums(values: Array, discount: Array, start: Array, reverse: bool = False) -> Array:
    """Along the first axis: each sum is its own value, plus its discount times the sum before."""

    def add(so_far: Array, row: tuple[Array, Array]) -> tuple[Array, Array]:
        value, factor = row
        so_far = value + factor * so_far
        return so_far, so_far

    _, sums = jax.lax.scan(add, start, (values, discount), reverse=reverse)
    return sums


def unroll(network: Network, params: Params, arranged: Params, first: Array, memory: Array) -> tuple[Array, Array]:
    """The heads' input for every row of some sequences, with gradients through time, and the memory after them.

    arranged: [time × sequence, ...]; first: [time, sequence]; memory: [sequence, width], from before the first row.
    """
    features = network.features(xp, params, arranged)
    cell = network.cell
    if cell is None:
        return features, memory

    def advance(state: Array, row: tuple[Array, Array]) -> tuple[Array, Array]:
        drive, is_first = row
        state = cell.step(xp, params, drive, xp.where(is_first[:, None], 0.0, state))
        return state, state

    drives = sharded(cell.drive(xp, params, features).reshape(*first.shape, -1), axis=1)
    last, states = jax.lax.scan(advance, memory, (drives, first))
    return network.join(xp, features, states.reshape(first.size, -1)), last


class FrameHistory:
    """Keeps each seat's latest frames from chunk to chunk, to rebuild the stacks that the actor saw."""

    def __init__(self, network: Network, seats: int) -> None:
        state = network.initial_state(seats)
        self._count = network.spec.frames
        self._earlier = {key.removeprefix("frames/"): frames for key, frames in state.items() if key != "memory"}

    def stack(self, obs: Arrays, first: np.ndarray, pieces: Pieces, after: Arrays) -> tuple[Arrays, Arrays]:
        """A chunk's `obs` and `after`, with a stack in place of each frame."""
        if not self._earlier:
            return obs, after
        ticks, seats = first.shape
        back = self._count - 1
        time = np.arange(ticks)[:, None]
        age = time - np.maximum.accumulate(np.where(first, time, -back))
        rows = (time + back) * seats + np.arange(seats)
        last = pieces.is_last_of_seat
        obs = dict(obs)
        after = dict(after)
        for name, earlier in self._earlier.items():
            frames = as_rows(np.concatenate([np.moveaxis(earlier, 1, 0), obs[name]]))
            obs[name] = stack_frames(frames, rows, age, self._count, stride=seats)
            recent = obs[name][pieces.end, pieces.seat, 1:]
            after[name] = push_frame(np, recent, after[name])
            earlier[pieces.seat[last]] = recent[last]
        return obs, after
