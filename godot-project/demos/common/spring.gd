extends Area2D
## Throws any body that has a motor.

signal sprang

@export_range(0.0, 2000.0, 10.0, "suffix:px/s") var speed := 1050.0

@onready var _picture: Node2D = $Picture


func _on_body_entered(body: Node2D) -> void:
	var motor := body.get_node_or_null(^"Motor") as PlatformerMotor2D
	if motor == null:
		return
	motor.launch(Vector2((body as PlatformerBody2D).velocity.x, -speed))
	sprang.emit()
	var wobble := create_tween().set_trans(Tween.TRANS_ELASTIC).set_ease(Tween.EASE_OUT)
	wobble.tween_property(_picture, ^"scale", Vector2.ONE, 0.6).from(Vector2(1.4, 0.4))
