extends RefCounted
## A tile set for tests, whose tiles are named by one character each.

const SIZE := 16
const SOLID := "#"
const ONE_WAY := "-"

## Outlines are measured from the tile's top left corner.
const OUTLINES := {
	SOLID: [Vector2(0, 0), Vector2(16, 0), Vector2(16, 16), Vector2(0, 16)],
	ONE_WAY: [Vector2(0, 0), Vector2(16, 0), Vector2(16, 5), Vector2(0, 5)],
	# A slope that rises to the right. "L" is the same tile, flipped.
	"/": [Vector2(0, 16), Vector2(16, 0), Vector2(16, 16)],
	# The two halves of a gentle slope.
	"a": [Vector2(0, 16), Vector2(16, 8), Vector2(16, 16)],
	"b": [Vector2(0, 8), Vector2(16, 0), Vector2(16, 16), Vector2(0, 16)],
	# A one-way slope.
	"%": [Vector2(0, 16), Vector2(16, 0), Vector2(16, 16)],
	# A one-way tile that fills its cell.
	"=": [Vector2(0, 0), Vector2(16, 0), Vector2(16, 16), Vector2(0, 16)],
	# Squares drawn without snapping.
	"~": [Vector2(0.1, 0.2), Vector2(15.8, -0.15), Vector2(16.1, 15.9), Vector2(-0.1, 16.2)],
	"^": [Vector2(-0.2, -0.25), Vector2(16.2, 0.3), Vector2(15.9, 16), Vector2(0.2, 15.8)],
}
const ONE_WAY_KINDS := [ONE_WAY, "%", "="]
## Flipped tiles: the tile that they show, and how.
const FLIPPED := {
	"L": ["/", TileSetAtlasSource.TRANSFORM_FLIP_H],
	"A": ["a", TileSetAtlasSource.TRANSFORM_FLIP_H],
	"B": ["b", TileSetAtlasSource.TRANSFORM_FLIP_H],
	"7": ["/", TileSetAtlasSource.TRANSFORM_FLIP_V],
}


## Each tile's character is in its custom data, as "kind".
static func tile_set() -> TileSet:
	var tiles := TileSet.new()
	tiles.tile_size = Vector2i(SIZE, SIZE)
	tiles.add_physics_layer()
	tiles.add_custom_data_layer()
	tiles.set_custom_data_layer_name(0, "kind")
	tiles.set_custom_data_layer_type(0, TYPE_STRING)
	var image := Image.create_empty(SIZE * OUTLINES.size(), SIZE, false, Image.FORMAT_L8)
	var atlas := TileSetAtlasSource.new()
	atlas.use_texture_padding = false
	atlas.texture = ImageTexture.create_from_image(image)
	tiles.add_source(atlas, 0)
	for kind: String in OUTLINES:
		atlas.create_tile(atlas_cell(kind))
		var data := data_of(tiles, kind)
		data.set_custom_data("kind", kind)
		data.add_collision_polygon(0)
		data.set_collision_polygon_points(0, 0, outline(kind))
		data.set_collision_polygon_one_way(0, 0, kind in ONE_WAY_KINDS)
	return tiles


static func outline(kind: String) -> PackedVector2Array:
	return Transform2D(0, -Vector2(SIZE, SIZE) / 2) * PackedVector2Array(OUTLINES[kind])


static func atlas_cell(kind: String) -> Vector2i:
	return Vector2i(OUTLINES.keys().find(kind), 0)


static func data_of(tiles: TileSet, kind: String) -> TileData:
	return tiles.get_source(0).get_tile_data(atlas_cell(kind), 0)


static func paint(layer: TileMapLayer, cells: Rect2i, kind := SOLID) -> void:
	var tile: Array = FLIPPED.get(kind, [kind, 0])
	var source := atlas_cell(tile[0])
	for x in cells.size.x:
		for y in cells.size.y:
			layer.set_cell(cells.position + Vector2i(x, y), 0, source, tile[1])


## Paints a picture whose first character is the cell `corner`. Spaces are left as they are.
static func draw(layer: TileMapLayer, corner: Vector2i, rows: PackedStringArray) -> void:
	for y in rows.size():
		for x in rows[y].length():
			if rows[y][x] != " ":
				paint(layer, Rect2i(corner + Vector2i(x, y), Vector2i.ONE), rows[y][x])
