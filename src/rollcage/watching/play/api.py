"""The command."""

import contextlib
import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rollcage.console.messages import say
from rollcage.console.text import counted, quoted
from rollcage.errors import InputError, suggestion
from rollcage.evaluation.evaluator import Evaluator, GameToOpen, game_of_run, game_without_run, open_evaluator
from rollcage.evaluation.matches import Evaluation, Matches, summarise
from rollcage.lineup.lineup import SLOT, match_agents
from rollcage.runs.events import EventLog
from rollcage.runs.matches import Match
from rollcage.runs.stored_game import GAME_SETTINGS
from rollcage.settings.cloning import HUMAN
from rollcage.settings.loading import flatten, merge, to_config
from rollcage.settings.secrets import redacted
from rollcage.settings.tree import RecordSettings
from rollcage.signals import StopRequest
from rollcage.watching import require_page
from rollcage.workers.messages import Job

if TYPE_CHECKING:
    from rollcage.data.episodes import Recorder

_DEFAULT_EPISODES = 10  # with nobody to say when to stop


@dataclass(frozen=True)
class PlayOptions:
    """The command's flags."""

    seats: Mapping[str, str] = field(default_factory=dict)
    episodes: int | None = None
    record: Path | None = None
    append: bool = False
    seed: int = 0
    best: bool = False
    sample: bool | None = None
    level: float = 1.0
    port: int | None = None
    in_browser: bool = True


def play(game: str, options: PlayOptions, changes: Mapping[str, Any]) -> Evaluation | None:
    """`game` is a run's folder, or is named as for `train`. None if no match was played to its end."""
    if options.episodes is not None and options.episodes < 1:
        raise InputError(f"Can't play {options.episodes} episodes.\n  Ask for at least one.")
    # Or the matches that are added would be those that the recording has.
    options = replace(options, seed=options.seed + _matches_recorded(options))
    events = EventLog()
    playable = replace(_find(game, options, dict(changes), events), level=options.level)
    _check_players(options.seats, playable)
    seats = dict(options.seats)
    if not playable.checkpoint:
        seats.setdefault("*", "random")
    result: Evaluation | None
    if options.seats and HUMAN not in options.seats.values():
        result = _play_unattended(playable, seats, options, events)
    else:
        require_page()
        if "workers" not in changes:  # so that a crash ends only the match
            playable = replace(playable, settings=playable.settings.model_copy(update={"workers": 1}))
        result = _play_in_page(playable, seats, options, _game_flags(game, playable, changes))
    return result and replace(result, stage=playable.stage)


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


def _matches_recorded(options: PlayOptions) -> int:
    """In the folder that is added to. It refuses flags that don't fit that folder."""
    if not options.record:
        if options.append:
            raise InputError("--append adds to a recording, but none is named.\n  Give --record DIR too.")
        return 0
    from rollcage.data.episodes.editing import end_of

    end = end_of(options.record.expanduser())
    if end.files and not options.append:
        problem = f"{options.record} already holds a recording."
        raise InputError(f"{problem}\n  Add to it with --append, or give --record a new folder.")
    return end.matches


def _check_players(seats: Mapping[str, str], playable: GameToOpen) -> None:
    """The lineup would refuse them too, but it knows of no people."""
    saved = playable.checkpoint.policies if playable.checkpoint else ()
    known = list(dict.fromkeys([HUMAN, "random", *playable.settings.policies, *(key.split(SLOT)[0] for key in saved)]))
    for who in seats.values():
        if who.isidentifier() and who not in known and not Path(who).is_dir():
            remedy = f"Give a run's folder, file.py:function, or one of: {', '.join(known)}."
            raise InputError(f"Can't seat '{who}'.{suggestion(who.lower(), known)}\n  {remedy}")


def _game_flags(game: str, playable: GameToOpen, changes: Mapping[str, Any]) -> str:
    """What names this very game to `train`."""
    config = merge(changes)
    if playable.checkpoint:
        config = to_config(playable.settings)
        game = playable.source.name or playable.source.label
    given = {key: config[key] for key in GAME_SETTINGS if config.get(key)}
    if given.get("action_repeat") == 1:
        del given["action_repeat"]
    sets = [f"{key}={json.dumps(value, default=str)}" for key, value in flatten(redacted(given)).items()]
    return " --set ".join(map(quoted, [game, *sets]))


def _recorder(evaluator: Evaluator, job: Job, options: PlayOptions) -> contextlib.AbstractContextManager["Recorder"]:
    from rollcage.data.episodes import Recorder
    from rollcage.data.episodes.columns import files_in

    assert options.record
    folder = options.record.expanduser()
    if not (options.append and files_in(folder)):
        return evaluator.recorder(folder, job)
    players = [player.name for player in job.players]
    return Recorder.appending(folder, job.spec, players, evaluator.copies, RecordSettings(enabled=True))


def _play_unattended(playable: GameToOpen, seats: dict[str, str], options: PlayOptions, events: EventLog) -> Evaluation:
    episodes = options.episodes or _DEFAULT_EPISODES
    with open_evaluator(playable, episodes, events) as evaluator, contextlib.ExitStack() as outputs:
        stored = evaluator.lineup(seats)
        spec = evaluator.game.spec
        if free := [
            agent for agent, who in zip(spec.agents, match_agents(spec, options.seats), strict=True) if not who
        ]:
            say(f"No person is seated, so there is no page. To play, add --seat {quoted(f'{free[0]}={HUMAN}')}")
        job = replace(evaluator.job(stored, options.sample), keep_infos=bool(options.record))
        watchers = []
        if options.record:
            recorder = outputs.enter_context(_recorder(evaluator, job, options))
            watchers.append(lambda rollout: recorder.write(rollout.chunks))
        matches = evaluator.play(job, stored, watchers)
    return summarise(matches, job.spec, stored.own, evaluator.game.faults)


def _play_in_page(playable: GameToOpen, seats: dict[str, str], options: PlayOptions, game: str) -> Evaluation | None:
    """Ctrl-C is one of the usual ways to finish."""
    from rollcage.watching.live import open_live
    from rollcage.watching.play.humans import HumanLineup
    from rollcage.watching.play.live_session import LiveSession
    from rollcage.watching.play.matches import MatchLog
    from rollcage.watching.play.session import PlaySession
    from rollcage.watching.server import has_desktop, open_page

    stop = StopRequest()
    folder = options.record and options.record.expanduser()
    with (
        stop.listening(),
        open_live(playable, stop, in_window=has_desktop()) as live,
        contextlib.ExitStack() as outputs,
    ):
        if not options.seats:
            seats = {live.spec.agents[0]: HUMAN} | seats
        lineup = HumanLineup(live, seats, options.sample, keep_infos=bool(folder))
        if stop:  # while its moves were being tried
            return None
        recorder = outputs.enter_context(_recorder(live.evaluator, lineup.job, options)) if folder else None
        log = MatchLog(live.spec, lineup.names, recorder, folder, can_be_undone=bool(lineup.survey.way))
        earlier_faults = live.evaluator.game.faults  # which ended no match
        page = outputs.enter_context(open_page("play", options.port, options.in_browser))
        say("Play in the page. Ctrl-C finishes.")
        session = LiveSession if playable.settings.real_time else PlaySession
        session(page, live, lineup, log, options.episodes, options.record).run(stop)
    if folder and any(match.files for match in log.ended):
        flags = f"--algo bc --data {quoted(folder)}"
        if len(lineup.job.players) > len(lineup.names) == 1:
            flags += f" --set {quoted(f'bc.policies={lineup.names[0]}')}"
        recorded = counted(len(log.kept), "whole episode") if log.kept else "part of an episode"
        say(f"Recorded {recorded}.\nTo clone your play: rollcage train {game} {flags}")
    if not log.kept:
        return None
    results = Counter(match.result for match in log.kept)
    if all(result.endswith(("won", "lost", "draw")) for result in results):
        say("; ".join(f"{result}: {count}" for result, count in results.most_common()))
    matches = Matches([Match(number, 0, each.episodes) for number, each in enumerate(log.kept)], steps=0)
    return summarise(matches, live.spec, lineup.names, live.evaluator.game.faults - earlier_faults)
