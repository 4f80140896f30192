extends Node2D
## Lays out sixteen yards, with one courier in each.

const Courier := preload("res://courier.gd")
const SIDE := 4
const SPACING := 220.0


func _ready() -> void:
	for row in SIDE:
		for column in SIDE:
			var courier := Courier.new()
			courier.position = Vector2(column + 0.5, row + 0.5) * SPACING
			add_child(courier)
