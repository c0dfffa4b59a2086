extends "res://tests/support/one_ways.gd"
## Each signal fires once for each event, when the body's state already shows it.


func test_floor_entered_gives_the_speed_of_impact(view: String, form: String) -> void:
	use_view(view)
	add_floor()
	var body = add_body(Vector2(0, -33), form)
	body.gravity = 0.0
	body.run = 80.0
	body.pace = Vector2(0, 275)
	var landings := record(body.floor_entered)
	await ticks(20)
	if check_equal(landings.size(), 1, "the number of landings"):
		check_near(landings[0][0], 275, "the speed")


func test_floor_signals_alternate(ledge: String) -> void:
	add_floor(32)
	add_ledge(ledge)
	var body = await add_standing_body()
	var events := _log_floor_events(body)
	body.pace = Vector2(0, -150)
	await ticks(25)
	body.run = 300.0
	await ticks(35)
	check_equal(events, ["exited", "entered", "exited", "entered"], "the events")


func test_walking_over_seams_and_slopes_is_silent(form: String) -> void:
	Tiles.draw(add_tile_layer(), Vector2i(-1, -1), ["    /#L  abBA", "##--###--#######"])
	var body = await add_standing_body(Vector2.ZERO, form)
	var events := _log_floor_events(body)
	var bumps := record(body.wall_entered)
	body.run = 260.0
	await until(func() -> bool: return body.position.x > 210, "the far end", 90)
	check_equal(events + bumps, [], "the events")


func test_wall_entered_fires_once_for_each_contact(view: String) -> void:
	use_view(view)
	add_floor()
	add_solid(Rect2(20, -60, 10, 60))
	add_solid(Rect2(-30, -60, 10, 60))
	var body = await add_standing_body()
	var bumps := record(body.wall_entered)
	for run: float in [200.0, -200.0]:
		body.run = run
		await ticks(15)
	if check_equal(bumps.size(), 2, "the number of bumps"):
		check_near(bumps[0][0], to_world(Vector2.LEFT), "the first normal")
		check_near(bumps[1][0], to_world(Vector2.RIGHT), "the second normal")


func test_ceiling_entered_fires_once_while_pressing(view: String) -> void:
	use_view(view)
	add_solid(Rect2(-50, -60, 100, 20))
	var body = add_body(Vector2.ZERO)
	body.gravity = -GRAVITY
	var bumps := record(body.ceiling_entered)
	await ticks(25)
	check_equal(bumps, [[]], "the bumps")


func test_dropped_through_names_the_platform(ledge: String) -> void:
	add_floor(48)
	var platform := add_ledge(ledge)
	var body = await add_standing_body()
	var drops := record(body.dropped_through)
	var events := _log_floor_events(body)
	body.drop_through()
	await ticks(25)
	check_equal(drops, [[platform]], "the drops")
	check_equal(events, ["exited", "entered"], "the events")


func test_a_handler_sees_the_new_state_and_may_bounce() -> void:
	var ground := add_floor()
	var body = add_body(Vector2(0, -20))
	body.floor_entered.connect(
		func(speed: float) -> void:
			check_stands(body, 0)
			check_equal(body.get_floor_collider(), ground, "the floor")
			body.ledge_tolerance = 1.0
			body.velocity.y = -speed
	)
	await until(func() -> bool: return body.velocity.y < 0, "the bounce", 30)
	await ticks(5)
	check(body.position.y < -8, "the handler's velocity was lost")


func test_a_handler_may_move_the_body_again() -> void:
	add_floor()
	var body = add_body(Vector2(0, -5))
	var landings := record(body.floor_entered)
	body.floor_entered.connect(
		func(_speed: float) -> void:
			body.velocity = Vector2(25, 0)
			body.move_and_resolve(1.0)
	)
	await ticks(15)
	check_at(body, Vector2(25, 0))
	check_equal(landings.size(), 1, "the number of landings")


func test_a_handler_may_teleport_the_body() -> void:
	add_floor()
	add_solid(Rect2(450, -300, 100, 10))
	var body = add_body(Vector2(0, -5))
	var respawn := func(_speed: float) -> void: body.position = Vector2(500, -310)
	body.floor_entered.connect(respawn, CONNECT_ONE_SHOT)
	await ticks(25)
	check_at(body, Vector2(500, -300))


func _log_floor_events(body: Variant) -> Array:
	var events := []
	body.floor_entered.connect(func(_speed: float) -> void: events.append("entered"))
	body.floor_exited.connect(func() -> void: events.append("exited"))
	return events
