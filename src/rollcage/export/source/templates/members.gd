const DETERMINISTIC = {{deterministic}}
const ACTION_NAMES = {{action_names}}  # by option, if the game has any

# Where each part of an observation is found, and where it goes in `_obs`.
const _OBSERVATION = [
	{{observation}}
]
const _OPTIONS = {{options}}  # of each choice, in a mask's order
const _NEEDS_MASK = {{needs_mask}}
const _DROPS_ITEMS = {{drops_items}}  # from a list that is too long, as training did
const _AGENTS = {{agents}}  # empty unless it must be told which it plays

static var _warned := {}  # the lists that have been cut
# A generator is seeded from the clock, so one for each agent could give several the same seed.
static var _seeds := RandomNumberGenerator.new()

var memory := _zeros({{memory_size}})
var _random: int

# Room to work in.
var _obs := _zeros({{obs_size}})
var _agent := _zeros(1)
var _mask := _zeros({{mask_size}})
var _noise := _zeros({{noise_size}})
var _level := _zeros(1)
var _slips := _zeros({{slip_size}})
var _action := PackedFloat64Array()
{{scratch}}


func _init(random_seed: int = _seeds.randi()) -> void:
	_random = random_seed & 0xffffffff
	_action.resize({{action_size}})


func reset() -> void:
	memory.fill(0.0)


func act(
	obs: Variant, deterministic: bool = DETERMINISTIC, mask: Variant = [], agent: Variant = null, level: float = 1.0
) -> Variant:
	if not _read_observation(obs) or not _read_mask(mask) or (_AGENTS and not _read_agent(agent)):
		return null
	if level != 1.0 and not _is_level(level):
		return null
	_level[0] = level
	for i in _noise.size():
		_noise[i] = 0.0 if deterministic else _uniform()
	if level < 1.0:
		for i in _slips.size():
			_slips[i] = _uniform()
	_decide()
	{{result}}


{{search}}
func _decide() -> void:
	{{statements}}


# Halves go to the even neighbour.
static func _rint(x: float) -> float:
	return 2.0 * roundf(x / 2.0) if absf(fmod(x, 1.0)) == 0.5 else roundf(x)


static func _trunc(x: float) -> float:
	return x - fmod(x, 1.0)


# SplitMix32, as a number strictly between 0 and 1.
func _uniform() -> float:
	_random = (_random + 0x9e3779b9) & 0xffffffff
	var bits := ((_random ^ (_random >> 16)) * 0x21f0aaad) & 0xffffffff
	bits = ((bits ^ (bits >> 15)) * 0x735a2d97) & 0xffffffff
	return (((bits ^ (bits >> 15)) >> 9) + 0.5) / 8388608.0


static func _find(value: Variant, keys: Array) -> Variant:
	for key in keys:
		if value is Dictionary:
			value = value[key] if value.has(key) else value.get(str(key))  # JSON's keys are all text
		else:
			value = value[key] if value is Array and key is int and key < value.size() else null
	return value


static func _is_level(level: float) -> bool:
	if level >= 0.0 and level <= 1.0:
		return true
	push_error("The level is %s. Give a number from 0, a beginner, to 1, full strength." % level)
	return false


func _read_observation(obs: Variant) -> bool:
	for part in _OBSERVATION:
		if not (_read_list(obs, part) if part.has("item") else _read_part(obs, part, part["start"])):
			return false
	return true


# One part of each item goes in the list's slots, and zeros go in those that are left.
func _read_list(obs: Variant, list: Dictionary) -> bool:
	var items = _find(obs, list["keys"])
	if typeof(items) < TYPE_ARRAY:
		push_error("%s must be a list, which may be empty." % list["name"])
		return false
	var capacity: int = list["capacity"]
	var length := mini(items.size(), capacity)
	if length < items.size() and not _warned.has(list["name"]):
		var problem := "%s has %d items, and this file takes %d." % [list["name"], items.size(), capacity]
		if not _DROPS_ITEMS:
			push_error(problem + " Export with a higher --max-items.")
			return false
		_warned[list["name"]] = true
		push_warning(problem + " It drops the rest.")
	if not list["first"] and length != int(_obs[list["count"]]):
		push_error("%s must have as many items as the other parts of its list." % list["name"])
		return false
	_obs[list["count"]] = length
	var item: Dictionary = list["item"]
	for i in length:
		if not _read_part(items[i], item, item["start"] + i * item["size"]):
			return false
	for at in range(item["start"] + length * item["size"], item["start"] + capacity * item["size"]):
		_obs[at] = 0.0
	return true


func _read_part(value: Variant, part: Dictionary, at: int) -> bool:
	if part.has("text"):
		return _read_text(_find(value, part["keys"]), part, at)
	var problem := _copy(_find(value, part["keys"]), part["shape"], 0, part["size"], _obs, at)
	if problem:
		var sides := " x ".join(PackedStringArray(part["shape"]))
		push_error("%s must be %s, but %s." % [part["name"], sides + " numbers" if sides else "one number", problem])
	return problem.is_empty()


# What doesn't fit is dropped.
func _read_text(value: Variant, part: Dictionary, at: int) -> bool:
	if not (value is String or value is StringName):
		push_error("%s must be a string, which may be empty." % part["name"])
		return false
	var bytes := String(value).to_utf8_buffer()
	for i in part["size"]:
		_obs[at + i] = bytes[i] if i < bytes.size() else 0
	return true


func _read_agent(agent: Variant) -> bool:
	_agent[0] = _AGENTS.find(str(agent))
	if _agent[0] < 0.0:
		push_error("This policy must be told which agent it plays. Give one of: %s." % ", ".join(_AGENTS))
	return _agent[0] >= 0.0


func _read_mask(mask: Variant) -> bool:
	if typeof(mask) == TYPE_NIL or (typeof(mask) >= TYPE_ARRAY and mask.is_empty()):
		if _NEEDS_MASK:
			push_error("This policy trained with masks. Give one, which is all ones if every move is legal.")
			return false
		_mask.fill(1.0)
		return true
	var problem := _copy(mask, [_mask.size()], 0, _mask.size(), _mask, 0)
	if problem:
		push_error("The mask must be %d flags, one for each option, but %s." % [_mask.size(), problem])
		return false
	var start := 0
	for count in _OPTIONS:
		if _mask.slice(start, start + count).count(0.0) == count:
			push_error("The mask allows none of options %d to %d. Allow at least one." % [start, start + count - 1])
			return false
		start += count
	return true


# Copies `size` numbers, flat or nested by `shape` from `axis` on. Returns what is wrong with them, if anything.
static func _copy(value: Variant, shape: Array, axis: int, size: int, into: PackedFloat32Array, at: int) -> String:
	while typeof(value) >= TYPE_ARRAY and value.size() == 1:  # the types from TYPE_ARRAY on are all lists
		value = value[0]
	if size == 1 and (value is float or value is int or value is bool) and is_finite(float(value)):
		into[at] = float(value)
		return ""
	if typeof(value) < TYPE_ARRAY:
		return "it is missing" if typeof(value) == TYPE_NIL else "it has " + var_to_str(value)
	var count: int = value.size()
	if count != size and (axis >= shape.size() or count != shape[axis]):
		return "it has a list of %d" % count
	@warning_ignore("integer_division")
	var step := size / count
	for item in value:
		if step == 1 and (item is float or item is int) and is_finite(item):
			into[at] = item
		else:
			var problem := _copy(item, shape, shape.size() if step == 1 else axis + 1, step, into, at)
			if problem:
				return problem
		at += step
	return ""


# Part of `_action`, as nested lists.
func _nest(start: int, shape: Array, type: int) -> Array:
	var inner := shape.slice(1)
	var step := 1
	for side in inner:
		step *= side
	var list := []
	for i in shape[0]:
		if inner:
			list.append(_nest(start + i * step, inner, type))
		elif type == TYPE_FLOAT:
			list.append(_action[start + i])
		elif type == TYPE_INT:
			list.append(int(_action[start + i]))
		else:
			list.append(bool(_action[start + i]))
	return list


static func _zeros(size: int) -> PackedFloat32Array:
	var array := PackedFloat32Array()
	array.resize(size)
	array.fill(0.0)
	return array


# The rest is the weights. A layer sets y to activation(x * weights + bias), four numbers at a time, because GDScript
# is slow at loops and quick at Projection * Vector4.

{{weights}}
