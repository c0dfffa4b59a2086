extends PlatformerAbility2D
## A press of down in the air slams the character onto the floor.

signal slammed

@export var speed := 900.0


func _can_start() -> bool:
	return get_motor().is_down_just_pressed() and not get_body().is_on_floor()


func _can_be_interrupted() -> bool:
	return true


func _steer(_velocity: Vector2, _delta: float) -> Vector2:
	return -get_body().up_direction * speed


func _after_move() -> void:
	if get_body().is_on_floor():
		finish()
		slammed.emit()
