"""Self-play's search in a JAX game: every copy of a batch at once, in one compiled call to mctx."""

from typing import Any

import jax
import jax.numpy as jnp
import mctx
import numpy as np

from rollcage.device.compiling import compile_for_device
from rollcage.device.namespace import xp
from rollcage.device.selection import configure
from rollcage.envs.batched.jax_rules import Position, Rules
from rollcage.nets.distribution import ILLEGAL
from rollcage.nets.layers import Array, Params
from rollcage.nets.network import Network
from rollcage.search.gumbel import MOST_CONSIDERED
from rollcage.spaces.game import AGENT_LEAF
from rollcage.spaces.search import SearchSpec
from rollcage.spaces.values import Reader


def search_batch(
    network: Network, spec: SearchSpec, params: Params, lookahead: Any, key: np.ndarray
) -> list[np.ndarray]:
    """The fields of `Searched`, with a row for each copy."""
    made_for = str(network.spec.to_json()), spec
    if made_for not in lookahead.compiled:
        configure()
        lookahead.compiled[made_for] = compile_for_device(_Search(network, spec, lookahead.rules))
    return jax.device_get(lookahead.compiled[made_for](params, lookahead.positions(), key))


class _Search:
    """mctx has one value for each node, the mover's, so the others' are taken to follow from it.

    With dice, each move of a tree is rolled once.
    """

    def __init__(self, network: Network, spec: SearchSpec, rules: Rules) -> None:
        self._network = network
        self._spec = spec
        self._rules = rules
        self._reader = Reader(self._rules.spec.roles[0].observation)

    def __call__(self, params: Params, positions: Position, key: Array) -> tuple[Array, Array, Array]:
        logits, value = self._evaluate(params, positions)
        found = mctx.gumbel_muzero_policy(
            params,
            key,
            mctx.RootFnOutput(prior_logits=logits, value=value, embedding=(positions.state, _movers(positions))),
            self._step,
            self._spec.simulations,
            invalid_actions=None if positions.mask is None else ~positions.mask,
            max_num_considered_actions=min(MOST_CONSIDERED, logits.shape[1]),
        )
        own = jnp.take_along_axis(found.search_tree.summary().qvalues, found.action[:, None], axis=1)
        game = self._spec.game
        return found.action, found.action_weights, own * np.array([1.0] + [game.coupling] * (len(game.agents) - 1))

    def _step(self, params: Params, key: Array, options: Array, before: Any) -> tuple[Any, Any]:
        state, movers = before
        positions, result = jax.vmap(self._rules.step)(jax.random.split(key, len(options)), state, options)
        logits, value = self._evaluate(params, positions)
        rewards = jnp.asarray(result.rewards, jnp.float32).reshape(len(options), -1)
        discount = self._spec.gamma * jnp.where(_movers(positions) == movers, 1.0, self._spec.game.coupling)
        output = mctx.RecurrentFnOutput(
            reward=jnp.take_along_axis(rewards, movers[:, None], axis=1)[:, 0],
            discount=jnp.where(result.terminated, 0.0, discount),
            prior_logits=logits,
            value=value,
        )
        after = jax.tree.map(lambda new, like: jnp.asarray(new, like.dtype), positions.state, state)
        return output, (after, _movers(positions))

    def _evaluate(self, params: Params, positions: Position) -> tuple[Array, Array]:
        parts = self._reader.parts(positions.obs)
        obs = {leaf.name: part.reshape(-1, *leaf.shape).astype(leaf.dtype) for leaf, part in parts}
        logits, values = self._network.evaluate(xp, params, obs | {AGENT_LEAF: _movers(positions)})
        return logits if positions.mask is None else jnp.where(positions.mask, logits, ILLEGAL), values[:, 0]


def _movers(positions: Position) -> Array:
    if positions.mover is None:
        return jnp.zeros(len(jax.tree.leaves(positions.obs)[0]), jnp.int32)
    return positions.mover.astype(jnp.int32)
