extends "res://tests/support/level_2d.gd"
## The state getters, which CharacterBody2D has too.

const FLAGS := [
	"is_on_floor",
	"is_on_floor_only",
	"is_on_wall",
	"is_on_wall_only",
	"is_on_ceiling",
	"is_on_ceiling_only",
]
## Where the body pushes in a closed room, and the flags that are then set.
const EACH_PUSH := [
	[Vector2.ZERO, []],
	[Vector2(0, 1), ["is_on_floor", "is_on_floor_only"]],
	[Vector2(-1, 0), ["is_on_wall", "is_on_wall_only"]],
	[Vector2(0, -1), ["is_on_ceiling", "is_on_ceiling_only"]],
	[Vector2(1, 1), ["is_on_floor", "is_on_wall"]],
	[Vector2(1, -1), ["is_on_wall", "is_on_ceiling"]],
]


func test_the_flags_name_what_the_body_pushes_against(view: String, push: Array) -> void:
	use_view(view)
	for side: Rect2 in [Rect2(-40, -60, 10, 90), Rect2(30, -60, 10, 90), Rect2(-40, -60, 80, 10)]:
		add_solid(side)
	add_floor(20)
	var body = add_body(Vector2.ZERO)
	body.before_move = func() -> void: body.pace = push[0] * 300
	await ticks(8)
	check_equal(FLAGS.filter(func(flag: String) -> bool: return body.call(flag)), push[1], "flags")


func test_a_new_body_touches_nothing() -> void:
	var body = add_body(Vector2.ZERO)
	for flag: String in FLAGS + ["is_on_one_way", "is_dropping_through"]:
		check(not body.call(flag), flag + " is set")
	for getter: String in ["get_floor_normal", "get_real_velocity", "get_platform_velocity"]:
		check_equal(body.call(getter), Vector2.ZERO, getter)
	for getter: String in ["get_last_slide_collision", "get_floor_collider", "get_floor_tile_data"]:
		check_equal(body.call(getter), null, getter)
	check_equal(body.get_slide_collision_count(), 0, "the number of hits")


func test_the_floor_angle_is_measured_from_the_given_direction() -> void:
	add_polygon([Vector2(-100, 50), Vector2(100, -50), Vector2(100, 50)])
	var body = await add_standing_body(Vector2(0, -4))
	check_near(body.get_floor_angle(), atan(0.5), "the angle from up")
	check_near(body.get_floor_angle(Vector2.LEFT), atan(2), "the angle from left")


func test_motion_getters_report_what_really_happened(view: String) -> void:
	use_view(view)
	add_solid(Rect2(10, -100, 20, 200))
	var body = add_body(Vector2.ZERO)
	body.gravity = 0.0
	body.run = 120.0
	body.pace = Vector2(0, -60)
	for moved: Vector2 in [Vector2(2, -1), Vector2(1, -1), Vector2(0, -1)]:
		await ticks()
		check_near(body.get_position_delta(), to_world(moved), "the position delta", exact)
		check_near(body.get_real_velocity(), to_world(moved * 60), "the real velocity", exact * 60)
	check_near(body.get_last_motion(), to_world(Vector2(0, -1)), "the last motion", exact)


func test_the_real_velocity_follows_a_slope() -> void:
	add_polygon([Vector2(-100, 50), Vector2(100, -50), Vector2(100, 50)])
	var body = await add_standing_body(Vector2(0, -4))
	body.run = -120.0
	await ticks(3)
	check_near(body.get_real_velocity(), Vector2(-120, 60), "the real velocity", 0.01)
	check_near(body.velocity, Vector2(-120, 0), "the velocity")


func test_the_real_velocity_includes_the_carry() -> void:
	var platform := add_platform(Rect2(-60, 0, 120, 10))
	var body = await add_standing_body()
	keep_moving(platform, Vector2(90, -30))
	body.run = 30.0
	await ticks(5)
	check_near(body.get_real_velocity(), Vector2(120, -30), "the real velocity", 0.01)


func test_a_move_returns_whether_it_hit_something() -> void:
	add_solid(Rect2(10, -100, 20, 200))
	var body = add_body(Vector2.ZERO)
	body.set_physics_process(false)
	await ticks()
	body.velocity = Vector2(120, 0)
	check_equal([body.move_and_slide(), body.move_and_slide()], [false, true], "move_and_slide")
	body.position.x = -20
	body.velocity = Vector2(40, 0)
	check(not body.move_and_resolve(0.5), "move_and_resolve hit something")
	check_at(body, Vector2.ZERO)
	check(body.move_and_resolve(0.5), "move_and_resolve hit nothing")
	check_at(body, Vector2(3, 0))
