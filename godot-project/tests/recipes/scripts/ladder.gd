extends Area2D

@export var player: PlatformerBody2D
@export var climb_speed := 90.0
@export var jump_speed := 300.0

var climbing := false

@onready var motor: PlatformerMotor2D = player.get_node("PlatformerMotor2D")


func _physics_process(_delta: float) -> void:
	var climb := Input.get_axis("ui_up", "ui_down")
	var below_top := player.global_position.y > global_position.y
	var has_rungs := overlaps_body(player) and (below_top or climb > 0.0)
	if climb > 0.0 and player.is_on_floor() and not player.is_on_one_way():
		has_rungs = false

	if not climbing:
		if has_rungs and climb != 0.0 and player.velocity.y >= 0.0:
			climbing = true
			motor.auto_step = false
	elif Input.is_action_just_pressed("ui_accept"):
		_let_go(Vector2.UP * jump_speed)
	elif not has_rungs:
		_let_go(Vector2.ZERO)
	else:
		if climb > 0.0:
			player.drop_through()
		player.velocity = Vector2(0.0, climb * climb_speed)
		player.move_and_slide()


func _let_go(velocity: Vector2) -> void:
	climbing = false
	motor.auto_step = true
	motor.launch(velocity)
