extends Node2D
## Closed corridors, one above another, made of tiles or of nodes. With neither it is empty air.

const Pieces := preload("pieces.gd")
const TILE := Pieces.TILE
## A stretch of corridor, repeated along it. rust/bench/src/course.rs has the same picture.
const STRETCH: Array[String] = [
	"                                ",
	"                                ",
	"                                ",
	"                                ",
	"       -----          ------    ",
	"                                ",
	"  /###L       /#L             # ",
	"################################",
]
const STRETCH_SIZE := Vector2i(32, 8)
const POST_COLUMN := 30
const LIFT_SIZE := Vector2(48, 6)

var corridors := 25
var stretches := 10
## Posts turn back the bodies that do not jump them.
var has_posts := true
var tiles: TileMapLayer
var _lifts: Array[AnimatableBody2D] = []
var _lift_homes := PackedVector2Array()
var _time := 0.0


func _ready() -> void:
	set_physics_process(not _lifts.is_empty())


func _physics_process(delta: float) -> void:
	_time += delta
	for index: int in _lifts.size():
		var swing := Vector2(0, 20) if index % 2 else Vector2(56, 0)
		_lifts[index].position = _lift_homes[index] + swing * sin(_time * 1.5 + index)


func lay_tiles() -> void:
	tiles = TileMapLayer.new()
	tiles.tile_set = Pieces.tile_set()
	var rows := _rows()
	for y: int in rows.size():
		for x: int in rows[y].length():
			if rows[y][x] != " ":
				tiles.set_cell(Vector2i(x - 1, y - 1), 0, Pieces.atlas_cell(rows[y][x]))
	add_child(tiles)


## The same level as StaticBody2D nodes, each up to `longest` tiles wide.
func lay_nodes(longest: int) -> void:
	var rows := _rows()
	var runs := RegEx.create_from_string("#{1,%d}|-{1,%d}|[/L]" % [longest, longest])
	for y: int in rows.size():
		for run: RegExMatch in runs.search_all(rows[y]):
			var piece := Pieces.static_body(run.get_string()[0], run.get_string().length())
			piece.position = Vector2(run.get_start() - 1, y - 1) * TILE
			add_child(piece)


## One-way platforms, so that none can crush a body. Half move sideways, and half up and down.
func add_lifts(count: int) -> void:
	for index: int in count:
		var stretch := floori(float(index) / corridors) % stretches
		var corner := Vector2i(stretch, index % corridors) * STRETCH_SIZE
		var lift := AnimatableBody2D.new()
		lift.add_child(Pieces.box(LIFT_SIZE, true))
		lift.position = (Vector2(corner) + Vector2(18, 5.25)) * TILE
		_lifts.append(lift)
		_lift_homes.append(lift.position)
		add_child(lift)


## 250,000 tiles and 10,000 static bodies that no body comes near.
func add_far_country() -> void:
	for y: int in 250:
		for x: int in 1000:
			tiles.set_cell(Vector2i(x, -800 + y), 0, Pieces.atlas_cell("#"))
	for y: int in 50:
		for x: int in 200:
			var piece := Pieces.static_body("#", 3)
			piece.position = Vector2(x * 5, -1200 + y * 4) * TILE
			add_child(piece)


func is_empty() -> bool:
	return get_child_count() == 0


## Where one of `count` bodies has its feet at first: in a slot of its own, just above the ramps.
func start(index: int, count: int, jitter: float) -> Vector2:
	var slots := ceili(float(count) / corridors)
	var along := (floori(float(index) / corridors) + 0.1 + jitter * 0.8) / slots
	var x := lerpf(1.0, STRETCH_SIZE.x * stretches - 1.0, along)
	return Vector2(x, (index % corridors + 1) * STRETCH_SIZE.y - 2.1) * TILE


## Whether feet that started at `from` may now be at `at`. In empty air they must have fallen.
func holds(from: Vector2, at: Vector2) -> bool:
	if is_empty():
		return at.y > from.y
	var size := Vector2(STRETCH_SIZE.x * stretches, STRETCH_SIZE.y) * TILE
	var top := floorf(from.y / size.y) * size.y
	# Feet may sink half a tile: the engine's bodies press each other into the floor.
	return Rect2(0, top, size.x, size.y - TILE / 2.0).has_point(at)


## The whole picture with its roof and end walls. Its first character is the cell (-1, -1).
func _rows() -> PackedStringArray:
	var rows := PackedStringArray(["#".repeat(STRETCH_SIZE.x * stretches + 2)])
	for y: int in corridors * STRETCH_SIZE.y:
		var row := STRETCH[y % STRETCH_SIZE.y]
		if not has_posts:
			row[POST_COLUMN] = row[POST_COLUMN + 1]
		rows.append("#%s#" % row.repeat(stretches))
	return rows
