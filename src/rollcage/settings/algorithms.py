"""The list of algorithms. Each has a package of its name in `algos`, and a section of its name in the settings."""

import importlib

from rollcage.settings.traits import AlgorithmTraits

DEFAULT_ALGORITHM = "ppo"
ALGORITHMS: dict[str, AlgorithmTraits] = {
    name: importlib.import_module(f"rollcage.algos.{name}.settings").TRAITS
    for name in ("ppo", "sac", "dqn", "dreamer", "alphazero", "bc")
}


def readers_of(setting: str) -> list[str]:
    """The algorithms that read a setting, or a whole section."""
    top = setting.partition(".")[0]
    readers = [name for name, traits in ALGORITHMS.items() if top == name or top in traits.reads]
    return [name for name in readers or ALGORITHMS if setting not in ALGORITHMS[name].ignores]
