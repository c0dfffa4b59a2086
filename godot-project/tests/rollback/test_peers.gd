extends "res://tests/rollback/support/game.gd"
## Peers that play the same inputs have the same snapshots, however they built their level.

const SecondGodot := preload("res://tests/support/second_godot.gd")
const IS_PEER := "SUREFOOT_TEST_IS_PEER"

const EACH_SHUFFLE := [1, 2, 3, 4]


func test_the_order_in_which_nodes_are_made_changes_nothing(shuffle: int) -> void:
	await _play_match(0)
	var first := history
	await _play_match(shuffle)
	history = first
	check_state(history.size() - 1, "in the shuffled level")
	check_replay(0, history.size())


func test_the_match_replays_from_any_tick() -> void:
	await _play_match(0)
	await check_replays(4)


func test_another_process_has_the_same_snapshots() -> void:
	var is_peer := OS.has_environment(IS_PEER)
	await _play_match(9 if is_peer else 0)
	var digest := var_to_bytes(history).hex_encode().sha256_text()
	if is_peer:
		print("digest: ", digest)
		check_equal(digest, OS.get_environment(IS_PEER), "the digest")
		return
	OS.set_environment(IS_PEER, digest)
	var run := SecondGodot.run_tests(["rollback/test_peers.gd::test_another_process"], {}, 144)
	OS.unset_environment(IS_PEER)
	check(run.problem.is_empty(), run.problem)
	check_equal(run.lines_after("digest: "), PackedStringArray([digest]), "the peer's digest")


## The level is full of ties: floors that meet, platforms that cross, and belts side by side.
func _play_match(shuffle: int) -> void:
	for node in level.get_children():
		node.free()
	posers.clear()
	players.clear()
	var seats := {}
	var makers: Array[Callable] = [
		add_solid.bind(Rect2(-180, -400, 20, 500)),
		add_solid.bind(Rect2(160, -400, 20, 500)),
		add_polygon.bind(PackedVector2Array([Vector2(96, 64), Vector2(160, 24), Vector2(160, 64)])),
		add_ledge.bind("tiles", 32.0, -160.0, -48.0),
		add_ledge.bind("polygon", 32.0, -64.0, 0.0),
		add_ledge.bind("full tiles", 64.0, -64.0, 64.0),
	]
	for side: float in [-1, 1]:
		makers.append(_add_belt.bind(side))
		makers.append(func(): swing(add_carrier("OneWayPlatform"), Vector2(side * 70, 30), 110))
	for seat in 5:
		var feet := Vector2(seat * 9 - 18, -1 - seat * 32)
		makers.append(
			func(): seats[seat] = add_player(feet, restless.bind(seat), EACH_FORM[seat % 3])
		)
	var order := range(makers.size())
	if shuffle > 0:
		order.sort_custom(func(a, b): return dice(shuffle, a, 9973) < dice(shuffle, b, 9973))
	for index: int in order:
		makers[index].call()
	players = range(5).map(func(seat: int): return seats[seat])
	for body: Variant in players:
		body.collision_mask = LEVEL_LAYER | BODY_LAYER
	await play_live(500)
	check(history[500] != history[499], "the match stood still")


func _add_belt(side: float) -> void:
	add_solid(Rect2(side * 80 - 80, 64, 160, 20)).constant_linear_velocity = Vector2(-side * 40, 0)
