extends CharacterBody2D
## The same player on Godot's own mover, for comparison.

@export var run_speed := 260.0
@export var jump_speed := 640.0
@export var gravity := 1900.0


func _physics_process(delta: float) -> void:
	velocity.x = Input.get_axis("move_left", "move_right") * run_speed
	velocity.y += gravity * delta
	if Input.is_action_just_pressed("jump") and is_on_floor():
		if Input.is_action_pressed("move_down"):
			position.y += 2.0  # The usual way to drop: sink past the ledge's margin.
		else:
			velocity.y = -jump_speed
	move_and_slide()
