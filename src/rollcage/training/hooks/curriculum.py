"""A run's hold on its game's attributes: the stage of its curriculum, and what callbacks set."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from rollcage.console.text import number
from rollcage.errors import InputError, brief
from rollcage.rollouts.rollouts import Rollout
from rollcage.runs.stages import STAGE, Stage, spelled_out, storable
from rollcage.runs.state import RunState, StageState
from rollcage.runs.stored_game import game_changes
from rollcage.settings.base import UNSAVED, as_sentence
from rollcage.settings.curriculum import Draw
from rollcage.settings.loading import to_config
from rollcage.training.curriculum import Curriculum
from rollcage.training.hooks.hook import Hook, Training
from rollcage.training.hooks.scores import FairReturns


class CurriculumHook(Hook):
    """A new stage cuts the episodes in progress, so that every score belongs to one stage."""

    def __init__(self, training: Training, scores: FairReturns) -> None:
        self.has_been_changed = False  # by a callback, in this stage
        self._setup = setup = training.setup
        self._training = training
        self._copies = training.copies
        self._trained = training.learners.trained
        self._scores = scores
        self._config = to_config(training.settings)
        checkpoint = setup.checkpoint
        self.stage = Stage.of(self._config, setup.saved.stage)
        # The user may have edited the curriculum since, or the game's settings.
        is_as_saved = not checkpoint or self.stage.is_same_game(Stage.of(checkpoint.config, setup.saved.stage))
        self.is_new_game = not is_as_saved or bool(checkpoint and game_changes(checkpoint.config, self._config))
        if self.is_new_game:
            setup.stats.forget_returns()
            scores.on_new_game()
        progress = setup.saved.curriculum if is_as_saved else None
        stages = training.settings.curriculum
        self._curriculum = Curriculum(stages, self.stage.number or 0, setup.stats, setup.events, progress)
        values = self.stage.attributes(setup.events)
        self._copies.set_attributes(values)
        if stages:
            setup.console.tell(f"Curriculum: {self.stage}, with {spelled_out(values) or 'nothing set'}")

    @property
    def is_at_last(self) -> bool:
        return self._curriculum.is_at_last

    def before_rollout(self) -> None:
        if self._curriculum.passed_by:
            self._training.cut()
            self._move_on(*self._curriculum.passed_by)

    def needs_copies(self, steps: int) -> bool:
        return self._curriculum.passed_by is not None

    def after_update(self, rollout: Rollout, metrics: dict[str, float]) -> None:
        if self._curriculum.stages:
            metrics[STAGE] = self._curriculum.stage

    def assess(self, rollout: Rollout, metrics: Mapping[str, float]) -> dict[str, float]:
        if self._curriculum.stages:
            learned = [episode for episode in rollout.episodes if episode.policy in self._trained]
            self._curriculum.watch(learned, self._scores.added)
        return {}

    def review(self, metrics: Callable[[], Mapping[str, float]]) -> bool:
        """True if the stage is passed."""
        if not self._curriculum.is_at_last:
            self._curriculum.judge(metrics())
        return self._curriculum.passed_by is not None

    def set_attr(self, name: Any, value: Any) -> None:
        if not isinstance(name, str):
            raise InputError(f"Can't set {brief(name)}.\n  Give an attribute's name, as text.")
        try:
            Draw.in_value(value)
        except ValueError as error:
            raise InputError(f"'{name}' can't be {brief(value)}.\n  {as_sentence(str(error))}") from None
        self._copies.set_attributes({name: value})
        stored = storable(value)
        before = self.stage.values | self.stage.by_callbacks
        self.stage = replace(self.stage, by_callbacks=self.stage.by_callbacks | {name: stored})
        if stored == UNSAVED or name not in before or before[name] != stored:
            self.has_been_changed = True

    def progress_facts(self) -> list[str]:
        return [] if self.stage.number is None else [f"stage {self.stage.number}"]

    def save(self, state: RunState) -> None:
        state.stage = self.stage.state()
        state.curriculum = self._curriculum.state() if self._curriculum.stages else None

    def verdict(self) -> list[str]:
        curriculum = self._curriculum
        if not curriculum.stages:
            return []
        line = f"That is on {self.stage}, which began at step {curriculum.began['steps']:,}."
        if curriculum.is_at_last:
            return [line]
        return [f"{line} The later stages weren't reached; resume it, with more --steps if those ran out."]

    def _move_on(self, metric: str, value: float) -> None:
        curriculum = self._curriculum
        curriculum.move_on()
        values = curriculum.stages[curriculum.stage].set
        self._copies.set_attributes(values)
        kept = {name: each for name, each in self.stage.by_callbacks.items() if name not in values}
        self.stage = Stage.of(self._config, StageState(curriculum.stage, kept))
        self.has_been_changed = False
        self._setup.events.event("stage", stage=curriculum.stage, metric=metric, value=value)
        reason = f"At step {self._setup.stats.steps:,}, {metric} reached {number(value)}."
        self._setup.console.tell(f"{reason} On to {self.stage}, with {spelled_out(values) or 'nothing new'}")
        self._setup.stats.forget_returns()
        for hook in self._training.hooks:
            hook.on_new_game()
