extends "res://tests/demos/demo_case.gd"
## Every apple can be collected. Reach is 2D, so test_clouds_demo.gd plays the 3D demo instead.
## test_ruins.gd has the check for its own demo.


func test_every_apple_of_the_tile_level_can_be_collected() -> void:
	var demo = await start(load_demo("tile_level"), "%Hero")
	var reach: PlatformerReach2D = demo.get_node("%Reach")
	var apples: Array = demo.get_node("%Apples").get_children()
	check_equal(reach.get_unreachable(apples + [demo.get_node("%Goal")]), [], "what is missed")

	# The further starts count only if the spring can be reached without them, and throws that far.
	var spring: Area2D = demo.get_node("%Spring")
	reach.other_starts = []
	var missed := reach.get_unreachable(apples + [spring]).map(func(node): return node.name)
	check_equal(missed, [&"Apple10"], "what is missed without the spring")
	for marker: Node2D in spring.find_children("", "Marker2D"):
		var top := marker.global_position
		pilot.body.get_node("Motor").reset_at(spring.position)
		if top.x > spring.position.x:
			pilot.hold("move_right")
		var is_past := func():
			return pilot.body.position.y <= top.y and pilot.body.position.x >= top.x
		await until(is_past, marker.name, 60)


func test_the_apple_of_the_playground_can_be_caught_on_each_ledge() -> void:
	var demo = await start(load_demo("playground"), "%Player")
	pilot.body.set_physics_process(false)
	pilot.body.add_child(_motor_like(pilot.body))
	var reach := PlatformerReach2D.new()
	pilot.body.add_child(reach)
	var apple: PlatformerBody2D = demo.get_node("%Apple")
	for ledge in 3:
		await until(func(): return not apple.is_on_floor(), "the apple to fall")
		await until(apple.is_on_floor, "the apple to rest")
		check_equal(reach.get_unreachable([apple]), [], "missed at %s" % apple.position)


## The playground's player moves by a script, and reach needs a motor.
func _motor_like(player: Node) -> PlatformerMotor2D:
	var motor := PlatformerMotor2D.new()
	motor.profile = PlatformerProfile.new()
	motor.profile.run_speed = player.run_speed
	motor.profile.time_to_apex = player.jump_speed / player.gravity
	# A script's Euler steps lose half a tick's rise.
	motor.profile.jump_height = player.jump_speed * (motor.profile.time_to_apex - 1.0 / 60.0) / 2.0
	motor.profile.min_jump_height = motor.profile.jump_height
	motor.profile.fall_gravity_scale = 1.0
	motor.profile.apex_hang_time = 0.0
	return motor
