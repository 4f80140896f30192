"""Runs, trainers and recordings for the watch page, made without training."""

import contextlib
import socket
import threading
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from gymnasium import spaces
from watching.rig import watched

import rollcage
from rollcage.data.episodes.columns import RoleColumns
from rollcage.evaluation.evaluator import game_of_run, game_without_run, open_evaluator
from rollcage.nets.network import Network, NetworkSpec
from rollcage.policies.saved import SavedPolicy
from rollcage.runs.checkpoints import Checkpoint, Checkpoints
from rollcage.runs.config import write_config
from rollcage.runs.events import EventLog
from rollcage.runs.feed import announced
from rollcage.runs.folder import EPISODES, FEED, METRICS
from rollcage.runs.jsonl import append_line
from rollcage.runs.state import RunState, StageState
from rollcage.runs.stats import RunStats
from rollcage.runs.stored_game import source_state
from rollcage.settings.loading import to_config
from rollcage.spaces.compile import compile_role
from rollcage.spaces.game import GameSpec
from rollcage.training.hooks.feed import FeedHook


def favouring(policy, action):
    """The same network, which now gives that action 8 times the odds of each other. With None, all are equal."""
    output = Network(NetworkSpec.from_json(policy.net_spec, policy.role), policy.role).actor.output
    bias = np.log(8, dtype=np.float32) * (np.arange(len(policy.arrays[f"{output}.b"])) == action)
    changed = {f"{output}.w": np.zeros_like(policy.arrays[f"{output}.w"]), f"{output}.b": bias}
    return replace(policy, arrays=policy.arrays | changed)


def built_run(folder, env=None, action=0, at=1000, best=None, **settings):
    """A run of 1,000 steps that has got as far as `at`. Its `best`, from step 7, favours another action."""
    playable = game_without_run(env or watched("Named"), 0, False, {"workers": 0})
    changes = {"steps": 1000, "envs": 2} | settings
    resolved = type(playable.settings).model_validate(to_config(playable.settings) | changes)
    with open_evaluator(playable, 1, EventLog()) as evaluator:
        spec = evaluator.game.spec
    role = spec.roles[0].seeing_actions(resolved.last_actions or 0)
    net_spec = NetworkSpec.choose(role, resolved)
    network = Network(net_spec, role)
    arrays = network.init(np.random.default_rng(0)) | network.encoder.init_stats()
    policy = SavedPolicy("network", role, net_spec.to_json(), arrays, masked=True)
    folder.mkdir(parents=True, exist_ok=True)
    write_config(folder, resolved)
    state = RunState(source=source_state(playable.source, folder))
    latest = Checkpoint(at, spec, to_config(resolved), {"main": favouring(policy, action)}, ["main"], state)
    Checkpoints(folder).save(latest)
    if best is not None:
        Checkpoints(folder).save(replace(latest, steps=7, policies={"main": favouring(policy, best)}), best=True)
    for steps in (at // 2, at):
        append_line(folder / METRICS, {"steps": steps, "seconds": steps / 100, "mean_return": action + steps / 1000})
    return folder


def record(run, episodes, **options):
    """The run's own recording, by sampled play."""
    rollcage.evaluate(run, episodes=episodes, sample=True, record=run / "played", workers=0, quiet=True, **options)
    (run / "played").rename(run / EPISODES)
    return list(rollcage.read_episodes(run))


def large_recording(folder, episodes, length=2, files=4):
    """An episode's return is its id, except that episode 3 has the highest."""
    folder.mkdir(parents=True)
    spec = GameSpec.of("Gymnasium", {"agent": compile_role(spaces.Box(0, 1, (3,)), spaces.Discrete(3))})
    schema = RoleColumns(spec, 0).schema
    for serial, ids in enumerate(np.array_split(np.arange(episodes), files), 1):
        episode = ids.repeat(length + 1)
        step = np.tile(np.arange(length + 1), len(ids))
        is_last = step == length
        zeros = np.zeros(len(step), np.int32)
        columns = {
            "episode": episode,
            "step": step,
            "match": episode,
            "agent": pa.DictionaryArray.from_arrays(zeros, list(spec.agents)),
            "policy": pa.DictionaryArray.from_arrays(zeros, ["main"]),
            "obs": pa.FixedSizeListArray.from_arrays(np.zeros(3 * len(step), np.float32), 3),
            "action": pa.array(zeros, mask=is_last),
            "reward": pa.array(np.where(episode == 3, 2 * episodes, episode) / length, mask=is_last),
            "ending": pa.DictionaryArray.from_arrays(pa.array(zeros, mask=~is_last), ["terminated"]),
            "repeated": zeros.astype(bool),
        }
        table = pa.table({field.name: columns.get(field.name, pa.nulls(len(step))) for field in schema}).cast(schema)
        pq.write_table(table, folder / f"{serial:06d}.parquet", row_group_size=100_000, compression="zstd")


def leave_as_killed(run, machine=None):
    (run / FEED).mkdir(exist_ok=True)
    (run / FEED / "started").write_text(machine or socket.gethostname())


class StandInTrainer:
    """Plays a run's latest policy and feeds a page through the real hook. `learn` stands for its updates."""

    def __init__(self, run, steps=None, ticks=7):
        self._run = run
        self._ticks = ticks
        self._checkpoint = Checkpoints(run).load()
        self._policies = self._checkpoint.policies
        self._stats = RunStats(self._checkpoint.steps if steps is None else steps)
        self._has_ended = threading.Event()
        self.has_stepped = threading.Event()

    def __enter__(self):
        with contextlib.ExitStack() as exits:
            exits.enter_context(announced(self._run))
            playable = game_of_run(self._run, None, 0, False, {"workers": 0}, EventLog())
            write_config(self._run, playable.settings)
            evaluator = exits.enter_context(open_evaluator(playable, 1, EventLog()))
            thread = threading.Thread(target=self._play, args=(evaluator,))
            thread.start()
            exits.callback(thread.join)
            self._exits = exits.pop_all()
        return self

    def __exit__(self, *_):
        self._has_ended.set()
        self._exits.close()

    def learn(self, steps, action):
        self._policies = {"main": favouring(self._policies["main"], action)}
        self._stats.steps = steps

    def _play(self, evaluator):
        game = evaluator.game
        stored = evaluator.lineup({})
        job = replace(evaluator.job(stored, sample=True), ticks=self._ticks)
        rollouts = game.rollouts(job, 1, 0, (0,))
        training = SimpleNamespace(
            game=game,
            settings=game.settings,
            setup=SimpleNamespace(path=self._run, stats=self._stats, stop=False),
            copies=SimpleNamespace(job=job),
            learners=SimpleNamespace(spec=game.spec, trained=["main"], policies=lambda: self._policies, critics=dict),
        )
        hook = FeedHook(training, SimpleNamespace(stage=SimpleNamespace(state=StageState)))
        while not self._has_ended.wait(0.05):
            hook.before_rollout()
            self._stats.steps = max(1, self._stats.steps)
            self.has_stepped.set()
            hook.after_update(rollouts.next(evaluator.request(job, stored)), {})
        hook.close()
