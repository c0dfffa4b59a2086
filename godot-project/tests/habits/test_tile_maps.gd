extends "res://tests/support/level_2d.gd"
## Tile layers as real games set them up.

const EACH_SCALE := [Vector2(2, 2), Vector2(0.5, 0.75), Vector2(-3, 1.5)]
const EACH_QUADRANT := [1, 3, 16]
const EACH_WOBBLY_ROW := ["~", "^", "~^", "~#^^"]
const EACH_RUN := [-210.0, 40.0, 210.0]


## Makes its solid tiles one-way at run time, as games do for secret passages.
class SoftLayer:
	extends TileMapLayer
	var soft := false

	func _use_tile_data_runtime_update(_cell: Vector2i) -> bool:
		return true

	func _tile_data_runtime_update(_cell: Vector2i, data: TileData) -> void:
		data.set_collision_polygon_one_way(0, 0, soft)


func test_the_legacy_tile_map_with_two_layers(form: String) -> void:
	var map := TileMap.new()
	map.tile_set = Tiles.tile_set()
	map.add_layer(1)
	for x in range(-2, 2):
		map.set_cell(0, Vector2i(x, 3), 0, Tiles.atlas_cell(Tiles.SOLID))
		map.set_cell(1, Vector2i(x, 0), 0, Tiles.atlas_cell(Tiles.ONE_WAY))
	level.add_child(map)
	var body = await add_standing_body(Vector2(8, 0), form)
	check_equal(body.get_floor_collider(), map, "the floor")
	check_equal(body.get_floor_tile_data(), map.get_cell_tile_data(1, Vector2i.ZERO), "the tile")
	check(body.drop_through(), "the drop was refused")
	await ticks(25)
	check_stands(body, 48)
	check_equal(body.get_slide_collision(0).get_tile_cell(), Vector2i(0, 3), "the cell")


func test_a_scaled_and_shifted_layer(form: String, scale: Vector2) -> void:
	var layer := add_tile_layer()
	layer.scale = scale
	layer.position = Vector2(3.25, 100.5)
	Tiles.paint(layer, Rect2i(-6, 0, 12, 1), Tiles.ONE_WAY)
	Tiles.paint(layer, Rect2i(-6, 4, 12, 1))
	var body = await add_standing_body(layer.to_global(Vector2(24, 0)), form)
	check_stands(body, 100.5)
	check_equal(body.get_slide_collision(0).get_tile_cell(), Vector2i(1, 0), "the cell")
	check(body.drop_through(), "the drop was refused")
	await ticks(35)
	check_stands(body, 100.5 + 64 * scale.y)


func test_quadrant_borders_are_seamless(form: String, quadrant: int) -> void:
	var layer := add_tile_layer()
	layer.physics_quadrant_size = quadrant
	Tiles.draw(layer, Vector2i(-8, -1), ["      /##L", "---###########---"])
	var body = await add_standing_body(Vector2(-120, 0), form)
	body.run = 300.0
	for i in 48:
		await ticks()
		check(body.is_on_floor_only(), "caught at %s" % body.position)
	check_stands(body, 0)


func test_each_physics_layer_has_its_own_mask_and_outline() -> void:
	var layer := add_tile_layer()
	layer.tile_set.add_physics_layer()
	layer.tile_set.set_physics_layer_collision_layer(1, 4)
	var data := Tiles.data_of(layer.tile_set, Tiles.SOLID)
	var raised := Transform2D(0, Vector2(0, -10)) * Tiles.outline(Tiles.ONE_WAY)
	data.add_collision_polygon(1)
	data.set_collision_polygon_points(1, 0, raised)
	data.set_collision_polygon_one_way(1, 0, true)
	Tiles.paint(layer, Rect2i(-2, 0, 4, 1))
	var plain = add_body(Vector2(0, -20))
	var both = add_body(Vector2(0, -20))
	both.collision_mask = LEVEL_LAYER | 4
	await ticks(20)
	check_stands(plain, 0)
	check_stands(both, -10)
	check(both.drop_through() and not plain.drop_through(), "the wrong body may drop")
	await ticks(15)
	check_stands(both, 0)


func test_one_tile_with_a_solid_and_a_one_way_outline() -> void:
	var layer := add_tile_layer()
	var data := Tiles.data_of(layer.tile_set, Tiles.ONE_WAY)
	data.add_collision_polygon(0)
	data.set_collision_polygon_points(0, 1, Transform2D(0, Vector2(0, 11)) * Tiles.outline("-"))
	Tiles.paint(layer, Rect2i(-2, 0, 4, 1), Tiles.ONE_WAY)
	var body = await add_standing_body()
	check(body.drop_through(), "the drop was refused")
	await ticks(20)
	check_stands(body, 11)
	check(not body.is_on_one_way(), "the solid outline counts as one-way")


func test_runtime_tile_data_counts() -> void:
	var layer := SoftLayer.new()
	layer.tile_set = Tiles.tile_set()
	level.add_child(layer)
	Tiles.paint(layer, Rect2i(-2, 0, 4, 1))
	var body = await add_standing_body()
	for soft: bool in [true, false, true]:
		layer.soft = soft
		layer.notify_runtime_tile_data_update()
		await ticks(2)
		check_stands(body, 0)
		check_equal(body.is_on_one_way(), soft, "is_on_one_way()")
	check(body.drop_through(), "the drop was refused")
	await ticks(20)
	check(body.position.y > 40, "did not fall")


func test_a_spinning_tile_turns_about_the_origin_of_its_body(quadrant: int) -> void:
	var layer := add_tile_layer()
	layer.physics_quadrant_size = quadrant
	Tiles.data_of(layer.tile_set, Tiles.SOLID).set_constant_angular_velocity(0, 0.5)
	Tiles.paint(layer, Rect2i(1, 2, 1, 1))
	var body = await add_standing_body(Vector2(24, 32), "circle")
	var contact = body.get_last_slide_collision()
	var state := PhysicsServer2D.body_get_direct_state(contact.get_collider_rid())
	var belt := state.get_velocity_at_local_position(
		contact.get_position() - state.transform.origin
	)
	check(absf(belt.x) > 1, "the belt does not run along the top")
	check_near(contact.get_collider_velocity(), belt, "the belt's velocity")


func test_a_vertically_flipped_slope_is_a_ceiling() -> void:
	Tiles.draw(add_tile_layer(), Vector2i(0, -3), ["7###", " 7##", "  7#", "####"])
	var body = await add_standing_body(Vector2(-6, 0), "box", Vector2(14, 24))
	body.run = 200.0
	await ticks(20)
	check_at(body, Vector2(17, 0))


func test_a_wobbly_floor_never_catches(form: String, wobbly_row: String, run: float) -> void:
	Tiles.draw(add_tile_layer(), Vector2i(-12, 0), [wobbly_row.repeat(24 / wobbly_row.length())])
	var body = await add_standing_body(Vector2.ZERO, form)
	body.run = run
	for i in 40:
		await ticks()
		check(body.is_on_floor_only(), "caught at %s" % body.position)
	# Each bump is a tiny slope, and slopes cost a little distance.
	check_near(body.position.x, run * 40 / 60, "x", absf(run) / 100)


func test_a_wobbly_wall_never_holds(form: String, wobbly_row: String) -> void:
	var column := wobbly_row.repeat(24 / wobbly_row.length()).split("")
	Tiles.draw(add_tile_layer(), Vector2i(1, -8), column)
	var body = add_body(Vector2(5, 0), form)
	body.run = 150.0
	body.pace = Vector2(0, -300)
	for i in 60:
		await ticks()
		check(not body.is_on_floor() and not body.is_on_ceiling(), "caught at %s" % body.position)
	check(body.position.y > 190, "slowed down: %s" % body.position)


func test_a_wobbly_one_way_row_is_one_surface(form: String) -> void:
	var layer := add_tile_layer()
	for kind: String in ["~", "^"]:
		Tiles.data_of(layer.tile_set, kind).set_collision_polygon_one_way(0, 0, true)
	Tiles.draw(layer, Vector2i(-2, 0), ["~^".repeat(14)])
	var body = await add_standing_body(Vector2.ZERO, form)
	body.run = 300.0
	for i in 20:
		await ticks()
		check(body.is_on_floor_only(), "caught at %s" % body.position)
	check(body.drop_through(), "the drop was refused")
	await ticks(25)
	check(body.position.y > 70, "was caught again at %s" % body.position)


func test_solid_tiles_block_a_jump() -> void:
	add_floor()
	var layer := add_tile_layer()
	Tiles.paint(layer, Rect2i(-4, -4, 8, 1))
	var body = await add_standing_body()
	body.pace = Vector2(0, -600)
	await until(body.is_on_ceiling, "the bump", 5)
	check_at(body, Vector2(0, -18))
