extends "res://tests/support/level_2d.gd"
## Platforms carry their riders exactly. The ways to move a platform are in habits/.

const DECK := Rect2(-60, 0, 120, 10)

const EACH_VELOCITY := [
	Vector2(130, 0), Vector2(0, -1500), Vector2(0, 1500), Vector2(-2400, 2400), Vector2(3, -2)
]
const EACH_ONE_WAY := [false, true]
const EACH_ORDER := [[0, 1, 2], [2, 1, 0], [1, 2, 0], [1, 0, 2]]


func test_a_rider_stays_where_it_stood(view: String, velocity: Vector2, one_way: bool) -> void:
	use_view(view)
	var platform := add_platform(DECK, one_way)
	var body = await add_standing_body(Vector2(11, 0))
	keep_moving(platform, velocity)
	await _check_ride(body, platform, Vector2(11, 0))
	check_near(body.get_platform_velocity(), to_world(velocity), "the platform's velocity", 1.0)
	check_near(body.pace, Vector2.ZERO, "the rider's own velocity")


func test_round_riders_stay_at_any_tick_rate(form: String, rate: int, one_way: bool) -> void:
	Engine.physics_ticks_per_second = rate
	var platform := add_platform(DECK, one_way)
	var body = await add_standing_body(Vector2.ZERO, form)
	keep_moving(platform, Vector2(310, -470))
	await _check_ride(body, platform, Vector2.ZERO)


func test_a_rider_survives_sudden_reversals(form: String, one_way: bool) -> void:
	var platform := add_platform(DECK, one_way)
	var body = await add_standing_body(Vector2.ZERO, form)
	each_tick(func(_delta: float) -> void: platform.position = Vector2(20, 45) - platform.position)
	await _check_ride(body, platform, Vector2.ZERO)


func test_walking_adds_to_the_carry(velocity: Vector2) -> void:
	var platform := add_platform(DECK)
	var body = await add_standing_body(Vector2(-40, 0))
	keep_moving(platform, velocity)
	body.run = 120.0
	await ticks(30)
	check_at(body, platform.position + Vector2(20, 0))


#      BB
# ======|======     Two platforms that move as one.
func test_two_platforms_underfoot_carry_once() -> void:
	var left := add_platform(Rect2(-60, 0, 60, 10))
	var right := add_platform(Rect2(0, 0, 60, 10))
	var body = await add_standing_body()
	keep_moving(left, Vector2(100, -80))
	keep_moving(right, Vector2(100, -80))
	await _check_ride(body, left, Vector2.ZERO)


#     B  |#
# ==========  ->
func test_carry_collides_with_walls(view: String, form: String) -> void:
	use_view(view)
	add_solid(Rect2(30, -80, 10, 79))
	var platform := add_platform(Rect2(-300, 0, 340, 10))
	var body = await add_standing_body(Vector2.ZERO, form)
	var crushes := record(body.crushed)
	keep_moving(platform, Vector2(400, 0))
	await ticks(20)
	check_at(body, Vector2(23, 0))
	check_equal(crushes, [], "the crushes")


#      B
# ##  ===  ##     The lift sinks through a floor, and leaves the rider on it.
func test_a_sinking_lift_sets_its_rider_down(form: String, one_way: bool) -> void:
	add_static(box_shape(Rect2(-100, 25, 200, 8), one_way))
	var lift := add_platform(DECK)
	var body = await add_standing_body(Vector2.ZERO, form)
	keep_moving(lift, Vector2(0, 200))
	await ticks(25)
	check_stands(body, 25)


func test_a_rising_lift_picks_a_body_off_the_floor(form: String, one_way: bool) -> void:
	add_floor()
	var lift := add_platform(Rect2(-60, 22, 120, 10), one_way)
	var body = await add_standing_body(Vector2.ZERO, form)
	keep_moving(lift, Vector2(0, -170))
	await ticks(25)
	check_stands(body, 22 + lift.position.y)


func test_a_lift_carries_up_through_a_one_way_ledge(form: String) -> void:
	add_one_way(Rect2(-100, -40, 200, 6))
	var lift := add_platform(DECK)
	var body = await add_standing_body(Vector2.ZERO, form)
	keep_moving(lift, Vector2(0, -420))
	await _check_ride(body, lift, Vector2.ZERO)


func test_carry_passes_up_a_stack(order: Array, velocity: Vector2) -> void:
	var platform := add_platform(DECK)
	var stack := {}
	for storey: int in order:
		stack[storey] = add_body(Vector2(storey * 2, -31 * storey - 1))
		stack[storey].collision_mask = LEVEL_LAYER | BODY_LAYER
	await ticks(15)
	keep_moving(platform, velocity)
	for i in 15:
		await frames()
		for storey: int in stack:
			var feet := platform.position + Vector2(storey * 2, -30 * storey)
			check_at(stack[storey], feet, "the position of storey %d" % storey)


func test_a_teleport_does_not_carry(view: String) -> void:
	use_view(view)
	var platform := add_platform(Rect2(-200, 0, 400, 10))
	var body = await add_standing_body()
	platform.position.x = 70
	await ticks(3)
	check_at(body, Vector2.ZERO)
	check_near(body.pace, Vector2.ZERO, "the velocity")


func test_a_teleport_does_not_sweep(one_way: bool) -> void:
	var platform := add_platform(Rect2(-60, 20, 120, 10), one_way)
	var body = add_body(Vector2.ZERO)
	body.gravity = 0.0
	await ticks(3)
	platform.position.y = -75
	await ticks(3)
	check_at(body, Vector2.ZERO)


func test_max_carry_speed_is_a_setting() -> void:
	var platform := add_platform(Rect2(-2000, 0, 4000, 10))
	var slow = await add_standing_body()
	var fast = await add_standing_body()
	slow.max_carry_speed = 5900.0
	fast.max_carry_speed = 6100.0
	keep_moving(platform, Vector2(6000, 0))
	await ticks(10)
	check_at(slow, Vector2.ZERO)
	check_at(fast, platform.position)


func test_a_conveyor_carries_at_its_constant_velocity(view: String, rate: int) -> void:
	use_view(view)
	Engine.physics_ticks_per_second = rate
	add_floor().constant_linear_velocity = to_world(Vector2(-84, 0))
	var body = await add_standing_body()
	var start: Vector2 = body.position
	await seconds(0.5)
	check_at(body, start + Vector2(-42, 0))
	check_near(body.get_platform_velocity(), to_world(Vector2(-84, 0)), "the belt's velocity")


func test_a_conveyor_tile_carries() -> void:
	var layer := add_tile_layer()
	Tiles.data_of(layer.tile_set, Tiles.SOLID).set_constant_linear_velocity(0, Vector2(90, 0))
	Tiles.paint(layer, Rect2i(-2, 0, 12, 1))
	var body = await add_standing_body()
	var start: Vector2 = body.position
	await ticks(40)
	check_at(body, start + Vector2(60, 0))


func test_a_conveyor_may_turn() -> void:
	var belt := add_solid(Rect2(-200, -100, 400, 20))
	belt.constant_angular_velocity = 0.6
	var body = await add_standing_body(Vector2(0, -100))
	var start: Vector2 = body.position
	await ticks(10)
	check_near(body.position, start + Vector2(10, 0), "the position", 0.5)


func test_a_rider_that_jumps_is_let_go() -> void:
	var platform := add_platform(DECK)
	var body = await add_standing_body()
	body.platform_on_leave = CharacterBody2D.PLATFORM_ON_LEAVE_DO_NOTHING
	keep_moving(platform, Vector2(200, 0))
	await ticks(5)
	body.pace = Vector2(0, -300)
	await ticks()
	var take_off: float = body.position.x
	await ticks(10)
	check_near(body.position.x, take_off, "x")


func _check_ride(body: Variant, platform: Node2D, spot: Vector2) -> void:
	var exits := record(body.floor_exited)
	for i in 15:
		await frames()
		check_at(body, platform.position + spot)
		check(body.is_on_floor(), "left the platform in frame %d" % i)
	check_equal(exits, [], "the exits from the floor")
