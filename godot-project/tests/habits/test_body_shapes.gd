extends "res://tests/support/level_2d.gd"
## A body collides as the shapes that it has.

const EACH_ROUND_FORM := ["capsule", "circle"]
const EACH_OFFSET := [Vector2(11, 3), Vector2(-40.5, -25.25)]
const EACH_QUARTER_TURNS := [1, 2, 3]
const EACH_BUILD := [CollisionPolygon2D.BUILD_SOLIDS, CollisionPolygon2D.BUILD_SEGMENTS]
const EACH_SLIDES := [false, true]

const DIAMOND := [Vector2(0, 0), Vector2(-8, -12), Vector2(0, -24), Vector2(8, -12)]


func test_an_offset_shape_collides_where_it_is(view: String, form: String, offset: Vector2) -> void:
	use_view(view)
	add_floor()
	add_solid(Rect2(40, -80, 20, 80))
	var body = add_body(-offset + Vector2(0, -4), form)
	body.get_child(0).position += offset
	body.run = 200.0
	await ticks(15)
	check_at(body, Vector2(33, 0) - offset)


#       ( )
# ######       The corner holds the body until the normal there is too steep for a floor.
func test_a_round_body_rolls_round_a_lip(view: String, round_form: String) -> void:
	use_view(view)
	add_solid(Rect2(-100, 0, 100, 100))
	var body = await add_standing_body(Vector2(-1, 0), round_form)
	body.run = 30.0
	for i in 11:
		await ticks()
		var overhang := maxf(body.position.x, 0)
		check_stands(body, 7 - sqrt(49 - overhang * overhang))
	await ticks(30)
	check(body.position.y > 30 and body.position.x >= 7, "hangs at %s" % body.position)


func test_a_round_body_rests_on_a_lip_or_slides_off_it(round_form: String) -> void:
	add_solid(Rect2(-100, 0, 100, 100))
	var resting = add_body(Vector2(4, -10), round_form)
	var sliding = add_body(Vector2(6, -10), round_form)
	await ticks(35)
	check_at(resting, Vector2(4, 7 - sqrt(33)))
	check_near(resting.get_floor_normal(), Vector2(4, -sqrt(33)) / 7, "the floor's normal")
	check(sliding.position.y > 30, "hangs at %s" % sliding.position)


#       /
#     ( )
#     / ######     The straight path misses the corner by half a pixel.
func test_a_round_body_that_clears_a_lip_keeps_its_speed(round_form: String) -> void:
	add_solid(Rect2(0, 0, 100, 100))
	var heading := Vector2(0.6, -0.8)
	var closest := Vector2(-0.8, -0.6) * 7.5 + Vector2(0, 7)
	var bodies := []
	for lead in 6:
		bodies.append(add_body(closest - heading * (20 + lead), round_form))
		bodies[-1].gravity = 0.0
		bodies[-1].run = NAN
		bodies[-1].pace = heading * 360
	await ticks(8)
	for body in bodies:
		check_near(body.pace, heading * 360, "the velocity")


func test_a_round_head_slides_round_a_corner(round_form: String) -> void:
	add_solid(Rect2(6, -70, 100, 20))
	var body = add_body(Vector2.ZERO, round_form)
	body.gravity = 0.0
	body.pace = Vector2(0, -300)
	await ticks(20)
	check(body.position.y < -70 and body.position.x <= -1 + exact, "stuck at %s" % body.position)


func test_a_round_body_fits_a_tunnel_and_a_shaft_of_its_own_size(round_form: String) -> void:
	var layer := add_tile_layer()
	Tiles.draw(
		layer, Vector2i(-2, -2), ["   #####", "       #", "###### #", "     # #", "     ###"]
	)
	var body = await add_standing_body(Vector2.ZERO, round_form, Vector2(16, 16))
	body.run = 150.0
	await ticks(60)
	check_at(body, Vector2(72, 32))


func test_a_capsule_turned_by_quarters_is_exact(quarter_turns: int) -> void:
	var body = _add_body_in_a_corner("capsule")
	body.get_child(0).rotation = quarter_turns * PI / 2
	await ticks(30)
	check_at(body, Vector2(53, 0) if quarter_turns == 2 else Vector2(45, 8))


func test_a_spinning_circle_is_exact() -> void:
	var body = _add_body_in_a_corner("circle")
	body.get_child(0).position = Vector2.ZERO
	body.before_move = func() -> void: body.rotation += 0.37
	await ticks(30)
	check_at(body, Vector2(53, -7))
	check_near(angle_difference(body.rotation, 0.37 * 30), 0, "the change to the rotation")


func test_a_rotated_box_stands_on_its_corner() -> void:
	add_floor()
	add_solid(Rect2(60, -2, 20, 2))
	var body = add_body(Vector2(0, -25))
	body.get_child(0).position = Vector2.ZERO
	body.rotation = atan2(3, 4)
	body.ledge_tolerance = 0.0
	body.floor_max_angle = 0.1
	body.run = 200.0
	await ticks(30)
	# Its lowest corner is at (-3.4, 16.2), and the side that leads rises by 4 in 3 from there.
	check_at(body, Vector2(60 + 3.4 - 1.5, -16.2))


func test_pointed_feet_rest_on_a_slope(view: String, build: int) -> void:
	use_view(view)
	add_polygon([Vector2(-100, 50), Vector2(100, -50), Vector2(100, 50)])
	var body = _add_polygon_body(Vector2(10, -30), DIAMOND, build)
	await ticks(30)
	# A line has a sixteenth of a pixel of thickness.
	var within := exact if build == CollisionPolygon2D.BUILD_SOLIDS else 0.05
	check_near(body.position, Vector2(10, -5), "the point", within)
	check_near(body.get_floor_normal(), to_world(Vector2(-1, -2).normalized()), "the normal")


func test_pointed_feet_cross_the_seams_of_tiles(view: String) -> void:
	use_view(view)
	for i in 8:
		add_solid(Rect2(i * 16 - 32, 0, 16, 16))
	var body = _add_polygon_body(Vector2(0, -10), DIAMOND)
	await ticks(15)
	body.run = 120.0
	for i in 30:
		check_stands(body, 0)
		await ticks()
	check_at(body, Vector2(60, 0))


#  BBBB
#  B  ######
#  BBBB
func test_a_shelf_goes_into_a_concave_polygon(view: String) -> void:
	use_view(view)
	add_floor()
	add_solid(Rect2(30, -14, 50, 4))
	var back := [Vector2(12, 0), Vector2(-8, 0), Vector2(-8, -24), Vector2(12, -24)]
	var hollow := [Vector2(12, -20), Vector2(-4, -20), Vector2(-4, -4), Vector2(12, -4)]
	var body = _add_polygon_body(Vector2(0, -1), back + hollow)
	body.run = 120.0
	await ticks(30)
	check_at(body, Vector2(34, 0))


func test_each_shape_meets_what_is_at_its_height_and_is_named(view: String) -> void:
	use_view(view)
	add_floor()
	add_solid(Rect2(40, -8, 20, 8))
	add_solid(Rect2(-60, -80, 20, 80))
	var body = add_body(Vector2(0, -1), "box", Vector2(8, 16))
	var legs: Node = body.get_child(0)
	var head := box_shape(Rect2(-16, -32, 32, 16))
	body.add_child(head)
	body.run = 200.0
	await ticks(25)
	check_at(body, Vector2(36, 0))
	check_equal(_local_shapes(body), {"wall": legs, "floor": legs}, "the shapes at the kerb")
	body.run = -200.0
	await ticks(25)
	check_at(body, Vector2(-24, 0))
	check_equal(_local_shapes(body), {"wall": head, "floor": legs}, "the shapes at the wall")
	head.disabled = true
	await ticks(10)
	check_at(body, Vector2(-36, 0))
	check_equal(_local_shapes(body), {"wall": legs, "floor": legs}, "the shapes with no head")
	check_equal(body.get_setup_warnings(), PackedStringArray(), "the warnings")


func test_a_polygon_lands_on_a_one_way_ledge_and_drops_through_it(view: String) -> void:
	use_view(view)
	add_floor(60)
	add_one_way(Rect2(-50, 0, 100, 6))
	var body = _add_polygon_body(Vector2(0, -10), DIAMOND)
	await ticks(15)
	check_stands(body, 0)
	check(body.drop_through(), "did not drop")
	await ticks(30)
	check_stands(body, 60)


func test_a_pusher_meets_the_shape_that_is_in_its_way(view: String) -> void:
	use_view(view)
	add_floor()
	var body = await add_standing_body(Vector2.ZERO, "box", Vector2(8, 16))
	body.add_child(box_shape(Rect2(-16, -32, 32, 16)))
	var pusher := add_platform(Rect2(-40, -8, 20, 8))
	keep_moving(pusher, Vector2(60, 0))
	await ticks(40)
	check_at(body, pusher.position + Vector2(-16, 0))


func test_a_body_that_leans_with_the_ground_never_leaves_it() -> void:
	add_floor()
	add_polygon([Vector2(20, 0), Vector2(100, -40), Vector2(160, -40), Vector2(240, 0)])
	var body = await add_standing_body()
	var exits := record(body.floor_exited)
	body.after_move = func() -> void: body.rotation = Vector2.UP.angle_to(body.get_floor_normal())
	body.run = 150.0
	await ticks(25)
	check_near(body.position.y, (20 - body.position.x) / 2, "the feet on the ramp", exact)
	await ticks(100)
	check_stands(body, 0)
	check(body.position.x > 260, "got only to %s" % body.position)
	check_equal(exits, [], "the exits from the floor")


func test_a_separation_ray_climbs_stairs(view: String, slides: bool) -> void:
	use_view(view)
	add_floor()
	for i in 4:
		add_solid(Rect2(41 + i * 24, -6 - i * 6, 400, 6))
	var body = add_body(Vector2.ZERO)
	body.get_child(0).position.y -= 10
	var leg := shape_node(SeparationRayShape2D.new(), Vector2(0, -20))
	leg.shape.length = 20.0
	leg.shape.slide_on_slope = slides
	body.add_child(leg)
	var exits := record(body.floor_exited)
	body.run = 120.0
	await ticks(90)
	check_at(body, Vector2(180, -24))
	check_equal(exits, [], "the exits from the floor")
	check_equal(_local_shapes(body), {"floor": leg}, "the shapes that touch")


func test_a_child_areas_shape_is_not_part_of_the_body() -> void:
	var body = _add_body_in_a_corner("box")
	var hurt_box := Area2D.new()
	hurt_box.add_child(box_shape(Rect2(-30, -40, 60, 60)))
	body.add_child(hurt_box)
	await ticks(30)
	check_at(body, Vector2(53, 0))


func test_only_a_body_with_no_shape_has_a_warning() -> void:
	var body := PlatformerBody2D.new()
	add_child(body)
	check("no shape" in "".join(body.get_setup_warnings()), "no warning")
	body.add_child(shape_node(SeparationRayShape2D.new()))
	check_equal(body.get_setup_warnings(), PackedStringArray(), "the warnings")


## The body runs and falls into the corner at (60, 0).
func _add_body_in_a_corner(form: String) -> Variant:
	add_floor()
	add_solid(Rect2(60, -100, 20, 100))
	var body = add_body(Vector2(0, -25), form)
	body.run = 200.0
	return body


func _add_polygon_body(feet: Vector2, points: PackedVector2Array, build := 0) -> Variant:
	var body = add_body(feet)
	body.get_child(0).free()
	var outline := CollisionPolygon2D.new()
	outline.build_mode = build as CollisionPolygon2D.BuildMode
	outline.polygon = points
	body.add_child(outline)
	return body


## The body's shape node at each of its contacts.
func _local_shapes(body: Variant) -> Dictionary:
	var shapes := {}
	for i in body.get_slide_collision_count():
		var hit = body.get_slide_collision(i)
		shapes["floor" if hit.get_angle(body.up_direction) < 1 else "wall"] = hit.get_local_shape()
	return shapes
