extends "case.gd"
## Graphs of whole levels, edits of them, and a hundred agents after one player.

const Pieces := preload("pieces.gd")
const TILE := Pieces.TILE
const SIZE := Vector2i(200, 50)
const ROUNDS := 3
const EDITS := 10
const AGENTS := 100
const CHASE_TICKS := 600
const MOTOR_TICKS := 240


func case_routes_graph() -> void:
	var whole := Samples.new()
	var edited := Samples.new()
	for _round: int in mini(rounds, ROUNDS):
		var reach := await _reach_in(SIZE)
		var time := _time_search(reach)
		require(_links_of(reach) > 2000, "The graph has few links.")
		whole.add(false, time)
		edited.add(false, time)
		edited.add(true, await _time_edits(reach))
		get_child(0).free()
	var large := await _reach_in(SIZE * Vector2i(10, 1))
	whole.add(true, _time_search(large))
	require(_links_of(large) > 20000, "The large graph has few links.")
	report("routes_scale", "Whole graph of 200 × 50 tiles, then of 2,000 × 50", "ms", whole)
	report("routes_scale", "That first graph, then one tile edited", "ms", edited)


## Every round plays the same frames, so a frame's least time leaves out the system's stalls.
func case_routes_chase() -> void:
	rounds = mini(rounds, ROUNDS)
	var least: Array[PackedFloat64Array] = [PackedFloat64Array(), PackedFloat64Array()]
	for has_agents: bool in turns([false, true]):
		var frames := await _chase(has_agents)
		var known := least[int(has_agents)]
		for index: int in known.size():
			frames[index] = minf(frames[index], known[index])
		least[int(has_agents)] = frames
	var mean := Samples.new()
	for side: int in 2:
		var total := 0.0
		for frame: float in least[side]:
			total += frame
		mean.add(side == 1, total / least[side].size())
	var worst := Samples.new()
	worst.add(false, median(least[1]))
	least[1].sort()
	worst.add(true, least[1][-1])
	report("routes_scale", "Mean frame of 100 motors, then of 100 agents in a chase", "µs", mean)
	report("routes_scale", "That chase's median frame, then its worst", "µs", worst)


func _reach_in(size: Vector2i) -> PlatformerReach2D:
	var reach := PlatformerReach2D.new()
	_add_character(_cave(size), Vector2(40, size.y * TILE)).add_child(reach)
	await ticks(2)
	return reach


func _links_of(reach: PlatformerReach2D) -> int:
	return reach.get_graph_size().links


func _time_search(reach: PlatformerReach2D) -> float:
	var started := Time.get_ticks_usec()
	reach.get_traps()
	return (Time.get_ticks_usec() - started) / 1000.0


## The mean over tiles that are added to floors, or taken out of them.
func _time_edits(reach: PlatformerReach2D) -> float:
	var tiles: TileMapLayer = get_child(0)
	var cells := tiles.get_used_cells().filter(func(cell: Vector2i) -> bool: return cell.y > 2)
	var total := 0.0
	for edit: int in EDITS:
		var cell: Vector2i = cells[(edit * 7919 + 500) % cells.size()]
		if edit % 2:
			tiles.erase_cell(cell)
		else:
			tiles.set_cell(cell + Vector2i.UP, 0, Pieces.atlas_cell("#"))
		await ticks(2)
		total += _time_search(reach)
	return total / EDITS


## The frames of one round, from the tick after the characters have landed. Motors with no agent run
## and jump by themselves. The player is an agent too, on a tour of the level.
func _chase(has_agents: bool) -> PackedFloat64Array:
	var tiles := _cave(SIZE)
	var player := _add_character(tiles, Vector2(SIZE.x / 2.0, SIZE.y) * TILE)
	var guide := PlatformerAgent2D.new()
	player.add_child(guide)
	var bodies: Array[PlatformerBody2D] = []
	for index: int in AGENTS:
		var x := lerpf(2.0, SIZE.x - 2.0, float(index) / AGENTS)
		bodies.append(_add_character(tiles, Vector2(x, SIZE.y) * TILE))
	await ticks(WARM_UP_TICKS)
	for body: PlatformerBody2D in bodies if has_agents else []:
		var agent := PlatformerAgent2D.new()
		agent.target_node = player
		body.add_child(agent)

	var random := RandomNumberGenerator.new()
	random.seed = 1
	var frames := PackedFloat64Array()
	for tick: int in CHASE_TICKS if has_agents else MOTOR_TICKS:
		if tick % 200 == 0:
			var spot := Vector2(random.randf_range(0.3, 0.7), random.randf_range(0.2, 0.9))
			guide.target_position = spot * Vector2(SIZE * TILE)
		for index: int in 0 if has_agents else AGENTS:
			var motor: PlatformerMotor2D = bodies[index].get_child(1)
			motor.move_input = 1.0 if (tick + 7 * index) % 240 < 120 else -1.0
			motor.jump_held = (tick + index) % 60 < 20
		var started := Time.get_ticks_usec()
		await get_tree().physics_frame
		frames.append(Time.get_ticks_usec() - started)
	var is_near := func(body: Node2D) -> bool:
		return body.position.distance_to(player.position) < 400
	var near := bodies.filter(is_near).size()
	require(not has_agents or near > AGENTS / 2.0, "Only %d agents are near the player." % near)
	tiles.free()
	return frames


func _add_character(parent: Node, feet: Vector2) -> PlatformerBody2D:
	var body := PlatformerBody2D.new()
	var shape := Pieces.box(Vector2(12, 24), false)
	shape.position = Vector2(0, -12)
	body.add_child(shape)
	body.collision_layer = 2
	body.position = feet
	var motor := PlatformerMotor2D.new()
	motor.read_input = false
	body.add_child(motor)
	parent.add_child(body)
	return body


## A closed cave with a ledge, a one-way, a mound or a pillar in most spaces of 8 × 4 tiles.
func _cave(size: Vector2i) -> TileMapLayer:
	var tiles := TileMapLayer.new()
	tiles.tile_set = Pieces.tile_set()
	var paint := func(corner: Vector2i, rows: Array) -> void:
		for y: int in rows.size():
			var row: String = rows[y]
			for x: int in row.length():
				if row[x] != " ":
					tiles.set_cell(corner + Vector2i(x, y), 0, Pieces.atlas_cell(row[x]))
	paint.call(Vector2i(-1, -1), ["#".repeat(size.x + 2)])
	paint.call(Vector2i(-1, size.y), ["#".repeat(size.x + 2)])
	for y: int in size.y:
		paint.call(Vector2i(-1, y), ["#"])
		paint.call(Vector2i(size.x, y), ["#"])
	var features := [
		["######"],
		["####"],
		["-----"],
		["--------"],
		["---"],
		[" /#L", "#####"],
		["##", "##"],
		[],
		[]
	]
	var random := RandomNumberGenerator.new()
	random.seed = 18
	for x: int in range(0, size.x - 8, 8):
		for y: int in range(size.y - 4, 2, -4):
			var corner := Vector2i(x + random.randi_range(0, 2), y - random.randi_range(0, 1))
			paint.call(corner, features[random.randi() % features.size()])
	add_child(tiles)
	return tiles
