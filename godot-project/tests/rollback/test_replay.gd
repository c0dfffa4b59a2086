extends "res://tests/rollback/support/game.gd"
## Ticks that are replayed within one frame give the bytes of the live run.

const EACH_KIND := [
	"animatable", "static", "tiles", "kinematic tiles", "one-way tiles", "OneWayPlatform"
]
const EACH_PLATFORM := ["animatable", "static", "tiles", "OneWayPlatform"]


func test_players_round_a_platform(kind: String, form: String) -> void:
	add_floor(70)
	swing(add_carrier(kind), Vector2(90.5, 47.3), 70)
	for i in 3:
		add_player(Vector2(i * 30 - 30, -2), restless.bind(i), form)
	var rides := [0]
	await play_live(200, func() -> void: rides[0] += _riders())
	check(rides[0] > 30, "the players hardly rode")
	await check_replays()


func test_a_mover_that_is_given_its_time(platform: String) -> void:
	add_floor(70)
	var mover := PlatformerMover2D.new()
	mover.waypoints = [Vector2(80, -30), Vector2(20, 40)]
	mover.easing = 0.7
	mover.wait_time = 0.1
	mover.speed = 150
	mover.running = false
	add_carrier(platform).add_child(mover)
	posers.append(func(tick: int) -> void: mover.time = tick * TICK)
	var rider = add_player(Vector2(0, -1))
	add_player(Vector2(20, -1), restless.bind(4))
	await play_live(150)
	check_stands(rider, mover.get_parent().position.y)
	await check_replays()


func test_a_platform_that_tilts(form: String) -> void:
	add_floor(90)
	var plank := add_platform(DECK)
	posers.append(func(tick: int) -> void: plank.rotation = pingpong(tick * 0.01, 0.6) - 0.3)
	add_player(Vector2(30, -20), Callable(), form)
	add_player(Vector2(-20, -20), restless.bind(2), form)
	await play_live(150)
	check_equal(players[0].get_floor_collider(), plank, "the floor")
	await check_replays()


## Some rollback libraries restore before every tick, and not only before the first.
func test_a_restore_before_every_tick_changes_nothing(platform: String) -> void:
	add_floor(70)
	swing(add_carrier(platform), Vector2(90.5, 47.3), 70)
	add_player(Vector2(0, -2), restless.bind(1))
	await play_live(150)
	for tick in 150:
		await get_tree().physics_frame
		check_replay(tick, 1)


func test_the_live_run_goes_on_after_each_replay(platform: String) -> void:
	add_floor(70)
	swing(add_carrier(platform), Vector2(90.5, 47.3), 70)
	add_player(Vector2(0, -2), restless.bind(1))
	await play_live(150)
	restore(0)
	for tick in 150:
		await get_tree().physics_frame
		if tick % 3 == 0:
			check_replay(maxi(tick - 8, 0), mini(tick, 8))
		play(tick)
		check_state(tick + 1, "when played again")


func test_a_replay_in_the_idle_frame(platform: String) -> void:
	add_floor(70)
	swing(add_carrier(platform), Vector2(90.5, 47.3), 70)
	add_player(Vector2(0, -2), restless.bind(1))
	await play_live(120)
	for from in range(0, 120, 7):
		await get_tree().process_frame
		check_replay(from, 20)


func test_drops_through_ledges_that_move(ledge: String) -> void:
	add_floor(200)
	for top: float in [0, 16, 64]:
		swing(add_ledge(ledge, top), Vector2(20.3, -12.1), 50)
	var dropper := func(body: Variant, tick: int) -> void:
		if tick % 30 == 10:
			body.drop_through()
	var drops := record(add_player(Vector2(0, -1), dropper).dropped_through)
	await play_live(110)
	check_equal(drops.size(), 3, "the count of drops")
	await check_replays()


func test_a_crush(form: String) -> void:
	add_floor()
	swing(add_platform(Rect2(-40, -80, 80, 30)), Vector2(0, 44), 60)
	add_solid(Rect2(300, -100, 20, 100))
	swing(add_platform(Rect2(200, -60, 40, 60)), Vector2(56, 0), 50)
	var flattened := record(add_player(Vector2.ZERO, Callable(), form).crushed)
	var squeezed := record(add_player(Vector2(260, 0), Callable(), form).crushed)
	await play_live(120)
	check(flattened and squeezed, "nothing was crushed")
	await check_replays()


func test_conveyors() -> void:
	add_floor().constant_linear_velocity = Vector2(45.5, 0)
	add_one_way(Rect2(-100, -30, 200, 4)).constant_linear_velocity = Vector2(-80.25, 0)
	var idler = add_player(Vector2.ZERO)
	add_player(Vector2(40, -30), restless.bind(3))
	await play_live(200)
	check(idler.position.x > 100, "the belt did not carry")
	await check_replays()


## Half of the nudges come after the move, so that they are waiting when the snapshot is taken.
func test_nudges_and_teleports() -> void:
	add_floor(70)
	swing(add_carrier("OneWayPlatform"), Vector2(30.5, 17.3), 70)
	var body = add_player(Vector2(0, -1))
	var drops := record(body.dropped_through)
	var habits := {9: Vector2(0.3, 0), 19: Vector2(0, 1), 29: Vector2(-1.7, -0.4)}
	var meddle := func(_last: Variant, tick: int) -> void:
		body.position += habits.get(tick % 60, Vector2.ZERO)
		if tick % 60 == 49:
			body.position = Vector2(10.1, -20.7)
	add_player(Vector2(500, 70), meddle)
	_controls[body] = func(_body: Variant, tick: int) -> void: meddle.call(null, tick + 4)
	await play_live(180)
	check(drops.size() > 1, "lowering the body did not drop it")
	await check_replays()


## The shape is the game's own state, so it is put back with the platforms.
func test_crouches(form: String) -> void:
	add_floor(70)
	swing(add_carrier("animatable"), Vector2(60.5, -27.3), 70)
	var body = add_player(Vector2(0, -1), restless.bind(5), form)
	var standing: CollisionShape2D = body.get_child(0)
	var crouching := box_shape(Rect2(-7, -22, 14, 14))
	body.add_child(crouching)
	posers.append(
		func(tick: int) -> void:
			standing.disabled = tick % 26 >= 13
			crouching.disabled = not standing.disabled
	)
	await play_live(150)
	await check_replays()


func test_a_level_that_changes_with_the_tick() -> void:
	add_floor(64)
	var layer := add_tile_layer()
	Tiles.paint(layer, Rect2i(-12, 0, 24, 1))
	var door := add_solid(Rect2(50, -100, 10, 164))
	posers.append(
		func(tick: int) -> void:
			Tiles.paint(layer, Rect2i(-2, 0, 4, 1), "#" if tick % 40 < 20 else "-")
			door.get_child(0).disabled = tick % 50 < 25
	)
	for i in 3:
		add_player(Vector2(i * 20 - 20, 0), restless.bind(i))
	await play_live(120)
	await check_replays()


func test_muted_signals_stay_quiet_and_change_no_bytes() -> void:
	add_floor(40)
	add_one_way(Rect2(-200, 0, 400, 4))
	add_solid(Rect2(-200, -60, 400, 10))
	add_solid(Rect2(40, -60, 10, 100))
	swing(add_platform(Rect2(-60, -60, 20, 100)), Vector2(76, 0), 400)
	var control := func(body: Variant, tick: int) -> void:
		body.velocity.x = 100
		if tick == 5:
			body.velocity.y = -400
		elif tick == 60:
			body.drop_through()
	var body = add_player(Vector2(0, -1), control)
	var logs := {}
	for title: String in ["floor_entered", "floor_exited", "wall_entered", "ceiling_entered"]:
		logs[title] = record(Signal(body, title))
	logs.merge({"dropped_through": record(body.dropped_through), "crushed": record(body.crushed)})
	await play_live(200)
	var live := logs.duplicate(true)

	body.signals_muted = true
	check_replay(0, 200)
	body.signals_muted = false
	await ticks(2)
	check_equal(logs, live, "the signals after a muted replay")

	check_replay(0, 200)
	for title: String in logs:
		check(not live[title].is_empty(), title + " was never emitted")
		check_equal(logs[title], live[title] + live[title], title + " after a loud replay")


func test_zero_delta_changes_nothing() -> void:
	add_floor(70)
	swing(add_carrier("OneWayPlatform"), Vector2(90.5, 47.3), 70)
	var body = add_player(Vector2(0, -2), restless.bind(1))
	await play_live(150)
	restore(0)
	_controls[body] = func(_body: Variant, tick: int) -> void:
		restless(body, tick, 1)
		var before := [body.get_snapshot(), body.position]
		check(not body.move_and_resolve(0.0), "a move of no time touched something")
		check_equal([body.get_snapshot(), body.position], before, "the state")
	check_replay(0, 150)


func _riders() -> int:
	return (
		players
		. filter(func(body: Variant) -> bool: return body.get_platform_velocity() != Vector2.ZERO)
		. size()
	)
