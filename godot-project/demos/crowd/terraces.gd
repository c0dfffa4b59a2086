class_name DemoTerraces
extends TileMapLayer
## A walled hillside, four screens wide and high: rock terraces with humps and planks.

const COLUMNS := 128
const TERRACES := 12
## Rows from one terrace to the next.
const SPACING := 6
## Columns after which a terrace repeats.
const STRETCH := 16

const ROCK := Vector2i(0, 0)
const GRASS := Vector2i(1, 0)
const RAMP_UP := Vector2i(0, 2)
const RAMP_DOWN := Vector2i(1, 2)
const UNDER_RAMP_UP := Vector2i(0, 3)
const UNDER_RAMP_DOWN := Vector2i(1, 3)
const PLANKS: Array[Vector2i] = [Vector2i(0, 4), Vector2i(1, 4), Vector2i(1, 4), Vector2i(2, 4)]


func _ready() -> void:
	for row: int in range(-SPACING, TERRACES * SPACING + 1):
		set_cell(Vector2i(-1, row), 0, ROCK)
		set_cell(Vector2i(COLUMNS, row), 0, ROCK)
	for terrace: int in TERRACES:
		var row := (terrace + 1) * SPACING - 1
		for column: int in COLUMNS:
			set_cell(Vector2i(column, row), 0, GRASS)
		for column: int in range(1 + terrace * 5 % 4, COLUMNS - 12, STRETCH):
			var is_mirrored := terrace % 2 == 1
			_add_hump(Vector2i(column + (7 if is_mirrored else 0), row))
			var planks := column + (0 if is_mirrored else 7)
			_add_planks(Vector2i(planks, row - 3))
			if terrace < TERRACES - 1:
				_add_planks(Vector2i(planks, row))


func bounds() -> Rect2:
	return Rect2(Vector2.ZERO, Vector2i(COLUMNS, TERRACES * SPACING) * tile_set.tile_size)


## A place in the open, a little above the humps.
func random_spot() -> Vector2:
	var row := (randi() % TERRACES + 1) * SPACING - randf_range(2.1, 4.5)
	return Vector2(randf_range(0.5, COLUMNS - 0.5), row) * Vector2(tile_set.tile_size)


func _add_hump(foot: Vector2i) -> void:
	var above: Array[Vector2i] = [RAMP_UP, GRASS, GRASS, RAMP_DOWN]
	var below: Array[Vector2i] = [UNDER_RAMP_UP, ROCK, ROCK, UNDER_RAMP_DOWN]
	for index: int in above.size():
		set_cell(foot + Vector2i(index, -1), 0, above[index])
		set_cell(foot + Vector2i(index, 0), 0, below[index])


func _add_planks(first: Vector2i) -> void:
	for index: int in PLANKS.size():
		set_cell(first + Vector2i(index, 0), 0, PLANKS[index])
