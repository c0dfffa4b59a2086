extends SceneTree
## Runs one benchmark in the editor binary. An exported game starts from main.tscn instead.
##
##     godot --headless --fixed-fps 60 --path godot-project -s res://bench/run.gd -- CASE [OPTIONS]
##
## With no case it lists the cases and the options.

const Main := preload("main.gd")


func _initialize() -> void:
	root.add_child(Main.new())
