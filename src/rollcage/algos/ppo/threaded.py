"""PPO's update for convolutions on a CPU: rows pass through the network in small parts, shared between threads.

XLA splits each operation between cores, but a part's operations are too short to gain much from that.
"""

import math
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np

from rollcage.algos.ppo.update import (
    LOSS_METRICS,
    Arranged,
    Hyperparameters,
    MinibatchPart,
    PPOBatch,
    PPOState,
    PPOUpdate,
    Samples,
    StepCarry,
)
from rollcage.data.demo_sampler import DemoBatch
from rollcage.nets.layers import Array, Params

PART_ROWS = 32  # larger parts fall out of a core's cache
_THREADS = 2  # whatever the machine: their number sets the order of the sums, and a seed must repeat a run

_Sums = tuple[Params, Array]  # a gradient, and the loss's metrics


def count_parts(count: int, most: int) -> int:
    """For `count` things, in parts of at most `most`. Either one part holds them, or each thread gets as many."""
    return 1 if count <= most else _THREADS * math.ceil(count / (most * _THREADS))


class ThreadedUpdate:
    """Called as a compiled `PPOUpdate` is, but with any number of parts in `order`, which `count_parts` gives."""

    def __init__(self, update: PPOUpdate) -> None:
        self._update = update
        self._arrange = jax.jit(update.arrange)
        self._targets = jax.jit(update.targets)
        self._start = jax.jit(update.start)
        self._finish = jax.jit(update.finish)
        self._values = jax.jit(self._values_of_parts)
        self._gradient = jax.jit(self._gradient_of_share)
        self._step = jax.jit(self._step_by_shares, donate_argnums=0)

    def __call__(
        self,
        state: PPOState,
        stats: Params,
        batch: PPOBatch,
        order: np.ndarray,
        hyperparameters: np.ndarray,
        data: DemoBatch | None = None,
    ) -> tuple[PPOState, Array]:
        scheduled = Hyperparameters(*hyperparameters)
        batch, data = jax.device_put((batch, data))
        arranged = self._arrange(stats, batch.obs)
        samples = Samples(arranged, batch.mask, batch.action, batch.magnet_log_prob)
        count = len(batch.valid)
        parts = count_parts(count, PART_ROWS)
        every_row = np.resize(np.arange(count, dtype=np.int32), (parts, math.ceil(count / parts)))

        with ThreadPoolExecutor(_THREADS) as threads:
            values = threads.map(partial(self._values, state.weights, arranged, batch.memory), _shares(every_row))
            targets, returns = self._targets(batch, np.concatenate(list(values))[:count], state.returns)

            now = self._start(state)
            shares = _shares(np.arange(order.shape[1], dtype=np.int32))
            for rows in order[: int(scheduled.minibatches)]:
                gradient = partial(self._gradient, now.weights, samples, batch.memory, targets, rows, scheduled)
                now = self._step(now, list(threads.map(gradient, shares)), scheduled, stats if data else {}, data)
                if now.went_too_far:
                    break
        return self._finish(state, now, returns, targets)

    def _values_of_parts(self, weights: Array, arranged: Arranged, memory: Array, parts: Array) -> Array:
        """parts: [part, row] row numbers."""
        params = self._update.packing.unpack(weights)

        def of_part(rows: Array) -> Array:
            return self._update.values(params, *jax.tree.map(lambda array: array[rows], (arranged, memory)))

        return jax.lax.map(of_part, parts).ravel()

    def _gradient_of_share(
        self,
        weights: Array,
        samples: Samples,
        memory: Array,
        targets: Array,
        rows: Array,
        scheduled: Hyperparameters,
        share: Array,
    ) -> _Sums:
        """rows: the whole minibatch, as [part, time, sequence]. share: the numbers of this thread's parts."""
        update = self._update
        params = update.packing.unpack(weights)
        parts = jax.tree.map(lambda array: array[share], update.minibatch(targets, rows))

        def add_part(total: _Sums, part: MinibatchPart) -> tuple[_Sums, None]:
            return jax.tree.map(jnp.add, total, update.gradient(params, samples, memory, part, scheduled)), None

        nothing = jax.tree.map(jnp.zeros_like, params), jnp.zeros(LOSS_METRICS)
        total, _ = jax.lax.scan(add_part, nothing, parts)
        return total

    def _step_by_shares(
        self, now: StepCarry, shares: list[_Sums], scheduled: Hyperparameters, stats: Params, data: DemoBatch | None
    ) -> StepCarry:
        gradient, metrics = jax.tree.map(lambda *each: sum(each), *shares)
        if data:
            now, gradient = self._update.clone(now, gradient, stats, data, scheduled)
        return self._update.step(now, gradient, metrics, scheduled)


def _shares(parts: np.ndarray) -> list[np.ndarray]:
    return np.split(parts, min(_THREADS, len(parts)))
