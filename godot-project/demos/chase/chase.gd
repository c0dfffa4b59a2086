extends Node2D
## A game of tag against three goats with different abilities. Each draws the route that it means to
## take, and one that catches the player goes back to its start.

const TAG_DISTANCE := 26.0

var tags := 0

var _seconds := 0.0
var _best := 0.0

@onready var _hero: PlatformerBody2D = %Hero
@onready var _score: Label = %Score


func _ready() -> void:
	for chaser: DemoChaser in %Chasers.get_children():
		chaser.agent.target_node = _hero


func _physics_process(delta: float) -> void:
	_seconds += delta
	_best = maxf(_best, _seconds)
	_score.text = "Free for %.1f s, best %.1f s" % [_seconds, _best]
	for chaser: DemoChaser in %Chasers.get_children():
		if chaser.global_position.distance_to(_hero.global_position) < TAG_DISTANCE:
			tags += 1
			chaser.go_home()
			_hurt()


func _hurt() -> void:
	_seconds = 0.0
	create_tween().tween_property(_hero, ^"modulate", Color.WHITE, 0.6).from(DemoPalette.CORAL)


func _on_thorns_touched(body: Node2D) -> void:
	var motor: PlatformerMotor2D = body.get_node(^"Motor")
	motor.launch(Vector2(_hero.velocity.x, -520.0))
	_hurt()
