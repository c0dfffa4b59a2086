extends "res://tests/support/level_2d.gd"
## A move that reaches the engine's mover instead of Surefoot's must not go unnoticed.

const TRAP := "engine's move_and_slide"


func test_a_script_that_extends_character_body_is_warned_once() -> void:
	expect_warning(TRAP)
	add_floor()
	var body = _add_half_migrated_body()
	check("extends CharacterBody2D" in "".join(body.get_setup_warnings()), "no editor warning")
	await seconds(5.0)


func test_the_wrong_base_is_found_behind_another_script() -> void:
	var base := GDScript.new()
	base.source_code = 'extends "%s"' % ACTOR_PATH
	base.reload()
	var body = ClassDB.instantiate("PlatformerBody2D")
	body.set_script(base)
	check("extends CharacterBody2D" in "".join(body.get_setup_warnings()), "no editor warning")
	body.free()


func test_a_move_through_a_base_typed_variable_is_warned_once() -> void:
	expect_warning(TRAP)
	add_floor()
	var body = add_body(Vector2(0, -10))
	body.set_physics_process(false)
	_drive_as_character_body(body)
	await seconds(5.0)


func test_the_trap_is_noticed_in_a_body_that_moved_properly_before() -> void:
	expect_warning(TRAP)
	add_floor()
	var body = await add_standing_body()
	body.set_physics_process(false)
	_drive_as_character_body(body)
	await seconds(5.0)


func test_honest_bodies_are_not_warned() -> void:
	add_floor()
	var walker = await add_standing_body()
	var idle = await add_standing_body()
	var tweened = await add_standing_body()
	var bullet = add_body(Vector2(0, -50))
	for body in [idle, tweened, bullet]:
		body.set_physics_process(false)
		body.velocity = Vector2(60, 0)
	walker.run = 60.0
	walker.after_move = func() -> void:
		if walker.is_on_floor():
			walker.velocity.y = -100
	create_tween().tween_property(tweened, "position", Vector2(300, -40), 4.0)
	each_tick(func(delta: float) -> void: bullet.move_and_collide(bullet.velocity * delta))
	await seconds(5.0)
	check_equal(walker.get_setup_warnings(), PackedStringArray(), "the warnings")


func _add_half_migrated_body() -> Variant:
	var body = ClassDB.instantiate("PlatformerBody2D")
	body.set_script(load(ACTOR_PATH))
	body.add_child(body_shape("box"))
	body.position.y = -10
	body.gravity = GRAVITY
	body.run = 40.0
	level.add_child(body)
	return body


func _drive_as_character_body(body: CharacterBody2D) -> void:
	each_tick(
		func(delta: float) -> void:
			body.velocity = Vector2(40, body.velocity.y + GRAVITY * delta)
			body.move_and_slide()
	)
