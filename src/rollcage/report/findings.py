"""The findings of some runs: those that each stored, and what its time and its events show."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rollcage.diagnosis.state import finding
from rollcage.report.history import History, time_shares
from rollcage.runs.diagnosis import Finding, read_diagnosis

_BOTTLENECK = 0.75  # of the time
_NO_REPORTS = Finding("note", "progress", "Nothing has been reported: the run has made no update.")


def gather_findings(histories: Sequence[History]) -> dict[str, list[str]]:
    """Each kind once, with the runs that show it. The evidence is that of the first of them."""
    texts: dict[str, str] = {}
    runs = defaultdict[str, list[str]](list)
    for history in histories:
        for found in _findings(history):
            lines = [line.strip() for line in found.message.splitlines()] or [""]
            runs[texts.setdefault(lines[0], " ".join(lines))].append(history.name)
    return dict(runs)


def _findings(run: History) -> Iterator[Finding]:
    if not run.columns:
        yield _NO_REPORTS
        return
    if diagnosis := read_diagnosis(run.path):
        yield from diagnosis.findings
    if (game_share := time_shares([run]).get("game", 0)) > _BOTTLENECK:
        seen = f"{game_share:.0%} of the time goes to waiting for it."
        remedy = "More workers, action_repeat or a faster game would help; a faster learner would not."
        yield finding("note", "speed", "slow-game", "The game is the bottleneck.", seen, remedy)
    if discarded := len(run.named("discarded update")):
        seen = f"That happened {discarded:,} times."
        remedy = "Lower the learning rate, or scale the rewards."
        yield finding("warning", "progress", "discarded-updates", "Some updates weren't finite.", seen, remedy)
