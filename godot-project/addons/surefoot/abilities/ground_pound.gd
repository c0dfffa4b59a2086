extends PlatformerAbility2D
## Down in the air slams the character onto the floor.

signal slammed

@export var speed := 900.0


func _can_start() -> bool:
	return get_motor().down_held and not get_body().is_on_floor()


func _steer(_velocity: Vector2, _delta: float) -> Vector2:
	return -get_body().up_direction * speed


func _after_move() -> void:
	if get_body().is_on_floor():
		finish()
		slammed.emit()
