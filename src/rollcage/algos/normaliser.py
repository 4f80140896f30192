"""The running mean and deviation behind an encoder's standardisation."""

import numpy as np

from rollcage.nets.encoder import Encoder
from rollcage.spaces.spec import Arrays

_EPSILON = 1e-8
_MOST_SAMPLES = 2**20  # of an image's pixels per batch; more would change nothing


class Normaliser:
    """Sums are kept in float64: readings such as 5000 ± 0.01 would lose their variance in float32."""

    def __init__(self, encoder: Encoder, saved: Arrays | None = None) -> None:
        self._items = [
            (item, encoder.normalised[item.name]) for item in encoder.inputs.items if item.name in encoder.normalised
        ]
        self.stats = encoder.init_stats()
        self._moments: Arrays = {}
        for _, key in self._items:
            size = len(self.stats[f"{key}.mean"])
            self._moments |= {
                f"{key}.count": np.zeros(()),
                f"{key}.centre": np.zeros(size),
                f"{key}.variance": np.zeros(size),
            }
        if saved:
            self.stats = {key: saved[key] for key in self.stats}
            self._moments = {key: saved[key] for key in self._moments}

    def arrays(self) -> Arrays:
        """What a policy keeps: the statistics that it uses, and the moments to carry on from."""
        return self.stats | self._moments

    def update(self, obs: Arrays, rows: np.ndarray | slice = slice(None)) -> None:
        """Take in the chosen rows of [row, *shape] observations."""
        stats, moments = dict(self.stats), dict(self._moments)
        for item, key in self._items:
            x = obs[item.name][rows]
            if not len(x):
                continue
            if item.encoder != "mlp":
                x = item.channels_last(np, x[:: 1 + x.size // _MOST_SAMPLES])
            count, centre, variance = (moments[f"{key}.{name}"] for name in ("count", "centre", "variance"))
            x = x.reshape(-1, len(centre)).astype(np.float64)
            mean = np.ones(len(x)).dot(x) / len(x)  # a product is several times quicker than `mean` down columns
            x -= mean
            total, shift = count + len(x), mean - centre
            centre = centre + shift * (len(x) / total)
            variance = (count * variance + np.einsum("ij,ij->j", x, x) + shift**2 * (count * len(x) / total)) / total
            moments |= {f"{key}.count": np.asarray(total), f"{key}.centre": centre, f"{key}.variance": variance}
            stats |= {
                f"{key}.mean": centre.astype(np.float32),
                f"{key}.scale": ((variance + _EPSILON) ** -0.5).astype(np.float32),
            }
        self.stats, self._moments = stats, moments
