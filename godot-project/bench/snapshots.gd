extends "case.gd"
## What rollback pays for each body, as called from GDScript.

const BODIES := 1000
const TICKS_ROLLED_BACK := 8


func case_snapshots() -> void:
	var level := Level.new()
	level.lay_tiles()
	await enter(level)
	var saving := Samples.new()
	var restoring := Samples.new()
	var sizes := Samples.new()
	for _round: int in rounds:
		var herd := Herd.new(Herd.SUREFOOT, Herd.Plan.new(BODIES), level)
		add_child(herd)
		await ticks(WARM_UP_TICKS * 2)
		var bodies: Array[PlatformerBody2D] = []
		bodies.assign(herd.bodies)
		var snapshots: Array[PackedByteArray] = []
		snapshots.resize(BODIES)
		var positions := _positions(bodies)

		var started := Time.get_ticks_usec()
		for index: int in BODIES:
			snapshots[index] = bodies[index].get_snapshot()
		saving.add(true, float(Time.get_ticks_usec() - started) / BODIES)

		await ticks(TICKS_ROLLED_BACK)
		herd.look()
		require(_positions(bodies) != positions, "The bodies did not move after the snapshot.")
		started = Time.get_ticks_usec()
		for index: int in BODIES:
			bodies[index].restore_snapshot(snapshots[index])
		restoring.add(true, float(Time.get_ticks_usec() - started) / BODIES)
		require(_positions(bodies) == positions, "The bodies were not put back.")

		var largest := 0
		for snapshot: PackedByteArray in snapshots:
			largest = maxi(largest, snapshot.size())
		sizes.add(true, largest)
		await dismiss(herd)
	report("snapshots", "`get_snapshot()`", "µs", saving)
	report("snapshots", "`restore_snapshot()`", "µs", restoring)
	report("snapshots", "Largest snapshot of the 1,000", "B", sizes)


func _positions(bodies: Array[PlatformerBody2D]) -> PackedVector2Array:
	var positions := PackedVector2Array()
	for body: PlatformerBody2D in bodies:
		positions.append(body.position)
	return positions
