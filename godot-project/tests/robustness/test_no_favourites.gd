extends "res://tests/support/level_2d.gd"
## What a body does depends neither on which body it is nor on how much lies round it.

const EACH_NEIGHBOUR_COUNT := [0, 1200]


func test_every_body_sees_its_own_shape_owner_change_at_once() -> void:
	add_floor()
	var bodies := range(32).map(func(index: int) -> Variant: return add_body(Vector2(index * 4, 0)))
	await ticks(20)
	for body in bodies:
		body.shape_owner_set_disabled(body.get_shape_owners()[0], true)
	await ticks()
	for body in bodies:
		check_near(body.position.y, GRAVITY / 3600, "the first tick's fall")


func test_a_static_wall_that_is_enabled_elsewhere_shoves_nobody(neighbour_count: int) -> void:
	add_floor()
	_add_neighbours(neighbour_count)
	var body = await add_standing_body()
	for hiding: Array in [
		["disabled", true], ["collision_layer", 0], ["process_mode", PROCESS_MODE_DISABLED]
	]:
		var wall := add_solid(Rect2(-30, -20, 2, 18))
		var holder: Node = wall.get_child(0) if hiding[0] == "disabled" else wall
		var usual: Variant = holder.get(hiding[0])
		await ticks(3)
		holder.set(hiding[0], hiding[1])
		await ticks(3)
		wall.position.x += 50
		holder.set(hiding[0], usual)
		await ticks(2)
		check_at(body, Vector2.ZERO)
		wall.free()


func test_a_static_wall_pushes_from_its_first_move(neighbour_count: int) -> void:
	add_floor()
	_add_neighbours(neighbour_count)
	var body = await add_standing_body()
	for attempt in 8:
		var wall := add_solid(Rect2(-30, -20, 2, 18))
		body.position.x = 0
		await ticks(3)
		wall.position.x += 50
		await ticks()
		check_at(body, Vector2(29, 0))
		wall.free()


func _add_neighbours(count: int) -> void:
	for index in count:
		add_solid(Rect2(index % 40 * 6 - 100, 40 + floori(index / 40.0) * 6, 4, 4))
