"""AlphaZero's update: fit the policy to the search's, and the values to how the matches went."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from rollcage.algos.alphazero.actor import SelfPlayActor
from rollcage.algos.alphazero.algorithm import choose_net_spec, first_value_scale
from rollcage.algos.alphazero.replay import PositionReplay, value_targets
from rollcage.algos.alphazero.settings import ResolvedAlphaZero
from rollcage.algos.common import adam
from rollcage.algos.common.flat import Packing
from rollcage.algos.common.normaliser import Normaliser
from rollcage.algos.interface import Context, LearnerState
from rollcage.data.chunks import Chunk
from rollcage.device.compiling import compile_update, replicated, sharded
from rollcage.device.namespace import xp
from rollcage.errors import InputError
from rollcage.nets.distribution import ILLEGAL
from rollcage.nets.layers import Array, Params
from rollcage.nets.network import Network, NetworkSpec
from rollcage.policies.network import NetworkActor
from rollcage.policies.saved import SavedPolicy
from rollcage.settings.base import value_at
from rollcage.spaces.search import SearchSpec, SearchTraits
from rollcage.spaces.spec import Arrays, under

_ADAM_DECAY = 0.99
_MOST_GRAD_NORM = 2.0
_SCALE_ROWS = 20_000  # over which the values' mean and deviation are averaged


class Metrics(NamedTuple):
    """Of one gradient step."""

    policy_loss: Array  # the divergence from the search's
    value_loss: Array
    entropy: Array
    discarded: Array


@dataclass(frozen=True)
class AlphaZeroResumeState:
    """What a resume needs besides tensors. Checkpoints store these fields by name."""

    rng: Mapping[str, Any]
    rows: int


class AlphaZeroLearner:
    """Trains one policy, with gradient steps in proportion to the positions that it is given."""

    def __init__(self, context: Context[ResolvedAlphaZero]) -> None:
        start = context.start
        assert context.spec and isinstance(context.spec.search, SearchTraits)
        traits = context.spec.search
        self._role = role = context.role
        self._settings = own = context.plan.own
        self._is_jax = context.spec.batch is not None
        self._search = SearchSpec(traits, own.gamma, own.play_simulations, own.simulations)
        self._rng = np.random.default_rng(context.seed)
        net_spec = choose_net_spec(role, context.plan.settings, len(traits.agents))
        if start:
            net_spec = NetworkSpec.from_json(start.net_spec, role)
        if net_spec.values != len(traits.agents):
            problem = (
                f"The policy to start from is for {net_spec.values} agents, and this game has {len(traits.agents)}."
            )
            raise InputError(f"{problem}\n  Train a new one.")
        self._network = network = Network(net_spec, role)

        saved = start.arrays if start else {}
        params = network.init(self._rng)
        self._packing = Packing(params)
        self._weights = replicated(self._packing.pack(params | saved))
        self._optimiser = replicated(adam.fresh_state(self._packing))
        self._value_scale = {name: saved.get(name, first) for name, first in first_value_scale().items()}
        self._rows = _SCALE_ROWS if start else 0  # that it has been given
        if context.state:
            stored = AlphaZeroResumeState(**context.state.details)
            self._optimiser = replicated(adam.from_stored(context.state.arrays, self._packing))
            self._rng.bit_generator.state = stored.rng
            self._rows = stored.rows
        self._normaliser = Normaliser(network.encoder, saved, context.warn)
        is_resized = any(item.shape != item.leaf.shape for item in net_spec.inputs.items)
        self._replay = PositionReplay(own.replay_steps, () if is_resized else traits.symmetries)
        self._step = compile_update(self._gradient_step)
        self._warm_up()

    def store(self, chunk: Chunk) -> None:
        valid = chunk.valid
        if not valid.any():
            return
        own = self._settings
        obs = {item.name: chunk.obs[item.name][valid] for item in self._network.spec.inputs.items}
        values = value_targets(chunk, own.gamma, own.td_lambda, self._search.game.coupling)[valid]
        self._normaliser.update(obs)
        self._measure(values)
        targets = {"mask": chunk.mask[valid], "policy": chunk.extras["policy"][valid], "values": values}
        self._replay.add(targets | {f"obs/{name}": array for name, array in obs.items()})

    def learn(self, chunk: Chunk, steps: int, total: int) -> dict[str, float]:
        if not (count := int(chunk.valid.sum())):
            return {}
        self.store(chunk)
        own = self._settings
        lr = value_at(own.lr, steps, total)
        measured = self._normaliser.stats | self._value_scale
        results = []
        for _ in range(max(1, round(own.reuse * count / own.batch))):
            batch = self._replay.sample(self._rng, own.batch)
            self._weights, self._optimiser, result = self._step(self._weights, self._optimiser, measured, batch, lr)
            results.append(result)
        metrics = Metrics(*np.mean(results, axis=0).tolist())._asdict()
        return metrics | {"lr": lr, "discarded": round(metrics["discarded"] * len(results))}

    def policy(self) -> SavedPolicy:
        arrays = self._packing.unpack(np.asarray(self._weights)) | self._normaliser.arrays() | self._value_scale
        return SavedPolicy("alphazero", self._role, self._network.spec.to_json(), arrays, search=self._search)

    def exploring_actor(self) -> SelfPlayActor:
        policy = self.policy()
        network = NetworkActor(self._role, policy.net_spec, policy.arrays)
        return SelfPlayActor(network, self._search.as_in_training(), self._settings.random_opening, self._is_jax)

    def critic(self) -> Arrays:
        """Its values are part of the policy."""
        return {}

    def state(self) -> LearnerState:
        details = AlphaZeroResumeState(self._rng.bit_generator.state, self._rows)
        return LearnerState(adam.to_stored(self._optimiser, self._packing), asdict(details))

    def _measure(self, values: np.ndarray) -> None:
        """So that returns of any size are learned and searched alike. Until one is seen, the scale stays."""
        if not np.ptp(values):
            return
        self._rows += len(values)
        share = min(1.0, len(values) / min(self._rows, _SCALE_ROWS))
        mean = (1 - share) * self._value_scale["value.mean"] + share * values.mean()
        variance = (1 - share) * self._value_scale["value.unit"] ** 2 + share * np.square(values - mean).mean()
        self._value_scale = {
            "value.unit": np.array(variance**0.5, np.float32),
            "value.mean": np.array(mean, np.float32),
        }

    def _gradient_step(
        self, weights: Array, optimiser: Any, measured: Params, batch: Params, lr: Array
    ) -> tuple[Array, Any, Array]:
        """A step that isn't finite is discarded."""
        gradients, losses = jax.grad(self._loss, has_aux=True)(self._packing.unpack(weights), measured, sharded(batch))
        clipped, norm = adam.clipped(self._packing.pack(gradients, jnp), _MOST_GRAD_NORM)
        direction, stepped = adam.direction(clipped, optimiser, _ADAM_DECAY)
        updated = weights - lr * (direction + self._settings.weight_decay * adam.decaying(weights, stepped)), stepped
        is_finite = jnp.isfinite(norm) & jnp.isfinite(updated[0]).all()
        weights, optimiser = jax.tree.map(
            lambda new, old: jnp.where(is_finite, new, old), updated, (weights, optimiser)
        )
        return weights, optimiser, jnp.append(jnp.where(is_finite, losses, 0.0), ~is_finite)

    def _loss(self, params: Params, measured: Params, batch: Params) -> tuple[Array, Array]:
        obs = under("obs/", batch)
        logits, values = self._network.evaluate(xp, params | measured, obs)
        log_probs = jax.nn.log_softmax(jnp.where(batch["mask"], logits, ILLEGAL))
        searched = batch["policy"]
        policy_loss = (searched * (jnp.log(searched + 1e-12) - log_probs)).sum(1).mean()
        value_loss = jnp.square((values - batch["values"]) / measured["value.unit"]).mean()
        entropy = -(jnp.exp(log_probs) * log_probs).sum(1).mean()
        return policy_loss + value_loss, jnp.stack([policy_loss, value_loss, entropy])

    def _warm_up(self) -> None:
        network = self._network
        size = self._settings.batch
        options = network.distribution.options
        batch = {
            f"obs/{item.name}": np.zeros((size, *item.shape), item.leaf.dtype) for item in network.spec.inputs.items
        }
        batch["mask"] = np.ones((size, options), bool)
        batch["policy"] = np.zeros((size, options), np.float32)
        batch["values"] = np.zeros((size, network.spec.values), np.float32)
        measured = self._normaliser.stats | self._value_scale
        jax.block_until_ready(self._step(self._weights, self._optimiser, measured, batch, 0.0))
