extends "res://tests/support/level_2d.gd"
## Bodies that are spread over tiles share their queries, and must still see every change.

## Far enough apart for a cell each, and near enough for those cells to share one query.
const HOMES: Array[Vector2] = [
	Vector2(48, 48), Vector2(560, 48), Vector2(48, 560), Vector2(560, 560)
]

const EACH_EDIT := [
	"add a node", "move a node in", "change a node's layer", "paint", "bring tiles back"
]


func test_a_wall_shows_by_the_next_tick(edit: String) -> void:
	var ground := add_tile_layer()
	var bodies := []
	for home in HOMES:
		Tiles.paint(ground, Rect2i(ground.local_to_map(home) - Vector2i(2, 0), Vector2i(8, 1)))
		bodies.append(add_body(home))
	for index in HOMES.size():
		var build := await _prepare(edit, HOMES[index] + Vector2(16, -16))
		await ticks(10)
		var wall: Node = build.call()
		await ticks()
		bodies[index].run = 3000
		await ticks()
		bodies[index].run = 0
		check_at(bodies[index], HOMES[index] + Vector2(16 - BODY_SIZE.x / 2, 0))
		wall.free()


## Returns what puts a wall of one tile's size at `corner`, and gives its node.
func _prepare(edit: String, corner: Vector2) -> Callable:
	var rect := Rect2(corner, Vector2(16, 16))
	if edit == "add a node":
		return add_solid.bind(rect)
	var wall: Node2D = (
		add_tile_layer() if edit in ["paint", "bring tiles back"] else add_solid(rect)
	)
	var paint := func() -> void: Tiles.paint(wall, Rect2i(wall.local_to_map(corner), Vector2i.ONE))
	if edit == "bring tiles back":
		paint.call()
		await ticks(10)
	if edit == "change a node's layer":
		wall.collision_layer = 8
	elif edit != "paint":
		# Long enough, and in enough moves, for the cache to forget it.
		for step in 3:
			wall.position.y = 50000 + step
			await ticks(60)
	return func() -> Node:
		wall.position.y = 0
		wall.set("collision_layer", LEVEL_LAYER)
		if edit == "paint":
			paint.call()
		return wall
