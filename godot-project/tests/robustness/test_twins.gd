extends "res://tests/support/level_2d.gd"
## Bodies may share a shape. A change to one twin must never reach the other.

const EACH_EDIT := ["shrunk", "moved", "disabled", "made one-way", "swapped"]
const EACH_EDITED := [0, 1]
const EACH_QUADRANT := [1, 4, 16]
const EACH_SHIFT := [Vector2.ZERO, Vector2(-700.25, 33.5)]
const APART := 200.0
const WALL := Rect2(16, -64, 16, 64)
## Tiles from one stretch to the next, which is a whole number of every quadrant.
const STRETCH := 16


func test_an_edit_to_a_wall_leaves_its_twin(edit: String, edited: int) -> void:
	add_floor()
	var walls := [add_solid(WALL), add_solid(WALL)]
	walls[1].position.x = APART
	var bodies := await _add_twins()
	var shape: CollisionShape2D = walls[edited].get_child(0)
	match edit:
		"shrunk":
			shape.shape.size.y = 2
			shape.position.y = -60
		"moved":
			shape.position.y -= 100
		"disabled":
			shape.disabled = true
		"made one-way":
			shape.one_way_collision = true
		"swapped":
			shape.shape = null
	await _run(bodies, 20)
	check_at(bodies[edited], Vector2(edited * APART + 60, 0), "the body at the edited wall")
	check_at(bodies[1 - edited], Vector2((1 - edited) * APART + 9, 0), "the body at its twin")


func test_a_wall_that_is_edited_back_blocks_again_and_alone() -> void:
	add_floor()
	var walls := [add_solid(WALL), add_solid(WALL)]
	walls[1].position.x = APART
	var bodies := await _add_twins()
	for step: Array in [[0, true], [1, true], [0, false]]:
		walls[step[0]].get_child(0).disabled = step[1]
		await ticks(2)
	await _run(bodies, 20)
	check_at(bodies[0], Vector2(9, 0))
	check_at(bodies[1], Vector2(APART + 60, 0))


func test_contacts_name_their_own_twin() -> void:
	var floors := [add_solid(Rect2(-40, 0, 80, 8)), add_solid(Rect2(-40, 0, 80, 8))]
	floors[1].position.x = APART
	floors[1].constant_linear_velocity = Vector2(60, 0)
	var bodies := await _add_twins()
	for i in 2:
		var contact = bodies[i].get_last_slide_collision()
		check_equal(contact.get_collider(), floors[i], "the floor")
		check_equal(contact.get_collider_shape(), floors[i].get_child(0), "the shape")
		check_near(bodies[i].get_platform_velocity(), Vector2(60 * i, 0), "the belt's speed")


func test_a_body_that_crouches_leaves_its_twin_standing(edited: int) -> void:
	add_floor()
	for i in 2:
		add_solid(Rect2(i * APART + 16, -64, 100, 44))
	var bodies := await _add_twins()
	var shape: CollisionShape2D = bodies[edited].get_child(0)
	shape.shape.size.y = 10
	shape.position.y = -5
	await _run(bodies, 20)
	check_at(bodies[edited], Vector2(edited * APART + 60, 0), "the crouching body")
	check_at(bodies[1 - edited], Vector2((1 - edited) * APART + 9, 0), "the standing body")


func test_an_export_is_set_for_one_twin(edited: int) -> void:
	add_floor()
	for i in 2:
		add_solid(Rect2(i * APART + 16, -6, 100, 6))
	var bodies := await _add_twins()
	bodies[edited].step_height = 8.0
	await _run(bodies, 20)
	check_stands(bodies[edited], -6)
	check_at(bodies[1 - edited], Vector2((1 - edited) * APART + 9, 0), "the other body")


func test_an_engine_setting_is_set_for_one_twin(edited: int) -> void:
	add_floor()
	for i in 2:
		add_polygon([Vector2(16, 0), Vector2(116, -50), Vector2(116, 0)]).position.x = i * APART
	var bodies := await _add_twins()
	bodies[edited].floor_max_angle = deg_to_rad(10)
	await _run(bodies, 20)
	check_at(bodies[edited], Vector2(edited * APART + 9, 0), "the body that cannot climb")
	check(bodies[1 - edited].position.y < -15, "the other body did not climb")


func test_more_kinds_than_are_remembered_each_keep_their_own() -> void:
	var bodies := []
	for i in 300:
		var ledge := add_solid(Rect2(-10, i / 8.0, 20, 8))
		ledge.position = Vector2(i % 20 * 40, i / 20 * 150)
		bodies.append(add_body(ledge.position - Vector2(0, 1)))
		bodies[i].coyote_window = i / 1000.0
	await ticks(25)
	for i in 300:
		check_stands(bodies[i], i / 20 * 150 + i / 8.0)


func test_a_stretch_that_repeats_is_where_it_was_painted(
	view: String, quadrant: int, shift: Vector2
) -> void:
	use_view(view)
	var layer := add_tile_layer()
	layer.physics_quadrant_size = quadrant
	layer.position = shift
	var bodies := {}
	for stretch in range(-2, 2):
		var cell := Vector2i(stretch * STRETCH + 1, 5)
		Tiles.draw(layer, cell, ["#aA"])
		bodies[cell] = add_body(shift + Vector2(cell * Tiles.SIZE) + Vector2(8, -4))
	await ticks(12)
	for cell: Vector2i in bodies:
		check_at(bodies[cell], shift + Vector2(cell * Tiles.SIZE) + Vector2(8, 0))
		check_equal(bodies[cell].get_slide_collision(0).get_tile_cell(), cell, "the cell")


func test_solid_and_one_way_tiles_of_one_outline_stay_apart(quadrant: int, edited: int) -> void:
	var layer := add_tile_layer()
	layer.physics_quadrant_size = quadrant
	var bodies := []
	for i in 4:
		Tiles.draw(layer, Vector2i(i * STRETCH + 1, 2), ["==" if i % 2 == edited else "##"])
		bodies.append(await add_standing_body(Vector2((i * STRETCH + 2) * Tiles.SIZE, 32)))
	for i in 4:
		check_equal(bodies[i].is_on_one_way(), i % 2 == edited, "is_on_one_way() of body %d" % i)


func test_erasing_a_tile_leaves_the_stretch_that_was_alike(quadrant: int, edited: int) -> void:
	var layer := add_tile_layer()
	layer.physics_quadrant_size = quadrant
	var bodies := []
	for i in 2:
		Tiles.draw(layer, Vector2i(i * STRETCH, 0), ["###"])
		bodies.append(await add_standing_body(Vector2(i * STRETCH * Tiles.SIZE + 24, 0)))
	layer.erase_cell(Vector2i(edited * STRETCH + 1, 0))
	await ticks(20)
	check(bodies[edited].position.y > 30, "stands on an erased tile")
	check_stands(bodies[1 - edited], 0)


func _add_twins() -> Array:
	return [await add_standing_body(), await add_standing_body(Vector2(APART, 0))]


func _run(bodies: Array, count: int) -> void:
	await ticks()
	for body: Variant in bodies:
		body.run = 180.0
	await ticks(count)
