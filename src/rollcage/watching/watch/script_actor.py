"""The actor that plays a recorded match again. It is alone here because each worker imports it."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from rollcage.policies.scripted import RandomActor
from rollcage.spaces.game import Role
from rollcage.spaces.spec import Arrays


class ScriptActor(RandomActor):
    """Takes one seat's actions in order. Once they run out, or one is illegal, it plays at random."""

    def __init__(self, role: Role, rows: Sequence[np.ndarray]) -> None:
        super().__init__(role)
        self._rows = deque(rows)

    def step(
        self, obs: Arrays, mask: np.ndarray | None, state: Arrays, noise: np.ndarray | None
    ) -> tuple[np.ndarray, Arrays, Arrays]:
        actions, extras, state = super().step(obs, mask, state, noise)
        if self._rows and (mask is None or self._is_legal(self._rows[0], mask[0])):
            actions[0] = self._rows.popleft()
        else:
            self._rows.clear()
        return actions, extras, state

    def _is_legal(self, row: np.ndarray, mask: np.ndarray) -> bool:
        counts = self.codec.counts
        first_options = np.cumsum([0, *counts])[:-1]
        return bool(mask[row[: len(counts)].astype(np.int64) + first_options].all())
