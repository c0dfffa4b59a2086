class_name Actor extends CharacterBody2D
## Once a CharacterBody2D, as the string below still says.

@export var title := "CharacterBody2D"
