extends "res://tests/abilities/support/heroes.gd"
## Ladders, water and wind, as nodes and as tiles.

const LADDER := Rect2(0, -96, 16, 96)
const EACH_MOVER := ["script before", "script after", "tween"]


func test_a_ladder_goes_up_onto_its_top_and_down_again(make: String, view: String) -> void:
	use_view(view)
	var ladder := add_zone("ladder", LADDER, make)
	await stand_hero(EVERYTHING)
	var states := record_states()
	motor.up_held = true
	await seconds(1.3)
	check_near(hero.position, Vector2(8, -96), "the position on top", 4 * exact)
	check_equal(hero.get_floor_collider(), ladder, "the floor")
	motor.up_held = false
	motor.down_held = true
	await seconds(1.3)
	check_stands(hero, 0)
	check_equal(states, [&"climb", &"idle", &"climb", &"idle"], "the states")


func test_a_ladder_is_climbed_with_the_keys_at_any_rate(rate: int) -> void:
	Engine.physics_ticks_per_second = rate
	add_zone("ladder", LADDER)
	await stand_hero(EVERYTHING, false)
	Input.action_press("ui_up")
	await seconds(0.5)
	check_near(hero.position, Vector2(8, -50), "the position", 100.0 / rate + exact)
	check(motor.up_held, "up_held does not show the key")


func test_a_climber_is_on_its_rung_in_every_frame(make: String, mover: String) -> void:
	var ladder := add_zone("ladder", LADDER, make)
	await stand_hero(EVERYTHING)
	motor.up_held = true
	await seconds(0.5)
	motor.up_held = false
	await ticks(2)
	var offset := hero.position - ladder.position
	if mover == "tween":
		create_tween().tween_property(ladder, "position", Vector2(300, -90), 1.0).as_relative()
	else:
		var ticker := keep_moving(ladder, Vector2(300, -90))
		ticker.process_physics_priority = -1 if mover == "script before" else 1
	for frame in 50:
		await frames()
		check_near(hero.position - ladder.position, offset, "the place on the ladder")
	check(hero.position.x > 200, "the ladder did not move")


func test_a_ladder_that_goes_drops_its_climber(make: String) -> void:
	var ladder := add_zone("ladder", LADDER, make)
	await stand_hero(EVERYTHING)
	motor.up_held = true
	await seconds(0.5)
	match make:
		"tiles":
			ladder.clear()
		"child shape":
			ladder.get_child(0).disabled = true
		_:
			ladder.free()
	await seconds(0.5)
	check_stands(hero, 0)


func test_wind_blows_a_body_that_has_no_motor(make: String, view: String) -> void:
	use_view(view)
	add_floor()
	var body: Variant = await add_standing_body()
	add_zone("wind", Rect2(-32, -64, 320, 64), make, Vector2(60, 0))
	await seconds(1.0)
	check_near(body.position, Vector2(60, 0), "the position", 4 * exact)
	check_near(body.velocity, Vector2.ZERO, "its own velocity")


func test_a_zone_follows_changes_and_the_mask() -> void:
	await stand_hero()
	var wind := add_zone("wind", Rect2(100, -64, 16, 64), "box", Vector2(60, 0))
	await seconds(0.2)
	check_at(hero, Vector2.ZERO)
	wind.size.x = 400
	await seconds(0.5)
	check_at(hero, Vector2(30, 0))
	wind.flow.x = -120
	await seconds(0.5)
	check_at(hero, Vector2(-30, 0))
	wind.collision_layer = 4
	await seconds(0.2)
	check_at(hero, Vector2(-30, 0))


func test_a_tile_layer_may_get_its_zones_late() -> void:
	var layer := add_tile_layer()
	await stand_hero()
	layer.tile_set = zone_tiles("wind", Vector2(60, 0))
	Tiles.paint(layer, Rect2i(-2, -3, 10, 3))
	await seconds(0.5)
	check_at(hero, Vector2(30, 0))
	layer.enabled = false
	await seconds(0.2)
	check_at(hero, Vector2(30, 0))


func test_a_swimmer_floats_strokes_and_jumps_out(make: String) -> void:
	await stand_hero(EVERYTHING)
	add_zone("water", Rect2(-64, -128, 128, 128), make)
	var strokes := record(motor.stroked)
	var jumps := record(motor.jumped)
	motor.press_jump()
	await seconds(3.0)
	check_at(hero, Vector2(0, -107))
	check_equal(motor.get_state(), motor.STATE_SWIM, "the state")
	motor.jump_held = true
	check_near(await peak(), 187.0, "the peak", 0.01)
	check_equal([strokes.size(), jumps.size()], [1, 1], "the strokes and jumps")


func test_a_zone_is_an_area_too() -> void:
	var water := add_zone("water", Rect2(-64, -128, 128, 128))
	water.collision_mask = BODY_LAYER
	var entered := record(water.body_entered)
	await stand_hero()
	check_equal(entered, [[hero]], "who entered")


func test_bad_settings_are_refused() -> void:
	var zone := add_zone("wind", LADDER)
	check_refuses(zone, "kind", 1, 3)
	check_refuses(zone, "size", Vector2(4, 4), Vector2(-1, 4))
	check_refuses(zone, "flow", Vector2(4, 4), Vector2(NAN, 4))


func test_a_misspelt_tile_gives_one_error() -> void:
	expect_error("surefoot_zone of the tile at")
	add_zone("stairs", LADDER, "tiles")
	await stand_hero(EVERYTHING)
	motor.up_held = true
	await seconds(0.3)
	check_stands(hero, 0)
