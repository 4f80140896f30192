"""ML-Agents' trainer files, as Rollcage settings. No key is ignored in silence."""

from rollcage.settings.mlagents.translation import is_trainer_file, translate

__all__ = ["is_trainer_file", "translate"]
