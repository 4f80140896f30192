"""Exports are run here on ONNX Runtime, by the names in docs/export.md, beside `rollcage.load`."""

import json
import os
import subprocess
import sys
import zipfile

import games
import numpy as np
import onnx
import onnxruntime
import pytest
from export.rig import CASES, MIXED, THREE, assert_same_distribution, box, ordered, pixels, saved_run
from formats.stored import FIXTURES
from gymnasium import spaces
from gymnasium.vector.utils import batch_space
from helpers import invoke, invoke_json

import rollcage
from rollcage.export import onnx_writer


def named(prefix, value):
    if not isinstance(value, dict | tuple):
        return {prefix: value}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return {name: leaf for key, part in parts for name, leaf in named(f"{prefix}/{key}", part).items()}


def run_model(file, inputs):
    session = onnxruntime.InferenceSession(file)
    return dict(zip((each.name for each in session.get_outputs()), session.run(None, inputs), strict=True))


def samples(space, count=12):
    many = batch_space(space, count)
    many.seed(0)
    return many


@pytest.mark.parametrize("case", CASES)
def test_the_model_acts_as_the_policy_does_step_after_step(case, tmp_path):
    observation, action, settings = CASES[case]
    run = saved_run(tmp_path, observation, action, **settings)
    file, policy, source = rollcage.export_policy(run, run / "a.onnx"), rollcage.load(run), samples(observation)
    state, seen = None, set()
    carried = {
        each.name: np.zeros([12, *each.shape[1:]], each.type[7:-1].replace("float", "float32"))
        for each in onnxruntime.InferenceSession(file).get_inputs()
        if each.name.startswith("state/")
    }
    for _ in range(4):
        obs = source.sample()
        if case == "clipping":
            obs = {key: value * 3 for key, value in obs.items()}
        outputs = run_model(file, named("obs", obs) | carried)
        expected, state = policy.act(obs, state, batched=True)
        carried = {name: outputs.pop(f"next_{name}") for name in carried}
        assert outputs.keys() == named("action", expected).keys()
        for name, array in named("action", expected).items():
            assert (outputs[name].dtype, outputs[name].shape) == (array.dtype, array.shape)
            np.testing.assert_allclose(outputs[name], array, atol=1e-4)
            seen |= {row.tobytes() for row in array}
        assert samples(action).contains(expected)
    assert len(seen) > 1, "a policy that always does the same would hide mistakes"


def test_a_float32_policy_has_no_float64_inside(tmp_path):
    model = onnx.load(rollcage.export_policy(saved_run(tmp_path, box(3), MIXED), tmp_path / "a.onnx"))
    assert onnx.TensorProto.DOUBLE not in {constant.data_type for constant in model.graph.initializer}
    assert (model.opset_import[0].version, model.ir_version) == (17, 8)


@pytest.mark.parametrize("in_observation", [True, False])
def test_only_legal_actions_come_out(in_observation, tmp_path):
    legal = np.eye(6, dtype=bool)
    observation = ordered(board=box(4), **{"action_mask": spaces.MultiBinary(6)} if in_observation else {})
    run = saved_run(tmp_path, observation, spaces.Discrete(6), masked=True)
    inputs = {"obs/action_mask": legal.astype(np.int8)} if in_observation else {"mask": legal}
    outputs = run_model(
        rollcage.export_policy(run, run / "a.onnx"), inputs | {"obs/board": np.ones((6, 4), np.float32)}
    )
    assert outputs["action"].tolist() == list(range(6))


def test_a_trained_policy_wins_its_game_from_the_file(tmp_path):
    run = rollcage.train(games.Dial, steps=12_000, out=tmp_path / "run", workers=0, quiet=True)
    answer = invoke_json("export", run.path, "--to", tmp_path / "new folder" / "dial.onnx", "--best")
    assert list(answer)[:4] == ["file", "target", "inputs", "outputs"]
    assert answer["inputs"] == {"obs": "float32 [batch, 3]"}
    outputs = run_model(answer["file"], {"obs": np.eye(3, dtype=np.float32)})
    assert outputs["action/lamp"].tolist() == [1, 2, 3]
    expected, _ = rollcage.load(run, best=True).act(np.eye(3))
    np.testing.assert_allclose(outputs["action/volts"], expected["volts"], atol=1e-4)


@pytest.mark.parametrize("target", ["generic", "godot"])
@pytest.mark.parametrize("action", [THREE, box(2)], ids=["choice", "number"])
def test_a_model_that_differs_is_not_written_over_an_earlier_one(target, action, tmp_path, monkeypatch):
    file = rollcage.export_policy(saved_run(tmp_path, box(3), action), tmp_path / "a.onnx", target)
    before = file.read_bytes()
    monkeypatch.setitem(onnx_writer._OPERATORS, "tanh", "Sigmoid")
    with pytest.raises(rollcage.RunError, match="differs from the policy"):
        rollcage.export_policy(tmp_path, file, target)
    assert file.read_bytes() == before


RELEASED = [each for file in sorted(FIXTURES.glob("onnx-*.json")) for each in json.loads(file.read_text())]
MADE_UP = {
    "plain": {},
    "masked": {"masked": True},
    "sampling": {"deterministic": False},
    "agents": {"agents": ("a", "b")},
}


@pytest.mark.parametrize("released", RELEASED, ids=lambda released: f"{released['run']}-{released['target']}")
def test_a_model_has_the_inputs_and_outputs_that_a_release_gave_it(released, tmp_path):
    if released["run"] in MADE_UP:
        saved_run(tmp_path, ordered(rays=box(2, 3), speed=box(1)), MIXED, **MADE_UP[released["run"]])
    else:
        zipfile.ZipFile(FIXTURES / f"{released['run']}.zip").extractall(tmp_path)
    session = onnxruntime.InferenceSession(rollcage.export_policy(tmp_path, tmp_path / "a.onnx", released["target"]))
    assert [[each.name, each.type, each.shape] for each in session.get_inputs()] == released["inputs"]
    assert [[each.name, each.type, each.shape] for each in session.get_outputs()] == released["outputs"]


def test_noise_makes_the_model_sample_as_the_policy_does_and_its_doc_string_says_so(tmp_path):
    run = saved_run(tmp_path, box(3), ordered(tool=spaces.Discrete(4), turn=box(1)))
    file = rollcage.export_policy(run, run / "a.onnx", deterministic=False)
    assert 'Give "noise" 6 fresh uniform numbers' in onnx.load(file).doc_string
    obs = np.zeros((20_000, 3), np.float32)
    outputs = run_model(file, {"obs": obs, "noise": np.random.default_rng(0).random((len(obs), 6), np.float32)})
    assert_same_distribution(run, outputs["action/tool"], outputs["action/turn"])


def test_one_of_several_policies_must_be_named(tmp_path):
    run = saved_run(tmp_path, box(3), box(1), names=("cat", "mouse"))
    with pytest.raises(rollcage.InputError, match="cat, mouse"):
        rollcage.export_policy(run, run / "a.onnx")
    obs = np.zeros((1, 3), np.float32)
    outputs = run_model(rollcage.export_policy(run, run / "a.onnx", policy="mouse"), {"obs": obs})
    np.testing.assert_allclose(outputs["action"], rollcage.load(run, "mouse").act(obs)[0], atol=1e-5)


def test_mistaken_arguments_are_refused(tmp_path, monkeypatch):
    run = saved_run(tmp_path, box(3), THREE)
    with pytest.raises(rollcage.InputError, match="Did you mean 'godot'"):
        rollcage.export_policy(run, run / "a.onnx", "gadot")
    with pytest.raises(rollcage.InputError, match=r"ends in .*\.onnx"):
        rollcage.export_policy(run, run / "config.yaml")
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(rollcage.InputError, match="'onnx' extra"):
        rollcage.export_policy(run, run / "a.onnx")


def godot_outputs(run, obs):
    inputs = {key: np.float32(value).reshape(1, -1) for key, value in obs.items()} | {"state_ins": np.float32([1])}
    outputs = run_model(rollcage.export_policy(run, run / "a.onnx", "godot"), inputs)
    assert list(outputs) == ["output", "state_outs"]
    return outputs["output"][0]


def test_godot_gets_mixed_actions_in_declared_order_with_padded_means(tmp_path):
    observation = ordered(rays=box(2, 3), unused=box(2))
    run = saved_run(tmp_path, observation, MIXED, net={"encoders": {"unused": "skip"}})
    observation.seed(0)
    for obs in (observation.sample() for _ in range(5)):
        row, (action, _) = godot_outputs(run, obs), rollcage.load(run).act(obs)
        assert len(row) == 2 * 2 + 2 + 2 * 1 + 4
        np.testing.assert_allclose([*row[:2], row[6]], [*action["turn"], *action["aim"]], atol=1e-5)
        assert (row[4:6].argmax(), row[8:].argmax()) == (action["jump"], action["tool"])
        assert row[4:6].max() > 0 and row[8:].max() > 0
    assert onnxruntime.InferenceSession(run / "a.onnx").get_outputs()[0].shape == ["batch", 12]


def test_godot_gets_only_means_when_every_action_is_continuous(tmp_path):
    run, obs = saved_run(tmp_path, box(3), ordered(b=box(2), a=box(1, low=0))), np.float32([0.1, 0.9, -0.4])
    action, _ = rollcage.load(run).act(obs)
    np.testing.assert_allclose(godot_outputs(run, {"obs": obs}), [*action["b"], *action["a"]], atol=1e-5)


def test_godot_can_never_sample_a_masked_action(tmp_path):
    run = saved_run(tmp_path, ordered(obs=box(2), action_mask=box(3, low=0)), THREE, masked=True)
    assert (np.exp(godot_outputs(run, {"obs": [0, 0], "action_mask": [1, 0, 1]})) > 0).tolist() == [True, False, True]


LAUNCH = """
import sys, numpy as np, onnxruntime
session = onnxruntime.InferenceSession(sys.argv[1])
inputs = {"obs": np.zeros((1, 3), np.float32), "state_ins": np.ones(1, np.float32)}
np.save(sys.argv[2], [session.run(["output", "state_outs"], inputs)[0][0] for _ in range(20_000)])
"""


def test_godots_model_samples_by_itself_and_differently_at_each_launch(tmp_path):
    run = saved_run(tmp_path, box(3), ordered(tool=spaces.Discrete(4), turn=box(1)), deterministic=False)
    file = rollcage.export_policy(run, run / "a.onnx", "godot")
    python = os.environ.get("ONNXRUNTIME_1_15_PYTHON", sys.executable)
    for name in ("first.npy", "second.npy"):
        subprocess.run([python, "-c", LAUNCH, file, run / name], check=True)
    rows = np.load(run / "first.npy")
    assert_same_distribution(run, rows[:, :4].argmax(1), rows[:, 4:5])
    assert ((np.exp(rows[:, :4]) > 0).sum(1) == 1).all(), "a plugin that samples again must get the same choice"
    assert (rows[:20] != np.load(run / "second.npy")[:20]).any()


def test_a_model_that_is_not_ours_is_kept(tmp_path):
    run = saved_run(tmp_path / "run", box(3), THREE)
    file = rollcage.export_policy(run, tmp_path / "a.onnx")
    model = onnx.load(rollcage.export_policy(run, file, "godot"))
    model.producer_name = "pytorch"
    for content in (model.SerializeToString(), b"\xff notes"):
        file.write_bytes(content)
        with pytest.raises(rollcage.InputError, match="Rollcage didn't write it"):
            rollcage.export_policy(run, file)
        assert file.read_bytes() == content


def test_the_stock_export_flag_refuses_a_model_that_is_not_ours_before_training(tmp_path):
    (tmp_path / "ai.onnx").write_text("theirs")
    done = invoke("train", "CartPole-v1", "--steps", 1, "--onnx_export_path", "ai", status=2, cwd=tmp_path)
    assert "Rollcage didn't write it" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["ai.onnx"]


@pytest.mark.parametrize(
    ("observation", "action", "options", "reason"),
    [
        (box(3), THREE, {"net.memory": "lstm"}, "net.memory=none"),
        (box(3), THREE, {"net.frame_stack": 2}, "net.frame_stack=1"),
        (box(3), THREE, {"masked": True}, "action masks"),
        (box(3), THREE, {"agents": ("a", "b")}, "which agent"),
        (ordered(camera_2d=pixels(36, 36, 3)), THREE, {}, "'camera_2d' is a camera image"),
        (ordered(room=THREE), THREE, {}, "'room' is one integer"),
        (ordered(output=box(2)), THREE, {}, "Rename it"),
        (ordered(a=ordered(b=box(2))), THREE, {}, "flat dictionary"),
        (box(3), box(1, high=2), {}, "within ±1"),
        (box(3), spaces.Discrete(3, start=1), {}, "choices from 0"),
    ],
)
def test_what_the_godot_plugin_cannot_run_is_refused(observation, action, options, reason, tmp_path):
    with pytest.raises(rollcage.InputError, match=f"(?s){reason}.*--to policy.gd"):
        rollcage.export_policy(saved_run(tmp_path, observation, action, **options), tmp_path / "a.onnx", "godot")
    assert not (tmp_path / "a.onnx").exists()


REPLAY = """
import sys, numpy as np, onnxruntime
assert onnxruntime.__version__ == "1.15.1"
np.savez(sys.argv[3], *onnxruntime.InferenceSession(sys.argv[1]).run(None, dict(np.load(sys.argv[2]))))
"""


@pytest.mark.skipif("ONNXRUNTIME_1_15_PYTHON" not in os.environ, reason="needs a Python with onnxruntime==1.15.1")
@pytest.mark.parametrize("case", [*CASES, "godot"])
def test_the_godot_plugins_runtime_gives_the_same_answers(case, tmp_path):
    for_godot = ordered(rays=box(7), action_mask=box(6, low=0), map=box(5, 5, 2)), MIXED, {"out_of_bounds": "clip"}
    observation, action, settings = CASES.get(case, for_godot)
    run, obs = saved_run(tmp_path, observation, action, **settings), samples(observation).sample()
    file = rollcage.export_policy(run, run / "a.onnx", "godot" if case == "godot" else "generic")
    if case == "godot":
        inputs = {key: value.reshape(12, -1) for key, value in obs.items()} | {"state_ins": np.ones(12, np.float32)}
    else:
        inputs = named("obs", obs) | named("state", rollcage.load(run).act(obs, batched=True)[1] or {})
    np.savez(run / "in.npz", **inputs)
    python = os.environ["ONNXRUNTIME_1_15_PYTHON"]
    subprocess.run([python, "-c", REPLAY, file, run / "in.npz", run / "out.npz"], check=True)
    for old, new in zip(np.load(run / "out.npz").values(), run_model(file, inputs).values(), strict=True):
        np.testing.assert_allclose(old, new, atol=1e-4)
