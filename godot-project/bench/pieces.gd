extends RefCounted
## What levels are made of, as tiles and as nodes: solid "#", one-way "-", and ramps "/" and "L".

const TILE := 16
const LEDGE_THICKNESS := 4
const KINDS := "#-/L"


static func tile_set() -> TileSet:
	var tiles := TileSet.new()
	tiles.add_physics_layer()
	var atlas := TileSetAtlasSource.new()
	var image := Image.create_empty(TILE * KINDS.length(), TILE, false, Image.FORMAT_L8)
	atlas.texture = ImageTexture.create_from_image(image)
	tiles.add_source(atlas, 0)
	var centred := Transform2D(0.0, -Vector2.ONE * TILE / 2.0)
	for kind: String in KINDS:
		atlas.create_tile(atlas_cell(kind))
		var data := atlas.get_tile_data(atlas_cell(kind), 0)
		data.add_collision_polygon(0)
		data.set_collision_polygon_points(0, 0, centred * _outline(kind))
		data.set_collision_polygon_one_way(0, 0, kind == "-")
	return tiles


static func atlas_cell(kind: String) -> Vector2i:
	return Vector2i(KINDS.find(kind), 0)


## A piece `length` tiles wide, placed by its top left corner.
static func static_body(kind: String, length: int) -> StaticBody2D:
	var body := StaticBody2D.new()
	if kind in "/L":
		var ramp := CollisionPolygon2D.new()
		ramp.polygon = _outline(kind)
		body.add_child(ramp)
	else:
		body.add_child(box(Vector2(length * TILE, _height(kind)), kind == "-"))
	return body


static func box(size: Vector2, is_one_way: bool) -> CollisionShape2D:
	var rectangle := RectangleShape2D.new()
	rectangle.size = size
	var node := CollisionShape2D.new()
	node.shape = rectangle
	node.position = size / 2.0
	node.one_way_collision = is_one_way
	return node


static func _outline(kind: String) -> PackedVector2Array:
	var corners := PackedVector2Array([Vector2(TILE, _height(kind)), Vector2(0, _height(kind))])
	if kind != "/":
		corners.append(Vector2.ZERO)
	if kind != "L":
		corners.append(Vector2(TILE, 0))
	return corners


static func _height(kind: String) -> int:
	return LEDGE_THICKNESS if kind == "-" else TILE
