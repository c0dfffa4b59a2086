extends RefCounted
## One player's keys, fed to a CharacterBody2D and a PlatformerBody2D until they part.

## The bodies have parted once they are this far apart.
const PARTED := 1.0
## Twice the engine's margin on each axis stays below this.
const TOGETHER := 0.3


## One body, just after one move.
class Moment:
	var position: Vector2
	## The velocity that the script asked for, and the one that the move left.
	var asked: Vector2
	var velocity: Vector2
	var on_floor: bool
	var on_wall: bool
	var on_ceiling: bool
	## The normals of all that it hit, and of the floor.
	var normals: Array[Vector2] = []
	var touches_one_way := false
	var touches_platform := false

	func _to_string() -> String:
		var flags := "%s%s%s" % ["F" if on_floor else "-", "W" if on_wall else "-", int(on_ceiling)]
		var touches := (
			("one-way " if touches_one_way else "") + ("moving " if touches_platform else "")
		)
		return "%s %s -> %s %s %s%s" % [position, asked, velocity, flags, touches, normals]


var form: String
## One moment a tick for each body.
var stock: Array[Moment] = []
var ours: Array[Moment] = []

var _bodies: Array
var _player: RefCounted


func _init(stock_body: Variant, our_body: Variant, body_form: String, player: RefCounted) -> void:
	_bodies = [stock_body, our_body]
	form = body_form
	_player = player
	for body: Node in _bodies:
		body.set_physics_process(false)


func play(gravity_step: float) -> void:
	_player.think()
	var may_jump: bool = _bodies[0].is_on_floor() and _bodies[1].is_on_floor()
	for i in 2:
		var body: Variant = _bodies[i]
		body.velocity = Vector2(_player.run, body.velocity.y + gravity_step)
		if _player.jump and may_jump:
			body.velocity.y = -_player.jump
		[stock, ours][i].append(_move(body))


func has_parted() -> bool:
	return _gap(ours.size() - 1) > PARTED


## The ticks in which the bodies began to part: the last before the gap or the speeds began to
## differ for good, up to the present.
func parting() -> Array:
	var first := ours.size() - 1
	while first > 0 and (_gap(first) > TOGETHER or _speed_gap(first) > 1.0):
		first -= 1
	return range(first, ours.size())


func describe() -> String:
	var lines := [form]
	for tick: int in parting().slice(0, 4):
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


func _move(body: Variant) -> Moment:
	var moment := Moment.new()
	moment.asked = body.velocity
	body.move_and_slide()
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
		moment.touches_platform = moment.touches_platform or hit.get_collider() is AnimatableBody2D
	moment.touches_one_way = body.has_method("is_on_one_way") and body.is_on_one_way()
	return moment
