extends "res://tests/support/level_2d.gd"
## PlatformerCollision2D, and what is underfoot.


func test_has_every_getter_of_kinematic_collision() -> void:
	for method in ClassDB.class_get_method_list("KinematicCollision2D", true):
		var present := ClassDB.class_has_method("PlatformerCollision2D", method.name)
		check(present, "%s() is missing" % method.name)


func test_describes_a_hit(view: String, form: String) -> void:
	use_view(view)
	var wall := add_solid(Rect2(-300, 0, 10, 10))
	var face := box_shape(Rect2(10, -100, 20, 200))
	wall.add_child(face)
	var body = add_body(Vector2.ZERO, form)
	body.gravity = 0.0
	body.run = 600.0
	await ticks()
	check_equal(body.get_slide_collision_count(), 1, "the number of hits")
	var hit = body.get_slide_collision(0)
	check_equal(hit.get_class(), "PlatformerCollision2D", "the class")
	check_equal(hit.get_collider(), wall, "the collider")
	check_equal(hit.get_collider_id(), wall.get_instance_id(), "the collider's id")
	check_equal(hit.get_collider_rid(), wall.get_rid(), "the collider's RID")
	check_equal(hit.get_collider_shape(), face, "the collider's shape")
	check_equal(hit.get_collider_shape_index(), 1, "the shape's index")
	check_equal(hit.get_local_shape(), body.get_child(0), "the body's shape")
	check_equal(hit.get_collider_velocity(), Vector2.ZERO, "the collider's velocity")
	check_equal(hit.get_tile_data(), null, "the tile data")
	check_near(hit.get_normal(), to_world(Vector2.LEFT), "the normal")
	check_near(hit.get_angle(to_world(Vector2.UP)), PI / 2, "the angle")
	check_near(hit.get_travel(), to_world(Vector2(3, 0)), "the travel", exact)
	check_near(hit.get_remainder(), to_world(Vector2(7, 0)), "the remainder", exact)
	check_near(hit.get_depth(), 0, "the depth")
	var point := level.to_local(hit.get_position())
	check_near(point.x, 10, "x of the contact", exact)
	check_between(point.y, -30 - exact, exact, "y of the contact")


func test_a_wall_is_listed_before_the_floor(view: String, form: String) -> void:
	use_view(view)
	var ground := add_floor()
	var wall := add_solid(Rect2(-30, -100, 20, 100))
	var body = await add_standing_body(Vector2.ZERO, form)
	body.run = -100.0
	await ticks(5)
	check_equal(_colliders(body), [wall, ground], "the colliders")
	check_equal(body.get_last_slide_collision().get_collider(), wall, "the last collider")


func test_the_list_is_emptied_by_a_free_move() -> void:
	var ground := add_floor()
	var body = await add_standing_body()
	check_equal(_colliders(body), [ground], "the colliders at rest")
	body.pace = Vector2(0, -200)
	await ticks()
	check_equal(_colliders(body), [], "the colliders in the air")
	check_equal(body.get_last_slide_collision(), null, "the last hit")


func test_a_kept_hit_does_not_change_and_outlives_its_collider() -> void:
	var ground := add_floor()
	add_solid(Rect2(10, -100, 20, 300))
	var body = await add_standing_body()
	var hit = body.get_slide_collision(0)
	ground.free()
	body.run = 200.0
	await ticks(5)
	check_equal(hit.get_normal(), Vector2.UP, "the normal")
	check_near(hit.get_angle(), 0, "the angle")
	check_equal(hit.get_collider(), null, "the collider")
	check_equal(hit.get_collider_shape(), null, "the collider's shape")


func test_reports_the_velocity_of_a_moving_collider() -> void:
	var lift := add_platform(Rect2(-60, 0, 120, 10))
	var body = await add_standing_body()
	keep_moving(lift, Vector2(45, -120))
	await ticks(5)
	var velocity: Vector2 = body.get_slide_collision(0).get_collider_velocity()
	check_near(velocity, Vector2(45, -120), "the collider's velocity", 0.01)


# #####
#   B ->#
# --#####
func test_names_the_tile_that_was_hit(view: String, form: String) -> void:
	use_view(view)
	var layer := add_tile_layer()
	Tiles.draw(layer, Vector2i(-3, -3), ["#####", "    #", "    #", "---##"])
	var body = await add_standing_body(Vector2(-24, 0), form, Vector2(12, 14))
	_check_tile(body.get_slide_collision(0), layer, Vector2i(-2, 0), Tiles.ONE_WAY)
	body.pace = Vector2(0, -400)
	await until(func() -> bool: return body.is_on_ceiling(), "the bump")
	_check_tile(body.get_slide_collision(0), layer, Vector2i(-2, -3), Tiles.SOLID)
	body.run = 200.0
	await ticks(25)
	_check_tile(body.get_slide_collision(0), layer, Vector2i(1, -1), Tiles.SOLID)
	_check_tile(body.get_slide_collision(1), layer, Vector2i(0, 0), Tiles.SOLID)


#      BB
# ######       The middle of the feet is over an empty cell.
func test_names_the_tile_under_an_overhanging_body() -> void:
	var layer := add_tile_layer()
	Tiles.paint(layer, Rect2i(0, 0, 3, 1))
	var body = await add_standing_body(Vector2(53, 0))
	_check_tile(body.get_slide_collision(0), layer, Vector2i(2, 0), Tiles.SOLID)
	check(body.get_floor_tile_data() != null, "no tile underfoot")


func test_what_is_underfoot_follows_the_body() -> void:
	var layer := add_tile_layer()
	Tiles.draw(layer, Vector2i.ZERO, ["##==L"])
	var block := add_solid(Rect2(-32, 0, 32, 16))
	var body = await add_standing_body(Vector2(-16, 0))
	check_equal(body.get_floor_collider(), block, "the floor")
	check_equal(body.get_floor_tile_data(), null, "the tile under a block")
	for stop: Array in [[16, "#"], [48, "="], [76, "/"]]:
		body.velocity = Vector2(stop[0] - body.position.x, 1)
		body.move_and_resolve(1.0)
		check_equal(body.get_floor_collider(), layer, "the floor")
		check_equal(body.get_floor_tile_data().get_custom_data("kind"), stop[1], "the tile")
		check_equal(body.is_on_one_way(), stop[1] == "=", "is_on_one_way()")
	body.pace = Vector2(0, -200)
	await ticks()
	check_equal([body.get_floor_collider(), body.get_floor_tile_data()], [null, null], "the floor")


func _colliders(body: Variant) -> Array:
	var indices := range(body.get_slide_collision_count())
	return indices.map(func(i: int) -> Object: return body.get_slide_collision(i).get_collider())


func _check_tile(hit: Variant, layer: TileMapLayer, cell: Vector2i, kind: String) -> void:
	check_equal(hit.get_collider(), layer, "the collider")
	check_equal(hit.get_tile_cell(), cell, "the cell")
	check_equal(hit.get_tile_data(), Tiles.data_of(layer.tile_set, kind), "the tile data")
