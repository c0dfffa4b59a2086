extends "res://tests/support/one_ways.gd"
## One-way surfaces hold from above, and do nothing else.

const EACH_DEPTH := [0.0, 1.0, 2.9, 3.1, 5.0, 20.0]
const EACH_TOLERANCE := [0.0, 10.0]
const EACH_LIFT_SPEED := [40.0, 700.0, 3500.0]
const EACH_MOVER_FIRST := [false, true]
const EACH_SLOPE := ["polygon", "rotated shape", "tiles"]


#   ------
#     ^
#     B
# ##########
func test_jumps_up_through_and_lands_on_top(view: String, ledge: String) -> void:
	use_view(view)
	add_floor(48)
	add_ledge(ledge)
	var body = await add_standing_body(Vector2(0, 48))
	body.pace = Vector2(0, -360)
	await ticks()
	while body.pace.y < -1:
		check_equal(body.get_slide_collision_count(), 0, "the number of hits on the way up")
		check(not body.is_on_floor() and not body.is_on_ceiling(), "touched on the way up")
		await ticks()
	await ticks(20)
	check_stands(body, 0)
	check(body.is_on_one_way(), "not on a one-way surface")


func test_holds_round_bodies(form: String, ledge: String, rate: int) -> void:
	Engine.physics_ticks_per_second = rate
	add_ledge(ledge)
	var body = add_body(Vector2(0, 40), form)
	body.pace = Vector2(0, -380)
	await seconds(0.8)
	check_at(body, Vector2.ZERO)


func test_holds_feet_that_start_within_tolerance(form: String, ledge: String, depth: float) -> void:
	add_ledge(ledge)
	var body = add_body(Vector2(0, depth), form)
	await ticks()
	if depth < 3:
		check_stands(body, 0)
	else:
		await ticks(9)
		check_at(body, Vector2(0, depth + _fall_in(10)))


func test_the_tolerance_is_a_setting(tolerance: float, depth: float) -> void:
	add_ledge("shape")
	var body = add_body(Vector2(0, depth))
	body.one_way_tolerance = tolerance
	await ticks(10)
	check_at(body, Vector2(0, 0.0 if depth <= tolerance else depth + _fall_in(10)))


func test_a_rising_body_within_tolerance_is_not_caught(view: String) -> void:
	use_view(view)
	add_ledge("shape")
	var body = add_body(Vector2(0, 2))
	body.gravity = 0.0
	body.pace = Vector2(0, -15)
	for i in 12:
		await ticks()
		check(not body.is_on_floor(), "caught at %s" % body.position)
	check_at(body, Vector2(0, -1))


#  B ->  ------
#  B
# ###############
func test_sides_never_collide(form: String, ledge: String) -> void:
	add_floor(8)
	add_ledge(ledge)
	var body = await add_standing_body(Vector2(-90, 8), form)
	body.run = 360.0
	for i in 30:
		await ticks()
		check_at(body, Vector2(-84 + 6 * i, 8))
		check(body.is_on_floor_only() and not body.is_on_one_way(), "touched the ledge")


func test_corners_never_deflect(view: String, form: String) -> void:
	use_view(view)
	add_ledge("shape", 0, 0, 400)
	var bodies := []
	for i in 40:
		bodies.append(add_body(Vector2(-75 + 1.25 * i, -25), form))
		bodies[i].run = 180.0
	await ticks(24)
	for i in 40:
		# A round body that lands on the lip climbs it as a slope, which costs a little distance.
		var slack := 2.0 if form != "box" and bodies[i].is_on_floor() else exact
		check_near(bodies[i].position.x, -3 + 1.25 * i, "x of body %d" % i, slack)
		check_near(bodies[i].pace.x, 180, "the speed of body %d" % i)


func test_a_fast_fall_lands_on_the_first_of_a_stack(view: String, form: String) -> void:
	use_view(view)
	for top: float in [8.0, 0.0, 12.0, 4.0]:
		add_one_way(Rect2(-30, top, 60, 1))
	var body = add_body(Vector2(0, -333), form)
	body.pace = Vector2(0, 15000)
	await ticks(5)
	check_stands(body, 0)


func test_each_row_of_a_block_of_tiles_holds(form: String) -> void:
	Tiles.paint(add_tile_layer(), Rect2i(-2, 0, 4, 4), "=")
	var bodies := []
	for row in 4:
		bodies.append(add_body(Vector2(0, row * 16 - 9), form))
	await ticks(15)
	for row in 4:
		check_stands(bodies[row], row * 16)


func test_runs_between_solid_and_one_way_floor(form: String, ledge: String) -> void:
	add_solid(Rect2(-128, 0, 64, 32))
	add_ledge(ledge)
	add_solid(Rect2(64, 0, 64, 32))
	var body = await add_standing_body(Vector2(-90, 0), form)
	body.run = 360.0
	for i in 30:
		await ticks()
		check_stands(body, 0)
	check_near(body.position.x, 90, "x")


#            /
#   B ->   /
# #######/#######
func test_walks_up_and_down_a_one_way_slope(form: String, slope: String) -> void:
	add_floor()
	_add_one_way_slope(slope)
	var body = await add_standing_body(Vector2(-20, 0), form)
	for run: float in [180.0, -180.0]:
		body.run = run
		for i in 30:
			await ticks()
			check(body.is_on_floor_only(), "left the floor at %s" % body.position)
		if run > 0:
			var clearance := 7.0 if form == "box" else 7 * (sqrt(2) - 1)
			check_stands(body, -body.position.x - clearance)
			check(body.position.x > 20, "stalled at %s" % body.position)
	check_stands(body, 0)


#            /
#          /   <- B
# #######/##########
func test_walks_out_from_under_a_one_way_slope(form: String, slope: String) -> void:
	add_floor()
	_add_one_way_slope(slope)
	var body = await add_standing_body(Vector2(120, 0), form)
	body.run = -240.0
	for i in 40:
		await ticks()
		check_between(body.position.y, -3 - exact, exact, "the height of the feet")
	check_at(body, Vector2(-40, 0))


func test_jumps_up_through_a_one_way_slope(form: String, slope: String) -> void:
	_add_one_way_slope(slope)
	var body = add_body(Vector2(56, 0), form)
	body.pace = Vector2(0, -420)
	await ticks(50)
	check_near(body.position.x, 56, "x")
	check_stands(body, -56 - (7.0 if form == "box" else 7 * (sqrt(2) - 1)))


func test_a_rising_platform_catches_a_falling_body(view: String, lift_speed: float) -> void:
	use_view(view)
	var body = add_body(Vector2.ZERO)
	var lift := add_platform(Rect2(-40, 70, 80, 2), true)
	keep_moving(lift, Vector2(0, -lift_speed))
	await ticks(25)
	check_stands(body, 70 + lift.position.y)


func test_a_platform_that_rises_faster_catches_a_rising_body(form: String) -> void:
	var body = add_body(Vector2.ZERO, form)
	body.gravity = 0.0
	body.pace = Vector2(0, -100)
	var lift := add_platform(Rect2(-40, 30, 80, 2), true)
	keep_moving(lift, Vector2(0, -500))
	for i in 15:
		await ticks()
		check(body.position.y <= 30 + lift.position.y + exact, "the platform passed the feet")


func test_a_platform_that_sinks_faster_does_not_catch_a_falling_body(mover_first: bool) -> void:
	var lift := add_platform(Rect2(-40, -12, 80, 2), true)
	move_child(keep_moving(lift, Vector2(0, 120)), 0 if mover_first else -1)
	var body = add_body(Vector2.ZERO)
	body.gravity = 0.0
	body.pace = Vector2(0, 60)
	for i in 30:
		await ticks()
		check_at(body, Vector2(0, i + 1))


func test_a_moving_platform_never_pushes_with_its_side_or_underside(form: String) -> void:
	add_floor()
	var body = await add_standing_body(Vector2.ZERO, form)
	var crushes := record(body.crushed)
	keep_moving(add_platform(Rect2(-90, -10, 60, 4), true), Vector2(300, 0))
	keep_moving(add_platform(Rect2(-30, -50, 60, 4), true), Vector2(0, 80))
	for i in 30:
		await ticks()
		check_at(body, Vector2.ZERO)
	check_equal(crushes, [], "the crushes")


## Rises at 45 degrees from the origin.
func _add_one_way_slope(slope: String) -> void:
	match slope:
		"polygon":
			add_polygon([Vector2.ZERO, Vector2(96, -96), Vector2(96, -90), Vector2(6, 0)], true)
		"rotated shape":
			add_one_way(Rect2(0, 0, 136, 4)).rotation_degrees = -45
		"tiles":
			var rows := ["     %", "    %", "   %", "  %", " %", "%"]
			Tiles.draw(add_tile_layer(), Vector2i(0, -6), rows)


func _fall_in(tick_count: int) -> float:
	return GRAVITY / 3600 * tick_count * (tick_count + 1) / 2
