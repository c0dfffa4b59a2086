class_name DemoHud
extends CanvasLayer
## A demo's title, its controls, and the way back to the menu.

const MENU := "res://demos/menu/menu.tscn"

@export var title := ""
## See [member DemoHintBar.hints].
@export var hints := PackedStringArray()

@onready var _title: Label = %Title
@onready var _hint_bar: DemoHintBar = %Hints


func _ready() -> void:
	_title.text = title
	_hint_bar.hints = hints


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"back_to_menu"):
		back_to_menu()


func back_to_menu() -> void:
	get_tree().change_scene_to_file(MENU)
