extends "res://tests/abilities/support/heroes.gd"
## The built-in abilities and the motor's members, as far as they depend on the engine.

const EACH_GROUND := ["node", "tiles"]


func test_a_crouch_fits_a_tunnel_and_ducks_under_an_area(view: String) -> void:
	use_view(view)
	add_solid(Rect2(30, -60, 60, 44))
	var beam := Area2D.new()
	beam.collision_mask = BODY_LAYER
	beam.add_child(box_shape(Rect2(-50, -28, 300, 8)))
	level.add_child(beam)
	await stand_hero(EVERYTHING)
	check(beam.overlaps_body(hero), "the beam misses a standing body")
	motor.down_held = true
	motor.move_input = _rightward(view)
	await seconds(0.7)
	motor.down_held = false
	await ticks(5)
	check_equal(motor.get_state_name(), &"crouch", "the state in the tunnel")
	check(not beam.overlaps_body(hero), "the beam hits a crouching body")
	check_equal(hero.get_child(0).shape.size, BODY_SIZE, "the game's own shape")
	await seconds(0.8)
	check_equal(motor.get_state_name(), &"run", "the state beyond it")
	check(beam.overlaps_body(hero), "the beam misses a body that has stood up")
	check_stands(hero, 0)


func test_a_body_that_loses_its_motor_stands_up() -> void:
	await stand_hero(EVERYTHING)
	motor.down_held = true
	await ticks(3)
	motor.free()
	check_near(hero.position, Vector2.ZERO, "the position")
	var shape := PhysicsServer2D.body_get_shape_transform(hero.get_rid(), 0)
	check_equal(shape, hero.get_child(0).transform, "the server's shape")


func test_a_ledge_is_caught_and_climbed(ground: String, view: String) -> void:
	use_view(view)
	if ground == "tiles":
		Tiles.paint(add_tile_layer(), Rect2i(1, -6, 4, 6))
	else:
		add_solid(Rect2(16, -96, 64, 96))
	await stand_hero(EVERYTHING)
	motor.move_input = _rightward(view)
	motor.jump_held = true
	await until_state(&"ledge_grab")
	motor.move_input = 0.0
	await seconds(0.3)
	check_near(hero.position, Vector2(9, -66), "where it hangs", 4 * exact)
	motor.up_held = true
	await seconds(0.5)
	check_stands(hero, -96)


func test_a_hanger_is_on_its_ledge_in_every_frame() -> void:
	var ledge := add_platform(Rect2(16, -96, 64, 40))
	await stand_hero(EVERYTHING)
	motor.move_input = 1.0
	motor.jump_held = true
	await until_state(&"ledge_grab")
	await seconds(0.2)
	create_tween().tween_property(ledge, "position", Vector2(200, -90), 1.0)
	for frame in 50:
		await frames()
		check_near(hero.position - ledge.position, Vector2(9, -66), "the place on the ledge")


func test_ice_is_slippery(ground: String) -> void:
	var ice := PhysicsMaterial.new()
	ice.friction = 0.1
	if ground == "tiles":
		var layer := add_tile_layer()
		layer.tile_set.set_physics_layer_physics_material(0, ice)
		Tiles.paint(layer, Rect2i(-2, 0, 50, 1))
	else:
		add_floor().physics_material_override = ice
	add_hero(Vector2.ZERO, {"use_floor_friction": true})
	motor.read_input = false
	motor.move_input = 1.0
	await seconds(1.3)
	var start := hero.position.x
	motor.move_input = 0.0
	await seconds(1.0)
	check_near(hero.position.x - start, 80.0, "the length of the stop", 2.0)


func test_a_blow_stuns() -> void:
	await stand_hero(EVERYTHING)
	var states := record_states()
	motor.move_input = 1.0
	motor.knock_back(Vector2(-200, -150), 0.5)
	check_equal(motor.get_state_name(), &"stunned", "the state at once")
	motor.jump_held = true
	await seconds(0.45)
	check(hero.position.x < -60, "it only came to %s" % hero.position)
	await seconds(0.3)
	check_equal(states[0], &"stunned", "the first state")
	check(&"jump" not in states and states[-1] == &"run", "the states were %s" % [states])


func test_a_respawn_in_mid_dash_stays_put() -> void:
	await stand_hero(EVERYTHING)
	motor.dash_held = true
	motor.down_held = true
	await ticks(2)
	motor.down_held = false
	motor.reset_at(Vector2(-10, -5))
	check_at(hero, Vector2(-10, -5))
	await seconds(0.5)
	check_at(hero, Vector2(-10, 0))
	check_equal(motor.get_state_name(), &"idle", "the state")


func test_a_respawn_from_a_signal_of_the_step_holds() -> void:
	await stand_hero(EVERYTHING)
	hero.floor_exited.connect(motor.reset_at.bind(Vector2(200, 0)), CONNECT_ONE_SHOT)
	motor.jump_held = true
	await seconds(0.3)
	check_at(hero, Vector2(200, 0))


func test_speed_scale_multiplies_the_run() -> void:
	await stand_hero()
	motor.speed_scale = 1.5
	motor.move_input = 1.0
	await seconds(0.3)
	check_near(hero.velocity.x, 300.0, "the speed")
	check_refuses(motor, "speed_scale", 0.5, -1.0)


func test_bad_calls_and_settings_change_nothing() -> void:
	await stand_hero(EVERYTHING)
	expect_error("knock_back((0, 0), -1) was ignored")
	expect_error("reset_at((NaN, 0)) was ignored")
	motor.knock_back(Vector2.ZERO, -1.0)
	motor.reset_at(Vector2(NAN, 0))
	check_refuses(motor.profile, "crouch_height", 8.0, 0.0)
	check_refuses(motor.profile, "climb_speed", 8.0, -1.0)
	check_refuses(motor.profile, "swim_buoyancy", 0.5, INF)
	await ticks(2)
	check_equal(motor.get_state_name(), &"idle", "the state")


func test_a_new_profile_caps_the_fall_at_once() -> void:
	add_hero()
	await seconds(0.15)
	check(hero.velocity.y > 200, "it is not falling")
	motor.profile = profile_with({"max_fall_speed": 40.0})
	await ticks()
	check_near(hero.velocity.y, 40.0, "the falling speed")


func test_a_script_cannot_move_the_body_a_second_time() -> void:
	expect_warning("moves this body already")
	await stand_hero()
	motor.move_input = 1.0
	each_tick(func(_delta: float) -> void: hero.move_and_slide())
	await seconds(0.5)
	var start := hero.position.x
	await seconds(0.5)
	check_near(hero.position.x - start, 100.0, "the distance with the motor", 0.01)
	motor.auto_step = false
	await seconds(0.5)
	check_near(hero.position.x - start, 200.0, "the distance with the script", 0.01)


## Steering follows the screen where the level is mirrored or upside down.
func _rightward(view: String) -> float:
	return -1.0 if view in ["mirrored", "up is down"] else 1.0
