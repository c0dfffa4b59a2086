class_name DemoChaser
extends PlatformerBody2D
## A goat that its agent drives. This script only dresses it, and sends it home.

@export var color := Color.WHITE
@export var profile: PlatformerProfile

@onready var agent: PlatformerAgent2D = $Agent
@onready var _motor: PlatformerMotor2D = $Motor
@onready var _goat: DemoGoat = $Goat
@onready var _home := global_position


func _ready() -> void:
	_motor.profile = profile
	_goat.modulate = color
	agent.debug_color = Color(color, 0.8)


func go_home() -> void:
	_motor.reset_at(_home)
	create_tween().tween_property(_goat, ^"modulate", color, 0.8).from(Color(color, 0.0))
