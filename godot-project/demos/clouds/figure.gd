extends Node3D
## Turns and animates the goat from its parent's motion, and keeps a shadow right under it.

## Radians of leg swing for each metre run.
const STRIDE := 3.5
const SHADOW_REACH := 12.0

var _stride := 0.0
var _heading := 0.0

@onready var _body: PlatformerBody3D = get_parent()
@onready var _legs: Node3D = %Legs
@onready var _shadow: Node3D = %Shadow


func _physics_process(delta: float) -> void:
	var run := _body.velocity.slide(Vector3.UP)
	var running := run.length() > 0.5
	if running:
		_heading = atan2(-run.z, run.x)
	var blend := 1.0 - exp(-16.0 * delta)
	rotation.y = lerp_angle(rotation.y, _heading, blend)
	rotation.z = lerpf(rotation.z, clampf(_body.velocity.y / 30.0, -0.3, 0.3), blend)
	_stride += run.length() * STRIDE * delta
	for index: int in _legs.get_child_count():
		var leg: Node3D = _legs.get_child(index)
		var swing := sin(_stride + index * PI / 2.0) * 0.8 if running else 0.0
		var leap := signf(leg.position.x) * 0.7
		leg.rotation.z = lerpf(leg.rotation.z, swing if _body.is_on_floor() else leap, blend)
	_place_shadow()


func _place_shadow() -> void:
	var from := _body.global_position + Vector3.UP * 0.1
	var to := from + Vector3.DOWN * SHADOW_REACH
	var ray := PhysicsRayQueryParameters3D.create(from, to, _body.collision_mask)
	var hit := get_world_3d().direct_space_state.intersect_ray(ray)
	_shadow.visible = not hit.is_empty()
	if hit:
		var point: Vector3 = hit["position"]
		var normal: Vector3 = hit["normal"]
		_shadow.global_transform = Transform3D(
			Quaternion(Vector3.UP, normal), point + normal * 0.02
		)
