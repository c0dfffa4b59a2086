extends "res://tests/support/test_case.gd"
## Opens a demo, with a pilot to play it through its input actions.

var pilot := DemoPilot.new()


func _init() -> void:
	add_child(pilot)


func load_demo(demo_name: String) -> Variant:
	return load("res://demos/%s/%s.tscn" % [demo_name, demo_name]).instantiate()


## Adds `demo` and lets it settle. The pilot takes the body at `body_path`.
func start(demo: Node, body_path: NodePath) -> Variant:
	add_child(demo)
	pilot.body = demo.get_node(body_path)
	await pilot.wait(10)
	return demo


func check_standing(top: float, where: String) -> bool:
	var standing := check(pilot.is_grounded(), "not standing on " + where)
	return check_near(pilot.body.position.y, top, "the height on " + where, 0.01) and standing


## Presses and releases a key or a gamepad button, which the input map turns into actions.
func press(event: InputEvent) -> void:
	for pressed in [true, false]:
		var copy := event.duplicate()
		copy.pressed = pressed
		Input.parse_input_event(copy)
		await pilot.wait(3)


func key(code: Key) -> InputEventKey:
	var event := InputEventKey.new()
	event.keycode = code
	event.physical_keycode = code
	return event


func pad_button(index: JoyButton, device := 0) -> InputEventJoypadButton:
	var event := InputEventJoypadButton.new()
	event.button_index = index
	event.device = device
	return event
