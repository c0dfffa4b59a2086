extends "res://tests/support/level_2d.gd"
## The mover's `go_to()` and `arrived`.

var lift: Node2D
var mover := PlatformerMover2D.new()
var arrivals := record(mover.arrived)


func _init() -> void:
	super()
	lift = add_platform(Rect2(-30, 0, 60, 8))
	mover.waypoints = [Vector2(0, -30), Vector2(0, -90)]
	mover.wait_time = 0.5
	mover.running = false
	lift.add_child(mover)


func test_it_goes_to_a_stop_with_its_rider_and_waits(rate: int) -> void:
	Engine.physics_ticks_per_second = rate
	var body: Variant = await add_standing_body()
	for trip: Array in [[2, 1.5, -90], [1, 1.0, -30], [0, 0.5, 0]]:
		arrivals.clear()
		mover.go_to(trip[0])
		await ticks(roundi(trip[1] * rate) - 1)
		check_equal([arrivals, mover.called_stop], [[], trip[0]], "the call a tick before its end")
		await ticks()
		check_equal([arrivals, mover.called_stop], [[[trip[0]]], -1], "the call at its end")
		await seconds(1.0)
		check_equal(lift.position, Vector2(0, trip[2]), "the lift")
		check_stands(body, trip[2])
		check_equal(arrivals.size(), 1, "the arrivals")


func test_a_running_lift_arrives_at_each_stop_until_it_is_called() -> void:
	mover.running = true
	await seconds(4.2)
	check_equal(arrivals, [[1], [2], [1]], "the arrivals")
	mover.go_to(2)
	await seconds(3.0)
	check_equal([arrivals.size(), lift.position.y, mover.running], [4, -90.0, false], "the end")
	mover.running = true
	await seconds(0.5)
	check_at(lift, Vector2(0, -60))


func test_a_handler_can_call_it_again() -> void:
	mover.arrived.connect(func(stop: int) -> void: mover.go_to(1 - stop))
	mover.go_to(1)
	await seconds(1.6)
	check_equal(arrivals, [[1], [0], [1]], "the arrivals")


func test_a_call_replays_from_the_time_and_the_stop() -> void:
	mover.process_mode = Node.PROCESS_MODE_DISABLED
	mover.easing = 0.7
	await ticks()
	mover.go_to(2)
	var live := []
	for tick in 120:
		live.append([mover.time, mover.called_stop, lift.position])
		mover.advance(1 / 60.0)
	mover.time = live[20][0]
	mover.called_stop = live[20][1]
	for tick in range(20, 120):
		check_equal([mover.time, mover.called_stop, lift.position], live[tick], "the lift")
		mover.advance(1 / 60.0)
	check_equal(arrivals, [[2], [2]], "the arrivals")


func test_bad_arguments_give_one_error_and_change_nothing() -> void:
	expect_error("there is no stop 3 to go to. Pass 0 to 2.")
	expect_error("advance(NaN) was ignored")
	mover.go_to(1)
	for stop in [3, -1, 1 << 40]:
		mover.go_to(stop)
		mover.advance(NAN)
	await seconds(1.0)
	check_equal(arrivals, [[1]], "the arrivals")
