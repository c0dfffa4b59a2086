extends "res://tests/three_d/level_3d.gd"
## Plays the cloud demo through its input actions.

const EACH_DEVICE := ["keyboard", "gamepad"]

var _pilot := DemoPilot.new()
var _demo: Node3D
var _hopper: DemoHopper


func test_every_apple_can_be_gathered() -> void:
	await _start()
	await _walk_to(_cloud("Low").position)
	for cloud: String in ["Low", "High", "Slope"]:
		await _jump_to(cloud)
	await _walk_to(Vector3(7, 0, -2))
	await _jump_when_near("Ferry", 3.6)
	await _jump_when_near("Lift", 4.4)
	await until(func() -> bool: return _hopper.position.y > 9.3, "the top of the lift")
	await _jump_to("Summit")
	for below: String in ["Shelf", "Goal"]:
		await _pilot.tap(&"dash")
		await _land_on(below)
	await ticks(2)
	check_equal(_demo.gathered, 5, "the apples")
	check_equal(_demo.get_node("%Score").text, "All gathered!", "the score")


func test_a_fall_leads_back_to_the_last_footing() -> void:
	await _start()
	await _walk_to(_cloud("Low").position)
	await _jump_to("Low")
	_pilot.hold(&"move_up")
	await until(func() -> bool: return _hopper.position.y < -6.0, "a fall")
	_pilot.hold(&"move_up", false)
	await ticks(40)
	check_equal(_hopper.get_floor_collider(), _cloud("Low"), "the floor")


func test_real_controls_run_jump_and_drop(device: String) -> void:
	await _start()
	await _walk_to(_cloud("Low").position + Vector3.BACK * 0.5)
	var start := _hopper.position
	await _press(device, KEY_UP, JOY_BUTTON_DPAD_UP)
	check(_hopper.position.z < start.z - 0.1, "did not run away from the camera")
	await _press(device, KEY_SPACE, JOY_BUTTON_A)
	await _land_on("Low")
	await _press(device, KEY_X, JOY_BUTTON_X)
	await _land_on("Home")


func _start() -> void:
	_demo = load("res://demos/clouds/clouds.tscn").instantiate()
	add_child(_pilot)
	add_child(_demo)
	_hopper = _demo.get_node("%Hopper")
	await _pilot.wait(10)


func _cloud(cloud: String) -> Node3D:
	return _demo.get_node(cloud)


## Holds the directions towards `spot`, and returns whether the hopper is there.
func _steer(spot: Vector3) -> bool:
	var gap := spot - _hopper.position - _hopper.velocity * 0.06
	_pilot.hold(&"move_left", gap.x < -0.2)
	_pilot.hold(&"move_right", gap.x > 0.2)
	_pilot.hold(&"move_up", gap.z < -0.2)
	_pilot.hold(&"move_down", gap.z > 0.2)
	return absf(gap.x) <= 0.2 and absf(gap.z) <= 0.2


func _walk_to(spot: Vector3) -> void:
	check(await _pilot.until(_steer.bind(spot)), "did not reach %s" % spot)
	await _pilot.wait(10)


func _jump_when_near(cloud: String, distance: float) -> void:
	var is_near := func() -> bool:
		var gap := _cloud(cloud).position - _hopper.position
		return gap.slide(Vector3.UP).length() < distance and gap.y < 1.5
	check(await _pilot.until(is_near, 2000), cloud + " never came near")
	await _jump_to(cloud)


func _jump_to(cloud: String) -> void:
	await _pilot.tap(&"jump")
	await _land_on(cloud)


func _land_on(cloud: String) -> void:
	await _pilot.until(
		func() -> bool: return _steer(_cloud(cloud).position) and _hopper.is_on_floor(), 120
	)
	check_equal(_hopper.get_floor_collider(), _cloud(cloud), "the floor")


func _press(device: String, key: Key, button: JoyButton) -> void:
	for pressed: bool in [true, false]:
		var event: InputEvent = InputEventKey.new()
		if device == "gamepad":
			event = InputEventJoypadButton.new()
			event.button_index = button
		else:
			event.physical_keycode = key
		event.pressed = pressed
		Input.parse_input_event(event)
		await _pilot.wait(6)
