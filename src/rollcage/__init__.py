"""Rollcage: point it at your game and it trains.

The names in `__all__` are the public API. Every submodule is private.
"""

from typing import TYPE_CHECKING, Any

from rollcage.importing import import_quickly

if TYPE_CHECKING:
    from rollcage.data.episodes import Episode, read_episodes
    from rollcage.dry_run.api import CheckResult, check
    from rollcage.errors import InputError, RollcageError, RunError
    from rollcage.evaluation.api import cross_play, evaluate
    from rollcage.evaluation.elo import Rating
    from rollcage.evaluation.ladder import Ladder, rate
    from rollcage.evaluation.matches import Evaluation, Group
    from rollcage.export.policy import export_policy
    from rollcage.playtesting.api import playtest
    from rollcage.playtesting.replaying import Replayed, replay
    from rollcage.playtesting.results import Bug, LevelResult, Playtest
    from rollcage.policies.policy import Policy
    from rollcage.runs.matches import EpisodeSummary
    from rollcage.runs.policy import load
    from rollcage.runs.state import Score
    from rollcage.training.api import resume, train
    from rollcage.training.callbacks import Callback, Control
    from rollcage.training.result import Run

__version__ = "0.2.0"

__all__ = [
    "Bug",
    "Callback",
    "CheckResult",
    "Control",
    "Episode",
    "EpisodeSummary",
    "Evaluation",
    "Group",
    "InputError",
    "Ladder",
    "LevelResult",
    "Playtest",
    "Policy",
    "Rating",
    "Replayed",
    "RollcageError",
    "Run",
    "RunError",
    "Score",
    "check",
    "cross_play",
    "evaluate",
    "export_policy",
    "load",
    "playtest",
    "rate",
    "read_episodes",
    "replay",
    "resume",
    "train",
]

# The one table of public names. Each is imported on first use, so that `--help` and workers start quickly and `load`
# never brings in JAX.
_HOMES = {
    "dry_run.api": ("CheckResult", "check"),
    "runs.state": ("Score",),
    "runs.matches": ("EpisodeSummary",),
    "errors": ("InputError", "RollcageError", "RunError"),
    "evaluation.api": ("cross_play", "evaluate"),
    "evaluation.elo": ("Rating",),
    "evaluation.ladder": ("Ladder", "rate"),
    "evaluation.matches": ("Evaluation", "Group"),
    "export.policy": ("export_policy",),
    "playtesting.api": ("playtest",),
    "playtesting.replaying": ("Replayed", "replay"),
    "playtesting.results": ("Bug", "LevelResult", "Playtest"),
    "policies.policy": ("Policy",),
    "data.episodes": ("Episode", "read_episodes"),
    "runs.policy": ("load",),
    "training.api": ("resume", "train"),
    "training.callbacks": ("Callback", "Control"),
    "training.result": ("Run",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_quickly(f"rollcage.{module}"), name)
    raise AttributeError(f"module 'rollcage' has no attribute '{name}'")


def __dir__() -> list[str]:
    return __all__
