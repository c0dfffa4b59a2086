class_name DemoGoat
extends Node2D
## Animates the goat from its parent's motion. It only looks at the body, and never moves it.

## Radians of leg swing for each pixel run.
const STRIDE := 0.085
const HARD_LANDING := 250.0
## The figure is drawn at this size, and with its nose on the side of the body's box.
const SIZE := 0.85
const NOSE := 21.0
const HALF_WIDTH := 14.0
## Where the legs point in a leap, hind and fore in turn.
const LEAP: Array[float] = [0.55, -0.6, 0.75, -0.85]

@export var scarf_color := DemoPalette.CORAL
@export_enum("Left:-1", "Right:1") var facing := 1

var _stride := 0.0
var _breath := 0.0
var _squash := 0.0
var _fall_speed := 0.0

@onready var _body := get_parent() as PhysicsBody2D
@onready var _figure: Node2D = %Figure
@onready var _legs: Node2D = %Legs
@onready var _torso: Node2D = %Torso
@onready var _head: Node2D = %Head
@onready var _scarf: Node2D = %Scarf
@onready var _dust: CPUParticles2D = %Dust


func _ready() -> void:
	_scarf.modulate = scarf_color


func _process(delta: float) -> void:
	# By name, since the playground also puts the goat on the engine's own body.
	var velocity: Vector2 = _body.get(&"velocity") if _body else Vector2.ZERO
	var grounded: bool = _body == null or _body.call(&"is_on_floor")
	var running := absf(velocity.x) > 10.0
	if running:
		facing = 1 if velocity.x > 0.0 else -1
	if grounded and _fall_speed > HARD_LANDING:
		_squash = minf(_fall_speed / 2400.0, 0.3)
		_dust.restart()
	_fall_speed = 0.0 if grounded else velocity.y
	_stride += absf(velocity.x) * STRIDE * delta
	_breath += delta * 3.0

	var blend := 1.0 - exp(-16.0 * delta)
	_squash = lerpf(_squash, 0.0 if grounded else -minf(absf(velocity.y) / 5000.0, 0.14), blend)
	_figure.scale = Vector2(facing * (1.0 + _squash), 1.0 - _squash) * SIZE
	_figure.position.x = facing * HALF_WIDTH - NOSE * _figure.scale.x
	_torso.position.y = -absf(sin(_stride)) * 2.0 if grounded and running else sin(_breath) * 0.6
	_head.rotation = lerpf(_head.rotation, clampf(velocity.y / 2500.0, -0.25, 0.25), blend)
	for index: int in LEAP.size():
		var leg: Node2D = _legs.get_child(index)
		var swing := sin(_stride + index * PI / 2.0) * 0.9 if running else 0.0
		leg.rotation = lerpf(
			leg.rotation, swing if grounded else LEAP[index], minf(2.0 * blend, 1.0)
		)
