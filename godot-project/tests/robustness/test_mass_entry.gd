extends "res://tests/support/level_2d.gd"
## Many bodies that enter a level at once each move as one alone would.

const DECOYS := 8
const TICKS := 12

const EACH_SPEED := [0, 300, 1500]
const EACH_SIDE := [Vector2.LEFT, Vector2.RIGHT, Vector2.UP, Vector2.DOWN]


func test_the_last_body_moves_as_it_would_alone(speed: int) -> void:
	var alone := await _play(speed, 0)
	var in_a_crowd := await _play(speed, DECOYS)
	check_equal(in_a_crowd, alone, "the course")
	check_near(alone[-1].y, 0, "the height of the feet")
	check(speed == 0 or alone[-1].x > 10, "the ram did not push the body")


## Whether the engine comes to the floor before it gives up depends on where in its tree that is.
func test_a_pile_of_areas_does_not_hide_the_floor_from_the_last_body(side: Vector2) -> void:
	add_solid(Rect2(-20, 0, 40, 10))
	var pile := Area2D.new()
	var speck := CircleShape2D.new()
	speck.radius = 1
	for i in 4000:
		var holder := pile.create_shape_owner(pile)
		pile.shape_owner_add_shape(holder, speck)
		pile.shape_owner_set_transform(holder, Transform2D(0, side * (i * 0.015 - 2)))
	pile.monitorable = false
	level.add_child(pile)
	_add_decoys(DECOYS)
	var body = add_body(Vector2(0, -1))
	body.velocity.y = 400
	await ticks(TICKS)
	check_stands(body, 0)


## Where a body that starts above a one-way tile, with a ram on its way, is after each tick.
func _play(speed: int, decoys: int) -> PackedVector2Array:
	Tiles.paint(add_tile_layer(), Rect2i(-2, 0, 40, 1), Tiles.ONE_WAY)
	var ram := add_platform(Rect2(-40, -60, 10, 59))
	await ticks(2)
	var driver := keep_moving(ram, Vector2(speed, 0))
	_add_decoys(decoys)
	var body = add_body(Vector2(0, -1))
	body.velocity.y = 100
	var course := PackedVector2Array()
	for i in TICKS:
		await ticks()
		course.append(body.position)
	driver.free()
	for child in level.get_children():
		child.free()
	await ticks(2)
	return course


## Bodies that move first, each among more nodes than are read in one tick.
func _add_decoys(count: int) -> void:
	for decoy in count:
		var home := Vector2(2048 * (decoy + 1), 0)
		for i in 200:
			add_solid(Rect2(home + Vector2(i - 100, 150), Vector2.ONE))
		add_body(home)
