extends Node3D
## Hop across the clouds and gather the apples. A fall leads back to the last still footing.

const CAMERA_OFFSET := Vector3(1.5, 4.4, 10.5)
const LOWEST := -8.0

var gathered := 0

@onready var _hopper: DemoHopper = %Hopper
@onready var _camera: Camera3D = %Camera
@onready var _apples: Node3D = %Apples
@onready var _score: Label = %Score
@onready var _total := _apples.get_child_count()
@onready var _checkpoint := _hopper.position


func _ready() -> void:
	_camera.position = _hopper.position + CAMERA_OFFSET
	_hopper.floor_entered.connect(_on_landing)
	for apple: Area3D in _apples.get_children():
		apple.body_entered.connect(_gather.bind(apple).unbind(1), CONNECT_ONE_SHOT)
	_show_score()


func _physics_process(delta: float) -> void:
	if _hopper.position.y < LOWEST:
		_hopper.position = _checkpoint
		_hopper.velocity = Vector3.ZERO
	var follow := 1.0 - exp(-4.0 * delta)
	_camera.position = _camera.position.lerp(_hopper.position + CAMERA_OFFSET, follow)
	for apple: Area3D in _apples.get_children():
		apple.rotate_y(2.0 * delta)


func _on_landing(_speed: float) -> void:
	var ground := _hopper.get_floor_collider() as Node3D
	var cloud := ground as DemoCloud
	if ground and (cloud == null or cloud.travel == Vector3.ZERO):
		_checkpoint = ground.position + Vector3.UP * 0.5


func _gather(apple: Area3D) -> void:
	apple.queue_free()
	gathered += 1
	_show_score()


func _show_score() -> void:
	_score.text = "All gathered!" if gathered == _total else "Apples %d / %d" % [gathered, _total]
