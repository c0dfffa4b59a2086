extends "res://tests/support/level_2d.gd"
## A crate that has come to rest on a body's head.

## The body collides with a crate on the first layer, and not with one on the third.
const EACH_LAYER := [1, 4]
const EACH_SPEED := [40.0, 200.0, -600.0]


func test_a_sleeping_crate_falls_when_its_bearer_walks_off(layer: int, speed: float) -> void:
	add_floor()
	var body = await add_standing_body()
	var crate := await _add_sleeping_crate(layer)
	body.run = speed
	await until(func() -> bool: return crate.position.y > -12, "the crate to fall", 400)
	check(absf(crate.position.x - body.position.x) > 10, "the crate fell through the body")


func test_a_sleeping_crate_falls_when_its_bearer_is_teleported(layer: int) -> void:
	add_floor()
	var body = await add_standing_body()
	var crate := await _add_sleeping_crate(layer)
	body.position.x = 300
	await ticks(60)
	check_near(crate.position.y, -8, "the crate's height", 1.0)


func test_a_sleeping_crate_follows_a_bearer_that_a_lift_lowers(layer: int) -> void:
	var lift := add_platform(Rect2(-50, 0, 100, 8))
	var body = await add_standing_body()
	var crate := await _add_sleeping_crate(layer)
	keep_moving(lift, Vector2(0, 60))
	await ticks(60)
	check_near(crate.position.y, body.position.y - BODY_SIZE.y - 8, "the crate's height", 3.0)


func test_walking_out_from_under_a_crate_is_steady(form: String, speed: float) -> void:
	add_floor()
	var body = await add_standing_body(Vector2.ZERO, form)
	var crate := await _add_sleeping_crate(1, body_height(form))
	body.run = speed
	for i in 60:
		var before: float = body.position.x
		await ticks()
		check_near(body.position.x - before, speed / 60, "the stride in tick %d" % i, 1.0)
		check_stands(body, 0)


func _add_sleeping_crate(layer: int, height := BODY_SIZE.y) -> RigidBody2D:
	var crate := RigidBody2D.new()
	crate.add_child(box_shape(Rect2(-8, -8, 16, 16)))
	crate.position.y = -height - 10
	crate.collision_layer = layer
	crate.collision_mask = LEVEL_LAYER | BODY_LAYER
	# Friction would take it along on a slow walker's head.
	crate.physics_material_override = PhysicsMaterial.new()
	crate.physics_material_override.friction = 0.0
	level.add_child(crate)
	await until(func() -> bool: return crate.sleeping, "the crate to sleep")
	return crate
