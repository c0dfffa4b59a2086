extends Control
## The main scene: a card for each demo.

@onready var _cards: Control = %Cards


func _ready() -> void:
	# Left and right go on from one row to the next.
	for index: int in range(1, _cards.get_child_count()):
		var before: Control = _cards.get_child(index - 1)
		var card: Control = _cards.get_child(index)
		before.focus_neighbor_right = card.get_path()
		card.focus_neighbor_left = before.get_path()
	var first: Control = _cards.get_child(0)
	first.grab_focus()


## Buttons answer to "ui_accept", which has no gamepad button.
func _unhandled_input(event: InputEvent) -> void:
	var card := get_viewport().gui_get_focus_owner() as Button
	if card and event.is_action_pressed(&"jump"):
		card.pressed.emit()
