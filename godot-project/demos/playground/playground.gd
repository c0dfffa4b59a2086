extends Node2D
## Connects the playground's panels and switches. The movement itself is all in player.gd.

const StatePanel := preload("res://demos/playground/state_panel.gd")
const SUREFOOT_PLAYER := preload("res://demos/playground/player.tscn")
const ENGINE_PLAYER := preload("res://demos/playground/engine_player.tscn")
## In the tile set, each plank's solid twin lies this far to its right.
const SOLID_TWIN := Vector2i(3, 0)

var _settings: Array[DemoSetting] = []
var _selected := 0

@onready var player: PhysicsBody2D = %Player
@onready var _tile_ledges: TileMapLayer = %TileLedges
@onready var _state_panel: StatePanel = %StatePanel
@onready var _one_way: Button = %OneWay
@onready var _engine_mover: Button = %EngineMover


func _ready() -> void:
	_state_panel.body = player
	_settings.assign(%Settings.get_children())
	for setting: DemoSetting in _settings:
		setting.slider.value = player.get(setting.property)
		setting.changed.connect(_apply_settings.unbind(1))


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"toggle_one_way"):
		_one_way.button_pressed = not _one_way.button_pressed
	elif event.is_action_pressed(&"switch_mover"):
		_engine_mover.button_pressed = not _engine_mover.button_pressed
	elif event.is_action_pressed(&"next_setting"):
		_settings[_selected].selected = false
		_selected = (_selected + 1) % _settings.size()
		_settings[_selected].selected = true


func _on_one_way_toggled(one_way: bool) -> void:
	_one_way.text = "One-way: on" if one_way else "One-way: off"
	for ledge: OneWayPlatform in %Ledges.get_children():
		ledge.one_way = one_way
	for cell: Vector2i in _tile_ledges.get_used_cells():
		var tile := _tile_ledges.get_cell_atlas_coords(cell)
		_tile_ledges.set_cell(cell, 0, tile - SOLID_TWIN if one_way else tile + SOLID_TWIN)


func _on_engine_mover_toggled(engine: bool) -> void:
	_engine_mover.text = "Mover: Godot's own" if engine else "Mover: Surefoot"
	var next: PhysicsBody2D = (ENGINE_PLAYER if engine else SUREFOOT_PLAYER).instantiate()
	next.position = player.position
	next.set(&"velocity", player.get(&"velocity"))
	player.add_sibling(next)
	player.queue_free()
	player = next
	_state_panel.body = player
	_apply_settings()


func _apply_settings() -> void:
	for setting: DemoSetting in _settings:
		# The engine's body has no jump windows.
		var applies := setting.property in player
		setting.modulate.a = 1.0 if applies else 0.35
		if applies:
			player.set(setting.property, setting.slider.value)
