extends "res://tests/support/test_case.gd"
## Judges what one session in the real editor saw. The session is in support/session.gd.

const SecondEditor := preload("res://tests/editor/support/second_editor.gd")
const SESSION := "res://tests/editor/support/session.gd"
const LEVEL := "res://tests/fixtures/0.1.0/level.tscn"
const FLOOR := Rect2(0, 320, 400, 32)

static var _problem := ""
static var _facts := {}


func _init() -> void:
	if _facts.is_empty() and _problem.is_empty():
		var files := {LEVEL.get_file(): FileAccess.get_file_as_bytes(LEVEL)}
		var run := SecondEditor.run_session(SESSION, files)
		_problem = run.problem
		_facts = SecondEditor.facts_of(run)


func test_the_editor_logs_nothing() -> void:
	check(_problem.is_empty(), _problem)


func test_opening_selecting_and_saving_changes_nothing() -> void:
	var original := FileAccess.get_file_as_string(LEVEL)
	if Engine.get_version_info().hex < 0x040600:
		# Nodes have IDs from Godot 4.6 on.
		original = RegEx.create_from_string(" unique_id=\\d+").sub(original, "", true)
	# The first line gains the file's UID.
	check_equal(_facts.saved_first.split("\n", true, 1)[1], original.split("\n", true, 1)[1], "it")
	check_equal(_facts.saved_again, _facts.saved_first, "the scene after selecting every node")


func test_arcs_show_for_the_selected_character_only() -> void:
	for label: String in ["full 80 px", "tap 24 px", "running 147 px", "coyote +20 px"]:
		_check_label("arcs", label)
	check(_facts.arcs_of_platform.is_empty(), "a platform has arcs")


func test_arcs_follow_the_profile_and_the_body() -> void:
	_check_label("arcs_of_higher_jump", "full 120 px")
	_check_label("arcs_of_longer_coyote", "coyote +40 px")


func test_arcs_stop_on_the_level_as_it_is_edited() -> void:
	_check_label("arcs_under_ceiling", "full 24 px")
	_check_label("arcs_under_raised_ceiling", "full 54 px")
	_check_label("arcs_after_undo", "full 120 px")


func test_a_handle_moves_one_edge_and_can_be_undone_or_cancelled() -> void:
	check_equal(_facts.box_after_side, Rect2(0, 320, 421, 32), "the box after the drag")
	check_equal(_facts.box_after_undo, FLOOR, "the box after the undo")
	check_equal(_facts.box_after_cancel, FLOOR, "the box after a cancelled drag")
	check_equal(_facts.box_inside_out, Rect2(-24, 320, 1, 48), "the box dragged inside out")


func test_a_zone_is_stretched_by_its_top() -> void:
	check_equal(_facts.zone_after_top, Rect2(192, 100, 16, 132), "the zone after the drag")


func test_handles_snap_to_the_grid() -> void:
	check_equal(_facts.box_after_snapped_corner, Rect2(-24, 320, 424, 48), "the box")
	check_equal(_facts.box_on_wider_grid, Rect2(-24, 320, 474, 48), "the box on a 50 px grid")


func test_waypoints_are_moved_added_removed_and_restored() -> void:
	var moved := [Vector2(80, -120)]
	var added := [Vector2(80, 0), Vector2(80, -120)]
	var history := [moved, added, [Vector2(80, 0)], added, moved, [Vector2(0, -120)]]
	check_equal(_facts.waypoints, history, "the waypoints after each edit and undo")


func test_a_profile_is_scaled_from_the_inspector_and_that_can_be_undone() -> void:
	var before: Array = _facts.scaling[0]
	check_equal(_facts.scaling, [before, [before[0] / 4.0, before[1]], before], "speed and time")


func test_warnings_name_the_fix_and_go_when_it_is_made() -> void:
	check_equal(_facts.no_warnings, {}, "the warnings of a sound level")
	var fixes := [
		["Motor", 'jump_action is "leap"'],
		["Motor", "dash_action is empty"],
		["Motor", "animator is Lift"],
		["PlatformerMotor2D", "no animation named idle"],
		["PlatformerAgent2D", "PlatformerBody2D"],
		["PlatformerReach2D", "PlatformerBody2D"],
		["PlatformerCrowd2D", "Set a texture"],
		["PlatformerCrowd2D", "layer in collision_mask"],
		["Mover", "add a waypoint"],
		["PlatformerMotor2D", "Make it a child of one"],
		["PlatformerOverlay2D", "Make it a child of one"],
		["PlatformerZone2D", "flow is zero"],
		["PlatformerAbility2D", "Move it under one"],
		["PlatformerBody2D", "CollisionShape2D"],
	]
	for fix: Array in fixes:
		check(fix[1] in _facts.warnings.get(fix[0], ""), "%s in %s" % [fix, _facts.warnings])
	check("leap" not in _facts.warnings_with_action.Motor, "the warning outlasts its cause")


func test_reach_follows_edits_of_the_level_and_the_profile() -> void:
	var graphs: Array = _facts.graphs
	check(graphs[0].links > 0, "it finds only %s" % graphs[0])
	check(graphs[1].floors < graphs[0].floors, "the ledge still counts in %s" % [graphs])
	check(graphs[2].links > 0 and graphs[2] != graphs[1], "the profile is ignored: %s" % [graphs])


func _check_label(fact: String, label: String) -> void:
	check(label in _facts[fact], '"%s" is not among %s' % [label, _facts[fact]])
