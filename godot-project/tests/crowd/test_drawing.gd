extends "support/crowd_case.gd"
## What the renderer is given.

const EACH_INTERPOLATES := [false, true]


func test_each_actor_is_drawn_where_it_is_and_faces_its_way() -> void:
	var lift := add_platform(Rect2(-500, 0, 1000, 16))
	var crowd := _add_visible_crowd()
	crowd.spawn(Vector2(-100, 0), Vector2(-60, 0))
	crowd.spawn(Vector2(100, 0))
	await ticks(2)
	lift.create_tween().tween_property(lift, "position", Vector2(90, -90), 1.0)
	for frame in 10:
		await frames()
		var feet := crowd.get_positions()
		check_equal(_instance(crowd, 0, 8), [-1, 0, 0, feet[0].x, 0, 1, 0, feet[0].y], "the first")
		check_near(_origin(crowd, 1), lift.position + Vector2(100, 0), "the rider")
	check_equal(crowd.get_multimesh().visible_instance_count, 2, "the count")
	crowd.clear()
	await frames()
	check_equal(crowd.get_multimesh().visible_instance_count, 0, "the count after clear()")


func test_an_actor_cycles_through_its_row_of_the_sheet() -> void:
	var crowd := _add_visible_crowd()
	crowd.auto_step = false
	crowd.set_actor_frame(crowd.spawn(Vector2.ZERO), 6)
	await frames()
	crowd.hframes = 4
	crowd.vframes = 2
	crowd.frame_rate = 4.0
	for column in [2, 3, 0, 1]:
		await frames()
		check_equal(_instance(crowd, 0, 12).slice(8, 10), [column, 1], "the frame")
		crowd.step(0.25)


func test_interpolation_draws_an_even_motion_and_stops_with_the_crowd() -> void:
	get_tree().physics_interpolation = true
	Engine.physics_ticks_per_second = 20
	var crowd := _add_visible_crowd()
	crowd.fall_acceleration = 0.0
	var id := crowd.spawn(Vector2.ZERO, Vector2(600, 0))
	await frames(30)
	for frame in 9:
		var before := _origin(crowd, 0)
		await frames()
		check_near(_origin(crowd, 0) - before, Vector2(10, 0), "a frame's motion", 0.5)
	crowd.auto_step = false
	await ticks()
	for frame in 4:
		await frames()
		check_equal(_origin(crowd, 0), crowd.get_actor_position(id), "the position at rest")


func test_interpolated_actors_stand_still_while_time_does() -> void:
	get_tree().physics_interpolation = true
	Engine.physics_ticks_per_second = 20
	var crowd := _add_visible_crowd()
	var id := crowd.spawn(Vector2.ZERO, Vector2(600, 0))
	await ticks(3)
	Engine.time_scale = 0.0
	await ticks(2)
	for frame in 6:
		await frames()
		check_equal(_origin(crowd, 0), crowd.get_actor_position(id), "the position")


func test_actors_do_not_shake_under_a_moving_parent(interpolates: bool) -> void:
	get_tree().physics_interpolation = interpolates
	Engine.physics_ticks_per_second = 20
	var crowd := _add_visible_crowd()
	crowd.fall_acceleration = 0.0
	crowd.spawn(Vector2(40, 0))
	keep_moving(level, Vector2(600, 0))
	await ticks(3)
	for frame in 9:
		await frames()
		# The renderer's bounds are in the node's coordinates, as are the instances that it draws.
		var bounds := RenderingServer.debug_canvas_item_get_rect(crowd.get_canvas_item())
		var lag := 30.0 * (1.0 - Engine.get_physics_interpolation_fraction()) * int(interpolates)
		check_near(bounds.get_center().x + level.position.x - lag, 40.0, "where it is drawn", 0.01)


func test_a_parent_may_shrink_to_nothing_and_grow_again() -> void:
	get_tree().physics_interpolation = true
	var crowd := _add_visible_crowd()
	crowd.fall_acceleration = 0.0
	crowd.spawn(Vector2(40, 0))
	for size in [0.0, 2.0]:
		await ticks()
		level.scale = Vector2(size, size)
		await frames(3)
	var bounds := RenderingServer.debug_canvas_item_get_rect(crowd.get_canvas_item())
	check_near(bounds.get_center().x, 20.0, "where it is drawn, in the node's coordinates")


func _add_visible_crowd() -> PlatformerCrowd2D:
	var crowd := add_crowd()
	crowd.texture = PlaceholderTexture2D.new()
	return crowd


## All but the origin become integers, so that they can be compared with short lists.
func _instance(crowd: PlatformerCrowd2D, index: int, stride: int) -> Array:
	var numbers := Array(crowd.get_multimesh().buffer.slice(index * stride, (index + 1) * stride))
	return range(stride).map(func(at): return numbers[at] if at in [3, 7] else int(numbers[at]))


func _origin(crowd: PlatformerCrowd2D, index: int) -> Vector2:
	var numbers := _instance(crowd, index, 8)
	return Vector2(numbers[3], numbers[7])
