"""What comes before a run that plays: open the game, try it, size the run and build its learners."""

import contextlib
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from rollcage.algos.interface import Plan, algorithm
from rollcage.console.progress import Working
from rollcage.console.text import counted
from rollcage.data.demos import DemoDataset
from rollcage.errors import InputError
from rollcage.importing import import_quickly
from rollcage.probing.independence import IndependenceProbe
from rollcage.probing.probe import ProbeResult, probe_game
from rollcage.rollouts.game import OpenGame, open_game
from rollcage.runs.feed import announced
from rollcage.runs.replays import FaultReplays
from rollcage.settings.cloning import CloningSettings
from rollcage.training.copies import TrainingCopies
from rollcage.training.hooks.acting import WayOfActing
from rollcage.training.hooks.best import BestCheckpoint
from rollcage.training.hooks.curriculum import CurriculumHook
from rollcage.training.hooks.diagnosis import Diagnosing
from rollcage.training.hooks.evaluation import PeriodicEvaluation
from rollcage.training.hooks.feed import FeedHook
from rollcage.training.hooks.hook import Training
from rollcage.training.hooks.level_replay import LevelReplay
from rollcage.training.hooks.levels import LevelScores
from rollcage.training.hooks.rating import Ratings
from rollcage.training.hooks.recording import RecordingHook
from rollcage.training.hooks.rivals import Rivals
from rollcage.training.hooks.scores import FairReturns
from rollcage.training.learners import Learners
from rollcage.training.online import OnlineTraining
from rollcage.training.roster import Roster
from rollcage.training.sizing import plan_run
from rollcage.training.trainable import Setup
from rollcage.workers.priority import learning_behind_play

if TYPE_CHECKING:
    from rollcage.training.demonstrations import OnlineDemonstrations


@contextlib.contextmanager
def start_online(setup: Setup, episodes: Any) -> Iterator[OnlineTraining]:
    """`episodes` are demonstrations built in Python."""
    assert setup.source
    data = open_demonstrations(setup, episodes)
    with (
        setup.stop.listening(),
        announced(setup.path),
        open_game(setup.source, setup.settings, setup.events, setup.stop, meanwhile=_configure_jax) as game,
        contextlib.closing(data) if data else contextlib.nullcontext(),
    ):
        setup.events.replays = FaultReplays(setup.path, game.source, game.spec, setup.settings)
        game.hold_out(setup.settings.held_out)
        probe = probe_with_room(game, data)

        from rollcage.device.selection import on_best_device

        build = partial(_build_learners, setup, game, probe, data)
        learners = on_best_device(setup.settings.device, build, setup.events.warn)
        settings = learners.plan.settings
        copies = TrainingCopies(setup, game, learners.plan, learners.training_job())
        with (
            learning_behind_play() if settings.real_time else contextlib.nullcontext(),
            contextlib.closing(_with_hooks(Training(setup, settings, game, probe, learners, copies))) as training,
        ):
            yield training


def _with_hooks(training: Training) -> OnlineTraining:
    scores = FairReturns(training)
    rivals = Rivals(training)
    stages = CurriculumHook(training, scores)
    best = BestCheckpoint(training, stages, scores, rivals)
    # Each comes after those whose results it reads.
    training.hooks += (
        RecordingHook(training),
        scores,
        rivals,
        stages,
        Diagnosing(training, stages),
        WayOfActing(training, rivals, best),
        Ratings(training, rivals, best),
        PeriodicEvaluation(training, best),
        best,
        LevelReplay(training),
        LevelScores(training),
        FeedHook(training, stages),
    )
    return OnlineTraining(training, stages, best)


def _configure_jax() -> None:
    """Its import is slow, and a game in this process may use it."""
    import_quickly("rollcage.device.selection").configure()


def open_demonstrations(setup: Setup, episodes: Any) -> "OnlineDemonstrations | None":
    if episodes is None and setup.settings.data is None:
        if setup.saved.learners.had_demonstrations:
            setup.events.warn(
                "This run learned from demonstrations, and goes on without them. To keep them, pass data."
            )
        elif setup.settings.bc != CloningSettings():
            raise InputError("The bc settings choose among demonstrations, but there are none.\n  Give --data too.")
        return None

    from rollcage.training.demonstrations import OnlineDemonstrations  # it brings in Arrow

    return OnlineDemonstrations(setup, episodes)


def probe_with_room(game: OpenGame, data: "OnlineDemonstrations | None") -> ProbeResult:
    """The game's lists get slots for the longest in the demonstrations too."""
    if data and game.settings.max_items is None:
        game.make_room(data.data.capacity(game.spec))
    return probe_game(game)


def prepare_roster(
    setup: Setup, game: OpenGame, plan: Plan, probe: ProbeResult, data: "OnlineDemonstrations | None"
) -> tuple[Roster, dict[str, DemoDataset]]:
    """With their demonstrations. `check` calls this too, so any refusal that needs no compiling belongs here."""
    if plan.settings.level_seeds:
        game.check_level_seeds()
    algo = algorithm(plan.settings.algo)
    roster = Roster(algo, game.spec, plan, setup, probe)
    settings = plan.settings

    copies = counted(settings.envs, "copy", "copies")
    workers = counted(settings.workers, "worker") if settings.workers else "this process"
    setup.console.tell(f"Game: {game.source.label} ({probe.game_info.dialect}), {copies} in {workers}\n  {game.spec}")
    if not (settings.wait_for_resets or settings.real_time) and settings.workers > 1:
        setup.console.tell("  A copy that is loading holds up nobody, so runs won't repeat exactly (wait_for_resets).")
    for name, line in roster.describe().items():
        setup.console.tell(f"Policy '{name}': {line}")
    demos = data.fill(roster.spec, roster.demo_datasets()) if data else {}
    for dataset in demos.values():
        algo.check_demonstrations(plan, dataset)
    return roster, demos


def _build_learners(setup: Setup, game: OpenGame, probe: ProbeResult, data: "OnlineDemonstrations | None") -> Learners:
    from rollcage.device.selection import on_cpu, use_cpu

    plan = plan_run(algorithm(setup.settings.algo), game.settings, game, probe, on_gpu=not on_cpu())
    if plan.prefers_cpu and setup.settings.device == "auto":
        setup.console.tell("Using the CPU, which is quicker than a GPU for so small a network (device).")
        use_cpu()
    roster, demos = prepare_roster(setup, game, _with_copies_apart(plan, game, probe), probe, data)
    with Working("Compiling", setup.console):
        return Learners(roster, setup, probe.game_info, game.calls, demos)


def _with_copies_apart(plan: Plan, game: OpenGame, probe: ProbeResult) -> Plan:
    settings = plan.settings
    instances = settings.envs // game.copies_per_instance(settings.envs, settings.workers)
    if instances == 1 or not settings.faults.check_copies or game.spec.seeded_at_launch or settings.real_time:
        return plan
    verdict = IndependenceProbe(game, probe.seconds_per_tick).keep_apart(instances, settings.workers)
    if verdict.warning:
        game.events.warn(verdict.warning)
    return plan.with_settings(workers=verdict.workers)
