"""The findings of some runs: those that each stored, and what its time and its events show."""

from collections.abc import Iterator, Sequence

from rollcage.diagnosis.state import finding
from rollcage.report.history import time_shares
from rollcage.report.outcomes import Outcome
from rollcage.runs.diagnosis import Finding

_BOTTLENECK = 0.75  # of the time


def gather_findings(runs: Sequence[Outcome]) -> dict[Finding, list[str]]:
    """Each kind once, with the runs that show it. The evidence is that of the first of them."""
    by_headline: dict[str, Finding] = {}
    names: dict[Finding, list[str]] = {}
    for run in runs:
        for found in _findings(run):
            first = by_headline.setdefault(found.message.partition("\n")[0], found)
            names.setdefault(first, []).append(run.name)
    return names


def _findings(run: Outcome) -> Iterator[Finding]:
    yield from (Finding("error", "files", problem) for problem in run.problems)
    yield from run.diagnosis.findings
    if (game_share := time_shares([run.history]).get("game", 0)) > _BOTTLENECK:
        seen = f"{game_share:.0%} of the time goes to waiting for it."
        remedy = "More workers, action_repeat or a faster game would help; a faster learner would not."
        yield finding("note", "speed", "slow-game", "The game is the bottleneck.", seen, remedy)
    if discarded := len(run.history.named("discarded update")):
        seen = f"That happened {discarded:,} times."
        remedy = "Lower the learning rate, or scale the rewards."
        yield finding("warning", "progress", "discarded-updates", "Some updates weren't finite.", seen, remedy)
