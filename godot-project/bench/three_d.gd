extends SceneTree
## Times PlatformerBody3D's move beside CharacterBody3D's, on the project's 3D back end.
##
##     godot --headless --fixed-fps 60 --path godot-project -s res://bench/three_d.gd
##
## Each case builds one world for each team. The teams take turns within every tick, so that a busy
## machine slows both alike. Exits with 1 if a body did not do its part.

const BODIES := 100
const WARM_UP_TICKS := 30
const TICKS := 300
const FAR_PLATFORMS := 1000
const SPACING := 12.0
const GRAVITY := 20.0
const RUN_SPEED := 3.0
const JUMP_SPEED := 7.0
const TICKS_PER_JUMP := 90
const LEDGE := Vector3(8, 0.2, 8)


## What the bodies stand on, and what else is about.
class Level:
	var ground := "one-way"
	var jumps := true
	## A one-way platform at head height, which the engine's body could not pass and does not get.
	var has_ledge_overhead := false
	var far_platforms := 0


class Team:
	extends SubViewport
	var level: Level
	var ours: Array[PlatformerBody3D] = []
	var stock: Array[CharacterBody3D] = []
	var bodies: Array[CharacterBody3D] = []
	var microseconds := PackedFloat64Array()
	var distance := 0.0
	var floor_ticks := 0
	var lowest := 0.0

	func _init(wanted: Level, is_ours: bool) -> void:
		level = wanted
		own_world_3d = true
		for index: int in BODIES:
			var spot := Vector3(index % 10, 0, floori(index / 10.0)) * SPACING
			_add_ground(spot)
			if level.has_ledge_overhead and is_ours:
				_add_platform(spot + Vector3.UP * 1.5)
			_add_body(spot, is_ours)
		for index: int in level.far_platforms:
			_add_platform(Vector3(-100 - index % 40 * SPACING, 0, floori(index / 40.0) * SPACING))

	func advance(tick: int, delta: float) -> void:
		for index: int in BODIES:
			var body := bodies[index]
			var turn := (tick + index * 7) * delta * 2.0
			var rise := body.velocity.y - GRAVITY * delta
			if level.jumps and body.is_on_floor() and (tick + index) % TICKS_PER_JUMP == 0:
				rise = JUMP_SPEED
			body.velocity = Vector3(cos(turn) * RUN_SPEED, rise, sin(turn) * RUN_SPEED)

		var started := Time.get_ticks_usec()
		for body: PlatformerBody3D in ours:
			body.move_and_resolve(delta)
		for body: CharacterBody3D in stock:
			body.move_and_slide()
		var spent := Time.get_ticks_usec() - started

		if tick >= WARM_UP_TICKS:
			microseconds.append(float(spent) / BODIES)
			for body: CharacterBody3D in bodies:
				distance += body.get_position_delta().slide(Vector3.UP).length()
				floor_ticks += int(body.is_on_floor())
				lowest = minf(lowest, body.position.y)

	## The tick that a tenth beat. All do the same work, and on a busy machine most are interrupted.
	func cost() -> float:
		microseconds.sort()
		return microseconds[floori(TICKS / 10.0)]

	## Empty if the bodies ran their course and stayed on their ground.
	func fault() -> String:
		var course := RUN_SPEED * TICKS / Engine.physics_ticks_per_second * BODIES
		if absf(distance / course - 1.0) > 0.05:
			return "the bodies ran %.0f m, not %.0f m" % [distance, course]
		if level.ground != "none" and (lowest < -0.05 or floor_ticks < 0.4 * TICKS * BODIES):
			return "the bodies did not stay on their ground"
		return ""

	func _add_body(spot: Vector3, is_ours: bool) -> void:
		var body := PlatformerBody3D.new() if is_ours else CharacterBody3D.new()
		body.add_child(_shape_node(CapsuleShape3D.new(), Vector3.UP))
		body.position = spot + Vector3.UP * 0.01
		add_child(body)
		bodies.append(body)
		if is_ours:
			ours.append(body)
		else:
			stock.append(body)

	func _add_ground(spot: Vector3) -> void:
		var box := BoxShape3D.new()
		box.size = LEDGE
		match level.ground:
			"one-way":
				_add_platform(spot)
			"convex one-way":
				var mesh := BoxMesh.new()
				mesh.size = LEDGE
				_add_platform(spot).add_child(_shape_node(mesh.create_convex_shape(), Vector3.ZERO))
			"solid":
				var solid := StaticBody3D.new()
				solid.add_child(_shape_node(box, spot + Vector3.DOWN * LEDGE.y / 2.0))
				add_child(solid)

	func _add_platform(top: Vector3) -> OneWayPlatform3D:
		var platform := OneWayPlatform3D.new()
		platform.size = LEDGE
		platform.position = top + Vector3.DOWN * LEDGE.y / 2.0
		add_child(platform)
		return platform

	func _shape_node(shape: Shape3D, at: Vector3) -> CollisionShape3D:
		var node := CollisionShape3D.new()
		node.shape = shape
		node.position = at
		return node


var _failed := false


func _initialize() -> void:
	await physics_frame
	print("3D move, %d capsules, %s" % [BODIES, root.world_3d.direct_space_state.get_class()])
	print("%-46s %9s %9s %7s" % ["µs a move", "engine", "Surefoot", "ratio"])
	await _compare("running on solid ground", _level("solid", false))
	await _compare("running on a one-way platform", _level("one-way", false))
	await _compare("running and jumping on a one-way platform", _level("one-way", true))
	var level := _level("one-way", true)
	level.has_ledge_overhead = true
	await _compare("the same, through a second platform", level)
	await _compare("running and jumping on a convex one-way", _level("convex one-way", true))
	await _compare("falling through empty air", _level("none", false))

	var crowded := _level("one-way", true)
	crowded.far_platforms = FAR_PLATFORMS
	await _compare("jumping, with 1,000 platforms far away", crowded)
	print("%-46s %9s %9s %7s" % ["", "without", "with", "ratio"])
	var without := Team.new(_level("one-way", true), true)
	var title := "Surefoot, with and without those 1,000"
	await _race("three_d_scale", title, without, Team.new(crowded, true))
	quit(1 if _failed else 0)


func _level(ground: String, jumps: bool) -> Level:
	var level := Level.new()
	level.ground = ground
	level.jumps = jumps
	return level


func _compare(title: String, level: Level) -> void:
	await _race("three_d", title, Team.new(level, false), Team.new(level, true))


## `table` is a marker's name in docs/performance.md.
func _race(table: String, title: String, first: Team, second: Team) -> void:
	var teams: Array[Team] = [first, second]
	for team: Team in teams:
		root.add_child(team)
	for tick: int in WARM_UP_TICKS + TICKS:
		await physics_frame
		teams.reverse()
		for team: Team in teams:
			team.advance(tick, 1.0 / Engine.physics_ticks_per_second)
	var ratio := second.cost() / first.cost()
	print("%-46s %9.1f %9.1f %6.2f×" % [title, first.cost(), second.cost(), ratio])
	if "json" in OS.get_cmdline_user_args():
		var row := {"table": table, "title": title, "unit": "µs"}
		row.merge({"baseline": first.cost(), "subject": second.cost()})
		print("RESULT ", JSON.stringify(row))
	for team: Team in teams:
		if team.fault():
			print("FAILED: ", team.fault())
			_failed = true
		team.free()
