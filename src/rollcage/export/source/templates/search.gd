const _SIMULATIONS = {{simulations}}  # at full strength
const _PLAYERS = {{players}}
const _FIRST_ACTION = {{first_action}}
const _HAS_DICE = {{has_dice}}
const _GAMMA = {{gamma}}
const _LOWEST_RETURN = {{lowest}}
const _HIGHEST_RETURN = {{highest}}
const _EXPLORATION = {{exploration}}
const _UNTRIED_PENALTY = {{untried_penalty}}
const _MOST_SLIPS = {{most_slips}}
# Each has an option, or -1 to begin a match. Then come the next mover, checksums of its mask and observation, and scores.
const _RECORDED = [
	{{moves}}
]

var _evaluation := _zeros({{evaluation_size}})  # the logits, and then the values from the mover's on
var _root: _Position  # null unless a search has been started
var _root_game: Object
var _search_level := 1.0
var _simulations_left := 0


# Its lists have an entry for each legal move. Values are by agent.
class _Position:
	var mover: int
	var values: Array
	var count := 0
	var proof: Array  # once its best move is known
	var options := PackedInt32Array()
	var priors := PackedFloat64Array()
	var visits := PackedInt32Array()
	var sums := PackedFloat64Array()
	var exact := {}  # the values of each move whose every outcome is known
	var children := {}  # by move or, with dice, by move and outcome


# Monte Carlo tree search, in which each agent seeks its own return. False if the game is refused.
func start_search(game: Object, level: float = 1.0) -> bool:
	_root = null
	if game.mover() < 0:
		push_error("The match is over, so there is no move to search for.")
	elif _is_level(level) and _read_position(game):
		_root = _evaluated(game.mover())
		_root_game = game.copy()
		_search_level = level
		_simulations_left = int(pow(_SIMULATIONS + 1, level) + 0.5) - 1
	return _root != null


func advance_search(simulations: int) -> bool:
	for i in simulations:
		if _is_search_done():
			break
		_simulations_left -= 1
		_simulate(_root_game.copy())
	return _is_search_done()


# It finishes the search first. A weaker level sometimes takes the next best move. Null if the game was refused.
func searched_action(deterministic: bool = DETERMINISTIC) -> Variant:
	advance_search(_SIMULATIONS)
	if _root == null:
		return null
	var mover := _root.mover
	var scores := []
	for move in _root.options.size():
		var exact: Array = _root.exact.get(move, [])
		var is_worse: bool = not exact.is_empty() and exact[mover] <= _LOWEST_RETURN
		if _root.proof:
			is_worse = exact.is_empty() or exact[mover] < _root.proof[mover]
		var gumbel := 0.0 if deterministic else -log(-log(_uniform()))
		scores.append(log(_root.visits[move] + _root.priors[move] + 1e-9) - (100.0 if is_worse else 0.0) + gumbel)
	if _uniform() < _MOST_SLIPS * pow(1.0 - _search_level, 2) * (1.0 - 1.0 / scores.size()):
		scores[scores.find(scores.max())] = -INF
	return _FIRST_ACTION + _root.options[scores.find(scores.max())]


# With dice, each move is tried until it turns out as recorded.
func check_rules(new_game: Callable) -> String:
	var game: Object
	var played := []
	var earlier: Array
	for recorded in _RECORDED:
		var option: int = recorded[0]
		var before := game
		played = [] if option < 0 else played + [_FIRST_ACTION + option]
		var problem := ""
		for attempt in 10000 if _HAS_DICE or option < 0 else 1:
			game = new_game.call() if option < 0 else before.copy()
			if option >= 0:
				game.play(_FIRST_ACTION + option)
				if _difference(before, earlier):
					return "After the moves %s, a move in a copy() changed the original" % [played]
			problem = _difference(game, recorded)
			if problem.is_empty():
				break
		if problem:
			return "After the moves %s, %s" % [played, problem]
		earlier = recorded
	return ""


func _is_search_done() -> bool:
	return _root == null or _simulations_left == 0 or not _root.proof.is_empty() or _root.options.size() == 1


# Goes down to a new position or an ending, and backs up what that is worth.
func _simulate(game: Object) -> void:
	var path := []
	var scores := Array(game.scores()).duplicate()
	var node := _root
	while true:
		var move := _select(node)
		game.play(_FIRST_ACTION + node.options[move])
		var before := scores
		scores = Array(game.scores()).duplicate()
		path.push_front([node, move, before, scores])
		var mover: int = game.mover()
		if mover < 0:
			_back_up(path, Array(_zeros(_PLAYERS)), not _HAS_DICE)
			return
		if (_HAS_DICE or not node.children.has(move)) and not _read_position(game):
			_root = null
			return
		var key: Variant = [move, mover, _checksum(_mask), _checksum(_obs)] if _HAS_DICE else move
		if not node.children.has(key):
			node.children[key] = _evaluated(mover)
			_back_up(path, node.children[key].values, false)
			return
		node = node.children[key]
		if node.proof:
			_back_up(path, node.proof, true)
			return


# PUCT.
func _select(node: _Position) -> int:
	var weight := _EXPLORATION * sqrt(node.count + 1)
	var untried: float = node.values[node.mover] - _UNTRIED_PENALTY
	var best := 0
	var highest := -INF
	for move in node.options.size():
		var visits := node.visits[move]
		var score := (node.sums[move] / visits if visits else untried) + weight * node.priors[move] / (visits + 1)
		if score > highest:
			best = move
			highest = score
	return best


# `path` begins with the last move.
func _back_up(path: Array, values: Array, is_exact: bool) -> void:
	for entry in path:
		var node: _Position = entry[0]
		var move: int = entry[1]
		var mover := node.mover
		values = values.duplicate()
		values[mover] *= _GAMMA
		for player in _PLAYERS:
			values[player] += entry[3][player] - entry[2][player]
		node.count += 1
		node.visits[move] += 1
		node.sums[move] = values[mover] * node.visits[move] if is_exact else node.sums[move] + values[mover]
		if is_exact:
			node.exact[move] = values
			is_exact = values[mover] >= _HIGHEST_RETURN or node.exact.size() == node.options.size()
		if is_exact:
			for each in node.exact.values():
				values = each if each[mover] > values[mover] else values
			node.proof = values


# Of the position that has just been read.
func _evaluated(mover: int) -> _Position:
	_agent[0] = mover
	_level[0] = 1.0
	_noise.fill(0.0)
	_decide()
	var node := _Position.new()
	node.mover = mover
	var highest := -INF
	for option in _mask.size():
		if _mask[option]:
			node.options.append(option)
			highest = maxf(highest, _evaluation[option])
	var total := 0.0
	for option in node.options:
		total += exp(_evaluation[option] - highest)
	for option in node.options:
		node.priors.append(exp(_evaluation[option] - highest) / total)
		node.visits.append(0)
		node.sums.append(0.0)
	for player in _PLAYERS:
		node.values.append(_evaluation[_mask.size() + posmod(player - mover, _PLAYERS)])
	return node


func _read_position(game: Object) -> bool:
	return _read_observation(game.observation()) and _read_mask(game.legal())


func _difference(game: Object, recorded: Array) -> String:
	if game.mover() != recorded[1]:
		return "mover() is %s, and should be %s" % [game.mover(), recorded[1]]
	for player in _PLAYERS:
		if absf(game.scores()[player] - recorded[4 + player]) > 1e-4 * (1.0 + absf(recorded[4 + player])):
			return "scores() is %s, and should be %s" % [game.scores(), recorded.slice(4)]
	if recorded[1] < 0:
		return ""
	if not _read_mask(game.legal()) or _checksum(_mask) != recorded[2]:
		return "legal() isn't as in training, where it has a flag for each option"
	var is_same: bool = _read_observation(game.observation()) and _checksum(_obs) == recorded[3]
	return "" if is_same else "observation() isn't as in training"


static func _checksum(values: PackedFloat32Array) -> float:
	var sum := 0.0
	var weight := 1
	for value in values:
		weight = weight * 75 % 65537
		sum += floorf(value * 256.0 + 0.5) * weight
	return sum

