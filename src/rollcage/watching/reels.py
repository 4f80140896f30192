"""Where the moments that `watch` shows come from: a copy of its own, a trainer's feed, or a recording."""

import contextlib
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Protocol

import numpy as np

from rollcage.algos.interface import value_function
from rollcage.data.episodes.columns import RoleColumns
from rollcage.data.episodes.reading import Recording
from rollcage.evaluation.api import game_of_run
from rollcage.rollouts.feed import Clip, clip_in
from rollcage.runs.checkpoints import Checkpoint
from rollcage.runs.events import EventLog
from rollcage.runs.stages import Stage
from rollcage.signals import StopRequest
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.spec import AGENT_LEAF, Arrays, GameSpec
from rollcage.watching.live import USUAL_RATE, open_live
from rollcage.watching.minds import Minds
from rollcage.watching.moments import Moment, Score, Sight, TapeReader
from rollcage.watching.subjects import Subject
from rollcage.watching.views import Viewer
from rollcage.workers.tape import COPIES

# Moves a second, for games that don't say.
_TURN_RATE = 2.0
_PUZZLE_RATE = 6.0
_LARGEST_BOARD = 32 * 32 * 2  # values; more make a picture
_RELOAD_SECONDS = 1.0


class Reel(Protocol):
    """A sequence of moments, each with the policy's thoughts."""

    viewer: Viewer
    rate: float  # moments a second, at normal speed
    note: str  # for the person, about what is shown
    length: int | None  # None if it has no end
    checkpoint: Checkpoint | None  # whose thoughts those are

    def next(self) -> Moment | None:
        """None if there is nothing more to show for now."""

    def close(self) -> None: ...


class OwnCopy:
    """The policy plays a copy of the game that is opened for the page."""

    length: int | None = None

    def __init__(
        self, subject: Subject, checkpoint: Checkpoint, env: str | None, best: bool, stop: StopRequest
    ) -> None:
        self._subject = subject
        self._best = best
        self._sample: bool | None = None
        self._last: Moment | None = None  # of a match, until it has been shown
        self.checkpoint: Checkpoint | None = checkpoint
        playable = game_of_run(subject.path, env, 0, False, {"workers": 1}, EventLog(), checkpoint)
        if subject.is_live:  # a game may take a port or a file by its number
            playable = playable.with_source(first_index=playable.settings.envs or 1)
        with contextlib.ExitStack() as opened:
            self._live = opened.enter_context(open_live(playable, stop))
            self._minds = Minds()
            self._begin()
            self.viewer = Viewer(self._live.spec, self._live.meanings())
            self._opened = opened.pop_all()
        self.rate = _rate_of(self._live.spec)
        self.draws = self._live.now.picture is not None
        self.note = self._live.note

    def choose(self, best: bool, sample: bool | None) -> None:
        """A change begins a new match."""
        if (best, sample) != (self._best, self._sample):
            self._best = best
            self._sample = sample
            self._begin()

    def next(self) -> Moment | None:
        if self._last:
            last = self._minds.think(self._last)
            self._begin()
            return last
        if time.monotonic() - self._loaded_at > _RELOAD_SECONDS:
            self._take_new_weights()
        result = self._live.step()
        if result is None:
            self.note = f"The game failed, and was started again. {self._live.last_fault}"
            self._begin()
            return None
        if self._live.now.ending:
            self._last = self._live.now
        return self._minds.think(result[0])

    def close(self) -> None:
        self._opened.close()

    def _begin(self) -> None:
        self.checkpoint = checkpoint = self._subject.checkpoint(self._best) or self.checkpoint
        assert checkpoint
        evaluator = replace(self._live.evaluator, checkpoint=checkpoint)
        self.stage = Stage.of(checkpoint.config, checkpoint.state.stage)
        evaluator.game.set_attributes(self.stage.attributes(evaluator.game.events))
        stored = evaluator.lineup({})
        job = evaluator.job(stored, self._sample)
        critic = value_function(checkpoint, checkpoint.trained[0])
        if critic and critic.role_inputs:
            job = replace(job, inputs=critic.role_inputs, keep_state=True)
        self._players = [player.name for player in job.players]
        self.samples = any(not player.greedy for player in job.players if player.name in stored.own)
        self._minds.load(checkpoint, self._players)
        self._live.begin(job, evaluator.request(job, stored))
        self._loaded_at = time.monotonic()
        self._last = None

    def _take_new_weights(self) -> None:
        """In mid-match, as the training copies do. A match may outlast the run."""
        self._loaded_at = time.monotonic()
        checkpoint = self._subject.checkpoint(self._best)
        if checkpoint and checkpoint is not self.checkpoint:
            self.checkpoint = checkpoint
            trained = [(player, name) for player, name in enumerate(self._players) if name in checkpoint.trained]
            self._live.load({player: checkpoint.policies[name].arrays for player, name in trained})
            self._minds.load(checkpoint, self._players)


class TrainingCopy:
    """What a live run's first copy saw and did. When training is quicker than the page, it skips ahead."""

    length: int | None = None
    note = "This is what a training copy saw, a moment ago. It samples its actions, and is never asked to draw."

    def __init__(self, subject: Subject, checkpoint: Checkpoint) -> None:
        self._subject = subject
        self._minds = Minds()
        self._next_tick: int | None = None
        self.viewer = Viewer(checkpoint.game)
        self._take(checkpoint)

    def next(self) -> Moment | None:
        moment = next(self._moments, None)
        if moment is None and (checkpoint := self._subject.feed()) and checkpoint is not self.checkpoint:
            self._take(checkpoint)
            moment = next(self._moments, None)
        return moment

    def close(self) -> None:
        """It holds nothing."""

    def _take(self, checkpoint: Checkpoint) -> None:
        self.checkpoint: Checkpoint | None = checkpoint
        clip = clip_in(checkpoint)
        self.rate = min(_rate_of(checkpoint.game), max(clip.rate, 1.0))
        if clip.first_tick != self._next_tick:
            self._reader = TapeReader(checkpoint.game, clip.players)
        self._next_tick = clip.first_tick + clip.ticks
        self._minds.load(checkpoint, clip.players)
        self._moments = self._read(clip)

    def _read(self, clip: Clip) -> Iterator[Moment]:
        for tick in range(clip.ticks):
            if clip.fields[COPIES]["fresh"][tick, 0]:
                self._reader.begin_match()
            played, last = self._reader.played(clip.fields, tick)
            yield self._minds.think(played)
            if last:
                yield last


class RecordedEpisode:
    """One agent's episode. If the run has the policy that played it, its thoughts are those of a checkpoint."""

    def __init__(self, subject: Subject, episode: int, best: bool) -> None:
        stored = Recording(subject.path).rows_of(episode)
        spec = stored.columns.game
        self.viewer = Viewer(spec)
        self.rate = _rate_of(spec)
        self.length: int | None = len(stored.rows["reward"])
        checkpoint = subject.checkpoint(best)
        self.checkpoint = checkpoint if checkpoint and stored.policy in checkpoint.policies else None
        self.note = "The actions are the recorded ones; the odds and values are today's." if self.checkpoint else ""
        minds = Minds()
        minds.load(self.checkpoint, [stored.policy])
        moments = _recorded(
            stored.columns, stored.rows, spec.agents.index(stored.agent), stored.policy, stored.ending or "unfinished"
        )
        agents = self.checkpoint.policies[stored.policy].role.agents if self.checkpoint else ()
        if stored.agent in agents:
            moments = map(partial(_told_agent, agents.index(stored.agent)), moments)
        self._moments = map(minds.think, moments)

    def next(self) -> Moment | None:
        return next(self._moments, None)

    def close(self) -> None:
        """It holds only memory."""


def _recorded(columns: RoleColumns, rows: Arrays, agent: int, policy: str, ending: str) -> Iterator[Moment]:
    decisions = len(rows["reward"]) - 1
    taken = {leaf: rows[column.name][:decisions] for leaf, column in columns.actions.items()}
    actions = ActionCodec(columns.role.action).encode(taken)
    totals = np.cumsum(rows["reward"])
    for step in range(decisions + 1):
        obs = {leaf: rows[column.name][step] for leaf, column in columns.observations.items()}
        mask = rows["mask"][step] if "mask" in rows else None
        is_last = step == decisions
        sight = Sight(0, obs, mask, None if is_last else actions[step], is_first=step == 0)
        score = Score(policy, float(rows["reward"][step]), float(totals[step]))
        yield Moment(step, {agent: sight}, {agent: score}, ending if is_last else None)


def _told_agent(place: int, moment: Moment) -> Moment:
    for sight in moment.sights.values():
        sight.obs[AGENT_LEAF] = np.array(place)
    return moment


def _rate_of(spec: GameSpec) -> float:
    if spec.frame_rate:
        return spec.frame_rate
    if spec.turn_based:
        return _TURN_RATE
    role = spec.roles[0]
    has_pictures = any(len(leaf.shape) >= 3 and leaf.size > _LARGEST_BOARD for leaf in role.observation.leaves)
    return USUAL_RATE if has_pictures or ActionCodec(role.action).reals else _PUZZLE_RATE
