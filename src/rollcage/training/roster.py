"""A training run's policies as it begins: who learns, from which weights, and who is seated with them."""

from rollcage.algos.interface import (
    Algorithm,
    Plan,
)
from rollcage.data.demos import DemoDataset
from rollcage.errors import InputError
from rollcage.lineup.lineup import Lineup, LineupPolicy, as_function, spec_for
from rollcage.lineup.snapshots import Snapshots
from rollcage.lineup.stored import first_weights, must_grow
from rollcage.nets.inputs import Inputs
from rollcage.policies.saved import SavedPolicy
from rollcage.probing.probe import ProbeResult
from rollcage.spaces.game import GameSpec, Role
from rollcage.training.trainable import Setup
from rollcage.training.transfer import gains_options, transfer_policy


class Roster:
    """It reads and checks all that the learners will need, but compiles nothing, so `check` builds one too."""

    def __init__(self, algorithm: Algorithm, spec: GameSpec, plan: Plan, setup: Setup, probe: ProbeResult) -> None:
        self.plan = plan
        self.algorithm = algorithm
        self._run = run = setup.path
        self._checkpoint = checkpoint = setup.checkpoint
        settings = plan.settings
        if settings.eval.function is not None:  # a mistake in its name should show now, not in an hour
            as_function(settings.eval.function, "eval.function")
        self.lineup = lineup = Lineup(spec, settings.policies, settings.lineup)
        lineup.check_odds(settings.steps)
        self.trained = self._learning_names(spec)
        self.loaded: dict[str, SavedPolicy] = {}  # what each policy starts from, or plays throughout
        self._transfers: dict[str, str] = {}  # what changed in each policy that was transferred
        self.snapshots: dict[str, Snapshots] = {}
        saved = checkpoint.policies if checkpoint else {}
        taken = setup.saved.learners.snapshots
        self.roles = {
            each.name: _role_for(each, spec, probe).seeing_actions(settings.last_actions or 0)
            for each in lineup.learning
        }
        for name, seated in lineup.policies.items():
            if seated.is_scripted:
                lineup.scripted_actor(seated)  # a mistake in a function's name should show now
            elif seated.settings.kind == "past":
                self.snapshots[name] = Snapshots(seated, lineup.original_of(name), saved, taken.get(name, 0))
            elif policy := first_weights(seated, spec.roles[seated.role], settings, run, checkpoint, setup.events.warn):
                if seated.is_learning and name not in saved:
                    algorithm.check_start(plan, policy, str(seated.settings.run or settings.start_from))
                    if gains_options(policy.role, self.roles[name]):
                        self.plan = plan.with_new_options()
                    if must_grow(policy, self.roles[name]):
                        policy, self._transfers[name] = transfer_policy(policy, self.roles[name], algorithm, plan)
                self.loaded[name] = policy
                self.roles[name] = policy.role
        self.spec = spec_for(spec, ((lineup.policies[name].role, role) for name, role in self.roles.items()))
        self._check_inputs_agree()

    def describe(self) -> dict[str, str]:
        """A line about each policy."""
        return {name: self._describe(seated) for name, seated in self.lineup.policies.items()}

    def demo_datasets(self) -> dict[str, DemoDataset]:
        """For each learning policy, somewhere to keep its demonstrations, in the form that it reads."""
        datasets = {}
        for seated in self.lineup.learning:
            role = self.roles[seated.name]
            start = self.loaded.get(seated.name)
            frames = start.net_spec.get("frames", 1) if start else self.plan.settings.net.frame_stack
            agents = [self.spec.agents[agent] for agent in sorted(seated.agents)]
            datasets[seated.name] = DemoDataset(role, agents, self._inputs_of(seated.name), frames, self._run)
        return datasets

    def role_inputs(self) -> tuple[Inputs, ...]:
        """How the global state holds each role's observations: as that role's learner reads them, if it has one."""
        inputs = [self.algorithm.inputs(self.plan, role) for role in self.spec.roles]
        for seated in reversed(self.lineup.learning):
            if start := self.loaded.get(seated.name):
                inputs[seated.role] = start.actor().inputs
        return tuple(inputs)

    def _inputs_of(self, name: str) -> Inputs:
        start = self.loaded.get(name)
        return start.actor().inputs if start else self.algorithm.inputs(self.plan, self.roles[name])

    def _check_inputs_agree(self) -> None:
        """A tape stores a role's observations in one form, so all who learn from them must agree on it."""
        by_role: dict[int, object] = {}
        for seated in self.lineup.learning:
            inputs = self._inputs_of(seated.name)
            alterations = inputs.clip, [(item.name, item.shape) for item in inputs.changed]
            if by_role.setdefault(seated.role, alterations) != alterations:
                problem = f"Policy '{seated.name}' shrinks or clips observations unlike another learner of its spaces."
                raise InputError(f"{problem}\n  Start them from runs with the same net.image_size and out_of_bounds.")

    def _learning_names(self, spec: GameSpec) -> list[str]:
        """In the checkpoint's order, because a learner's place in the list names its folder."""
        names = [policy.name for policy in self.lineup.learning]
        checkpoint = self._checkpoint
        if not names:
            raise InputError("No policy in the lineup is learning.\n  Seat one, or use `rollcage eval` to only play.")
        if not checkpoint:
            return names
        new = [name for name in names if name not in checkpoint.trained]
        if set(checkpoint.trained) - set(names) or (new and not spec.can_grow):
            lines = [
                "The learning policies differ from the checkpoint's.",
                f"trained: {', '.join(checkpoint.trained)} on {checkpoint.game}",
                f"now:     {', '.join(names)} on {spec}",
                "Restore them, or train a new run.",
            ]
            raise InputError("\n  ".join(lines))
        return [*checkpoint.trained, *new]

    def _describe(self, seated: LineupPolicy) -> str:
        settings = seated.settings
        if snapshots := self.snapshots.get(seated.name):
            return f"the last {settings.keep} snapshots of '{snapshots.original}', {settings.every:,} steps apart"
        if not seated.is_learning:
            return " ".join(filter(None, (settings.kind, settings.run)))
        line = self.algorithm.describe(self.plan, self.roles[seated.name], self.loaded.get(seated.name))
        if self.plan.global_state:
            line += f"; the critic sees {'state()' if self.spec.state else 'all observations'} too"
        if self.roles[seated.name].agents:
            line += "; its agents see the same, so it is told which it plays"
        return "\n  ".join(filter(None, (line, self._transfers.get(seated.name))))


def _role_for(seated: LineupPolicy, spec: GameSpec, probe: ProbeResult) -> Role:
    """A policy is told which agent it plays only where nothing else would show that."""
    is_needed = any(len(agents & seated.agents) > 1 for agents in probe.look_alikes)
    return (spec.telling_apart([seated.role]) if is_needed else spec).roles[seated.role]
