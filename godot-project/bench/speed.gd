extends "case.gd"
## The cost of a whole frame, once the bodies are under way.

const CROWD := 1000
const TICKS_PER_LOOK := 10


func case_crowd() -> void:
	await _race("1,000 bodies on tiles", Herd.Plan.new(CROWD), _tiled())


func case_capsules() -> void:
	var plan := Herd.Plan.new(CROWD)
	plan.are_capsules = true
	await _race("1,000 capsules on tiles", plan, _tiled())


func case_colliding() -> void:
	var plan := Herd.Plan.new(CROWD)
	plan.collide_with_each_other = true
	await _race("1,000 bodies that collide with each other", plan, _tiled())


func case_nodes() -> void:
	await _race("1,000 bodies on nodes, 200 moving platforms", Herd.Plan.new(CROWD), _of_nodes(8))


func case_node_per_tile() -> void:
	var title := "1,000 bodies on a node per tile, 200 moving platforms"
	await _race(title, Herd.Plan.new(CROWD), _of_nodes(1))


func case_coins() -> void:
	var plan := Herd.Plan.new(300)
	plan.are_coins = true
	await _race("300 coins bouncing on tiles", plan, _tiled())


func case_one() -> void:
	await _race("One body on tiles", Herd.Plan.new(1), _tiled())


func case_huge() -> void:
	var level := _tiled()
	level.add_far_country()
	await _race("One body in a huge level", Herd.Plan.new(1), level)


func case_air() -> void:
	await _race("One body in empty air", Herd.Plan.new(1), Level.new())


func case_scale() -> void:
	var level := await enter(_tiled())
	var samples := Samples.new()
	for count: int in turns([CROWD, 10 * CROWD]):
		var cost := await _frame_cost(Herd.SUREFOOT, Herd.Plan.new(count), level)
		samples.add(count > CROWD, cost / count)
	report("scale", "A body among 1,000, then among 10,000", "µs", samples)


## Only the level whose turn it is stays in the tree.
func case_scale_level() -> void:
	var levels: Array[Level] = [_tiled(), _tiled()]
	levels[1].add_far_country()
	var samples := Samples.new()
	for level: Level in turns(levels):
		await enter(level)
		samples.add(level == levels[1], await _frame_cost(Herd.SUREFOOT, Herd.Plan.new(1), level))
		remove_child(level)
	for level: Level in levels:
		level.free()
	report("scale", "One body's frame in the plain level, then in the huge one", "µs", samples)


func _tiled() -> Level:
	var level := Level.new()
	level.lay_tiles()
	level.add_lifts(4)
	return level


func _of_nodes(longest: int) -> Level:
	var level := Level.new()
	level.lay_nodes(longest)
	level.add_lifts(200)
	return level


func _race(title: String, plan: Herd.Plan, level: Level) -> void:
	await enter(level)
	var samples := Samples.new()
	for body_class: String in turns(classes):
		samples.add(body_class == Herd.SUREFOOT, await _frame_cost(body_class, plan, level))
	report("speed", title, "µs", samples)


## One round: the mean frame of new bodies, in microseconds.
func _frame_cost(body_class: String, plan: Herd.Plan, level: Level) -> float:
	var herd := Herd.new(body_class, plan, level)
	add_child(herd)
	await ticks(WARM_UP_TICKS)
	# At least a whole second, so that work done once a second is counted.
	var looks := 300 if plan.count == 1 else 6
	var spent := 0
	for _look: int in looks:
		herd.look()
		var started := Time.get_ticks_usec()
		await ticks(TICKS_PER_LOOK)
		spent += Time.get_ticks_usec() - started
	await dismiss(herd)
	return float(spent) / (looks * TICKS_PER_LOOK)
