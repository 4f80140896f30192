"""The one ranking, which a sweep's console and the page both show."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from rollcage.report.groups import Group, group_runs
from rollcage.report.history import RETURN
from rollcage.report.outcomes import Measure, Outcome
from rollcage.runs.stored_sweep import DONE
from rollcage.spaces.spec import name_some

RETURNS = (RETURN, "eval/mean_return")  # both are earned against the run's own lineup


@dataclass(frozen=True, eq=False)
class Ranking:
    """Of the settings of one game, or of one sweep."""

    title: str
    measure: Measure
    ranked: list[Group]  # best first
    unranked: list[Group]

    @property
    def groups(self) -> list[Group]:
        return self.ranked + self.unranked

    @property
    def runs(self) -> list[Outcome]:
        return [run for group in self.groups for run in group.runs]

    @property
    def is_self_play(self) -> bool:
        return _has_self_play(self.runs)

    @property
    def best_run(self) -> Outcome | None:
        """The best seed of the best setting."""
        if not self.ranked:
            return None
        scores = self.ranked[0].scores
        return min(scores, key=lambda run: (run.stages_left(self.measure.metric), self.measure.cost(scores[run])))


def rank_runs(outcomes: Sequence[Outcome]) -> list[Ranking]:
    """A sweep's trials stay together, and go by its metric."""
    sweep_games = defaultdict(list)
    for run in outcomes:
        if run.sweep and run.history.settings:
            sweep_games[run.sweep.folder].append(run.game)
    titles = {folder: name_some(dict.fromkeys(games), 3) for folder, games in sweep_games.items()}
    contests = defaultdict[tuple[str, Measure], list[Outcome]](list)
    for run in outcomes:
        if run.sweep:
            contests[titles.get(run.sweep.folder, run.sweep.folder.name), run.sweep.measure].append(run)
        else:
            contests[run.game if run.history.settings else "Damaged runs", Measure()].append(run)
    rankings = [_rank(title, measure, runs) for (title, measure), runs in contests.items()]
    return sorted(rankings, key=lambda ranking: not ranking.ranked)


def skill_metric(runs: Sequence[Outcome]) -> str | None:
    """What shows skill where the return doesn't: the first score of `eval.function`, as for the best checkpoint."""
    names = (name for run in runs if run.history.settings.get("eval.function") for name in run.history.columns)
    return next((name for name in names if name.startswith("eval/")), None)


def _rank(title: str, measure: Measure, runs: list[Outcome]) -> Ranking:
    if _has_self_play(runs) and not any(run.sweep for run in runs):
        measure = Measure(skill_metric(runs) or RETURN)
    groups = group_runs(runs, measure)
    if measure.metric in RETURNS and _has_self_play([run for run in runs if run.status == DONE]):
        return Ranking(title, measure, [], groups)
    ranked = sorted((group for group in groups if group.scores), key=_place)
    return Ranking(title, measure, ranked, [group for group in groups if not group.scores])


def _has_self_play(runs: Sequence[Outcome]) -> bool:
    return any(run.is_self_play for run in runs)


def _place(group: Group) -> tuple[bool, float, float]:
    """One that lost a seed comes after all that didn't, as an earlier stage of a curriculum does after a later."""
    return group.has_lost_a_seed, fmean(group.stages_left), group.measure.cost(group.score or 0)
