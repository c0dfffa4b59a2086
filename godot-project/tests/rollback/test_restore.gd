extends "res://tests/rollback/support/game.gd"
## What a snapshot holds, and the bodies that it can be put into.

const GETTERS := [
	"get_position",
	"get_velocity",
	"is_on_floor",
	"is_on_wall",
	"is_on_ceiling",
	"is_on_one_way",
	"is_dropping_through",
	"get_floor_normal",
	"get_wall_normal",
	"get_floor_collider",
	"get_floor_tile_data",
	"get_platform_velocity",
	"get_real_velocity",
	"get_position_delta",
	"get_last_motion",
]
const EACH_KIND := ["animatable", "static", "one-way tiles", "OneWayPlatform"]


func test_getters_answer_as_they_did(kind: String) -> void:
	var body = _build(kind)
	var answers := [[]]
	var ask := func() -> Array: return GETTERS.map(func(getter: String): return body.call(getter))
	await play_live(200, func() -> void: answers.append(ask.call()))
	for tick in range(200, 0, -1):
		restore(tick)
		check_equal(ask.call(), answers[tick], "the answers at tick %d" % tick)
		check_equal(body.get_slide_collision_count(), 0, "the count of slide collisions")


## A script that picks its friction by the floor asks after the platforms' move and before its own.
func test_the_floor_is_known_once_the_platforms_have_moved_on(kind: String) -> void:
	var platform := add_carrier(kind)
	swing(platform, Vector2(20.5, 90.3), 60)
	var floors := {}
	var ask := func(body: Variant, tick: int) -> void:
		var now: Object = body.get_floor_collider()
		check_equal(now, floors.get_or_add(tick, now), "the floor at tick %d" % tick)
	add_player(Vector2(0, -1), ask)
	await play_live(120)
	check_equal(floors[100], platform, "the live floor")
	await check_replays(2)


## The first snapshot of a match is taken before any move.
func test_the_first_tick_replays_with_a_platform_that_pushes_in_it() -> void:
	add_floor()
	swing(add_platform(Rect2(-27, -40, 20, 40)), Vector2(300, 0), 60)
	swing(add_platform(Rect2(400, -100, 100, 4), true), Vector2(0, -300), 60)
	add_player(Vector2.ZERO)
	add_player(Vector2(450, -101))
	await play_live(10)
	check(players[0].position.x > 50, "the body was not pushed")
	check_replay(0, 10)


func test_a_restore_emits_nothing() -> void:
	var body = _build("OneWayPlatform")
	await play_live(100)
	var logs := [body.floor_entered, body.floor_exited, body.wall_entered].map(record)
	for tick in 100:
		restore(tick)
		await ticks()
	check_equal(logs, [[], [], []], "the signals")


func test_snapshots_are_under_200_bytes() -> void:
	_build("OneWayPlatform")
	await play_live(600)
	for saved: Array in history:
		check_between(saved[0].size(), 100, 199, "the size")


func test_a_body_that_has_never_moved_takes_over(kind: String) -> void:
	_build(kind)
	await play_live(100)
	for from in range(0, 100, 3):
		players.pop_back().free()
		add_player(Vector2(900, -900), restless.bind(1))
		check_replay(from, 15)
		if from % 2 == 0:
			await ticks()


func test_a_body_outside_the_tree_takes_over(kind: String) -> void:
	_build(kind)
	await play_live(100)
	for from in range(0, 90, 3):
		var body = players[0]
		pose(from)
		level.remove_child(body)
		if from % 2 == 0:
			body.free()
			players.clear()
			body = add_player(Vector2(900, -900), restless.bind(1))
			level.remove_child(body)
		check_equal(body.restore_snapshot(history[from][0]), OK, "the result")
		check_state(from, "outside the tree")
		level.add_child(body)
		body.set_physics_process(false)
		check_state(from, "on entering the tree")
		for tick in range(from, from + 10):
			play(tick)
			check_state(tick + 1, "after entering the tree at %d" % from)


func test_a_snapshot_of_a_body_that_has_never_moved() -> void:
	var first := PlatformerBody2D.new()
	var second := PlatformerBody2D.new()
	first.position = Vector2(12.5, -7)
	first.velocity = Vector2(3, 4)
	check_equal(second.restore_snapshot(first.get_snapshot()), OK, "the result")
	check_equal([second.position, second.velocity], [first.position, first.velocity], "the copy")
	first.free()
	second.free()


func test_replays_under_a_turned_or_distant_parent(view: String) -> void:
	use_view(view)
	add_floor(70)
	swing(add_carrier("animatable"), Vector2(90.5, 47.3), 70)
	var control := func(body: Variant, tick: int) -> void:
		body.velocity.y -= GRAVITY * TICK
		body.pace = Vector2(33.3, -200.0 if tick == 40 else body.pace.y + GRAVITY * TICK)
	add_player(Vector2(0, -2), control)
	await play_live(120)
	await check_replays()


func test_replays_of_a_child_of_its_platform() -> void:
	add_floor(70)
	var platform := add_carrier("animatable")
	swing(platform, Vector2(90.5, 47.3), 70)
	add_player(Vector2(0, -2), restless.bind(1)).reparent(platform)
	players[0].set_physics_process(false)
	await play_live(120)
	await check_replays()


func _build(kind: String) -> Variant:
	add_floor(70)
	add_solid(Rect2(-90, -200, 20, 270))
	add_solid(Rect2(170, -200, 20, 270))
	swing(add_carrier(kind), Vector2(90.5, 17.3), 70)
	return add_player(Vector2(0, -2), restless.bind(1))
