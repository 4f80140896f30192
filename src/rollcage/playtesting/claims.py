"""A claim that a route shows a bug, and how a tester checks one of each kind."""

import math
from dataclasses import dataclass, replace
from functools import partial

from rollcage.console.text import counted, number
from rollcage.envs.routes import Route
from rollcage.playtesting.driver import Failure
from rollcage.playtesting.exhaustion import exhaust
from rollcage.playtesting.following import Followed, follow
from rollcage.playtesting.loops import Loop, try_loop
from rollcage.playtesting.shrinking import Shrinker
from rollcage.playtesting.tester import Tester
from rollcage.playtesting.traps import find_trap
from rollcage.runs.replays import Kind, kind_of

# The fields that a claim and a replay file have alike.
STORED_FIELDS = ("kind", "message", "level", "cause", "cycle", "trap", "searched", "time_limit")
FAULTS: tuple[Kind, ...] = ("crash", "hang", "bad_value")
TRAP_STEPS = 20_000  # at least, that a trap is searched for
_QUICK_TRAP_STEPS = 500
_MOST_OF_A_MATCH = 0.7
_PLAYS = 4  # in each of two processes, to see whether they differ
_PROOF_SECONDS = 30.0


@dataclass(frozen=True)
class Claim:
    """That a route shows a bug."""

    kind: Kind
    route: Route
    level: str | None
    cause: str
    message: str = ""
    trace: str = ""
    cycle: int = 0
    pay: float = 0.0  # of each
    trap: int = 0
    searched: int = 0
    time_limit: int = 0

    @classmethod
    def of_failure(cls, failure: Failure) -> "Claim":
        fault = failure.fault
        return cls(kind_of(fault), failure.route, failure.level, fault.cause, fault.problem, fault.trace)

    @classmethod
    def of_loop(cls, loop: Loop, time_limit: int) -> "Claim":
        message = (
            f"A cycle of {counted(loop.cycle, 'step')} pays {number(loop.pay)} each time round, "
            f"and did so {loop.rounds:,} times in a row."
        )
        cause = f"reward loop in {loop.level}"
        claim = cls("reward_loop", loop.route, loop.level, cause, message)
        return replace(claim, cycle=loop.cycle, pay=loop.pay, time_limit=time_limit)


def prove(tester: Tester, claim: Claim, seconds: float) -> Claim | None:
    """Shrink it for so long, and confirm it in a fresh process. None if it doesn't hold."""
    if not (shown := check(tester, claim, is_thorough=False) if seconds else claim):
        return None
    shrunk = replace(shown, route=_shrunk(tester, shown, seconds)) if seconds else shown
    for candidate in [shrunk] if shrunk.route is shown.route else [shrunk, shown]:
        tester.renew()
        if confirmed := check(tester, candidate, is_thorough=True):
            return confirmed
    return None


def check(tester: Tester, claim: Claim, is_thorough: bool) -> Claim | None:
    """What the route shows now, if that is the same bug."""
    if claim.kind in FAULTS:
        found = (Claim.of_failure(each) for each in failures_on(tester, claim.route, is_thorough))
        return next((each for each in found if each.cause == claim.cause or each.kind == claim.kind == "hang"), None)
    if claim.kind == "not_repeatable":
        return _differences(tester, claim)
    if is_thorough:
        followed = tester.ask(partial(follow, claim.route))
        if isinstance(followed, Failure) or followed.steps < claim.route.steps:
            return None
    if claim.kind == "reward_loop":
        loop = tester.ask(partial(try_loop, claim.route, claim.cycle, is_thorough))
        return (
            Claim.of_loop(loop, claim.time_limit) if isinstance(loop, Loop) and _holds(loop, claim.time_limit) else None
        )
    return _soft_lock(tester, claim, is_thorough) if claim.kind == "soft_lock" else _unwinnable(tester, claim)


def failures_on(tester: Tester, route: Route, is_patient: bool) -> list[Failure]:
    followed = tester.ask(partial(follow, route), avoids=False, is_patient=is_patient)
    return [followed] if isinstance(followed, Failure) else followed.failures


def _holds(loop: Loop, time_limit: int) -> bool:
    """One that the match's end cut short may have been a store that runs out, or a way to starve."""
    last_round = loop.route.steps + loop.rounds * loop.cycle
    fills_match = last_round >= time_limit and loop.rounds * loop.cycle >= _MOST_OF_A_MATCH * time_limit
    return loop.is_exact or not loop.is_cut or fills_match


def keys_along(tester: Tester, route: Route) -> list[int]:
    followed = tester.ask(partial(follow, route))
    return [] if isinstance(followed, Failure) else followed.keys


def _shrunk(tester: Tester, claim: Claim, seconds: float) -> Route:
    """A loop's cycle is left as it is."""
    cycle = claim.route.actions[claim.route.steps - claim.cycle :]

    def shows(route: Route) -> Route | None:
        shown = check(tester, replace(claim, route=route.then(cycle)), is_thorough=False)
        return shown.route.until(shown.route.steps - claim.cycle) if shown and shown.level == claim.level else None

    shrinker = Shrinker(shows, partial(keys_along, tester), seconds)
    return shrinker.shrink(claim.route.until(claim.route.steps - claim.cycle)).then(cycle)


def _differences(tester: Tester, claim: Claim) -> Claim | None:
    plays: list[Followed] = []
    for play in range(2 * _PLAYS):
        if play == _PLAYS:
            tester.renew()
        followed = tester.ask(partial(follow, claim.route))
        if isinstance(followed, Failure):
            return None
        plays.append(followed)
    ticks = zip(*(each.digests for each in plays), strict=False)
    step = next((tick for tick, digests in enumerate(ticks) if len(set(digests)) > 1), None)
    if step is None:
        return None
    where = f"from step {step:,}" if step else "from the reset"
    message = (
        f"Seed {claim.route.seed} and the same actions give different play, {where}. Draw every random number from the "
        "seed of reset(), and keep nothing from one episode to the next."
    )
    return replace(claim, message=message)


def _soft_lock(tester: Tester, claim: Claim, is_thorough: bool) -> Claim | None:
    steps = TRAP_STEPS if is_thorough else _QUICK_TRAP_STEPS
    search = partial(find_trap, claim.route, steps, 2 * claim.trap, claim.time_limit, ())
    trap = tester.ask(search, math.inf if is_thorough else _PROOF_SECONDS)
    if not trap or isinstance(trap, Failure):
        return None
    if not is_thorough:
        return replace(claim, level=trap.level)
    exhausted = tester.ask(partial(exhaust, claim.route, True, claim.time_limit), _PROOF_SECONDS)
    if isinstance(exhausted, Failure) or exhausted.found:
        return None
    where = f" at ({', '.join(map(number, trap.place))})" if trap.place else ""
    evidence = f"That is not proved: {trap.steps:,} steps from there reached {counted(trap.cells, 'distinct state')}."
    if exhausted.states:
        evidence = exhausted.evidence("can follow")
    message = (
        f"After {counted(claim.route.steps, 'step')}{where}, play can neither win nor end, except by a time limit."
    )
    return replace(claim, message=f"{message} {evidence}", cause=f"soft lock in {trap.level}{where}")


def _unwinnable(tester: Tester, claim: Claim) -> Claim | None:
    exhausted = tester.ask(partial(exhaust, claim.route, False, claim.time_limit), _PROOF_SECONDS)
    if isinstance(exhausted, Failure) or not exhausted.states:
        return None
    return replace(claim, message=f"It can't be won with seed {claim.route.seed}. {exhausted.evidence('it has')}")
