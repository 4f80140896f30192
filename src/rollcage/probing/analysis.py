"""What random play shows of a game: a baseline, its endings, and whether its actions and its past matter."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Literal

import numpy as np

from rollcage.probing.dependence import RoleSample
from rollcage.probing.random_play import RandomPlay
from rollcage.probing.statistics import FirstMatches, SampleStats, z_above
from rollcage.probing.tile_maps import PixelValues
from rollcage.rollouts.rollouts import Rollout
from rollcage.runs.matches import EpisodeSummary
from rollcage.runs.stats import RunStats
from rollcage.spaces.actions import ActionCodec

FEWEST_STEPS = 200  # before anything is said of a game
ENOUGH_STEPS = 6144
_REPEATED_EPISODES = 3  # of each seat; a game may seed only its first
_FEWEST_ENDINGS = 20  # of each kind, to compare two kinds
_MOST_KEPT = 20_000  # rewards, and episodes
_LARGE_LEAF = 64

# `none` is certain, for these steps. `unseen` is of a game that doesn't repeat, so that only statistics can tell.
Effect = Literal["some", "none", "unseen"]


@dataclass(frozen=True)
class Endings:
    """Tells an ending that the game means as a failure from one that it means as the goal."""

    step_reward: float = 0.0  # the mean, over steps that end nothing
    win_share: float = 0.0  # of episodes, which terminated with a positive reward

    def is_failure(self, episode: EpisodeSummary) -> bool:
        """Where every step costs the same, the last too, there is no telling, and it doesn't count as one."""
        if not episode.terminated:
            return False
        if "is_success" in episode.info:
            return not episode.info["is_success"]
        return episode.last_reward <= 0 if self.win_share else episode.last_reward < 2 * min(self.step_reward, 0)


@dataclass(frozen=True)
class RandomResult:
    """What random play showed."""

    steps: int = 0
    returns: SampleStats = field(default_factory=SampleStats)  # empty if too few matches ended
    length: float = 0.0
    usual_reward: float = 0.0  # the median size of those that aren't 0
    unusual_rewards: int = 0  # how many differ from the commonest
    endings: Endings = Endings()
    # The mean returns of failures and of all other episodes, where the failures are surely ahead.
    failing_pays: tuple[float, float] | None = None
    effect: Effect = "some"
    cue_lag: int = 0
    hides_motion: bool = False
    still_parts: list[str] = field(default_factory=list)  # of the observation
    tile_maps: list[str] = field(default_factory=list)  # that are read as pictures
    idle_parts: list[str] = field(default_factory=list)  # of the action, if they were looked for


class RandomAnalysis:
    """Of one play's random players. It must be given every rollout."""

    def __init__(self, play: RandomPlay) -> None:
        self.episodes: list[EpisodeSummary] = []
        self._play = play
        self._spec = play.job.spec
        self._names = {play.job.players[player].name for player in play.random}
        self._stats = RunStats()
        self._scores = FirstMatches()
        self._ticks_to_repeat = 0
        self._samples = [RoleSample(role) for role in self._spec.roles]
        self._pixels = [PixelValues(role.observation) for role in self._spec.roles]
        self._rewards = [np.zeros(0)]  # of steps that end nothing
        self._first_seen: dict[tuple[int, str], np.ndarray] = {}  # by role and leaf
        self._has_varied: dict[tuple[int, str], np.ndarray] = {}

    @property
    def matches(self) -> int:
        """That count towards the baseline."""
        return self._scores.returns(self._play.copies).count

    @property
    def has_ended_any(self) -> bool:
        return bool(self._scores.by_copy)

    @property
    def is_enough(self) -> bool:
        """For every check of the game."""
        return self._play.steps >= ENOUGH_STEPS and self.matches > 0

    @property
    def failing_may_pay(self) -> bool:
        """It seems to, but more episodes must show it."""
        failures, others = _by_outcome(self.episodes, self._endings())
        is_ahead = bool(failures and others) and fmean(failures) > fmean(others)
        return is_ahead and not _failing_pays(failures, others)

    def add(self, rollout: Rollout) -> None:
        play = self._play
        if len(self.episodes) < _REPEATED_EPISODES * play.copies * len(self._spec.agents):
            self._ticks_to_repeat = play.ticks
        self._stats.add_matches(rollout.matches, self._names)
        self._scores.add(self._stats.new_scores)
        if len(self.episodes) < _MOST_KEPT:
            self.episodes += [episode for episode in rollout.episodes if episode.policy in self._names]
        for chunk, sample in zip(rollout.chunks, self._samples, strict=True):
            is_random = np.isin(chunk.player, play.random)
            sample.add(chunk, is_random)
            self._pixels[chunk.role].add(chunk.obs, is_random)
            if play.steps - rollout.steps < _MOST_KEPT:
                self._rewards.append(chunk.reward[is_random & (chunk.ending == 0)])
            for name in self._spec.roles[chunk.role].observation.by_name:
                self._note_variety((chunk.role, name), chunk.obs[name], is_random)

    def conclude(self, may_replay: bool = True) -> RandomResult:
        """If no action shows any effect, it plays again with others to make sure. That ends the job."""
        dependence = [sample.analyse() for sample in self._samples]
        effect: Effect = "some"
        if not any(each.actions_matter for each in dependence):
            effect = self._effect_in_replay() if may_replay else "unseen"
        rewards = np.concatenate([*self._rewards, [episode.last_reward for episode in self.episodes]])
        sizes = np.abs(rewards[rewards != 0])
        endings = self._endings()
        return RandomResult(
            steps=self._play.steps,
            returns=self._scores.returns(self._play.copies),
            length=SampleStats.of([episode.length for episode in self.episodes]).mean,
            usual_reward=float(np.median(sizes)) if len(sizes) >= _FEWEST_ENDINGS else 0.0,
            unusual_rewards=len(rewards) - int(np.unique(rewards, return_counts=True)[1].max(initial=0)),
            endings=endings,
            failing_pays=_failing_pays(*_by_outcome(self.episodes, endings)),
            effect=effect,
            cue_lag=max(each.cue_lag for each in dependence),
            hides_motion=any(each.hides_motion for each in dependence),
            still_parts=list(self._still_parts()),
            tile_maps=[name for pixels in self._pixels for name in pixels.tile_maps()],
        )

    def repeats(self) -> bool:
        """Whether the same seed and actions give the same first few episodes. That ends the job."""
        return self._play.replay(self._ticks_to_repeat) is None

    def idle_parts(self, seconds: float) -> list[str]:
        """The parts of the action that surely changed nothing. Each takes a replay, which is short unless it is one."""
        codec = ActionCodec(self._spec.roles[0].action)
        if len(self._spec.roles) > 1 or codec.width == 1:
            return []
        deadline = time.monotonic() + seconds
        idle = []
        for name, columns in codec.columns.items():
            for column in range(columns.start, columns.stop):
                has_time = time.monotonic() < deadline
                if has_time and self._play.replay(self._play.ticks, slice(column, column + 1)) is None:
                    is_alone = columns.stop - columns.start == 1
                    idle.append(f"'{name}'" if is_alone else f"'{name}'[{column - columns.start}]")
        return idle

    def _endings(self) -> Endings:
        on_the_way = np.concatenate(self._rewards)
        wins = sum(episode.terminated and episode.last_reward > 0 for episode in self.episodes)
        return Endings(float(on_the_way.mean()) if len(on_the_way) else 0.0, wins / max(len(self.episodes), 1))

    def _effect_in_replay(self) -> Effect:
        play = self._play
        rollout_ticks = play.job.ticks
        if play.steps < FEWEST_STEPS or play.ticks <= rollout_ticks:
            return "unseen"
        differs_at = play.replay(play.ticks, redrawn=slice(None))
        if differs_at is None:
            return "none"
        # A game that ignores its seed would have differed at once, and would with the same actions too.
        is_due_to_actions = differs_at >= rollout_ticks or play.replay(rollout_ticks) is None
        return "some" if is_due_to_actions else "unseen"

    def _note_variety(self, key: tuple[int, str], obs: np.ndarray, is_random: np.ndarray) -> None:
        varied = self._has_varied.get(key, np.zeros(1, bool))
        is_large = obs[0, 0].size > _LARGE_LEAF
        if not is_random.any() or (varied.any() if is_large else varied.all()):
            return
        rows = obs[is_random].reshape(int(is_random.sum()), -1)
        self._has_varied[key] = varied | (rows != self._first_seen.setdefault(key, rows[0].copy())).any(axis=0)

    def _still_parts(self) -> Iterator[str]:
        for (role, name), varied in self._has_varied.items():
            leaf = self._spec.roles[role].observation.by_name[name]
            if name == self._spec.roles[role].mask_leaf or leaf.list_name:  # a list has padding
                continue
            if not varied.any():
                yield f"'{name}'"
            elif len(leaf.shape) == 1 and leaf.size <= _LARGE_LEAF and not (varied.all() or leaf.is_text):
                yield f"'{name}'{np.flatnonzero(~varied).tolist()}"


def _by_outcome(episodes: Sequence[EpisodeSummary], endings: Endings) -> tuple[list[float], list[float]]:
    """The returns of failures, and of all other episodes. Neither matters unless steps cost something."""
    if endings.step_reward >= 0:
        return [], []
    failures = [episode.total_reward for episode in episodes if endings.is_failure(episode)]
    return failures, [episode.total_reward for episode in episodes if not endings.is_failure(episode)]


def _failing_pays(failures: list[float], others: list[float]) -> tuple[float, float] | None:
    if min(len(failures), len(others)) < _FEWEST_ENDINGS or max(failures) <= max(others):
        return None
    failing = SampleStats.of(failures)
    playing_on = SampleStats.of(others)
    return (failing.mean, playing_on.mean) if z_above(failing, playing_on) > 5 else None
