class_name DemoFighter
extends PlatformerBody2D
## A player that moves only when it is stepped, and only by the buttons that it is given.

## One tick's input is a mask of these, so it would cross a network as one byte.
enum Buttons { LEFT = 1, RIGHT = 2, DOWN = 4, JUMP = 8, DASH = 16 }

const KILL_HEIGHT := 860.0
const HIT_REACH := Vector2(48.0, 30.0)
const HIT_VELOCITY := Vector2(520.0, -460.0)
const HIT_STUN := 0.35

var falls := 0

@onready var motor: PlatformerMotor2D = $Motor
@onready var _spawn := Vector2(position.x, 200.0)


func step(buttons: int, delta: float) -> void:
	motor.move_input = signi(buttons & Buttons.RIGHT) - signi(buttons & Buttons.LEFT)
	motor.down_held = buttons & Buttons.DOWN != 0
	motor.jump_held = buttons & Buttons.JUMP != 0
	motor.dash_held = buttons & Buttons.DASH != 0
	motor.step(delta)
	if position.y > KILL_HEIGHT:
		falls += 1
		position = _spawn
		motor.launch(Vector2.ZERO)


## A dash into the rival throws it.
func hit(rival: DemoFighter) -> void:
	var facing := float(motor.get_facing())
	var offset := rival.position - position
	var ahead := offset.x * facing
	var in_reach := ahead > 0.0 and ahead < HIT_REACH.x and absf(offset.y) < HIT_REACH.y
	if in_reach and motor.get_state() == PlatformerMotor2D.STATE_DASH:
		rival.motor.launch(HIT_VELOCITY * Vector2(facing, 1.0), HIT_STUN)


## Everything that a step can change: the body, the motor and the game's own state.
func save() -> Array[PackedByteArray]:
	return [get_snapshot(), motor.get_snapshot(), var_to_bytes(falls)]


func restore(saved: Array[PackedByteArray]) -> void:
	restore_snapshot(saved[0])
	motor.restore_snapshot(saved[1])
	falls = bytes_to_var(saved[2])
