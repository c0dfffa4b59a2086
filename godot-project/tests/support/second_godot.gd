extends RefCounted
## Runs a script or some tests in another Godot process, with other project settings.
##
## The process works on a temporary copy of the project, so the checkout is never touched.
##
##     var run := SecondGodot.run_tests(["rules/"], {"physics/2d/run_on_separate_thread": true})
##     check(run.problem.is_empty(), run.problem)

const RUNNER := "res://tests/runner.gd"
const TIME_LIMIT_MSEC := 300_000
const NOT_COPIED := ["editor", "shader_cache", "exported"]
const QUOTED_LINES := 30


class Result:
	var exit_code := -1
	## Standard output, then standard error.
	var output := ""
	## Empty if the process exited with 0 and logged nothing unexpected.
	var problem := ""

	## The rest of each line of output that starts with `prefix`.
	func lines_after(prefix: String) -> PackedStringArray:
		var found := PackedStringArray()
		for line in output.split("\n"):
			if line.begins_with(prefix):
				found.append(line.trim_prefix(prefix).strip_edges())
		return found


## Take care that the filters do not match the calling test.
static func run_tests(filters: PackedStringArray, settings := {}, fps := 60) -> Result:
	return run_script(RUNNER, filters, settings, fps)


## `script` extends SceneTree, and finds `arguments` in `OS.get_cmdline_user_args()`.
static func run_script(
	script: String, arguments := PackedStringArray(), settings := {}, fps := 60
) -> Result:
	var copy := DirAccess.create_temp("surefoot-test")
	var folder := copy.get_current_dir()
	_copy_folder(ProjectSettings.globalize_path("res://"), folder)
	var overrides := ConfigFile.new()
	for key: String in settings:
		var section := key.get_slice("/", 0)
		overrides.set_value(section, key.trim_prefix(section + "/"), settings[key])
	overrides.save(folder.path_join("override.cfg"))

	var command := PackedStringArray(["--headless", "--fixed-fps", str(fps), "--path", folder])
	command.append_array(["-s", script, "--"])
	var result := _execute(command + arguments)
	result.problem = _find_problem(result)
	return result


static func _copy_folder(from: String, to: String) -> void:
	DirAccess.make_dir_recursive_absolute(to)
	var source := DirAccess.open(from)
	source.include_hidden = true
	for file in source.get_files():
		DirAccess.copy_absolute(from.path_join(file), to.path_join(file))
	for folder in source.get_directories():
		if not (from.ends_with(".godot") and folder in NOT_COPIED):
			_copy_folder(from.path_join(folder), to.path_join(folder))


static func _execute(arguments: PackedStringArray) -> Result:
	var result := Result.new()
	var process := OS.execute_with_pipe(OS.get_executable_path(), arguments, false)
	if process.is_empty():
		result.output = "Godot did not start."
		return result
	var deadline := Time.get_ticks_msec() + TIME_LIMIT_MSEC
	var printed := PackedByteArray()
	var logged := PackedByteArray()
	var running := true
	while running:
		OS.delay_msec(10)
		running = OS.is_process_running(process.pid)
		printed.append_array(_drain(process.stdio))
		logged.append_array(_drain(process.stderr))
		if not running:
			result.exit_code = OS.get_process_exit_code(process.pid)
		elif Time.get_ticks_msec() > deadline:
			OS.kill(process.pid)
			logged.append_array("\nERROR: out of time\n".to_utf8_buffer())
			running = false
	result.output = printed.get_string_from_utf8() + logged.get_string_from_utf8()
	return result


static func _drain(pipe: FileAccess) -> PackedByteArray:
	var bytes := PackedByteArray()
	while pipe.get_length() > 0:
		bytes.append_array(pipe.get_buffer(pipe.get_length()))
	return bytes


static func _find_problem(result: Result) -> String:
	var expected := Array(result.lines_after("EXPECTED: "))
	var quoted := PackedStringArray()
	var clean := result.exit_code == 0
	for line in result.output.split("\n", false):
		if "ERROR: " in line or "WARNING: " in line:
			var index := expected.find_custom(func(text: String) -> bool: return text in line)
			if index >= 0:
				expected.remove_at(index)
				continue
			clean = false
		if not line.begins_with("EXPECTED: ") and quoted.size() < QUOTED_LINES:
			quoted.append("       | " + line)
	if clean:
		return ""
	return "the second Godot exited with %d:\n%s" % [result.exit_code, "\n".join(quoted)]
