"""`train`, `resume` and `settings`."""

import contextlib
import dataclasses
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Context, Option

from rollcage.cli.common import (
    INTERRUPTED,
    AsJson,
    Batched,
    OtherEnv,
    Output,
    RunPath,
    Sets,
    Workers,
    changes,
    command,
    with_game_replaced,
)
from rollcage.cli.godot_flags import GodotFlags
from rollcage.cli.watching import NoOpen, Port
from rollcage.errors import InputError

if TYPE_CHECKING:
    from rollcage.training.result import Run

Ray = Annotated[str | None, Option(metavar="ADDRESS", help="Host the workers on a Ray cluster; 'local' starts one.")]
Quiet = Annotated[bool, Option("--quiet", help="Show only warnings and faults.")]
Watch = Annotated[bool, Option("--watch", help="Watch it learn in a browser, as `rollcage watch` does.")]


def train(
    context: Context,
    env: Annotated[
        str | None,
        Argument(
            metavar="ENV",
            help="A Gymnasium id, game.py:Name, openspiel:NAME, godot[:PATH], unity[:PATH], screen:FILE, browser:FILE, "
            "or a file of settings.",
        ),
    ] = None,
    other_env: Annotated[
        str | None, Option("--env", metavar="ENV", help="The game, in place of the one that a file of settings names.")
    ] = None,
    algo: Annotated[
        str | None, Option(metavar="ppo|sac|dqn|dreamer|alphazero|bc", help="The algorithm. Default: ppo.")
    ] = None,
    steps: Annotated[str | None, Option(metavar="N", help="Decisions to train for, such as 1e6.")] = None,
    envs: Annotated[int | None, Option(metavar="N", help="Copies of the game.")] = None,
    batched: Batched = False,
    workers: Workers = None,
    seed: Annotated[int | None, Option(metavar="N", help="Seeds the whole run. Default: 0.")] = None,
    out: Annotated[str | None, Option(metavar="DIR", help="A new or empty folder. Default: one under runs/.")] = None,
    record: Annotated[bool, Option("--record", help="Save every episode.")] = False,
    data: Annotated[str | None, Option(metavar="PATH", help="Demonstrations to learn from.")] = None,
    ray: Ray = None,
    sets: Sets = None,
    watch: Watch = False,
    port: Port = None,
    no_open: NoOpen = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Print the settings and start nothing.")] = False,
    quiet: Quiet = False,
    as_json: AsJson = False,
) -> None:
    """Train on a game.

    The flags of Godot RL Agents, such as --env_path and --timesteps, work too.
    """
    with command(as_json) as output:
        flags = {"algo": algo, "steps": steps, "envs": envs, "workers": workers, "seed": seed, "data": data, "ray": ray}
        settings = changes(sets, record=record or None, batched=batched or None, **flags)
        named = other_env or settings.pop("env", None)
        godot: GodotFlags = context.obj
        game, settings = godot.apply(env or named, settings)
        if env and named:
            game, settings = with_game_replaced(env, named, settings)
        out = godot.folder(out)
        if dry_run:
            _show_config(output, game, settings)
            return
        from rollcage import train as start

        godot.check_export()
        with _page_if(watch, port, no_open):
            _run_and_report(output, lambda: start(game, out=out, quiet=quiet, **settings), godot.export)


def resume(
    run: RunPath,
    steps: Annotated[str | None, Option(metavar="TOTAL", help="A new total, counted from the run's start.")] = None,
    env: OtherEnv = None,
    workers: Workers = None,
    ray: Ray = None,
    sets: Sets = None,
    watch: Watch = False,
    port: Port = None,
    no_open: NoOpen = False,
    quiet: Quiet = False,
    as_json: AsJson = False,
) -> None:
    """Carry a run on from its latest checkpoint."""
    with command(as_json) as output:
        from rollcage.training import api

        settings = changes(sets, steps=steps, env=env, workers=workers, ray=ray)
        with _page_if(watch, port, no_open):
            _run_and_report(output, lambda: api.resume(run, quiet=quiet, **settings))


def settings(
    words: Annotated[
        list[str] | None, Argument(metavar="[WORD]...", help="Search names and meanings, and other libraries' names.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List every setting, with its default."""
    with command(as_json) as output:
        from rollcage.settings.reference import search

        phrase = " ".join(words or ())
        if not (found := search(phrase)):
            raise InputError(f"No setting's name or meaning holds '{phrase}'.\n  Leave the word out to see them all.")
        output.text("\n".join(f"{row.name} = {row.default}\n    {row.meaning}" for row in found))
        output.json({row.name: {"default": row.default, "meaning": row.meaning} for row in found})


def _show_config(output: Output, game: str | None, settings: dict[str, Any]) -> None:
    from rollcage.runs.config import for_new_run
    from rollcage.settings.loading import to_config
    from rollcage.settings.yaml_io import to_yaml

    _, resolved = for_new_run(game, settings)
    config = to_config(resolved)
    output.text(to_yaml(config).rstrip())
    output.json(config)


def _page_if(watch: bool, port: int | None, no_open: bool) -> contextlib.AbstractContextManager[None]:
    if watch:
        from rollcage.watching.watch.process import page_beside_training

        return page_beside_training(port, in_browser=not no_open)
    if port is not None or no_open:
        raise InputError("--port and --no-open are for the page.\n  Add --watch, or leave them out.")
    return contextlib.nullcontext()


def _run_and_report(
    output: Output, start: Callable[[], "Run"], export: Callable[["Run"], list[str]] | None = None
) -> None:
    from rollcage.training.result import TrainingInterrupted

    try:
        run = start()
    except TrainingInterrupted as interrupted:
        run = interrupted.run
        output.status = INTERRUPTED
    summary = dataclasses.asdict(run)
    if export and (files := export(run)):
        summary["onnx"] = files
    path = summary.pop("path")
    output.json({"run": str(path), **summary})
