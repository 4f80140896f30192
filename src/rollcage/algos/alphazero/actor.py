"""How AlphaZero plays while it trains."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from rollcage.envs.positions import TURN, Position, Turn
from rollcage.nets.layers import Array, Namespace
from rollcage.policies.actor import Decision
from rollcage.policies.network import NetworkActor
from rollcage.policies.search import SearchActor
from rollcage.search.gumbel import chosen_move, improved_logits, sequential_halving
from rollcage.search.tree import Node, Tree
from rollcage.spaces.search import SearchSpec
from rollcage.spaces.spec import Arrays


class Searched(NamedTuple):
    """What the searches of one tick found, with a row for each."""

    options: np.ndarray  # that they chose
    policy: np.ndarray  # [row, option], improved
    values: np.ndarray  # [row, agent] of those options, beginning with the mover's own


class SelfPlayActor(SearchActor):
    """Its extras are what the network is to learn. A few early moves are random, so that it meets every opening."""

    def __init__(self, inner: NetworkActor, spec: SearchSpec, random_opening: float, is_jax: bool) -> None:
        super().__init__(inner, spec)
        self.extras = {"policy": self.distribution.options, "values": len(spec.game.agents), "is_random": 1}
        self.extra_noise += 1
        self._random_opening = random_opening
        self._is_jax = is_jax
        self._subtrees: dict[int, Node] = {}  # by lookahead: below the move that was last chosen in it

    def initial_state(self, batch: int) -> Arrays:
        return {"moves": np.zeros((batch, 1), np.float32)}

    def decide(
        self,
        xp: Namespace,
        obs: Mapping[str, Array],
        mask: Array | None,
        state: Mapping[str, Array],
        noise: Array | None,
    ) -> Decision:
        assert noise is not None, "self-play has no greedy form"
        searched = self._search_compiled(obs, noise) if self._is_jax else self._search_stepwise(obs, mask, noise)
        is_random = np.exp(-np.exp(-noise[:, -1:])) < self._random_opening * 0.5 ** state["moves"]
        at_random = self.distribution.pick(np, np.zeros_like(searched.policy), None, mask, noise)
        extras = {"policy": searched.policy, "values": searched.values, "is_random": is_random}
        rows = np.where(is_random, at_random, searched.options[:, None])
        return Decision(rows, searched.policy, {"moves": state["moves"] + 1}, extras)

    def _search_stepwise(self, obs: Mapping[str, Array], mask: np.ndarray | None, noise: np.ndarray) -> Searched:
        def gumbel(row: int, tree: Tree) -> list[float]:
            return noise[row, tree.root.options].tolist()

        def strategy(row: int, tree: Tree) -> Iterator[Node]:
            return sequential_halving(tree, gumbel(row, tree), self.spec.simulations)

        trees = self.search(obs, mask, noise, strategy)
        logits = np.full((len(trees), self.distribution.options), -np.inf, np.float32)
        options = []
        values = []
        for row, (tree, turn) in enumerate(zip(trees, obs[TURN], strict=True)):
            root = tree.root
            move = chosen_move(root, gumbel(row, tree))
            logits[row, root.options] = improved_logits(root)
            options.append(root.options[move])
            by_agent = root.mean_values(move)
            values.append(by_agent[turn.agent :] + by_agent[: turn.agent])
            if subtree := tree.below(move):
                self._subtrees[id(turn.lookahead)] = subtree
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return Searched(np.array(options), odds / odds.sum(axis=1, keepdims=True), np.array(values, np.float32))

    def _root_at(self, turn: Turn, position: Position) -> Node:
        """The last search has often been here already, and the game's steps are what a search costs."""
        subtree = self._subtrees.pop(id(turn.lookahead), None)
        return subtree if subtree and subtree.position.seen() == position.seen() else Node(position)

    def _search_compiled(self, obs: Mapping[str, Array], noise: np.ndarray) -> Searched:
        from rollcage.algos.alphazero.compiled import search_batch

        turns: list[Turn] = obs[TURN].tolist()
        batches = list(dict.fromkeys(turn.lookahead for turn in turns))
        key = noise[0, -2:].view(np.uint32)
        found = [search_batch(self.inner.network, self.spec, self.inner.params, batch, key) for batch in batches]
        rows = [batches.index(turn.lookahead) for turn in turns], [turn.copy for turn in turns]
        return Searched(*(np.stack(each)[rows] for each in zip(*found, strict=True)))
