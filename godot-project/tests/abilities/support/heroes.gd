extends "res://tests/motor/support/characters.gd"
## Builds characters with abilities, and zones as nodes or as tiles.

const EVERYTHING := {
	"air_jumps": 1,
	"wall_slide_enabled": true,
	"wall_jump_enabled": true,
	"dash_enabled": true,
	"crouch_enabled": true,
	"climb_enabled": true,
	"ledge_grab_enabled": true,
	"swim_enabled": true,
}
const KINDS := ["ladder", "water", "wind"]
const EACH_MAKE := ["box", "child shape", "tiles"]


## `rect` must lie on the tile grid. The node is moved by its position, which starts at zero for
## all but a box.
func add_zone(kind: String, rect: Rect2, make := "box", flow := Vector2.ZERO) -> Node2D:
	if make == "tiles":
		var layer := TileMapLayer.new()
		layer.tile_set = zone_tiles(kind, to_world(flow))
		Tiles.paint(layer, Rect2i(rect.position / Tiles.SIZE, rect.size / Tiles.SIZE))
		level.add_child(layer, true)
		return layer
	var zone := PlatformerZone2D.new()
	zone.kind = KINDS.find(kind)
	zone.flow = to_world(flow)
	if make == "box":
		zone.size = rect.size
		zone.position = rect.get_center()
	else:
		zone.add_child(box_shape(rect))
	level.add_child(zone, true)
	return zone


## The solid tile of the usual set is a zone here, and does not collide.
func zone_tiles(kind: String, flow := Vector2.ZERO) -> TileSet:
	var tiles := Tiles.tile_set()
	tiles.remove_physics_layer(0)
	for layer: Array in [["surefoot_zone", kind], ["surefoot_flow", flow]]:
		var index := tiles.get_custom_data_layers_count()
		tiles.add_custom_data_layer()
		tiles.set_custom_data_layer_name(index, layer[0])
		tiles.set_custom_data_layer_type(index, typeof(layer[1]))
		Tiles.data_of(tiles, Tiles.SOLID).set_custom_data(layer[0], layer[1])
	return tiles


## Returns an array that gains the name of each new state.
func record_states() -> Array:
	var states := []
	motor.state_changed.connect(func(_state: int) -> void: states.append(motor.get_state_name()))
	return states


func until_state(state: StringName) -> bool:
	return await until(func() -> bool: return motor.get_state_name() == state, state)


func add_ability(example: String) -> PlatformerAbility2D:
	var ability: PlatformerAbility2D = load("res://addons/surefoot/abilities/%s.gd" % example).new()
	ability.name = example.to_pascal_case()
	motor.add_child(ability)
	return ability


func add_ability_from(source: String) -> PlatformerAbility2D:
	var script := GDScript.new()
	script.source_code = "extends PlatformerAbility2D\n" + source
	script.reload()
	var ability: PlatformerAbility2D = script.new()
	motor.add_child(ability)
	return ability
