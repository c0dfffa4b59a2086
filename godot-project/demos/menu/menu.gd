extends Control
## The main scene: a card for each demo.

@onready var _cards: Control = %Cards


func _ready() -> void:
	var first: Control = _cards.get_child(0)
	first.grab_focus()


## Buttons answer to "ui_accept", which has no gamepad button.
func _unhandled_input(event: InputEvent) -> void:
	var card := get_viewport().gui_get_focus_owner() as Button
	if card and event.is_action_pressed(&"jump"):
		card.pressed.emit()
