# {{title}}
#
# It is a node that plays the agents of a Godot RL Agents scene as the trainer did. It is plain GDScript for Godot 4.1
# or later, so it needs no .NET.
#
{{steps}}
#
# To play an agent from your own code instead:
#
#     var policy = preload({{file}}).Policy.new()
#     var action = policy.act(obs)  # and policy.reset() at the start of every episode
#
{{description}}
extends Node

## An agent has set `done`. The return is the sum of its rewards since the last time.
signal episode_ended(agent: Node, episode_return: float)

## Physics ticks for each decision, which must be what they were in training. 0 takes the Sync node's, or else 8.
@export_range(0, 16, 1, "or_greater") var action_repeat := {{action_repeat}}
## Take the likeliest action, instead of a sample. The default is the policy's own way of acting.
@export var deterministic := Policy.DETERMINISTIC
## From 0, a beginner, to 1, full strength.
@export_range(0.0, 1.0) var level := 1.0
## Play only the agents that have this policy name. Empty plays all of them.
@export var policy_name := {{policy_name}}

# The control modes of the plugin's AIController.
enum _Mode { INHERIT_FROM_SYNC, HUMAN, TRAINING }

const _CAMERAS = {{cameras}}  # the bytes that the policy takes for each key that is an image

var _ticks := 0
var _episodes := {}  # by the instance id of each agent


func _physics_process(_delta: float) -> void:
	if _ticks == 0 and not _take_over():
		set_physics_process(false)
		return
	if _ticks % action_repeat == 0:
		_play_agents()
	_ticks += 1


# False if the scene is left to its Sync node, because a trainer or a person is playing.
func _take_over() -> bool:
	var has_agents := get_tree().get_nodes_in_group("AGENT").any(_is_ours)
	for node in get_tree().root.find_children("*", "", true, false):
		if "connected" in node and "action_repeat" in node:  # the Sync node, which older plugins give no class name
			if node.connected:
				return false
			if not has_agents:
				push_warning("%s has no agent to play. Check its Policy Name, and that Control Mode is Training." % name)
				return false
			node.set_physics_process(false)  # older ones would clear `done` before we saw it
			if action_repeat == 0:
				action_repeat = node.action_repeat
	if action_repeat == 0:
		action_repeat = 8
	return true


# Agents may come and go. As in training, all of them are read before any of them acts.
func _play_agents() -> void:
	var playing := {}
	for agent in get_tree().get_nodes_in_group("AGENT"):
		if _is_ours(agent):
			var id := agent.get_instance_id()
			playing[id] = _episodes[id] if _episodes.has(id) else _begin(agent)
			_observe(playing[id])
		elif agent.get("control_mode") == _Mode.HUMAN:
			agent.set_done_false()  # as the Sync node does
	_episodes = playing
	for episode in playing.values():
		var action = episode.policy.act(episode.obs, deterministic, [], null, level)
		if action == null:  # it has logged why, and would do so on every tick
			set_physics_process(false)
			return
		episode.agent.set_action(_as_in_training(action))


func _is_ours(agent: Node) -> bool:
	var is_trained: bool = agent.get("control_mode") in [null, _Mode.INHERIT_FROM_SYNC, _Mode.TRAINING]
	return is_trained and (policy_name.is_empty() or agent.get("policy_name") == policy_name)


func _begin(agent: Node) -> _Episode:
	agent.set_heuristic("model")
	var episode := _Episode.new()
	episode.agent = agent
	return episode


func _observe(episode: _Episode) -> void:
	var agent := episode.agent
	episode.obs = agent.get_obs().duplicate()
	for key in _CAMERAS:
		if episode.obs.get(key) is String:
			episode.obs[key] = _pixels(episode.obs[key], _CAMERAS[key])
	episode.total_reward += agent.get_reward()
	agent.zero_reward()
	if agent.get_done():
		agent.set_done_false()
		episode.policy.reset()
		episode_ended.emit(agent, episode.total_reward)
		episode.total_reward = 0.0


# A camera sends hexadecimal, sometimes with an alpha channel that it didn't declare.
static func _pixels(text: String, size: int) -> PackedByteArray:
	var bytes := text.hex_decode()
	if 3 * bytes.size() != 4 * size:
		return bytes
	var image := Image.create_from_data(bytes.size() >> 2, 1, false, Image.FORMAT_RGBA8, bytes)
	image.convert(Image.FORMAT_RGB8)
	return image.get_data()


# Choices came through JSON, which made them floats, and `match` tells 1.0 from 1.
static func _as_in_training(action: Dictionary) -> Dictionary:
	for key in action:
		if action[key] is int:
			action[key] = float(action[key])
	return action


class _Episode:
	var agent: Node
	var policy := Policy.new()
	var obs: Dictionary
	var total_reward := 0.0


class Policy:
	{{policy}}
{{weights}}
