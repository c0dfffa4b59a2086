extends PlatformerBody2D

@onready var motor: PlatformerMotor2D = $PlatformerMotor2D


func _ready() -> void:
	motor.read_input = false
	motor.move_input = 1.0


func _physics_process(_delta: float) -> void:
	var at_wall := is_on_wall() and get_wall_normal().x * motor.move_input < 0.0
	var at_edge := is_on_floor() and probe_edge(motor.move_input, 10.0) < INF
	if at_wall or at_edge:
		motor.move_input = -motor.move_input
