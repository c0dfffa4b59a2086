extends "res://tests/motor/support/characters.gd"
## Each mistake gives one message and harms nothing.

const EACH_VALUE := [-1.0, NAN, INF]
const EACH_EMITTER := ["body", "motor"]


func test_no_setting_takes_a_bad_number(value: float) -> void:
	var profile := PlatformerProfile.new()
	for property in ClassDB.class_get_property_list("PlatformerProfile", true):
		if property.type == TYPE_FLOAT or (property.type == TYPE_INT and is_finite(value)):
			var before: Variant = profile.get(property.name)
			expect_error("PlatformerProfile: %s is" % property.name)
			profile.set(property.name, value)
			profile.set(property.name, value)
			check_equal(profile.get(property.name), before, property.name)


func test_gravity_cannot_be_made_infinite() -> void:
	var profile := PlatformerProfile.new()
	expect_error("time_to_apex is 0, so it stays 0.38. Give it a value from 0.01")
	profile.time_to_apex = 0
	check_near(profile.get_gravity(), 160 / 0.38 ** 2, "gravity")


func test_a_parent_that_is_no_platformer_body() -> void:
	var stock := CharacterBody2D.new()
	stock.add_child(PlatformerMotor2D.new())
	expect_error("only moves a PlatformerBody2D")
	level.add_child(stock)
	await ticks(5)
	check_at(stock, Vector2.ZERO)


func test_a_missing_action_leaves_the_others_working() -> void:
	await stand_hero({}, false)
	expect_error('jump_action is "leap", but there is no such input action')
	motor.jump_action = &"leap"
	Input.action_press("ui_right")
	await seconds(0.5)
	check_near(hero.velocity.x, 200.0, "the speed")


func test_bad_calls_change_nothing(value: float) -> void:
	await stand_hero()
	motor.auto_step = false
	var before := motor.get_snapshot()
	expect_error("step(")
	expect_error("launch(")
	for i in 2:
		motor.step(value)
		motor.launch(Vector2.UP, value)
		motor.launch(Vector2(NAN, 0))
	check_equal(motor.get_snapshot(), before, "the state")
	check_equal(hero.velocity, Vector2.ZERO, "the velocity")


func test_steering_that_is_no_number() -> void:
	await stand_hero()
	expect_error("move_input is NaN")
	motor.move_input = NAN
	await ticks(5)
	check_at(hero, Vector2.ZERO)


func test_a_step_outside_the_tree() -> void:
	make_hero()
	expect_error("outside the scene tree")
	motor.step(0.1)
	check_equal(hero.velocity, Vector2.ZERO, "the velocity")
	hero.free()


func test_a_floating_body() -> void:
	add_hero()
	hero.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	expect_error("Set it to Grounded")
	await ticks(5)


func test_a_step_from_inside_a_step() -> void:
	await stand_hero()
	expect_error("from a signal of a step")
	motor.jumped.connect(motor.step.bind(0.1))
	motor.jump_held = true
	check_near(await peak(), 80.0, "the peak", 0.01)


func test_bytes_that_are_no_motor_snapshot() -> void:
	await stand_hero()
	var good := motor.get_snapshot()
	expect_warning("it is truncated")
	expect_warning("was taken from another class")
	check_equal(motor.restore_snapshot(good.slice(0, -1)), ERR_FILE_EOF, "the first result")
	check_equal(motor.restore_snapshot(hero.get_snapshot()), ERR_FILE_CORRUPT, "the second result")
	check_equal(motor.get_snapshot(), good, "the state")


func test_a_handler_may_free_the_other_node(emitter: String) -> void:
	add_floor()
	add_hero(Vector2(0, -5))
	if emitter == "body":
		hero.floor_entered.connect(func(_speed: float) -> void: motor.free())
	else:
		# Godot itself objects to freeing a node while it emits.
		expect_message("while a signal is being emitted")
		motor.landed.connect(func(_speed: float) -> void: hero.free())
	await ticks(20)
	check(not is_instance_valid(motor), "the motor is still there")
