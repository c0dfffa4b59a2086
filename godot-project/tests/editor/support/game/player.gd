extends Actor

@export var speed := 100.0


func _physics_process(_delta: float) -> void:
	velocity.x = speed
	move_and_slide()


func _on_timeout(_reason: String) -> void:
	var hit: KinematicCollision2D = call("get_last_slide_collision")
	print(hit)
