extends "support/crowd_case.gd"
## What a script can do with actors, and what it hears of them.

const EACH_TARGET := ["area", "body"]


func test_the_lists_keep_one_order_wherever_actors_go() -> void:
	add_floor()
	var crowd := add_crowd()
	crowd.position = Vector2(500, 500)
	var ids := PackedInt64Array()
	for x in [900, -900, 0, 300]:
		ids.append(crowd.spawn(Vector2(x, 0)))
	check(crowd.despawn(ids[2]) and not crowd.has_actor(ids[2]), "the actor is not gone")
	ids.remove_at(2)
	crowd.set_velocities([Vector2(-1200, 0), Vector2(1200, 0), Vector2.ZERO])
	crowd.set_frames([4, 5, 6])
	await ticks(60)
	check_equal(crowd.get_ids(), ids, "the ids")
	var feet := PackedVector2Array([Vector2(-300, 0), Vector2(300, 0), Vector2(300, 0)])
	check_equal(crowd.get_positions(), feet, "the positions")
	check_equal(crowd.get_velocities()[1], Vector2(1200, 0), "a velocity")
	check_equal(crowd.get_frames(), PackedInt32Array([4, 5, 6]), "the frames")
	check_equal(crowd.get_on_floor(), PackedByteArray([1, 1, 1]), "who is on the floor")
	check_equal(crowd.query_rect(Rect2(310, 0, -5, -5)), ids.slice(1), "those in the rectangle")
	check_equal(crowd.query_rect(Rect2(-300, -9, 0, 0)), ids.slice(0, 1), "those at the point")
	crowd.set_actor_position(ids[0], Vector2(2000, -50))
	check_equal(crowd.query_rect(Rect2(2000, -60, 1, 1)), ids.slice(0, 1), "the teleported one")
	check_equal(crowd.get_on_floor()[0], 0, "its floor")
	crowd.clear()
	check(crowd.get_count() == 0 and crowd.spawn(Vector2.ZERO) > ids[-1], "an id came back")


func test_any_thread_count_gives_the_same_bytes() -> void:
	add_course()
	keep_moving(add_platform(Rect2(-200, -40, 90, 6), true), Vector2(60, -10))
	var crowds := [1, 2, 5, 0].map(
		func(count: int) -> PlatformerCrowd2D:
			var crowd := add_crowd()
			crowd.thread_count = count
			crowd.turn_at_walls = true
			populate(crowd, 1200)
			return crowd
	)
	await ticks(60)
	for crowd: PlatformerCrowd2D in crowds:
		check(crowd.get_snapshot() == crowds[0].get_snapshot(), "%d differs" % crowd.thread_count)
	check(crowds[0].get_on_floor().count(1) > 1000, "they have not landed")


func test_actors_at_rest_notice_changes_to_the_level() -> void:
	add_floor(200)
	var tiles := add_tile_layer()
	Tiles.paint(tiles, Rect2i(0, 0, 2, 1))
	var blocks := [1, 2, 3, 4].map(func(slot): return add_solid(Rect2(slot * 600, 0, 32, 16)))
	var crowd := add_crowd()
	for slot in 5:
		crowd.spawn(Vector2(slot * 600 + 16, 0))
	await ticks(150)
	tiles.clear()
	blocks[0].free()
	blocks[1].get_child(0).disabled = true
	blocks[2].position.x += 20
	blocks[3].collision_layer = 4
	await ticks(60)
	var feet := [[16, 200], [616, 200], [1216, 200], [1836, 0], [2416, 200]]
	for slot in 5:
		check_equal(crowd.get_positions()[slot], Vector2(feet[slot][0], feet[slot][1]), str(slot))


func test_wind_wakes_and_moves_an_actor_as_it_moves_a_body() -> void:
	add_floor()
	var crowd := add_crowd()
	crowd.spawn(Vector2.ZERO)
	var body = add_body(Vector2.ZERO)
	body.collision_layer = 2
	var wind := PlatformerZone2D.new()
	wind.kind = PlatformerZone2D.KIND_WIND
	wind.size = Vector2(200, 200)
	level.add_child(wind)
	await ticks(150)
	wind.flow = Vector2(60, 0)
	await ticks(30)
	check_near(crowd.get_positions()[0].x, 30.0, "the actor's x")
	check_at(body, crowd.get_positions()[0])


func test_a_watched_node_collects_each_actor_once(target: String) -> void:
	add_floor()
	var crowd := add_crowd()
	var node: CollisionObject2D = Area2D.new() if target == "area" else add_body(Vector2.ZERO)
	if target == "area":
		node.add_child(body_shape("circle"))
		level.add_child(node)
	var entries := record(crowd.actor_entered)
	crowd.watch(node)
	crowd.watch(node)
	var slow := crowd.spawn(Vector2(-40, 0), Vector2(120, 0))
	var fast := crowd.spawn(Vector2(130, 0), Vector2(-6000, 0))
	crowd.spawn(Vector2(40, 0))
	await ticks(40)
	check_equal(entries, [[fast, node], [slow, node]], "the entries")
	crowd.unwatch(node)
	crowd.spawn(Vector2.ZERO)
	await ticks(2)
	check_equal(entries.size(), 2, "the count after unwatch()")
	crowd.watch(node)
	node.free()
	await ticks(2)
	check_equal(entries.size(), 2, "the count once it is freed")


func test_an_actor_that_has_passed_through_is_heard_of_once_while_time_stands_still() -> void:
	var crowd := add_crowd()
	crowd.fall_acceleration = 0.0
	crowd.watch(add_static(box_shape(Rect2(50, -50, 2, 100))))
	crowd.collision_mask = 0
	var entries := record(crowd.actor_entered)
	crowd.actor_entered.connect(func(_id: int, _node: Node) -> void: Engine.time_scale = 0.0)
	crowd.spawn(Vector2.ZERO, Vector2(6000, 0))
	await ticks(5)
	crowd.step(0.0)
	check_equal(entries.size(), 1, "the number of entries")


func test_a_crouch_ducks_under_an_actor() -> void:
	add_floor()
	var body: Variant = add_body(Vector2.ZERO)
	body.set_physics_process(false)
	var motor := PlatformerMotor2D.new()
	motor.profile = PlatformerProfile.new()
	motor.profile.crouch_enabled = true
	motor.read_input = false
	body.add_child(motor)
	var crowd := add_crowd()
	crowd.fall_acceleration = 0.0
	crowd.watch(body)
	var entries := record(crowd.actor_entered)
	for crouches in [true, false]:
		motor.down_held = crouches
		await ticks(5)
		entries.clear()
		var high := crowd.spawn(Vector2(-40, -motor.profile.crouch_height - 1), Vector2(600, 0))
		var low := crowd.spawn(Vector2(-40, -motor.profile.crouch_height + 1), Vector2(600, 0))
		await ticks(10)
		var hits := [[low, body]] if crouches else [[high, body], [low, body]]
		check_equal(entries, hits, "the hits")


func test_a_handler_may_despawn_actors_or_free_the_crowd() -> void:
	add_floor()
	var crowd := add_crowd()
	var ids := [0, 1, 2, 3].map(func(x): return crowd.spawn(Vector2(x, 0)))
	var heard := []
	crowd.watch(add_body(Vector2.ZERO))
	crowd.actor_entered.connect(
		func(id: int, _node: Node) -> void:
			heard.append(id)
			crowd.despawn(id + 1)
	)
	await ticks(2)
	check_equal(heard, [ids[0], ids[2]], "those heard of")

	var holder := Node.new()
	add_child(holder)
	crowd.reparent(holder)
	crowd.actor_lost.connect(func(_id: int) -> void: holder.queue_free())
	crowd.spawn(Vector2(9999999, 0), Vector2(600, 0))
	await ticks(3)
	check(not is_instance_valid(crowd), "the crowd is still there")


func test_lost_and_crushed_actors_are_announced() -> void:
	add_solid(Rect2(-50, 0, 100, 16))
	var press := keep_moving(add_platform(Rect2(-20, -60, 40, 20)), Vector2(0, 60))
	var crowd := add_crowd()
	crowd.max_fall_distance = 300.0
	var lost := record(crowd.actor_lost)
	var crushed := record(crowd.actor_crushed)
	var ids := [crowd.spawn(Vector2.ZERO), crowd.spawn(Vector2(100, 0))]
	await ticks(20)
	press.free()
	await ticks(40)
	check_equal([crushed, lost], [[[ids[0]]], [[ids[1]]]], "the signals")
	check_equal(crowd.get_ids(), PackedInt64Array([ids[0]]), "those left")


func test_a_paused_crowd_is_neither_stepped_nor_carried() -> void:
	var lift := add_platform(Rect2(-500, 0, 1000, 16))
	var crowd := add_crowd()
	var id := crowd.spawn(Vector2.ZERO, Vector2(60, 0))
	await ticks(10)
	crowd.process_mode = Node.PROCESS_MODE_DISABLED
	lift.position.x += 5
	await ticks(10)
	check_equal(crowd.get_actor_position(id), Vector2(10, 0), "the position")
	crowd.process_mode = Node.PROCESS_MODE_INHERIT
	lift.position.x += 3
	await ticks()
	check_equal(crowd.get_actor_position(id), Vector2(14, 0), "the position a tick later")


func test_an_actor_that_is_put_on_a_rising_lift_rides_it() -> void:
	var lift := add_platform(Rect2(-50, 0, 100, 6), true)
	keep_moving(lift, Vector2(0, -360))
	var crowd := PlatformerCrowd2D.new()
	add_child(crowd)
	for actor in 3:
		await ticks(5)
		crowd.spawn(lift.position)
	await ticks(5)
	check_equal(Array(crowd.get_positions()).count(lift.position), 3, "those on the lift")


func test_a_crowd_goes_on_after_being_out_of_the_tree() -> void:
	var lift := add_platform(Rect2(-500, 0, 1000, 16))
	var crowd := add_crowd()
	var id := crowd.spawn(Vector2.ZERO)
	await ticks(10)
	level.remove_child(crowd)
	lift.position.x += 5
	await ticks(3)
	level.add_child(crowd)
	await ticks()
	lift.position.x += 5
	await ticks()
	check_equal(crowd.get_actor_position(id), Vector2(5, 0), "the position")


func test_a_replay_within_one_tick_gives_the_same_bytes() -> void:
	add_course()
	var lift := add_platform(Rect2(-200, -40, 190, 6), true)
	var gate := Area2D.new()
	gate.add_child(box_shape(Rect2(0, -100, 30, 100)))
	level.add_child(gate)
	var crowd := add_crowd()
	crowd.auto_step = false
	crowd.turn_at_walls = true
	crowd.watch(gate)
	populate(crowd, 200)
	var entries := record(crowd.actor_entered)
	var play := func(tick: int) -> void:
		lift.position = Vector2(1.5, -0.25) * tick
		crowd.refresh_level()
		crowd.jump(crowd.get_ids().slice(tick, tick + 3), 300.0)
		crowd.drop_through([tick * 2])
		crowd.spawn(Vector2(tick, -100))
		crowd.step(1.0 / 60.0)
	var saved: PackedByteArray
	for tick in 60:
		await ticks()
		play.call(tick)
		if tick == 30:
			saved = crowd.get_snapshot()
			entries.clear()
	var wanted := [crowd.get_snapshot(), entries.duplicate()]
	check(wanted[1].size() > 5, "few actors entered")

	entries.clear()
	lift.position = Vector2(1.5, -0.25) * 30
	check_equal(crowd.restore_snapshot(saved), OK, "the result")
	for tick in range(31, 60):
		play.call(tick)
	check([crowd.get_snapshot(), entries] == wanted, "the replay differs")


func test_the_coins_of_the_manual_are_collected() -> void:
	var docs := ProjectSettings.globalize_path("res://").path_join("../docs")
	var page := FileAccess.get_file_as_string(docs.path_join("crowds.md"))
	var script := GDScript.new()
	script.source_code = page.get_slice("```gdscript\n", 1).get_slice("```", 0)
	script.reload()
	add_floor()
	var coins: Variant = script.new()
	coins.player = add_body(Vector2(-900, 0))
	coins.bounce = 0.5
	coins.floor_friction = 0.5
	level.add_child(coins)
	coins.burst(Vector2(0, -20))
	await seconds(4.0)
	check_equal(coins.get_velocities().count(Vector2.ZERO), 200, "the coins at rest")
	coins.player.run = 600.0
	await seconds(3.0)
	check_equal([coins.collected, coins.get_count()], [200, 0], "the coins collected and left")


func test_a_crowd_may_be_stepped_between_ticks() -> void:
	add_floor()
	add_solid(Rect2(1500, -100, 20, 100))
	var crowd := add_crowd()
	crowd.auto_step = false
	var id := crowd.spawn(Vector2(0, -20), Vector2(1200, 0))
	await ticks(2)
	each_frame(crowd.step)
	await frames(90)
	check_equal(crowd.get_actor_position(id), Vector2(1493, 0), "the position")
