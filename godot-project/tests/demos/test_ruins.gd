extends "res://tests/demos/demo_case.gd"
## A tour of the pixel-art demo with the player's own actions, from the start to the bell.

const STATES := [
	&"idle",
	&"run",
	&"jump",
	&"fall",
	&"crouch",
	&"roll",
	&"stunned",
	&"ledge_grab",
	&"climb",
	&"glide",
	&"ground_pound",
	&"swim",
	&"push",
	&"dash",
	&"wall_slide",
]
const ACTIONS := [&"move_left", &"move_right", &"move_up", &"move_down", &"jump", &"dash"]
const LEFT := &"move_left"
const RIGHT := &"move_right"
const UP := &"move_up"
const DOWN := &"move_down"

var demo: Node
var hero: PlatformerBody2D
var motor: PlatformerMotor2D


func test_the_hero_has_no_script_and_the_screen_is_320_by_180() -> void:
	await _start()
	check_equal([hero.get_script(), motor.get_script()], [null, null], "the scripts")
	check_equal(hero.get_viewport().size, Vector2i(320, 180), "the size of the screen")


func test_every_apple_and_the_bell_can_be_reached() -> void:
	await _start()
	var prizes: Array = demo.get_node("%Apples").get_children() + [demo.get_node("%Bell")]
	var missed: Array = demo.get_node("%Reach").get_unreachable(prizes)
	check_equal(missed.map(func(node): return node.name), [], "what is missed")


func test_the_tour_uses_every_move_and_rings_the_bell() -> void:
	tick_limit = 8000
	await _start()
	var seen := {}
	var sprite: AnimatedSprite2D = hero.get_node("Sprite")
	each_frame(
		func(_delta: float) -> void:
			var state := motor.get_state_name()
			seen[state] = true
			var shown: StringName = sprite.animation
			shown = {&"crawl": &"crouch", &"ledge_climb": &"ledge_grab"}.get(shown, shown)
			check(shown == state, "%s shows %s" % [state, shown])
			check_equal(hero.position, hero.position.round(), "the position")
	)
	for part: Callable in [_meadow, _tower, _chasms, _pool, _hall, _shrine]:
		await part.call()
		if not test_faults.is_empty():
			return
	check_equal(STATES.filter(func(state): return state not in seen), [], "the states left out")
	check_equal([demo.finished, demo.setbacks], [true, 1], "the finish, and the setbacks")


func _meadow() -> void:
	await _hold([RIGHT], hero.is_on_wall, "the fallen slab")
	await _hold([RIGHT, DOWN], _past(130), "the crawl")
	await _hold([RIGHT, &"dash"], _is(&"roll"), "a roll")
	await _hold([RIGHT], _past(180), "the way out")
	check_equal(demo.apples, 1, "the apples under the slab")
	await _hold([&"jump", RIGHT], _past(202), "a jump")
	await _hold([], _is(&"stunned"), "the beetle")
	await _hold([], func(): return hero.is_on_floor() and not _is(&"stunned").call(), "the end")
	await _hold([&"jump", RIGHT], _past(275), "a glide over the beetle")
	await _hold([], hero.is_on_floor, "the ground")


func _tower() -> void:
	await _hold([RIGHT], hero.is_on_wall, "the cliff")
	await _hold([&"jump", RIGHT], _is(&"ledge_grab"), "the ledge")
	await _hold([UP], _stands_at(112), "the top of the cliff")
	await _hold([RIGHT], _past(361), "the ladder")
	await _hold([UP], _stands_at(48), "the top of the ladder")


func _chasms() -> void:
	await _hold([RIGHT], _past(440), "the edge")
	await _hold([], func(): return demo.setbacks == 1, "the spikes")
	await _hold([], hero.is_on_floor, "the respawn")
	check_equal(hero.position, demo.get_node("%Lanterns/Tower").position, "the respawn")
	await _hold([RIGHT], _past(412), "the edge")
	await _hold([&"jump", RIGHT], _past(600), "a glide through the updraft")
	await _hold([], _stands_at(56), "the far cliff")

	var ladder: Node2D = demo.get_node("%HangingLadder")
	await _hold([RIGHT], _past(636), "the edge")
	await _hold([], func(): return ladder.position.x < 674, "the hanging ladder")
	await _hold([RIGHT], _past(646), "a run-up")
	await _hold([RIGHT, UP], _is(&"climb"), "a rung")
	await _hold([], _past(775), "the ride")
	await _hold([&"jump", RIGHT], _past(812), "a jump off")
	await _hold([], _stands_at(88), "the summit")


func _pool() -> void:
	await _hold([RIGHT], _past(886), "the cracked floor")
	await _hold([&"jump"], func(): return hero.position.y < 60, "a jump")
	await _hold([DOWN], _is(&"swim"), "the pool")
	await _hold([DOWN, LEFT], _before(790), "the dive")
	await _hold([UP, LEFT], func(): return hero.position.y < 277, "the surface")
	await _hold([LEFT], hero.is_on_wall, "the shore")
	await _hold([&"jump", LEFT], _stands_at(256), "dry land")


func _hall() -> void:
	var boulder: Node2D = demo.get_node("%Boulder")
	await _hold([LEFT], _before(652), "the end of the ice")
	check(boulder.position.x < 648, "the boulder was not shoved")
	await _hold([&"jump", LEFT], _before(625), "a jump")
	await _hold([&"jump", LEFT, &"dash"], _before(570), "a dash over the pit")

	var gate: Node2D = demo.get_node("%Gate")
	await _hold([LEFT], func(): return gate.position.y < 250, "the crates to open the gate")
	await _hold([&"jump", LEFT], _before(335), "a jump over the crates")
	await _hold([LEFT], _before(246), "the lift")
	await _hold([], _stands_at(240), "the ride up")


func _shrine() -> void:
	await _hold([LEFT], _is(&"wall_slide"), "the shaft")
	var wall_jumps := record(motor.wall_jumped)
	await _hold([&"jump"], func(): return wall_jumps.size() == 1, "a wall jump")
	await _hold([LEFT], _before(112), "the altar")
	await _hold([&"jump", LEFT], func(): return demo.finished, "the bell")


func _start() -> void:
	demo = await start(load_demo("ruins"), "%Hero")
	hero = pilot.body
	motor = hero.get_node("Motor")


## Holds these actions, and no others, until `is_done`.
func _hold(actions: Array, is_done: Callable, what: String) -> void:
	if test_faults.is_empty():
		for action: StringName in ACTIONS:
			pilot.hold(action, action in actions)
		await pilot.wait()
		var is_there := await pilot.until(is_done)
		check(is_there, "it waits for %s at %s" % [what, hero.position])


func _past(x: float) -> Callable:
	return func() -> bool: return hero.position.x >= x


func _before(x: float) -> Callable:
	return func() -> bool: return hero.position.x <= x


func _stands_at(y: float) -> Callable:
	return func() -> bool: return hero.position.y == y and hero.is_on_floor()


func _is(state: StringName) -> Callable:
	return func() -> bool: return motor.get_state_name() == state
