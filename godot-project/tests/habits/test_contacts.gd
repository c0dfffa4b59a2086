extends "res://tests/support/level_2d.gd"
## The flags and speeds that scripts build jumps, wall jumps and bounces on.

const EACH_SIDE := [1.0, -1.0]
const EACH_ROUNDING := ["round", "floor", "ceil"]
const EACH_LIFT_SPEED := [-37.0, 0.0, 53.0]


func _init() -> void:
	super()
	safe_margin = 0.08


func test_a_wall_jump_works_after_the_stick_is_let_go(
	view: String, form: String, side: float
) -> void:
	use_view(view)
	var wall := add_solid(Rect2(20 * side - 10, -400, 20, 800))
	var body = add_body(Vector2(0, -300), form)
	var entries := record(body.wall_entered)
	body.run = 100.0 * side
	await ticks(5)
	body.run = 0.0
	for i in 15:
		await ticks()
		check(body.is_on_wall_only(), "not on the wall in tick %d" % i)
	check_equal(body.get_last_slide_collision().get_collider(), wall, "the collider")
	check_equal(entries.size(), 1, "the number of entries")
	body.run = -100.0 * side
	await ticks()
	check(not body.is_on_wall(), "still on the wall")


func test_a_fall_is_never_stopped_without_a_floor(form: String) -> void:
	add_solid(Rect2(-200, 0, 200, 32))
	var bodies := []
	for i in 40:
		bodies.append(add_body(Vector2(-40 + i * 0.5, -32), form))
		bodies[i].run = 500.0
		bodies[i].pace = Vector2(0, 500)
	for i in 8:
		await ticks()
		for body: Variant in bodies:
			check(body.velocity.y > 0 or body.is_on_floor(), "stopped at %s" % body.position)


func test_a_body_jumps_out_of_a_steep_notch(view: String, form: String) -> void:
	use_view(view)
	add_polygon([Vector2(0, 0), Vector2(20, -40), Vector2(20, 0)])
	add_polygon([Vector2(0, 0), Vector2(-20, 0), Vector2(-20, -40)])
	var body = add_body(Vector2(4, -40), form)
	await ticks(40)
	body.buffer_jump()
	check(body.is_on_floor() and body.consume_jump(), "no floor at %s" % body.position)
	body.pace = Vector2(0, -400)
	await ticks(10)
	check(body.position.y < -40, "stuck at %s" % body.position)


func test_a_bounce_leaves_a_slope(view: String) -> void:
	use_view(view)
	add_polygon([Vector2(-200, 200), Vector2(200, -200), Vector2(200, 200)])
	var body = add_body(Vector2(0, -60), "circle")
	body.run = NAN
	var asked := [Vector2.ZERO]
	body.before_move = func() -> void: asked[0] = body.velocity
	await until(func() -> bool: return body.is_on_floor(), "the landing")
	body.velocity = asked[0].bounce(body.get_last_slide_collision().get_normal())
	await ticks(15)
	check(body.position.x + body.position.y < -40, "stays on the slope at %s" % body.position)


func test_a_rounded_rider_stays_on_a_one_way_until_it_is_nudged(
	rounding: String, lift_speed: float
) -> void:
	var lift := add_platform(Rect2(-90, 100, 180, 8), true)
	var body = await add_standing_body(Vector2(0, 100))
	keep_moving(lift, Vector2(0, lift_speed))
	body.after_move = func() -> void:
		body.position = Callable.create(body.position, rounding).call()
	body.run = 70.0
	var exits := record(body.floor_exited)
	await ticks(40)
	check_equal(exits, [], "the exits from the floor")
	check_near(body.position.y, lift.position.y + 100, "the height of the feet", 1.01)
	body.position.y += 1 if lift_speed == 0 else 2
	await ticks(25)
	check(body.position.y > lift.position.y + 120, "still rides at %s" % body.position)
