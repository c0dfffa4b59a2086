extends Node
## Keeps score, breaks the cracked floor, and brings back whoever falls on spikes.
## Nothing here moves the hero: that is all in hero.tscn, as settings.

var apples := 0
var setbacks := 0
var finished := false

## Where each body comes back.
var _homes: Dictionary[Node2D, Vector2] = {}

@onready var _hero: PlatformerBody2D = %Hero
@onready var _count: Label = %Count
@onready var _finish: Label = %Finish
@onready var _bell: Node2D = %Bell
@onready var _rubble: CPUParticles2D = %Rubble
@onready var _cracked_floor: Node = %CrackedFloor
@onready var _apple_count := %Apples.get_child_count()


func _ready() -> void:
	for body: Node2D in %Crates.get_children() + [_hero]:
		_homes[body] = body.position
	for apple: Area2D in %Apples.get_children():
		apple.body_entered.connect(_eat.bind(apple).unbind(1), CONNECT_ONE_SHOT)
	for lantern: Area2D in %Lanterns.get_children():
		lantern.body_entered.connect(_light.bind(lantern).unbind(1))
	_hero.crushed.connect(_set_back.bind(_hero).unbind(1))
	_hero.get_node(^"Motor/GroundPound").connect(&"slammed", _break_floor)


func _set_back(body: Node2D) -> void:
	if body in _homes:
		setbacks += 1
		var motor: PlatformerMotor2D = body.get_node(^"Motor")
		motor.reset_at(_homes[body])
		body.create_tween().tween_property(body, ^"modulate", Color.WHITE, 0.6).from(Color.RED)


func _eat(apple: Area2D) -> void:
	apples += 1
	_count.text = "%d/%d" % [apples, _apple_count]
	apple.queue_free()


func _light(lantern: Area2D) -> void:
	_homes[_hero] = lantern.position
	var picture: Sprite2D = lantern.get_node(^"Picture")
	var glow: Sprite2D = lantern.get_node(^"Glow")
	picture.frame = 1
	glow.show()


func _break_floor() -> void:
	if is_instance_valid(_cracked_floor) and _hero.get_floor_collider() == _cracked_floor:
		_cracked_floor.queue_free()
		_rubble.restart()


func _ring() -> void:
	finished = true
	_finish.show()
	var swing := _bell.create_tween().set_trans(Tween.TRANS_ELASTIC).set_ease(Tween.EASE_OUT)
	swing.tween_property(_bell, ^"rotation", 0.0, 2.0).from(0.8)
