"""The node that `--target godot` writes, in a real engine, with agents that log what it does to them."""

import json

import numpy as np
import pytest
from export.rig import MIXED, box, change_checkpoint, godot, ordered, pixels, run_gdscript, saved_run

import rollcage

pytestmark = pytest.mark.slow

# The agents have the members of the plugin's AIController, and the Sync node clears `done` as older plugins' do.
SCENE = """extends SceneTree

class Agent extends Node:
	var control_mode := 0
	var policy_name := "cat"
	var heuristic := "human"
	var done := false
	var reward := 0.0
	var length := 1000
	var ticks := 0
	var obs: Dictionary
	var history := []
	var has_ended := false
	func _physics_process(_delta):
		ticks += 1
		reward += 1.0
		done = done or ticks %% length == 0
	func get_obs():
		var eye := PackedByteArray()
		for i in 36 * 36 * 4:
			eye.append(randi() %% 256)
		obs = {"speed": [randf(), randf()], "eye_2d": eye.hex_encode()}
		return obs
	func get_reward(): return reward
	func zero_reward(): reward = 0.0
	func get_done(): return done
	func set_done_false():
		has_ended = done
		done = false
	func set_heuristic(given): heuristic = given
	func set_action(action):
		history.append({"tick": ticks, "first": has_ended, "obs": obs, "action": action})
		has_ended = false

class Sync extends Node:
	var connected := false
	var action_repeat := 3
	func _physics_process(_delta):
		get_tree().call_group("AGENT", "set_done_false")

var agents := {}
var returns := []

func add(label, properties):
	agents[label] = Agent.new()
	for key in properties:
		agents[label].set(key, properties[key])
	agents[label].add_to_group("AGENT")
	root.add_child(agents[label])
	root.move_child(agents[label], 0)

func _initialize():
	seed(1)
	add("short", {"length": 7})
	add("long", {"length": 11, "control_mode": 2})
	add("leaver", {})
	add("human", {"length": 5, "control_mode": 1})
	add("other", {"policy_name": "mouse"})
	%s
	var node = load("res://policy.gd").new()
	node.episode_ended.connect(func(agent, total): returns.append([agent.length, total]))
	root.add_child(node)

func _physics_process(_delta):
	if Engine.get_physics_frames() == 10:
		agents["leaver"].free()
		agents.erase("leaver")
		add("late", {})
	if Engine.get_physics_frames() < 26:
		return false
	var result := {"returns": returns}
	for label in agents:
		var agent = agents[label]
		result[label] = {"history": agent.history, "heuristic": agent.heuristic, "done": agent.done}
	FileAccess.open("res://result.json", FileAccess.WRITE).store_string(JSON.stringify(result, "", false, true))
	return true
"""


def play(folder, with_sync=True, config=None, deterministic=None):
    godot()
    observation = ordered(speed=box(2), eye_2d=pixels(36, 36, 3))
    saved_run(folder, observation, MIXED, names=("cat", "mouse"), net={"memory": "lstm", "features": 8})
    change_checkpoint(folder, {"env": "godot:game"} | (config or {}))
    rollcage.export_policy(folder, folder / "policy.gd", "godot", policy="cat", deterministic=deterministic)
    script = SCENE % ("root.add_child(Sync.new())" if with_sync else "")
    done = run_gdscript(folder, script, "--fixed-fps", "60", "--quit-after", "100")
    assert "ERROR" not in done.stderr
    return json.loads((folder / "result.json").read_text())


def test_each_agent_has_its_own_memory_which_done_clears(tmp_path):
    result = play(tmp_path)
    policy = rollcage.load(tmp_path, "cat")
    for label, endings in {"short": [7, 16, 22], "long": [13, 22], "late": []}.items():
        history = result[label]["history"]
        assert len(history) > 4 and [step["tick"] for step in history if step["first"]] == endings
        assert result[label]["heuristic"] == "model"
        state = None
        for step in history:
            eye = np.frombuffer(bytes.fromhex(step["obs"]["eye_2d"]), np.uint8).reshape(36, 36, 4)[..., :3]
            expected, state = policy.act(step["obs"] | {"eye_2d": eye}, None if step["first"] else state)
            assert list(step["action"]) == list(expected) and type(step["action"]["jump"]) is float
            np.testing.assert_allclose(
                np.hstack([*step["action"].values()]), np.hstack([*expected.values()]), atol=1e-4
            )
    assert [total for length, total in result["returns"] if length == 7] == [7, 9, 6]
    assert result["other"] == result["human"] == {"history": [], "heuristic": "human", "done": False}


def test_a_node_that_samples_does_so_unasked_and_differently_at_each_launch(tmp_path):
    """The agents' observations come from the game's generator, which the plugin seeds, as this scene does."""
    launches = [play(tmp_path / name, deterministic=False)["long"]["history"] for name in "ab"]
    assert [step["obs"] for step in launches[0]] == [step["obs"] for step in launches[1]]
    assert [step["action"] for step in launches[0]] != [step["action"] for step in launches[1]]


@pytest.mark.parametrize(
    ("with_sync", "config", "repeat"),
    [
        (True, {}, 3),
        (False, {}, 8),
        (True, {"action_repeat": 4}, 4),
        (True, {"env_args": {"action_repeat": "${REPEAT}"}}, 3),
        (False, {"action_repeat": 4, "env_args": {"action_repeat": 1}}, 1),
    ],
)
def test_actions_are_held_as_long_as_in_training(with_sync, config, repeat, tmp_path):
    history = play(tmp_path, with_sync, config)["long"]["history"]
    assert set(np.diff([step["tick"] for step in history])) == {repeat}
