"""Refuse a game whose first reset replaces the spaces that it declared, as a policy is by then built for those."""

from collections.abc import Callable
from typing import Any

from rollcage.envs.game import Resetter
from rollcage.errors import Mismatch
from rollcage.spaces.game import GameSpec
from rollcage.spaces.spec import Space


class SpaceCheckingResetter(Resetter):
    """After its first call, it compares the `declared` spec with what `read_spec` gives then."""

    def __init__(self, env: Any, declared: GameSpec, read_spec: Callable[[], GameSpec]) -> None:
        super().__init__(env)
        self._declared = declared
        self._read_spec = read_spec
        self._is_checked = False

    def __call__(self, seed: int | None) -> Any:
        result = super().__call__(seed)
        if not self._is_checked:
            self._check()
            self._is_checked = True
        return result

    def _check(self) -> None:
        try:
            found = self._read_spec()
        except Exception:  # in a match, a game may know the spaces of only those agents that take part
            return
        for index, found_index in zip(self._declared.role_of, found.role_of, strict=True):
            before = self._declared.roles[index]
            after = found.roles[found_index]
            if not (_has_room(before.observation, after.observation) and _has_room(before.action, after.action)):
                raise Mismatch(
                    f"reset() replaced the game's spaces: it declared {before}, and now has {after}.",
                    "Declare the real ones in __init__, or set them to None there to have the first reset's used.",
                )


def _has_room(declared: Space, found: Space) -> bool:
    """A level may narrow a space."""
    if len(declared.leaves) != len(found.leaves):
        return False
    for before, after in zip(declared.leaves, found.leaves, strict=True):
        if before.name != after.name or before.shape != after.shape or before.kind != after.kind:
            return False
        if before.kind != "box" and (before.counts < after.counts).any():
            return False
    return True
