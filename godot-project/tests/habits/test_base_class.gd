extends "res://tests/support/level_2d.gd"
## The body has all that CharacterBody2D has, and nothing of its own base class gets in the way.

const OURS := "PlatformerBody2D"
const STOCK := "CharacterBody2D"
const HEADINGS := PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP
const TUNED := {
	"motion_mode": 1,
	"up_direction": Vector2.LEFT,
	"velocity": Vector2(3, 4),
	"slide_on_ceiling": false,
	"max_slides": 9,
	"wall_min_slide_angle": 0.5,
	"floor_stop_on_slope": false,
	"floor_constant_speed": true,
	"floor_block_on_wall": false,
	"floor_max_angle": 1.0,
	"floor_snap_length": 7.0,
	"platform_on_leave": 2,
	"platform_floor_layers": -2,
	"platform_wall_layers": 6,
	"safe_margin": 0.5,
}
const EACH_RIDER_CLASS := [OURS, STOCK]
const EACH_BAD := [
	["up_direction", Vector2.ZERO],
	["up_direction", Vector2(NAN, 1)],
	["motion_mode", 2],
	["platform_on_leave", -1],
	["max_slides", 0],
	["floor_snap_length", -1.0],
	["wall_min_slide_angle", INF],
]


func test_every_method_is_there_with_the_same_arguments() -> void:
	var ours := _by_name(ClassDB.class_get_method_list(OURS, true))
	for theirs in ClassDB.class_get_method_list(STOCK, true):
		if check(theirs.name in ours, "there is no %s()" % theirs.name):
			check_equal(_signature(ours[theirs.name]), _signature(theirs), theirs.name)


func test_every_constant_is_in_the_same_enum() -> void:
	for constant in ClassDB.class_get_integer_constant_list(STOCK, true):
		for getter: String in ["class_get_integer_constant", "class_get_integer_constant_enum"]:
			var want: Variant = ClassDB.call(getter, STOCK, constant)
			check_equal(ClassDB.call(getter, OURS, constant), want, constant)


func test_the_inspector_shows_the_same() -> void:
	for mode in 2:
		var pair := [ClassDB.instantiate(OURS), ClassDB.instantiate(STOCK)]
		var rows := pair.map(_inspector_rows.bind(mode))
		for property: String in TUNED:
			if property != "safe_margin":
				check_equal(rows[0][property], rows[1][property], property)
		for body: Node in pair:
			body.free()


func test_values_read_back_as_they_do_on_the_engines_body() -> void:
	var ours: Node = ClassDB.instantiate(OURS)
	var stock := CharacterBody2D.new()
	for property: String in TUNED:
		check_equal(ours.get(property), stock.get(property), "the default of " + property)
		ours.set(property, TUNED[property])
		stock.set(property, TUNED[property])
		check_equal(ours.get(property), stock.get(property), property)
	ours.up_direction = Vector2(0, 5)
	check_equal(ours.up_direction, Vector2.DOWN, "a long up_direction")
	ours.free()
	stock.free()


func test_a_bad_value_is_refused_once(bad: Array) -> void:
	expect_error(bad[0] + " is")
	var body = add_body(Vector2.ZERO)
	var before: Variant = body.get(bad[0])
	body.set(bad[0], bad[1])
	body.set(bad[0], bad[1])
	check_equal(body.get(bad[0]), before, bad[0])


func test_a_typed_script_may_use_either_class_s_constants() -> void:
	var body := PlatformerBody2D.new()
	body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	var choice: PlatformerBody2D.PlatformOnLeave = PlatformerBody2D.PLATFORM_ON_LEAVE_DO_NOTHING
	body.platform_on_leave = choice
	check_equal(body.motion_mode, PlatformerBody2D.MotionMode.MOTION_MODE_FLOATING, "the mode")
	check_equal(body.platform_on_leave, CharacterBody2D.PLATFORM_ON_LEAVE_DO_NOTHING, "on leave")
	body.free()


func test_the_base_s_settings_are_neither_shown_nor_stored() -> void:
	var body := PlatformerBody2D.new()
	var ours := _by_name(body.get_property_list())
	for property in ClassDB.class_get_property_list(ClassDB.get_parent_class(OURS), true):
		check_equal(ours[property.name].usage, PROPERTY_USAGE_NONE, property.name)
	body.free()


func test_the_server_sees_a_kinematic_body_even_after_it_was_disabled() -> void:
	var body = add_body(Vector2.ZERO)
	body.disable_mode = CollisionObject2D.DISABLE_MODE_MAKE_STATIC
	for mode in [PROCESS_MODE_INHERIT, PROCESS_MODE_DISABLED, PROCESS_MODE_INHERIT]:
		body.process_mode = mode
		await ticks()
	var got := PhysicsServer2D.body_get_mode(body.get_rid())
	check_equal(got, PhysicsServer2D.BODY_MODE_KINEMATIC, "the mode")


func test_it_moves_while_a_script_asks_for_transform_notifications() -> void:
	add_floor()
	var body = await add_standing_body()
	body.set_notify_local_transform(true)
	body.position.x = 100
	body.run = 60.0
	await ticks(10)
	check_at(body, Vector2(110, 0))


func test_a_constant_velocity_does_not_make_it_a_conveyor(rider_class: String) -> void:
	add_floor()
	var under = add_body(Vector2.ZERO, "box", Vector2(80, 30))
	level.remove_child(under)
	under.constant_linear_velocity = Vector2(100, 0)
	level.add_child(under)
	body_class = rider_class
	var rider = add_body(Vector2(0, -31))
	rider.collision_mask |= BODY_LAYER
	await ticks(20)
	check_near(rider.position, Vector2(0, -30), "the rider", 0.1)
	check_at(under, Vector2.ZERO)


func test_it_carries_the_engines_body() -> void:
	add_floor()
	var under = add_body(Vector2.ZERO, "box", Vector2(80, 30))
	body_class = STOCK
	var rider = add_body(Vector2(0, -31))
	rider.collision_mask |= BODY_LAYER
	await ticks(20)
	under.run = 60.0
	await ticks(60)
	check_near(rider.position, Vector2(60, -30), "the rider", 2.1)


func _by_name(members: Array) -> Dictionary:
	var named := {}
	for member: Dictionary in members:
		named[String(member.name)] = member
	return named


func _signature(method: Dictionary) -> Array:
	var types: Array = method.args.map(func(argument: Dictionary) -> int: return argument.type)
	return [types, method.default_args, method.return.type]


## For each property: whether it is stored, and if it shows, its group and its editor.
func _inspector_rows(body: Node, motion_mode: int) -> Dictionary:
	body.motion_mode = motion_mode
	var rows := {}
	var group := []
	for property in body.get_property_list():
		if property.usage & PROPERTY_USAGE_CATEGORY:
			group = []
		elif property.usage & HEADINGS:
			group = [property.name, property.hint_string]
		rows[property.name] = [property.type, property.usage & PROPERTY_USAGE_DEFAULT]
		if property.usage & PROPERTY_USAGE_EDITOR:
			rows[property.name] += [group, property.hint, property.hint_string.replace(".0", "")]
	return rows
