extends "res://tests/support/level_2d.gd"
## A change to the body itself counts on its very next move.

const EACH_CROUCH := ["toggled", "resized", "replaced", "scaled node", "scaled body"]
const EACH_FLIP := ["scale.x", "scale.x on every tick", "transform"]


#        ######
#   B -> ######
#   B
# ##############
func test_a_crouch_counts_on_the_next_move(crouch: String) -> void:
	add_floor()
	add_solid(Rect2(10, -50, 60, 35))
	var body = await add_standing_body()
	var spare := body_shape("box", Vector2(14, 15))
	spare.disabled = true
	body.add_child(spare)
	body.run = 300.0
	await ticks(3)
	check_at(body, Vector2(3, 0))
	var exits := record(body.floor_exited)
	body.before_move = func() -> void:
		_crouch(body, crouch)
		body.before_move = Callable()
	await ticks()
	check_at(body, Vector2(8, 0))
	check_equal(exits, [], "the exits from the floor")


func test_a_shape_that_grows_about_its_centre_is_lifted_clear(form: String) -> void:
	add_floor()
	var body = await add_standing_body(Vector2.ZERO, form)
	body.get_child(0).scale = Vector2(1.5, 1.5)
	await ticks()
	check_stands(body, -3.5 if form == "circle" else -7.5)
	check_near(body.position.x, 0, "x")


func test_a_shape_that_grows_on_a_one_way_ledge_stays_on_it() -> void:
	add_one_way(Rect2(-50, 0, 100, 6))
	var body = await add_standing_body()
	body.get_child(0).shape.size.y += 14
	await ticks(5)
	check_stands(body, -7)


func test_standing_up_under_a_low_ceiling_never_sinks_into_the_floor() -> void:
	add_floor()
	add_solid(Rect2(-200, -120, 400, 100))
	var body = await add_standing_body(Vector2.ZERO, "box", Vector2(14, 15))
	body.get_child(0).shape.size.y = 30
	body.get_child(0).position.y = -15
	for i in 10:
		await ticks()
		check_at(body, Vector2.ZERO)


func test_a_body_whose_shape_is_disabled_falls_out_of_the_level() -> void:
	add_floor()
	add_floor(150)
	var body = await add_standing_body()
	body.get_child(0).disabled = true
	await ticks(25)
	check(body.position.y > 80 and not body.is_on_floor(), "is held at %s" % body.position)
	body.get_child(0).disabled = false
	await ticks(15)
	check_stands(body, 150)


func test_squash_and_stretch_on_every_jump(form: String) -> void:
	add_one_way(Rect2(-500, 0, 1000, 6))
	var body = await add_standing_body(Vector2.ZERO, form)
	var landings := record(body.floor_entered)
	for jump in 3:
		body.pace = Vector2(0, -150)
		var tween := create_tween()
		for scale: Vector2 in [Vector2(0.7, 1.3), Vector2(1.3, 0.7), Vector2.ONE]:
			tween.tween_property(body, "scale", scale, 0.15)
		await ticks(30)
		check_at(body, Vector2.ZERO)
	check_equal(landings.size(), 3, "the number of landings")
	check_equal(body.scale, Vector2.ONE, "the scale")


func test_a_negative_scale_mirrors_the_shape(form: String, flip: String) -> void:
	add_floor()
	add_solid(Rect2(-60, -80, 20, 80))
	var body = await add_standing_body(Vector2.ZERO, form)
	body.get_child(0).position.x = 5
	if flip == "transform":
		body.transform.x = Vector2.LEFT
	else:
		body.scale.x = -1
	if flip == "scale.x on every tick":
		body.before_move = func() -> void: body.scale.x = body.scale.y * -1
	body.run = -200.0
	await ticks(15)
	check_at(body, Vector2(-28, 0))
	check_near(body.transform.x, Vector2.LEFT, "the body's x axis")
	check_near(body.transform.y, Vector2.DOWN, "the body's y axis")


func test_a_scaled_parent_scales_the_shape_but_not_the_speed() -> void:
	level.scale = Vector2(3, 3)
	add_floor()
	add_solid(Rect2(27, -80, 20, 80))
	var body = add_body(Vector2(0, -1))
	body.turn = Transform2D.IDENTITY
	body.run = 180.0
	await ticks(10)
	check_at(body, Vector2(10, 0))
	await ticks(15)
	check_at(body, Vector2(20, 0))


func test_a_mask_toggled_for_a_while_drops_through() -> void:
	add_floor(80)
	add_one_way(Rect2(-50, 0, 100, 6)).collision_layer = 4
	var body = add_body(Vector2(0, -1))
	body.set_collision_mask_value(3, true)
	await ticks(5)
	check_stands(body, 0)
	body.set_collision_mask_value(3, false)
	await ticks()
	check(not body.is_on_floor(), "the masked ledge still holds")
	await ticks(6)
	body.set_collision_mask_value(3, true)
	await ticks(25)
	check_stands(body, 80)


func test_up_direction_turns_with_the_body_upright(form: String) -> void:
	for side: Rect2 in [Rect2(-70, -90, 20, 90), Rect2(50, -90, 20, 90), Rect2(-70, -90, 140, 20)]:
		add_solid(side)
	add_floor()
	var body = await add_standing_body(Vector2.ZERO, form)
	var height := body_height(form)
	var rests := {
		Vector2.DOWN: Vector2(0, height - 70),
		Vector2.LEFT: Vector2(43, height - 70),
		Vector2.RIGHT: Vector2(-43, height - 70),
		Vector2.UP: Vector2(-43, 0),
	}
	for up: Vector2 in rests:
		body.up_direction = up
		body.turn = Transform2D(-up.orthogonal(), -up, Vector2.ZERO)
		await ticks(30)
		check_at(body, rests[up])
		check(body.is_on_floor(), "not on the floor with up %s" % up)
		check_near(body.get_floor_normal(), up, "the floor's normal")


func test_up_direction_from_a_rotation_is_close_enough() -> void:
	add_solid(Rect2(-100, -70, 200, 20))
	var body = add_body(Vector2.ZERO)
	body.up_direction = Vector2.UP.rotated(PI)
	body.gravity = -GRAVITY
	await ticks(20)
	check_stands(body, -20)


func test_a_one_way_ledge_keeps_its_direction_when_up_flips() -> void:
	add_one_way(Rect2(-50, -50, 100, 6))
	add_solid(Rect2(-50, -140, 100, 20))
	var body = add_body(Vector2.ZERO)
	body.up_direction = Vector2.DOWN
	body.gravity = -GRAVITY
	await ticks(35)
	check_stands(body, -90)
	body.velocity.y = 500
	await ticks(5)
	check(body.position.y <= -50 + exact, "passed the ledge from its solid side")


func test_floating_mode_calls_everything_a_wall(form: String) -> void:
	add_floor(20)
	var body = add_body(Vector2.ZERO, form)
	body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	body.before_move = func() -> void: body.velocity = Vector2(180, 120)
	await ticks(20)
	check_near(body.position.y, 20, "y")
	check(body.position.x >= 60 - exact, "did not slide: %s" % body.position)
	check(body.is_on_wall_only(), "not on a wall alone")
	check_near(body.get_wall_normal(), Vector2.UP, "the wall's normal")


func test_floating_mode_slides_along_diagonals_and_never_snaps(form: String) -> void:
	add_polygon([Vector2(20, 20), Vector2(220, -180), Vector2(220, 20)])
	var body = add_body(Vector2.ZERO, form)
	body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	body.before_move = func() -> void: body.velocity = Vector2(180, 0)
	await ticks(40)
	check(body.position.y < -20, "did not slide: %s" % body.position)
	var height: float = body.position.y
	body.before_move = func() -> void: body.velocity = Vector2(-180, 0)
	await ticks(10)
	check_near(body.position.y, height, "y after backing away")


func test_floating_mode_switches_on_and_off_for_a_ladder() -> void:
	add_floor()
	add_one_way(Rect2(-50, -40, 100, 6))
	var body = await add_standing_body()
	body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	body.before_move = func() -> void: body.velocity = Vector2(0, -120)
	await ticks(22)
	check_at(body, Vector2(0, -44))
	body.motion_mode = CharacterBody2D.MOTION_MODE_GROUNDED
	body.before_move = Callable()
	await ticks(25)
	check_stands(body, -40)


func test_a_floating_body_honours_wall_min_slide_angle() -> void:
	add_floor()
	var body = add_body(Vector2.ZERO)
	body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	body.before_move = func() -> void: body.velocity = Vector2(60, 180)
	body.wall_min_slide_angle = deg_to_rad(25.0)
	await ticks(10)
	check_at(body, Vector2.ZERO)
	body.wall_min_slide_angle = deg_to_rad(10.0)
	await ticks(10)
	check(body.position.x > 10.0, "did not slide: %s" % body.position)


func _crouch(body: Variant, crouch: String) -> void:
	var node: CollisionShape2D = body.get_child(0)
	match crouch:
		"toggled":
			node.disabled = true
			body.get_child(1).disabled = false
		"resized":
			node.shape.size.y = 15
		"replaced":
			node.shape = body.get_child(1).shape
		"scaled node":
			node.scale.y = 0.5
		"scaled body":
			body.scale.y = 0.5
			return
	node.position.y = -7.5
