extends "res://tests/nav/support/agents.gd"


func test_it_names_the_coins_that_cannot_be_touched() -> void:
	add_gap()
	add_solid(Rect2(-200, -300, 100, 20))
	var near: Array[Node2D] = [add_marker(Vector2(300, -50)), add_marker(Vector2(140, -90))]
	var high := add_marker(Vector2(-150, -310))
	var large := add_area(Rect2(0, -300, 20, 200))
	add_walker()
	check_equal(reach.get_unreachable(near), [], "the near coins that are missed")
	check_equal(reach.get_unreachable([high, large, near[0]]), [high], "what is missed")

	reach.other_starts = [reach.get_path_to(add_marker(Vector2(-60, -400)))]
	check_equal(reach.get_unreachable([high]), [], "what is missed from another start")


func test_it_follows_edits_of_the_level_and_the_profile() -> void:
	var tiles := add_tile_layer()
	Tiles.paint(tiles, Rect2i(-10, 0, 20, 1))
	Tiles.paint(tiles, Rect2i(5, -9, 4, 1))
	var coins := [add_marker(Vector2(110, -160))]
	add_walker(Vector2.ZERO, {air_jumps = 0})
	check_equal(reach.get_unreachable(coins), coins, "what is missed at first")
	Tiles.paint(tiles, Rect2i(0, -4, 2, 1), Tiles.ONE_WAY)
	check_equal(reach.get_unreachable(coins), [], "what is missed with a ledge")
	tiles.erase_cell(Vector2i(0, -4))
	tiles.erase_cell(Vector2i(1, -4))
	check_equal(reach.get_unreachable(coins), coins, "what is missed without it")
	motor.profile.air_jumps = 1
	check_equal(reach.get_unreachable(coins), [], "what is missed with an air jump")


func test_a_pit_is_a_trap_until_it_has_a_lift_or_spikes() -> void:
	add_solid(Rect2(-200, 0, 300, 300))
	add_solid(Rect2(100, 200, 100, 100))
	add_solid(Rect2(200, 0, 200, 300))
	add_walker()
	check_equal(reach.get_traps(), [Rect2(100, 170, 100, 30)], "the traps")
	var mover := add_mover(Rect2(120, 180, 60, 10), Vector2(0, -180))
	check_equal(reach.get_traps(), [], "the traps with a lift")
	mover.get_parent().free()
	check_equal(reach.get_traps().size(), 1, "the traps without it")
	add_area(Rect2(100, 190, 100, 10))
	reach.forbidden_layers = HAZARD_LAYER
	check_equal(reach.get_traps(), [], "the traps with spikes")


func test_a_world_boundary_is_a_floor() -> void:
	add_static(shape_node(WorldBoundaryShape2D.new()))
	var coins := [add_marker(Vector2(600, -20)), add_marker(Vector2(0, -200))]
	add_walker()
	check_equal(reach.get_unreachable(coins), [coins[1]], "what is missed")
	check_equal(reach.get_traps(), [], "the traps")
