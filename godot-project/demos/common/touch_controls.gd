class_name DemoTouchControls
extends Node2D
## Buttons for the actions that a demo's hints name: arrows under the left thumb, and the rest
## under the right. They show only on a touch screen, and make way for a keyboard or a gamepad.

const ARROWS: Dictionary[StringName, Vector2] = {
	&"move_left": Vector2.LEFT,
	&"move_right": Vector2.RIGHT,
	&"move_up": Vector2.UP,
	&"move_down": Vector2.DOWN,
}
## From the bottom left corner. The arrows lie round this one as they do on a keyboard.
const DOWN_PLACE := Vector2(178, -62)
const ARROWS_SPREAD := 110.0
## From the bottom right corner. The other buttons stand in a row to its left.
const JUMP_PLACE := Vector2(-100, -100)
const JUMP_RADIUS := 72.0
const ROW_START := Vector2(-245, -62)
const ROW_STEP := Vector2(-120, 0)
## The screen already has a button or a slider for each of these.
const ON_SCREEN: Array[StringName] = [
	&"back_to_menu", &"toggle_one_way", &"switch_mover", &"next_setting", &"decrease", &"increase"
]

var _next_in_row := ROW_START


func _ready() -> void:
	visible = DisplayServer.is_touchscreen_available()


func _input(event: InputEvent) -> void:
	if event is InputEventScreenTouch:
		show()
	elif event is InputEventKey or event is InputEventJoypadButton:
		hide()


## See [member DemoHintBar.hints].
func add_buttons(hints: PackedStringArray) -> void:
	for hint: String in hints:
		for action: String in hint.get_slice(":", 1).split(" ", false):
			if InputMap.has_action(action) and not action in ON_SCREEN and not has_node(action):
				_add_button(action, hint.get_slice(":", 0))


func _add_button(action: StringName, caption: String) -> void:
	var screen := get_viewport_rect().size
	var button := DemoTouchButton.new()
	button.name = action
	button.action = action
	button.caption = caption
	if action in ARROWS:
		button.direction = ARROWS[action]
		var from_down := Vector2(button.direction.x, minf(button.direction.y, 0.0))
		button.position = Vector2(0, screen.y) + DOWN_PLACE + from_down * ARROWS_SPREAD
		# A thumb slides from one arrow to the next without lifting.
		button.passby_press = true
	elif action == &"jump":
		button.radius = JUMP_RADIUS
		button.position = screen + JUMP_PLACE
	else:
		button.position = screen + _next_in_row
		_next_in_row += ROW_STEP
	add_child(button)
