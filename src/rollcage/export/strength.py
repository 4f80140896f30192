"""Measure what a policy that searches loses in a file that holds its network alone."""

import os
from dataclasses import replace
from statistics import fmean

from rollcage.console.messages import QUIET, say
from rollcage.console.text import number
from rollcage.errors import RollcageError
from rollcage.evaluation.elo import points_in, widest_margin
from rollcage.evaluation.evaluator import Evaluator, game_of_run, open_evaluator
from rollcage.evaluation.matches import Matches, summarise
from rollcage.evaluation.pairings import pairings_of, play_pairing
from rollcage.lineup.lineup import player_for, spec_for
from rollcage.policies.saved import SavedPolicy
from rollcage.runs.events import EventLog
from rollcage.workers.messages import Job, RolloutRequest, Seating

_MATCHES = 40


def network_strength(run: str | os.PathLike[str], best: bool, saved: SavedPolicy) -> str:
    """A sentence. It plays the run's game, and does without if that can't be opened."""
    say("Playing the network alone, to measure it against its search.")
    events = EventLog()
    try:
        with open_evaluator(game_of_run(run, None, 0, best, {}, events), _MATCHES // 2, events) as evaluator:
            return _measured(evaluator, saved)
    except RollcageError as error:
        say(f"Its strength can't be measured: {error}")
        return "Its strength wasn't measured, because the game couldn't be played."


def _measured(evaluator: Evaluator, saved: SavedPolicy) -> str:
    spec = spec_for(evaluator.game.spec, [(0, saved.role)])
    job = replace(evaluator.job(evaluator.lineup({}), sample=None), spec=spec)
    players = [player_for("", 0, each, saved.deterministic) for each in (replace(saved, search=None), saved)]

    def play(job: Job, request: RolloutRequest) -> Matches:
        return evaluator.play_request(job, request, console=QUIET)

    if len(spec.agents) == 1:
        request = RolloutRequest((Seating(1.0, ((0,),)),))
        alone, searching = (summarise(play(replace(job, players=(each,)), request), spec, (), 0) for each in players)
        returns = f"{number(alone.mean_return)}, against {number(searching.mean_return)} with the search"
        return f"Its mean return over {alone.episodes} episodes is {returns}."
    sides = [[agent] for agent in range(len(spec.agents))]
    contestants = [[each] * len(spec.agents) for each in players]
    pairings = pairings_of(0, 1, len(sides))[: len(sides)]
    tallies = [play_pairing(pairing, contestants, sides, job, play)[0] for pairing in pairings]
    share = fmean(points_in(each, widest_margin(tallies)) / each.matches for each in tallies)
    return f"It took {share:.0%} of the points in {sum(each.matches for each in tallies)} matches against the search."
