extends "res://tests/support/test_case.gd"
## Judges what Switch to Surefoot did in the real editor, in support/switch_session.gd.

const SecondEditor := preload("res://tests/editor/support/second_editor.gd")
const SESSION := "res://tests/editor/support/switch_session.gd"
const GAME := "res://tests/editor/support/game"
const TYPED := "# Typed, and not saved.\n"
const ENGINE := "CharacterBody2D"
const SUREFOOT := "PlatformerBody2D"

static var _problem := ""
static var _facts := {}


func _init() -> void:
	if _facts.is_empty() and _problem.is_empty():
		var files := {}
		for file in DirAccess.get_files_at(GAME):
			files[file] = FileAccess.get_file_as_bytes(GAME.path_join(file))
		# As some editors save them on Windows.
		for file: String in ["actor.gd", "enemy.tscn"]:
			var text: String = files[file].get_string_from_utf8()
			files[file] = text.replace("\r", "").replace("\n", "\r\n").to_utf8_buffer()
		files["actor.gd"] = PackedByteArray([0xEF, 0xBB, 0xBF]) + files["actor.gd"]
		var run := SecondEditor.run_session(SESSION, files)
		_problem = run.problem
		_facts = SecondEditor.facts_of(run)


func test_the_editor_logs_nothing() -> void:
	check(_problem.is_empty(), _problem)


func test_the_body_stays_selected_when_its_scene_is_the_only_one_open() -> void:
	check(_facts.selected, "the selection is lost")


func test_a_refusal_says_why_and_changes_nothing() -> void:
	check("Select a CharacterBody2D" in _facts.no_body, _facts.no_body)
	check("enemy.tscn is read-only" in _facts.read_only, _facts.read_only)
	check_equal(_facts.files_around_refusals[1], _facts.files_around_refusals[0], "the files")


func test_the_question_names_all_that_shares_the_base_script() -> void:
	for target: String in ["res://actor.gd", "root of res://player.tscn", "res://enemy.tscn"]:
		check(target in _facts.question, "%s is not in: %s" % [target, _facts.question])
	check_equal(_facts.again, "", "the question about a body that is switched already")


func test_instances_and_inherited_scenes_follow_a_switch_an_undo_and_a_redo() -> void:
	var expected := {before = ENGINE, after = SUREFOOT, undone = ENGINE, redone = SUREFOOT}
	for moment: String in expected:
		var classes := []
		classes.resize(7)
		classes.fill(expected[moment])
		check_equal(_facts[moment].classes.map(str), classes, "the classes " + moment)
		check_equal(_facts[moment].bystander, [ENGINE, ENGINE], "another body " + moment)


func test_values_groups_signals_and_references_are_kept() -> void:
	var kept := [
		"res://level.tscn",
		PackedStringArray(["res://boss.tscn", "res://player.tscn", "res://level.tscn"]),
		[2, 7.0, 2, 250.0],
		[false, 1.0, "Boss"],
		[true, true],
		[["late"], true],
		true,
		[true, true],
	]
	for moment: String in ["before", "after", "undone", "redone"]:
		check_equal(_facts[moment].kept, kept, "what the level has " + moment)


func test_files_change_by_one_name_and_an_undo_restores_every_byte() -> void:
	for file: String in _facts.files_before:
		var expected: String = _facts.files_before[file].hex_encode()
		for lead: String in ["extends ", 'type="']:
			expected = expected.replace(_hex(lead + ENGINE), _hex(lead + SUREFOOT))
		check_equal(_facts.files_after[file].hex_encode(), expected, file)
	check(_facts.files_after["actor.gd"].hex_encode().begins_with("efbbbf"), "the BOM is gone")
	check_equal(_facts.files_undone, _facts.files_before, "the files after the undo")


func test_unsaved_edits_are_kept() -> void:
	# One line was typed before the switch, and one before its undo.
	for text: String in _facts.typed_in:
		check(TYPED + TYPED in text and "extends " + SUREFOOT in text, text)
	check("extends %s\n%s" % [SUREFOOT, TYPED] in _facts.built_in, _facts.built_in)
	check_equal(_facts.moved, [Vector2(5, 6), Vector2(7, 8)], "the nodes that were moved")
	check_equal(_facts.moved_in_other_tab, Vector2(1, 2), "the node moved in another scene")


func test_built_in_tool_and_3d_scripts_are_switched_and_restored() -> void:
	var switched := [[SUREFOOT, SUREFOOT], ["PlatformerBody3D", "PlatformerBody3D"]]
	check_equal(_facts.tools, switched, "the classes")
	var restored := [[ENGINE, ENGINE], ["CharacterBody3D", "CharacterBody3D"]]
	check_equal(_facts.tools_undone, restored, "the classes after the undo")


func test_the_list_gives_files_and_lines() -> void:
	var places := ["level.gd:4", "level.gd:8", "level.tscn::GDScript_ghost:8", "player.gd:12"]
	check_equal(_facts.list.keys(), places, "the rows")
	check("move_and_resolve" in _facts.list_of_tools.get("walker.gd:10", ""), "no 3D call")


func test_the_list_alone_reads_unsaved_text_and_a_click_opens_the_line() -> void:
	check_equal(_facts.list_of_unsaved.keys().slice(0, 2), ["level.gd:5", "level.gd:9"], "rows")
	check_equal(_facts.clicked, ["res://level.tscn::GDScript_ghost", 8], "the place opened")


func test_a_clash_is_listed_and_costs_no_values() -> void:
	check("step_height" in _facts.list_of_clash.get("climber.gd:3", ""), str(_facts.list_of_clash))
	check_equal(_facts.clash_undone, [[ENGINE, ENGINE], 3.0, true], "the body after the undo")


func test_a_clash_that_would_cost_an_exported_list_of_nodes_stops_the_switch() -> void:
	check("guard.gd would no longer compile" in _facts.node_list_refusal, _facts.node_list_refusal)
	check("crushed" in _facts.list_of_refusal.get("guard.gd:3", ""), str(_facts.list_of_refusal))
	check_equal(_facts.guard, [[ENGINE, ENGINE], true], "the body after the refusal")


func _hex(text: String) -> String:
	return text.to_utf8_buffer().hex_encode()
