extends "res://tests/rollback/support/game.gd"
## A replay puts platforms where the physics server has not seen them for long, or ever.

const EACH_KIND := [
	"animatable", "static", "tiles", "kinematic tiles", "one-way tiles", "OneWayPlatform"
]
## The engine finds kinematic tiles only where it last stepped them. See docs/rollback.md.
const EACH_FINDABLE := ["animatable", "static", "tiles", "one-way tiles", "OneWayPlatform"]
const STRIDE := Vector2(31.7, -9.1)


func test_a_ride_of_thousands_of_pixels_replays(kind: String) -> void:
	var ferry := add_carrier(kind)
	var body = add_player(Vector2(0, -1))
	posers.append(func(tick: int) -> void: ferry.position = STRIDE * maxi(tick - 5, 0))
	await play_live(300)
	check(ferry.position.x > 9000, "the ferry did not go far")
	check_near(body.position, ferry.position, "the rider's place", 0.01)
	await check_replays()


## The cache forgets a platform when no body has moved near it for a while.
func test_a_replay_after_the_game_stood_still(kind: String) -> void:
	var ferry := add_carrier(kind)
	var body = add_player(Vector2(0, -1))
	posers.append(func(tick: int) -> void: ferry.position = STRIDE * maxi(tick - 5, 0))
	await play_live(300)
	restore(0)
	await ticks(200)
	check_replay(250, 50)
	check_near(body.position, ferry.position, "the rider's place", 0.01)


## The platform starts 6,000 px away, and is only ever near the body within one frame.
func test_a_platform_that_no_body_has_been_near(findable: String) -> void:
	var lift := add_carrier(findable)
	lift.position = Vector2(6000, 4000)
	var body = add_player(Vector2(0, -20))
	await ticks(3)
	body.move_and_resolve(TICK)
	for tick in 40:
		lift.position = Vector2(0, -tick)
		play(tick)
	check_stands(body, -39)
	check_equal(body.get_floor_collider(), lift, "the floor")


## The live run meets the platform, and the cache has long forgotten it by the time of the replay.
func test_a_platform_that_has_left_and_been_forgotten(kind: String) -> void:
	add_floor(60)
	var ferry := add_carrier(kind)
	add_player(Vector2(0, -10))
	posers.append(
		func(tick: int) -> void:
			ferry.position = Vector2(tick * 0.7, 0) if tick < 40 else Vector2(7000, -5000)
	)
	await play_live(260)
	check_stands(players[0], 60)
	check_replay(20, 40)


## A peer that joins late has a level at tick 0, and a snapshot from much later.
func test_a_newcomer_is_restored_onto_a_platform_far_from_its_start(findable: String) -> void:
	var ferry := add_carrier(findable)
	add_player(Vector2(0, -1))
	posers.append(func(tick: int) -> void: ferry.position = STRIDE * maxi(tick - 5, 0))
	await play_live(200)
	ferry.free()
	players.pop_back().free()
	await ticks(130)

	var other := add_carrier(findable)
	add_player(Vector2(0, -1))
	posers = [func(tick: int) -> void: other.position = STRIDE * maxi(tick - 5, 0)]
	await ticks(2)
	check_replay(150, 50)


func test_a_platform_is_not_where_the_server_still_has_it(kind: String) -> void:
	var ferry := add_carrier(kind)
	var body = add_player(Vector2(0, -20))
	await ticks(3)
	ferry.position = Vector2(5000, 0)
	for tick in 30:
		play(tick)
	check(body.position.y > 50, "a platform that has gone held the body")
