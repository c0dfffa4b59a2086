extends "res://tests/motor/support/characters.gd"
## PlatformerOverlay2D records and draws only while it is meant to show.


func test_it_follows_visible_collision_shapes() -> void:
	await stand_hero()
	var overlay := PlatformerOverlay2D.new()
	hero.add_child(overlay)
	await ticks(5)
	var draws := record(overlay.draw)
	await ticks(5)
	check(draws.is_empty() and overlay.get_trail().is_empty(), "it works while hidden")
	get_tree().debug_collisions_hint = true
	await ticks(5)
	get_tree().debug_collisions_hint = false
	check(draws.size() >= 4 and overlay.get_trail().size() == 5, "it does not show")
	await ticks()
	check(overlay.get_trail().is_empty(), "the trail stays")


func test_the_trail_holds_the_recent_path() -> void:
	await stand_hero()
	var overlay := PlatformerOverlay2D.new()
	overlay.always_show = true
	overlay.trail_time = 0.5
	hero.add_child(overlay)
	motor.move_input = 1.0
	await seconds(2.0)
	var trail := overlay.get_trail()
	check_near(trail[-1], hero.global_position, "the newest point")
	check_near(trail[0], hero.global_position - Vector2(100, 0), "the oldest point")


func test_mistakes_are_reported_once() -> void:
	var overlay := PlatformerOverlay2D.new()
	overlay.always_show = true
	expect_error("only shows a PlatformerBody2D")
	expect_error("trail_time is -1")
	level.add_child(overlay)
	overlay.trail_time = -1
	await ticks(5)
	check_equal(overlay.trail_time, 1.5, "trail_time")
