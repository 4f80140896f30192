"""The command."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from rollcage.console.messages import say
from rollcage.console.text import counted, quoted
from rollcage.errors import InputError
from rollcage.evaluation.evaluator import GameToOpen, game_of_run, game_without_run, open_evaluator
from rollcage.evaluation.matches import Evaluation, Matches, summarise
from rollcage.runs.events import EventLog
from rollcage.runs.matches import Match
from rollcage.settings.cloning import HUMAN
from rollcage.signals import StopRequest
from rollcage.watching import require_page
from rollcage.workers.supervisor import Interrupted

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
        if "workers" not in changes:  # so that a crash ends only the match
            playable = replace(playable, settings=playable.settings.model_copy(update={"workers": 1}))
        result = _play_in_page(playable, seats, options)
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


def _play_in_page(playable: GameToOpen, seats: dict[str, str], options: PlayOptions) -> Evaluation | None:
    """Ctrl-C is one of the usual ways to finish."""
    from rollcage.watching.live import open_live
    from rollcage.watching.play.humans import HumanLineup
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
        recorder = outputs.enter_context(live.evaluator.recorder(folder, lineup.job)) if folder else None
        log = MatchLog(recorder, folder)
        page = outputs.enter_context(open_page("play", options.port, options.in_browser))
        say("Play in the page. Ctrl-C finishes.")
        session = PlaySession(page, live, lineup, log, options.episodes, options.record)
        with contextlib.suppress(Interrupted):
            session.run(stop)
        session.finish()
    if folder and any(match.files and not match.is_discarded for match in log.ended):
        flags = f"--algo bc --data {quoted(folder)}"
        if len(lineup.job.players) > len(lineup.names) == 1:
            flags += f" --set {quoted(Path(f'bc.policies={lineup.names[0]}'))}"
        say(f"Recorded {counted(len(log.kept), 'whole episode')}.\nTo clone your play: rollcage train GAME {flags}")
    if not log.kept:
        return None
    matches = Matches([Match(number, 0, each.episodes) for number, each in enumerate(log.kept)], steps=0)
    return summarise(matches, live.spec, lineup.names, live.evaluator.game.faults)
