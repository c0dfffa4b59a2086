extends Node2D
## Bodies of one class that run, jump and turn at walls, and the check that they really did.

const Level := preload("level.gd")
const ENGINE := "CharacterBody2D"
const SUREFOOT := "PlatformerBody2D"
const SIZE := Vector2(14, 26)
## Bodies lose ground on slopes, against walls and by turning between two looks.
const LEAST_SHARE_OF_PACE := 0.5
## One text for both classes. It is compiled for each, since a call is bound to the class extended.
const RUNNER := """
var pace := 0.0
var turns := true
var ticks_to_jump := 0

func _physics_process(delta: float) -> void:
	ticks_to_jump -= 1
	var fall := minf(velocity.y + 1300.0 * delta, 600.0)
	if ticks_to_jump < 0 and is_on_floor():
		ticks_to_jump = 100
		fall = -400.0
	if is_on_wall() and turns and get_wall_normal().x * pace < 0.0:
		pace = -pace
	velocity = Vector2(pace, fall)
	move_and_slide()
"""
## A coin, which is nearly always in the air.
const BOUNCER := """
var pace := 0.0

func _physics_process(delta: float) -> void:
	if is_on_wall() and get_wall_normal().x * pace < 0.0:
		pace = -pace
	velocity = Vector2(pace, -400.0 if is_on_floor() else velocity.y + 1300.0 * delta)
	move_and_slide()
"""

var bodies: Array[PhysicsBody2D] = []
var _class: String
var _plan: Plan
var _level: Level
var _starts := PackedVector2Array()
var _last_seen := PackedVector2Array()
var _distance := 0.0
var _first_tick := 0
var _strays := 0
var _floor_sightings := 0


class Plan:
	var count: int
	var pace := 120.0
	var are_capsules := false
	var are_coins := false
	var collide_with_each_other := false
	## All start at the left end and never turn, instead of being spread through the level.
	var start_in_line := false

	func _init(bodies: int) -> void:
		count = bodies


func _init(body_class: String, plan: Plan, level: Level) -> void:
	_class = body_class
	_plan = plan
	_level = level
	var runner := GDScript.new()
	runner.source_code = "extends " + body_class + (BOUNCER if plan.are_coins else RUNNER)
	runner.reload()
	var shape := _shape()
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for index: int in plan.count:
		var body: PhysicsBody2D = runner.new()
		var outline := CollisionShape2D.new()
		outline.shape = shape
		outline.position.y = -shape.get_rect().end.y
		body.add_child(outline)
		body.position = level.start(index, plan.count, random.randf())
		body.collision_layer = 1 if plan.collide_with_each_other else 2
		body.set("floor_snap_length", 6.0)
		body.set("pace", plan.pace if plan.start_in_line or random.randf() < 0.5 else -plan.pace)
		body.set("ticks_to_jump", random.randi_range(0, 100))
		if plan.start_in_line:
			body.position.x = Level.TILE
			body.set("turns", false)
		bodies.append(body)
		_starts.append(body.position)
		add_child(body)
	_last_seen = _starts.duplicate()


func _ready() -> void:
	_first_tick = Engine.get_physics_frames()


## Notes where the bodies are. Call it often, and outside the time that is measured.
func look() -> void:
	for index: int in bodies.size():
		var at := bodies[index].position
		_distance += absf(at.x - _last_seen[index].x)
		_last_seen[index] = at
		_strays += int(not _level.holds(_starts[index], at))
		# A call by name reaches the getter of the body's own class.
		if bodies[index].call(&"is_on_floor"):
			_floor_sightings += 1


## Empty if the bodies kept running, stood on floors and stayed in their corridors.
func fault() -> String:
	look()
	var seconds := (Engine.get_physics_frames() - _first_tick) * get_physics_process_delta_time()
	var share := _distance / (_plan.pace * seconds * bodies.size())
	if _strays > 0:
		return "A %s was outside its corridor, %d times." % [_class, _strays]
	if not share >= LEAST_SHARE_OF_PACE:
		return "The %s bodies ran only %.0f%% of their course." % [_class, share * 100.0]
	if (_floor_sightings > 0) == _level.is_empty():
		return "The %s bodies were seen on a floor %d times." % [_class, _floor_sightings]
	return ""


func _shape() -> Shape2D:
	if _plan.are_capsules:
		var capsule := CapsuleShape2D.new()
		capsule.radius = SIZE.x / 2.0
		capsule.height = SIZE.y
		return capsule
	var box := RectangleShape2D.new()
	box.size = Vector2(8, 8) if _plan.are_coins else SIZE
	return box
