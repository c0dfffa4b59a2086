extends "res://tests/support/level_2d.gd"
## Round bodies are exact. Other outlines move as a box, and say so.

const EACH_ROUND_FORM := ["capsule", "circle"]
const EACH_OFFSET := [Vector2(11, 3), Vector2(-40.5, -25.25)]
const EACH_QUARTER_TURNS := [1, 2, 3]


func test_an_offset_shape_collides_where_it_is(view: String, form: String, offset: Vector2) -> void:
	use_view(view)
	add_floor()
	add_solid(Rect2(40, -80, 20, 80))
	var body = add_body(-offset + Vector2(0, -4), form)
	body.get_child(0).position += offset
	body.run = 200.0
	await ticks(15)
	check_at(body, Vector2(33, 0) - offset)
	_check_warnings(body, [])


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
	_check_warnings(body, [])


func test_a_spinning_circle_is_exact() -> void:
	var body = _add_body_in_a_corner("circle")
	body.get_child(0).position = Vector2.ZERO
	body.before_move = func() -> void: body.rotation += 0.37
	await ticks(30)
	check_at(body, Vector2(53, -7))
	check_near(angle_difference(body.rotation, 0.37 * 30), 0, "the change to the rotation")
	_check_warnings(body, [])


func test_a_rotated_box_moves_as_its_bounds() -> void:
	var body = _add_body_in_a_corner("box")
	body.get_child(0).position = Vector2.ZERO
	body.rotation = atan2(3, 4)
	await ticks(30)
	check_at(body, Vector2(60 - (7 * 0.8 + 15 * 0.6), -(7 * 0.6 + 15 * 0.8)))
	_check_warnings(body, ["rotated"])


func test_a_polygon_moves_as_its_bounds() -> void:
	var body = _add_body_in_a_corner("box")
	body.get_child(0).free()
	var outline := CollisionPolygon2D.new()
	outline.polygon = [Vector2(0, 2), Vector2(-8, -10), Vector2(0, -25), Vector2(9, -10)]
	body.add_child(outline)
	await ticks(30)
	check_at(body, Vector2(51, -2))
	_check_warnings(body, ["polygon"])


func test_several_shapes_move_as_their_bounds() -> void:
	var body = _add_body_in_a_corner("box")
	var arm := box_shape(Rect2(0, -20, 18, 4))
	body.add_child(arm)
	await ticks(30)
	check_at(body, Vector2(42, 0))
	_check_warnings(body, ["several shapes"])
	arm.disabled = true
	await ticks(10)
	check_at(body, Vector2(53, 0))
	_check_warnings(body, [])


func test_several_round_shapes_keep_the_smallest_radius() -> void:
	add_polygon([Vector2(-100, 75), Vector2(100, -75), Vector2(100, 75)])
	var body = add_body(Vector2(0, -20), "circle", Vector2(16, 16))
	var head := body_shape("circle", Vector2(8, 8))
	head.position.y -= 16
	body.add_child(head)
	await ticks(20)
	check_stands(body, -(4 * 0.75 + 4 * 0.25))


func test_a_separation_ray_counts_to_its_tip() -> void:
	var body = _add_body_in_a_corner("box")
	var ray := SeparationRayShape2D.new()
	ray.length = 9.0
	body.add_child(shape_node(ray))
	await ticks(30)
	check_at(body, Vector2(53, -9))
	check("separation ray" in "".join(body.get_setup_warnings()), "no warning")


func test_a_child_areas_shape_is_not_part_of_the_body() -> void:
	var body = _add_body_in_a_corner("box")
	var hurt_box := Area2D.new()
	hurt_box.add_child(box_shape(Rect2(-30, -40, 60, 60)))
	body.add_child(hurt_box)
	await ticks(30)
	check_at(body, Vector2(53, 0))
	_check_warnings(body, [])


## The body runs and falls into the corner at (60, 0).
func _add_body_in_a_corner(form: String) -> Variant:
	add_floor()
	add_solid(Rect2(60, -100, 20, 100))
	var body = add_body(Vector2(0, -25), form)
	body.run = 200.0
	return body


func _check_warnings(body: Variant, topics: Array) -> void:
	var warnings: PackedStringArray = body.get_setup_warnings()
	if check_equal(warnings.size(), topics.size(), "the number of warnings in %s" % warnings):
		for i in topics.size():
			check(topics[i] in warnings[i], '"%s" is not about "%s"' % [warnings[i], topics[i]])
