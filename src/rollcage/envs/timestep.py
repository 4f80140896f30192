"""dm_env and TF-Agents, which both answer with a TimeStep."""

from typing import Any

import numpy as np

from rollcage.envs.game import Adapter, method_of
from rollcage.envs.rules import TERMINATED, TRUNCATED
from rollcage.envs.single import AGENT
from rollcage.errors import Mismatch, brief
from rollcage.spaces.compile import compile_role
from rollcage.spaces.game import GameSpec
from rollcage.spaces.values import read_number

_LAST = 2  # StepType.LAST in both libraries


class TimeStepGame(Adapter):
    """The adapter for one agent whose `reset()` and `step()` return a TimeStep."""

    def __init__(self, env: Any) -> None:
        super().__init__(env)
        self._is_tf_agents = hasattr(env, "time_step_spec")
        if self._is_tf_agents and getattr(env, "batched", False) and (env.batch_size or 1) > 1:
            raise Mismatch("This TF-Agents environment is batched.", "Pass a single one, and set --envs for copies.")
        self._action_spec = env.action_spec()
        role = compile_role(env.observation_spec(), self._action_spec)
        self.spec = GameSpec.of("TF-Agents" if self._is_tf_agents else "dm_env", {AGENT: role})
        self._masks = method_of(env, "action_masks")
        self._get_info = method_of(env, "get_info")

    def begin(self, seed: int | None) -> None:
        # DeepMind Control has no seed argument after construction, but lays its generator open.
        generator = getattr(getattr(self.env, "task", None), "random", None)
        if seed is not None and isinstance(generator, np.random.RandomState):
            generator.seed(seed)
        self._show(self._checked(self.seeded_reset(seed), "reset"))

    def step(self) -> bool:
        seat = self.seats[0]
        time_step = self._checked(self.env.step(_like(self._action_spec, seat.action)), "step")
        seat.pay(0.0 if time_step.reward is None else time_step.reward)
        if read_number(time_step.step_type, "step type") != _LAST:
            self._show(time_step)
            return False
        goes_on = time_step.discount is not None and read_number(time_step.discount, "discount") > 0
        seat.end(TRUNCATED if goes_on else TERMINATED, time_step.observation, self._info())
        return True

    def render(self) -> Any:
        physics = getattr(self.env, "physics", None)
        if physics and not hasattr(self.env, "render"):
            return physics.render(camera_id=0)
        return super().render()

    def _show(self, time_step: Any) -> None:
        self.seats[0].see(time_step.observation, self._info(), self._masks() if self._masks else None)

    def _info(self) -> Any:
        try:
            return self._get_info() if self._get_info else None
        except NotImplementedError:
            self._get_info = None
            return None

    @staticmethod
    def _checked(time_step: Any, call: str) -> Any:
        if not hasattr(time_step, "step_type"):
            raise Mismatch(f"{call}() returned {brief(time_step)}.", "Return a TimeStep, as this API requires.")
        return time_step


def _like(spec: Any, action: Any) -> Any:
    """The action with the spec's own containers and dtypes, which these libraries check."""
    if isinstance(spec, dict):
        return {key: _like(part, action[key]) for key, part in spec.items()}
    if isinstance(spec, tuple | list):
        parts = [_like(part, value) for part, value in zip(spec, action, strict=True)]
        return type(spec)(*parts) if hasattr(spec, "_fields") else type(spec)(parts)
    return np.asarray(action, getattr(spec.dtype, "as_numpy_dtype", spec.dtype))
