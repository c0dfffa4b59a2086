extends "res://tests/support/one_ways.gd"
## The level cache against an uncached reading, under random edits that the engine keeps silent.

signal bodies_moved

const ARENA := Rect2(-400, -300, 800, 300)
const EDITS := [
	"add",
	"free",
	"leave tree",
	"move",
	"move far",
	"turn",
	"scale",
	"layer",
	"disable",
	"one-way",
	"resize",
	"swap shape",
	"shift shape",
	"add shape",
	"remove shape",
	"polygon",
	"belt",
	"process mode",
	"paint",
	"erase",
	"move tiles",
	"toggle tiles",
	"tile set",
	"server add",
	"server move",
	"server free",
]

const EACH_EDIT_SEED := [1, 2, 3, 4, 5]
const EACH_ABSENCE := ["disabled", "out of the tree"]
const EACH_CROWD := [20, 600]
const EACH_SILENT_EDIT := ["move", "disable", "one-way", "resize", "belt"]

var _random := RandomNumberGenerator.new()
var _props: Array[PhysicsBody2D] = []
var _outside: Array[PhysicsBody2D] = []
var _server_bodies: Array[RID] = []
var _server_shape := RectangleShape2D.new()
var _layer: TileMapLayer


func _exit_tree() -> void:
	_server_bodies.map(PhysicsServer2D.free_rid)
	for prop in _outside:
		prop.free()


func test_the_cache_agrees_under_random_edits(edit_seed: int, crowd: int) -> void:
	_random.seed = edit_seed
	add_floor()
	_layer = add_tile_layer()
	for i in 30:
		_edit_tiles("paint")
	for i in crowd:
		_add_prop()
	var bodies := range(3).map(func(i: int): return add_body(_point(), EACH_FORM[i]))
	each_tick(func(_delta: float) -> void: bodies_moved.emit())
	var travelled := 0.0
	var edits := []
	await ticks()
	for tick in 250:
		await get_tree().physics_frame
		for body: Variant in bodies:
			travelled += body.get_position_delta().length()
			var reach := 150.0 if tick % 8 == 0 else 40.0
			var region := Rect2(body.position, Vector2.ZERO).grow(reach)
			var differences: PackedStringArray = SurefootTesting.audit_mirror(body, region)
			if not check(differences.is_empty(), "tick %d, %s: %s" % [tick, edits, differences]):
				return
			_steer(body)
		# Edits come both before the bodies' moves and after them.
		if _random.randi() % 2 == 0:
			await bodies_moved
		edits = range(3).map(func(_i: int) -> String: return _pick(EDITS))
		for edit: String in edits:
			_edit(edit, _prop_near(_pick(bodies).position))
	check(travelled > 1000, "the bodies hardly moved")


## If this failed, the test above would prove nothing.
func test_the_audit_sees_an_edit_that_the_cache_has_not(silent_edit: String) -> void:
	_random.seed = 1
	add_floor()
	var prop := add_solid(Rect2(20, -30, 10, 10))
	var body = await add_standing_body()
	var region := ARENA.grow(20)
	await get_tree().physics_frame
	check_equal(SurefootTesting.audit_mirror(body, region), PackedStringArray(), "the audit before")
	_edit(silent_edit, prop)
	check_equal(SurefootTesting.audit_mirror(body, region).size(), 1, "the count of differences")
	await get_tree().physics_frame
	check_equal(
		SurefootTesting.audit_mirror(body, region), PackedStringArray(), "the audit a tick later"
	)


## A body's own move does not read this flag, and must not keep others from reading it.
func test_a_head_that_turns_one_way_lets_a_jump_through() -> void:
	add_floor()
	add_platform(Rect2(-60, -40, 58, 4), true)
	var upper = await add_standing_body(Vector2(-4, -40))
	var lower = await add_standing_body(Vector2(6, 0))
	upper.collision_layer = 4
	lower.collision_mask |= 4
	for is_one_way: bool in [false, true]:
		upper.get_child(0).one_way_collision = is_one_way
		await ticks(2)
		lower.velocity.y = -300
		var highest := 0.0
		for tick in 40:
			await ticks()
			highest = minf(highest, lower.position.y)
		check_equal(highest < -20, is_one_way, "whether it rose past the feet")


## The first body's move reads the crate, which is gone by the time that the second comes to it.
func test_a_node_that_is_freed_between_two_moves() -> void:
	add_floor()
	var crate := add_solid(Rect2(67, -20, 20, 20))
	var first = await add_standing_body(Vector2(10, 0))
	var second = await add_standing_body(Vector2(60, 0))
	second.run = 60
	first.after_move = crate.free
	await ticks()
	first.after_move = Callable()
	await ticks(10)
	check(second.position.x > 65, "the second body is stuck")
	check(Engine.print_error_messages, "the log was left switched off")
	Engine.print_error_messages = true


## The first body's move only locates the crate. Its flags are read when the second comes to it.
func test_a_shape_that_is_removed_between_two_moves() -> void:
	add_floor()
	var crate := add_solid(Rect2(67, -20, 20, 20))
	crate.add_child(box_shape(Rect2(67, -90, 20, 20)))
	var first = await add_standing_body(Vector2(10, 0))
	var second = await add_standing_body(Vector2(60, 0))
	second.run = 60
	first.after_move = crate.get_child(0).free
	await ticks()
	first.after_move = Callable()
	await ticks(10)
	check(second.position.x > 65, "the second body is stuck")


## The wall comes back from within `max_carry_speed` of where it left, but did not move there.
func test_a_pooled_wall_does_not_sweep_the_body(absence: String) -> void:
	add_floor()
	var wall := add_solid(Rect2(25, -40, 10, 40))
	var body = await add_standing_body()
	if absence == "disabled":
		wall.process_mode = Node.PROCESS_MODE_DISABLED
	else:
		level.remove_child(wall)
	await ticks(10)
	wall.position.x = -60
	wall.process_mode = Node.PROCESS_MODE_INHERIT
	if not wall.is_inside_tree():
		level.add_child(wall)
	await ticks(5)
	check_at(body, Vector2.ZERO)


func _steer(body: Variant) -> void:
	if _random.randi() % 20 == 0:
		body.run = _random.randf_range(-300, 300)
		body.velocity.y = -350
	if _random.randi() % 60 == 0 or not ARENA.grow(50).has_point(body.position):
		body.position = _point()


func _edit(edit: String, prop: PhysicsBody2D) -> void:
	if edit.begins_with("server"):
		_edit_server(edit)
	elif "tile" in edit or edit in ["paint", "erase"]:
		_edit_tiles(edit)
	elif "shape" in edit or edit in ["disable", "one-way", "resize", "polygon"]:
		_edit_shapes(edit, prop)
	else:
		_edit_prop(edit, prop)


func _edit_prop(edit: String, prop: PhysicsBody2D) -> void:
	match edit:
		"add":
			_add_prop()
		"free":
			_props.erase(prop)
			prop.free()
			_add_prop()
		"leave tree":
			_props.erase(prop)
			level.remove_child(prop)
			_outside.append(prop)
			if _outside.size() > 2:
				_props.append(_outside.pop_front())
				level.add_child(_props[-1])
		"move":
			prop.position += _size() - _size()
		"move far":
			prop.position += Vector2(5000, 0)
			_pick(_props).position = _point()
		"turn":
			prop.rotation = _random.randf_range(-PI, PI)
		"scale":
			prop.scale = Vector2.ONE * _random.randf_range(0.5, 2)
		"layer":
			_pick([prop, _pick(_props)]).collision_layer = _pick([0, 1, 1, 4, 5])
		"belt":
			prop.constant_linear_velocity = _size()
		"process mode":
			prop.process_mode = (
				PROCESS_MODE_DISABLED if prop.can_process() else PROCESS_MODE_INHERIT
			)


func _edit_shapes(edit: String, prop: PhysicsBody2D) -> void:
	var shape: CollisionShape2D = prop.get_child(0)
	match edit:
		"disable":
			shape.disabled = not shape.disabled
		"one-way":
			shape.one_way_collision = not shape.one_way_collision
		"resize":
			if shape.shape is RectangleShape2D:
				shape.shape.size = _size()
			else:
				shape.shape.radius = _size().x / 2
		"swap shape":
			shape.shape = _pick([RectangleShape2D, CircleShape2D, CapsuleShape2D]).new()
		"shift shape":
			shape.position = _size() - _size()
		"add shape":
			prop.add_child(box_shape(Rect2(_size(), _size()), _random.randi() % 2 == 0))
		"remove shape":
			if prop.get_child_count() > 1:
				prop.get_child(1).free()
		"polygon":
			if prop.get_child(-1) is not CollisionPolygon2D:
				prop.add_child(CollisionPolygon2D.new())
			var dart := [Vector2.ZERO, Vector2(30, 0), _size() / 4, Vector2(0, 30)]
			prop.get_child(-1).polygon = PackedVector2Array(dart)


func _edit_tiles(edit: String) -> void:
	var cells := Rect2i(_layer.local_to_map(_point()), Vector2i(_random.randi_range(1, 5), 1))
	match edit:
		"paint":
			Tiles.paint(_layer, cells, _pick(["#", "#", "-", "/", "L", "=", "%"]))
		"erase":
			_layer.erase_cell(_pick(_layer.get_used_cells()))
		"move tiles":
			_layer.position = _size()
		"toggle tiles":
			_layer.collision_enabled = _random.randi() % 4 != 0
		"tile set":
			var data := Tiles.data_of(_layer.tile_set, "=")
			data.set_collision_polygon_one_way(0, 0, not data.is_collision_polygon_one_way(0, 0))


func _edit_server(edit: String) -> void:
	if edit == "server add" or _server_bodies.is_empty():
		var rid := PhysicsServer2D.body_create()
		PhysicsServer2D.body_set_mode(rid, PhysicsServer2D.BODY_MODE_STATIC)
		PhysicsServer2D.body_add_shape(rid, _server_shape.get_rid())
		PhysicsServer2D.body_set_space(rid, level.get_world_2d().space)
		_server_bodies.append(rid)
	elif edit == "server free":
		PhysicsServer2D.free_rid(_server_bodies.pop_front())
		return
	var pose := Transform2D(0, _point())
	PhysicsServer2D.body_set_state(_server_bodies[-1], PhysicsServer2D.BODY_STATE_TRANSFORM, pose)


## Most are static, so that a crowd of them is dense enough for the cache to stop polling them all.
func _add_prop() -> void:
	var rect := Rect2(Vector2.ZERO, _size())
	_props.append(add_platform(rect) if _random.randi() % 10 == 0 else add_solid(rect))
	_props[-1].position = _point()


## An edit that no body is near would test little.
func _prop_near(point: Vector2) -> PhysicsBody2D:
	var nearest: PhysicsBody2D = _pick(_props)
	for i in _props.size() >> 1:
		var prop: PhysicsBody2D = _pick(_props)
		if prop.position.distance_to(point) < nearest.position.distance_to(point):
			nearest = prop
	return nearest


func _point() -> Vector2:
	return ARENA.position + ARENA.size * Vector2(_random.randf(), _random.randf())


func _size() -> Vector2:
	return Vector2(_random.randf_range(3, 16), _random.randf_range(3, 16))


func _pick(choices: Array) -> Variant:
	return choices[_random.randi() % choices.size()]
