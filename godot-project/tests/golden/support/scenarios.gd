extends "res://tests/support/random_level.gd"
## Kinds of play to add to a random level.
##
## Each `set_up_` method returns a witness: a test of a body that holds while the scenario's subject
## is in play. Nothing here calls `sin()` or the like, whose last bits differ between platforms.

const PLAYER_COUNT := 8
## A turn of about one degree, from the right triangle 228, 12995, 12997.
const SMALL_TURN := Vector2(12995.0 / 12997.0, 228.0 / 12997.0)

## The characters, in the order that they were added.
var bodies := []

var _dice := RandomNumberGenerator.new()


## Builds the level and the scenario, and returns the witness.
func set_up(scenario: String, level_seed: int) -> Callable:
	_dice.seed = level_seed
	build_level(level_seed)
	return call("set_up_" + scenario)


func set_up_boxes() -> Callable:
	_add_players(["box"])
	return _is_on_slope


func set_up_round_bodies() -> Callable:
	_add_players(["capsule", "circle"])
	return _is_on_slope


func set_up_fast_bodies() -> Callable:
	_add_players(EACH_FORM, 12.0)
	return func(body: Variant) -> bool: return body.get_last_motion().length() > 24


func set_up_floating_bodies() -> Callable:
	for i in PLAYER_COUNT:
		var body = add_body(_spawn_point(), EACH_FORM[i % 3])
		body.motion_mode = body.MOTION_MODE_FLOATING
		body.gravity = 0.0
		body.before_move = func() -> void:
			if _one_in(40):
				body.run = _dice.randi_range(-300, 300)
				body.velocity.y = _dice.randi_range(-200, 400)
		bodies.append(body)
	return func(body: Variant) -> bool: return body.is_on_wall()


func set_up_one_ways() -> Callable:
	for i in 12:
		var from := Vector2(i * 80, _dice.randi_range(-220, -60))
		var to := from + Vector2(90, _dice.randi_range(-2, 2) * 20)
		add_polygon([from, to, to + Vector2(0, 6), from + Vector2(0, 6)], true)
	for i in 6:
		_add_deck(true).allow_drop_through = i > 0
	Tiles.draw(add_tile_layer(), Vector2i(20, -14), ["   %====", "  %", "--"])
	_add_players()
	return func(body: Variant) -> bool: return body.is_dropping_through()


func set_up_motors() -> Callable:
	add_moving_platforms()
	var presets := ["tight", "floaty", "heavy"]
	for i in PLAYER_COUNT:
		var profile = load("res://addons/surefoot/presets/%s.tres" % presets[i % 3]).duplicate()
		if i >= 2:
			profile.air_jumps = i % 2
			profile.dash_enabled = true
			profile.wall_slide_enabled = true
			profile.wall_jump_enabled = true
		_add_motor_player(profile, EACH_FORM[i % 2])
	return func(body: Variant) -> bool:
		return body.get_node("Motor").get_state() == PlatformerMotor2D.STATE_DASH


func set_up_movers() -> Callable:
	for i in 8:
		var mover := PlatformerMover2D.new()
		mover.waypoints = [_reach(), _reach()]
		mover.mode = mover.MODE_LOOP if i % 3 == 0 else mover.MODE_BACK_AND_FORTH
		mover.speed = _dice.randi_range(40, 160)
		mover.easing = (i % 3) / 2.0
		mover.wait_time = (i % 2) * 0.25
		_add_deck(i % 2 == 0).add_child(mover)
	_add_players()
	return _is_carried


func set_up_scripted_platforms() -> Callable:
	add_moving_platforms()
	for i in 3:
		_swing(_add_deck(i == 0), each_tick)
	var block := add_solid(Rect2(-40, 0, 80, 30))
	var tiles := add_tile_layer()
	Tiles.draw(tiles, Vector2i(-3, 0), ["/##L--"])
	for platform: Node2D in [block, tiles]:
		platform.position = _deck_place()
		_swing(platform, each_tick)
	_add_players()
	return _is_carried


## These move after the bodies do, and outside the physics tick.
func set_up_idle_platforms() -> Callable:
	for i in 8:
		_swing(_add_deck(i % 2 == 0), each_frame)
	_add_players()
	return _is_carried


func set_up_turning_platforms() -> Callable:
	for i in 6:
		var deck := _add_deck(i % 3 == 0)
		var turn := SMALL_TURN * Vector2(1, 1 if i % 2 else -1)
		var step := Transform2D(turn, -turn.orthogonal(), Vector2.ZERO)
		each_tick(func(_delta: float) -> void: deck.transform *= step)
	_add_players()
	return _is_carried


func set_up_tweened_platforms() -> Callable:
	for i in 8:
		var deck := _add_deck(i % 2 == 0)
		var tween := deck.create_tween().set_loops().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
		tween.tween_property(deck, "position", deck.position + _reach(), 0.75)
		tween.tween_property(deck, "position", deck.position, 1.25)
	_add_players()
	return _is_carried


## The last parent moves two of the bodies along with their platforms.
func set_up_parented_platforms() -> Callable:
	_add_players()
	var parent: Node2D
	for i in 4:
		parent = Node2D.new()
		level.add_child(parent)
		for one_way: bool in [false, true]:
			_add_deck(one_way).reparent(parent)
		_swing(parent, each_tick)
	for body in bodies.slice(0, 2):
		body.reparent(parent)
	return _is_carried


func set_up_conveyors() -> Callable:
	for i in 6:
		var belt := _add_deck(i % 2 == 0)
		belt.constant_linear_velocity = Vector2(_dice.randi_range(-150, 150), 0)
		if i < 2:
			_swing(belt, each_tick)
	var tiles := add_tile_layer()
	Tiles.data_of(tiles.tile_set, Tiles.SOLID).set_constant_linear_velocity(0, Vector2(-70, 0))
	Tiles.paint(tiles, Rect2i(24, -12, 12, 1))
	_add_players()
	return _is_carried


## Towers of characters that stand on lifts, and now and then walk off each other.
func set_up_stacked_characters() -> Callable:
	for tower in 3:
		var lift := _add_deck(tower == 0)
		lift.position = Vector2(200 + 280 * tower, SKY)
		_swing(lift, each_tick)
		for storey: int in [2, 0, 3, 1]:
			var feet := lift.position + Vector2(storey, -8 - 32 * storey)
			var body = _add_player(feet, "box", 0.125)
			body.collision_mask |= BODY_LAYER
	return func(body: Variant) -> bool: return body.get_floor_collider() in bodies


func set_up_colliding_characters() -> Callable:
	add_moving_platforms()
	for i in 12:
		var body = _add_player(Vector2(380 + 18 * i, SKY), EACH_FORM[i % 3])
		body.collision_mask |= BODY_LAYER
	return func(body: Variant) -> bool: return _touches(body, bodies)


## Blocks and tiles come, go and change, beside the bodies and on top of them.
func set_up_level_edits() -> Callable:
	_add_players()
	var tiles := add_tile_layer()
	var blocks := []
	each_tick(
		func(_delta: float) -> void:
			if _one_in(5):
				_edit_level(tiles, blocks)
	)
	return func(body: Variant) -> bool: return _touches(body, blocks + [tiles])


func set_up_rigid_bodies() -> Callable:
	var crates := []
	for i in 8:
		var crate := RigidBody2D.new()
		crate.lock_rotation = true
		crate.position = Vector2(60 + 120 * i, SKY + 20)
		crate.add_child(box_shape(Rect2(-24, -10, 48, 20)))
		# A crate meets only shelves, so that little depends on the order of the engine's contacts.
		crate.collision_mask = 4
		add_solid(Rect2(crate.position + Vector2(-60, 50), Vector2(119, 8))).collision_layer |= 4
		level.add_child(crate)
		crates.append(crate)
		var side := [1]
		each_tick(
			func(_delta: float) -> void:
				if _one_in(60):
					side[0] = -side[0]
					crate.linear_velocity = Vector2(side[0] * 30, -200)
		)
	_add_players(EACH_FORM, 0.25)
	return func(body: Variant) -> bool: return _touches(body, crates)


func _add_players(forms: Array = EACH_FORM, haste := 1.0) -> void:
	for i in PLAYER_COUNT:
		var body = _add_player(_spawn_point(), forms[i % forms.size()], haste)
		body.step_height = 8.0 * (i % 2)
		body.corner_correction = 4.0 * (i % 2)
		body.floor_constant_speed = i % 4 == 0


func _add_player(feet: Vector2, form: String, haste := 1.0) -> Variant:
	var player := Player.new(_dice.randi())
	var body = add_body(feet, form)
	body.before_move = func() -> void:
		player.think()
		body.run = player.run * haste
		if player.jump and not (_one_in(3) and body.drop_through()):
			body.buffer_jump()
		if body.consume_jump():
			body.velocity.y = -_dice.randi_range(200, 520) * minf(haste, 1.5)
	bodies.append(body)
	return body


func _add_motor_player(profile: PlatformerProfile, form: String) -> void:
	var body := PlatformerBody2D.new()
	body.safe_margin = safe_margin
	body.position = _spawn_point()
	body.collision_layer = BODY_LAYER
	body.add_child(body_shape(form))
	var motor := PlatformerMotor2D.new()
	motor.name = "Motor"
	motor.profile = profile
	motor.read_input = false
	body.add_child(motor)
	level.add_child(body)
	bodies.append(body)
	each_tick(func(_delta: float) -> void: _press_buttons(motor))


func _press_buttons(motor: PlatformerMotor2D) -> void:
	if _one_in(25):
		motor.move_input = _dice.randi_range(-2, 2) / 2.0
		motor.down_held = _one_in(4)
	if _one_in(15):
		motor.jump_held = not motor.jump_held
	motor.dash_held = _one_in(70)
	if _one_in(400):
		motor.launch(Vector2(_dice.randi_range(-200, 200), -500), 0.2)


func _edit_level(tiles: TileMapLayer, blocks: Array) -> void:
	var near: Vector2 = bodies[_dice.randi() % bodies.size()].position
	near = (near + Vector2(_dice.randi_range(-40, 40), _dice.randi_range(-10, 40))).round()
	var cells := Rect2i(tiles.local_to_map(near), Vector2i(2, 1))
	var edit := _dice.randi() % 7 if blocks else 0
	var block: Node2D = blocks[_dice.randi() % blocks.size()] if blocks else null
	match edit:
		0:
			blocks.append(add_solid(Rect2(near, Vector2(30, 10))))
		1:
			Tiles.paint(tiles, cells, Tiles.ONE_WAY if _one_in(2) else Tiles.SOLID)
		2:
			for cell in tiles.get_used_cells():
				if absi(cell.x - cells.position.x) < 3:
					tiles.erase_cell(cell)
		3:
			block.get_child(0).disabled = not block.get_child(0).disabled
		4:
			block.get_child(0).one_way_collision = not block.get_child(0).one_way_collision
		5:
			block.get_child(0).shape.size = Vector2(_dice.randi_range(10, 60), 10)
		6:
			if _one_in(2):
				blocks.erase(block)
				block.queue_free()


func _add_deck(one_way: bool) -> OneWayPlatform:
	var deck := OneWayPlatform.new()
	deck.size = Vector2(110, 8)
	deck.one_way = one_way
	deck.position = _deck_place()
	level.add_child(deck)
	return deck


## Moves `node` there and back for ever. `clock` is `each_tick` or `each_frame`.
func _swing(node: Node2D, clock: Callable) -> void:
	var start := node.position
	var reach := _reach()
	var count := [0]
	clock.call(
		func(_delta: float) -> void:
			count[0] += 1
			node.position = start + reach * pingpong(count[0] / 70.0, 1.0)
	)


func _deck_place() -> Vector2:
	return Vector2(_dice.randi_range(100, 860), _dice.randi_range(-210, -50))


func _reach() -> Vector2:
	return Vector2(_dice.randi_range(-90, 90), _dice.randi_range(-70, 70))


func _spawn_point() -> Vector2:
	return Vector2(_dice.randi_range(200, 9400) / 10.0, SKY)


func _one_in(count: int) -> bool:
	return _dice.randi() % count == 0


func _is_on_slope(body: Variant) -> bool:
	return body.get_floor_normal().x != 0


func _is_carried(body: Variant) -> bool:
	return body.get_platform_velocity() != Vector2.ZERO


func _touches(body: Variant, nodes: Array) -> bool:
	for i: int in body.get_slide_collision_count():
		if body.get_slide_collision(i).get_collider() in nodes:
			return true
	return false
