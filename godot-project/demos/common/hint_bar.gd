class_name DemoHintBar
extends HBoxContainer
## Names the controls from the input map, for the keyboard or the gamepad, whichever was used last.

const PAD_BUTTONS: Dictionary[JoyButton, String] = {
	JOY_BUTTON_A: "A",
	JOY_BUTTON_B: "B",
	JOY_BUTTON_X: "X",
	JOY_BUTTON_Y: "Y",
	JOY_BUTTON_START: "Start",
	JOY_BUTTON_LEFT_SHOULDER: "LB",
	JOY_BUTTON_RIGHT_SHOULDER: "RB",
	JOY_BUTTON_DPAD_UP: "Up",
	JOY_BUTTON_DPAD_DOWN: "Down",
	JOY_BUTTON_DPAD_LEFT: "Left",
	JOY_BUTTON_DPAD_RIGHT: "Right",
}

## Each is a caption and its input actions, such as "Drop: move_down + jump".
@export var hints := PackedStringArray():
	set(value):
		hints = value
		_rebuild()

var _on_gamepad := false


func _input(event: InputEvent) -> void:
	var switched := event is InputEventKey if _on_gamepad else event is InputEventJoypadButton
	if switched:
		_on_gamepad = not _on_gamepad
		_rebuild()


func _rebuild() -> void:
	for child: Node in get_children():
		child.free()
	for hint: String in hints:
		var row := HBoxContainer.new()
		add_child(row)
		for word: String in hint.get_slice(":", 1).split(" ", false):
			if InputMap.has_action(word):
				_add_label(row, _control_name(word), &"KeyCap")
			else:
				_add_label(row, word, &"Caption")
		_add_label(row, " " + hint.get_slice(":", 0), &"Caption")


func _add_label(row: Control, text: String, style: StringName) -> void:
	var label := Label.new()
	label.text = text
	label.theme_type_variation = style
	row.add_child(label)


func _control_name(action: StringName) -> String:
	for event: InputEvent in InputMap.action_get_events(action):
		var button := event as InputEventJoypadButton
		if button and _on_gamepad:
			return PAD_BUTTONS.get(button.button_index, str(button.button_index))
		var key := event as InputEventKey
		if key and not _on_gamepad:
			return OS.get_keycode_string(
				key.physical_keycode if key.physical_keycode else key.keycode
			)
	return action
