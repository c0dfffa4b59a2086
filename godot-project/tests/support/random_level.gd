extends "res://tests/support/level_2d.gd"
## Ordinary levels from a seed: hills, steps and cliffs between two walls, under blocks, one-way
## ledges and moving platforms. Even seeds are made of tiles, and odd seeds of nodes.

const WIDTH := 960.0
const SKY := -260.0
const BEDROCK := 128.0
const TILE_SLOPES_UP := ["/", "ab"]
const TILE_SLOPES_DOWN := ["L", "BA"]
const GRADES := [0.0, 0.0, 0.0, 0.2, 0.5, 0.9, 1.8]
const STEPS := [0.0, 0.0, 0.0, 0.0, 2.0, 6.0, 20.0, 36.0]

## The convex outline of every solid that does not move.
var solids: Array[PackedVector2Array] = []
## The box of every one-way ledge that does not move.
var one_ways: Array[Rect2] = []
## Each has one rectangular shape.
var platforms: Array[AnimatableBody2D] = []

var _random := RandomNumberGenerator.new()
var _layer: TileMapLayer


## Presses keys at random, as a restless player would.
class Player:
	var run := 0.0
	var jump := 0.0
	var _random := RandomNumberGenerator.new()

	func _init(player_seed: int) -> void:
		_random.seed = player_seed

	## Chooses `run` and `jump` for one more tick.
	func think() -> void:
		if _random.randi() % 25 == 0:
			run = _random.randi_range(-2, 2) * _random.randi_range(50, 130)
		jump = _random.randi_range(150, 420) if _random.randi() % 30 == 0 else 0

	## A place in the sky to start from.
	func spawn_point() -> Vector2:
		return Vector2(_random.randi_range(200, 9400) / 10.0, SKY)


func build_level(level_seed: int) -> void:
	_random.seed = level_seed
	for x: float in [-40.0, WIDTH]:
		_add_block(Rect2(x, -1000, 40, 1000 + BEDROCK))
	if level_seed % 2 == 0:
		_layer = add_tile_layer()
		_add_tile_ground()
	else:
		_add_polygon_ground()
	for i in 14:
		var cells := Rect2i(_random.randi_range(0, 54), _random.randi_range(-10, -3), 0, 1)
		cells.size.x = _random.randi_range(2, 6)
		_add_ledge(cells, i % 3 != 0)


## Platforms of the kind that the engine's own body rides best: synced, and moved on every tick.
func add_moving_platforms() -> void:
	for i in 4:
		var rect := Rect2(_random.randi_range(60, 800), _random.randi_range(-200, -100), 80, 8)
		var platform := add_platform(rect, i % 2 == 0, true)
		platforms.append(platform)
		var reach := Vector2(_random.randi_range(-60, 60), _random.randi_range(-1, 1) * 40)
		var clock := [0]
		each_tick(
			func(_delta: float) -> void:
				clock[0] += 1
				platform.position = reach * pingpong(clock[0] / 50.0, 1.0)
		)


## Frees the level's nodes and whatever moves them, to make room for another.
func clear_level() -> void:
	for node in level.get_children() + get_children():
		if node != level:
			node.free()
	solids.clear()
	one_ways.clear()
	platforms.clear()
	_layer = null


func _add_block(rect: Rect2) -> void:
	add_solid(rect)
	var corners := [Vector2.ZERO, Vector2.RIGHT, Vector2.ONE, Vector2.DOWN]
	solids.append(Transform2D(0, rect.size, 0, rect.position) * PackedVector2Array(corners))


func _add_ledge(cells: Rect2i, one_way: bool) -> void:
	if _layer:
		for x in range(cells.position.x, cells.end.x):
			var cell := Vector2i(x, cells.position.y)
			if _layer.get_cell_source_id(cell) < 0:
				_add_tile(cell, Tiles.ONE_WAY if one_way else Tiles.SOLID)
		return
	var corner := (
		Vector2(cells.position * Tiles.SIZE) + Vector2.ONE * _random.randi_range(0, 40) / 4
	)
	if one_way:
		one_ways.append(Rect2(corner, Vector2(cells.size.x * Tiles.SIZE, 6)))
		add_one_way(one_ways[-1])
	else:
		_add_block(Rect2(corner, cells.size * Tiles.SIZE))


func _add_polygon_ground() -> void:
	var from := Vector2.ZERO
	while from.x < WIDTH:
		var downhill := 1.0 if _random.randi_range(-40, 40) > from.y else -1.0
		from.y += _pick(STEPS) * downhill
		var grade: float = _pick(GRADES)
		var length := _random.randi_range(24, 40 if grade > 0.6 else 90)
		var to := from + Vector2(length, length * grade * downhill)
		to.y = minf(to.y, BEDROCK - 40)
		from.y = minf(from.y, BEDROCK - 4)
		solids.append(
			PackedVector2Array([from, to, Vector2(to.x, BEDROCK), Vector2(from.x, BEDROCK)])
		)
		add_polygon(solids[-1])
		from = to


func _add_tile_ground() -> void:
	var cell := Vector2i.ZERO
	while cell.x * Tiles.SIZE < WIDTH:
		var down := _random.randi_range(-2, 1) >= cell.y
		match _random.randi() % 3:
			0:
				cell.y += _random.randi_range(1, 2) * (1 if down else -1)
			1:
				cell.y -= int(not down)
				for kind: String in _pick(TILE_SLOPES_DOWN if down else TILE_SLOPES_UP):
					_add_column(cell, kind)
					cell.x += 1
				cell.y += int(down)
		for i in _random.randi_range(1, 4):
			_add_column(cell, Tiles.SOLID)
			cell.x += 1


func _add_column(top: Vector2i, kind: String) -> void:
	_add_tile(top, kind)
	for y in range(top.y + 1, 6):
		_add_tile(Vector2i(top.x, y), Tiles.SOLID)


func _add_tile(cell: Vector2i, kind: String) -> void:
	Tiles.paint(_layer, Rect2i(cell, Vector2i.ONE), kind)
	if kind == Tiles.ONE_WAY:
		one_ways.append(Rect2(cell * Tiles.SIZE, Vector2(Tiles.SIZE, 5)))
		return
	var flipped := kind in Tiles.FLIPPED
	var pose := Transform2D.FLIP_X if flipped else Transform2D.IDENTITY
	pose.origin = _layer.map_to_local(cell)
	solids.append(pose * Tiles.outline(Tiles.FLIPPED[kind][0] if flipped else kind))


func _pick(choices: Array) -> Variant:
	return choices[_random.randi() % choices.size()]
