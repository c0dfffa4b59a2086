extends "res://tests/nav/support/agents.gd"

const EACH_BAD := [Vector2(NAN, 0), Vector2(0, INF), Vector2(1e12, 0)]


func test_with_no_motor_each_says_so_once_and_works_when_one_comes() -> void:
	add_gap()
	add_walker()
	hero.remove_child(motor)
	expect_error("Agent2D: The body has no motor")
	expect_error("Reach2D: The body has no motor")
	var coins := [add_marker(Vector2.ZERO)]
	for tick in 5:
		agent.target_position = Vector2(300, -40)
		check(not agent.can_reach(Vector2.ZERO), "it can reach something")
		check_equal(reach.get_unreachable(coins), coins, "what is missed")
		await ticks()
	hero.add_child(motor)
	await until(agent.is_target_reached, "the target")


func test_an_agent_with_no_body_says_so_once() -> void:
	expect_error("only for a PlatformerBody2D")
	agent = PlatformerAgent2D.new()
	add_child(agent)
	agent.target_position = Vector2.ONE
	await ticks(5)


func test_a_bad_target_leaves_the_old_one(bad: Vector2) -> void:
	add_gap()
	add_walker()
	check_refuses(agent, "target_position", Vector2(300, -40), bad)
	agent.target_position = bad
	expect_error("The search was given up")
	check(not agent.can_reach(bad) and not agent.can_reach(bad), "it is in reach")
	await until(agent.is_target_reached, "the old target")


func test_bad_settings_and_bytes_are_refused() -> void:
	add_walker()
	check_refuses(agent, "search_budget", 5, -1)
	check_refuses(agent, "costly_factor", 2.0, NAN)
	check_refuses(agent, "target_desired_distance", 2.0, -1.0)
	expect_warning("was not restored")
	check_equal(agent.restore_snapshot(motor.get_snapshot()), ERR_FILE_CORRUPT, "the error")
	expect_error("Pass only Node2Ds")
	check_equal(reach.get_unreachable([3, null, self]), [], "what is missed")


func test_a_level_past_the_limit_gets_one_error() -> void:
	add_solid(Rect2(-100, 0, 1e6, 1e6))
	add_walker()
	expect_error("the limit is")
	var coins := [add_marker(Vector2.ZERO)]
	for again in 2:
		check_equal(reach.get_unreachable(coins), coins, "what is missed")
	await check_goes_to(Vector2(200, 0))
