extends "res://tests/abilities/support/heroes.gd"
## Abilities together with shoving, whole pixels and probes.

const TICK := 1.0 / 60.0
const EACH_HOLD := [&"climb", &"ledge_grab", &"wall_slide"]
const EACH_SNAPS := [true, false]
const EACH_STATE := [&"push", &"crouch", &"climb", &"ledge_grab", &"swim"]
const EACH_SEED := [1, 2, 3]

var _mover: PlatformerMover2D


func test_the_state_is_push_for_as_long_as_it_shoves(view: String, rate: int) -> void:
	Engine.physics_ticks_per_second = rate
	use_view(view)
	var crate := _add_crate(Vector2(30, 0))
	add_solid(Rect2(80, -50, 10, 50))
	await stand_hero(EVERYTHING)
	hero.shove_speed = 50.0
	var states := record_states()
	motor.move_input = signf(motor.get_forward().dot(to_world(Vector2.RIGHT)))
	await seconds(1.3)
	check_equal(motor.get_state(), PlatformerMotor2D.STATE_PUSH, "the state at the wall")
	motor.move_input = 0.0
	await seconds(0.2)
	check_equal(states, [&"run", &"push", &"idle"], "the states")
	check_at(crate, Vector2(73, 0))


func test_a_rigid_body_is_pushed_without_flicker(rate: int) -> void:
	Engine.physics_ticks_per_second = rate
	var box := RigidBody2D.new()
	box.add_child(box_shape(Rect2(-10, -10, 20, 20)))
	box.position = Vector2(40, -10)
	level.add_child(box)
	await stand_hero(EVERYTHING)
	hero.shove_speed = 50.0
	var states := record_states()
	motor.move_input = 1.0
	await seconds(2.0)
	check_equal(states, [&"run", &"push"], "the states")


func test_a_crawler_shoves_a_crate_through_a_tunnel() -> void:
	add_solid(Rect2(40, -60, 200, 43))
	var crate := _add_crate(Vector2(30, 0), Vector2(16, 16))
	await stand_hero(EVERYTHING)
	hero.shove_speed = 50.0
	hero.snap_to_whole_pixels = true
	crate.snap_to_whole_pixels = true
	var states := record_states()
	motor.move_input = 1.0
	motor.down_held = true
	await seconds(1.0)
	motor.down_held = false
	for tick in 60:
		await ticks()
		check_equal(crate.position - hero.position, Vector2(15, 0), "the way to the crate")
	check_equal(states, [&"crouch"], "the states")
	check_equal(hero.probe_motion(Vector2(5, 0)).get_collider(), crate, "what a probe meets")


func test_a_crate_on_its_back_keeps_it_down_until_it_is_scraped_off() -> void:
	add_solid(Rect2(30, -60, 20, 43))
	var crate := _add_crate(Vector2(0, -31), Vector2(16, 16))
	await stand_hero(EVERYTHING)
	motor.down_held = true
	await seconds(0.4)
	motor.down_held = false
	await seconds(0.2)
	check_equal(motor.get_state_name(), &"crouch", "the state under the crate")
	check_stands(crate, -16)
	motor.move_input = 1.0
	await until_state(&"run")
	check_stands(crate, 0)


func test_whoever_holds_on_never_shifts(hold: StringName, snaps: bool) -> void:
	var held := await _hold_on(hold, snaps)
	var offset := func() -> Vector2:
		return hero.position - (held.position + Vector2(0.5001, 0.5001)).floor()
	var start: Vector2 = offset.call()
	for frame in 150:
		await frames()
		check_equal(offset.call(), start, "the offset in frame %d" % frame)


func test_a_snapped_handhold_gives_its_true_velocity(hold: StringName, rate: int) -> void:
	Engine.physics_ticks_per_second = rate
	await _hold_on(hold, true)
	var velocity := _mover.waypoints[0].normalized() * _mover.speed
	for tick in 20:
		await ticks()
		check_near(hero.get_platform_velocity(), velocity, "the handhold's velocity", 0.01)


func test_a_respawn_leaves_nothing_behind(state: StringName) -> void:
	add_floor()
	add_solid(Rect2(490, -400, 20, 368))
	match state:
		&"push":
			_add_crate(Vector2(20, 0))
		&"climb":
			add_zone("ladder", Rect2(-8, -200, 16, 200))
		&"ledge_grab":
			add_solid(Rect2(7, -60, 40, 60))
		&"swim":
			add_zone("water", Rect2(-80, -80, 160, 80))
	add_hero(Vector2(0, -40 if state == &"ledge_grab" else 0), EVERYTHING)
	hero.shove_speed = 50.0
	hero.snap_to_whole_pixels = true
	motor.read_input = false
	var controls := {
		"move_input": 1.0, "up_held": state == &"climb", "down_held": state == &"crouch"
	}
	for control: String in controls:
		motor.set(control, controls[control])
	await until_state(state)
	await ticks(7)
	for control: String in controls:
		motor.set(control, 0)
	motor.reset_at(Vector2(500, 0))
	check_equal([hero.position, hero.is_shoving()], [Vector2(500, 0), false], "the body at once")
	check_near(hero.probe_motion(Vector2(0, -30)).get_travel().y, -2.0, "the headroom")
	await ticks(10)
	check_equal([hero.position, motor.get_state_name()], [Vector2(500, 0), &"idle"], "the body")


func test_a_replay_gives_the_same_bytes_and_pixels(seed: int) -> void:
	for rect in [Rect2(-160, 0, 320, 40), Rect2(-160, -300, 32, 300), Rect2(128, -300, 32, 300)]:
		add_solid(rect)
	add_solid(Rect2(-128, -70, 60, 52))
	add_zone("water", Rect2(80, -48, 48, 48))
	_add_mover(add_zone("ladder", Rect2(-16, -160, 16, 150)), true)
	_mover.running = false
	for x in [-40, 25, 50]:
		_add_crate(Vector2(x, 0), Vector2(16, 16))
	add_hero(Vector2.ZERO, EVERYTHING)
	hero.shove_speed = 70.0
	add_ability("ground_pound")
	add_ability("glide")
	var bodies := level.find_children("", "PlatformerBody2D", true, false)
	var motors := level.find_children("", "PlatformerMotor2D", true, false)
	for body: PlatformerBody2D in bodies:
		body.snap_to_whole_pixels = true
	for each: PlatformerMotor2D in motors:
		each.auto_step = false
		each.read_input = false
	var save := func() -> Array:
		var pixels := bodies.map(func(body): return body.position)
		return (bodies + motors).map(func(node): return node.get_snapshot()) + pixels
	await ticks()
	var history := [save.call()]
	var seen := {}
	for tick in 900:
		_play(motors, seed, tick)
		history.append(save.call())
		seen[motor.get_state_name()] = true
		await ticks()
	check(seen.size() >= 8 and seen.has(&"push"), "the run had only %s" % [seen.keys()])
	for start in range(0, 840, 29):
		_mover.time = start * TICK
		hero.refresh_level()
		for index in bodies.size() + motors.size():
			(bodies + motors)[index].restore_snapshot(history[start][index])
		for tick in range(start, start + 60):
			_play(motors, seed, tick)
			if not check(save.call() == history[tick + 1], "tick %d from %d" % [tick, start]):
				return


func _play(motors: Array, seed: int, tick: int) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = hash([seed, floori(tick / 20.0)])
	motor.move_input = random.randi_range(-1, 1)
	for button in ["jump_held", "up_held", "down_held", "dash_held"]:
		motor.set(button, random.randf() < 0.22)
	_mover.time = (tick + 1) * TICK
	hero.refresh_level()
	if tick % 300 == 299:
		motor.reset_at(Vector2(0, -40))
	for each: PlatformerMotor2D in motors:
		each.step(TICK)


## A crate with a motor of its own, for gravity.
func _add_crate(feet: Vector2, size := BODY_SIZE) -> PlatformerBody2D:
	add_hero(feet)
	motor.read_input = false
	hero.get_child(0).free()
	hero.add_child(body_shape("box", size))
	hero.shovable = true
	hero.collision_layer = LEVEL_LAYER
	hero.collision_mask = LEVEL_LAYER | BODY_LAYER
	return hero


func _add_mover(node: Node2D, snaps: bool) -> void:
	_mover = PlatformerMover2D.new()
	_mover.waypoints = [Vector2(50, -31)]
	_mover.speed = 19.0
	_mover.snap_to_whole_pixels = snaps
	node.add_child(_mover)


## Returns what the hero holds.
func _hold_on(hold: StringName, snaps: bool) -> Node2D:
	var held: Node2D
	if hold == &"climb":
		held = add_zone("ladder", Rect2(-8, -100, 16, 200), "child shape")
	else:
		held = add_platform(Rect2(7, -32 if hold == &"ledge_grab" else -100, 40, 300))
	_add_mover(held, snaps)
	add_hero(Vector2.ZERO, EVERYTHING.merged({"wall_slide_speed": 0.0}))
	hero.snap_to_whole_pixels = true
	motor.read_input = false
	motor.up_held = hold == &"climb"
	motor.move_input = 0.0 if hold == &"climb" else 1.0
	await until_state(hold)
	await ticks(2)
	motor.up_held = false
	await seconds(0.2)
	return held
