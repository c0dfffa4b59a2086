@tool
extends EditorPlugin
## Switches the bodies of game/ in the real editor, and prints what it saw after "FACTS: ".

const LEVEL := "res://level.tscn"
const SWITCH := "Switch to Surefoot"
const TYPED := "# Typed, and not saved.\n"

var _facts := {}


func _ready() -> void:
	await _frames()
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _frames()
	await _frames(30)
	await _switch_in_only_scene()
	for scene: String in ["res://boss.tscn", "res://player.tscn", LEVEL]:
		EditorInterface.open_scene_from_path(scene)
		await _frames()

	await _be_refused()
	await _switch_shared_scripts()
	await _switch_tool_scripts()
	await _switch_clashing_script()
	print("FACTS: ", Marshalls.variant_to_base64(_facts))
	get_tree().quit()


func _switch_in_only_scene() -> void:
	EditorInterface.open_scene_from_path(LEVEL)
	await _frames()
	await _switch(["Ghost"])
	_facts.selected = EditorInterface.get_selection().get_selected_nodes() == [_node("Ghost")]
	await _undo()
	EditorInterface.close_scene()
	await _frames()


func _be_refused() -> void:
	_facts.no_body = await _switch(["."])
	var before := _files()
	_set_read_only("res://enemy.tscn", true)
	_facts.read_only = await _switch(["Player"])
	_set_read_only("res://enemy.tscn", false)
	await _switch(["Player"], false)
	_facts.files_around_refusals = [before, _files()]


func _switch_shared_scripts() -> void:
	_facts.files_before = _files()
	_facts.before = _describe()
	_facts.question = await _switch(["Player"])
	_facts.files_after = _files()
	_facts.after = _describe()
	_facts.list = _rows()
	_facts.again = await _switch(["Player"])
	await _undo()
	_facts.files_undone = _files()
	_facts.undone = _describe()

	var tab := await _open_tab(load("res://actor.gd"))
	tab.insert_text(TYPED, 2, 0)
	EditorInterface.set_main_screen_editor("2D")
	await _move_in_other_tab("res://player.tscn", "Shape", Vector2(1, 2))
	await _switch(["Player"])
	_facts.moved_in_other_tab = _node("Player/Shape").position
	tab.insert_text(TYPED, 2, 0)
	await _undo()
	await _undo(true)
	_facts.redone = _describe()
	_facts.typed_in = [tab.text, FileAccess.get_file_as_string("res://actor.gd")]

	await _move("Boss", Vector2(5, 6))
	await _switch(["Ghost"], false)
	tab = await _open_tab(load("res://level.gd"))
	tab.insert_text(TYPED, 0, 0)
	await _choose("Check Project for Surefoot")
	_facts.list_of_unsaved = _rows()
	_list().get_root().get_child(2).select(0)
	await _frames()
	_facts.clicked = [_current_script().resource_path, _current_tab().get_caret_line() + 1]
	EditorInterface.set_main_screen_editor("2D")


func _switch_tool_scripts() -> void:
	var tab := await _open_tab(_node("Ghost").get_script())
	tab.insert_text(TYPED, 2, 0)
	EditorInterface.set_main_screen_editor("2D")
	await _move("Ghost", Vector2(7, 8))
	await _switch(["Ghost", "Walker"])
	EditorInterface.save_scene_as(LEVEL, false)
	_facts.tools = [_classes("Ghost"), _classes("Walker")]
	_facts.built_in = _node("Ghost").get_script().source_code
	_facts.moved = [_node("Boss").position, _node("Ghost").position]
	_facts.list_of_tools = _rows()
	await _undo()
	_facts.tools_undone = [_classes("Ghost"), _classes("Walker")]


func _switch_clashing_script() -> void:
	# The engine logs the clash each time that it compiles the script.
	Engine.print_error_messages = false
	await _switch(["Climber"])
	_facts.list_of_clash = _rows()
	await _undo()
	var climber := _node("Climber")
	_facts.clash_undone = [_classes("Climber"), climber.grip, climber.rival == _node("Boss")]

	await _switch(["Guard"])
	_facts.node_list_refusal = await _answer()
	_facts.list_of_refusal = _rows()
	Engine.print_error_messages = true
	_facts.guard = [_classes("Guard"), _node("Guard").posts == [_node("Boss")]]


## Runs the command on nodes of the level. Returns the text of the dialog that it showed.
func _switch(paths: Array, confirm := true) -> String:
	EditorInterface.get_selection().clear()
	for path: String in paths:
		EditorInterface.get_selection().add_node(_node(path))
	await _frames()
	await _choose(SWITCH)
	return await _answer(confirm)


func _answer(confirm := true) -> String:
	for dialog: AcceptDialog in get_window().find_children("*", "AcceptDialog", true, false):
		if dialog.visible and dialog.title == SWITCH:
			var text := dialog.dialog_text
			(dialog.get_ok_button() if confirm else dialog.get_cancel_button()).pressed.emit()
			await _frames(20)
			return text
	return ""


func _choose(command: String) -> void:
	for menu: PopupMenu in get_window().find_children("*", "PopupMenu", true, false):
		for index in menu.item_count:
			if menu.get_item_text(index) == command:
				menu.index_pressed.emit(index)
	await _frames()


func _describe() -> Dictionary:
	var level := EditorInterface.get_edited_scene_root()
	var player := level.get_node("%Player")
	var boss := _node("Boss")
	var timeout: Dictionary = player.get_node("Timer").timeout.get_connections()[0]
	var kept := [
		level.scene_file_path,
		EditorInterface.get_open_scenes(),
		[player.collision_layer, player.floor_snap_length, player.platform_on_leave, player.speed],
		[player.slide_on_ceiling, boss.floor_max_angle, boss.title],
		[player.is_in_group("heroes"), player.has_node("%Shape")],
		[timeout.callable.get_bound_arguments(), timeout.callable.get_object() == player],
		player.hidden.is_connected(player.get_node("Timer").stop),
		[level.hero == player, level.followed == player],
	]
	var classes := _classes("Player") + _classes("Boss")
	for root in EditorInterface.get_open_scene_roots():
		if root != level:
			classes.append(root.get_class())
	classes.append(ProjectSettings.get_global_class_list()[0].base)
	return {kept = kept, classes = classes, bystander = _classes("Ghost")}


## A node's class, and the class that its script extends.
func _classes(path: String) -> Array:
	return [_node(path).get_class(), String(_node(path).get_script().get_instance_base_type())]


func _files() -> Dictionary:
	var files := {}
	for file: String in ["actor.gd", "player.gd", "player.tscn", "enemy.tscn", "boss.tscn"]:
		files[file] = FileAccess.get_file_as_bytes("res://" + file)
	return files


func _list() -> Tree:
	return get_window().find_child("SurefootChecklist", true, false).get_child(1)


func _rows() -> Dictionary:
	var rows := {}
	for row in _list().get_root().get_children():
		rows[row.get_text(0)] = row.get_text(1)
	return rows


func _open_tab(script: Script) -> CodeEdit:
	EditorInterface.edit_script(script)
	await _frames()
	return _current_tab()


func _current_tab() -> CodeEdit:
	return EditorInterface.get_script_editor().get_current_editor().get_base_editor()


func _current_script() -> Script:
	return EditorInterface.get_script_editor().get_current_script()


func _move(path: String, to: Vector2) -> void:
	var history := get_undo_redo()
	history.create_action("Move")
	history.add_do_property(_node(path), "position", to)
	history.add_undo_property(_node(path), "position", _node(path).position)
	history.commit_action()
	await _frames()


func _move_in_other_tab(scene: String, path: String, to: Vector2) -> void:
	EditorInterface.open_scene_from_path(scene)
	await _frames()
	await _move(path, to)
	EditorInterface.open_scene_from_path(LEVEL)
	await _frames()


func _undo(is_redo := false) -> void:
	get_window().gui_release_focus()
	var key := InputEventKey.new()
	key.keycode = KEY_Z
	key.command_or_control_autoremap = true
	key.shift_pressed = is_redo
	key.pressed = true
	get_window().push_input(key)
	await _frames(20)


func _set_read_only(path: String, on: bool) -> void:
	if OS.get_name() == "Windows":
		FileAccess.set_read_only_attribute(path, on)
	else:
		var write := 0 if on else FileAccess.UNIX_WRITE_OWNER
		FileAccess.set_unix_permissions(path, FileAccess.UNIX_READ_OWNER | write)


func _node(path: String) -> Node:
	return EditorInterface.get_edited_scene_root().get_node(path)


func _frames(count := 5) -> void:
	for i in count:
		await get_tree().process_frame
