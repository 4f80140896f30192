"""The policies of a training run: the learners, and the partners and opponents seated with them."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from rollcage.algos.learner import Algorithm, Context, Learner, Plan
from rollcage.collect.chunks import Rollout, share_of
from rollcage.collect.job import Job, Order, Player
from rollcage.collect.world import world_inputs
from rollcage.errors import InputError
from rollcage.nets.network import Design
from rollcage.play.notices import Notices
from rollcage.play.roster import Member, Roster, check_fits
from rollcage.policies.saved import SavedPolicy
from rollcage.settings.base import value_at
from rollcage.settings.tree import NetSettings
from rollcage.spaces.spec import Arrays, GameSpec
from rollcage.store.checkpoints import Checkpoint
from rollcage.store.run import load_policy


@dataclass
class _Pupil:
    member: Member
    learner: Learner
    columns: np.ndarray  # of its role's chunks, that it can ever hold
    policy: SavedPolicy
    masked: bool


class Team:
    def __init__(self, spec: GameSpec, plan: Plan, run: Path, checkpoint: Checkpoint | None, notices: Notices) -> None:
        """Reads and checks everything that it will need, but compiles nothing until `build`."""
        self.spec, self.plan, self.settings, self._run = spec, plan, plan.settings, run
        self._checkpoint, self._notices = checkpoint, notices
        self.roster = Roster(spec, self.settings.policies, self.settings.lineup)
        self.trained = [member.name for member in self.roster.learning]
        if not self.trained:
            raise InputError("No policy in the lineup is learning.\n  Seat one, or use `rollcage eval` to only play.")
        if checkpoint and set(self.trained) != set(checkpoint.trained):
            sides = f"trained: {', '.join(checkpoint.trained)} on {checkpoint.game}\n  now:     {', '.join(self.trained)} on {spec}"
            raise InputError(
                f"The learning policies differ from the checkpoint's.\n  {sides}\n  Restore them, or train a new run."
            )
        self._loaded = {name: policy for name, member in self.roster.members.items() if (policy := self._load(member))}
        self._snapshots: dict[str, int] = dict(checkpoint.details.get("snapshots", {})) if checkpoint else {}
        self._past: dict[str, SavedPolicy] = {}  # by name#slot
        self._pupils: dict[str, _Pupil] = {}
        self._ids: dict[str, list[int]] = {}
        self._news: dict[int, Arrays] = {}  # weights that the pool hasn't seen

    def describe(self, algorithm: Algorithm) -> dict[str, str]:
        """A line about each policy."""
        lines = {}
        for name, member in self.roster.members.items():
            role, start = self.spec.roles[member.role], self._loaded.get(name)
            if member.settings.kind != "learning":
                lines[name] = " ".join(filter(None, (member.settings.kind, member.settings.run)))
            elif start and start.kind == "network":
                lines[name] = str(Design.from_json(start.design, role))
            else:
                lines[name] = algorithm.describe(self.plan, role)
        return lines

    def build(self, algorithm: Algorithm) -> None:
        spec, settings = self.spec, self.settings
        assert settings.envs
        world = None
        if self.plan.central_critic:
            self._stored = [self._design_of(role).inputs for role in range(len(spec.roles))]
            world = world_inputs(spec, tuple(self._stored))
        for index, member in enumerate(self.roster.learning):
            seats = [agent in member.agents for agent in spec.seats(member.role)]
            columns, start, state = np.flatnonzero(seats * settings.envs), self._loaded.get(member.name), None
            if self._checkpoint:
                state = self._checkpoint.training[member.name], self._checkpoint.details["learners"][member.name]
            folder = (
                self._run
                / "replay"
                / str((self._checkpoint.trained if self._checkpoint else self.trained).index(member.name))
            )
            role = start.role if start else spec.roles[member.role]
            context = Context(
                member.name, role, self.plan, len(columns), (settings.seed, index), folder, start, state, world
            )
            learner = algorithm.build(context)
            self._pupils[member.name] = _Pupil(member, learner, columns, learner.policy(), bool(start and start.masked))
        if self._checkpoint:
            self.trained = list(self._checkpoint.trained)

    def job(self, playing: bool = False) -> Job:
        """For training or, with `playing`, for evaluating the learners as `rollcage eval` would."""
        players: list[Player] = []
        for name, member in self.roster.members.items():
            new = self._players_for(member, playing)
            self._ids[name] = list(range(len(players), len(players) + len(new)))
            players += new
        inputs = list(self._stored) if self.plan.central_critic else [None] * len(self.spec.roles)
        for player in (player for player in players if player.name in self._pupils):
            if inputs[player.role] and _alterations(inputs[player.role]) != _alterations(player.actor.inputs):
                raise InputError(
                    f"Policy '{player.name}' shrinks or clips observations unlike another learner of its spaces.\n  Start them from runs with the same net.image_size and out_of_bounds."
                )
            inputs[player.role] = player.actor.inputs
        settings = self.settings
        job = Job(self.spec, tuple(players), self.plan.ticks, tuple(inputs), tracked_keys=tuple(settings.track))
        self._news = {self._ids[name][0]: pupil.policy.arrays for name, pupil in self._pupils.items()}
        if playing:
            return job
        recording = settings.record.enabled
        return replace(
            job,
            keep_raw=recording,
            keep_infos=recording,
            keep_state=self.plan.central_critic,
            shaping_key=settings.shaping.key,
        )

    def order(self, steps: int) -> Order:
        assert self.settings.steps
        present = {name: ids[: self._snapshots.get(name, len(ids))] for name, ids in self._ids.items()}
        news, self._news = self._news, {}
        return Order(self.roster.lineup(present, steps, self.settings.steps), news)

    def learn(self, rollout: Rollout, steps: int) -> dict[str, float]:
        assert self.settings.steps
        metrics: dict[str, float] = {}
        weight = value_at(self.settings.shaping.weight, steps, self.settings.steps)
        for name, pupil in self._pupils.items():
            chunk = rollout.chunks[pupil.member.role]
            if chunk.bonus is not None:
                chunk, metrics["shaping_weight"] = replace(chunk, reward=chunk.reward + weight * chunk.bonus), weight
            chunk = share_of(chunk, self._ids[name][0], pupil.columns)
            pupil.masked = pupil.masked or not chunk.mask.all()
            results = pupil.learner.learn(chunk, steps)
            if discarded := results.pop("discarded", 0):
                self._notices.event("discarded update", policy=name, count=discarded)
                self._notices.warn(
                    f"An update of '{name}' wasn't finite and was discarded. If this repeats, lower the learning rate or scale the rewards."
                )
            if len(rewards := chunk.reward[chunk.valid]):
                results |= {"reward_min": float(rewards.min()), "reward_max": float(rewards.max())}
            prefix = f"{self.settings.algo}/" + f"{name}/" * (len(self._pupils) > 1)
            metrics |= {prefix + key: value for key, value in results.items()}
            pupil.policy = pupil.learner.policy()
            self._news[self._ids[name][0]] = pupil.policy.arrays
        for name, taken in self._snapshots.items():
            if name in self._ids and steps + rollout.steps >= taken * self.roster.members[name].settings.every:
                self._take_snapshot(name)
        return metrics

    def policies(self) -> dict[str, SavedPolicy]:
        """Partners are saved too, so that a run can be moved and still be played."""
        learning = {
            name: replace(
                pupil.policy,
                masked=pupil.masked,
                given_shapes=dict(self._notices.given_shapes.get(pupil.member.role, {})),
            )
            for name, pupil in self._pupils.items()
        }
        return self._loaded | learning | self._past

    def state(self) -> tuple[dict[str, Arrays], dict[str, Any]]:
        states = {name: pupil.learner.state() for name, pupil in self._pupils.items()}
        details = {"learners": {name: state[1] for name, state in states.items()}, "snapshots": self._snapshots}
        return {name: state[0] for name, state in states.items()}, details

    def pictures(self) -> dict[str, np.ndarray]:
        found = ((index, pupil.learner.pictures()) for index, pupil in enumerate(self._pupils.values()))
        return {f"{key}-{index}" if index else key: image for index, each in found for key, image in each.items()}

    def _load(self, member: Member) -> SavedPolicy | None:
        name, settings, checkpoint = member.name, member.settings, self._checkpoint
        run = settings.run or (self.settings.start_from if settings.kind == "learning" else None)
        was = checkpoint.config.get("policies", {}).get(name, {}) if checkpoint else {}
        unchanged = settings.kind == "learning" or (was.get("run"), was.get("policy")) == (
            settings.run,
            settings.policy,
        )
        if checkpoint and name in checkpoint.policies and unchanged:
            policy, origin = checkpoint.policies[name], self._run
        elif run:
            by_name = name if len(self.trained) > 1 and not settings.run else None
            policy, origin = load_policy(run, settings.policy or by_name), Path(run)
            if settings.kind == "learning":
                self._check_design(policy, origin)
        else:
            return None
        check_fits(policy, self.spec.roles[member.role], f"Policy '{name}' of {origin}")
        return policy

    def _check_design(self, policy: SavedPolicy, origin: Path) -> None:
        if policy.kind == "network" and self.settings.net != NetSettings():
            theirs, ours = Design.from_json(policy.design, policy.role), Design.choose(policy.role, self.settings)
            if theirs.to_json() != ours.to_json():
                problem = f"The net settings ask for ({ours}), but {origin} has ({theirs})."
                raise InputError(f"{problem}\n  Leave them out: a policy keeps the network that it starts from.")

    def _design_of(self, role: int) -> Design:
        starts = (self._loaded.get(member.name) for member in self.roster.learning if member.role == role)
        start = next(filter(None, starts), None)
        return (
            Design.from_json(start.design, start.role) if start else Design.choose(self.spec.roles[role], self.settings)
        )

    def _players_for(self, member: Member, playing: bool) -> list[Player]:
        name, settings = member.name, member.settings
        if settings.kind in ("random", "function"):
            return [self.roster.scripted_player(member)]
        if settings.kind == "learning":
            pupil = self._pupils[name]
            actor, at_home = pupil.policy.actor(), pupil.learner.home_actor()
            greedy = playing and not actor.samples_in_play
            return [Player(name, member.role, at_home or actor, greedy, learns=True, stays_home=bool(at_home))]
        if settings.kind != "past":
            return [Player(name, member.role, self._loaded[name].actor(), settings.deterministic)]
        keys = [f"{name}#{slot}" for slot in range(settings.keep)]
        saved = (self._checkpoint.policies if self._checkpoint else {}) | self._past
        self._past |= {key: saved[key] for key in keys if key in saved}
        if keys[0] not in self._past:
            self._past[keys[0]], self._snapshots[name] = self._pupils[self.roster.original_of(name)].policy, 1
        return [
            Player(name, member.role, self._past.get(key, self._past[keys[0]]).actor(), settings.deterministic)
            for key in keys
        ]

    def _take_snapshot(self, name: str) -> None:
        """The oldest makes room."""
        slot = self._snapshots[name] % len(self._ids[name])
        policy = self._past[f"{name}#{slot}"] = self._pupils[self.roster.original_of(name)].policy
        self._news[self._ids[name][slot]] = policy.arrays
        self._snapshots[name] += 1


def _alterations(inputs: Any) -> object:
    return inputs.clip, [(item.name, item.shape) for item in inputs.changed]
