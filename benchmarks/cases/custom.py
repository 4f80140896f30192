"""PPO with a custom encoder in place of the built-in MLP, on one core."""

from collections.abc import Iterator

from cases.ppo import GAME, OURS
from harness import Row, ours, race, versus


def run() -> Iterator[Row]:
    def custom(name: str) -> dict[str, object]:
        return {"hidden": [], "encoders": {"obs": f"custom_nets.py:{name}"}}

    built_in, shared, twin = race(
        ours(1, GAME, **OURS), ours(1, GAME, **OURS, net=custom("MLP")), ours(1, GAME, **OURS, net=custom("TwinMLP"))
    )
    yield versus("Custom 64×64 encoder, against the built-in MLP", shared, built_in, 0.8)
    yield versus("Two of them, as the built-in actor and critic have", twin, built_in, 0.8)
