## The rules of PettingZoo's Connect Four, with the six methods that an exported search calls.
extends RefCounted

const ROWS := 6
const COLUMNS := 7
const DIRECTIONS: Array[Vector2i] = [Vector2i(1, 0), Vector2i(0, 1), Vector2i(1, 1), Vector2i(-1, 1)]

# What each player sees: for each cell, row by row from the top, a flag for its own disc and then one for the rival's.
var views: Array[PackedFloat32Array] = [PackedFloat32Array(), PackedFloat32Array()]
var heights := PackedInt32Array([0, 0, 0, 0, 0, 0, 0])
var turn := 0
var winner := -1
var moves := 0


func _init() -> void:
	for player in 2:
		views[player].resize(2 * ROWS * COLUMNS)


func copy():
	var other = get_script().new()
	other.views.assign([views[0].duplicate(), views[1].duplicate()])
	other.heights = heights.duplicate()
	other.turn = turn
	other.winner = winner
	other.moves = moves
	return other


func mover() -> int:
	return -1 if winner >= 0 or moves == ROWS * COLUMNS else turn


func legal() -> PackedFloat32Array:
	var mask := PackedFloat32Array()
	for height in heights:
		mask.append(float(height < ROWS))
	return mask


func observation() -> Dictionary:
	return {"observation": views[turn], "action_mask": legal()}


func play(column: int) -> void:
	heights[column] += 1
	var cell := Vector2i(column, ROWS - heights[column])
	var at := 2 * (cell.y * COLUMNS + cell.x)
	views[turn][at] = 1.0
	views[1 - turn][at + 1] = 1.0
	for direction in DIRECTIONS:
		if _run(cell, direction) + _run(cell, -direction) >= 3:
			winner = turn
	turn = 1 - turn
	moves += 1


func scores() -> Array:
	return [0, 0] if winner < 0 else [1, -1] if winner == 0 else [-1, 1]


## How many of the mover's discs follow a cell in one direction.
func _run(cell: Vector2i, direction: Vector2i) -> int:
	var count := 0
	cell += direction
	while Rect2i(0, 0, COLUMNS, ROWS).has_point(cell) and views[turn][2 * (cell.y * COLUMNS + cell.x)] > 0.0:
		count += 1
		cell += direction
	return count
