extends "res://tests/support/test_case.gd"
## The other files here run on GodotPhysics3D. This one runs them again with other settings.

const SecondGodot := preload("res://tests/support/second_godot.gd")
const Actor := preload("res://tests/three_d/actor_3d.gd")

const FOLDER := "three_d/"
const ENGINE := "physics/3d/physics_engine"
const THREADED := "physics/3d/run_on_separate_thread"
const REPORT := "three_d/test_back_ends.gd::test_names_its_back_end"

const EACH_BACK_END := ["GodotPhysics3D", "Jolt Physics"]


func test_the_rules_hold_on_jolt() -> void:
	var filters := PackedStringArray([REPORT])
	for file in DirAccess.get_files_at("res://tests/" + FOLDER):
		if file.begins_with("test_") and file.ends_with(".gd") and not FOLDER + file in REPORT:
			filters.append(FOLDER + file)
	var run := SecondGodot.run_tests(filters, {ENGINE: "Jolt Physics"})
	check(run.problem.is_empty(), run.problem)
	check_equal(run.lines_after("3D back end: "), PackedStringArray(["Jolt"]), "the back end")


func test_the_rules_hold_with_gravity_on_the_floor(back_end: String) -> void:
	var filters := ["one_way", "moving_platforms", "drop_through", "random_play"].map(
		func(file: String) -> String: return FOLDER + "test_%s.gd" % file
	)
	var run := SecondGodot.run_tests(filters, {ENGINE: back_end, Actor.GRAVITY_ON_FLOOR: true})
	check(run.problem.is_empty(), run.problem)


func test_the_rules_hold_with_three_moves_to_a_tick(back_end: String) -> void:
	var filters := ["one_way", "moving_platforms", "drop_through"].map(
		func(file: String) -> String: return FOLDER + "test_%s.gd" % file
	)
	var run := SecondGodot.run_tests(filters, {ENGINE: back_end, Actor.MOVES_PER_TICK: 3})
	check(run.problem.is_empty(), run.problem)


func test_the_rules_hold_with_physics_on_its_own_thread(back_end: String) -> void:
	var filters := [
		FOLDER + "test_one_way.gd::test_jumps_up_through_and_lands(capsule",
		FOLDER + "test_drop_through.gd::test_a_lower_shape",
		FOLDER + "test_moving_platforms.gd::test_a_lift",
	]
	var run := SecondGodot.run_tests(filters, {ENGINE: back_end, THREADED: true})
	check(run.problem.is_empty(), run.problem)


func test_names_its_back_end() -> void:
	await get_tree().physics_frame
	var state := get_viewport().world_3d.direct_space_state.get_class()
	var is_jolt: bool = ProjectSettings.get_setting(ENGINE) == "Jolt Physics"
	check(state.begins_with("Jolt" if is_jolt else "Godot"), "the space is a " + state)
	if is_jolt:
		print("3D back end: Jolt")
