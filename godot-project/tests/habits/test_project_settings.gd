extends "res://tests/support/moving_platforms.gd"
## Physics interpolation, physics on its own thread, and frame rates other than the tick rate.

const SecondGodot := preload("res://tests/support/second_godot.gd")

const THREADED := "physics/2d/run_on_separate_thread"
const RIDES := [
	"habits/test_moving_platforms.gd::test_rides(animatable",
	"habits/test_moving_platforms.gd::test_rides(tiles",
	"habits/test_moving_platforms.gd::test_rides(OneWayPlatform",
	"habits/test_moving_platforms.gd::test_lands",
]


## Counts the times that its parent's interpolation is reset, each of which is a visible jump.
class ResetCounter:
	extends Node2D
	var resets := 0

	func _notification(what: int) -> void:
		if what == NOTIFICATION_RESET_PHYSICS_INTERPOLATION:
			resets += 1


# The renderer blends each node's poses at the ends of the last two ticks. A rider does not jitter
# if it is on its spot in both, and in every frame between.
func test_an_interpolated_rider_does_not_jitter(driver: String) -> void:
	Engine.physics_ticks_per_second = 24
	get_tree().physics_interpolation = true
	var platform := add_carrier("animatable")
	var start := prepare_swing(platform, driver)
	var body = await add_standing_body()
	var counter := ResetCounter.new()
	body.add_child(counter)
	await ticks()
	counter.resets = 0
	start.call()
	for i in 12:
		await ticks()
		check_near(body.global_position, platform.global_position, "the pose of tick %d" % i)
	await check_ride(body, platform, Vector2.ZERO, 20)
	check_equal(counter.resets, 0, "the number of resets")


func test_rides_hold_at_144_frames_a_second_with_interpolation() -> void:
	var run := SecondGodot.run_tests(RIDES, {"physics/common/physics_interpolation": true}, 144)
	check(run.problem.is_empty(), run.problem)


func test_the_rules_hold_with_physics_on_its_own_thread() -> void:
	var filters := PackedStringArray(RIDES)
	filters.append("habits/test_project_settings.gd::test_a_second_godot")
	filters.append_array(["crowd/test_actors.gd::test_actors_at_rest", "stepped_between_ticks"])
	for file: String in ["level_edits", "one_way_platform", "can_fit", "signals"]:
		filters.append("rules/test_%s.gd" % file)
	var run := SecondGodot.run_tests(filters, {THREADED: true})
	check(run.problem.is_empty(), run.problem)
	check_equal(run.lines_after("threaded: "), PackedStringArray(["true"]), "the setting")


func test_a_feature_override_of_that_setting_counts() -> void:
	var filters := ["rules/test_level_edits.gd", "habits/test_tile_maps.gd::test_solid_tiles"]
	var run := SecondGodot.run_tests(filters, {THREADED + ".pc": true})
	check(run.problem.is_empty(), run.problem)


func test_a_second_godot_reports_its_settings() -> void:
	if check(ProjectSettings.has_setting(THREADED), "the setting has another name"):
		if ProjectSettings.get_setting(THREADED):
			print("threaded: true")
