extends "res://tests/support/level_2d.gd"
## Measures the figures of "What moves differently" in docs/migrating.md, on both kinds of body.
## Each test gives the engine's figure and then ours.

const CLASSES := ["CharacterBody2D", "PlatformerBody2D"]
## Grade, speed and gravity, and how far across each body gets in a second.
const EACH_WALK := [
	[0.5, 22.0, 2100.0, [3.6, 17.6]],
	[1.0, 22.0, 2100.0, [-6.5, 11]],
	[1.0, -22.0, 2100.0, [-28.5, -22]],
	[1.0, 200.0, 1000.0, [92, 100]],
	[0.5, 22.0, 0.0, [17.6, 17.6]],
]


func test_speed_on_slopes(walk: Array) -> void:
	_add_slope(walk[0])
	var bodies := _add_both(Vector2(0, -20))
	await ticks(30)
	var starts := bodies.map(func(body): return body.position.x)
	for body in bodies:
		body.run = walk[1]
		body.gravity = walk[2]
	await seconds(1.0)
	_check_figures([0, 1].map(func(i): return bodies[i].position.x - starts[i]), walk[3])


func test_going_downhill() -> void:
	_add_slope(1.0)
	var bodies := _add_both(Vector2(0, -20))
	await ticks(30)
	var height := func(body) -> float: return -body.position.y - body.position.x - BODY_SIZE.x / 2
	for body in bodies:
		body.run = -300.0
	_check_figures(await _most(bodies, height, 60), [43, 0])


func test_clipping_a_ledge() -> void:
	add_solid(Rect2(7.5, 0, 200, 100))
	var deepest := [0.0, 0.0]
	for depth in range(1, 9):
		var bodies := _add_both(Vector2(0, depth))
		for body in bodies:
			body.run = 120.0
		await ticks(3)
		for i in 2:
			deepest[i] = depth if bodies[i].is_on_floor() else deepest[i]
	_check_figures(deepest, [0, 3])


func test_a_jump_along_a_steep_slope() -> void:
	add_floor()
	add_polygon([Vector2(20, 0), Vector2(320, -540), Vector2(320, 0)])
	var bodies := _add_both(Vector2(0, -1))
	await ticks(10)
	for body in bodies:
		body.run = 400.0
		body.pace.y = -400
	_check_figures(await _most(bodies, func(body): return -body.position.y, 40), [65, 77])


func test_a_run_under_a_lowering_ceiling() -> void:
	add_polygon([Vector2(0, -32), Vector2(900, 868), Vector2(900, -32)])
	var bodies := _add_both(Vector2(-7, 0))
	for body in bodies:
		body.run = 300.0
		body.pace.y = -400
	await ticks(15)
	_check_figures(bodies.map(func(body): return body.position.x + 7), [62, 75])


func test_a_wedge() -> void:
	add_polygon([Vector2(-60, -100), Vector2(0, 0), Vector2(-60, 0)])
	add_polygon([Vector2(60, -100), Vector2(60, 0), Vector2(0, 0)])
	var bodies := _add_both(Vector2(0, -20))
	await seconds(2.0)
	_check_figures(bodies.map(func(body): return body.velocity.y), [2000, 0])


func test_a_separation_ray_that_lands() -> void:
	add_floor()
	var bodies := _add_both(Vector2(0, -0.5))
	for body in bodies:
		var leg := SeparationRayShape2D.new()
		leg.length = 16
		body.get_child(0).position.y -= 16
		body.add_child(shape_node(leg, Vector2(0, -16)))
		body.pace.y = 750
	_check_figures(await _most(bodies, func(body): return body.position.y, 10), [15, 0])


func test_a_jump_that_falls_short_of_a_one_way_with_a_wide_margin() -> void:
	add_one_way(Rect2(-50, 0, 100, 16)).get_child(0).one_way_collision_margin = 16
	var deepest := [0.0, 0.0]
	for depth in range(1, 21):
		var bodies := _add_both(Vector2(0, depth))
		await ticks(8)
		for i in 2:
			deepest[i] = depth if bodies[i].is_on_floor() else deepest[i]
			bodies[i].free()
	_check_figures(deepest, [15, 3])


func test_a_platform_that_turns_back() -> void:
	var platform := add_platform(Rect2(-200, 0, 400, 8), false, false)
	var bodies := _add_both(Vector2(0, -1))
	await ticks(10)
	var tween := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_property(platform, "position", Vector2(150, -150), 0.5)
	tween.tween_property(platform, "position", Vector2.ZERO, 0.5)
	var slip := func(body) -> float: return body.position.distance_to(platform.position)
	_check_figures(await _most(bodies, slip, 70), [7, 0])


func _add_both(feet: Vector2) -> Array:
	var add := func(type: String) -> Variant:
		body_class = type
		return add_body(feet)
	return CLASSES.map(add)


## Through the origin, and rising to the right.
func _add_slope(grade: float) -> void:
	add_polygon([Vector2(-900, 900 * grade), Vector2(900, -900 * grade), Vector2(900, 900 * grade)])


## The most that `measure` gives for each body over some ticks.
func _most(bodies: Array, measure: Callable, count: int) -> Array:
	var most := [0.0, 0.0]
	for tick in count:
		await ticks()
		for i in 2:
			most[i] = maxf(most[i], measure.call(bodies[i]))
	return most


func _check_figures(measured: Array, documented: Array) -> void:
	for i in 2:
		check_near(measured[i], documented[i], "the figure of " + CLASSES[i], 0.5)
