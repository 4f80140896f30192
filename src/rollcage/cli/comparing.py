"""`sweep`, `report` and `rate`."""

import dataclasses
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from rollcage.cli.common import FAILED, AsJson, OtherEnv, Output, Sets, Workers, changes, command
from rollcage.console.tables import table

if TYPE_CHECKING:
    from rollcage.evaluation.elo import Rating
    from rollcage.evaluation.ladder import Ladder
    from rollcage.sweep.file import SweepFile


def sweep(
    file: Annotated[
        str, Argument(metavar="FILE.yaml", help="Settings, with grid_search or ranges in place of values.")
    ],
    out: Annotated[str | None, Option(metavar="DIR", help="The sweep's folder. Default: runs/FILE-sweep.")] = None,
    steps: Annotated[str | None, Option(metavar="N", help="Decisions to train each trial for.")] = None,
    parallel: Annotated[int | None, Option(metavar="N", min=1, help="Trials at a time. Default: one a core.")] = None,
    ray: Annotated[str | None, Option(metavar="ADDRESS", help="Run the trials on Ray; 'local' starts it.")] = None,
    sets: Sets = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Check the file, list the trials and start nothing.")] = False,
    as_json: AsJson = False,
) -> None:
    """Train over seeds and settings, and rank them. Run it again to carry on."""
    with command(as_json) as output:
        from rollcage.sweep.file import SweepFile
        from rollcage.sweep.result import SweepResult
        from rollcage.sweep.runner import run_sweep

        path = Path(file).expanduser()
        sweep_file = SweepFile(path, changes(sets, steps=steps))
        if dry_run:
            _list_trials(sweep_file, output)
            return
        folder = Path(out).expanduser() if out else Path("runs", f"{path.stem}-sweep")
        result = SweepResult(run_sweep(sweep_file, folder, parallel, ray))
        output.text(str(result))
        result.write_files()
        output.json(result.to_json())
        if result.has_failed:
            output.status = FAILED


def _list_trials(sweep_file: "SweepFile", output: Output) -> None:
    points = [sweep_file.values(point) for point in sweep_file.grid]
    trials = sweep_file.trial_count
    kind = "search" if sweep_file.is_search else "grid"
    headline = f"{trials} trials: a {kind} of {sweep_file.size} × {sweep_file.seeds_each} seed(s)."
    output.text("\n  ".join([headline, *map(str, points)]))
    output.json({"trials": trials, "grid": points})


def report(
    runs: Annotated[list[str], Argument(metavar="RUN...", help="Runs, or folders of runs such as a sweep's.")],
    out: Annotated[str, Option(metavar="FILE", help="The page to write.")] = "report.html",
    metric: Annotated[list[str] | None, Option(metavar="NAME", help="Chart this metric too; repeatable.")] = None,
    as_json: AsJson = False,
) -> None:
    """Write one HTML page that compares runs."""
    with command(as_json) as output:
        from rollcage.report import write_report

        written = write_report(runs, Path(out).expanduser(), metric or [])
        answers = [f"{conclusion.title}: {conclusion}" for conclusion in written.conclusions]
        output.text("\n".join(answers))
        for text, names in written.findings.items():
            output.text(f"{text}\n  in {', '.join(names)}")
        output.text(f"Report: {written.path}")
        findings = [{"message": text, "runs": names} for text, names in written.findings.items()]
        output.json({"report": written.path, "answers": answers, "groups": written.groups, "findings": findings})


def rate(
    players: Annotated[
        list[str],
        Argument(metavar="PLAYER...", help="Runs, checkpoints, 'random' or file.py:function. RUN@0.5 is that level."),
    ],
    episodes: Annotated[int, Option(metavar="N", help="Matches for each two players.")] = 100,
    env: OtherEnv = None,
    seed: Annotated[int, Option(metavar="N", help="Seeds the games and any sampling.")] = 0,
    best: Annotated[bool, Option("--best", help="Runs play their best checkpoint, not the latest.")] = False,
    workers: Workers = None,
    sets: Sets = None,
    as_json: AsJson = False,
) -> None:
    """Have players meet each other, and rate them on the Elo scale."""
    with command(as_json) as output:
        from rollcage.evaluation.ladder import rate

        ladder = rate(players, episodes=episodes, seed=seed, best=best, **changes(sets, env=env, workers=workers))
        output.text(_ladder_as_text(ladder))
        output.json(dataclasses.asdict(ladder))


def _ladder_as_text(ladder: "Ladder") -> str:
    def interval(each: "Rating") -> str:
        return f"{each.low:z.0f} to {each.high:z.0f}" if each.high > each.low else "fixed"

    rows = [["", "Player", "Rating", "95% interval", *(f"vs {place + 1}" for place in range(len(ladder.players)))]]
    for place, player in enumerate(ladder.players, 1):
        points = ladder.points[player.name]
        shares = (f"{points[rival.name]:.0%}" if rival.name in points else "" for rival in ladder.players)
        rows.append([str(place), player.name, f"{player.rating:z.0f}", interval(player), *shares])
    seats = ", ".join(f"{seat.name} {seat.rating:+z.0f} ({interval(seat)})" for seat in ladder.seats)
    lines = [table(rows, right=range(2, len(rows[0]))), f"Each seat's advantage: {seats}"]
    return "\n".join([*lines, f"From {ladder.matches:,} matches. The last columns are each row's share of the points."])
