"""Whether a run's agents are rivals, and what follows from that."""

from rollcage.probing.rivalry import Predictability, Rivalry
from rollcage.rollouts.rollouts import Rollout
from rollcage.runs.state import RunState
from rollcage.settings.algorithms import ALGORITHMS
from rollcage.training.hooks.hook import Hook, Training


class Rivals(Hook):
    """It watches training's first matches. What an earlier trainer of the run has found still holds."""

    def __init__(self, training: Training) -> None:
        self._lineup = training.learners.lineup
        self._saved = training.setup.saved.acting
        self._is_hidden = training.settings.hidden_information
        self._searches = ALGORITHMS[training.settings.algo].searches  # which refuses a game that hides anything
        self._rivalry = Rivalry(training.game.spec)
        self._predictability = Predictability(training.game.spec)

    @property
    def are_present(self) -> bool:
        return self._saved.has_rivals or self._rivalry.is_shown

    @property
    def sides(self) -> list[list[int]]:
        return self._rivalry.sides

    @property
    def see_everything(self) -> bool:
        return not self._is_hidden and (self._searches or self._saved.sees_everything or self._predictability.is_shown)

    @property
    def could_exploit_greedy_play(self) -> bool:
        return self.are_present and not self.see_everything

    @property
    def return_measures_skill(self) -> bool:
        lineup = self._lineup
        return not (lineup.changes_as_it_learns or (self.are_present and lineup.seats_learners_together))

    def after_update(self, rollout: Rollout, metrics: dict[str, float]) -> None:
        self._rivalry.watch(rollout)
        self._predictability.watch(rollout.tape)

    def save(self, state: RunState) -> None:
        state.acting.has_rivals = self.are_present
        state.acting.sees_everything = self.see_everything
