extends "res://tests/runner.gd"
## Runs the samples, which the real run does not find.


func _files() -> PackedStringArray:
	return ["res://tests/harness/support/samples.gd"]
