extends Node2D
## The scene that `cargo xtask test` plays from the unpacked zip, and again as an exported game.
##
##          P      2. jumps up through the ledge and lands on it
##       -------   y = 50
##          P      1. lands on the ground; 3. drops back to it
##     ########### y = 100

const GROUND_TOP := 100.0
const LEDGE_TOP := 50.0
const HALF_HEIGHT := 8.0
## Near the origin, the node is less than this above its floor.
const WIDEST_GAP := 0.001
const TICKS_TO_SETTLE := 90

var _faults := 0

@onready var _player: PlatformerBody2D = $Player


func _ready() -> void:
	await _expect_to_land_on($Ground, GROUND_TOP)
	_player.buffer_jump()
	await _expect_to_land_on($Ledge, LEDGE_TOP)
	_player.drop_through()
	await _expect_to_land_on($Ground, GROUND_TOP)
	if _faults == 0:
		var build := "release" if OS.has_feature("template_release") else "editor"
		print("Played to the end in the %s build." % build)
	get_tree().quit(_faults)


func _physics_process(delta: float) -> void:
	_player.velocity += _player.get_gravity() * delta
	if _player.consume_jump():
		_player.velocity.y = -400.0
	_player.move_and_slide()


# Not `assert`, which a release build leaves out.
func _expect_to_land_on(surface: Node, top: float) -> void:
	for _tick in TICKS_TO_SETTLE:
		await get_tree().physics_frame
	var feet := _player.position.y + HALF_HEIGHT
	var is_just_clear := feet < top and top - feet < WIDEST_GAP
	if _player.is_on_floor() and _player.get_floor_collider() == surface and is_just_clear:
		print("Stands on %s at y = %s." % [surface.name, feet])
	else:
		_faults += 1
		push_error("Should stand on %s at y = %s, but is at y = %s." % [surface.name, top, feet])
