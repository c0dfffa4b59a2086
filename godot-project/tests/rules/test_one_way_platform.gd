extends "res://tests/support/one_ways.gd"
## The OneWayPlatform node.

const DECK := Rect2(-45, 0, 90, 10)


func test_is_a_one_way_animatable_body_by_default() -> void:
	var platform = ClassDB.instantiate("OneWayPlatform")
	level.add_child(platform)
	check(platform is AnimatableBody2D, "not an AnimatableBody2D")
	check(platform.one_way and platform.allow_drop_through, "the defaults are off")
	check_equal(platform.get_child_count(), 0, "the number of children")
	var body = add_body(Vector2(0, -40))
	await ticks(25)
	check_stands(body, -platform.size.y / 2)
	check_equal(body.get_floor_collider(), platform, "the floor")


func test_size_is_centred_and_may_change() -> void:
	var platform = add_one_way_platform(DECK)
	var inner = await add_standing_body()
	var outer = await add_standing_body(Vector2(51.5, 0))
	platform.size = Vector2(88, 6)
	await ticks(15)
	check_stands(inner, 2)
	check(outer.position.y > 20, "stands beyond the end")


func test_one_way_off_makes_it_solid(form: String) -> void:
	add_floor(50)
	var platform = add_one_way_platform(DECK)
	var below = await add_standing_body(Vector2(0, 50), form)
	var above = await add_standing_body(Vector2.ZERO, form)
	var bumps := record(below.ceiling_entered)
	for one_way: bool in [false, true]:
		platform.one_way = one_way
		below.pace = Vector2(0, -360)
		await ticks(45)
		check_stands(below, 0 if one_way else 50)
		check_equal(above.is_on_one_way(), one_way, "is_on_one_way()")
		check_equal(above.drop_through(), one_way, "drop_through()")
	check_equal(bumps.size(), 1, "the number of bumps")


func test_allow_drop_through_forbids_the_drop() -> void:
	var platform = add_one_way_platform(DECK)
	platform.allow_drop_through = false
	var body = await add_standing_body()
	check(body.is_on_one_way() and not body.drop_through(), "dropped")
	await ticks(5)
	check_stands(body, 0)
	platform.allow_drop_through = true
	check(body.drop_through(), "the drop was refused")


func test_a_forbidding_neighbour_also_holds_the_body() -> void:
	add_one_way_platform(Rect2(-50, 0, 50, 8))
	add_one_way_platform(Rect2(0, 0, 50, 8)).allow_drop_through = false
	var body = await add_standing_body(Vector2(-4, 0))
	check(not body.drop_through(), "dropped")


func test_child_shapes_replace_the_size_and_are_one_way() -> void:
	var platform = add_one_way_platform(Rect2(-45, -5, 90, 10))
	var shape := box_shape(Rect2(100, 0, 40, 4))
	platform.add_child(shape)
	var over_size = add_body(Vector2(0, -10))
	var under_child = add_body(Vector2(120, 40))
	under_child.pace = Vector2(0, -330)
	await ticks(40)
	check(over_size.position.y > 100, "the size still holds")
	check_stands(under_child, 0)
	shape.free()
	over_size.position = Vector2(0, -60)
	await ticks(15)
	check_stands(over_size, -5)


func test_holds_a_rigid_body_from_above_only() -> void:
	add_one_way_platform(DECK)
	var crate := RigidBody2D.new()
	crate.add_child(body_shape("box", Vector2(12, 12)))
	crate.position = Vector2(0, 50)
	crate.linear_velocity = Vector2(0, -420)
	level.add_child(crate)
	await ticks(80)
	check_near(crate.position.y, 0, "the height of the crate", 0.5)


func test_holds_a_stock_character_from_above_only() -> void:
	var platform = add_one_way_platform(DECK)
	body_class = "CharacterBody2D"
	for one_way: bool in [true, false]:
		platform.one_way = one_way
		var body = add_body(Vector2(0, 50))
		body.pace = Vector2(0, -380)
		await ticks(45)
		check_equal(body.is_on_floor(), one_way, "landing with one_way %s" % one_way)


func test_its_collider_follows_a_moving_parent() -> void:
	var platform = add_one_way_platform(DECK)
	var parent := Node2D.new()
	level.add_child(parent)
	platform.reparent(parent)
	var body = await add_standing_body()
	var mover := keep_moving(parent, Vector2(600, -120))
	await ticks(30)
	mover.free()
	await ticks(2)
	check_at(body, Vector2(300, -60))
	var ray := PhysicsRayQueryParameters2D.create(Vector2(330, -99), Vector2(330, 0), LEVEL_LAYER)
	var hit := level.get_world_2d().direct_space_state.intersect_ray(ray)
	check_equal(hit.get("collider"), platform, "what a ray hits")


func test_survives_saving_duplicating_and_leaving_the_tree() -> void:
	var platform = add_one_way_platform(DECK)
	platform.allow_drop_through = false
	var scene := PackedScene.new()
	scene.pack(platform)
	var copies := [scene.instantiate(), platform.duplicate(), platform]
	level.remove_child(platform)
	for i in copies.size():
		copies[i].position.x = 200 * i
		level.add_child(copies[i])
		var body = await add_standing_body(Vector2(200 * i + 50, 0))
		check_stands(body, 0)
		check(not body.drop_through(), "copy %d allows drops" % i)
		check_equal(PhysicsServer2D.body_get_shape_count(copies[i].get_rid()), 1, "its shapes")
