extends "res://tests/support/level_2d.gd"
## Each axis is swept on its own, exactly and with no margin.

const EACH_SPEED := [900.0, 12345.0, 250000.0, 9000000.0]
const EACH_SIZE := [Vector2(16, 16), Vector2(9.5, 21.25), Vector2(7.3, 13.1), Vector2(120, 200)]
const EACH_SEAMS := ["bodies", "shapes", "polygons", "tiles"]
const EACH_HEADING := [Vector2(1, 1), Vector2(-3, 1), Vector2(1, -4)]


#   B ->  |#
# ########|#
func test_a_wall_stops_the_body_on_its_surface(view: String, form: String) -> void:
	use_view(view)
	add_floor()
	add_solid(Rect2(61.25, -90, 30, 90))
	var body = await add_standing_body(Vector2(0.41, 0), form)
	body.run = 317.0
	await ticks(20)
	check_at(body, Vector2(54.25, 0))
	check_near(body.pace, Vector2.ZERO, "the velocity")
	check(body.is_on_wall() and body.is_on_floor(), "not on both wall and floor")
	check_near(body.get_wall_normal(), to_world(Vector2.LEFT), "the wall's normal")


func test_a_wall_leaves_vertical_motion_alone(view: String, form: String) -> void:
	use_view(view)
	add_solid(Rect2(-40, -500, 20, 1000))
	var body = add_body(Vector2.ZERO, form)
	body.gravity = 0.0
	body.pace = Vector2(0, -150)
	body.run = -240.0
	await ticks(20)
	check_at(body, Vector2(-13, -50))
	check_near(body.pace, Vector2(0, -150), "the velocity")


func test_a_ceiling_leaves_horizontal_motion_alone(view: String, form: String) -> void:
	use_view(view)
	add_solid(Rect2(-200, -40.5 - body_height(form), 400, 20))
	var body = add_body(Vector2.ZERO, form)
	body.gravity = 0.0
	body.pace = Vector2(0, -420)
	body.run = 120.0
	await ticks(3)
	check_at(body, Vector2(6, -20.5))
	check_near(body.pace, Vector2(120, 0), "the velocity")
	check(body.is_on_ceiling_only(), "not on the ceiling alone")


func test_free_flight_covers_velocity_times_time(view: String, rate: int) -> void:
	use_view(view)
	Engine.physics_ticks_per_second = rate
	var body = add_body(Vector2.ZERO)
	body.gravity = 0.0
	body.run = 71.0
	body.pace = Vector2(0, -33)
	await seconds(0.5)
	check_at(body, Vector2(35.5, -16.5))


func test_a_crawl_is_not_rounded_away_far_from_the_origin() -> void:
	use_view("far")
	add_floor()
	var body = await add_standing_body()
	body.run = 0.15
	await seconds(4.0)
	check_at(body, Vector2(0.6, 0))


#      ########
#   B ->
# ###############
func test_fits_a_tunnel_of_its_own_height(view: String, size: Vector2) -> void:
	use_view(view)
	add_floor()
	add_solid(Rect2(80, -size.y - 16, 64, 16))
	var body = await add_standing_body(Vector2.ZERO, "box", size)
	body.run = 360.0
	await ticks(40)
	check_at(body, Vector2(240, 0))


func test_does_not_fit_a_tunnel_slightly_lower(view: String) -> void:
	use_view(view)
	add_floor()
	add_solid(Rect2(40, -45.75, 64, 16))
	var body = await add_standing_body()
	body.run = 200.0
	await ticks(20)
	check_at(body, Vector2(33, 0))


#     B
# ###   ###
# ###   ###
# #########
func test_falls_down_a_shaft_of_its_own_width(view: String, size: Vector2) -> void:
	use_view(view)
	add_solid(Rect2(-size.x / 2 - 32, 0, 32, 96))
	add_solid(Rect2(size.x / 2, 0, 32, 96))
	add_floor(96)
	var body = add_body(Vector2(0, -4), "box", size)
	await ticks(35)
	check_at(body, Vector2(0, 96))


#  B ->
# [][][][][][][]
func test_floor_seams_never_catch(view: String, form: String, seams: String) -> void:
	use_view(view)
	_add_row(seams, Vector2i(-2, 0), Vector2i.RIGHT)
	var body = await add_standing_body(Vector2.ZERO, form)
	body.run = 390.0
	for i in 40:
		await ticks()
		check(body.is_on_floor_only(), "caught at %s" % body.position)
	check_at(body, Vector2(260, 0))


func test_wall_seams_never_catch(view: String, form: String, seams: String) -> void:
	use_view(view)
	_add_row(seams, Vector2i(1, -6), Vector2i.DOWN)
	var body = add_body(Vector2(9, 0), form)
	body.run = 400.0
	body.pace = Vector2(0, -200)
	for i in 45:
		await ticks()
		check(body.is_on_wall_only(), "caught at %s" % body.position)
	check_near(body.pace.y, -200 + GRAVITY * 0.75, "the speed of the fall", 0.01)


func test_ceiling_seams_never_catch(form: String, seams: String) -> void:
	_add_row(seams, Vector2i(-2, -3), Vector2i.RIGHT)
	var body = add_body(Vector2.ZERO, form)
	body.gravity = -GRAVITY
	body.run = 390.0
	await ticks(40)
	check_at(body, Vector2(260, body_height(form) - 32))


func test_never_tunnels_through_a_thin_wall(view: String, form: String, speed: float) -> void:
	use_view(view)
	add_solid(Rect2(207, -300, 0.25, 600))
	var body = add_body(Vector2.ZERO, form)
	body.gravity = 0.0
	body.run = speed
	await ticks(16)
	check_at(body, Vector2(200, 0))


func test_never_tunnels_through_a_thin_floor(form: String, speed: float) -> void:
	add_solid(Rect2(-50, 180, 100, 0.25))
	add_one_way(Rect2(150, 180, 100, 0.25))
	var bodies := [add_body(Vector2.ZERO, form), add_body(Vector2(200, 0), form)]
	for body in bodies:
		body.pace = Vector2(0, speed)
	await ticks(14)
	for body in bodies:
		check_stands(body, 180)


# B . . . #     The blocks lie on the two L-shaped paths,
# . \           and well away from the diagonal.
# .   \
# #     x
func test_a_long_move_keeps_to_the_diagonal(view: String, heading: Vector2) -> void:
	use_view(view)
	var goal := heading * 300
	for corner: Vector2 in [Vector2(goal.x, 0), Vector2(0, goal.y)]:
		add_solid(Rect2(corner * 0.6 - Vector2(25, 40), Vector2(50, 50)))
	var body = add_body(Vector2.ZERO)
	body.gravity = 0.0
	body.run = NAN
	body.pace = goal * 60
	await ticks()
	check_near(body.position, goal, "the position", exact + 0.001)


func test_a_long_move_hits_what_lies_on_the_diagonal(form: String, heading: Vector2) -> void:
	var post := add_solid(Rect2(heading * 150 - Vector2(6, 21), Vector2(12, 24)))
	var body = add_body(Vector2.ZERO, form)
	body.gravity = 0.0
	body.run = NAN
	body.pace = heading * 300 * 60
	await ticks()
	if check(body.get_slide_collision_count() > 0, "missed the post"):
		check_equal(body.get_slide_collision(0).get_collider(), post, "the collider")


func test_leaves_an_overlap_by_the_shortest_way(view: String, form: String) -> void:
	use_view(view)
	add_solid(Rect2(-100, 0, 200, 200))
	var exits := {
		Vector2(0, 6): Vector2(0, 0),
		Vector2(-103, 100): Vector2(-107, 100),
		Vector2(102, 100): Vector2(107, 100),
	}
	var bodies := {}
	for start: Vector2 in exits:
		bodies[start] = add_body(start, form)
		bodies[start].gravity = 0.0
	await ticks(5)
	for start: Vector2 in exits:
		check_at(bodies[start], exits[start])
		check_near(bodies[start].pace, Vector2.ZERO, "the velocity")


## Lays 24 squares of 16 px in a line.
func _add_row(seams: String, first: Vector2i, direction: Vector2i) -> void:
	var layer := add_tile_layer()
	var shared := add_solid(Rect2(first * 16, Vector2(16, 16)))
	for i in 24:
		var cell := first + direction * i
		var square := Rect2(cell * 16, Vector2(16, 16))
		match seams:
			"bodies":
				add_solid(square)
			"shapes":
				shared.add_child(box_shape(square))
			"polygons":
				add_polygon(Tiles.outline(Tiles.SOLID)).position = square.get_center()
			"tiles":
				Tiles.paint(layer, Rect2i(cell, Vector2i.ONE))
