"""Play one contestant against another, from each side."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from rollcage.evaluation.matches import Matches
from rollcage.policies.levels import OpeningActor
from rollcage.policies.scripted import FunctionActor
from rollcage.runs.matches import Match
from rollcage.runs.state import Tally
from rollcage.spaces.game import GameSpec
from rollcage.workers.messages import Job, Player, RolloutRequest, Seating

# Its player in each agent's seat.
Contestant = Sequence[Player]


class Pairing(NamedTuple):
    """The player has one side, and the rival has all the others."""

    player: int
    rival: int
    side: int


def pairings_of(player: int, rival: int, sides: int) -> list[Pairing]:
    """With more than two sides, each of the two is the lone one in turn."""
    own = [Pairing(player, rival, side) for side in range(sides)]
    return own + [Pairing(rival, player, side) for side in range(sides) if sides > 2]


def play_pairing(
    pairing: Pairing,
    contestants: Sequence[Contestant] | dict[int, Contestant],
    sides: Sequence[Sequence[int]],
    job: Job,
    play: Callable[[Job, RolloutRequest], Matches],
) -> tuple[Tally, int]:
    """In the `job`, with its players replaced. Also returns the steps that it took."""
    own = sides[pairing.side]
    agents = range(len(job.spec.agents))
    seated = [contestants[pairing.player if agent in own else pairing.rival][agent] for agent in agents]
    players = list({id(player): player for player in seated}.values())
    seating = Seating(1.0, tuple((list(map(id, players)).index(id(player)),) for player in seated))
    if all(player.greedy or isinstance(player.actor, FunctionActor) for player in players):
        players = [_with_random_opening(player, job) for player in players]
    played = play(replace(job, players=tuple(players)), RolloutRequest((seating,)))
    names = {job.spec.agents[agent] for agent in own}
    matches = _paired(played.matches, names) if job.spec.endless else played.matches
    margins = [margin for match in matches if (margin := _margin(match, names)) is not None]
    squares = sum(margin * margin for margin in margins)
    return Tally(*pairing, len(margins), sum(margins), squares, max(map(abs, margins), default=0.0)), played.steps


def _with_random_opening(player: Player, job: Job) -> Player:
    actor = OpeningActor(player.actor, job.spec.roles[player.role], player.greedy)
    return replace(player, actor=actor, greedy=False)


def episodes_for(matches: int, spec: GameSpec) -> int:
    """What `play_matches` must be asked for. In an endless game it counts each agent's episode."""
    return matches * len(spec.sides) if spec.endless else matches


def _paired(matches: Sequence[Match], own: set[str]) -> list[Match]:
    """An endless game doesn't say who met whom, so each side's episodes are paired in the order of their seats."""
    ours = [match for match in matches if match.episodes[0].agent in own]
    theirs = [match for match in matches if match.episodes[0].agent not in own]
    return [replace(one, episodes=one.episodes + other.episodes) for one, other in zip(ours, theirs, strict=False)]


def _margin(match: Match, own: set[str]) -> float | None:
    """An agent that the match ended without has earned nothing. None if nobody played."""
    returns: dict[str, float] = {}
    for episode in match.episodes:
        returns[episode.agent] = returns.get(episode.agent, 0.0) + episode.total_reward
    ours = [total for agent, total in returns.items() if agent in own]
    theirs = [total for agent, total in returns.items() if agent not in own]
    return fmean(ours or [0.0]) - fmean(theirs or [0.0]) if returns else None
