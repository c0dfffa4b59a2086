@tool
extends Button
## A menu entry. To add a demo, add one of these under the menu's Cards node.

@export var title := ""
@export_multiline var blurb := ""
@export var picture: Texture2D
@export_file("*.tscn") var scene := ""

@onready var _picture: TextureRect = %Picture
@onready var _title: Label = %Title
@onready var _blurb: Label = %Blurb


func _ready() -> void:
	_picture.texture = picture
	_title.text = title
	_blurb.text = blurb
	mouse_entered.connect(grab_focus)
	pressed.connect(_open)


func _open() -> void:
	# Deferred, since a tap reaches the button once more after it has pressed it.
	get_tree().change_scene_to_file.call_deferred(scene)
