"""`rollcage replay`: play a replay file, and say whether its bug is still there."""

import contextlib
import itertools
import math
import os
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from rollcage.console.messages import say
from rollcage.envs.loading.names import path_in
from rollcage.envs.routes import Route
from rollcage.errors import InputError
from rollcage.evaluation.evaluator import GameToOpen, game_without_run
from rollcage.evaluation.video import Video, nothing_to_film, render_mode_for
from rollcage.playtesting.calibration import calibrate, choose_way_back
from rollcage.playtesting.claims import FAULTS, STORED_FIELDS, Claim, check
from rollcage.playtesting.driver import Failure
from rollcage.playtesting.exploration import Exploration
from rollcage.playtesting.following import follow
from rollcage.playtesting.pictures import pictures_along
from rollcage.playtesting.tester import Crew, Tester
from rollcage.runs.replays import Replay
from rollcage.runs.stored_game import code_named_by
from rollcage.settings.loading import merge
from rollcage.spaces.game import GameSpec

_CALIBRATION_SECONDS = 5.0
_ROUNDS_SHOWN = 3  # of a reward loop


@dataclass(frozen=True)
class Replayed:
    """What `replay` saw."""

    shows: bool
    """Whether there is a bug: the file's own, or another fault on the way."""
    kind: str
    message: str
    trace: str = ""


def replay(
    file: str | os.PathLike[str],
    env: Any = None,
    *,
    render: bool = False,
    video: str | os.PathLike[str] | None = None,
    debug: bool = False,
    **settings: Any,
) -> Replayed:
    """Play a replay file from a playtest, or from a fault in training.

    Args:
        file: Its path.
        env: The game, if it isn't the one that the file names.
        render: Show it in the game's window first.
        video: An MP4 or GIF file to write.
        debug: Play in this process, where breakpoints work, and let the game's own exception through.
        **settings: Changes to how the game is run, such as `env_args`.
    """
    render_mode = render_mode_for(video, render)
    path = Path(file).expanduser()
    stored = Replay.read(path)
    to_open = _game_of(stored, path, env, merge(settings, {"workers": 0} if debug else {}))
    if render_mode:
        with Crew(to_open.with_source(render_mode=render_mode), most=1) as crew:
            _show(crew, claim_in(stored, crew.spec, path), video)
    with Crew(to_open, most=None if stored.searched else 1, reraises=debug) as crew:
        return _judge(crew, crew.testers[0], claim_in(stored, crew.spec, path))


def claim_in(stored: Replay, spec: GameSpec, name: object) -> Claim:
    return Claim(route=stored.route(spec, name), **{key: getattr(stored, key) for key in STORED_FIELDS})


def _game_of(stored: Replay, path: Path, env: Any, changes: dict[str, Any]) -> GameToOpen:
    game = stored.game
    remedy = "Name the game with --env (in Python, env=)."
    if env is None and game.env is None:
        raise InputError(f"{path} doesn't name its game, which was a Python object.\n  {remedy}")
    if env is None and (file := path_in(game.env or "")) and not file.is_file():
        raise InputError(f"The game's file is no longer at {file}.\n  {remedy}")
    to_open = game_without_run(game.env if env is None else env, 0, False, merge(game.settings, changes))
    if env is None and Path(game.folder).is_dir():
        to_open = to_open.with_source(folder=game.folder)
    if names := code_named_by(to_open.source if env is None else None, to_open.settings):
        say(f"Running code that the replay names: {', '.join(names)}")
    return replace(to_open, attributes=game.attributes)


def _show(crew: Crew, claim: Claim, video: str | os.PathLike[str] | None) -> None:
    route = claim.route
    route = route.then(np.tile(route.actions[route.steps - claim.cycle :], (_ROUNDS_SHOWN - 1, 1)))
    with Video(Path(video), crew.spec) if video else contextlib.nullcontext() as film:
        for picture in pictures_along(crew.testers[0], route, is_paced=film is None):
            if film and not isinstance(picture, np.ndarray):
                raise nothing_to_film()
            if film and isinstance(picture, np.ndarray):
                film.write(picture)
            elif isinstance(picture, str):
                say(picture)


def _judge(crew: Crew, tester: Tester, claim: Claim) -> Replayed:
    route = claim.route
    if claim.kind == "hang" and route.steps > 1:  # to time its steps
        tester.ask(partial(follow, route.until(route.steps - 1)))
    followed = tester.ask(partial(follow, route, catches=not crew.reraises), avoids=False, is_patient=True)
    failures = [Claim.of_failure(each) for each in ([followed] if isinstance(followed, Failure) else followed.failures)]
    shown = next((each for each in failures if each.cause == claim.cause), None)
    if claim.kind == "not_repeatable":
        shown = check(tester, claim, is_thorough=True)
    elif claim.kind not in FAULTS and not isinstance(followed, Failure) and followed.steps == route.steps:
        calibrate(crew, itertools.count(), _CALIBRATION_SECONDS)
        choose_way_back(crew, _CALIBRATION_SECONDS)
        shown = _search_again(crew, claim) if claim.searched else check(tester, claim, is_thorough=True)
    if shown:
        return Replayed(True, shown.kind, f"The bug shows again, {_when(shown.route)}: {shown.message}", shown.trace)
    # An observation that was outside its bounds before the file's own bug is another file's business.
    if other := next((each for each in failures if each.kind != "bad_value" or claim.kind == "bad_value"), None):
        return Replayed(True, other.kind, f"Another bug shows, {_when(other.route)}: {other.message}", other.trace)
    obstacle = "" if isinstance(followed, Failure) else followed.obstacle
    return Replayed(False, claim.kind, f"The bug doesn't show{f', and {obstacle}' if obstacle else ''}.")


def _search_again(crew: Crew, claim: Claim) -> Claim | None:
    """For a win, for as many steps as the playtest did. None if there is one now."""
    say(f"Searching for a win, for up to {claim.searched:,} steps.")
    exploration = Exploration(crew, seed=0, seeds=[claim.route.seed])
    exploration.start_from(claim.route)

    def is_won() -> bool:
        return claim.level in exploration.levels and exploration.levels[claim.level].win is not None

    def stop_when_settled() -> None:
        if is_won() or sum(level.steps for level in exploration.levels.values()) >= claim.searched:
            exploration.stop()

    def give_up() -> None:
        raise KeyboardInterrupt

    exploration.run(math.inf, stop_when_settled, give_up)
    return None if is_won() else claim


def _when(route: Route) -> str:
    return f"at step {route.steps:,}" if route.steps else "from the reset"
