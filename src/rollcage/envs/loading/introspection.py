"""Learn from a game what its attributes don't say, by playing it as little as possible.

A game that ignores its seed plays differently after an extra reset, so we look for a sign before we play.
"""

import contextlib
from typing import Any

import numpy as np

from rollcage.envs.game import Resetter, split_step
from rollcage.envs.lists import has_items, split_list_reset
from rollcage.errors import Mismatch
from rollcage.signatures import parameters_of
from rollcage.spaces.actions import ActionCodec, numpy_choice
from rollcage.spaces.compile import compile_space
from rollcage.spaces.values import Reader

_JOINT_ACTION_NAMES = {"actions", "action_n", "actions_n", "action_list", "agents_action", "joint_action", "acts"}


class Introspection:
    """One game before its first match."""

    def __init__(self, env: Any) -> None:
        self.env = env
        unwrapped = getattr(env, "unwrapped", env)
        self._inner = unwrapped if hasattr(unwrapped, "step") else env
        self.has_reset = False
        self._result: Any = None

    def reset_once(self) -> Any:
        """What reset() gave, calling it only if that hasn't been done."""
        if not self.has_reset:
            self.has_reset = True
            self._result = Resetter(self.env)(None)
        return self._result

    def spaces_by_agent(self) -> list[tuple[Any, Any]] | None:
        """Each agent's two spaces, if the game deals in lists with an item per agent."""
        observation = self._declared("observation")
        action = self._declared("action")
        if observation is None or action is None:
            return None
        count = self._count()
        if count and not isinstance(observation, list) and self._observes_once_for_each(observation, count):
            is_listed = isinstance(action, list) and len(action) == count
            return [(observation, action[index] if is_listed else action) for index in range(count)]
        observations = _parts_of(observation)
        actions = _parts_of(action)
        if len(observations) < 2 or len(observations) != len(actions):
            return None
        pairs = list(zip(observations, actions, strict=True))
        if getattr(self.env, "observation_space", None) is None:  # declared in the plural alone
            return pairs
        are_alike = all(repr(pair) == repr(pairs[0]) for pair in pairs)
        has_sign = count == len(pairs) or isinstance(observation, list) or are_alike or self._takes_joint_action()
        # With one reward and one flag, these are the parts of a single agent's spaces.
        return pairs if has_sign and self._answers_with_lists(actions) else None

    def _declared(self, kind: str) -> Any:
        space = getattr(self.env, f"{kind}_space", None)
        if space is not None and not callable(space):
            return space
        plural = getattr(self.env, f"{kind}_spaces", None)
        return list(plural) if isinstance(plural, list | tuple) else None

    def _count(self) -> int | None:
        names = ["num_agents", "n_agents"]
        if self.has_reset or hasattr(self._inner, "agents") or self._takes_joint_action():
            names.append("n")  # by itself, it is more often the size of a board
        for name in names:
            count = getattr(self._inner, name, None)
            if isinstance(count, int | np.integer) and count > 1:
                return int(count)
        return None

    def _takes_joint_action(self) -> bool:
        return bool(_JOINT_ACTION_NAMES & parameters_of(self._inner.step).keys())

    def _observes_once_for_each(self, space: Any, count: int) -> bool:
        try:
            reader = Reader(compile_space(space, "observation"))
        except Mismatch:
            return False
        result = self.reset_once()
        obs, _ = split_list_reset(result, count)
        if reader.fits(result) or reader.fits(obs):
            return False
        return has_items(obs, count) and all(map(reader.fits, obs))

    def _answers_with_lists(self, action_spaces: list[Any]) -> bool:
        codecs = [ActionCodec(compile_space(space, "action")) for space in action_spaces]
        actions = [codec.for_game(np.zeros((1, codec.width), np.float32), numpy_choice)[0] for codec in codecs]
        self.reset_once()
        with contextlib.suppress(Exception):  # the move may be illegal, and real play reports any other error
            _, reward, terminated, truncated, _ = split_step(self.env.step(actions))
            return any(has_items(value, len(actions)) for value in (reward, terminated, truncated))
        return False


def _parts_of(space: Any) -> list[Any]:
    parts = getattr(space, "spaces", space)
    return list(parts) if isinstance(parts, list | tuple) else []
