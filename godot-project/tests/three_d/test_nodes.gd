extends "res://tests/three_d/level_3d.gd"
## The two nodes' settings, and how they get on with the rest of a game.

const DEFAULTS := {
	"PlatformerBody3D":
	{
		"coyote_window": 0.1,
		"buffer_window": 0.1,
		"one_way_tolerance": 0.05,
		"drop_through_time": 0.25,
	},
	"OneWayPlatform3D": {"size": Vector3(2, 0.2, 2), "one_way": true, "allow_drop_through": true},
}
const EACH_SIDE := ["body", "platform"]


class Watcher:
	extends "res://tests/three_d/actor_3d.gd"
	var notified := 0

	func _notification(what: int) -> void:
		if what == NOTIFICATION_LOCAL_TRANSFORM_CHANGED:
			notified += 1
			get_floor_collider()
			move_and_resolve(TICK)


func test_the_defaults() -> void:
	for type: String in DEFAULTS:
		for setting: String in DEFAULTS[type]:
			var value: Variant = ClassDB.class_get_property_default_value(type, setting)
			check_equal(value, DEFAULTS[type][setting], setting)


func test_a_saved_platform_has_its_settings_and_no_children() -> void:
	var scene := PackedScene.new()
	var original := add_platform()
	scene.pack(original)
	for copy: OneWayPlatform3D in [scene.instantiate(), original.duplicate()]:
		add_child(copy)
		check_equal(copy.size, original.size, "the size")
		check_equal([copy.get_child_count(true), copy.get_shape_owners().size()], [0, 1], "parts")


func test_one_way_off_is_solid() -> void:
	add_solid()
	var platform := add_platform(Vector3(0, 2, 0))
	var body := await add_standing_body()
	platform.one_way = false
	body.velocity.y = 10.0
	await until(body.is_on_ceiling, "a bump", 10)
	await until(body.is_on_floor, "the ground")
	platform.one_way = true
	body.velocity.y = 10.0
	await ticks(60)
	check_stands(body, 2.0, platform)


func test_child_shapes_replace_the_box_for_as_long_as_they_are_there() -> void:
	var platform := add_platform()
	var child := shape_node(box(Vector3(6, THICKNESS, 6)), Vector3.DOWN)
	platform.add_child(child)
	var body := add_body(Vector3(0, 0.5, 0))
	await ticks(40)
	check_stands(body, -1.0, platform)
	body.velocity.y = jump_speed(body, 1.5)
	await ticks(2)
	child.free()
	await ticks(60)
	check_stands(body, 0.0, platform)
	platform.size = Vector3(1, THICKNESS, 1)
	body.run = Vector3(2, 0, 0)
	await until(func() -> bool: return not body.is_on_floor(), "the new edge", 35)


func test_a_shape_that_appears_inside_a_body_does_not_push_it() -> void:
	add_solid()
	var shape: CollisionShape3D = add_platform(Vector3(0, 0.3, 0), "box").get_child(0)
	shape.disabled = true
	var body := await add_standing_body()
	body.before_move = func() -> void: shape.disabled = false
	await ticks(5)
	check_stands(body, 0.0)


func test_a_body_whose_shape_is_disabled_passes_through_everything() -> void:
	add_platform()
	add_solid(Vector3(0, -1, 0))
	var below := add_platform(Vector3(0, -12, 0))
	var body := await add_standing_body()
	var exits := record(body.floor_exited)
	body.get_child(0).disabled = true
	await ticks(2)
	check(not body.is_on_floor() and not body.is_on_one_way(), "still stands")
	check(body.get_floor_collider() == null and not body.drop_through(), "still has a floor")
	await until(func() -> bool: return body.position.y < -6.0, "a fall through both floors", 120)
	check_equal(exits.size(), 1, "the number of floor_exited signals")
	body.get_child(0).disabled = false
	await ticks(60)
	check_stands(body, -12.0, below)


func test_a_scaled_platform() -> void:
	var platform := OneWayPlatform3D.new()
	platform.scale = Vector3.ONE * 3.0
	add_child(platform)
	var body := add_body(Vector3(2.5, -3, 0))
	body.velocity.y = jump_speed(body, 4.0)
	await ticks(70)
	check_stands(body, 0.3, platform)


func test_the_users_exceptions_stay(side: String, ledge: String) -> void:
	var lower := add_platform(Vector3(0, -1, 0))
	var excepted := add_platform(Vector3.ZERO, ledge)
	var body := add_body(Vector3(0, 0.5, 0))
	var pair: Array = [body, excepted] if side == "body" else [excepted, body]
	pair[0].add_collision_exception_with(pair[1])
	await ticks(40)
	check_stands(body, -1.0, lower)
	body.velocity.y = jump_speed(body, 0.98)
	await ticks(50)
	check_stands(body, -1.0, lower)
	check_equal(pair[0].get_collision_exceptions(), [pair[1]], "the user's exceptions")
	check_equal(pair[1].get_collision_exceptions() + lower.get_collision_exceptions(), [], "others")


func test_layers_are_honoured_and_left_as_they_were() -> void:
	var masked := add_platform()
	masked.collision_layer = 4
	var lower := add_platform(Vector3(0, -1, 0))
	var passed := add_platform(Vector3(0, -0.5, 0))
	passed.collision_layer = 9
	var body := add_body(Vector3(0, 0.5, 0))
	await ticks(30)
	check_stands(body, -0.5, passed)
	body.drop_through()
	await ticks(30)
	check_stands(body, -1.0, lower)
	check_equal(PhysicsServer3D.body_get_collision_layer(passed.get_rid()), 9, "the layers")
	check_equal(PhysicsServer3D.body_get_collision_mask(body.get_rid()), 1, "the mask")


func test_areas_and_rigid_bodies_notice_nothing_of_a_passing_body() -> void:
	var platform := add_platform(Vector3.ZERO, "box")
	platform.add_child(shape_node(box(Vector3(6, THICKNESS, 6)), Vector3.DOWN * 0.4))
	var crate := RigidBody3D.new()
	crate.add_child(shape_node(box(Vector3.ONE), Vector3(2, 0.5, 0)))
	var area := Area3D.new()
	area.add_child(shape_node(sphere(0.2), Vector3(-2, 0, 0)))
	add_child(crate)
	add_child(area)
	var body := add_body(Vector3(0, -3, 0))
	body.velocity.y = jump_speed(body, 2.8)
	var entries := record(area.body_entered)
	var exits := record(area.body_exited)
	await ticks(80)
	check_stands(body, -0.4, platform)
	check_equal([entries, exits], [[[platform]], []], "what the area saw")
	check_near(crate.position, Vector3.ZERO, "the crate's position", 0.03)


func test_moves_as_the_engine_does_among_solids(build: String) -> void:
	add_solid()
	add_solid(Vector3(3, 0.6, 0), Vector3(4, 1, 3)).rotation.z = 0.4
	add_solid(Vector3(7, 4, 0), Vector3(1, 4, 20)).rotation.y = 0.5
	var ours := add_body(Vector3.UP, build)
	ours.set_physics_process(false)
	var stock := CharacterBody3D.new()
	stock.add_child(body_shapes(build)[0])
	stock.position = ours.position
	stock.collision_layer = 2
	add_child(stock)
	for tick in 200:
		await get_tree().physics_frame
		for body: Variant in [ours, stock]:
			body.velocity = Vector3(4, 6.0 if tick % 70 == 69 else body.velocity.y - 0.3, 0)
		ours.move_and_resolve(TICK)
		stock.move_and_slide()
		check_equal(ours.position, stock.position, "the position in tick %d" % tick)


func test_many_shapes_nearby_are_all_one_way() -> void:
	for level in 100:
		add_platform(Vector3.UP * (0.1 + 0.01 * level))
		add_solid(Vector3.DOWN * 0.0001 * level)
	var body := add_body()
	await ticks(10)
	check_stands(body, 0.0)


func test_calls_from_within_a_move_do_no_harm() -> void:
	var platform := add_platform()
	var body := Watcher.new()
	body.add_child(body_shapes("capsule")[0])
	body.position.y = 0.5
	add_child(body)
	body.set_notify_local_transform(true)
	await ticks(30)
	check(body.notified > 0, "never notified")
	check_stands(body, 0.0, platform)


func test_a_scene_instantiated_on_a_thread() -> void:
	var scene := PackedScene.new()
	var original := add_platform()
	scene.pack(original)
	original.free()
	var thread := Thread.new()
	thread.start(func() -> Array: return [scene.instantiate(), Actor.new()])
	var nodes: Array = thread.wait_to_finish()
	nodes[1].add_child(body_shapes("capsule")[0])
	nodes[1].position.y = 0.5
	nodes.map(add_child)
	await ticks(30)
	check_stands(nodes[1], 0.0, nodes[0])


func test_far_from_the_origin(build: String) -> void:
	var far := Vector3(2000, 500, -2000)
	var platform := add_platform(far)
	var body := add_body(far + Vector3.DOWN * 2.0, build)
	body.velocity.y = jump_speed(body, 2.5)
	body.run = Vector3(1, 0, 0)
	await ticks(120)
	check_stands(body, far.y, platform)


func test_the_editors_warnings() -> void:
	var platform := add_platform(Vector3.ZERO, "box")
	var body := add_body()
	check_equal(
		platform.get_setup_warnings() + body.get_setup_warnings(), PackedStringArray(), "all"
	)
	platform.get_child(0).disabled = true
	platform.collision_layer = 0
	body.motion_mode = CharacterBody3D.MOTION_MODE_FLOATING
	var warnings := "".join(platform.get_setup_warnings() + body.get_setup_warnings())
	for text: String in ["empty or disabled", "no collision layer", "floating body"]:
		check(text in warnings, "no warning says: " + text)
