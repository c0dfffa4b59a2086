class_name DemoSetting
extends VBoxContainer
## A named slider. It never takes the focus, which would steal the arrow keys from the game: the
## mouse drags it, and the "decrease" and "increase" actions move it while it is selected.

signal changed(value: float)

@export var caption := ""
## The property that this slider stands for.
@export var property := &""
@export var format := "%d"
@export var low := 0.0
@export var high := 100.0
@export var step := 1.0
@export var selected := false:
	set(value):
		selected = value
		if is_node_ready():
			_refresh()

@onready var slider: HSlider = %Slider
@onready var _name: Label = %Name
@onready var _value: Label = %Value


func _ready() -> void:
	slider.max_value = high
	slider.min_value = low
	slider.step = step
	slider.value_changed.connect(_on_slider_moved)
	_refresh()


func _unhandled_input(event: InputEvent) -> void:
	if selected and event.is_action_pressed(&"increase", true):
		slider.value += step
	elif selected and event.is_action_pressed(&"decrease", true):
		slider.value -= step


func _on_slider_moved(value: float) -> void:
	_refresh()
	changed.emit(value)


func _refresh() -> void:
	_name.text = ("› " if selected else "") + caption
	_name.add_theme_color_override(
		&"font_color", DemoPalette.AMBER if selected else DemoPalette.SLATE
	)
	_value.text = format % slider.value
