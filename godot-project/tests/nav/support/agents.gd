extends "res://tests/motor/support/characters.gd"
## A level builder for characters with an agent.

const HAZARD_LAYER := 4

## Those of the last character added.
var agent: PlatformerAgent2D
var reach: PlatformerReach2D


func add_walker(feet := Vector2.ZERO, settings := {}) -> void:
	make_hero(feet, settings)
	agent = PlatformerAgent2D.new()
	reach = PlatformerReach2D.new()
	hero.add_child(agent, true)
	hero.add_child(reach, true)
	level.add_child(hero, true)


## The ground at the origin, a gap, and a ledge whose top is at (300, -40).
func add_gap() -> void:
	add_solid(Rect2(-200, 0, 300, 20))
	add_solid(Rect2(180, -40, 200, 20))


func add_mover(rect: Rect2, to: Vector2) -> PlatformerMover2D:
	var platform := OneWayPlatform.new()
	platform.size = rect.size
	platform.position = rect.get_center()
	var mover := PlatformerMover2D.new()
	mover.waypoints = [to]
	mover.speed = 120.0
	platform.add_child(mover)
	level.add_child(platform, true)
	return mover


func add_marker(at: Vector2) -> Node2D:
	var marker := Marker2D.new()
	marker.position = at
	level.add_child(marker, true)
	return marker


func add_area(rect: Rect2) -> Area2D:
	var area := Area2D.new()
	area.collision_layer = HAZARD_LAYER
	area.add_child(box_shape(rect))
	level.add_child(area, true)
	return area


## Sends the agent to a point on a floor, and checks that it gets there.
func check_goes_to(point: Vector2, limit := 600) -> void:
	agent.target_position = level.to_global(point)
	await until(agent.is_target_reached, "the agent to reach %s" % point, limit)
	check_near(hero.position, point, "the position", 4.5)
