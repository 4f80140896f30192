"""A ranking in words: which setting won, by how much, and whether that could be luck."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from rollcage.console.text import counted, number
from rollcage.report.groups import CODE, Group
from rollcage.report.history import RETURN, SUCCESS
from rollcage.report.ranking import RETURNS, Ranking, skill_metric
from rollcage.report.statistics import ERROR_RATE, chance_of_gap
from rollcage.runs.stored_game import GAME_SETTINGS
from rollcage.runs.stored_sweep import DONE

_FEWEST_TO_TELL = 4  # seeds of each. Of three and three, one side has the best three by luck 1 time in 10
_SIMILAR_STEPS = 1.2


@dataclass(frozen=True)
class Conclusion:
    """A headline, and the sentences that support and limit it."""

    title: str  # the ranking's
    headline: str
    details: list[str]

    def __str__(self) -> str:
        return "\n  ".join([self.headline, *self.details])


def conclude(ranking: Ranking) -> Conclusion:
    if len(ranking.ranked) > 1:
        headline, *details = _contest(*ranking.ranked[:2])
    elif ranking.ranked:
        headline, *details = _alone(ranking.ranked[0])
    else:
        headline, *details = _no_winner(ranking)
    details += [*_success(ranking.ranked[:2]), *_self_play(ranking), *_limits(ranking)]
    return Conclusion(ranking.title, headline, details)


def _contest(first: Group, second: Group) -> Iterator[str]:
    assert first.score is not None and second.score is not None
    figures = f"Mean final {first.measure.title}: {number(first.score)}, against {number(second.score)} for "
    figures += f"{second.label}." + (" Lower is better." if first.measure.goal == "min" else "")
    if second.has_lost_a_seed and not first.has_lost_a_seed:
        yield f"{first.label} came first, as the only setting that lost no seed."
        yield figures
        return
    if fmean(first.stages_left) != fmean(second.stages_left):
        margin = "by getting further through the curriculum"
        samples: Sequence[Sequence[float]] = first.stages_left, second.stages_left
    elif first.score != second.score:
        margin = f"by {number(abs(first.score - second.score))}"
        samples = list(first.scores.values()), list(second.scores.values())
    else:
        yield f"{first.label} and {second.label} tie, with a mean final {first.measure.title} of {number(first.score)}."
        return
    fewest = min(map(len, samples))
    chance = chance_of_gap(*samples) if fewest > 1 else 1.0
    if chance <= ERROR_RATE:
        yield f"{first.label} won, {margin}. That is unlikely to be luck."
    else:
        yield f"{first.label} came first, {margin}, but that could be luck."
    yield figures
    if fewest == 1:
        yield "One seed can't show how much seeds vary."
    else:
        how_often = "under 1%" if chance < 0.01 else f"{chance:.0%}"
        yield f"If the two were equally good, their seeds would give a gap this large {how_often} of the time."
    if chance > ERROR_RATE and fewest < _FEWEST_TO_TELL:
        yield f"To tell them apart, run at least {_FEWEST_TO_TELL} seeds of each."


def _alone(group: Group) -> Iterator[str]:
    scores = group.scores.values()
    yield f"{group.label}: a {'mean ' * (len(scores) > 1)}final {group.measure.title} of {number(fmean(scores))}."
    if len(scores) > 1:
        yield f"Its {len(scores)} seeds range from {number(min(scores))} to {number(max(scores))}."
    if group.measure.metric != RETURN and group.runs[0].is_self_play:
        start = fmean(run.history.curve(group.measure.metric).y[0] for run in group.scores)
        yield f"The first that was measured was {number(start)}."
    elif group.measure.metric == RETURN and (random := group.runs[0].diagnosis.random_return) is not None:
        yield f"Random play scores {number(random)}."


def _no_winner(ranking: Ranking) -> Iterator[str]:
    if not any(run.status == DONE for run in ranking.runs):
        yield "Nothing is ranked, because no run has finished."
    elif ranking.is_self_play and ranking.measure.metric in RETURNS:
        yield "The return can't show whether self-play improved, so nothing is ranked."
    else:
        yield f"Nothing is ranked, because no finished run reported {ranking.measure.metric}."


def _success(groups: Sequence[Group]) -> Iterator[str]:
    rates = [f"{rate:.0%} for {group.label}" for group in groups if (rate := group.mean(SUCCESS)) is not None]
    if rates:
        yield f"Final success rate: {', against '.join(rates)}."


def _self_play(ranking: Ranking) -> Iterator[str]:
    if not ranking.is_self_play:
        return
    yield "In self-play the opponent learns too, so the return stays level while both improve."
    if not (skill := skill_metric(ranking.runs)):
        yield "To measure skill, set eval.every and an eval.function that plays a fixed opponent."
        yield "To compare finished runs: rollcage rate RUN RUN random"
    elif ranking.measure.metric in RETURNS:
        yield f"To rank by eval.function's score, set sweep.metric to {skill} and run the sweep again."


def _limits(ranking: Ranking) -> Iterator[str]:
    if len(ranking.ranked) > 1:
        yield from _unequal_terms(ranking.ranked)
    scored = [run for run in ranking.runs if run.status == DONE]
    if len(scored) > 1 and (unknown := sum(run.code is None for run in scored)):
        yield f"The game's code is unknown for {counted(unknown, 'run')}, so each stands alone: it may have changed."
    if left_out := Counter(run.status for run in ranking.runs if run.status != DONE):
        yield f"Runs that aren't ranked: {', '.join(f'{count} {status}' for status, count in left_out.items())}."


def _unequal_terms(ranked: Sequence[Group]) -> Iterator[str]:
    first, second = ranked[:2]
    measure = first.measure
    top = min(ranked, key=lambda group: measure.cost(group.score or 0))
    if top is not first:
        why = "lost a seed" if top.has_lost_a_seed > first.has_lost_a_seed else "got less far through the curriculum"
        yield f"{top.label} has the best score, but {why}."
    changed = [key for key, value in first.differences.items() if second.differences[key] != value]
    if CODE in changed and first.runs[0].code and second.runs[0].code:
        yield "The game's code differs between the two. If its rewards changed, their returns aren't on one scale."
    elif measure.metric in RETURNS and any(key.partition(".")[0] in ("env", *GAME_SETTINGS) for key in changed):
        yield "The game's settings differ between the two, so one may have had the easier game."
    steps = [group.mean("steps") or 0 for group in (first, second)]
    if measure.metric != "steps" and max(steps) > _SIMILAR_STEPS * min(steps):
        yield f"They trained for different lengths: {steps[0]:,.0f} steps against {steps[1]:,.0f}."
