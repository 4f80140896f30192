"""What a plain call of an export does, and what it refuses to do without."""

import json
import zipfile

import numpy as np
import onnx
import onnxruntime
import pytest
from export.rig import THREE, box, call, change_checkpoint, export_and_run, run_c, run_gdscript, saved_run
from formats.stored import FIXTURES
from helpers import invoke

import rollcage
from rollcage.export.formats import find_format
from rollcage.export.policy import load_step
from rollcage.export.source.syntax import fill

ZEROS = [0, 0, 0]
WIDE = box(1, low=-50, high=50)
AGENTS = ("left", "a b", "a-b", '"\n\\é')


def plain_actions(file):
    if file.suffix != ".h":
        return np.ravel(call(file, [[ZEROS]] * 5))
    loop = """for (int i = 0; i < 5; i++) {
        policy_act(&state, obs, NULL, POLICY_DETERMINISTIC, action);
        printf("%f ", action[0]);
    }"""
    return np.array(run_c(file.parent, loop).stdout.split(), float)


@pytest.mark.parametrize(("stored", "asked"), [(True, None), (False, None), (False, True)])
def test_a_plain_call_acts_as_the_policy_is_stored_unless_the_export_was_told(stored, asked, suffix, tmp_path):
    run = saved_run(tmp_path, box(3), WIDE, deterministic=stored)
    file = export_and_run(run, suffix, deterministic=asked)
    actions = plain_actions(file)
    if stored or asked:
        np.testing.assert_allclose(actions, rollcage.load(run).act(ZEROS, deterministic=True)[0][0], atol=1e-3)
        assert "It takes the likeliest action." in file.read_text()
    else:
        assert len(set(actions)) > 2
        assert "It samples its actions." in file.read_text()


def test_a_file_with_the_wrong_default_is_not_written(suffix, tmp_path, monkeypatch):
    def greedy(template, **values):
        if "deterministic" in values:
            values["deterministic"] = "true"
        return fill(template, **values)

    monkeypatch.setattr(f"{find_format(tmp_path / f'a{suffix}', 'generic').file_class().__module__}.fill", greedy)
    with pytest.raises(rollcage.RunError, match="differs from the policy"):
        export_and_run(saved_run(tmp_path, box(3), WIDE, deterministic=False), suffix)


@pytest.mark.slow
def test_gdscript_agents_that_are_made_together_get_different_samples(tmp_path):
    rollcage.export_policy(saved_run(tmp_path, box(3), box(8), deterministic=False), tmp_path / "policy.gd")
    script = """extends SceneTree
func _init():
	var agents := range(50).map(func(_i): return preload("policy.gd").new())
	print(JSON.stringify(agents.map(func(agent): return agent.act([0, 0, 0]))))
"""
    launches = [json.loads(run_gdscript(tmp_path, script, "--quit").stdout.splitlines()[-1]) for _ in range(2)]
    assert len(np.unique(np.vstack(launches), axis=0)) == 100


def test_the_command_takes_a_checkpoint_and_says_the_way_of_acting_and_the_wrappers(tmp_path):
    run = saved_run(tmp_path, box(3), THREE)
    change_checkpoint(run, {"wrappers": ["gymnasium.wrappers:ClipAction"]}, wrappers=("ClipAction",))
    checkpoint = max((run / "checkpoints").iterdir())
    done = invoke("export", checkpoint, "--to", run / "a.onnx", "--sample")
    assert "It samples its actions." in done.stdout and "noise: float32 [batch, 3]" in done.stdout
    assert "ClipAction" in done.stderr
    assert {each.key: each.value for each in onnx.load(run / "a.onnx").metadata_props} == {
        "rollcage.format": "2",
        "rollcage.target": "generic",
        "rollcage.deterministic": "false",
    }


def test_a_script_refuses_to_act_with_no_mask_if_it_trained_with_one(nested_suffix, tmp_path):
    file = export_and_run(saved_run(tmp_path, box(3), THREE, masked=True), nested_suffix)
    refusal = "This policy trained with masks. Give one, which is all ones if every move is legal."
    assert call(file, [[ZEROS], [ZEROS, True, []], [ZEROS, True, [0, 0, 1]]]) == [refusal, refusal, 2]


def test_c_refuses_with_an_assertion_or_else_by_its_result(tmp_path):
    rollcage.export_policy(saved_run(tmp_path, box(3), THREE, masked=True), tmp_path / "policy.h")
    body = """const unsigned char mask[] = {0, 0, 1};
        printf("%d ", policy_act(&state, obs, mask, 1, action));
        printf("%d ", policy_act(&state, obs, NULL, 1, action));
        printf("%g", action[0]);"""
    done = run_c(tmp_path, body)
    assert done.returncode and "trained with masks" in done.stderr
    assert run_c(tmp_path, body, "-DNDEBUG").stdout == "1 0 2"


OUTSIDE = [-1, 3, 10**6]


@pytest.fixture
def rooms(tmp_path):
    """A run that observes a Discrete(3), and its action when no option is set."""
    run = saved_run(tmp_path, THREE, WIDE)
    step = load_step(run)
    actions = step(np, {"obs": np.arange(4)}, None, {}, None).actions["action"].ravel()
    assert np.abs(actions[:3] - actions[3]).min() > 0.01
    return run, actions[3]


def test_a_source_file_reads_a_discrete_outside_its_space_as_no_option(rooms, suffix):
    run, expected = rooms
    file = export_and_run(run, suffix)
    if suffix == ".h":
        act = 'policy_act(&state, obs, NULL, 1, action); printf("%f ", action[0]);'
        actions = run_c(run, "".join(f"obs[0] = {value}; {act}" for value in OUTSIDE)).stdout.split()
    else:
        actions = call(file, [[value] for value in OUTSIDE])
    np.testing.assert_allclose(np.array(actions, float).ravel(), [expected] * 3, atol=1e-3)


def test_onnx_reads_a_discrete_outside_its_space_as_no_option(rooms):
    run, expected = rooms
    session = onnxruntime.InferenceSession(rollcage.export_policy(run, run / "a.onnx"))
    np.testing.assert_allclose(session.run(None, {"obs": np.int64(OUTSIDE)})[0], expected, atol=1e-3)


@pytest.mark.parametrize(("env", "repeat"), [("godot:game", 2), ("game.py:Endless", 4)])
def test_only_an_engine_s_argument_is_taken_for_the_action_repeat(env, repeat, tmp_path):
    config = {"env": env, "action_repeat": 4, "env_args": {"action_repeat": 2}}
    change_checkpoint(saved_run(tmp_path, box(3), THREE), config, endless=True)
    assert load_step(tmp_path).origin.action_repeat == repeat


@pytest.fixture
def agents(tmp_path):
    """A run whose agents see the same, and each one's action."""
    run = saved_run(tmp_path, box(3), WIDE, agents=AGENTS)
    actions = [rollcage.load(run).act(ZEROS, agent=name)[0] for name in AGENTS]
    assert np.diff(np.sort(actions, axis=0), axis=0).min() > 0.01
    return run, actions


def test_a_script_takes_the_agent_by_name_and_refuses_without(agents, nested_suffix):
    run, expected = agents
    file = export_and_run(run, nested_suffix)
    *actions, unknown, missing = call(file, [*([ZEROS, True, [], name] for name in (*AGENTS, "right")), [ZEROS]])
    np.testing.assert_allclose(actions, expected, atol=1e-3)
    assert unknown == missing and missing.startswith("This policy must be told which agent it plays. Give one of: left")


def test_c_takes_the_agent_as_a_constant_and_refuses_without(agents):
    run, expected = agents
    assert 'POLICY_AGENT_A_B_2 for "a-b"' in export_and_run(run, ".h").read_text()
    act = 'policy_act(&state, obs, NULL, 1, action); printf("%f", action[0]);'
    done = run_c(run, f"policy_set_agent(&state, POLICY_AGENT_A_B_2); {act}")
    np.testing.assert_allclose(float(done.stdout), expected[2], atol=1e-3)
    done = run_c(run, act)
    assert done.returncode and "Call policy_set_agent" in done.stderr


def test_onnx_takes_the_agent_as_a_place_among_the_names_and_refuses_any_other(agents):
    run, expected = agents
    session = onnxruntime.InferenceSession(rollcage.export_policy(run, run / "a.onnx"))
    assert json.loads(session.get_modelmeta().custom_metadata_map["rollcage.agents"]) == list(AGENTS)
    obs = np.zeros((4, 3), np.float32)
    np.testing.assert_allclose(session.run(None, {"obs": obs, "agent": np.arange(4)})[0], expected, atol=1e-3)
    for wrong in ({}, {"agent": np.arange(1, 5)}, {"agent": np.arange(-1, 3)}):
        with pytest.raises(Exception, match="agent"):
            session.run(None, {"obs": obs} | wrong)


def test_a_file_names_the_wrappers_that_alter_the_game_as_text_and_holds_no_secret(suffix, tmp_path):
    run = saved_run(tmp_path, box(3), THREE)
    arguments = {"low": 0.5, "note": "*/\n#error\\"}
    wrappers = [
        {"/home/me/game.py:Rescale": arguments},
        "gymnasium.wrappers:NormalizeObservation",  # which training takes off
        {"game.py:Login": {"password": "SECRET-1", "as": "SECRET-2"}},
    ]
    config = {"wrappers": wrappers, "env_args": {"token": "SECRET-2"}}
    change_checkpoint(run, config, wrappers=("Rescale(low=3)", "Rescale(low=0.5)", "Login"))
    text = export_and_run(run, suffix).read_text()
    assert [line.lstrip("#/ ") for line in text.split("what they did:\n")[1].splitlines()[:4]] == [
        '"Rescale(low=3)"',
        f'"Rescale" with {json.dumps(arguments)}',
        '"Login" with {"password": "<hidden>", "as": "<hidden>"}',
        "Observation:",
    ]
    assert "SECRET" not in text and "/home/me" not in text


def test_a_run_of_an_earlier_release_keeps_its_defaults_a_greedy_class_and_a_node_that_samples(tmp_path):
    zipfile.ZipFile(FIXTURES / "pixels-2.zip").extractall(tmp_path)
    assert "const DETERMINISTIC = true" in rollcage.export_policy(tmp_path, tmp_path / "a.gd").read_text()
    assert "const DETERMINISTIC = false" in rollcage.export_policy(tmp_path, tmp_path / "a.gd", "godot").read_text()
