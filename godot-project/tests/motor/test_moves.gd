extends "res://tests/motor/support/characters.gd"
## The motor's moves, states and signals on a real body.

const EACH_PRESET := ["tight", "floaty", "heavy"]


func test_a_held_jump_peaks_at_jump_height(rate: int, preset: String) -> void:
	Engine.physics_ticks_per_second = rate
	await stand_hero()
	motor.profile = _load_preset(preset)
	motor.jump_held = true
	var highest := [0.0]
	each_tick(func(_delta: float) -> void: highest[0] = maxf(highest[0], -hero.position.y))
	await seconds(1.0)
	check_near(highest[0], motor.profile.jump_height, "the peak", 0.01)


func test_a_jump_follows_the_up_direction(view: String) -> void:
	use_view(view)
	await stand_hero()
	motor.jump_held = true
	check_near(await peak(), 80.0, "the peak", 0.05)


func test_press_jump_alone_is_a_tap() -> void:
	await stand_hero()
	motor.press_jump()
	check_near(await peak(), 24.0, "the peak", 0.01)


func test_the_presets_differ_clearly() -> void:
	await stand_hero()
	var air_ticks := {}
	var speed_up_ticks := {}
	for preset: String in EACH_PRESET:
		motor.profile = _load_preset(preset)
		var start := Engine.get_physics_frames()
		motor.move_input = 1.0
		await until(func() -> bool: return hero.velocity.x == motor.profile.run_speed, "top speed")
		speed_up_ticks[preset] = Engine.get_physics_frames() - start
		start = Engine.get_physics_frames()
		motor.jump_held = true
		await motor.landed
		air_ticks[preset] = Engine.get_physics_frames() - start
		motor.move_input = 0.0
		motor.jump_held = false
		await seconds(1.0)
	check(air_ticks.floaty > 2 * air_ticks.tight, "air times: %s" % air_ticks)
	check(speed_up_ticks.heavy > 5 * speed_up_ticks.tight, "speed-ups: %s" % speed_up_ticks)


func test_the_pixel_preset_clears_two_tiles_of_sixteen() -> void:
	await stand_hero()
	motor.profile = _load_preset("pixel")
	motor.jump_held = true
	check_between(await peak(), 34.0, 40.0, "the peak")


func test_scaling_multiplies_every_length_and_speed_and_nothing_else() -> void:
	var before := profile_with({"wall_jump_reach": 3.0})
	var profile: PlatformerProfile = before.duplicate()
	profile.scale_by(0.5)
	expect_error("scale_by(-1) was ignored: run_speed would be -100")
	for factor in [-1.0, 0.0, NAN, INF]:
		profile.scale_by(factor)
	for setting in profile.get_property_list().filter(func(it): return it.type == TYPE_FLOAT):
		var factor := 0.5 if "suffix:px" in setting.hint_string else 1.0
		check_equal(profile.get(setting.name), before.get(setting.name) * factor, setting.name)


func test_states_and_signals_tell_a_running_jump() -> void:
	await stand_hero()
	var states := record(motor.state_changed)
	var jumps := record(motor.jumped)
	var landings := record(motor.landed)
	motor.move_input = -1.0
	await ticks(10)
	motor.jump_held = true
	await seconds(1.0)
	motor.move_input = 0.0
	await ticks(10)
	var run := motor.STATE_RUN
	var story := [[run], [motor.STATE_JUMP], [motor.STATE_FALL], [run], [motor.STATE_IDLE]]
	check_equal(states, story, "the states")
	check_equal(motor.get_facing(), -1, "the facing")
	check_equal(jumps.size(), 1, "the number of jumps")
	if check_equal(landings.size(), 1, "the number of landings"):
		check_between(landings[0][0], 490, 540, "the landing speed")


func test_a_hill_and_a_lift_do_not_disturb_the_state() -> void:
	add_polygon([Vector2(20, 0), Vector2(80, -50), Vector2(130, 0)])
	await stand_hero()
	var states := record(motor.state_changed)
	motor.move_input = 1.0
	await seconds(1.5)
	motor.move_input = 0.0
	await seconds(0.5)
	var lift: Node2D = add_one_way_platform(Rect2(hero.position.x - 32, 4, 64, 8))
	var mover := PlatformerMover2D.new()
	mover.waypoints = [Vector2(0, -60)]
	lift.add_child(mover)
	await seconds(1.5)
	check_near(hero.position.y, -26.0, "the height on the way down", 1.01)
	check_equal(states, [[motor.STATE_RUN], [motor.STATE_IDLE]], "the states")


func test_air_jump() -> void:
	await stand_hero({"air_jumps": 1})
	var air_jumps := record(motor.air_jumped)
	motor.jump_held = true
	await peak()
	var start := -hero.position.y
	motor.press_jump()
	check_near(await peak(), start + 64, "the second peak", 0.01)
	check_equal(air_jumps.size(), 1, "the number of air jumps")


func test_wall_slide_and_wall_jump() -> void:
	add_solid(Rect2(20, -1000, 40, 2000))
	add_hero(Vector2.ZERO, {"wall_slide_enabled": true, "wall_jump_enabled": true})
	motor.read_input = false
	motor.move_input = 1.0
	var wall_jumps := record(motor.wall_jumped)
	await seconds(0.5)
	check_equal(motor.get_state(), motor.STATE_WALL_SLIDE, "the state")
	check_near(hero.velocity.y, 80.0, "the sliding speed")
	motor.jump_held = true
	await ticks(3)
	check_near(hero.velocity.x, -220.0, "the speed off the wall")
	check_equal(wall_jumps.size(), 1, "the number of wall jumps")


func test_dash_goes_the_way_the_character_faces() -> void:
	await stand_hero({"dash_enabled": true, "ground_stop_time": 0.0})
	var dashes := record(motor.dashed)
	motor.set_facing(-1)
	motor.dash_held = true
	await ticks(2)
	check_equal(motor.get_state(), motor.STATE_DASH, "the state")
	await seconds(1.0)
	check_at(hero, Vector2(-96, 0))
	check_equal(dashes.size(), 1, "the number of dashes")


func test_a_launch_from_the_landing_bounces() -> void:
	add_floor()
	add_hero(Vector2(0, -40), {"jump_height": 100.0})
	var landings := record(motor.landed)
	var bounce := Vector2.UP * motor.profile.get_speed_to_reach(150)
	hero.floor_entered.connect(func(_speed: float) -> void: motor.launch(bounce))
	await motor.landed
	await ticks()
	check_near(await peak(), 150.0, "the peak", 0.01)
	check(landings[0][0] > 300, "the landing speed is %s" % landings[0][0])


func test_knockback_ignores_steering_for_a_while() -> void:
	await stand_hero()
	motor.move_input = 1.0
	motor.launch(Vector2(-120, 0), 0.5)
	await seconds(0.5)
	check_at(hero, Vector2(-60, 0))
	await seconds(0.5)
	check_near(hero.velocity.x, 200.0, "the speed afterwards")


func test_a_velocity_written_by_a_script_is_kept() -> void:
	await stand_hero({"jump_height": 100.0})
	hero.velocity.y = -motor.profile.get_speed_to_reach(50)
	check_near(await peak(), 50.0, "the peak", 0.01)


func test_a_profile_change_applies_on_the_next_tick() -> void:
	await stand_hero({"ground_speed_up_time": 0.0})
	var changes := record(motor.profile.changed)
	motor.move_input = 1.0
	await ticks(2)
	motor.profile.run_speed = 333
	await ticks()
	check_near(hero.velocity.x, 333.0, "the speed")
	check_equal(changes.size(), 1, "the number of changes")


func _load_preset(preset: String) -> PlatformerProfile:
	return load("res://addons/surefoot/presets/%s.tres" % preset)
