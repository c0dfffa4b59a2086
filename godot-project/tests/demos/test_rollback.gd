extends "res://tests/demos/demo_case.gd"

const LONG_RUN := 10_000

var demo
var session: DemoSession
var bots := [DemoBot.new(11), DemoBot.new(12)]


func test_hashes_stay_equal_over_10000_ticks_of_changing_delay() -> void:
	tick_limit = 2 * LONG_RUN
	await _open_by_hand()
	var random := RandomNumberGenerator.new()
	random.seed = 5
	var hashes := {}
	var floors := {}
	var ticks_astray := 0
	var drops := record(demo.undelayed.remote.dropped_through)
	for tick in LONG_RUN:
		if tick % 50 == 0:
			session.delay = random.randi_range(0, 30)
		_advance()
		hashes[session.arena_hash] = true
		var underfoot = demo.undelayed.remote.get_floor_collider()
		if underfoot:
			floors[str(underfoot.name)] = true
		if demo.arena.save() != demo.undelayed.save():
			ticks_astray += 1
		await ticks()
	session.delay = 0
	_advance()

	check_equal(session.compared, LONG_RUN + 1, "the number of ticks compared")
	check_equal(session.mismatches, 0, "the number of ticks that differ")
	check_equal(demo.arena.save(), demo.undelayed.save(), "the final state")
	# Equal hashes prove little unless much happened, and many guesses were wrong.
	check(session.rollbacks > 300, "only %d rollbacks" % session.rollbacks)
	check(ticks_astray > 2000, "the guess was wrong on only %d ticks" % ticks_astray)
	check(hashes.size() > 7000, "only %d different states" % hashes.size())
	check(drops.size() > 5, "only %d drops" % drops.size())
	for platform in ["Rock", "LeftLedge", "RightLedge", "Ferry", "Local"]:
		check(platform in floors, "nobody stood on " + platform)


func test_a_real_difference_is_reported() -> void:
	await _open_by_hand()
	demo.undelayed.local.position.x += 1.0
	_advance()
	await pilot.wait()
	check_equal(session.mismatches, 1, "the number of ticks that differ")
	check_equal(demo.get_node("%Verdict").text, "Different on 1 ticks", "the verdict")


func test_rewinding_retraces_the_true_past_and_replays_the_same() -> void:
	await _open_by_hand()
	session.delay = 12
	var past := []
	var inputs := []
	for tick in 500:
		past.append(demo.undelayed.save())
		inputs.append(_advance())
		await ticks()
	var end: Array = demo.undelayed.save()
	for tick in range(499, 199, -1):
		check(session.rewind(), "rewinding stopped at tick %d" % tick)
		check_equal(demo.arena.save(), past[tick], "the state back at tick %d" % tick)
		await ticks()
	session.delay = 0
	for buttons in inputs.slice(200):
		session.advance(buttons[0], buttons[1])
	check_equal(demo.arena.save(), end, "the state after playing the same buttons again")
	check_equal(session.mismatches, 0, "the number of ticks that differ")


func test_rewinding_stops_at_the_end_of_the_history() -> void:
	await _open_by_hand()
	check(not session.rewind(), "rewound past the start")
	session.delay = 30
	for tick in DemoSession.HISTORY + 100:
		_advance()
	while session.rewind():
		pass
	check_equal(session.tick, 100, "the oldest tick")
	for tick in 100:
		_advance()
	check_equal(session.mismatches, 0, "the number of ticks that differ")


func test_the_keys_play_change_the_delay_and_rewind() -> void:
	demo = await start(load_demo("rollback"), ^"Arena/Local")
	session = demo.session
	await press(pad_button(JOY_BUTTON_DPAD_RIGHT, 1))
	await press(key(KEY_E))
	check_equal(session.delay, 9, "the delay")
	var start_tick := session.tick
	await pilot.jump()
	check_standing(410.0, "the left ledge")
	pilot.hold("rewind")
	await pilot.until(func(): return session.tick <= start_tick)
	check_standing(520.0, "the stage again")
	pilot.hold("rewind", false)
	await pilot.wait(60)
	check_equal(session.tick, start_tick + 60, "the tick")
	check(demo.get_node("%Verdict").text.begins_with("Equal"), "the hashes are not shown as equal")


func test_a_dash_into_the_rival_throws_it_off_the_stage() -> void:
	await _open_by_hand()
	session.delay = 6
	for tick in 300:
		var local: DemoFighter = demo.arena.local
		var gap: float = demo.arena.remote.position.x - local.position.x
		var buttons: int = DemoFighter.Buttons.RIGHT if local.position.x < 800.0 else 0
		session.advance(buttons | (DemoFighter.Buttons.DASH if absf(gap) < 60.0 else 0), 0)
	check(demo.arena.remote.position.x > 1000.0, "the rival is still on the stage")
	check_near(demo.arena.local.position.y, 520.0, "the attacker's height")


func test_a_fall_scores_and_is_undone_by_rewinding() -> void:
	await _open_by_hand()
	for tick in 300:
		session.advance(DemoFighter.Buttons.LEFT if demo.arena.local.falls == 0 else 0, 0)
	check_equal([demo.arena.local.falls, demo.arena.remote.falls], [1, 0], "the falls")
	while session.rewind():
		pass
	check_equal(demo.arena.local.falls, 0, "the falls after rewinding")


## The test, not the scene, advances the session.
func _open_by_hand() -> void:
	demo = load_demo("rollback")
	add_child(demo)
	demo.set_physics_process(false)
	session = demo.session
	await ticks()


## Plays one tick with a bot on each side, and returns their buttons.
func _advance() -> Array:
	var truth: DemoArena = demo.undelayed
	var buttons := [
		bots[0].buttons(truth.local, truth.remote), bots[1].buttons(truth.remote, truth.local)
	]
	session.advance(buttons[0], buttons[1])
	return buttons
