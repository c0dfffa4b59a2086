extends "res://tests/three_d/level_3d.gd"
## The one-way rule goes by motion relative to the platform.

const EACH_RISE := [3.0, 15.0, 60.0]
const EACH_START_SPEED := [-20.0, 0.0, 1.0]
const EACH_DIRECTION := [Vector3.UP, Vector3.DOWN, Vector3(0.8, 0.6, 0), Vector3(0, -0.6, 0.8)]
const EACH_KIND := ["size", "convex"]
const EACH_DRIVER := ["unsynced", "physics tween", "idle tween", "parent"]


func test_a_rising_platform_picks_a_body_up(
	build: String, kind: String, rise: float, start_speed: float
) -> void:
	var platform := add_platform(Vector3.ZERO, kind)
	drive(platform, Vector3.UP * rise)
	await ticks(2)
	var body := add_body(Vector3(0, top_of(platform) + 2.3, 0), build)
	body.gravity = 0.0
	body.velocity.y = start_speed
	var landings := record(body.floor_entered)
	await ticks(90)
	check_stands(body, top_of(platform), platform)
	check_equal(landings.size(), 1, "the landings")


func test_a_platform_that_passes_a_small_body_in_one_tick_picks_it_up() -> void:
	var platform := add_platform(Vector3(0, -3.1, 0))
	var body := add_body(Vector3.ZERO, "sphere")
	body.gravity = 0.0
	drive(platform, Vector3.UP * 90.0)
	await ticks(10)
	check_stands(body, top_of(platform), platform)


func test_a_rising_platform_lifts_a_body_off_the_ground(build: String, rise: float) -> void:
	add_solid()
	var platform := add_platform(Vector3(0, -1.52, 0))
	var body := await add_standing_body(Vector3.ZERO, build)
	drive(platform, Vector3.UP * rise)
	await ticks(60)
	check_stands(body, top_of(platform), platform)


func test_a_body_that_rises_faster_passes_through(kind: String) -> void:
	var platform := add_platform(Vector3(0, 2, 0), kind)
	drive(platform, Vector3.UP * 3.0)
	var body := add_body()
	body.gravity = 0.0
	body.velocity.y = 4.0
	await ticks(180)
	check_near(body.position.y, 12.0, "the height")
	check_equal(body.bumps + body.floor_ticks, 0, "the contacts")


func test_a_descending_platform_passes_through_a_body(build: String, kind: String) -> void:
	var ground := add_solid()
	var platform := add_platform(Vector3(0, 2, 0), kind)
	var body := await add_standing_body(Vector3.ZERO, build)
	body.after_move = func() -> void: check_stands(body, 0.0)
	drive(platform, Vector3.DOWN * 1.0)
	await ticks(150)
	check_stands(body, 0.0, ground)
	check_equal(body.bumps, 0, "the bumps")


func test_a_teleported_platform_picks_nobody_up() -> void:
	var ground := add_solid()
	var platform := add_platform(Vector3(0, -4, 0))
	var body := await add_standing_body()
	platform.position.y = 1.0
	await ticks(10)
	check_stands(body, 0.0, ground)


func test_rides(build: String, kind: String, direction: Vector3, rise: float) -> void:
	var platform := add_platform(Vector3.ZERO, kind)
	var body := await add_standing_body(Vector3.ZERO, build)
	var exits := record(body.floor_exited)
	for velocity: Vector3 in [direction * rise, -direction * rise]:
		var driver := drive(platform, velocity)
		for i in 20:
			await ticks()
			check_stands(body, top_of(platform), platform)
		driver.free()
	await ticks(3)
	check_near(body.position, Vector3.ZERO, "the position after the round trip", CLOSE)
	check_equal(exits.size(), 0, "the exits")


func test_rides_however_the_platform_is_moved(driver: String) -> void:
	var parent := Node3D.new()
	add_child(parent)
	var platform := add_platform()
	platform.reparent(parent)
	if driver == "unsynced":
		platform.sync_to_physics = false
	var body := await add_standing_body()
	var exits := record(body.floor_exited)
	var moved: Node3D = parent if driver == "parent" else platform
	var tween := create_tween()
	if driver == "physics tween":
		tween.set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	for offset: Vector3 in [Vector3(2, 4, 0), Vector3(4, -1, 0)]:
		tween.tween_property(moved, "position", moved.position + offset, 0.5)
	await ticks(70)
	check_stands(body, -1.0, platform)
	check_near(body.position.x, 4.0, "the sideways position", CLOSE)
	check_equal(exits.size(), 0, "the exits")


func test_rides_a_platform_that_tilts(build: String, kind: String) -> void:
	var platform := add_platform(Vector3.ZERO, kind)
	var body := await add_standing_body(Vector3(2, 0, 0), build)
	var exits := record(body.floor_exited)
	for i in 200:
		platform.rotation.z = 0.4 * sin(i / 20.0)
		await ticks()
	check_equal(body.get_floor_collider(), platform, "the floor")
	check_equal(exits.size(), 0, "the exits")


func test_rides_when_moved_from_the_idle_frame(kind: String) -> void:
	Engine.physics_ticks_per_second = 24
	var platform := add_platform(Vector3.ZERO, kind)
	var body := await add_standing_body()
	body.set_physics_process(false)
	each_frame(body._physics_process)
	var driver := drive(platform, Vector3.UP * 4.0)
	await seconds(1.0)
	driver.free()
	await seconds(1.0)
	check_stands(body, top_of(platform), platform)


func test_a_conveyor_carries(kind: String) -> void:
	var platform := add_platform(Vector3.ZERO, kind)
	var body := await add_standing_body()
	platform.constant_linear_velocity = Vector3(2, 0, 0)
	await seconds(1.0)
	check_stands(body, 0.0, platform)
	check_near(body.position.x, 2.0, "the sideways position", 0.07)


func test_walks_between_platforms_that_move_together(build: String) -> void:
	var platforms := [add_platform(), add_platform(Vector3(WIDTH, 0, 0))]
	var body := await add_standing_body(Vector3(2, 0, 0), build)
	for platform: Node3D in platforms:
		drive(platform, Vector3(0, 4, 2))
	var exits := record(body.floor_exited)
	body.run = Vector3(3, 0, 0)
	await ticks(60)
	check_stands(body, top_of(platforms[1]), platforms[1])
	check_near(body.position.z, platforms[1].position.z, "the carry", 0.05)
	check_equal(exits.size(), 0, "the exits")


func test_a_lift_carries_up_through_a_ledge_and_sets_down_on_it(build: String) -> void:
	var lift := add_platform()
	var ledge := add_platform(Vector3(0, 2, 0))
	var body := await add_standing_body(Vector3.ZERO, build)
	var driver := drive(lift, Vector3.UP * 1.3)
	for i in 140:
		await ticks()
		check_stands(body, top_of(lift))
	driver.free()
	drive(lift, Vector3.DOWN * 2.0)
	await ticks(80)
	check_stands(body, 2.0, ledge)


func test_a_ceiling_wipes_a_rider_off_a_rising_platform(kind: String) -> void:
	var ground := add_solid(Vector3(0, -1, 0))
	add_solid(Vector3(0, 4, 0))
	var platform := add_platform(Vector3.ZERO, kind)
	var body := await add_standing_body()
	body.platform_on_leave = CharacterBody3D.PLATFORM_ON_LEAVE_DO_NOTHING
	body.after_move = func() -> void: check_between(body.position.y + HEIGHT, 0, 3.05, "the head")
	drive(platform, Vector3.UP * 2.0)
	await ticks(120)
	check_stands(body, -1.0, ground)


func test_jumps_off_a_rising_platform_and_lands_on_it_again(kind: String) -> void:
	var platform := add_platform(Vector3.ZERO, kind)
	var body := await add_standing_body()
	drive(platform, Vector3.UP * 10.0)
	await ticks(5)
	body.velocity.y = 5.0
	await ticks(15)
	check_between(body.position.y - top_of(platform), 0.5, 0.8, "the jump's height")
	await ticks(25)
	check_stands(body, top_of(platform), platform)
