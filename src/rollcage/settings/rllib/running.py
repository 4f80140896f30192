"""The game, its copies, the size of an update, and when to evaluate and stop. RLlib spreads these over many keys."""

import difflib
import math
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from rollcage.console.text import counted
from rollcage.settings.foreign import MAPPED, NOT_NEEDED, REFUSED
from rollcage.settings.rllib.experiment import Experiment, KeyEntry, is_godot
from rollcage.settings.secrets import quoted_setting

_RLLIB_BATCH = 4000
_RLLIB_WORKERS = 2
_NO_LIMIT = 10**12  # steps
_GODOT_ARGS = ("show_window", "speedup", "action_repeat", "framerate", "seed", "port")
_RETURNS = ("episode_reward_mean", "episode_return_mean")
_STOP_METRICS = (*_RETURNS, "timesteps_total", "training_iteration", "time_total_s")
_STEP_COUNTS = re.compile(r"(agent_)?timesteps_total|num_(env|agent)_steps_(sampled|trained)(_lifetime)?")


class _StepLimit(NamedTuple):
    """A stopping criterion that comes to a number of steps."""

    steps: int
    entry: KeyEntry


def read_game(experiment: Experiment, changes: Mapping[str, Any]) -> str:
    """Returns the game that will be played, which the command line may have replaced."""
    entry = experiment.find("config.env")
    replaced = changes.get("env")
    named = "" if entry is None else _game_name(str(entry.value))
    if named == "godot":
        path = experiment.find("env_config.env_path")
        if path and path.value != "debug":
            named = f"godot:{path.value}"
        if path and replaced:
            path.mark(NOT_NEEDED, "the command line names the game")
        elif path:
            experiment.put(path, "env", named)
        _read_godot_arguments(experiment, is_godot(str(replaced or named)))
    else:
        for argument in experiment.section("env_config"):
            key = argument.name.removeprefix("env_config.")
            experiment.settings.setdefault("env_args", {})[key] = argument.value
            argument.mark(MAPPED, f"env_args.{key} = {quoted_setting(key, argument.value)}")
    if entry and replaced:
        entry.mark(NOT_NEEDED, "the command line names the game")
    elif entry:
        remark = "waits for the editor; --env_path launches a game" if named == "godot" else ""
        experiment.put(entry, "env", named, remark)
    return str(replaced or named)


def read_batch(experiment: Experiment, game: str, changes: Mapping[str, Any]) -> int:
    """Returns the steps in one of RLlib's iterations."""
    workers = experiment.number("config.num_env_runners", least=0)
    envs_per_worker = experiment.number("config.num_envs_per_env_runner", least=1)
    batch, size = _read_batch_size(experiment)
    if not (workers or envs_per_worker or batch):
        return size

    # Unless the file says multi-agent, RLlib saw each agent of a Godot scene as an environment of its own.
    multi_agent = experiment.find("experiment.env_is_multiagent")
    envs_are_agents = is_godot(game) and not (multi_agent and multi_agent.value is True)
    is_editor = game == "godot"
    worker_count = max(1, workers.value) if workers else _RLLIB_WORKERS
    env_count = envs_per_worker.value if envs_per_worker else 1
    if is_editor:
        copies = 1
    elif envs_are_agents:
        copies = worker_count
    else:
        copies = worker_count * env_count

    experiment.settings["envs"] = copies
    for entry in filter(None, (workers, envs_per_worker)):
        experiment.put(entry, "envs", copies, "the editor runs one copy" if is_editor else "")
    if workers and workers.value and not is_editor:
        experiment.settings["workers"] = workers.value
        workers.note += f", workers = {workers.value}"
    if envs_per_worker and envs_are_agents:
        envs_per_worker.mark(NOT_NEEDED, "it counted the agents in one scene, which the game reports itself")

    if batch:
        if isinstance(changes.get("envs"), int) and changes["envs"] > 0:
            copies = changes["envs"]
        agents = _agents_in_scene(experiment, size, worker_count, env_count) if envs_are_agents else 1
        _put_rollout(experiment, batch, size, copies, agents)
    return size


def _read_batch_size(experiment: Experiment) -> tuple[KeyEntry | None, int]:
    """The key that sets it, if any does, and its steps over all learners."""
    batch = experiment.number("config.train_batch_size", least=1)
    per_learner = experiment.number("config.train_batch_size_per_learner", least=1)
    if per_learner is None:
        return batch, batch.value if batch else _RLLIB_BATCH
    if batch:
        batch.mark(NOT_NEEDED, f"{per_learner.written} replaces it")
    learners = experiment.number("config.num_learners", least=0)
    learner_count = max(1, learners.value) if learners else 1
    return per_learner, per_learner.value * learner_count


def _agents_in_scene(experiment: Experiment, batch_size: int, workers: int, envs_per_worker: int) -> int | None:
    fragment = experiment.find("config.rollout_fragment_length")
    if envs_per_worker > 1:
        return envs_per_worker
    # The stock script overwrote a count of 1, and left the batch size as the only trace of the real one.
    if fragment and isinstance(fragment.value, int) and fragment.value > 0:
        return max(1, batch_size // (workers * fragment.value))
    return None


def _put_rollout(experiment: Experiment, batch: KeyEntry, size: int, copies: int, agents: int | None) -> None:
    if agents is None:
        batch.mark(REFUSED, "the file doesn't say how many agents share it. Set num_envs_per_worker to that number.")
        return
    remark = f"{size:,} steps over {counted(copies, 'copy', 'copies')}"
    if agents > 1:
        remark += f" of {agents} agents"
    experiment.put(batch, "ppo.rollout", math.ceil(size / (copies * agents)), remark)


def read_stops(experiment: Experiment, iteration: int) -> None:
    """`iteration` is the steps in one of RLlib's."""
    experiment.known.update(f"stop.{metric}" for metric in _STOP_METRICS)
    criteria = experiment.section("stop")
    names = dict.fromkeys(entry.name for entry in criteria)
    limits = [limit for name in names if (limit := _read_criterion(experiment, name, iteration))]
    if budget := experiment.number("experiment.time_budget_s"):
        seconds = min(budget.value, experiment.settings.get("stop.seconds", math.inf))
        experiment.put(budget, "stop.seconds", seconds)

    if limits:
        first, *later = sorted(limits, key=lambda limit: limit.steps)
        experiment.put(first.entry, "steps", first.steps, "summed over agents")
        for limit in later:
            limit.entry.mark(NOT_NEEDED, f"{first.entry.written} stops the run first")
    elif other := next((entry for entry in criteria if entry.outcome == MAPPED), budget):
        experiment.settings["steps"] = _NO_LIMIT
        other.note += ", with no limit on steps"


def _read_criterion(experiment: Experiment, name: str, iteration: int) -> _StepLimit | None:
    """A limit on steps is returned instead of being set, as only the lowest counts."""
    metric = name.removeprefix("stop.").rpartition("/")[-1]
    if metric not in _STOP_METRICS and not _STEP_COUNTS.fullmatch(metric):
        return None
    entry = experiment.number(name)
    if entry is None:
        return None
    if entry.value == math.inf:
        entry.mark(NOT_NEEDED, "it is never reached")
    elif metric == "time_total_s":
        experiment.put(entry, "stop.seconds", entry.value)
    elif metric in _RETURNS:
        lowest = min(entry.value, experiment.settings.get("stop.mean_return", math.inf))
        experiment.put(entry, "stop.mean_return", lowest, "of one agent's training episodes")
    else:
        steps_each = iteration if metric == "training_iteration" else 1
        return _StepLimit(math.ceil(max(0, entry.value) * steps_each), entry)
    return None


def read_evaluation(experiment: Experiment, iteration: int) -> None:
    interval = experiment.number("config.evaluation_interval", least=0)
    if interval is None:
        return
    if not interval.value:
        interval.mark(NOT_NEEDED, "evaluation is off")
        return
    experiment.put(interval, "eval.every", interval.value * iteration)
    duration = experiment.find("config.evaluation_duration")
    unit = experiment.find("config.evaluation_duration_unit")
    if duration is None:
        return
    counts_episodes = unit is None or unit.is_one_of(("episodes",))
    if duration.is_one_of(("auto",)) or not counts_episodes:
        duration.mark(NOT_NEEDED, "evaluation counts whole episodes; see eval.episodes")
    else:
        experiment.put(duration, "eval.episodes", duration.value)
        if unit:
            unit.mark(NOT_NEEDED, "evaluation always counts episodes")


def _read_godot_arguments(experiment: Experiment, is_played: bool) -> None:
    for entry in experiment.section("env_config"):
        key = entry.name.removeprefix("env_config.")
        experiment.known.add(entry.name)
        if entry.outcome or not entry.is_set:
            continue
        if not is_played:
            entry.mark(NOT_NEEDED, "the game isn't a Godot one")
        elif key in _GODOT_ARGS:
            experiment.put(entry, f"env_args.{key}", entry.value)
        elif close := difflib.get_close_matches(key, [*_GODOT_ARGS, "env_path"], n=1, cutoff=0.85):
            remedy = f"If it is the game's own argument, use --set env_args.extra_args.{key}=VALUE."
            entry.mark(REFUSED, f"Did you mean '{close[0]}'? {remedy}")
        else:
            experiment.put(entry, f"env_args.extra_args.{key}", entry.value, f"the game gets --{key}=…")


def _game_name(name: str) -> str:
    if name.startswith("ALE/"):  # RLlib imported the package that registers these
        return f"ale_py:{name}"
    is_class_path = re.fullmatch(r"(\w+\.)+[A-Za-z_]\w*", name) and not name.endswith(".py")
    return ":".join(name.rsplit(".", 1)) if is_class_path else name
