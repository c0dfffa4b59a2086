extends "res://tests/support/moving_platforms.gd"
## Every way to move a platform carries its rider exactly, in every frame drawn.

const SPOT := Vector2(21, 0)

const EACH_RIDER_FIRST := [false, true]
const EACH_ONE_WAY := [false, true]
const EACH_TICK_RATE := [25, 120]


func test_rides(carrier: String, driver: String, rider_first: bool) -> void:
	if carrier == "synced animatable" and (driver.ends_with("parent") or driver == "path"):
		# The engine leaves such a body's collider behind, so the level itself is broken.
		carrier = "animatable"
	var platform := add_carrier(carrier)
	var start := prepare_swing(platform, driver)
	var body = await add_standing_body(SPOT)
	level.move_child(body, 0 if rider_first else -1)
	body.process_physics_priority = -1 if rider_first else 1
	start.call()
	await check_ride(body, platform, SPOT, 36)


func test_rides_when_frames_and_ticks_differ(driver: String, tick_rate: int) -> void:
	Engine.physics_ticks_per_second = tick_rate
	var platform := add_carrier("animatable")
	var start := prepare_swing(platform, driver)
	var body = await add_standing_body(SPOT, "capsule")
	start.call()
	await check_ride(body, platform, SPOT, 36)


func test_a_fast_ride_survives_sparse_ticks() -> void:
	Engine.physics_ticks_per_second = 10
	var platform := add_carrier("animatable")
	var body = await add_standing_body(SPOT)
	create_tween().tween_property(platform, "position", Vector2(1500, 0), 0.5)
	await check_ride(body, platform, SPOT, 30)


func test_lands_on_a_platform_in_full_swing(driver: String, form: String) -> void:
	var platform := add_platform(Rect2(-400, 0, 800, 4), true)
	prepare_swing(platform, driver).call()
	var body = add_body(Vector2(0, -110), form)
	await until(func() -> bool: return body.is_on_floor(), "the landing", 60)
	await frames()
	await check_ride(body, platform, Vector2(platform.to_local(body.global_position).x, 0), 20)


func test_a_turning_platform_keeps_its_rider_on_top(form: String, one_way: bool) -> void:
	var seesaw := add_platform(Rect2(-150, 0, 300, 8), one_way)
	var body = await add_standing_body(Vector2(90, 0), form)
	var crushes := record(body.crushed)
	var clock := [0.0]
	each_tick(
		func(delta: float) -> void:
			clock[0] += delta
			seesaw.rotation = 0.5 * sin(clock[0] * TAU)
	)
	await frames()
	for i in 60:
		await frames()
		var grade := absf(tan(seesaw.rotation))
		var clearance := 7 * (grade if form == "box" else sqrt(1 + grade * grade) - 1)
		check_near(body.position.y, body.position.x * tan(seesaw.rotation) - clearance, "y", 0.02)
		check(body.is_on_floor(), "left the platform in frame %d" % i)
		check_equal(body.rotation, 0.0, "the rider's rotation")
	check_near(body.position, Vector2(90, 0), "the position after a full swing", 2.0)
	check_equal(crushes, [], "the crushes")


func test_rides_a_level_seat_on_a_wheel() -> void:
	var seat := add_carrier("animatable")
	var body = await add_standing_body(SPOT)
	var turn := func(angle: float) -> void: seat.position = Vector2(sin(angle), cos(angle) - 1) * 90
	create_tween().tween_method(turn, 0.0, TAU, 0.8)
	await check_ride(body, seat, SPOT, 48)


func test_rides_a_stock_character_that_moves_itself(rider_first: bool) -> void:
	add_floor(30)
	body_class = "CharacterBody2D"
	var mount = add_body(Vector2(0, 30), "box", Vector2(80, 30))
	body_class = "PlatformerBody2D"
	await ticks(5)
	var body = add_body(Vector2(0, -2))
	body.collision_mask = LEVEL_LAYER | BODY_LAYER
	level.move_child(body, 0 if rider_first else -1)
	await ticks(10)
	mount.run = 140.0
	await check_ride(body, mount, Vector2(0, -30), 30)


func test_rides_a_free_rigid_body() -> void:
	var raft := RigidBody2D.new()
	raft.gravity_scale = 0.0
	raft.lock_rotation = true
	raft.add_child(box_shape(DECK))
	level.add_child(raft)
	var body = await add_standing_body(SPOT)
	raft.linear_velocity = Vector2(120, 50)
	await check_ride(body, raft, SPOT, 30)


func test_rides_a_body_moved_through_the_server() -> void:
	var shape := RectangleShape2D.new()
	shape.size = DECK.size
	var raft := PhysicsServer2D.body_create()
	PhysicsServer2D.body_set_mode(raft, PhysicsServer2D.BODY_MODE_KINEMATIC)
	PhysicsServer2D.body_add_shape(raft, shape.get_rid(), Transform2D(0, DECK.get_center()))
	PhysicsServer2D.body_set_space(raft, level.get_world_2d().space)
	var body = await add_standing_body(SPOT)
	for i in 21:
		var pose := Transform2D(0, Vector2(3, -2) * i)
		PhysicsServer2D.body_set_state(raft, PhysicsServer2D.BODY_STATE_TRANSFORM, pose)
		await ticks()
		check(body.is_on_floor(), "left the platform in tick %d" % i)
	await ticks(2)
	check_at(body, SPOT + Vector2(60, -40))
	PhysicsServer2D.free_rid(raft)


func test_a_rider_that_is_the_platforms_child_is_carried_once(driver: String) -> void:
	var platform := add_carrier("animatable")
	var start := prepare_swing(platform, driver)
	var body = await add_standing_body(SPOT)
	body.reparent(platform)
	await ticks(2)
	start.call()
	await check_ride(body, platform, SPOT, 20)


func test_a_looping_lift_leaves_its_rider_when_it_jumps_back(one_way: bool) -> void:
	var lift := add_platform(DECK, one_way)
	var body = await add_standing_body()
	body.run = NAN
	var tween := create_tween().set_loops()
	tween.tween_property(lift, "position", Vector2(0, -120), 0.5).from(Vector2.ZERO)
	await until(func() -> bool: return not body.is_on_floor(), "the lift to jump back", 40)
	check_between(body.position.y, -126, -112, "the height where the rider was left")
	check_between(body.velocity.y, -241, 40, "the rider's speed")
	await until(func() -> bool: return body.is_on_floor(), "the lift to come round", 40)
	await frames()
	check_at(body, lift.position)


func test_a_rider_that_pauses_its_own_moves_is_still_on_top_afterwards() -> void:
	var platform := add_carrier("animatable")
	var body = await add_standing_body(SPOT)
	body.set_physics_process(false)
	keep_moving(platform, Vector2(30, -30))
	await ticks(20)
	body.set_physics_process(true)
	await ticks(3)
	check_stands(body, platform.position.y)


func test_a_rider_that_is_teleported_is_not_dragged_back() -> void:
	add_solid(Rect2(900, 0, 200, 20))
	var platform := add_carrier("animatable")
	var body = await add_standing_body()
	body.run = NAN
	prepare_swing(platform, "idle tween").call()
	await ticks(5)
	body.position = Vector2(1000, 0)
	await ticks(10)
	check_at(body, Vector2(1000, 0))
