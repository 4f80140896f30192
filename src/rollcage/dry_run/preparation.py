"""What `train` does before its first update, short of compiling, for the sake of its refusals."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from rollcage.algos.interface import Plan, algorithm
from rollcage.console.messages import Console
from rollcage.data.replay.hindsight import ACHIEVED, DESIRED, has_goals, try_goal_methods
from rollcage.envs.loading.source import Source
from rollcage.probing.probe import ProbeResult
from rollcage.probing.random_play import PlayBudget, RandomPlay
from rollcage.rollouts.game import OpenGame, open_game
from rollcage.runs.events import EventLog
from rollcage.runs.stats import RunStats
from rollcage.settings.algorithms import ALGORITHMS, DEFAULT_ALGORITHM
from rollcage.settings.tree import Settings
from rollcage.signals import StopRequest
from rollcage.training.opening import open_demonstrations, prepare_roster
from rollcage.training.sizing import plan_run
from rollcage.training.trackers import check_trackers
from rollcage.training.trainable import Setup

if TYPE_CHECKING:
    from rollcage.training.demonstrations import OnlineDemonstrations

_TICKS = 4


class DryRun(NamedTuple):
    """A run whose game is open, and which has no folder of its own."""

    setup: Setup
    game: OpenGame
    data: "OnlineDemonstrations | None"


@contextlib.contextmanager
def open_dry_run(source: Source, settings: Settings, episodes: Any, events: EventLog) -> Iterator[DryRun]:
    check_trackers(settings)
    plays = ALGORITHMS[settings.algo].plays
    with contextlib.ExitStack() as stack:
        folder = Path(tempfile.gettempdir())  # for demonstrations' nameless files, which even a kill can't leave behind
        setup = Setup(folder, source, settings, None, RunStats(), events, Console(quiet=True), StopRequest())
        if not plays:
            from rollcage.training.cloning import check_cloning  # it brings in Arrow

            check_cloning(setup, episodes)
        data = open_demonstrations(setup, episodes) if plays else None
        if data:
            stack.callback(data.close)
        yield DryRun(setup, stack.enter_context(open_game(source, settings, events)), data)


def plan_dry_run(run: DryRun, probe: ProbeResult) -> Plan:
    """A clone has no plan, so it gets the default algorithm's."""
    setup, game, data = run
    _require_device(game.settings.device, setup.events)
    plays = ALGORITHMS[game.settings.algo].plays
    settings = game.settings if plays else game.settings.model_copy(update={"algo": DEFAULT_ALGORITHM})
    plan = plan_run(algorithm(settings.algo), settings, game, probe, on_gpu=False)
    if plays:
        prepare_roster(setup, game, plan, probe, data)
        _try_optional_methods(plan, game)
    return plan


def _require_device(device: str, events: EventLog) -> None:
    if device == "gpu":  # any other falls back on the CPU
        from rollcage.device.selection import on_best_device

        on_best_device(device, lambda: None, events.warn)


def _try_optional_methods(plan: Plan, game: OpenGame) -> None:
    """The game's methods that only some settings call: `state`, and those of hindsight."""
    keep_state = plan.global_state and game.spec.state is not None
    if not (plan.relabels or keep_state):
        return
    inputs = tuple(algorithm(plan.settings.algo).inputs(plan, role) for role in game.spec.roles)
    play = RandomPlay.probing(game, _TICKS, strict=True, keep_state=keep_state, inputs=inputs)
    for chunk in next(play.within(PlayBudget())).chunks:
        if plan.relabels and has_goals(inputs[chunk.role]) and chunk.valid.any():
            try_goal_methods(game.calls, chunk.obs[ACHIEVED][chunk.valid], chunk.obs[DESIRED][chunk.valid])
