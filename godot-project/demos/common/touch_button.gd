class_name DemoTouchButton
extends TouchScreenButton
## A round button that holds an input action down. It shows its caption, or else an arrow.

const FONT_SIZE := 20
const ARROW: Array[Vector2] = [Vector2(-8, -18), Vector2(12, 0), Vector2(-8, 18)]

var caption := ""
var direction := Vector2.ZERO
var radius := 52.0


func _ready() -> void:
	var circle := CircleShape2D.new()
	circle.radius = radius
	shape = circle
	shape_visible = false


func _draw() -> void:
	var ink := DemoPalette.STONE if is_pressed() else DemoPalette.CREAM
	var fill := DemoPalette.AMBER if is_pressed() else DemoPalette.STONE
	draw_circle(Vector2.ZERO, radius, Color(fill, 0.6))
	draw_circle(Vector2.ZERO, radius, Color(DemoPalette.CREAM, 0.5), false, 2.0, true)
	if direction:
		draw_set_transform(Vector2.ZERO, direction.angle())
		draw_polyline(ARROW, ink, 5.0, true)
		return
	var baseline := Vector2(-radius, FONT_SIZE * 0.35)
	var font := ThemeDB.fallback_font
	draw_string(font, baseline, caption, HORIZONTAL_ALIGNMENT_CENTER, radius * 2.0, FONT_SIZE, ink)
