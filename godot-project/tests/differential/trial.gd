extends RefCounted
## One player's keys, fed to a CharacterBody2D and a PlatformerBody2D until they part.

const RandomLevel := preload("res://tests/support/random_level.gd")

## The bodies have parted once they are this far apart.
const PARTED := 1.0
## Twice the engine's margin on each axis stays below this.
const TOGETHER := 0.3
## More than the margin can add to the gap in one tick.
const GROWTH := 0.12


## One body, just after one move.
class Moment:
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
	## These two are only looked up in ticks when the bodies' flags disagree.
	var supported := true
	var near_corner := false
	var touches_one_way := false
	var touches_platform := false

	func flags() -> String:
		return ("F" if on_floor else "-") + ("W" if on_wall else "-") + ("C" if on_ceiling else "-")

	func _to_string() -> String:
		return "%s %s -> %s %s %s" % [position, asked, velocity, flags(), normals]


var form: String
## One moment a tick for each body.
var stock: Array[Moment] = []
var ours: Array[Moment] = []

var _bodies := []
var _level: RandomLevel
var _player: RandomLevel.Player


func _init(level: RandomLevel, trial_seed: int) -> void:
	_level = level
	_player = RandomLevel.Player.new(trial_seed)
	form = RandomLevel.EACH_FORM[trial_seed % 3]
	var start := _player.spawn_point()
	for type: String in ["CharacterBody2D", "PlatformerBody2D"]:
		level.body_class = type
		_bodies.append(level.add_body(start, form))
		_bodies[-1].set_physics_process(false)


func play(delta: float) -> void:
	_player.think()
	var may_jump: bool = _bodies[0].is_on_floor() and _bodies[1].is_on_floor()
	for i in 2:
		var body: Variant = _bodies[i]
		body.velocity = Vector2(_player.run, body.velocity.y + RandomLevel.GRAVITY * delta)
		if _player.jump and may_jump:
			body.velocity.y = -_player.jump
		[stock, ours][i].append(_move(body, delta))
	ours[-1].on_one_way = _bodies[1].is_on_one_way()
	if stock[-1].flags() != ours[-1].flags():
		stock[-1].supported = _bodies[0].test_move(_bodies[0].global_transform, Vector2.DOWN)
		ours[-1].near_corner = _is_near_a_corner(_bodies[1], ours[-1].asked.abs() * delta)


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


func describe() -> String:
	var lines := [form]
	for tick: int in cause():
		lines.append("       %d stock %s" % [tick, stock[tick]])
		lines.append("       %d ours  %s" % [tick, ours[tick]])
	return "\n".join(lines)


func end() -> void:
	for body: Node in _bodies:
		body.free()


func _gap(tick: int) -> float:
	return stock[tick].position.distance_to(ours[tick].position)


## Only the vertical speed carries over to the next tick.
func _speed_gap(tick: int) -> float:
	return absf(stock[tick].velocity.y - ours[tick].velocity.y)


func _move(body: Variant, delta: float) -> Moment:
	var moment := Moment.new()
	moment.asked = body.velocity
	var goal: Vector2 = body.position + body.velocity * delta
	var start := _bounds_of(body)
	body.move_and_slide()
	moment.detour = goal.distance_to(body.position)
	moment.position = body.position
	moment.velocity = body.velocity
	moment.on_floor = body.is_on_floor()
	moment.on_wall = body.is_on_wall()
	moment.on_ceiling = body.is_on_ceiling()
	if moment.on_floor:
		moment.normals.append(body.get_floor_normal())
	for i: int in body.get_slide_collision_count():
		var hit: Variant = body.get_slide_collision(i)
		if hit.get_normal() not in moment.normals:
			moment.normals.append(hit.get_normal())
	var bounds := _bounds_of(body).merge(start).grow(PARTED)
	moment.touches_one_way = _level.one_ways.any(bounds.intersects)
	moment.touches_platform = _level.platforms.map(_bounds_of).any(bounds.intersects)
	return moment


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
	var node: CollisionShape2D = body.get_child(0)
	return node.global_transform * node.shape.get_rect()
