extends "res://tests/demos/demo_case.gd"

const EACH_CHASER := ["Runner", "Hopper", "Climber"]
## The player's start, the far balcony, the top of the pillar, and the floor beyond the thorns.
const HIDING_PLACES := [Vector2(240, 200), Vector2(1200, 200), Vector2(920, 400), Vector2(520, 640)]


func test_each_goat_tags_the_player_anywhere_and_keeps_off_the_thorns(chaser: String) -> void:
	tick_limit = 10000
	var demo = load_demo("chase")
	for other in demo.get_node("%Chasers").get_children():
		if other.name != chaser:
			other.free()
	await start(demo, "%Hero")
	var goat: DemoChaser = demo.get_node("%Chasers/" + chaser)
	var thorns := Rect2(602, 626, 76, 14).grow_individual(14, 0, 14, 38)
	each_tick(func(_delta): check(not thorns.has_point(goat.position), "it is in the thorns"))
	for place in HIDING_PLACES:
		pilot.body.position = place
		var tags: int = demo.tags
		await until(func(): return goat.agent.get_current_navigation_path().size() > 1, "a route")
		await until(func(): return demo.tags > tags, "a tag at %s" % place, 1800)
