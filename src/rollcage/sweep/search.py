"""Let Optuna choose the next point, and prune candidates that fall behind."""

import warnings
from typing import Any

from rollcage.errors import import_extra
from rollcage.runs.stored_sweep import DONE, PRUNED, RUNNING, WAITING
from rollcage.settings.choices import Choice
from rollcage.sweep.file import Point
from rollcage.sweep.trials import Candidate, SweepState

_RUNGS = 10  # a candidate is compared with the others at each tenth of its run
_FIRST_RUNG = 3  # early returns say little
_RANDOM_DRAWS = 5
_UNPRUNED = 3  # candidates that must finish before any is pruned


class Search:
    """Draws candidates from an Optuna study. That lives in memory, and is rebuilt when a sweep carries on."""

    def __init__(self, sweep_state: SweepState) -> None:
        sweep_file = sweep_state.file
        self._optuna = import_extra("optuna", "sweep")
        self._optuna.logging.set_verbosity(self._optuna.logging.ERROR)
        self._sweep_state = sweep_state
        self._prunes = sweep_file.options.prune
        self._distributions = {str(index): self._distribution(each) for index, each in enumerate(sweep_file.choices)}
        seed = sweep_file.examples[0].seed + len(sweep_state.candidates)  # or a resumed search would repeat its draws
        self._study = self._new_study(sweep_file.options.goal, seed % 2**32)
        self._open: dict[Candidate, Any] = {}  # Optuna's trial for each whose end the study hasn't been told
        self._rungs: dict[Candidate, int] = {}  # the last that each has reported
        for candidate in sweep_state.candidates:
            self._study.enqueue_trial(dict(zip(self._distributions, candidate.point, strict=True)))
            self._open[candidate] = self._study.ask(self._distributions)

    def draw(self) -> Candidate:
        optuna_trial = self._study.ask(self._distributions)
        point: Point = tuple(optuna_trial.params[name] for name in self._distributions)
        candidate = self._sweep_state.add(point)
        self._open[candidate] = optuna_trial
        return candidate

    def review(self) -> list[Candidate]:
        """Tell the study what has happened. Returns the candidates to prune, judged by their first seed."""
        behind = []
        for candidate in list(self._open):
            has_climbed = self._report_rungs(candidate)
            if candidate.status not in (WAITING, RUNNING):
                self._close(candidate)
            elif has_climbed and self._should_prune(candidate):
                behind.append(candidate)
        return behind

    def _distribution(self, choice: Choice) -> Any:
        distributions = self._optuna.distributions
        if choice.is_listed:
            return distributions.CategoricalDistribution(range(len(choice.values)))
        low, high = choice.values
        if choice.kind == "randint":  # as in Tune, the upper end is left out
            return distributions.IntDistribution(low, high - 1)
        return distributions.FloatDistribution(low, high, log=choice.kind == "loguniform")

    def _new_study(self, goal: str, seed: int) -> Any:
        with warnings.catch_warnings(action="ignore"):  # the liar keeps trials that run side by side apart
            sampler = self._optuna.samplers.TPESampler(seed=seed, n_startup_trials=_RANDOM_DRAWS, constant_liar=True)
        pruner = self._optuna.pruners.MedianPruner(_UNPRUNED, _FIRST_RUNG)
        direction = "maximize" if goal == "max" else "minimize"
        return self._optuna.create_study(direction=direction, sampler=sampler, pruner=pruner)

    def _report_rungs(self, candidate: Candidate) -> bool:
        """Report the metric at each rung that it has newly reached. Returns whether there was one."""
        first_seed = candidate.trials[0]
        reported = self._rungs.get(candidate, 0)
        reached = min(int(first_seed.share * _RUNGS), _RUNGS - 1)
        for rung in range(reported + 1, reached + 1):
            earlier = [each.value for each in first_seed.curve if each.share <= rung / _RUNGS and each.is_comparable]
            if earlier:
                self._open[candidate].report(earlier[-1], rung)
        self._rungs[candidate] = max(reported, reached)
        return reached > reported

    def _should_prune(self, candidate: Candidate) -> bool:
        first_seed = candidate.trials[0]
        is_under_way = first_seed.status == RUNNING and first_seed.share < 1
        return self._prunes and is_under_way and self._open[candidate].should_prune()

    def _close(self, candidate: Candidate) -> None:
        optuna_trial = self._open.pop(candidate)
        states = self._optuna.trial.TrialState
        is_behind = any(trial.curve and not trial.curve[-1].is_comparable for trial in candidate.trials)
        if candidate.status == DONE and is_behind:  # the sampler counts that below any score
            self._study.tell(optuna_trial, state=states.PRUNED)
        elif candidate.status == DONE and candidate.score is not None:
            self._study.tell(optuna_trial, candidate.score)
        elif candidate.status == PRUNED:
            self._study.tell(optuna_trial, state=states.PRUNED)
        else:
            self._study.tell(optuna_trial, state=states.FAIL)
