"""What a second core adds on CartPole-v1. The gain is small beside a shared machine's noise, so it takes many turns."""

from collections.abc import Iterator

from cases.ppo import GAME, OURS
from harness import Row, medians, ours, versus


def run() -> Iterator[Row]:
    one, two, overlapped = medians(
        lambda: ours(1, GAME, 2, **OURS),
        lambda: ours(2, GAME, 2, **OURS),
        lambda: ours(2, GAME, 2, **OURS | {"ppo": OURS["ppo"] | {"overlap": True}}),
        repeats=9,
    )
    yield versus("Two cores against one, 8 × 128", two, one, 1.3)
    yield versus("The same with `ppo.overlap=true`", overlapped, one)
