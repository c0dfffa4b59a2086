extends "res://tests/demos/demo_case.gd"

const SURFACE := 560.0
const CAVE := 960.0

var demo


func test_the_level_can_be_finished_with_no_setback() -> void:
	await _open()
	await _climb_the_tower()
	await _drop_down_the_shaft()
	await _pass_the_crusher()
	await _cross_the_pit()
	await _ride_the_lifts()
	await _spring_to_the_summit()
	check(demo.finished, "the goal was not reached")
	check_equal(demo.setbacks, 0, "the number of setbacks")
	check(demo.apples >= 8, "only %d apples were eaten" % demo.apples)


func test_the_crusher_sends_the_goat_back_to_its_flag() -> void:
	await _open(Vector2(1150, CAVE))
	var crushes := record(pilot.body.crushed)
	await _wait_for_the_crusher()
	await pilot.walk_to(1580.0)
	await until(func(): return demo.setbacks == 1, "the crusher")
	await pilot.wait(10)
	check_equal(crushes, [[demo.get_node("%Crusher")]], "the crushes")
	check_near(pilot.body.position, Vector2(1150, CAVE), "the goat's place", 1.0)


func test_a_crumbling_ledge_gives_way_and_comes_back() -> void:
	await _open(Vector2(1730, CAVE))
	await pilot.walk_to(1780.0)
	for attempt in [1, 2]:
		await pilot.jump_to(1900.0)
		check_standing(CAVE, "the crumbling ledge")
		await until(func(): return demo.setbacks == attempt, "the fall", 120)
		await pilot.walk_to(1780.0)
		await pilot.wait(150)


func _open(at := Vector2.ZERO) -> void:
	demo = load_demo("tile_level")
	if at != Vector2.ZERO:
		demo.get_node("%Hero").position = at
	await start(demo, ^"%Hero")


func _climb_the_tower() -> void:
	await pilot.walk_to(600.0)
	await pilot.jump_to(680.0)
	check_standing(480.0, "the crates")
	await pilot.jump_to(800.0)
	check_standing(400.0, "the lower balcony")
	await pilot.jump_to(820.0)
	await pilot.jump_to(920.0)
	check_standing(240.0, "the tower")


func _drop_down_the_shaft() -> void:
	await pilot.walk_to(1020.0)
	for top in range(360, 961, 120):
		await pilot.drop()
		check_standing(top, "the next floor of the shaft")


func _wait_for_the_crusher() -> void:
	var crusher: Node2D = demo.get_node("%Crusher")
	await pilot.walk_to(1490.0)
	await pilot.until(func(): return crusher.position.y > 910.0)
	await pilot.until(func(): return crusher.position.y < 860.0)


func _pass_the_crusher() -> void:
	await _wait_for_the_crusher()
	await pilot.walk_to(1780.0)


func _cross_the_pit() -> void:
	for ledge in demo.get_node("%CrumblingLedges").get_children():
		await pilot.jump_to(ledge.position.x)
		check_equal(pilot.body.get_floor_collider(), ledge, "the floor over the pit")
	await pilot.jump_to(2320.0)
	check_standing(CAVE, "the far side of the pit")


func _ride_the_lifts() -> void:
	var ferry: Node2D = demo.get_node("%Ferry")
	await pilot.walk_to(2460.0)
	await pilot.until(func(): return pilot.body.position.y <= SURFACE)
	await pilot.walk_to(2620.0)
	check_standing(SURFACE, "the surface")
	await pilot.until(func(): return ferry.position.x > 2800.0)
	await pilot.until(func(): return ferry.position.x < 2701.0)
	await pilot.walk_to(2700.0)
	await pilot.until(func(): return ferry.position.x > 2899.0)
	check_near(pilot.body.position.x, 2900.0, "the end of the ferry ride", 12.0)


func _spring_to_the_summit() -> void:
	var throws := record(demo.get_node("%Spring").sprang)
	pilot.hold("move_right")
	await pilot.until(func(): return demo.finished, 300)
	check_equal(throws.size(), 1, "the number of throws")
	check_standing(320.0, "the summit")


func test_the_score_never_covers_the_sign() -> void:
	var demo = await start(load_demo("tile_level"), "%Hero")
	var hint: Label = demo.get_node("ShaftSign")
	for place: Vector2 in [Vector2(150, 560), Vector2(820, 320), Vector2(1020, 240)]:
		pilot.body.position = place
		await pilot.wait(60)
		var shown := hint.get_global_transform_with_canvas() * Rect2(Vector2.ZERO, hint.size)
		var is_covered := shown.intersects(demo.get_node("Hud/ScorePanel").get_rect())
		check(not is_covered or hint.modulate.a == 0.0, "it is covered from %s" % place)
	check_equal(hint.modulate.a, 1.0, "the opacity of the sign above the goat")


func test_the_face_of_the_goat_stays_out_of_a_wall() -> void:
	await start(load_demo("tile_level"), "%Hero")
	pilot.body.position = Vector2(800, 560)
	pilot.hold(&"move_right")
	await pilot.wait(60)
	var head: Sprite2D = pilot.body.get_node("Goat/%Head")
	var face := head.global_transform * head.get_rect()
	check_near(face.end.x, 880.0, "the end of the face", 1.0)
