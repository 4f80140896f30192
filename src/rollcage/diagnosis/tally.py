"""What any play shows of a game: whether its rewards and observations vary, and how its episodes end.

It is kept up through a whole run, so each question is dropped as soon as it has its answer.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from rollcage.data.chunks import Chunk
from rollcage.diagnosis.truncations import LossDetector, TruncationState
from rollcage.rollouts.rollouts import Rollout
from rollcage.runs.stats import EpisodeSummary
from rollcage.spaces.spec import Arrays, GameSpec

TINY_REWARD = 1e-4


@dataclass
class Sight:
    """Of one role's observations."""

    agent: str = ""  # the first that has it
    rows: int = 0
    moves: int = 0  # from one observation to the next of the same episode
    ever_differs: bool = False
    changes_in_play: bool = False


@dataclass
class Tally:
    """Counts over random play and training."""

    steps: int = 0
    lowest_reward: float | None = None
    highest_reward: float | None = None
    has_shaping: bool = False
    episodes: int = 0
    has_terminated: bool = False
    shortest: int = 0
    longest: int = 0
    one_step_streak: int = 0  # of the latest episodes
    times_out_at_once: bool = False  # some of those were truncated
    ticks_since_ending: int = 0
    sights: dict[int, Sight] = field(default_factory=dict)  # by role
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


class Tallier:
    """Adds rollouts to a `Tally`."""

    def __init__(self, spec: GameSpec, tally: Tally) -> None:
        self.tally = tally
        self._spec = spec
        self._first_seen: dict[int, Arrays] = {}
        # These begin afresh at a resume, as the game's flags may have been mended.
        self._detectors = [LossDetector(role, TruncationState()) for role in spec.roles]
        tally.truncations = [detector.state for detector in self._detectors]

    def add(self, rollout: Rollout) -> None:
        tally = self.tally
        tally.steps += rollout.steps
        for chunk in rollout.chunks:
            if len(chunk.pieces):
                self._add_rewards(chunk)
                self._add_observations(chunk)
                self._detectors[chunk.role].with_losses_terminated(chunk)
        if rollout.episodes:
            self._add_episodes(rollout.episodes)
        else:
            tally.ticks_since_ending += int(rollout.tape.ticks_played.max())

    def _add_rewards(self, chunk: Chunk) -> None:
        tally = self.tally
        is_settled = tally.largest_reward > TINY_REWARD and not tally.return_is_constant and tally.episodes
        if is_settled:
            return
        rewards = chunk.reward[chunk.valid]
        known = [] if tally.lowest_reward is None else [tally.lowest_reward, tally.highest_reward]
        extremes = np.array([rewards.min(), rewards.max(), *known])
        tally.lowest_reward = float(extremes.min())
        tally.highest_reward = float(extremes.max())
        tally.has_shaping = tally.has_shaping or (chunk.bonus is not None and bool(chunk.bonus[chunk.valid].any()))

    def _add_observations(self, chunk: Chunk) -> None:
        if chunk.role not in self.tally.sights:
            self.tally.sights[chunk.role] = Sight(self._spec.agents[self._spec.seats(chunk.role)[0]])
        sight = self.tally.sights[chunk.role]
        if sight.changes_in_play:
            return
        role = self._spec.roles[chunk.role]
        names = [name for name in role.observation.by_name if name != role.mask_leaf] or list(role.observation.by_name)
        valid = chunk.valid
        # A row is followed by the next of its piece. The last of a piece that goes on is followed by its `after`.
        is_move = valid[1:] & ~chunk.first[1:]
        goes_on = ~chunk.pieces.is_over
        last_rows = chunk.pieces[goes_on].last_rows
        sight.rows += int(valid.sum())
        sight.moves += int(is_move.sum() + goes_on.sum())
        first_seen = self._first_seen.setdefault(chunk.role, {})
        for name in names:
            obs = chunk.obs[name]
            has_moved = (obs[1:] != obs[:-1])[is_move].any() or (obs[last_rows] != chunk.after[name][goes_on]).any()
            sight.changes_in_play = sight.changes_in_play or bool(has_moved)
            if not sight.ever_differs:
                seen = obs[valid]
                sight.ever_differs = bool(has_moved or (seen != first_seen.setdefault(name, seen[0].copy())).any())

    def _add_episodes(self, episodes: Sequence[EpisodeSummary]) -> None:
        tally = self.tally
        lengths = [episode.length for episode in episodes]
        longest = max(lengths)
        tally.shortest = min(min(lengths), tally.shortest or longest)
        tally.longest = max(longest, tally.longest)
        tally.episodes += len(episodes)
        tally.ticks_since_ending = 0
        tally.one_step_streak = tally.one_step_streak + len(episodes) if longest == 1 else 0
        tally.times_out_at_once = longest == 1 and not all(episode.terminated for episode in episodes)
        tally.has_terminated = tally.has_terminated or any(episode.terminated for episode in episodes)
