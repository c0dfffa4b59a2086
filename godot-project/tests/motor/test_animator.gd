extends "res://tests/abilities/support/heroes.gd"
## The motor's `animator`.

const EACH_KIND := ["sprite", "player"]
const EACH_PICTURE := ["sprite", "sprite beside a player", "sprite with a player", "figure"]
const EACH_VICTIM := ["animator", "motor", "hero"]


func test_each_state_plays_its_own_animation(kind: String) -> void:
	await stand_hero(EVERYTHING)
	var names := ["idle", "run", "jump", "fall", "dash", "crouch", "stunned", "glide"]
	var animator = _add_animator(kind, names)
	add_ability("glide")
	var played := {}
	motor.state_changed.connect(
		func(_state: int) -> void:
			played[_playing(animator)] = true
			check_equal(_playing(animator), motor.get_state_name(), "the animation")
	)
	for control in ["move_input", "dash_held", "down_held", "jump_held"]:
		motor.set(control, 1)
		await seconds(0.6)
		motor.set(control, 0)
		await seconds(0.6)
	motor.knock_back(Vector2(50, -50), 0.2)
	await seconds(0.5)
	check_equal(played.size(), names.size(), "the number of %s" % [played.keys()])


func test_a_missing_animation_gives_way_to_the_nearest(kind: String) -> void:
	await stand_hero(EVERYTHING)
	var animator = _add_animator(kind, ["Idle", "walk", "jump", "Crawl"])
	add_ability("glide")
	var steps := [
		["move_input", &"run", "walk"],
		["dash_held", &"dash", "walk"],
		["jump_held", &"glide", "jump"],
		["down_held", &"crouch", "Crawl"],
		["up_held", &"idle", "Idle"],
	]
	for step: Array in steps:
		motor.set(step[0], 1)
		await until_state(step[1])
		check_equal(_playing(animator), step[2], "the animation for " + step[1])
		motor.set(step[0], 0)


func test_a_crawl_and_a_climb_onto_a_ledge_have_their_own() -> void:
	add_solid(Rect2(60, -100, 40, 100))
	await stand_hero(EVERYTHING)
	var sprite = _add_animator("sprite", ["crouch", "crawl", "ledge_grab", "ledge_climb"])
	var played := []
	sprite.animation_changed.connect(func() -> void: played.append(sprite.animation))
	for change in ["down_held", "move_input", "down_held", "jump_held", "up_held"]:
		motor.set(change, 0 if motor.get(change) else 1)
		await seconds(0.6)
	played = played.filter(func(each): return each != &"default")
	check_equal(played, [&"crouch", &"crawl", &"ledge_grab", &"ledge_climb"], "the animations")


func test_a_climber_at_rest_keeps_its_frame(kind: String) -> void:
	add_zone("ladder", Rect2(-8, -200, 16, 200))
	await stand_hero(EVERYTHING)
	var animator = _add_animator(kind, ["idle", "climb"])
	motor.up_held = true
	await seconds(0.3)
	motor.up_held = false
	await ticks(2)
	var time := _time(animator)
	check(time > 0.2, "the animation went back to %s s" % time)
	await seconds(0.2)
	check_equal(_time(animator), time, "the time at rest")
	motor.up_held = true
	await seconds(0.2)
	check_near(_time(animator), time + 0.2, "the time after climbing on", 0.04)


func test_it_faces_the_way_it_runs(picture: String, view: String) -> void:
	use_view(view)
	await stand_hero()
	var sprite: Node2D = Sprite2D.new()
	if picture == "sprite":
		sprite.free()
		sprite = _add_animator("sprite", ["idle"])
	elif picture == "sprite beside a player":
		hero.add_child(sprite)
		_add_animator("player", ["idle"])
	else:
		var figure := Node2D.new()
		hero.add_child(figure)
		figure.add_child(sprite)
		_add_animator("player", ["idle"]).reparent(figure if picture == "figure" else sprite)
	for steering in [-1.0, 1.0, -1.0]:
		var from := hero.global_position
		motor.move_input = steering
		await seconds(0.5)
		var nose: Vector2 = sprite.global_transform.x * (-1.0 if sprite.flip_h else 1.0)
		check_near(nose, from.direction_to(hero.global_position), "the nose", 0.01)
	check_equal(hero.scale, Vector2.ONE, "the body's scale")


func test_a_script_may_play_something_else_until_it_ends(kind: String) -> void:
	await stand_hero()
	var animator = _add_animator(kind, ["idle", "attack"])
	await ticks(2)
	animator.play(&"attack")
	await seconds(0.8)
	check_equal(_playing(animator), "attack", "the animation meanwhile")
	await seconds(0.4)
	check_equal(_playing(animator), "idle", "the animation afterwards")


func test_an_animation_is_found_in_a_library_and_in_new_frames() -> void:
	await stand_hero()
	var player = _add_animator("player", ["idle"])
	player.rename_animation_library(&"", &"goat")
	await ticks()
	check_equal(_playing(player), "goat/idle", "the animation")
	var sprite = _add_animator("sprite", ["idle"])
	await ticks()
	sprite.sprite_frames = sprite.sprite_frames.duplicate()
	await ticks()
	check(sprite.is_playing(), "new frames do not play")


func test_a_muted_replay_does_not_disturb_it() -> void:
	await stand_hero()
	var sprite = _add_animator("sprite", ["idle", "run", "jump"])
	await seconds(0.3)
	var saved := [hero.get_snapshot(), motor.get_snapshot(), _time(sprite)]
	hero.signals_muted = true
	motor.press_jump()
	motor.step(1.0 / 60.0)
	hero.signals_muted = false
	hero.restore_snapshot(saved[0])
	motor.restore_snapshot(saved[1])
	await ticks()
	check_near(_time(sprite), saved[2], "the time", 0.04)


func test_a_handler_may_free_it_or_its_character(victim: String) -> void:
	await stand_hero()
	var sprite = _add_animator("sprite", ["idle", "run"])
	await ticks()
	var doomed: Node = sprite if victim == "animator" else get(victim)
	sprite.animation_changed.connect(doomed.free if victim == "motor" else doomed.queue_free)
	motor.move_input = 1.0
	await ticks(5)
	check(not is_instance_valid(doomed), "it was not freed")
	if victim == "animator":
		check_equal([motor.animator, motor.get_state_name()], [null, &"run"], "what is left")


func test_a_wrong_node_gives_one_error_and_no_animation_gives_none() -> void:
	expect_error("a CollisionShape2D. Choose an AnimatedSprite2D or an AnimationPlayer")
	await stand_hero()
	motor.move_input = 1.0
	for node: Node in [hero.get_child(0), AnimatedSprite2D.new(), AnimationPlayer.new()]:
		if not node.is_inside_tree():
			hero.add_child(node)
		motor.animator = node
		await ticks(3)
		check_equal(motor.get_state_name(), &"run", "the state")


## Each animation lasts a second, and all but "attack" loop.
func _add_animator(kind: String, names: Array) -> Variant:
	var animator: Variant
	if kind == "sprite":
		animator = AnimatedSprite2D.new()
		animator.sprite_frames = SpriteFrames.new()
		for each: String in names:
			animator.sprite_frames.add_animation(each)
			animator.sprite_frames.set_animation_loop(each, each != "attack")
			for frame in 5:
				animator.sprite_frames.add_frame(each, PlaceholderTexture2D.new())
	else:
		animator = AnimationPlayer.new()
		var library := AnimationLibrary.new()
		for each: String in names:
			var animation := Animation.new()
			animation.loop_mode = Animation.LOOP_NONE if each == "attack" else Animation.LOOP_LINEAR
			library.add_animation(each, animation)
		animator.add_animation_library(&"", library)
	hero.add_child(animator)
	motor.animator = animator
	return animator


func _playing(animator: Node) -> String:
	return animator.animation if animator is AnimatedSprite2D else animator.current_animation


func _time(animator: Node) -> float:
	if animator is AnimatedSprite2D:
		return (animator.frame + animator.frame_progress) / 5.0
	return animator.current_animation_position
