"""How soon Chromium shows a report of 100 runs."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import numpy as np
from harness import HERE, Row

sys.path.append(str(HERE.parent / "tests"))

from report.rig import made_up
from watching.browser import chromium, tab

from rollcage.report import write_report

REPORTS = 200  # in each run, as training writes
METRICS = ("info/is_success", "eval/mean_return", "mean_length", "ppo/entropy", "ppo/explained_variance")
FIRST_PAINT = """() => new Promise((resolve) =>
  new PerformanceObserver((list) => list.getEntriesByName("first-contentful-paint").forEach(resolve))
    .observe({ type: "paint", buffered: true })
).then((paint) => paint.startTime / 1000)"""


def first_paint(settings: int, seeds: int) -> Row:
    rng = np.random.default_rng(0)

    def curve() -> list[float]:
        return rng.normal(0.1, 1, REPORTS).cumsum().tolist()

    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for setting, seed in np.ndindex(settings, seeds):
            columns = {name: curve() for name in METRICS}
            made_up(Path(folder, f"{setting}-{seed}"), curve(), columns, seed=seed, ppo={"epochs": setting + 1})
        path = write_report([folder], Path(folder, "report.html")).path
        seconds = []
        for _ in range(5):
            with tab(browser, path.as_uri()) as page:
                seconds.append(page.evaluate(FIRST_PAINT))
        measured = f"median of {len(seconds)}, {path.stat().st_size / 1e6:.1f} MB"
    return Row(
        f"A report's first paint, {settings} settings × {seeds} seeds", measured, median(seconds), " s", at_most=1
    )


def run() -> Iterator[Row]:
    yield first_paint(settings=20, seeds=5)
