"""Cloning: learn from episodes instead of from play, and leave an ordinary run."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from rollcage.algos.interface import Footprint, LearnerState
from rollcage.console.progress import Working
from rollcage.console.text import quoted
from rollcage.data.demos import DemoDataset
from rollcage.errors import InputError
from rollcage.lineup.lineup import default_names
from rollcage.nets.inputs import check_overrides
from rollcage.nets.network import Network, NetworkSpec
from rollcage.policies.saved import SavedPolicy
from rollcage.probing.probe import probe_game
from rollcage.rollouts.game import open_game
from rollcage.runs.checkpoints import Checkpoint
from rollcage.runs.feed import announced
from rollcage.runs.state import LearnersState, RunState
from rollcage.runs.stats import metric_prefix
from rollcage.settings.tree import Settings
from rollcage.spaces.fitting import resize_game
from rollcage.spaces.game import GameSpec, Role
from rollcage.spaces.spec import Arrays
from rollcage.training.clone_acting import CloneActing, choose_for_clone
from rollcage.training.demonstrations import DemoSource, distribute, open_data
from rollcage.training.sizing import check_memory
from rollcage.training.trainable import Setup, StepResult
from rollcage.workers.devices import jax_limited_to

if TYPE_CHECKING:
    from rollcage.algos.bc.learner import Cloner


@contextlib.contextmanager
def start_cloning(setup: Setup, episodes: Any) -> Iterator["Cloning"]:
    """Read the data and build the learners. `episodes` are built in Python; without them, `data` says where to read."""
    checkpoint = setup.checkpoint
    settings = setup.settings
    if checkpoint and not checkpoint.training:
        remedy = f"To improve it with PPO, train with --set start_from={quoted(setup.path)}."
        raise InputError(f"{setup.path} is a clone from an earlier release, with nothing to resume.\n  {remedy}")
    if not checkpoint:
        settings = settings.model_copy(update={"env": setup.source and setup.source.name})
    data = open_data(settings, episodes, has_game=bool(setup.source or checkpoint))
    game = _game_for(setup, data)
    with jax_limited_to(settings.device), contextlib.ExitStack() as stack:
        datasets = _read_datasets(setup, data, game.spec, stack)

        from rollcage.device.selection import on_best_device

        build = partial(_build, setup, datasets)
        with Working("Compiling", setup.console):
            cloners = on_best_device(settings.device, build, setup.events.warn)
        for name, cloner in cloners.items():
            held_out = cloner.validation.size if cloner.validation else 0
            setup.console.tell(
                f"Policy '{name}': {cloner.network.spec}\n"
                f"  {cloner.demos.episodes:,} episodes: {cloner.training.size:,} steps, and {held_out:,} held out"
            )
        setup.stats.episodes = sum(each.episodes for each in datasets.values())
        with setup.stop.listening(), announced(setup.path, has_feed=False):
            yield Cloning(settings, game, cloners, setup)
    for name, cloner in cloners.items():
        best = cloner.best_metrics
        setup.console.tell(f"Policy '{name}', kept from epoch {best.get('epochs', 0)}: {_scores(best)}")


def check_cloning(setup: Setup, episodes: Any) -> None:
    """Refuse what a new clone would before it compiles."""
    data = open_data(setup.settings, episodes, has_game=bool(setup.source))
    with contextlib.ExitStack() as stack:
        _read_datasets(setup, data, _game_for(setup, data).spec, stack)


@dataclass(frozen=True)
class _GameFacts:
    """All that a clone needs of its game."""

    spec: GameSpec
    given_shapes: Mapping[int, dict[str, tuple[int, ...]]]  # by role
    faults: int = 0


class Cloning:
    """The `Trainable` of `--algo bc`. A step is one demonstrated decision, learned from once."""

    can_save = True  # a clone's policy is always its best so far

    def __init__(self, settings: Settings, game: _GameFacts, cloners: dict[str, "Cloner"], setup: Setup) -> None:
        self.settings = settings
        self.spec = game.spec
        self.trained = list(cloners)
        self.total_steps = sum(cloner.most_epochs * cloner.training.size for cloner in cloners.values())
        self._game = game
        self._cloners = cloners
        self._setup = setup
        self._stop = setup.stop
        self._acting: CloneActing | None = None
        self._current = next(iter(cloners.values()))

    @property
    def faults(self) -> int:
        return self._game.faults

    def step(self, show_progress: Callable[[int], None]) -> StepResult:
        """Each policy that is still improving learns until its next check."""
        steps = 0
        metrics: dict[str, float] = {}
        for name, cloner in self._cloners.items():
            if cloner.is_done or self._stop:
                continue
            self._current = cloner
            for count in cloner.train():
                steps += count
                show_progress(steps)
                if self._stop:
                    break
            prefix = metric_prefix(self.settings.algo, name, self.trained)
            metrics |= {prefix + key: value for key, value in cloner.check().items()}
        return StepResult(steps, metrics)

    def assess(self) -> tuple[dict[str, float], bool]:
        return {}, True

    def stop_reason(self) -> str | None:
        if not all(cloner.is_done for cloner in self._cloners.values()):
            return None
        return "validation" if all(cloner.has_converged for cloner in self._cloners.values()) else "steps"

    def progress_facts(self, steps_per_second: float) -> list[str]:
        facts = [f"epoch {self._current.epochs + 1}"]
        if self._current.best_metrics:
            facts.append(_scores(self._current.best_metrics))
        return facts

    def policies(self) -> dict[str, SavedPolicy]:
        policies = {}
        for name, cloner in self._cloners.items():
            given_shapes = self._game.given_shapes.get(self.spec.roles.index(cloner.role), {})
            policy = cloner.policy().acting(self._acting.deterministic if self._acting else True)
            policies[name] = replace(policy, given_shapes=given_shapes, drops_items=self.settings.max_items is not None)
        return policies

    def save(self, state: RunState) -> dict[str, Arrays]:
        states = {name: cloner.state() for name, cloner in self._cloners.items()}
        state.learners = LearnersState({name: each.details for name, each in states.items()})
        state.policy_names = self.spec.policy_names
        state.acting.score = self._acting.score if self._acting else None
        return {name: each.arrays for name, each in states.items()}

    def take_best(self) -> Checkpoint:
        return Checkpoint(self._setup.stats.steps, self.spec, {}, self.policies(), self.trained)

    def verdict(self) -> list[str]:
        return [self._acting.reason] if self._acting else []

    def pictures(self) -> dict[str, np.ndarray]:
        return {}

    def finish(self, may_play: bool) -> bool:
        if may_play and self._setup.source:
            self._acting = choose_for_clone(self._setup, self.policies(), self._usual_length())
        return self._acting is not None

    def _usual_length(self) -> int:
        return max(cloner.demos.steps // cloner.demos.episodes for cloner in self._cloners.values())


def _game_for(setup: Setup, data: DemoSource) -> _GameFacts:
    """From the checkpoint, or else from the game, or else from the data."""
    if checkpoint := setup.checkpoint:
        names = checkpoint.state.policy_names
        spec = replace(checkpoint.game, policy_names=names)
        shapes = {spec.roles.index(policy.role): policy.given_shapes for policy in checkpoint.policies.values()}
        return _GameFacts(spec, shapes, checkpoint.state.faults)
    if setup.source:
        source = setup.source
        if data.game and not data.game.capacity and not source.max_items:  # the data has none of the game's lists
            source = replace(source, max_items=0)
        if data.game:
            source = replace(source, reads_text=data.game.has_text)
        with open_game(source, setup.settings, setup.events) as game:
            if setup.settings.max_items is None:
                game.make_room(data.capacity(game.spec))
            probe = probe_game(game)
        setup.console.tell(f"Game: {setup.source.label}\n  {game.spec}")
        alike = {game.spec.role_of[min(agents)] for agents in probe.look_alikes}
        return _GameFacts(game.spec.telling_apart(alike), probe.game_info.given_shapes, game.faults)
    assert data.game
    spec = resize_game(data.game, setup.settings.max_items or data.game.capacity)
    if setup.settings.max_items and not spec.capacity:
        raise InputError("max_items is for a Sequence observation, and the data has none.\n  Leave it out.")
    setup.console.tell(f"Spaces, from the data: {spec}")
    return _GameFacts(spec, {})


def _read_datasets(
    setup: Setup, data: DemoSource, spec: GameSpec, stack: contextlib.ExitStack
) -> dict[str, DemoDataset]:
    """By policy, for those that have any. Their files last as long as `stack`."""
    settings = setup.settings
    check_overrides(settings.net.encoders, [role.observation for role in spec.roles])
    names = default_names(spec)
    roles = {name: spec.roles[role] for name, role in zip(names, spec.role_of, strict=True)}
    networks = {name: Network(_net_spec(setup, name, role), role) for name, role in roles.items()}
    check_memory([Footprint(each.weight_count, 0, "net.hidden and net.features", "") for each in networks.values()])
    datasets = {}
    for name, network in networks.items():
        agents = [agent for agent, its in zip(spec.agents, names, strict=True) if its == name]
        datasets[name] = DemoDataset(roles[name], agents, network.spec.inputs, network.spec.frames, setup.path)
        stack.callback(datasets[name].close)
    filled = distribute(data, spec, setup, datasets)
    if data.game and not {role.action for role in data.game.roles} & {role.action for role in spec.roles}:
        setup.events.warn(f"The data declares other actions than the game does. The data has: {data.game}.")
    for name in roles:
        if name not in filled:
            remedy = "In eval, give its agents a --seat."
            setup.events.warn(f"No episode is for policy '{name}', so the clone lacks it. {remedy}")
    return filled


def _net_spec(setup: Setup, name: str, role: Role) -> NetworkSpec:
    """A clone that is resumed keeps its network, whatever would be chosen today."""
    if setup.checkpoint and (policy := setup.checkpoint.policies.get(name)):
        return NetworkSpec.from_json(policy.net_spec, policy.role)
    return NetworkSpec.choose(role, setup.settings)


def _build(setup: Setup, datasets: Mapping[str, DemoDataset]) -> dict[str, "Cloner"]:
    from rollcage.algos.bc.learner import Cloner, CloningResumeState

    settings = setup.settings
    cloners = {}
    for index, (name, demos) in enumerate(datasets.items()):
        net_spec = _net_spec(setup, name, demos.role)
        cloners[name] = Cloner(net_spec, demos, settings.bc, (settings.seed, index), setup.events.warn)
    if checkpoint := setup.checkpoint:
        saved = checkpoint.state.learners.details
        rows = {name: CloningResumeState.from_json(each).rows for name, each in saved.items()}
        if rows != {name: each.steps for name, each in datasets.items()}:
            problem = f"The data isn't what {setup.path} was learning from, so its held-out part would differ."
            raise InputError(f"{problem}\n  Restore the data and the bc settings that filter it, or train a new clone.")
        for name, cloner in cloners.items():
            cloner.restore(checkpoint.policies[name], LearnerState(checkpoint.training[name], saved[name]))
    return cloners


def _scores(metrics: dict[str, float]) -> str:
    prefix = "validation_" if "validation_loss" in metrics else ""
    found = {name: metrics[prefix + name] for name in ("loss", "accuracy", "error") if prefix + name in metrics}
    scores = (f"{name} {value:.1%}" if name == "accuracy" else f"{name} {value:.3g}" for name, value in found.items())
    return prefix.replace("_", " ") + ", ".join(scores)
