extends "case.gd"
## The actors of a PlatformerCrowd2D, which run, jump and turn as a herd's bodies do.

const JUMP_TICKS := 100
const HERD := 1000


## A crowd on a level, and the check that its actors really ran.
class Swarm:
	extends PlatformerCrowd2D

	const PACE := 120.0

	var _level: Level
	var _starts := PackedVector2Array()
	var _jumpers: Array[PackedInt64Array] = []
	var _ticks := 0
	var _jumps := 0

	func _init(count: int, level: Level) -> void:
		_level = level
		actor_size = Herd.SIZE
		fall_acceleration = 1300.0
		max_fall_speed = 600.0
		floor_snap_length = 6.0
		turn_at_walls = true
		texture = PlaceholderTexture2D.new()
		_jumpers.resize(JUMP_TICKS)
		var random := RandomNumberGenerator.new()
		random.seed = 1
		for index: int in count:
			var pace := PACE if random.randf() < 0.5 else -PACE
			var id := spawn(level.start(index, count, random.randf()), Vector2(pace, 0))
			_jumpers[random.randi() % JUMP_TICKS].append(id)

	func _physics_process(_delta: float) -> void:
		_jumps += jump(_jumpers[_ticks % JUMP_TICKS], 400.0)
		_ticks += 1

	func look() -> void:
		_starts = get_positions()

	## Empty if, since the last look, the actors have jumped and moved, and kept to their corridors.
	func fault() -> String:
		var positions := get_positions()
		var distance := 0.0
		for index: int in _starts.size():
			distance += absf(positions[index].x - _starts[index].x)
			if not _level.holds(_starts[index], positions[index]):
				return "An actor left its corridor."
		var has_run := distance > 0.5 * PACE * get_count() and _jumps > 0.5 * get_count()
		return "" if has_run else "The actors did not run their course."


func case_actors() -> void:
	var level := await _enter_tiles()
	var samples := Samples.new()
	for is_crowd: bool in turns([false, true]):
		if is_crowd:
			samples.add(true, await _frame_cost(Swarm.new(20 * HERD, level)))
			continue
		var herd := Herd.new(Herd.ENGINE, Herd.Plan.new(HERD), level)
		add_child(herd)
		await ticks(WARM_UP_TICKS)
		var spent := 0
		for _look: int in 6:
			herd.look()
			var started := Time.get_ticks_usec()
			await ticks(10)
			spent += Time.get_ticks_usec() - started
		samples.add(false, 20.0 * spent / 60.0)
		await dismiss(herd)
	report("actors", "20,000 actors on tiles, against 20 times 1,000 bodies", "µs", samples)


func case_actors_scale() -> void:
	var level := await _enter_tiles()
	var samples := Samples.new()
	for count: int in turns([10 * HERD, 100 * HERD]):
		samples.add(count > 10 * HERD, 1000.0 * await _frame_cost(Swarm.new(count, level)) / count)
	report("actors_scale", "An actor among 10,000, then among 100,000", "ns", samples)


## Times `step()` alone, which includes reading the level from the engine on the main thread.
func case_actors_threads() -> void:
	var level := await _enter_tiles()
	var samples := Samples.new()
	for threads: int in turns([1, 2]):
		var swarm := Swarm.new(100 * HERD, level)
		swarm.thread_count = threads
		swarm.auto_step = false
		swarm.hide()
		add_child(swarm)
		swarm.look()
		var spent := 0
		for tick: int in WARM_UP_TICKS + JUMP_TICKS:
			await ticks(1)
			var started := Time.get_ticks_usec()
			swarm.step(1.0 / Engine.physics_ticks_per_second)
			spent += Time.get_ticks_usec() - started if tick >= WARM_UP_TICKS else 0
		samples.add(threads == 2, float(spent) / JUMP_TICKS)
		_dismiss(swarm)
	report("actors_threads", "A step of 100,000 actors", "µs", samples)


## The growth of the process, which includes the list of jumpers and all copies of what is drawn.
func case_actors_memory() -> void:
	if OS.get_name() != "Linux":
		report("actors_memory", "Each of 100,000 actors", "B", Samples.new())
		return
	var level := await _enter_tiles()
	var before := resident_bytes()
	var swarm := Swarm.new(100 * HERD, level)
	add_child(swarm)
	await ticks(2 * JUMP_TICKS)
	var samples := Samples.new()
	samples.add(true, float(resident_bytes() - before) / swarm.get_count())
	report("actors_memory", "Each of 100,000 actors", "B", samples)
	swarm.look()
	await ticks(JUMP_TICKS)
	_dismiss(swarm)


func _enter_tiles() -> Level:
	var level := Level.new()
	level.lay_tiles()
	level.add_lifts(4)
	return await enter(level)


## One round: the mean frame, in microseconds.
func _frame_cost(swarm: Swarm) -> float:
	add_child(swarm)
	await ticks(WARM_UP_TICKS)
	swarm.look()
	var started := Time.get_ticks_usec()
	await ticks(JUMP_TICKS)
	var spent := Time.get_ticks_usec() - started
	_dismiss(swarm)
	return float(spent) / JUMP_TICKS


func _dismiss(swarm: Swarm) -> void:
	var fault := swarm.fault()
	require(fault.is_empty(), fault)
	swarm.free()
