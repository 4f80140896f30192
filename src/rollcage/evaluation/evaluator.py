"""Open a run's game for play: its settings, its stage and its lineup. `eval`, `watch` and `play` all do."""

import contextlib
import math
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rollcage.console.messages import VERBOSE, Console, say
from rollcage.envs.loading.source import Source, source_for
from rollcage.errors import InputError
from rollcage.evaluation.matches import Matches, longest_match, play_matches
from rollcage.lineup.guests import StoredLineup, stored_lineup
from rollcage.lineup.lineup import ids_by_name
from rollcage.policies.levels import checked_level
from rollcage.rollouts.game import EVALUATION, OpenGame, open_game
from rollcage.rollouts.rollouts import Rollout
from rollcage.runs.checkpoints import Checkpoint, Checkpoints
from rollcage.runs.config import for_new_run
from rollcage.runs.events import EventLog
from rollcage.runs.folder import RunFolder
from rollcage.runs.remembered import recall
from rollcage.runs.stages import Stage, spelled_out
from rollcage.runs.state import StageState
from rollcage.runs.stats import RunStats
from rollcage.runs.stored_game import GAME_SETTINGS, code_named_by, game_changes, source_of_run, with_moved_wrappers
from rollcage.settings.loading import build_settings, flatten, merge, to_config
from rollcage.settings.tree import EvalSettings, RecordSettings, Settings
from rollcage.signals import StopRequest
from rollcage.workers.messages import Job, RolloutRequest
from rollcage.workers.supervisor import WaitOptions

if TYPE_CHECKING:
    from rollcage.data.episodes import Recorder

TICKS = 64
_DEFAULT_COPIES = 8
_PLAYING_SETTINGS = (
    "env_args",
    "wrappers",
    "curriculum",
    "batched",
    "max_agents",
    "max_items",
    "envs",
    "workers",
    "ray",
    "faults",
    "time_limit",
    "action_repeat",
    "real_time",
    "out_of_bounds",
    "track",
    "seed_episodes",
)

PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class GameToOpen:
    """A game and how to run it, before it is opened."""

    run: Path  # for a game without a run, its name
    checkpoint: Checkpoint | None
    best: bool
    source: Source
    settings: Settings
    wanted_copies: int | None
    training: RunStats  # empty unless training played this very game
    stage: int | None = None
    attributes: Mapping[str, Any] | None = None  # that are set in the game
    level: float = 1.0

    def with_source(self, **changes: Any) -> "GameToOpen":
        return replace(self, source=replace(self.source, **changes))


@dataclass
class Evaluator:
    """A run's game, open and ready for any lineup."""

    run: Path
    checkpoint: Checkpoint
    best: bool
    game: OpenGame
    copies: int
    matches: int
    training: RunStats  # empty unless training played this very game
    level: float = 1.0  # of the run's own policies or, if those sit out, of every stored one
    has_played: bool = False

    def lineup(self, guests: Mapping[str, Any]) -> StoredLineup:
        return stored_lineup(self.game.spec, self.game.settings, self.checkpoint, self.run, guests, self.best)

    def job(self, stored: StoredLineup, sample: bool | None) -> Job:
        spec = stored.spec
        settings = self.game.settings
        levelled = [name for name in stored.own if name in stored.weights] or list(stored.weights)
        return Job(
            spec,
            stored.lineup.players(stored.weights, sample, dict.fromkeys(levelled, self.level)),
            TICKS,
            inputs=(None,) * len(spec.roles),
            tracked_keys=tuple(settings.track),
            longest_match=longest_match(settings.time_limit, self.training.longest_match),
            can_be_outgrown=True,
            plays_on=bool(settings.real_time),
        )

    def recorder(self, folder: Path, job: Job) -> contextlib.AbstractContextManager["Recorder"]:
        from rollcage.data.episodes import Recorder

        players = [player.name for player in job.players]
        return Recorder.in_new_folder(folder, job.spec, players, self.copies, RecordSettings(enabled=True))

    def request(self, job: Job, stored: StoredLineup) -> RolloutRequest:
        total = self.game.settings.steps or 1
        return RolloutRequest(stored.lineup.seatings(ids_by_name(job.players), self.checkpoint.steps, total))

    def play(
        self,
        job: Job,
        stored: StoredLineup,
        watchers: Sequence[Callable[[Rollout], None]] = (),
        console: Console = VERBOSE,
    ) -> Matches:
        return self.play_request(job, self.request(job, stored), watchers, console)

    def play_request(
        self,
        job: Job,
        request: RolloutRequest,
        watchers: Sequence[Callable[[Rollout], None]] = (),
        console: Console = VERBOSE,
        series: int = 0,
    ) -> Matches:
        """Each `series` has seeds of its own."""
        game = self.game
        settings = game.settings
        workers = min(settings.workers or game.choose_workers(None, self.copies, waits=False), game.capacity.workers)
        seed = (EVALUATION, settings.seed, series) if series else (EVALUATION, settings.seed)
        rollouts = game.rollouts(job, self.copies, workers, seed)
        wait = WaitOptions(strict=not self.has_played)
        self.has_played = True
        return play_matches(rollouts, request, self.matches, game.events, wait, watchers, self.copies, console)


def game_of_run(
    run: PathLike,
    env: Any,
    seed: int,
    best: bool,
    changes: Mapping[str, Any],
    events: EventLog,
    checkpoint: Checkpoint | None = None,
    stage: int | None = None,
) -> GameToOpen:
    """A `checkpoint` is played in place of those in the run's folder."""
    folder = RunFolder.find(run)
    path = folder.path
    checkpoint = checkpoint or folder.checkpoint(best, events.warn)
    is_earlier = best or (folder.named and Checkpoints(path).paths())
    latest = Checkpoints(path).load(warn=lambda _: None) if is_earlier else checkpoint
    if differences := game_changes(checkpoint.config, latest.config):
        events.warn(f"That checkpoint is of an earlier game: {'; '.join(differences)}. Playing today's.")
    # The game may also have moved since the best checkpoint was written.
    config = checkpoint.config | {key: latest.config[key] for key in ("env", *GAME_SETTINGS) if key in latest.config}
    settings = _playing_settings(config, changes, seed, is_another_game=env is not None)
    game, settings = recall(path, env, with_moved_wrappers(path, settings, latest))
    source = source_of_run(path, settings, latest, game)
    if names := code_named_by(source if env is None else None, settings.model_copy(update={"eval": EvalSettings()})):
        say(f"Running code that the run names: {', '.join(names)}")
    config = to_config(settings)
    saved = StageState(checkpoint.state.stage.number) if "curriculum" in changes else checkpoint.state.stage
    played = Stage.of(config, saved) if stage is None else Stage.chosen(config, stage)
    attributes = _attributes_of(played, changes, events)
    is_same_stage = played == Stage.of(latest.config, latest.state.stage)
    is_same_game = env is None and is_same_stage and not game_changes(latest.config, config)
    training = latest.stats() if is_same_game else RunStats()
    wanted = settings.envs if "envs" in changes else None
    return GameToOpen(Path(folder), checkpoint, best, source, settings, wanted, training, played.number, attributes)


def _attributes_of(stage: Stage, changes: Mapping[str, Any], events: EventLog) -> dict[str, Any]:
    """It says which they are. None undoes an argument that the user has just given the game."""
    given = merge(changes).get("env_args") or {}
    attributes = {name: value for name, value in stage.attributes(events).items() if name not in given}
    if stage.number is not None:
        say(f"Playing {stage}, with {spelled_out(attributes) or 'nothing set'}")
    elif attributes:
        say(f"Playing with what a callback had set: {spelled_out(attributes)}. --set curriculum=[] plays without.")
    return attributes


def game_without_run(env: Any, seed: int, best: bool, changes: Mapping[str, Any]) -> GameToOpen:
    """`env` is named as for `train`. Every seat will need a guest."""
    game, resolved = for_new_run(env, changes)
    config: dict[str, Any] = to_config(resolved) | {"policies": {}, "lineup": []}
    settings = _playing_settings(config, changes, seed, is_another_game=True)
    source = source_for(game, settings)
    wanted = settings.envs if "envs" in changes else None
    last = Stage.of(to_config(settings), StageState(len(settings.curriculum)))
    attributes = _attributes_of(last, changes, EventLog())
    return GameToOpen(Path(source.label), None, best, source, settings, wanted, RunStats(), last.number, attributes)


@contextlib.contextmanager
def open_evaluator(
    to_open: GameToOpen, matches: Any, events: EventLog, stop: StopRequest | None = None
) -> Iterator[Evaluator]:
    if not isinstance(matches, Integral) or int(matches) < 1:
        raise InputError(f"Can't play {matches!r} episodes.\n  Ask for a whole number, at least one.")
    count = int(matches)
    level = checked_level(to_open.level)
    with open_game(to_open.source, to_open.settings, events, stop, attributes=to_open.attributes) as game:
        copies = game.choose_copies(to_open.wanted_copies, default=to_open.settings.envs or _DEFAULT_COPIES)
        matches_per_copy = len(game.spec.agents) if game.spec.endless else 1  # at a time
        useful = 1 if to_open.source.render_mode else math.ceil(count / matches_per_copy)
        checkpoint = to_open.checkpoint or Checkpoint(0, game.spec, config={}, policies={}, trained=[])
        copies = min(copies, useful)
        yield Evaluator(to_open.run, checkpoint, to_open.best, game, copies, count, to_open.training, level)


def _playing_settings(config: dict[str, Any], changes: Mapping[str, Any], seed: int, is_another_game: bool) -> Settings:
    # A cluster that trained the run may be long gone, and evaluation is light.
    saved = config | ({"ray": None, "workers": None} if config.get("ray") else {})
    if is_another_game:
        saved["workers"] = None
    settings = build_settings(saved, changes, {"seed": seed})
    for key in flatten(merge(changes)):
        if key.split(".")[0] not in (*_PLAYING_SETTINGS, "policies"):
            remedy = f"These do: {', '.join(_PLAYING_SETTINGS)}."
            raise InputError(f"Setting '{key}' has no effect on evaluation.\n  {remedy}")
        if key.startswith("policies.") and key.endswith((".run", ".policy")):
            raise InputError(f"Setting '{key}' has no effect on evaluation.\n  Seat another run with --seat.")
    return settings
