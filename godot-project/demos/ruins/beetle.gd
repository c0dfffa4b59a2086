extends PlatformerBody2D
## Walks to and fro on its terrace, and butts whoever it meets.

const BUTT := Vector2(110, -130)
const STUN_TIME := 0.45

@onready var _motor: PlatformerMotor2D = $Motor


func _physics_process(_delta: float) -> void:
	var way := _motor.get_facing()
	_motor.move_input = -way if is_on_floor() and probe_edge(way, 6.0) < INF else way


func _butt(body: Node2D) -> void:
	var motor: PlatformerMotor2D = body.get_node(^"Motor")
	var away := -1.0 if body.position.x < position.x else 1.0
	motor.knock_back(BUTT * Vector2(away, 1.0), STUN_TIME)
