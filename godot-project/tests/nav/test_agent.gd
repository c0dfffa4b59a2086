extends "res://tests/nav/support/agents.gd"

const EACH_IS_KNOWN := [false, true]
const EACH_IS_STEPPED := [false, true]
const EACH_KIND := ["area", "body", "tiles"]


func test_it_crosses_a_gap_from_the_first_frame(view: String) -> void:
	use_view(view)
	add_gap()
	add_walker()
	check(agent.can_reach(level.to_global(Vector2(300, -60))), "the ledge is out of reach")
	check(not agent.can_reach(level.to_global(Vector2(600, 0))), "the void is in reach")
	await check_goes_to(Vector2(300, -40))


func test_it_finds_its_way_through_tiles(rate: int) -> void:
	Engine.physics_ticks_per_second = rate
	var rows := [
		"                  ########",
		"                          ",
		"                          ",
		"            ----          ",
		"                          ",
		"                          ",
		"     /###                 ",
		"    /####                 ",
		"#########       ##########",
	]
	Tiles.draw(add_tile_layer(), Vector2i(-1, -8), rows)
	add_walker()
	check(agent.can_reach(Vector2(360, -128)), "the top is out of reach before the first tick")
	await check_goes_to(Vector2(360, -128), 10 * rate)
	await check_goes_to(Vector2(360, 0), 10 * rate)


## Both ledges are one body, whose bounds are first read where it has no shape.
func test_it_jumps_through_one_way_tiles_that_lie_on_both_sides_of_it(is_known: bool) -> void:
	var tiles := add_tile_layer()
	tiles.physics_quadrant_size = 256
	tiles.position.x = -1600
	Tiles.paint(tiles, Rect2i(0, -3, 40, 1), Tiles.ONE_WAY)
	Tiles.paint(tiles, Rect2i(160, -3, 60, 1), Tiles.ONE_WAY)
	add_solid(Rect2(-200, 0, 1500, 20))
	add_solid(Rect2(0, -96, 1000, 56))
	if is_known:
		await add_standing_body(Vector2(900, 0))
	add_walker()
	check(agent.can_reach(Vector2(50, -100)), "the roof is out of reach")


func test_it_has_the_controls_only_while_it_has_a_target() -> void:
	add_gap()
	add_walker()
	var reached := record(agent.target_reached)
	var finished := record(agent.navigation_finished)
	check(agent.is_navigation_finished(), "it is under way with no target")
	Input.action_press("ui_left")
	agent.target_position = Vector2(300, -40)
	check(agent.is_target_reachable() and not agent.is_navigation_finished(), "it is not under way")
	await ticks(10)
	check_near(agent.get_current_navigation_path()[-1], Vector2(300, -40), "the route's end")
	await until(agent.is_navigation_finished, "the end")
	check_equal([reached.size(), finished.size(), motor.read_input], [1, 1, true], "the signals")
	await until(func(): return hero.position.x < 280, "the key to count again", 40)

	agent.target_position = Vector2(370, -40)
	await until(func(): return hero.velocity.x > 100, "the agent to take over", 40)
	agent.free()
	await until(func(): return hero.velocity.x < -100, "the key to count again", 40)


func test_a_target_that_is_set_on_every_tick_stays_reached() -> void:
	add_floor()
	add_walker()
	var reached := record(agent.target_reached)
	Input.action_press("ui_left")
	for tick in 100:
		agent.target_position = Vector2(100, 0)
		check(tick < 50 or agent.is_navigation_finished(), "it is under way in tick %d" % tick)
		check(tick < 50 or hero.velocity == Vector2.ZERO, "the key counts in tick %d" % tick)
		await ticks()
	check_equal(reached.size(), 1, "the signals")
	motor.reset_at(Vector2.ZERO)
	agent.target_position = Vector2(100, 0)
	check(not agent.is_navigation_finished(), "a respawn leaves it at its target")


func test_it_chases_a_node_and_recovers_from_a_blow() -> void:
	add_floor(40)
	add_gap()
	add_walker()
	var prey := add_marker(Vector2(200, -60))
	agent.target_node = prey
	agent.debug_enabled = true
	var moving := keep_moving(prey, Vector2(50, 0))
	await until(func(): return not hero.is_on_floor() and hero.position.x > 100, "a jump")
	motor.knock_back(Vector2(-300, -100), 0.4)
	await seconds(2)
	moving.free()
	await until(agent.is_target_reached, "the catch")
	check_near(hero.position, Vector2(prey.position.x, -40), "the position", 4.5)


func test_it_goes_as_near_as_it_can_and_goes_on_when_a_tile_is_erased() -> void:
	var tiles := add_tile_layer()
	Tiles.paint(tiles, Rect2i(-4, 0, 40, 1))
	Tiles.paint(tiles, Rect2i(15, -12, 1, 12))
	add_walker()
	var unreachable := record(agent.target_unreachable)
	agent.target_position = Vector2(400, 0)
	await until(agent.is_navigation_finished, "the wall")
	await seconds(2)
	check_near(hero.position, Vector2(233, 0), "the position", 0.6)
	check_equal([unreachable.size(), agent.is_target_reachable()], [1, false], "the signals")
	tiles.erase_cell(Vector2i(15, -1))
	tiles.erase_cell(Vector2i(15, -2))
	await until(agent.is_target_reached, "the target", 200)


func test_it_waits_for_movers_and_rides_them() -> void:
	add_solid(Rect2(-100, 0, 200, 20))
	add_solid(Rect2(700, 0, 100, 20))
	add_solid(Rect2(900, -400, 200, 20))
	add_mover(Rect2(130, 0, 70, 10), Vector2(470, 0)).time = 2.0
	var lift := add_mover(Rect2(810, 0, 80, 10), Vector2(0, -400))
	add_walker()
	check(agent.can_reach(Vector2(1000, -400)), "the top is out of reach")
	await check_goes_to(Vector2(1000, -400), 2000)
	await check_goes_to(Vector2(750, 0), 1000)
	lift.running = false
	lift.time = 0.0
	check(not agent.can_reach(Vector2(1000, -400)), "a lift that stands still counts")


func test_it_counts_on_a_lift_on_call_only_where_that_stands(is_stepped: bool) -> void:
	add_floor()
	add_solid(Rect2(200, -300, 200, 20))
	var lift := add_mover(Rect2(130, -8, 64, 8), Vector2(0, -292))
	lift.running = false
	add_walker()
	motor.auto_step = not is_stepped
	if is_stepped:
		each_tick(motor.step)
	check(not agent.can_reach(Vector2(300, -300)), "the top is in reach")
	await check_goes_to(Vector2(160, -8))
	lift.speed = 80.0
	lift.go_to(1)
	await check_goes_to(Vector2(300, -300))


func test_it_stays_on_a_platform_that_a_script_moves_until_it_can_get_off() -> void:
	add_solid(Rect2(400, 0, 400, 20))
	keep_moving(add_solid(Rect2(-32, 0, 64, 8)), Vector2(60, 0))
	add_walker()
	await check_goes_to(Vector2(600, 0))


func test_it_climbs_a_ladder() -> void:
	add_floor()
	add_solid(Rect2(108, -300, 200, 20))
	var ladder := PlatformerZone2D.new()
	ladder.kind = PlatformerZone2D.KIND_LADDER
	ladder.size = Vector2(16, 300)
	ladder.position = Vector2(100, -150)
	level.add_child(ladder)
	add_walker(Vector2.ZERO, {climb_enabled = true})
	await check_goes_to(Vector2(200, -300))


func test_it_jumps_what_is_forbidden(kind: String) -> void:
	add_floor()
	var spikes := Rect2(160, -16, 64, 16)
	if kind == "area":
		add_area(spikes)
	elif kind == "body":
		add_solid(spikes).collision_layer = LEVEL_LAYER | HAZARD_LAYER
	else:
		var tiles := add_tile_layer()
		tiles.tile_set.set_physics_layer_collision_layer(0, HAZARD_LAYER)
		Tiles.paint(tiles, Rect2i(10, -1, 4, 1))
	add_walker()
	agent.forbidden_layers = HAZARD_LAYER
	var hurts := spikes.grow_individual(7, 0.5, 7, 30)
	each_tick(func(_delta): check(not hurts.has_point(hero.position), "it is in the spikes"))
	await check_goes_to(Vector2(400, 0))
	check(not agent.can_reach(spikes.get_center() - Vector2(0, 20)), "the spikes are in reach")


func test_it_jumps_a_character_in_its_way() -> void:
	add_floor()
	add_body(Vector2(100, 0)).collision_layer = LEVEL_LAYER
	add_walker()
	await check_goes_to(Vector2(300, 0))


func test_two_that_meet_get_past_each_other() -> void:
	add_floor()
	var agents := []
	for x in [-100, 100]:
		add_walker(Vector2(x, 0))
		hero.collision_layer = LEVEL_LAYER
		agent.target_position = Vector2(-2 * x, 0)
		agents.append(agent)
	for each in agents:
		await until(each.is_target_reached, "the other side", 300)


func test_touching_a_solid_target_reaches_it() -> void:
	add_floor()
	var prey: Node2D = add_body(Vector2(100, 0))
	prey.collision_layer = LEVEL_LAYER
	add_walker()
	var reached := record(agent.target_reached)
	agent.target_node = prey
	await seconds(2)
	check_equal([reached.size(), agent.is_target_reached()], [1, true], "the signals")


func test_equal_characters_share_a_graph_and_others_do_not() -> void:
	add_gap()
	var door := add_solid(Rect2(-100, -300, 20, 300))
	add_walker()
	reach.get_traps()
	var first := reach.get_graph_size()
	add_walker(Vector2(20, 0), {run_speed = 200.0})
	check(agent.can_reach(Vector2(300, -40)), "the ledge is out of reach")
	reach.get_traps()
	check_between(reach.get_graph_size().steps - first.steps, 0, first.steps / 5, "the new steps")

	check(not agent.can_reach(Vector2(-150, 0)), "it passes the door")
	hero.add_collision_exception_with(door)
	check(agent.can_reach(Vector2(-150, 0)), "it does not pass the door")
	motor.profile.jump_height = 20.0
	check(not agent.can_reach(Vector2(300, -40)), "the new profile does not count")


func test_it_gets_there_while_its_speed_keeps_changing() -> void:
	add_gap()
	add_walker()
	each_tick(func(delta): motor.speed_scale += delta * 0.3)
	await check_goes_to(Vector2(300, -40), 200)


func test_a_signal_may_free_the_character() -> void:
	add_floor()
	add_walker()
	agent.target_reached.connect(hero.queue_free)
	agent.target_position = Vector2(50, 0)
	await until(func(): return not is_instance_valid(hero), "the character to go")


func test_a_replay_gives_the_same_bytes_with_a_new_graph() -> void:
	add_solid(Rect2(-100, 0, 200, 20))
	add_solid(Rect2(500, -40, 200, 20))
	var mover := add_mover(Rect2(130, 0, 70, 10), Vector2(270, 0))
	mover.running = false
	add_walker()
	motor.auto_step = false
	agent.search_budget = 0
	agent.target_position = Vector2(600, -40)
	await ticks()
	var saved := []
	for tick in 500:
		saved.append(_snapshots())
		_play(mover, tick)
	check(agent.is_target_reached(), "it is at %s" % hero.position)
	for from in [150, 40]:
		# Leaving the tree drops the graph.
		hero.remove_child(agent)
		hero.add_child(agent)
		mover.time = from / 60.0
		hero.refresh_level()
		for index in 3:
			check_equal([hero, motor, agent][index].restore_snapshot(saved[from][index]), OK, "it")
		for tick in range(from, 500):
			if not check(_snapshots() == saved[tick], "tick %d differs" % tick):
				return
			_play(mover, tick)


func _snapshots() -> Array:
	return [hero.get_snapshot(), motor.get_snapshot(), agent.get_snapshot()]


func _play(mover: PlatformerMover2D, tick: int) -> void:
	mover.time = (tick + 1) / 60.0
	hero.refresh_level()
	motor.step(1.0 / 60.0)
