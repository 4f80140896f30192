"""Who gets a core first: the trainer, or in real time the games."""

import contextlib
import os
import sys
import threading
from collections.abc import Iterator

import psutil

_NICENESS = 10


def yield_to_trainer() -> None:
    """On waking, a worker shouldn't pre-empt the trainer, which has yet to send the others their requests."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            if os.sched_getscheduler(0) == os.SCHED_OTHER:
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


@contextlib.contextmanager
def learning_behind_play() -> Iterator[None]:
    """Lower the priority of the trainer's arithmetic. Only Windows lets a process raise it again."""
    trainer = psutil.Process()
    if sys.platform == "win32":
        before = trainer.nice()
        trainer.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        try:
            yield
        finally:
            trainer.nice(before)
        return
    # On Linux each thread has its own. Python's keep theirs, which the workers that they start inherit.
    pythons = {thread.native_id for thread in threading.enumerate()}
    ids = {thread.id for thread in trainer.threads()} - pythons if sys.platform == "linux" else {0}
    for each in ids:
        with contextlib.suppress(OSError):  # it has ended
            os.setpriority(os.PRIO_PROCESS, each, max(_NICENESS, os.getpriority(os.PRIO_PROCESS, each)))
    yield
