"""The status of a sweep: one live table in a terminal, a line for each change anywhere else."""

from typing import Self

from rich.live import Live
from rich.table import Table
from rich.text import Text

from rollcage.console.messages import say
from rollcage.console.progress import start_live
from rollcage.console.text import number, printable
from rollcage.runs.stored_sweep import DONE, FAILED, PRUNED, RUNNING, WAITING
from rollcage.sweep.trials import SweepState, Trial

# In the order in which trials get a row, when the terminal hasn't one for each.
_COLOURS = {RUNNING: "cyan", FAILED: "red", WAITING: "bright_black", DONE: "green", PRUNED: "yellow"}


class SweepStatus:
    """Shows the trials while they run."""

    def __init__(self, sweep_state: SweepState) -> None:
        self._sweep_state = sweep_state
        self._total = sweep_state.file.trial_count
        self._metric = sweep_state.file.options.metric
        self._live: Live | None = None

    def __enter__(self) -> Self:
        self._live = start_live()
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            self._live.stop()

    def announce(self, trial: Trial) -> None:
        line = f"[{self._ended()}/{self._total}] {trial.name}: {trial.status}"
        if trial.status == FAILED:
            say(f"{line}. {trial.error}\n  See {trial.log}")
        elif not self._live:
            say(", ".join([line, *self._results(trial)]))

    def show(self) -> None:
        if not self._live:
            return
        terminal = self._live.console
        table = self._empty_table(terminal.width)
        for label, trial in self._rows(room=max(3, terminal.height - 4)):
            table.add_row(*_cells(label, trial))
        self._live.update(table, refresh=True)

    def _results(self, trial: Trial) -> list[str]:
        if not trial.steps or trial.status == RUNNING:
            return []
        results = [f"{trial.steps:,} steps"]
        if trial.score is not None:
            results.append(f"{self._metric} {number(trial.score)}")
        return results

    def _empty_table(self, width: int) -> Table:
        caption = f"{self._ended()} of {self._total} trials ended"
        table = Table(box=None, caption=caption, caption_justify="left", pad_edge=False)
        for title in ("settings", "seed", "status", "steps", "", self._metric):
            table.add_column(Text(title), justify="left" if title in ("settings", "status") else "right", no_wrap=True)
        table.columns[0].max_width = max(12, width - 40 - len(self._metric))
        return table

    def _rows(self, room: int) -> list[tuple[str, Trial]]:
        """Trials, each with its candidate's label."""
        candidates = self._sweep_state.candidates
        rows = [(candidate.label, trial) for candidate in candidates for trial in candidate.trials]
        if len(rows) > room:
            rows.sort(key=lambda row: list(_COLOURS).index(row[1].status))
        return rows[:room]

    def _ended(self) -> int:
        return sum(trial.status not in (WAITING, RUNNING) for trial in self._sweep_state.trials)


def _cells(label: str, trial: Trial) -> list[Text | str]:
    return [
        Text(printable(label)),
        str(trial.settings.seed),
        Text(trial.status, _COLOURS[trial.status]),
        f"{trial.steps:,}" if trial.steps else "",
        f"{trial.share:.0%}" if trial.steps else "",
        "" if trial.score is None else number(trial.score),
    ]
