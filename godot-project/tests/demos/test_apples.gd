extends "res://tests/demos/demo_case.gd"
## Every apple can be collected. Reach is 2D, so test_clouds_demo.gd plays the 3D demo instead.


func test_every_apple_of_the_tile_level_can_be_collected() -> void:
	var demo = await start(load_demo("tile_level"), "%Hero")
	var reach: PlatformerReach2D = demo.get_node("%Reach")
	var apples: Array = demo.get_node("%Apples").get_children()
	check_equal(reach.get_unreachable(apples + [demo.get_node("%Goal")]), [], "what is missed")

	# The further start counts only if the spring can be reached without it, and throws that high.
	var spring: Area2D = demo.get_node("%Spring")
	reach.other_starts = []
	var missed := reach.get_unreachable(apples + [spring]).map(func(node): return node.name)
	check_equal(missed, [&"Apple10"], "what is missed without the spring")
	pilot.body.position = spring.position
	var top: float = spring.get_node("TopOfThrow").global_position.y
	await until(func(): return pilot.body.position.y <= top, "the top of the throw", 60)


func test_the_apple_of_the_playground_can_be_caught_on_each_ledge() -> void:
	var demo = await start(load_demo("playground"), "%Player")
	var reach := PlatformerReach2D.new()
	pilot.body.add_child(reach)
	var apple: PlatformerBody2D = demo.get_node("%Apple")
	for ledge in 3:
		await until(func(): return not apple.is_on_floor(), "the apple to fall")
		await until(apple.is_on_floor, "the apple to rest")
		check_equal(reach.get_unreachable([apple]), [], "missed at %s" % apple.position)
