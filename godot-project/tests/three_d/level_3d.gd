extends "res://tests/support/test_case.gd"
## Builds 3D levels. A body's position is that of its feet, and a platform is placed by its top.

const Actor := preload("res://tests/three_d/actor_3d.gd")

## The engine leaves a gap under the feet, and finds a hit only to about a millimetre.
const CLOSE := 0.01
const TICK := 1.0 / 60.0
const HEIGHT := 1.6
const RADIUS := 0.4
const THICKNESS := 0.1
const WIDTH := 6.0

const EACH_FORM := ["capsule", "box", "sphere", "cylinder", "convex", "two shapes", "ray"]
## A few forms, for tests that vary something else as well.
const EACH_BUILD := ["capsule", "box"]
const EACH_LEDGE := ["size", "box", "cylinder", "convex", "trimesh", "polygon"]


# Unthrottled ticks on a busy machine outrun Jolt's workers, until it warns that it is out of jobs.
func _process(_delta: float) -> void:
	if Engine.get_process_frames() % 8 == 0:
		WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(get_class, true))


func add_body(at := Vector3.ZERO, form := "capsule") -> Actor:
	var body := Actor.new()
	for node in body_shapes(form):
		body.add_child(node)
	body.position = at
	body.collision_layer = 2
	add_child(body)
	return body


func add_standing_body(at := Vector3.ZERO, form := "capsule") -> Actor:
	var body := add_body(at + Vector3.UP * 0.02, form)
	await until(body.is_on_floor, "the body to land", 30)
	await ticks(2)
	return body


func body_shapes(form: String) -> Array[CollisionShape3D]:
	var middle := Vector3.UP * HEIGHT / 2.0
	var size := Vector3(2.0 * RADIUS, HEIGHT, 2.0 * RADIUS)
	var capsule := CapsuleShape3D.new()
	capsule.radius = RADIUS
	capsule.height = HEIGHT
	match form:
		"sphere":
			return [shape_node(sphere(RADIUS), Vector3.UP * RADIUS)]
		"two shapes":
			return [shape_node(box(size / 2.0), middle), shape_node(sphere(0.3), Vector3.UP * 0.3)]
		"ray":
			var ray := shape_node(SeparationRayShape3D.new(), Vector3.UP)
			ray.rotation.x = PI / 2.0
			return [ray, shape_node(sphere(RADIUS), Vector3.UP)]
	var full_height := {
		"capsule": capsule,
		"box": box(size),
		"cylinder": cylinder(RADIUS, HEIGHT),
		"convex": convex_box(size),
	}
	return [shape_node(full_height[form], middle)]


func add_platform(top := Vector3.ZERO, ledge := "size", tilt := 0.0) -> OneWayPlatform3D:
	var platform := OneWayPlatform3D.new()
	var size := Vector3(WIDTH, THICKNESS, WIDTH)
	match ledge:
		"size":
			platform.size = size
		"box":
			platform.add_child(shape_node(box(size)))
		"cylinder":
			platform.add_child(shape_node(cylinder(WIDTH / 2.0, THICKNESS)))
		"convex":
			platform.add_child(shape_node(convex_box(size)))
		"trimesh":
			platform.add_child(shape_node(_box_mesh(size).create_trimesh_shape()))
		"polygon":
			var polygon := CollisionPolygon3D.new()
			var half := Vector2(WIDTH, THICKNESS) / 2.0
			polygon.polygon = [-half, half * Vector2(1, -1), half, half * Vector2(-1, 1)]
			polygon.depth = WIDTH
			platform.add_child(polygon)
	platform.rotation.z = deg_to_rad(tilt)
	platform.position = top - platform.basis.y * THICKNESS / 2.0
	add_child(platform)
	return platform


func add_solid(top := Vector3.ZERO, size := Vector3(40, 1, 40)) -> StaticBody3D:
	var solid := StaticBody3D.new()
	solid.add_child(shape_node(box(size), Vector3.DOWN * size.y / 2.0))
	solid.position = top
	add_child(solid)
	return solid


## Moves `node` at a steady speed until the returned node is freed.
func drive(node: Node3D, velocity: Vector3) -> Node:
	return each_tick(func(delta: float) -> void: node.position += velocity * delta)


func top_of(platform: Node3D) -> float:
	return platform.global_position.y + THICKNESS / 2.0


## The speed at which a body's feet peak at `height`, to within a centimetre.
func jump_speed(body: Actor, height: float) -> float:
	var tick := body.gravity / Engine.physics_ticks_per_second
	return sqrt(2.0 * body.gravity * height) - tick / 2.0


func check_stands(body: Actor, height: float, collider: Node = null) -> bool:
	var stands := check(body.is_on_floor(), "not on the floor, at %s" % body.position)
	if stands and collider:
		check_equal(body.get_floor_collider(), collider, "the floor")
		var is_one_way: bool = collider is OneWayPlatform3D and collider.one_way
		check_equal(body.is_on_one_way(), is_one_way, "is_on_one_way()")
	return check_near(body.global_position.y, height, "the height of the feet", CLOSE) and stands


func shape_node(shape: Shape3D, at := Vector3.ZERO) -> CollisionShape3D:
	var node := CollisionShape3D.new()
	node.shape = shape
	node.position = at
	return node


func box(size: Vector3) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


func sphere(radius: float) -> SphereShape3D:
	var shape := SphereShape3D.new()
	shape.radius = radius
	return shape


func cylinder(radius: float, height: float) -> CylinderShape3D:
	var shape := CylinderShape3D.new()
	shape.radius = radius
	shape.height = height
	return shape


func convex_box(size: Vector3) -> ConvexPolygonShape3D:
	var corners := PackedVector3Array()
	for corner in 8:
		corners.append(AABB(-size / 2.0, size).get_endpoint(corner))
	var shape := ConvexPolygonShape3D.new()
	shape.points = corners
	return shape


func _box_mesh(size: Vector3) -> BoxMesh:
	var mesh := BoxMesh.new()
	mesh.size = size
	return mesh
