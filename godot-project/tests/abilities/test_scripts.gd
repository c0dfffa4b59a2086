extends "res://tests/abilities/support/heroes.gd"
## Abilities that are written in GDScript.

const EACH_HOOK := ["_can_start", "_start", "_steer", "_after_move"]
const EACH_EXIT := ["queue_free()", "get_parent().remove_child(self); queue_free()"]
const EACH_VICTIM := ["get_motor()", "get_body()"]
const EACH_MOVE := [&"dash", &"climb", &"ledge_grab", &"wall_slide", &"swim"]
const EACH_RESULT := ["null", "Vector2(NAN, 0)"]

## Hovers for ever. A test puts a statement of its own in place of a comment.
const HOVER := """
var calls := []
var nothing: Node
func _can_start() -> bool:
	calls.append("_can_start"); #_can_start
	return true
func _start() -> void:
	calls.append("_start"); #_start
func _steer(_velocity: Vector2, _delta: float) -> Vector2:
	calls.append("_steer"); #_steer
	return Vector2.ZERO
func _after_move() -> void:
	calls.append("_after_move"); #_after_move
func _end() -> void:
	calls.append("_end")
"""


func test_the_page_shows_the_ground_pound_as_it_ships() -> void:
	var docs := ProjectSettings.globalize_path("res://").path_join("../docs")
	var page := FileAccess.get_file_as_string(docs.path_join("abilities.md"))
	var script := FileAccess.get_file_as_string("res://addons/surefoot/abilities/ground_pound.gd")
	check(script in page, "the page has another script")


func test_a_ground_pound_slams_down(rate: int) -> void:
	Engine.physics_ticks_per_second = rate
	await stand_hero()
	var slams := record(add_ability("ground_pound").slammed)
	var landings := record(motor.landed)
	var states := record_states()
	motor.jump_held = true
	await seconds(0.3)
	motor.down_held = true
	await seconds(0.2)
	check_equal(states, [&"jump", &"ground_pound", &"idle"], "the states")
	check_equal([slams, landings], [[[]], [[900.0]]], "the signals")


func test_a_glide_leaves_a_press_to_the_air_jump_and_gives_way_to_a_pound(view: String) -> void:
	use_view(view)
	await stand_hero({"air_jumps": 1})
	add_ability("ground_pound")
	add_ability("glide").state_name = &"soar"
	var states := record_states()
	motor.jump_held = true
	await until_state(&"soar")
	motor.move_input = 1.0
	await ticks(2)
	check_near(hero.velocity.dot(-hero.up_direction), 50.0, "the sinking speed")
	check_near(hero.velocity.length(), Vector2(160, 50).length(), "the speed")
	motor.jump_held = false
	await ticks(2)
	motor.jump_held = true
	await ticks(2)
	await until_state(&"soar")
	motor.down_held = true
	await ticks(2)
	var expected := [&"jump", &"fall", &"soar", &"fall", &"jump", &"fall", &"soar", &"ground_pound"]
	check_equal(states, expected, "the states")


func test_a_glide_gives_way_to(move: StringName) -> void:
	match move:
		&"climb":
			add_zone("ladder", Rect2(-8, -300, 16, 600))
		&"ledge_grab":
			add_solid(Rect2(7, 0, 50, 300))
		&"wall_slide":
			add_solid(Rect2(7, -300, 50, 600))
		&"swim":
			add_zone("water", Rect2(-48, 16, 96, 600))
	add_hero(Vector2.ZERO, EVERYTHING.merged({"air_jumps": 0}, true))
	motor.profile.wall_slide_enabled = move == &"wall_slide"
	motor.read_input = false
	motor.jump_held = true
	var glide := add_ability("glide")
	await until_state(&"glide")
	await seconds(0.2)
	var states := record_states()
	motor.dash_held = move == &"dash"
	motor.up_held = move == &"climb"
	motor.move_input = 1.0 if move in [&"ledge_grab", &"wall_slide"] else 0.0
	await until_state(move)
	await ticks(5)
	check_equal([states, glide.is_active()], [[move], false], "the states, and the glide")


func test_down_that_dives_or_crawls_off_an_edge_is_no_pound() -> void:
	add_solid(Rect2(-50, 0, 70, 20))
	add_zone("water", Rect2(0, 96, 400, 400))
	add_hero(Vector2.ZERO, EVERYTHING)
	motor.read_input = false
	add_ability("ground_pound")
	await ticks(2)
	var states := record_states()
	motor.down_held = true
	motor.move_input = 1.0
	await until_state(&"swim")
	for down in [false, true]:
		motor.down_held = down
		await ticks(5)
	check_equal(states, [&"crouch", &"fall", &"swim"], "the states")


func test_a_roll_takes_the_dash_button_and_goes_under_things() -> void:
	add_solid(Rect2(-80, -60, 50, 44))
	await stand_hero(EVERYTHING)
	add_ability("roll").crouches = true
	var dashes := record(motor.dashed)
	motor.move_input = -1.0
	motor.dash_held = true
	await ticks(24)
	check_at(hero, Vector2(-96, 0))
	await ticks(5)
	check_equal([motor.get_state_name(), dashes], [&"run", []], "the state and the dashes")


func test_down_on_a_ladder_or_a_ledge_is_no_pound() -> void:
	add_zone("ladder", Rect2(-8, -200, 16, 140))
	add_floor()
	add_hero(Vector2(0, -200), EVERYTHING)
	motor.read_input = false
	add_ability("ground_pound")
	await ticks(2)
	var states := record_states()
	motor.down_held = true
	await seconds(2.5)
	check_equal(states, [&"climb", &"fall", &"idle"], "the states")


func test_hooks_come_in_order_and_a_blow_ends_it() -> void:
	await stand_hero()
	var ability := add_ability_from(HOVER)
	await ticks(2)
	check(ability.is_active() and motor.get_state() == motor.STATE_ABILITY, "it is not active")
	motor.knock_back(Vector2(0, -200), 0.2)
	await ticks(5)
	var calls := ["_can_start", "_start", "_steer", "_after_move", "_steer", "_after_move", "_end"]
	check_equal(ability.calls, calls, "the calls")
	check(hero.position.y < -5, "the blow did nothing")


func test_a_launch_from_a_hook_counts(hook: String) -> void:
	await stand_hero()
	var launch := "enabled = false; get_motor().launch(Vector2(0, -400))"
	add_ability_from(HOVER.replace("#" + hook, launch))
	check_near(await peak(), 400.0 ** 2 / (2 * 160 / 0.38 ** 2), "the peak", 0.01)


func test_one_that_fails_leaves_a_working_character(hook: String) -> void:
	await stand_hero()
	expect_error("on a null value")
	expect_error("%s() failed, so it is turned off" % hook)
	add_ability_from(HOVER.replace("#" + hook, "nothing.get_name()"))
	check_near(await _jump_height(), 80.0, "the peak of a jump", 0.01)


func test_one_that_gives_no_velocity_leaves_a_working_character(result: String) -> void:
	await stand_hero()
	expect_error("not a finite Vector2")
	add_ability_from("func _can_start(): return true\nfunc _steer(_v, _d): return [%s][0]" % result)
	check_near(await _jump_height(), 80.0, "the peak of a jump", 0.01)


func test_one_that_frees_itself_leaves_a_working_character(hook: String, exit: String) -> void:
	await stand_hero()
	add_ability_from(HOVER.replace("#" + hook, exit))
	check_near(await _jump_height(), 80.0, "the peak of a jump", 0.01)


func test_one_that_is_freed_while_active_leaves_a_working_character() -> void:
	await stand_hero()
	var ability := add_ability_from(HOVER)
	await ticks(3)
	ability.free()
	check_equal(motor.get_state_name(), &"idle", "the state")
	check_near(await _jump_height(), 80.0, "the peak of a jump", 0.01)


func test_a_hook_may_free_its_character(hook: String, victim: String) -> void:
	await stand_hero()
	add_ability_from(HOVER.replace("#" + hook, victim + ".free()"))
	await ticks(3)
	check(not is_instance_valid(motor), "the motor is still there")


func test_one_without_a_motor_says_so() -> void:
	expect_error("only works as a child of a PlatformerMotor2D")
	var ability := PlatformerAbility2D.new()
	add_child(ability)
	ability.finish()
	check(not ability.is_active() and ability.get_body() == null, "it found a character")


func test_a_snapshot_needs_its_abilities() -> void:
	await stand_hero()
	var roll := add_ability("roll")
	var bytes := motor.get_snapshot()
	roll.free()
	expect_warning('an ability "Roll" that is missing')
	check_equal(motor.restore_snapshot(bytes), ERR_DOES_NOT_EXIST, "the result")


func _jump_height() -> float:
	await ticks(3)
	motor.jump_held = true
	return await peak()
