extends "res://tests/demos/demo_case.gd"


func test_the_slider_sets_the_count_and_no_beetle_leaves_the_hill() -> void:
	var demo: Node = await start(load_demo("crowd"), "Hero")
	var beetles: PlatformerCrowd2D = demo.get_node("%Beetles")
	check_equal(beetles.get_count(), 3000, "the count at first")
	await pilot.tap(&"increase")
	check_equal(beetles.get_count(), 4000, "the count after one step up")
	demo.get_node("%Count").slider.value = 1000
	await pilot.wait(300)
	var hill: Rect2 = demo.get_node("%Terraces").bounds().grow_side(SIDE_TOP, 240)
	check_equal(beetles.query_rect(hill).size(), 1000, "the beetles on the hill")
	check(beetles.get_on_floor().count(1) > 600, "most beetles are not walking")
	check_standing(1400, "the terrace")


func test_the_hero_tosses_beetles_and_the_times_are_shown() -> void:
	var demo: Node = await start(load_demo("crowd"), "Hero")
	var beetles: PlatformerCrowd2D = demo.get_node("%Beetles")
	var id := beetles.spawn(pilot.body.position + Vector2(-30, 0), Vector2(100, 0))
	await pilot.wait(15)
	check(beetles.get_actor_position(id).y < 1370, "the beetle was not tossed")
	var readout: Label = demo.get_node("%Readout")
	await until(func() -> bool: return readout.text.count(" ms") == 2, "the readout", 4000)
