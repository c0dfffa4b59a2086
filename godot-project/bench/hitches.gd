extends "case.gd"
## The worst frame and the median one, at the moments when caches are of least help.

enum Trial { ENTER, ENTER_NODES, EDIT }

const TICKS := 90
const COUNTS: Dictionary[String, int] = {"One body": 1, "200 bodies": 200}


func case_enter() -> void:
	for who: String in COUNTS:
		await _race("%s entering a level" % who, COUNTS[who], Trial.ENTER)
	await _race("200 bodies entering a level of nodes", 200, Trial.ENTER_NODES)


func case_edit() -> void:
	for who: String in COUNTS:
		await _race("%s, a tile edited every tick" % who, COUNTS[who], Trial.EDIT)


func _race(title: String, count: int, trial: Trial) -> void:
	var worst := Samples.new()
	var middle := Samples.new()
	for body_class: String in turns(classes):
		var frames := await _frames(body_class, count, trial)
		frames.sort()
		worst.add(body_class == Herd.SUREFOOT, frames[-1])
		middle.add(body_class == Herd.SUREFOOT, median(frames))
	report("hitches", title + ": worst", "µs", worst)
	report("hitches", title + ": median", "µs", middle)


## One round, on a level that no body has seen. Without edits, the first frame adds the bodies.
func _frames(body_class: String, count: int, trial: Trial) -> PackedFloat64Array:
	var level := Level.new()
	var edits := trial == Trial.EDIT
	if trial == Trial.ENTER_NODES:
		level.lay_nodes(8)
	else:
		level.lay_tiles()
	await enter(level)
	var herd := Herd.new(body_class, Herd.Plan.new(count), level)
	if edits:
		add_child(herd)
		await ticks(WARM_UP_TICKS)
	var frames := PackedFloat64Array()
	for tick: int in TICKS:
		var started := Time.get_ticks_usec()
		if edits:
			_toggle_ledge_over(herd.bodies[0], level)
		elif tick == 0:
			add_child(herd)
		await get_tree().physics_frame
		frames.append(Time.get_ticks_usec() - started)
		herd.look()
	await dismiss(herd)
	level.free()
	return frames


## The cell shares a quadrant with the floor under the body, so the engine rebuilds that floor.
func _toggle_ledge_over(body: Node2D, level: Level) -> void:
	var cell := Vector2i(level.tiles.local_to_map(body.position).x, 1)
	if level.tiles.get_cell_source_id(cell) < 0:
		level.tiles.set_cell(cell, 0, Level.Pieces.atlas_cell("-"))
	else:
		level.tiles.erase_cell(cell)
