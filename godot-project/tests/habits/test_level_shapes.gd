extends "res://tests/support/level_2d.gd"
## Whatever the engine collides with, the body collides with too.

const EACH_SHAPE := [
	"circle", "capsule", "segment", "convex", "reversed convex", "segments", "boundary"
]
const EACH_OUTLINE := [CollisionPolygon2D.BUILD_SOLIDS, CollisionPolygon2D.BUILD_SEGMENTS]
## Each keeps a 40 px square's top at y = -20 * the last number.
const EACH_POSE := [
	[PI / 2, Vector2(1, 1), 1.0],
	[PI, Vector2(3, 2), 2.0],
	[0.0, Vector2(-1, 1), 1.0],
	[0.0, Vector2(2, -0.5), 0.5],
	[PI / 4, Vector2(1, 1), 1.41421356],
]


func test_stands_on_it(view: String, form: String, shape: String) -> void:
	use_view(view)
	add_static(_shape_with_its_top_at_the_origin(shape))
	var body = add_body(Vector2(0, -9), form)
	await ticks(12)
	check_at(body, Vector2.ZERO)
	check(body.is_on_floor(), "not on the floor")


func test_is_stopped_by_it_as_a_wall(form: String, shape: String) -> void:
	var wall := add_static(_shape_with_its_top_at_the_origin(shape))
	wall.rotation = -PI / 2
	wall.position = Vector2(50, -7 if form == "circle" else -15)
	var body = add_body(Vector2.ZERO, form)
	body.gravity = 0.0
	body.run = 1000.0
	await ticks(5)
	check_at(body, Vector2(43, 0))


func test_walks_over_a_ball_on_its_true_curve(form: String) -> void:
	var ball := CircleShape2D.new()
	ball.radius = 80.0
	add_static(shape_node(ball, Vector2(0, 80)))
	var body = await add_standing_body(Vector2.ZERO, form)
	body.run = 90.0
	for i in 30:
		await ticks()
		var x: float = body.position.x
		var box_height := 80 - sqrt(80 ** 2 - maxf(x - 7, 0) ** 2)
		check_stands(body, box_height if form == "box" else 87 - sqrt(87 ** 2 - x ** 2))


# #           #
# #    B      #
# ####___/#####
func test_moves_inside_a_concave_outline(form: String, outline: int) -> void:
	var cup := PackedVector2Array()
	cup.append_array([Vector2(-60, -90), Vector2(-40, -90), Vector2(-40, 0), Vector2(30, 0)])
	cup.append_array([Vector2(70, -20), Vector2(120, -20), Vector2(120, -90), Vector2(140, -90)])
	cup.append_array([Vector2(140, 30), Vector2(-60, 30)])
	add_polygon(cup).get_child(0).build_mode = outline
	var body = await add_standing_body(Vector2.ZERO, form)
	var exits := record(body.floor_exited)
	for stop: Vector2 in [Vector2(113, -20), Vector2(-33, 0)]:
		body.run = signf(stop.x) * 400
		await ticks(30)
		check_at(body, stop)
	check_equal(exits, [], "the exits from the floor")


func test_a_tilted_world_boundary_is_a_slope_without_end() -> void:
	var boundary := WorldBoundaryShape2D.new()
	boundary.normal = Vector2(-0.6, -0.8)
	boundary.distance = -40.0
	add_static(shape_node(boundary))
	var body = add_body(Vector2(4000, -2970))
	await ticks(20)
	check_stands(body, 50 - 4007 * 0.75)


func test_stands_on_a_turned_scaled_or_mirrored_body(form: String, pose: Array) -> void:
	var square := add_solid(Rect2(-20, -20, 40, 40))
	square.rotation = pose[0]
	square.scale = pose[1]
	var body = add_body(Vector2(0, -50), form)
	await ticks(20)
	check_at(body, Vector2(0, -20 * pose[2]))


func test_a_stretched_circle_is_an_ellipse() -> void:
	var ball := CircleShape2D.new()
	ball.radius = 20.0
	add_static(shape_node(ball)).scale = Vector2(5, 1)
	var body = add_body(Vector2(67, -40))
	await ticks(20)
	check_near(body.position, Vector2(67, -16), "the position", 0.25)


#   B ->  |>      The gate's top faces right.
# ##############
func test_a_turned_one_way_is_a_gate(view: String, form: String) -> void:
	use_view(view)
	add_floor()
	var gate := add_one_way(Rect2(-60, 0, 120, 6))
	gate.rotation = PI / 2
	gate.position = Vector2(40, -60)
	var body = await add_standing_body(Vector2.ZERO, form)
	body.run = 300.0
	await ticks(16)
	check_at(body, Vector2(80, 0))
	body.run = -3000.0
	await ticks(3)
	check_at(body, Vector2(47, 0))
	check(body.is_on_wall() and not body.drop_through(), "the gate is not a wall")


func test_an_upside_down_one_way_is_a_trapdoor(form: String) -> void:
	add_floor(60)
	add_one_way(Rect2(-60, 0, 120, 6)).scale.y = -1
	var body = add_body(Vector2(0, -20), form)
	await ticks(30)
	check_stands(body, 60)
	body.pace = Vector2(0, -600)
	await until(func() -> bool: return body.is_on_ceiling(), "the bump", 10)
	check_at(body, Vector2(0, body_height(form)))


func test_a_resting_rigid_body_is_floor_and_wall() -> void:
	add_floor()
	var crate := RigidBody2D.new()
	crate.add_child(box_shape(Rect2(30, -40, 40, 40)))
	level.add_child(crate)
	var walker = add_body(Vector2.ZERO)
	var rider = add_body(Vector2(50, -45))
	walker.run = 100.0
	await ticks(40)
	check_near(walker.position, Vector2(23, 0), "the walker's position", 0.1)
	check_near(rider.position, Vector2(50, -40), "the rider's position", 0.5)
	check_equal(rider.get_floor_collider(), crate, "the rider's floor")


func test_a_body_made_through_the_server(form: String) -> void:
	var box := PhysicsServer2D.rectangle_shape_create()
	PhysicsServer2D.shape_set_data(box, Vector2(50, 5))
	var holder := PhysicsServer2D.body_create()
	PhysicsServer2D.body_set_mode(holder, PhysicsServer2D.BODY_MODE_STATIC)
	PhysicsServer2D.body_add_shape(holder, box, Transform2D(0, Vector2(0, 55)))
	PhysicsServer2D.body_add_shape(holder, box, Transform2D(0, Vector2(0, 5)))
	PhysicsServer2D.body_set_shape_as_one_way_collision(holder, 1, true, 1.0)
	PhysicsServer2D.body_set_space(holder, level.get_world_2d().space)
	var body = await add_standing_body(Vector2(0, 50), form)
	check_equal(body.get_floor_collider(), null, "the floor's node")
	check_equal(body.get_slide_collision(0).get_collider_rid(), holder, "the floor's RID")
	body.pace = Vector2(0, -360)
	await ticks(40)
	check_stands(body, 0)
	PhysicsServer2D.shape_set_data(box, Vector2(50, 2))
	await ticks(10)
	check_stands(body, 3)
	PhysicsServer2D.free_rid(holder)
	PhysicsServer2D.free_rid(box)
	await ticks(2)
	check(not body.is_on_floor(), "stands on a freed body")


func test_an_exception_on_either_side_is_honoured() -> void:
	add_floor()
	var body = await add_standing_body()
	var ours := add_solid(Rect2(20, -60, 10, 60))
	body.add_collision_exception_with(ours)
	add_solid(Rect2(50, -60, 10, 60)).add_collision_exception_with(body)
	add_solid(Rect2(120, -60, 10, 60))
	body.run = 300.0
	await ticks(15)
	ours.free()
	await ticks(15)
	check_at(body, Vector2(113, 0))


func test_each_viewport_has_its_own_world() -> void:
	var bodies := []
	for top: float in [10.0, 40.0]:
		var viewport := SubViewport.new()
		viewport.world_2d = World2D.new()
		add_child(viewport)
		add_floor(top).reparent(viewport)
		bodies.append(add_body(Vector2.ZERO))
		bodies[-1].reparent(viewport)
	add_floor(5)
	await ticks(25)
	check_stands(bodies[0], 10)
	check_stands(bodies[1], 40)
	bodies[0].reparent(bodies[1].get_parent())
	await ticks(25)
	check_stands(bodies[0], 40)


func _shape_with_its_top_at_the_origin(shape: String) -> CollisionShape2D:
	var corners := PackedVector2Array([Vector2(-30, 0), Vector2(30, 0), Vector2(0, 25)])
	var made: Shape2D
	match shape:
		"circle":
			made = CircleShape2D.new()
			made.radius = 33.0
		"capsule":
			made = CapsuleShape2D.new()
			made.radius = 18.0
			made.height = 70.0
		"segment":
			made = SegmentShape2D.new()
			made.a = corners[1]
			made.b = corners[0]
		"convex", "reversed convex":
			if shape == "reversed convex":
				corners.reverse()
			made = ConvexPolygonShape2D.new()
			made.points = corners
		"segments":
			made = ConcavePolygonShape2D.new()
			made.segments = [
				corners[0], Vector2.ZERO, Vector2.ZERO, corners[1], corners[1], corners[2]
			]
		"boundary":
			return shape_node(WorldBoundaryShape2D.new())
	return shape_node(made, Vector2(0, -made.get_rect().position.y))
