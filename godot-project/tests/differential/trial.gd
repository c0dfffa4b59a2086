extends RefCounted
## One player's keys, fed to a CharacterBody2D and a PlatformerBody2D until they part.

const RandomLevel := preload("res://tests/support/random_level.gd")
const Senses := preload("res://tests/differential/senses.gd")

const FORMS := ["box", "capsule", "circle", "polygon", "two boxes", "box on a ray", "box"]
const CHAMFERED := [
	Vector2(-7, -30),
	Vector2(7, -30),
	Vector2(7, -8),
	Vector2(3, 0),
	Vector2(-3, 0),
	Vector2(-7, -8)
]

## The bodies have parted once they are this far apart.
const PARTED := 1.0
## Twice the engine's margin on each axis stays below this.
const TOGETHER := 0.3
## More than the margin can add to the gap in one tick.
const GROWTH := 0.12
## The margin can put off a contact by a tick, and an area's report by one more.
const MISREAD_TICKS := 3


## One body, just after one move.
class Moment:
	var form: String
	var position: Vector2
	## The velocity that the script asked for, and the one that the move left.
	var asked: Vector2
	var velocity: Vector2
	## How far the move ended from where the asked velocity led.
	var detour: float
	var on_floor: bool
	var on_wall: bool
	var on_ceiling: bool
	## The normals of all that it hit, and of the floor.
	var normals: Array[Vector2] = []
	var on_one_way := false
	## Only looked up when readings differ.
	var has_two_floors := false
	## These three are only looked up in ticks when the bodies disagree.
	var supported := true
	var near_corner := false
	var near_ceiling := false
	var touches_one_way := false
	var touches_platform := false
	var readings: Dictionary

	func flags() -> String:
		return ("F" if on_floor else "-") + ("W" if on_wall else "-") + ("C" if on_ceiling else "-")

	func _to_string() -> String:
		return "%s %s -> %s %s %s" % [position, asked, velocity, flags(), normals]


var form: String
## The script adds gravity only in the air, as the editor's template does.
var falls_only_in_air: bool
## The body has the usual tuning for slopes.
var is_tuned: bool
## One moment a tick for each body.
var stock: Array[Moment] = []
var ours: Array[Moment] = []

var _bodies := []
var _senses: Array[Senses] = []
## For how many ticks each reading has differed while the bodies were together.
var _streaks := {}
var _level: RandomLevel
var _player: RandomLevel.Player


func _init(level: RandomLevel, trial_seed: int) -> void:
	_level = level
	_player = RandomLevel.Player.new(trial_seed)
	form = FORMS[trial_seed % FORMS.size()]
	falls_only_in_air = trial_seed % 2 == 0
	is_tuned = trial_seed % 5 < 2
	var start := _player.spawn_point()
	for type: String in ["CharacterBody2D", "PlatformerBody2D"]:
		level.body_class = type
		_bodies.append(_add_body(start))
		_bodies[-1].set_physics_process(false)
		_bodies[-1].floor_constant_speed = is_tuned
		_bodies[-1].floor_snap_length = 8.0 if is_tuned else 1.0
		_senses.append(Senses.new(_bodies[-1], RandomLevel.body_height(form)))


func play(delta: float) -> void:
	_player.think()
	var may_jump: bool = _bodies[0].is_on_floor() and _bodies[1].is_on_floor()
	for i in 2:
		var body: Variant = _bodies[i]
		var gravity := 0.0 if falls_only_in_air and body.is_on_floor() else RandomLevel.GRAVITY
		body.pace = Vector2(_player.run, body.pace.y + gravity * delta)
		if _player.jump and may_jump:
			body.pace.y = -_player.jump
		[stock, ours][i].append(_move(body, _senses[i], delta))
	ours[-1].on_one_way = _bodies[1].is_on_one_way()
	if stock[-1].flags() != ours[-1].flags() or _gap(ours.size() - 1) > TOGETHER:
		stock[-1].supported = _is_blocked(_bodies[0], Vector2.DOWN)
		ours[-1].supported = _is_blocked(_bodies[1], Vector2.DOWN)
		ours[-1].near_ceiling = _is_blocked(_bodies[1], Vector2.UP * GROWTH)
		ours[-1].near_corner = _is_near_a_corner(_bodies[1], ours[-1].asked.abs() * delta)


## The readings that have just differed for too long, although the bodies are together. Call it once
## a tick.
func misreadings() -> Array:
	var together := _gap(ours.size() - 1) <= TOGETHER
	var names := Senses.disagreements(stock[-1].readings, ours[-1].readings) if together else []
	# Bodies that are about to part ask for different moves.
	if stock[-1].asked.distance_to(ours[-1].asked) > 1.0:
		names = names.filter(func(name: String) -> bool: return name not in Senses.MOTIONS)
	ours[-1].has_two_floors = names and _senses[1].has_two_floors()
	var streaks := {}
	for name: String in names:
		streaks[name] = _streaks.get(name, 0) + 1
	_streaks = streaks
	var is_new := func(name: String) -> bool:
		return streaks[name] == MISREAD_TICKS and not _senses[1].is_borderline(name)
	return names.filter(is_new)


func has_parted() -> bool:
	return _gap(ours.size() - 1) > PARTED


## The ticks in which the bodies began to part: the last before the gap or the speeds began to
## differ for good, up to the present.
func _parting() -> Array:
	var first := ours.size() - 1
	while first > 0 and (_gap(first) > TOGETHER or _speed_gap(first) > 1.0):
		first -= 1
	return range(first, ours.size())


## The ticks that hold the cause: the first of the parting, since everything differs after that,
## and the first in which the gap really grew, since an old gap can sit just under the line.
func cause() -> Array:
	var ticks := _parting()
	var grew := ticks.slice(1).filter(func(t: int) -> bool: return _gap(t) > _gap(t - 1) + GROWTH)
	var later := [grew[0] - 1, grew[0]] if grew else [ticks[-1]]
	return ticks.slice(0, 3) + later.filter(func(t: int) -> bool: return t > ticks[0] + 2)


func describe(ticks: Array) -> String:
	var lines := [
		form + (", in air" if falls_only_in_air else "") + (", tuned" if is_tuned else "")
	]
	for tick: int in ticks:
		lines.append("       %d stock %s" % [tick, stock[tick]])
		lines.append("       %d ours  %s" % [tick, ours[tick]])
	return "\n".join(lines)


func end() -> void:
	for body: Node in _bodies:
		body.free()


func _add_body(feet: Vector2) -> Variant:
	var body: Variant = _level.add_body(feet, form if form in RandomLevel.EACH_FORM else "box")
	var shape: CollisionShape2D = body.get_child(0)
	match form:
		"polygon":
			shape.position = Vector2.ZERO
			shape.shape = ConvexPolygonShape2D.new()
			shape.shape.points = PackedVector2Array(CHAMFERED)
		"two boxes":
			shape.position.y = -20
			shape.shape.size.y = 20
			body.add_child(RandomLevel.box_shape(Rect2(-4, -10, 8, 10)))
		"box on a ray":
			shape.position.y = -19
			shape.shape.size.y = 22
			var leg := SeparationRayShape2D.new()
			leg.length = 16
			body.add_child(RandomLevel.shape_node(leg, Vector2(0, -16)))
	return body


func _gap(tick: int) -> float:
	return stock[tick].position.distance_to(ours[tick].position)


## Only the vertical speed carries over to the next tick.
func _speed_gap(tick: int) -> float:
	return absf(stock[tick].velocity.y - ours[tick].velocity.y)


func _move(body: Variant, senses: Senses, delta: float) -> Moment:
	var moment := Moment.new()
	moment.form = form
	moment.asked = body.pace
	var goal: Vector2 = body.position + body.pace * delta
	var start := _bounds_of(body)
	moment.readings = senses.read(body.move_and_slide())
	moment.detour = goal.distance_to(body.position)
	moment.position = body.position
	moment.velocity = body.pace
	moment.on_floor = body.is_on_floor()
	moment.on_wall = body.is_on_wall()
	moment.on_ceiling = body.is_on_ceiling()
	if moment.on_floor:
		moment.normals.append(moment.readings["floor normal"])
	for i: int in body.get_slide_collision_count():
		var normal: Vector2 = body.turn.basis_xform_inv(body.get_slide_collision(i).get_normal())
		if normal not in moment.normals:
			moment.normals.append(normal)
	var bounds := _bounds_of(body).merge(start).grow(PARTED)
	moment.touches_one_way = _level.one_ways.any(bounds.intersects)
	moment.touches_platform = _level.platforms.map(_bounds_of).any(bounds.intersects)
	return moment


func _is_blocked(body: PhysicsBody2D, motion: Vector2) -> bool:
	return body.test_move(body.global_transform, _level.to_world(motion), null, 0.08, true)


## Whether this tick's step took the body past a corner that sticks out of the level.
func _is_near_a_corner(body: Node2D, step: Vector2) -> bool:
	var reach := _bounds_of(body).grow(PARTED).grow_individual(step.x, step.y, step.x, step.y)
	for outline in _level.solids:
		for corner in outline:
			if reach.has_point(corner) and _sticks_out(corner):
				return true
	return false


## A seam in a floor or a wall has solid on half of its sides, and a corner on fewer.
func _sticks_out(corner: Vector2) -> bool:
	var solid_sides := 0
	for i in 8:
		var point := corner + Vector2.from_angle((i + 0.5) * TAU / 8) / 2
		var holds := func(outline: PackedVector2Array) -> bool:
			return Geometry2D.is_point_in_polygon(point, outline)
		solid_sides += int(_level.solids.any(holds))
	return solid_sides < 4


func _bounds_of(body: Node2D) -> Rect2:
	var bounds: Rect2
	for node in body.get_children():
		if node is CollisionShape2D:
			var own: Rect2 = body.transform * node.transform * node.shape.get_rect()
			bounds = bounds.merge(own) if bounds.has_area() else own
	return bounds
