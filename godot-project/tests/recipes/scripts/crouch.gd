extends PlatformerBody2D

@export var crouch_profile: PlatformerProfile

@onready var motor: PlatformerMotor2D = $PlatformerMotor2D
@onready var standing: CollisionShape2D = $Standing
@onready var crouching: CollisionShape2D = $Crouching
@onready var standing_profile: PlatformerProfile = motor.profile


func _physics_process(_delta: float) -> void:
	var wants_to := Input.is_action_pressed("ui_down") and is_on_floor()
	var has_to := standing.disabled and not can_fit(standing.shape, standing.position)
	var crouches := wants_to or has_to
	standing.disabled = crouches
	crouching.disabled = not crouches
	motor.profile = crouch_profile if crouches else standing_profile
