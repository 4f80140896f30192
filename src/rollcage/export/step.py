"""One step of a policy as a game calls it, from raw observations to actions. Every format is made from this."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple, cast

import numpy as np

from rollcage.export.sampling import Noise
from rollcage.nets.graph import Graph
from rollcage.nets.layers import Array, Namespace
from rollcage.nets.tracing import Tracer
from rollcage.policies.actor import Decision
from rollcage.policies.levels import slip_width, with_slips
from rollcage.policies.network import NetworkActor
from rollcage.policies.saved import SavedPolicy
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import AGENT_LEAF
from rollcage.spaces.spec import Space

AGENT = "agent"
MASK = "mask"
NOISE = "noise"
LEVEL = "level"
SLIPS = "slips"
EVALUATION = "evaluation"  # for a search: the logits, and then each agent's value


class Origin(NamedTuple):
    """What an export needs to know of the policy's run."""

    name: str
    steps: int
    has_siblings: bool  # the run trained other policies too
    action_repeat: int | None  # None if the run left it to the game
    wrappers: tuple[str, ...]  # ASCII text for each that was around the game, innermost first
    action_names: tuple[str, ...] = ()
    real_time: float | None = None
    env: str | None = None
    env_args: Mapping[str, Any] = {}
    network_strength: str = ""  # of a policy that searches, for a file that doesn't


class StepOutput(NamedTuple):
    """What one step gives."""

    actions: Mapping[str, Array]  # by leaf, as the game takes them
    outputs: Array  # a logit for every option, then a mean for every real number
    mask: Array | None  # the one that applied
    state: Mapping[str, Array]
    unslipped: Array  # the action rows at full strength
    rows: Array
    evaluation: Array | None = None  # of a policy that searches


class Level(NamedTuple):
    """Of one step, with a row for each episode."""

    level: Array
    slips: Array  # uniform numbers


class PolicyStep:
    """What a policy takes and gives, under the names that exported files use, and the arithmetic in between."""

    def __init__(self, saved: SavedPolicy, origin: Origin, is_greedy: bool) -> None:
        self.saved = saved
        self.takes_level = False  # even in a format whose every input is required
        self.search = saved.search
        self.origin = origin
        self.role = saved.role.seeing_actions(0)  # those are part of its state
        self.is_greedy = is_greedy  # unless a call says otherwise
        self.drops_items = saved.drops_items
        self.actor = saved.actor()
        self.codec = ActionCodec(saved.role.action)
        self.noise = Noise(self.codec.mask_width, self.codec.reals, self.actor.extra_noise)
        self.slip_width = slip_width(self.actor.distribution)
        self.state = self.actor.initial_state(1)
        has_choices = self.codec.mask_width > 0
        # The observation leaf that masks the actions.
        self.mask_leaf = saved.role.mask_leaf if has_choices else None
        # Whether the game gave its masks apart from the observation.
        self.takes_mask = saved.masked and has_choices and not self.mask_leaf
        read = {item.name for item in self.actor.inputs.items} | {self.mask_leaf}
        # From each leaf to its name in a graph. Leaves that the policy ignores have none.
        self.obs_names = {leaf: name for leaf, name in _names("obs", self.role.observation).items() if leaf in read}
        if self.role.agents:
            self.obs_names[AGENT_LEAF] = AGENT
        self.action_names = _names("action", self.role.action)

    def __call__(
        self,
        xp: Namespace,
        obs: Mapping[str, Array],
        mask: Array | None,
        state: Mapping[str, Array],
        noise: Array | None,
        level: Level | None = None,
    ) -> StepOutput:
        """Through the lines that act in training."""
        if self.mask_leaf:
            observed = obs[self.mask_leaf].reshape(-1, self.codec.mask_width).astype(bool)
            mask = observed if mask is None else xp.where(mask, observed, False)
        evaluation = None
        if self.search:  # one pass gives both
            logits, values = cast(NetworkActor, self.actor).network.evaluate(xp, self.actor.params, obs)
            decision = Decision(self.actor.distribution.pick(xp, logits, None, mask, noise), logits, {}, {})
            evaluation = xp.concatenate([logits, values], axis=1)
        else:
            decision = self.actor.decide(xp, obs, mask, state, noise)
        rows = decision.rows
        after = decision.state
        if level:
            rows = with_slips(xp, self.actor.distribution, decision, mask, noise, *level)
            after = self.actor.after_action(xp, after, rows)
        if any(leaf.dtype != np.float32 for leaf in self.codec.real_leaves):
            rows = rows.astype(np.float64)  # float32 would round their bounds
        return StepOutput(self.codec.decode(rows), decision.outputs, mask, after, decision.rows, rows, evaluation)

    @cached_property
    def graph(self) -> Graph:
        """It takes a mask whenever one could apply, since a game may forbid actions that it didn't in training."""
        return self.trace(masked=self.codec.mask_width > 0, samples=True, has_levels=True, evaluates=bool(self.search))

    def trace(self, masked: bool, samples: bool, has_levels: bool = False, evaluates: bool = False) -> Graph:
        tracer = Tracer()
        leaves = self.role.observation.by_name
        obs = {
            leaf: tracer.input(name, leaves[leaf].shape, leaves[leaf].dtype) for leaf, name in self.obs_names.items()
        }
        mask = tracer.input(MASK, [self.codec.mask_width], bool) if masked else None
        state = {
            name: tracer.input(f"state/{name}", zeros.shape[1:], zeros.dtype) for name, zeros in self.state.items()
        }
        noise = self.noise_input(tracer) if samples else None
        level = None
        if has_levels:
            level = Level(tracer.input(LEVEL, [1], np.float32), tracer.input(SLIPS, [self.slip_width], np.float32))
        result = self(tracer, obs, mask, state, noise, level)
        outputs = self.to_outputs(result.actions, result.state)
        if evaluates and result.evaluation is not None:
            outputs[EVALUATION] = result.evaluation
        return tracer.graph(outputs)

    def noise_input(self, tracer: Tracer) -> Array:
        """The graph takes uniform numbers from 0 to 1, or zeros to play greedily."""
        return self.noise.from_uniform(tracer, tracer.input(NOISE, [self.noise.uniform_width], np.float32))

    def to_inputs(self, obs: Mapping[str, Array], state: Mapping[str, Array]) -> dict[str, Array]:
        """Under a traced graph's names."""
        inputs = {name: obs[leaf] for leaf, name in self.obs_names.items()}
        return inputs | {f"state/{name}": array for name, array in state.items()}

    def to_outputs(self, actions: Mapping[str, Array], state: Mapping[str, Array]) -> dict[str, Array]:
        outputs = {name: actions[leaf] for leaf, name in self.action_names.items()}
        return outputs | {f"next_state/{name}": state[name] for name in self.state}


def _names(prefix: str, space: Space) -> dict[str, str]:
    """The prefix keeps an observation key such as `action` or `mask` apart from ours."""
    return {name: space.label(name, prefix) for name in space.by_name}
