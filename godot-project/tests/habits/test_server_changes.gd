extends "res://tests/support/level_2d.gd"
## Shapes that a script disables through PhysicsServer2D, which their nodes never hear of.

const EACH_GROUND := ["box", "one-way", "one of two", "polygon", "boundary", "lift", "no node"]
const EACH_SHAPE_COUNT := [1, 2]


func test_a_floor_is_disabled_and_enabled_again(ground: String) -> void:
	add_floor(100)
	var shape := RectangleShape2D.new()
	shape.size = Vector2(100, 8)
	var upper := _add_ground(ground, shape)
	var body = await add_standing_body()
	PhysicsServer2D.body_set_shape_disabled(upper, 0, true)
	await ticks(40)
	check_at(body, Vector2(0, 100))
	body.position.y = -20
	PhysicsServer2D.body_set_shape_disabled(upper, 0, false)
	await ticks(20)
	check_at(body, Vector2.ZERO)
	if ground == "no node":
		PhysicsServer2D.free_rid(upper)


func test_the_body_s_own_shape_is_disabled_and_enabled_again(shape_count: int) -> void:
	add_floor()
	var body = add_body(Vector2.ZERO)
	if shape_count == 2:
		body.add_child(box_shape(Rect2(-7, -50, 14, 10)))
	await ticks(3)
	PhysicsServer2D.body_set_shape_disabled(body.get_rid(), 0, true)
	await ticks(30)
	if shape_count == 2:
		check_at(body, Vector2(0, 40))
	else:
		check(body.position.y > 100, "it hangs at %s" % body.position)
	PhysicsServer2D.body_set_shape_disabled(body.get_rid(), 0, false)
	body.position.y = -10
	await ticks(20)
	check_at(body, Vector2.ZERO)


func test_a_body_whose_shape_is_freed_falls_through_quietly() -> void:
	add_floor()
	var body = await add_standing_body()
	body.get_child(0).queue_free()
	await ticks(30)
	check(body.position.y > 100, "it hangs at %s" % body.position)
	body.add_child(body_shape("box"))
	body.position.y = -10
	await ticks(20)
	check_at(body, Vector2.ZERO)


func _add_ground(ground: String, shape: Shape2D) -> RID:
	var node: PhysicsBody2D
	match ground:
		"box", "one of two":
			node = add_solid(Rect2(-50, 0, 100, 8))
			if ground == "one of two":
				node.add_child(box_shape(Rect2(20, 20, 100, 8)))
		"one-way":
			node = add_one_way(Rect2(-50, 0, 100, 8))
		"polygon":
			node = add_polygon([Vector2(-50, 0), Vector2(50, 0), Vector2(0, 20)])
		"boundary":
			node = add_static(shape_node(WorldBoundaryShape2D.new(), Vector2.ZERO))
		"lift":
			node = add_platform(Rect2(-50, 0, 100, 8))
		_:
			var made := PhysicsServer2D.body_create()
			PhysicsServer2D.body_set_mode(made, PhysicsServer2D.BODY_MODE_STATIC)
			PhysicsServer2D.body_add_shape(made, shape.get_rid(), Transform2D(0, Vector2(0, 4)))
			PhysicsServer2D.body_set_space(made, level.get_world_2d().space)
			return made
	return node.get_rid()
