"""Read an observation's action mask from under a wrapper that flattens or drops it."""

from typing import Any

from rollcage.envs.layers import ACTIONS, Stack, acts_alike, own_attribute, space_of
from rollcage.envs.masks import mask_key


class _MaskTap:
    """Stands under a wrapper that hides an observation's mask, and keeps the latest."""

    def __init__(self, env: Any, key: str) -> None:
        self.env = env
        self._key = key
        self._obs: Any = None

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "env"), name)

    def reset(self, *args: Any, **kwargs: Any) -> Any:
        return self._keep(self.env.reset(*args, **kwargs))

    def step(self, action: Any) -> Any:
        return self._keep(self.env.step(action))

    def step_wait(self) -> Any:
        return self._keep(self.env.step_wait())

    def mask(self) -> Any:
        return self._obs[self._key]

    def mask_of(self, agent: Any) -> Any:
        obs = self.env.observe(agent) if hasattr(self.env, "observe") else self._obs[agent]
        return obs[self._key]

    def _keep(self, result: Any) -> Any:
        self._obs = result[0] if isinstance(result, tuple) else result
        return result


def expose_hidden_mask(stack: Stack) -> None:
    """Where a wrapper flattens or drops an observation's mask, give the game an `action_masks()` that reads it."""
    for copy in stack.copies:
        expose_hidden_mask(copy)
    if any(own_attribute(layer.env, "action_masks") for layer in stack.layers):
        return
    for outer, layer in zip(stack.layers, stack.layers[1:], strict=False):
        if (
            not (outer.is_wrapper and outer.inner)
            or outer.changes == {ACTIONS}
            or mask_key(space_of(outer.env, "observation"))
        ):
            return
        if (key := mask_key(space_of(layer.env, "observation"))) and acts_alike(stack.env, layer.env):
            tap = _MaskTap(layer.env, key)
            setattr(outer.env, outer.inner, tap)
            stack.env.action_masks = tap.mask_of if hasattr(stack.env, "possible_agents") else tap.mask
            return
