extends "res://tests/support/one_ways.gd"
## A level builder for every kind of platform, and every way that a game moves one.

## Every platform covers this rectangle around its own position.
const DECK := Rect2(-64, 0, 128, 16)
## A swing goes here and back, at a steady speed, for ever.
const REACH := Vector2(150, -70)
const SWING_TIME := 0.5

const EACH_CARRIER := [
	"animatable",
	"synced animatable",
	"static",
	"tiles",
	"kinematic tiles",
	"one-way tiles",
	"character",
	"frozen rigid",
	"OneWayPlatform",
]
const EACH_DRIVER := [
	"physics script",
	"idle script",
	"physics tween",
	"idle tween",
	"physics animation",
	"idle animation",
	"parent",
	"idle parent",
	"path",
	"path and remote transform",
]


func add_carrier(carrier: String) -> Node2D:
	if carrier.ends_with("tiles"):
		var layer := add_tile_layer()
		layer.use_kinematic_bodies = carrier == "kinematic tiles"
		Tiles.paint(layer, Rect2i(-4, 0, 8, 1), "-" if carrier == "one-way tiles" else "#")
		return layer
	if carrier.ends_with("animatable"):
		return add_platform(DECK, false, carrier == "synced animatable")
	if carrier == "static":
		return add_solid(DECK)
	if carrier == "OneWayPlatform":
		var platform: Node2D = add_one_way_platform(Rect2(-1, -1, 2, 2))
		platform.add_child(box_shape(DECK))
		return platform
	var holder: PhysicsBody2D
	if carrier == "character":
		holder = CharacterBody2D.new()
	else:
		holder = RigidBody2D.new()
		holder.freeze_mode = RigidBody2D.FREEZE_MODE_KINEMATIC
		holder.freeze = true
	holder.add_child(box_shape(DECK))
	level.add_child(holder)
	return holder


## Gives `platform` the parent that `driver` needs, and returns a call that starts the swing.
func prepare_swing(platform: Node2D, driver: String) -> Callable:
	if driver.ends_with("parent"):
		var parent := Node2D.new()
		level.add_child(parent)
		platform.reparent(parent, false)
		var clock := "idle tween" if driver == "idle parent" else "physics script"
		return _swing.bind(parent, "position", Vector2.ZERO, REACH, clock)
	if driver.begins_with("path"):
		var follower := _add_path_follower()
		if driver == "path":
			platform.reparent(follower, false)
		else:
			var remote := RemoteTransform2D.new()
			follower.add_child(remote)
			remote.remote_path = remote.get_path_to(platform)
		return _swing.bind(follower, "progress_ratio", 0.0, 1.0, "idle animation")
	return _swing.bind(platform, "position", Vector2.ZERO, REACH, driver)


## Checks, in each frame as it would be drawn, that the body stands on `spot` of the platform.
func check_ride(body: Variant, platform: Node2D, spot: Vector2, frame_count: int) -> void:
	var start := platform.global_position
	var farthest := 0.0
	for i in frame_count:
		await frames()
		check_near(platform.to_local(body.global_position), spot, "the spot in frame %d" % i, exact)
		check(body.is_on_floor(), "not on the floor in frame %d" % i)
		farthest = maxf(farthest, platform.global_position.distance_to(start))
	check(farthest > 10, "the platform did not move")


func _add_path_follower() -> PathFollow2D:
	var path := Path2D.new()
	path.curve = Curve2D.new()
	path.curve.add_point(Vector2.ZERO, Vector2.ZERO, Vector2(60, 0))
	path.curve.add_point(REACH)
	var follower := PathFollow2D.new()
	follower.rotates = false
	follower.loop = false
	path.add_child(follower)
	level.add_child(path)
	return follower


func _swing(node: Node2D, property: String, from: Variant, to: Variant, driver: String) -> void:
	var on_ticks := driver.begins_with("physics")
	var half := SWING_TIME / 2
	if driver.ends_with("script"):
		var clock := [0.0]
		var advance := func(delta: float) -> void:
			clock[0] += delta
			node.set(property, lerp(from, to, pingpong(clock[0] / half, 1.0)))
		(each_tick if on_ticks else each_frame).call(advance)
	elif driver.ends_with("tween"):
		var tween := node.create_tween().set_loops()
		tween.set_process_mode(
			Tween.TWEEN_PROCESS_PHYSICS if on_ticks else Tween.TWEEN_PROCESS_IDLE
		)
		tween.tween_property(node, property, to, half).from(from)
		tween.tween_property(node, property, from, half).from(to)
	else:
		var animation := Animation.new()
		animation.length = half
		animation.loop_mode = Animation.LOOP_PINGPONG
		animation.add_track(Animation.TYPE_VALUE)
		animation.track_set_path(0, "%s:%s" % [get_path_to(node), property])
		animation.track_insert_key(0, 0.0, from)
		animation.track_insert_key(0, half, to)
		var library := AnimationLibrary.new()
		library.add_animation("swing", animation)
		var player := AnimationPlayer.new()
		player.add_animation_library("", library)
		if on_ticks:
			player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
		add_child(player)
		player.play("swing")
