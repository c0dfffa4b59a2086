extends Node2D
## An endless climb. The camera only goes up, and a fall out of view ends the run.

const Tower := preload("res://demos/climber/tower.gd")
const PIXELS_PER_METRE := 40.0
const HALF_VIEW := 360.0
## How far below the view the goat may fall.
const GRACE := 80.0
## Night falls over this many pixels of climbing.
const DUSK_HEIGHT := 4000.0
const NIGHT := Color(0.38, 0.42, 0.72)

var metres := 0
var best := 0

@onready var _hero: PlatformerBody2D = %Hero
@onready var _backdrop: Node2D = %Backdrop
@onready var _tower: Tower = %Tower
@onready var _camera: Camera2D = %Camera
@onready var _height: Label = %Height
@onready var _best: Label = %Best
@onready var _start := _hero.position


func _ready() -> void:
	_start_run()


func _physics_process(_delta: float) -> void:
	_camera.position.y = minf(_camera.position.y, _hero.position.y - GRACE)
	if _hero.position.y > _bottom():
		_start_run()
	_tower.cover(_camera.position.y - 2.0 * HALF_VIEW, _bottom())
	var dusk := minf((HALF_VIEW - _camera.position.y) / DUSK_HEIGHT, 1.0)
	_backdrop.modulate = Color.WHITE.lerp(NIGHT, dusk)
	metres = maxi(metres, int((_start.y - _hero.position.y) / PIXELS_PER_METRE))
	best = maxi(best, metres)
	_height.text = "%d m" % metres
	_best.text = "Best %d m" % best


func _bottom() -> float:
	return _camera.position.y + HALF_VIEW + GRACE


func _start_run() -> void:
	metres = 0
	_hero.position = _start
	_hero.velocity = Vector2.ZERO
	_camera.position.y = HALF_VIEW
	_camera.reset_smoothing()
	_tower.start_at(_start)
