extends "res://tests/support/one_ways.gd"
## A drop ignores the surface underfoot, for one body and a short while.

const EACH_GAP := [4.0, 8.0, 20.0]
const EACH_ROW := ["bodies", "shapes", "tiles"]
const EACH_DROP_TIME := [0.25, 0.5]


func test_drops_to_the_floor_below(view: String, ledge: String) -> void:
	use_view(view)
	add_floor(64)
	add_ledge(ledge)
	var body = await add_standing_body()
	check(body.drop_through(), "the drop was refused")
	check(body.is_dropping_through(), "not dropping")
	check(not body.is_on_floor() and not body.is_on_one_way(), "the surface is still ground")
	check_equal(body.get_floor_collider(), null, "the floor")
	await ticks(30)
	check_at(body, Vector2(0, 64))
	check(not body.is_dropping_through(), "still dropping")


func test_only_the_dropping_body_falls(form: String, ledge: String) -> void:
	add_ledge(ledge)
	var body = await add_standing_body(Vector2.ZERO, form)
	var neighbour = await add_standing_body(Vector2(5, 0), form)
	check(body.drop_through(), "the drop was refused")
	await ticks(20)
	check(body.position.y > 50, "did not fall")
	check_stands(neighbour, 0)


#    B
# -------
# -------   Both belong to one node.
func test_a_lower_surface_of_the_same_node_holds(form: String, gap: float) -> void:
	add_one_way(Rect2(-40, 0, 80, 2)).add_child(box_shape(Rect2(-40, gap, 80, 2), true))
	var body = await add_standing_body(Vector2.ZERO, form)
	check(body.drop_through(), "the drop was refused")
	await ticks(40)
	check_stands(body, gap)


func test_descends_a_ladder_of_tiles_one_row_a_drop(view: String) -> void:
	use_view(view)
	Tiles.paint(add_tile_layer(), Rect2i(-1, 0, 2, 5), "=")
	var body = await add_standing_body()
	for row in range(1, 5):
		check(body.drop_through(), "drop %d was refused" % row)
		await until(func() -> bool: return body.is_on_floor(), "the next row")
		check_stands(body, row * 16)


#   B ->
# [--][--][--][--]
func test_the_surface_includes_its_continuation(form: String, row: String) -> void:
	add_floor(80)
	var first := add_one_way(Rect2(-16, 0, 16, 5))
	if row == "tiles":
		add_ledge("tiles", 0, 0, 640)
	for i in 0 if row == "tiles" else 40:
		var piece := Rect2(i * 16, 0, 16, 5)
		if row == "bodies":
			add_one_way(piece)
		else:
			first.add_child(box_shape(piece, true))
	var body = await add_standing_body(Vector2(230, 0), form)
	body.run = 600.0
	check(body.drop_through(), "the drop was refused")
	await ticks(30)
	check_at(body, Vector2(530, 80))


func test_drops_through_a_slope_of_tiles_while_running(form: String) -> void:
	add_floor(16)
	Tiles.draw(add_tile_layer(), Vector2i(0, -5), ["    %", "   %", "  %", " %", "%"])
	var body = await add_standing_body(Vector2(30, -38), form)
	body.run = 90.0
	check(body.drop_through(), "the drop was refused")
	await ticks(30)
	check_at(body, Vector2(75, 16))


func test_a_tile_edit_does_not_end_a_drop() -> void:
	var layer: TileMapLayer = add_ledge("tiles", 0, 0, 128)
	var body = await add_standing_body(Vector2(40, 0))
	check(body.drop_through(), "the drop was refused")
	for i in 10:
		Tiles.paint(layer, Rect2i(i, 9, 1, 1))
		await ticks()
	check(body.position.y > 10, "was caught again")


func test_drops_through_a_moving_platform(form: String) -> void:
	for speed: Vector2 in [Vector2(90, 0), Vector2(0, -200), Vector2(0, 60)]:
		var lift := add_platform(Rect2(-200, 0, 400, 6), true)
		var body = await add_standing_body(Vector2.ZERO, form)
		var mover := keep_moving(lift, speed)
		await ticks(5)
		check(body.drop_through(), "the drop was refused at %s" % speed)
		await ticks(35)
		check(body.position.y > lift.position.y + 30, "was caught again at %s" % speed)
		for node: Node in [mover, body, lift]:
			node.free()


func test_ends_after_its_time(rate: int, drop_time: float) -> void:
	Engine.physics_ticks_per_second = rate
	add_ledge("shape")
	var body = await add_standing_body()
	body.drop_through_time = drop_time
	body.gravity = 0.0
	body.drop_through()
	body.pace = Vector2(0, 30)
	check_near(await _time_the_drop(body), drop_time, "the time", 1.001 / rate)


func test_ends_sooner_once_the_head_is_below_the_surface() -> void:
	add_ledge("shape")
	var body = await add_standing_body()
	body.drop_through_time = 5.0
	body.gravity = 0.0
	body.drop_through()
	body.pace = Vector2(0, 240)
	await _time_the_drop(body)
	check_between(body.position.y, 30, 38, "the depth of the feet")


func test_never_ends_while_the_feet_are_within_tolerance(form: String) -> void:
	add_ledge("shape")
	var body = await add_standing_body(Vector2.ZERO, form)
	body.gravity = 0.0
	body.drop_through()
	body.pace = Vector2(0, 3)
	await _time_the_drop(body)
	check_between(body.position.y, 3, 3.2, "the depth of the feet")
	await ticks(10)
	check(not body.is_on_floor(), "was caught again")


func test_the_surface_holds_again_afterwards(ledge: String) -> void:
	add_floor(20)
	add_ledge(ledge)
	var body = await add_standing_body()
	body.drop_through()
	await ticks(20)
	check_stands(body, 20)
	body.pace = Vector2(0, -260)
	await ticks(35)
	check_stands(body, 0)


func test_grants_no_coyote_time_and_clears_the_buffer() -> void:
	add_floor(4)
	add_ledge("shape")
	var early = await add_standing_body()
	var late = await add_standing_body()
	early.buffer_window = 2.0
	early.buffer_jump()
	check(early.drop_through() and late.drop_through(), "the drop was refused")
	for i in 3:
		late.buffer_jump()
		check(not late.consume_jump(), "jumped %d ticks into the drop" % i)
		await ticks()
	await until(func() -> bool: return early.is_on_floor(), "the landing")
	check(not early.consume_jump(), "the press outlived the drop")


#      BB
# ------######
func test_fails_if_a_solid_also_holds_the_body(view: String, ledge: String) -> void:
	use_view(view)
	add_ledge(ledge, 0, -64, 0)
	add_solid(Rect2(0, 0, 64, 16))
	var held = await add_standing_body(Vector2(-6.5, 0))
	var clear = await add_standing_body(Vector2(-7, 0))
	check(not held.drop_through() and not held.is_dropping_through(), "dropped off a solid")
	check(clear.drop_through(), "a solid that is only touched holds the body")
	await ticks(15)
	check_stands(held, 0)
	check(clear.position.y > 20, "did not fall")


func test_a_refused_drop_changes_nothing() -> void:
	add_floor()
	var body = await add_standing_body()
	var drops := record(body.dropped_through)
	body.buffer_jump()
	check(not body.drop_through(), "dropped through a solid")
	check(body.is_on_floor() and body.consume_jump(), "the refusal cost the floor or the press")
	check_equal(drops, [], "the drops")


func test_fails_in_the_air_and_during_a_drop() -> void:
	add_ledge("shape")
	var body = add_body(Vector2(0, -20))
	await ticks(2)
	check(not body.drop_through(), "dropped in the air")
	await ticks(20)
	check_stands(body, 0)
	check(body.drop_through() and not body.drop_through(), "dropped twice")


func _time_the_drop(body: Variant) -> float:
	var start := Engine.get_physics_frames()
	await until(func() -> bool: return not body.is_dropping_through(), "the drop to end")
	return float(Engine.get_physics_frames() - start) / Engine.physics_ticks_per_second
