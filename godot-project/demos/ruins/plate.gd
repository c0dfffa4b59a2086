extends OneWayPlatform
## Sends a mover to its far stop for as long as anything stands here. A lift names its own mover.

@export var mover: PlatformerMover2D


func _ready() -> void:
	for change: Signal in [rider_entered, rider_exited]:
		change.connect(_weigh.unbind(1))


func _weigh() -> void:
	mover.go_to(mini(get_riders().size(), 1))
