@tool
class_name DemoCloud
extends OneWayPlatform3D
## A one-way platform that dresses itself as a cloud of its size, and may drift to and fro.

const PUFF_SPACING := 0.6

## How far it drifts from where it was placed.
@export var travel := Vector3.ZERO
## Seconds for the way there and back.
@export_range(1.0, 20.0, 0.1, "suffix:s") var period := 6.0

var _time := 0.0

@onready var _home := position


func _ready() -> void:
	var material := StandardMaterial3D.new()
	material.albedo_color = DemoPalette.CREAM.lerp(DemoPalette.SKY, 0.7 if travel else 0.0)
	material.diffuse_mode = BaseMaterial3D.DIFFUSE_LAMBERT_WRAP
	material.specular_mode = BaseMaterial3D.SPECULAR_DISABLED
	var slab := BoxMesh.new()
	slab.size = size - Vector3(0.3, 0.0, 0.3)
	slab.material = material
	_add_mesh(slab, Vector3.ZERO, Vector3.ONE)
	var puff := SphereMesh.new()
	puff.radial_segments = 16
	puff.rings = 8
	puff.material = material
	_add_puffs(puff)
	set_physics_process(travel != Vector3.ZERO and not Engine.is_editor_hint())


func _physics_process(delta: float) -> void:
	_time += delta
	position = _home + travel * (1.0 - cos(_time / period * TAU)) / 2.0


func _add_puffs(puff: Mesh) -> void:
	var dice := RandomNumberGenerator.new()
	dice.seed = hash(name)
	var half := Vector3(size.x - 0.4, 0.0, size.z - 0.4) / 2.0
	var corners: Array[Vector3] = [half, half * Vector3(-1, 0, 1), -half, half * Vector3(1, 0, -1)]
	for side: int in corners.size():
		var count := maxi(1, roundi(corners[side - 1].distance_to(corners[side]) / PUFF_SPACING))
		for step: int in count:
			var spot := corners[side - 1].lerp(corners[side], float(step) / count)
			var width := dice.randf_range(0.75, 1.15)
			var top := size.y / 2.0 + dice.randf_range(0.02, 0.08)
			spot.y = top - width * 0.28
			_add_mesh(puff, spot, Vector3(1.0, 0.56, 1.0) * width)
	_add_mesh(puff, Vector3.DOWN * 0.3, Vector3(size.x * 0.9, 0.7, size.z * 0.9))


func _add_mesh(mesh: Mesh, at: Vector3, stretch: Vector3) -> void:
	var view := MeshInstance3D.new()
	view.mesh = mesh
	view.position = at
	view.scale = stretch
	add_child(view)
