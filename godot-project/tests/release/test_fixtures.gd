extends "res://tests/support/test_case.gd"
## Scenes and resources that a release has saved must mean the same in every later one.
## `save_fixtures.gd` writes them.

const FOLDER := "res://tests/release/fixtures"
const RECORD := "values.cfg"


func test_saved_files_open_with_the_same_values() -> void:
	for fixture in _fixtures():
		var resource := load(fixture.path)
		var object: Object = resource.instantiate() if resource is PackedScene else resource
		check_equal(object.get_class(), fixture.type, "the class in " + fixture.path)
		_check_values(object, fixture.saved, fixture.path)


## Files leave out default values, so a new default would silently change every user's scenes.
func test_defaults_are_unchanged() -> void:
	for fixture in _fixtures():
		var what: String = "the defaults recorded with " + fixture.path
		_check_values(ClassDB.instantiate(fixture.type), fixture.defaults, what)


func _fixtures() -> Array[Dictionary]:
	var fixtures: Array[Dictionary] = []
	for release in DirAccess.get_directories_at(FOLDER):
		var folder := FOLDER.path_join(release)
		var record := ConfigFile.new()
		check_equal(record.load(folder.path_join(RECORD)), OK, "loading the record of " + release)
		for type in record.get_sections():
			var fixture := {"type": type, "path": folder.path_join(record.get_value(type, "file"))}
			fixture.defaults = record.get_value(type, "defaults")
			fixture.saved = record.get_value(type, "saved")
			fixtures.append(fixture)
	return fixtures


func _check_values(object: Object, values: Dictionary, source: String) -> void:
	for setting: String in values:
		var got: Variant = object.get(setting)
		var what := "%s, from %s," % [setting, source]
		if got is float:
			# Text files round a single-precision value.
			check_near(got, values[setting], what, absf(got) * 1e-6)
		else:
			check_equal(got, values[setting], what)
	if object is Node:
		object.free()
