extends Node2D
## Feeds the players' buttons to the session, and shows how it is doing. The loop is in session.gd.

const ReplayChart := preload("res://demos/rollback/replay_chart.gd")
## In the order of the bits of [enum DemoFighter.Buttons].
const LOCAL: Array[StringName] = [&"move_left", &"move_right", &"move_down", &"jump", &"dash"]
const REMOTE: Array[StringName] = [
	&"rival_left", &"rival_right", &"rival_down", &"rival_jump", &"rival_dash"
]
const HASH_DIGITS := 12

var session: DemoSession

## Plays the remote fighter until a person presses one of its buttons.
var _bot := DemoBot.new(1)

@onready var arena: DemoArena = %Arena
## In a viewport, and so a physics world, of its own.
@onready var undelayed: DemoArena = %Undelayed
@onready var _delay: DemoSetting = %Delay
@onready var _ghost: DemoGoat = %Ghost
@onready var _chart: ReplayChart = %Chart
@onready var _rewind_tint: Control = %RewindTint
@onready var _score: Label = %Score
@onready var _arena_hash: Label = %ArenaHash
@onready var _reference_hash: Label = %ReferenceHash
@onready var _verdict: Label = %Verdict


func _ready() -> void:
	session = DemoSession.new(arena, undelayed)
	_delay.slider.value = 8


func _physics_process(_delta: float) -> void:
	session.delay = int(_delay.slider.value)
	_rewind_tint.visible = Input.is_action_pressed(&"rewind")
	if _rewind_tint.visible:
		session.rewind()
		return
	var remote_buttons := _read(REMOTE)
	if remote_buttons != 0:
		_bot = null
	elif _bot:
		remote_buttons = _bot.buttons(undelayed.remote, undelayed.local)
	session.advance(_read(LOCAL), remote_buttons)
	_chart.add(session.replayed / _delay.high)


func _process(_delta: float) -> void:
	_ghost.position = undelayed.remote.position
	_ghost.facing = undelayed.remote.motor.get_facing()
	_ghost.visible = _ghost.position.distance_to(arena.remote.position) > 2.0
	_score.text = "%d : %d" % [arena.remote.falls, arena.local.falls]
	_arena_hash.text = session.arena_hash.left(HASH_DIGITS)
	_reference_hash.text = session.reference_hash.left(HASH_DIGITS)
	if session.mismatches == 0:
		_verdict.text = "Equal on all %d ticks" % session.compared
	else:
		_verdict.text = "Different on %d ticks" % session.mismatches
	_verdict.modulate = DemoPalette.GRASS if session.mismatches == 0 else DemoPalette.CORAL


func _read(actions: Array[StringName]) -> int:
	var buttons := 0
	for bit: int in actions.size():
		# A tap that began and ended between two ticks counts too.
		if Input.is_action_pressed(actions[bit]) or Input.is_action_just_pressed(actions[bit]):
			buttons |= 1 << bit
	return buttons
