"""Whether one seed and the same actions give the same play. Every replay rests on that."""

import itertools
import time
from collections.abc import Iterable, Iterator
from functools import partial

from rollcage.envs.routes import Route
from rollcage.playtesting.claims import Claim, check
from rollcage.playtesting.driver import Failure
from rollcage.playtesting.following import follow, random_route
from rollcage.playtesting.tester import Crew

_SEEDS = 6
_STEPS = 100


def random_routes(crew: Crew, seeds: Iterable[int], seconds: float) -> Iterator[Route]:
    for seed in itertools.islice(seeds, _SEEDS):
        route = crew.testers[0].ask(partial(random_route, seed, _STEPS), seconds / _SEEDS)
        yield route.route.until(max(0, route.route.steps - 1)) if isinstance(route, Failure) else route


def find_difference(crew: Crew, routes: Iterable[Route], seconds: float) -> Claim | None:
    """It plays each in two processes, where there are two. At least one is tried."""
    deadline = time.monotonic() + seconds
    for route in routes:
        one, other = (tester.ask(partial(follow, route)) for tester in (crew.testers[0], crew.testers[-1]))
        if not isinstance(one, Failure) and not isinstance(other, Failure):
            pairs = enumerate(zip(one.digests, other.digests, strict=False))
            if (step := next((tick for tick, (a, b) in pairs if a != b), None)) is not None:
                return _shortest_claim(crew, route, step)
        if time.monotonic() > deadline:
            break
    return None


def _shortest_claim(crew: Crew, route: Route, step: int) -> Claim:
    """A difference that comes by chance needs some steps to be seen again. The claim has no message if none is."""
    claim = Claim("not_repeatable", route, None, "not repeatable")
    for steps in sorted({min(route.steps, 4 * step + 16) if step else 0, route.steps}):
        if shown := check(crew.testers[0], Claim("not_repeatable", route.until(steps), None, claim.cause), True):
            return shown
    return claim
