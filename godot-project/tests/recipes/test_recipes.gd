extends "res://tests/motor/support/characters.gd"
## Plays each recipe of docs/recipes.md, set up as the page says.

const SCRIPTS := "res://tests/recipes/scripts/"
const EACH_GROUND := ["solid", "one-way"]


func test_the_page_shows_exactly_these_scripts() -> void:
	var docs := ProjectSettings.globalize_path("res://").path_join("../docs")
	var page := FileAccess.get_file_as_string(docs.path_join("recipes.md"))
	var shown := []
	for block in page.split("```gdscript\n").slice(1):
		shown.append(block.get_slice("```", 0))
	var tested := []
	for recipe in ["crouch", "spring", "ladder", "patrol"]:
		tested.append(FileAccess.get_file_as_string(SCRIPTS + recipe + ".gd"))
	check_equal(shown, tested, "the scripts on the page")


func test_crouch_stays_down_until_there_is_headroom() -> void:
	add_floor()
	add_solid(Rect2(30, -60, 60, 40))
	make_hero()
	hero.set_script(load(SCRIPTS + "crouch.gd"))
	hero.crouch_profile = profile_with({"run_speed": 80.0})
	hero.get_child(0).name = "Standing"
	var crouching := body_shape("box", Vector2(14, 16))
	crouching.name = "Crouching"
	crouching.disabled = true
	hero.add_child(crouching)
	level.add_child(hero)

	Input.action_press("ui_right")
	await seconds(0.5)
	check_at(hero, Vector2(23, 0), "the position at the tunnel's mouth")
	Input.action_press("ui_down")
	await seconds(0.4)
	Input.action_release("ui_down")
	await ticks(5)
	check(not crouching.disabled, "it stood up in the tunnel")
	check_near(hero.velocity.x, 80.0, "the speed in the tunnel")
	await seconds(1.0)
	check(crouching.disabled, "it did not stand up")
	check_near(hero.velocity.x, 200.0, "the speed beyond the tunnel")
	check_stands(hero, 0)


func test_spring_throws_the_way_it_points() -> void:
	await stand_hero({}, false)
	var spring := _add_area("spring", Vector2(40, 0), Rect2(-8, -8, 16, 8))
	level.add_child(spring)
	Input.action_press("ui_right")
	check_near(await peak(), 700.0 ** 2 / (2 * 160 / 0.38 ** 2), "the peak", 0.01)

	await until(hero.is_on_floor, "the hero to land")
	spring.rotation = -PI / 2
	spring.control_lock = 0.3
	spring.position = hero.position + Vector2(60, -8)
	await until(func() -> bool: return hero.velocity.x < 0, "the throw")
	await seconds(0.25)
	check_near(hero.velocity.x, -700.0, "the speed against the steering")


func test_ladder_goes_up_onto_its_ledge_and_down_again() -> void:
	var ladder := await _add_ladder()
	Input.action_press("ui_up")
	await seconds(0.5)
	Input.action_release("ui_up")
	await ticks(2)
	var rung := hero.position
	await seconds(0.5)
	check_between(-rung.y, 35, 50, "the height after half a second")
	check_at(hero, rung, "the position while hanging")
	Input.action_press("ui_up")
	await seconds(1.5)
	check_stands(hero, -100)
	Input.action_release("ui_up")
	Input.action_press("ui_down")
	await seconds(0.5)
	check_between(-hero.position.y, 50, 65, "the height on the way down")
	await seconds(1.0)
	check_stands(hero, 0)
	check(motor.auto_step and not ladder.climbing, "it still holds the ladder")


func test_ladder_lets_go_for_a_jump() -> void:
	await _add_ladder()
	Input.action_press("ui_up")
	await seconds(0.3)
	var rung := -hero.position.y
	Input.action_press("ui_accept")
	check_near(await peak(), rung + 40.6, "the peak", 2.0)


func test_patrol_turns_at_a_wall_and_at_an_edge(ground: String) -> void:
	add_static(box_shape(Rect2(-80, 0, 200, 8), ground == "one-way"))
	add_solid(Rect2(70, -50, 20, 50))
	make_hero(Vector2(0, -10), {"run_speed": 60.0})
	hero.set_script(load(SCRIPTS + "patrol.gd"))
	var ray := RayCast2D.new()
	ray.name = "FloorAhead"
	ray.position = Vector2(10, -4)
	ray.target_position = Vector2(0, 20)
	hero.add_child(ray)
	level.add_child(hero)
	var turns := []
	for tick in 600:
		var heading := motor.move_input
		await ticks()
		if motor.move_input != heading:
			turns.append(hero.position.x)
	check_stands(hero, 0)
	check_equal(turns.size(), 4, "the number of turns")
	for index in turns.size():
		check_near(turns[index], -70 if index % 2 else 63, "turn %d" % index, 1.5)


func _add_area(recipe: String, at: Vector2, rect: Rect2) -> Area2D:
	var area: Area2D = load(SCRIPTS + recipe + ".gd").new()
	area.position = at
	area.collision_mask = BODY_LAYER
	area.add_child(box_shape(rect))
	return area


func _add_ladder() -> Area2D:
	await stand_hero({}, false)
	add_one_way_platform(Rect2(-40, -100, 80, 8))
	var ladder := _add_area("ladder", Vector2(0, -100), Rect2(-6, -4, 12, 104))
	ladder.player = hero
	level.add_child(ladder)
	await ticks(3)
	return ladder
