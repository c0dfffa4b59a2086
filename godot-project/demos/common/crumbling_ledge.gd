extends OneWayPlatform
## Gives way soon after it is stood on, and comes back later.

@export_range(0.0, 3.0, 0.05, "suffix:s") var holds_for := 0.5
@export_range(0.0, 10.0, 0.1, "suffix:s") var gone_for := 2.0

var _crumbling := false

@onready var _plank: Node2D = $Plank


func _ready() -> void:
	rider_entered.connect(_crumble)


func _crumble(_rider: PlatformerBody2D) -> void:
	if _crumbling:
		return
	_crumbling = true
	var tween := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_method(_shake, 0.0, 10.0 * PI, holds_for)
	tween.tween_callback(_give_way)
	tween.tween_property(_plank, ^"position:y", 60.0, 0.3).set_trans(Tween.TRANS_QUAD)
	tween.parallel().tween_property(_plank, ^"modulate:a", 0.0, 0.3)
	tween.tween_interval(gone_for)
	tween.tween_callback(_come_back)
	tween.tween_property(_plank, ^"modulate:a", 1.0, 0.2)


func _shake(phase: float) -> void:
	_plank.position.x = sin(phase) * 2.0


func _give_way() -> void:
	collision_layer = 0


func _come_back() -> void:
	collision_layer = 1
	_plank.position = Vector2.ZERO
	_crumbling = false
