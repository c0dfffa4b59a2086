extends PlatformerBody2D
## Patrols between two points, over any slopes, and bounces a player that touches it.

@export var speed := 55.0
@export var gravity := 1900.0
## How far it goes to each side of where it starts.
@export var reach := 150.0
@export var bounce_speed := 520.0

var _heading := 1.0

@onready var _home := position.x
@onready var _picture: Sprite2D = $Picture


func _physics_process(delta: float) -> void:
	if is_on_wall() or (position.x - _home) * _heading > reach:
		_heading = -_heading
	velocity = Vector2(_heading * speed, velocity.y + gravity * delta)
	move_and_slide()
	_picture.flip_h = _heading < 0.0
	if is_on_floor():
		var tilt := Vector2.UP.angle_to(get_floor_normal())
		_picture.rotation = lerp_angle(_picture.rotation, tilt, 10.0 * delta)
		# A box rests on its corner, which would leave the picture above the slope.
		_picture.position.y = absf(tan(_picture.rotation)) * 8.0


func _on_spines_touched(body: Node2D) -> void:
	body.set_indexed(^"velocity:y", -bounce_speed)
