"""Add each chunk to replay, draw batches in NumPy, and take several gradient steps in each compiled call."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from rollcage.algos.common.normaliser import Normaliser
from rollcage.algos.interface import Context, LearnerState
from rollcage.algos.off_policy.latents import arranged
from rollcage.algos.off_policy.planning import rows_per_transition
from rollcage.algos.off_policy.rewards import RewardScale
from rollcage.algos.off_policy.settings import ResolvedOffPolicy
from rollcage.algos.off_policy.state import CRITIC, Groups, OffPolicyState, OffPolicyUpdate
from rollcage.data.chunks import Chunk
from rollcage.data.replay.hindsight import ACHIEVED, DESIRED, Hindsight, Successes, can_relabel, has_goals
from rollcage.data.replay.rows import RowBuilder, RowFormat
from rollcage.data.replay.segments import RowsLost
from rollcage.data.replay.store import NONE, Replay, stored_types
from rollcage.data.replay.transitions import RUN, TransitionBatch, TransitionSampler
from rollcage.device.compiling import compile_update, replicated, sharded
from rollcage.nets.layers import Array, Params
from rollcage.nets.transfer import InitialParams
from rollcage.policies.saved import SavedPolicy
from rollcage.settings.base import value_at
from rollcage.spaces.spec import Arrays

_CALL_BYTES = 2**24
_MOST_STEPS_PER_CALL = 64


@dataclass
class OffPolicyResumeState:
    """What a resume needs besides tensors. Checkpoints store these fields by name."""

    total: int  # where the run is expected to end
    steps: int = 0  # of the run
    owed: float = 0.0  # gradient steps
    successes: Successes = field(default_factory=lambda: Successes(ended=0, went_on=0))
    # As of the last save.
    rng: Mapping[str, Any] = field(default_factory=dict)
    replay: dict[str, Any] = field(default_factory=dict)


def initial_params_of(update: OffPolicyUpdate, rng: np.random.Generator) -> InitialParams:
    params = {name: array for group in update.init(rng).values() for name, array in group.items()}
    return InitialParams(params | Normaliser(update.network.encoder).arrays(), update.layout())


def _share_of(count: int, share: float) -> int:
    """Rounding leaves neither side empty, where there are two."""
    return min(max(round(share * count), share > 0), count - (share < 1 and count > 1))


class OffPolicyLearner:
    """Trains one policy with an algorithm's `OffPolicyUpdate`."""

    def __init__(self, context: Context[ResolvedOffPolicy], update: OffPolicyUpdate) -> None:
        settings = context.plan.settings
        own = context.plan.own
        self._role = context.role
        self._settings = own
        self._update = update
        self._net_spec = update.network.spec.to_json()
        self._keep = settings.checkpoint.keep
        self._rng = np.random.default_rng(context.seed)

        grouped = update.init(self._rng)
        self._groups = Groups(grouped, own.target_rate)
        fresh = {name: array for params in grouped.values() for name, array in params.items()}
        start = context.start.arrays if context.start else {}
        saved = context.state
        self._progress = OffPolicyResumeState(**saved.details) if saved else OffPolicyResumeState(total=settings.steps)
        state = self._groups.from_stored(saved.arrays) if saved else self._groups.fresh_state(fresh | start)
        self._state = replicated(state)
        self._normaliser = Normaliser(update.network.encoder, start, context.warn)
        self._rewards = RewardScale(own.gamma, context.seats, start)

        net_spec = update.network.spec
        stored = stored_types(self._progress.replay)[0] if saved else None
        self._format = RowFormat(net_spec.inputs, self._role, stored, update.network.memory_width)
        self._row_builder = RowBuilder(self._format, context.seats)
        budget = own.replay_memory_mb * 2**20
        self._replay = Replay(context.folder, self._format.row, None, own.replay_steps, budget, context.warn)
        if saved:
            self._rng.bit_generator.state = self._progress.rng
            self._replay.restore(self._progress.replay, context.warn)
        self._hindsight = None
        if own.hindsight and context.game and has_goals(net_spec.inputs):
            if update.network.cell:
                context.warn("Hindsight is off, as it can't change what a policy remembers. net.frame_stack keeps it.")
            elif can_relabel(context.game, context.warn):
                self._hindsight = Hindsight(context.game, net_spec.frames, self._progress.successes, context.warn)

        # Each source of transitions, with how many of a batch it gives.
        self._run = RUN if update.network.cell else 1
        self._batch = math.ceil(own.batch / self._run) * self._run
        demo_count = self._run * _share_of(self._batch // self._run, own.data_share) if context.demonstrations else 0
        self._sources = [
            (TransitionSampler(self._replay, self._format, net_spec.frames, own.gamma), self._batch - demo_count)
        ]
        if demos := context.demonstrations:
            replay = demos.as_replay()
            self._sources.append((TransitionSampler(replay, demos.row_format, net_spec.frames, own.gamma), demo_count))
            for rows in () if saved else demos.episode_rows():
                self._measure(rows)

        wanted = math.ceil(own.updates_per_step * context.plan.ticks * context.seats)
        rows_read = 2 * self._batch * net_spec.frames * rows_per_transition(update.network, own)
        fitting = int(_CALL_BYTES / rows_read / self._format.row.itemsize)
        self._per_call = max(1, min(wanted, fitting, _MOST_STEPS_PER_CALL))
        self._descend = compile_update(self._several_steps)
        self._warm_up()

    def store(self, chunk: Chunk) -> None:
        rows = self._row_builder.read(chunk)
        self._replay.add(rows)
        self._measure(rows)

    def learn(self, chunk: Chunk, steps: int, total: int) -> dict[str, float]:
        self.store(chunk)
        self._progress.steps = steps
        self._progress.total = total
        if self._replay.transitions < self._settings.start_steps:
            return {}
        self._progress.owed += self._settings.updates_per_step * int(np.count_nonzero(chunk.valid))
        count, self._progress.owed = divmod(self._progress.owed, 1)
        lr = value_at(self._settings.lr, steps, total)
        sums = np.zeros(len(self._update.metrics))
        kept = 0
        for done in range(0, int(count), self._per_call):
            now = min(self._per_call, int(count) - done)
            try:
                batches = self._draw()
            except RowsLost:  # too little may be left to learn from
                return {}
            if (metrics := self._call(batches, now, lr)) is not None:
                sums += metrics
                kept += now
        means = dict(zip(self._update.metrics, (sums / kept).tolist(), strict=True)) if kept else {}
        return means | {
            "updates": int(self._state.optimisers[CRITIC].steps),
            "replay_rows": len(self._replay),
            "reward_scale": self._rewards.divisor,
            "lr": lr,
            "discarded": count - kept,
        }

    def policy(self) -> SavedPolicy:
        arrays = self._update.to_policy(self._groups.on_host(self._state), self._progress.steps, self._progress.total)
        arrays |= self._normaliser.arrays() | self._rewards.arrays()
        return SavedPolicy(self._update.kind, self._role, self._net_spec, arrays)

    def critic(self) -> Arrays:
        return self._groups.on_host(self._state)

    def state(self) -> LearnerState:
        self._progress.rng = self._rng.bit_generator.state
        self._progress.replay = self._replay.save(self._keep)
        return LearnerState(
            self._groups.on_host(self._state) | self._groups.to_stored(self._state), asdict(self._progress)
        )

    def _measure(self, rows: np.ndarray) -> None:
        self._rewards.update(rows)
        obs = self._format.observations(rows)
        self._normaliser.update(obs)
        if self._hindsight:  # what was achieved will be shown as a goal too
            self._normaliser.update(obs | {DESIRED: obs[ACHIEVED]})

    def _draw(self) -> TransitionBatch:
        """As [step, transition, ...], for one call."""
        parts = []
        for source, count in self._sources:
            relabelled = round(self._settings.hindsight * count) if self._hindsight else 0
            if count > relabelled:
                drawn = source.draw(self._rng, self._per_call * (count - relabelled) // self._run)
                parts.append(self._read(source, drawn))
            if self._hindsight and relabelled:
                starts = source.draw(self._rng, self._per_call * relabelled)
                parts.append(self._hindsight.relabelled(self._rng, source, starts))

        return self._by_step(parts)

    def _read(self, source: TransitionSampler, drawn: np.ndarray) -> TransitionBatch:
        settings = self._settings
        if width := self._format.memory:
            return source.read_runs(drawn, settings.n_step, settings.sequence, width)
        return source.read(drawn, settings.n_step)

    def _by_step(self, parts: list[TransitionBatch]) -> TransitionBatch:
        def join(*arrays: np.ndarray) -> np.ndarray:
            by_step = [each.reshape(self._per_call, len(each) // self._per_call, *each.shape[1:]) for each in arrays]
            return by_step[0] if len(by_step) == 1 else np.concatenate(by_step, axis=1)

        return jax.tree.map(join, *parts)

    def _call(self, batches: TransitionBatch, count: int, lr: float) -> np.ndarray | None:
        """The sums of the metrics. If anything isn't finite, None, and the weights stay as they were."""
        batches = batches._replace(reward=batches.reward / np.float32(self._rewards.divisor))
        noise = self._rng.standard_normal((self._per_call, self._batch, self._update.noise_width), np.float32)
        state, sums, is_finite = self._descend(self._state, self._normaliser.stats, batches, noise, count, lr)
        if not is_finite:
            return None
        self._state = state
        return np.asarray(sums)

    def _several_steps(
        self, state: OffPolicyState, stats: Params, batches: TransitionBatch, noise: Array, count: Array, lr: Array
    ) -> tuple[OffPolicyState, Array, Array]:
        def step(index: Array, carried: tuple[OffPolicyState, Array]) -> tuple[OffPolicyState, Array]:
            state, sums = carried
            batch = sharded(jax.tree.map(lambda array: array[index], batches))
            batch = arranged(self._update.network, stats, batch)
            state, metrics = self._update.step(self._groups, state, batch, noise[index], lr)
            return state, sums + metrics

        state, sums = jax.lax.fori_loop(0, count, step, (state, jnp.zeros(len(self._update.metrics))))
        return state, sums, jnp.isfinite(sums.sum() + sum(weights.sum() for weights in state.weights.values()))

    def _warm_up(self) -> None:
        """On a replay of one blank row."""
        rows = np.zeros(1, self._format.row)
        rows["before"] = NONE
        blank = Replay.over(rows, None, self._replay.log.folder)
        source = TransitionSampler(blank, self._format, self._update.network.spec.frames, self._settings.gamma)
        batches = self._by_step([self._read(source, np.zeros(self._per_call * self._batch // self._run, np.int64))])
        noise = np.zeros((self._per_call, self._batch, self._update.noise_width), np.float32)
        jax.block_until_ready(self._descend(self._state, self._normaliser.stats, batches, noise, 1, 0.0))
