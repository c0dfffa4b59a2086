extends "res://tests/abilities/support/heroes.gd"
## Random play with every ability, among moving zones, replays from any tick within one frame.

const TICKS := 900
const TICK := 1.0 / 60.0
const EACH_SEED := [1, 2, 3]

var _movers := {}
var _controls := []


func test_a_replay_gives_the_same_bytes(make: String, seed: int) -> void:
	_build(make)
	_roll_controls(seed)
	await ticks()
	var history := [_save()]
	var seen := {}
	for tick in TICKS:
		_play(tick)
		history.append(_save())
		seen[motor.get_state_name()] = true
		await ticks()
	check(seen.size() >= 9, "the run had only %s" % [seen.keys()])
	for start in range(0, TICKS, 37):
		_pose(start)
		hero.restore_snapshot(history[start][0])
		check_equal(motor.restore_snapshot(history[start][1]), OK, "the restore")
		for tick in range(start, mini(start + 90, TICKS)):
			_play(tick)
			if not check(
				_save() == history[tick + 1], "tick %d differs from %d on" % [tick, start]
			):
				return


func _build(make: String) -> void:
	for rect in [Rect2(-160, 0, 320, 40), Rect2(-160, -300, 32, 300), Rect2(128, -300, 32, 300)]:
		add_solid(rect)
	add_solid(Rect2(-128, -60, 40, 42))
	_movers[add_platform(Rect2(-70, -100, 30, 30))] = Vector2(20, 10)
	_movers[add_zone("ladder", Rect2(-16, -160, 16, 160), make)] = Vector2(30, -10)
	_movers[add_zone("water", Rect2(64, -80, 64, 96), make, Vector2(-20, 0))] = Vector2(0, 16)
	add_zone("wind", Rect2(-128, -192, 256, 64), make, Vector2(40, -60))
	for node: Node2D in _movers:
		node.set_meta("home", node.position)
	add_hero(Vector2.ZERO, EVERYTHING)
	motor.read_input = false
	motor.auto_step = false
	add_ability("glide")
	add_ability("roll").crouches = true


func _roll_controls(seed: int) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = seed
	var controls := {}
	for tick in TICKS:
		if tick % 15 == 0:
			controls = {"move_input": random.randi_range(-1, 1)}
			for button in ["jump_held", "up_held", "down_held", "dash_held"]:
				controls[button] = random.randf() < (0.4 if button in "jump_held up_held" else 0.2)
		_controls.append(controls)


func _pose(tick: int) -> void:
	for node: Node2D in _movers:
		node.position = node.get_meta("home") + _movers[node] * pingpong(tick * TICK, 1.0)
	hero.refresh_level()


func _play(tick: int) -> void:
	_pose(tick + 1)
	for control: String in _controls[tick]:
		motor.set(control, _controls[tick][control])
	if tick % 200 == 199:
		motor.knock_back(Vector2(-100, -200), 0.3)
	motor.step(TICK)


func _save() -> Array:
	return [hero.get_snapshot(), motor.get_snapshot()]
