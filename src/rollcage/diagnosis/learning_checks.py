"""Checks of the learning. They read returns and at most an entropy, so they serve every algorithm."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean, median, quantiles

from rollcage.console.text import number
from rollcage.diagnosis.curve import LearningCurve
from rollcage.diagnosis.game_checks import FAILING_REMEDY
from rollcage.diagnosis.state import RIVALS, DiagnosisState, EpisodeResult, RunFacts, finding
from rollcage.probing.statistics import SampleStats, gap_error, z_above
from rollcage.runs.diagnosis import Finding
from rollcage.settings.algorithms import ALGORITHMS
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import Role

# The checks are made a hundred times in a run, so a warning takes a z far beyond the usual 2.
_SURE = 5.0
_LIKELY = 3.0
_HINT = 2.0
_CLEAR = 2.5  # for the last lines, which look only once
_FEWEST_STEPS = 10_000
_FEWEST_UPDATES = 20
_FEWEST_MATCHES = 10
_SMALL_GAP = 0.5  # between two players, in deviations of a match's return
_SMALL_RISE = 0.1  # from one fifth of a run to the next, as a share of its whole gain. A steady climb has 0.22
_EDGE_SHARE = 0.25
_TIMES_LIKELIER = 5  # that a policy which gives up fails on a first step than on a later one
_COLLAPSED = 0.02  # of the entropy of a uniform choice, or of a real action's first deviation
_NORMAL_ENTROPY = 0.5 * math.log(2 * math.pi * math.e)


def entropy_floor(role: Role) -> float:
    """The entropy of real actions may well be negative, so the limit depends on the action space."""
    codec = ActionCodec(role.action)
    of_choices = _COLLAPSED * sum(map(math.log, codec.counts))
    return of_choices + codec.reals * (_NORMAL_ENTROPY + math.log(_COLLAPSED))


def baseline(state: DiagnosisState) -> SampleStats:
    """Random play's returns or, failing that, those of the untrained policy. Empty if there are neither."""
    if state.random and state.random.returns.count:
        return state.random.returns
    return state.untrained


def is_improving(state: DiagnosisState) -> bool:
    """Surely above the baseline now. An untrained policy isn't quite random, so one that stays there doesn't count."""
    recent = state.curve.returns(0.75, 1)
    base = baseline(state)
    is_large = recent.mean - base.mean > 0.2 * math.sqrt(base.variance)
    return recent.count >= _FEWEST_MATCHES and is_large and z_above(recent, base) > _LIKELY + 0.5


def learning_findings(state: DiagnosisState, facts: RunFacts) -> list[Finding]:
    if state.unmeasured or facts.total_steps is None or state.counts.return_is_constant:
        return []
    checks = (_no_progress, _exploration, _collapse, _learned_to_fail)
    return [found for check in checks for found in check(state, facts, facts.total_steps)]


def verdict(state: DiagnosisState) -> list[str]:
    """A run's last lines: how its return compares with random play's, and whether it was still improving."""
    if not state.curve.between(0, 1).returns.count:
        return []
    # Rivals can't all gain, so a rise does mean skill.
    if state.unmeasured and not (state.unmeasured == RIVALS and is_improving(state)):
        advice = "To compare it with others, use `rollcage eval` with --seat AGENT=random, or `rate` if it has sides."
        return [f"The return may not show its skill, because {state.unmeasured}.", advice]
    return [_against_baseline(state), _trend(state)]


def _against_baseline(state: DiagnosisState) -> str:
    """Of the last fifth of the run, or of its second half if few matches ended in that."""
    base = baseline(state)
    late = state.curve.returns(0.8, 1)
    if late.count < 2 * _FEWEST_MATCHES:
        late = max(late, state.curve.returns(0.5, 1), key=lambda each: each.count)
    if not base.count:
        return "Too few episodes of random play ended to compare with."
    scored = f"{_baseline_name(state).capitalize()} scored {number(base.mean)} over {base.count:,} matches"
    z = z_above(late, base)
    if abs(z) > _CLEAR and late.count >= _FEWEST_MATCHES / 2:
        return f"{scored}, so this is {'better' if z > 0 else 'worse'}."
    if _is_hardly_above(late, base) and _is_hardly_above(base, late):
        return f"{scored}, so this is about the same."
    return f"{scored}. It is too early to say whether this is better."


def _trend(state: DiagnosisState) -> str:
    late = state.curve.returns(0.8, 1)
    earlier = state.curve.returns(0.6, 0.8)
    fewest = min(late.count, earlier.count)
    if fewest < _FEWEST_MATCHES / 2:
        return "Too few episodes ended to tell whether it was still improving."
    base = baseline(state)
    start = base if base.count else state.curve.returns(0, 0.4)
    gain = abs(late.mean - start.mean) if start.count else 0.0
    rise = late.mean - earlier.mean
    change = f"from {number(earlier.mean)} to {number(late.mean)} over the last fifth of the run"
    # Long matches end in waves, so a few of those under way at a fifth's edges may tilt its mean.
    tilt = _EDGE_SHARE * state.curve.copies / fewest * math.sqrt(min(late.variance, earlier.variance))
    z = z_above(replace(late, mean=late.mean - math.copysign(min(tilt, abs(rise)), rise)), earlier)
    if rise > 0.02 * gain and z > _CLEAR:
        return f"It was still improving, {change}. To go on, resume it, with more --steps if those ran out."
    if rise < -0.02 * gain and z < -_LIKELY:  # an alarm, so it takes more
        return f"It was getting worse, {change}."
    # The last term allows for a rare match as bad as the first ones, which a few good ones don't rule out.
    largest_rise = rise + _HINT * gap_error(late, earlier) + gain / fewest
    if fewest >= _FEWEST_MATCHES and max(largest_rise, -rise) <= _SMALL_RISE * gain:
        return f"It had levelled off, going {change}."
    doubt = ", which could be chance" if rise else ", but in few matches"
    return f"It went {change}{doubt}: it is too early to say whether it was still improving."


def _is_hardly_above(one: SampleStats, other: SampleStats) -> bool:
    """No sign of a gap is no sign of its absence, so there must be enough matches to rule out a large one."""
    both = SampleStats.join([one, other])
    if not both.variance:
        return min(one.count, other.count) >= 2 * _FEWEST_MATCHES
    largest_gap = one.mean - other.mean + _HINT * gap_error(one, other)
    return largest_gap <= _SMALL_GAP * math.sqrt(both.variance) + 1e-9 * abs(both.mean)


def _baseline_name(state: DiagnosisState) -> str:
    return "random play" if state.random and state.random.returns.count else "the untrained policy"


def _has_had_time(curve: LearningCurve, steps: float) -> bool:
    return curve.steps >= max(steps, _FEWEST_STEPS) and curve.updates >= _FEWEST_UPDATES


def _no_progress(state: DiagnosisState, facts: RunFacts, total: int) -> Iterator[Finding]:
    curve = state.curve
    base = baseline(state)
    recent = curve.between(0.75, 1).returns
    if state.has_improved or not base.count or recent.count < _FEWEST_MATCHES:
        return
    if "no-better-than-random" not in state.warned:
        if not _has_had_time(curve, min(total / 2, max(1e6, total / 5))):
            return
        is_rising = max(z_above(recent, base), z_above(recent, curve.returns(0, 0.5))) > _HINT
        if is_rising or not _is_hardly_above(curve.returns(0.75, 1), base):
            return
    seen = (
        f"After {curve.steps:,} steps, its last {recent.count:,} matches averaged {number(recent.mean)}, "
        f"against {number(base.mean)} for {_baseline_name(state)}."
    )
    remedy = "Check that the observation shows what the reward depends on, and pay for partial progress."
    if facts.frames == 1:
        remedy += f" If the past matters, use --set net.frame_stack=4, or {facts.memory_flags}."
    yield finding("warning", "progress", "no-better-than-random", "It plays no better than at random.", seen, remedy)


def _exploration(state: DiagnosisState, facts: RunFacts, total: int) -> Iterator[Finding]:
    curve = state.curve
    if not _has_had_time(curve, 0):
        return
    recent = curve.between(0.5, 1)
    base = baseline(state)
    if not base.count or recent.returns.count < _FEWEST_MATCHES or z_above(recent.returns, base) > _HINT:
        return
    if not _is_hardly_above(curve.returns(0.5, 1), base):
        return
    for metric, floor in facts.entropy_floors.items():
        first = curve.between(0, 0.5).entropy.get(metric, -math.inf)
        now = recent.entropy.get(metric, math.inf)
        if now < min(floor, first / 2):  # masks may have left little from the start
            seen = (
                f"{metric} has been below {number(now)} for {recent.steps:,} steps, "
                f"and the return is no better than that of {_baseline_name(state)}."
            )
            remedy = f"Train again with a lower {facts.algo}.lr"
            if bonus := ALGORITHMS[facts.algo].more_entropy:
                remedy += f", or --set {bonus}"
            problem = f"Exploration died before any {'lasting ' if state.has_improved else ''}progress."
            yield finding("warning", "progress", "exploration-died", problem, seen, f"{remedy}.")
            return


def _collapse(state: DiagnosisState, facts: RunFacts, total: int) -> Iterator[Finding]:
    """A dip is usual, so both the peak and the fall must have lasted."""
    curve = state.curve
    base = baseline(state)
    if not base.count or not _has_had_time(curve, total / 4):
        return
    recent = curve.returns(0.85, 1)
    highest = max((block.returns.mean for block in curve.blocks if block.returns.count), default=base.mean)
    if recent.count < _FEWEST_MATCHES or recent.mean >= (base.mean + highest) / 2:  # which spares most runs the rest
        return
    windows = [curve.returns(start / 20, (start + 2) / 20) for start in range(16)]
    best = max((each for each in windows if each.count >= _FEWEST_MATCHES), key=lambda each: each.mean, default=base)
    gain = best.mean - base.mean
    is_large = gain > math.sqrt(base.variance) / 2 and best.mean - recent.mean > gain / 2
    if is_large and min(z_above(best, base), z_above(best, recent)) > _SURE:
        seen = (
            f"It reached {number(best.mean)}, and is back at {number(recent.mean)}, "
            f"where {_baseline_name(state)} scores {number(base.mean)}."
        )
        remedy = f"Play the best checkpoint with --best. To prevent it, lower {facts.algo}.lr."
        yield finding("warning", "progress", "collapse", "The return has collapsed from its best.", seen, remedy)


def _learned_to_fail(state: DiagnosisState, facts: RunFacts, total: int) -> Iterator[Finding]:
    random = state.random
    if not random or random.failing_pays or random.endings.step_reward >= 0 or not state.has_improved:
        return
    recent = state.curve.between(0.5, 1)
    if recent.episodes < 5 * _FEWEST_MATCHES or not _has_had_time(state.curve, total / 4):
        return
    share = recent.failures / recent.episodes
    length = recent.steps / recent.episodes
    nearly_always = share > max(0.9, 1 - random.endings.win_share) - 1e-9 and length < 0.6 * random.length
    mostly_at_once = share > 0.5 and length < 0.3 * random.length  # it plays on only where the goal is near
    if nearly_always or mostly_at_once:
        seen = (
            f"{share:.0%} of episodes now end badly, after {number(length)} steps where random play lasts "
            f"{number(random.length)}, and that has raised the return."
        )
        yield finding("warning", "reward", "ending-pays", "It has learned to fail quickly.", seen, FAILING_REMEDY)
    elif _has_had_time(state.curve, total / 2):
        yield from _fails_from_some_starts(state.results, -random.endings.step_reward)


def _fails_from_some_starts(episodes: Sequence[EpisodeResult], step_cost: float) -> Iterator[Finding]:
    """A policy that gives up wherever the goal is too far leaves two marks, even while it is still learning.

    It fails at once or not at all. And where it plays on, its returns stop short at about what failing earns.
    One that only wanders may have slow wins that earn as little, but its returns then trail off far below.
    """
    failures = [each for each in episodes if each.kind == "failure"]
    wins = [each for each in episodes if each.kind == "win"]
    if min(len(failures), len(wins)) < 3 * _FEWEST_MATCHES:
        return
    length = median(each.length for each in failures)
    early_failures = sum(each.length <= length for each in failures)
    early_steps = sum(min(each.length, length) for each in episodes)
    later_steps = sum(each.length for each in episodes) - early_steps
    is_quick = length < 0.6 * fmean(each.length for each in wins)
    is_at_once = early_failures * later_steps >= _TIMES_LIKELIER * (len(failures) - early_failures) * early_steps

    failing = median(each.total_reward for each in failures)
    percentiles = quantiles([each.total_reward for each in episodes if each.kind != "failure"], n=100)
    lowest = percentiles[1]
    low = percentiles[9]
    margin = max(step_cost, 0.2 * (fmean(each.total_reward for each in wins) - failing))
    stops_at_failing = abs(low - failing) <= 1.5 * margin and low - lowest <= 2.1 * margin
    if is_quick and is_at_once and stops_at_failing:
        seen = (
            f"{len(failures) / len(episodes):.0%} of episodes now end badly, after {number(length)} steps, and return "
            f"{number(failing)}. The slowest wins return {number(low)}, so from further away failing pays better."
        )
        problem = "It has learned to fail from some starts."
        yield finding("warning", "reward", "ending-pays", problem, seen, FAILING_REMEDY)
