extends "res://tests/support/level_2d.gd"
## The settings that come from CharacterBody2D and CollisionObject2D still do their job.

const EACH_DIRECTION := [1.0, -1.0]
## The mode, the lift's vertical speed, and the velocity that a jump of 100 px/s then has.
const EACH_LEAVING := [
	[CharacterBody2D.PLATFORM_ON_LEAVE_ADD_VELOCITY, -90.0, Vector2(150, -190)],
	[CharacterBody2D.PLATFORM_ON_LEAVE_ADD_VELOCITY, 60.0, Vector2(150, -40)],
	[CharacterBody2D.PLATFORM_ON_LEAVE_ADD_UPWARD_VELOCITY, -90.0, Vector2(150, -190)],
	[CharacterBody2D.PLATFORM_ON_LEAVE_ADD_UPWARD_VELOCITY, 60.0, Vector2(150, -100)],
	[CharacterBody2D.PLATFORM_ON_LEAVE_DO_NOTHING, -90.0, Vector2(0, -100)],
]


func test_floor_snap_length_reaches_down_a_step(view: String) -> void:
	use_view(view)
	add_solid(Rect2(-50, 0, 60, 10))
	add_floor(10)
	var snapping = await add_standing_body()
	var falling = await add_standing_body()
	snapping.floor_snap_length = 10.5
	falling.floor_snap_length = 5.0
	var exits := [record(snapping.floor_exited), record(falling.floor_exited)]
	snapping.run = 90.0
	falling.run = 90.0
	await ticks(25)
	check_equal(exits, [[], [[]]], "the exits from the floor")
	check_stands(snapping, 10)


func test_apply_floor_snap_reaches_as_far_as_the_snap_length(view: String) -> void:
	use_view(view)
	add_floor()
	var body = add_body(Vector2(0, -6))
	body.gravity = 0.0
	await ticks(2)
	body.floor_snap_length = 5.0
	body.apply_floor_snap()
	check(not body.is_on_floor(), "snapped too far")
	check_at(body, Vector2(0, -6))
	body.floor_snap_length = 7.0
	body.apply_floor_snap()
	check_stands(body, 0)


func test_floor_constant_speed_keeps_the_speed_along_a_slope(
	form: String, direction: float
) -> void:
	_add_slope()
	var body = await add_standing_body(Vector2(0, -6), form)
	body.floor_constant_speed = true
	var start: Vector2 = body.position
	body.run = 150.0 * direction
	await ticks(20)
	check_near(body.position, start + Vector2(40, -30) * direction, "the position", 0.01)


func test_without_floor_stop_on_slope_the_body_slides_down(form: String) -> void:
	_add_slope()
	var body = await add_standing_body(Vector2(0, -6), form)
	body.floor_stop_on_slope = false
	body.run = NAN
	await ticks(40)
	check(body.position.x < -2 and body.is_on_floor(), "stays at %s" % body.position)


func test_platform_on_leave_adds_the_platforms_velocity(leaving: Array) -> void:
	var lift := add_platform(Rect2(-60, 0, 120, 10))
	var body = await add_standing_body()
	body.platform_on_leave = leaving[0]
	body.run = NAN
	keep_moving(lift, Vector2(150, leaving[1]))
	await ticks(5)
	body.gravity = 0.0
	body.velocity = Vector2(0, -100)
	await ticks(4)
	check_near(body.velocity, leaving[2], "the velocity", 0.01)


func test_platform_floor_layers_choose_what_carries() -> void:
	var platform := add_platform(Rect2(-200, 0, 400, 10))
	var body = await add_standing_body()
	body.platform_floor_layers = ~LEVEL_LAYER & 0xFFFFFFFF
	keep_moving(platform, Vector2(120, 0))
	await ticks(20)
	check_at(body, Vector2.ZERO)


func test_platform_wall_layers_let_a_wall_carry() -> void:
	var wall := add_platform(Rect2(7, -200, 10, 400))
	var bodies := [add_body(Vector2.ZERO), add_body(Vector2.ZERO)]
	bodies[0].platform_wall_layers = LEVEL_LAYER
	for body in bodies:
		body.gravity = 0.0
		body.run = 60.0
	await ticks(3)
	keep_moving(wall, Vector2(0, -120))
	await ticks(20)
	check_at(bodies[0], Vector2(0, -40))
	check_at(bodies[1], Vector2.ZERO)


func test_only_the_bodys_mask_decides_what_it_hits() -> void:
	add_floor().collision_layer = 4
	var solid := add_floor(60)
	solid.collision_layer = 1 << 31
	solid.collision_mask = 0
	var body = add_body(Vector2(0, -5))
	body.collision_mask = 1 | 1 << 31
	await ticks(30)
	check_stands(body, 60)


func test_areas_do_not_block_and_see_the_body_once(form: String) -> void:
	add_floor()
	var area := Area2D.new()
	area.collision_mask = BODY_LAYER
	area.add_child(box_shape(Rect2(30, -50, 20, 50)))
	level.add_child(area)
	var body = await add_standing_body(Vector2.ZERO, form)
	var events := [record(area.body_entered), record(area.body_exited)]
	body.run = 180.0
	body.pace = Vector2(0, -120)
	await ticks(30)
	check_at(body, Vector2(90, 0))
	check_equal(events, [[[body]], [[body]]], "the entries and exits")


func test_rays_see_the_body_where_it_is() -> void:
	add_floor()
	var body = await add_standing_body()
	body.run = 300.0
	await ticks(10)
	body.run = 0.0
	await ticks()
	var ray := PhysicsRayQueryParameters2D.create(Vector2(200, -10), Vector2(0, -10), BODY_LAYER)
	var hit := level.get_world_2d().direct_space_state.intersect_ray(ray)
	check_equal(hit.get("collider"), body, "the collider")
	check_near(hit.get("position", Vector2.ZERO), Vector2(57, -10), "the point")


## Three up for every four across, through the origin.
func _add_slope() -> void:
	add_polygon([Vector2(-400, 300), Vector2(400, -300), Vector2(400, 300)])
