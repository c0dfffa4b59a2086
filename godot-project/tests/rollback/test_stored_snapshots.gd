extends "res://tests/rollback/support/game.gd"
## Snapshots of each format version, which every later release must open. Never make them anew.

const FOLDER := "res://tests/rollback/fixtures/"

const EACH_VERSION := [1, 2]


func test_a_rider_rides_on(version: int) -> void:
	var lift := add_platform(Rect2(-50, 0, 100, 4), true)
	posers.append(func(tick: int) -> void: lift.position = Vector2(1, -0.5) * tick)
	var body = add_player(Vector2.ZERO)
	pose(20)
	check_equal(body.restore_snapshot(_fixture("riding", version)), OK, "the result")
	check_at(body, Vector2(34, -10))
	check(body.is_on_one_way() and body.is_on_wall(), "a contact was lost")
	check_equal(body.get_platform_velocity(), Vector2(60, -30), "the platform's velocity")
	check_equal(body.get_floor_collider(), lift, "the floor")
	play(20)
	check_at(body, Vector2(35, -10.5))
	check(body.consume_jump(), "the buffered press was lost")


func test_a_drop_goes_on(version: int) -> void:
	add_one_way(Rect2(-50, 0, 100, 4))
	add_floor(40)
	var body = add_player(Vector2.ZERO)
	check_equal(body.restore_snapshot(_fixture("dropping", version)), OK, "the result")
	check_equal([body.position, body.velocity], [Vector2(5, 1), Vector2(0, 40)], "the motion")
	check(body.is_dropping_through(), "the drop was lost")
	for tick in 30:
		play(tick)
	check_stands(body, 40)


func test_a_motor_is_still_dashing(version: int) -> void:
	var motor := PlatformerMotor2D.new()
	check_equal(motor.restore_snapshot(_fixture("motor_dashing", version)), OK, "the result")
	check_equal(motor.get_state(), PlatformerMotor2D.STATE_DASH, "the state")
	check_equal(motor.get_facing(), -1, "the facing")
	motor.free()


func _fixture(title: String, version: int) -> PackedByteArray:
	return FileAccess.get_file_as_bytes(FOLDER + "v%d_%s.bin" % [version, title])
