# Has an exported policy answer the questions that it is checked with, and times it.
extends SceneTree

var Policy = {{policy_class}}


func _init() -> void:
	var questions: Array = JSON.parse_string(FileAccess.get_file_as_string("res://questions.json"))
	var result := {"episodes": questions.map(_play), "seconds": _seconds_per_decision(questions[0]["steps"][0])}
	FileAccess.open("res://answers.json", FileAccess.WRITE).store_string(JSON.stringify(result, "", false, true))


func _play(episode: Dictionary) -> Array:
	var policy = Policy.new(int(episode["seed"]))
	var answers := []
	for step in episode["steps"]:
		answers.append({"action": _act(policy, step, episode), "memory": Array(policy.memory)})
	return answers


func _act(policy: Object, step: Dictionary, episode: Dictionary) -> Variant:
	var deterministic = episode["deterministic"]
	if episode["level"] < 1.0:
		var is_greedy: bool = policy.DETERMINISTIC if deterministic == null else deterministic
		return policy.act(step["obs"], is_greedy, step["mask"], step["agent"], episode["level"])
	if deterministic != null:
		return policy.act(step["obs"], deterministic, step["mask"], step["agent"])
	if step["mask"] or step["agent"] != null:
		return policy.act(step["obs"], policy.DETERMINISTIC, step["mask"], step["agent"])
	return policy.act(step["obs"])


func _seconds_per_decision(step: Dictionary) -> float:
	var policy = Policy.new(0)
	var obs = step["obs"]
	var mask = step["mask"]
	var agent = step["agent"]
	var start := Time.get_ticks_usec()
	var count := 0
	while Time.get_ticks_usec() - start < 50000:
		policy.act(obs, false, mask, agent)
		count += 1
	return (Time.get_ticks_usec() - start) / 1e6 / count
