extends PlatformerAbility2D
## Holding jump turns a fall into a glide.

@export var speed := 160.0
@export var sink_speed := 50.0


func _can_start() -> bool:
	var motor := get_motor()
	# A new press is left to an air jump.
	var is_held := motor.jump_held and not motor.is_jump_just_pressed()
	return is_held and motor.get_state() == PlatformerMotor2D.STATE_FALL


func _can_be_interrupted() -> bool:
	return true


func _steer(_velocity: Vector2, _delta: float) -> Vector2:
	var motor := get_motor()
	motor.set_facing(motor.move_input)
	var across := motor.get_forward() * absf(motor.move_input) * speed
	return across - get_body().up_direction * sink_speed


func _after_move() -> void:
	if get_body().is_on_floor() or not get_motor().jump_held:
		finish()
