extends "res://tests/support/level_2d.gd"
## `snap_to_whole_pixels`, on the body and on the mover.

const EACH_SNAPS := [true, false]
const EACH_PARENT := ["level", "scaled level", "platform"]

var mover: PlatformerMover2D


func _init() -> void:
	super()
	safe_margin = 0.08


func test_the_position_is_whole_and_the_motion_is_true(view: String, rate: int) -> void:
	Engine.physics_ticks_per_second = rate
	use_view(view)
	add_floor()
	add_solid(Rect2(40, -200, 20, 200))
	var twins := [add_body(Vector2(0, -1)), add_body(Vector2(0, -1))]
	twins[0].snap_to_whole_pixels = true
	for body in twins:
		body.run = 37.0
		body.pace = Vector2(0, -310)
	for tick in rate * 1.2:
		await ticks()
		check_equal(twins[0].position, twins[0].position.round(), "the position")
		check_near(twins[0].position, twins[1].position, "the position", 0.73)
	check_equal(twins[0].position, Vector2(33, 0), "the position against the wall")
	check(twins[0].is_on_floor() and twins[0].is_on_wall(), "it is not in the corner")


func test_a_rider_never_shifts(snaps: bool, parent: String) -> void:
	if parent == "scaled level":
		level.transform = Transform2D(0, Vector2(3, 3), 0, Vector2(0.4, 0.2))
	var platform := _add_lift(snaps)
	var body: Variant = add_body(Vector2(3.4, -2))
	body.snap_to_whole_pixels = true
	if parent == "platform":
		body.reparent(platform)
	await ticks(20)
	var offset := func() -> Vector2:
		var drawn := (platform.position + Vector2(0.5001, 0.5001)).floor()
		return body.position - (Vector2.ZERO if parent == "platform" else drawn)
	var start: Vector2 = offset.call()
	check_equal(start.y, 0.0, "the height above the platform")
	for frame in 200:
		await frames()
		check_equal(offset.call(), start, "the offset in frame %d" % frame)
		check_equal(body.position, body.position.round(), "the position")
		if snaps:
			check_equal(platform.position, platform.position.round(), "the platform's position")


func test_a_snapped_lift_gives_its_true_velocity(rate: int) -> void:
	Engine.physics_ticks_per_second = rate
	_add_lift(true)
	var body: Variant = await add_standing_body()
	var velocity := mover.waypoints[0].normalized() * mover.speed
	for tick in 20:
		await ticks()
		check_near(body.get_platform_velocity(), velocity, "the platform's velocity", 0.01)
	mover.running = false
	await ticks(2)
	check_equal(body.get_platform_velocity(), Vector2.ZERO, "the velocity of a paused lift")


func test_a_script_can_drop_nudge_and_teleport() -> void:
	add_one_way(Rect2(-50, 0.45, 100, 4))
	add_floor(40)
	var body: Variant = await add_standing_body()
	body.snap_to_whole_pixels = true
	await ticks()
	for tick in 10:
		body.position.x += 0.3
		await ticks()
	check_equal(body.position, Vector2(3, 0), "the nudged position")
	body.position.y += 1
	await seconds(0.5)
	check_equal(body.position, Vector2(3, 40), "the position after a drop")
	body.position = Vector2(200, 40)
	await ticks()
	check_equal(body.position, Vector2(200, 40), "the position after a teleport")


func test_a_replay_gives_the_same_bytes_and_pixels(snaps: bool) -> void:
	_add_lift(snaps)
	mover.running = false
	var body: Variant = await add_standing_body()
	body.snap_to_whole_pixels = true
	body.set_physics_process(false)
	var play := func(tick: int) -> Array:
		mover.time = (tick + 1) / 60.0
		body.refresh_level()
		body.velocity = Vector2(7, -200.0 if tick == 25 else body.velocity.y + GRAVITY / 60)
		body.move_and_resolve(1 / 60.0)
		return [body.get_snapshot(), body.position]
	var live := []
	for tick in 60:
		live.append(play.call(tick))
		await ticks()
	for start in [10, 24, 30]:
		mover.time = (start + 1) / 60.0
		body.refresh_level()
		body.restore_snapshot(live[start][0])
		check_equal(body.position, live[start][1], "the restored position")
		for tick in range(start + 1, 60):
			check(play.call(tick) == live[tick], "tick %d differs from %d on" % [tick, start])


func _add_lift(snaps: bool) -> Node2D:
	var platform := add_platform(Rect2(-40, 0, 80, 8))
	mover = PlatformerMover2D.new()
	mover.waypoints = [Vector2(50, -31)]
	mover.speed = 23.0
	mover.snap_to_whole_pixels = snaps
	platform.add_child(mover)
	return platform
