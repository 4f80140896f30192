"""Fit a demonstration that was recorded before its game gained or lost observations or actions."""

import numpy as np

from rollcage.data.demos import Demonstration
from rollcage.nets.transfer import action_labels, places_in
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import Role
from rollcage.spaces.spec import Leaf


class SpaceAdapter:
    """Values that the recording lacks are zero, or the nearest that their bounds allow. New options are masked."""

    def __init__(self, old: Role, new: Role) -> None:
        self._role = new
        self._old = ActionCodec(old.action)
        self._new = ActionCodec(new.action)
        self._old_options, _ = action_labels(self._old)
        self._options, _ = action_labels(self._new)
        self._kept = {
            leaf.name for leaf in new.observation.leaves if _carries_over(old.observation.by_name.get(leaf.name), leaf)
        }
        self._kept_actions = {
            leaf.name for leaf in new.action.leaves if _carries_over(old.action.by_name.get(leaf.name), leaf)
        }
        self.has_overlap = bool(self._kept and self._kept_actions)

    def refit(self, episode: Demonstration) -> Demonstration | None:
        """None if it takes an action that the game no longer has."""
        steps = len(episode.actions)
        rows = steps + episode.has_final
        obs = {
            leaf.name: _filled(leaf, rows, episode.obs[leaf.name] if leaf.name in self._kept else None)
            for leaf in self._role.observation.leaves
        }
        taken = self._old.decode(episode.actions)
        actions = {
            leaf.name: _filled(leaf, steps, taken[leaf.name] if leaf.name in self._kept_actions else None)
            for leaf in self._role.action.leaves
        }
        if any(
            ((actions[leaf.name] < leaf.low) | (actions[leaf.name] > leaf.high)).any()
            for leaf in self._new.choice_leaves
        ):
            return None
        encoded = self._new.encode(actions)
        masks = self._masks(episode.masks, encoded)
        if key := self._role.mask_leaf:
            obs[key][:steps] = masks.reshape(obs[key][:steps].shape)
        return episode._replace(obs=obs, actions=encoded, masks=masks)

    def _masks(self, old: np.ndarray, actions: np.ndarray) -> np.ndarray:
        """The player couldn't have chosen a new option, so not choosing it says nothing."""
        masks = np.pad(old, ((0, 0), (0, 1)))[:, places_in(self._old_options, self._options)]
        first_options = np.cumsum([0, *self._new.counts], dtype=np.int64)[:-1]
        taken = first_options + actions[:, : len(first_options)].astype(np.int64)
        np.put_along_axis(masks, taken, True, axis=1)  # of a new choice, the option that was filled in
        return masks


def _carries_over(old: Leaf | None, new: Leaf) -> bool:
    """A vector may change its length; a table or an image must keep its shape."""
    if old is None or (old.kind, old.dtype.kind, len(old.shape)) != (new.kind, new.dtype.kind, len(new.shape)):
        return False
    return old.shape == new.shape or len(new.shape) <= 1 + new.has_slots


def _filled(leaf: Leaf, rows: int, old: np.ndarray | None) -> np.ndarray:
    values = np.zeros((rows, *leaf.shape), leaf.dtype)
    values[:] = np.clip(0, leaf.low, leaf.high)
    if old is not None:
        shared = tuple(slice(min(sides)) for sides in zip(old.shape, values.shape, strict=True))
        values[shared] = old[shared]
    return np.minimum(values, leaf.high).astype(leaf.dtype) if leaf.is_count else values
