extends "res://tests/support/level_2d.gd"
## A body's mask is taken off during the physics server's step. Nothing else may be able to tell.

const PICKUP_LAYER := 4

const EACH_GROUND := ["node", "tiles"]
const EACH_TICK_RATE := [60, 180]
const EACH_CRATE_LAYER := [LEVEL_LAYER, PICKUP_LAYER]
const EACH_ARRIVAL := ["before the body", "after the body", "deep in a large tree"]
const EACH_MODE := ["rigid", "frozen", "kinematic"]


func test_a_running_body_gives_the_server_no_pairs(ground: String) -> void:
	if ground == "node":
		add_floor()
	else:
		Tiles.paint(add_tile_layer(), Rect2i(-2, 0, 100, 1))
	# A body that enters the tree near the floor is paired with it then.
	var body = add_body(Vector2(0, -250))
	body.run = 300
	await until(func() -> bool: return body.is_on_floor(), "the body to land")
	for i in 120:
		await ticks()
		check_equal(_pairs(), 0, "the count of pairs in tick %d" % i)
	check_stands(body, 0)


## If this failed, the test above would prove nothing.
func test_the_engine_s_own_body_gives_it_pairs() -> void:
	add_floor()
	body_class = "CharacterBody2D"
	var body = await add_standing_body()
	body.run = 300
	await ticks(5)
	check(_pairs() > 0, "the server made no pair")


func test_bodies_in_two_worlds_give_it_none_either() -> void:
	var first = add_body(Vector2(0, -250))
	first.reparent(self)
	first.run = 300
	add_floor().reparent(self)
	await ticks(2)
	var viewport := SubViewport.new()
	viewport.world_2d = World2D.new()
	add_child(viewport)
	level.reparent(viewport)
	await test_a_running_body_gives_the_server_no_pairs("node")


func test_scripts_never_see_the_mask_off(tick_rate: int) -> void:
	Engine.physics_ticks_per_second = tick_rate
	add_floor()
	var body = await add_standing_body()
	body.run = 200
	var seen := {}
	var look := func(moment: String) -> void:
		seen[moment] = true
		var mask := PhysicsServer2D.body_get_collision_mask(body.get_rid())
		check_equal(mask, LEVEL_LAYER, "the mask " + moment)
		check(body.test_move(body.global_transform, Vector2(0, 4)), "no floor " + moment)
	var gate := _add_area(Rect2(30, -40, 10, 40))
	gate.body_entered.connect(look.bind("in an area's signal").unbind(1))
	var follower := add_platform(Rect2(0, -500, 10, 10), false, true)
	var on_state := look.bind("in a state callback").unbind(1)
	PhysicsServer2D.body_set_state_sync_callback(follower.get_rid(), on_state)
	keep_moving(follower, Vector2.RIGHT)
	each_frame(look.bind("in an idle frame").unbind(1))
	for i in 60:
		await get_tree().physics_frame
		look.call("at the start of a tick")
		var doomed := Node.new()
		add_child(doomed)
		doomed.tree_exiting.connect(func() -> void: look.call_deferred("last before the step"))
		doomed.queue_free()
		await get_tree().process_frame
		look.call("at the start of a frame")
	check_equal(seen.size(), 6, "the count of moments")


func test_a_mask_that_a_script_sets_stays_set() -> void:
	add_floor()
	var body = await add_standing_body()
	body.run = 100
	for mask: int in [1, 5, 0xFFFFFFFD, 1]:
		body.collision_mask = mask
		await ticks(2)
		check_equal(PhysicsServer2D.body_get_collision_mask(body.get_rid()), mask, "the mask")


func test_an_area_sees_the_body_come_and_go() -> void:
	add_floor()
	var gate := _add_area(Rect2(40, -40, 20, 40))
	var entries := record(gate.body_entered)
	var exits := record(gate.body_exited)
	var body = await add_standing_body()
	body.run = 200
	await ticks(40)
	check_equal([entries, exits], [[[body]], [[body]]], "what the area saw")


func test_the_body_pushes_a_rigid_body_that_it_does_not_collide_with() -> void:
	add_floor()
	var crate := _add_crate(PICKUP_LAYER, LEVEL_LAYER | BODY_LAYER)
	var body = await add_standing_body()
	body.run = 100
	await ticks(60)
	check(crate.position.x > 90, "the crate is only at %s" % crate.position)


## Here only the body's own mask makes the pair.
func test_a_contact_monitor_hears_of_the_body(mode: String) -> void:
	add_floor()
	var monitor: PhysicsBody2D
	if mode == "kinematic":
		monitor = add_platform(Rect2(40, -20, 20, 20))
	else:
		monitor = _add_crate(LEVEL_LAYER, LEVEL_LAYER)
		monitor.freeze = mode == "frozen"
	PhysicsServer2D.body_set_max_contacts_reported(monitor.get_rid(), 8)
	var body = await add_standing_body()
	body.run = 100
	# The engine reports overlaps, and the body's own move only ever touches.
	each_tick(func(_delta: float) -> void: body.position.x += 1)
	var state := PhysicsServer2D.body_get_direct_state(monitor.get_rid())
	var is_heard := func() -> bool:
		return body in range(state.get_contact_count()).map(state.get_contact_collider_object)
	await until(is_heard, "the contact to be reported", 60)


func test_a_crate_sleeps_on_while_the_body_hops_beside_it(
	crate_layer: int, arrival: String
) -> void:
	add_floor()
	var body: Variant
	if arrival == "after the body":
		body = await add_standing_body()
	var crate := _add_crate(crate_layer, LEVEL_LAYER | BODY_LAYER)
	crate.position.x = BODY_SIZE.x / 2 + 10.5
	if arrival == "deep in a large tree":
		for i in 5000:
			level.add_child(Node.new())
	await until(func() -> bool: return crate.sleeping, "the crate to sleep")
	if body == null:
		body = await add_standing_body()
		await until(func() -> bool: return crate.sleeping, "the crate to sleep again")
	var changes := record(crate.sleeping_state_changed)
	for i in 60:
		if body.is_on_floor():
			body.velocity.y = -150
		await ticks()
	check_equal(changes.size(), 0, "the count of times that it woke or slept")


func test_a_shot_that_is_fired_after_the_move_hears_of_the_body() -> void:
	add_floor()
	var body = await add_standing_body()
	body.collision_mask |= PICKUP_LAYER
	body.run = 100
	await ticks(15)
	var shot := _add_crate(PICKUP_LAYER, 0)
	level.remove_child(shot)
	shot.position = body.position + Vector2(0, -25)
	shot.linear_velocity = Vector2(1500, 0)
	shot.contact_monitor = true
	shot.max_contacts_reported = 4
	var hits := record(shot.body_entered)
	body.after_move = level.add_child.bind(shot)
	await ticks()
	body.after_move = Callable()
	await ticks(5)
	check_equal(hits, [[body]], "what the shot hit")


func test_masks_come_off_again_once_the_last_rigid_body_has_gone() -> void:
	var crate := _add_crate(PICKUP_LAYER, 0)
	add_body(Vector2(0, 500))
	await ticks(3)
	crate.free()
	await test_a_running_body_gives_the_server_no_pairs("tiles")


func test_a_call_from_another_thread_never_sees_the_mask_off() -> void:
	add_floor()
	var body = await add_standing_body()
	body.run = 50
	var masks := {}
	var look := func() -> void:
		masks[PhysicsServer2D.body_get_collision_mask(body.get_rid())] = true
	var stop := Semaphore.new()
	var caller := Thread.new()
	caller.start(
		func() -> void:
			while not stop.try_wait():
				look.call_deferred()
				OS.delay_usec(20)
	)
	await ticks(2000)
	stop.post()
	caller.wait_to_finish()
	await ticks()
	check_equal(masks.keys(), [LEVEL_LAYER], "the masks that were seen")


func test_the_mask_is_back_after_a_pause_and_after_a_world_is_freed() -> void:
	var viewport := SubViewport.new()
	viewport.world_2d = World2D.new()
	add_child(viewport)
	add_body(Vector2.ZERO).reparent(viewport)
	var body = add_body(Vector2.ZERO)
	for interruption: Callable in [get_tree().set_pause.bind(true), viewport.free]:
		await ticks(3)
		interruption.call_deferred()
		for i in 6:
			await get_tree().process_frame
			check_equal(PhysicsServer2D.body_get_collision_mask(body.get_rid()), 1, "the mask")
			get_tree().paused = get_tree().paused and i < 3


func test_a_body_may_be_freed_after_its_move() -> void:
	add_floor()
	var survivor = await add_standing_body(Vector2(50, 0))
	var body = await add_standing_body()
	survivor.run = 100
	body.run = 100
	body.after_move = body.queue_free
	await ticks(3)
	check(not is_instance_valid(body), "the body was not freed")
	check_equal(PhysicsServer2D.body_get_collision_mask(survivor.get_rid()), 1, "the other's mask")


func _pairs() -> int:
	return PhysicsServer2D.get_process_info(PhysicsServer2D.INFO_COLLISION_PAIRS)


func _add_area(rect: Rect2) -> Area2D:
	var area := Area2D.new()
	area.collision_mask = BODY_LAYER
	area.add_child(box_shape(rect))
	level.add_child(area)
	return area


func _add_crate(layers: int, mask: int) -> RigidBody2D:
	var crate := RigidBody2D.new()
	crate.add_child(box_shape(Rect2(-10, -10, 20, 20)))
	crate.position = Vector2(50, -10)
	crate.collision_layer = layers
	crate.collision_mask = mask
	level.add_child(crate)
	return crate
