"""The policies of a training run: the learners, and the partners and opponents seated with them."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace

import numpy as np
from pydantic import TypeAdapter

from rollcage.algos.common.outliers import RewardLimiter
from rollcage.algos.interface import (
    ActsOnDevice,
    Algorithm,
    Context,
    DrawsPictures,
    Explores,
    Learner,
    LearnerState,
    Plan,
)
from rollcage.data.chunks import Chunk
from rollcage.data.demos import DemoDataset
from rollcage.data.replay.hindsight import GameMethods
from rollcage.diagnosis.truncations import LossDetector, TruncationState
from rollcage.errors import InputError, RunError
from rollcage.lineup.lineup import Lineup, LineupPolicy, ids_by_name, spec_for
from rollcage.lineup.snapshots import Snapshots
from rollcage.lineup.stored import first_weights, must_grow
from rollcage.nets.inputs import Inputs
from rollcage.policies.saved import SavedPolicy
from rollcage.probing.probe import ProbeResult
from rollcage.rollouts.global_state import global_state_inputs
from rollcage.rollouts.rollouts import Rollout
from rollcage.runs.state import LearnersState
from rollcage.runs.stats import metric_prefix
from rollcage.settings.base import value_at
from rollcage.spaces.spec import Arrays, GameSpec, Role
from rollcage.training.curiosity import Curiosity
from rollcage.training.trainable import Setup
from rollcage.training.transfer import transfer_policy
from rollcage.workers.messages import Job, Player, RolloutRequest

_TRUNCATIONS = TypeAdapter(TruncationState)
_MOST_DISCARDS = 10
_SHAPING_PATIENCE = 20_000  # steps with no shaping reward, after which its key may well be misspelt


@dataclass
class _Learning:
    """A policy that is being trained."""

    role: int
    learner: Learner
    columns: np.ndarray  # of its role's chunks, that it can ever hold
    policy: SavedPolicy  # as of its last update
    masked: bool  # the game has restricted its actions
    rewards: RewardLimiter
    curiosity: Curiosity | None
    discards: int = 0  # updates in a row that weren't finite


class Learners:
    """Hands each learner its share of a rollout, and says who plays the next one with which weights."""

    def __init__(
        self,
        algorithm: Algorithm,
        spec: GameSpec,
        plan: Plan,
        setup: Setup,
        probe: ProbeResult,
    ) -> None:
        """Reads and checks everything that it will need, but compiles nothing until `build`."""
        self.plan = plan
        self._algorithm = algorithm
        self._settings = settings = plan.settings
        self._run = run = setup.path
        self._checkpoint = checkpoint = setup.checkpoint
        self._saved = setup.saved.learners
        self._events = setup.events
        self._game_info = probe.game_info
        self._drops_items = setup.settings.max_items is not None
        self._stats = setup.stats
        self._expected_steps = settings.steps
        self.lineup = lineup = Lineup(spec, settings.policies, settings.lineup)
        lineup.check_odds(self._expected_steps)
        self.trained = self._learning_names(spec)
        self._loaded: dict[str, SavedPolicy] = {}  # what each policy starts from, or plays throughout
        self._transfers: dict[str, str] = {}  # what changed in each policy that was transferred
        self._snapshots: dict[str, Snapshots] = {}
        saved = checkpoint.policies if checkpoint else {}
        taken = self._saved.snapshots
        self._roles = {each.name: _role_for(each, spec, probe) for each in lineup.learning}
        for name, seated in lineup.policies.items():
            if seated.is_scripted:
                lineup.scripted_actor(seated)  # a mistake in a function's name should show now
            elif seated.settings.kind == "past":
                self._snapshots[name] = Snapshots(seated, lineup.original_of(name), saved, taken.get(name, 0))
            elif policy := first_weights(seated, spec.roles[seated.role], settings, run, checkpoint, setup.events.warn):
                if seated.is_learning and not checkpoint:
                    algorithm.check_start(plan, policy, str(seated.settings.run or settings.start_from))
                    if must_grow(policy, self._roles[name]):
                        policy, self._transfers[name] = transfer_policy(policy, self._roles[name], algorithm, plan)
                self._loaded[name] = policy
                self._roles[name] = policy.role
        self.spec = spec_for(spec, ((lineup.policies[name].role, role) for name, role in self._roles.items()))
        starts = (self._loaded[name] for name in self.trained if name in self._loaded)
        # How the learning policies act once they are stored. In training they always sample.
        self.deterministic = all(start.is_greedy("evaluation") for start in starts)
        self._learning: dict[str, _Learning] = {}
        self._ids: dict[str, list[int]] = {}  # each policy's players
        self._has_demonstrations = False
        truncations = self._saved.truncations or [{} for _ in spec.roles]
        self._losses = [
            LossDetector(role, _TRUNCATIONS.validate_python(each))
            for role, each in zip(spec.roles, truncations, strict=True)
        ]
        self._unshaped_steps: int | None = 0  # None once there is no more need to count

    def describe(self) -> dict[str, str]:
        """A line about each policy."""
        return {name: self._describe(seated) for name, seated in self.lineup.policies.items()}

    def demo_datasets(self) -> dict[str, DemoDataset]:
        """For each learning policy, somewhere to keep its demonstrations, in the form that it reads."""
        datasets = {}
        for seated in self.lineup.learning:
            role = self._roles[seated.name]
            start = self._loaded.get(seated.name)
            inputs = start.actor().inputs if start else self._algorithm.inputs(self.plan, role)
            frames = start.net_spec.get("frames", 1) if start else self._settings.net.frame_stack
            agents = [self.spec.agents[agent] for agent in sorted(seated.agents)]
            datasets[seated.name] = DemoDataset(role, agents, inputs, frames, self._run)
        return datasets

    def build(self, game: GameMethods, demonstrations: Mapping[str, DemoDataset]) -> None:
        self._has_demonstrations = bool(demonstrations)
        global_state = None
        if self.plan.global_state:
            global_state = global_state_inputs(self.spec, self._role_inputs(), self._saved.critic_sees_images)
        for index, name in enumerate(self.trained):
            self._learning[name] = self._build(index, name, global_state, game, demonstrations.get(name))
        for snapshots in self._snapshots.values():
            if not snapshots.slots:
                snapshots.take(self._learning[snapshots.original].policy)
        self._ids = ids_by_name(self._players(sample=True))

    def training_job(self) -> Job:
        is_recorded = self._settings.record.enabled
        return replace(
            self._job(sample=True),
            keep_raw=is_recorded,
            keep_infos=is_recorded,
            keep_state=self.plan.global_state,
            shaping_key=self._settings.shaping.key,
            waits_for_resets=self._settings.wait_for_resets,
        )

    def evaluation_job(self) -> Job:
        """The learners play as `rollcage eval` would have them."""
        return self._job(sample=None)

    def request_for(self, policies: Mapping[str, SavedPolicy]) -> RolloutRequest:
        """For play beside training, with today's seatings. Any learning policy among `policies` has those weights."""
        request = self.request(self._stats.steps, self._expected_steps)
        given = {self._ids[name][0]: policies[name].arrays for name in self.trained if name in policies}
        return replace(request, weights=request.weights | given)

    def request(self, steps: int, total: int) -> RolloutRequest:
        ids = dict(self._ids)
        weights = {ids[name][0]: learning.policy.arrays for name, learning in self._learning.items()}
        for name, snapshots in self._snapshots.items():
            ids[name] = ids[name][: len(snapshots.slots)]
            weights |= {player: policy.arrays for player, policy in zip(ids[name], snapshots.slots, strict=True)}
        return RolloutRequest(self.lineup.seatings(ids, steps, total), weights)

    def learn(self, rollout: Rollout, steps: int, total: int) -> dict[str, float]:
        """`steps` is the run's count before this rollout, and `total` where it should end. Returns their metrics."""
        self._expected_steps = total
        self._game_info |= rollout.tape.game_info
        chunks = [each.with_losses_terminated(chunk) for each, chunk in zip(self._losses, rollout.chunks, strict=True)]
        metrics = {}
        if self._settings.shaping.key is not None:
            self._watch_shaping(rollout)
            metrics["shaping_weight"] = weight = value_at(self._settings.shaping.weight, steps, total)
            chunks = [_shaped(chunk, weight) for chunk in chunks]
        for name, learning in self._learning.items():
            share = chunks[learning.role].share_of(self._ids[name][0], learning.columns)
            prefix = metric_prefix(self._settings.algo, name, self.trained)
            metrics |= {prefix + key: value for key, value in self._learn(name, share, steps, total).items()}
        for snapshots in self._snapshots.values():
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
        policies = dict(self._loaded)
        for name, learning in self._learning.items():
            given_shapes = self._game_info.given_shapes.get(learning.role, {})
            policy = replace(learning.policy, masked=learning.masked, given_shapes=given_shapes)
            policies[name] = replace(policy.acting(self.deterministic), drops_items=self._drops_items)
        for snapshots in self._snapshots.values():
            policies |= snapshots.policies()
        return policies

    def state(self) -> tuple[dict[str, Arrays], LearnersState]:
        states = {name: learning.learner.state() for name, learning in self._learning.items()}
        saved = LearnersState(
            details={name: state.details for name, state in states.items()},
            snapshots={name: snapshots.taken for name, snapshots in self._snapshots.items()},
            largest_rewards={name: learning.rewards.largest for name, learning in self._learning.items()},
            critic_sees_images=self._saved.critic_sees_images,
            had_demonstrations=self._has_demonstrations,
            truncations=[asdict(each.state) for each in self._losses],
        )
        arrays = {name: state.arrays for name, state in states.items()}
        for name, learning in self._learning.items():
            if learning.curiosity:
                arrays[name] = arrays[name] | learning.curiosity.arrays()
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

    def _learning_names(self, spec: GameSpec) -> list[str]:
        """In the checkpoint's order, because a learner's place in the list names its folder."""
        names = [policy.name for policy in self.lineup.learning]
        checkpoint = self._checkpoint
        if not names:
            raise InputError("No policy in the lineup is learning.\n  Seat one, or use `rollcage eval` to only play.")
        if checkpoint and set(names) != set(checkpoint.trained):
            lines = [
                "The learning policies differ from the checkpoint's.",
                f"trained: {', '.join(checkpoint.trained)} on {checkpoint.game}",
                f"now:     {', '.join(names)} on {spec}",
                "Restore them, or train a new run.",
            ]
            raise InputError("\n  ".join(lines))
        return list(checkpoint.trained) if checkpoint else names

    def _describe(self, seated: LineupPolicy) -> str:
        settings = seated.settings
        if snapshots := self._snapshots.get(seated.name):
            return f"the last {settings.keep} snapshots of '{snapshots.original}', {settings.every:,} steps apart"
        if not seated.is_learning:
            return " ".join(filter(None, (settings.kind, settings.run)))
        line = self._algorithm.describe(self.plan, self._roles[seated.name], self._loaded.get(seated.name))
        if self.plan.global_state:
            line += f"; the critic sees {'state()' if self.spec.state else 'all observations'} too"
        if self._roles[seated.name].agents:
            line += "; its agents see the same, so it is told which it plays"
        return "\n  ".join(filter(None, (line, self._transfers.get(seated.name))))

    def _build(
        self,
        index: int,
        name: str,
        global_state: Inputs | None,
        game: GameMethods,
        demonstrations: DemoDataset | None,
    ) -> _Learning:
        seated = self.lineup.policies[name]
        start = self._loaded.get(name)
        can_hold = [agent in seated.agents for agent in self.spec.seats(seated.role)]
        columns = np.flatnonzero(np.tile(can_hold, self._settings.envs))
        state = largest_reward = None
        if checkpoint := self._checkpoint:
            state = LearnerState(checkpoint.training[name], self._saved.details[name])
            largest_reward = self._saved.largest_rewards.get(name)
        context = Context(
            name=name,
            role=self._roles[name],
            plan=self.plan,
            seats=len(columns),
            seed=(self._settings.seed, index),
            folder=self._run / "replay" / str(index),
            start=start,
            state=state,
            global_state=global_state,
            warn=self._events.warn,
            demonstrations=demonstrations,
            game=game,
        )
        learner = self._algorithm.build(context)
        masked = bool(start and start.masked)
        policy = learner.policy()
        curiosity = None
        if self._settings.curiosity:
            curiosity = Curiosity(policy.actor().inputs, context.seed, state.arrays if state else None)
        return _Learning(seated.role, learner, columns, policy, masked, RewardLimiter(largest_reward), curiosity)

    def _learn(self, name: str, chunk: Chunk, steps: int, total: int) -> dict[str, float]:
        learning = self._learning[name]
        learning.masked = learning.masked or not chunk.mask.all()
        rewards = chunk.reward[chunk.valid]
        endings = int(np.count_nonzero(chunk.pieces.ending))
        if len(rewards) and (limited := learning.rewards.limit(rewards, endings)) is not rewards:
            chunk = replace(chunk, reward=chunk.reward.copy())
            chunk.reward[chunk.valid] = limited
            self._events.warn(
                f"Policy '{name}' got a reward over 1,000 times the usual size (see reward_min and reward_max). It is "
                "learned from as a smaller one, until such rewards are common. Look for a glitch in the game."
            )
        metrics = {}
        if learning.curiosity and len(rewards):
            bonus = value_at(self._settings.curiosity, steps, total) * learning.curiosity.visit(chunk)
            chunk = replace(chunk, reward=chunk.reward + bonus)
            metrics = {
                "curiosity_bonus": float(bonus.sum()) / len(rewards),
                "curiosity_cells": learning.curiosity.cells,
            }
        metrics |= learning.learner.learn(chunk, steps, total)
        before = learning.policy
        learning.policy = learning.learner.policy()
        if discarded := metrics.pop("discarded", 0):
            self._events.event("discarded update", policy=name, count=discarded)
            remedy = "If this repeats, lower the learning rate or scale the rewards."
            self._events.warn(f"An update of '{name}' wasn't finite and was discarded. {remedy}")
        learning.discards = learning.discards + 1 if discarded and _is_unchanged(before, learning.policy) else 0
        if len(rewards):
            metrics["reward_min"] = float(rewards.min())
            metrics["reward_max"] = float(rewards.max())
        return metrics

    def _watch_shaping(self, rollout: Rollout) -> None:
        if self._unshaped_steps is None:
            return
        self._unshaped_steps += rollout.steps
        if any(chunk.bonus is not None and chunk.bonus.any() for chunk in rollout.chunks):
            self._unshaped_steps = None
        elif self._unshaped_steps >= min(_SHAPING_PATIENCE, self._expected_steps):
            self._unshaped_steps = None
            key = self._settings.shaping.key
            self._events.warn(f"info['{key}'] has given no shaping reward so far. Check shaping.key.")

    def _job(self, sample: bool | None) -> Job:
        players = tuple(self._with_learner(player, explores=bool(sample)) for player in self._players(sample))
        inputs = self._stored_inputs(players)
        job = Job(self.spec, players, self.plan.ticks, inputs, tracked_keys=tuple(self._settings.track))
        return replace(job, reads_whole_lists=True)

    def _players(self, sample: bool | None) -> tuple[Player, ...]:
        weights = {name: [policy] for name, policy in self._loaded.items()}
        weights |= {name: [learning.policy.acting(self.deterministic)] for name, learning in self._learning.items()}
        weights |= {name: snapshots.every_slot() for name, snapshots in self._snapshots.items()}
        return self.lineup.players(weights, sample)

    def _with_learner(self, player: Player, explores: bool) -> Player:
        if player.name not in self._learning:
            return player
        learner = self._learning[player.name].learner
        if explores and isinstance(learner, Explores):
            return replace(player, learns=True, actor=learner.exploring_actor())
        if isinstance(learner, ActsOnDevice) and (actor := learner.device_actor()):
            return replace(player, learns=True, actor=actor, acts_in_trainer=True)
        return replace(player, learns=True)

    def _role_inputs(self) -> tuple[Inputs, ...]:
        """How the global state holds each role's observations: as that role's learner reads them, if it has one."""
        inputs = [self._algorithm.inputs(self.plan, role) for role in self.spec.roles]
        for seated in reversed(self.lineup.learning):
            if start := self._loaded.get(seated.name):
                inputs[seated.role] = start.actor().inputs
        return tuple(inputs)

    def _stored_inputs(self, players: Sequence[Player]) -> tuple[Inputs | None, ...]:
        """A tape stores a role's observations in one form, so all who learn from them must agree on it."""
        stored: list[Inputs | None] = [None] * len(self.spec.roles)
        if self.plan.global_state:
            stored = list(self._role_inputs())
        for player in players:
            if not player.learns:
                continue
            ours = player.actor.inputs
            theirs = stored[player.role]
            if ours and theirs and _alterations(ours) != _alterations(theirs):
                problem = f"Policy '{player.name}' shrinks or clips observations unlike another learner of its spaces."
                raise InputError(f"{problem}\n  Start them from runs with the same net.image_size and out_of_bounds.")
            stored[player.role] = theirs or ours
        return tuple(stored)


def _role_for(seated: LineupPolicy, spec: GameSpec, probe: ProbeResult) -> Role:
    """A policy is told which agent it plays only where nothing else would show that."""
    is_needed = any(len(agents & seated.agents) > 1 for agents in probe.look_alikes)
    return (spec.telling_apart([seated.role]) if is_needed else spec).roles[seated.role]


def _shaped(chunk: Chunk, weight: float) -> Chunk:
    return chunk if chunk.bonus is None else replace(chunk, reward=chunk.reward + weight * chunk.bonus)


def _is_unchanged(before: SavedPolicy, after: SavedPolicy) -> bool:
    """An algorithm that takes many gradient steps for each rollout may have kept some."""
    return all(np.array_equal(array, after.arrays[name]) for name, array in before.arrays.items() if array.ndim > 1)


def _alterations(inputs: Inputs) -> object:
    return inputs.clip, [(item.name, item.shape) for item in inputs.changed]
