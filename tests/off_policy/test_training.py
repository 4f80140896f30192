import subprocess

import numpy as np
import pytest
from games import Remember
from gymnasium import spaces
from helpers import cli, command, game, lines, wait_until
from off_policy.goal_games import Archer, Echo, Reach, SliderVault, Vault, scripted_episodes

import rollcage
from rollcage.runs.checkpoints import Checkpoints

SMALL = {"workers": 0, "quiet": True, "net.hidden": [32, 32]}


def score(run):
    return rollcage.evaluate(run, episodes=40, workers=0).mean_return


def test_dqn_learns_from_stacked_frames_with_masks_and_resumes_as_if_never_stopped(tmp_path):
    settings = SMALL | {"net.frame_stack": 2, "dqn.start_steps": 200}
    run = rollcage.train(Echo, "dqn", 2000, tmp_path, **settings)
    assert (score(run), run.faults) == (1, 0)
    before = lines(tmp_path / "metrics.jsonl")[-1]
    assert score(rollcage.resume(run, 2112, quiet=True)) == 1
    after = lines(tmp_path / "metrics.jsonl")[-1]
    assert (
        after["dqn/updates"] == before["dqn/updates"] + 16
        and after["dqn/replay_rows"] == before["dqn/replay_rows"] + 96
    )


def test_sac_learns_choices_and_bounded_and_unbounded_reals_together_and_exports(tmp_path):
    run = rollcage.train(Archer, "sac", 2500, tmp_path, sac={"start_steps": 200}, **SMALL)
    assert score(run) > 0.97
    assert rollcage.export_policy(run, tmp_path / "policy.onnx").stat().st_size


@pytest.mark.parametrize(
    ("env", "settings", "message"),
    [
        (Archer, {"algo": "dqn"}, "action 'draw'.*\n.*--algo sac"),
        (Echo, {"algo": "sac"}, "only choices.\n.*--algo dqn"),
        (Echo, {"algo": "dqn", "dqn.replay_steps": 500}, "Raise it to 4,000"),
        (Echo, {"algo": "dqn", "sac.batch": 8}, "no effect"),
        (Echo, {"algo": "dqn", "bc.epochs": 8}, "no effect"),
        (Echo, {"algo": "dqn", "bc.min_return": 1}, "Give --data"),
        (Vault, {"algo": "dqn", "data": [rollcage.Episode([[0, 12], [1, 11]], [0])]}, "needs a finite reward"),
        (Vault, {"algo": "dqn", "data": [rollcage.Episode([[0, 12]], [0], [1])]}, "final observation"),
    ],
)
def test_what_cannot_work_is_refused_with_what_would(tmp_path, env, settings, message):
    with pytest.raises(rollcage.InputError, match=message):
        rollcage.train(env, out=tmp_path / "run", **SMALL | settings)
    assert not (tmp_path / "run").exists()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("algo", "env"), [("dqn", Vault), ("sac", SliderVault)])
def test_demonstrations_teach_what_chance_never_finds(tmp_path, algo, env, seed):
    data = list(scripted_episodes(env(), 10))
    assert score(rollcage.train(env, algo, 5000, tmp_path / "shown", data=data, seed=seed, **SMALL)) == 1
    assert score(rollcage.train(env, algo, 5000, tmp_path / "alone", seed=seed, **SMALL)) == 0


@pytest.mark.slow
def test_dreamer_replays_demonstrations(tmp_path):
    run = rollcage.train(Vault, "dreamer", 3000, tmp_path, data=scripted_episodes(Vault(), 20), workers=0, quiet=True)
    assert rollcage.evaluate(run, episodes=40, sample=False).mean_return == 1


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_hindsight_reaches_goals_that_chance_does_not(tmp_path, seed):
    settings = {"seed": seed, "quiet": True, "workers": 1}
    assert score(rollcage.train(Reach, "sac", 8000, tmp_path / "with", **settings)) >= 0.9
    assert score(rollcage.train(Reach, "sac", 8000, tmp_path / "without", sac={"hindsight": 0}, **settings)) <= 0.2


@pytest.mark.slow
def test_a_killed_run_resumes_with_replay_and_weights_in_step(tmp_path):
    env = game("Echo", "off_policy/goal_games.py")
    settings = ["--set", "checkpoint.every_seconds=0", "--set", "net.frame_stack=2"]
    process = subprocess.Popen(command("train", env, "--algo", "dqn", "--steps", 10**6, "--out", tmp_path, *settings))
    try:
        wait_until(lambda: any(line["steps"] > 2000 for line in lines(tmp_path / "metrics.jsonl")))
    finally:
        process.kill()
        process.wait()
    steps = Checkpoints(tmp_path).load().steps
    cli("resume", tmp_path, "--steps", steps + 640)
    saved = Checkpoints(tmp_path).load(for_training=True)
    # Each episode has two steps and three rows. The chunk with the 1,000th transition is the first to be learned from.
    assert saved.state.learners.details["main"]["replay"]["log"]["end"] == saved.steps * 3 // 2
    assert saved.training["main"]["adam.critic.count"] == (saved.steps - 960) / 4


class RememberedDial(Remember):
    """Turn the dial to the lamp that was lit."""

    action_space = spaces.Box(0, 2, (1,), np.float32)

    def grade(self, action):
        return super().grade(round(float(action[0])))


@pytest.mark.parametrize(
    ("env", "algo", "memory"),
    [
        (Remember, "dqn", "linear"),
        pytest.param(Remember, "dqn", "gru", marks=pytest.mark.slow),
        pytest.param(RememberedDial, "sac", "lstm", marks=pytest.mark.slow),
    ],
)
def test_memory_is_learned_from_replay_and_survives_a_resume_and_an_export(tmp_path, env, algo, memory):
    """Without memory, a third is the most that it could score."""
    settings = {"net.memory": memory, "net.memory_size": 16, algo: {"start_steps": 200, "sequence": 4, "batch": 60}}
    run = rollcage.train(env, algo, 2000, tmp_path / "run", record=True, **SMALL | settings)
    assert score(run) == 1
    if memory == "lstm":
        assert score(rollcage.resume(run, 2100, quiet=True)) == 1
        assert rollcage.export_policy(run, tmp_path / "policy.onnx").stat().st_size
        shown = rollcage.train(env, algo, 400, tmp_path / "shown", data=run.path, **SMALL | settings)
        assert lines(shown.path / "metrics.jsonl")[-1]["sac/updates"]
