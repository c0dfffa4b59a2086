extends "res://tests/support/level_2d.gd"
## Moving solids push, and never force a body through anything.

const EACH_SPEED := [50.0, 800.0, 3600.0]
const EACH_MOVER_FIRST := [false, true]


# |# ->  B
# ############
func test_a_thin_wall_pushes_exactly(form: String, speed: float, mover_first: bool) -> void:
	add_floor()
	var wall := add_platform(Rect2(-14, -70, 2, 70))
	var body = await add_standing_body(Vector2.ZERO, form)
	var crushes := record(body.crushed)
	move_child(keep_moving(wall, Vector2(speed, 0)), 0 if mover_first else -1)
	for i in 20:
		await frames()
		check_at(body, Vector2(maxf(0, wall.position.x - 5), 0))
	check_equal(crushes, [], "the crushes")


func test_a_wall_from_afar_does_not_skip_the_body(view: String, speed: float) -> void:
	use_view(view)
	add_floor()
	var wall := add_platform(Rect2(-9 - speed * 0.21, -70, 2, 70))
	var body = await add_standing_body()
	keep_moving(wall, Vector2(speed, 0))
	await ticks(24)
	check_at(body, Vector2(wall.position.x - speed * 0.21, 0))


func test_a_wall_pushes_a_body_that_runs_against_it(form: String) -> void:
	add_floor()
	var wall := add_platform(Rect2(20, -70, 10, 70))
	var body = await add_standing_body(Vector2.ZERO, form)
	body.run = 300.0
	keep_moving(wall, Vector2(-120, 0))
	await ticks(30)
	check_at(body, Vector2(-47, 0))
	check(body.is_on_wall(), "not on the wall")


func test_a_wall_that_moves_away_does_not_pull() -> void:
	add_floor()
	var wall := add_platform(Rect2(7, -70, 10, 70))
	var body = await add_standing_body()
	body.run = 60.0
	await ticks(2)
	body.run = 0.0
	keep_moving(wall, Vector2(200, 0))
	await ticks(10)
	check_at(body, Vector2.ZERO)


func test_a_ceiling_pushes_a_hovering_body_down(view: String) -> void:
	use_view(view)
	var press := add_platform(Rect2(-50, -50, 100, 10))
	var body = add_body(Vector2.ZERO)
	body.gravity = 0.0
	keep_moving(press, Vector2(0, 300))
	await ticks(12)
	check_at(body, Vector2(0, 50))


# |# ->  B  __/
# #######__/
func test_a_wall_pushes_a_body_up_a_slope(form: String) -> void:
	add_floor()
	add_polygon([Vector2(20, 0), Vector2(220, -80), Vector2(220, 0)])
	var wall := add_platform(Rect2(-17, -200, 10, 200))
	var body = await add_standing_body(Vector2.ZERO, form)
	var crushes := record(body.crushed)
	keep_moving(wall, Vector2(180, 0))
	await ticks(30)
	check_near(body.position.x, 90, "x", 0.01)
	check(body.is_on_floor() and body.position.y < -28, "not on the slope: %s" % body.position)
	check_equal(crushes, [], "the crushes")


#  #######
#     v
#     B
# #########
func test_a_press_crushes_once_until_the_body_is_free(view: String, form: String) -> void:
	use_view(view)
	add_floor()
	var height := body_height(form)
	var press := add_platform(Rect2(-80, -height - 42, 160, 40))
	var body = await add_standing_body(Vector2.ZERO, form)
	var crushes := record(body.crushed)
	for stroke in 2:
		for step: float in [1, 1, 1, 1, 1, 1, 0, 0, 0, -1, -1, -1, -1, -1, -1, 0, 0]:
			press.position.y += step
			await ticks()
			check_at(body, Vector2.ZERO)
		check_equal(crushes.size(), stroke + 1, "the number of crushes")
	check_equal(crushes, [[press], [press]], "the crushes")


func test_a_press_that_only_touches_does_not_crush(view: String) -> void:
	use_view(view)
	add_floor()
	var press := add_platform(Rect2(-80, -60, 160, 20))
	var body = await add_standing_body()
	var crushes := record(body.crushed)
	for i in 20:
		press.position.y = minf(i, 10)
		await ticks()
	check_equal(crushes, [], "the crushes")


# ### ->  B |
# ############
func test_a_body_is_not_forced_through_a_thin_wall(form: String, speed: float) -> void:
	add_floor()
	add_solid(Rect2(12, -200, 1, 200))
	var ram := add_platform(Rect2(-410, -200, 400, 200))
	var body = await add_standing_body(Vector2.ZERO, form)
	var crushes := record(body.crushed)
	for i in 30:
		ram.position.x = minf(ram.position.x + speed / 60, 20)
		await ticks()
		check(body.position.x <= 5 + exact, "was forced to %s" % body.position)
		check_near(body.position.y, 0, "the height of the feet")
	check_equal(crushes, [[ram]], "the crushes")


func test_a_lift_crushes_its_rider_against_a_ceiling(form: String) -> void:
	var height := body_height(form)
	add_solid(Rect2(-100, -height - 12, 200, 2))
	var lift := add_platform(Rect2(-60, 0, 120, 60))
	var body = await add_standing_body(Vector2.ZERO, form)
	var crushes := record(body.crushed)
	keep_moving(lift, Vector2(0, -60))
	for i in 18:
		await ticks()
		check(body.position.y >= -10 - exact, "was forced to %s" % body.position)
	check_equal(crushes, [[lift]], "the crushes")


func test_a_one_way_lift_leaves_its_rider_under_a_ceiling() -> void:
	add_solid(Rect2(-100, -60, 200, 20))
	var lift := add_platform(Rect2(-60, 0, 120, 4), true)
	var body = await add_standing_body()
	keep_moving(lift, Vector2(0, -120))
	for i in 30:
		await ticks()
		check(body.position.y >= -10 - exact, "was forced to %s" % body.position)
	check(body.position.y > 0, "did not fall once the lift had passed")


func test_a_crushed_body_walks_on_once_it_is_free() -> void:
	add_floor()
	var press := add_platform(Rect2(-80, -70, 160, 40))
	var body = await add_standing_body()
	var mover := keep_moving(press, Vector2(0, 60))
	await ticks(6)
	mover.free()
	press.free()
	body.run = 120.0
	await ticks(10)
	check_at(body, Vector2(20, 0))


func test_a_static_wall_that_starts_to_move_among_many_nodes_pushes(speed: float) -> void:
	for i in 240:
		add_solid(Rect2(i * 2 - 180, 0, 2, 8))
	var wall := add_solid(Rect2(-150, -60, 2, 59))
	var body = await add_standing_body()
	body.gravity = 0.0
	await ticks(5)
	keep_moving(wall, Vector2(speed, 0))
	while wall.position.x < 170:
		await ticks()
		var least := wall.position.x - 148 + BODY_SIZE.x / 2
		check_near(body.position.x, maxf(least, 0), "x", exact)
