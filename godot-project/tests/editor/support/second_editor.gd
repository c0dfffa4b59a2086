extends "res://tests/support/second_godot.gd"
## Runs a plugin script in a headless editor, on a new project that holds the addon.

## Ends a session that a script error has stopped.
const MOST_FRAMES := 10_000


## What a session printed after "FACTS: ".
static func facts_of(result: Result) -> Dictionary:
	var lines := result.lines_after("FACTS: ")
	return Marshalls.base64_to_variant(lines[-1]) if lines else {}


## `files` holds the bytes of the project's other files, by name.
static func run_session(session: String, files: Dictionary) -> Result:
	var temporary := DirAccess.create_temp("surefoot-editor")
	var project := temporary.get_current_dir().path_join("project")
	_copy_folder(ProjectSettings.globalize_path("res://addons"), project.path_join("addons"))
	DirAccess.copy_absolute(session, project.path_join(session.get_file()))
	for file: String in files:
		FileAccess.open(project.path_join(file), FileAccess.WRITE).store_buffer(files[file])
	var plugin := ConfigFile.new()
	for key: String in ["name", "description", "author", "version", "script"]:
		plugin.set_value("plugin", key, session.get_file())
	plugin.save(project.path_join("plugin.cfg"))
	var settings := ConfigFile.new()
	settings.set_value("editor_plugins", "enabled", PackedStringArray(["res://plugin.cfg"]))
	settings.save(project.path_join("project.godot"))
	DirAccess.make_dir_absolute(project.path_join(".godot"))
	var extensions := ".godot/extension_list.cfg"
	DirAccess.copy_absolute("res://" + extensions, project.path_join(extensions))

	# Where Godot heeds these, the developer's own editor settings are neither read nor changed.
	var environment := {}
	for variable: String in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "APPDATA"]:
		environment[variable] = temporary.get_current_dir()
	# glibc then overwrites freed memory, so that any use of a freed node crashes.
	environment["MALLOC_PERTURB_"] = "165"
	var before := {}
	for variable: String in environment:
		before[variable] = OS.get_environment(variable)
		OS.set_environment(variable, environment[variable])
	var options := ["--headless", "--editor", "--language", "en", "--path", project]
	var result := _execute(options + ["--quit-after", str(MOST_FRAMES)])
	for variable: String in before:
		if before[variable]:
			OS.set_environment(variable, before[variable])
		else:
			OS.unset_environment(variable)
	# Progress lines, which are coloured, would fill the part of the output that a failure quotes.
	var lines := Array(result.output.split("\n"))
	var is_plain := func(line: String) -> bool: return "ERROR" in line or char(27) not in line
	result.output = "\n".join(lines.filter(is_plain))
	result.problem = _find_problem(result)
	return result
