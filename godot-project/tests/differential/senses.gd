extends RefCounted
## What a script can read of its body after a move: getters, slide collisions, and the rays, cast
## and areas that games put on a character. Directions are the level's own.

const Level2D := preload("res://tests/support/level_2d.gd")

const MOTIONS := ["velocity", "real velocity", "position delta"]

## How far two readings of a vector or an angle may differ, by their unit.
const PIXELS := 0.35
const PIXELS_A_SECOND := 12.0
const RADIANS := 0.1
const TOLERANCES := {
	"velocity": PIXELS_A_SECOND,
	"real velocity": PIXELS_A_SECOND,
	"platform velocity": PIXELS_A_SECOND,
	"last collision's velocity": PIXELS_A_SECOND,
	"position delta": PIXELS,
}

var _body: Variant
## The rays and the shape cast, by name.
var _casts := {}
var _hurtbox := Area2D.new()


## The cast and the hurtbox take the body's first shape.
func _init(body: Variant, height: float) -> void:
	_body = body
	var size := Vector2(Level2D.BODY_SIZE.x / 2, height)
	_add_ray("foot ray", Vector2.ZERO, Vector2(0, 4))
	_add_ray("edge ray", Vector2(size.x + 2, 0), Vector2(0, 8))
	_add_ray("left ray", Vector2(-size.x, -size.y / 2), Vector2(-3, 0))
	_add_ray("right ray", Vector2(size.x, -size.y / 2), Vector2(3, 0))
	_add_ray("head ray", Vector2(0, -size.y), Vector2(0, -3))
	var own: CollisionShape2D = body.get_child(0)
	var headroom := ShapeCast2D.new()
	headroom.shape = own.shape
	_add_cast("headroom cast", headroom, own.position, Vector2(0, -12))
	_hurtbox.collision_layer = 0
	_hurtbox.add_child(own.duplicate())
	body.add_child(_hurtbox)


## `collided` is what the move returned. A reading that has no meaning just now is left out.
func read(collided: bool) -> Dictionary:
	var readings := {
		"is_on_floor": _body.is_on_floor(),
		"is_on_wall": _body.is_on_wall(),
		"is_on_ceiling": _body.is_on_ceiling(),
		"is_on_floor_only": _body.is_on_floor_only(),
		"is_on_wall_only": _body.is_on_wall_only(),
		"is_on_ceiling_only": _body.is_on_ceiling_only(),
		"velocity": _in_level(_body.velocity),
		"real velocity": _in_level(_body.get_real_velocity()),
		"platform velocity": _in_level(_body.get_platform_velocity()),
		"position delta": _in_level(_body.get_position_delta()),
		"collided": collided,
		"hurtbox": _hurtbox.has_overlapping_bodies(),
	}
	# The engine's last motion is only its last slide, so just the way that it points is compared.
	var across := _in_level(_body.get_last_motion()).x
	if absf(across) > PIXELS:
		readings["last motion"] = signf(across)
	if _body.is_on_floor():
		readings["floor normal"] = _in_level(_body.get_floor_normal())
		readings["floor angle"] = _body.get_floor_angle(_body.up_direction)
	if _body.is_on_wall():
		readings["wall normal"] = _in_level(_body.get_wall_normal())
	_read_collisions(readings)
	for name: String in _casts:
		readings[name] = _hits(_casts[name])
	return readings


## Whether the body is within a hair of more than one shape, and so may stand on either.
func has_two_floors() -> bool:
	var query := PhysicsShapeQueryParameters2D.new()
	query.collision_mask = _body.collision_mask
	query.margin = PIXELS
	var touched := {}
	for node: Node in _body.get_children():
		if node is CollisionShape2D:
			query.shape = node.shape
			query.transform = node.global_transform
			for hit: Dictionary in _body.get_world_2d().direct_space_state.intersect_shape(query):
				touched[[hit.rid, hit.shape]] = true
	return touched.size() > 1


## Whether a cast's answer hangs on a hair, at its side or its tip. Its start must not matter.
func is_borderline(name: String) -> bool:
	if name not in _casts:
		return false
	var cast: Variant = _casts[name]
	var from: Vector2 = cast.position
	var reach: Vector2 = cast.target_position
	var hair := reach.normalized() * PIXELS
	var answers := {}
	for aside: int in [-1, 0, 1]:
		for longer: int in [-1, 1]:
			cast.position = from + hair.orthogonal() * aside
			cast.target_position = reach + hair * longer
			answers[_hits(cast)] = true
	cast.position = from
	cast.target_position = reach
	return answers.size() > 1


## The names of the readings that both have, and that differ.
static func disagreements(stock: Dictionary, ours: Dictionary) -> Array:
	var differs := func(name: String) -> bool:
		var tolerance: float = TOLERANCES.get(name, RADIANS)
		match typeof(ours.get(name)):
			TYPE_NIL:
				return false
			TYPE_VECTOR2:
				return stock[name].distance_to(ours[name]) > tolerance
			TYPE_FLOAT:
				return absf(stock[name] - ours[name]) > tolerance
		return stock[name] != ours[name]
	return stock.keys().filter(differs)


func _read_collisions(readings: Dictionary) -> void:
	var colliders := {}
	for i: int in _body.get_slide_collision_count():
		colliders[_body.get_slide_collision(i).get_collider_id()] = true
	colliders.sort()
	readings["colliders"] = colliders.keys()
	var last: Variant = _body.get_last_slide_collision()
	if last:
		readings["last collision's collider"] = last.get_collider_id()
		readings["last collision's normal"] = _in_level(last.get_normal())
		readings["last collision's angle"] = last.get_angle(_body.up_direction)
		readings["last collision's velocity"] = _in_level(last.get_collider_velocity())
		readings["last collision's own shape"] = last.get_local_shape().get_index()


func _add_ray(name: String, from: Vector2, reach: Vector2) -> void:
	_add_cast(name, RayCast2D.new(), from, reach)


func _add_cast(name: String, cast: Variant, from: Vector2, reach: Vector2) -> void:
	cast.position = from
	cast.target_position = reach
	cast.enabled = false
	_body.add_child(cast)
	_casts[name] = cast


func _hits(cast: Variant) -> bool:
	if cast is RayCast2D:
		cast.force_raycast_update()
	else:
		cast.force_shapecast_update()
	return cast.is_colliding()


func _in_level(direction: Vector2) -> Vector2:
	return _body.turn.basis_xform_inv(direction)
