"""What the agents of one behaviour and team see and do."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from gymnasium import spaces

from rollcage.envs.unity.messages import encode_actions
from rollcage.envs.unity.sensors import Sensors
from rollcage.errors import Mismatch
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.compile import MAX_CHOICES, compile_space
from rollcage.spaces.game import Role


class BehaviourName(NamedTuple):
    """The game writes it as `NAME?team=N`. Each name has one policy, for all its teams."""

    name: str
    team: int

    @classmethod
    def parse(cls, text: str) -> Self:
        name, _, team = text.partition("?team=")
        return cls(name, int(team) if team.removeprefix("-").isdecimal() else 0)

    def agent(self, seat: int) -> str:
        return f"team{self.team}_{self.name}_{seat}" if self.team else f"{self.name}_{seat}"


class Behaviour:
    """From its `Brain`, and the first of its agents."""

    def __init__(self, brain: Any, agent: Any, package: str) -> None:
        self.key: str = brain.name
        self.name = BehaviourName.parse(brain.name)
        self.sensors = Sensors(agent.observations, package)
        self.role = Role(self.sensors.space, compile_space(_action_space(brain), "action"))
        self.codec = ActionCodec(self.role.action)

    def masks(self, agents: Sequence[Any]) -> np.ndarray | None:
        """The legal options of each. None if no agent has a mask."""
        forbidden = [agent.forbidden for agent in agents] if self.codec.counts else []
        if not any(forbidden):
            return None
        width = self.codec.mask_width
        data = b"".join([each or bytes(width) for each in forbidden])
        if len(data) != width * len(agents):
            problem = f"An agent's mask doesn't have the {width} options of behaviour '{self.name.name}'."
            raise Mismatch(problem, "Give all agents with one Behavior Name the same branches.")
        return np.frombuffer(data, np.uint8).reshape(-1, width) == 0

    def random_rows(self, count: int, masks: np.ndarray | None, rng: np.random.Generator) -> np.ndarray:
        scores = rng.random((count, self.codec.mask_width)) + (0 if masks is None else masks)
        branches = np.split(scores, np.cumsum(self.codec.counts), axis=1)[:-1]
        reals = rng.uniform(-1, 1, (count, self.codec.reals))
        return np.column_stack([*(each.argmax(axis=1) for each in branches), reals]).astype(np.float32)

    def write_actions(self, rows: np.ndarray, step: Any) -> None:
        """Into a `StepInput`."""
        choices = len(self.codec.counts)
        encoded = encode_actions(rows[:, :choices], rows[:, choices:].clip(-1, 1))
        step.behaviours.add(name=self.key).actions.ParseFromString(encoded)


def _action_space(brain: Any) -> spaces.Space[Any]:
    continuous = brain.actions.continuous
    branches = list(brain.actions.branches)
    if not (continuous or branches):
        continuous, branches = (sum(brain.old_sizes), []) if brain.old_is_continuous else (0, list(brain.old_sizes))
    if not 0 < continuous + sum(branches) <= MAX_CHOICES or continuous < 0 or min(branches, default=1) < 1:
        problem = f"Behaviour '{brain.name}' has {continuous} continuous actions, and the branches {branches}."
        raise Mismatch(problem, "Give it an action in Behavior Parameters, and each branch at least one option.")
    parts: dict[str, spaces.Space[Any]] = {}
    if continuous:
        parts["continuous"] = spaces.Box(-1, 1, (continuous,))
    if branches:
        parts["discrete"] = spaces.MultiDiscrete(branches) if branches[1:] else spaces.Discrete(branches[0])
    return spaces.Dict(parts) if len(parts) > 1 else next(iter(parts.values()))
