"""`train` and `resume`: settle the settings, claim the folder, and hand over to the loop."""

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from rollcage.console.messages import Console
from rollcage.console.text import counted, duration, number, quoted
from rollcage.envs.loading.source import Source, source_for
from rollcage.errors import InputError, brief
from rollcage.files import rename, writing
from rollcage.rollouts.growth import ListOutgrown, Outgrown, SeatsOutgrown
from rollcage.runs.checkpoints import Checkpoint, Checkpoints
from rollcage.runs.config import for_new_run, for_resume, write_config
from rollcage.runs.events import EventLog
from rollcage.runs.fingerprint import run_fingerprint
from rollcage.runs.folder import CONFIG, EVENTS, METRICS, RunFolder, locked, new_run
from rollcage.runs.jsonl import rewind
from rollcage.runs.remembered import recall, remember
from rollcage.runs.stats import WINDOW, RunStats
from rollcage.runs.stored_game import code_named_by, source_of_run, with_moved_wrappers
from rollcage.settings.algorithms import ALGORITHMS
from rollcage.settings.tree import Settings
from rollcage.signals import StopRequest
from rollcage.training.callbacks import Callback
from rollcage.training.limits import spent_budget
from rollcage.training.opening import start_online
from rollcage.training.result import Run, TrainingInterrupted, run_result
from rollcage.training.trackers import check_trackers, open_trackers
from rollcage.training.trainable import Setup, Trainable
from rollcage.training.trainer import Trainer


def train(
    env: Any = None,
    algo: str | None = None,
    steps: int | None = None,
    out: str | os.PathLike[str] | None = None,
    *,
    callbacks: Sequence[Callback] = (),
    quiet: bool = False,
    **settings: Any,
) -> Run:
    """Train on a game. Ctrl-C saves the run and then raises KeyboardInterrupt.

    Args:
        env: A Gymnasium id, `file.py:Name`, a class, a factory, an instance, or a YAML file of settings.
        algo: The algorithm, such as "ppo" (the default) or "sac".
        steps: Decisions to train for.
        out: A new or empty folder. By default, a new one under `runs/`.
        callbacks: Hooks into the run.
        quiet: Show only warnings and faults.
        **settings: Any setting, such as `envs=4` or `ppo={"lr": 1e-3}`.
    """
    changes = _given(settings, algo=algo, steps=steps)
    episodes = take_episodes(changes)
    env, resolved = for_new_run(env, changes)
    source = None if env is None else source_for(env, resolved)
    callbacks = _checked(callbacks)
    console = Console(quiet)
    with new_run(None if out is None else Path(out), source.label if source else "clone") as path:
        console.tell(f"Run: {path}")
        return _run(path, source, resolved, None, episodes, callbacks, console)


def resume(
    run: str | os.PathLike[str],
    steps: int | None = None,
    env: Any = None,
    *,
    callbacks: Sequence[Callback] = (),
    quiet: bool = False,
    **settings: Any,
) -> Run:
    """Carry a run on from its latest checkpoint. The games begin new episodes.

    Args:
        run: The run's folder.
        steps: A new total, counted from the start of the run.
        env: The game, where the run can't find it.
        callbacks: Hooks into the run.
        quiet: Show only warnings and faults.
        **settings: Changes to its settings.
    """
    path = _folder_to_resume(run)
    console = Console(quiet)
    changes = _given(settings, steps=steps)
    episodes = take_episodes(changes)
    with locked(path):
        console.tell(f"Run: {path}")
        rewind(path / EVENTS)
        checkpoint = _checkpoint_to_resume(path)
        resolved = for_resume(path, checkpoint, changes)
        game, resolved = recall(path, env, with_moved_wrappers(path, resolved, checkpoint))
        plays = ALGORITHMS[resolved.algo].plays
        if plays and checkpoint and (finished := _already_done(path, checkpoint, resolved, console)):
            return finished
        source = None
        if plays or (not checkpoint and (game is not None or resolved.env)):  # a clone's checkpoint has the spaces
            source = source_of_run(path, resolved, checkpoint, game)
        if names := code_named_by(source if env is None else None, resolved):
            console.tell(f"Running code that the run names: {', '.join(names)}")
        if not checkpoint:
            _start_again(path)
        return _run(path, source, resolved, checkpoint, episodes, _checked(callbacks), console)


def _run(
    path: Path,
    source: Source | None,
    settings: Settings,
    checkpoint: Checkpoint | None,
    episodes: Any,
    callbacks: Sequence[Callback],
    console: Console,
) -> Run:
    """A run whose game outgrows its slots or its seats is saved, and goes on with more."""
    if episodes is not None:
        from rollcage.training.demonstrations import GivenEpisodes  # it brings in Arrow

        episodes = GivenEpisodes(episodes)  # a game with lists keeps them, for the next start
    while True:
        stats = checkpoint.stats() if checkpoint else RunStats()
        events = EventLog(path / EVENTS, steps=partial(getattr, stats, "steps"))
        try:
            return _train(
                Setup(path, source, settings, checkpoint, stats, events, console, StopRequest()), episodes, callbacks
            )
        except Outgrown as outgrown:
            assert source
            checkpoint = Checkpoints(path).load(for_training=True)
            source = _with_room(source, outgrown, checkpoint, console)
            settings = settings.model_copy(update={"envs": checkpoint.config["envs"]})


def _with_room(source: Source, outgrown: Outgrown, checkpoint: Checkpoint, console: Console) -> Source:
    if isinstance(outgrown, SeatsOutgrown):
        console.tell(f"More agents have appeared, so the run goes on with seats for {outgrown.newcomers} too.")
        return replace(source, known=outgrown.larger)
    assert isinstance(outgrown, ListOutgrown)
    capacity = outgrown.capacity
    if not all(policy.can_take(capacity) for policy in checkpoint.policies.values()):
        problem = f"A list has outgrown the {checkpoint.game.capacity} items that its encoder has weights for."
        remedy = f"Train a new run with --set max_items={capacity}. This one is saved."
        raise InputError(f"{problem}\n  {remedy}") from None
    console.tell(f"A list has grown, so the run goes on with room for {capacity:,} items.")
    return replace(source, max_items=capacity)


def _train(setup: Setup, episodes: Any, callbacks: Sequence[Callback]) -> Run:
    check_trackers(setup.settings)
    # Before the game is launched, as its files may be edited while it trains.
    code = run_fingerprint(setup.source, setup.settings, setup.checkpoint) if setup.source else None
    with _start(setup, episodes) as trainable, open_trackers(setup, trainable.settings) as trackers:
        write_config(setup.path, trainable.settings)
        remember(setup.path, setup.source, trainable.settings)
        if setup.checkpoint:
            setup.console.tell(f"Resuming from step {setup.checkpoint.steps:,}.")
            setup.events.event("resume")

        run = Trainer(setup, trainable, [*trackers, *callbacks], code).run()
    setup.console.tell(_summary(run, trainable.verdict()))
    if run.stopped_by == "interrupt":
        raise TrainingInterrupted(run)
    return run


def _start(setup: Setup, episodes: Any) -> AbstractContextManager[Trainable]:
    if ALGORITHMS[setup.settings.algo].plays:
        return start_online(setup, episodes)

    from rollcage.training.cloning import start_cloning  # it brings in Arrow

    return start_cloning(setup, episodes)


def _given(settings: dict[str, Any], **arguments: Any) -> dict[str, Any]:
    return settings | {key: value for key, value in arguments.items() if value is not None}


def take_episodes(changes: dict[str, Any]) -> Any:
    """`data` may be episodes built in Python, which are no setting that a run could store."""
    return None if isinstance(changes.get("data"), str | os.PathLike | None) else changes.pop("data")


def _already_done(path: Path, checkpoint: Checkpoint, settings: Settings, console: Console) -> Run | None:
    """Found out without launching the game."""
    stats = checkpoint.stats()
    reason = spent_budget(settings, stats.steps, stats.seconds)
    if reason is None:
        return None
    limit = "--steps" if reason == "steps" else "stop.seconds"
    console.tell(f"Already at {stats.steps:,} steps. To go on, raise {limit}.\nNext: rollcage eval {quoted(path)}")
    return run_result(path, checkpoint, checkpoint.state, 0.0, reason)


def _summary(run: Run, verdict: list[str]) -> str:
    facts = [f"{run.steps:,} steps in {duration(run.seconds)} ({number(run.steps_per_second)}/s)"]
    if run.score:
        facts.append(f"score {number(run.score.mean)} (standard error {run.score.error:.2g})")
    elif run.mean_return is not None:
        facts.append(f"mean return {number(run.mean_return)} in training")
    if run.faults:
        facts.append(f"{counted(run.faults, 'fault')} survived")
    headline = {"interrupt": "Interrupted and saved", "steps": "Done"}.get(
        run.stopped_by, f"Stopped by {run.stopped_by}"
    )
    lines = [f"{headline}: {', '.join(facts)}."]
    if not run.steps:
        lines.append("  Its first rollout wasn't finished, so the policy is untrained. Give it more time.")
    if run.score and run.mean_return is not None:
        lines.append(f"  In training, where it explores: mean return {number(run.mean_return)}.")
    for title, means in (("agent", run.by_agent), ("policy", run.by_policy)):
        if 1 < len(means) <= 8:
            listed = ", ".join(f"{name} {number(mean)}" for name, mean in means.items())
            lines.append(f"  By {title}, over the last {WINDOW} matches of each: {listed}")
    lines += [f"  {sentence}" for sentence in verdict]
    for finding in run.findings:
        if finding.level == "warning":
            lines.append(f"  Warning: {finding.message.splitlines()[0]} ({finding.name})")
    command = "resume" if run.stopped_by == "interrupt" else "eval"
    return "\n".join([*lines, f"Next: rollcage {command} {quoted(run.path)}"])


def _folder_to_resume(run: str | os.PathLike[str]) -> Path:
    folder = RunFolder.find(run)
    if folder.named == folder.path:
        remedy = f"Begin a new run from it: rollcage train GAME --set start_from={quoted(folder.path)}"
        raise InputError(f"{folder.path} is a checkpoint without its run, so it can't be resumed.\n  {remedy}")
    latest = Checkpoints(folder.path).paths()[:1]
    if folder.named and not any(map(folder.named.samefile, latest)):
        problem = f"Resuming from {folder.named} would write over what the run has done since."
        branch = f"rollcage train {quoted(folder.path / CONFIG)} --set start_from={quoted(folder.named)}"
        raise InputError(f"{problem}\n  Resume {quoted(folder.path)}, or begin a new run from it: {branch}")
    return folder.path


def _checkpoint_to_resume(path: Path) -> Checkpoint | None:
    """None for a run that was stopped before its first."""
    checkpoints = Checkpoints(path)
    checkpoints.tidy()
    if checkpoints.paths():
        return checkpoints.load(for_training=True, warn=EventLog(path / EVENTS).warn)
    if not checkpoints.paths(best=True):
        return None
    problem = f"{path} has only its best checkpoint left, which holds no optimiser or critic to resume."
    remedy = "`eval` and `export` still take it."
    if not ALGORITHMS[checkpoints.load(best=True).config["algo"]].starts_with_critic:
        remedy += f" To train it further: rollcage train {quoted(path / CONFIG)} --set start_from={quoted(path)}"
    raise InputError(f"{problem}\n  {remedy}")


def _start_again(path: Path) -> None:
    """Keep the reports of the steps that will be played again, in case it is the checkpoints that were lost."""
    if (path / METRICS).exists() and (steps := rewind(path / METRICS)):
        aside = path / f"metrics-to-step-{steps}.jsonl"
        with writing(aside):
            rename(path / METRICS, aside)
        EventLog(path / EVENTS).warn(f"{path} has no checkpoint, so it starts again. Its metrics are in {aside}.")


def _checked(callbacks: Sequence[Callback] | Callback) -> Sequence[Callback]:
    listed: list[Any] = list(callbacks) if isinstance(callbacks, list | tuple) else [callbacks]
    for callback in listed:
        if not isinstance(callback, Callback):
            raise InputError(
                f"{brief(callback)} isn't a callback.\n  Pass an instance of a rollcage.Callback subclass."
            )
    return listed
