extends "res://tests/support/level_2d.gd"
## Pushes on bodies that are no box or capsule, with up along an axis and between two.

const EACH_OUTLINE := ["bevelled", "mushroom"]
const EACH_TURN := ["up is left", "tilted"]
const EACH_ONE_WAY := [false, true]

## Each fills BODY_SIZE. The engine splits the mushroom into convex parts.
const OUTLINES := {
	"bevelled": [[-7, -30], [7, -30], [7, -2], [4, 0], [-4, 0], [-7, -2]],
	"mushroom": [[-7, -30], [7, -30], [7, -20], [4, -20], [4, 0], [-4, 0], [-4, -20], [-7, -20]],
}

var _crushes: Array


func test_closing_doors_keep_the_body_between_them(outline: String, turn: String) -> void:
	use_view(turn)
	add_floor()
	var body = await _add_shaped_body(Vector2.ZERO, outline)
	var doors := [add_platform(Rect2(-36, -64, 16, 64)), add_platform(Rect2(20, -64, 16, 64))]
	for i in 20:
		doors[0].position.x = i
		doors[1].position.x = -i
		await ticks()
		check_near(body.position, Vector2.ZERO, "the position", 0.01)
	check_equal(_crushes.size(), 1, "the number of crushes")


func test_a_boulder_pushes_a_body_up_a_ramp(outline: String, turn: String) -> void:
	use_view(turn)
	add_floor()
	add_polygon([Vector2(20, 0), Vector2(420, -100), Vector2(420, 0)])
	var body = await _add_shaped_body(Vector2.ZERO, outline)
	var boulder := add_platform(Rect2(-61, -41, 2, 2))
	boulder.get_child(0).shape = CircleShape2D.new()
	boulder.get_child(0).shape.radius = 40
	keep_moving(boulder, Vector2(120, 0))
	await ticks(45)
	check(body.position.x > 65, "pushed only to %s" % body.position)
	check_equal(_crushes, [], "the crushes")


func test_a_rising_hopper_lifts_what_is_wedged_in_it(outline: String, turn: String) -> void:
	use_view(turn)
	var hopper := add_polygon(
		[Vector2(-30, -20), Vector2(0, 40), Vector2(30, -20), Vector2(30, 48), Vector2(-30, 48)]
	)
	var body = await _add_shaped_body(Vector2.ZERO, outline)
	var rest: Vector2 = body.position
	keep_moving(hopper, Vector2(0, -60))
	await ticks(40)
	check_near(body.position - hopper.position, rest, "the place in the hopper", 0.5)
	check_equal(_crushes, [], "the crushes")


func test_a_one_way_lift_does_not_crush(outline: String, turn: String) -> void:
	use_view(turn)
	var lift := add_platform(Rect2(-50, 0, 100, 4), true)
	var ceiling := add_platform(Rect2(-100, -56, 200, 16))
	var body = await _add_shaped_body(Vector2.ZERO, outline)
	keep_moving(lift, Vector2(0, -60))
	keep_moving(ceiling, Vector2(30, 0))
	for i in 25:
		await ticks()
		check(body.position.y >= -10.01, "was forced to %s" % body.position)
	check_equal(_crushes, [], "the crushes")


func test_a_rider_slides_round_an_overhang(outline: String, turn: String, one_way: bool) -> void:
	use_view(turn)
	add_polygon([Vector2(-60, -60), Vector2(-20, -60), Vector2(0, -80), Vector2(-60, -140)])
	var lift := add_platform(Rect2(-60, 0, 160, 8), one_way)
	var body = await _add_shaped_body(Vector2(-6, 0), outline)
	keep_moving(lift, Vector2(0, -100))
	for i in 60:
		await ticks()
		check_near(body.position.y, lift.position.y, "the height of the feet", 0.01)
	check_near(body.position.x, 7, "x", 0.1)
	check_equal(_crushes, [], "the crushes")


func test_a_push_is_a_contact(outline: String, turn: String) -> void:
	use_view(turn)
	add_floor()
	var body = await _add_shaped_body(Vector2.ZERO, outline)
	var wall := add_platform(Rect2(20, -40, 16, 38))
	keep_moving(wall, Vector2(-90, 0))
	await ticks(20)
	var collider := func(index: int) -> Object:
		return body.get_slide_collision(index).get_collider()
	check(wall in range(body.get_slide_collision_count()).map(collider), "the wall is not listed")
	check(body.is_on_wall(), "not on a wall")


func _add_shaped_body(feet: Vector2, outline: String) -> Variant:
	var body: Variant = add_body(feet + Vector2(0, -0.5))
	var polygon := CollisionPolygon2D.new()
	polygon.polygon = OUTLINES[outline].map(
		func(at: Array) -> Vector2: return Vector2(at[0], at[1])
	)
	body.get_child(0).free()
	body.add_child(polygon)
	_crushes = record(body.crushed)
	await until(func() -> bool: return body.is_on_floor(), "the body to land")
	await ticks(5)
	return body
