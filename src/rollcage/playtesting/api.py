"""`rollcage playtest`, from opening the game to writing the folder."""

import contextlib
import math
import os
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from rollcage.console.messages import Console
from rollcage.console.progress import Working
from rollcage.console.text import counted, in_natural_order
from rollcage.envs.loading.engines import engine_game
from rollcage.errors import InputError, RollcageError, brief
from rollcage.evaluation.evaluator import GameToOpen, game_of_run, game_without_run
from rollcage.files import write_atomically
from rollcage.playtesting.archive import Level
from rollcage.playtesting.calibration import calibrate, choose_way_back
from rollcage.playtesting.claims import FAULTS, STORED_FIELDS, Claim
from rollcage.playtesting.comparison import Earlier
from rollcage.playtesting.driver import Failure
from rollcage.playtesting.exploration import Exploration
from rollcage.playtesting.guides import players_of, recorded_matches
from rollcage.playtesting.page import playtest_page
from rollcage.playtesting.pictures import Picture, last_picture
from rollcage.playtesting.repeatability import find_difference, random_routes
from rollcage.playtesting.results import (
    REPORT,
    RESULTS,
    WHOLE_GAME,
    Bug,
    Estimate,
    LevelResult,
    Playtest,
    write_results,
)
from rollcage.playtesting.tester import Crew
from rollcage.playtesting.verdicts import Judge, Verdicts
from rollcage.runs.checkpoints import Checkpoints, is_checkpoint
from rollcage.runs.events import EventLog
from rollcage.runs.replays import FOLDER, KINDS, Replay, ReplayedGame
from rollcage.runs.shares import share_interval

_PREPARING = 0.1  # of the time, for each of its steps
_JUDGING = 0.25  # likewise
_LEAST_JUDGING = 5.0  # seconds
_MOST_JUDGING = 60.0
_MOST_SEEDS = 1000
_MOST_PICTURES = 20


def playtest(
    env: Any,
    seconds: float = 60.0,
    *,
    out: str | os.PathLike[str] | None = None,
    run: str | os.PathLike[str] | None = None,
    against: str | os.PathLike[str] | None = None,
    seeds: Sequence[int] | None = None,
    seed: int = 0,
    quiet: bool = False,
    **settings: Any,
) -> Playtest:
    """Explore a game for its bugs and broken levels, with no training.

    Args:
        env: The game, named as for `train`.
        seconds: How long to explore. Confirming and shrinking what it finds come on top.
        out: A new folder for the report and the replays. By default, one under `playtests/`.
        run: A run whose agent, or a recording whose matches, it also starts from.
        against: The folder of an earlier playtest. Its replays are tried first, and the changes are listed.
        seeds: The only ones to reset the game with. By default it counts from 0.
        seed: Seeds the exploring. What a given time reaches depends on the machine too.
        quiet: Don't show progress.
        **settings: Changes to how the game is run, such as `env_args`, `wrappers`, `workers` or `time_limit`.
    """
    _check_arguments(seconds, seeds)
    earlier = Earlier.read(Path(against).expanduser()) if against else None
    guide = Path(run).expanduser() if run else None
    is_agent = guide is not None and (is_checkpoint(guide) or bool(Checkpoints(guide).paths()))
    if guide and is_agent:
        to_open = game_of_run(guide, env, seed, False, settings, EventLog())
    else:
        to_open = game_without_run(env, seed, False, settings)
    folder = _free_folder(out)
    console = Console(quiet)
    with Crew(to_open) as crew, Working("Playtesting", console) as working:
        exploration = Exploration(crew, seed, seeds and [int(each) for each in seeds])
        if is_agent:
            exploration.players = players_of(to_open, crew.spec)
        elif guide:
            for recorded in recorded_matches(guide, crew.spec):
                exploration.start_from_recording(*recorded)
        began = time.monotonic()
        verdicts = _explore_and_judge(exploration, earlier, seconds, working, console)
        results = _results(exploration, verdicts, folder, time.monotonic() - began)
    results = earlier.compare(results) if earlier else results
    pictures = _pictures(to_open, crew, verdicts.confirmed)
    page = playtest_page(results, pictures, exploration.levels, folder)
    write_atomically(folder / REPORT, page.encode(errors="replace"))
    write_results(results, folder)
    return results


def _check_arguments(seconds: Any, seeds: Any) -> None:
    if not isinstance(seconds, Real) or not 0 < float(seconds) < math.inf:
        raise InputError(f"Can't explore for {brief(seconds)} seconds.\n  Give a number above 0.")
    if seeds is None:
        return
    is_list = isinstance(seeds, Sequence) and 0 < len(seeds) <= _MOST_SEEDS
    if not is_list or not all(isinstance(each, Integral) and 0 <= int(each) < 2**31 for each in seeds):
        raise InputError(
            f"The seeds are {brief(seeds)}.\n  Give up to {_MOST_SEEDS:,} whole numbers, from 0 to 2³¹ − 1."
        )


def _free_folder(out: str | os.PathLike[str] | None) -> Path:
    folder = Path(out).expanduser() if out else Path("playtests", time.strftime("%Y%m%d-%H%M%S"))
    if folder.is_file() or any((folder / name).exists() for name in (RESULTS, REPORT, FOLDER)):
        raise InputError(
            f"{folder} already holds results.\n  Choose another --out, and compare with --against {folder}."
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Can't make the folder {folder}: {error.strerror}.\n  Choose another --out.") from None
    return folder


def _explore_and_judge(
    exploration: Exploration, earlier: Earlier | None, seconds: float, working: Working, console: Console
) -> Verdicts:
    crew = exploration.crew
    share = _PREPARING * seconds
    judging = min(max(_LEAST_JUDGING, _JUDGING * seconds), _MOST_JUDGING)
    failures = calibrate(crew, exploration.seeds(), share)
    difference = find_difference(crew, random_routes(crew, exploration.seeds(), share), share)
    exploration.returns = difference is None
    if exploration.returns:
        choose_way_back(crew, max(_LEAST_JUDGING, share))
    still_there = earlier.try_first(exploration) if earlier else []
    for failure in failures:
        exploration.add_failure(failure)

    def show_progress() -> None:
        states = counted(sum(level.reached for level in exploration.levels.values()), "state")
        working.detail = f"{crew.steps:,} steps | {states} | {counted(len(exploration.suspects.failures), 'fault')}"

    exploration.run(seconds, show_progress, partial(console.tell, "Confirming what was found. Ctrl-C again quits."))
    working.detail = "confirming and shrinking"
    if exploration.returns:  # deep in the game too
        deepest = (
            level.win or exploration.route_to(level.richest) for level in exploration.levels.values() if level.richest
        )
        difference = find_difference(crew, deepest, judging / 4)
        exploration.returns = difference is None
    verdicts = Judge(exploration, judging).verdicts()
    causes = {claim.cause for claim in verdicts.confirmed}
    verdicts.confirmed += [
        claim for claim in still_there if claim.cause not in causes and claim.kind != "not_repeatable"
    ]
    verdicts.unreplayable = [each for each in verdicts.unreplayable if all(each.cause != c.cause for c in still_there)]
    _add_limits(exploration, verdicts, difference)
    return verdicts


def _add_limits(exploration: Exploration, verdicts: Verdicts, difference: Claim | None) -> None:
    crew = exploration.crew
    if difference and (crew.spec.seeded_at_launch or not crew.takes_seeds or crew.to_open.settings.real_time):
        verdicts.notes.append(
            "No seed makes this game repeat its play, so a search can't go back to where it has been."
        )
    elif difference and difference.message:
        verdicts.confirmed.append(difference)
    elif difference:
        verdicts.notes.append(f"Seed {difference.route.seed} and the same actions gave different play, but only once.")
    if difference and crew.has_goal:
        verdicts.notes.append("Soft locks, reward loops and levels that can't be won need play that repeats.")
    if not crew.has_goal:
        verdicts.notes.append(
            "Its info has no is_success, so soft locks, reward loops and levels that can't be won weren't looked for."
        )
    if exploration.has_skipped_levels:
        searched = counted(len(exploration.levels), "level")
        verdicts.notes.append(f"It has more than the {searched} that were searched. Choose others with --seeds.")


def _results(exploration: Exploration, verdicts: Verdicts, folder: Path, seconds: float) -> Playtest:
    crew = exploration.crew
    to_open = crew.to_open
    game = ReplayedGame.of(to_open.source, crew.spec, to_open.settings).with_attributes(to_open.attributes or {})
    verdicts.confirmed.sort(key=lambda claim: (KINDS.index(claim.kind), claim.route.steps))
    counts = Counter[str]()
    bugs = []
    for claim in verdicts.confirmed:
        counts[claim.kind] += 1
        name = f"{FOLDER}/{claim.kind}-{counts[claim.kind]}.json"
        shared = {key: getattr(claim, key) for key in STORED_FIELDS}
        Replay(game=game, seed=claim.route.seed, actions=claim.route.actions.tolist(), **shared).write(folder / name)
        bugs.append(Bug(claim.kind, claim.message, claim.level, name, claim.route.steps, claim.trace, claim.cause))
    bugs += [
        Bug(each.kind, each.message, each.level, None, None, each.trace, each.cause) for each in verdicts.unreplayable
    ]
    levels = {
        level.name or WHOLE_GAME: _level_result(level, verdicts, crew.has_goal)
        for level in sorted(exploration.levels.values(), key=lambda each: in_natural_order(each.name or ""))
    }
    chance, agent = exploration.random_balance, exploration.agent_balance
    label = to_open.source.label
    results = Playtest(
        label, bugs, levels, verdicts.notes, crew.steps, seconds, chance.actions(), chance.seats(), agent.seats()
    )
    return replace(results, report=str(folder / REPORT))


def _level_result(level: Level, verdicts: Verdicts, has_goal: bool) -> LevelResult:
    def rate(matches: Counter[bool]) -> Estimate | None:
        total = matches.total()
        return Estimate(matches[True] / total, *share_interval(matches[True], total)) if total and has_goal else None

    win = level.win
    difficulty = verdicts.difficulties.get(level.name, win.steps if win else level.steps)
    return LevelResult(
        won=win is not None,
        shortest_win=win.steps if win else None,
        difficulty=round(difficulty, 1) if has_goal else None,
        steps=level.steps,
        cells=level.reached,
        random_wins=rate(level.random_matches),
        agent_wins=rate(level.agent_matches),
        win_seed=win.seed if win else None,
        win_actions=win.actions.tolist() if win else [],
    )


def _pictures(to_open: GameToOpen, crew: Crew, claims: Sequence[Claim]) -> list[Picture]:
    """Of the last moment before each bug. An engine's picture would need a window."""
    pictures: list[Picture] = []
    if not claims or engine_game(to_open.source.name):
        return pictures
    if crew.spec.may_draw and not to_open.source.is_instance:
        to_open = to_open.with_source(render_mode="rgb_array")
    with contextlib.suppress(RollcageError), Crew(to_open, most=1) as painters:
        for claim in claims[:_MOST_PICTURES]:
            route = claim.route.until(max(0, claim.route.steps - (claim.kind in FAULTS)))
            picture = painters.testers[0].ask(partial(last_picture, route))
            pictures.append(None if isinstance(picture, Failure) else picture)
    return pictures
