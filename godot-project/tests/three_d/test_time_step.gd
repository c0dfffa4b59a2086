extends "res://tests/three_d/level_3d.gd"
## move_and_resolve() with a time step that is not the engine's.

const EACH_DELTA := [0.001, 0.007, TICK, 0.1]
## The pace of the body's time, and its moves to a tick.
const EACH_CLOCK := [[0.3, 1], [2.0, 1], [1.0, 3], [2.0, 2]]
const EACH_GROUND := ["one-way", "solid"]
const EACH_ON_LEAVE := [
	CharacterBody3D.PLATFORM_ON_LEAVE_ADD_VELOCITY,
	CharacterBody3D.PLATFORM_ON_LEAVE_ADD_UPWARD_VELOCITY,
	CharacterBody3D.PLATFORM_ON_LEAVE_DO_NOTHING,
]


func test_moves_for_delta_and_keeps_its_velocity_to_the_bit(delta: float) -> void:
	var body := await _add_idle_body(Vector3.ZERO)
	var velocity := Vector3(0.1, -0.37, 1.0 / 3.0)
	body.velocity = velocity
	for i in 200:
		body.move_and_resolve(delta)
	check_near(body.position, velocity * delta * 200, "the position")
	check_equal(body.velocity, velocity, "the velocity")
	check_near(body.get_resolved_velocity(), velocity, "the resolved velocity")


func test_a_hit_takes_only_its_own_part_of_the_velocity(delta: float, ground: String) -> void:
	_add_ground(ground)
	var body := await _add_idle_body(Vector3(0, 0.5, 0))
	body.velocity = Vector3(0.7, -9, 0.3)
	var entries := record(body.floor_entered)
	for i in ceili(0.1 / delta):
		body.move_and_resolve(delta)
	check_stands(body, 0.0)
	check_equal(body.velocity, Vector3(0.7, 0, 0.3), "the velocity")
	check_equal(entries, [[9.0]], "the landings")


func test_an_oblique_wall_turns_the_velocity_as_at_the_engines_step(delta: float) -> void:
	add_solid(Vector3(2, 5, 0), Vector3(1, 10, 20)).rotation.y = PI / 4.0
	var body := await _add_idle_body(Vector3.ZERO)
	body.velocity = Vector3(4, 0, 0)
	for i in ceili(0.5 / delta):
		body.move_and_resolve(delta)
	check_near(body.velocity, Vector3(2, 0, 2), "the velocity", 0.05)


func test_a_delta_of_zero_changes_nothing() -> void:
	add_platform()
	var body := await add_standing_body()
	var position := body.position
	body.velocity = Vector3(1, 5, 0)
	body.buffer_jump()
	check(not body.move_and_resolve(0.0), "reported a hit")
	check_equal([body.position, body.velocity], [position, Vector3(1, 5, 0)], "the body")
	check_equal(body.get_buffer_time_left(), body.buffer_window, "the buffer")
	check(body.is_on_floor() and body.get_real_velocity().is_finite(), "lost its state")


func test_a_rider_keeps_its_place_on_a_platform(clock: Array, ground: String) -> void:
	var platform := _add_ground(ground)
	var body := await _add_rider(clock)
	drive(platform, Vector3(2, 1, 0))
	await ticks(10)
	var place := body.position - platform.position
	await ticks(60)
	check_near(body.position - platform.position, place, "the place", CLOSE)
	check(body.is_on_floor(), "fell off")


func test_a_rider_that_moves_every_other_tick_keeps_its_place(ground: String) -> void:
	var platform := _add_ground(ground)
	var body := await add_standing_body()
	body.set_physics_process(false)
	drive(platform, Vector3(2, 0, 0))
	var places := []
	for i in 30:
		await get_tree().physics_frame
		await get_tree().physics_frame
		body.move_and_resolve(2.0 * TICK)
		places.append(body.position - platform.position)
	check_near(places[-1], places[5], "the place", CLOSE)


func test_a_conveyor_carries_for_delta(clock: Array, ground: String) -> void:
	_add_ground(ground).constant_linear_velocity = Vector3(1, 0, 0)
	var body := await _add_rider(clock)
	var start := body.position.x
	await ticks(30)
	check_near(body.position.x - start, 0.5 * clock[0], "the distance")
	check_near(body.get_resolved_velocity().x, 1.0, "the resolved speed", CLOSE)


func test_a_wall_carries_once_a_tick_if_its_layer_is_chosen(clock: Array) -> void:
	var wall := AnimatableBody3D.new()
	wall.add_child(shape_node(box(Vector3(1, 20, 20)), Vector3(0.91, 0, 0)))
	add_child(wall)
	var body := add_body()
	body.pace = clock[0]
	body.moves_per_tick = clock[1]
	body.gravity = 0.0
	body.run = Vector3(3, 0, 0)
	body.platform_wall_layers = 1
	drive(wall, Vector3(0, 0, 2))
	await ticks(10)
	var start := body.position.z
	await ticks(30)
	check_near(body.position.z - start, 1.0, "the distance", CLOSE)


func test_a_jump_inherits_the_platforms_true_velocity(clock: Array, on_leave: int) -> void:
	var platform := _add_ground("solid")
	var body := await _add_rider(clock)
	body.platform_on_leave = on_leave as CharacterBody3D.PlatformOnLeave
	drive(platform, Vector3(2, -1, 0))
	await ticks(10)
	body.gravity = 0.0
	body.velocity.y = 6.0
	await ticks()
	var inherited: Vector3 = [Vector3(2, -1, 0), Vector3(2, 0, 0), Vector3.ZERO][on_leave]
	check_near(body.velocity, Vector3(0, 6, 0) + inherited, "the velocity")
	check_equal(body.platform_on_leave, on_leave, "platform_on_leave")
	check_equal(body.platform_floor_layers, 0xFFFFFFFF, "platform_floor_layers")


func test_a_descending_ceiling_gives_its_true_speed(clock: Array) -> void:
	var ceiling := _add_ground("solid")
	ceiling.position.y = 3.0
	await ticks(3)
	drive(ceiling, Vector3(0, -1, 0))
	var body := add_body()
	body.pace = clock[0]
	body.gravity = 0.0
	body.velocity.y = 6.0
	await until(body.is_on_ceiling, "the ceiling")
	check_near(body.velocity.y, -1.0, "the speed")


func test_moves_while_the_engines_time_stands_still(ground: String) -> void:
	var floor_node := _add_ground(ground)
	add_solid(Vector3(2.5, 5, 0), Vector3(1, 10, 20))
	var body := await _add_idle_body(Vector3(0, 1, 0))
	Engine.time_scale = 0.0
	await get_tree().process_frame
	await get_tree().physics_frame
	check_equal(body.get_physics_process_delta_time(), 0.0, "the engine's step")
	for i in 60:
		body.velocity = Vector3(3, body.velocity.y - 20.0 * TICK, 1)
		body.move_and_resolve(TICK)
	check_stands(body, 0.0, floor_node)
	check_near(body.position, Vector3(2.0 - RADIUS, 0, 1), "the position", 2.0 * CLOSE)
	Engine.time_scale = 1.0


func _add_ground(ground: String) -> OneWayPlatform3D:
	var platform := add_platform()
	platform.one_way = ground == "one-way"
	return platform


func _add_idle_body(at: Vector3) -> Actor:
	var body := add_body(at)
	body.set_physics_process(false)
	await ticks()
	return body


func _add_rider(clock: Array) -> Actor:
	var body := await add_standing_body()
	body.pace = clock[0]
	body.moves_per_tick = clock[1]
	return body
