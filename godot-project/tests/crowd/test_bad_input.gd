extends "support/crowd_case.gd"
## Each mistake gives one error, however often it is made, and changes nothing.

const SETTINGS := {
	"actor_size": [Vector2(8, 8), Vector2(0, 8)],
	"fall_acceleration": [500.0, NAN],
	"max_fall_speed": [500.0, -1.0],
	"max_fall_distance": [500.0, INF],
	"bounce": [0.5, 1.5],
	"floor_friction": [0.5, -1.0],
	"floor_max_angle": [0.5, -1.0],
	"floor_snap_length": [4.0, 1e30],
	"thread_count": [3, 65],
	"texture_offset": [Vector2.ONE, Vector2.INF],
	"hframes": [4, 0],
	"vframes": [4, 1 << 32],
	"frame_rate": [8.0, NAN],
}


func test_a_bad_setting_is_refused() -> void:
	var crowd := add_crowd()
	for setting: String in SETTINGS:
		check_refuses(crowd, setting, SETTINGS[setting][0], SETTINGS[setting][1])


func test_bad_arguments_change_nothing() -> void:
	add_floor()
	var crowd := add_crowd()
	var id := crowd.spawn(Vector2.ZERO)
	var gone := crowd.spawn(Vector2.ZERO)
	crowd.despawn(gone)
	await ticks(2)
	var before := crowd.get_snapshot()
	expect_error("spawn() was ignored: the position is [NaN, 0]")
	expect_error("set_velocities() was ignored: the list has 2 values, and the crowd 1 actors")
	expect_error("set_velocities() was ignored: the velocity is [inf, inf]")
	expect_error("set_frames() was ignored: a frame is -1")
	expect_error("jump() was ignored: the jump speed is -300")
	expect_error("query_rect() was ignored")
	expect_error("get_actor_position() was given the id 2, which names no actor")
	expect_error("set_actor_velocity() was given the id -1")
	expect_error("the time step is -1")
	expect_error("watch() was given null")
	expect_warning("it is truncated")
	for attempt in 2:
		check_equal(crowd.spawn(Vector2(NAN, 0)), -1, "the id")
		crowd.set_velocities([Vector2.ONE, Vector2.ONE])
		crowd.set_velocities([Vector2.INF])
		crowd.set_frames([-1])
		check_equal(crowd.jump([id], -300.0), 0, "the jumps")
		check_equal(crowd.query_rect(Rect2(0, 0, NAN, 1)).size(), 0, "the hits")
		check_equal(crowd.get_actor_position(gone), Vector2.INF, "the position")
		crowd.set_actor_velocity(-1, Vector2.ONE)
		crowd.step(-1.0)
		crowd.watch(null)
		check_equal(crowd.restore_snapshot(before.slice(0, 20)), ERR_FILE_EOF, "the result")
		check(not crowd.despawn(gone), "a stale id was despawned")
		check_equal(crowd.jump([gone], 9.0) + crowd.drop_through([gone, -5]), 0, "stale movers")
	check(crowd.get_snapshot() == before, "the crowd has changed")


func test_a_full_crowd_refuses_one_more() -> void:
	var crowd := add_crowd()
	crowd.auto_step = false
	expect_error("its limit of 250000 actors")
	for index in 250000:
		crowd.spawn(Vector2.ZERO)
	check_equal([crowd.spawn(Vector2.ZERO), crowd.spawn(Vector2.ZERO)], [-1, -1], "the ids")
	check_equal(crowd.get_count(), 250000, "the count")


func test_a_step_needs_the_tree_and_the_main_thread() -> void:
	var crowd := add_crowd()
	crowd.auto_step = false
	var id := crowd.spawn(Vector2.ZERO, Vector2.ONE)
	expect_error("cannot move on another thread")
	var thread := Thread.new()
	thread.start(crowd.step.bind(0.1))
	thread.wait_to_finish()
	level.remove_child(crowd)
	expect_error("cannot move outside the scene tree")
	crowd.step(0.1)
	check_equal(crowd.get_actor_position(id), Vector2.ZERO, "the position")
	crowd.free()
