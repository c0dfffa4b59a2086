class_name DemoPilot
extends Node
## Plays a demo through its input actions, as a person would. The tour and the tests use it.

const NEAR := 6.0
## Steering lets go this many seconds early, so that a body which slides stops on its mark.
const BRAKING := 0.05

## Surefoot's body or the engine's. They share their members but no class, so these go by name.
var body: PhysicsBody2D


func hold(action: StringName, pressed := true) -> void:
	if Input.is_action_pressed(action) == pressed:
		return
	var event := InputEventAction.new()
	event.action = action
	event.pressed = pressed
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func tap(action: StringName) -> void:
	hold(action)
	await wait(2)
	hold(action, false)
	await wait()


func wait(ticks := 1) -> void:
	for tick: int in ticks:
		await get_tree().physics_frame
		await get_tree().process_frame


## Returns false if [param condition] is still false after [param limit] ticks.
func until(condition: Callable, limit := 900) -> bool:
	for tick: int in limit:
		if condition.call():
			return true
		await wait()
	return false


func is_grounded() -> bool:
	return body.call(&"is_on_floor")


## Holds left or right for one tick's progress towards [param x]. Returns true once there.
func steer(x: float) -> bool:
	var velocity: Vector2 = body.get(&"velocity")
	var gap := x - body.global_position.x - velocity.x * BRAKING
	hold(&"move_left", gap < -NEAR)
	hold(&"move_right", gap > NEAR)
	return absf(gap) <= NEAR


func let_go() -> void:
	for action: StringName in [&"move_left", &"move_right", &"move_down", &"jump"]:
		hold(action, false)


func walk_to(x: float) -> void:
	await until(func() -> bool: return steer(x) and is_grounded())
	let_go()


## Makes a full jump towards [param x], and waits for the landing.
func jump_to(x: float) -> void:
	hold(&"jump")
	await wait(2)
	await land_at(x)


func jump() -> void:
	await jump_to(body.global_position.x)


func drop() -> void:
	hold(&"move_down")
	await jump()


func land_at(x: float) -> void:
	await until(
		func() -> bool:
			steer(x)
			return is_grounded()
	)
	let_go()
	await wait()
