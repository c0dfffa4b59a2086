extends PlatformerBody2D

@onready var motor: PlatformerMotor2D = $PlatformerMotor2D
@onready var floor_ahead: RayCast2D = $FloorAhead


func _ready() -> void:
	motor.read_input = false
	motor.move_input = 1.0


func _physics_process(_delta: float) -> void:
	floor_ahead.position.x = absf(floor_ahead.position.x) * signf(motor.move_input)
	floor_ahead.force_raycast_update()
	var at_wall := is_on_wall() and get_wall_normal().x * motor.move_input < 0.0
	var at_edge := is_on_floor() and not floor_ahead.is_colliding()
	if at_wall or at_edge:
		motor.move_input = -motor.move_input
