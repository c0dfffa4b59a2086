extends "res://tests/support/test_case.gd"
## Tests for the runner to judge. The first three must fail.

const EACH_ROW := [1, 2, 3]


func test_only_sets_up() -> void:
	_set_up()


func test_only_sets_up_and_waits() -> void:
	await _set_up_slowly()


func test_one_row_fails(row: int) -> void:
	check(row != 2, "the second row")


func test_every_row_passes(row: int) -> void:
	check_between(row, 1, 3, "the row")


func test_checks_after_set_up() -> void:
	await _set_up_slowly()
	check(is_inside_tree(), "outside the tree")


func test_checks_in_a_helper_that_waits() -> void:
	await _check_later()


func test_checks_in_a_lambda() -> void:
	each_tick(func(delta: float) -> void: check(delta > 0.0, "no time passed"))
	await ticks(2)


func test_waits_for_a_condition() -> void:
	await until(is_inside_tree, "the tree")


func _set_up() -> void:
	check_equal(get_child_count(), 0, "the children")


func _set_up_slowly() -> void:
	var start := Engine.get_physics_frames()
	await until(func() -> bool: return Engine.get_physics_frames() > start + 2, "three ticks")
	_set_up()


func _check_later() -> void:
	await ticks()
	check(is_inside_tree(), "outside the tree")
