extends SceneTree
## Compiles the scripts named on the command line with every typing warning raised to an error.
## The settings change in this process only, so the tests are free to stay untyped.

const WARNINGS := "debug/gdscript/warnings/"
const LEVEL_ERROR := 2
## Each warning to raise, and a function body that must then be rejected.
const OFFENCES: Dictionary[String, String] = {
	"untyped_declaration": "var number = 1",
	"unsafe_property_access": "print(node.position)",
	"unsafe_method_access": "node.hide()",
	"unsafe_cast": "print(anything as Node)",
	"unsafe_call_argument": "node.add_child(anything)",
	"unsafe_void_return": '@warning_ignore("unsafe_method_access") return anything.hide()',
}


func _init() -> void:
	for warning: String in OFFENCES:
		ProjectSettings.set_setting(WARNINGS + warning, LEVEL_ERROR)
	# By default nothing under res://addons is checked.
	ProjectSettings.set_setting(WARNINGS + "directory_rules", {})
	ProjectSettings.settings_changed.emit()


func _initialize() -> void:
	_prove_that_offences_fail()
	var paths := OS.get_cmdline_user_args()
	for path: String in paths:
		# Godot logs each fault with its line, and any logged error fails the lint.
		ResourceLoader.load(path, "GDScript", ResourceLoader.CACHE_MODE_IGNORE)
	print("Checked the types of %d scripts." % paths.size())
	quit()


## If a later Godot renamed these settings, every script would pass without a word.
func _prove_that_offences_fail() -> void:
	if not _compiles("print(node, anything)"):
		push_error("The type check rejects a fully typed script.")
	for warning: String in OFFENCES:
		if _compiles(OFFENCES[warning]):
			push_error("The type check lets %s pass in this version of Godot." % warning)


func _compiles(body: String) -> bool:
	var script := GDScript.new()
	script.resource_path = "res://addons/probe_%d.gd" % body.hash()
	script.source_code = "func probe(node: Node, anything: Variant) -> void:\n\t%s\n" % body
	Engine.print_error_messages = false
	var result := script.reload()
	Engine.print_error_messages = true
	return result == OK
