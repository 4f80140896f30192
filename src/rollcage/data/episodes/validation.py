"""Check an episode from any source against a role's spaces, and get it into the arrays that a learner takes."""

import contextlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from rollcage.data.demos import Demonstration
from rollcage.data.episodes.episode import Episode
from rollcage.errors import Mismatch, brief
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.compile import MAX_DEPTH, compile_role
from rollcage.spaces.fitting import resize_role, resize_space
from rollcage.spaces.game import Role
from rollcage.spaces.spec import MASK_KEY, Arrays, Space
from rollcage.spaces.text import USUAL_BYTES
from rollcage.spaces.values import Reader, length_of, squeezed


class EpisodeValidator:
    """Reads episodes for one role, and raises `Mismatch` at any that the role couldn't have played."""

    def __init__(self, role: Role) -> None:
        self.role = role
        self._codec = ActionCodec(role.action)
        self._observations = Reader(role.observation)
        self._actions = Reader(role.action, "action")
        self._first_options = np.cumsum([0, *self._codec.counts], dtype=np.int64)[:-1]

    @property
    def overflows(self) -> list[str]:
        """A warning for each list that has had more items than slots."""
        return list(self._observations.overflows.values())

    def read(self, episode: Episode) -> Demonstration:
        obs = by_leaf(self._observations, episode.observations)
        actions = by_leaf(self._actions, episode.actions)
        steps = len(next(iter(actions.values())))
        _check_lengths("Action", actions, steps, most=steps)
        _check_lengths("Observation", obs, steps, most=steps + 1)
        rows = self._codec.encode(actions)
        mask = self._mask(episode, obs, steps)
        taken = self._first_options + rows[:, : len(self._first_options)].astype(np.int64)
        legal = np.take_along_axis(mask, taken, axis=1).all(axis=1)
        if not legal.all():
            problem = f"The action of step {legal.argmin()} is one that its mask forbids."
            raise Mismatch(problem, "Pair each action with the observation and mask from before it.")
        return Demonstration(obs, rows, mask, _rewards(episode, steps), bool(episode.terminated))

    def _mask(self, episode: Episode, obs: Arrays, steps: int) -> np.ndarray:
        given = episode.masks
        width = self._codec.mask_width
        if given is None and self.role.mask_leaf:
            given = obs[MASK_KEY]
        if given is None and episode.infos is not None:
            given = [info.get(MASK_KEY) if isinstance(info, Mapping) else None for info in episode.infos]
        if given is None or not width or not steps:
            return np.ones((steps, width), bool)
        if not isinstance(given, Sequence | np.ndarray) or not steps <= len(given) <= steps + 1:
            raise Mismatch(f"The masks are {brief(given)}.", f"Give one for each of the {steps} actions.")
        if isinstance(given, np.ndarray) and given.shape[1:] == (width,) and np.isin(given, (0, 1)).all():
            return given[:steps].astype(bool)
        return np.stack([np.ones(width, bool) if row is None else self._codec.read_mask(row) for row in given[:steps]])


def _rewards(episode: Episode, steps: int) -> np.ndarray | None:
    """None unless there is a finite one for each action. Cloning needs none."""
    try:
        rewards = np.asarray(episode.rewards, np.float32).reshape(steps)
    except (TypeError, ValueError):
        return None
    return rewards if np.isfinite(rewards).all() else None


def _check_lengths(what: str, arrays: Arrays, steps: int, most: int) -> None:
    for name, array in arrays.items():
        if not steps <= len(array) <= most:
            problem = f"{what} '{name}' has {len(array)} steps, but the episode has {steps} actions."
            raise Mismatch(problem, "Give one observation for each action, and perhaps a final one.")


def by_leaf(reader: Reader, values: Any) -> Arrays:
    """[step, *shape] for each leaf, from arrays nested like the space or from a list of steps."""
    space = reader.space
    if isinstance(values, list) and not isinstance(space.tree, str):
        steps = [reader.read(value) for value in values]
        parts = [(leaf, [step[leaf.name] for step in steps]) for leaf in space.leaves]
    else:
        parts = list(reader.parts(values, has_rows=True))
    arrays = {}
    for leaf, part in parts:
        array = reader.to_array(leaf, part)
        if not array.ndim or (len(array) and squeezed(array.shape[1:]) != squeezed(leaf.shape)):
            problem = f"{reader.purpose.capitalize()} '{leaf.name}' has shape {array.shape}, but the space is {leaf}."
            wanted = ", ".join(map(str, ("steps", *leaf.shape)))
            raise Mismatch(problem, f"Give shape ({wanted}), or name another game.")
        arrays[leaf.name] = reader.cast(leaf, array.reshape(len(array), *leaf.shape))
        reader.check_finite(leaf, arrays[leaf.name])
    return arrays


def capacity_for(episodes: Sequence[Episode], space: Space) -> int:
    """Slots enough for every list in the episodes that fit this space, and no fewer than it has."""
    reader = Reader(space)
    for episode in episodes if space.capacity else ():
        with contextlib.suppress(Mismatch):  # it is another role's, or is refused when it is read in earnest
            by_leaf(reader, episode.observations)
        if reader.overflows:
            return capacity_for(episodes, resize_space(space, 2 * space.capacity))
    return space.capacity


def guess_role(episodes: Sequence[Episode]) -> Role:
    """The plainest spaces that hold these episodes."""
    observations = _guess([episode.observations for episode in episodes], is_action=False)
    actions = _guess([episode.actions for episode in episodes], is_action=True)
    role = compile_role(observations, actions)
    return resize_role(role, capacity_for(episodes, role.observation))


def _guess(values: list[Any], is_action: bool, depth: int = 0) -> Any:
    """`values` holds one part of the space, for each episode."""
    values = [value for value in values if not isinstance(value, list) or value]
    try:
        sample = values[0][0] if isinstance(values[0], list) else values[0]
        if not is_action and depth < MAX_DEPTH and _varies_in_length(values):
            items = [item for steps in values for step in steps for item in step]
            item = _as_space(_guess([items], is_action, depth + 1))
            return spaces.Sequence(item, stack=isinstance(sample, np.ndarray))
        if isinstance(sample, Mapping | tuple) and depth < MAX_DEPTH:
            keys = sample if isinstance(sample, Mapping) else range(len(sample))
            children = {key: _guess([_part(value, key) for value in values], is_action, depth + 1) for key in keys}
            is_one_list = _is_stacked_list(values, children)
            if is_one_list:
                children = {key: child.feature_space for key, child in children.items()}
            whole = children if isinstance(sample, Mapping) else tuple(children.values())
            return spaces.Sequence(_as_space(whole), stack=True) if is_one_list else whole
        return _guess_leaf(np.concatenate([np.asarray(value) for value in values]), is_action)
    except Mismatch:
        raise
    except (ValueError, TypeError, LookupError):
        problem = f"The episodes' {'actions' if is_action else 'observations'} aren't numbers of one shape."
        remedy = "Give each the same keys and shapes, or name the game to learn which differs."
        raise Mismatch(problem, remedy) from None


def _varies_in_length(values: list[Any]) -> bool:
    """From step to step of one episode. Episodes that differ only from each other are more likely a mistake."""
    if not all(isinstance(steps, list) for steps in values):
        return False
    if any(length_of(step) is None for steps in values for step in steps):
        return False
    return any(len(set(map(len, steps))) > 1 for steps in values)


def _is_stacked_list(values: list[Any], children: dict[Any, Any]) -> bool:
    """Whether the parts are all arrays that grow and shrink together."""
    are_lists = all(isinstance(child, spaces.Sequence) and child.stack for child in children.values())
    if len(children) < 2 or not are_lists or not all(isinstance(steps, list) for steps in values):
        return False
    return all(len({len(step[key]) for key in children}) == 1 for steps in values for step in steps)


def _as_space(guessed: Any) -> spaces.Space[Any]:
    if isinstance(guessed, dict):
        return spaces.Dict([(key, _as_space(child)) for key, child in guessed.items()])
    return spaces.Tuple(map(_as_space, guessed)) if isinstance(guessed, tuple) else guessed


def _guess_leaf(rows: np.ndarray, is_action: bool) -> spaces.Space[Any]:
    shape = rows.shape[1:]
    if not (is_action or shape) and isinstance(rows[0], str):
        return spaces.Text(max(USUAL_BYTES, *(len(each.encode(errors="replace")) for each in rows)))
    low = rows.min(axis=0)
    high = rows.max(axis=0)
    if is_action and rows.dtype.kind == "f":
        return spaces.Box(np.float32(np.nan_to_num(low)), np.float32(np.nan_to_num(high)), shape, np.float32)
    if is_action and rows.dtype.kind == "b":
        return spaces.MultiBinary(shape) if shape else spaces.Discrete(2)
    if rows.dtype.kind in "iu" and (is_action or not shape):
        start = np.minimum(low, 0).astype(np.int64)
        kind = spaces.MultiDiscrete if shape else spaces.Discrete
        return kind(high + 1 - start, start=start[()])
    if rows.dtype == np.uint8:
        return spaces.Box(0, 255, shape, np.uint8)
    return spaces.Box(-np.inf, np.inf, shape, np.float32)


def _part(value: Any, key: Any) -> Any:
    return [step[key] for step in value] if isinstance(value, list) else value[key]
