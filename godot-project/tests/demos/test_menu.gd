extends "res://tests/demos/demo_case.gd"

const EACH_DEVICE := ["keyboard", "gamepad"]


func test_every_card_opens_its_demo_and_comes_back(device: String) -> void:
	var on_pad := device == "gamepad"
	var right = pad_button(JOY_BUTTON_DPAD_RIGHT) if on_pad else key(KEY_RIGHT)
	var accept = pad_button(JOY_BUTTON_A) if on_pad else key(KEY_SPACE)
	var back = pad_button(JOY_BUTTON_START) if on_pad else key(KEY_ESCAPE)
	var scenes := await _open_menu()
	for index in scenes.size():
		for step in index:
			await press(right)
		await press(accept)
		await pilot.wait(30)
		check_equal(get_tree().current_scene.scene_file_path, scenes[index], "the open scene")
		await press(back)
		check_equal(get_tree().current_scene.scene_file_path, DemoHud.MENU, "the scene after back")


func test_every_demo_has_a_card() -> void:
	var scenes := await _open_menu()
	for folder in DirAccess.get_directories_at("res://demos"):
		if not folder in ["common", "menu"]:
			check("res://demos/%s/%s.tscn" % [folder, folder] in scenes, folder + " has no card")


func test_hints_name_the_device_used_last() -> void:
	await _open_menu()
	var hints := get_tree().current_scene.get_node("Hints")
	check("Space" in _texts(hints), "no key is named at first")
	await press(pad_button(JOY_BUTTON_DPAD_RIGHT))
	check("A" in _texts(hints) and not "Space" in _texts(hints), "the gamepad is not named")


## Returns the scene of each card.
func _open_menu() -> Array:
	get_tree().change_scene_to_file(ProjectSettings.get_setting("application/run/main_scene"))
	await pilot.wait(3)
	var cards := get_tree().current_scene.get_node("%Cards").get_children()
	return cards.map(func(card): return card.scene)


func _texts(node: Node) -> Array:
	return node.find_children("", "Label", true, false).map(func(label): return label.text)
