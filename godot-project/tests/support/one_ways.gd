extends "res://tests/support/level_2d.gd"
## A level builder that makes the same one-way ledge in each of the ways that a game can.

const EACH_LEDGE := ["shape", "polygon", "segment", "tiles", "full tiles", "OneWayPlatform"]


## The ledge spans `from` to `to` at the height `top`. For tiles, all three are multiples of 16.
func add_ledge(ledge: String, top := 0.0, from := -64.0, to := 64.0) -> Node2D:
	var rect := Rect2(from, top, to - from, 6)
	match ledge:
		"polygon":
			var corners := [rect.position, Vector2(to, top), rect.end, Vector2(from, rect.end.y)]
			return add_polygon(corners, true)
		"segment":
			var segment := SegmentShape2D.new()
			segment.a = rect.position
			segment.b = Vector2(to, top)
			return add_static(shape_node(segment, Vector2.ZERO, true))
		"tiles", "full tiles":
			var layer := add_tile_layer()
			var cells := Rect2i(rect.position / Tiles.SIZE, Vector2(rect.size.x / Tiles.SIZE, 1))
			Tiles.paint(layer, cells, Tiles.ONE_WAY if ledge == "tiles" else "=")
			return layer
		"OneWayPlatform":
			return add_one_way_platform(rect)
	return add_one_way(rect)


func add_one_way_platform(rect: Rect2) -> Variant:
	var platform: Variant = ClassDB.instantiate("OneWayPlatform")
	platform.size = rect.size
	platform.position = rect.get_center()
	level.add_child(platform, true)
	return platform
