extends "res://tests/support/level_2d.gd"
## Bad input gives one message that names the node, and leaves the body where it was.

const START := Vector2(5, -20)

const EACH_NONSENSE := [NAN, INF, -INF]
const EACH_BAD_NUMBER := [-0.5, NAN, INF]
const EACH_BAD_STEP := [-0.5, NAN, INF, 10000.0]
const EACH_SETTING := [
	"coyote_window",
	"buffer_window",
	"one_way_tolerance",
	"drop_through_time",
	"ledge_tolerance",
	"corner_correction",
	"step_height",
	"max_carry_speed",
]
const EACH_SHAPELESS := ["no node", "empty node"]
const EACH_FLAT_SCALE := [Vector2.ZERO, Vector2(0, 1), Vector2(1, 0)]

var _body: Variant


func test_a_velocity_that_is_not_finite(nonsense: float) -> void:
	await _add_idle_body()
	expect_message("velocity is")
	await _check_stays(func() -> void: _body.velocity = Vector2(10, nonsense))
	await _check_recovers()


func test_a_position_that_is_not_finite(nonsense: float) -> void:
	await _add_idle_body()
	expect_message("position is")
	for i in 5:
		_body.position.x = nonsense
		_body.velocity = Vector2(60, 0)
		_body.move_and_slide()
		# The engine's broadphase must not be left holding such a position.
		_body.position = START
	await _check_recovers()


func test_a_bad_time_step(bad_step: float) -> void:
	await _add_idle_body()
	expect_message("delta is")
	for i in 5:
		_body.velocity = Vector2(60, 60)
		check(not _body.move_and_resolve(bad_step), "reported a hit")
		check_at(_body, START)
		await ticks()
	await _check_recovers()


func test_a_time_step_of_zero_is_fine() -> void:
	await _add_idle_body()
	_body.velocity = Vector2(60, 60)
	_body.move_and_resolve(0.0)
	check_at(_body, START)
	check_equal(_body.velocity, Vector2(60, 60), "the velocity")
	check(_body.get_real_velocity().is_finite(), "the real velocity is not finite")


func test_a_bad_setting_keeps_the_old_value(setting: String, bad_number: float) -> void:
	await _add_idle_body()
	check_refuses(_body, setting, 2.0, bad_number)
	await _check_recovers()


func test_a_body_without_a_shape_is_no_mistake(shapeless: String) -> void:
	await _add_idle_body()
	var node: CollisionShape2D = _body.get_child(0)
	match shapeless:
		"no node":
			node.free()
		"empty node":
			node.shape = null
	var start: Vector2 = _body.position
	_body.velocity = Vector2(0, 600)
	_body.move_and_resolve(0.5)
	check_at(_body, start + Vector2(0, 300))


func test_a_scale_of_zero(flat_scale: Vector2) -> void:
	await _add_idle_body()
	expect_message("scale is")
	_body.scale = flat_scale
	await _check_stays()
	_body.scale = Vector2.ONE
	await _check_recovers()


func test_a_move_outside_the_tree() -> void:
	await _add_idle_body()
	expect_message("outside the scene tree")
	level.remove_child(_body)
	await _check_stays()
	level.add_child(_body)
	_body.set_physics_process(false)
	await _check_recovers()


func test_a_move_on_another_thread() -> void:
	await _add_idle_body()
	expect_error("it cannot move on another thread")
	_body.velocity = Vector2(60, 60)
	for i in 3:
		var thread := Thread.new()
		thread.start(_body.move_and_slide)
		check(not thread.wait_to_finish(), "reported a hit")
	check_equal(_body.position, START, "the position")
	await _check_recovers()


func test_questions_outside_the_tree_have_quiet_answers() -> void:
	var body := PlatformerBody2D.new()
	body.buffer_jump()
	check(not body.consume_jump(), "jumped")
	check(not body.is_on_floor() and body.get_floor_collider() == null, "has a floor")
	body.refresh_level()
	body.free()


func test_a_message_names_the_node_and_each_body_gets_its_own() -> void:
	for name: String in ["Hero", "Slime"]:
		expect_message(name + ": velocity is")
		var body = add_body(Vector2.ZERO)
		body.name = name
		body.run = INF
	await ticks(10)


func test_a_slide_collision_out_of_range_is_an_error() -> void:
	await _add_idle_body()
	expect_message("Surefoot: ")
	check_equal(_body.get_slide_collision(7), null, "the hit")


func test_a_bad_platform_size_keeps_the_old_one(bad_number: float) -> void:
	var platform := OneWayPlatform.new()
	level.add_child(platform)
	check_refuses(platform, "size", Vector2(40, 6), Vector2(bad_number, 6))


func test_degenerate_level_shapes_do_no_harm(form: String) -> void:
	add_floor()
	var sliver := ConvexPolygonShape2D.new()
	sliver.points = [Vector2(20, 0), Vector2(30, 0), Vector2(30, 0), Vector2(40, 0)]
	var point := SegmentShape2D.new()
	point.b = point.a
	var speck := CircleShape2D.new()
	speck.radius = 0.0
	for shape: Shape2D in [sliver, point, speck, ConcavePolygonShape2D.new()]:
		add_static(shape_node(shape))
	add_solid(Rect2(50, 0, 0, 0))
	var body = await add_standing_body(Vector2(-20, 0), form)
	body.run = 300.0
	await ticks(20)
	check_at(body, Vector2(80, 0))


func _add_idle_body() -> void:
	add_floor()
	_body = add_body(START)
	_body.set_physics_process(false)
	await ticks()


func _check_stays(spoil := func() -> void: pass) -> void:
	for i in 5:
		_body.velocity = Vector2(60, 60)
		spoil.call()
		check(not _body.move_and_slide(), "reported a hit")
		check_at(_body, START)
		await ticks()


func _check_recovers() -> void:
	await ticks()
	_body.velocity = Vector2(600, 3000)
	_body.move_and_slide()
	check_at(_body, Vector2(15, 0), "the position after the mistake is mended")
