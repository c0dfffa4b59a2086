extends Label
## Shows only while its reader is near, so that it never lies under the title or the score.

const FADE_SPEED := 6.0

@export var reader: Node2D
@export var reach := 100.0


func _ready() -> void:
	modulate.a = 0.0


func _process(delta: float) -> void:
	var is_near := reader.global_position.distance_to(get_global_rect().get_center()) < reach
	modulate.a = move_toward(modulate.a, float(is_near), FADE_SPEED * delta)
