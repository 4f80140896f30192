"""What a policy makes of an observation: its input, the odds that it gives each action, and its value."""

from dataclasses import dataclass, replace

import numpy as np

from rollcage.algos.interface import Decisions, value_function
from rollcage.lineup.lineup import SLOT
from rollcage.runs.checkpoints import Checkpoint
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.spec import Arrays
from rollcage.watching.frames import AgentFrame, Frame, PlayerName


@dataclass(frozen=True)
class PolicyOutput:
    """For one agent at one frame. At an episode's end there is no decision, and so only the `inspector`."""

    inspector: "PolicyInspector"
    logits: np.ndarray | None = None  # of each option
    reals: np.ndarray | None = None  # [3, row]: the likeliest action, and a deviation below and above it
    value: float | None = None  # in the game's own rewards
    option_values: np.ndarray | None = None  # where the policy chooses by those
    lacks_memory: bool = False  # the policy remembers, and earlier steps weren't seen, so its decision is unknown


class PolicyInspector:
    """Runs a policy's decisions again, away from the game, so that playing carries no extra load."""

    def __init__(self, checkpoint: Checkpoint, name: str) -> None:
        saved = checkpoint.policies[name]
        self.actor = saved.actor()
        self._action_leaves = saved.role.action_leaves
        self._critic = value_function(checkpoint, name)
        codec = ActionCodec(saved.role.action)
        self._options = options = codec.mask_width
        # Noise of zeros is greedy. So one batch gives the likeliest action and its spread, whatever the algorithm.
        self._noise = np.zeros((3 if codec.reals else 1, options + codec.reals + self.actor.extra_noise), np.float32)
        self._noise[1:2, options : options + codec.reals] = -1
        self._noise[2:3, options : options + codec.reals] = 1

    def inspect(self, seen: AgentFrame, state: Arrays) -> tuple[PolicyOutput, Arrays]:
        """Also returns the actor's state once it has taken the frame's action."""
        if seen.action is None:
            return PolicyOutput(self), state
        count = len(self._noise)
        obs = _as_batch(seen.obs) | {name: state[name] for name in self._action_leaves}
        decision = self.actor.decide(
            np,
            {name: array.repeat(count, axis=0) for name, array in obs.items()},
            None if seen.mask is None or not seen.mask.size else seen.mask[None].repeat(count, axis=0),
            {name: array.repeat(count, axis=0) for name, array in state.items()},
            self._noise,
        )
        action = seen.action[None]
        after = self.actor.after_action(np, {name: array[:1] for name, array in decision.state.items()}, action)
        value = option_values = None
        if values := self._critic and self._critic.values(np, Decisions(obs, action, state, after)):
            value = float(values.value[0])
            option_values = None if values.of_options is None else values.of_options[0]
        return PolicyOutput(self, decision.outputs[0, : self._options], decision.rows, value, option_values), after

    def processed(self, obs: Arrays) -> Arrays:
        """The leaves that it reads: clipped, shrunk, and vectors on the scale that its network gets."""
        items = tuple(item for item in self.actor.inputs.items if item.name not in self._action_leaves)
        prepared = replace(self.actor.inputs, items=items).prepare(np, _as_batch(obs))
        seen = {}
        for item in items:
            values = prepared[item.name][0]
            if not item.is_spatial and item.leaf.kind == "box" and not item.leaf.is_count:
                values = self.actor.scaled(item.name, values.astype(np.float32))
            seen[item.name] = values
        return seen


class LineupInspector:
    """Inspects the frames of one copy, which must come in order, because policies may remember."""

    def __init__(self) -> None:
        self._checkpoint: Checkpoint | None = None
        self._inspectors: dict[str, PolicyInspector] = {}
        self._states: dict[int, Arrays] = {}  # by agent

    def inspect(self, frame: Frame, checkpoint: Checkpoint | None) -> dict[int, PolicyOutput]:
        """By agent, for those whose weights the checkpoint has."""
        if checkpoint is not self._checkpoint:
            self._checkpoint = checkpoint
            self._inspectors = {}
        outputs = {}
        for agent, seen in frame.agents.items():
            if inspector := self._inspector_of(seen.player):
                outputs[agent] = self._inspect_agent(agent, seen, inspector)
        return outputs

    def _inspect_agent(self, agent: int, seen: AgentFrame, inspector: PolicyInspector) -> PolicyOutput:
        state = self._states.pop(agent, None)
        if seen.is_first or seen.follows_gap or state is None:
            state = inspector.actor.initial_state(1)
            if state and not seen.is_first:
                return PolicyOutput(inspector, lacks_memory=True)
        output, self._states[agent] = inspector.inspect(seen, state)
        return output

    def _inspector_of(self, player: PlayerName) -> PolicyInspector | None:
        for name in (player.policy, f"{player.policy}{SLOT}{player.snapshot}"):
            if self._checkpoint and name in self._checkpoint.policies:
                if name not in self._inspectors:
                    self._inspectors[name] = PolicyInspector(self._checkpoint, name)
                return self._inspectors[name]
        return None


def _as_batch(obs: Arrays) -> Arrays:
    return {name: np.asarray(array)[None] for name, array in obs.items()}
