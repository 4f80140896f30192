"""Where the frames come from: a copy of the game that is opened for the page, a trainer's feed, or a recording."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from rollcage.algos.interface import value_function
from rollcage.errors import RollcageError
from rollcage.runs.checkpoints import Checkpoint
from rollcage.runs.feed import MOST_AGENTS, Clip
from rollcage.runs.stages import Stage
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import AGENT_LEAF, GameSpec
from rollcage.watching.frames import AgentFrame, AgentScore, Frame, FrameReader, PlayerName
from rollcage.watching.live import USUAL_RATE, LiveGame
from rollcage.watching.views import Json, Viewer
from rollcage.watching.watch.episodes import EpisodeTable, RecordedEpisode
from rollcage.watching.watch.game import TabGame
from rollcage.watching.watch.replay import recorded_actions, recorded_observation, replayed_pictures
from rollcage.watching.watch.runs import WatchedRun, Weights
from rollcage.workers.tape import COPIES

# Moves a second, for games that don't say.
_TURN_RATE = 2.0
_PUZZLE_RATE = 6.0
_LARGEST_BOARD = 32 * 32 * 2  # values; more make a picture
_RELOAD_SECONDS = 0.25
_MOST_PICTURE_BYTES = 2**28  # of one episode


class FrameSource(ABC):
    """A sequence of frames."""

    viewer: Viewer
    rate: float  # frames a second, at normal speed
    checkpoint: Checkpoint | None  # to inspect the latest frame with
    has_chosen = False  # that very checkpoint chose the frame's actions
    note = ""  # for the person, about what is shown
    length: int | None = None  # None if it has no end
    samples: bool | None = None  # None if there is no choice
    stage: int | None = None  # of the curriculum, for the latest frame

    @abstractmethod
    def next(self) -> Frame | None:
        """None if there is nothing more to show for now."""

    def choose(self, weights: Weights, sample: bool | None) -> None:  # noqa: B027
        """Take another checkpoint or way of acting, if it has the choice."""


class PolicySource(FrameSource):
    """The policy plays the tab's own copy of the game. It has no more frames once that is closed."""

    checkpoint: Checkpoint
    has_chosen = True
    _has_shown_end: bool

    def __init__(
        self, run: WatchedRun, game: TabGame, checkpoint: Checkpoint, weights: Weights, sample: bool | None
    ) -> None:
        assert game.live
        self._run = run
        self._generation = run.generation
        self._game = game
        self._live = game.live
        self._weights = weights
        self._sample = sample
        self.checkpoint = checkpoint
        self.viewer = Viewer(self._live.spec, self._live.spec.action_names)
        self._begin()
        self.rate = _rate_of(self._live.spec)
        self.draws = self._live.now.picture is not None
        self.note = self._live.note

    def next(self) -> Frame | None:
        if self._game.live is not self._live:
            return None
        if self._has_shown_end:
            self._begin()
        if self._live.now.ending:
            self._has_shown_end = True
            self.note = self._live.note  # a whole match has been played since any fault
            return self._live.now
        if time.monotonic() - self._loaded_at > _RELOAD_SECONDS:
            self._load_new_weights()
        if result := self._live.step():
            return result[0]
        self.note = f"The game failed, and was started again. {self._live.last_fault}"
        self._begin()
        return None

    def choose(self, weights: Weights, sample: bool | None) -> None:
        """It begins a new match."""
        self._weights = weights
        self._sample = sample
        self.checkpoint = self._newest()
        if self._game.live is self._live:
            self._begin()

    def _newest(self) -> Checkpoint:
        """Never one of another run in the same folder, which may not fit this game."""
        checkpoint = self._run.checkpoint(self._weights)
        return checkpoint if checkpoint and self._run.generation == self._generation else self.checkpoint

    def _begin(self) -> None:
        self.checkpoint = checkpoint = self._newest()
        evaluator = replace(self._live.evaluator, checkpoint=checkpoint)
        self.stage = _set_stage(self._live, Stage.of(checkpoint.config, checkpoint.state.stage))
        stored = evaluator.lineup({})
        # Untrained, the likeliest action is an accident of the first weights, and often one that does nothing.
        sample = True if self._sample is None and not checkpoint.steps else self._sample
        job = evaluator.job(stored, sample)
        critic = value_function(checkpoint, checkpoint.trained[0])
        if critic and critic.role_inputs:
            job = replace(job, inputs=critic.role_inputs, keep_state=True)
        self._players = [player.name for player in job.players]
        self.samples = any(not player.greedy for player in job.players if player.name in stored.own)
        self._live.begin(job, evaluator.request(job, stored))
        self._loaded_at = time.monotonic()
        self._has_shown_end = False

    def _load_new_weights(self) -> None:
        """In mid-match, as the training copies do. A match may outlast the run."""
        self._loaded_at = time.monotonic()
        checkpoint = self._newest()
        if checkpoint is not self.checkpoint:
            self.checkpoint = checkpoint
            trained = [(player, name) for player, name in enumerate(self._players) if name in checkpoint.trained]
            self._live.load({player: checkpoint.policies[name].arrays for player, name in trained})


class FeedSource(FrameSource):
    """What a live run's first copy saw and did. When training is quicker than the page, it skips ahead."""

    note = "A training copy did this a moment ago, exploring, with slightly older weights. It sends no pictures."

    def __init__(self, run: WatchedRun, checkpoint: Checkpoint) -> None:
        self._run = run
        self._next_tick: int | None = None
        self.viewer = Viewer(checkpoint.game, checkpoint.game.action_names)
        self._load(checkpoint)

    def next(self) -> Frame | None:
        frame = next(self._frames, None)
        checkpoint = None if frame else self._run.feed()
        if checkpoint and checkpoint is not self.checkpoint and Clip.is_in(checkpoint):
            self._load(checkpoint)
            frame = next(self._frames, None)
        return frame

    def _load(self, checkpoint: Checkpoint) -> None:
        self.checkpoint = checkpoint
        clip = Clip.of(checkpoint)
        self.rate = min(_rate_of(checkpoint.game), max(clip.rate, 1.0))
        if clip.first_tick != self._next_tick:
            self._reader = FrameReader(checkpoint.game, clip.players)
            self._reader.join_match(clip.fields)
        self._next_tick = clip.first_tick + len(clip.fields[COPIES]["fresh"])
        self._frames = self._read(clip)

    def _read(self, clip: Clip) -> Iterator[Frame]:
        for tick, is_fresh in enumerate(clip.fields[COPIES]["fresh"][:, 0]):
            if is_fresh:
                self._reader.begin_match()
            yield from filter(None, self._reader.played(clip.fields, tick))


class EpisodeSource(FrameSource):
    """One agent's recorded episode. A checkpoint inspects it, if the run has the policy that played it."""

    def __init__(
        self,
        run: WatchedRun,
        table: EpisodeTable,
        episode: RecordedEpisode,
        game: TabGame,
        weights: Weights,
        note: str,
    ) -> None:
        """`note` says why the `game` isn't open, if it isn't."""
        stored = episode.stored
        spec = stored.columns.game
        self._run = run
        self._table = table
        self._episode = episode
        self._game = game
        self._live = live = game.live
        self.note = note
        if live and not _has_same_actions(live.spec, spec):
            self._live = live = None
            self.note = "There is no picture, because the game has other agents or actions than the recording."
        self.viewer = Viewer(spec, (live.spec if live else spec).action_names)
        self.rate = _rate_of(live.spec if live else spec)
        self.length = len(stored.rows["reward"])
        self.choose(weights, None)
        self._frames = self._recorded_frames()
        self._pictures = self._replay(live) if live else iter(())

    def next(self) -> Frame | None:
        frame = next(self._frames, None)
        if frame and self._game.live is self._live:
            frame.picture = next(self._pictures, None)
        return frame

    def choose(self, weights: Weights, sample: bool | None) -> None:
        stored = self._episode.stored
        checkpoint = self._run.checkpoint(weights)
        fits = checkpoint and stored.policy in checkpoint.policies
        self.checkpoint = checkpoint if fits else None

    def _recorded_frames(self) -> Iterator[Frame]:
        stored = self._episode.stored
        rows = stored.rows
        agent = stored.columns.game.agents.index(stored.agent)
        actions = recorded_actions(stored)
        rewards = np.append(0.0, rows["reward"][:-1])  # a row has what its action earned, and a frame what led to it
        totals = np.cumsum(rewards)
        is_lost = self._episode.ending == "lost"  # any row may follow a gap
        for step, total in enumerate(totals.tolist()):
            obs = recorded_observation(stored, step)
            sharing = self.checkpoint.policies[stored.policy].role.agents if self.checkpoint else ()
            if stored.agent in sharing:  # the policy is told which of its agents it plays
                obs[AGENT_LEAF] = np.array(sharing.index(stored.agent))
            mask = rows["mask"][step] if "mask" in rows else None
            action = actions[step] if step < len(actions) else None
            seen = AgentFrame(PlayerName(stored.policy), obs, mask, action, not (step or is_lost), is_lost)
            score = AgentScore(stored.policy, float(rewards[step]), total)
            yield Frame(step, {agent: seen}, {agent: score}, self._episode.ending if step + 1 == len(totals) else None)

    def _replay(self, live: LiveGame) -> Iterator[Json]:
        """Where the pictures end early, the note says why."""
        if live.note or not live.spec.may_draw:
            self.note = live.note
            return
        if len(self._episode.match) > MOST_AGENTS:
            self.note = f"There is no picture, because its match has over {MOST_AGENTS} episodes."
            return
        steps = size = 0
        reason = "the game doesn't repeat the recording"
        try:
            for picture in self._pictures_on_its_stage(live):
                size += sum(map(len, picture.values()))
                if size > _MOST_PICTURE_BYTES:
                    reason = "no more fit in memory"
                    break
                steps += 1
                yield picture
        except RollcageError as error:
            reason = f"it can't be played again: {str(error).rstrip('.')}"
        if steps + 1 < len(self._episode.stored.rows["reward"]):  # the last observation is often only a repeat
            self.note = f"There is no picture from step {steps:,} on, because {reason}."

    def _pictures_on_its_stage(self, live: LiveGame) -> Iterator[Json]:
        """A recording doesn't say which stage of a curriculum it was, so the last that begins alike is taken."""
        match = list(map(self._table.rows_of, self._episode.match))
        trained = live.evaluator.checkpoint
        latest = Stage.of(trained.config, trained.state.stage)
        earlier = [Stage.chosen(trained.config, number) for number in reversed(range(latest.number or 0))]
        for stage in (latest, *earlier):
            if stage.number is not None:
                _set_stage(live, stage)
            pictures = replayed_pictures(live, self._episode.stored, match, self._episode.seed)
            if first := next(pictures, None):
                yield first
                yield from pictures
                return


def _has_same_actions(game: GameSpec, recorded: GameSpec) -> bool:
    def actions(spec: GameSpec) -> list[object]:
        return [spec.roles[role].action for role in spec.role_of]

    return game.agents == recorded.agents and actions(game) == actions(recorded)


def _set_stage(live: LiveGame, stage: Stage) -> int | None:
    """Returns its number."""
    game = live.evaluator.game
    game.set_attributes(stage.attributes(game.events))
    return stage.number


def _rate_of(spec: GameSpec) -> float:
    if spec.frame_rate:
        return spec.frame_rate
    if spec.turn_based:
        return _TURN_RATE
    role = spec.roles[0]
    has_pictures = any(len(leaf.shape) >= 3 and leaf.size > _LARGEST_BOARD for leaf in role.observation.leaves)
    return USUAL_RATE if has_pictures or ActionCodec(role.action).reals else _PUZZLE_RATE
