extends Control
## A bar for each recent tick, as tall as the rollback that it made.

const BAR_WIDTH := 2.0

var _shares := PackedFloat32Array()


func add(share: float) -> void:
	_shares.append(minf(share, 1.0))
	if _shares.size() * BAR_WIDTH > size.x:
		_shares.remove_at(0)
	queue_redraw()


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), Color(DemoPalette.CREAM, 0.08))
	for index: int in _shares.size():
		var height := _shares[index] * size.y
		draw_rect(Rect2(index * BAR_WIDTH, size.y - height, BAR_WIDTH, height), DemoPalette.SKY)
