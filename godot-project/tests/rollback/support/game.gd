extends "res://tests/support/moving_platforms.gd"
## A game that is a function of its tick and its snapshots, as a game with rollback must be.

const TICK := 1.0 / 60.0

## Each takes a tick, and puts a part of the level as it is at the start of that tick.
var posers: Array[Callable] = []
var players := []
## Indices into `players`. Empty means in the order that they were added.
var step_order := []
var restore_order := []
## `history[tick][player]` is a snapshot from the start of that tick.
var history := []

var _controls := {}


## `control(body, tick)` runs before each move, after gravity.
func add_player(feet: Vector2, control := Callable(), form := "box") -> Variant:
	var body = add_body(feet, form)
	body.set_physics_process(false)
	players.append(body)
	_controls[body] = control
	return body


## Moves `node` by `reach` and back, once in `period` ticks.
func swing(node: Node2D, reach: Vector2, period: int) -> void:
	var start := node.position
	posers.append(
		func(tick: int) -> void: node.position = start + reach * pingpong(2.0 * tick / period, 1.0)
	)


## Runs, jumps and drops at random, as a function of the tick alone.
func restless(body: Variant, tick: int, player_seed: int) -> void:
	body.velocity.x = (dice(player_seed, floori(tick / 17.0), 5) - 2) * 61.7
	var roll := dice(player_seed + 1000, tick, 40)
	if roll == 0:
		body.buffer_jump()
	elif roll == 1:
		body.drop_through()
	if body.consume_jump():
		body.velocity.y = -310.3


func dice(dice_seed: int, throw: int, sides: int) -> int:
	return rand_from_seed(dice_seed * 100_003 + throw)[0] % sides


func pose(tick: int) -> void:
	for poser in posers:
		poser.call(tick)
	players[0].refresh_level()


func play(tick: int) -> void:
	pose(tick + 1)
	for index: int in step_order if step_order else range(players.size()):
		var body = players[index]
		body.velocity.y += GRAVITY * TICK
		if _controls[body].is_valid():
			_controls[body].call(body, tick)
		body.move_and_resolve(TICK)


func save() -> Array:
	return players.map(func(body: Variant) -> PackedByteArray: return body.get_snapshot())


func restore(tick: int) -> void:
	pose(tick)
	for index: int in restore_order if restore_order else range(players.size()):
		check_equal(players[index].restore_snapshot(history[tick][index]), OK, "the result")


## Plays one tick in each of the engine's, and fills `history`. `watch()` runs after each.
func play_live(count: int, watch := Callable()) -> void:
	await ticks()
	pose(0)
	history = [save()]
	for tick in count:
		await get_tree().physics_frame
		play(tick)
		history.append(save())
		if watch.is_valid():
			watch.call()
	await ticks()


## Replays within this frame, and holds every tick against the live run.
func check_replay(from: int, count: int) -> bool:
	restore(from)
	if not check_state(from, "on going back to %d" % from):
		return false
	for tick in range(from, mini(from + count, history.size() - 1)):
		play(tick)
		if not check_state(tick + 1, "in a replay from %d" % from):
			return false
	return true


## Replays all of the history, then a part of it from every tick, in a scattered order.
func check_replays(count := 12) -> void:
	check_replay(0, history.size())
	var starts := range(history.size() - 1)
	starts.sort_custom(func(a: int, b: int) -> bool: return dice(7, a, 9973) < dice(7, b, 9973))
	for from: int in starts:
		if not check_replay(from, count):
			return
		if from % 16 == 0:
			await ticks()


func check_state(tick: int, when: String) -> bool:
	for index in players.size():
		var got: PackedByteArray = players[index].get_snapshot()
		var want: PackedByteArray = history[tick][index]
		if got != want:
			var sides := [index, tick, when, describe(got), describe(want)]
			return check(false, "player %d at tick %d, %s, is\n%s, but was\n%s" % sides)
	return check(true, "")


static func describe(snapshot: PackedByteArray) -> String:
	var numbers := Array(snapshot.slice(8, 40).to_float64_array())
	return "at (%s, %s), velocity (%s, %s), " % numbers + snapshot.slice(40).hex_encode()
