class_name DemoHopper
extends PlatformerBody3D
## The player of the cloud demo. The stick's down is a direction here, so dropping has a button.

const SPEED := 5.5
const ACCELERATION := 45.0
const GRAVITY := 24.0
const JUMP_SPEED := 11.0


func _physics_process(delta: float) -> void:
	var stick := Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down")
	var run := Vector2(velocity.x, velocity.z).move_toward(stick * SPEED, ACCELERATION * delta)
	velocity = Vector3(run.x, velocity.y - GRAVITY * delta, run.y)
	if Input.is_action_just_pressed(&"dash"):
		drop_through()
	if Input.is_action_just_pressed(&"jump"):
		buffer_jump()
	if consume_jump():
		velocity.y = JUMP_SPEED
	move_and_resolve(delta)
