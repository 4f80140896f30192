extends Node
# A Godot 3 game that talks as old plugins do: one space for all, sorted keys, no names and no info.
# Each of its two agents sees -1 or 1 and earns 1 for going that way. An episode is four steps.

var trainer = StreamPeerTCP.new()
var given = {"nan_at": "-1"}
var goals = [1, -1]
var steps = 0


func _ready():
	for word in OS.get_cmdline_args():
		if "=" in word:
			given[word.split("=")[0].trim_prefix("--")] = word.split("=")[1]
	trainer.connect_to_host("127.0.0.1", int(given["port"]))
	while trainer.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		OS.delay_msec(1)
	trainer.set_no_delay(true)


func _physics_process(_delta):
	var message = parse_json(trainer.get_string())
	if message == null or message["type"] == "close":
		get_tree().quit()
	elif message["type"] == "env_info":
		var seen = {"obs": {"size": [1], "space": "box"}, "eye_2d": {"size": [3, 1, 2], "space": "box"}}
		var done = {"way": {"size": 2, "action_type": "discrete"}}
		say({"type": "env_info", "n_agents": 2, "observation_space": seen, "action_space": done})
	elif message["type"] == "reset":
		steps = 0
		say({"type": "reset", "obs": observations()})
	elif message["type"] == "action":
		var rewards = []
		for agent in 2:
			rewards.append(int(message["action"][agent]["way"] * 2 - 1 == goals[agent]))
			goals[agent] = randi() % 2 * 2 - 1
		steps += 1
		if steps == int(given["nan_at"]):
			goals[1] = NAN
		say({"type": "step", "obs": observations(), "reward": rewards, "done": [steps % 4 == 0, steps % 4 == 0]})


func observations():
	var image = Image.new()
	image.create(2, 1, false, Image.FORMAT_RGB8)
	image.lock()
	image.set_pixel(0, 0, Color(1, 0, 0))
	image.set_pixel(1, 0, Color(1, 1, 0))
	image.unlock()
	var pixels = image.get_data().hex_encode()
	return [{"obs": [goals[0]], "eye_2d": pixels}, {"obs": [goals[1]], "eye_2d": pixels}]


func say(message):
	trainer.put_string(to_json(message))
