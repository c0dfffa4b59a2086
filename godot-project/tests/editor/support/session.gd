@tool
extends EditorPlugin
## Works in the real editor as a user would, and prints what it saw after "FACTS: ".

const LEVEL := "res://level.tscn"

var _facts := {}
var _scene: Node2D
var _plugin: EditorPlugin
var _canvas: Control


func _ready() -> void:
	await _frames()
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _frames()
	await _frames(30)
	EditorInterface.open_scene_from_path(LEVEL)
	EditorInterface.set_main_screen_editor("2D")
	await _frames()
	_scene = EditorInterface.get_edited_scene_root()
	_plugin = _find(get_window(), "SurefootEditorPlugin")[0]
	_canvas = _find(get_window(), "CanvasItemEditorViewport")[0]

	await _look_at_everything()
	await _watch_arcs()
	await _watch_reach()
	await _resize_platform()
	await _edit_waypoints()
	await _resize_zone()
	await _scale_profile()
	await _cause_warnings()
	print("FACTS: ", Marshalls.variant_to_base64(_facts))
	get_tree().quit()


func _look_at_everything() -> void:
	_facts.saved_first = await _save()
	for node in _scene.find_children("*"):
		await _select(node)
	_facts.saved_again = await _save()


func _watch_arcs() -> void:
	var player := _scene.get_node("Player")
	await _select(player.get_node("Motor"))
	_facts.arcs = _plugin.get_arc_labels()
	player.get_node("Motor").profile.jump_height = 120.0
	await _frames()
	_facts.arcs_of_higher_jump = _plugin.get_arc_labels()
	await _change(player, "coyote_window", 0.2)
	_facts.arcs_of_longer_coyote = _plugin.get_arc_labels()
	var ledge := _scene.get_node("Ledge")
	await _change(ledge, "one_way", false)
	_facts.arcs_under_ceiling = _plugin.get_arc_labels()
	await _change(ledge, "position", ledge.position + Vector2.UP * 30)
	_facts.arcs_under_raised_ceiling = _plugin.get_arc_labels()
	for i in 2:
		await _undo()
	_facts.arcs_after_undo = _plugin.get_arc_labels()
	await _select(ledge)
	_facts.arcs_of_platform = _plugin.get_arc_labels()


func _resize_platform() -> void:
	var platform: OneWayPlatform = _scene.get_node("Floor")
	var box := func() -> Rect2: return Rect2(platform.position - platform.size / 2, platform.size)
	await _select(platform)
	await _drag(Vector2(400, 336), Vector2(421.2, 300))
	_facts.box_after_side = box.call()
	await _undo()
	_facts.box_after_undo = box.call()
	await _drag(Vector2(400, 336), Vector2(500, 336), MOUSE_BUTTON_RIGHT)
	_facts.box_after_cancel = box.call()
	_set_grid_snap(true)
	await _drag(Vector2(0, 352), Vector2(-21, 370))
	_facts.box_after_snapped_corner = box.call()
	EditorInterface.get_editor_settings().set_project_metadata(
		"2d_editor", "grid_step", Vector2(50, 50)
	)
	await _drag(Vector2(400, 344), Vector2(440, 344))
	_facts.box_on_wider_grid = box.call()
	_set_grid_snap(false)
	await _drag(Vector2(450, 344), Vector2(-300, 344))
	_facts.box_inside_out = box.call()


func _edit_waypoints() -> void:
	var mover: PlatformerMover2D = _scene.get_node("Lift/Mover")
	var start: Vector2 = mover.get_parent().position
	var history := []
	await _select(mover)
	await _drag(start + Vector2(0, -120), start + Vector2(80, -120))
	history.append(Array(mover.waypoints))
	await _drag(start + Vector2(40, -60), start + Vector2(80, 0))
	history.append(Array(mover.waypoints))
	_press(start + Vector2(80, -120), MOUSE_BUTTON_RIGHT, true)
	history.append(Array(mover.waypoints))
	for i in 3:
		await _undo()
		history.append(Array(mover.waypoints))
	_facts.waypoints = history


func _resize_zone() -> void:
	var zone := PlatformerZone2D.new()
	zone.position = Vector2(200, 200)
	_scene.add_child(zone, true)
	zone.owner = _scene
	await _select(zone)
	await _drag(Vector2(200, 168), Vector2(230, 100))
	_facts.zone_after_top = Rect2(zone.position - zone.size / 2, zone.size)


func _scale_profile() -> void:
	var profile: PlatformerProfile = _scene.get_node("Player/Motor").profile
	var amounts := func() -> Array: return [profile.run_speed, profile.time_to_apex]
	EditorInterface.inspect_object(profile)
	await _frames()
	_facts.scaling = [amounts.call()]
	for button: Button in _find(EditorInterface.get_inspector(), "Button"):
		if button.text == "Scale":
			button.get_parent().get_child(0).value = 0.25
			await _frames()
			button.pressed.emit()
	_facts.scaling.append(amounts.call())
	await _undo()
	_facts.scaling.append(amounts.call())


func _cause_warnings() -> void:
	_facts.no_warnings = _warnings()
	var motor: PlatformerMotor2D = _scene.get_node("Player/Motor")
	motor.jump_action = &"leap"
	motor.animator = _scene.get_node("Lift")
	motor.profile.dash_enabled = true
	_scene.get_node("Lift/Mover").waypoints = []
	_scene.get_node("PlatformerZone2D").kind = PlatformerZone2D.KIND_WIND
	var strays := [PlatformerMotor2D.new(), PlatformerOverlay2D.new(), PlatformerBody2D.new()]
	for stray: Node in strays + [PlatformerAbility2D.new()]:
		_scene.add_child(stray, true)
		stray.owner = _scene
	strays[0].animator = AnimationPlayer.new()
	strays[0].add_child(strays[0].animator, true)
	for stray: Node in [PlatformerAgent2D.new(), PlatformerReach2D.new()]:
		_scene.add_child(stray, true)
		stray.owner = _scene
	var crowd := PlatformerCrowd2D.new()
	_scene.add_child(crowd, true)
	crowd.owner = _scene
	crowd.collision_mask = 0
	await get_tree().create_timer(1.0).timeout
	_facts.warnings = _warnings()
	ProjectSettings.set_setting("input/leap", {"deadzone": 0.5, "events": []})
	await get_tree().create_timer(1.0).timeout
	_facts.warnings_with_action = _warnings()


## Nothing asks the reach to search, so its graph shows what it has done by itself.
func _watch_reach() -> void:
	var reach := PlatformerReach2D.new()
	_scene.get_node("Player").add_child(reach)
	var profile: PlatformerProfile = _scene.get_node("Player/Motor").profile
	_facts.graphs = [await _next_graph(reach)]
	_scene.get_node("Ledge").collision_layer = 0
	_facts.graphs.append(await _next_graph(reach))
	profile.run_speed *= 2.0
	_facts.graphs.append(await _next_graph(reach))
	profile.run_speed /= 2.0
	_scene.get_node("Ledge").collision_layer = 1
	reach.free()


## The size of the graph once it has changed and come to rest, or after ten seconds.
func _next_graph(reach: PlatformerReach2D) -> Dictionary:
	var first := reach.get_graph_size()
	var last := first
	for look in 100:
		await get_tree().create_timer(0.1).timeout
		await _frames()
		if last != first and last == reach.get_graph_size():
			break
		last = reach.get_graph_size()
	return last


## The tooltips of the warning signs in the Scene dock, by node name.
func _warnings() -> Dictionary:
	var signs := ["NodeWarning", "NodeWarnings2", "NodeWarnings3"].map(
		EditorInterface.get_editor_theme().get_icon.bind("EditorIcons")
	)
	var warnings := {}
	for tree: Tree in _find(_find(get_window(), "SceneTreeDock")[0], "Tree"):
		var item := tree.get_root()
		while item:
			for button in item.get_button_count(0):
				if item.get_button(0, button) in signs:
					var text := item.get_button_tooltip_text(0, button)
					warnings[item.get_text(0)] = " ".join(text.replace("\n", " ").split(" ", false))
			item = item.get_next_in_tree()
	return warnings


func _save() -> String:
	EditorInterface.save_scene_as(LEVEL, false)
	await _frames()
	return FileAccess.get_file_as_string(LEVEL)


func _select(node: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	await _frames()


## Sets a property as the inspector does.
func _change(node: Node, property: String, value: Variant) -> void:
	var history := get_undo_redo()
	history.create_action("Set " + property)
	history.add_do_property(node, property, value)
	history.add_undo_property(node, property, node.get(property))
	history.commit_action()
	await _frames()


func _undo() -> void:
	var key := InputEventKey.new()
	key.keycode = KEY_Z
	key.command_or_control_autoremap = true
	key.pressed = true
	get_window().push_input(key)
	await _frames()


## Drags between two points of the scene. A `last_click` comes just before the release.
func _drag(from: Vector2, to: Vector2, last_click := MOUSE_BUTTON_NONE) -> void:
	_press(from, MOUSE_BUTTON_LEFT, true)
	for point: Vector2 in [from.lerp(to, 0.5), to]:
		_send(InputEventMouseMotion.new(), point)
	if last_click:
		_press(to, last_click, true)
	_press(to, MOUSE_BUTTON_LEFT, false)
	await _frames()


func _press(at: Vector2, button: MouseButton, pressed: bool) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = button
	event.pressed = pressed
	_send(event, at)


func _send(event: InputEventMouse, at: Vector2) -> void:
	event.position = EditorInterface.get_editor_viewport_2d().global_canvas_transform * at
	_canvas.gui_input.emit(event)


func _set_grid_snap(on: bool) -> void:
	for button: Button in _find(_find(get_window(), "CanvasItemEditor")[0], "Button"):
		if button.shortcut and button.shortcut.resource_name == "Use Grid Snap":
			button.button_pressed = on


func _find(under: Node, type: String) -> Array[Node]:
	return under.find_children("*", type, true, false)


func _frames(count := 5) -> void:
	for i in count:
		await get_tree().process_frame
