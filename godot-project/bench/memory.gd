extends "case.gd"
## Growth of the process's resident size, since Godot's own count leaves out what Rust allocates.
## Freed memory stays resident and would be used again, so each class needs a process of its own.

const JOURNEY_TICKS := 6000


func case_memory_crowd() -> void:
	await _weigh("Each of 1,000 bodies", Herd.Plan.new(1000))


func case_memory_colliding() -> void:
	var plan := Herd.Plan.new(1000)
	plan.collide_with_each_other = true
	await _weigh("Each of 1,000 bodies that collide", plan)


func case_memory_journey() -> void:
	if not _can_measure():
		return
	var level := Level.new()
	level.corridors = 8
	level.stretches = 130
	level.has_posts = false
	level.lay_tiles()
	await enter(level)
	var plan := Herd.Plan.new(level.corridors)
	plan.pace = 600.0
	plan.start_in_line = true
	var herd := Herd.new(classes[0], plan, level)
	add_child(herd)
	await ticks(JOURNEY_TICKS >> 1)
	var before := resident_bytes()
	await ticks(JOURNEY_TICKS >> 1)
	_report("Eight bodies in all, over the second half of 60,000 px", resident_bytes() - before)
	# With no look on the way, only bodies that kept reaching new ground pass the check.
	await dismiss(herd)


func _weigh(title: String, plan: Herd.Plan) -> void:
	if not _can_measure():
		return
	var level := Level.new()
	level.lay_tiles()
	await enter(level)
	var before := resident_bytes()
	var herd := Herd.new(classes[0], plan, level)
	add_child(herd)
	await ticks(WARM_UP_TICKS)
	_report(title, float(resident_bytes() - before) / plan.count)
	await dismiss(herd)


func _can_measure() -> bool:
	require(classes.size() == 1, "A memory case measures one class. Add only=CLASS.")
	require(OS.get_name() == "Linux", "The memory cases need Linux's %s." % STATUS)
	return not has_failed


func _report(title: String, bytes: float) -> void:
	var samples := Samples.new()
	samples.add(classes[0] == Herd.SUREFOOT, bytes)
	report("memory", title, "B", samples)
