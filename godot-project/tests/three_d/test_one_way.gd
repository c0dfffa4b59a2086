extends "res://tests/three_d/level_3d.gd"
## A still one-way platform holds from above, and is not there from anywhere else.

const EACH_SPEED := [30.0, 300.0]
const EACH_FEET := [-0.08, -0.3, -0.9, -1.55]
const EACH_TILT := [15.0, 35.0]


func test_jumps_up_through_and_lands(form: String, ledge: String) -> void:
	add_solid()
	var platform := add_platform(Vector3(0, 2, 0), ledge)
	var body := await add_standing_body(Vector3.ZERO, form)
	body.velocity.y = jump_speed(body, 2.5)
	body.floor_ticks = 0
	await ticks(30)
	check_near(body.position.y, 2.5, "the peak", 0.03)
	check_equal(body.floor_ticks, 0, "the ticks on a floor on the way up")
	await ticks(30)
	check_stands(body, 2.0, platform)
	check_equal(body.bumps, 0, "the bumps")


func test_a_jump_that_falls_short_does_not_pop_up(form: String, ledge: String) -> void:
	var ground := add_solid()
	add_platform(Vector3(0, 2, 0), ledge)
	var body := await add_standing_body(Vector3.ZERO, form)
	body.velocity.y = jump_speed(body, 1.92)
	var peak := 0.0
	for i in 70:
		await ticks()
		peak = maxf(peak, body.position.y)
	check_near(peak, 1.92, "the peak", CLOSE)
	check_stands(body, 0.0, ground)
	check_near(body.position, Vector3.ZERO, "the position", CLOSE)


func test_a_jump_within_the_tolerance_is_lifted(build: String, ledge: String) -> void:
	add_solid()
	var platform := add_platform(Vector3(0, 2, 0), ledge)
	var body := await add_standing_body(Vector3.ZERO, build)
	body.velocity.y = jump_speed(body, 1.97)
	await ticks(60)
	check_stands(body, 2.0, platform)


func test_a_tolerance_of_zero_holds_but_never_lifts(ledge: String) -> void:
	var ground := add_solid()
	var platform := add_platform(Vector3(0, 2, 0), ledge)
	var body := await add_standing_body()
	body.one_way_tolerance = 0.0
	body.velocity.y = jump_speed(body, 1.97)
	await ticks(70)
	check_stands(body, 0.0, ground)
	body.velocity.y = jump_speed(body, 2.2)
	body.run = Vector3(1, 0, 0)
	await ticks(100)
	check_stands(body, 2.0, platform)


func test_is_not_lifted_into_a_ceiling() -> void:
	add_solid(Vector3(0, HEIGHT - 0.02 + 1.0, 0))
	add_platform()
	var body := add_body(Vector3(0, -0.04, 0))
	await ticks(20)
	check_equal(body.floor_ticks, 0, "the ticks on a floor")
	check(body.position.y < -1.0, "did not fall")


func test_nothing_touches_from_the_side(build: String, feet: float) -> void:
	add_solid(Vector3(0, feet, 0))
	add_platform()
	var body := await add_standing_body(Vector3(-4, feet, 0), build)
	body.run = Vector3(8, 0, 0)
	body.after_move = func() -> void: check_near(body.position.y, feet, "the height", CLOSE)
	await ticks(60)
	check_near(body.position.x, 4.0, "the end of the run", 0.02)
	check_equal(body.bumps, 0, "the bumps")


func test_nothing_touches_the_side_of_any_ledge(build: String, ledge: String) -> void:
	add_platform(Vector3.ZERO, ledge)
	var body := add_body(Vector3(-4, -0.3, 0), build)
	body.gravity = 0.0
	body.run = Vector3(8, 0, 0)
	await ticks(60)
	check_near(body.position, Vector3(4, -0.3, 0), "the end of the flight", EXACT)
	check_equal(body.bumps + body.floor_ticks, 0, "the contacts")


func test_a_fast_fall_past_an_edge_is_not_deflected(build: String, ledge: String) -> void:
	add_platform(Vector3.ZERO, ledge)
	var body := add_body(Vector3(-3.0 - RADIUS - 0.25, 0.05, 0), build)
	body.run = Vector3(12, 0, 0)
	body.velocity.y = -40.0
	await ticks(5)
	check_near(body.position.x, -2.65, "the sideways position")
	check_equal(body.bumps + body.floor_ticks, 0, "the contacts")


func test_a_fast_fall_stops_on_a_thin_ledge(form: String, ledge: String, speed: float) -> void:
	var platform := add_platform(Vector3.ZERO, ledge)
	add_platform(Vector3(0, -0.4, 0), ledge)
	var body := add_body(Vector3(0, 12.3, 0), form)
	body.velocity.y = -speed
	await ticks(30)
	check_stands(body, 0.0, platform)
	check_equal(body.velocity, Vector3.ZERO, "the velocity")


func test_a_fast_fall_stops_on_a_ledge_of_no_thickness() -> void:
	var platform := add_platform()
	platform.size = Vector3(2, 0, 2)
	var body := add_body(Vector3(0, 12.3, 0))
	body.velocity.y = -100.0
	await ticks(15)
	check_stands(body, -THICKNESS / 2.0, platform)


func test_lands_with_its_middle_past_the_edge(build: String) -> void:
	var platform := add_platform()
	var body := add_body(Vector3(3.1, 3, 0), build)
	await ticks(60)
	check_equal(body.get_floor_collider(), platform, "the floor")
	check_between(body.position.y, -0.05, CLOSE, "the height")


func test_walks_off_the_edge_without_a_bump(build: String) -> void:
	add_platform()
	var body := await add_standing_body(Vector3(2, 0, 0), build)
	var exits := record(body.floor_exited)
	body.run = Vector3(2, 0, 0)
	await ticks(80)
	check(body.position.y < -1.0, "did not fall")
	check_equal([exits.size(), body.bumps], [1, 0], "the exits and bumps")


func test_walks_over_seams_without_leaving_the_floor(build: String, ledge: String) -> void:
	add_solid(Vector3(-6, 0, 0), Vector3(6.2, 1, 6))
	add_platform(Vector3.ZERO, ledge)
	add_platform(Vector3(5.9 if ledge == "cylinder" else 6.0, 0, 0), ledge)
	var last := add_solid(Vector3(12, 0, 0), Vector3(6.4, 1, 6))
	var body := await add_standing_body(Vector3(-4, 0, 0), build)
	var exits := record(body.floor_exited)
	body.run = Vector3(7, 0, 0)
	await ticks(130)
	check_stands(body, 0.0, last)
	check_near(body.position.x, -4.0 + 7.0 * 130 / 60, "the end of the run", 0.15)
	check_equal(exits.size(), 0, "the exits")


func test_lands_on_a_tilted_platform_and_does_not_creep(ledge: String, tilt: float) -> void:
	var platform := add_platform(Vector3.ZERO, ledge, tilt)
	var body := add_body(Vector3(0, -2.5, 0))
	body.velocity.y = jump_speed(body, 3.2)
	await ticks(70)
	check_stands(body, RADIUS * (1.0 / cos(deg_to_rad(tilt)) - 1.0), platform)
	check_near(body.position.x, 0.0, "the sideways position", CLOSE)
	check_equal(body.bumps, 0, "the bumps")


func test_walks_up_a_ramp_to_a_landing_and_back(build: String, tilt: float) -> void:
	var ground := add_solid()
	var crest := Vector3.RIGHT.rotated(Vector3.BACK, deg_to_rad(tilt)) * WIDTH
	add_platform(crest / 2.0, "size", tilt)
	var landing := add_platform(crest + Vector3(WIDTH / 2.0, 0, 0))
	var body := await add_standing_body(Vector3(-1, 0, 0), build)
	var exits := record(body.floor_exited)
	body.run = Vector3(5, 0, 0)
	await until(func() -> bool: return body.position.x > crest.x + 2.0, "the top")
	check_stands(body, crest.y, landing)
	body.run = -body.run
	await until(func() -> bool: return body.position.x < -1.0, "the bottom")
	check_stands(body, 0.0, ground)
	check_equal(exits.size(), 0, "the exits")


func test_walks_under_a_ramp_from_behind() -> void:
	var ground := add_solid()
	add_platform(Vector3.RIGHT.rotated(Vector3.BACK, deg_to_rad(30)) * 3.0, "size", 30.0)
	var body := await add_standing_body(Vector3(7, 0, 0))
	body.run = Vector3(-6, 0, 0)
	await ticks(90)
	check_stands(body, 0.0, ground)
	check_near(body.position.x, -2.0, "the end of the run", 0.02)


func test_stands_on_a_dome_and_jumps_up_through_it(build: String) -> void:
	var dome := OneWayPlatform3D.new()
	dome.add_child(shape_node(sphere(2.0), Vector3.DOWN * 2.0))
	add_child(dome)
	var body := add_body(Vector3(0, -6, 0), build)
	body.velocity.y = jump_speed(body, 6.8)
	await ticks(80)
	check_stands(body, 0.0, dome)
	check_equal(body.bumps, 0, "the bumps")


func test_a_platform_on_its_side_is_a_gate(build: String) -> void:
	add_solid()
	add_platform(Vector3(0, 1, 0), "size", 90.0)
	var body := await add_standing_body(Vector3(2, 0, 0), build)
	body.run = Vector3(-5, 0, 0)
	await ticks(48)
	check_near(body.position.x, -2.0, "the position past the gate", 0.02)
	body.run = -body.run
	await ticks(60)
	check(body.is_on_wall(), "not at the gate")
	# The engine gives up the last 2 cm before any wall.
	check_between(body.position.x, -RADIUS - 0.02, -RADIUS, "the position at the gate")


func test_a_floating_body_is_stopped_from_above_only(ledge: String) -> void:
	add_platform(Vector3.ZERO, ledge)
	var body := add_body(Vector3(0, -2, 0))
	body.motion_mode = CharacterBody3D.MOTION_MODE_FLOATING
	body.gravity = 0.0
	body.velocity.y = 6.0
	await ticks(30)
	check_near(body.position.y, 1.0, "the height after rising")
	body.before_move = func() -> void: body.velocity.y = -7.0
	await ticks(30)
	check_near(body.position.y, 0.0, "the height after sinking", CLOSE)


func test_up_may_point_anywhere() -> void:
	var platform := add_platform(Vector3.ZERO, "size", 180.0)
	var body := add_body(Vector3(0, 1, 0))
	body.up_direction = Vector3.DOWN
	body.velocity.y = -jump_speed(body, 3.5)
	await ticks(80)
	check_stands(body, -HEIGHT, platform)
	check(body.drop_through(), "did not drop")
	await ticks(40)
	check(body.position.y > 1.0, "did not fall")
