"""RLlib and Tune YAML, with the key names of 1.x and 2.x, as Rollcage settings. No key is ignored in silence."""

from rollcage.settings.rllib.translation import experiment_in, translate

__all__ = ["experiment_in", "translate"]
