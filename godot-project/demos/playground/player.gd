extends PlatformerBody2D

@export var run_speed := 260.0
@export var jump_speed := 640.0
@export var gravity := 1900.0


func _physics_process(delta: float) -> void:
	velocity.x = Input.get_axis("move_left", "move_right") * run_speed
	velocity.y += gravity * delta
	if Input.is_action_just_pressed("jump"):
		buffer_jump()  # Kept for a moment, in case the floor is near.
		if Input.is_action_pressed("move_down"):
			drop_through()  # On a one-way ledge, this takes the place of the jump.
	if consume_jump():  # On the floor, or only just off it.
		velocity.y = -jump_speed
	move_and_slide()
