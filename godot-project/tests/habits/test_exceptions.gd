extends "res://tests/support/level_2d.gd"
## Collision exceptions that the engine cannot name.
## The test log hears every error, as a debugger does.

const EACH_HOLDER := ["body", "wall"]
const EACH_FLOOR_KIND := ["tiles", "one-way tiles", "server"]


func test_an_exception_that_is_freed_later_logs_nothing(holder: String) -> void:
	var floor_node := add_floor()
	var body = await add_standing_body()
	var shot := add_solid(Rect2(0, -500, 4, 4))
	(body if holder == "body" else floor_node).add_collision_exception_with(shot)
	await ticks(2)
	shot.free()
	await ticks(20)
	check_at(body, Vector2.ZERO)


func test_one_that_is_freed_at_once_logs_once_and_the_rest_still_count(holder: String) -> void:
	expect_error("body")
	add_floor()
	var wall := add_solid(Rect2(20, -60, 10, 60))
	var body = await add_standing_body()
	var shot := add_solid(Rect2(0, -500, 4, 4))
	(body if holder == "body" else wall).add_collision_exception_with(shot)
	shot.free()
	body.run = 120.0
	await ticks(20)
	check_at(body, Vector2(13, 0))
	(body if holder == "body" else wall).add_collision_exception_with(
		wall if holder == "body" else body
	)
	await ticks(20)
	check_at(body, Vector2(53, 0))


func test_an_exception_with_a_body_that_has_no_node(floor_kind: String, form: String) -> void:
	add_floor(100)
	var shape := RectangleShape2D.new()
	shape.size = Vector2(64, 16)
	var made := PhysicsServer2D.body_create()
	if floor_kind == "server":
		PhysicsServer2D.body_set_mode(made, PhysicsServer2D.BODY_MODE_STATIC)
		PhysicsServer2D.body_add_shape(made, shape.get_rid(), Transform2D(0, Vector2(32, 8)))
		PhysicsServer2D.body_set_space(made, level.get_world_2d().space)
	else:
		Tiles.paint(
			add_tile_layer(),
			Rect2i(0, 0, 4, 1),
			Tiles.SOLID if floor_kind == "tiles" else Tiles.ONE_WAY
		)
	var body = await add_standing_body(Vector2(20, 0), form)
	var other = await add_standing_body(Vector2(44, 0), form)
	var upper: RID = body.get_slide_collision(0).get_collider_rid()
	PhysicsServer2D.body_add_collision_exception(body.get_rid(), upper)
	await ticks(40)
	check_at(body, Vector2(20, 100))
	check_at(other, Vector2(44, 0))
	PhysicsServer2D.body_remove_collision_exception(body.get_rid(), upper)
	body.position.y = -10
	await ticks(20)
	check_at(body, Vector2(20, 0))
	PhysicsServer2D.free_rid(made)
