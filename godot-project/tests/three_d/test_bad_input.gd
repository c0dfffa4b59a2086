extends "res://tests/three_d/level_3d.gd"
## Bad input gives one message that names the node, and leaves the body where it was.

const START := Vector3(0, 1, 0)
const TRAP := "Call move_and_resolve(delta) instead"

const EACH_NONSENSE := [NAN, INF, -1e30]
const EACH_BAD_NUMBER := [-0.5, NAN, INF]
const EACH_BAD_DELTA := [-0.01, NAN, INF, 61.0]
const EACH_SETTING := ["coyote_window", "buffer_window", "one_way_tolerance", "drop_through_time"]
const EACH_SHAPELESS := ["no node", "empty node"]

var _body: Actor


func test_a_bad_velocity(nonsense: float) -> void:
	await _add_idle_body()
	expect_error("Hero: velocity is")
	await _check_stays(Vector3(1, nonsense, 0))
	await _check_recovers()


func test_a_bad_position(nonsense: float) -> void:
	await _add_idle_body()
	expect_error("Hero: position is")
	for i in 5:
		_body.position.x = nonsense
		check(not _body.move_and_resolve(TICK), "reported a hit")
		# The engine's broadphase must not be left holding such a position.
		_body.position = START
	await _check_recovers()


func test_a_bad_delta(bad_delta: float) -> void:
	await _add_idle_body()
	expect_error("Hero: delta is")
	_body.velocity = Vector3.ONE
	for i in 5:
		check(not _body.move_and_resolve(bad_delta), "reported a hit")
	check_equal([_body.position, _body.velocity], [START, Vector3.ONE], "the body")
	await _check_recovers()


func test_a_scale_of_zero() -> void:
	await _add_idle_body()
	expect_error("Hero: scale is")
	for i in 5:
		_body.scale = Vector3(1, 0, 1)
		_body.velocity = Vector3.ONE
		check(not _body.move_and_resolve(TICK), "reported a hit")
		check_equal(_body.position, START, "the position")
		# The engine logs errors of its own if such a scale reaches the physics server.
		_body.scale = Vector3.ONE
	await _check_recovers()


func test_a_bad_setting_keeps_the_old_value(setting: String, bad_number: float) -> void:
	await _add_idle_body()
	check_refuses(_body, setting, 0.5, bad_number)
	await _check_recovers()


func test_a_body_without_a_shape(shapeless: String) -> void:
	await _add_idle_body()
	expect_error("has no collision shape")
	var node: CollisionShape3D = _body.get_child(0)
	match shapeless:
		"no node":
			node.free()
		"empty node":
			node.shape = null
	await _check_stays()
	_body.add_child(body_shapes("box")[0])
	await _check_recovers()


func test_a_move_outside_the_tree() -> void:
	await _add_idle_body()
	expect_error("outside the scene tree")
	remove_child(_body)
	await _check_stays()
	add_child(_body)
	_body.set_physics_process(false)
	await _check_recovers()


func test_a_move_while_disabled() -> void:
	await _add_idle_body()
	expect_error("while it is disabled")
	_body.process_mode = Node.PROCESS_MODE_DISABLED
	await _check_stays()
	_body.process_mode = Node.PROCESS_MODE_INHERIT
	await _check_recovers()


func test_a_move_on_another_thread() -> void:
	await _add_idle_body()
	expect_error("it cannot move on another thread")
	_body.velocity = Vector3.ONE
	for i in 3:
		var thread := Thread.new()
		thread.start(_body.move_and_resolve.bind(TICK))
		check(not thread.wait_to_finish(), "reported a hit")
	check_equal(_body.position, START, "the position")
	await _check_recovers()


func test_questions_outside_the_tree_have_quiet_answers() -> void:
	add_platform()
	var removed := await add_standing_body()
	remove_child(removed)
	check(not removed.drop_through(), "dropped")
	removed.free()
	var body := PlatformerBody3D.new()
	body.buffer_jump()
	check(not body.consume_jump() and not body.drop_through(), "jumped or dropped")
	check(not body.is_on_one_way() and body.get_floor_collider() == null, "has a floor")
	body.free()


func test_a_freed_floor_is_no_floor() -> void:
	var platform := add_platform()
	var body := await add_standing_body()
	platform.free()
	check(body.get_floor_collider() == null and not body.drop_through(), "still has a floor")
	await ticks(30)
	check(body.position.y < -1.0, "did not fall")


func test_a_bad_platform_size_keeps_the_old_one(bad_number: float) -> void:
	check_refuses(add_platform(), "size", Vector3(3, 0.5, 3), Vector3(1, bad_number, 1))


func test_too_many_shapes_nearby() -> void:
	expect_warning("shapes are near")
	var platform := OneWayPlatform3D.new()
	var shape := box(Vector3(1, 0.1, 1))
	for i in 1100:
		platform.add_child(shape_node(shape, Vector3.UP * 0.8))
	add_child(platform)
	var body := add_body()
	await ticks(2)
	check(body.position.is_finite(), "lost its position")


func test_a_script_that_extends_character_body_is_warned_once() -> void:
	expect_warning(TRAP)
	var script := GDScript.new()
	script.source_code = "extends CharacterBody3D\nfunc _physics_process(_delta): move_and_slide()"
	script.reload()
	var body := PlatformerBody3D.new()
	body.set_script(script)
	body.velocity = Vector3.RIGHT
	add_child(body)
	check("extends CharacterBody3D" in "".join(body.get_setup_warnings()), "no editor warning")
	await seconds(2.0)


func test_the_engines_move_is_warned_once() -> void:
	expect_warning(TRAP)
	add_platform()
	var body := await add_standing_body()
	body.set_physics_process(false)
	body.velocity = Vector3.RIGHT
	each_tick(func(_delta: float) -> void: body.move_and_slide())
	await seconds(2.0)


func test_the_engines_move_is_warned_when_ours_follows_it() -> void:
	expect_warning(TRAP)
	var body := add_body()
	body.before_move = body.move_and_slide
	await ticks(5)


func test_the_engines_move_is_warned_when_the_body_stays_still() -> void:
	expect_warning(TRAP)
	await _add_idle_body()
	_body.move_and_slide()
	await seconds(1.0)


func test_other_ways_to_move_are_not_warned() -> void:
	await _add_idle_body()
	_body.velocity = Vector3.RIGHT
	create_tween().tween_property(_body, "position:x", 1.0, 0.2)
	await ticks(20)
	_body.move_and_collide(Vector3.RIGHT)
	await seconds(1.0)
	check_near(_body.position, START + Vector3(2, 0, 0), "the position")


func _add_idle_body() -> void:
	add_platform()
	_body = add_body(START)
	_body.name = "Hero"
	_body.set_physics_process(false)
	await ticks()


func _check_stays(velocity := Vector3.ONE) -> void:
	for i in 5:
		_body.velocity = velocity
		check(not _body.move_and_resolve(TICK), "reported a hit")
		check_equal(_body.position, START, "the position")
		await ticks()


func _check_recovers() -> void:
	await ticks()
	_body.velocity = Vector3(0, -90, 0)
	_body.move_and_resolve(TICK)
	check_stands(_body, 0.0)
