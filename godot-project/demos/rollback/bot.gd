class_name DemoBot
extends RefCounted
## Presses a fighter's buttons: it roams, chases, and tries to get back when it is off the stage.

const STAGE_LEFT := 340.0
const STAGE_RIGHT := 940.0

var _random := RandomNumberGenerator.new()
var _buttons := 0
var _ticks_left := 0


func _init(bot_seed: int) -> void:
	_random.seed = bot_seed


func buttons(me: DemoFighter, rival: DemoFighter) -> int:
	_ticks_left -= 1
	if _ticks_left <= 0:
		_ticks_left = _random.randi_range(6, 24)
		_buttons = _decide(me.position, rival.position)
	return _buttons


func _decide(here: Vector2, there: Vector2) -> int:
	# A jump needs a fresh press, so the button is let go between two.
	var jump := 0 if _buttons & DemoFighter.Buttons.JUMP else DemoFighter.Buttons.JUMP
	if here.x < STAGE_LEFT or here.x > STAGE_RIGHT:
		return _towards(here.x, (STAGE_LEFT + STAGE_RIGHT) / 2.0) | jump
	var goal := there.x if _random.randf() < 0.4 else _random.randf_range(STAGE_LEFT, STAGE_RIGHT)
	var pressed := _towards(here.x, goal) if _random.randf() < 0.8 else 0
	var roll := _random.randf()
	if roll < 0.45:
		pressed |= jump
	elif roll < 0.6:
		pressed |= jump | DemoFighter.Buttons.DOWN
	elif roll < 0.8 and here.distance_to(there) < 160.0:
		pressed |= DemoFighter.Buttons.DASH
	return pressed


func _towards(x: float, goal: float) -> int:
	return DemoFighter.Buttons.RIGHT if goal > x else DemoFighter.Buttons.LEFT
