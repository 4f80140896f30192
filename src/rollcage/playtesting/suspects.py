"""Failures that have been met, by their cause, until they are confirmed."""

from collections import defaultdict

from rollcage.playtesting.driver import Failure
from rollcage.playtesting.loops import Loop

_ROUTES_KEPT = 3
_MOST_CAUSES = 100


class Suspects:
    """The shortest few routes to each."""

    def __init__(self) -> None:
        self.failures = defaultdict[str, list[Failure]](list)
        self.loops = defaultdict[str | None, list[Loop]](list)  # by level

    def add_failure(self, failure: Failure) -> None:
        cause = failure.fault.cause
        if cause in self.failures or len(self.failures) < _MOST_CAUSES:
            self.failures[cause] = sorted([*self.failures[cause], failure], key=lambda each: each.route.steps)[
                :_ROUTES_KEPT
            ]

    def add_loop(self, loop: Loop) -> None:
        loops = sorted(
            [*self.loops[loop.level], loop], key=lambda each: (not each.is_exact, each.cycle + each.route.steps)
        )
        self.loops[loop.level] = loops[:_ROUTES_KEPT]
