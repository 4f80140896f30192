"""Rate a run of rivals as it trains, against its own past and random play."""

import contextlib
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from rollcage.console.progress import Working
from rollcage.console.text import quoted
from rollcage.evaluation.elo import EloFit, Rating, expected_points
from rollcage.evaluation.matches import Matches, longest_match, play_matches
from rollcage.evaluation.pairings import Contestant, Pairing, episodes_for, pairings_of, play_pairing
from rollcage.lineup.lineup import player_for
from rollcage.policies.saved import SavedPolicy
from rollcage.policies.scripted import RandomActor
from rollcage.rollouts.game import RATING
from rollcage.rollouts.rollouts import Rollout
from rollcage.runs.events import EventLog
from rollcage.runs.state import RatingState, RunState
from rollcage.runs.stats import RATING_METRIC
from rollcage.spaces.spec import Arrays
from rollcage.training.hooks.best import BestCheckpoint
from rollcage.training.hooks.hook import Hook, Training
from rollcage.training.hooks.rivals import Rivals
from rollcage.workers.health import GaveUp
from rollcage.workers.messages import Job, Player, RolloutRequest
from rollcage.workers.supervisor import Interrupted, WaitOptions

# Rating takes this share of the run's steps, and a few more so that the first comes early.
_SHARE = 0.04
_ADVANCE = 500
_LAST_SHARE = 0.1  # if the last rating needs more
_GROWTH = 1.15  # of the run's steps, from one to the next
# Matches of each pairing.
_FEWEST = 8
_FEWEST_AT_LAST = 2
_MOST = 128
_MOST_AGAINST_RANDOM = 256
_RECENT = 3  # past selves that are kept, besides the best
_BEYOND_RANDOM = 700.0  # a rating at which random play no longer wins a match
_FAR_BEYOND_RANDOM = 1000.0  # or draws one
_LEAST_ODDS = 0.1  # of meeting a snapshot, against those of an equal one
_TICKS = 64
_OWNER = "#rated"  # of a past self's arrays in a checkpoint; no policy can have this name

Policies = Mapping[str, SavedPolicy]


class Ratings(Hook):
    """All its matches are fitted together. When it plays depends on steps alone, so one seed gives one run."""

    def __init__(self, training: Training, rivals: Rivals, best: BestCheckpoint) -> None:
        self._training = training
        self._stats = training.setup.stats
        self._learners = training.learners
        self._rivals = rivals
        self._best = best
        self._is_due = False
        self._take(training.setup.saved.rating or RatingState())
        stored = training.setup.checkpoint.training if training.setup.checkpoint else {}
        for player in self._kept_players:
            named = ((name, policy, stored.get(f"{_OWNER}{player}/{name}")) for name, policy in self._now().items())
            self._past[player] = {name: replace(policy, arrays=arrays) for name, policy, arrays in named if arrays}

    @property
    def latest(self) -> Rating | None:
        return self._fit.player(len(self._state.steps) - 1) if self._fit else None

    def before_rollout(self) -> None:
        if self._is_due:
            self._is_due = False
            self._rate(self._affordable(_SHARE), self._training.copies.wait)

    def needs_copies(self, steps: int) -> bool:
        return self._is_due

    def assess(self, rollout: Rollout, metrics: Mapping[str, float]) -> dict[str, float]:
        if self._applies and self._stats.steps >= _GROWTH * self._state.steps[-1]:
            self._is_due = self._affordable(_SHARE) >= _FEWEST
        return {}

    def on_new_game(self) -> None:
        self._take(RatingState(steps_spent=self._state.steps_spent))

    def progress_facts(self) -> list[str]:
        return [f"rating {self.latest.rating:z.0f}"] if self.latest else []

    def save(self, state: RunState) -> None:
        state.rating = self._state if self._fit else None

    def arrays(self) -> dict[str, Arrays]:
        past = self._past.items()
        return {f"{_OWNER}{player}/{name}": each.arrays for player, named in past for name, each in named.items()}

    def finish(self, may_play: bool) -> bool:
        if not (may_play and self._applies and self._stats.has_stepped) or self._state.steps[-1] == self._stats.steps:
            return False
        matches = max(self._affordable(_SHARE), min(self._affordable(_LAST_SHARE), _FEWEST))
        if matches >= _FEWEST_AT_LAST:
            # Past selves give only a chain to random play, whose errors add up. The last rating is tied to it directly.
            is_near = not self.latest or self.latest.rating < _FAR_BEYOND_RANDOM
            against_random = max(matches, self._affordable(_LAST_SHARE, _MOST_AGAINST_RANDOM)) if is_near else 0
            with contextlib.suppress(Interrupted), Working("Rating", self._training.setup.console):
                self._rate(matches, WaitOptions(), against_random)
        return True

    def verdict(self) -> list[str]:
        if not (latest := self.latest):
            return []
        rated = f"{latest.rating:z.0f} ({latest.low:z.0f} to {latest.high:z.0f})"
        sentence = f"Its rating is {rated} at step {self._state.steps[-1]:,}, where random play's is 0."
        if self._picks_best and self._state.best != len(self._state.steps) - 1:
            sentence += f" It was clearly stronger at step {self._state.steps[self._state.best]:,}, which is --best."
        return [sentence, f"To measure it at full strength: rollcage rate {quoted(self._training.setup.path)} random"]

    @property
    def _applies(self) -> bool:
        spec = self._training.game.spec
        can_spare_matches = (not spec.endless or bool(spec.teams)) and not self._training.settings.real_time
        return self._rivals.are_present and can_spare_matches and len(self._sides) > 1

    @property
    def _picks_best(self) -> bool:
        return not self._rivals.return_measures_skill and self._training.settings.eval.function is None

    @property
    def _sides(self) -> list[list[int]]:
        return self._training.game.spec.sides or self._state.sides or self._rivals.sides

    @property
    def _kept_players(self) -> list[int]:
        players = range(1, len(self._state.steps))
        return sorted({*players[-_RECENT:], self._state.best} - {0})

    def _take(self, state: RatingState) -> None:
        self._state = state
        self._past: dict[int, Policies] = {}
        self._refit()

    def _refit(self) -> None:
        state = self._state
        self._fit = EloFit(state.tallies, len(state.steps), len(state.sides)) if state.tallies else None
        self._best.is_rated = self._fit is not None
        self._learners.odds_of_meeting = self._odds_of_meeting if len(state.steps) > 2 else None
        self._curve = [self._fit.player(each).rating for each in range(len(state.steps))] if self._fit else []

    def _odds_of_meeting(self, steps: int) -> float:
        """A snapshot that the policy would always beat has little to teach (Vinyals et al., 2019)."""
        lead = self._curve[-1] - np.interp(steps, self._state.steps, self._curve)
        return float(np.clip(2 * (1 - expected_points(lead)), _LEAST_ODDS, 1.0))

    def _now(self) -> Policies:
        policies = self._learners.policies()
        return {name: policies[name] for name in self._learners.trained}

    def _pairings(self, with_random: bool = False) -> list[Pairing]:
        """Against the last, the best or else an older one, and random play for as long as that tells anything."""
        new = len(self._state.steps)
        kept = self._kept_players
        rivals = set(kept[-1:]) | {self._state.best if self._state.best != new - 1 else min(kept, default=0)}
        if with_random or not self.latest or self.latest.rating < _BEYOND_RANDOM:
            rivals.add(0)
        return [each for rival in sorted(rivals) for each in pairings_of(new, rival, len(self._sides))]

    def _affordable(self, share: float, most: int = _MOST) -> int:
        """Matches of each pairing."""
        if not self._stats.lengths:
            return 0
        spec = self._training.game.spec
        resets = self._training.probe.reset_ticks if not self._training.settings.wait_for_resets else 0.0
        steps_per_match = (np.mean(self._stats.lengths) + resets) * (len(spec.sides) or spec.present_at_once)
        budget = share * self._stats.steps + _ADVANCE - self._state.steps_spent
        return min(most, int(budget / steps_per_match / len(self._pairings())))

    def _rate(self, matches: int, wait: WaitOptions, against_random: int = 0) -> None:
        training = self._training
        settings = training.settings
        state = self._state
        new = len(state.steps)
        now = self._now()
        greedy = [*state.greedy, new] if self._learners.deterministic else state.greedy
        past = {**self._past, new: now}
        contestants = {player: self._contestant(each, player in greedy) for player, each in past.items()}
        contestants[0] = self._contestant({}, is_greedy=False)
        spec = self._learners.spec
        longest = longest_match(settings.time_limit, self._stats.longest_match)
        job = Job(spec, (), _TICKS, inputs=(None,) * len(spec.roles), longest_match=longest)
        tallies = list(state.tallies)
        spent = state.steps_spent

        def play(count: int, job: Job, request: RolloutRequest) -> Matches:
            rollouts = training.borrow(job, (RATING, settings.seed, len(tallies)), training.copies.count)
            return play_matches(rollouts, request, episodes_for(count, spec), EventLog(say=lambda _: None), wait)

        try:
            for pairing in self._pairings(with_random=against_random > 0):
                count = against_random if against_random and 0 in (pairing.player, pairing.rival) else matches
                tally, steps = play_pairing(pairing, contestants, self._sides, job, partial(play, count))
                tallies.append(tally)
                spent += steps
        except GaveUp:  # training will tell whether the game is broken for good
            return
        self._state = RatingState([*state.steps, self._stats.steps], tallies, self._sides, greedy, state.best, spent)
        self._refit()
        assert self._fit and self.latest
        # Of two that can't be told apart, the later has learned for longer.
        if not state.best or self._fit.lead(new, state.best).high > 0:
            self._state.best = new
            if self._picks_best:
                self._best.keep(score=None)
        self._past = {player: past[player] for player in self._kept_players}
        self._stats.log(RATING_METRIC, self.latest.rating)

    def _contestant(self, policies: Policies, is_greedy: bool) -> Contestant:
        """It plays at random in a seat that none of the policies fits."""
        spec = self._learners.spec
        lineup = self._learners.lineup
        by_role = {role: Player("random", role, RandomActor(spaces)) for role, spaces in enumerate(spec.roles)}
        by_name = {}
        for name, policy in policies.items():
            role = lineup.policies[name].role
            # A JAX game's search is compiled only for self-play. Here it would take as long as all the training.
            rated = replace(policy, search=None) if spec.batch else policy.as_in_training()
            by_role[role] = by_name[name] = player_for(name, role, rated, is_greedy)
        return [by_name.get(lineup.usual_name(agent), by_role[role]) for agent, role in enumerate(spec.role_of)]
