extends "res://tests/support/level_2d.gd"
## A body that several things press on at once slides where there is room, or stays between them.

const EACH_SPEED := [30.0, 60.0, 900.0]
const EACH_GAP := [0.0, 6.0]
const EACH_ONE_WAY := [false, true]
const EACH_DOOR := [0, 1]
const EACH_LEDGE := [0.5, 3.0]
const EACH_RIDE := [Vector2(0, -60), Vector2(90, -200), Vector2(-150, 0)]
const EACH_WAY := [Vector2(-90, 0), Vector2(90, 0), Vector2(0, 400)]
const EACH_CLOCK := ["before", "after", "idle"]
const EACH_CAUGHT := [1.5, 5.0]


# ##| -> B <- |##
func test_closing_doors_keep_the_body_between_them(form: String, speed: float, gap: float) -> void:
	add_floor()
	var body = await add_standing_body(Vector2.ZERO, form)
	var crushes := record(body.crushed)
	var doors := _add_doors()
	for i in 50:
		_close(doors, minf(i * speed / 60, 20 - gap / 2))
		await ticks()
		check_at(body, Vector2.ZERO)
	check_equal(crushes.size(), 1, "the number of crushes")


func test_a_crushed_body_comes_out_on_the_side_that_opens(form: String, door: int) -> void:
	add_floor()
	var body = await add_standing_body(Vector2.ZERO, form)
	var doors := _add_doors()
	for i in 18:
		_close(doors, i)
		await ticks()
	doors[door].free()
	await ticks(3)
	check_at(body, Vector2(4 if door == 1 else -4, 0))


func test_a_press_that_stops_on_the_floor_does_not_put_the_body_on_top(form: String) -> void:
	add_floor()
	var body = await add_standing_body(Vector2.ZERO, form)
	var crushes := record(body.crushed)
	var press := add_platform(Rect2(-60, -44, 120, 4))
	for i in 30:
		press.position.y = minf(i * 2, 40)
		await ticks()
		check_at(body, Vector2.ZERO)
	check_equal(crushes, [[press]], "the crushes")


func test_a_thin_press_that_passes_in_one_tick_crushes(form: String) -> void:
	add_floor()
	var press := add_platform(Rect2(-60, -44, 120, 2))
	var body = await add_standing_body(Vector2.ZERO, form)
	var crushes := record(body.crushed)
	press.position.y = 60
	await ticks(2)
	check_at(body, Vector2.ZERO)
	check_equal(crushes, [[press]], "the crushes")


func test_a_fast_ram_does_not_drive_a_body_through_a_slow_wall(form: String) -> void:
	add_floor()
	var body = await add_standing_body(Vector2.ZERO, form)
	var crushes := record(body.crushed)
	var wall := add_platform(Rect2(9, -70, 1, 70))
	var ram := add_platform(Rect2(-220, -70, 200, 70))
	await ticks(2)
	keep_moving(wall, Vector2(-6, 0))
	keep_moving(ram, Vector2(1500, 0))
	await ticks(5)
	check_between(body.position.x, 0, 2, "x")
	check_equal(crushes.size(), 1, "the number of crushes")


func test_a_press_that_catches_only_a_corner_slips_the_body_out(caught: float) -> void:
	add_floor()
	var body = await add_standing_body()
	var crushes := record(body.crushed)
	keep_moving(add_platform(Rect2(7 - caught, -80, 60, 45)), Vector2(0, 120))
	await ticks(12)
	check_at(body, Vector2(-caught if caught < 2 else 0.0, 0))
	check_equal(crushes.size(), int(caught > 2), "the number of crushes")


# (  ) -> B __/
func test_a_boulder_pushes_a_body_up_a_ramp(view: String, form: String) -> void:
	use_view(view)
	add_floor()
	add_polygon([Vector2(20, 0), Vector2(420, -100), Vector2(420, 0)])
	var body = await add_standing_body(Vector2.ZERO, form)
	var crushes := record(body.crushed)
	var boulder := add_platform(Rect2(-61, -41, 2, 2))
	boulder.get_child(0).shape = CircleShape2D.new()
	boulder.get_child(0).shape.radius = 40
	keep_moving(boulder, Vector2(120, 0))
	await ticks(45)
	check(body.position.x > 65, "pushed only to %s" % body.position)
	check_equal(crushes, [], "the crushes")


func test_a_slanted_press_squeezes_a_body_out_sideways(form: String, speed: float) -> void:
	add_floor()
	var body = await add_standing_body(Vector2.ZERO, form)
	var crushes := record(body.crushed)
	var press := add_polygon([Vector2(-60, -10), Vector2(30, -60), Vector2(-60, -60)])
	await ticks(2)
	for i in 24:
		press.position.y = minf(i * speed / 60, 30)
		await ticks()
		check_stands(body, 0)
	check_equal(crushes, [], "the crushes")
	check(speed < 100 or body.position.x > 2, "squeezed only to %s" % body.position)


func test_a_wall_pushes_a_body_over_a_low_ledge(form: String, ledge: float) -> void:
	add_floor()
	add_solid(Rect2(20, -ledge, 200, ledge))
	var body = await add_standing_body(Vector2.ZERO, form)
	var crushes := record(body.crushed)
	keep_moving(add_platform(Rect2(-17, -90, 10, 90)), Vector2(120, 0))
	await ticks(30)
	check_at(body, Vector2(60, -ledge))
	check_equal(crushes, [], "the crushes")


func test_a_wall_pushes_a_body_over_seams(form: String, speed: float) -> void:
	for i in 60:
		add_solid(Rect2(i * 8 - 17, 0, 8, 8))
	var body = await add_standing_body(Vector2.ZERO, form)
	var wall := add_platform(Rect2(-17, -90, 10, 90))
	keep_moving(wall, Vector2(speed, 5))
	for i in 20:
		await ticks()
		check_at(body, Vector2(wall.position.x, 0))


# #\ B /#
# ##\ /##
func test_a_hopper_takes_along_what_is_wedged_in_it(form: String, ride: Vector2) -> void:
	var hopper := add_polygon(
		[Vector2(-30, -20), Vector2(0, 40), Vector2(30, -20), Vector2(30, 48), Vector2(-30, 48)]
	)
	var body = add_body(Vector2.ZERO, form)
	var crushes := record(body.crushed)
	await ticks(30)
	var rest: Vector2 = body.position
	keep_moving(hopper, ride)
	await ticks(60)
	check_near(body.position - hopper.position, rest, "the place in the hopper", 0.5)
	check_equal(crushes, [], "the crushes")


func test_a_one_way_lift_does_not_crush_under_a_sliding_ceiling(form: String) -> void:
	var lift := add_platform(Rect2(-50, 0, 100, 4), true)
	var ceiling := add_platform(Rect2(-100, -body_height(form) - 26, 200, 16))
	var body = await add_standing_body(Vector2.ZERO, form)
	var crushes := record(body.crushed)
	keep_moving(lift, Vector2(0, -60))
	keep_moving(ceiling, Vector2(30, 0))
	for i in 25:
		await ticks()
		check(body.position.y >= -10 - exact, "was forced to %s" % body.position)
	check_equal(crushes, [], "the crushes")


func test_a_rider_slides_round_a_slanted_overhang(form: String, one_way: bool) -> void:
	add_polygon([Vector2(-60, -60), Vector2(-20, -60), Vector2(0, -80), Vector2(-60, -140)])
	var lift := add_platform(Rect2(-60, 0, 160, 8), one_way)
	var body = await add_standing_body(Vector2(-6, 0), form)
	var crushes := record(body.crushed)
	keep_moving(lift, Vector2(0, -100))
	for i in 60:
		await ticks()
		check_stands(body, lift.position.y)
	check_near(body.position.x, 7, "x", 0.1)
	check_equal(crushes, [], "the crushes")


func test_a_push_is_a_contact(form: String, way: Vector2, clock: String) -> void:
	var body = add_body(Vector2.ZERO, form)
	body.gravity = 0.0
	var pusher := add_platform(Rect2(Vector2(-20, -30) - way.normalized() * 40, Vector2(40, 40)))
	var entries := record(body.wall_entered if way.y == 0 else body.ceiling_entered)
	await ticks(2)
	if clock == "idle":
		each_frame(func(delta: float) -> void: pusher.position += way * delta)
	else:
		move_child(keep_moving(pusher, way), 0 if clock == "before" else -1)
	await ticks(20)
	for i in 10:
		await ticks()
		check_equal(_colliders(body), [pusher], "the colliders")
		check_equal([body.is_on_wall(), body.is_on_ceiling()], [way.y == 0, way.y > 0], "the flags")
	check_near(body.get_slide_collision(0).get_normal(), way.normalized(), "the normal")
	check_equal(entries.size(), 1, "the number of signals")


func test_a_pusher_is_listed_beside_a_wall_that_the_body_runs_into() -> void:
	var ground := add_floor()
	var wall := add_solid(Rect2(12, -70, 10, 70))
	var pusher := add_platform(Rect2(-17, -70, 10, 69))
	var body = await add_standing_body()
	pusher.position.x = 2
	body.run = 600.0
	await ticks()
	for touched: Node in [ground, wall, pusher]:
		check(touched in _colliders(body), "%s is not listed" % touched)


func _colliders(body: Variant) -> Array:
	var collider := func(index: int) -> Object:
		return body.get_slide_collision(index).get_collider()
	return range(body.get_slide_collision_count()).map(collider)


func _add_doors() -> Array[AnimatableBody2D]:
	return [add_platform(Rect2(-36, -64, 16, 64)), add_platform(Rect2(20, -64, 16, 64))]


func _close(doors: Array[AnimatableBody2D], by: float) -> void:
	doors[0].position.x = by
	doors[1].position.x = -by
