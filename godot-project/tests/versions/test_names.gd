extends "res://tests/support/test_case.gd"
## Godot 4.8 drops a member whose name its class or a base already has. Methods, properties,
## signals, constants and enums share that one namespace.

const HEADINGS := PROPERTY_USAGE_CATEGORY | PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP
const EXTENSION_APIS := [ClassDB.API_EXTENSION, ClassDB.API_EDITOR_EXTENSION]
const RUNNING := "running engine"
## The newest API in the gdextension-api crate.
const NEWEST := "4.7"

const EACH_API := [RUNNING, NEWEST]

## The classes of the NEWEST API by name, as extension_api.json gives them.
static var _newest_classes := {}


func test_no_member_repeats_a_name(api: String) -> void:
	var repeats := PackedStringArray()
	for type in _our_classes():
		var inherited := _names_with_bases(api, ClassDB.get_parent_class(type))
		check("get_class" in inherited, "%s has no base in this API" % type)
		for member in _repeats(_own_names(type), inherited):
			repeats.append("%s.%s" % [type, member])
	check(repeats.is_empty(), "these names are taken: " + ", ".join(repeats))


func test_editor_and_internal_classes_are_covered() -> void:
	var classes := _our_classes()
	check("PlatformerBody3D" in classes, "a public class is missing")
	var bases := Array(classes).map(ClassDB.get_parent_class)
	check(&"EditorPlugin" in bases, "the editor plugin, which is internal, is missing")


func test_a_clash_of_any_kind_is_found(api: String) -> void:
	# As if Area2D extended Area3D. These are a method, a property, a signal, a constant and an enum.
	var repeats := _repeats(_own_names("Area2D"), _names_with_bases(api, "Area3D"))
	for member in ["overlaps_body", "gravity", "body_entered", "SPACE_OVERRIDE_COMBINE"]:
		check(member in repeats, "missed " + member)
	check("SpaceOverride" in repeats, "missed the enum")
	var names := PackedStringArray(["ready", "jump", "land", "jump"])
	repeats = _repeats(names, _names_with_bases(api, "Area3D"))
	check_equal(repeats, PackedStringArray(["ready", "jump"]), "a far base's name, and a twin")


func test_a_name_that_only_the_newest_api_has_is_found() -> void:
	var names := PackedStringArray(["get_shape_owner_one_way_collision_direction"])
	check_equal(_repeats(names, _names_with_bases(NEWEST, "StaticBody2D")), names, "the repeats")


func _our_classes() -> PackedStringArray:
	var is_ours := func(type: String) -> bool:
		return ClassDB.class_get_api_type(type) in EXTENSION_APIS
	return Array(ClassDB.get_class_list()).filter(is_ours)


func _repeats(own: PackedStringArray, inherited: PackedStringArray) -> PackedStringArray:
	var repeats := PackedStringArray()
	for index in own.size():
		if own[index] in inherited or own.find(own[index]) < index:
			repeats.append(own[index])
	return repeats


func _own_names(type: StringName) -> PackedStringArray:
	var members := ClassDB.class_get_property_list(type, true).filter(
		func(property: Dictionary) -> bool: return not property.usage & HEADINGS
	)
	members += ClassDB.class_get_method_list(type, true) + ClassDB.class_get_signal_list(type, true)
	var constants := ClassDB.class_get_integer_constant_list(type, true)
	return _names_of(members) + constants + ClassDB.class_get_enum_list(type, true)


func _names_with_bases(api: String, type: String) -> PackedStringArray:
	if type.is_empty():
		return []
	if api == RUNNING:
		return _own_names(type) + _names_with_bases(api, ClassDB.get_parent_class(type))
	if _newest_classes.is_empty():
		_read_newest_api()
	var entry: Dictionary = _newest_classes.get(type, {})
	var names := _names_with_bases(api, entry.get("inherits", ""))
	for kind in ["methods", "properties", "signals", "constants", "enums"]:
		names += _names_of(entry.get(kind, []))
	for enumeration: Dictionary in entry.get("enums", []):
		names += _names_of(enumeration["values"])
	return names


func _names_of(members: Array) -> PackedStringArray:
	return members.map(func(member: Dictionary) -> String: return member.name)


## godot-rust depends on the crate, so cargo knows where its files are.
func _read_newest_api() -> void:
	var manifest := ProjectSettings.globalize_path("res://").path_join("../Cargo.toml")
	var output := []
	var arguments := ["metadata", "--format-version=1", "--locked", "--manifest-path", manifest]
	if OS.execute("cargo", arguments, output) != 0:
		push_error("`cargo metadata` failed, so the %s API cannot be read." % NEWEST)
		return
	for package: Dictionary in JSON.parse_string(output[0]).packages:
		if package.name == "gdextension-api":
			var folder: String = package.manifest_path.get_base_dir().path_join("src/" + NEWEST)
			var text := FileAccess.get_file_as_string(folder.path_join("extension_api.json"))
			for entry: Dictionary in JSON.parse_string(text).classes:
				_newest_classes[entry.name] = entry
