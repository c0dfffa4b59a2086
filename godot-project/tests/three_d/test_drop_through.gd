extends "res://tests/three_d/level_3d.gd"
## A drop ignores only the surface underfoot, only for this body.

const EACH_HOLDER := ["solid", "forbidding", "one_way off"]
const EACH_RISE := [-6.0, 6.0]
const EACH_EXIT := ["free", "queue_free", "remove"]
const EACH_NUDGE := [0.02, 0.1, 0.3]
const EACH_MARGIN := [0.001, 0.04]


func test_stops_on_a_platform_just_below_while_another_body_stays(
	form: String, ledge: String
) -> void:
	var upper := add_platform(Vector3.ZERO, ledge)
	var lower := add_platform(Vector3(0, -0.4, 0), ledge)
	var body := await add_standing_body(Vector3(-1, 0, 0), form)
	var other := await add_standing_body(Vector3(1, 0, 0), form)
	check(body.drop_through(), "did not drop")
	check(body.is_dropping_through() and not other.is_dropping_through(), "the wrong body drops")
	await ticks(40)
	check_stands(body, -0.4, lower)
	check_stands(other, 0.0, upper)
	check(not body.is_dropping_through(), "still dropping")


func test_a_lower_shape_of_the_same_node_holds(build: String) -> void:
	var platform := add_platform(Vector3.ZERO, "box")
	for level: int in [1, 2]:
		platform.add_child(shape_node(box(Vector3(6, THICKNESS, 6)), Vector3.DOWN * 0.4 * level))
	var body := await add_standing_body(Vector3.ZERO, build)
	for level: int in [1, 2]:
		check(body.drop_through(), "did not drop")
		await ticks(30)
		check_stands(body, -0.4 * level, platform)
	body.velocity.y = jump_speed(body, 0.6)
	await ticks(40)
	check_stands(body, -0.4, platform)


func test_the_surface_is_not_ground_from_the_call_on() -> void:
	var platform := add_platform()
	var body := await add_standing_body()
	var start := body.position
	var drops := record(body.dropped_through)
	var exits := record(body.floor_exited)
	body.buffer_jump()
	body.drop_through()
	check(not body.is_on_floor() and not body.is_on_one_way(), "still on the floor")
	check_equal(body.get_floor_collider(), null, "the floor")
	check_equal(body.position, start, "the position")
	check_equal(body.get_buffer_time_left(), 0.0, "the buffer")
	check_equal(body.get_drop_time_left(), 0.25, "the time left")
	check(not body.drop_through(), "dropped twice")
	await ticks(10)
	check_equal([drops, exits], [[[platform]], [[]]], "the signals")


func test_a_drop_grants_no_coyote_jump() -> void:
	add_platform()
	var body := await add_standing_body()
	body.drop_through()
	for i in 10:
		body.buffer_jump()
		check(not body.consume_jump(), "jumped after %d ticks" % i)
		await ticks()


func test_a_drop_at_a_seam_passes_both_platforms(build: String, ledge: String) -> void:
	var ground := add_solid(Vector3(0, -3, 0))
	add_platform(Vector3(-2.95, 0, 0), ledge)
	add_platform(Vector3(2.95, 0, 0), ledge)
	var body := await add_standing_body(Vector3(-0.1, 0, 0), build)
	body.run = Vector3(5, 0, 0)
	check(body.drop_through(), "did not drop")
	await ticks(45)
	check_stands(body, -3.0, ground)


func test_fails_if_something_else_holds_the_body_too(holder: String) -> void:
	add_platform(Vector3(-3, 0, 0))
	if holder == "solid":
		add_solid(Vector3(3, 0, 0), Vector3(6, 1, 6))
	else:
		var other := add_platform(Vector3(3, 0, 0))
		other.allow_drop_through = holder != "forbidding"
		other.one_way = holder != "one_way off"
	for x: float in [-0.2, 0.2, 2.0]:
		var body := await add_standing_body(Vector3(x, 0, 0), "box")
		body.buffer_jump()
		check(not body.drop_through(), "dropped at %s" % x)
		check(body.consume_jump(), "a failed drop lost the press")
		await ticks(10)
		check_stands(body, 0.0)


func test_drops_beside_a_wall_and_inside_a_forbidding_platform() -> void:
	add_platform()
	add_platform(Vector3(0, 0.3, 0)).allow_drop_through = false
	add_solid(Vector3(1, 5, 0), Vector3(1, 10, 6))
	var body := await add_standing_body()
	body.run = Vector3(2, 0, 0)
	await until(body.is_on_wall, "the wall")
	check(body.drop_through(), "did not drop")
	await ticks(30)
	check(body.position.y < -1.0, "did not fall")


func test_fails_in_the_air() -> void:
	add_platform()
	var body := add_body(Vector3(0, 1, 0))
	await ticks(2)
	check(not body.drop_through(), "dropped")


func test_drops_from_a_moving_platform(ledge: String, rise: float) -> void:
	var platform := add_platform(Vector3.ZERO, ledge)
	var body := await add_standing_body()
	drive(platform, Vector3.UP * rise)
	await ticks(5)
	body.before_move = func() -> void:
		check(body.drop_through(), "did not drop")
		body.before_move = Callable()
	body.floor_ticks = 0
	await ticks(40)
	check_equal(body.floor_ticks, 0, "the ticks on a floor")
	check(body.position.y < top_of(platform) - 2.0, "did not fall")


func test_ends_on_time() -> void:
	add_platform()
	var body := await add_standing_body()
	body.drop_through()
	await ticks(14)
	check(body.is_dropping_through(), "ended early")
	check_near(body.get_drop_time_left(), 1.0 / 60.0, "the time left")
	await ticks()
	check(not body.is_dropping_through(), "ended late")


func test_ends_once_the_whole_body_is_below() -> void:
	add_platform()
	var body := await add_standing_body()
	body.drop_through_time = 5.0
	body.drop_through()
	await until(func() -> bool: return not body.is_dropping_through(), "the end", 60)
	check_between(-body.position.y, HEIGHT, HEIGHT + 0.2, "the depth")


func test_never_ends_within_the_tolerance(ledge: String, margin: float) -> void:
	add_platform(Vector3.ZERO, ledge)
	var body := add_body(Vector3.UP * 0.2)
	body.safe_margin = margin
	await ticks(20)
	body.drop_through_time = 0.0
	body.gravity = 0.1
	check(body.drop_through(), "did not drop")
	body.floor_ticks = 0
	await ticks(150)
	check_equal(body.floor_ticks, 0, "the ticks on a floor")
	check(not body.is_dropping_through(), "never ended")


func test_a_platform_may_go_mid_drop(exit: String) -> void:
	var ground := add_solid(Vector3(0, -2, 0))
	var platform := add_platform()
	var body := await add_standing_body()
	body.drop_through()
	await ticks(3)
	if exit == "remove":
		remove_child(platform)
	else:
		platform.call(exit)
	await ticks(2)
	check(not body.is_dropping_through(), "still dropping")
	await ticks(40)
	check_stands(body, -2.0, ground)
	check_equal(body.get_collision_exceptions(), [], "the exceptions")
	if exit == "remove":
		platform.free()


func test_a_script_that_lowers_the_body_drops_it(ledge: String, nudge: float) -> void:
	var platform := add_platform(Vector3.ZERO, ledge)
	var body := await add_standing_body()
	var drops := record(body.dropped_through)
	body.position.y -= nudge
	await ticks()
	body.buffer_jump()
	check(not body.consume_jump(), "jumped")
	await ticks(30)
	check(body.position.y < -1.0, "did not fall")
	check_equal(drops, [[platform]], "the drops")


func test_lowering_does_not_pass_a_forbidding_platform(nudge: float) -> void:
	var platform := add_platform()
	platform.allow_drop_through = false
	var body := await add_standing_body()
	body.position.y -= nudge
	await ticks(10)
	check_stands(body, 0.0, platform)


func test_a_change_of_shape_is_no_drop() -> void:
	var platform := add_platform()
	var body := await add_standing_body()
	var capsule: CapsuleShape3D = body.get_child(0).shape
	capsule.height = HEIGHT - 0.6
	body.position.y -= 0.3
	await ticks(10)
	check_stands(body, -0.3, platform)
	capsule.height = HEIGHT
	await ticks(10)
	check_stands(body, 0.0, platform)
