extends "res://tests/motor/support/characters.gd"
## Where the motor's controls come from, and when it steps.


class Pilot:
	extends PlatformerMotor2D

	func _ready() -> void:
		read_input = false

	func _physics_process(_delta: float) -> void:
		move_input = 1.0


func test_the_default_actions_run_and_jump() -> void:
	await stand_hero({}, false)
	Input.action_press("ui_left", 0.5)
	await seconds(0.5)
	check_near(hero.velocity.x, -100.0, "the speed at half tilt")
	Input.action_press("ui_accept")
	check_near(await peak(), 80.0, "the peak", 0.01)


func test_a_press_between_two_ticks_is_one_tap() -> void:
	await stand_hero({"air_jumps": 1}, false)
	var air_jumps := record(motor.air_jumped)
	await frames()
	Input.action_press("ui_accept")
	Input.action_release("ui_accept")
	check_near(await peak(), 24.0, "the peak", 0.01)
	check_equal(air_jumps, [], "the air jumps")


func test_down_and_jump_drops_through() -> void:
	add_one_way_platform(Rect2(-50, 0, 100, 8))
	add_floor(60)
	add_hero()
	await until(hero.is_on_floor, "the hero to land")
	var jumps := record(motor.jumped)
	Input.action_press("ui_down")
	Input.action_press("ui_accept")
	await seconds(1.0)
	check_stands(hero, 60)
	check_equal(jumps, [], "the jumps")


func test_actions_can_be_changed_or_left_empty() -> void:
	await stand_hero({"dash_enabled": true}, false)
	motor.jump_action = &""
	motor.dash_action = &"ui_accept"
	Input.action_press("ui_accept")
	await ticks(3)
	check_equal(motor.get_state(), motor.STATE_DASH, "the state")


func test_each_source_of_controls_shuts_out_the_other() -> void:
	await stand_hero({}, false)
	Input.action_press("ui_right")
	motor.move_input = -1.0
	await seconds(0.5)
	check_near(hero.velocity.x, 200.0, "the speed from actions")
	motor.read_input = false
	await seconds(0.5)
	check_near(hero.velocity.x, -200.0, "the speed from the script")


func test_a_script_on_the_motor_steers_in_the_same_tick() -> void:
	make_hero()
	motor.free()
	hero.add_child(Pilot.new())
	await ticks()
	level.add_child(hero)
	await ticks()
	check(hero.position.x > 0, "the hero has not moved")


func test_it_steps_once_a_tick_after_a_copy_or_a_move_in_the_tree() -> void:
	await stand_hero({"ground_speed_up_time": 0.0, "air_speed_up_time": 0.0})
	var twin: PlatformerBody2D = hero.duplicate()
	level.add_child(twin)
	hero.reparent(self)
	await ticks(2)
	for body: PlatformerBody2D in [hero, twin]:
		check_equal(body.get_node("PlatformerMotor2D").get_child_count(), 0, "visible children")
		body.get_node("PlatformerMotor2D").move_input = 1.0
	await ticks(30)
	check_at(hero, Vector2(100, 0))
	check_at(twin, Vector2(100, 0))


func test_pause_and_auto_step_stop_it() -> void:
	add_hero()
	motor.auto_step = false
	await ticks(5)
	motor.auto_step = true
	get_tree().paused = true
	await ticks(5)
	check_at(hero, Vector2.ZERO)
	motor.step(0.1)
	check_near(hero.position.y, 0.5 * 1.6 * 160 / 0.38 ** 2 * 0.01, "the fall in one step")


func test_a_replay_from_snapshots_gives_the_same_bits() -> void:
	var moves := {"air_jumps": 1, "wall_jump_enabled": true, "dash_enabled": true}
	add_solid(Rect2(60, -400, 40, 400))
	add_one_way_platform(Rect2(-200, -40, 220, 8))
	await stand_hero(moves)
	motor.auto_step = false
	var history := []
	for tick in 240:
		history.append([hero.get_snapshot(), motor.get_snapshot()])
		_play(tick)
	var end := [hero.get_snapshot(), motor.get_snapshot()]
	var signals := record(motor.state_changed)
	hero.signals_muted = true
	for start in range(0, 240, 7):
		check_equal(hero.restore_snapshot(history[start][0]), OK, "restoring the body")
		check_equal(motor.restore_snapshot(history[start][1]), OK, "restoring the motor")
		for tick in range(start, 240):
			_play(tick)
		check_equal([hero.get_snapshot(), motor.get_snapshot()], end, "the replay from %d" % start)
	check_equal(signals, [], "the signals while muted")


func test_a_state_reached_while_muted_is_announced_afterwards() -> void:
	await stand_hero()
	var states := record(motor.state_changed)
	hero.signals_muted = true
	motor.move_input = 1.0
	await ticks(3)
	check_equal(states, [], "the states while muted")
	hero.signals_muted = false
	await ticks(3)
	check_equal(states, [[motor.STATE_RUN]], "the states")


func _play(tick: int) -> void:
	motor.move_input = 1.0 if tick % 90 < 55 else -1.0
	motor.jump_held = tick % 23 < 12
	motor.down_held = tick % 70 > 50
	motor.dash_held = tick % 41 == 20
	motor.step(1.0 / 60)
