"""`eval` and `check`."""

import dataclasses
import statistics
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from rollcage.cli.common import (
    REFUSED,
    AsJson,
    Batched,
    Level,
    OtherEnv,
    Output,
    RunPath,
    Sample,
    Sets,
    Workers,
    changes,
    command,
)
from rollcage.console.messages import say
from rollcage.console.tables import table
from rollcage.console.text import counted, number
from rollcage.errors import InputError

if TYPE_CHECKING:
    from rollcage.evaluation.matches import Evaluation, Group
    from rollcage.runs.diagnosis import Finding


def evaluate(
    run: RunPath,
    episodes: Annotated[int, Option(metavar="N", help="Whole matches to play.")] = 10,
    env: OtherEnv = None,
    seed: Annotated[int, Option(metavar="N", help="Seeds the games and any sampling.")] = 0,
    best: Annotated[bool, Option("--best", help="Play the best checkpoint, not the latest.")] = False,
    stage: Annotated[int | None, Option(metavar="N", help="Of the curriculum. Default: the checkpoint's.")] = None,
    sample: Sample = None,
    level: Level = 1.0,
    by: Annotated[
        str | None, Option(metavar="KEY", help="Split the scores by this key of info, such as level.")
    ] = None,
    seat: Annotated[
        list[str] | None,
        Option(metavar="AGENT=WHO", help="Seat another run, 'random' or file.py:function; repeatable."),
    ] = None,
    cross: Annotated[
        list[str] | None, Option(metavar="RUN", help="Print a cross-play table with this run too; repeatable.")
    ] = None,
    record: Annotated[str | None, Option(metavar="DIR", help="Save the episodes in a new folder.")] = None,
    video: Annotated[str | None, Option(metavar="FILE", help="Write an MP4 or a GIF.")] = None,
    render: Annotated[bool, Option("--render", help="Open the game's window.")] = False,
    workers: Workers = None,
    sets: Sets = None,
    as_json: AsJson = False,
) -> None:
    """Play a trained policy and print its scores."""
    with command(as_json) as output:
        from rollcage.evaluation import api as evaluation

        options: dict[str, Any] = {"seed": seed, "best": best, "stage": stage, "sample": sample}
        options |= changes(sets, env=env, workers=workers)
        if "record" in options:
            raise InputError("Setting 'record' has no effect on evaluation.\n  Use --record DIR.")
        if cross:
            if seat or record or video or render or by:
                raise InputError(
                    "--cross fills the seats itself, and only scores.\n  Use --seat to record or watch a pairing."
                )
            if level != 1:
                raise InputError("--cross plays at full strength.\n  Compare levels with `rollcage rate RUN RUN@0.5`.")
            runs = [run, *cross]
            _show_table(output, runs, evaluation.cross_play(runs, episodes=episodes, **options))
            return
        options |= {"seats": read_seats(seat or []), "record": record, "video": video, "render": render}
        options |= {"level": level, "by": by}
        result = evaluation.evaluate(run, episodes=episodes, **options)
        output.text(describe(result))
        output.json(dataclasses.asdict(result))


def check(
    env: Annotated[str, Argument(metavar="ENV", help="The game, named as for train.")],
    seconds: Annotated[float, Option(metavar="S", help="Play at random for about this long.")] = 20.0,
    envs: Annotated[int | None, Option(metavar="N", help="Copies that training would use.")] = None,
    batched: Batched = False,
    workers: Workers = None,
    sets: Sets = None,
    as_json: AsJson = False,
) -> None:
    """Play a game at random and report anything that would trouble training."""
    with command(as_json) as output:
        from rollcage.dry_run import api as dry_run

        settings = changes(sets, envs=envs, workers=workers, batched=batched or None)
        result = dry_run.check(settings.pop("env", env), seconds, **settings)
        if rows := [(_heading(each), each.message) for each in result.findings if each.level != "error"]:
            output.text(table(rows))
        for finding in result.findings:
            if finding.level == "error":
                say(finding.message)
        flaws = [finding for finding in result.findings if finding.name and finding.level == "warning"]
        if result.ok and flaws:
            output.text(f"It can be trained, but may well learn nothing ({flaws[0].name}).")
        else:
            output.text("Ready to train." if result.ok else "Not ready to train.")
        output.json(dataclasses.asdict(result))
        if not result.ok:
            output.status = REFUSED


def _heading(finding: "Finding") -> str:
    title = finding.topic if finding.level == "note" and not finding.name else finding.level
    return title.capitalize().replace("Api", "API") + ":"


def read_seats(pairs: list[str]) -> dict[str, Any]:
    seats = {}
    for pair in pairs:
        agent, _, player = pair.partition("=")
        if not agent or not player:
            raise InputError(f"Can't read --seat {pair}.\n  Write AGENT=WHO, such as --seat player_1=random.")
        seats[agent] = player
    return seats


def describe(result: "Evaluation") -> str:
    spread = f" ± {number(statistics.stdev(result.returns))}" if result.episodes > 1 else ""
    stage = "" if result.stage is None else f" of stage {result.stage}"
    lines = [
        f"Mean return {number(result.mean_return)}{spread} over {counted(result.episodes, 'episode')}{stage} "
        f"({number(min(result.returns))} to {number(max(result.returns))}; mean length {number(result.mean_length)})"
    ]
    if len(result.by_agent) > 1:
        lines.append(f"  By agent: {_named_means(result.by_agent)}")
    if len(result.by_policy) > 1:
        lines.append(f"  By policy: {_named_means(result.by_policy)}")
    if result.info:
        lines.append(f"  Info: {_named_means(result.info)}")
    if result.by:
        lines.append(_groups_as_table(result.by))
    if result.cut:
        lines.append(f"  Cut short: {result.cut}, which showed no sign of ending.")
    if result.faults:
        lines.append(f"  Faults: {result.faults}; those matches were played again.")
    return "\n".join(lines)


def _groups_as_table(groups: "dict[str, Group]") -> str:
    def with_interval(value: float | None, interval: tuple[float, float] | None, shown: Callable[[float], str]) -> str:
        ends = f" ({shown(interval[0])} to {shown(interval[1])})" if interval else ""
        return "" if value is None else shown(value) + ends

    has_success = any(group.is_success is not None for group in groups.values())
    rows = [["", "Episodes", "Mean return (95%)", "Success (95%)" * has_success]]
    for name, group in groups.items():
        success = with_interval(group.is_success, group.success_interval, "{:.0%}".format)
        rows.append(
            [name, f"{group.episodes:,}", with_interval(group.mean_return, group.return_interval, number), success]
        )
    return table(rows, right=range(1, 2))


def _named_means(means: dict[str, float]) -> str:
    return ", ".join(f"{name} {number(mean)}" for name, mean in means.items())


def _show_table(output: Output, runs: list[str], cells: list[list["Evaluation"]]) -> None:
    scores = [[cell.mean_return for cell in row] for row in cells]
    rows = [["", *runs]]
    for name, row_scores in zip(runs, scores, strict=True):
        rows.append([name, *map(number, row_scores)])
    output.text("Mean return of the first agent (row), with the others played by the column:")
    output.text(table(rows, right=range(1, len(rows))))
    results = [[dataclasses.asdict(cell) for cell in row] for row in cells]
    output.json({"runs": runs, "table": scores, "results": results})
