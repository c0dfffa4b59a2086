extends SceneTree
## Plays the playground through its input actions and prints what happened. It needs no display:
##
##     godot --headless --fixed-fps 60 --path godot-project -s res://demos/playground/tour.gd

const Playground := preload("res://demos/playground/playground.gd")
const SCENE := preload("res://demos/playground/playground.tscn")
const GROUND := 600.0
## The tops of the stacked ledges, nodes and tiles alike.
const LEDGES: Array[float] = [520.0, 440.0, 360.0]
## Successes are counted, not failures, because a script error skips steps without a word.
const STEPS := 15

var _playground: Playground = SCENE.instantiate()
var _pilot := DemoPilot.new()
var _player: PlatformerBody2D
var _passed := 0


func _initialize() -> void:
	await process_frame
	root.add_child(_playground)
	root.add_child(_pilot)
	await _pilot.wait(10)
	_player = _playground.player
	_pilot.body = _player
	await _ledges()
	await _ferry()
	await _tiles()
	await _lift()
	await _solid_ledges()
	await _engine_mover()
	if _passed == STEPS:
		print("The tour went as planned.")
		quit()
	else:
		push_error("%d of the tour's %d steps went as planned." % [_passed, STEPS])
		quit(1)


func _ledges() -> void:
	_report_standing("Started on the ground", GROUND)
	for top: float in LEDGES:
		await _pilot.jump()
		_report_standing("Jumped up through a ledge and landed on it", top)
	await _pilot.drop()
	_report_standing("Dropped through it, and stopped on the next", LEDGES[1])


func _ferry() -> void:
	var ferry: Node2D = _playground.get_node(^"%Ferry")
	await _pilot.walk_to(290.0)
	await _pilot.until(func() -> bool: return ferry.position.x < 405.0)
	await _pilot.jump_to(400.0)
	var start := _player.position.x
	var seat := start - ferry.position.x
	await _pilot.until(func() -> bool: return ferry.position.x > 635.0)
	var slip := absf(_player.position.x - ferry.position.x - seat)
	var ride := _player.position.x - start
	_report("Rode the ferry %.0f px, slipping %.2f px" % [ride, slip], ride > 200.0 and slip < 0.01)


func _tiles() -> void:
	await _pilot.jump_to(770.0)
	_report_standing("Jumped across to the tile ledges", LEDGES[2])
	for top: float in [LEDGES[1], LEDGES[0], GROUND]:
		await _pilot.drop()
		_report_standing("Dropped through one row of tiles", top)


func _lift() -> void:
	var lift: Node2D = _playground.get_node(^"%Lift")
	await _pilot.walk_to(lift.position.x)
	await _pilot.until(func() -> bool: return _player.position.y <= 400.0)
	_report_standing("Rode the lift to the top of the cliff", 400.0)

	# The lift waits here, so its left end makes a ledge to be late from.
	_pilot.hold(&"move_left")
	await _pilot.until(func() -> bool: return not _player.is_on_floor())
	await _pilot.wait(2)
	_pilot.hold(&"jump")
	await _pilot.wait(2)
	_report("Ran off the edge, pressed late, and still jumped", _player.velocity.y < 0.0)
	await _pilot.land_at(800.0)
	for top: float in LEDGES:
		await _pilot.drop()


func _solid_ledges() -> void:
	await _pilot.tap(&"toggle_one_way")
	_pilot.hold(&"jump")
	var bumped := await _pilot.until(_player.is_on_ceiling, 30)
	await _pilot.land_at(_player.position.x)
	_report("Turned one-way off, jumped, and bumped the head", bumped)
	_report_standing("Fell back to the ground", GROUND)
	await _pilot.tap(&"toggle_one_way")


func _engine_mover() -> void:
	await _pilot.tap(&"switch_mover")
	_pilot.body = _playground.player
	await _pilot.wait(5)
	await _pilot.jump()
	var feet := _pilot.body.position.y
	var on_ledge := absf(feet - LEDGES[0]) < 1.0 and not _pilot.body is PlatformerBody2D
	_report("Switched to Godot's own mover and jumped onto a ledge: y = %.2f" % feet, on_ledge)


func _report_standing(what: String, top: float) -> void:
	var feet := _player.position.y
	_report("%s: y = %.2f" % [what, feet], _player.is_on_floor() and absf(feet - top) < 0.005)


func _report(what: String, happened: bool) -> void:
	var time := Engine.get_physics_frames() / float(Engine.physics_ticks_per_second)
	print("%5.1f s  %s  %s" % [time, "ok    " if happened else "FAILED", what])
	if happened:
		_passed += 1
