extends Node
## The base of every test file. Each test runs on a fresh instance, which is in the tree and is
## freed afterwards with all its children.
##
## A test with parameters runs once for each combination of their values. The values of a parameter
## `speed` are listed in a constant `EACH_SPEED`, in the test's script or one that it extends.
##
## A test fails if a check fails, if it checks nothing, logs a message that it did not expect, leaks
## a node or outlasts `tick_limit`. The runner restores tick rate, time scale, pause, physics
## interpolation and pressed actions.
##
## A check in a set-up helper can fail a test, but does not count as the test checking something.
## Those count that are made by the test method, a lambda in its file, or a `check*` or `_check*`
## helper that either calls.

signal deferred_call_ran

## As close as single-precision node positions can be expected to come, near the origin.
const EXACT := 0.001
const MAX_LISTED_FAULTS := 3

## A long test raises this before it waits.
var tick_limit := 5000

var test_faults := PackedStringArray()
var test_finished := false
var has_asserted := false
var expected_messages: Array[Dictionary] = []


class Ticker:
	extends Node
	var action: Callable

	func _physics_process(delta: float) -> void:
		action.call(delta)


class FrameTicker:
	extends Node
	var action: Callable

	func _process(delta: float) -> void:
		action.call(delta)


## Called by the runner.
func start_test(method: String, arguments: Array) -> void:
	await callv(method, arguments)
	test_finished = true


## Records `fault` unless `holds`. The test goes on either way; the result lets it stop early.
func check(holds: bool, fault: String) -> bool:
	_note_assertion()
	return _record_fault(holds, fault)


func check_equal(got: Variant, want: Variant, what: String) -> bool:
	var comparable := typeof(got) == typeof(want) or (_is_number(got) and _is_number(want))
	comparable = comparable or got == null or want == null or (_is_text(got) and _is_text(want))
	if comparable and got == want:
		return check(true, "")
	return check(false, "%s is %s, not %s" % [what, got, want])


## Compares two numbers, or two vectors by their distance.
func check_near(got: Variant, want: Variant, what: String, within := EXACT) -> bool:
	var distance: float = absf(got - want) if _is_number(got) else got.distance_to(want)
	if distance <= within:
		return check(true, "")
	return check(false, "%s is %s, not within %s of %s" % [what, got, within, want])


func check_between(got: float, low: float, high: float, what: String) -> bool:
	if got >= low and got <= high:
		return check(true, "")
	return check(false, "%s is %s, not between %s and %s" % [what, got, low, high])


## Demands that `setting` takes `good`, and then refuses `bad` with one error that names it.
func check_refuses(object: Object, setting: String, good: Variant, bad: Variant) -> void:
	expect_error(setting + " is")
	object.set(setting, good)
	object.set(setting, bad)
	check_equal(object.get(setting), good, setting)


## Demands exactly one error that holds `text`, at any time in this test. Call it twice for two.
func expect_error(text: String) -> void:
	_note_assertion()
	expected_messages.append({"kind": "error", "text": text})


func expect_warning(text: String) -> void:
	_note_assertion()
	expected_messages.append({"kind": "warning", "text": text})


## Like `expect_error`, but a warning does as well.
func expect_message(text: String) -> void:
	_note_assertion()
	expected_messages.append({"kind": "message", "text": text})


## Resumes at the end of a physics tick, after its nodes, tweens and deferred calls.
func ticks(count := 1) -> void:
	for i in count:
		await get_tree().physics_frame
	await _end_of_pass(true)


## Resumes at the end of an idle frame, when the scene is as it would be drawn.
func frames(count := 1) -> void:
	for i in count:
		await get_tree().process_frame
	await _end_of_pass(false)


## Waits for as many ticks as make up `duration` at the current tick rate.
func seconds(duration: float) -> void:
	await ticks(roundi(duration * Engine.physics_ticks_per_second))


## Waits tick by tick until `condition` returns true, and fails if that takes over `limit` ticks.
func until(condition: Callable, what: String, limit := 600) -> bool:
	# Once this has waited, the stack no longer shows who called it.
	_note_assertion()
	for i in limit:
		if condition.call():
			return true
		await ticks()
	return _record_fault(condition.call(), "waited %d ticks for %s" % [limit, what])


## Calls `action(delta)` from the `_physics_process` of a new last child. Free it to stop.
func each_tick(action: Callable) -> Node:
	var ticker := Ticker.new()
	ticker.action = action
	add_child(ticker)
	return ticker


## Calls `action(delta)` from the `_process` of a new last child. Free it to stop.
func each_frame(action: Callable) -> Node:
	var ticker := FrameTicker.new()
	ticker.action = action
	add_child(ticker)
	return ticker


## Returns an array that gains one entry at each emission: the array of the signal's arguments.
func record(emitted: Signal) -> Array:
	var emissions := []
	emitted.connect(func(...arguments: Array) -> void: emissions.append(arguments))
	return emissions


func _end_of_pass(physics: bool) -> void:
	# Timers fire just before tweens, and deferred calls run just after. Deferring again and again
	# puts the test behind everything else that uses this trick.
	await get_tree().create_timer(0.0, true, physics).timeout
	for i in 3:
		deferred_call_ran.emit.call_deferred()
		await deferred_call_ran


func _record_fault(holds: bool, fault: String) -> bool:
	if not holds and test_faults.size() < MAX_LISTED_FAULTS:
		test_faults.append(fault + _caller())
	return holds


func _note_assertion() -> void:
	if has_asserted:
		return
	var frames_up := get_stack()
	var base: String = frames_up[0].source
	for frame: Dictionary in frames_up:
		var function: String = frame.function
		if frame.source != base and not function.trim_prefix("_").begins_with("check"):
			var is_lambda := function == "<anonymous lambda>"
			var is_own_file: bool = frame.source == get_script().resource_path
			has_asserted = function.begins_with("test_") or (is_lambda and is_own_file)
			return
	# A check helper that has waited has no caller on the stack.
	has_asserted = true


func _caller() -> String:
	for frame: Dictionary in get_stack():
		if not "/support/" in frame.source:
			return " (%s:%d)" % [frame.source.get_file(), frame.line]
	return ""


func _is_number(value: Variant) -> bool:
	return value is float or value is int


func _is_text(value: Variant) -> bool:
	return value is String or value is StringName
