extends "res://tests/rollback/support/game.gd"
## After `refresh_level()`, a move sees an edit from earlier in the same tick.

const EACH_OPENING := [
	"disable", "layer", "shrink", "shift shape", "free", "remove", "one-way", "exception"
]
const EACH_NEWCOMER := ["static", "animatable", "tiles", "one-way tiles", "OneWayPlatform"]

var _body: Variant


func test_an_erased_tile_is_gone_and_its_neighbours_stay() -> void:
	var layer := add_tile_layer()
	Tiles.paint(layer, Rect2i(-8, 0, 16, 1))
	var neighbour = add_player(Vector2(72, 0))
	await _settle(Vector2(8, 0))
	layer.erase_cell(Vector2i.ZERO)
	play(0)
	check(not _body.is_on_floor(), "the erased tile held the body")
	check_stands(neighbour, 0)


func test_a_tile_is_seen_in_each_of_many_edits_in_one_tick() -> void:
	add_floor()
	var layer := add_tile_layer()
	await _settle(Vector2.ZERO)
	for column: int in [5, 2, 20, 3, 40, 1]:
		layer.clear()
		Tiles.paint(layer, Rect2i(column, -2, 1, 2))
		_body.position = Vector2.ZERO
		check_near(_dash(), column * 16 - 7, "the end of the dash")


func test_a_wall_that_opens(opening: String) -> void:
	add_floor()
	var wall := add_solid(Rect2(50, -60, 20, 60))
	var shape: CollisionShape2D = wall.get_child(0)
	await _settle(Vector2.ZERO)
	check_near(_dash(), 43, "the end of the first dash")
	match opening:
		"disable":
			shape.disabled = true
		"layer":
			wall.collision_layer = 8
		"shrink":
			shape.position.y = -50
			shape.shape.size.y = 4
		"shift shape":
			shape.position.y -= 200
		"free":
			wall.free()
		"remove":
			level.remove_child(wall)
			wall.queue_free()
		"one-way":
			shape.one_way_collision = true
		"exception":
			_body.add_collision_exception_with(wall)
	check_near(_dash(), 1043, "the end of the second dash")


func test_a_shape_that_grows_or_is_enabled() -> void:
	add_floor()
	var pebble: CollisionShape2D = add_solid(Rect2(300, -900, 20, 20)).get_child(0)
	var gate: CollisionShape2D = add_solid(Rect2(100, -60, 20, 60)).get_child(0)
	gate.disabled = true
	await _settle(Vector2.ZERO)
	pebble.shape.size.y = 1800
	check_near(_dash(), 293, "the end of the dash at the pebble")
	gate.disabled = false
	_body.position = Vector2.ZERO
	check_near(_dash(), 93, "the end of the dash at the gate")


func test_a_floor_that_is_added(newcomer: String) -> void:
	await _settle(Vector2(0, -40))
	var deck := add_carrier(newcomer)
	deck.position.y = 100
	for tick in 60:
		play(tick)
	check_stands(_body, 100)


## Plays a few real ticks, so that the cache is warm, and resumes at the start of the next.
func _settle(feet: Vector2) -> void:
	_body = add_player(feet)
	await play_live(5)
	await get_tree().physics_frame
	play(5)


## Returns where a move of 1,000 px to the right ends.
func _dash() -> float:
	_body.refresh_level()
	_body.velocity = Vector2(1000, 0)
	_body.move_and_resolve(1.0)
	return _body.position.x
