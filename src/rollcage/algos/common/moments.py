"""A running mean and variance, in NumPy or in JAX."""

from typing import NamedTuple

from rollcage.nets.layers import Array


class RunningMoments(NamedTuple):
    """Of one value, or of each column."""

    samples: Array
    mean: Array
    variance: Array

    def merged(self, new: "RunningMoments") -> "RunningMoments":
        """Of both sets of values together (Chan et al., 1979). `new` must have some."""
        samples = self.samples + new.samples
        share = new.samples / samples
        shift = new.mean - self.mean
        variance = (1 - share) * self.variance + share * new.variance + share * (1 - share) * shift**2
        return RunningMoments(samples, self.mean + share * shift, variance)
