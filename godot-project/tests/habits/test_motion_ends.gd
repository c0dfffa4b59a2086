extends "res://tests/support/moving_platforms.gd"
## Where the motion that a body takes from a platform starts and ends.

const EACH_SPEED := [-240.0, 240.0]
const EACH_WHEN := ["between ticks", "before the lift", "after the lift"]
const EACH_ABSENCE := ["out of the tree", "disabled"]
const EACH_BLOCK := ["static", "animatable", "synced"]
const EACH_HIDING := ["shape", "layer", "tree", "process mode"]
const EACH_CLOCK := ["physics script", "physics tween", "idle script", "idle animation"]
const EACH_TICKS_PER_SECOND := [30, 50, 90, 120, 144]
const EACH_SYNCED := [false, true]
const EACH_ONE_WAY := [false, true]


func test_a_body_put_on_a_moving_lift_rides_it(
	speed: float, when: String, synced: bool, one_way: bool
) -> void:
	for is_new: bool in [true, false]:
		var lift := add_platform(DECK, one_way, synced)
		var riders := [] if is_new else [add_body(Vector2(5000, 0))]
		keep_moving(lift, Vector2(0, speed))
		await frames(5)
		var put := func() -> void:
			if is_new:
				riders.append(add_body(lift.position))
			riders[0].position = lift.position
			riders[0].velocity = Vector2.ZERO
		await _do(put, when)
		await frames(2)
		for frame in 10:
			check_stands(riders[0], lift.position.y)
			await frames()
		riders[0].free()
		lift.collision_layer = 0


func test_a_body_rides_a_lift_that_starts_with_the_scene() -> void:
	var lift := add_platform(DECK, true)
	keep_moving(lift, Vector2(0, -240))
	var body = add_body(Vector2.ZERO)
	await frames(30)
	check_stands(body, lift.position.y)


func test_a_body_takes_nothing_from_its_time_away(absence: String) -> void:
	var ferry := add_platform(Rect2(-200, 0, 400, 8))
	var body = await add_standing_body()
	var other = await add_standing_body(Vector2(50, 0))
	_hide(body, "tree" if absence == "out of the tree" else "process mode", true)
	keep_moving(ferry, Vector2(240, 0))
	await frames(20)
	_hide(body, "tree" if absence == "out of the tree" else "process mode", false)
	await frames()
	check_between(body.position.x, 0, 4, "x")
	check_near(other.position.x, 50 + ferry.position.x, "the other rider's x")


func test_a_body_that_comes_back_has_no_contacts() -> void:
	add_floor()
	for wait: int in [0, 3]:
		var body = await add_standing_body()
		level.remove_child(body)
		await frames(wait)
		if wait == 0:
			body.position.y = -200
		level.add_child(body)
		check(not body.is_on_floor(), "on the floor")
		check_equal(body.get_slide_collision_count(), 0, "the slide collisions")


func test_a_body_that_changes_parent_keeps_its_floor() -> void:
	var ferry := add_platform(DECK)
	ferry.position = Vector2(7, 0)
	var body = await add_standing_body()
	body.reparent(ferry)
	check(body.is_on_floor(), "not on the floor")


func test_a_block_that_is_added_and_then_placed_shoves_nobody(block: String, when: String) -> void:
	add_floor()
	var body = await add_standing_body(Vector2(20, 0))
	await _do(func() -> void: _add_block(block).position.x = 50, when)
	await frames(5)
	check_at(body, Vector2(20, 0))


func test_a_block_that_is_enabled_elsewhere_shoves_nobody(block: String, hiding: String) -> void:
	add_floor()
	var node := _add_block(block)
	var body = await add_standing_body(Vector2(20, 0))
	_hide(node, hiding, true)
	await frames(0 if hiding == "tree" else 3)
	node.position.x = 50
	_hide(node, hiding, false)
	await frames(5)
	check_at(body, Vector2(20, 0))


func test_a_new_block_that_sets_off_at_once_pushes(block: String) -> void:
	add_floor()
	var body = await add_standing_body(Vector2(16, 0))
	var node := _add_block(block)
	keep_moving(node, Vector2(300, 0))
	await frames(10)
	check_at(body, Vector2(node.position.x + 15, 0))


func test_a_ledge_made_in_a_tick_holds_whoever_moved_first(one_way: bool) -> void:
	for is_placed_later: bool in [false, true]:
		add_body(Vector2(200, 0))
		var body = add_body(Vector2(-100, 0))
		await ticks(5)
		var top: float = body.position.y + 1
		body.before_move = func() -> void:
			body.before_move = Callable()
			body.velocity.y = 600
			var shift := Vector2(900, 0) if is_placed_later else Vector2.ZERO
			var rect := Rect2(Vector2(-150, top) + shift, Vector2(100, 4))
			var ledge := add_one_way(rect) if one_way else add_solid(rect)
			ledge.position -= shift
			body.after_move = func() -> void:
				body.after_move = Callable()
				check_stands(body, top)
				ledge.queue_free()
		await ticks(3)
		body.free()


func test_a_shape_that_moves_inside_its_body_carries(clock: String, one_way: bool) -> void:
	var platform := add_platform(DECK, one_way)
	var shape: Node2D = platform.get_child(0)
	platform.add_child(box_shape(Rect2(-300, 0, 50, 16)))
	var body = await add_standing_body()
	var neighbour = await add_standing_body(Vector2(-275, 0))
	var spot := -shape.position
	_swing(shape, "position", shape.position, shape.position + REACH, clock)
	await check_ride(body, shape, spot, 40)
	check_at(neighbour, Vector2(-275, 0), "a body on the platform's other shape")


func test_a_shape_that_moves_inside_its_body_pushes() -> void:
	add_floor()
	var shape: Node2D = _add_block("static").get_child(0)
	var body = await add_standing_body(Vector2(20, 0))
	keep_moving(shape, Vector2(1500, 0))
	await frames(4)
	check_at(body, Vector2(shape.position.x + 15, 0))


func test_a_platform_on_the_idle_clock_has_a_steady_velocity(
	ticks_per_second: int, synced: bool
) -> void:
	Engine.physics_ticks_per_second = ticks_per_second
	var deck := add_platform(DECK, false, synced)
	var body = await add_standing_body()
	var tween := deck.create_tween()
	tween.tween_property(deck, "position:x", 360.0, 3.0)
	await frames(10)
	for tick in 20:
		await ticks()
		check_near(body.get_platform_velocity(), Vector2(120, 0), "tick %d" % tick, 0.01)
	tween.pause()
	await frames(6)
	check_equal(body.get_platform_velocity(), Vector2.ZERO, "the velocity at rest")
	tween.play()
	await frames(10)
	body.velocity.y = -300
	await ticks()
	check_near(body.velocity.x, 120, "the jump's sideways speed", 0.01)
	Engine.physics_ticks_per_second = 60


func test_a_synced_platform_that_is_given_the_same_position_has_no_velocity() -> void:
	var deck := add_platform(DECK, false, true)
	var body = await add_standing_body()
	var way := [0.0]
	each_frame(
		func(delta: float) -> void:
			way[0] = minf(way[0] + 120 * delta, 20)
			deck.position.x = way[0]
	)
	await frames(20)
	check_equal(body.get_platform_velocity(), Vector2.ZERO, "the velocity")
	check_equal(deck.get_child_count(), 1, "the children that a script sees")


func test_moving_the_parent_is_writing_the_position() -> void:
	var ferry := add_platform(Rect2(-100, 0, 200, 8))
	add_solid(Rect2(1800, 0, 400, 8))
	add_solid(Rect2(1800, -40, 400, 8))
	var holder := Node2D.new()
	level.add_child(holder)
	var body = await add_standing_body()
	body.reparent(holder)
	keep_moving(ferry, Vector2(60, 0))
	await frames(10)
	holder.position.x += 5
	await frames()
	check_near(body.global_position.x, ferry.position.x + 5, "x after a nudge")
	var tall := RectangleShape2D.new()
	tall.size = Vector2(10, 48)
	check(body.can_fit(tall, Vector2(0, -24)), "no room on the ferry")
	holder.position.x += 2000
	var place: Vector2 = body.global_position
	check(not body.can_fit(tall, Vector2(0, -24)), "room under the roof")
	var snapshot: PackedByteArray = body.get_snapshot()
	await frames(3)
	check_near(body.global_position, place, "the place after a leap")
	body.restore_snapshot(snapshot)
	check_near(body.global_position, place, "the restored place")


func test_a_rider_fits_on_a_lift_that_has_just_risen() -> void:
	var lift := add_platform(DECK)
	keep_moving(lift, Vector2(0, -120))
	var body = add_body(Vector2.ZERO)
	await ticks(3)
	var own: CollisionShape2D = body.get_child(0)
	body.before_move = func() -> void: check(body.can_fit(own.shape, own.position), "no room")
	await ticks(3)


func test_rays_find_a_lift_that_a_mover_drives(speed: float, block: String) -> void:
	var lift := _add_block(block, DECK)
	var mover: Variant = ClassDB.instantiate("PlatformerMover2D")
	mover.waypoints = PackedVector2Array([Vector2(0, speed / 4)])
	mover.speed = absf(speed)
	lift.add_child(mover)
	var body = add_body(Vector2.ZERO)
	var ray := RayCast2D.new()
	ray.position = Vector2(8, -1)
	ray.target_position = Vector2(0, 2)
	body.add_child(ray)
	await frames(3)
	for frame in 40:
		await frames()
		check(ray.is_colliding(), "the ray missed in frame %d" % frame)
	mover.running = false
	var stop := lift.position
	await frames(3)
	check_equal(lift.position, stop, "where the lift stopped")
	check(ray.is_colliding(), "the ray missed at rest")


func test_platform_carried_tells_of_motion_after_the_move(driver: String) -> void:
	var platform := add_platform(DECK)
	var start := prepare_swing(platform, driver)
	var body = await add_standing_body()
	var camera := [Vector2.ZERO]
	body.after_move = func() -> void: camera[0] = body.position
	body.platform_carried.connect(func(motion: Vector2) -> void: camera[0] += motion)
	start.call()
	for frame in 20:
		await frames()
		check_near(camera[0], body.position, "the camera in frame %d" % frame)


func test_platform_carried_is_silent_when_the_platform_moves_first() -> void:
	var platform := add_platform(DECK)
	var body = await add_standing_body()
	body.collision_mask = 3
	var carries := record(body.platform_carried)
	keep_moving(platform, Vector2(60, 0)).process_physics_priority = -1
	await frames(10)
	check(carries.is_empty() and body.position.x > 5, "%s at %s" % [carries, body.position])


## A platform that keeps moving does so at priority 0.
func _do(action: Callable, when: String) -> void:
	if when == "between ticks":
		action.call()
		return
	var ticker := each_tick(func(_delta: float) -> void: action.call())
	ticker.process_physics_priority = -1 if when == "before the lift" else 1
	await ticks()
	ticker.free()


func _add_block(block: String, rect := Rect2(-8, -24, 16, 24)) -> StaticBody2D:
	return add_solid(rect) if block == "static" else add_platform(rect, false, block == "synced")


func _hide(node: CollisionObject2D, hiding: String, is_hidden: bool) -> void:
	match hiding:
		"shape":
			node.get_child(0).disabled = is_hidden
		"layer":
			node.collision_layer = 0 if is_hidden else 1
		"tree":
			(level.remove_child if is_hidden else level.add_child).call(node)
		_:
			node.process_mode = PROCESS_MODE_DISABLED if is_hidden else PROCESS_MODE_INHERIT
