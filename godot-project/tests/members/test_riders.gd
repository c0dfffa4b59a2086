extends "res://tests/support/level_2d.gd"
## OneWayPlatform's riders.

const EACH_EXIT := ["walks", "jumps", "drops", "teleports", "is removed", "is freed", "crumbles"]

var news := []


func test_a_rider_enters_and_exits_once(exit: String) -> void:
	var platform := _add_ledge(0)
	var body: Variant = add_body(Vector2(0, 40))
	body.name = "Rider"
	body.velocity.y = -350
	await ticks(10)
	check_equal([news, platform.get_riders()], [[], []], "the riders while one passes through")
	await seconds(1.0)
	check_equal(platform.get_riders(), [body], "the riders")
	match exit:
		"walks":
			body.run = 300.0
		"jumps":
			body.velocity.y = -400
		"drops":
			body.drop_through()
		"teleports":
			body.position.x = 500
		"is removed":
			level.remove_child(body)
			body.queue_free()
		"is freed":
			body.free()
		"crumbles":
			platform.collision_layer = 0
	await ticks(15)
	check_equal(news, ["0 +Rider 1", "0 -Rider 0"], "the signals")
	check_equal(platform.get_riders(), [], "the riders at the end")


func test_a_rider_is_handed_from_one_platform_to_the_next(view: String) -> void:
	use_view(view)
	var platforms := [_add_ledge(0), _add_ledge(64)]
	var bodies := [await add_standing_body(), await add_standing_body(Vector2(64, 0))]
	bodies[0].name = "Rider"
	news.clear()
	bodies[0].run = 100.0
	await ticks(30)
	check_equal(news, ["0 -Rider 0", "64 +Rider 2"], "the signals")
	check_equal(platforms[1].get_riders(), bodies, "the riders")


func test_a_handler_may_free_the_rider_or_the_platform() -> void:
	var platforms := [_add_ledge(0), _add_ledge(200)]
	platforms[0].rider_entered.connect(func(body: Node) -> void: body.queue_free())
	platforms[1].rider_entered.connect(platforms[1].queue_free.unbind(1))
	add_body(Vector2(0, -1)).name = "First"
	add_body(Vector2(200, -9)).name = "Second"
	await ticks(30)
	check_equal(news, ["0 +First 1", "0 -First 0", "200 +Second 1"], "the signals")


func test_a_muted_replay_leaves_the_riders_true_and_the_signals_paired() -> void:
	var platform := _add_ledge(0)
	var body: Variant = add_body(Vector2(0, -9))
	body.name = "Rider"
	await ticks()
	var falling: PackedByteArray = body.get_snapshot()
	await ticks(20)
	var standing: PackedByteArray = body.get_snapshot()
	body.signals_muted = true
	body.restore_snapshot(falling)
	check_equal(platform.get_riders(), [], "the riders after going back")
	body.move_and_resolve(0.01)
	body.restore_snapshot(standing)
	check_equal(platform.get_riders(), [body], "the riders after going forward")
	body.signals_muted = false
	await ticks(2)
	check_equal(news, ["0 +Rider 1"], "the signals")


func _add_ledge(x: int) -> OneWayPlatform:
	var platform := OneWayPlatform.new()
	platform.position = Vector2(x, 4)
	var note := func(body: Node, mark: String) -> void:
		news.append("%d %s%s %d" % [x, mark, body.name, platform.get_riders().size()])
	platform.rider_entered.connect(note.bind("+"))
	platform.rider_exited.connect(note.bind("-"))
	level.add_child(platform)
	return platform
