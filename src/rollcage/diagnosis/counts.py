"""What any play shows of a game: whether its rewards and observations vary, and how its episodes end.

It is kept up through a whole run, so each question is dropped as soon as it has its answer.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from rollcage.data.chunks import Chunk
from rollcage.diagnosis.truncations import LossDetector, TruncationState
from rollcage.rollouts.rollouts import Rollout
from rollcage.runs.matches import EpisodeSummary
from rollcage.spaces.game import GameSpec
from rollcage.spaces.spec import Arrays

TINY_REWARD = 1e-4


@dataclass
class ObservationCounts:
    """Of one role's observations."""

    agent: str = ""  # the first that has it
    rows: int = 0
    moves: int = 0  # from one observation to the next of the same episode
    ever_differs: bool = False
    changes_in_play: bool = False


@dataclass
class PlayCounts:
    """Counts over random play and training."""

    steps: int = 0
    lowest_reward: float | None = None
    highest_reward: float | None = None
    has_shaping: bool = False
    late_steps: float = 0.0  # for a real-time clock
    episodes: int = 0
    has_terminated: bool = False
    shortest: int = 0
    longest: int = 0
    one_step_streak: int = 0  # of the latest episodes
    times_out_at_once: bool = False  # some of those were truncated
    ticks_since_ending: int = 0
    observations: dict[int, ObservationCounts] = field(default_factory=dict)  # by role
    truncations: list[TruncationState] = field(default_factory=list)  # by role

    @property
    def largest_reward(self) -> float:
        return max(abs(self.lowest_reward or 0.0), abs(self.highest_reward or 0.0))

    @property
    def reward_is_constant(self) -> bool:
        return self.lowest_reward is not None and self.lowest_reward == self.highest_reward and not self.has_shaping

    @property
    def return_is_constant(self) -> bool:
        """A fixed reward for each step does teach, where episodes differ in length."""
        return self.reward_is_constant and (not self.largest_reward or self.shortest == self.longest)


class PlayCounter:
    """Adds rollouts to a `PlayCounts`."""

    def __init__(self, spec: GameSpec, counts: PlayCounts) -> None:
        self.counts = counts
        self._spec = spec
        self._first_seen: dict[int, Arrays] = {}
        # These begin afresh at a resume, as the game's flags may have been mended.
        self._detectors = [LossDetector(role, TruncationState()) for role in spec.roles]
        counts.truncations = [detector.state for detector in self._detectors]

    def add(self, rollout: Rollout) -> None:
        counts = self.counts
        counts.steps += rollout.steps
        if (timing := rollout.tape.timing).late:
            counts.late_steps += rollout.steps * timing.late / timing.paced
        for chunk in rollout.chunks:
            if len(chunk.pieces):
                self._add_rewards(chunk)
                self._add_observations(chunk)
                self._detectors[chunk.role].with_losses_terminated(chunk)
        if rollout.episodes:
            self._add_episodes(rollout.episodes)
        else:
            counts.ticks_since_ending += int(rollout.tape.ticks_played.max())

    def _add_rewards(self, chunk: Chunk) -> None:
        counts = self.counts
        is_settled = counts.largest_reward > TINY_REWARD and not counts.return_is_constant and counts.episodes
        if is_settled:
            return
        rewards = chunk.reward[chunk.valid]
        known = [] if counts.lowest_reward is None else [counts.lowest_reward, counts.highest_reward]
        extremes = np.array([rewards.min(), rewards.max(), *known])
        counts.lowest_reward = float(extremes.min())
        counts.highest_reward = float(extremes.max())
        counts.has_shaping = counts.has_shaping or (chunk.bonus is not None and bool(chunk.bonus[chunk.valid].any()))

    def _add_observations(self, chunk: Chunk) -> None:
        if chunk.role not in self.counts.observations:
            self.counts.observations[chunk.role] = ObservationCounts(self._spec.agents[self._spec.seats(chunk.role)[0]])
        observed = self.counts.observations[chunk.role]
        if observed.changes_in_play:
            return
        role = self._spec.roles[chunk.role]
        given = list(role.seeing_actions(0).observation.by_name)
        names = [name for name in given if name != role.mask_leaf] or given
        valid = chunk.valid
        # A row is followed by the next of its piece. The last of a piece that goes on is followed by its `after`.
        is_move = valid[1:] & ~chunk.first[1:]
        goes_on = ~chunk.pieces.is_over
        last_rows = chunk.pieces[goes_on].last_rows
        observed.rows += int(valid.sum())
        observed.moves += int(is_move.sum() + goes_on.sum())
        first_seen = self._first_seen.setdefault(chunk.role, {})
        for name in names:
            obs = chunk.obs[name]
            has_moved = (obs[1:] != obs[:-1])[is_move].any() or (obs[last_rows] != chunk.after[name][goes_on]).any()
            observed.changes_in_play = observed.changes_in_play or bool(has_moved)
            if not observed.ever_differs:
                seen = obs[valid]
                observed.ever_differs = bool(has_moved or (seen != first_seen.setdefault(name, seen[0].copy())).any())

    def _add_episodes(self, episodes: Sequence[EpisodeSummary]) -> None:
        counts = self.counts
        lengths = [episode.length for episode in episodes]
        longest = max(lengths)
        counts.shortest = min(min(lengths), counts.shortest or longest)
        counts.longest = max(longest, counts.longest)
        counts.episodes += len(episodes)
        counts.ticks_since_ending = 0
        counts.one_step_streak = counts.one_step_streak + len(episodes) if longest == 1 else 0
        counts.times_out_at_once = longest == 1 and not all(episode.terminated for episode in episodes)
        counts.has_terminated = counts.has_terminated or any(episode.terminated for episode in episodes)
