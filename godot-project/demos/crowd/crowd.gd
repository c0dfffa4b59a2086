extends Node2D
## Up to 100,000 beetles with no nodes. They walk, hop and drop, and the hero tosses those it meets.

const FIRST_COUNT := 3000
## Each beetle gets a chance to hop or drop once in this many ticks.
const TURN_TICKS := 240
const TOSS_SPEED := 620.0
const READOUT_SECONDS := 0.25

var _ids := PackedInt64Array()
var _ticks := 0
var _steps := 0
var _step_time := 0
var _frames := 0
var _readout_started := Time.get_ticks_usec()

@onready var _beetles: PlatformerCrowd2D = %Beetles
@onready var _terraces: DemoTerraces = %Terraces
@onready var _hero: PlatformerBody2D = %Hero
@onready var _camera: Camera2D = %Camera
@onready var _count: DemoSetting = %Count
@onready var _readout: Label = %Readout


func _ready() -> void:
	_beetles.watch(_hero)
	_beetles.actor_entered.connect(_on_beetle_met)
	_count.changed.connect(_set_count)
	_count.slider.value = FIRST_COUNT


## The demo calls step() itself only to time it.
func _physics_process(delta: float) -> void:
	_ticks += 1
	_beetles.jump(_turn(_ticks), randf_range(300.0, 700.0))
	_beetles.drop_through(_turn(_ticks + (TURN_TICKS >> 1)).slice(0, _ids.size() >> 10))
	var started := Time.get_ticks_usec()
	_beetles.step(delta)
	_step_time += Time.get_ticks_usec() - started
	_steps += 1
	_move_camera(delta)


func _process(_delta: float) -> void:
	_frames += 1
	var elapsed := Time.get_ticks_usec() - _readout_started
	if elapsed < READOUT_SECONDS * 1e6 or _steps == 0:
		return
	var times := [elapsed / 1000.0 / _frames, _step_time / 1000.0 / _steps]
	_readout.text = "A frame takes %.1f ms\nTheir step takes %.2f ms" % times
	_readout_started += elapsed
	_frames = 0
	_steps = 0
	_step_time = 0


func _set_count(count: float) -> void:
	for id: int in _ids.slice(int(count)):
		_beetles.despawn(id)
	for _beetle: int in int(count) - _ids.size():
		var speed := randf_range(40.0, 130.0) * (1.0 if randi() % 2 else -1.0)
		var id := _beetles.spawn(_terraces.random_spot(), Vector2(speed, 0))
		_beetles.set_actor_frame(id, randi() % (_beetles.hframes * _beetles.vframes))
	_ids = _beetles.get_ids()


## The beetles whose turn it is in this tick.
func _turn(tick: int) -> PackedInt64Array:
	var share := ceili(float(_ids.size()) / TURN_TICKS)
	return _ids.slice(tick % TURN_TICKS * share, (tick % TURN_TICKS + 1) * share)


func _on_beetle_met(id: int, _node: CollisionObject2D) -> void:
	_beetles.jump([id], TOSS_SPEED)


func _move_camera(delta: float) -> void:
	var whole := _terraces.bounds()
	var shows_all := Input.is_action_pressed(&"move_up")
	var zoom := get_viewport_rect().size.x / whole.size.x if shows_all else 1.0
	var weight := minf(8.0 * delta, 1.0)
	_camera.zoom = _camera.zoom.lerp(Vector2(zoom, zoom), weight)
	var half := get_viewport_rect().size / _camera.zoom / 2.0
	var wanted := _camera.position.lerp(_hero.position, weight)
	_camera.position = wanted.max(whole.position + half).min(whole.end - half)
