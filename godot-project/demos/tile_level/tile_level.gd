extends Node2D
## Keeps score, and puts the goat back at the last flag after a fall or a crush.

## Below this height lies only the pit.
const KILL_HEIGHT := 1200.0

var apples := 0
var setbacks := 0
var finished := false

var _seconds := 0.0

@onready var _hero: PlatformerBody2D = %Hero
@onready var _motor: PlatformerMotor2D = %Hero/Motor
@onready var _score: Label = %Score
@onready var _result: Label = %Result
@onready var _finish_panel: Control = %FinishPanel
@onready var _checkpoint := _hero.position
@onready var _apple_count := %Apples.get_child_count()


func _ready() -> void:
	for apple: Area2D in %Apples.get_children():
		apple.body_entered.connect(_eat.bind(apple).unbind(1), CONNECT_ONE_SHOT)
	for flag: Area2D in %Flags.get_children():
		flag.body_entered.connect(_reach.bind(flag).unbind(1), CONNECT_ONE_SHOT)


func _physics_process(delta: float) -> void:
	_seconds += delta
	_score.text = "%d / %d" % [apples, _apple_count]
	if _hero.position.y > KILL_HEIGHT:
		_set_back()


func _set_back() -> void:
	setbacks += 1
	_motor.reset_at(_checkpoint)
	create_tween().tween_property(_hero, ^"modulate", Color.WHITE, 0.6).from(DemoPalette.CORAL)


func _eat(apple: Area2D) -> void:
	apples += 1
	var picture: Node2D = apple.get_node(^"Picture")
	var tween := apple.create_tween()
	tween.tween_property(picture, ^"position:y", -30.0, 0.25)
	tween.parallel().tween_property(picture, ^"modulate:a", 0.0, 0.25)
	tween.tween_callback(apple.queue_free)


func _reach(flag: Area2D) -> void:
	_checkpoint = flag.position
	flag.modulate = DemoPalette.GRASS
	if flag == %Goal:
		finished = true
		_result.text = "%.1f s, with %d of %d apples" % [_seconds, apples, _apple_count]
		_finish_panel.show()
