extends "res://tests/support/level_2d.gd"
## A long game with spawning and tile edits holds memory flat.

const TICK_COUNT := 100_000
const WARM_UP := 20_000
## A leak of even 16 bytes a tick is past this.
const ALLOWED_GROWTH := 1_000_000

var _random := RandomNumberGenerator.new()
var _layer: TileMapLayer
var _bodies := []
var _platforms := []
var _escapes := 0
var _landings := 0


func test_memory_stays_flat_for_100_000_ticks() -> void:
	tick_limit = TICK_COUNT + 100
	# Many ticks to a frame spare the time of idle frames. The game's own time step stays 1/60 s.
	Engine.physics_ticks_per_second = 600
	Engine.time_scale = 10.0
	_random.seed = 7
	_layer = add_tile_layer()
	_layer.physics_quadrant_size = 4
	Tiles.paint(_layer, Rect2i(-12, 0, 24, 1))
	add_solid(Rect2(-212, -4000, 20, 4016))
	add_solid(Rect2(192, -4000, 20, 4016))
	var clock := [0]
	each_tick(
		func(_delta: float) -> void:
			_play(clock[0])
			clock[0] += 1
	)
	await ticks(WARM_UP)
	var before := _measure()
	await ticks(TICK_COUNT - WARM_UP)
	var after := _measure()
	check_near(after.objects, before.objects, "the number of objects", 20)
	for kind: String in ["engine bytes", "resident bytes"]:
		var growth: int = after[kind] - before[kind]
		check(growth < ALLOWED_GROWTH, "%s grew by %d" % [kind, growth])
	check_equal(_escapes, 0, "the number of bodies that left the room")
	check(_landings > 1000, "only %d landings" % _landings)


func _play(tick: int) -> void:
	if tick % 40 == 0:
		_replace_oldest(_bodies, _spawn_body(), 3)
	if tick % 100 == 0:
		var lift := add_platform(Rect2(_random.randi_range(-150, 100), -20, 50, 4), true)
		lift.create_tween().tween_property(lift, "position:y", -60.0, 3.0)
		_replace_oldest(_platforms, lift, 2)
	if tick % 25 == 0:
		var cell := Vector2i(_random.randi_range(-12, 11), -_random.randi_range(1, 2))
		if _layer.get_cell_source_id(cell) < 0 and _random.randi() % 3 == 0:
			Tiles.paint(_layer, Rect2i(cell, Vector2i.ONE), "#-/L"[_random.randi() % 4])
		else:
			_layer.erase_cell(cell)
	if tick % 10 == 0:
		var body = _bodies[_random.randi() % _bodies.size()]
		body.run = _random.randf_range(-200, 200)
		body.get_last_slide_collision()
		if not body.drop_through() and body.is_on_floor():
			body.velocity.y = -250
		_escapes += int(body.position.y > 16 or absf(body.position.x) > 192)


func _spawn_body() -> Node:
	var body = add_body(
		Vector2(_random.randf_range(-170, 170), -60), EACH_FORM[_random.randi() % 3]
	)
	body.floor_entered.connect(func(_speed: float) -> void: _landings += 1)
	return body


func _replace_oldest(nodes: Array, newest: Node, count: int) -> void:
	nodes.append(newest)
	if nodes.size() > count:
		nodes.pop_front().queue_free()


func _measure() -> Dictionary:
	return {
		"objects": Performance.get_monitor(Performance.OBJECT_COUNT),
		"engine bytes": OS.get_static_memory_usage(),
		"resident bytes": _resident_bytes(),
	}


## The engine does not count the library's own allocations. Only Linux offers this figure.
func _resident_bytes() -> int:
	if OS.get_name() != "Linux":
		return 0
	var status := FileAccess.open("/proc/%d/status" % OS.get_process_id(), FileAccess.READ)
	while not status.eof_reached():
		var line := status.get_line()
		if line.begins_with("RssAnon:"):
			return line.to_int() * 1024
	return 0
