extends OneWayPlatform

@export var lift: PlatformerMover2D


func _ready() -> void:
	rider_entered.connect(_on_riders_changed)
	rider_exited.connect(_on_riders_changed)


func _on_riders_changed(_body: PlatformerBody2D) -> void:
	lift.go_to(0 if get_riders().is_empty() else 1)
