"""Decide whether a clone is stored to play greedily or to sample, where its game is at hand."""

import contextlib
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from rollcage.console.progress import Working
from rollcage.evaluation.acting import RIVALS, Budget, compare
from rollcage.evaluation.evaluator import TICKS
from rollcage.lineup.lineup import Lineup, default_names, ids_by_name, spec_for
from rollcage.policies.saved import SavedPolicy
from rollcage.probing.probe import probe_game
from rollcage.probing.rivalry import Predictability, Rivalry
from rollcage.rollouts.game import ACTING, OpenGame, open_game
from rollcage.rollouts.rollouts import Rollout, Rollouts
from rollcage.runs.state import Score
from rollcage.settings.agents import PolicySettings
from rollcage.training.trainable import Setup
from rollcage.workers.health import GaveUp
from rollcage.workers.messages import Job, RolloutRequest
from rollcage.workers.supervisor import Interrupted, WaitOptions

_TIMES_USUAL = 2  # stands in for the longest episode


class CloneActing(NamedTuple):
    """How a clone acts, and why."""

    deterministic: bool
    reason: str
    score: Score | None = None


def choose_for_clone(setup: Setup, policies: Mapping[str, SavedPolicy], usual_length: int) -> CloneActing | None:
    """None if the game is too slow to show anything. `usual_length` is that of a demonstration."""
    assert setup.source
    spaces = [each.role.observation for each in policies.values()]
    source = replace(
        setup.source, max_items=max(each.capacity for each in spaces), reads_text=any(each.has_text for each in spaces)
    )
    with (
        contextlib.suppress(GaveUp, Interrupted),  # the clone is done, and needn't fail for this
        Working("Scoring", setup.console),
        open_game(source, setup.settings, setup.events, setup.stop) as game,
    ):
        return _choose(game, policies, usual_length)
    return None


def _choose(game: OpenGame, policies: Mapping[str, SavedPolicy], usual_length: int) -> CloneActing | None:
    spec = game.spec
    probe = probe_game(game)
    budget = Budget.of(spec, probe, copies=spec.copies_as_built, lengths=[usual_length], longest_ticks=0)
    budget = replace(budget, longest_ticks=round(_TIMES_USUAL * budget.usual_ticks)).for_score(probe.spare_steps(spec))
    if not budget.can_play:
        return None
    lacking = {name: PolicySettings(kind="random") for name in default_names(spec) if name not in policies}
    lineup = Lineup(spec, lacking, [])
    players = lineup.players({name: [policy] for name, policy in policies.items()}, sample=None)
    told = spec_for(spec, ((lineup.policies[name].role, policy.role) for name, policy in policies.items()))
    job = Job(told, players, TICKS, inputs=(None,) * len(spec.roles))
    request = RolloutRequest(lineup.seatings(ids_by_name(players), 0, 1))
    rivalry = Rivalry(spec)
    predictability = Predictability(spec)

    def start(job: Job, number: int) -> Rollouts:
        return game.rollouts(job, spec.copies_as_built, workers=1, seed=(ACTING, game.settings.seed, number))

    def watch(rollout: Rollout) -> None:
        rivalry.watch(rollout)
        predictability.watch(rollout.tape)

    comparison = compare(start, job, policies.keys(), request, budget, WaitOptions(), on_sampled=watch)
    if rivalry.is_shown and not predictability.is_shown:
        return CloneActing(False, RIVALS)
    score = None if rivalry.is_shown else comparison.score
    return CloneActing(comparison.deterministic, str(comparison), score) if comparison.is_telling else None
