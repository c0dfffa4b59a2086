extends "res://tests/support/level_2d.gd"
## Feet end exactly on the surface, and near misses of a ledge are forgiven.

const EACH_DEPTH := [0.25, 1.5, 2.9, 3.1, 6.0]
const EACH_TOLERANCE := [0.0, 8.0]


func test_the_flag_is_set_on_the_step_that_lands(view: String, form: String, rate: int) -> void:
	use_view(view)
	Engine.physics_ticks_per_second = rate
	add_floor(12.625)
	var body = add_body(Vector2(3, -47.77), form)
	while body.position.y < 12.625 - exact:
		check(not body.is_on_floor(), "on the floor at %s" % body.position)
		await ticks()
	check_stands(body, 12.625)
	check_near(body.position.x, 3, "x", exact)
	check_near(body.pace, Vector2.ZERO, "the velocity")
	check_near(body.get_floor_normal(), to_world(Vector2.UP), "the floor's normal")


func test_a_move_that_ends_on_the_surface_lands() -> void:
	add_floor()
	var body = add_body(Vector2(0, -8))
	body.set_physics_process(false)
	await ticks()
	body.velocity = Vector2(0, 32)
	body.move_and_resolve(0.25)
	check_stands(body, 0)


func test_the_flag_holds_at_zero_vertical_speed(view: String, form: String) -> void:
	use_view(view)
	add_floor()
	var body = await add_standing_body(Vector2.ZERO, form)
	body.gravity = 0.0
	for run: float in [0.0, 150.0, -900.0, 0.0]:
		body.run = run
		for i in 4:
			await ticks()
			check_stands(body, 0)


func test_a_body_placed_on_the_floor_is_on_it_after_one_move(form: String) -> void:
	add_floor()
	var body = add_body(Vector2.ZERO, form)
	body.gravity = 0.0
	await ticks()
	check_stands(body, 0)


func test_a_resting_body_keeps_the_same_bits(view: String, form: String) -> void:
	use_view(view)
	add_floor(0.3)
	var body = await add_standing_body(Vector2(0.7, 0.3), form)
	var rest: Vector2 = body.global_position
	await ticks(90)
	check_equal(body.global_position, rest, "the position")


func test_the_weakest_jump_leaves_the_floor(view: String) -> void:
	use_view(view)
	add_floor()
	var body = await add_standing_body()
	body.gravity = 0.0
	body.pace = Vector2(0, -6)
	await ticks()
	check(not body.is_on_floor(), "still on the floor")
	await ticks(9)
	check_at(body, Vector2(0, -1))


#      BB
# ######
func test_a_box_stands_on_a_sliver_and_falls_past_the_edge(view: String) -> void:
	use_view(view)
	add_solid(Rect2(-100, 0, 100, 50))
	var held = add_body(Vector2(6.875, -5))
	var beside = add_body(Vector2(7, -5))
	await ticks(15)
	check_stands(held, 0)
	check(beside.position.y > 20, "stands on a corner that it only touches")


#  B ->
#  B  ######     The feet are `depth` below the top.
#     ######
func test_a_near_miss_is_lifted_onto_the_ledge(view: String, depth: float) -> void:
	use_view(view)
	var body = _fly_at_a_ledge(depth)
	await ticks(10)
	if depth < 3:
		check_stands(body, 0)
		check_near(body.position.x, 40, "x", exact)
	else:
		check_at(body, Vector2(13, depth))


func test_the_ledge_tolerance_is_a_setting(tolerance: float, depth: float) -> void:
	var body = _fly_at_a_ledge(depth)
	body.ledge_tolerance = tolerance
	await ticks(10)
	check_at(body, Vector2(40, 0) if depth < tolerance else Vector2(13, depth))


func test_a_rising_body_is_not_lifted(view: String) -> void:
	use_view(view)
	var body = _fly_at_a_ledge(2.5)
	body.pace = Vector2(0, -6)
	await ticks(10)
	check_at(body, Vector2(13, 1.5))


#     ######
#  B ->          The opening is a pixel lower than the body.
#  B  ######
func test_a_body_is_not_lifted_where_it_does_not_fit(view: String) -> void:
	use_view(view)
	var body = _fly_at_a_ledge(2.0)
	add_solid(Rect2(20, -49, 200, 20))
	await ticks(10)
	check_at(body, Vector2(13, 2))


func test_a_body_is_lifted_where_it_just_fits(view: String) -> void:
	use_view(view)
	var body = _fly_at_a_ledge(2.0)
	add_solid(Rect2(20, -50, 200, 20))
	await ticks(10)
	check_at(body, Vector2(40, 0))


#  B ->
# #####  #####
func test_runs_across_a_gap_a_little_wider_than_itself(view: String) -> void:
	use_view(view)
	add_solid(Rect2(-50, 0, 70, 30))
	add_solid(Rect2(42, 0, 200, 30))
	var body = await add_standing_body()
	body.run = 240.0
	await ticks(25)
	check_at(body, Vector2(100, 0))


func _fly_at_a_ledge(depth: float) -> Variant:
	add_solid(Rect2(20, 0, 200, 60))
	var body = add_body(Vector2(0, depth))
	body.gravity = 0.0
	body.run = 240.0
	return body
