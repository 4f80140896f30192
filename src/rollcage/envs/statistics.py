"""Numbers that a game reports of itself, apart from any episode."""

from typing import Literal, NamedTuple


class Statistic(NamedTuple):
    """The values that one name has had, and how to sum them up."""

    kind: Literal["mean", "latest", "sum"]
    total: float
    samples: int = 1

    @property
    def value(self) -> float:
        return self.total / self.samples if self.kind == "mean" else self.total

    def after(self, earlier: "Statistic | None") -> "Statistic":
        if earlier is None or self.kind == "latest":
            return self
        return Statistic(self.kind, earlier.total + self.total, earlier.samples + self.samples)
