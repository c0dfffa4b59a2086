extends Area2D

@export var respawn: Marker2D


func _ready() -> void:
	body_entered.connect(_on_body_entered)


func _on_body_entered(body: Node2D) -> void:
	var motor := body.get_node_or_null("PlatformerMotor2D") as PlatformerMotor2D
	if motor and respawn:
		motor.reset_at(respawn.global_position)
	elif motor:
		motor.knock_back(Vector2(-120 * motor.get_facing(), -160), 0.4)
