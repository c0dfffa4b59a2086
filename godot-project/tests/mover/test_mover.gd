extends "res://tests/support/moving_platforms.gd"
## PlatformerMover2D under real platforms.

const START := Vector2(40, 20)
const EACH_DECK := ["animatable", "synced animatable", "static", "tiles", "OneWayPlatform"]
const EACH_PATH_PARENT := ["level", "platform", "mover"]

var platform: Node2D
var mover: PlatformerMover2D


class ScriptedMover:
	extends PlatformerMover2D

	func _ready() -> void:
		speed = 120.0

	func _physics_process(_delta: float) -> void:
		pass


func test_the_pose_follows_time_and_the_rider_follows_the_pose(deck: String) -> void:
	var body: Variant = add_body(Vector2(0, -0.5))
	platform = add_carrier(deck)
	await until(body.is_on_floor, "the body to land")
	_add_mover([Vector2(48, -36)])
	for tick in 150:
		await ticks()
		var share := pingpong(mover.time, 1.0)
		check_near(platform.position, Vector2(48, -36) * share, "the pose in tick %d" % tick)
		check_near(body.position, platform.position, "the rider in tick %d" % tick)


func test_setting_time_poses_at_once_and_lasts(deck: String) -> void:
	platform = add_carrier(deck)
	_add_mover([Vector2(60, 0)])
	await ticks(10)
	mover.running = false
	await frames()
	mover.time = 0.75
	check_at(platform, Vector2(45, 0))
	for tick in 3:
		await ticks()
		check_at(platform, Vector2(45, 0))
	var query := PhysicsPointQueryParameters2D.new()
	query.position = Vector2(45 + 60, 8)
	var hits := level.get_world_2d().direct_space_state.intersect_point(query)
	check_equal(hits.size(), 1, "the colliders at the deck's far end")


func test_modes_waits_and_easing() -> void:
	_add_node_with_mover([Vector2(60, 0), Vector2(60, 80)])
	mover.speed = 20
	mover.wait_time = 1
	check_near(mover.get_period(), 18.0, "the period back and forth")
	_check_visit(3.5, Vector2(60, 0))
	_check_visit(11, Vector2(60, 40))
	mover.mode = mover.MODE_LOOP
	_check_visit(11.5, Vector2(30, 40))
	mover.easing = 1
	_check_visit(0.75, Vector2(60 * smoothstep(0, 1, 0.25), 0))


func test_a_start_time_counts_before_the_first_tick() -> void:
	platform = Node2D.new()
	platform.position = START
	_add_mover([Vector2(60, 0)])
	mover.time = 0.5
	check_at(platform, START)
	level.add_child(platform)
	check_at(platform, START + Vector2(30, 0))


func test_a_platform_placed_just_after_spawning_starts_there() -> void:
	_add_node_with_mover([Vector2(60, 0)])
	platform.position = Vector2(500, 0)
	await ticks(30)
	check_at(platform, Vector2(500 + 60 * mover.time, 0))


func test_a_new_speed_goes_on_from_the_same_place() -> void:
	_add_node_with_mover([Vector2(600, 0)])
	await ticks(30)
	var before := platform.position
	mover.speed = 180
	await ticks()
	check_at(platform, before + Vector2(3, 0))


func test_it_follows_a_path_where_it_was_drawn(path_parent: String) -> void:
	level.position = Vector2(-300, 70)
	_add_node_with_mover([Vector2(0, 999)])
	var path := Path2D.new()
	path.curve = Curve2D.new()
	for point: Vector2 in [Vector2(10, 0), Vector2(70, 0), Vector2(70, 60)]:
		path.curve.add_point(point)
	path.position = START if path_parent == "level" else Vector2.ZERO
	get(path_parent).add_child(path)
	mover.path = path
	mover.wait_time = 5
	await ticks(90)
	check_near(platform.position, START + Vector2(70, 60 * mover.time - 60), "the pose", 0.01)
	path.curve.set_point_position(2, Vector2(170, 0))
	_check_visit(2, Vector2(130, 0))
	path.free()
	_check_visit(1, Vector2(0, 60))


func test_it_moves_before_scripts_that_come_earlier_in_the_tree() -> void:
	var seen := []
	var watcher := each_tick(func(_delta: float) -> void: seen.append(platform.position))
	move_child(watcher, 0)
	platform = Node2D.new()
	mover = ScriptedMover.new()
	mover.waypoints = [Vector2(600, 0)]
	platform.add_child(mover)
	level.add_child(platform)
	await ticks(3)
	check_near(seen[-1], platform.position, "what the script saw")
	check_at(platform, Vector2(120 * mover.time, 0))
	check(mover.time > 0, "time stands still")


func test_with_nowhere_to_go_the_parent_is_left_alone() -> void:
	_add_node_with_mover([])
	await ticks(2)
	platform.position = Vector2.ONE
	await ticks(2)
	check_at(platform, Vector2.ONE)


func test_bad_values_are_refused_once() -> void:
	_add_node_with_mover([Vector2(60, 0)])
	var bad := {
		"speed": 0.0,
		"wait_time": -1.0,
		"easing": 2.0,
		"time": NAN,
		"mode": 7,
		"waypoints": PackedVector2Array([Vector2.INF]),
	}
	for setting: String in bad:
		var before: Variant = mover.get(setting)
		expect_error(setting + " is")
		mover.set(setting, bad[setting])
		mover.set(setting, bad[setting])
		check_equal(mover.get(setting), before, setting)


func test_a_parent_with_no_position() -> void:
	expect_error("which must be a Node2D")
	add_child(PlatformerMover2D.new())
	await ticks(5)


func _add_mover(waypoints: PackedVector2Array) -> void:
	mover = PlatformerMover2D.new()
	mover.waypoints = waypoints
	platform.add_child(mover)


func _add_node_with_mover(waypoints: PackedVector2Array) -> void:
	platform = Node2D.new()
	platform.position = START
	level.add_child(platform)
	_add_mover(waypoints)


func _check_visit(time: float, offset: Vector2) -> void:
	mover.time = time
	check_near(platform.position, START + offset, "the pose at %s s" % time, 0.01)
