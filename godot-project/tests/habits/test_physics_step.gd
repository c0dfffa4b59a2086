extends "res://tests/support/level_2d.gd"
## To areas and rigid bodies, a body is an ordinary kinematic one.

const PICKUP_LAYER := 4

const EACH_CRATE_LAYER := [LEVEL_LAYER, PICKUP_LAYER]
const EACH_ARRIVAL := ["before the body", "after the body", "deep in a large tree"]
const EACH_MODE := ["rigid", "frozen", "kinematic"]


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


func test_a_body_may_be_freed_after_its_move() -> void:
	add_floor()
	var survivor = await add_standing_body(Vector2(50, 0))
	var body = await add_standing_body()
	survivor.run = 100
	body.run = 100
	body.after_move = body.queue_free
	await ticks(3)
	check(not is_instance_valid(body), "the body was not freed")
	check_at(survivor, Vector2(55, 0))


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
