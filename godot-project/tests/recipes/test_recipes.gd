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
	for recipe in ["spring", "spikes", "patrol", "plate"]:
		tested.append(FileAccess.get_file_as_string(SCRIPTS + recipe + ".gd"))
	check_equal(shown, tested, "the scripts on the page")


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


func test_spikes_knock_back_or_respawn() -> void:
	await stand_hero()
	var spikes := _add_area("spikes", Vector2(60, 0), Rect2(-8, -8, 16, 8))
	level.add_child(spikes)
	motor.move_input = 1.0
	await until(func() -> bool: return motor.get_state_name() == &"stunned", "the blow")
	check(hero.velocity.x < 0.0, "it was not knocked back")
	spikes.respawn = Marker2D.new()
	spikes.respawn.position = Vector2(-300, 0)
	level.add_child(spikes.respawn)
	await until(func() -> bool: return hero.position.x < -290.0, "the respawn")


func test_patrol_turns_at_a_wall_and_at_an_edge(ground: String) -> void:
	add_static(box_shape(Rect2(-80, 0, 200, 8), ground == "one-way"))
	add_solid(Rect2(70, -50, 20, 50))
	make_hero(Vector2(0, -10), {"run_speed": 60.0})
	hero.set_script(load(SCRIPTS + "patrol.gd"))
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


func test_a_crate_on_the_plate_holds_the_lift_up() -> void:
	await stand_hero({}, false)
	hero.shove_speed = 60.0
	var crate := PlatformerBody2D.new()
	crate.shovable = true
	crate.position.x = 20
	crate.add_child(body_shape("box", Vector2(16, 16)))
	crate.add_child(PlatformerMotor2D.new())
	crate.get_child(1).read_input = false
	level.add_child(crate)
	var lift := add_platform(Rect2(200, -8, 40, 8))
	var plate: OneWayPlatform = load(SCRIPTS + "plate.gd").new()
	plate.position = Vector2(92, 3)
	plate.lift = PlatformerMover2D.new()
	plate.lift.waypoints = [Vector2(0, -30)]
	plate.lift.running = false
	lift.add_child(plate.lift)
	level.add_child(plate)

	motor.read_input = false
	motor.move_input = 1.0
	await until(func() -> bool: return crate.position.x > 62, "the crate to reach the plate")
	motor.move_input = 0.0
	await seconds(1.0)
	check_equal([plate.get_riders(), lift.position.y], [[crate], -30.0], "the riders and the lift")
	crate.free()
	await seconds(1.0)
	check_equal(lift.position.y, 0.0, "the lift's height with nothing on the plate")


func _add_area(recipe: String, at: Vector2, rect: Rect2) -> Area2D:
	var area: Area2D = load(SCRIPTS + recipe + ".gd").new()
	area.position = at
	area.collision_mask = BODY_LAYER
	area.add_child(box_shape(rect))
	return area
