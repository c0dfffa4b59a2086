extends PanelContainer
## Shows a body's floor flag and its three timers.

var body: PhysicsBody2D

@onready var _floor: Label = %Floor
@onready var _coyote: ProgressBar = %Coyote
@onready var _buffer: ProgressBar = %Buffer
@onready var _drop: ProgressBar = %Drop


func _process(_delta: float) -> void:
	var ours := body as PlatformerBody2D
	var grounded: bool = body.call(&"is_on_floor")
	_floor.text = ("yes, one-way" if ours and ours.is_on_one_way() else "yes") if grounded else "no"
	_floor.modulate = DemoPalette.GRASS if grounded else DemoPalette.SLATE
	if ours:
		_show(_coyote, ours.get_coyote_time_left(), ours.coyote_window)
		_show(_buffer, ours.get_buffer_time_left(), ours.buffer_window)
		_show(_drop, ours.get_drop_time_left(), ours.drop_through_time)
	else:
		for bar: ProgressBar in [_coyote, _buffer, _drop]:
			_show(bar, 0.0, 0.0)


func _show(bar: ProgressBar, left: float, window: float) -> void:
	bar.ratio = left / window if window > 0.0 else 0.0
	var figure: Label = bar.get_node(^"../Seconds")
	figure.text = "%.2f s" % left if window > 0.0 else "none"
