extends "res://tests/support/level_2d.gd"
## The library calls some of the engine's methods by pointer. Each must give what a plain call does.


func test_every_direct_call_agrees_with_the_ordinary_one() -> void:
	var samples := _samples_2d().merged(_samples_3d())
	await ticks(2)
	samples.merge(_tile_samples(samples.TileMapLayer))
	var results := SurefootTesting.check_engine_calls(samples)
	check(results.size() > 50, "only %d calls were made" % results.size())
	for method: String in results:
		check_equal(results[method][0], results[method][-1], method)
		check_equal(results[method].size(), 2, "the count of results of " + method)
	for method: String in ["intersect_shape", "intersect_shape_3d", "get_collision_exceptions"]:
		check(not results[method][0].is_empty(), method + " had nothing to find")


func test_a_handle_gives_nothing_once_its_object_is_freed() -> void:
	check(not SurefootTesting.handle_outlives(Node2D.new()), "the handle still answers")


func test_a_server_that_cuts_queries_short_hides_nothing() -> void:
	SurefootTesting.cap_query_hits(2)
	var bodies := []
	for index in 12:
		add_solid(Rect2(index * 20 - 8, 0, 16, 4))
		bodies.append(add_body(Vector2(index * 20, -1)))
		bodies[-1].pace = Vector2(0, 600)
	await ticks(2)
	SurefootTesting.cap_query_hits(1 << 30)
	for index in 12:
		check_at(bodies[index], Vector2(index * 20, 0))


func _samples_2d() -> Dictionary:
	var belt := add_solid(Rect2(10, 20, 30, 40))
	belt.constant_linear_velocity = Vector2(3, 4)
	belt.constant_angular_velocity = 0.5
	belt.collision_layer = 0x80000001
	belt.collision_mask = 0x80000002
	belt.rotation = 0.25
	belt.add_child(box_shape(Rect2(1, 2, 3, 4)))
	belt.get_child(1).one_way_collision = true
	var crate := RigidBody2D.new()
	crate.freeze = true
	level.add_child(crate)
	belt.add_collision_exception_with(crate)
	var query := PhysicsShapeQueryParameters2D.new()
	query.shape = CircleShape2D.new()
	query.shape.radius = 100
	var motion := PhysicsTestMotionParameters2D.new()
	motion.motion = Vector2(0, 60)
	motion.from = Transform2D(0, Vector2(330, 280))
	var layer := add_tile_layer()
	Tiles.paint(layer, Rect2i(20, 20, 2, 1))
	var samples := {
		"AnimatableBody2D": add_platform(Rect2(900, 0, 10, 10)),
		"RigidBody2D": crate,
		"TileMapLayer": layer,
		"PhysicsShapeQueryParameters2D": PhysicsShapeQueryParameters2D.new(),
		"query": query,
		"motion": motion,
		"mover": add_solid(Rect2(-2, -2, 4, 4)).get_rid(),
		"PhysicsTestMotionResult2D": PhysicsTestMotionResult2D.new(),
		"space": level.get_world_2d().direct_space_state,
		"body": belt.get_rid(),
		"shape": belt.get_child(0).shape.get_rid(),
		"owner": 1,
		"index": 0,
		"impulse": 0.0,
		"position": Vector2(5, 6),
		"transform": Transform2D(0.5, Vector2(7, 8)),
		"mask": 0x80000004,
		"enabled": true,
		"cell": Vector2i(3, -4),
	}
	for type: String in ["Node", "CanvasItem", "Node2D", "CollisionObject2D", "StaticBody2D"]:
		samples[type] = belt
	return samples


func _tile_samples(layer: TileMapLayer) -> Dictionary:
	var point := PhysicsPointQueryParameters2D.new()
	point.position = layer.map_to_local(Vector2i(20, 20))
	return {
		"TileMapLayer.body": level.get_world_2d().direct_space_state.intersect_point(point)[0].rid
	}


func _samples_3d() -> Dictionary:
	var body := CharacterBody3D.new()
	for index in 2:
		var shape := CollisionShape3D.new()
		shape.shape = BoxShape3D.new()
		shape.position.x = index
		body.add_child(shape)
	body.position = Vector3(0.1, 0.2, 0.3)
	body.velocity = Vector3(1, 2, 3)
	add_child(body)
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = SphereShape3D.new()
	return {
		"Node3D": body,
		"CollisionObject3D": body,
		"CharacterBody3D": body,
		"PhysicsServer3D.body": body.get_rid(),
		"space_3d": body.get_world_3d().direct_space_state,
		"query_3d": query,
	}


func test_velocity_is_the_same_by_every_kind_of_call() -> void:
	var typed := PlatformerBody2D.new()
	var untyped: Variant = typed
	for is_in_tree: bool in [false, true]:
		if is_in_tree:
			add_child(typed)
			typed.move_and_resolve(0.01)
		typed.set_velocity(Vector2(1, 2))
		check_equal(untyped.get_velocity(), Vector2(1, 2), "the velocity from a typed call")
		untyped.set_velocity(Vector2i(3, 4))
		check_equal(typed.get_velocity(), Vector2(3, 4), "the velocity from a Vector2i")
		var thread := Thread.new()
		thread.start(func() -> void: untyped.velocity += Vector2.ONE)
		thread.wait_to_finish()
		check_equal(typed.velocity, Vector2(4, 5), "the velocity from another thread")
	typed.free()
