"""Acting with a network and a tree search."""

import contextlib
import random
from collections.abc import Callable, Generator, Iterator, Mapping
from typing import Any

import numpy as np

from rollcage.envs.faults import GameError
from rollcage.envs.generators import remember_global_generators
from rollcage.envs.positions import TURN, Position, Turn
from rollcage.nets.layers import Array, Namespace
from rollcage.policies.actor import Decision, WrappingActor
from rollcage.policies.network import NetworkActor
from rollcage.search.tree import Node, Tree, set_evaluations
from rollcage.spaces.game import AGENT_LEAF
from rollcage.spaces.search import SearchSpec
from rollcage.spaces.spec import Arrays


class SearchActor(WrappingActor):
    """It searches in each row's `Turn`. Its outputs are logits for how good the search found each move."""

    inner: NetworkActor

    def __init__(self, inner: NetworkActor, spec: SearchSpec, seed: int = 0) -> None:
        """`seed` is for the dice of searches that are given no noise."""
        super().__init__(inner, own_noise=1)
        self.spec = spec
        self._rng = random.Random(seed)

    def decide(
        self,
        xp: Namespace,
        obs: Mapping[str, Array],
        mask: Array | None,
        state: Mapping[str, Array],
        noise: Array | None,
    ) -> Decision:
        outputs = np.full((len(obs[TURN]), self.distribution.options), -1000.0, np.float32)
        rows = [row for row, turn in enumerate(obs[TURN]) if turn]  # any other plays in a match that doesn't count
        trees = self.search(
            {name: array[rows] for name, array in obs.items()},
            None if mask is None else mask[rows],
            None if noise is None else noise[rows],
            lambda row, tree: tree.search(self.spec.simulations),
        )
        for row, tree in zip(rows, trees, strict=True):
            outputs[row, tree.root.options] = tree.scores()
        return Decision(self.distribution.pick(np, outputs, None, mask, noise), outputs, dict(state), {})

    def search(
        self,
        obs: Mapping[str, Array],
        mask: np.ndarray | None,
        noise: np.ndarray | None,
        strategy: Callable[[int, Tree], Iterator[Node]],
    ) -> list[Tree]:
        """A tree for each row, grown by what `strategy` makes of its number. All their new nodes share a batch."""
        turns: list[Turn] = list(obs[TURN])
        masks = np.ones((len(turns), self.distribution.options), bool) if mask is None else mask
        leaves = [name for name in obs if name not in (TURN, AGENT_LEAF)]
        unit = float(self.inner.params["value.unit"])
        trees = []
        for row, turn in enumerate(turns):
            root = self._root_at(
                turn, Position(None, turn.agent, {name: obs[name][row] for name in leaves}, masks[row])
            )
            rng = self._rng if noise is None or not self.spec.game.has_dice else random.Random(noise[row].tobytes())
            trees.append(Tree(root, turn.lookahead, self.spec, unit, rng))
        self._evaluate([tree.root for tree in trees if not tree.root.values])
        with contextlib.ExitStack() as searching:
            if self.spec.game.has_dice or self.spec.game.way == "replay":
                searching.callback(remember_global_generators())
            searches = [_in_turn(turn, trees[row], strategy(row, trees[row])) for row, turn in enumerate(turns)]
            for each in searches:
                searching.callback(each.close)  # whatever happens, each game is put back
            while waiting := [(each, node) for each in searches if (node := next(each, None))]:
                searches = [each for each, _ in waiting]
                self._evaluate([node for _, node in waiting])
        return trees

    def _root_at(self, turn: Turn, position: Position) -> Node:
        return Node(position)

    def _evaluate(self, nodes: list[Node]) -> None:
        if not nodes:
            return
        positions = [node.position for node in nodes]
        obs: Arrays = {name: np.array([each.obs[name] for each in positions]) for name in positions[0].obs}
        obs[AGENT_LEAF] = np.array([each.mover for each in positions])
        set_evaluations(nodes, *self.inner.network.evaluate(np, self.inner.params, obs))


def _in_turn(turn: Turn, tree: Tree, search: Iterator[Node]) -> Generator[Node, Any, None]:
    try:
        with turn.lookahead.trying(turn.copy, turn.agent) as state:
            tree.root.position = tree.root.position._replace(state=state)
            yield from search
    except GameError as error:
        if not turn.on_error:
            raise
        turn.on_error(error)
