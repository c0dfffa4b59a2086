extends "res://tests/support/level_2d.gd"
## Characters that collide with each other.

const EACH_REVERSED := [false, true]
const EACH_COUNT := [2, 12]


func test_a_stack_walks_and_jumps_as_one(view: String, reversed: bool) -> void:
	use_view(view)
	add_floor()
	var stack := _add_solid_bodies([Vector2.ZERO, Vector2(1, -31), Vector2(2, -62)], reversed)
	await ticks(12)
	stack[0].run = 170.0
	for i in 20:
		await frames()
		for storey: int in [1, 2]:
			check_at(stack[storey], stack[0].position + Vector2(storey, -30 * storey))
	check_near(stack[0].position.x, 170.0 / 3, "x of the lowest body", 3.0)


func test_a_stack_falls_and_lands_in_order(reversed: bool) -> void:
	add_floor(200)
	var stack := _add_solid_bodies([Vector2.ZERO, Vector2(0, -30), Vector2(0, -60)], reversed)
	await ticks(55)
	for storey in 3:
		check_at(stack[storey], Vector2(0, 200 - 30 * storey))


func test_two_bodies_that_meet_stop_face_to_face(form: String, reversed: bool) -> void:
	add_floor()
	var pair := _add_solid_bodies([Vector2(-40, 0), Vector2(40, 0)], reversed, form)
	pair[0].run = 150.0
	pair[1].run = -150.0
	await ticks(20)
	var met: Vector2 = pair[0].position
	await ticks(20)
	check_at(pair[0], met)
	check_at(pair[1], Vector2(met.x + 14, 0))


func test_a_walker_does_not_shove_a_bystander(reversed: bool) -> void:
	add_floor()
	var pair := _add_solid_bodies([Vector2(-40, 0), Vector2.ZERO], reversed)
	pair[0].run = 200.0
	await ticks(30)
	check_at(pair[0], Vector2(-14, 0))
	check_at(pair[1], Vector2.ZERO)


func test_bodies_spawned_on_one_spot_are_not_flung(form: String, count: int) -> void:
	add_floor()
	var spots := []
	spots.resize(count)
	spots.fill(Vector2.ZERO)
	var crowd := _add_solid_bodies(spots, false, form)
	for body in crowd:
		body.run = NAN
	for i in 40:
		await ticks()
		for body in crowd:
			check(body.position.y <= exact, "pushed into the floor: %s" % body.position)
			check(body.position.length() <= 30 * count, "flung to %s" % body.position)
			check(absf(body.velocity.x) < 1 and body.velocity.y > -1, "flung at %s" % body.velocity)


func test_bodies_spawned_on_one_spot_can_walk_apart(form: String) -> void:
	add_floor()
	var pair := _add_solid_bodies([Vector2.ZERO, Vector2.ZERO], false, form)
	await ticks(5)
	var side := 1.0 if pair[1].position.x >= pair[0].position.x else -1.0
	pair[0].run = -120.0 * side
	pair[1].run = 120.0 * side
	await ticks(40)
	check(pair[0].position.distance_to(pair[1].position) > 120, "stuck together")


func test_a_one_way_head_holds_others_and_lets_them_pass(form: String, reversed: bool) -> void:
	add_floor()
	var pair := _add_solid_bodies([Vector2.ZERO, Vector2(-40, 0)], reversed, form)
	var crate = pair[0]
	var walker = pair[1]
	crate.collision_mask = LEVEL_LAYER
	crate.get_child(0).one_way_collision = true
	walker.run = 120.0
	await ticks(20)
	check_at(walker, Vector2.ZERO)
	walker.run = 0.0
	walker.pace = Vector2(0, -300)
	await ticks(40)
	check_at(walker, Vector2(0, -body_height(form)))
	check_at(crate, Vector2.ZERO)
	check(walker.drop_through(), "the drop was refused")


func test_a_bodys_own_one_way_flag_does_not_change_how_it_moves() -> void:
	add_floor()
	add_solid(Rect2(30, -60, 10, 60))
	var body = add_body(Vector2(0, -10))
	body.get_child(0).one_way_collision = true
	body.run = 120.0
	await ticks(25)
	check_at(body, Vector2(23, 0))


func _add_solid_bodies(spots: Array, reversed: bool, form := "box") -> Array:
	var bodies := []
	for spot: Vector2 in spots:
		var body = add_body(spot, form)
		body.collision_mask = LEVEL_LAYER | BODY_LAYER
		if reversed:
			level.move_child(body, 0)
		bodies.append(body)
	return bodies
