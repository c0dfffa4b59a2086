class_name DemoHud
extends CanvasLayer
## A demo's title, its controls, and the way back to the menu.

const MENU := "res://demos/menu/menu.tscn"

@export var title := ""
## See [member DemoHintBar.hints].
@export var hints := PackedStringArray()

@onready var _title: Label = %Title
@onready var _hint_bar: DemoHintBar = %Hints
@onready var _footer: Control = $Footer
@onready var _touch_controls: DemoTouchControls = $TouchControls


func _ready() -> void:
	_title.text = title
	_hint_bar.hints = hints
	_touch_controls.add_buttons(hints)
	_touch_controls.visibility_changed.connect(_show_hints_unless_touched)
	_show_hints_unless_touched()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"back_to_menu"):
		back_to_menu()


func back_to_menu() -> void:
	# Deferred, since a tap reaches the button once more after it has pressed it.
	get_tree().change_scene_to_file.call_deferred(MENU)


func _show_hints_unless_touched() -> void:
	_footer.visible = not _touch_controls.visible
