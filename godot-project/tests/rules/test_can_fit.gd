extends "res://tests/support/level_2d.gd"
## `can_fit` asks whether another shape would be free of solids.

const STANDING := Vector2(0, -15)


# ######
#   b        A crouching body, whose full height is 30.
# ######
func test_touching_fits_and_overlapping_does_not(form: String) -> void:
	add_floor()
	add_solid(Rect2(-50, -50, 100, 20))
	add_solid(Rect2(150, -49.9, 100, 20))
	var roomy = await add_standing_body(Vector2.ZERO, "box", Vector2(14, 10))
	var cramped = await add_standing_body(Vector2(200, 0), "box", Vector2(14, 10))
	var shape := _shape(form, Vector2(30, 30))
	check(roomy.can_fit(shape, STANDING), "does not fit a space of its own height")
	check(not cramped.can_fit(shape, STANDING), "fits a lower space")
	check_at(cramped, Vector2(200, 0))


func test_the_offset_is_in_the_bodys_own_space(view: String) -> void:
	use_view(view)
	add_floor()
	add_solid(Rect2(300, -50, 20, 50))
	var body = await add_standing_body()
	var shape := _shape("box", BODY_SIZE)
	check(body.can_fit(shape, Vector2(292, -15.5)), "does not fit beside the wall")
	check(not body.can_fit(shape, Vector2(294, -15.5)), "fits inside the wall")


func test_a_round_shape_fits_by_a_corner_where_a_box_does_not() -> void:
	add_solid(Rect2(8, -50, 40, 42))
	var body = add_body(Vector2(0, 40))
	body.gravity = 0.0
	await ticks()
	check(body.can_fit(_shape("circle", Vector2(20, 20)), Vector2(0, -40)), "the circle")
	check(not body.can_fit(_shape("box", Vector2(20, 20)), Vector2(0, -40)), "the box")


func test_a_polygon_or_a_turned_box_fits_as_what_it_is() -> void:
	add_solid(Rect2(8, -50, 40, 42))
	var body = add_body(Vector2(-40, 0))
	body.gravity = 0.0
	await ticks()
	var diamond := ConvexPolygonShape2D.new()
	diamond.points = [Vector2(0, -15), Vector2(15, 0), Vector2(0, 15), Vector2(-15, 0)]
	check(body.can_fit(diamond, Vector2(40.9, 0)), "the diamond does not fit by the corner")
	check(not body.can_fit(diamond, Vector2(41.1, 0)), "the diamond fits over the corner")
	var ray := SeparationRayShape2D.new()
	check(not body.can_fit(ray, Vector2(60, -60)), "a ray fits in the solid")
	body.position = Vector2.ZERO
	body.rotation = PI / 4
	check(body.can_fit(_shape("box", Vector2(22, 22))), "the turned box does not fit")
	check(not body.can_fit(_shape("box", Vector2(23, 23))), "a larger turned box fits")


func test_ignores_what_the_body_would_not_hit() -> void:
	add_floor()
	var beam := Rect2(-50, -25, 100, 8)
	add_one_way(beam)
	add_solid(beam).collision_layer = 8
	var excepted := add_solid(beam)
	var body = await add_standing_body(Vector2.ZERO, "box", Vector2(14, 10))
	body.collision_mask = LEVEL_LAYER | BODY_LAYER
	check(not body.can_fit(_shape("box", BODY_SIZE), STANDING), "fits in a solid")
	body.add_collision_exception_with(excepted)
	await ticks()
	check(body.can_fit(_shape("box", BODY_SIZE), STANDING), "does not fit")


func test_sees_tiles_before_the_first_move() -> void:
	Tiles.paint(add_tile_layer(), Rect2i(-4, -8, 8, 7))
	var body = add_body(Vector2.ZERO, "box", Vector2(14, 10))
	body.set_physics_process(false)
	await ticks()
	check(not body.can_fit(_shape("box", BODY_SIZE), STANDING), "fits in tiles")
	check(not body.can_fit(_shape("box", Vector2(2, 2)), Vector2(8, -70)), "fits deep in tiles")


func _shape(form: String, size: Vector2) -> Shape2D:
	var node := body_shape(form, size)
	var shape := node.shape
	node.free()
	return shape
