extends "res://tests/demos/demo_case.gd"

const SecondGodot := preload("res://tests/support/second_godot.gd")


func test_the_tour_goes_as_planned() -> void:
	var run := SecondGodot.run_script("res://demos/playground/tour.gd")
	check(run.problem.is_empty(), run.problem)
	check("The tour went as planned." in run.output, "the tour did not finish")


func test_one_way_can_be_turned_off_and_on_again() -> void:
	await _open()
	var bumps := record(pilot.body.ceiling_entered)
	await press(key(KEY_O))
	await pilot.jump()
	check_standing(600.0, "the ground")
	check_equal(bumps.size(), 1, "the number of bumps")
	await press(key(KEY_O))
	await pilot.jump()
	check_standing(520.0, "the ledge")


func test_a_slider_changes_the_jump_on_both_movers() -> void:
	var demo = await _open()
	await press(key(KEY_TAB))
	for step in 8:
		await press(key(KEY_E))
	await pilot.jump()
	check_standing(440.0, "the second ledge, which a default jump cannot reach")
	await press(key(KEY_M))
	check_equal(demo.player.get_class(), "CharacterBody2D", "the player's class")
	check_equal(demo.player.jump_speed, 800.0, "its jump speed")
	await press(key(KEY_M))
	pilot.body = demo.player
	await pilot.wait(5)
	check_equal(demo.player.get_class(), "PlatformerBody2D", "the player's class")
	check_standing(440.0, "the same ledge")


func test_the_panel_shows_the_floor_flag_and_the_timers() -> void:
	var demo = await _open()
	check_equal(demo.get_node("%Floor").text, "yes", "the flag on the ground")
	await pilot.jump()
	check_equal(demo.get_node("%Floor").text, "yes, one-way", "the flag on a ledge")
	pilot.hold("move_down")
	await pilot.tap("jump")
	check_equal(demo.get_node("%Floor").text, "no", "the flag in a drop")
	check_between(demo.get_node("%Drop").ratio, 0.5, 0.99, "the drop timer")
	pilot.let_go()
	await pilot.tap("jump")
	check_between(demo.get_node("%Buffer").ratio, 0.3, 0.99, "the buffer timer")
	await pilot.land_at(230.0)
	await pilot.jump()
	pilot.hold("move_right")
	await pilot.until(func(): return not pilot.is_grounded())
	await pilot.wait(2)
	check_between(demo.get_node("%Coyote").ratio, 0.3, 0.99, "the coyote timer")


func test_the_hedgehog_patrols_the_hill_without_leaving_the_ground() -> void:
	var hedgehog = (await _open()).get_node("%Hedgehog")
	var hops := record(hedgehog.floor_exited)
	await until(func(): return hedgehog.position.x > 660.0, "the right end")
	await until(func(): return hedgehog.position.x < 380.0, "the left end")
	check_equal(hops.size(), 0, "the number of hops")


func test_the_apple_rests_on_each_ledge_and_starts_again() -> void:
	var apple = (await _open()).get_node("%Apple")
	apple.safe_margin = 0.0
	for top in [360.0, 440.0, 520.0, 600.0, 360.0]:
		await until(func(): return apple.is_on_floor() and apple.position.y == top, str(top))


func _open() -> Variant:
	return await start(load_demo("playground"), ^"%Player")


func test_the_readme_shows_the_players_script() -> void:
	var readme := ProjectSettings.globalize_path("res://").path_join("../README.md")
	var player := FileAccess.get_file_as_string("res://demos/playground/player.gd")
	var shown := FileAccess.get_file_as_string(readme).get_slice("```gdscript\n", 1)
	check_equal(shown.get_slice("```", 0), player, "the README's example")
