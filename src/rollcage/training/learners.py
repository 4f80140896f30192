"""Hand each learner its share of a rollout, and say who plays the next one with which weights."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from rollcage.algos.interface import (
    ActsOnDevice,
    Context,
    DrawsPictures,
    Explores,
    Learner,
    LearnerState,
)
from rollcage.data.chunks import Chunk
from rollcage.data.demos import DemoDataset
from rollcage.data.replay.hindsight import GameMethods
from rollcage.errors import RunError
from rollcage.lineup.lineup import ids_by_name
from rollcage.nets.inputs import Inputs
from rollcage.policies.saved import SavedPolicy
from rollcage.rollouts.global_state import global_state_inputs
from rollcage.rollouts.rollouts import Rollout
from rollcage.runs.state import LearnersState
from rollcage.runs.stats import metric_prefix
from rollcage.spaces.spec import Arrays
from rollcage.training.curiosity import Curiosity
from rollcage.training.rewards import (
    CuriosityBonus,
    LossesAsTerminations,
    OutlierLimit,
    RewardTransform,
    RunProgress,
    Shaping,
)
from rollcage.training.roster import Roster
from rollcage.training.trainable import Setup
from rollcage.workers.messages import GameInfo, Job, Player, RolloutRequest

_MOST_DISCARDS = 10
_LISTINGS = 10
_BEHIND = 0.5  # rollouts that wait in the average worker


@dataclass
class _Learning:
    """A policy that is being trained."""

    role: int
    learner: Learner
    columns: np.ndarray  # of its role's chunks, that it can ever hold
    policy: SavedPolicy  # as of its last update
    masked: bool  # the game has restricted its actions
    transforms: list[RewardTransform]  # of its own share
    discards: int = 0  # updates in a row that weren't finite


class Learners:
    """Those of a roster. Building them compiles their updates."""

    def __init__(
        self, roster: Roster, setup: Setup, game_info: GameInfo, game: GameMethods, demos: Mapping[str, DemoDataset]
    ) -> None:
        self.plan = roster.plan
        self.lineup = roster.lineup
        self.spec = roster.spec
        self.trained = roster.trained
        starts = (roster.loaded[name] for name in self.trained if name in roster.loaded)
        # How the learning policies act once they are stored. In training they always sample.
        self.deterministic = all(start.is_greedy("evaluation") for start in starts)
        # From the step at which a snapshot was taken to a number from 0.1 to 1. Without it, all are met alike.
        self.odds_of_meeting: Callable[[int], float] | None = None
        self._roster = roster
        self._setup = setup
        self._settings = settings = roster.plan.settings
        self._saved = setup.saved.learners
        self._game_info = game_info
        self._expected_steps = settings.steps
        self._has_demonstrations = bool(demos)
        self._transforms: list[RewardTransform] = [LossesAsTerminations(self.spec, self._saved)]  # of every chunk
        if settings.shaping.key:
            self._transforms.append(Shaping(settings.shaping, setup.events))
        self._learning = {name: self._build(name, game, demos.get(name)) for name in self.trained}
        for snapshots in self._roster.snapshots.values():
            if not snapshots.slots:
                snapshots.take(self._learning[snapshots.original].policy)
        self._ids = ids_by_name(self._players(sample=True))  # each policy's players

    def training_job(self) -> Job:
        is_recorded = self._settings.record.enabled
        return replace(
            self._job(sample=True),
            keep_raw=is_recorded,
            keep_infos=is_recorded,
            keep_state=self.plan.global_state,
            shaping_key=self._settings.shaping.key,
            level_seeds=self._settings.level_seeds,
            waits_for_resets=self._settings.wait_for_resets,
            plays_on=bool(self._settings.real_time),
        )

    def evaluation_job(self) -> Job:
        """The learners play as `rollcage eval` would have them."""
        return self._job(sample=None)

    def request_for(self, policies: Mapping[str, SavedPolicy]) -> RolloutRequest:
        """For play beside training, with today's seatings. Any learning policy among `policies` has those weights."""
        request = self.request(self._setup.stats.steps, self._expected_steps)
        given = {self._ids[name][0]: policies[name].arrays for name in self.trained if name in policies}
        return replace(request, weights=request.weights | given)

    def request(self, steps: int, total: int) -> RolloutRequest:
        ids = dict(self._ids)
        weights = {ids[name][0]: learning.policy.arrays for name, learning in self._learning.items()}
        for name, snapshots in self._roster.snapshots.items():
            ids[name] = ids[name][: len(snapshots.slots)]
            weights |= {player: policy.arrays for player, policy in zip(ids[name], snapshots.slots, strict=True)}
            if self.odds_of_meeting:  # a seating draws evenly from its players, so each is listed as often as it is due
                listings = (round(_LISTINGS * self.odds_of_meeting(each)) for each in snapshots.steps_taken_at())
                ids[name] = np.repeat(ids[name], list(listings)).tolist()
        return RolloutRequest(self.lineup.seatings(ids, steps, total), weights)

    def learn(self, rollout: Rollout, steps: int, total: int) -> dict[str, float]:
        """`steps` is the run's count before this rollout, and `total` where it should end. Returns their metrics."""
        self._expected_steps = total
        self._game_info |= rollout.tape.game_info
        progress = RunProgress(steps, total)
        metrics: dict[str, float] = {}
        chunks = [_transformed(chunk, self._transforms, progress, metrics) for chunk in rollout.chunks]
        timing = rollout.tape.timing
        is_behind = timing.waiting >= _BEHIND
        if timing.paced:
            metrics |= {"late_steps": timing.late / timing.paced, "skipped_updates": float(is_behind)}
        for name, learning in self._learning.items():
            share = chunks[learning.role].share_of(self._ids[name][0], learning.columns)
            prefix = metric_prefix(self._settings.algo, name, self.trained)
            metrics |= {prefix + key: value for key, value in self._learn(name, share, progress, is_behind).items()}
        for snapshots in self._roster.snapshots.values():
            if snapshots.is_due(steps, steps + rollout.steps):
                snapshots.take(self._learning[snapshots.original].policy)
        return metrics

    def check_learning(self) -> None:
        """Between updates, when the run can be saved. Raises RunError if some policy no longer learns."""
        for name, learning in self._learning.items():
            if learning.discards >= _MOST_DISCARDS:
                problem = f"The last {_MOST_DISCARDS} updates of '{name}' weren't finite, so it has stopped learning."
                remedy = "Look for a division by zero in any custom encoder, or lower the learning rate."
                raise RunError(f"{problem}\n  {remedy}")

    def policies(self) -> dict[str, SavedPolicy]:
        """Partners are saved too, so that a run can be moved and still be played."""
        policies = dict(self._roster.loaded)
        for name, learning in self._learning.items():
            given_shapes = self._game_info.given_shapes.get(learning.role, {})
            policy = replace(learning.policy, masked=learning.masked, given_shapes=given_shapes)
            policies[name] = replace(
                policy.acting(self.deterministic), drops_items=self._setup.settings.max_items is not None
            )
        for snapshots in self._roster.snapshots.values():
            policies |= snapshots.policies()
        return policies

    def state(self) -> tuple[dict[str, Arrays], LearnersState]:
        states = {name: learning.learner.state() for name, learning in self._learning.items()}
        arrays = {name: state.arrays for name, state in states.items()}
        saved = LearnersState(
            details={name: state.details for name, state in states.items()},
            snapshots={name: snapshots.taken for name, snapshots in self._roster.snapshots.items()},
            critic_sees_images=self._saved.critic_sees_images,
            had_demonstrations=self._has_demonstrations,
        )
        for transform in itertools.chain(self._transforms, *(each.transforms for each in self._learning.values())):
            transform.save(saved, arrays)
        return arrays, saved

    def critics(self) -> dict[str, Arrays]:
        return {name: learning.learner.critic() for name, learning in self._learning.items()}

    def pictures(self) -> dict[str, np.ndarray]:
        pictures: dict[str, np.ndarray] = {}
        for index, learning in enumerate(self._learning.values()):
            if isinstance(learning.learner, DrawsPictures):
                suffix = f"-{index}" if index else ""
                pictures |= {name + suffix: pixels for name, pixels in learning.learner.pictures().items()}
        return pictures

    def _build(self, name: str, game: GameMethods, demonstrations: DemoDataset | None) -> _Learning:
        index = self.trained.index(name)
        seated = self.lineup.policies[name]
        start = self._roster.loaded.get(name)
        can_hold = [agent in seated.agents for agent in self.spec.seats(seated.role)]
        columns = np.flatnonzero(np.tile(can_hold, self._settings.envs))
        checkpoint = self._setup.checkpoint
        state = None
        if checkpoint and name in checkpoint.trained:
            state = LearnerState(checkpoint.training[name], self._saved.details[name])
        global_state = None
        if self.plan.global_state:
            global_state = global_state_inputs(self.spec, self._roster.role_inputs(), self._saved.critic_sees_images)
        context = Context(
            name=name,
            role=self._roster.roles[name],
            plan=self.plan,
            seats=len(columns),
            seed=(self._settings.seed, index),
            folder=self._setup.path / "replay" / str(index),
            start=start,
            state=state,
            global_state=global_state,
            warn=self._setup.events.warn,
            demonstrations=demonstrations,
            game=game,
            spec=self.spec,
        )
        learner = self._roster.algorithm.build(context)
        masked = bool(start and start.masked)
        policy = learner.policy()
        transforms: list[RewardTransform] = [OutlierLimit(name, self._saved, self._setup.events)]
        if self._settings.curiosity:
            curiosity = Curiosity(policy.actor().inputs, context.seed, state.arrays if state else None)
            transforms.append(CuriosityBonus(name, curiosity, self._settings.curiosity))
        return _Learning(seated.role, learner, columns, policy, masked, transforms)

    def _learn(self, name: str, chunk: Chunk, progress: RunProgress, is_behind: bool) -> dict[str, float]:
        learning = self._learning[name]
        learning.masked = learning.masked or not chunk.mask.all()
        metrics: dict[str, float] = {}
        chunk = _transformed(chunk, learning.transforms, progress, metrics)
        if is_behind:
            learning.learner.store(chunk)
            return metrics
        metrics |= learning.learner.learn(chunk, *progress)
        before = learning.policy
        learning.policy = learning.learner.policy()
        if discarded := metrics.pop("discarded", 0):
            self._setup.events.event("discarded update", policy=name, count=discarded)
            remedy = "If this repeats, lower the learning rate or scale the rewards."
            self._setup.events.warn(f"An update of '{name}' wasn't finite and was discarded. {remedy}")
        learning.discards = learning.discards + 1 if discarded and _is_unchanged(before, learning.policy) else 0
        return metrics

    def _job(self, sample: bool | None) -> Job:
        players = tuple(self._with_learner(player, explores=bool(sample)) for player in self._players(sample))
        inputs = self._stored_inputs(players)
        job = Job(self.spec, players, self.plan.ticks, inputs, tracked_keys=tuple(self._settings.track))
        return replace(job, can_be_outgrown=True)

    def _players(self, sample: bool | None) -> tuple[Player, ...]:
        weights = {name: [policy] for name, policy in self._roster.loaded.items()}
        weights |= {name: [learning.policy.acting(self.deterministic)] for name, learning in self._learning.items()}
        weights |= {name: snapshots.every_slot() for name, snapshots in self._roster.snapshots.items()}
        if sample:  # in training, where a search at full strength would take most of the time
            weights = {name: [policy.as_in_training() for policy in each] for name, each in weights.items()}
        return self.lineup.players(weights, sample)

    def _with_learner(self, player: Player, explores: bool) -> Player:
        if player.name not in self._learning:
            return player
        learner = self._learning[player.name].learner
        if explores and isinstance(learner, Explores):
            return replace(player, learns=True, actor=learner.exploring_actor())
        may_wait = not self._settings.real_time  # for a trainer that is in mid-update
        if may_wait and isinstance(learner, ActsOnDevice) and (actor := learner.device_actor()):
            return replace(player, learns=True, actor=actor, acts_in_trainer=True)
        return replace(player, learns=True)

    def _stored_inputs(self, players: Sequence[Player]) -> tuple[Inputs | None, ...]:
        stored: list[Inputs | None] = [None] * len(self.spec.roles)
        if self.plan.global_state:
            stored = list(self._roster.role_inputs())
        for player in players:
            if player.learns:
                stored[player.role] = stored[player.role] or player.actor.inputs
        return tuple(stored)


def _transformed(
    chunk: Chunk, transforms: Sequence[RewardTransform], progress: RunProgress, metrics: dict[str, float]
) -> Chunk:
    for transform in transforms:
        chunk = transform.apply(chunk, progress, metrics)
    return chunk


def _is_unchanged(before: SavedPolicy, after: SavedPolicy) -> bool:
    """An algorithm that takes many gradient steps for each rollout may have kept some."""
    return all(np.array_equal(array, after.arrays[name]) for name, array in before.arrays.items() if array.ndim > 1)
