# What exported GDScript is compared with: a 4-64-64-2 network as typed loops over packed arrays.
extends RefCounted

const SIZES = [4, 64, 64, 2]

var memory := PackedFloat32Array()
var _weights: Array[PackedFloat32Array] = []
var _biases: Array[PackedFloat32Array] = []


func _init(_seed: int) -> void:
	for layer in 3:
		_weights.append(_random_array(SIZES[layer] * SIZES[layer + 1]))
		_biases.append(_random_array(SIZES[layer + 1]))


func act(obs: Array, _deterministic := true, _mask := [], _agent: Variant = null) -> int:
	var x := PackedFloat32Array(obs)
	for layer in 3:
		x = _dense(x, _weights[layer], _biases[layer], layer < 2)
	return int(x[1] > x[0])


func _dense(x: PackedFloat32Array, weights: PackedFloat32Array, bias: PackedFloat32Array, is_hidden: bool) -> PackedFloat32Array:
	var y := bias.duplicate()
	var inputs := x.size()
	for j in y.size():
		var sum := y[j]
		var row := j * inputs
		for i in inputs:
			sum += x[i] * weights[row + i]
		y[j] = tanh(sum) if is_hidden else sum
	return y


func _random_array(size: int) -> PackedFloat32Array:
	var array := PackedFloat32Array()
	for i in size:
		array.append(randf_range(-0.2, 0.2))
	return array
