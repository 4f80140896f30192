import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import jax
import numpy as np
import pytest
from dreamer.arcade import Claw, Dashboard
from helpers import HERE, cli_json, command, game, lines, wait_until

import rollcage
from rollcage.algos.dreamer import algorithm as dreamer
from rollcage.algos.dreamer.learner import DeviceActor, DreamerLearner
from rollcage.algos.interface import Context
from rollcage.errors import InputError
from rollcage.runs.checkpoints import Checkpoints
from rollcage.settings.loading import build_settings
from rollcage.spaces.compile import compile_role
from rollcage.spaces.game import GameSpec

pytestmark = pytest.mark.integration

DASHBOARD, ROLE = (
    game("Dashboard", "dreamer/arcade.py"),
    compile_role(Dashboard.observation_space, Dashboard.action_space),
)
SPEC = GameSpec.of("gymnasium", {"agent": ROLE})
# Tests share these shapes, and so one compiled update. Each rollout of 4 × 8 steps earns 7.5 updates.
QUICK = {"batch": 8, "length": 8, "imagined": 8, "horizon": 3, "rollout": 8, "train_ratio": 15, "lr": 2e-3}
BEFORE_LEARNING = 64  # steps: the third rollout brings the 64th window
ORCHARD = f"{Path(__file__).parents[2] / 'examples/screenshot_game/game.py'}:Orchard"


def train(out, steps, env=DASHBOARD, workers=0, **changes):
    return rollcage.train(
        env, "dreamer", steps, out, workers=workers, device="cpu", quiet=True, dreamer=QUICK | changes
    )


def plan(on_gpu=False, **settings):
    return dreamer.plan(build_settings({"algo": "dreamer", "envs": 4, "device": "cpu"}, settings), SPEC, on_gpu)


def latest(run):
    return Checkpoints(run).load(for_training=True)


def counts(run):
    """Updates made, and rows in replay."""
    checkpoint = latest(run)
    (name,) = checkpoint.trained
    rows = checkpoint.state.learners.details[name]["replay"]["log"]["end"]
    return int(checkpoint.training[name]["optimiser.updates"]), rows


def weights(run):
    return next(iter(latest(run).policies.values())).arrays


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    return train(tmp_path_factory.mktemp("trained"), 1760)


@pytest.mark.slow
def test_it_learns_masked_hybrid_actions_from_a_picture(trained):
    assert rollcage.evaluate(trained.path, episodes=20).mean_return > 0.85


@pytest.mark.slow
def test_the_policy_loads_and_acts_without_jax(trained):
    script = f"""
import sys, numpy as np, rollcage
picture = np.zeros((36, 36, 3), np.uint8)
picture[:, 24:] = 220
obs = dict(picture=picture, turn=0, speed=[1.0], action_mask=[0, 1, 1])
print(rollcage.load({str(trained.path)!r}).act(obs)[0]["lamp"], "jax" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["3", "False"]


@pytest.mark.slow
def test_pictures_show_real_frames_above_what_the_model_makes_of_them(trained):
    from PIL import Image

    sheet = np.asarray(Image.open(max((trained.path / "pictures").glob("predictions-*.png"))), np.float32)
    real, drawn = sheet[:36, :36], sheet[39:75, :36]
    assert np.unique(real).tolist() == [0, 220]
    assert np.abs(real - drawn).mean() < 40  # the average frame is 98 away


def resumed_with_other_copies(earlier, out):
    shutil.copytree(earlier.path, out)
    run = rollcage.resume(out, earlier.steps + 48, envs=3, quiet=True)
    assert run.steps == earlier.steps + 48
    for each in (earlier, run):
        assert counts(each.path) == ((each.steps - BEFORE_LEARNING) * 15 // 64, each.steps + each.episodes)
    return run


@pytest.mark.slow
def test_what_it_has_learned_outlasts_a_resume(trained, tmp_path):
    assert rollcage.evaluate(resumed_with_other_copies(trained, tmp_path / "run"), episodes=20).mean_return > 0.85


@pytest.fixture(scope="module")
def begun(tmp_path_factory):
    return train(tmp_path_factory.mktemp("begun"), 192)


def test_the_train_ratio_and_replay_hold_across_a_resume_with_other_copies(begun, tmp_path):
    assert resumed_with_other_copies(begun, tmp_path / "run").steps == 192 + 48


def test_a_seeded_run_is_the_same_whether_or_not_the_game_runs_during_updates(begun, tmp_path):
    inline, overlapped = weights(begun.path), weights(train(tmp_path, 192, workers=1).path)
    assert all(np.array_equal(inline[name], overlapped[name]) for name in inline)


def test_workers_can_ask_the_trainer_for_actions_and_get_the_same_ones(tmp_path, monkeypatch):
    asked, decide = [], DeviceActor.step

    def checked(actor, *arguments):
        results = decide(actor, *arguments)
        expected = actor.agent.step(np, jax.device_get(actor.params), *arguments)
        asked.append((results, (expected.rows, expected.extras, expected.state), actor.params))
        return results

    monkeypatch.setattr(DeviceActor, "step", checked)
    monkeypatch.setattr(
        DreamerLearner, "device_actor", lambda it: DeviceActor(it.role, it.net_spec, it.policy().arrays)
    )
    rollcage.train(DASHBOARD, "dreamer", 192, tmp_path, envs=3, workers=1, device="cpu", quiet=True, dreamer=QUICK)
    assert len(asked) > 64  # training's, and then those of scoring it
    assert not np.array_equal(asked[0][2]["actor.out.w"], asked[63][2]["actor.out.w"])
    for at_home, in_numpy, _ in asked:
        for ours, theirs in zip(jax.tree.leaves(at_home), jax.tree.leaves(in_numpy), strict=True):
            assert ours == pytest.approx(theirs, abs=1e-4)


def test_an_update_that_is_not_finite_changes_nothing_and_the_slow_critic_trails_a_good_one(tmp_path):
    learner = dreamer.build(Context("agent", ROLE, plan(dreamer=QUICK), 1, (0,), tmp_path))
    rows = np.zeros(9, learner.row_format.row)
    rows["mask"] = True
    learner.sampler.add(rows, np.zeros(9, learner.latent))
    learner._update_once(0.1)  # the warm-up's first learning rate is zero
    before = learner.state()[0]
    assert not learner._update_once(np.inf).is_finite
    assert all(np.array_equal(array, before[name]) for name, array in learner.state()[0].items())
    assert learner._update_once(0.1).is_finite
    after, tiling = learner.state()[0], learner.update.critic_tiling
    slow_before, slow_after = (tiling.from_stored("slow_critic", arrays) for arrays in (before, after))
    moved = tiling.pack(after) - slow_before
    assert np.abs(moved).max() > 1e-3
    assert np.allclose(slow_after - slow_before, 0.02 * moved, atol=2e-7)


def test_a_gpu_gets_the_papers_settings_and_a_cpu_the_small_preset():
    cpu, gpu = (plan(on_gpu).settings.dreamer for on_gpu in (False, True))
    assert (cpu.size, cpu.convolutions) == ("small", "light")
    assert (gpu.size, gpu.convolutions, gpu.imagined, gpu.length, gpu.lr) == ("size12m", "full", 16, 64, 4e-5)


def test_only_the_small_size_with_no_chosen_bonus_gets_an_entropy_target():
    assert plan(steps=5000).settings.dreamer.entropy_target == [(0, 0.9), (3000, 0.8), (5000, 0)]
    assert plan(dreamer={"entropy": 3e-3}).settings.dreamer.entropy_target == 0  # as in an earlier release's config
    assert plan(on_gpu=True).settings.dreamer.entropy_target == 0
    assert plan(steps=5000, start_from="earlier").settings.dreamer.entropy_target == [(0, 0.3), (3000, 0.3), (5000, 0)]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"dreamer.replay_steps": 100}, "at least 640"),
        ({"net.encoders": {"pictrue": "skip"}}, "net.encoders.*Did you mean 'picture'"),
        ({"net.encoders": {"speed": "image"}}, "doesn't suit"),
        ({"dreamer": {"batch": 1024, "imagined": 1024, "length": 1024}}, "would imagine"),
    ],
)
def test_what_it_cannot_do_is_refused_while_planning(settings, message):
    with pytest.raises(InputError, match=message):
        plan(**settings)


def test_asking_for_the_grid_encoder_draws_a_warning(tmp_path, capfd):
    settings = {"workers": 0, "quiet": True, "dreamer": QUICK, "net": {"encoders": {"obs": "grid"}}}
    rollcage.train(game("Board", "dreamer/arcade.py"), "dreamer", 32, tmp_path, **settings)
    assert "reads 'obs' as a vector" in capfd.readouterr().err


def test_the_screenshot_game_can_be_won_from_its_pixels():
    example = runpy.run_path(ORCHARD.removesuffix(":Orchard"))
    with example["Orchard"]() as orchard:
        (screen, _), rewards, over = orchard.reset(seed=3), [], False
        while not over:
            centres = screen[8::16, 8::16, 0]
            apple, basket = (np.argwhere(centres == red)[0, 1] for red in (250, 235))
            screen, reward, over, _, _ = orchard.step(1 + np.sign(apple - basket))
            rewards.append(reward)
    assert rewards == [0, 0, 0, 0, 0, 0, 1] * 5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("env", "changes"),
    [
        (game("LateMask", "dreamer/arcade.py"), {}),
        (game("Picture"), {"convolutions": "full"}),
        (DASHBOARD, {"precision": "bfloat16"}),
    ],
    ids=["a mask that appears late", "full convolutions", "bfloat16"],
)
def test_it_learns(tmp_path, env, changes):
    assert train(tmp_path, 3200, env, **changes).mean_return > 0.85


@pytest.mark.slow
def test_the_defaults_remember_a_cue(tmp_path):
    assert rollcage.train(game("Remember"), "dreamer", 3200, tmp_path, workers=0, quiet=True).mean_return > 0.85


@pytest.mark.slow
@pytest.mark.parametrize("prize", [1.0, 0.001])
def test_the_defaults_steer_towards_a_later_reward_of_any_size(tmp_path, prize):
    run = rollcage.train(Claw, "dreamer", 4000, tmp_path, env_args={"prize": prize}, workers=0, quiet=True)
    assert rollcage.evaluate(run, Claw, episodes=100).mean_return > 0.9 * prize


@pytest.mark.slow
def test_a_killed_run_resumes_with_replay_and_weights_in_step(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(HERE), prepend=os.pathsep)  # the game's file imports `games`
    settings = [f"--set=dreamer.{key}={value}" for key, value in QUICK.items()]
    settings += ["--set=checkpoint.every_seconds=0", "--set=device=cpu", "--workers=1"]
    process = subprocess.Popen(command("train", DASHBOARD, "--algo=dreamer", "--out", tmp_path, *settings))
    try:
        wait_until(lambda: any(line["steps"] > 200 for line in lines(tmp_path / "metrics.jsonl")), 600)
    finally:
        process.kill()
        process.wait()
    done = cli_json("resume", tmp_path, "--steps", latest(tmp_path).steps + 96)
    assert counts(tmp_path) == ((done["steps"] - BEFORE_LEARNING) * 15 // 64, done["steps"] + done["episodes"])
