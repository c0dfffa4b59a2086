extends "res://tests/motor/support/characters.gd"
## `up_direction` and the body's rotation may change on every tick.

const RADIUS := 120.0
const EACH_GROUND := ["circle", "polygon", "loop"]


func test_a_body_walks_all_the_way_round(ground: String, form: String) -> void:
	_add_ground(ground)
	var outward := -1.0 if ground == "loop" else 1.0
	var body = add_body(Vector2(0, -RADIUS - 2 * outward), form)
	body.set_physics_process(false)
	var exits := record(body.floor_exited)
	var walked := [0.0]
	each_tick(
		func(delta: float) -> void:
			var from: Vector2 = body.position
			var up := _turn(body, from * outward)
			var fall: Vector2 = body.velocity.project(up) - up * GRAVITY * delta
			body.velocity = -up.orthogonal() * 300 + (Vector2.ZERO if body.is_on_floor() else fall)
			body.move_and_slide()
			walked[0] += from.angle_to(body.position) * outward * RADIUS
	)
	await ticks(180)
	check_near(walked[0], 900, "the distance", 30)
	check_near(body.position.length(), RADIUS, "the distance from the middle", 1)
	check(body.is_on_floor_only(), "not on the floor alone")
	check_equal(exits, [], "the exits from the floor")


func test_a_motor_runs_round_a_planet_and_jumps() -> void:
	_add_planet_with_hero()
	var exits := record(hero.floor_exited)
	motor.move_input = 1.0
	var turned := 0.0
	for i in 300:
		var from := hero.position
		await ticks()
		turned += from.angle_to(hero.position)
	check(turned > TAU, "went only %.2f radians round" % turned)
	check_equal(exits, [], "the exits from the floor")
	motor.jump_held = true
	var highest := 0.0
	for i in 70:
		await ticks()
		highest = maxf(highest, hero.position.length() - RADIUS)
	check_near(highest, 80, "the height of the jump", 1.5)
	check(hero.is_on_floor(), "did not land")


func test_a_run_round_a_planet_replays_from_a_snapshot() -> void:
	_add_planet_with_hero()
	motor.move_input = -1.0
	await ticks(40)
	motor.press_jump()
	await ticks(3)
	var saved := [hero.get_snapshot(), motor.get_snapshot()]
	var ends := []
	for i in 2:
		hero.restore_snapshot(saved[0])
		motor.restore_snapshot(saved[1])
		await ticks(90)
		ends.append([hero.get_snapshot(), motor.get_snapshot()])
	check(ends[0] != saved and ends[0] == ends[1], "the replay ends elsewhere")


func test_a_turning_planet_carries_a_body_round() -> void:
	var planet := AnimatableBody2D.new()
	planet.sync_to_physics = false
	planet.add_child(_circle())
	level.add_child(planet)
	_add_hero_on_top()
	await ticks(10)
	each_tick(func(delta: float) -> void: planet.rotation += 2 * delta)
	var exits := record(hero.floor_exited)
	await ticks(200)
	check_near(planet.to_local(hero.position), Vector2(0, -RADIUS), "the place on the planet", 0.5)
	check_equal(exits, [], "the exits from the floor")


#  ########
#  #    <-#
#  #->    #
#  ########
func test_a_body_walks_up_the_walls_that_it_meets(view: String) -> void:
	use_view(view)
	for side in 4:
		add_solid(Rect2(-70, 50, 140, 20)).rotation = side * PI / 2
	var body = await add_standing_body(Vector2(0, 50), "circle")
	body.get_child(0).position = Vector2.ZERO
	var walls := record(body.wall_entered)
	body.after_move = func() -> void:
		if body.is_on_wall():
			_turn(body, body.get_wall_normal())
			body.turn = body.global_transform
	body.run = 300.0
	await ticks(70)
	check_equal(walls.size(), 4, "the number of walls met")
	check_stands(body, 43)


func _turn(body: Variant, up: Vector2) -> Vector2:
	body.up_direction = up
	body.rotation = Vector2.UP.angle_to(level.transform.basis_xform_inv(up))
	return body.up_direction


func _circle() -> CollisionShape2D:
	var circle := CircleShape2D.new()
	circle.radius = RADIUS
	return shape_node(circle)


func _add_ground(ground: String) -> void:
	if ground == "circle":
		add_static(_circle())
		return
	var ring := range(64).map(
		func(i: int) -> Vector2: return Vector2.from_angle(i * TAU / 64) * RADIUS
	)
	var outline: CollisionPolygon2D = add_polygon(ring).get_child(0)
	if ground == "loop":
		outline.build_mode = CollisionPolygon2D.BUILD_SEGMENTS


func _add_planet_with_hero() -> void:
	_add_ground("circle")
	_add_hero_on_top()


func _add_hero_on_top() -> void:
	var turner := each_tick(func(_delta: float) -> void: _turn(hero, hero.position))
	turner.process_physics_priority = -1
	add_hero(Vector2(0, -RADIUS))
	motor.read_input = false
