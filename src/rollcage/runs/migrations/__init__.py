"""Bring a checkpoint of an earlier format up to today's, in memory. The files stay as they are.

Each step describes its old format in full, with its own constants, so that no later change to a learner can alter it.
"""

from collections.abc import Callable

from rollcage.runs.migrations import format_1, format_2, format_2_diagnosis, format_2_networks, format_2_replay
from rollcage.runs.migrations.stored import Stored

# The first row takes format 1 to format 2, and so on. To change the format, add a row.
_STEPS: tuple[tuple[Callable[[Stored], None], ...], ...] = (
    (format_1.upgrade,),
    (format_2_networks.upgrade, format_2_replay.upgrade, format_2_diagnosis.upgrade, format_2.upgrade),
)
FORMAT = len(_STEPS) + 1


def migrate(stored: Stored, version: int) -> None:
    for steps in _STEPS[version - 1 :]:
        for step in steps:
            step(stored)
