extends PlatformerBody3D
## The script of the 3D bodies under test: run, fall, move.

## A project setting of the tests' own. Games differ in whether gravity acts on the floor.
const GRAVITY_ON_FLOOR := "tests/gravity_on_floor"
const MOVES_PER_TICK := "tests/moves_per_tick"

## Level speed, written into the velocity on every tick.
var run := Vector3.ZERO
var gravity := 20.0
## How fast the body's time runs beside the engine's, and into how many moves it splits a tick.
var pace := 1.0
var moves_per_tick: int = ProjectSettings.get_setting(MOVES_PER_TICK, 1)
## Called on every tick, just before and just after the move.
var before_move := Callable()
var after_move := Callable()
## The number of moves that ended against a wall or a ceiling, and on the floor.
var bumps := 0
var floor_ticks := 0


func _physics_process(delta: float) -> void:
	velocity = Vector3(run.x, velocity.y, run.z)
	var presses: bool = ProjectSettings.get_setting(GRAVITY_ON_FLOOR, false)
	if not is_on_floor() or (presses and velocity.dot(up_direction) <= 0.0):
		velocity += -up_direction * gravity * delta * pace
	if before_move.is_valid():
		before_move.call()
	for i in moves_per_tick:
		if i > 0 and is_on_wall():
			# The wall has taken the run out of the velocity.
			velocity = Vector3(run.x, velocity.y, run.z)
		move_and_resolve(delta * pace / moves_per_tick)
	bumps += int(is_on_wall() or is_on_ceiling())
	floor_ticks += int(is_on_floor())
	if after_move.is_valid():
		after_move.call()
