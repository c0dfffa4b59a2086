extends "res://tests/support/level_2d.gd"
## `step_height` and `corner_correction`, which are both off by default.

const EACH_OVERLAP := [0.5, 4.9, 5.1, 12.0]
const EACH_SPEED := [30.0, 240.0, 2000.0]


#   ########
#  B            The head overlaps the corner by `overlap`.
#  ^
func test_the_head_slips_past_a_corner(view: String, overlap: float) -> void:
	use_view(view)
	var body = _jump_at_a_corner(overlap)
	body.corner_correction = 5.0
	await ticks(10)
	if overlap < 5:
		check_at(body, Vector2(-overlap, -50))
		check_near(body.pace, Vector2(0, -300), "the velocity")
	else:
		check_at(body, Vector2(0, -12))


func test_the_head_does_not_slip_by_default() -> void:
	var body = _jump_at_a_corner(0.5)
	await ticks(10)
	check_at(body, Vector2(0, -12))


func test_the_head_does_not_slip_into_a_wall(view: String) -> void:
	use_view(view)
	add_solid(Rect2(-29, -200, 20, 300))
	var body = _jump_at_a_corner(3.0)
	body.corner_correction = 5.0
	await ticks(10)
	check_at(body, Vector2(0, -12))


func test_feet_do_not_slip_past_a_corner() -> void:
	add_solid(Rect2(5, 0, 100, 20))
	var body = add_body(Vector2(0, -20))
	body.corner_correction = 5.0
	await ticks(20)
	check_at(body, Vector2.ZERO)


#           ____
#  B ->  __|
# ______|
func test_climbs_stairs_without_leaving_the_floor(form: String, speed: float) -> void:
	add_floor()
	for i in 3:
		add_solid(Rect2(10 + 18 * i, -6 * (i + 1), 300, 6))
	var body = await add_standing_body(Vector2.ZERO, form)
	body.step_height = 6.0
	body.run = speed
	for i in ceili(70 * 60 / speed):
		await ticks()
		check(body.is_on_floor(), "left the floor at %s" % body.position)
	check_stands(body, -18)


func test_a_higher_step_is_a_wall(view: String) -> void:
	use_view(view)
	var body = await _walk_at_a_step(10.25, 10.0)
	check_at(body, Vector2(13, 0))


func test_a_step_costs_no_speed(view: String) -> void:
	use_view(view)
	var body = await _walk_at_a_step(10.0, 10.0)
	check_at(body, Vector2(45, -10))


func test_a_step_beyond_the_ledge_tolerance_is_a_wall_by_default() -> void:
	var body = await _walk_at_a_step(3.5, 0.0)
	check_at(body, Vector2(13, 0))


func test_a_step_needs_headroom() -> void:
	add_solid(Rect2(-50, -57, 200, 20))
	var body = await _walk_at_a_step(8.0, 10.0)
	check_at(body, Vector2(13, 0))


func test_a_step_is_not_taken_in_the_air() -> void:
	add_solid(Rect2(20, -8, 100, 50))
	var body = add_body(Vector2.ZERO)
	body.step_height = 10.0
	body.gravity = 0.0
	body.run = 180.0
	await ticks(15)
	check_at(body, Vector2(13, 0))


func test_steps_do_not_climb_a_steep_slope(form: String) -> void:
	add_floor()
	add_polygon([Vector2(20, 0), Vector2(120, -150), Vector2(120, 0)])
	var body = await add_standing_body(Vector2.ZERO, form)
	body.step_height = 10.0
	body.run = 180.0
	await ticks(30)
	check_stands(body, 0)


func _jump_at_a_corner(overlap: float) -> Variant:
	add_solid(Rect2(7 - overlap, -62, 100, 20))
	var body = add_body(Vector2.ZERO)
	body.gravity = 0.0
	body.pace = Vector2(0, -300)
	return body


func _walk_at_a_step(height: float, step_height: float) -> Variant:
	add_floor()
	add_solid(Rect2(20, -height, 100, height))
	var body = await add_standing_body()
	body.step_height = step_height
	body.run = 180.0
	await ticks(15)
	return body
