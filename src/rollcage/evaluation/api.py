"""Play saved policies: scores, cross-play tables, recordings and videos."""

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
from rollcage.evaluation.matches import Evaluation, Matches, longest_match, play_matches, summarise
from rollcage.lineup.guests import StoredLineup, stored_lineup
from rollcage.lineup.lineup import ids_by_name
from rollcage.rollouts.game import EVALUATION, OpenGame, open_game
from rollcage.rollouts.rollouts import ListOutgrown, Rollout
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
    "out_of_bounds",
    "track",
    "seed_episodes",
)

PathLike = str | os.PathLike[str]


def evaluate(
    run: PathLike,
    env: Any = None,
    episodes: int = 10,
    *,
    seed: int = 0,
    best: bool = False,
    stage: int | None = None,
    sample: bool | None = None,
    seats: Mapping[str, Any] | None = None,
    record: PathLike | None = None,
    video: PathLike | None = None,
    render: bool = False,
    quiet: bool = False,
    **settings: Any,
) -> Evaluation:
    """Play whole matches with a run's latest checkpoint.

    Args:
        run: The run's folder, or one of its checkpoints'.
        env: The game, if it isn't the run's own or can't be found from the run.
        episodes: How many matches. Each copy has a quota, so that short ones aren't favoured.
        seed: Seeds the games and any sampling.
        best: Play the best checkpoint instead.
        stage: Which stage of the curriculum to play. By default, the one that the checkpoint was trained on.
        sample: True samples actions, and False takes the likeliest. By default, each policy acts as it is stored to.
        seats: Agent names or patterns to who plays them instead: another run's folder, one of this run's policies,
            "random", or a function or its `file.py:name`.
        record: A new folder to save the episodes in.
        video: An MP4 or GIF file to write, of one copy playing every match.
        render: Open the game's window.
        quiet: Don't show progress.
        **settings: Changes to how the game is run, such as `env_args`, `envs`, `workers` or `time_limit`.
    """
    if video and render:
        raise InputError("A game either draws to a window or returns frames.\n  Use --video or --render, not both.")
    render_mode = "human" if render else "rgb_array" if video else None
    events = EventLog()
    playable = game_of_run(run, env, seed, best, settings, events, stage=stage).with_source(render_mode=render_mode)

    def play(evaluator: Evaluator, outputs: contextlib.ExitStack) -> Evaluation:
        stored = evaluator.lineup(seats or {})
        job = replace(
            evaluator.job(stored, sample),
            keep_infos=bool(record),
            render="window" if render else "frames" if video else None,
        )
        stored_ways = [each.deterministic for name in stored.own for each in stored.weights.get(name, ())]
        if sample is False and not all(stored_ways):
            events.warn("This policy may play far worse greedily. It is stored to play as --sample does.")
        watchers: list[Callable[[Rollout], None]] = []
        if record:
            recorder = outputs.enter_context(evaluator.recorder(Path(record), job))
            watchers.append(lambda rollout: recorder.write(rollout.chunks))
        if video:
            from rollcage.evaluation.video import Video

            watchers.append(outputs.enter_context(Video(Path(video), job)).add)
        matches = evaluator.play(job, stored, watchers, Console(quiet))
        return replace(summarise(matches, job.spec, stored.own, evaluator.game.faults), stage=playable.stage)

    with open_evaluator(playable, episodes, events) as evaluator:
        while True:
            try:
                with contextlib.ExitStack() as outputs:
                    return play(evaluator, outputs)
            except ListOutgrown as outgrown:
                if record:  # which can't be begun again
                    raise
                evaluator.game.make_room(outgrown.capacity)


def cross_play(
    runs: Sequence[PathLike],
    env: Any = None,
    episodes: int = 10,
    *,
    seed: int = 0,
    best: bool = False,
    stage: int | None = None,
    sample: bool | None = None,
    quiet: bool = False,
    **settings: Any,
) -> list[list[Evaluation]]:
    """Seat every run with every other. Row r, column c has run r as the first agent and run c as all the others.

    Each cell's `mean_return` is the first agent's. The game and its settings are the first run's, and every cell
    plays the same seeds. The other arguments are those of `evaluate`.
    """
    if isinstance(runs, str | os.PathLike) or not runs:
        raise InputError("Cross-play needs a list of runs.\n  Pass their folders, such as ['runs/a', 'runs/b'].")
    paths = [Path(RunFolder.find(run)) for run in runs]
    events = EventLog()
    playable = game_of_run(paths[0], env, seed, best, settings, events, stage=stage)
    with open_evaluator(playable, episodes, events) as evaluator:
        game = evaluator.game
        first = game.spec.agents[0]
        if len(game.spec.agents) < 2:
            problem = f"Cross-play needs several agents, but {game.source.label} has one."
            raise InputError(f"{problem}\n  Evaluate each run by itself.")

        def score(stored: StoredLineup) -> Evaluation:
            earlier_faults = game.faults
            matches = evaluator.play(evaluator.job(stored, sample), stored, console=Console(quiet))
            return replace(summarise(matches, game.spec, (), game.faults - earlier_faults, first), stage=playable.stage)

        # All are seated before any plays, so that a run that doesn't fit is refused at once.
        table = [[evaluator.lineup({first: row, "*": column}) for column in paths] for row in paths]
        return [[score(stored) for stored in row] for row in table]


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
    has_played: bool = False

    def lineup(self, guests: Mapping[str, Any]) -> StoredLineup:
        return stored_lineup(self.game.spec, self.game.settings, self.checkpoint, self.run, guests, self.best)

    def job(self, stored: StoredLineup, sample: bool | None) -> Job:
        spec = stored.spec
        settings = self.game.settings
        return Job(
            spec,
            stored.lineup.players(stored.weights, sample),
            TICKS,
            inputs=(None,) * len(spec.roles),
            tracked_keys=tuple(settings.track),
            longest_match=longest_match(settings.time_limit, self.training.longest_match),
            reads_whole_lists=True,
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
        game = self.game
        settings = game.settings
        workers = min(settings.workers or game.choose_workers(None, self.copies, waits=False), game.capacity.workers)
        rollouts = game.rollouts(job, self.copies, workers, seed=(EVALUATION, settings.seed))
        wait = WaitOptions(strict=not self.has_played)
        self.has_played = True
        request = self.request(job, stored)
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


def game_without_run(env: str, seed: int, best: bool, changes: Mapping[str, Any]) -> GameToOpen:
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
    playable: GameToOpen, matches: Any, events: EventLog, stop: StopRequest | None = None
) -> Iterator[Evaluator]:
    if not isinstance(matches, Integral) or int(matches) < 1:
        raise InputError(f"Can't play {matches!r} episodes.\n  Ask for a whole number, at least one.")
    count = int(matches)
    with open_game(playable.source, playable.settings, events, stop, attributes=playable.attributes) as game:
        copies = game.choose_copies(playable.wanted_copies, default=playable.settings.envs or _DEFAULT_COPIES)
        matches_per_copy = len(game.spec.agents) if game.spec.endless else 1  # at a time
        useful = 1 if playable.source.render_mode else math.ceil(count / matches_per_copy)
        checkpoint = playable.checkpoint or Checkpoint(0, game.spec, config={}, policies={}, trained=[])
        yield Evaluator(playable.run, checkpoint, playable.best, game, min(copies, useful), count, playable.training)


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
