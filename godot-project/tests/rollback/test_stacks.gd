extends "res://tests/rollback/support/game.gd"
## Replays of bodies that stand on, and bump into, each other.

const EACH_ORDER := [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]]
const EACH_GAME_SEED := [1, 2, 3, 4, 5, 6]


#      2
#      1
#      0 ->
#   =======   on a lift
func test_a_stack_replays_in_every_restore_order(order: Array) -> void:
	swing(add_carrier("animatable"), Vector2(50.5, -33.3), 60)
	_add_solid_player(Vector2(0, -1), _pace)
	_add_solid_player(Vector2(2, -33))
	_add_solid_player(Vector2(-1, -65), _hop)
	step_order = order
	await play_live(100)
	check_equal(players[1].get_floor_collider(), players[0], "the middle body's floor")
	for other: Array in EACH_ORDER:
		restore_order = other
		await check_replays(6)


func test_a_brawl_replays(game_seed: int, form: String) -> void:
	add_floor(60)
	add_solid(Rect2(-110, -300, 20, 360))
	add_solid(Rect2(110, -300, 20, 360))
	swing(add_carrier("OneWayPlatform"), Vector2(30.5, 43.3), 90)
	for i in 4:
		_add_solid_player(Vector2(i * 5, -1 - i * 33), restless.bind(game_seed * 10 + i), form)
	await play_live(200)
	await check_replays(8)
	restore_order = [3, 2, 1, 0]
	await check_replays(8)


#   = -> 0 1 2 3 #
#   ##############
func test_a_row_that_is_pushed_and_crushed_replays(game_seed: int, form: String) -> void:
	add_floor().constant_linear_velocity = Vector2(10.3, 0)
	add_solid(Rect2(110, -300, 20, 300))
	swing(add_platform(Rect2(-140, -300, 120, 300)), Vector2(120.5, 0), 70)
	swing(add_platform(Rect2(-20, -100, 130, 40)), Vector2(0, 20.3), 45)
	for i in 4:
		_add_solid_player(Vector2(i * 25, 0), restless.bind(game_seed * 10 + i), form)
	var crushes := players.map(func(body: Variant) -> Array: return record(body.crushed))
	await play_live(140)
	check(crushes != [[], [], [], []], "nothing was crushed")
	restore_order = [2, 0, 3, 1]
	await check_replays(4)


func test_a_rider_that_its_carrier_does_not_collide_with(order: Array) -> void:
	swing(add_carrier("animatable"), Vector2(50.5, -33.3), 60)
	add_player(Vector2(0, -1), _pace)
	add_player(Vector2(2, -33)).collision_mask = LEVEL_LAYER | BODY_LAYER
	players[1].collision_layer = 4
	add_player(Vector2(-1, -65), _hop).collision_mask = LEVEL_LAYER | 4
	players[2].collision_layer = 8
	step_order = order
	await play_live(100)
	check_equal(players[1].get_floor_collider(), players[0], "the middle body's floor")
	await check_replays(6)
	restore_order = [2, 1, 0]
	await check_replays(6)


func _add_solid_player(feet: Vector2, control := Callable(), form := "box") -> void:
	add_player(feet, control, form).collision_mask = LEVEL_LAYER | BODY_LAYER


func _pace(body: Variant, tick: int) -> void:
	body.velocity.x = 47.3 if tick % 40 < 20 else -47.3


func _hop(body: Variant, tick: int) -> void:
	if tick % 45 == 30 and body.is_on_floor():
		body.velocity.y = -150
