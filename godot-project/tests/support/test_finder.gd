extends RefCounted
## Finds test files, and expands each test method into one test per combination of arguments.


class Test:
	var title: String
	var method: String
	var arguments: Array


static func files(folder: String) -> PackedStringArray:
	var found := PackedStringArray()
	for file in DirAccess.get_files_at(folder):
		if file.begins_with("test_") and file.ends_with(".gd"):
			found.append(folder.path_join(file))
	for subfolder in DirAccess.get_directories_at(folder):
		if subfolder != "support":
			found.append_array(files(folder.path_join(subfolder)))
	return found


static func matches(title: String, filters: PackedStringArray) -> bool:
	for filter in filters:
		if filter in title:
			return true
	return filters.is_empty()


## False if every filter names some other file or folder, so that this one need not be compiled.
static func may_match(file: String, filters: PackedStringArray) -> bool:
	for filter in filters:
		var names_a_file := "/" in filter or filter.find("::") > 0
		if not names_a_file or filter.get_slice("::", 0) in file:
			return true
	return filters.is_empty()


static func tests(script: GDScript) -> Array[Test]:
	var found: Array[Test] = []
	var seen := {}
	for method in script.get_script_method_list():
		var name: String = method.name
		if not name.begins_with("test_") or name in seen:
			continue
		seen[name] = true
		for arguments: Array in _combinations(script, method):
			var test := Test.new()
			test.method = name
			test.arguments = arguments
			test.title = name + ("(%s)" % ", ".join(arguments.map(str)) if arguments else "")
			found.append(test)
	return found


static func _combinations(script: GDScript, method: Dictionary) -> Array:
	var combinations := [[]]
	for parameter: Dictionary in method.args:
		var constant: String = "EACH_" + parameter.name.trim_prefix("_").to_upper()
		var values := _constant(script, constant)
		if values.is_empty():
			push_error("%s needs a constant %s that lists its values." % [method.name, constant])
		var longer := []
		for start: Array in combinations:
			for value: Variant in values:
				longer.append(start + [value])
		combinations = longer
	return combinations


static func _constant(script: GDScript, name: String) -> Array:
	if script == null:
		return []
	var constants := script.get_script_constant_map()
	return constants[name] if name in constants else _constant(script.get_base_script(), name)
