extends "res://tests/support/level_2d.gd"
## Within the limits everything works. Past them there is one message, and nothing falls through.

const PAST_A_LIMIT := "the limit is"

## The engine's queries return 32 hits by default, and look at no more than 2048 candidates.
const EACH_CLUTTER_COUNT := [40, 2500]
const EACH_CLUTTER := ["one-way shapes", "shapes on another layer", "areas"]
const EACH_DEPTH := [40.0, 600.0]


func test_a_speed_past_the_limit_is_clamped() -> void:
	expect_message(PAST_A_LIMIT)
	var body = add_body(Vector2.ZERO)
	body.gravity = 0.0
	body.run = 1e30
	await ticks(3)
	check_near(body.position.x, 3 * 1e7 / 60, "x", 1.0)


func test_a_speed_past_the_limit_still_stops_at_a_wall(form: String) -> void:
	expect_message(PAST_A_LIMIT)
	add_floor()
	add_solid(Rect2(507, -100, 1, 100))
	var body = await add_standing_body(Vector2.ZERO, form)
	body.before_move = func() -> void: body.velocity = Vector2(1e20, 1e20)
	await ticks(3)
	check_at(body, Vector2(500, 0))


func test_a_coordinate_past_the_limit_leaves_the_body_where_it_is() -> void:
	expect_message(PAST_A_LIMIT)
	var body = add_body(Vector2(0, 3e7))
	body.run = 6000.0
	await ticks(10)
	check_equal(body.position, Vector2(0, 3e7), "the position")
	add_floor()
	body.run = 0.0
	body.position = Vector2(0, -2)
	await ticks(10)
	check_at(body, Vector2.ZERO)


func test_a_body_that_falls_for_ever_gives_one_message() -> void:
	expect_message(PAST_A_LIMIT)
	var body = add_body(Vector2(0, 9.9e6))
	body.velocity.y = 1e6
	await ticks(40)
	check_between(body.position.y, 9.9e6, 1.01e7, "y")


func test_works_a_million_pixels_out(form: String) -> void:
	level.position = Vector2(1e6, -1e6)
	exact = 0.13
	Tiles.draw(add_tile_layer(), Vector2i(-1, -1), ["    /#L       #", "##--###########"])
	var body = await add_standing_body(Vector2.ZERO, form)
	var exits := record(body.floor_exited)
	body.run = 300.0
	await ticks(50)
	check_at(body, Vector2(201, 0))
	check_equal(exits, [], "the exits from the floor")


func test_the_longest_time_step_ends() -> void:
	add_floor()
	add_solid(Rect2(1007, -100, 10, 100))
	var body = await add_standing_body()
	body.velocity = Vector2(100, 100)
	body.move_and_resolve(60.0)
	check_at(body, Vector2(1000, 0))


func test_clutter_never_hides_the_floor(clutter: String, clutter_count: int) -> void:
	_add_clutter(clutter, clutter_count / 2)
	add_floor()
	_add_clutter(clutter, clutter_count / 2)
	var body = add_body(Vector2(0, -1))
	body.velocity.y = 300
	await ticks(6)
	check_stands(body, 0)


func test_too_many_shapes_leave_the_body_where_it_is() -> void:
	expect_message(PAST_A_LIMIT)
	_add_clutter("one-way shapes", 5000)
	add_floor()
	var body = add_body(Vector2(0, -1))
	body.velocity.y = 300
	await ticks(4)
	check_at(body, Vector2(0, -1))


func test_a_long_run_over_many_small_shapes_finds_the_wall() -> void:
	for i in 2600:
		add_solid(Rect2(i * 4 - 20, 0, 4, 4))
	add_solid(Rect2(10007, -50, 4, 50))
	var body = await add_standing_body()
	body.run = 1e6
	await ticks()
	check_at(body, Vector2(10000, 0))


func test_a_body_buried_in_tiles_stays_sane(form: String, depth: float) -> void:
	Tiles.paint(add_tile_layer(), Rect2i(-48, 0, 96, 80))
	var body = add_body(Vector2(3, depth), form)
	body.run = 100.0
	await ticks(60)
	check_between(body.position.y, -exact, depth + 16, "y")
	check_between(body.position.x, -30, 130, "x")
	check(body.velocity.is_finite(), "the velocity is not finite")
	body.position = Vector2(0, -5)
	await ticks(10)
	check_stands(body, 0)


## Thin shapes that overlap a body that stands at the origin, and do not hold it.
func _add_clutter(clutter: String, count: int) -> void:
	var speck := RectangleShape2D.new()
	speck.size = Vector2(2, 2)
	for i in count:
		var holder: CollisionObject2D = Area2D.new() if clutter == "areas" else StaticBody2D.new()
		holder.collision_mask = 0
		holder.collision_layer = 8 if clutter == "shapes on another layer" else LEVEL_LAYER
		var spot := Vector2(i % 50 * 0.2 - 5, -10 - i / 50 * 0.1)
		holder.add_child(shape_node(speck, spot, true))
		level.add_child(holder)
