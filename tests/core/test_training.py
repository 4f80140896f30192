import shutil
import signal
import subprocess
import sys

import gymnasium as gym
import numpy as np
import pytest
from core.signs import Sign
from games import Dial, Picture, Remember, Signal
from helpers import cli, cli_json, command, game, lines, wait_until
from tensorboardX.proto.event_pb2 import Event

import rollcage
from rollcage.runs.checkpoints import Checkpoints

QUICK = {"workers": 0, "quiet": True, "ppo": {"rollout": 64}}


def weights(run):
    return rollcage.load(run)._saved.arrays


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    out = tmp_path_factory.mktemp("runs") / "a run"
    return out, cli("train", game("Signal"), "--steps", "1e4", "--set", "ppo.rollout=64", "--out", out, "--json")


@pytest.fixture
def run(trained, tmp_path):
    return shutil.copytree(trained[0], tmp_path / "moved")


def test_the_path_is_printed_first_and_last(trained):
    out, done = trained
    messages = done.stderr.splitlines()
    assert messages[0] == f"Run: {out}" and messages[-1] == f"Next: rollcage eval '{out}'"


def test_a_moved_run_plays_from_any_folder(run):
    assert cli_json("eval", ".", "--episodes", 11, cwd=run)["returns"] == pytest.approx([1] * 11)
    assert rollcage.evaluate(run, best=True, workers=0).mean_return == pytest.approx(1)


def test_a_loaded_policy_needs_neither_jax_nor_the_game(run):
    code = "import sys, rollcage; action, _ = rollcage.load(sys.argv[1]).act([0, 0, 1]); "
    code += "print(action, {'jax', 'gymnasium'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code, run], text=True).strip() == "2 set()"


def test_metrics_reach_both_logs(run):
    reports = lines(run / "metrics.jsonl")
    wanted = {
        "mean_return",
        "mean_length",
        "ppo/kl",
        "ppo/entropy",
        "ppo/explained_variance",
        "time/game",
        "time/learning",
    }
    assert wanted <= reports[-1].keys() and reports[-1]["mean_length"] == 5
    data, events = next((run / "tensorboard").iterdir()).read_bytes(), []
    while data:
        size = int.from_bytes(data[:8], "little")
        events, data = [*events, Event.FromString(data[12 : 12 + size])], data[16 + size :]
    assert events[-1].step == reports[-1]["steps"] and wanted <= {value.tag for value in events[-1].summary.value}


def test_config_repeats_the_run_with_any_number_of_workers(run, tmp_path):
    again = rollcage.train(run / "config.yaml", out=tmp_path / "again", workers=0, quiet=True)
    other = rollcage.train(run / "config.yaml", out=tmp_path / "other", workers=0, quiet=True, seed=1)
    for key, array in weights(run).items():
        np.testing.assert_allclose(weights(again)[key], array, atol=1e-4)
    assert not np.allclose(weights(other)["actor.0.w"], weights(run)["actor.0.w"], atol=1e-2)


def test_resume_carries_on_every_part_of_the_state(run):
    before = Checkpoints(run).load(for_training=True)
    result = rollcage.resume(run, before.steps + 1, workers=0, quiet=True, ppo={"lr": 0})
    after = Checkpoints(run).load(for_training=True)
    assert result.steps == before.steps + 512 and result.episodes == before.state.stats.episodes + 96
    assert np.array_equal(after.policies["main"].arrays["actor.0.w"], before.policies["main"].arrays["actor.0.w"])
    assert np.array_equal(after.training["main"]["critic.0.w"], before.training["main"]["critic.0.w"])
    assert after.training["main"]["adam.count"] == before.training["main"]["adam.count"] + 10 * 512 // 64
    assert weights(run)["encoder.stats.0.count"] == weights(run)["returns.samples"] == result.steps
    assert after.state.learners.details != before.state.learners.details
    steps = [report["steps"] for report in lines(run / "metrics.jsonl")]
    assert steps == sorted(set(steps)) and steps[-1] == result.steps


def test_clipping_can_be_turned_on_at_a_resume(run):
    wild, edge = np.float32([-50, 0, 0]), np.float32([0, 0, 0])

    def draws(obs):
        return rollcage.load(run, seed=0).act([obs] * 200, deterministic=False)[0].tolist()

    assert draws(wild) != draws(edge)
    rollcage.resume(run, 11_000, out_of_bounds="clip", quiet=True)
    assert draws(wild) == draws(edge)


def test_resuming_a_finished_run_says_so(run, capsys):
    assert rollcage.resume(run).steps == 10_240 and "Already at 10,240 steps" in capsys.readouterr().err
    with pytest.raises(rollcage.InputError, match="can't change on resume"):
        rollcage.resume(run, 20_000, net={"hidden": [8]})
    with pytest.raises(rollcage.InputError, match="resume"):
        rollcage.train(Signal, out=run)


class Board(Sign):
    observation_space = gym.spaces.MultiBinary((4, 4, 2))

    def show(self):
        return np.full((4, 4, 2), self.sign % 2, np.int8)


@pytest.mark.parametrize("env, own, other", [(Signal, "tanh", "relu"), (Board, "relu", "tanh")])
def test_a_resume_may_spell_out_the_activation_that_the_game_got_and_no_other(env, own, other, tmp_path):
    rollcage.train(env, steps=512, out=tmp_path, **QUICK)
    with pytest.raises(rollcage.InputError, match=f"it is '{own}' in the checkpoint, not '{other}'"):
        rollcage.resume(tmp_path, 512, net={"activation": other})
    assert rollcage.resume(tmp_path, 1024, net={"activation": own}, quiet=True).steps == 1024


def test_an_interrupt_saves_and_exits_130(tmp_path):
    args = "train", game("Signal"), "--steps", 10**9, "--set", "ppo.rollout=64", "--out", tmp_path, "--workers", 1
    with subprocess.Popen(command(*args), stderr=subprocess.DEVNULL) as process:
        wait_until(lambda: lines(tmp_path / "metrics.jsonl"))
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    assert Checkpoints(tmp_path).load().steps == lines(tmp_path / "metrics.jsonl")[-1]["steps"]


def test_a_lambda_trains_in_a_worker_and_another_process_asks_for_its_game(tmp_path):
    run = rollcage.train(lambda: Signal(), out=tmp_path, **QUICK | {"workers": 1}, stop={"mean_return": 0.8})
    assert run.stopped_by == "mean_return" and run.steps < 20_000
    assert "--env" in cli("eval", run.path, status=2).stderr
    assert rollcage.evaluate(run, Signal()).mean_return == pytest.approx(1)


def test_a_time_limit_stops_a_run_and_only_the_latest_checkpoints_stay(tmp_path):
    run = rollcage.train(Signal, steps=10**9, out=tmp_path, **QUICK, stop={"seconds": 0.3})
    assert run.stopped_by == "seconds"
    rollcage.resume(
        run, run.steps + 2048, quiet=True, stop={"seconds": None}, checkpoint={"every_seconds": 0, "keep": 2}
    )
    assert [len(Checkpoints(tmp_path).paths(best)) for best in (False, True)] == [2, 1]


class Crossroads(gym.Env):
    """At the crossroads, stopping earns 1. Walking on earns nothing before the clock runs out, but leads to a mine.

    Episodes also start in the mine (4) and in a swamp (-12), so the next episode's start is a poor guide too.
    """

    observation_space, action_space = gym.spaces.Discrete(3), gym.spaces.Discrete(2)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.place = int(self.np_random.integers(3))
        return self.place, {}

    def step(self, action):
        if self.place == 0 and action == 1:
            return 1, 0.0, False, True, {}
        return 2, (1.0, 4.0, -12.0)[self.place], True, False, {}


def test_a_truncation_is_worth_what_would_have_followed(tmp_path):
    assert rollcage.load(rollcage.train(Crossroads, steps=10_000, out=tmp_path, **QUICK)).act(0)[0] == 1


@pytest.mark.parametrize(
    "env, steps, settings",
    [
        (Dial, 25_000, {"ppo.overlap": True, "ppo.lr": 0.01}),
        (Remember, 15_000, {"net.memory": "lstm", "net.memory_size": 16}),
        (Remember, 4_000, {"net.memory": "linear"}),
        (Remember, 15_000, {"net.frame_stack": 4}),
        pytest.param(Picture, 4_000, {"net.features": 32, "ppo.minibatch": 64}, marks=pytest.mark.slow),
    ],
    ids=["mixed actions", "LSTM", "linear memory", "stacked frames", "pixels"],
)
def test_it_reaches_the_best_return(tmp_path, env, steps, settings):
    run = rollcage.train(env, steps=steps, out=tmp_path, **QUICK, **settings)
    assert rollcage.evaluate(run, episodes=40).mean_return >= 0.95


@pytest.mark.slow
@pytest.mark.parametrize(
    "env, steps, least", [("CartPole-v1", 200_000, 475), ("Acrobot-v1", 300_000, -100), ("Pendulum-v1", 400_000, -250)]
)
def test_the_defaults_solve_classic_control(tmp_path, env, steps, least):
    assert rollcage.evaluate(rollcage.train(env, steps=steps, out=tmp_path), episodes=50).mean_return >= least
