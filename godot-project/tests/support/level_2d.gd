extends "res://tests/support/test_case.gd"
## The base of 2D tests: builds levels out of Godot's own nodes.
##
## Everything is built under `level`, in pixels with y pointing down, and a body's position is the
## middle of its feet. `use_view` turns, mirrors or moves the whole level, so that one test covers
## every up direction without changing a number.

const Tiles := preload("res://tests/support/tiles.gd")
const ACTOR_PATH := "res://tests/support/actor.gd"

const GRAVITY := 1000.0
const BODY_SIZE := Vector2(14, 30)
const LEVEL_LAYER := 1
const BODY_LAYER := 2

const VIEWS := {
	"upright": Transform2D.IDENTITY,
	"mirrored": Transform2D.FLIP_X,
	"up is down": Transform2D(Vector2.LEFT, Vector2.UP, Vector2.ZERO),
	"up is right": Transform2D(Vector2.DOWN, Vector2.LEFT, Vector2.ZERO),
	"up is left": Transform2D(Vector2.UP, Vector2.RIGHT, Vector2.ZERO),
	"tilted": Transform2D(2.2, Vector2.ZERO),
	"far": Transform2D(Vector2.RIGHT, Vector2.DOWN, Vector2(-90000, 70000)),
}
## Single precision resolves 1/128 px at the "far" view.
const EXACT_WHEN_FAR := 0.02

const EACH_VIEW := [
	"upright", "mirrored", "up is down", "up is right", "up is left", "tilted", "far"
]
const EACH_FORM := ["box", "capsule", "circle"]
const EACH_RATE := [30, 60, 144]

static var _actor_scripts := {}

var level := Node2D.new()
## The tolerance for "exactly" in the current view.
var exact := EXACT
## New bodies get this. At 0 a node is exactly where its body is, so positions can be compared.
var safe_margin := 0.0
## Set SUREFOOT_TEST_BODY=CharacterBody2D to see how the engine's own body fares in a test.
var body_class := OS.get_environment("SUREFOOT_TEST_BODY")


func _init() -> void:
	add_child(level)
	if body_class.is_empty():
		body_class = "PlatformerBody2D"


## Call this before building anything.
func use_view(view: String) -> void:
	level.transform = VIEWS[view]
	exact = EXACT_WHEN_FAR if view == "far" else EXACT


## A direction in the level, as the world sees it.
func to_world(direction: Vector2) -> Vector2:
	return level.transform.basis_xform(direction)


## A falling body that runs actor.gd. A circle takes its diameter from `size.x`.
## The result is untyped because it may be either class of body.
func add_body(feet: Vector2, form := "box", size := BODY_SIZE) -> Variant:
	var body: Variant = actor_script(body_class).new()
	body.add_child(body_shape(form, size))
	body.position = feet
	body.gravity = GRAVITY
	body.turn = level.transform
	body.up_direction = to_world(Vector2.UP)
	body.collision_layer = BODY_LAYER
	if body is PlatformerBody2D:
		body.safe_margin = safe_margin
	level.add_child(body, true)
	return body


## A body that has had time to come to rest on the floor at `feet`.
func add_standing_body(feet := Vector2.ZERO, form := "box", size := BODY_SIZE) -> Variant:
	var body: Variant = add_body(feet + Vector2(0, -0.5), form, size)
	await until(func() -> bool: return body.is_on_floor(), "the body to land")
	await ticks(2)
	return body


## A wide solid floor.
func add_floor(top := 0.0) -> StaticBody2D:
	return add_solid(Rect2(-3000, top, 6000, 40))


func add_solid(rect: Rect2) -> StaticBody2D:
	return add_static(box_shape(rect))


func add_one_way(rect: Rect2) -> StaticBody2D:
	return add_static(box_shape(rect, true))


func add_polygon(points: PackedVector2Array, one_way := false) -> StaticBody2D:
	var outline := CollisionPolygon2D.new()
	outline.polygon = points
	outline.one_way_collision = one_way
	return add_static(outline)


## A static body at the level's origin, holding one CollisionShape2D or CollisionPolygon2D.
func add_static(shape: Node2D) -> StaticBody2D:
	var holder := StaticBody2D.new()
	holder.add_child(shape)
	level.add_child(holder, true)
	return holder


## An AnimatableBody2D at the level's origin, so that its position says how far it has moved.
func add_platform(rect: Rect2, one_way := false, synced := false) -> AnimatableBody2D:
	var platform := AnimatableBody2D.new()
	platform.sync_to_physics = synced
	platform.add_child(box_shape(rect, one_way))
	level.add_child(platform, true)
	return platform


## An empty layer with the tile set of tiles.gd. Fill it with `Tiles.paint` or `Tiles.draw`.
func add_tile_layer() -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_set = Tiles.tile_set()
	level.add_child(layer, true)
	return layer


## Moves a node at a steady velocity on every tick. Free the result to stop.
func keep_moving(node: Node2D, velocity: Vector2) -> Node:
	# A synced AnimatableBody2D reads back its old position, so the goal is kept here.
	var goal := [node.position]
	return each_tick(
		func(delta: float) -> void:
			goal[0] += velocity * delta
			node.position = goal[0]
	)


func check_at(body: Node2D, feet: Vector2, what := "the position") -> bool:
	return check_near(body.position, feet, what, exact)


## Checks that the body is on the floor with its feet exactly at `height`.
func check_stands(body: Variant, height: float) -> bool:
	return (
		check_near(body.position.y, height, "the height of the feet", exact)
		and check(body.is_on_floor(), "not on the floor at %s" % body.position)
	)


static func box_shape(rect: Rect2, one_way := false) -> CollisionShape2D:
	var box := RectangleShape2D.new()
	box.size = rect.size
	return shape_node(box, rect.get_center(), one_way)


static func shape_node(shape: Shape2D, at := Vector2.ZERO, one_way := false) -> CollisionShape2D:
	var node := CollisionShape2D.new()
	node.shape = shape
	node.position = at
	node.one_way_collision = one_way
	return node


static func body_height(form: String) -> float:
	return BODY_SIZE.x if form == "circle" else BODY_SIZE.y


## A shape whose lowest point is its parent's origin.
static func body_shape(form: String, size := BODY_SIZE) -> CollisionShape2D:
	if form == "box":
		return box_shape(Rect2(Vector2(-size.x / 2, -size.y), size))
	var shape: Shape2D = CircleShape2D.new() if form == "circle" else CapsuleShape2D.new()
	shape.radius = size.x / 2
	if form == "capsule":
		shape.height = size.y
	return shape_node(shape, Vector2(0, -shape.get_rect().end.y))


## actor.gd, extending `base`.
static func actor_script(base: String) -> GDScript:
	if base not in _actor_scripts:
		var script := GDScript.new()
		var source := FileAccess.get_file_as_string(ACTOR_PATH)
		script.source_code = source.replace("extends CharacterBody2D", "extends " + base)
		script.reload()
		_actor_scripts[base] = script
	return _actor_scripts[base]
