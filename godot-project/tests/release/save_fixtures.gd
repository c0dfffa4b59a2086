extends SceneTree
## Saves one scene or resource for each of the addon's classes, as this release writes it, with its
## settings moved off their defaults. `test_fixtures.gd` holds every later release to these files.
##
##     godot --headless --path godot-project -s res://tests/release/save_fixtures.gd -- VERSION

const Fixtures := preload("res://tests/release/test_fixtures.gd")


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments.size() != 1:
		push_error("Name the release after `--`, for example: -- 0.1.0")
		quit(1)
		return
	var folder := Fixtures.FOLDER.path_join(arguments[0])
	DirAccess.make_dir_recursive_absolute(folder)
	var record := ConfigFile.new()
	for type in ClassDB.get_class_list():
		if _is_saveable(type):
			_save(type, folder, record)
	quit(record.save(folder.path_join(Fixtures.RECORD)))


func _is_saveable(type: String) -> bool:
	# Classes named after the addon are its own helpers, and are never part of a user's scene.
	if ClassDB.class_get_api_type(type) != ClassDB.API_EXTENSION or type.begins_with("Surefoot"):
		return false
	var storable := (
		ClassDB.is_parent_class(type, "Node") or ClassDB.is_parent_class(type, "Resource")
	)
	return storable and ClassDB.can_instantiate(type)


func _save(type: String, folder: String, record: ConfigFile) -> void:
	var object: Object = ClassDB.instantiate(type)
	var settings := ClassDB.class_get_property_list(type, true).filter(_is_plain_setting)
	var defaults := _values(object, settings)
	for setting: Dictionary in settings:
		object.set(setting.name, _another_value(defaults[setting.name], setting))

	var file := type.to_snake_case() + (".tscn" if object is Node else ".tres")
	record.set_value(type, "file", file)
	record.set_value(type, "defaults", defaults)
	record.set_value(type, "saved", _values(object, settings))
	if object is Node:
		object.name = type
		var scene := PackedScene.new()
		scene.pack(object)
		object.free()
		object = scene
	ResourceSaver.save(object, folder.path_join(file))
	print("Saved ", folder.path_join(file))


## A setting that holds a resource is covered by that resource's own fixture.
func _is_plain_setting(property: Dictionary) -> bool:
	return property.usage & PROPERTY_USAGE_STORAGE and property.type != TYPE_OBJECT


func _values(object: Object, settings: Array) -> Dictionary:
	var values := {}
	for setting: Dictionary in settings:
		values[setting.name] = object.get(setting.name)
	return values


func _another_value(value: Variant, setting: Dictionary) -> Variant:
	if setting.hint == PROPERTY_HINT_ENUM and value is int:
		return 0 if value else 1
	if value is float:
		return value / 2.0 if value else 0.5
	var others := {
		TYPE_BOOL: not value,
		TYPE_INT: 2 if is_same(value, 1) else 1,
		TYPE_STRING: "ui_cancel",
		TYPE_STRING_NAME: &"ui_cancel",
		TYPE_NODE_PATH: ^"../Other",
		TYPE_VECTOR2: Vector2(24, 12),
		TYPE_VECTOR3: Vector3(3, 0.5, 1.5),
		TYPE_COLOR: Color.ORANGE,
		TYPE_PACKED_VECTOR2_ARRAY: PackedVector2Array([Vector2(8, 0), Vector2(8, -32)]),
	}
	return others.get(typeof(value), value)
