"""`playtest` and `replay`."""

import dataclasses
import re
from typing import Annotated

from typer import Argument, Option

from rollcage.cli.common import FOUND_BUGS, AsJson, Batched, Sets, Workers, changes, command
from rollcage.errors import InputError, RollcageError, brief

_MOST_SEEDS = 1001  # that are listed; `playtest` refuses so many


def playtest(
    env: Annotated[str, Argument(metavar="ENV", help="The game, named as for train.")],
    seconds: Annotated[float, Option(metavar="S", help="How long to explore. Confirming bugs comes on top.")] = 60.0,
    out: Annotated[str | None, Option(metavar="DIR", help="A new folder for the report and the replays.")] = None,
    run: Annotated[
        str | None,
        Option("--run", metavar="RUN", help="Also start from where this run's agent, or recording, gets to."),
    ] = None,
    against: Annotated[
        str | None, Option(metavar="DIR", help="An earlier playtest: try its replays first, and list the changes.")
    ] = None,
    seeds: Annotated[str | None, Option(metavar="7,40-51", help="Reset the game with these alone.")] = None,
    seed: Annotated[int, Option(metavar="N", help="Seeds the exploring.")] = 0,
    batched: Batched = False,
    workers: Workers = None,
    sets: Sets = None,
    as_json: AsJson = False,
) -> None:
    """Explore a game for bugs and broken levels. Exits with 3 if it finds any."""
    with command(as_json) as output:
        from rollcage.playtesting import api, summary

        settings = changes(sets, workers=workers, batched=batched or None)
        options = {"out": out, "run": run, "against": against, "seed": settings.pop("seed", seed)}
        results = api.playtest(settings.pop("env", env), seconds, seeds=_read_seeds(seeds), **options, **settings)
        output.text(summary.describe(results))
        output.json(dataclasses.asdict(results))
        if results.bugs:
            output.status = FOUND_BUGS


def replay(
    file: Annotated[str, Argument(metavar="FILE", help="A replay from a playtest, or from a fault in training.")],
    env: Annotated[str | None, Option("--env", metavar="ENV", help="The game, in place of the file's own.")] = None,
    render: Annotated[bool, Option("--render", help="Show it in the game's window.")] = False,
    video: Annotated[str | None, Option(metavar="FILE", help="Write an MP4 or a GIF.")] = None,
    debug: Annotated[bool, Option("--debug", help="Play in this process, and open pdb where the game raises.")] = False,
    sets: Sets = None,
    as_json: AsJson = False,
) -> None:
    """Play a bug's replay. Exits with 3 if the bug shows again, and 0 once it is mended."""
    with command(as_json) as output:
        from rollcage.playtesting import replaying

        try:
            result = replaying.replay(file, render=render, video=video, debug=debug, **changes(sets, env=env))
        except Exception as error:
            if not debug or isinstance(error, RollcageError):
                raise
            _debug(error)
            result = replaying.Replayed(True, "crash", f"The game raised {type(error).__name__}.")
        output.text("\n".join(filter(None, [result.message, result.trace])))
        output.json(dataclasses.asdict(result))
        if result.shows:
            output.status = FOUND_BUGS


def _debug(error: Exception) -> None:
    import pdb

    from rollcage.console.messages import say
    from rollcage.envs.loading.imports import users_traceback

    say(users_traceback(error))
    pdb.post_mortem(error.__traceback__)


def _read_seeds(text: str | None) -> list[int] | None:
    if text is None:
        return None
    seeds: list[int] = []
    for part in text.split(","):
        if not (found := re.fullmatch(r"\s*(\d{1,10})\s*(?:-\s*(\d{1,10})\s*)?", part)):
            raise InputError(f"Can't read --seeds {brief(text)}.\n  Write numbers and ranges, such as 7,40-51.")
        seeds += range(int(found[1]), int(found[2] or found[1]) + 1)[:_MOST_SEEDS]
    return seeds
