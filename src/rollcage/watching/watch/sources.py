"""Where the frames come from: a copy of the game that is opened for the page, a trainer's feed, or a recording."""

import contextlib
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from rollcage.algos.interface import value_function
from rollcage.data.episodes.reading import Recording, StoredEpisode
from rollcage.evaluation.evaluator import game_of_run
from rollcage.runs.checkpoints import Checkpoint
from rollcage.runs.events import EventLog
from rollcage.runs.feed import Clip
from rollcage.runs.stages import Stage
from rollcage.signals import StopRequest
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.spec import AGENT_LEAF, GameSpec
from rollcage.watching.frames import AgentFrame, AgentScore, Frame, FrameReader, PlayerName
from rollcage.watching.live import USUAL_RATE, open_live
from rollcage.watching.views import Viewer
from rollcage.watching.watch.runs import WatchedRun
from rollcage.workers.tape import COPIES

# Moves a second, for games that don't say.
_TURN_RATE = 2.0
_PUZZLE_RATE = 6.0
_LARGEST_BOARD = 32 * 32 * 2  # values; more make a picture
_RELOAD_SECONDS = 1.0


class FrameSource(ABC):
    """A sequence of frames."""

    viewer: Viewer
    rate: float  # frames a second, at normal speed
    checkpoint: Checkpoint | None  # to inspect the latest frame with
    note = ""  # for the person, about what is shown
    length: int | None = None  # None if it has no end
    samples: bool | None = None  # None if there is no choice
    stage: int | None = None  # of the curriculum

    @abstractmethod
    def next(self) -> Frame | None:
        """None if there is nothing more to show for now."""

    def choose(self, best: bool, sample: bool | None) -> None:  # noqa: B027
        """Take another checkpoint or way of acting, if it has the choice."""

    def close(self) -> None:  # noqa: B027
        """Close any game."""


class PolicySource(FrameSource):
    """The policy plays a copy of the game that is opened for the page."""

    checkpoint: Checkpoint

    def __init__(
        self,
        run: WatchedRun,
        checkpoint: Checkpoint,
        env: str | None,
        best: bool,
        sample: bool | None,
        stop: StopRequest,
    ) -> None:
        self._run = run
        self._best = best
        self._sample = sample
        self.checkpoint = checkpoint
        game = game_of_run(run.path, env, 0, False, {"workers": 1}, EventLog(), checkpoint)
        if run.is_live:  # a game may take a port or a file by its number
            game = game.with_source(first_index=game.settings.envs or 1)
        with contextlib.ExitStack() as opened:
            self._live = opened.enter_context(open_live(game, stop))
            self._begin()
            self.viewer = Viewer(self._live.spec, self._live.meanings())
            self._opened = opened.pop_all()
        self.rate = _rate_of(self._live.spec)
        self.draws = self._live.now.picture is not None
        self.note = self._live.note

    def next(self) -> Frame | None:
        if (last := self._live.now).ending:
            self._begin()
            return last
        if time.monotonic() - self._loaded_at > _RELOAD_SECONDS:
            self._load_new_weights()
        if result := self._live.step():
            return result[0]
        self.note = f"The game failed, and was started again. {self._live.last_fault}"
        self._begin()
        return None

    def choose(self, best: bool, sample: bool | None) -> None:
        """It begins a new match."""
        self._best = best
        self._sample = sample
        self._begin()

    def close(self) -> None:
        self._opened.close()

    def _begin(self) -> None:
        self.checkpoint = checkpoint = self._run.checkpoint(self._best) or self.checkpoint
        evaluator = replace(self._live.evaluator, checkpoint=checkpoint)
        stage = Stage.of(checkpoint.config, checkpoint.state.stage)
        self.stage = stage.number
        evaluator.game.set_attributes(stage.attributes(evaluator.game.events))
        stored = evaluator.lineup({})
        job = evaluator.job(stored, self._sample)
        critic = value_function(checkpoint, checkpoint.trained[0])
        if critic and critic.role_inputs:
            job = replace(job, inputs=critic.role_inputs, keep_state=True)
        self._players = [player.name for player in job.players]
        self.samples = any(not player.greedy for player in job.players if player.name in stored.own)
        self._live.begin(job, evaluator.request(job, stored))
        self._loaded_at = time.monotonic()

    def _load_new_weights(self) -> None:
        """In mid-match, as the training copies do. A match may outlast the run."""
        self._loaded_at = time.monotonic()
        checkpoint = self._run.checkpoint(self._best)
        if checkpoint and checkpoint is not self.checkpoint:
            self.checkpoint = checkpoint
            trained = [(player, name) for player, name in enumerate(self._players) if name in checkpoint.trained]
            self._live.load({player: checkpoint.policies[name].arrays for player, name in trained})


class FeedSource(FrameSource):
    """What a live run's first copy saw and did. When training is quicker than the page, it skips ahead."""

    note = "This is what a training copy saw, a moment ago. It samples its actions, and is never asked to draw."

    def __init__(self, run: WatchedRun, checkpoint: Checkpoint) -> None:
        self._run = run
        self._next_tick: int | None = None
        self.viewer = Viewer(checkpoint.game)
        self._load(checkpoint)

    def next(self) -> Frame | None:
        frame = next(self._frames, None)
        if frame is None and (checkpoint := self._run.feed()) and checkpoint is not self.checkpoint:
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

    def __init__(self, run: WatchedRun, episode: int, best: bool) -> None:
        stored = Recording(run.path).rows_of(episode)
        self._run = run
        self._policy = stored.policy
        self.viewer = Viewer(stored.columns.game)
        self.rate = _rate_of(stored.columns.game)
        self.length = len(stored.rows["reward"])
        self.choose(best, None)
        sharing = self.checkpoint.policies[stored.policy].role.agents if self.checkpoint else ()
        self._frames = _recorded_frames(stored, sharing.index(stored.agent) if stored.agent in sharing else None)

    def next(self) -> Frame | None:
        return next(self._frames, None)

    def choose(self, best: bool, sample: bool | None) -> None:
        checkpoint = self._run.checkpoint(best)
        self.checkpoint = checkpoint if checkpoint and self._policy in checkpoint.policies else None
        self.note = "The actions are the recorded ones; the odds and values are today's." if self.checkpoint else ""


def _recorded_frames(stored: StoredEpisode, agent_id: int | None) -> Iterator[Frame]:
    """`agent_id` is for a policy that is told which of its agents it plays."""
    columns = stored.columns
    rows = stored.rows
    agent = columns.game.agents.index(stored.agent)
    decisions = len(rows["reward"]) - 1
    taken = {leaf: rows[column.name][:decisions] for leaf, column in columns.actions.items()}
    actions = ActionCodec(columns.role.action).encode(taken)
    totals = np.cumsum(rows["reward"])
    for step in range(decisions + 1):
        obs = {leaf: rows[column.name][step] for leaf, column in columns.observations.items()}
        if agent_id is not None:
            obs[AGENT_LEAF] = np.array(agent_id)
        mask = rows["mask"][step] if "mask" in rows else None
        is_last = step == decisions
        seen = AgentFrame(PlayerName(stored.policy), obs, mask, None if is_last else actions[step], is_first=step == 0)
        score = AgentScore(stored.policy, float(rows["reward"][step]), float(totals[step]))
        yield Frame(step, {agent: seen}, {agent: score}, (stored.ending or "unfinished") if is_last else None)


def _rate_of(spec: GameSpec) -> float:
    if spec.frame_rate:
        return spec.frame_rate
    if spec.turn_based:
        return _TURN_RATE
    role = spec.roles[0]
    has_pictures = any(len(leaf.shape) >= 3 and leaf.size > _LARGEST_BOARD for leaf in role.observation.leaves)
    return USUAL_RATE if has_pictures or ActionCodec(role.action).reals else _PUZZLE_RATE
