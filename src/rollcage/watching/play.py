"""`rollcage play`: seat people, runs, scripts and random players in a game."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from rollcage.errors import InputError, import_extra
from rollcage.evaluation.api import GameToOpen, game_of_run, game_without_run, open_evaluator
from rollcage.evaluation.matches import Evaluation, summarise
from rollcage.runs.events import EventLog
from rollcage.settings.cloning import HUMAN

_DEFAULT_EPISODES = 10  # with nobody to say when to stop


@dataclass(frozen=True)
class PlayOptions:
    """The command's flags."""

    seats: Mapping[str, str] = field(default_factory=dict)
    episodes: int | None = None
    record: Path | None = None
    seed: int = 0
    best: bool = False
    sample: bool | None = None
    port: int | None = None
    in_browser: bool = True


def play(game: str, options: PlayOptions, changes: Mapping[str, Any]) -> Evaluation | None:
    """`game` is a run's folder, or is named as for `train`. None if no match was played to its end."""
    if options.episodes is not None and options.episodes < 1:
        raise InputError(f"Can't play {options.episodes} episodes.\n  Ask for at least one.")
    events = EventLog()
    playable = _find(game, options, dict(changes), events)
    seats = dict(options.seats)
    if not playable.checkpoint:
        seats.setdefault("*", "random")
    result: Evaluation | None
    if options.seats and HUMAN not in options.seats.values():
        result = _play_unattended(playable, seats, options, events)
    else:
        require_page()
        from rollcage.watching.by_hand import play_by_hand

        if "workers" not in changes:  # so that a crash ends only the match
            playable = replace(playable, settings=playable.settings.model_copy(update={"workers": 1}))
        result = play_by_hand(playable, seats, options)
    return result and replace(result, stage=playable.stage)


def require_page() -> None:
    for module in ("aiohttp", "PIL"):
        import_extra(module, "watch")


def _find(game: str, options: PlayOptions, changes: dict[str, Any], events: EventLog) -> GameToOpen:
    env = changes.pop("env", None)
    path = Path(game).expanduser()
    # In a folder that exists, a name with no suffix is a mistyped run. `ALE/Pong-v5` is in none.
    is_meant_as_run = path.parent.name and path.parent.is_dir() and not {":", "."} & set(path.name)
    if path.is_dir() or is_meant_as_run:
        return game_of_run(path, env, options.seed, options.best, changes, events)
    if env is not None:
        raise InputError("The game is named twice.\n  --env is for a run that can't find its game.")
    return game_without_run(game, options.seed, options.best, changes)


def _play_unattended(playable: GameToOpen, seats: dict[str, str], options: PlayOptions, events: EventLog) -> Evaluation:
    episodes = options.episodes or _DEFAULT_EPISODES
    with open_evaluator(playable, episodes, events) as evaluator, contextlib.ExitStack() as outputs:
        stored = evaluator.lineup(seats)
        job = replace(evaluator.job(stored, options.sample), keep_infos=bool(options.record))
        watchers = []
        if options.record:
            recorder = outputs.enter_context(evaluator.recorder(options.record, job))
            watchers.append(lambda rollout: recorder.write(rollout.chunks))
        matches = evaluator.play(job, stored, watchers)
    return summarise(matches, job.spec, stored.own, evaluator.game.faults)
