extends "res://tests/support/random_level.gd"
## Random play in random levels, judged by the engine's own polygon arithmetic.

const PLAYER_COUNT := 9
## How deep a body must be in a solid to count as inside it.
const SKIN := 0.01

const EACH_LEVEL_SEED := [1, 2, 3, 4, 5, 6]
const EACH_HASTE := [1.0, 12.0]


func test_no_body_ends_a_move_inside_a_solid(level_seed: int, haste: float) -> void:
	build_level(level_seed)
	add_moving_platforms()
	var bounds: Array[Rect2] = []
	for outline in solids:
		bounds.append(_bounds_of(outline))
	var bodies := []
	for i in PLAYER_COUNT:
		bodies.append(_add_player(level_seed * 100 + i, EACH_FORM[i % 3], haste))
	for tick in 240:
		await ticks()
		for body in bodies:
			var place: Vector2 = body.position
			check(
				place.x > 0 and place.x < WIDTH and place.y < BEDROCK, "left the level: %s" % place
			)
			var outline: PackedVector2Array = body.transform * body.get_meta("outline")
			var reach := _bounds_of(outline)
			for i in solids.size():
				if (
					bounds[i].intersects(reach)
					and Geometry2D.intersect_polygons(outline, solids[i])
				):
					check(false, "%s is inside %s in tick %d" % [place, solids[i], tick])


func _add_player(player_seed: int, form: String, haste: float) -> Variant:
	var player := Player.new(player_seed)
	var body = add_body(player.spawn_point(), form)
	body.set_meta("outline", _outline_within(form))
	body.step_height = 8.0 * (player_seed % 2)
	body.corner_correction = 4.0 * (player_seed % 2)
	body.before_move = func() -> void:
		player.think()
		body.run = player.run * haste
		if player.jump and not body.drop_through() and body.is_on_floor():
			body.velocity.y = -player.jump * minf(haste, 2.0)
	return body


## A polygon that lies just inside a body of this form.
func _outline_within(form: String) -> PackedVector2Array:
	var radius := BODY_SIZE.x / 2
	var height := body_height(form)
	var points := PackedVector2Array()
	for i in 16:
		var spoke := Vector2.from_angle((i + 0.5) * TAU / 16)
		var centre := Vector2(0, -radius if spoke.y > 0 else radius - height)
		points.append(centre + (spoke.sign() if form == "box" else spoke) * (radius - SKIN))
	return points


func _bounds_of(outline: PackedVector2Array) -> Rect2:
	var bounds := Rect2(outline[0], Vector2.ZERO)
	for point in outline:
		bounds = bounds.expand(point)
	return bounds
