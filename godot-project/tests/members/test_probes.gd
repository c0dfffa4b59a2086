extends "res://tests/support/level_2d.gd"
## The body's probes, and the material of its floor.


func test_probes_find_the_first_hit_and_move_nothing(view: String, form: String) -> void:
	use_view(view)
	var ledge := add_solid(Rect2(-40, 0, 1000, 20))
	var wall := add_solid(Rect2(707, -50, 20, 50))
	add_one_way(Rect2(-20, -60, 40, 4))
	var body: Variant = await add_standing_body(Vector2.ZERO, form)
	var before: PackedByteArray = body.get_snapshot()

	var hit: PlatformerCollision2D = body.probe_motion(to_world(Vector2(2000, 0)))
	check_equal(hit.get_collider(), wall, "what the motion meets")
	check_near(hit.get_travel(), to_world(Vector2(700, 0)), "the travel", 0.02)
	check_near(hit.get_remainder(), to_world(Vector2(1300, 0)), "the remainder", 0.02)
	check_near(hit.get_normal(), to_world(Vector2.LEFT), "the normal")
	check_equal(body.probe_motion(to_world(Vector2(0, -99))), null, "what is met on the way up")

	hit = body.probe_ray(body.global_position, level.to_global(Vector2(0, 9)))
	check_equal(hit.get_collider(), ledge, "what a ray from the feet meets")
	hit = body.probe_ray(level.to_global(Vector2(0, -99)), body.global_position)
	check_near(hit.get_position(), level.to_global(Vector2(0, -60)), "the ray's point", 0.02)

	check_near(body.probe_edge(to_world(Vector2.LEFT), 50), 40.0, "the way to the edge", 0.05)
	check_equal(body.probe_edge(to_world(Vector2.LEFT), 39), INF, "an edge beyond reach")
	check_equal(body.probe_edge(to_world(Vector2.RIGHT), INF), INF, "an edge behind a wall")
	check_equal(body.get_snapshot(), before, "the snapshot")


func test_probes_keep_to_the_mask_and_the_exceptions() -> void:
	add_floor()
	var walls := [20, 40, 60].map(func(x): return add_solid(Rect2(x, -50, 10, 50)))
	var body: Variant = await add_standing_body()
	walls[0].collision_layer = 4
	body.add_collision_exception_with(walls[1])
	await ticks()
	check_equal(body.probe_motion(Vector2(99, 0)).get_collider(), walls[2], "the motion's hit")
	var hit: PlatformerCollision2D = body.probe_ray(Vector2(0, -9), Vector2(1e6, -9))
	check_equal(hit.get_collider(), walls[2], "the ray's hit")


func test_probes_name_tiles_and_follow_them_to_their_end() -> void:
	var layer := add_tile_layer()
	var kinds := "##--#"
	for x in kinds.length():
		layer.set_cell(Vector2i(x - 1, 0), 0, Tiles.atlas_cell(kinds[x]))
	var body: Variant = await add_standing_body()
	var hit: PlatformerCollision2D = body.probe_ray(Vector2(40, -9), Vector2(40, 9))
	check_equal(hit.get_tile_cell(), Vector2i(2, 0), "the cell")
	check_equal(hit.get_tile_data().get_custom_data("kind"), "-", "the tile")
	check_equal([body.probe_edge(-1, 99), body.probe_edge(1.0, 99)], [16.0, 64.0], "the edges")


func test_a_probe_before_the_move_allows_for_the_lift() -> void:
	var lift := add_platform(Rect2(-30, 0, 60, 8))
	var body: Variant = await add_standing_body()
	move_child(keep_moving(lift, Vector2(200, -200)), 0)
	var edges := []
	body.before_move = func() -> void: edges.append(body.probe_edge(1, 99))
	await ticks(10)
	for edge: float in edges:
		check_near(edge, 30.0, "the way to the lift's end")
	check_at(body, lift.position)


func test_the_floor_gives_its_material() -> void:
	var materials := [PhysicsMaterial.new(), PhysicsMaterial.new(), PhysicsMaterial.new()]
	add_solid(Rect2(-120, 0, 40, 16))
	add_solid(Rect2(-220, 0, 40, 16)).physics_material_override = materials[0]
	var rigid := RigidBody2D.new()
	rigid.add_child(box_shape(Rect2(-320, 0, 40, 16)))
	rigid.physics_material_override = materials[1]
	rigid.gravity_scale = 0
	level.add_child(rigid)
	var layer := add_tile_layer()
	layer.tile_set.add_physics_layer(0)
	layer.tile_set.set_physics_layer_physics_material(0, PhysicsMaterial.new())
	layer.tile_set.set_physics_layer_physics_material(1, materials[2])
	layer.set_cell(Vector2i.ZERO, 0, Tiles.atlas_cell("#"))
	var bodies := [-100, -200, -300, 8, 200].map(func(x): return add_body(Vector2(x, -0.5)))
	await ticks(5)
	var found := bodies.map(func(body): return body.get_floor_physics_material())
	check_equal(found, [null] + materials + [null], "the materials")


func test_bad_arguments_give_one_error_each() -> void:
	add_floor()
	var body: Variant = await add_standing_body()
	expect_error("probe_motion() got")
	expect_error("probe_ray() got")
	expect_error("probe_edge() got")
	for attempt in 2:
		check_equal(body.probe_motion(Vector2(NAN, 0)), null, "the motion's hit")
		check_equal(body.probe_ray(Vector2.ZERO, Vector2.INF), null, "the ray's hit")
		for arguments in [[0, 9], [1, -1], [self, 9], [Vector2.UP, 9], [1, NAN]]:
			check_equal(body.callv("probe_edge", arguments), INF, "the edge")
