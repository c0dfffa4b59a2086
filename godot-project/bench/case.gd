extends Node2D
## What the suites share. Each of their `case_*` methods is a benchmark, run in its own process.

const Herd := preload("herd.gd")
const Level := preload("level.gd")
const WARM_UP_TICKS := 15
const STATUS := "/proc/self/status"

var rounds := 5
var classes: Array[String] = [Herd.ENGINE, Herd.SUREFOOT]
var prints_json := false
var has_failed := false


## One figure for each round and side. The first side is the baseline, and the second the subject.
class Samples:
	var sides: Array[PackedFloat64Array] = [PackedFloat64Array(), PackedFloat64Array()]

	func add(is_subject: bool, value: float) -> void:
		sides[int(is_subject)].append(value)


static func median(values: PackedFloat64Array) -> float:
	var sorted := values.duplicate()
	sorted.sort()
	return (sorted[(sorted.size() - 1) >> 1] + sorted[sorted.size() >> 1]) / 2.0


## The sides of every round, in the order A B, B A, A B, so that drift favours neither.
func turns(sides: Array) -> Array:
	var order := sides.duplicate()
	var all := []
	for _round: int in rounds:
		all.append_array(order)
		order.reverse()
	return all


func ticks(count: int) -> void:
	var tick := get_tree().physics_frame
	for _tick: int in count:
		await tick


## Adds a level, and waits until the engine has built its tiles.
func enter(level: Level) -> Level:
	add_child(level)
	await ticks(2)
	return level


## Checks that the bodies did their part, and frees them.
func dismiss(herd: Herd) -> void:
	var fault := herd.fault()
	require(fault.is_empty(), fault)
	herd.free()
	await ticks(2)


func require(condition: bool, fault: String) -> void:
	if not condition:
		has_failed = true
		push_error(fault)


## Prints the median of each side that ran. `table` is a marker's name in docs/performance.md.
func report(table: String, title: String, unit: String, samples: Samples) -> void:
	var row := {"table": table, "title": title, "unit": unit}
	var figures := PackedStringArray()
	for side: int in 2:
		if samples.sides[side]:
			row[["baseline", "subject"][side]] = median(samples.sides[side])
			figures.append("%.2f %s" % [median(samples.sides[side]), unit])
	if prints_json:
		print("RESULT ", JSON.stringify(row))
	elif figures.size() == 2:
		var ratio := median(samples.sides[0]) / median(samples.sides[1])
		# Times are ratios of speed, but growth is a ratio of cost.
		ratio = 1.0 / ratio if table.ends_with("scale") else ratio
		print("%s: %s, ratio %.2f" % [title, " against ".join(figures), ratio])
	else:
		print("%s: %s" % [title, "".join(figures)])


## Anonymous pages only: the others are program code, which is paged in as it is first run.
func resident_bytes() -> int:
	var status := FileAccess.open(STATUS, FileAccess.READ)
	while status and not status.eof_reached():
		var line := status.get_line()
		if line.begins_with("RssAnon:"):
			return line.to_int() * 1024
	require(false, "Could not read RssAnon from %s." % STATUS)
	return 0
