"""Learning by playing: collect a rollout, learn from it, and now and then evaluate."""

import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from rollcage.console.progress import Working
from rollcage.console.text import duration, number
from rollcage.diagnosis.evidence import Situation
from rollcage.diagnosis.learning_checks import entropy_floor, verdict
from rollcage.diagnosis.monitor import Monitor
from rollcage.diagnosis.random_play import RandomResult
from rollcage.errors import InputError, brief
from rollcage.evaluation.matches import longest_match, play_matches, summarise
from rollcage.learning.outliers import mean_without_outliers
from rollcage.lineup.lineup import as_function
from rollcage.policies.policy import Policy
from rollcage.policies.saved import SavedPolicy
from rollcage.rollouts.feed import Feed, can_open_another
from rollcage.rollouts.game import EVALUATION, TRAINING, OpenGame
from rollcage.rollouts.rollouts import Rollout, Rollouts
from rollcage.rollouts.trial import TrialResult
from rollcage.runs.checkpoints import Checkpoint
from rollcage.runs.folder import EPISODES
from rollcage.runs.stages import STAGE
from rollcage.runs.stats import metric_prefix
from rollcage.runs.stored_game import game_changes, whereabouts
from rollcage.settings.loading import to_config
from rollcage.settings.tree import Settings
from rollcage.training.best import BestScore
from rollcage.training.experiments import Experiments, why_unmeasured
from rollcage.training.learners import Learners
from rollcage.training.periodic import EvaluationSchedule
from rollcage.training.sizing import can_scan
from rollcage.training.steering import Steering
from rollcage.training.trainable import Assessment, Setup, StepResult, TrainingState
from rollcage.workers.pool import WaitOptions

if TYPE_CHECKING:
    from rollcage.data.episodes import Recorder
    from rollcage.learning.scanning import Scanner

_FEWEST_MATCHES = 10  # before their mean is trusted to stop a run or to pick its best checkpoint


class OnlineTraining:
    """The `Trainable` of every algorithm that plays."""

    def __init__(self, setup: Setup, game: OpenGame, learners: Learners, trial: TrialResult) -> None:
        self.settings = learners.plan.settings
        self.spec = game.spec
        self.trained = learners.trained
        self.total_steps = self.settings.steps or 0
        self.can_save = True
        self._setup = setup
        self._stats = setup.stats
        self._game = game
        self._learners = learners
        self._remarks = trial.remarks

        saved = setup.checkpoint.details if setup.checkpoint else {}
        self._earlier_faults: int = saved.get("faults", 0)
        self._best = BestScore(saved.get("best_score"))
        is_new_game = bool(setup.checkpoint and game_changes(setup.checkpoint.config, to_config(self.settings)))
        self._steering = Steering(setup, game, self.settings)
        self._curriculum = self._steering.curriculum
        is_new_game = is_new_game or not self._steering.is_as_saved
        if is_new_game:
            self._best = BestScore.stored(setup.path, to_config(self.settings), self._steering.stage)
            self._stats.forget_returns()
        self._last_step: tuple[Rollout, dict[str, float]] | None = None  # until it is assessed
        self._monitor = Monitor(setup.path, self.spec, self._situation(), self._stats, setup.events, setup.console)
        is_untrained = not setup.checkpoint and not self.settings.start_from and not self.settings.policies
        self._monitor.begin(is_untrained, None if is_new_game else saved.get("diagnosis"))
        if self.settings.curriculum:
            self._monitor.set_stage(self._curriculum.stage, len(self.settings.curriculum))

        self._is_finished = False
        self._wait = WaitOptions(is_cancelled=lambda: self._is_finished or self._is_out_of_time())
        self._background = ThreadPoolExecutor(1)
        self._upcoming: Callable[[], Rollout] | None = None
        self._scanner: Scanner | None = None
        self._is_scanner_stale = False  # its game's attributes have changed since it was compiled
        self._rollouts = self._start_training(saved.get("next_match", 0))
        self._experiments = Experiments(game, self.settings, trial, bool(self._scanner), self._stats.steps)
        borrows = self.settings.eval.function is None and not self._scanner
        last = saved.get("evaluated_at", 0)
        self._evaluations = EvaluationSchedule(self.settings, self.spec, self._stats, setup.events, last, borrows)
        self._recording = saved.get("recording")  # as the last recorder left it
        self._recorder: Recorder | None = None
        self._feed = Feed(setup.path, [player.name for player in self._rollouts.job.players], self._for_watchers)

    @property
    def faults(self) -> int:
        return self._earlier_faults + self._game.faults + (self._scanner.faults if self._scanner else 0)

    def step(self, show_progress: Callable[[int], None]) -> StepResult:
        if self.settings.record.enabled and not self._recorder:
            self._recorder = self._open_recorder()
        if not self._upcoming:  # else that rollout, which is of the game as it was, comes first
            self._take_changes()
        if self._monitor.needs_random_play:
            self._play_at_random()
        steps = self._stats.steps
        collect = self._upcoming or partial(self._rollouts.next, self._learners.request(steps), self._wait)
        self._upcoming = None
        rollout = collect()
        self._remarks |= rollout.tape.remarks
        self._evaluations.watch(rollout)
        if self._learners.plan.overlap:
            self._collect_ahead(steps + rollout.steps)

        self.can_save = False
        began = time.perf_counter()
        metrics = self._learners.learn(rollout, steps)
        timing = rollout.tape.timing
        seconds = {"game": timing.game, "acting": timing.acting, "learning": time.perf_counter() - began}
        if self._recorder:
            self._recorder.write(rollout.chunks)
        self.can_save = True
        self._feed.offer(rollout.tape)
        self._last_step = rollout, metrics
        if self.settings.curriculum:
            learned = [episode for episode in rollout.episodes if episode.policy in self.trained]
            self._curriculum.watch(learned, len(rollout.finished))
            metrics = metrics | {STAGE: self._curriculum.stage}
        longest = rollout.tape.remarks.longest_match
        if self.spec.endless or self._scanner:  # where each episode is a match
            longest = max((episode.length for episode in rollout.episodes), default=0)
        return StepResult(rollout.steps, metrics, rollout.episodes, rollout.finished, seconds, longest)

    def assess(self) -> Assessment:
        assert self._last_step
        rollout, learned = self._last_step
        self._last_step = None
        self._monitor.watch(rollout, [score for _, score in self._stats.new_scores], learned)
        if self._evaluations.is_due(self._stats.steps):
            self._evaluations.begin(self._stats.steps)
            score, scores = self._play_evaluation() if self.settings.eval.function is None else self._call_evaluation()
            metrics = {f"eval/{name}": value for name, value in scores.items()}
            return Assessment(
                self._best.offer(score), score, metrics, report_now=True, details=self._steering.details()
            )
        score = self._trusted_return() if rollout.episodes and not self.settings.eval.every else None
        return Assessment(self._best.offer(score), score, details=self._steering.details())

    def review(self, metrics: Callable[[], Mapping[str, float]]) -> bool:
        if not self._curriculum.is_at_last:
            self._curriculum.judge(metrics())
        return self._curriculum.passed_by is not None

    def set_attr(self, name: str, value: Any) -> None:
        if self._steering.set_attr(name, value):
            self._is_scanner_stale = self._scanner is not None
            self._monitor.evidence.unmeasured = "a callback has changed the game"

    def call(self, name: str, args: Sequence[Any]) -> list[Any]:
        copies = range(self._rollouts.copies)
        if self._scanner:
            self._game.pool.require(name)
            return self._scanner.access.call(name, args, copies)
        answers = self._game.pool.call_all(name, *args)
        return [answers.get(copy) for copy in copies]

    def stop_reason(self) -> str | None:
        return self._stop_reason_at(self._stats.steps)

    def progress_facts(self, steps_per_second: float) -> list[str]:
        score = self._stats.mean_return
        facts = ["no episode yet" if score is None else f"return {number(score)}"]
        if self.settings.curriculum:
            facts.append(f"stage {self._curriculum.stage}")
        if self.faults:
            facts.append(f"{self.faults} faults")
        left = max(0, self.total_steps - self._stats.steps) / max(steps_per_second, 1e-9)
        if self.settings.stop.seconds:
            left = min(left, max(0.0, self.settings.stop.seconds - self._stats.seconds))
        return [*facts, f"{duration(left)} left"]

    def policies(self) -> dict[str, SavedPolicy]:
        return self._learners.policies(self._remarks)

    def state(self) -> TrainingState:
        arrays, details = self._learners.state()
        details |= {
            "next_match": self._rollouts.next_match,
            "diagnosis": self._monitor.state(),
            "evaluated_at": self._evaluations.last,
            "best_score": self._best.state(),
            "recording": self._recorder.seal() if self._recorder else self._recording,
        }
        if self.settings.curriculum:
            details["curriculum"] = self._curriculum.state()
        return TrainingState(arrays, details | self._steering.details())

    def pictures(self) -> dict[str, np.ndarray]:
        return self._learners.pictures()

    def finish(self) -> bool:
        self.close()
        self._monitor.look(is_over=True)
        if self._recorder:
            self._recorder.cut_open_episodes()
        return self._recorder is not None

    def verdict(self) -> list[str]:
        return self._steering.verdict() + verdict(self._monitor.evidence)

    def close(self) -> None:
        """Let go of a rollout that nobody will use."""
        self._is_finished = True
        self._background.shutdown()
        self._feed.close()

    def _for_watchers(self) -> Checkpoint:
        critics = self._learners.critics()
        details = {
            "source": whereabouts(self._game.source, self._setup.path),
            "can_open_another": can_open_another(self._game, self.settings),
            **self._steering.details(),
        }
        config = to_config(self.settings)
        return Checkpoint(self._stats.steps, self.spec, config, self.policies(), self.trained, details, critics)

    def _start_training(self, next_match: int) -> Rollouts:
        settings = self.settings
        assert settings.envs and settings.workers is not None
        job = self._learners.training_job()
        seed = TRAINING, settings.seed, self._stats.steps
        if settings.workers or not can_scan(settings, self.spec):
            return self._game.rollouts(job, settings.envs, settings.workers, seed, next_match)

        from rollcage.learning.scanning import Scanner

        self._earlier_faults += self._scanner.faults if self._scanner else 0
        with Working("Compiling the game", self._setup.console.quiet):
            self._scanner = Scanner(self._game, job, settings.envs, seed, self._steering.values)
        self._is_scanner_stale = False
        return self._game.rollouts_from(self._scanner, job, settings.envs, next_match)

    def _restart_training(self) -> None:
        """After its copies were borrowed. Scanned ones never are."""
        if not self._scanner:
            self._rollouts = self._start_training(self._rollouts.next_match)

    def _take_changes(self) -> None:
        """A new stage cuts the episodes in progress, so that every score belongs to one stage."""
        is_passed = self._curriculum.passed_by is not None
        if is_passed:
            self._steering.move_on()
            self._stats.forget_returns()
            self._best = BestScore()
            self._monitor.begin(starts_untrained=False)
            self._monitor.set_stage(self._curriculum.stage, len(self.settings.curriculum))
        if is_passed or self._is_scanner_stale:
            if self._recorder:
                self._recorder.cut_open_episodes()
            self._rollouts = self._start_training(self._rollouts.next_match)

    def _situation(self) -> Situation:
        roles = {name: policy.role for name, policy in self.policies().items()}
        floors = {
            f"{metric_prefix(self.settings.algo, name, self.trained)}entropy": entropy_floor(roles[name])
            for name in self.trained
        }
        return replace(Situation.of(self.settings, self.spec, self.total_steps), entropy_floors=floors)

    def _play_at_random(self) -> None:
        job = self._rollouts.job
        request = self._learners.request(self._stats.steps)
        result = RandomResult()
        if self._experiments.can_play:
            result = self._experiments.play_at_random(job, request, self._wait, self._monitor.watch_random)
            self._restart_training()
        self._monitor.take_random(result, why_unmeasured(self.settings, job, request, result.togetherness))

    def _open_recorder(self) -> "Recorder":
        from rollcage.data.episodes import Recorder

        players = [player.name for player in self._rollouts.job.players]
        folder = self._setup.path / EPISODES
        return Recorder(folder, self.spec, players, self._rollouts.copies, self.settings.record, self._recording)

    def _collect_ahead(self, steps: int) -> None:
        if self._setup.stop or self._stop_reason_at(steps) or self._evaluations.is_due(steps):
            return
        if self._curriculum.passed_by or self._is_scanner_stale:
            return
        collect = partial(self._rollouts.next, self._learners.request(steps), self._wait)
        # With no workers it is put off instead: the same weights, so the same run, but in this thread.
        self._upcoming = self._background.submit(collect).result if self.settings.workers else collect

    def _stop_reason_at(self, steps: int) -> str | None:
        target = self.settings.stop.mean_return
        if target is not None and self._stats.has_stepped and self._curriculum.is_at_last:
            score = self._trusted_return()
            if score is not None and score >= target:
                return "mean_return"
        return spent_budget(self.settings, steps, self._stats.seconds)

    def _is_out_of_time(self) -> bool:
        return spent_budget(self.settings, self._stats.steps, self._stats.seconds) == "seconds"

    def _trusted_return(self) -> float | None:
        returns = self._stats.returns
        return mean_without_outliers(returns) if len(returns) >= _FEWEST_MATCHES else None

    def _play_evaluation(self) -> tuple[float | None, dict[str, float]]:
        """The score that picks the best checkpoint, and all that are reported."""
        settings = self.settings
        assert settings.envs and settings.workers is not None
        if self._recorder:
            self._recorder.cut_open_episodes()
        longest = longest_match(settings.time_limit, self._stats.longest_match)
        job = replace(self._learners.evaluation_job(), longest_match=longest)
        request = self._learners.request(self._stats.steps)
        events = self._setup.events
        # It borrows the training copies, unless those are scanned. It always plays the same seeds, for comparison.
        copies = min(settings.envs, settings.eval.episodes) if self._scanner else settings.envs
        rollouts = self._game.rollouts(job, copies, settings.workers, seed=(EVALUATION, settings.seed, 0))
        matches = play_matches(
            rollouts, request, settings.eval.episodes, events, self._wait, quiet=self._setup.console.quiet
        )
        self._restart_training()

        result = summarise(matches, self.spec, self.trained, faults=0)
        score = mean_without_outliers(result.returns)
        return score, {"mean_return": result.mean_return, "mean_length": result.mean_length, **result.info}

    def _call_evaluation(self) -> tuple[float | None, dict[str, float]]:
        """The same from the user's function, whose first score is the one that counts."""
        saved = self.policies()
        policies = {name: Policy(saved[name]) for name in self.trained}
        function = as_function(self.settings.eval.function, "eval.function")
        with Working("Evaluating", self._setup.console.quiet):
            answer = function(policies if len(policies) > 1 else policies[self.trained[0]])
        named = answer if isinstance(answer, Mapping) else {"score": answer}
        try:
            scores = {str(name): float(value) for name, value in named.items()}
        except (TypeError, ValueError):
            problem = f"eval.function returned {brief(answer)}."
            raise InputError(f"{problem}\n  Return a number, or a dict of numbers.") from None
        return next(iter(scores.values()), None), scores


def spent_budget(settings: Settings, steps: int, seconds: float) -> str | None:
    """Which of a run's limits it has reached, if any."""
    if steps >= (settings.steps or 0):
        return "steps"
    return "seconds" if settings.stop.seconds and seconds >= settings.stop.seconds else None
