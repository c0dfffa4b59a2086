extends "res://tests/demos/demo_case.gd"

const EACH_TOWER_SEED := [1, 2, 3]


func test_the_tower_can_be_climbed_and_stays_small(tower_seed: int) -> void:
	tick_limit = 12000
	var demo = await _open(tower_seed)
	var tower: Node = demo.get_node("%Tower")
	var most_ledges := 0
	for jump in 120:
		await _climb(tower)
		most_ledges = maxi(most_ledges, tower.get_child_count())
		if demo.metres >= 200:
			break
	check(demo.metres >= 200, "the climb ended at %d m, best %d m" % [demo.metres, demo.best])
	check_between(most_ledges, 8, 16, "the most ledges at once")


func test_a_fall_starts_a_new_run_and_keeps_the_best() -> void:
	var demo = await _open(1)
	for jump in 15:
		await _climb(demo.get_node("%Tower"))
	var height: int = demo.metres
	check(height > 20, "the climb ended at %d m" % height)
	pilot.hold("move_left")
	await pilot.until(func(): return demo.metres == 0)
	pilot.let_go()
	await pilot.wait(10)
	check_standing(600.0, "the ground")
	check(demo.best >= height, "the best height was lost")


func _open(tower_seed: int) -> Variant:
	var demo = load_demo("climber")
	demo.get_node("%Tower").tower_seed = tower_seed
	return await start(demo, ^"%Hero")


## Waits until the next ledge up is near, then jumps and steers for the best ledge in reach.
func _climb(tower: Node) -> void:
	var hero := pilot.body
	var next := _highest_ledge_below(tower, hero.position.y - 100.0)
	# A lift may be moving away, so it has to be nearer.
	var near := 100.0 if next.has_node("Mover") else 150.0
	await pilot.until(func(): return absf(next.position.x - hero.position.x) < near, 300)
	pilot.hold("jump")
	await pilot.wait(2)
	await pilot.until(
		func():
			var rise := minf(hero.velocity.y, 0.0)
			var peak := hero.position.y - rise * rise / (2.0 * _gravity())
			pilot.steer(_highest_ledge_below(tower, peak).position.x)
			return pilot.is_grounded()
	)
	pilot.let_go()
	await pilot.wait()


func _gravity() -> float:
	var profile = pilot.body.get_node("Motor").profile
	return 2.0 * profile.jump_height / (profile.time_to_apex * profile.time_to_apex)


func _highest_ledge_below(tower: Node, y: float) -> Node2D:
	var found: Node2D = tower.get_child(0)
	for ledge in tower.get_children():
		if ledge.position.y - ledge.size.y / 2.0 >= y:
			found = ledge
	return found
