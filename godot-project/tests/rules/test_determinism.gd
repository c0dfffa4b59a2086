extends "res://tests/support/random_level.gd"
## The same input gives the same bits, whatever the order of nodes, RIDs and memory.

const SecondGodot := preload("res://tests/support/second_godot.gd")
const FIRST_FINGERPRINT := "SUREFOOT_TEST_FIRST_FINGERPRINT"

const EACH_LEVEL_SEED := [11, 12]
const EACH_LEFT_FIRST := [false, true]


func test_the_order_of_nodes_changes_nothing(level_seed: int) -> void:
	var first := await _fingerprint(level_seed, false)
	check_equal(await _fingerprint(level_seed, true), first, "the fingerprint")


func test_another_process_gives_the_same_bits() -> void:
	var ours := await _fingerprint(13, false)
	if OS.has_environment(FIRST_FINGERPRINT):
		print("fingerprint: ", ours)
		check_equal(ours, OS.get_environment(FIRST_FINGERPRINT), "the fingerprint")
		return
	OS.set_environment(FIRST_FINGERPRINT, ours)
	var run := SecondGodot.run_tests(["rules/test_determinism.gd::test_another_process"])
	OS.unset_environment(FIRST_FINGERPRINT)
	check(run.problem.is_empty(), run.problem)
	check_equal(run.lines_after("fingerprint: "), PackedStringArray([ours]), "the fingerprint")


#      BB
# =====|=====     Which platform carries the body is a matter of geometry alone.
func test_a_tie_between_two_floors_is_broken_the_same_way() -> void:
	var ends := []
	for left_first: bool in EACH_LEFT_FIRST:
		var belts := []
		for side: float in [-1, 1] if left_first else [1, -1]:
			belts.append(add_solid(Rect2(-50 + side * 50, 0, 100, 10)))
			belts[-1].constant_linear_velocity = Vector2(side * 60, 0)
		var body = add_body(Vector2.ZERO)
		await ticks(20)
		ends.append(body.position)
		for node: Node in belts + [body]:
			node.free()
	check_equal(ends[0], ends[1], "the end of the ride")
	check(ends[0].length() > 10, "neither belt carried the body")


## Plays a level for a while, and hashes every position and velocity.
func _fingerprint(level_seed: int, reversed: bool) -> String:
	await ticks()
	build_level(level_seed)
	if reversed:
		var nodes := level.get_children()
		nodes.reverse()
		for node in nodes.filter(func(child: Node) -> bool: return child is StaticBody2D):
			level.add_child(node.duplicate())
			node.free()
	add_moving_platforms()
	var trace := PackedVector2Array()
	for i in 6:
		_add_player(i, trace)
	await ticks(300)
	clear_level()
	check_equal(trace.size(), 6 * 300 * 2, "the length of the trace")
	return trace.to_byte_array().hex_encode().sha256_text()


func _add_player(player_seed: int, trace: PackedVector2Array) -> void:
	var player := Player.new(player_seed)
	var body = add_body(player.spawn_point(), EACH_FORM[player_seed % 3])
	body.before_move = func() -> void:
		player.think()
		body.run = player.run
		if player.jump and not body.drop_through() and body.is_on_floor():
			body.velocity.y = -player.jump
	body.after_move = func() -> void: trace.append_array([body.position, body.velocity])
