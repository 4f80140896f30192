"""What a policy makes of an observation: its input, the odds that it gives each action, and its value."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from rollcage.algos.interface import Decisions, value_function
from rollcage.lineup.lineup import SLOT
from rollcage.nets.inputs import Inputs
from rollcage.policies.saved import SavedPolicy
from rollcage.runs.checkpoints import Checkpoint
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.spec import Arrays

if TYPE_CHECKING:
    from rollcage.watching.moments import Moment


class Estimate(NamedTuple):
    """In the game's own rewards."""

    value: float | None = None
    of_options: np.ndarray | None = None  # where the policy chooses by those


@dataclass(frozen=True)
class Thought:
    """Of one decision."""

    logits: np.ndarray  # of each option
    reals: np.ndarray  # [3, row]: the likeliest action, and a deviation below and above it
    estimate: Estimate


class Mind:
    """Thinks a policy's decisions through again, away from the game, so that playing carries no extra load."""

    def __init__(self, name: str, saved: SavedPolicy, checkpoint: Checkpoint) -> None:
        self._actor = saved.actor()
        self._codec = ActionCodec(saved.role.action)
        self._critic = value_function(checkpoint, name)
        # Noise of zeros is greedy. So one batch gives the likeliest action and its spread, whatever the algorithm.
        options = self._codec.mask_width
        reals = self._codec.reals
        self._noise = np.zeros((3 if reals else 1, options + reals + self._actor.extra_noise), np.float32)
        self._noise[1:2, options : options + reals] = -1
        self._noise[2:3, options : options + reals] = 1

    @property
    def inputs(self) -> Inputs:
        return self._actor.inputs

    def initial_state(self) -> Arrays:
        return self._actor.initial_state(1)

    def think(self, obs: Arrays, mask: np.ndarray | None, action: np.ndarray, state: Arrays) -> tuple[Thought, Arrays]:
        """Also returns the state that it has once it has taken `action`."""
        count = len(self._noise)
        batch = {name: np.asarray(array)[None] for name, array in obs.items()}
        decision = self._actor.decide(
            np,
            {name: array.repeat(count, axis=0) for name, array in batch.items()},
            None if mask is None or not mask.size else mask[None].repeat(count, axis=0),
            {name: array.repeat(count, axis=0) for name, array in state.items()},
            self._noise,
        )
        after = self._actor.after_action({name: array[:1] for name, array in decision.state.items()}, action[None])
        estimate = Estimate()
        if values := self._critic and self._critic.values(np, Decisions(batch, action[None], state, after)):
            estimate = Estimate(float(values.value[0]), None if values.of_options is None else values.of_options[0])
        return Thought(decision.outputs[0, : self._codec.mask_width], decision.rows, estimate), after

    def processed(self, obs: Arrays) -> Arrays:
        """The leaves that it reads: clipped, shrunk, and vectors on the scale that its network gets."""
        prepared = self.inputs.prepare(np, {name: np.asarray(array)[None] for name, array in obs.items()})
        seen = {}
        for item in self.inputs.items:
            values = prepared[item.name][0]
            if not item.is_spatial and item.leaf.kind == "box" and not item.leaf.is_count:
                values = self._actor.scaled(item.name, values.astype(np.float32))
            seen[item.name] = values
        return seen


class Minds:
    """Adds thoughts to the moments of one copy, which must come in order, because policies may remember."""

    def __init__(self) -> None:
        self._mind_of: Callable[[int], Mind | None] = lambda player: None
        self._states: dict[int, Arrays] = {}  # by agent

    def load(self, checkpoint: Checkpoint | None, players: Sequence[str]) -> None:
        """Take a checkpoint's weights. `players` are the names that moments refer to by number."""
        keys = _keys_of(players, checkpoint.policies if checkpoint else {})
        built: dict[int, Mind] = {}

        def mind_of(player: int) -> Mind | None:
            if checkpoint and player in keys and player not in built:
                built[player] = Mind(keys[player], checkpoint.policies[keys[player]], checkpoint)
            return built.get(player)

        self._mind_of = mind_of
        if checkpoint and checkpoint.trained and checkpoint.trained[0] in players:
            mind_of(players.index(checkpoint.trained[0]))  # the first critic takes a second to import: not in mid-match

    def think(self, moment: "Moment") -> "Moment":
        for agent, sight in moment.sights.items():
            sight.mind = mind = self._mind_of(sight.player)
            if mind and sight.action is not None:
                state = mind.initial_state() if sight.is_first or agent not in self._states else self._states[agent]
                sight.thought, self._states[agent] = mind.think(sight.obs, sight.mask, sight.action, state)
        return moment


def _keys_of(players: Sequence[str], policies: Mapping[str, SavedPolicy]) -> dict[int, str]:
    """Where each player's weights are in a checkpoint. Players who share a name are its snapshots, in order."""
    keys = {}
    for player, name in enumerate(players):
        snapshot = f"{name}{SLOT}{players[:player].count(name)}"
        if key := next((key for key in (name, snapshot) if key in policies), None):
            keys[player] = key
    return keys
