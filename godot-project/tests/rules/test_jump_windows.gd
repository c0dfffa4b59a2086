extends "res://tests/support/one_ways.gd"
## Coyote time and the jump buffer. A crowd of bodies measures a window: each presses one tick
## later than the last.

const EACH_TICK_RATE := [20, 30, 60, 120, 240]
const EACH_WINDOW := [0.0, 0.1, 0.23]
const EACH_MOVES_A_TICK := [1, 3]


func test_the_coyote_window_is_right_to_a_tick(
	tick_rate: int, window: float, moves_a_tick: int
) -> void:
	Engine.physics_ticks_per_second = tick_rate
	add_solid(Rect2(-50, 0, 50, 20))
	var crowd := await _add_crowd(window, moves_a_tick)
	var late_by := []
	for delay in crowd.size():
		var body = crowd[delay]
		var airborne := [0]
		body.coyote_window = window
		body.buffer_window = 0.0
		body.run = 100.0
		body.after_move = func() -> void:
			if body.is_on_floor():
				return
			if airborne[0] == delay:
				body.buffer_jump()
				if body.consume_jump():
					late_by.append(delay)
			airborne[0] += 1
	await seconds(window + 0.5)
	_check_window(late_by, window)


func test_the_buffer_window_is_right_to_a_tick(
	tick_rate: int, window: float, moves_a_tick: int
) -> void:
	Engine.physics_ticks_per_second = tick_rate
	add_floor()
	var crowd := await _add_crowd(window, moves_a_tick)
	var early_by := []
	for body in crowd:
		body.buffer_window = window
		body.coyote_window = 0.0
		body.gravity = 0.0
		body.position.y = -20
	await ticks(2)
	for waited in range(crowd.size() - 1, -1, -1):
		crowd[waited].buffer_jump()
		check(not crowd[waited].consume_jump(), "jumped in the air")
		if waited == 0:
			for body in crowd:
				body.pace = Vector2(0, 25 * tick_rate)
		await ticks()
	for waited in crowd.size():
		if crowd[waited].consume_jump():
			early_by.append(waited)
	_check_window(early_by, window)


func test_a_press_on_the_floor_jumps_with_both_windows_off() -> void:
	add_floor()
	var body = await add_standing_body()
	body.coyote_window = 0.0
	body.buffer_window = 0.0
	body.buffer_jump()
	check(body.consume_jump(), "did not jump")


func test_one_press_is_one_jump() -> void:
	add_floor()
	var body = await add_standing_body()
	check(not body.consume_jump(), "jumped with no press")
	body.buffer_jump()
	check(body.consume_jump(), "did not jump")
	for i in 4:
		check(not body.consume_jump(), "jumped again %d ticks later" % i)
		await ticks()


func test_two_presses_in_the_air_are_one_jump() -> void:
	add_floor()
	var body = add_body(Vector2(0, -2))
	var jumps := 0
	for i in 12:
		if i < 3:
			body.buffer_jump()
		jumps += int(body.consume_jump())
		await ticks()
	check_equal(jumps, 1, "the number of jumps")


func test_a_coyote_jump_spends_the_window(view: String, ledge: String) -> void:
	use_view(view)
	add_ledge(ledge)
	var body = await _walk_off(Vector2(60, 0))
	body.buffer_jump()
	check(body.consume_jump(), "no coyote jump")
	body.buffer_jump()
	check(not body.consume_jump(), "a second coyote jump")


func test_leaving_upward_grants_no_coyote_time(view: String) -> void:
	use_view(view)
	add_floor()
	var body = await add_standing_body()
	body.pace = Vector2(0, -90)
	for i in 7:
		await ticks()
		body.buffer_jump()
		check(not body.consume_jump(), "jumped %d ticks after a launch" % i)


func test_running_off_the_top_of_a_ramp_grants_coyote_time(form: String) -> void:
	add_polygon([Vector2(-80, 40), Vector2(20, -10), Vector2(20, 40)])
	var body = await _walk_off(Vector2(0, -4), form)
	body.buffer_jump()
	check(body.consume_jump(), "no coyote jump")


func test_a_vanishing_floor_grants_coyote_time() -> void:
	var bridge := add_floor()
	var body = await add_standing_body()
	bridge.free()
	await ticks(2)
	body.buffer_jump()
	check(not body.is_on_floor() and body.consume_jump(), "no coyote jump")


func test_a_body_spawned_in_the_air_has_no_coyote_time() -> void:
	var body = add_body(Vector2.ZERO)
	for i in 3:
		body.buffer_jump()
		check(not body.consume_jump(), "jumped after %d ticks" % i)
		await ticks()


func test_walls_and_one_way_undersides_are_not_ground(ledge: String) -> void:
	add_ledge(ledge)
	add_solid(Rect2(7, -200, 20, 400))
	var body = add_body(Vector2(0, 45))
	body.run = 50.0
	body.pace = Vector2(0, -400)
	for i in 22:
		await ticks()
		body.buffer_jump()
		check(not body.consume_jump(), "jumped at %s" % body.position)


func test_the_windows_count_the_callers_time_step() -> void:
	add_floor()
	var body = await add_standing_body()
	body.set_physics_process(false)
	for step: float in [0.02, 0.04]:
		body.buffer_jump()
		for i in 4:
			body.move_and_resolve(step)
		check_equal(body.consume_jump(), step < 0.025, "the jump after four steps of %s" % step)


func _add_crowd(window: float, moves_a_tick: int) -> Array:
	var crowd := []
	for i in ceili(window * Engine.physics_ticks_per_second) + 4:
		var body = add_body(Vector2.ZERO)
		body.before_move = func() -> void:
			var velocity: Vector2 = body.velocity
			for extra in moves_a_tick - 1:
				body.velocity = Vector2.ZERO
				body.move_and_slide()
			body.velocity = velocity
		crowd.append(body)
	await ticks(3)
	return crowd


func _check_window(successes: Array, window: float) -> void:
	check_equal(successes, range(successes.size()), "the delays that jumped")
	var tick_count := window * Engine.physics_ticks_per_second
	check_near(successes.size(), tick_count, "the window in ticks", 1.001 if window else 0.0)


func _walk_off(start: Vector2, form := "box") -> Variant:
	var body = await add_standing_body(start, form)
	body.run = 200.0
	await until(func() -> bool: return not body.is_on_floor(), "the body to walk off", 30)
	await ticks(2)
	return body
