extends CharacterBody2D
## The script of the bodies under test: run, fall, move.
##
## The level builder swaps the first line for the class that it tests, as a migrating game would.
## Directions are the level's own, where up is negative y however the level is turned in the world.

## Sideways speed, written into the velocity on every tick. NAN leaves the velocity alone.
var run := 0.0
var gravity := 0.0
## Called on every tick, just before and just after the move.
var before_move := Callable()
var after_move := Callable()
## From the level's directions to the world's.
var turn := Transform2D.IDENTITY

## `velocity` in the level's directions.
var pace: Vector2:
	get:
		return turn.basis_xform_inv(velocity)
	set(value):
		velocity = turn.basis_xform(value)


func _physics_process(delta: float) -> void:
	pace = Vector2(pace.x if is_nan(run) else run, pace.y + gravity * delta)
	if before_move.is_valid():
		before_move.call()
	move_and_slide()
	if after_move.is_valid():
		after_move.call()
