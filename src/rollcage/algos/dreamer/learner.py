"""Dreamer's state, and the work on the host around the compiled update."""

import functools
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

import jax
import numpy as np

from rollcage.algos.common.normaliser import Normaliser
from rollcage.algos.dreamer import pictures
from rollcage.algos.dreamer.actor import DreamerActor
from rollcage.algos.dreamer.actor_critic import ActorCritic
from rollcage.algos.dreamer.agent import Agent, DreamerSpec
from rollcage.algos.dreamer.optimiser import OptimiserState
from rollcage.algos.dreamer.pixels import LightStack
from rollcage.algos.dreamer.presets import SMALL_LEAST_NUMBERS, SMALL_REWARD_WEIGHT, choose_net_spec
from rollcage.algos.dreamer.rows import DreamerBatch, latent_type, latents_of, to_batch
from rollcage.algos.dreamer.settings import ResolvedDreamer
from rollcage.algos.dreamer.update import DreamerState, DreamerUpdate, UpdateResult
from rollcage.algos.dreamer.world_model import WorldModel
from rollcage.algos.interface import Context, LearnerState
from rollcage.data.chunks import Chunk, as_rows
from rollcage.data.replay.rows import RowBuilder, RowFormat
from rollcage.data.replay.segments import RowsLost
from rollcage.data.replay.sequences import SequenceSampler
from rollcage.data.replay.store import Replay, stored_types
from rollcage.device.compiling import compile_for_device, compile_update, replicated
from rollcage.device.namespace import xp
from rollcage.device.selection import on_cpu, on_one_cpu
from rollcage.policies.saved import SavedPolicy
from rollcage.settings.base import value_at
from rollcage.spaces.game import Role
from rollcage.spaces.spec import Arrays

# Per pass on a CPU; larger passes fall out of its cache.
_FRAMES_AT_ONCE = 16
_ROWS_AT_ONCE = 256


@dataclass(frozen=True)
class DreamerResumeState:
    """What a resume needs besides tensors. Checkpoints store these fields by name."""

    rng: Mapping[str, Any]
    owed: float
    replay: dict[str, Any]  # as `SequenceSampler.save` gave it
    reward_weight: float


class DreamerLearner:
    """Trains one policy: it adds each chunk to replay, then makes as many updates as the train ratio asks for."""

    def __init__(self, context: Context[ResolvedDreamer]) -> None:
        settings = context.plan.settings
        dreamer = context.plan.own
        start = context.start
        saved = DreamerResumeState(**context.state.details) if context.state else None
        self.role = context.role
        self.keep = settings.checkpoint.keep
        self.sequences = dreamer.batch
        self.train_ratio = dreamer.train_ratio
        self.lr = dreamer.lr
        self.entropy_target = dreamer.entropy_target
        self.batch_steps = dreamer.batch * dreamer.length

        net_spec = (
            DreamerSpec.from_json(start.net_spec, self.role) if start else choose_net_spec(self.role, context.plan)
        )
        self.net_spec = net_spec.to_json()
        for key, encoder in settings.net.encoders.items():
            if encoder == "grid":
                context.warn(
                    f"Dreamer has no grid encoder, so it reads '{key}' as a vector. PPO, SAC and DQN have one."
                )
        agent = Agent(net_spec, self.role)
        reward_weight = SMALL_REWARD_WEIGHT if dreamer.size == "small" else 1.0
        self.world = WorldModel(
            agent,
            dreamer.gamma,
            frames_at_once=_FRAMES_AT_ONCE if on_one_cpu() else None,
            least_numbers=SMALL_LEAST_NUMBERS if dreamer.size == "small" else 0,
            reward_weight=saved.reward_weight if saved else reward_weight,
        )
        actor_critic = ActorCritic(
            self.world, dreamer.horizon, dreamer.entropy, rows_at_once=_ROWS_AT_ONCE if on_one_cpu() else None
        )

        self.normaliser = Normaliser(agent.encoder, start.arrays if start else None, context.warn)
        self.rng = np.random.default_rng(context.seed)
        params = agent.init(self.rng)
        self.acting_keys = list(params)
        params |= self.world.init(self.rng)
        params |= actor_critic.critic.init(self.rng)
        self.update = DreamerUpdate(
            actor_critic, params, dreamer.imagined, dreamer.warmup, _dtype_for(dreamer.precision)
        )
        self._update = compile_update(self.update, donate_argnums=0)
        self._acting_params = jax.jit(self._acting_part)

        row, latent = stored_types(saved.replay) if saved else (None, None)
        self.row_format = RowFormat(net_spec.inputs, self.role, row)
        self.latent = latent or latent_type(net_spec.size)
        self.row_builder = RowBuilder(self.row_format, context.seats)
        budget = dreamer.replay_memory_mb * 2**20
        replay = Replay(context.folder, self.row_format.row, self.latent, dreamer.replay_steps, budget, context.warn)
        self.sampler = SequenceSampler(replay, dreamer.length)
        # Where a batch's sequences come from. Demonstrations are spread out, so imagination starts from its share.
        self.sources = [(self.sampler, np.arange(dreamer.batch))]
        if demos := context.demonstrations:
            demo_sampler = SequenceSampler(demos.as_replay(self.latent), dreamer.length)
            for obs in () if saved else demos.observations_in_parts(demos.whole()):
                self.normaliser.update(obs)
            is_demo = np.diff(np.floor(np.arange(dreamer.batch + 1) * dreamer.data_share)) > 0
            self.sources = [(self.sampler, np.flatnonzero(~is_demo)), (demo_sampler, np.flatnonzero(is_demo))]
        self.centres_images = bool(agent.encoder.images and (context.state or not start))
        self.owed = 0.0  # steps to replay, by the train ratio
        has_masks = self.role.mask_leaf or (start and start.masked) or (demos and demos.masked)
        self.masked = bool(self.world.legal and has_masks)
        params |= start.arrays if start else {}
        state = self._restore(context, saved) if saved else self.update.initial_state(params)
        self._state = replicated(state)
        self._warm_up()

    def store(self, chunk: Chunk) -> None:
        rows = self.row_builder.read(chunk)
        self.sampler.add(rows, latents_of(chunk, rows, self.latent))
        self.normaliser.update(self.row_format.observations(rows))
        self.masked = self.masked or not chunk.mask[chunk.valid].all()

    def learn(self, chunk: Chunk, steps: int, total: int) -> dict[str, float]:
        self.store(chunk)
        if len(self.sampler) < self.batch_steps:
            return {}
        self.owed += self.train_ratio * np.count_nonzero(chunk.valid)
        count, self.owed = divmod(self.owed, self.batch_steps)
        lr = value_at(self.lr, steps, total)
        entropy_target = value_at(self.entropy_target, steps, total)
        try:
            if count and self.centres_images and not self._state.moments.updates:
                self._centre_images()
            outcomes = (self._update_once(lr, entropy_target) for _ in range(int(count)))
            kept = [outcome.metrics for outcome in outcomes if outcome.is_finite]
        except RowsLost:  # replay has warned, and forgotten them
            return {}
        return _means(kept) | {
            "updates": int(self._state.moments.updates),
            "replay_rows": len(self.sampler.replay),
            "lr": lr,
            "discarded": count - len(kept),
        }

    def policy(self) -> SavedPolicy:
        arrays = {name: np.array(array) for name, array in self._acting_params(self._state.weights).items()}
        return SavedPolicy("dreamer", self.role, self.net_spec, arrays | self.normaliser.arrays())

    def critic(self) -> Arrays:
        arrays = {name: array for name, array in self._host_params().items() if name.startswith("critic.")}
        return arrays | {"largest_reward": np.array(self._state.largest_reward)}

    def device_actor(self) -> "DeviceActor | None":
        return None if on_cpu() else DeviceActor(self.role, self.net_spec, self.policy().arrays)

    def state(self) -> LearnerState:
        state = jax.tree.map(np.array, self._state)  # copies: the next update reuses the originals' memory
        params = self.update.tiling.unpack(state.weights)
        arrays = {name: array for name, array in params.items() if name not in self.acting_keys}
        arrays |= self.update.tiling.to_stored("optimiser.squares", state.moments.squares)
        arrays |= self.update.tiling.to_stored("optimiser.momentum", state.moments.momentum)
        arrays |= self.update.critic_tiling.to_stored("slow_critic", state.slow_critic)
        arrays |= {"optimiser.updates": state.moments.updates, "return_range": state.return_range}
        arrays |= {"largest_reward": state.largest_reward}
        details = DreamerResumeState(
            self.rng.bit_generator.state, self.owed, self.sampler.save(self.keep), self.world.reward_weight
        )
        return LearnerState(arrays, asdict(details))

    def pictures(self) -> dict[str, np.ndarray]:
        if not self.world.agent.encoder.images or not self.sampler:
            return {}
        # Not the run's own generator: the clock decides when this is called.
        rng = np.random.default_rng(self.sampler.replay.log.end)
        try:
            batch = self._uniform_batch(rng, pictures.SEQUENCES)
        except RowsLost:
            return {}
        return pictures.predictions(self.world, self._host_params() | self.normaliser.stats, batch, rng)

    def _host_params(self) -> Arrays:
        return self.update.tiling.unpack(np.array(self._state.weights))

    def _centre_images(self) -> None:
        encoder = self.world.agent.encoder
        params = self._host_params()
        batch = self._uniform_batch(np.random.default_rng(0), self.sequences)
        arranged = encoder.arrange(np, self.normaliser.stats, jax.tree.map(as_rows, batch.obs))
        for index, (key, stack) in enumerate(encoder.images.items()):
            if isinstance(stack, LightStack):
                params |= stack.centred(params, f"encoder.image{index}", f"decoder.image{index}", arranged[key])
        weights = self.update.tiling.pack(params).astype(np.float32)
        self._state = replicated(self._state._replace(weights=weights))

    def _update_once(self, lr: float, entropy_target: float = 0.0) -> UpdateResult:
        rows = np.empty((self.sampler.length + 1, self.sequences), self.row_format.row)
        context = np.empty(self.sequences, self.latent)
        drawn = [sampler.draw(self.rng, len(places)) for sampler, places in self.sources]
        for (sampler, places), numbers in zip(self.sources, drawn, strict=True):
            found, context[places] = sampler.read(numbers)
            rows[:, places] = found[list(rows.dtype.names or ())]  # a resumed run may order its fields otherwise
        seed = self.rng.integers(2**32, size=2, dtype=np.uint32)
        batch = to_batch(self.row_format, rows, context, self.masked)
        self._state, outcome = self._update(
            self._state, self.normaliser.stats, batch, seed, np.float32(lr), np.float32(entropy_target)
        )
        outcome = jax.tree.map(np.asarray, outcome)
        if outcome.is_finite:
            latents = np.empty(self.batch_steps, self.latent)
            latents["deter"] = outcome.deter
            latents["classes"] = outcome.classes
            for (sampler, places), numbers in zip(self.sources, drawn, strict=True):
                sampler.refresh(numbers, latents.reshape(-1, self.sequences)[:, places])
        return outcome

    def _uniform_batch(self, rng: np.random.Generator, sequences: int) -> DreamerBatch:
        rows, context = self.sampler.read(self.sampler.draw(rng, sequences, fresh=False))
        return to_batch(self.row_format, rows, context, self.masked)

    def _acting_part(self, weights: np.ndarray) -> Arrays:
        params = self.update.tiling.unpack(weights)
        return {name: params[name] for name in self.acting_keys}

    def _restore(self, context: Context, resumed: DreamerResumeState) -> DreamerState:
        assert context.start and context.state
        arrays = context.state.arrays
        self.rng.bit_generator.state = resumed.rng
        self.owed = resumed.owed
        self.sampler.restore(resumed.replay, context.warn)
        weights = self.update.tiling.pack(context.start.arrays | arrays)
        moments = OptimiserState(
            updates=arrays["optimiser.updates"],
            squares=self.update.tiling.from_stored("optimiser.squares", arrays),
            momentum=self.update.tiling.from_stored("optimiser.momentum", arrays),
        )
        slow_critic = self.update.critic_tiling.from_stored("slow_critic", arrays)
        return DreamerState(weights, slow_critic, arrays["return_range"], arrays["largest_reward"], moments)

    def _warm_up(self) -> None:
        """A learning rate of NaN makes the update discard itself, which leaves the state as it was."""
        rows = np.zeros((self.sampler.length + 1, self.sequences), self.row_format.row)
        batch = to_batch(self.row_format, rows, np.zeros(self.sequences, self.latent), self.masked)
        self._state, _ = self._update(
            self._state, self.normaliser.stats, batch, np.zeros(2, np.uint32), np.float32("nan"), np.float32(0)
        )
        jax.block_until_ready(self._state)


class DeviceActor(DreamerActor):
    """Acts on the accelerator, beside the learner.

    It has its own copy of the weights, so an update under way in another thread can't change what it does.
    """

    def __init__(self, role: Role, net_spec: Mapping[str, Any], arrays: Arrays) -> None:
        super().__init__(role, net_spec, arrays)
        self._compiled_step = compile_for_device(functools.partial(self.agent.step, xp))

    def load(self, arrays: Arrays) -> None:
        self.params = jax.device_put(arrays)

    def step(
        self, obs: Arrays, mask: np.ndarray | None, state: Arrays, noise: np.ndarray | None
    ) -> tuple[np.ndarray, Arrays, Arrays]:
        # Seats come and go. Rounding their number up to a power of two leaves few shapes to compile.
        count = len(state["deter"])
        rows = np.arange(1 << (count - 1).bit_length()) % count
        inputs = self.agent.spec.inputs
        obs = inputs.prepare(np, obs)
        seen = {item.name: obs[item.name] for item in inputs.items}
        padded = jax.tree.map(lambda array: array[rows], (seen, mask, state, noise))
        decision = self._compiled_step(self.params, *padded)
        results = decision.rows, decision.extras, decision.state
        return jax.tree.map(lambda array: array[:count].copy(), jax.device_get(results))


def _dtype_for(precision: str) -> str:
    if precision != "auto":
        return precision
    return "float32" if on_cpu() else "bfloat16"


def _means(updates: list[dict[str, np.ndarray]]) -> dict[str, float]:
    if not updates:
        return {}
    return {name: float(np.mean([metrics[name] for metrics in updates])) for name in updates[0]}
