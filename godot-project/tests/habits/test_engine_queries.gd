extends "res://tests/support/moving_platforms.gd"
## The engine's rays, casts and areas beside a body, whose node is a hair clear of what it touches.

## Where the level is, and the widest that the gap may be there.
const EACH_PLACE := [
	[Vector2.ZERO, 0.001],
	[Vector2(700.3, -900.7), 0.001],
	[Vector2(-3000, 4000), 0.001],
	[Vector2(20000, -40000), 0.01],
	[Vector2(300000, 100000), 0.08],
]
const EACH_GRADE := [0.0, 0.3, 1.0]
const EACH_TURN := ["upright", "mirrored", "up is down", "up is right", "up is left"]


func _init() -> void:
	super()
	safe_margin = 0.08


func test_queries_tell_the_body_from_the_floor_and_the_wall(
	turn: String, form: String, place: Array
) -> void:
	use_view(turn)
	level.position = place[0]
	var solids := [add_floor(), add_solid(Rect2(27, -64, 32, 64))]
	var body = await add_standing_body(Vector2.ZERO, form)
	var rays := [
		_add_ray(body, Vector2.ZERO, Vector2.DOWN), _add_ray(body, Vector2(7, -7), Vector2.RIGHT)
	]
	var overlaps := _add_overlap_queries(body)
	body.run = 240.0
	await ticks(8)
	var rest: Vector2 = body.position
	check_near(rest, Vector2(20, 0), "the position", place[1])
	for run: float in [240.0, 0.0, 0.0, 0.0]:
		body.run = run
		await ticks(2)
		check_equal(body.position, rest, "the position")
		check_equal(rays.map(func(ray): return ray.get_collider()), solids, "what the rays find")
		check_equal(overlaps.call(), [], "what overlaps")


#      ####
#   B->####
#
# #########
func test_a_body_that_ducks_at_a_lintel_has_room_to_stand_up(turn: String) -> void:
	use_view(turn)
	add_floor()
	add_solid(Rect2(27, -64, 32, 44))
	var body = await add_standing_body()
	body.run = 240.0
	await ticks(8)
	body.run = 0.0
	var own: CollisionShape2D = body.get_child(0)
	own.shape.size.y = 14
	own.position.y = -7
	var overlaps := _add_overlap_queries(body)
	for i in 3:
		await ticks(2)
		check_equal(overlaps.call(), [], "what overlaps")
	body.run = -60.0
	await ticks(10)
	check_equal(body.position.x, 10, "x, away from the lintel")


func test_a_hurtbox_is_clear_of_a_slope_all_the_way(
	form: String, grade: float, place: Array
) -> void:
	level.position = place[0]
	add_polygon([Vector2(-200, 200 * grade), Vector2(200, -200 * grade), Vector2(200, 300)])
	var body = await add_standing_body(Vector2(0, -9), form)
	var overlaps := _add_overlap_queries(body)
	for run: float in [0.0, 130.0, -170.0]:
		body.run = run
		for i in 10:
			await ticks()
			check_equal(overlaps.call(), [], "what overlaps at %s" % body.position)


func test_a_ray_from_the_head_finds_the_ceiling_in_the_tick_of_a_bump(form: String) -> void:
	var ceiling := add_solid(Rect2(-50, -60, 100, 10))
	var body = add_body(Vector2.ZERO, form)
	var ray := _add_ray(body, Vector2(0, -body_height(form)), Vector2.UP)
	body.pace = Vector2(0, -400)
	await until(func() -> bool: return body.is_on_ceiling(), "the bump")
	ray.force_raycast_update()
	check_equal(ray.get_collider(), ceiling, "what the ray finds")


func test_a_ray_from_the_feet_finds_tiles_and_one_ways(form: String, ledge: String) -> void:
	add_ledge(ledge)
	var body = await add_standing_body(Vector2(3, 0), form)
	var ray := _add_ray(body, Vector2.ZERO, Vector2.DOWN)
	await ticks(2)
	check(ray.is_colliding(), "the ray finds no floor")
	body.position.y += 1
	await ticks(10)
	check(body.position.y > 10, "a pixel down did not drop")


func test_each_of_a_stack_finds_the_one_below_and_none_is_far_off() -> void:
	var below: Array = [add_floor()]
	for i in 6:
		var body = add_body(Vector2(0, -BODY_SIZE.y * i))
		body.collision_mask |= BODY_LAYER
		below.append(body)
	await ticks(5)
	for i in 6:
		var ray := _add_ray(below[i + 1], Vector2.ZERO, Vector2.DOWN)
		ray.collision_mask |= BODY_LAYER
		ray.force_raycast_update()
		check_equal(ray.get_collider(), below[i], "what ray %d finds" % i)
		check_near(below[i + 1].position, Vector2(0, -BODY_SIZE.y * i), "position %d" % i)


func test_the_gap_on_a_lift_is_steady(driver: String) -> void:
	var lift := add_carrier("animatable")
	var start := prepare_swing(lift, driver)
	var body = await add_standing_body()
	start.call()
	for i in 40:
		await frames()
		var gap: float = lift.global_position.y - body.global_position.y
		check_between(gap, 0.0004, 0.0006, "the gap in frame %d" % i)


func test_snapshots_are_the_same_with_and_without_the_gap() -> void:
	add_floor()
	add_solid(Rect2(47, -64, 32, 64))
	add_polygon([Vector2(-10, 0), Vector2(-90, -50), Vector2(-90, 0)])
	var pairs := []
	for i in 2:
		safe_margin = 0.08 * i
		var pair := [add_body(Vector2.ZERO), add_body(Vector2(1, -BODY_SIZE.y))]
		for body: Variant in pair:
			body.collision_layer = 4 << i
			body.collision_mask |= 4 << i
		pairs.append(pair)
	for tick in 120:
		for pair: Array in pairs:
			pair[0].run = 150.0 if tick < 40 else -110.0
			pair[0].position.x = pair[0].position.x - (2 if tick == 30 else 0)
			pair[1].position.y -= 5 if tick == 50 else 0
		await ticks()
		for i in 2:
			check_equal(pairs[1][i].get_snapshot(), pairs[0][i].get_snapshot(), "tick %d" % tick)


func test_a_restore_puts_the_node_back_with_its_gap() -> void:
	add_floor()
	add_solid(Rect2(27, -64, 32, 64))
	var body = await add_standing_body()
	body.run = 300.0
	await ticks(8)
	var saved := [body.get_snapshot(), body.position]
	body.run = -300.0
	await ticks(3)
	body.restore_snapshot(saved[0])
	check_equal([body.get_snapshot(), body.position], saved, "the snapshot and the position")


func test_safe_margin_bounds_the_gap() -> void:
	add_floor()
	var body = await add_standing_body()
	for margin: float in [0.0, 1.0 / 8192, 5.0]:
		body.safe_margin = margin
		await ticks()
		check_equal(body.position, Vector2(0, -minf(margin, 1.0 / 2048)), "the position")
	check_refuses(body, "safe_margin", 0.5, -1.0)


func _add_ray(body: Node2D, from: Vector2, toward: Vector2) -> RayCast2D:
	var ray := RayCast2D.new()
	ray.position = from
	ray.target_position = toward * 4
	body.add_child(ray)
	return ray


## Gives the body a hurtbox and a headroom cast of its own shape. The result lists those that hit.
func _add_overlap_queries(body: Node2D) -> Callable:
	var own: CollisionShape2D = body.get_child(0)
	var hurtbox := Area2D.new()
	hurtbox.add_child(own.duplicate())
	body.add_child(hurtbox)
	var cast := ShapeCast2D.new()
	cast.shape = own.shape
	cast.position = own.position
	cast.target_position = Vector2(0, -12)
	body.add_child(cast)
	return func() -> Array:
		var hits := ["the hurtbox"] if hurtbox.has_overlapping_bodies() else []
		return hits + (["the cast"] if cast.is_colliding() else [])
