extends "res://tests/three_d/level_3d.gd"
## Coyote time, the jump buffer and the floor signals.

const EACH_RATE := [30, 60, 120]
const EACH_WINDOW := [0.0, 0.1, 0.2]
const EACH_GROUND := ["solid", "one-way"]


func test_coyote_time_is_right_to_a_tick(ground: String, rate: int, window: float) -> void:
	Engine.physics_ticks_per_second = rate
	_add_ground(ground)
	var body := await add_standing_body(Vector3(2, 0, 0), "box")
	body.coyote_window = window
	body.run = Vector3(4, 0, 0)
	var open := []
	body.after_move = func() -> void:
		if not body.is_on_floor() and body.get_coyote_time_left() > 0.0:
			open.append(true)
	await seconds(1.0)
	check_equal(open.size(), roundi(window * rate), "the ticks of coyote time")


func test_a_late_press_is_one_jump(ground: String) -> void:
	_add_ground(ground)
	var body := await add_standing_body(Vector3(2, 0, 0))
	body.run = Vector3(4, 0, 0)
	await body.floor_exited
	await ticks(3)
	body.buffer_jump()
	check(body.consume_jump(), "did not jump")
	body.buffer_jump()
	check(not body.consume_jump(), "jumped twice")


func test_leaving_upward_or_by_teleport_grants_no_coyote_time() -> void:
	add_platform()
	var jumper := await add_standing_body()
	var teleported := await add_standing_body()
	jumper.velocity.y = 5.0
	teleported.position.y = 10.0
	await ticks()
	check_equal(jumper.get_coyote_time_left(), 0.0, "the jumper's time")
	check_equal(teleported.get_coyote_time_left(), 0.0, "the teleported body's time")


func test_walking_off_a_rising_platform_grants_coyote_time() -> void:
	var platform := add_platform()
	var body := await add_standing_body(Vector3(2, 0, 0), "box")
	drive(platform, Vector3.UP * 5.0)
	body.run = Vector3(4, 0, 0)
	await body.floor_exited
	await ticks(3)
	check(body.get_coyote_time_left() > 0.0, "no coyote time")


func test_an_early_press_fires_on_touchdown(ground: String, window: float) -> void:
	_add_ground(ground)
	var body := add_body(Vector3(0, 0.85, 0))
	body.buffer_window = window
	body.gravity = 0.0
	body.velocity.y = -6.0
	body.buffer_jump()
	check_near(body.get_buffer_time_left(), window, "the time left")
	await body.floor_entered
	check_equal(body.consume_jump(), window > 0.15, "the jump 0.15 s after the press")
	check(not body.consume_jump(), "jumped twice")


func test_passing_up_through_a_platform_fires_no_press() -> void:
	add_platform(Vector3(0, 1, 0))
	var body := add_body()
	body.velocity.y = jump_speed(body, 2.0)
	while body.velocity.y > 0.0:
		body.buffer_jump()
		check(not body.consume_jump(), "jumped at %s" % body.position.y)
		await ticks()


func test_every_move_advances_the_timers_by_its_delta() -> void:
	var body := add_body()
	body.after_move = body.move_and_resolve.bind(0.01)
	body.buffer_jump()
	await ticks(3)
	check_near(body.get_buffer_time_left(), 0.02, "the time left")


func test_the_floor_signals(ground: String) -> void:
	_add_ground(ground)
	var body := add_body(Vector3(0, 1, 0))
	body.gravity = 0.0
	body.velocity.y = -7.0
	var entries := record(body.floor_entered)
	var exits := record(body.floor_exited)
	await ticks(30)
	check_equal([entries, exits], [[[7.0]], []], "the signals after landing")
	body.velocity.y = 1.0
	await ticks(5)
	check_equal([entries, exits], [[[7.0]], [[]]], "the signals after jumping")


func test_a_handler_may_drop_again_or_free_the_platform() -> void:
	var ground := add_solid(Vector3(0, -3, 0))
	for level in 4:
		add_platform(Vector3.DOWN * 0.5 * level)
	var body := add_body(Vector3(0, 0.5, 0))
	var drops := record(body.dropped_through)
	body.floor_entered.connect(func(_speed: float) -> void: body.drop_through())
	body.dropped_through.connect(func(platform: Node) -> void: platform.free())
	await ticks(100)
	check_stands(body, -3.0, ground)
	check_equal(drops.size(), 4, "the drops")


func test_a_handler_may_free_the_body() -> void:
	add_platform()
	var body := await add_standing_body()
	var exits := record(body.floor_exited)
	body.dropped_through.connect(func(_platform: Node) -> void: body.queue_free())
	body.drop_through()
	await frames(2)
	check(not is_instance_valid(body) and exits.size() == 1, "not freed, or no exit")


func _add_ground(ground: String) -> Node3D:
	return add_platform() if ground == "one-way" else add_solid(Vector3.ZERO, Vector3(6, 1, 6))
