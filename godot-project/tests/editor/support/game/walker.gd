@tool
extends CharacterBody3D

var grounded := false


func _process(_delta: float) -> void:
	grounded = is_on_floor()
	if not Engine.is_editor_hint():
		move_and_slide()
