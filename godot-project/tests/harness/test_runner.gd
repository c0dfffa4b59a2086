extends "res://tests/support/test_case.gd"
## The runner's count and its "asserts nothing" guard, tried on support/samples.gd.

const SecondGodot := preload("res://tests/support/second_godot.gd")


func test_counts_methods_and_sees_through_set_up() -> void:
	var run := SecondGodot.run_script("res://tests/harness/support/sample_runner.gd")
	var failed := [
		"test_only_sets_up",
		"test_only_sets_up_and_waits",
		"test_one_row_fails(2)",
	]
	check_equal(Array(run.lines_after("FAIL harness/support/samples.gd::")), failed, "the failures")
	check_equal(run.lines_after("     asserts nothing").size(), 2, "the tests that assert nothing")
	check("\n5 passed, 3 failed" in run.output, "another summary in:\n" + run.output)
