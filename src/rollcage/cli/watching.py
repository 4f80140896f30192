"""The commands that open a page: `watch`, `play` and `setup`."""

import dataclasses
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rollcage.cli.common import AsJson, Level, OtherEnv, Sample, Sets, Workers, changes, command
from rollcage.cli.playing import describe, read_seats

Port = Annotated[int | None, Option(metavar="N", min=0, max=65535, help="Default: 8640, or the next free one.")]
NoOpen = Annotated[bool, Option("--no-open", help="Print the page's address, but start no browser.")]


def watch(
    runs: Annotated[list[str], Argument(metavar="RUN...", help="Runs, live or not; folders of runs; recordings.")],
    env: OtherEnv = None,
    port: Port = None,
    no_open: NoOpen = False,
) -> None:
    """Watch a policy play in a browser, beside its curves. Ctrl-C closes the page."""
    with command(as_json=False):
        from rollcage.watching import require_page

        require_page()
        from rollcage.watching.watch import api

        api.watch(runs, env, port, in_browser=not no_open)


def play(
    game: Annotated[str, Argument(metavar="ENV|RUN", help="A game, named as for train, or a run to play with.")],
    seat: Annotated[
        list[str] | None,
        Option(
            metavar="AGENT=WHO",
            help="Seat 'human', 'random', a run or file.py:function; repeatable. Default: you play the first agent.",
        ),
    ] = None,
    episodes: Annotated[
        int | None, Option(metavar="N", help="Whole matches. Default: until you finish, or 10 with no human.")
    ] = None,
    record: Annotated[Path | None, Option(metavar="DIR", help="Save the episodes in a new folder.")] = None,
    append: Annotated[bool, Option("--append", help="Add to the episodes that are in --record's folder.")] = False,
    env: OtherEnv = None,
    seed: Annotated[int, Option(metavar="N", help="Seeds the games and any sampling.")] = 0,
    best: Annotated[bool, Option("--best", help="Runs play their best checkpoint, not the latest.")] = False,
    sample: Sample = None,
    level: Level = 1.0,
    port: Port = None,
    no_open: NoOpen = False,
    workers: Workers = None,
    sets: Sets = None,
    as_json: AsJson = False,
) -> None:
    """Play a game yourself in a browser, or seat runs, scripts and random players in it."""
    with command(as_json) as output:
        from rollcage.watching.play import api

        options = api.PlayOptions(
            seats=read_seats(seat or []),
            episodes=episodes,
            record=record,
            append=append,
            seed=seed,
            best=best,
            sample=sample,
            level=level,
            port=port,
            in_browser=not no_open,
        )
        result = api.play(game, options, changes(sets, env=env, workers=workers))
        output.text(describe(result) if result else "No episode was played to its end.")
        output.json(dataclasses.asdict(result) if result else {"episodes": 0})


def setup(
    game: Annotated[str, Argument(metavar="ENV", help="screen:GAME.yaml or browser:GAME.yaml. The file may be new.")],
    launch: Annotated[
        str | None, Option("--command", metavar="LINE", help="What starts a desktop game, from the file's folder.")
    ] = None,
    window: Annotated[str | None, Option(metavar="TITLE", help="Part of the title of a game that is open.")] = None,
    page: Annotated[str | None, Option(metavar="PATH|URL", help="A web game's page, from the file's folder.")] = None,
    port: Port = None,
    no_open: NoOpen = False,
) -> None:
    """Describe a desktop or web game in a browser: drag boxes, label its digits, and save its file."""
    with command(as_json=False):
        from rollcage.watching import require_page

        require_page()
        from rollcage.watching.setup import api

        flags = {"command": launch, "window": window, "page": page}
        api.setup(game, {key: value for key, value in flags.items() if value}, port, in_browser=not no_open)
