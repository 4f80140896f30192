"""Play a game at random, for a baseline and as an experiment."""

import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Literal

import numpy as np

from rollcage.policies.scripted import RandomActor
from rollcage.probing.dependence import RoleSample
from rollcage.probing.statistics import FirstMatches, SampleStats, z_above
from rollcage.rollouts.rollouts import Rollout, Rollouts
from rollcage.runs.stats import EpisodeSummary, RunStats
from rollcage.spaces.spec import Arrays, Role
from rollcage.workers.messages import Job, Player, RolloutRequest
from rollcage.workers.pool import WaitOptions

FEWEST_STEPS = 200  # before anything is said of a game
ENOUGH_STEPS = 6144
FEWEST_ROLLOUTS = 20  # of a copy, to tell rivals from partners
INDEPENDENT = 0.75  # agents whose `togetherness` is lower may be rivals
_REPEATED_EPISODES = 3  # of each seat; a game may seed only its first
_FEWEST_ENDINGS = 20  # of each kind, to compare two kinds
_MOST_KEPT = 20_000  # rewards, and episodes
_LARGE_LEAF = 64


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
    # `none` is certain, for these steps. `unseen` is of a game that doesn't repeat, so that only statistics can tell.
    effect: Literal["some", "none", "unseen"] = "some"
    cue_lag: int = 0
    hides_motion: bool = False
    # The variance of the agents' summed rewards, over what it would be if they were independent. None if unknown.
    togetherness: float | None = None
    still_parts: list[str] = field(default_factory=list)  # of the observation
    idle_parts: list[str] = field(default_factory=list)  # of the action, if they were looked for


class OtherRandomActor(RandomActor):
    """Takes the actions of a `RandomActor` with the same noise, except in some columns, which it draws again."""

    def __init__(self, role: Role, columns: slice) -> None:
        super().__init__(role)
        self._columns = columns
        self._rng = np.random.default_rng(0)

    def step(
        self, obs: Arrays, mask: np.ndarray | None, state: Arrays, noise: np.ndarray | None
    ) -> tuple[np.ndarray, Arrays, Arrays]:
        actions, extras, state = super().step(obs, mask, state, noise)
        others, _, _ = super().step(obs, mask, state, self.distribution.draw_noise(self._rng, len(actions)))
        actions[:, self._columns] = others[:, self._columns]
        return actions, extras, state


class RandomPlay:
    """The players of a job whose ids are in `random` play at random, beside any others.

    `start` begins a job, from the same seed each time.
    """

    def __init__(
        self,
        start: Callable[[Job], Rollouts],
        job: Job,
        random: Collection[int],
        request: RolloutRequest,
        wait: WaitOptions,
    ) -> None:
        self.steps = 0
        self.ticks = 0
        self.episodes: list[EpisodeSummary] = []  # of the random players
        self._start = start
        self._random = list(random)
        self._spec = job.spec
        self._job = self._with_actors(replace(job, keep_raw=False, keep_infos=False, keep_state=False), RandomActor)
        weights = {player: arrays for player, arrays in request.weights.items() if player not in random}
        self._request = replace(request, weights=weights)
        self._wait = wait
        self._names = {job.players[player].name for player in random}
        self._rollouts = start(self._job)
        self._stats = RunStats()
        self._scores = FirstMatches()
        self._digests: list[int] = []
        self._rollouts_to_repeat = 0
        self._samples = [RoleSample(role) for role in job.spec.roles]
        self._rewards: list[np.ndarray] = []  # of steps that end nothing
        self._earnings: list[np.ndarray] = []  # [copy, agent], in each rollout
        self._first_seen: dict[tuple[int, str], np.ndarray] = {}  # by role and leaf
        self._has_varied: dict[tuple[int, str], np.ndarray] = {}

    @property
    def matches(self) -> int:
        """That count towards the baseline."""
        return self._scores.returns(self._rollouts.copies).count

    @property
    def has_ended_any(self) -> bool:
        return bool(self._scores.by_copy)

    @property
    def is_enough(self) -> bool:
        """For every check of the game."""
        return self.steps >= ENOUGH_STEPS and self.matches > 0

    @property
    def failing_may_pay(self) -> bool:
        """It seems to, but more episodes must show it."""
        failures, others = _by_outcome(self.episodes, self._endings())
        is_ahead = bool(failures and others) and fmean(failures) > fmean(others)
        return is_ahead and not _failing_pays(failures, others)

    def next(self) -> Rollout:
        rollout = self._rollouts.next(self._request, self._wait)
        is_kept = self.steps < _MOST_KEPT
        self.steps += rollout.steps
        self.ticks += int(rollout.tape.ticks_played.max())
        self._digests.append(_digest(rollout))
        if len(self.episodes) < _REPEATED_EPISODES * self._rollouts.copies * len(self._spec.agents):
            self._rollouts_to_repeat += 1
        self._stats.add_episodes(rollout.episodes, rollout.finished, self._names)
        self._scores.add(self._stats.new_scores)
        if len(self.episodes) < _MOST_KEPT:
            self.episodes += [episode for episode in rollout.episodes if episode.policy in self._names]
        earnings = []
        for chunk, sample in zip(rollout.chunks, self._samples, strict=True):
            is_random = np.isin(chunk.player, self._random)
            sample.add(chunk, is_random)
            earnings.append((chunk.reward * is_random).sum(axis=0).reshape(self._rollouts.copies, -1))
            if is_kept:
                self._rewards.append(chunk.reward[is_random & (chunk.ending == 0)])
            for name in self._spec.roles[chunk.role].observation.by_name:
                self._note_variety((chunk.role, name), chunk.obs[name], is_random)
        self._earnings.append(np.concatenate(earnings, axis=1))
        return rollout

    def conclude(self, may_replay: bool = True) -> RandomResult:
        """If no action shows any effect, it plays again with others to make sure. That ends the job."""
        dependence = [sample.analyse() for sample in self._samples]
        effect: Literal["some", "none", "unseen"] = "some"
        if not any(each.actions_matter for each in dependence):
            is_worth_it = may_replay and self.steps >= FEWEST_STEPS and len(self._digests) > 1
            effect = self._effect_of(slice(None)) if is_worth_it else "unseen"
        rewards = np.concatenate([*self._rewards, [episode.last_reward for episode in self.episodes]])
        sizes = np.abs(rewards[rewards != 0])
        endings = self._endings()
        return RandomResult(
            steps=self.steps,
            returns=self._scores.returns(self._rollouts.copies),
            length=SampleStats.of([episode.length for episode in self.episodes]).mean,
            usual_reward=float(np.median(sizes)) if len(sizes) >= _FEWEST_ENDINGS else 0.0,
            unusual_rewards=len(rewards) - int(np.unique(rewards, return_counts=True)[1].max(initial=0)),
            endings=endings,
            failing_pays=_failing_pays(*_by_outcome(self.episodes, endings)),
            effect=effect,
            cue_lag=max(each.cue_lag for each in dependence),
            hides_motion=any(each.hides_motion for each in dependence),
            togetherness=self._togetherness(),
            still_parts=list(self._still_parts()),
        )

    def repeats(self) -> bool:
        """Whether the same seed and actions give the same first few episodes. That ends the job."""
        return self._repeats_with(slice(0), self._rollouts_to_repeat) is None

    def idle_parts(self, has_time: Callable[[], bool]) -> list[str]:
        """The parts of the action that surely changed nothing. Each takes a replay, which is short unless it is one."""
        if len(self._spec.roles) > 1:
            return []
        [role] = self._spec.roles
        codec = RandomActor(role).codec
        idle = []
        for name, columns in codec.columns.items():
            for column in range(columns.start, columns.stop):
                if codec.width > 1 and has_time() and self._repeats_with(slice(column, column + 1)) is None:
                    is_alone = columns.stop - columns.start == 1
                    idle.append(f"'{name}'" if is_alone else f"'{name}'[{column - columns.start}]")
        return idle

    def _endings(self) -> Endings:
        on_the_way = np.concatenate([np.zeros(0), *self._rewards])
        wins = sum(episode.terminated and episode.last_reward > 0 for episode in self.episodes)
        return Endings(float(on_the_way.mean()) if len(on_the_way) else 0.0, wins / max(len(self.episodes), 1))

    def _effect_of(self, columns: slice) -> Literal["some", "none", "unseen"]:
        differs_at = self._repeats_with(columns)
        if differs_at is None:
            return "none"
        # A game that ignores its seed would have differed at once, and would with the same actions too.
        is_due_to_actions = differs_at > 0 or self._repeats_with(slice(0), rollouts=1) is None
        return "some" if is_due_to_actions else "unseen"

    def _repeats_with(self, columns: slice, rollouts: int | None = None) -> int | None:
        """Replay the same seed with other actions in these columns. Returns the first rollout that differs."""
        replay = self._start(self._with_actors(self._job, lambda role: OtherRandomActor(role, columns)))
        for index, digest in enumerate(self._digests[:rollouts]):
            if _digest(replay.next(self._request, self._wait)) != digest:
                return index
        return None

    def _with_actors(self, job: Job, actor_for: Callable[[Role], RandomActor]) -> Job:
        players = list(job.players)
        for index in self._random:
            role = players[index].role
            players[index] = Player(players[index].name, role, actor_for(job.spec.roles[role]))
        return replace(job, players=tuple(players))

    def _togetherness(self) -> float | None:
        earnings = np.concatenate(self._earnings) if self._earnings else np.zeros((0, 0))
        apart = earnings.var(axis=0).sum() if len(earnings) >= FEWEST_ROLLOUTS else 0.0
        return float(earnings.sum(axis=1).var() / apart) if apart > 1e-12 else None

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
            elif len(leaf.shape) == 1 and leaf.size <= _LARGE_LEAF and not varied.all():
                yield f"'{name}'{np.flatnonzero(~varied).tolist()}"


def _digest(rollout: Rollout) -> int:
    """Of all that the game gave."""
    digest = 0
    for chunk in rollout.chunks:
        valid = chunk.valid
        for array in (*chunk.obs.values(), chunk.mask, chunk.reward, chunk.ending, chunk.bonus):
            if array is not None:
                digest = zlib.crc32(array[valid].tobytes(), digest)
    return digest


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
