"""From what exploring brought back to bugs that are confirmed, and to what is known of each level."""

import bisect
import itertools
import math
import time
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import partial

from rollcage.console.text import counted
from rollcage.envs.routes import Route
from rollcage.playtesting.archive import Cell, Level
from rollcage.playtesting.claims import Claim, keys_along, prove
from rollcage.playtesting.driver import Failure
from rollcage.playtesting.exhaustion import exhaust
from rollcage.playtesting.exploration import Exploration
from rollcage.playtesting.following import difficulty_of, follow
from rollcage.playtesting.shrinking import Shrinker
from rollcage.playtesting.tester import Tester
from rollcage.playtesting.traps import Trap, find_trap
from rollcage.spaces.spec import name_some

_SHRINK_SECONDS = 8.0  # for each bug
_LEAST_VISITS = 12  # of a cell that is suspected of being a trap
_TRAP_STEPS = 2000
_MOST_TRAPS = 5  # in a level
# A level whose states don't run out is called unwinnable only beside others that were won with far less search.
_FEWEST_WON = 4
_LEAST_SHARE_WON = 0.75
_FALSE_ALARMS = 0.004  # the chance of one in a playtest, if its levels are alike
_LEAST_TIMES_HARDEST = 3
_TIMES_LAST_NEWS = 4
_FEWEST_STEPS = 100_000


@dataclass
class Verdicts:
    """A claim among the `unreplayable` is sure, though no route shows it."""

    confirmed: list[Claim] = field(default_factory=list)
    unreplayable: list[Claim] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    difficulties: dict[str | None, float] = field(default_factory=dict)


class Judge:
    """`seconds` is about what each of its searches may take, over all levels."""

    def __init__(self, exploration: Exploration, seconds: float) -> None:
        self._exploration = exploration
        self._crew = exploration.crew
        self._seconds = seconds
        self._verdicts = Verdicts()

    def verdicts(self) -> Verdicts:
        exploration = self._exploration
        levels = [level for level in exploration.levels.values() if level.cells]
        if self._crew.has_goal and exploration.returns:
            unwon = [level for level in levels if level.win is None and not level.has_failed]
            self._crew.each(partial(self._search_whole, 2 * self._share(unwon)), unwon)
            won = [level for level in levels if level.win]
            self._crew.each(partial(self._study_win, self._share(won) / 2), won)
            if not self._crew.spec.endless:
                self._crew.each(partial(self._find_traps, self._share(won)), won)
            self._crew.each(self._prove_loop, list(exploration.suspects.loops))
            self._verdicts.confirmed = _with_loops_merged(self._verdicts.confirmed)
        self._crew.each(self._prove_failure, list(exploration.suspects.failures.values()))
        if self._crew.has_goal:
            self._judge_unwon(levels)
        return self._verdicts

    def _share(self, levels: list[Level]) -> float:
        return self._seconds * min(1.0, len(self._crew.testers) / max(1, len(levels)))

    def _prove_failure(self, tester: Tester, failures: list[Failure]) -> None:
        for failure in [*self._short_cuts(tester, failures[0]), *failures] if self._exploration.returns else ():
            if claim := prove(tester, Claim.of_failure(failure), _SHRINK_SECONDS):
                self._verdicts.confirmed.append(claim)
                return
        claim = Claim.of_failure(failures[0])
        if not self._exploration.returns and (shown := prove(tester, claim, seconds=0)):
            self._verdicts.confirmed.append(shown)
        elif claim.kind == "hang" or self._crew.knowledge.driving.way != "replay":  # a restored state may be to blame
            self._verdicts.notes.append(f"This happened while exploring, but not in a fresh process: {claim.message}")
        else:
            message = f"{claim.message}\nThe same seed and actions didn't show it again."
            self._verdicts.unreplayable.append(replace(claim, message=message))

    def _short_cuts(self, tester: Tester, failure: Failure) -> list[Failure]:
        """The same last move, after the shortest way that is known to its cell. A hang is too slow to shrink far."""
        route = failure.route
        level = self._exploration.levels.get(failure.level)
        keys = keys_along(tester, route.until(route.steps - 1)) if route.steps else []
        cell = level.cells.get(keys[-1]) if level and keys else None
        if not cell or cell.path.steps >= route.steps - 1:
            return []
        return [failure._replace(route=self._exploration.route_to(cell.path).then(route.actions[-1:]))]

    def _prove_loop(self, tester: Tester, level: str | None) -> None:
        longest = self._exploration.longest
        for loop in self._exploration.suspects.loops[level]:
            if claim := prove(tester, Claim.of_loop(loop, longest), _SHRINK_SECONDS / 4):
                self._verdicts.confirmed.append(claim)
                return

    def _search_whole(self, seconds: float, tester: Tester, level: Level) -> None:
        assert level.entry
        route = self._exploration.route_to(level.entry)
        longest = self._exploration.longest
        exhausted = tester.ask(partial(exhaust, route, False, longest), seconds)
        if isinstance(exhausted, Failure):
            self._exploration.add_failure(exhausted)
        elif exhausted.found:
            self._exploration.add_win(level, exhausted.found)
        elif exhausted.states and (claim := prove(tester, _unwinnable(level, route, longest), seconds=0)):
            self._verdicts.confirmed.append(claim)

    def _study_win(self, seconds: float, tester: Tester, level: Level) -> None:
        def wins(route: Route) -> Route | None:
            followed = tester.ask(partial(follow, route))
            is_won = not isinstance(followed, Failure) and level.name in followed.wins
            return route.until(followed.wins[level.name]) if is_won and not isinstance(followed, Failure) else None

        assert level.win
        level.win = Shrinker(wins, partial(keys_along, tester), seconds).shrink(level.win)
        difficulty = tester.ask(partial(difficulty_of, level.win), seconds)
        self._verdicts.difficulties[level.name] = level.win.steps if isinstance(difficulty, Failure) else difficulty

    def _find_traps(self, seconds: float, tester: Tester, level: Level) -> None:
        """Among the cells that are well known, and from which no trip has come to an end."""
        deadline = time.monotonic() + seconds
        longest = self._exploration.longest
        ways_out = frozenset(key for key, cell in level.cells.items() if cell.escapes)

        def trap_at(route: Route) -> Trap | None:
            found = tester.ask(partial(find_trap, route, _TRAP_STEPS, 0, longest, ways_out), seconds)
            return None if isinstance(found, Failure) else found

        suspects = [cell for cell in level.cells.values() if not cell.escapes and cell.visits >= _LEAST_VISITS]
        entries: set[object] = set()
        for cell in sorted(suspects, key=_most_known_first):
            if time.monotonic() > deadline or len(entries) == _MOST_TRAPS:
                return
            route = self._exploration.route_to(cell.path)
            if (entries and cell.place in entries) or not trap_at(route):
                continue
            step = bisect.bisect_left(range(route.steps), True, key=lambda tick: bool(trap_at(route.until(tick))))
            trap = trap_at(route.until(step))
            cells = self._crew.knowledge.cells
            if trap and cells and (place := cells.place(trap.place)) not in entries:
                claim = Claim("soft_lock", route.until(step), level.name, "", trap=trap.cells, time_limit=longest)
                began = time.monotonic()
                if proved := prove(tester, claim, _SHRINK_SECONDS / 4):
                    entries.add(place)
                    deadline += time.monotonic() - began
                    if all(each.cause != proved.cause for each in self._verdicts.confirmed):
                        self._verdicts.confirmed.append(proved)

    def _judge_unwon(self, levels: list[Level]) -> None:
        verdicts = self._verdicts
        proved = {claim.level for claim in verdicts.confirmed if claim.kind == "unwinnable"}
        efforts = [level.first_win for level in levels if level.first_win is not None]
        has_yardstick = self._exploration.returns and len(efforts) >= max(_FEWEST_WON, _LEAST_SHARE_WON * len(levels))
        doubtful = []
        for level in levels:
            if level.win or level.name in proved:
                continue
            if (
                has_yardstick
                and level.steps >= steps_to_give_up(level, efforts)
                and level.entry
                and not level.has_failed
            ):
                message = (
                    f"No win was found. That is not proved: it was searched for {level.steps:,} steps, and showed "
                    f"almost nothing new after {level.settled_at:,}. None of the {len(efforts)} levels that were won "
                    f"needed more than {max(efforts):,}. To search it alone, pass --seeds {level.entry.seed}."
                )
                claim = _unwinnable(level, self._exploration.route_to(level.entry))
                verdicts.confirmed.append(replace(claim, message=message, searched=level.steps))
            else:
                doubtful.append(level)
        if doubtful:
            names = name_some([level.name or "the game" for level in doubtful], 8)
            steps = counted(min(level.steps for level in doubtful), "step")
            cause = "A bug may cut the way off, or it" if any(each.has_failed for each in doubtful) else "It"
            verdicts.notes.append(
                f"No win was found in {names}, with at least {steps} each. {cause} may only be hard, so that is too "
                "little to call a bug. Give more --seconds, or a trained agent with --run."
            )


def _with_loops_merged(claims: list[Claim]) -> list[Claim]:
    """The same moves for the same pay, in several levels, have one cause."""
    alike = defaultdict[object, list[Claim]](list)
    for claim in sorted((each for each in claims if each.cycle), key=lambda each: each.level or ""):
        moves = claim.route.actions[claim.route.steps - claim.cycle :]
        alike[claim.pay, *sorted(row.tobytes() for row in moves)].append(claim)
    merged = [each for each in claims if not each.cycle]
    for first, *others in alike.values():
        levels = name_some([each.level or "the game" for each in others], 8)
        merged.append(replace(first, message=f"{first.message} It pays in {levels} too.") if others else first)
    return merged


def steps_to_give_up(level: Level, efforts: list[int]) -> int:
    """`efforts` are the steps that other levels took to be won.

    If wins come by chance at one rate, a level takes k times as long as the longest of n with odds of 1 in C(n + k, k).
    """
    count = len(efforts)
    times = next(k for k in itertools.count(_LEAST_TIMES_HARDEST) if count / math.comb(count + k, k) <= _FALSE_ALARMS)
    return max(_FEWEST_STEPS, times * max(efforts), _TIMES_LAST_NEWS * level.settled_at)


def _unwinnable(level: Level, route: Route, time_limit: int = 0) -> Claim:
    return Claim("unwinnable", route, level.name, f"unwinnable {level.name}", time_limit=time_limit)


def _most_known_first(cell: Cell) -> int:
    return -cell.visits
