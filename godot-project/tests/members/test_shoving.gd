extends "res://tests/support/level_2d.gd"
## `shove_speed` and `shovable`. Crates are 16 px square, and the shover is 14 px wide.

const SHOVE := 60.0
const CRATE := Vector2(16, 16)
const EACH_ORDER := ["shover first", "crates first"]
const EACH_LOAD := ["box", "tall box", "heavy box", "ball", "three boxes"]
const EACH_GROUND := ["uphill", "downhill", "lift"]
const EACH_COUNT := [1, 3]
const EACH_ENDING := ["stops", "is freed"]

var shover: Variant


func test_a_row_goes_at_the_full_speed(view: String, order: String) -> void:
	use_view(view)
	add_floor()
	_add_shover("capsule")
	var row := [_add_crate(Vector2(20, -0.5)), _add_crate(Vector2(40, -0.5))]
	if order == "crates first":
		level.move_child(shover, -1)
	await _check_steady(row[1], 0.3)
	check_near(row[0].position.x - shover.position.x, 15.0, "the first crate's lead", 0.02)
	check_near(row[1].position.x - shover.position.x, 31.0, "the second crate's lead", 0.02)
	check_equal(shover.get_last_slide_collision().get_collider(), row[0], "the collider")


func test_a_motor_shoves_at_the_full_speed(rate: int) -> void:
	Engine.physics_ticks_per_second = rate
	add_floor()
	shover = PlatformerBody2D.new()
	shover.add_child(body_shape("box"))
	shover.shove_speed = SHOVE
	var motor := PlatformerMotor2D.new()
	motor.read_input = false
	motor.move_input = 1.0
	shover.add_child(motor)
	level.add_child(shover)
	await _check_steady(_add_crate(Vector2(20, -0.5)), 0.01)


func test_a_crate_is_shoved_on(ground: String, order: String) -> void:
	var deck := _add_ground(ground)
	_add_shover("box", Vector2(0, -4))
	var load_body: Node2D = _add_crate(Vector2(20, -12))
	if order == "crates first":
		level.move_child(shover, -1)
	await _check_steady(load_body, 0.01, deck)


func test_a_crate_needs_no_script() -> void:
	add_floor()
	_add_shover()
	await ticks(2)
	var crates := [PlatformerBody2D.new(), PlatformerBody2D.new()]
	crates[0].shovable = true
	for index in 2:
		crates[index].add_child(body_shape("box", CRATE))
		level.add_child(crates[index])
		crates[index].position.x = 30 + 20 * index
	await seconds(0.5)
	check_near(crates[0].position.x, 34.0, "the crate before one that is not shovable", 0.01)
	crates[1].shovable = true
	await _check_steady(crates[1], 0.01)


func test_a_rigid_body_goes_at_the_full_speed(load: String, rate: int) -> void:
	Engine.physics_ticks_per_second = rate
	add_floor()
	_add_shover()
	var rigid := _add_rigid(Vector2(30, 0), load)
	if load == "three boxes":
		_add_rigid(Vector2(46.5, 0), load)
		_add_rigid(Vector2(63, 0), load)
	await _check_steady(rigid, 1.5)
	if load != "ball":
		check_near(rigid.rotation, 0.0, "the box's tilt", 0.05)


func test_a_rigid_body_is_shoved_on(ground: String) -> void:
	var deck := _add_ground(ground)
	_add_shover("box", Vector2(0, -4))
	await _check_steady(_add_rigid(Vector2(30, -14), "box"), 3.0, deck)


func test_a_crate_shoves_a_rigid_body() -> void:
	add_floor()
	_add_shover()
	_add_crate(Vector2(20, -0.5))
	await _check_steady(_add_rigid(Vector2(45, 0), "box"), 1.5)


func test_rigid_bodies_rest_against_a_wall(count: int, rate: int) -> void:
	Engine.physics_ticks_per_second = rate
	add_floor()
	add_solid(Rect2(44 + 16 * count, -50, 20, 50))
	_add_shover()
	var rigid := _add_rigid(Vector2(30, 0), "box")
	for index in range(1, count):
		_add_rigid(Vector2(30 + 17 * index, 0), "box")
	await seconds(1.0)
	for tick in 60:
		await ticks()
		check_near(rigid.position, Vector2(52, -8), "the box", 0.5 * count)
		check(shover.is_shoving() and shover.is_on_floor(), "it let go in tick %d" % tick)


func test_a_rigid_body_gets_its_friction_back(ending: String) -> void:
	add_floor()
	_add_shover()
	var rigid := _add_rigid(Vector2(30, 0), "box")
	var freed := _add_rigid(Vector2(30, -16), "box")
	await seconds(0.5)
	freed.free()
	if ending == "stops":
		shover.run = 0.0
	else:
		shover.free()
	await seconds(0.3)
	var friction := PhysicsServer2D.BODY_PARAM_FRICTION
	check_equal(PhysicsServer2D.body_get_param(rigid.get_rid(), friction), 1.0, "the friction")
	check_near(rigid.linear_velocity.x, 0.0, "the speed", 0.5)


func test_shoving_replays_to_the_same_bytes() -> void:
	add_floor()
	_add_shover()
	var all := [_add_crate(Vector2(20, -0.5)), shover, _add_crate(Vector2(40, -0.5))]
	await ticks(8)
	var take := func() -> Array: return all.map(func(body): return body.get_snapshot())
	var start: Array = take.call()
	await ticks(30)
	var end: Array = take.call()
	for index in all.size():
		all[index].restore_snapshot(start[index])
	check(shover.is_shoving(), "the restored body is not shoving")
	for tick in 30:
		for body in [shover, all[0], all[2]]:
			body.velocity = Vector2(body.run, body.velocity.y + GRAVITY / 60.0)
			body.move_and_resolve(get_physics_process_delta_time())
	check_equal(take.call(), end, "the snapshots")


func test_it_is_off_by_default_and_refuses_a_bad_speed() -> void:
	add_floor()
	var body: Variant = add_body(Vector2.ZERO)
	body.run = 200.0
	check(not body.shovable, "a body is shovable by default")
	var loads := [_add_crate(Vector2(20, 0))]
	await ticks(30)
	check_at(loads[0], Vector2(20, 0))
	check_refuses(body, "shove_speed", 30.0, -1.0)


## After a second to get going, the load keeps the speed for another, and no contact changes.
func _check_steady(load_body: Node2D, within: float, deck: Node2D = null) -> void:
	await seconds(1.0)
	var changes := [record(shover.wall_entered), record(shover.floor_exited)]
	var place := func() -> float: return load_body.position.x - (deck.position.x if deck else 0.0)
	var start: float = place.call()
	var lapses := 0
	for tick in Engine.physics_ticks_per_second:
		await ticks()
		lapses += int(not (shover.is_shoving() and shover.is_on_wall()))
	check_near(place.call() - start, SHOVE, "the distance in a second", within)
	check_equal(lapses, 0, "the ticks with no contact")
	check_equal(changes, [[], []], "the signals")


func _add_ground(ground: String) -> Node2D:
	if ground == "lift":
		var lift := add_platform(Rect2(-100, 0, 600, 16))
		keep_moving(lift, Vector2(-25, -30))
		return lift
	var rise := -100.0 if ground == "uphill" else 100.0
	return add_polygon([Vector2(-300, -rise), Vector2(300, rise), Vector2(0, 400)])


func _add_shover(form := "box", feet := Vector2(0, -0.5)) -> void:
	shover = add_body(feet, form)
	shover.run = 200.0
	shover.shove_speed = SHOVE


func _add_crate(feet: Vector2) -> Variant:
	var body: Variant = add_body(feet, "box", CRATE)
	body.collision_layer = LEVEL_LAYER
	body.shovable = true
	return body


func _add_rigid(feet: Vector2, load: String) -> RigidBody2D:
	var size := Vector2(16, 32) if load == "tall box" else CRATE
	var rigid := RigidBody2D.new()
	var shape := body_shape("circle" if load == "ball" else "box", size)
	shape.position = Vector2.ZERO
	rigid.add_child(shape)
	rigid.mass = 50.0 if load == "heavy box" else 1.0
	rigid.collision_mask = LEVEL_LAYER | BODY_LAYER
	rigid.position = feet - Vector2(0, size.y / 2)
	level.add_child(rigid)
	return rigid
