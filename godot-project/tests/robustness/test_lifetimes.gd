extends "res://tests/support/moving_platforms.gd"
## Nodes may be freed or moved at the worst moment. Any panic, error or leak fails these tests.

const EACH_EVENT := [
	"floor_entered", "floor_exited", "wall_entered", "ceiling_entered", "dropped_through", "crushed"
]
const EACH_DEED := [
	"free the body",
	"queue the body",
	"remove the body",
	"reparent the body",
	"free the platform",
	"reparent the platform",
	"free the level",
]
const EACH_ENDING := ["free", "queue_free", "remove"]

var _body: Variant
var _platform: Node2D


## Calls itself from the middle of its own move, when its transform is written.
class WatchfulBody:
	extends PlatformerBody2D
	var grounded_writes := 0

	func _physics_process(_delta: float) -> void:
		move_and_slide()

	func _notification(what: int) -> void:
		if what == NOTIFICATION_LOCAL_TRANSFORM_CHANGED:
			grounded_writes += int(is_on_floor())
			buffer_jump()


func test_a_handler_may_do_anything(event: String, deed: String) -> void:
	_platform = add_platform(DECK, event == "dropped_through")
	_body = await add_standing_body()
	_body.set_physics_process(false)
	var calls := [0]
	var handler := func(..._arguments: Array) -> void:
		calls[0] += 1
		_do(deed)
	_body.connect(event, handler, CONNECT_ONE_SHOT)
	_provoke(event)
	for i in 20:
		if is_instance_valid(_body) and _body.is_inside_tree():
			_body.velocity.y += GRAVITY / 60
			_body.move_and_slide()
		await ticks()
	check_equal(calls[0], 1, "the number of calls")
	if is_instance_valid(_body):
		check(_body.position.is_finite(), "the position is not finite")
		_body.free()


func test_a_platform_goes_in_mid_ride(carrier: String, ending: String) -> void:
	add_floor(60)
	var platform := add_carrier(carrier)
	var body = await add_standing_body()
	prepare_swing(platform, "idle tween").call()
	await ticks(5)
	_end(platform, ending)
	body.get_floor_collider()
	body.get_floor_tile_data()
	body.get_last_slide_collision().get_collider_shape()
	await ticks(70)
	check_stands(body, 60)


func test_a_platform_goes_in_mid_drop(ledge: String, ending: String) -> void:
	add_floor(40)
	var platform := add_ledge(ledge)
	var body = await add_standing_body()
	check(body.drop_through(), "the drop was refused")
	await ticks()
	_end(platform, ending)
	await ticks(25)
	check_stands(body, 40)
	check(not body.is_dropping_through(), "still dropping")


func test_a_drop_through_a_platform_that_was_just_freed(ledge: String) -> void:
	add_floor(40)
	var platform := add_ledge(ledge)
	var body = await add_standing_body()
	platform.free()
	body.drop_through()
	await ticks(25)
	check_stands(body, 40)


func test_a_rider_goes_between_its_move_and_the_end_of_the_tick(ending: String) -> void:
	var platform := add_carrier("animatable")
	var leaver = await add_standing_body()
	var stayer = await add_standing_body()
	prepare_swing(platform, "physics tween").call()
	await ticks(3)
	var ticker := each_tick(func(_delta: float) -> void: _end(leaver, ending))
	await ticks()
	ticker.free()
	await check_ride(stayer, platform, Vector2.ZERO, 8)


func test_the_middle_of_a_stack_goes(ending: String) -> void:
	var platform := add_carrier("animatable")
	var stack := []
	for storey in 3:
		stack.append(add_body(Vector2(0, -30 * storey)))
		stack[storey].collision_mask = LEVEL_LAYER | BODY_LAYER
	keep_moving(platform, Vector2(0, -40))
	await ticks(10)
	_end(stack[1], ending)
	await ticks(30)
	check_stands(stack[2], platform.position.y - 30)


func test_a_transform_notification_may_call_the_body() -> void:
	var platform := add_carrier("animatable")
	var body := WatchfulBody.new()
	body.add_child(body_shape("box"))
	body.set_notify_local_transform(true)
	level.add_child(body)
	await ticks(2)
	prepare_swing(platform, "idle tween").call()
	await check_ride(body, platform, Vector2.ZERO, 10)
	check(body.grounded_writes > 5, "notified %d times" % body.grounded_writes)


func test_a_scene_change_in_mid_tick() -> void:
	var platform := add_carrier("tiles")
	var body = add_body(Vector2(0, -5))
	var rider = add_body(Vector2.ZERO)
	prepare_swing(platform, "idle tween").call()
	level.reparent(get_tree().root)
	get_tree().current_scene = level
	var next := PackedScene.new()
	var empty := Node2D.new()
	next.pack(empty)
	empty.free()
	body.floor_entered.connect(func(_speed: float) -> void: get_tree().change_scene_to_packed(next))
	await ticks(15)
	check(not is_instance_valid(rider), "the old scene is still there")

	level = get_tree().current_scene
	add_floor(20)
	check_stands(await add_standing_body(Vector2(0, 20)), 20)


func test_a_pooled_body_comes_back_with_no_memory_of_its_platform() -> void:
	add_solid(Rect2(500, 0, 100, 20))
	var platform := add_carrier("animatable")
	var body = await add_standing_body()
	body.run = NAN
	keep_moving(platform, Vector2(-50, 0))
	await ticks(3)
	level.remove_child(body)
	await ticks(10)
	body.position = Vector2(550, -4)
	level.add_child(body)
	await ticks(15)
	check_at(body, Vector2(550, 0))


func _provoke(event: String) -> void:
	match event:
		"floor_entered", "floor_exited":
			_body.velocity.y = -80
		"wall_entered":
			_platform.add_child(box_shape(Rect2(8, -60, 10, 60)))
			_body.velocity.x = 100
		"ceiling_entered":
			_platform.add_child(box_shape(Rect2(-20, -45, 40, 10)))
			_body.velocity.y = -300
		"dropped_through":
			_body.drop_through()
		"crushed":
			add_solid(Rect2(-200, -134, 400, 100))
			var lift := _platform.create_tween()
			lift.tween_property(_platform, "position:y", -10.0, 0.15)


func _do(deed: String) -> void:
	match deed:
		"free the body":
			# The engine refuses to free an object that is emitting a signal.
			_body.call_deferred("free")
		"queue the body":
			_body.queue_free()
		"remove the body":
			level.remove_child(_body)
		"reparent the body":
			_body.reparent(_platform)
		"free the platform":
			_platform.free()
		"reparent the platform":
			_platform.reparent(self)
		"free the level":
			remove_child(level)
			level.queue_free()


func _end(node: Node, ending: String) -> void:
	if ending == "remove":
		node.get_parent().remove_child(node)
		tree_exiting.connect(node.queue_free)
	else:
		node.call(ending)
