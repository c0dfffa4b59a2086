extends SceneTree
## Calls every method of every public class with odd arguments, in odd places, and from inside the
## object's own signals and notifications. Errors are welcome. It prints a line for each panic.

const Level := preload("res://tests/support/level_2d.gd")
const MessageLog := preload("res://tests/support/message_log.gd")
const PublicClasses := preload("res://tests/fixtures/public_classes.gd")

const PLACES := ["outside the tree", "alone", "under a body", "under a platform", "re-entered"]
const NOTIFIER := """extends %s
signal notified
func _notification(_what): notified.emit()
"""
## The first of each is a plain value. Integers include those that a 32-bit size cannot hold.
const VALUES := {
	TYPE_BOOL: [true, false],
	TYPE_INT: [1, 0, -1, 99, 1 << 31, 1 << 32, (1 << 63) - 1, -(1 << 63)],
	TYPE_FLOAT: [0.1, 0.0, -1.0, 1e-320, 1e30, 1e300, INF, -INF, NAN],
	TYPE_STRING: ["jump", "", "%s {} é"],
	TYPE_STRING_NAME: [&"jump", &"", &"%s {} é"],
	TYPE_NODE_PATH: [^"..", ^"", ^".", ^"/root", ^"No/Such:thing"],
	TYPE_VECTOR2:
	[Vector2(30, 30), Vector2.ZERO, Vector2(-1e30, 1e-40), Vector2.INF, Vector2(NAN, 1)],
	TYPE_VECTOR3: [Vector3.ONE, Vector3.ZERO, Vector3(-1e30, 1e-40, 0), Vector3(NAN, INF, 1)],
	TYPE_RECT2:
	[Rect2(0, 0, 9, 9), Rect2(0, 0, -1, 0), Rect2(-1e30, 0, 3e30, 1), Rect2(NAN, 0, INF, 1)],
	TYPE_PACKED_BYTE_ARRAY: [[], [1], [2, 255, 255, 255, 255, 255, 255, 255, 255, 255]],
	TYPE_PACKED_INT32_ARRAY: [[0], [], [-1, (1 << 31) - 1]],
	TYPE_PACKED_INT64_ARRAY: [[0], [], [-1, 1 << 32, (1 << 63) - 1, 0, 0]],
	TYPE_PACKED_VECTOR2_ARRAY:
	[[Vector2(50, 0)], [], [Vector2.ZERO, Vector2.ZERO], [Vector2(NAN, 0), Vector2(1e30, INF)]],
}

var _log := MessageLog.new()
var _panics := {}
var _calls := 0
var _doing := ""
var _in_handler := false
var _typed_callers := {}


func _initialize() -> void:
	OS.add_logger(_log)
	await process_frame
	for type in PublicClasses.list().filter(ClassDB.can_instantiate):
		for place in PLACES:
			for method in _methods(type):
				await _misuse(type, place, method)
	OS.remove_logger(_log)
	print("CALLS: ", _calls)
	quit()


func _misuse(type: String, place: String, method: Dictionary) -> void:
	var level := Level.new()
	root.add_child(level)
	level.add_floor()
	var body: Node = level.add_body(Vector2(0, -1))
	var object: Object = ClassDB.instantiate(type)
	_doing = "%s.%s, %s" % [type, method.name, place]
	if place == "re-entered":
		_call_from_every_signal(object, method)
	if object is Node and place != "outside the tree":
		_give_shape(object)
		var parents := {"alone": level, "under a platform": level.add_platform(Rect2(50, -9, 9, 9))}
		parents.get(place, level if object is CollisionObject2D else body).add_child(object)

	var freed := Node.new()
	var objects := [body, null, object, level, RefCounted.new(), freed]
	freed.free()
	for arguments in _argument_lists(method, objects):
		_call(object, method, arguments)
		await _play(object)
	# An object that is being freed has lost its methods by the time of its last signals.
	object.set_script(null)
	_in_handler = true
	if object is Node:
		object.free()
	level.free()
	_in_handler = false
	_report_panics()


## Lets whatever the call left behind take effect, with a fall, a landing and a jump.
func _play(object: Object) -> void:
	if object.is_class("PlatformerBody2D"):
		for speed in [900.0, -300.0]:
			object.velocity.y = speed
			object.move_and_slide()
	elif object.is_class("PlatformerBody3D"):
		object.move_and_resolve(0.1)
	await physics_frame


func _call(object: Object, method: Dictionary, arguments: Array) -> void:
	_calls += 1
	object.callv(method.name, arguments)
	_typed_caller(object.get_class(), method).callv("call_it", [object] + arguments)


func _call_from_every_signal(object: Object, method: Dictionary) -> void:
	object.set_script(_compile(NOTIFIER % object.get_class()))
	if object is Node2D or object is Node3D:
		object.set_notify_local_transform(true)
	var id := object.get_instance_id()
	var arguments: Array = _argument_lists(method, [null])[0]
	var handler := func() -> void:
		if not _in_handler and is_instance_id_valid(id):
			_in_handler = true
			_call(instance_from_id(id), method, arguments)
			_in_handler = false
	for each in object.get_signal_list():
		object.connect(each.name, handler.unbind(each.args.size()) if each.args else handler)


## Plain arguments, and then each odd value in each position.
func _argument_lists(method: Dictionary, objects: Array) -> Array:
	var choices := []
	for argument: Dictionary in method.args:
		var values: Array = VALUES.get(argument.type, [null])
		var converted := values.map(func(value): return type_convert(value, argument.type))
		choices.append(objects if argument.type == TYPE_OBJECT else converted)
	var plain := choices.map(func(values): return values[0])
	var lists := [plain]
	for index in choices.size():
		for odd in range(1, choices[index].size()):
			lists.append(plain.duplicate())
			lists[-1][index] = choices[index][odd]
	return lists


## A call with static types reaches the library by another route, which converts nothing.
func _typed_caller(type: String, method: Dictionary) -> Object:
	var key: String = type + "." + method.name
	if not key in _typed_callers:
		var names := PackedStringArray()
		var declared := PackedStringArray(["object: " + type])
		for argument: Dictionary in method.args:
			var is_object: bool = argument.type == TYPE_OBJECT
			var type_name: String = argument.class_name if is_object else type_string(argument.type)
			names.append("_" + argument.name)
			declared.append("%s: %s" % [names[-1], type_name if argument.type else "Variant"])
		var parts := [", ".join(declared), method.name, ", ".join(names)]
		_typed_callers[key] = _compile("func call_it(%s): object.%s(%s)" % parts).new()
	return _typed_callers[key]


func _report_panics() -> void:
	for message in _log.take():
		if "[panic" in message.text and not message.text in _panics:
			_panics[message.text] = true
			print("PANIC: %s: %s" % [_doing, message.text.replace("\n", " ")])


static func _methods(type: String) -> Array:
	var all := ClassDB.class_get_method_list(type, true)
	return all.filter(func(method): return not method.flags & METHOD_FLAG_VIRTUAL)


static func _give_shape(node: Node) -> void:
	if node is CollisionObject2D:
		node.add_child(Level.body_shape("box"))
	elif node is CollisionObject3D:
		var shape := CollisionShape3D.new()
		shape.shape = BoxShape3D.new()
		node.add_child(shape)


static func _compile(source: String) -> GDScript:
	var script := GDScript.new()
	script.source_code = source
	script.reload()
	return script
