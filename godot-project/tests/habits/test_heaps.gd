extends "res://tests/support/level_2d.gd"
## Bodies that collide with each other, in a walled room that moves before they do in each tick.
##
##     #                     #
##     #  B  B B   B  B  B   #
##     #######################  ->

const EACH_DRIFT := [Vector2(0, -140), Vector2(190, 0), Vector2(-130, -130), Vector2(0, 240)]
const HALF_WIDTH := 220.0

var _random := RandomNumberGenerator.new()
var _room: AnimatableBody2D
var _bodies := []


func test_walking_bodies_are_never_squeezed_together(form: String, drift: Vector2) -> void:
	await _fill_room(form, drift)
	var crushes := _bodies.map(func(body: Variant) -> Array: return record(body.crushed))
	for i in 240:
		await _stir(0.0)
		for index in _bodies.size() - 1:
			var gap: float = _bodies[index + 1].position.x - _bodies[index].position.x
			check(gap > BODY_SIZE.x - 0.01, "two bodies are %f px apart" % gap)
	check(crushes.all(func(heard: Array) -> bool: return heard.is_empty()), "one was crushed")


func test_jumping_bodies_stay_apart_and_in_the_room(form: String, drift: Vector2) -> void:
	await _fill_room(form, drift)
	var crushes := _bodies.map(func(body: Variant) -> Array: return record(body.crushed))
	for i in 300:
		await _stir(0.02)
		for body: Node2D in _bodies:
			var at := body.position - _room.position
			var is_inside := at.y < 0.05 and absf(at.x) < HALF_WIDTH - BODY_SIZE.x / 2 + 0.05
			check(is_inside, "a body is at %s" % at)
		_check_apart(form)
	check(crushes.all(func(heard: Array) -> bool: return heard.is_empty()), "one was crushed")


func test_a_heap_in_a_still_corner_is_not_crushed(form: String) -> void:
	await _fill_room(form, Vector2.ZERO)
	var crushes := _bodies.map(func(body: Variant) -> Array: return record(body.crushed))
	for i in 300:
		for body: Variant in _bodies:
			body.run = -200.0 if _random.randf() < 0.9 else 60.0
		await _stir(0.03)
		_check_apart(form)
	check(crushes.all(func(heard: Array) -> bool: return heard.is_empty()), "one was crushed")


## The bodies are boxes, or else all that is within half their width of an upright line.
func _check_apart(form: String) -> void:
	var core := Vector2(0, body_height(form) - BODY_SIZE.x)
	for index in _bodies.size():
		for other in index:
			var apart: Vector2 = (_bodies[index].position - _bodies[other].position).abs() - core
			var distance := maxf(apart.x, apart.y) if form == "box" else apart.maxf(0).length()
			if distance < BODY_SIZE.x + 1:
				check(distance > BODY_SIZE.x - 0.05, "two bodies are %f px apart" % distance)


func _fill_room(form: String, drift: Vector2) -> void:
	_random.seed = 11
	_room = add_platform(Rect2(-HALF_WIDTH, 0, 2 * HALF_WIDTH, 10), false, true)
	for left: float in [-HALF_WIDTH - 10, HALF_WIDTH]:
		_room.add_child(box_shape(Rect2(left, -1000, 10, 1010)))
	for index in 16:
		var body = add_body(Vector2(index * 25 - 190, -1), form)
		body.collision_mask |= body.collision_layer
		_bodies.append(body)
	await ticks(6)
	keep_moving(_room, drift)


func _stir(jump_chance: float) -> void:
	for body: Variant in _bodies:
		if _random.randf() < 0.06:
			body.run = _random.randf_range(-180, 180)
		if body.is_on_floor() and _random.randf() < jump_chance:
			body.velocity.y = -320
	await ticks()
