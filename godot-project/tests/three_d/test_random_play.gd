extends "res://tests/three_d/level_3d.gd"
## Random running, jumping and dropping among tilted and moving platforms, judged by plain geometry.

const EACH_SEED := [1, 2, 3, 4]
const EACH_KIND := ["size", "convex"]
const PLATFORMS := 14
const TICKS := 900
const ARENA := 4.0

var _dice := RandomNumberGenerator.new()


func test_never_sinks_through_a_top_or_jumps_up_to_one(kind: String, seed: int) -> void:
	_dice.seed = seed
	add_solid(Vector3.DOWN * 2.0)
	var platforms := _add_platforms(kind)
	var body := add_body(Vector3(0, 8, 0))
	body.platform_on_leave = CharacterBody3D.PLATFORM_ON_LEAVE_DO_NOTHING
	var landings := record(body.floor_entered)
	await ticks(2)
	for tick in TICKS:
		_play(body)
		var was_dropping := body.is_dropping_through()
		var start := body.position
		var rise := maxf(body.velocity.y, 0.0) / 60.0
		var before := platforms.map(_feet_in.bind(body))
		await ticks()
		# A slope at full speed, a platform's motion and the tolerance add up to less than this.
		check(body.position.y - start.y < rise + 0.17, "popped up in tick %d" % tick)
		for index in PLATFORMS:
			var after := _feet_in(platforms[index], body)
			var is_over := maxf(absf(after.x), absf(after.z)) < WIDTH / 2.0 - 0.01
			var has_crossed: bool = before[index].y > -0.005 and after.y < -0.06
			check(was_dropping or not (is_over and has_crossed), "sank through in tick %d" % tick)
	check(landings.size() > 5, "hardly landed")
	check_equal(body.bumps, 0, "the bumps")


func _add_platforms(kind: String) -> Array[OneWayPlatform3D]:
	var platforms: Array[OneWayPlatform3D] = []
	for index in PLATFORMS:
		var top := Vector3(_any(ARENA), _dice.randf() * 6.0, _any(ARENA))
		var platform := add_platform(top, kind, _any(25.0) if index % 3 == 0 else 0.0)
		platforms.append(platform)
		if index % 2 == 0:
			var swing := Vector3(_any(1.0), _any(1.0), _any(1.0))
			var tween := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS).set_loops()
			tween.tween_property(platform, "position", platform.position + swing, 0.5)
			tween.tween_property(platform, "position", platform.position, 0.5)
	return platforms


func _play(body: Actor) -> void:
	var roll := _dice.randf()
	if roll < 0.04:
		var goal := Vector3(_any(ARENA), body.position.y, _any(ARENA))
		body.run = body.position.direction_to(goal) * _dice.randf_range(2.0, 6.0)
	elif roll < 0.06:
		body.drop_through()
	elif roll < 0.1 and body.is_on_floor():
		body.velocity.y = _dice.randf_range(3.0, 12.0)


## The capsule's point that is nearest the platform's top, measured from the middle of that top.
func _feet_in(platform: Node3D, body: Actor) -> Vector3:
	var center := platform.to_local(body.position + Vector3.UP * RADIUS)
	return center + Vector3.DOWN * (RADIUS + THICKNESS / 2.0)


func _any(most: float) -> float:
	return _dice.randf_range(-most, most)
