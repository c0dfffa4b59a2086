extends "res://tests/support/level_2d.gd"
## The base of the crowd's tests.


## Its actors are the size of a test's bodies, and fall as they do.
func add_crowd() -> PlatformerCrowd2D:
	var crowd := PlatformerCrowd2D.new()
	crowd.actor_size = BODY_SIZE
	crowd.fall_acceleration = GRAVITY
	level.add_child(crowd, true)
	return crowd


## Slopes, steps and one-way rows between two walls, from -320 to 320. The floor is at 0.
func add_course() -> TileMapLayer:
	var tiles := add_tile_layer()
	var rows := [
		"#                                        #",
		"#                                        #",
		"#       ------         --%%--    ====    #",
		"#                                        #",
		"#   /##L      ab#BA            ~^~       #",
		"##########################################",
	]
	Tiles.draw(tiles, Vector2i(-21, -5), rows)
	for x in [-21, 20]:
		Tiles.paint(tiles, Rect2i(x, -20, 1, 15))
	return tiles


## Spreads actors over the course, above all that is on it.
func populate(crowd: PlatformerCrowd2D, count: int) -> void:
	for index in count:
		var speed: float = [110.0, -80.0, 0.0][index % 3]
		crowd.spawn(Vector2(fmod(index * 37.3, 600.0) - 300.0, -70), Vector2(speed, 0))
