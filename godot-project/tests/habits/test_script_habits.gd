extends "res://tests/support/moving_platforms.gd"
## What scripts written for CharacterBody2D do.

const EACH_NUDGE := [1.0, 2.0, 3.0, 5.0, 8.0]
const EACH_TIME_SCALE := [0.2, 3.0]


func test_a_nudge_drops_through_a_one_way(form: String, ledge: String, nudge: float) -> void:
	add_floor(48)
	add_ledge(ledge)
	var body = await add_standing_body(Vector2.ZERO, form)
	var drops := record(body.dropped_through)
	body.position.y += nudge
	await ticks(24)
	check_at(body, Vector2(0, 48))
	check_equal(drops.size(), 1, "the number of drops")


func test_a_nudge_drops_in_any_direction_and_off_a_moving_ledge(view: String) -> void:
	use_view(view)
	var lift := add_platform(DECK, true)
	var body = await add_standing_body()
	keep_moving(lift, Vector2(40, -50))
	await ticks(5)
	body.position.y += 1
	await ticks(25)
	check(body.position.y > lift.position.y + 40, "still rides at %s" % body.position)


func test_a_nudge_into_a_solid_floor_comes_back(form: String, nudge: float) -> void:
	Tiles.paint(add_tile_layer(), Rect2i(-4, 0, 8, 1))
	add_solid(Rect2(200, 0, 16, 16))
	add_solid(Rect2(216, 0, 16, 16))
	for x: float in [3.0, 213.0]:
		var body = await add_standing_body(Vector2(x, 0), form)
		body.position.y += nudge
		await ticks()
		check_at(body, Vector2(x, 0))
		check(body.is_on_floor(), "not on the floor")


func test_a_nudge_on_every_tick_never_sinks_through_a_solid_floor(form: String) -> void:
	add_solid(Rect2(-100, 0, 400, 4))
	var body = await add_standing_body(Vector2.ZERO, form)
	body.before_move = func() -> void: body.position.y += 8
	body.run = 120.0
	await ticks(20)
	check_at(body, Vector2(40, 0))


func test_a_sideways_write_or_pixel_rounding_is_not_a_drop() -> void:
	add_one_way(Rect2(-100, 0.6, 400, 6))
	var body = await add_standing_body(Vector2(0, 0.6))
	body.position.x += 20
	await ticks(5)
	check_at(body, Vector2(20, 0.6))
	body.after_move = func() -> void: body.position.x = roundf(body.position.x)
	body.run = 100.0
	await ticks(20)
	check_stands(body, 0.6)


func test_gravity_only_in_the_air(form: String) -> void:
	Tiles.draw(add_tile_layer(), Vector2i(-1, -1), ["   /#L  abBA", "##-###########"])
	add_floor(48)
	var body = add_body(Vector2(0, -6), form)
	body.gravity = 0.0
	body.before_move = func() -> void:
		if not body.is_on_floor():
			body.velocity.y += GRAVITY / 60
	await ticks(10)
	var exits := record(body.floor_exited)
	body.run = 240.0
	await until(func() -> bool: return body.position.x > 190, "the far end", 90)
	check_equal(exits, [], "the exits from the floor")
	await ticks(30)
	check_stands(body, 48)


func test_two_moves_in_a_tick_move_twice_and_carry_once(driver: String) -> void:
	var platform := add_carrier("animatable")
	var start := prepare_swing(platform, driver)
	var body = await add_standing_body(Vector2(-30, 0))
	body.after_move = func() -> void: body.move_and_slide()
	start.call()
	body.run = 60.0
	await ticks(20)
	await frames()
	check_near(platform.to_local(body.global_position), Vector2(10, 0), "the spot")


func test_two_moves_in_a_tick_ride_a_conveyor_once() -> void:
	add_floor().constant_linear_velocity = Vector2(120, 0)
	var body = await add_standing_body()
	body.after_move = func() -> void: body.move_and_slide()
	var start: Vector2 = body.position
	await ticks(20)
	check_at(body, start + Vector2(40, 0))


func test_moving_from_process_uses_the_frames_time(rate: int) -> void:
	Engine.physics_ticks_per_second = rate
	add_floor()
	add_solid(Rect2(67, -50, 10, 50))
	var body = add_body(Vector2(0, -3))
	body.set_physics_process(false)
	await frames(3)
	each_frame(body._physics_process)
	var elapsed := [0.0]
	each_frame(func(delta: float) -> void: elapsed[0] += delta)
	body.run = 150.0
	await frames(20)
	check_at(body, Vector2(150 * elapsed[0], 0))
	await frames(10)
	check_at(body, Vector2(60, 0))


func test_moving_from_process_rides_and_keeps_the_windows(rate: int) -> void:
	Engine.physics_ticks_per_second = rate
	var platform := add_carrier("animatable")
	var body = await add_standing_body()
	body.set_physics_process(false)
	each_frame(body._physics_process)
	prepare_swing(platform, "idle tween").call()
	await check_ride(body, platform, Vector2.ZERO, 20)
	for frame_count: int in [3, 9]:
		body.buffer_jump()
		await frames(frame_count)
		check_equal(body.consume_jump(), frame_count == 3, "a jump %d frames late" % frame_count)


func test_move_and_collide_mixes_in(form: String, ledge: String) -> void:
	add_ledge(ledge)
	var wall := add_solid(Rect2(47, -60, 10, 60))
	var body = await add_standing_body(Vector2.ZERO, form)
	var hits := []
	body.before_move = func() -> void: hits.append(body.move_and_collide(Vector2(4, 0)))
	await ticks(5)
	check_near(body.position, Vector2(20, 0), "the position", 0.1)
	await ticks(15)
	check_near(body.position.x, 40, "x", 0.1)
	check_stands(body, 0)
	check(hits[-1] != null and hits[-1].get_collider() == wall, "move_and_collide missed the wall")


func test_test_move_sees_the_floor_and_the_way_ahead(form: String) -> void:
	Tiles.draw(add_tile_layer(), Vector2i(-2, -2), ["     #", "     #", "######"])
	var body = await add_standing_body(Vector2.ZERO, form)
	var pose: Transform2D = body.global_transform
	check(body.test_move(pose, Vector2.DOWN), "no floor below")
	check(not body.test_move(pose, Vector2.UP), "something above")
	check(not body.test_move(pose, Vector2(30, 0)), "the floor blocks the way")
	check(body.test_move(pose, Vector2(45, 0)), "no wall ahead")
	await ticks()
	check_at(body, Vector2.ZERO)


func test_reading_slide_collisions_to_push_a_crate() -> void:
	add_floor()
	var crate := RigidBody2D.new()
	crate.lock_rotation = true
	crate.add_child(box_shape(Rect2(20, -24, 24, 24)))
	level.add_child(crate)
	var body = await add_standing_body()
	body.run = 80.0
	body.after_move = func() -> void:
		for i in body.get_slide_collision_count():
			var hit = body.get_slide_collision(i)
			if hit.get_collider() is RigidBody2D:
				hit.get_collider().apply_central_impulse(-hit.get_normal() * 60)
	await ticks(70)
	check(crate.position.x > 15, "the crate is at %s" % crate.position)
	check_stands(body, 0)


func test_time_scale_scales_moves_rides_and_windows(time_scale: float) -> void:
	var platform := add_carrier("animatable")
	var body = await add_standing_body()
	Engine.time_scale = time_scale
	await frames(2)
	body.run = 30.0
	await ticks(10)
	check_at(body, Vector2(5 * time_scale, 0))
	body.run = 0.0
	prepare_swing(platform, "idle tween").call()
	await check_ride(body, platform, body.position, 20)
	body.buffer_jump()
	await ticks(6 if time_scale > 1 else 20)
	check_equal(body.consume_jump(), time_scale < 1, "the late jump")


func test_a_hit_stop_at_time_scale_zero_changes_nothing() -> void:
	var platform := add_carrier("animatable")
	var body = await add_standing_body()
	body.run = 30.0
	keep_moving(platform, Vector2(90, 0))
	await ticks(5)
	Engine.time_scale = 0.0
	await frames(2)
	var spot: Vector2 = body.position
	body.buffer_jump()
	await ticks(20)
	check_at(body, spot)
	check(body.is_on_floor() and body.consume_jump(), "lost the floor or the press")
	check(body.get_real_velocity().is_finite(), "the real velocity is not finite")
	check(body.get_platform_velocity().is_finite(), "the platform's velocity is not finite")


func test_a_pause_stops_rides_and_windows(driver: String) -> void:
	var platform := add_carrier("animatable")
	var start := prepare_swing(platform, driver)
	var body = await add_standing_body()
	start.call()
	await frames(4)
	body.buffer_jump()
	get_tree().paused = true
	await frames(15)
	get_tree().paused = false
	await ticks()
	check(body.consume_jump(), "the press ran out during the pause")
	await check_ride(body, platform, Vector2.ZERO, 8)


func test_a_scene_instantiated_on_a_thread_works() -> void:
	var body = add_body(Vector2(0, -20))
	body.coyote_window = 0.3
	add_one_way_platform(DECK).allow_drop_through = false
	for node in level.find_children("*", "", true, false):
		node.owner = level
	var scene := PackedScene.new()
	scene.pack(level)
	level.free()
	var thread := Thread.new()
	thread.start(scene.instantiate)
	level = thread.wait_to_finish()
	add_child(level)
	body = level.get_child(0)
	body.gravity = GRAVITY
	await ticks(20)
	check_stands(body, 0)
	check_near(body.coyote_window, 0.3, "the saved setting")
	check(not body.drop_through(), "the platform lost its setting")


func test_a_scene_loaded_on_a_thread_works() -> void:
	var folder := DirAccess.create_temp("surefoot-scene")
	var path := folder.get_current_dir().path_join("platform.tscn")
	var original: Node = add_one_way_platform(DECK)
	var scene := PackedScene.new()
	scene.pack(original)
	ResourceSaver.save(scene, path)
	original.free()
	ResourceLoader.load_threaded_request(path, "", true)
	level.add_child(ResourceLoader.load_threaded_get(path).instantiate())
	check_stands(await add_standing_body(Vector2(60, 0)), 0)
