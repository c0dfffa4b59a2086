extends "res://tests/support/test_case.gd"
## A panic is only an error message on a desktop, but it ends a game on the web.

const SecondGodot := preload("res://tests/support/second_godot.gd")


func test_no_misuse_of_any_class_panics() -> void:
	var run := SecondGodot.run_script("res://tests/robustness/support/misuse.gd")
	for panic in run.lines_after("PANIC: "):
		check(false, panic)
	check_equal(run.exit_code, 0, "the exit code")
	check_equal(run.lines_after("SCRIPT ERROR: "), PackedStringArray(), "what it failed to call")
	var calls := run.lines_after("CALLS: ")
	check(calls.size() == 1 and int(calls[0]) > 5000, "it made too few calls: %s" % calls)
