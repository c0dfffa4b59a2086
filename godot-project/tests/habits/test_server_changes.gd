extends "res://tests/support/level_2d.gd"
## What a script changes through PhysicsServer2D, which the nodes never hear of.

const EACH_GROUND := ["box", "one-way", "one of two", "polygon", "boundary", "lift", "no node"]
const EACH_SHAPE_COUNT := [1, 2]
const EACH_TILE := [Tiles.SOLID, Tiles.ONE_WAY]
const EACH_SWITCH := ["shape", "layer", "space"]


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


func test_a_row_of_tiles_is_switched_off_and_on_again(tile: String, switch: String) -> void:
	add_floor(100)
	Tiles.paint(add_tile_layer(), Rect2i(0, 0, 8, 1), tile)
	var body = await add_standing_body(Vector2(40, 0))
	var tiles: RID = body.get_last_slide_collision().get_collider_rid()
	_switch(tiles, switch, false)
	await ticks(40)
	check_at(body, Vector2(40, 100))
	_switch(tiles, switch, true)
	body.position.y = -20
	await ticks(20)
	check_at(body, Vector2(40, 0))


func test_tiles_are_moved_to_the_layer_of_another_body() -> void:
	Tiles.paint(add_tile_layer(), Rect2i(0, 0, 8, 1))
	var first = await add_standing_body(Vector2(40, 0))
	var tiles: RID = first.get_last_slide_collision().get_collider_rid()
	first.position.x = -100
	var second = add_body(Vector2(40, -40))
	second.collision_mask = 4
	await ticks(2)
	PhysicsServer2D.body_set_collision_layer(tiles, 4)
	await ticks(30)
	check_at(second, Vector2(40, 0))


func test_the_shape_of_a_body_on_no_layer_is_disabled_and_enabled_again() -> void:
	add_floor()
	var body = await add_standing_body()
	body.collision_layer = 0
	_switch(body.get_rid(), "shape", false)
	await ticks(30)
	check(body.position.y > 100, "it hangs at %s" % body.position)
	_switch(body.get_rid(), "shape", true)
	body.position.y = -10
	await ticks(20)
	check_at(body, Vector2.ZERO)


func test_a_crouch_swaps_one_shape_for_another() -> void:
	add_floor()
	add_solid(Rect2(40, -40, 100, 20))
	var body = await add_standing_body()
	var low := box_shape(Rect2(-7, -14, 14, 14))
	low.disabled = true
	body.add_child(low)
	for crouches: bool in [false, true, false]:
		PhysicsServer2D.body_set_shape_disabled(body.get_rid(), 0, crouches)
		PhysicsServer2D.body_set_shape_disabled(body.get_rid(), 1, not crouches)
		body.position.x = 0
		body.run = 120.0
		await ticks(30)
		check_at(body, Vector2(60 if crouches else 33, 0))


func test_the_body_s_mask_is_cleared() -> void:
	add_floor()
	var body = await add_standing_body()
	PhysicsServer2D.body_set_collision_mask(body.get_rid(), 0)
	await ticks(30)
	check(body.position.y > 100, "it hangs at %s" % body.position)


func test_a_body_with_no_node_holds_the_exception() -> void:
	add_floor(100)
	var shape := RectangleShape2D.new()
	shape.size = Vector2(100, 8)
	var upper := _add_ground("no node", shape)
	var body = await add_standing_body()
	PhysicsServer2D.body_add_collision_exception(upper, body.get_rid())
	await ticks(40)
	check_at(body, Vector2(0, 100))
	PhysicsServer2D.body_remove_collision_exception(upper, body.get_rid())
	body.position.y = -20
	await ticks(20)
	check_at(body, Vector2.ZERO)
	PhysicsServer2D.free_rid(upper)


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


func _switch(body: RID, switch: String, on: bool) -> void:
	match switch:
		"shape":
			PhysicsServer2D.body_set_shape_disabled(body, 0, not on)
		"layer":
			PhysicsServer2D.body_set_collision_layer(body, LEVEL_LAYER if on else 0)
		"space":
			PhysicsServer2D.body_set_space(body, level.get_world_2d().space if on else RID())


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
