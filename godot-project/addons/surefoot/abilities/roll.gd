extends PlatformerAbility2D
## Dash on the floor rolls. Turn `crouches` on to roll under things.

@export var speed := 240.0
@export var duration := 0.4

var time_left := 0.0


func _can_start() -> bool:
	return get_motor().is_dash_just_pressed() and get_body().is_on_floor()


func _start() -> void:
	time_left = duration


func _steer(_velocity: Vector2, delta: float) -> Vector2:
	time_left -= delta
	return get_motor().get_forward() * speed


func _after_move() -> void:
	if time_left < 0.001 or get_body().is_on_wall() or not get_body().is_on_floor():
		finish()


func _save() -> PackedByteArray:
	return PackedFloat64Array([time_left]).to_byte_array()


func _load(bytes: PackedByteArray) -> void:
	time_left = bytes.decode_double(0)
