"""PPO's state, and the work on the host that turns a chunk into the compiled update's arguments."""

import math
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

import jax
import numpy as np

from rollcage.algos.common import adam
from rollcage.algos.common.flat import Packing
from rollcage.algos.common.moments import RunningMoments
from rollcage.algos.common.normaliser import Normaliser
from rollcage.algos.common.sequences import FrameHistory
from rollcage.algos.interface import Context, LearnerState
from rollcage.algos.ppo.critic import Critic
from rollcage.algos.ppo.magnet import Magnet
from rollcage.algos.ppo.settings import ResolvedPPO
from rollcage.algos.ppo.threaded import PART_ROWS, UpdateByGroups, UpdateByRows, count_parts
from rollcage.algos.ppo.update import (
    CloningCarry,
    Hyperparameters,
    PPOBatch,
    PPOMetrics,
    PPOState,
    PPOUpdate,
    ReturnScale,
    WeightGroup,
)
from rollcage.data.chunks import Chunk, as_rows
from rollcage.data.demo_sampler import DemoSampler
from rollcage.data.demos import DemoDataset
from rollcage.device.compiling import compile_for_device, compile_update, replicated
from rollcage.device.selection import on_one_cpu
from rollcage.nets.layers import Array
from rollcage.nets.network import Network, NetworkSpec
from rollcage.policies.saved import SavedPolicy
from rollcage.settings.base import value_at
from rollcage.spaces.spec import Arrays

_LEAST_FOR_THREADS = 50_000_000  # multiplications in the critic's forward passes, over one update
_UNPAID_DATA_WEIGHT = 0.25  # per unit of entropy target: enough to keep the options in order, but not to close them
_DEMONSTRATED_ROWS = 64  # in each gradient step


@dataclass(frozen=True)
class PPOResumeState:
    """What a resume needs besides tensors. Checkpoints store these fields by name."""

    rng: Mapping[str, Any]
    has_cloned: bool


class PPOLearner:
    """Trains one policy, with one update for each chunk."""

    def __init__(self, context: Context[ResolvedPPO]) -> None:
        settings = context.plan.settings
        start = context.start
        self._role = context.role
        self._settings = ppo = context.plan.own
        self._rng = np.random.default_rng(context.seed)

        net_spec = (
            NetworkSpec.from_json(start.net_spec, self._role) if start else NetworkSpec.choose(self._role, settings)
        )
        self._net_spec = net_spec.to_json()
        self._network = network = Network(net_spec, self._role)
        critic = Critic(network, context.global_state)
        actor_params = network.init(self._rng)
        critic_params = critic.init(self._rng)
        params = actor_params | critic_params
        self._actor_packing = Packing(actor_params)
        self._packing = Packing(actor_params, critic_params)  # the actor's first

        saved = start.arrays if start else {}
        resumed = saved | context.state.arrays if context.state else {}
        self._state = self._initial_state(params | saved | resumed, resumed, context.seats)
        self._normaliser = Normaliser(network.encoder, saved, context.warn)
        self._critic_normaliser = Normaliser(critic.encoder, resumed, context.warn) if critic.encoder else None
        self._has_cloned = False
        if context.state:
            stored = PPOResumeState(**context.state.details)
            self._rng.bit_generator.state = stored.rng
            self._has_cloned = stored.has_cloned
        self._frames = FrameHistory(network, context.seats)
        self._memory = np.zeros((context.seats, network.memory_width), np.float32)  # after each seat's last row

        encoders = [network.encoder, critic.encoder] if critic.encoder else [network.encoder]
        self._inputs = [item for encoder in encoders for item in encoder.inputs.items]
        block = PART_ROWS if any(encoder.is_heavy for encoder in encoders) and on_one_cpu() else None
        rows = context.plan.ticks * context.seats
        self._minibatches = Minibatches(
            ticks=context.plan.ticks,
            seats=context.seats,
            length=ppo.sequence if network.cell else 1,
            size=ppo.minibatch,
            epochs=ppo.epochs,
            rows_per_part=block,
        )
        self._warn = context.warn
        self._sampler: DemoSampler | None = None
        if demos := context.demonstrations:
            self._take_demonstrations(demos, block or _DEMONSTRATED_ROWS, is_new=start is None)
        groups = _weight_groups(network, actor_params, critic_params)
        update = PPOUpdate(network, critic, self._packing, groups, ppo, context.seats)
        self._update = UpdateByRows(update) if block else _compiled(update, rows, bool(settings.real_time))
        self._magnet = Magnet(update, self._packing, resumed) if ppo.magnet else None
        self._values = compile_for_device(update.values_after)
        self._values_at_once = block or context.seats + context.seats // 4 + 16
        self._warm_up(rows)

    def learn(self, chunk: Chunk, steps: int, total: int) -> dict[str, float]:
        if not len(chunk.pieces):
            return {}
        batch = self._batch(chunk)
        if self._magnet:
            self._magnet.follow(self._state.weights)
            batch = batch._replace(magnet_log_prob=self._magnet.log_probs(self._stats(), batch))
        order, count = self._minibatches.draw(self._rng, batch.valid)
        data_weight = value_at(self._settings.data_weight, steps, total) if self._sampler else 0.0
        self._has_cloned = self._has_cloned or data_weight > 0
        if self._sampler and not self._has_cloned:
            self._warn("The demonstrations are unused, because ppo.data_weight is 0 by now. Set it to use them.")
        # The entropy target would undo what demonstrations teach. Afterwards it lets the policy outgrow their mistakes.
        explores = bool(self._settings.entropy_target and self._network.distribution.options and not data_weight)
        entropy_target = value_at(self._settings.entropy_target, steps, total) if explores else 0.0
        if self._sampler and self._has_cloned and explores and not batch.reward[batch.valid].any():
            # With no reward to oppose it, the bonus overshoots, and leaves a sharp policy sure of another option.
            data_weight = _UNPAID_DATA_WEIGHT * entropy_target
        sampler = self._sampler if data_weight else None
        scheduled = Hyperparameters(
            lr=value_at(self._settings.lr, steps, total),
            clip=value_at(self._settings.clip, steps, total),
            entropy=value_at(self._settings.entropy, steps, total),
            entropy_target=entropy_target,
            data_weight=data_weight,
            minibatches=count,
        )
        data = sampler.peek(self._rng, self._minibatches.shape[0]) if sampler else None
        self._state, values = self._update(
            self._state, self._stats(), batch, order, np.array(scheduled, np.float32), data
        )
        metrics = PPOMetrics(*np.asarray(values).tolist())._asdict() | {"lr": scheduled.lr}
        if not explores:
            del metrics["entropy_share"], metrics["entropy_weight"]
        if sampler and self._state.cloning and not metrics["discarded"]:
            used = min(count, int(metrics["gradient_steps"]) + 1)  # a step that went too far still read its rows
            sampler.advance(used)
            metrics |= {"cloning_loss": float(self._state.cloning.loss) / used, "data_weight": data_weight}
        return metrics

    def store(self, chunk: Chunk) -> None:
        if len(chunk.pieces):
            self._batch(chunk)

    def policy(self) -> SavedPolicy:
        arrays = self._actor_packing.unpack(np.asarray(self._state.weights))
        arrays |= self._normaliser.arrays()
        arrays |= {
            f"returns.{name}": np.asarray(value) for name, value in self._state.returns.moments._asdict().items()
        }
        return SavedPolicy("network", self._role, self._net_spec, arrays)

    def critic(self) -> Arrays:
        params = self._packing.unpack(np.asarray(self._state.weights))
        arrays = {key: value for key, value in params.items() if key not in self._actor_packing.shapes}
        if self._critic_normaliser:
            arrays |= self._critic_normaliser.arrays()
        return arrays

    def state(self) -> LearnerState:
        arrays = self.critic() | adam.to_stored(self._state.optimiser, self._packing)
        arrays |= self._magnet.arrays() if self._magnet else {}
        return LearnerState(arrays, asdict(PPOResumeState(self._rng.bit_generator.state, self._has_cloned)))

    def _take_demonstrations(self, demos: DemoDataset, rows: int, is_new: bool) -> None:
        network = self._network
        length = self._settings.sequence if network.cell else None
        self._sampler = DemoSampler(demos, demos.whole(), rows, length)
        memory = np.zeros((self._sampler.sequences, network.memory_width), np.float32)
        self._state = self._state._replace(cloning=replicated(CloningCarry(memory, np.float32(0))))
        if is_new:  # they show parts of the game that early play doesn't reach
            for obs in demos.observations_in_parts(demos.whole()):
                self._normaliser.update(obs)

    def _batch(self, chunk: Chunk) -> PPOBatch:
        """Also takes the chunk into the normalisers, and moves each seat's memory and frames past it."""
        pieces = chunk.pieces
        valid = chunk.valid.ravel()
        obs = {item.name: chunk.obs[item.name] for item in self._inputs}
        for normaliser in filter(None, (self._normaliser, self._critic_normaliser)):
            normaliser.update(_each_as_rows(obs), None if valid.all() else valid)
        obs, after = self._frames.stack(obs, chunk.first, pieces, {name: chunk.after[name] for name in obs})

        memory, final_memory = self._memories(chunk)

        is_end = np.zeros(chunk.first.shape, bool)
        is_end[pieces.last_rows] = True
        has_future = ~pieces.terminated
        value_after = np.zeros(chunk.first.shape, np.float32)
        value_after[pieces.end[has_future], pieces.seat[has_future]] = self._value_of(
            {name: array[has_future] for name, array in after.items()}, final_memory[has_future]
        )
        return PPOBatch(
            obs=_each_as_rows(obs),
            mask=as_rows(chunk.mask),
            action=as_rows(chunk.action),
            old_outputs=as_rows(chunk.extras["outputs"]),
            old_log_std=as_rows(chunk.extras["log_std"]),
            memory=as_rows(memory),
            reward=chunk.reward.astype(np.float32).ravel(),
            valid=valid,
            first=chunk.first.ravel(),
            is_end=is_end.ravel(),
            value_after=value_after.ravel(),
        )

    def _memories(self, chunk: Chunk) -> tuple[np.ndarray, np.ndarray]:
        """Before each row, and after each piece."""
        pieces = chunk.pieces
        # Another learner of the same role may have made the chunk's memory wider than ours.
        after = chunk.extras["memory"][..., : self._network.memory_width]
        final = after[pieces.last_rows]
        if not self._network.cell:
            return after, final
        before = np.concatenate([self._memory[None], after[:-1]])
        before[chunk.first] = 0
        last = pieces.is_last_of_seat
        self._memory[pieces.seat[last]] = final[last]
        return before, final

    def _value_of(self, obs: Arrays, memory: np.ndarray) -> np.ndarray:
        """In blocks of one size, so that nothing is compiled twice."""
        values = np.zeros(len(memory), np.float32)
        for start in range(0, len(memory), self._values_at_once):
            rows = np.arange(start, start + self._values_at_once) % len(memory)
            block = {name: array[rows] for name, array in obs.items()}
            values[rows] = self._values(self._state.weights, self._stats(), block, memory[rows])
        return values

    def _stats(self) -> Arrays:
        return self._normaliser.stats | (self._critic_normaliser.stats if self._critic_normaliser else {})

    def _initial_state(self, params: Arrays, resumed: Arrays, seats: int) -> PPOState:
        optimiser = adam.from_stored(resumed, self._packing) if resumed else adam.fresh_state(self._packing)
        moments = (resumed[f"returns.{name}"] if resumed else np.float32(0) for name in RunningMoments._fields)
        returns = ReturnScale(RunningMoments(*moments), running=np.zeros(seats, np.float32))
        return replicated(PPOState(self._packing.pack(params), optimiser, returns))

    def _warm_up(self, rows: int) -> None:
        net_spec = self._network.spec
        distribution = self._network.distribution

        def zeros(*shape: int, dtype: Any = np.float32) -> np.ndarray:
            return np.zeros((rows, *shape), dtype)

        obs = {}
        for item in self._inputs:
            is_stacked = net_spec.frames > 1 and item in net_spec.inputs.items
            shape = (net_spec.frames, *item.shape) if is_stacked else item.shape
            obs[item.name] = zeros(*shape, dtype=item.leaf.dtype)
        batch = PPOBatch(
            obs=obs,
            mask=zeros(distribution.options, dtype=bool),
            action=zeros(distribution.choices + distribution.reals),
            old_outputs=zeros(distribution.width),
            old_log_std=zeros(distribution.reals),
            memory=zeros(self._network.memory_width),
            reward=zeros(),
            valid=zeros(dtype=bool),
            first=zeros(dtype=bool),
            is_end=zeros(dtype=bool),
            value_after=zeros(),
            magnet_log_prob=zeros() if self._magnet else None,
        )
        self._value_of(obs, batch.memory[:1])
        order = np.zeros(self._minibatches.shape, np.int32)
        scheduled = np.array(Hyperparameters(0, 0, 0, 0, 0, minibatches=1), np.float32)
        data = self._sampler.peek(self._rng, self._minibatches.shape[0]) if self._sampler else None
        jax.block_until_ready(self._update(self._state, self._stats(), batch, order, scheduled, data))


class Minibatches:
    """A minibatch is a set of sequences: runs of one seat's rows. Without memory, each is one row long.

    They are drawn in NumPy, where a shuffle costs nothing to compile.
    """

    def __init__(self, ticks: int, seats: int, length: int, size: int, epochs: int, rows_per_part: int | None) -> None:
        length = min(length, ticks, size)
        starts = np.arange(0, ticks, length)
        times = (starts[:, None] + np.arange(length))[:, None, :]  # [start, seat, time]
        rows = np.where(times < ticks, times * seats + np.arange(seats)[:, None], -1)
        self._sequences = rows.reshape(-1, length).astype(np.int32)
        self._epochs = epochs
        self._most = min(size // length, len(self._sequences))
        parts = count_parts(self._most, max(1, rows_per_part // length)) if rows_per_part else 1
        # [minibatch, part, time, sequence]
        self.shape = (
            epochs * math.ceil(len(self._sequences) / self._most),
            parts,
            length,
            math.ceil(self._most / parts),
        )

    def draw(self, rng: np.random.Generator, valid: np.ndarray) -> tuple[np.ndarray, int]:
        """Row numbers in `self.shape`, with -1 for none, and how many minibatches are in use.

        Each epoch shows every sequence that has a valid row exactly once, in minibatches of even size.
        """
        sequences = self._sequences
        if not valid.all():
            sequences = sequences.compress(np.append(valid, False)[sequences.T].any(axis=0), axis=0)
        _, parts, length, width = self.shape
        count = math.ceil(len(sequences) / self._most)
        shuffled = np.full((self._epochs, parts * width * count, length), -1, np.int32)
        for epoch in shuffled:
            epoch[: len(sequences)] = sequences.take(rng.permutation(len(sequences)), axis=0)
        order = np.full(self.shape, -1, np.int32)
        # Minibatches take sequences in turn, so that any shortfall is spread over them all.
        minibatches = shuffled.reshape(self._epochs, parts, width, count, length).transpose(0, 3, 1, 4, 2)
        order[: self._epochs * count] = minibatches.reshape(-1, parts, length, width)
        return order, self._epochs * count


def _weight_groups(network: Network, actor: Arrays, critic: Arrays) -> tuple[WeightGroup, ...]:
    if network.cell or network.encoder.by_key:  # the critic reads those layers too
        return (WeightGroup(Packing(actor, critic)),)
    return WeightGroup(Packing(actor), has_critic=False), WeightGroup(Packing(critic), has_actor=False)


def _compiled(update: PPOUpdate, rows: int, is_real_time: bool) -> Callable[..., tuple[PPOState, Array]]:
    """On two threads where that pays. A KL stop would have to reach both, and a live game needs the other core."""
    settings = update.settings
    is_long = settings.epochs * rows * update.critic.layers.weight_count >= _LEAST_FOR_THREADS
    can_part = len(update.groups) > 1 and not (settings.target_kl or is_real_time)
    return UpdateByGroups(update) if is_long and can_part and on_one_cpu() else compile_update(update)


def _each_as_rows(arrays: Arrays) -> Arrays:
    return {name: as_rows(array) for name, array in arrays.items()}
