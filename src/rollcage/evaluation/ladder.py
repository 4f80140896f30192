"""`rollcage rate`: everyone plays everyone, and one fit rates them all."""

import itertools
import math
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from rollcage.console.messages import QUIET, Console
from rollcage.console.progress import Working
from rollcage.errors import InputError
from rollcage.evaluation.elo import EloFit, Rating, points_in, widest_margin
from rollcage.evaluation.evaluator import Evaluator, game_of_run, game_without_run, open_evaluator
from rollcage.evaluation.matches import Matches
from rollcage.evaluation.pairings import Contestant, episodes_for, pairings_of, play_pairing
from rollcage.lineup.lineup import spec_for
from rollcage.policies.levels import checked_level
from rollcage.probing.random_play import PlayBudget, RandomPlay
from rollcage.probing.rivalry import Rivalry
from rollcage.runs.events import EventLog
from rollcage.runs.folder import RunFolder
from rollcage.runs.state import Tally
from rollcage.spaces.game import GameSpec
from rollcage.spaces.spec import name_some
from rollcage.workers.messages import Job, RolloutRequest

RANDOM = "random"
_MOST_PLAYERS = 32
_FINDING_TEAMS = PlayBudget(ticks=20_000, seconds=30.0)
_WITH_LEVEL = re.compile(r"(.+)@([-+.,\w]+)")


@dataclass(frozen=True)
class Ladder:
    """What `rate` found."""

    players: list[Rating]
    """The strongest first. Random play is rated 0 or, without it, the first that was named."""
    seats: list[Rating]
    """The advantage of each seat, or of each team, in the same points."""
    points: dict[str, dict[str, float]]
    """Each player's share of the points against each other."""
    matches: int


class _Entry(NamedTuple):
    """One of those who are rated."""

    name: str
    guest: Any  # as `--seat` takes it
    level: float

    @property
    def is_run(self) -> bool:
        return isinstance(self.guest, str | os.PathLike) and Path(self.guest).expanduser().is_dir()


def rate(
    players: Sequence[Any],
    env: Any = None,
    episodes: int = 100,
    *,
    seed: int = 0,
    best: bool = False,
    quiet: bool = False,
    **settings: Any,
) -> Ladder:
    """Rate some players of a game of rivals, on the Elo scale.

    Args:
        players: Runs, checkpoints, "random", and functions or their `file.py:name`. "RUN@0.5" plays at that level.
        env: The game. By default, that of the first run.
        episodes: Matches for each two players, shared equally among the seats.
        seed: Seeds the games and any sampling.
        best: Runs play their best checkpoint instead of the latest.
        quiet: Don't show progress.
        **settings: Changes to how the game is run, as for `evaluate`.
    """
    entries = _entries(players)
    events = EventLog()
    if run := next((each.guest for each in entries if each.is_run), None):
        to_open = game_of_run(run, env, seed, best, settings, events)
    elif env is not None:
        to_open = game_without_run(env, seed, best, settings)
    else:
        for each in entries:
            if isinstance(each.guest, str) and each.guest != RANDOM and ":" not in each.guest:
                RunFolder.find(each.guest)  # which says what is wrong with it
        raise InputError("None of the players is a run's folder, so the game is unknown.\n  Name it with --env.")
    with open_evaluator(to_open, episodes, events) as evaluator:
        spec = evaluator.game.spec
        sides = _sides(evaluator)
        job, contestants = _contestants(evaluator, entries)
        pairs = list(itertools.combinations(range(len(entries)), 2))
        pairings = [each for pair in pairs for each in pairings_of(*pair, len(sides))]
        matches = math.ceil(episodes * len(pairs) / len(pairings))
        evaluator.matches = episodes_for(matches, spec)
        tallies: list[Tally] = []

        def play(job: Job, request: RolloutRequest) -> Matches:
            return evaluator.play_request(job, request, console=QUIET, series=len(tallies))

        with Working("Rating", Console(quiet)) as working:
            for pairing in pairings:
                working.detail = f"{len(tallies) * matches:,} of {len(pairings) * matches:,} matches"
                tallies.append(play_pairing(pairing, contestants, sides, job, play)[0])
    seats = [name_some(spec.agents[agent] for agent in side) for side in sides]
    return _ladder([each.name for each in entries], seats, tallies)


def _entries(players: Sequence[Any]) -> list[_Entry]:
    """Random play comes first, to be the one at 0."""
    if isinstance(players, str | os.PathLike) or not 2 <= len(players) <= _MOST_PLAYERS:
        remedy = f"Name from 2 to {_MOST_PLAYERS}, such as a run and {RANDOM}."
        raise InputError(f"A rating compares players with each other.\n  {remedy}")
    entries: list[_Entry] = []
    for player in players:
        entry = _Entry(os.fspath(player) if isinstance(player, os.PathLike) else str(player), player, 1.0)
        if callable(player):
            entry = entry._replace(name=getattr(player, "__name__", "function"))
        elif not entry.is_run and (found := _WITH_LEVEL.fullmatch(entry.name)):
            entry = _Entry(entry.name, found[1], checked_level(_number(found[2])))
            if not entry.is_run:
                raise InputError(f"Only a run has levels, and {found[1]} is no run's folder.\n  Leave out @{found[2]}.")
        if any(entry.name == each.name for each in entries):
            raise InputError(f"Two players are called '{entry.name}'.\n  Name each once.")
        entries.append(entry)
    return sorted(entries, key=lambda each: each.name != RANDOM)


def _number(text: str) -> float | str:
    try:
        return float(text)
    except ValueError:
        return text


def _sides(evaluator: Evaluator) -> list[list[int]]:
    game = evaluator.game
    if len(game.spec.sides) > 1:
        return game.spec.sides
    if len(game.spec.agents) < 2 or game.spec.endless:
        reason = "its agents begin their episodes each by itself" if game.spec.endless else "it has one agent"
        raise InputError(f"{game.source.label} has no matches to rate, because {reason}.\n  Compare runs with `eval`.")
    rivalry = Rivalry(game.spec)
    if len(game.spec.agents) > 2:
        for rollout in RandomPlay.probing(game, ticks=64, strict=True).within(_FINDING_TEAMS):
            rivalry.watch(rollout)
            if rivalry.variance_ratio is not None:
                break
    if len(rivalry.sides) < 2:
        raise InputError(f"The agents of {game.source.label} all earn the same.\n  Compare runs with `eval --cross`.")
    return rivalry.sides


def _contestants(evaluator: Evaluator, entries: Sequence[_Entry]) -> tuple[Job, list[Contestant]]:
    """All are seated before any plays, so that one that doesn't fit is refused at once."""
    contestants: list[Contestant] = []
    specs: list[GameSpec] = []
    for entry in entries:
        stored = evaluator.lineup({"*": entry.guest})
        job = replace(evaluator, level=entry.level).job(stored, sample=None)
        contestants.append(stored.lineup.usual_players(job.players))
        specs.append(job.spec)
    spec = spec_for(evaluator.game.spec, (each for spec in specs for each in enumerate(spec.roles)))
    return replace(job, spec=spec), contestants


def _ladder(names: Sequence[str], seats: Sequence[str], tallies: Sequence[Tally]) -> Ladder:
    fit = EloFit(tallies, len(names), len(seats))
    players = sorted(itertools.starmap(fit.player, enumerate(names)), key=lambda each: -each.rating)
    widest = widest_margin(tallies)

    def share(player: str, rival: str) -> float:
        pair = {names.index(player), names.index(rival)}
        met = [each for each in tallies if {each.player, each.rival} == pair]
        lead = sum(
            (points_in(each, widest) - each.matches / 2) * (1 if names[each.player] == player else -1) for each in met
        )
        return 0.5 + lead / max(1, sum(each.matches for each in met))

    order = [each.name for each in players]
    points = {player: {rival: share(player, rival) for rival in order if rival != player} for player in order}
    advantages = list(itertools.starmap(fit.side, enumerate(seats)))
    return Ladder(players, advantages, points, sum(each.matches for each in tallies))
