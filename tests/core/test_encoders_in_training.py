"""Lists, windows and custom encoders with every learner, and what becomes of them on resume."""

import subprocess
import sys

import numpy as np
import pytest
from agents.team_games import Meet
from core.encoders import Gated, Pooled
from export.rig import box, ordered
from games import Picture, Remember, Signal
from gymnasium import spaces
from helpers import lines

import rollcage
from rollcage.runs.checkpoints import Checkpoints

QUICK = {"workers": 0, "quiet": True}
SHORT = QUICK | {"envs": 2, "ppo": {"rollout": 8, "epochs": 1}}


class FourLamps(Signal):
    """A list, a window and a vector each show one lamp, and nothing shows the last. Without one, 3/4 is the best."""

    observation_space = ordered(crowd=spaces.Sequence(box(2)), window=box(70, 2), flag=box(2))
    action_space = spaces.Discrete(4)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.lamp = int(self.np_random.integers(4))
        return self.show(), {}

    def next_lamp(self):
        return self.lamp

    def show(self):
        rng = self.np_random
        crowd = [np.float32([rng.random(), -1]) for _ in range(rng.integers(3))]
        if self.lamp == 0:
            crowd.insert(rng.integers(len(crowd) + 1), np.float32([rng.random(), 1]))
        window = rng.uniform(-0.1, 0.1, (70, 2)).astype(np.float32)
        window[-1, 0] = 1 if self.lamp == 1 else -1
        return {"crowd": tuple(crowd), "window": window, "flag": np.float32([self.lamp == 2, 0])}


class FourDials(FourLamps):
    """Each lamp is a corner of a square, to be pointed at."""

    action_space = box(2)

    def grade(self, action):
        return float(np.all((action > 0) == divmod(self.lamp, 2)))


class Filmed(FourLamps):
    """With a picture of the turn, and a reward of up to 1 a turn."""

    observation_space = ordered(**FourLamps.observation_space.spaces, picture=Picture.observation_space)

    def show(self):
        picture = np.zeros((36, 36, 3), np.uint8)
        picture[self.turn] = 220
        return super().show() | {"picture": picture}

    def grade(self, action):
        return self.turns * super().grade(action)


class Keyed(Signal):
    observation_space = ordered(lamp=Signal.observation_space)

    def show(self):
        return {"lamp": super().show()}


class Grown(Keyed):
    observation_space = ordered(armour=box(2), lamp=Signal.observation_space)

    def show(self):
        return super().show() | {"armour": self.np_random.random(2, np.float32)}


def score(run, env=None):
    return rollcage.evaluate(run, episodes=40, env=env, workers=0).mean_return


def own(**encoders):
    return {"net.encoders": encoders}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("algo", "env", "gamma", "least"), [("dqn", FourLamps, None, 0.9), ("sac", FourDials, 0, 0.98)]
)
def test_replay_holds_lists_windows_and_the_input_of_a_custom_encoder(tmp_path, algo, env, gamma, least):
    """No action changes what follows and the turn is hidden, so bootstrapping only adds noise, which slows SAC."""
    settings = QUICK | own(flag=Gated()) | {"max_items": 3, algo: {"start_steps": 200, "batch": 32, "gamma": gamma}}
    run = rollcage.train(env, algo, 2500, tmp_path, **settings)
    assert score(run) >= least
    assert rollcage.export_policy(run, tmp_path / "policy.onnx").exists()


@pytest.mark.slow
def test_they_are_recorded_and_cloned_with_memory_and_the_clone_resumes(tmp_path):
    settings = QUICK | own(flag=Gated) | {"max_items": 3, "net.memory": "gru"}
    teacher = rollcage.train(FourLamps, steps=6000, out=tmp_path / "teacher", ppo={"rollout": 32}, **settings)
    rollcage.evaluate(teacher, episodes=100, record=tmp_path / "data", workers=0)
    clone = rollcage.train(
        FourLamps, "bc", out=tmp_path / "clone", data=tmp_path / "data", bc={"epochs": 2}, **settings
    )
    assert score(rollcage.resume(clone, bc={"epochs": 30}, quiet=True)) >= 0.95


@pytest.mark.slow
def test_dreamer_learns_to_predict_them_and_draws_an_image_that_a_custom_encoder_reads(tmp_path):
    dreamer = {"batch": 8, "length": 8, "imagined": 8, "horizon": 3, "train_ratio": 15, "lr": 2e-3}
    settings = QUICK | own(flag=Gated(), picture=Pooled()) | {"max_items": 3, "device": "cpu", "dreamer": dreamer}
    run = rollcage.train(Filmed, "dreamer", 3200, tmp_path, **settings)
    assert score(run) >= 0.9 * Filmed.turns
    losses = [line["dreamer/decoder_loss"] for line in lines(tmp_path / "metrics.jsonl") if "dreamer/kl" in line]
    assert losses[-1] < losses[0] / 2
    assert any((tmp_path / "pictures").iterdir())
    assert rollcage.export_policy(run, tmp_path / "policy.onnx").exists()


@pytest.mark.slow
def test_memory_trains_through_a_custom_encoder(tmp_path):
    settings = QUICK | own(obs=Gated()) | {"net.memory": "gru", "net.frame_stack": 2, "ppo.rollout": 32}
    assert score(rollcage.train(Remember, steps=12_000, out=tmp_path, **settings)) >= 0.95


@pytest.mark.slow
def test_a_custom_encoder_keeps_its_weights_when_the_game_gains_a_key_and_the_key_may_have_one(tmp_path):
    first = rollcage.train(Keyed, steps=4000, out=tmp_path / "first", ppo={"rollout": 32}, **QUICK, **own(lamp=Gated()))
    settings = SHORT | {"start_from": first.path, "ppo.lr": 1e-9}
    second = rollcage.train(Grown, steps=16, out=tmp_path / "second", **settings)
    assert score(second) == 1
    third = rollcage.train(Grown, steps=16, out=tmp_path / "third", **settings, **own(lamp=Gated(), armour=Gated(4)))
    assert score(third) == 1
    [policy] = Checkpoints(third.path).load().policies.values()
    assert policy.arrays["encoder.0.w"].shape == (2, 8)
    assert policy.arrays["encoder.0.w"].std() > 0.1, "the new encoder starts from its own init"


@pytest.mark.slow
def test_a_central_critic_reads_what_a_custom_encoder_does(tmp_path):
    run = rollcage.train(Meet, steps=64, out=tmp_path, **SHORT, **own(obs=Gated()), **{"ppo.central_critic": True})
    assert np.isfinite(lines(run.path / "metrics.jsonl")[-1]["ppo/value_loss"])


@pytest.mark.slow
def test_a_run_needs_its_encoders_file_only_to_begin(tmp_path):
    file = tmp_path / "passing_nets.py"
    file.write_text("from core.encoders import Gated\n")
    (tmp_path / "run.yaml").write_text("env: games:Signal\nnet: {encoders: {obs: passing_nets.py:Gated}}")
    run = rollcage.train(tmp_path / "run.yaml", steps=16, out=tmp_path / "run", **SHORT | {"workers": 1})
    file.unlink()
    assert rollcage.resume(run, 32, quiet=True).steps == 32
    play = "import sys, rollcage; rollcage.load(sys.argv[1]).act([0, 1, 0]); assert 'jax' not in sys.modules"
    subprocess.run([sys.executable, "-c", play, run.path], check=True)


@pytest.mark.slow
def test_a_run_resumes_without_its_encoders_object_but_its_config_asks_for_it(tmp_path):
    run = rollcage.train(Signal, steps=16, out=tmp_path / "run", **SHORT, **own(obs=Gated(4)))
    assert rollcage.resume(run, 32, quiet=True).steps == 32
    with pytest.raises(rollcage.InputError, match=r"net\.encoders\.obs was a Python object"):
        rollcage.train(run.path / "config.yaml", out=tmp_path / "again")


@pytest.mark.slow
def test_check_names_each_encoder():
    result = rollcage.check(FourLamps, seconds=1, **own(flag=Gated))
    [line] = [finding.message for finding in result.findings if finding.topic == "network"]
    assert line.startswith("crowd: set of up to 32, window: series (70 rows of 2), flag: Gated (2 → 16)")


@pytest.mark.parametrize(
    ("encoder", "message"),
    [("cnn", "one of mlp, image.*file.py:Name"), (3, "can't be 3"), ("nowhere.py:Mine", "There is no file")],
)
def test_what_names_no_encoder_is_refused(tmp_path, encoder, message):
    with pytest.raises(rollcage.InputError, match=message):
        rollcage.train(Signal, out=tmp_path, **QUICK, **own(obs=encoder))
