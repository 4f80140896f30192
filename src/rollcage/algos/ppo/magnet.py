"""A slow average of a policy's own weights, which the policy is drawn towards (Sokota et al., 2023).

Rivals with secrets otherwise chase each other in circles. An entropy bonus damps that too, but it moves the policy
that they settle at away from the equilibrium, which a magnet that follows them does not.
"""

import numpy as np

from rollcage.algos.common.flat import Packing
from rollcage.algos.ppo.update import PPOBatch, PPOUpdate
from rollcage.device.compiling import compile_for_device
from rollcage.nets.layers import Array, Params
from rollcage.spaces.spec import Arrays

# It lags by so many updates, and by this share of those so far. With no lag at first, a policy can grow sure of itself
# within a few updates, and never recover.
_FIRST_LAG = 10
_LAG = 0.1


class Magnet:
    """`stored` is what `arrays` gave, if the run had one."""

    def __init__(self, update: PPOUpdate, packing: Packing, stored: Arrays) -> None:
        self._log_probs = compile_for_device(update.log_probs)
        self._packing = packing
        self._updates = int(stored.get("magnet.updates", 0))
        self._weights = packing.from_stored("magnet", stored) if self._updates else np.zeros(packing.size, np.float32)

    def follow(self, weights: Array) -> None:
        """Once for each update."""
        share = np.float32(1 / (_FIRST_LAG + _LAG * self._updates) if self._updates else 1)
        self._updates += 1
        self._weights = self._weights + share * (np.asarray(weights) - self._weights)

    def log_probs(self, stats: Params, batch: PPOBatch) -> Array:
        return self._log_probs(self._weights, stats, batch)

    def arrays(self) -> Arrays:
        return self._packing.to_stored("magnet", self._weights) | {"magnet.updates": np.array(self._updates)}
