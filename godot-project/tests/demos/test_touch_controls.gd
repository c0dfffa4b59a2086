extends "res://tests/demos/demo_case.gd"


func test_buttons_show_only_on_a_touch_screen() -> void:
	var demo = await start(load_demo("playground"), "Player")
	_check_shown(demo, false, "with no touch screen")
	await _touch(0, Vector2(640, 300), true)
	await _touch(0, Vector2(640, 300), false)
	_check_shown(demo, true, "after a touch")
	await press(key(KEY_LEFT))
	_check_shown(demo, false, "after a key")


func test_two_thumbs_jump_onto_a_ledge_drop_through_it_and_run() -> void:
	var demo = await _start_on_touch_screen("playground", "Player")
	await _hold(demo, ["jump"], 60)
	check_standing(520.0, "the ledge")
	await _hold(demo, ["move_down", "jump"], 60)
	check_standing(600.0, "the ground")
	var from: float = pilot.body.position.x
	await _hold(demo, ["move_right"], 10)
	check(pilot.body.position.x > from + 30.0, "it did not run right")


func test_every_demo_has_buttons_that_fit_and_do_not_overlap() -> void:
	for folder in DirAccess.get_directories_at("res://demos"):
		if folder in ["common", "menu"]:
			continue
		var demo = load_demo(folder)
		add_child(demo)
		var buttons: Array = demo.find_children("", "DemoTouchButton", true, false)
		check(not buttons.is_empty(), folder + " has no touch buttons")
		for button in buttons:
			var label := "%s in %s" % [button.name, folder]
			var room: Rect2 = button.get_viewport_rect().grow(-button.radius)
			check(room.has_point(button.position), label + " is off the screen")
			for other in buttons:
				var gap: float = button.position.distance_to(other.position) - other.radius
				check(other == button or gap >= button.radius, label + " overlaps another")
		demo.free()


func test_no_button_covers_a_caption_of_the_playground() -> void:
	var demo = await _start_on_touch_screen("playground", "Player")
	for caption: Label in demo.get_node("Signs").get_children():
		var spare := (caption.size.x - caption.get_minimum_size().x) / 2.0
		var text := caption.get_global_rect().grow_individual(-spare, 0, -spare, 0)
		for button: DemoTouchButton in demo.get_node("Hud/TouchControls").get_children():
			var nearest := button.position.clamp(text.position, text.end)
			check(
				nearest.distance_to(button.position) > button.radius, caption.text + " is covered"
			)


func test_a_tap_opens_a_demo_and_another_goes_back() -> void:
	get_tree().change_scene_to_file(DemoHud.MENU)
	await pilot.wait(3)
	var card = get_tree().current_scene.get_node("%Cards").get_child(0)
	var scene: String = card.scene
	await _tap(card)
	if check_equal(get_tree().current_scene.scene_file_path, scene, "the open scene"):
		await _tap(get_tree().current_scene.get_node("Hud").find_children("", "Button")[0])
		check_equal(get_tree().current_scene.scene_file_path, DemoHud.MENU, "the scene after back")


func _start_on_touch_screen(demo_name: String, body_path: NodePath) -> Variant:
	# This makes Godot report a touch screen.
	Input.emulate_touch_from_mouse = true
	var demo = await start(load_demo(demo_name), body_path)
	Input.emulate_touch_from_mouse = false
	_check_shown(demo, true, "on a touch screen")
	return demo


func _check_shown(demo: Node, shown: bool, when: String) -> void:
	check_equal(demo.get_node("Hud/TouchControls").visible, shown, "buttons " + when)
	check_equal(demo.get_node("Hud/Footer").visible, not shown, "key hints " + when)


func _hold(demo: Node, actions: Array, duration: int) -> void:
	for pressed in [true, false]:
		for finger in actions.size():
			var button: Node2D = demo.get_node("Hud/TouchControls/" + actions[finger])
			await _touch(finger, button.position, pressed)
		await pilot.wait(duration if pressed else 1)


func _tap(button: Control) -> void:
	var place := button.get_global_rect().get_center()
	for pressed in [true, false]:
		await _touch(0, place, pressed)


func _touch(finger: int, place: Vector2, pressed: bool) -> void:
	var event := InputEventScreenTouch.new()
	event.index = finger
	event.position = get_viewport().get_screen_transform() * place
	event.pressed = pressed
	Input.parse_input_event(event)
	await pilot.wait(2)
