"""PPO's update on two threads of a CPU.

XLA splits each operation between cores, but these are too short to gain much from that. There are two threads whatever
the machine: their number sets the order of the sums, and a seed must repeat a run.
"""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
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
    Prepared,
    StepCarry,
)
from rollcage.data.demo_sampler import DemoBatch
from rollcage.device.compiling import compile_for_device
from rollcage.nets.layers import Array, Params

PART_ROWS = 32  # larger parts fall out of a core's cache
_THREADS = 2

_Sums = tuple[Params, Array]  # a gradient, and the loss's metrics


def count_parts(count: int, most: int) -> int:
    """For `count` things, in parts of at most `most`. Either one part holds them, or each thread gets as many."""
    return 1 if count <= most else _THREADS * math.ceil(count / (most * _THREADS))


class UpdateByGroups:
    """For an actor and a critic that share no weights: each takes all its gradient steps on a thread of its own."""

    def __init__(self, update: PPOUpdate) -> None:
        self._update = update
        self._prepare = compile_for_device(update.prepare)
        self._descend = compile_for_device(self._descend_alone, static_argnums=0)
        self._finish = compile_for_device(self._finish_both)
        self._thread = ThreadPoolExecutor(1)

    def __call__(
        self,
        state: PPOState,
        stats: Params,
        batch: PPOBatch,
        order: np.ndarray,
        hyperparameters: np.ndarray,
        data: DemoBatch | None = None,
    ) -> tuple[PPOState, Array]:
        prepared = self._prepare(state, stats, batch, hyperparameters)
        critic = self._thread.submit(self._descend, 1, state._replace(cloning=None), prepared, order, {}, None)
        actor = self._descend(0, state, prepared, order, stats, data)
        return self._finish(state, actor, critic.result(), prepared)

    def _descend_alone(
        self, index: int, state: PPOState, prepared: Prepared, order: Array, stats: Params, data: DemoBatch | None
    ) -> StepCarry:
        group = self._update.groups[index]
        actor_size = self._update.groups[0].packing.size

        def own(array: Array) -> Array:
            return jnp.split(array, [actor_size])[index] if array.ndim else array

        weights, optimiser = jax.tree.map(own, (state.weights, state.optimiser))
        alone = replace(self._update, packing=group.packing, groups=(group,))
        return alone.descend(state._replace(weights=weights, optimiser=optimiser), prepared, order, stats, data)

    def _finish_both(
        self, state: PPOState, actor: StepCarry, critic: StepCarry, prepared: Prepared
    ) -> tuple[PPOState, Array]:
        def joined(first: Array, second: Array) -> Array:
            return jnp.concatenate([first, second]) if first.ndim else first

        end = actor._replace(
            weights=joined(actor.weights, critic.weights),
            optimiser=jax.tree.map(joined, actor.optimiser, critic.optimiser),
            metric_sums=actor.metric_sums + critic.metric_sums,
        )
        return self._update.finish(state, end, prepared)


class UpdateByRows:
    """For convolutions: each minibatch passes through the network in small parts, which the threads share.

    `order` may have any number of parts that `count_parts` gives.
    """

    def __init__(self, update: PPOUpdate) -> None:
        self._update = update
        self._arrange = compile_for_device(update.arrange)
        self._with_targets = compile_for_device(update.with_targets, donate_argnums=1)
        self._start = compile_for_device(update.start)
        self._finish = compile_for_device(update.finish)
        self._values = compile_for_device(self._values_of_parts)
        self._gradient = compile_for_device(self._gradient_of_share)
        self._step = compile_for_device(self._step_by_shares, donate_argnums=0)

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
        count = len(batch.valid)
        parts = count_parts(count, PART_ROWS)
        every_row = np.resize(np.arange(count, dtype=np.int32), (parts, math.ceil(count / parts)))

        with ThreadPoolExecutor(_THREADS) as threads:
            values = threads.map(partial(self._values, state.weights, arranged, batch.memory), _shares(every_row))
            value = np.concatenate(list(values))[:count]
            prepared = self._with_targets(batch, arranged, value, state.returns, hyperparameters)

            now = self._start(state)
            shares = _shares(np.arange(order.shape[1], dtype=np.int32))
            for rows in order[: int(scheduled.minibatches)]:
                gradient = partial(self._gradient, now.weights, prepared, rows)
                now = self._step(now, list(threads.map(gradient, shares)), scheduled, stats if data else {}, data)
                if now.went_too_far:
                    break
        return self._finish(state, now, prepared)

    def _values_of_parts(self, weights: Array, arranged: Arranged, memory: Array, parts: Array) -> Array:
        """parts: [part, row] row numbers."""
        params = self._update.packing.unpack(weights)

        def of_part(rows: Array) -> Array:
            return self._update.values(params, *jax.tree.map(lambda array: array[rows], (arranged, memory)))

        return jax.lax.map(of_part, parts).ravel()

    def _gradient_of_share(self, weights: Array, prepared: Prepared, rows: Array, share: Array) -> _Sums:
        """rows: the whole minibatch, as [part, time, sequence]. share: the numbers of this thread's parts."""
        update = self._update
        params = update.packing.unpack(weights)
        parts = jax.tree.map(lambda array: array[share], update.minibatch(prepared.targets, rows))

        def add_part(total: _Sums, part: MinibatchPart) -> tuple[_Sums, None]:
            return jax.tree.map(jnp.add, total, update.gradient(params, prepared, part)), None

        nothing = jax.tree.map(jnp.zeros_like, params), jnp.zeros(len(LOSS_METRICS))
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
