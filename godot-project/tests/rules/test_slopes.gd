extends "res://tests/support/level_2d.gd"
## Gentle slopes are floor, and steep ones are wall.

const EACH_GRADE := [0.1, 0.6, 1.0]
const EACH_STEEP_GRADE := [1.1, 2.5, 12.0]
const EACH_SPEED := [45.0, 420.0, 5000.0]
const EACH_HILL := [
	["   /##L", "  /####L", " /######L"],
	["     ab##BA", "   ab######BA", " ab##########BA"],
	["   /L", "  /##L  /L", " /####L/##L"],
]
const EACH_SIDE := ["upright", "mirrored"]


func test_rests_exactly_on_a_slope_and_never_creeps(
	view: String, form: String, grade: float
) -> void:
	use_view(view)
	_add_ramp(grade)
	var body = add_body(Vector2(100, -100 * grade - 12), form)
	await ticks(15)
	check_stands(body, -100 * grade - _clearance(form, grade))
	check_near(body.position.x, 100, "x", exact)
	var normal := to_world(Vector2(-grade, -1).normalized())
	check_near(body.get_floor_normal(), normal, "the floor's normal")
	var rest: Vector2 = body.global_position
	await ticks(40)
	check_equal(body.global_position, rest, "the position")


#          ______
#  B ->  /        \
# _____/            \_____
func test_crosses_a_hill_without_leaving_it(form: String, grade: float, speed: float) -> void:
	add_floor()
	var top := -40 * grade
	add_polygon([Vector2(10, 0), Vector2(50, top), Vector2(70, top), Vector2(110, 0)])
	var body = await add_standing_body(Vector2.ZERO, form)
	await _run_on_the_floor(body, speed, 125)
	check_stands(body, 0)


func test_crosses_a_sharp_peak_without_leaving_it(view: String, form: String) -> void:
	use_view(view)
	add_floor()
	add_polygon([Vector2(10, 0), Vector2(90, -80), Vector2(170, 0)])
	var body = await add_standing_body(Vector2.ZERO, form)
	await _run_on_the_floor(body, 700.0, 190)
	check_stands(body, 0)


func test_crosses_tile_hills_without_leaving_them(side: String, form: String, hill: Array) -> void:
	use_view(side)
	var layer := add_tile_layer()
	Tiles.paint(layer, Rect2i(-3, 0, 30, 1))
	Tiles.draw(layer, Vector2i(0, -3), hill)
	var body = await add_standing_body(Vector2.ZERO, form)
	await _run_on_the_floor(body, 333.0, 270)
	check_stands(body, 0)


func test_follows_the_surface_downhill(form: String, grade: float, speed: float) -> void:
	_add_ramp(grade)
	var body = await add_standing_body(Vector2(1900, -1900 * grade - 8), form)
	body.run = -speed
	for i in 15:
		await ticks()
		check_stands(body, -body.position.x * grade - _clearance(form, grade))
	check_near(body.position.x, 1900 - speed / 4, "x", 0.01)


func test_stopping_uphill_does_not_launch(form: String, rate: int) -> void:
	Engine.physics_ticks_per_second = rate
	_add_ramp(0.9)
	var body = await add_standing_body(Vector2(50, -53), form)
	body.run = 600.0
	await seconds(0.2)
	var stop: Vector2 = body.position
	body.run = 0.0
	await seconds(0.2)
	check_at(body, stop)
	check(stop.x > 100, "did not climb")


func test_jumps_straight_up_from_a_slope(view: String, form: String) -> void:
	use_view(view)
	_add_ramp(0.7)
	var body = await add_standing_body(Vector2(100, -76), form)
	var start: Vector2 = body.position
	body.pace = Vector2(0, -200)
	await ticks(5)
	check(not body.is_on_floor(), "stuck to the slope")
	await ticks(25)
	check_at(body, start)


#  B ->
# #####
# #####_______     A step down is not a slope.
func test_is_not_pulled_down_a_step(form: String, speed: float) -> void:
	add_solid(Rect2(-100, 0, 104, 24))
	add_floor(24)
	var body = await add_standing_body(Vector2.ZERO, form)
	body.run = speed
	await until(func() -> bool: return not body.is_on_floor(), "the body to leave the step", 40)
	check(body.position.y < 8, "was pulled down to %s" % body.position)


func test_cannot_climb_a_steep_slope(side: String, form: String, steep_grade: float) -> void:
	use_view(side)
	add_floor()
	_add_ramp(steep_grade, 200)
	var body = await add_standing_body(Vector2(-30, 0), form)
	body.run = 500.0
	await ticks(6)
	for i in 20:
		await ticks()
		check_at(body, Vector2(-_clearance(form, steep_grade) / steep_grade, 0))
		check(body.is_on_wall() and body.is_on_floor(), "not on both wall and floor")


func test_slides_off_a_steep_slope(view: String, form: String, steep_grade: float) -> void:
	use_view(view)
	add_floor()
	_add_ramp(steep_grade, 200)
	var body = add_body(Vector2(60 / steep_grade, -62 - _clearance(form, steep_grade)), form)
	for i in 50:
		await ticks()
		check(not body.is_on_floor() or body.position.y > -exact, "stood at %s" % body.position)
	check_stands(body, 0)


func test_pushing_into_a_steep_slope_does_not_hang_on_it(form: String, steep_grade: float) -> void:
	add_floor()
	_add_ramp(steep_grade, 200)
	var body = add_body(Vector2(60 / steep_grade, -62 - _clearance(form, steep_grade)), form)
	body.run = 200.0
	await ticks(90)
	check_stands(body, 0)


func test_floor_max_angle_moves_the_line(form: String) -> void:
	add_floor()
	_add_ramp(tan(deg_to_rad(55)), 400)
	var climber = await add_standing_body(Vector2(-20, 0), form)
	var blocked = await add_standing_body(Vector2(-20, 0), form)
	climber.floor_max_angle = deg_to_rad(56)
	blocked.floor_max_angle = deg_to_rad(53)
	blocked.run = 200.0
	await _run_on_the_floor(climber, 200.0, 60)
	check_stands(blocked, 0)


# ##############
#   B ->  ___/
#    ___/
func test_stops_dead_between_a_slope_and_a_ceiling(view: String) -> void:
	use_view(view)
	_add_ramp(0.25)
	add_solid(Rect2(-50, -80, 400, 20))
	var body = await add_standing_body(Vector2(20, -7))
	body.run = 310.0
	await ticks(25)
	for i in 10:
		await ticks()
		check_near(body.position, Vector2(113, -30), "the position", exact * 4)


# \  B  /
#  \   /      Neither side is floor, so the speed of the fall must not build up for ever.
#   \ /
func test_comes_to_rest_in_a_steep_crevice(form: String) -> void:
	add_polygon([Vector2(0, 0), Vector2(50, -100), Vector2(50, 0)])
	add_polygon([Vector2(0, 0), Vector2(-50, 0), Vector2(-50, -100)])
	var body = add_body(Vector2(9, -70), form)
	await ticks(90)
	check_near(body.position, Vector2(0, -_clearance(form, 2.0)), "the position", 0.05)
	check(body.pace.y < 100, "falls at %s on the spot" % body.pace)


func test_a_sloped_ceiling_never_pushes_into_the_floor(form: String) -> void:
	add_floor()
	add_polygon([Vector2(0, -60), Vector2(200, -60), Vector2(200, 0)])
	var body = await add_standing_body(Vector2.ZERO, form)
	body.run = 400.0
	for i in 40:
		await ticks()
		check_stands(body, 0)
	var height := body_height(form)
	check_near(body.position.x, 200 - (height + _clearance(form, 0.3)) / 0.3, "x", 0.01)


func _jump_at_a_sloped_ceiling(form: String, slides: bool) -> Variant:
	add_polygon([Vector2(-200, 40), Vector2(-200, -160), Vector2(200, -160)])
	var body = add_body(Vector2.ZERO, form)
	body.slide_on_ceiling = slides
	body.run = NAN
	body.pace = Vector2(0, -500)
	await until(func() -> bool: return body.is_on_ceiling(), "the bump", 15)
	return body


func test_a_sloped_ceiling_turns_a_jump(form: String) -> void:
	var body = await _jump_at_a_sloped_ceiling(form, true)
	check(body.position.x > 0.1, "did not slide: %s" % body.position)
	var height := body_height(form) - 60 + _clearance(form, 0.5)
	check_near(body.position.y, height - body.position.x / 2, "y")
	check(body.pace.y < 0, "stopped rising")
	check_near(body.pace.x, -2 * body.pace.y, "the sideways speed")


func test_a_sloped_ceiling_stops_a_jump_that_may_not_slide(form: String) -> void:
	var body = await _jump_at_a_sloped_ceiling(form, false)
	check_at(body, Vector2(0, body_height(form) - 60 + _clearance(form, 0.5)))
	check_near(body.pace, Vector2.ZERO, "the velocity")


## Rises to the right from the origin.
func _add_ramp(grade: float, length := 2000.0) -> void:
	add_polygon([Vector2.ZERO, Vector2(length, -length * grade), Vector2(length, 0)])


## How far above a slope the middle of the feet is, when the body touches it.
func _clearance(form: String, grade: float) -> float:
	var radius := BODY_SIZE.x / 2
	return radius * (grade if form == "box" else sqrt(1 + grade * grade) - 1)


func _run_on_the_floor(body: Variant, speed: float, goal: float) -> void:
	body.run = speed
	for i in 400:
		await ticks()
		var grounded := check(body.is_on_floor_only(), "left the floor at %s" % body.position)
		if not grounded or body.position.x >= goal:
			return
	check(false, "stalled at %s" % body.position)
