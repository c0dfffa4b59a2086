extends "res://tests/support/level_2d.gd"
## Names, defaults and inspector hints. Scenes omit defaults, so these can never change.

const EACH_SETTING := [
	["coyote_window", 0.1, "s"],
	["buffer_window", 0.1, "s"],
	["one_way_tolerance", 3.0, "px"],
	["drop_through_time", 0.25, "s"],
	["ledge_tolerance", 3.0, "px"],
	["corner_correction", 0.0, "px"],
	["step_height", 0.0, "px"],
	["max_carry_speed", 4000.0, "px/s"],
]
const NAMES_THAT_GAMES_USE := [
	"coyote_time", "gravity", "jump", "move", "teleport", "landed", "speed", "state", "direction"
]


func test_a_setting_has_its_default_range_unit_and_group(setting: Array) -> void:
	var body := _add_plain_body()
	check_near(body.get(setting[0]), setting[1], "the default", 1e-7)
	var group := ""
	for property in ClassDB.class_get_property_list("PlatformerBody2D", true):
		if property.usage & PROPERTY_USAGE_GROUP:
			group = property.name
		elif property.name == setting[0]:
			check(not group.is_empty(), "in no group")
			check_equal(property.hint, PROPERTY_HINT_RANGE, "the hint")
			check(
				"suffix:" + setting[2] in property.hint_string, "no unit: " + property.hint_string
			)


func test_a_setting_survives_saving_and_duplicating(setting: Array) -> void:
	var body := _add_plain_body()
	body.set(setting[0], 1.75)
	var scene := PackedScene.new()
	scene.pack(body)
	check_equal(scene.get_state().get_node_property_count(0), 1, "the number of saved properties")
	for copy: Node in [scene.instantiate(), body.duplicate()]:
		check_equal(copy.get(setting[0]), 1.75, "the copy's value")
		copy.free()


func test_what_no_longer_applies_is_hidden_in_the_inspector() -> void:
	var shown := []
	for property in _add_plain_body().get_property_list():
		if property.usage & PROPERTY_USAGE_EDITOR:
			shown.append(property.name)
	check("max_slides" not in shown, "max_slides is shown")
	for name: String in ["up_direction", "floor_snap_length", "motion_mode", "safe_margin"]:
		check(name in shown, name + " is hidden")


func test_names_that_games_declare_are_free() -> void:
	var body := _add_plain_body()
	for name: String in NAMES_THAT_GAMES_USE:
		check(
			not (name in body or body.has_method(name) or body.has_signal(name)), name + " is taken"
		)


func _add_plain_body() -> Node:
	var body: Node = ClassDB.instantiate("PlatformerBody2D")
	add_child(body)
	return body
