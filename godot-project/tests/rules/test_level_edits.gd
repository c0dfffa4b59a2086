extends "res://tests/support/level_2d.gd"
## The level needs no registration: edits show by the next tick, or at once after `refresh_level`.

const EACH_REMOVAL := [
	"freed",
	"out of the tree",
	"disabled",
	"shape freed",
	"shape moved",
	"shape shrunk",
	"shape swapped",
	"layer changed",
	"process disabled",
	"made one-way",
	"exception added",
	"tiles erased",
	"tiles cleared",
	"tiles disabled",
	"tile collision off",
	"tile layer changed",
]
const EACH_ADDITION := [
	"added",
	"teleported",
	"enabled",
	"shape added",
	"shape grown",
	"layer changed",
	"made solid",
	"exception removed",
	"polygon redrawn",
	"tiles painted",
]
const EACH_REFRESH := [false, true]
const WALL := Rect2(16, -64, 16, 64)
const WALL_CELLS := Rect2i(1, -4, 1, 4)

var _body: Variant


func test_a_wall_that_goes_stops_blocking(removal: String, refresh: bool) -> void:
	var edit := _prepare_removal(removal)
	await _stand_by_the_wall()
	await _edit_then_lunge(edit, refresh)
	check_at(_body, Vector2(60, 0))


func test_a_wall_that_comes_blocks(addition: String, refresh: bool) -> void:
	var edit := _prepare_addition(addition)
	await _stand_by_the_wall()
	await _edit_then_lunge(edit, refresh)
	check_at(_body, Vector2(9, 0))


func test_a_resting_body_falls_when_its_tile_goes(form: String) -> void:
	var layer := add_tile_layer()
	Tiles.paint(layer, Rect2i(0, 0, 5, 2))
	var body = await add_standing_body(Vector2(40, 0), form)
	body.gravity = 0.0
	await ticks(30)
	layer.erase_cell(Vector2i(2, 0))
	await ticks(2)
	check(not body.is_on_floor(), "stands on an erased tile")


func test_editing_other_tiles_never_disturbs_the_floor(form: String) -> void:
	var layer := add_tile_layer()
	Tiles.draw(layer, Vector2i.ZERO, ["######------####"])
	var body = await add_standing_body(Vector2(10, 0), form)
	var exits := record(body.floor_exited)
	var edit := func(_delta: float) -> void:
		layer.set_cell(Vector2i(Engine.get_physics_frames() % 16, 5), 0, Vector2i.ZERO)
		layer.erase_cell(Vector2i((Engine.get_physics_frames() + 13) % 16, 5))
	move_child(each_tick(edit), 0)
	body.run = 300.0
	await ticks(40)
	check_at(body, Vector2(210, 0))
	check_equal(exits, [], "the exits from the floor")


func test_a_tile_painted_onto_the_feet_lifts_the_body() -> void:
	var layer := add_tile_layer()
	Tiles.paint(layer, Rect2i(-4, 0, 8, 1))
	var body = await add_standing_body()
	Tiles.paint(layer, Rect2i(-4, -1, 8, 1))
	await ticks(10)
	check_at(body, Vector2(0, -16))


func test_a_floor_that_turns_one_way_can_be_dropped_through() -> void:
	var ground := add_floor()
	var body = await add_standing_body()
	ground.get_child(0).one_way_collision = true
	await ticks()
	check_stands(body, 0)
	check(body.drop_through(), "the drop was refused")


func _stand_by_the_wall() -> void:
	add_floor()
	await ticks(5)
	check_stands(_body, 0)


func _edit_then_lunge(edit: Callable, refresh: bool) -> void:
	edit.call()
	if refresh:
		_body.refresh_level()
		_body.velocity = Vector2(3600, 0)
		_body.move_and_slide()
	else:
		_body.run = 3600.0
		await ticks()


func _prepare_removal(removal: String) -> Callable:
	_body = add_body(Vector2.ZERO)
	if removal.begins_with("tile"):
		var layer := add_tile_layer()
		Tiles.paint(layer, WALL_CELLS)
		var tile_edits := {
			"tiles erased": func() -> void: _erase(layer, WALL_CELLS),
			"tiles cleared": layer.clear,
			"tiles disabled": layer.set_enabled.bind(false),
			"tile collision off": layer.set_collision_enabled.bind(false),
			"tile layer changed": layer.tile_set.set_physics_layer_collision_layer.bind(0, 4),
		}
		return tile_edits[removal]
	var wall := add_solid(WALL)
	var shape: CollisionShape2D = wall.get_child(0)
	tree_exiting.connect(wall.queue_free)
	var edits := {
		"freed": func() -> void: wall.free(),
		"out of the tree": level.remove_child.bind(wall),
		"disabled": shape.set_disabled.bind(true),
		"shape freed": func() -> void: shape.free(),
		"shape moved": shape.set_position.bind(Vector2(24, -300)),
		"shape shrunk": shape.shape.set_size.bind(Vector2(16, 2)),
		"shape swapped": shape.set_shape.bind(_dot()),
		"layer changed": wall.set_collision_layer.bind(4),
		"process disabled": wall.set_process_mode.bind(PROCESS_MODE_DISABLED),
		"made one-way": shape.set_one_way_collision.bind(true),
		"exception added": _body.add_collision_exception_with.bind(wall),
	}
	return edits[removal]


func _prepare_addition(addition: String) -> Callable:
	_body = add_body(Vector2.ZERO)
	var wall := add_solid(WALL)
	var shape: CollisionShape2D = wall.get_child(0)
	var edit: Callable
	match addition:
		"teleported":
			wall.position.x = 9000
			edit = wall.set_position.bind(Vector2.ZERO)
		"enabled":
			shape.disabled = true
			edit = shape.set_disabled.bind(false)
		"shape added":
			shape.position.y = -500
			edit = func() -> void: wall.add_child(box_shape(WALL))
		"shape grown":
			shape.position.y = -500
			edit = shape.shape.set_size.bind(Vector2(16, 1000))
		"layer changed":
			wall.collision_layer = 4
			edit = wall.set_collision_layer.bind(LEVEL_LAYER)
		"made solid":
			shape.one_way_collision = true
			edit = shape.set_one_way_collision.bind(false)
		"exception removed":
			_body.add_collision_exception_with(wall)
			edit = _body.remove_collision_exception_with.bind(wall)
		"polygon redrawn":
			wall.free()
			var outline := add_polygon([Vector2(16, -60), Vector2(30, -60), Vector2(16, -40)])
			var corners := PackedVector2Array([Vector2(16, -60), Vector2(30, -60), Vector2(16, 0)])
			edit = outline.get_child(0).set_polygon.bind(corners)
		"tiles painted":
			wall.free()
			edit = Tiles.paint.bind(add_tile_layer(), WALL_CELLS)
		"added":
			wall.free()
			edit = add_solid.bind(WALL)
	return edit


func _erase(layer: TileMapLayer, cells: Rect2i) -> void:
	for y in range(cells.position.y, cells.end.y):
		layer.erase_cell(Vector2i(cells.position.x, y))


func _dot() -> Shape2D:
	var dot := CircleShape2D.new()
	dot.radius = 1.0
	return dot
