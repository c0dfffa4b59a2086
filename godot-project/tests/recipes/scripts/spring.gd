extends Area2D

@export var speed := 700.0
@export var control_lock := 0.0


func _ready() -> void:
	body_entered.connect(_on_body_entered)


func _on_body_entered(body: Node2D) -> void:
	var motor := body.get_node_or_null("PlatformerMotor2D") as PlatformerMotor2D
	if motor:
		motor.launch(Vector2.UP.rotated(global_rotation) * speed, control_lock)
