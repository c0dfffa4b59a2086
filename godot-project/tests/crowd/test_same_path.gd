extends "support/crowd_case.gd"
## An actor and a scripted body, given the same orders, take the same path.

const EACH_MOVER := ["before", "after", "physics tween", "idle tween"]
const EACH_SEED := [1, 2]
const PAIRS := 10


class Pair:
	var id: int
	var body: Variant
	var jumps := false

	## What a script with the same orders does, between adding gravity and moving.
	func steer() -> void:
		if jumps:
			body.velocity.y = -420.0
		jumps = false


func test_an_actor_and_a_body_take_the_same_path(mover: String, seed: int) -> void:
	var tiles := add_course()
	var lift := add_platform(Rect2(-200, -40, 90, 6), true)
	var ram := add_platform(Rect2(60, -20, 30, 20))
	var crowd := add_crowd()
	var random := RandomNumberGenerator.new()
	random.seed = seed
	var pairs: Array[Pair] = []
	for index in PAIRS:
		pairs.append(_add_pair(crowd, Vector2(index * 57.5 - 280, -90), random))
	_move(mover, lift, Vector2(150, -60))
	_move(mover, ram, Vector2(70, 0))

	var counts := {"jumps": 0, "drops": 0, "rides": 0}
	for tick in 400:
		await frames()
		for pair in pairs:
			var at := crowd.get_actor_position(pair.id)
			if not check_equal(at, pair.body.position, "actor %d at tick %d" % [pair.id, tick]):
				return
			counts.rides += int(pair.body.get_platform_velocity() != Vector2.ZERO)
			_give_order(crowd, pair, random, counts)
		if tick == 200:
			tiles.erase_cell(Vector2i(-16, -1))
			Tiles.paint(tiles, Rect2i(-6, -3, 4, 1), Tiles.ONE_WAY)
	check(counts.values().min() >= 3, "too little happened: %s" % counts)


func test_a_body_carries_the_actors_on_its_head() -> void:
	add_floor()
	var crowd := add_crowd()
	crowd.collision_mask = LEVEL_LAYER | BODY_LAYER
	var body: Variant = await add_standing_body()
	var id := crowd.spawn(Vector2(2, -40))
	await ticks(20)
	body.run = 300.0
	await ticks(20)
	check_near(crowd.get_actor_position(id), Vector2(102, -BODY_SIZE.y), "the rider")


func _add_pair(crowd: PlatformerCrowd2D, feet: Vector2, random: RandomNumberGenerator) -> Pair:
	var pair := Pair.new()
	pair.body = add_body(feet)
	pair.body.run = NAN
	pair.body.velocity = Vector2(random.randf_range(-150, 150), 0)
	pair.body.before_move = pair.steer
	pair.id = crowd.spawn(feet, pair.body.velocity)
	return pair


func _give_order(
	crowd: PlatformerCrowd2D, pair: Pair, random: RandomNumberGenerator, counts: Dictionary
) -> void:
	var roll := random.randi() % 60
	if roll == 0:
		pair.jumps = pair.body.is_on_floor()
		counts.jumps += crowd.jump([pair.id], 420.0)
	elif roll <= 2:
		counts.drops += crowd.drop_through([pair.id])
		pair.body.drop_through()
	elif roll <= 4:
		pair.body.velocity.x = random.randf_range(-200, 200)
		crowd.set_actor_velocity(pair.id, pair.body.velocity)


func _move(mover: String, platform: Node2D, by: Vector2) -> void:
	if mover.ends_with("tween"):
		var tween := platform.create_tween().set_loops()
		var is_idle := mover == "idle tween"
		tween.set_process_mode(Tween.TWEEN_PROCESS_IDLE if is_idle else Tween.TWEEN_PROCESS_PHYSICS)
		tween.tween_property(platform, "position", by, 1.0)
		tween.tween_property(platform, "position", Vector2.ZERO, 1.0)
		return
	var first := Engine.get_physics_frames()
	var ticker := each_tick(
		func(_delta: float) -> void:
			platform.position = by * pingpong((Engine.get_physics_frames() - first) / 60.0, 1.0)
	)
	if mover == "before":
		move_child(ticker, 0)
