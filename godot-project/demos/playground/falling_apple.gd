extends PlatformerBody2D
## An item under the same rules as the player: it lands on each ledge, rests, and drops through.

@export var gravity := 900.0
@export var rest_time := 1.2

var _rested := 0.0

@onready var _start := position


func _physics_process(delta: float) -> void:
	velocity.y += gravity * delta
	move_and_slide()
	_rested = _rested + delta if is_on_floor() else 0.0
	if _rested > rest_time and not drop_through():
		start_again()


func start_again() -> void:
	position = _start
	velocity = Vector2.ZERO
	_rested = 0.0
