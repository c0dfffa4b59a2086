@tool
extends Node2D
## Draws the [OneWayPlatform] that is its parent, at whatever size that has.

const MARK_SPACING := 20.0
const UNDERSIDE := 4.0

@export var color := DemoPalette.AMBER:
	set(value):
		color = value
		queue_redraw()

var _size := Vector2.ZERO
var _one_way := true

@onready var _platform := get_parent() as OneWayPlatform


func _process(_delta: float) -> void:
	if _platform and (_platform.size != _size or _platform.one_way != _one_way):
		_size = _platform.size
		_one_way = _platform.one_way
		queue_redraw()


func _draw() -> void:
	var top := color if _one_way else DemoPalette.STONE
	var shade := Color.from_hsv(_shade_hue(top.h), minf(top.s + 0.12, 1.0), top.v * 0.82)
	var box := StyleBoxFlat.new()
	box.bg_color = top
	box.border_color = shade
	box.border_width_bottom = int(UNDERSIDE)
	box.set_corner_radius_all(4)
	draw_style_box(box, Rect2(-_size / 2.0, _size))

	var marks := int(_size.x / MARK_SPACING)
	for index: int in marks:
		var at := Vector2((index - (marks - 1) / 2.0) * MARK_SPACING, -UNDERSIDE / 2.0)
		if _one_way:
			var arrow: PackedVector2Array = [Vector2(-3, 1.5), Vector2(0, -1.5), Vector2(3, 1.5)]
			draw_polyline(Transform2D(0.0, at) * arrow, shade, 0.8, true)
		else:
			draw_circle(at, 1.2, DemoPalette.SLATE, true, -1.0, true)


## Shadows lean towards the purple of the dusk.
func _shade_hue(hue: float) -> float:
	return hue + (0.03 if hue > 0.3 and hue < 0.75 else -0.03)
