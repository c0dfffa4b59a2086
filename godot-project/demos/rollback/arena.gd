class_name DemoArena
extends Node2D
## The whole game, as a function of its state and each tick's buttons. Nothing here runs by itself.

const TICK := 1.0 / 60.0

@onready var local: DemoFighter = $Local
@onready var remote: DemoFighter = $Remote
@onready var _movers: Array[PlatformerMover2D] = [$Ferry/Mover, $LeftLift/Mover, $RightLift/Mover]


func step(tick: int, local_buttons: int, remote_buttons: int) -> void:
	_pose_platforms(tick + 1)
	local.hit(remote)
	remote.hit(local)
	local.step(local_buttons, TICK)
	remote.step(remote_buttons, TICK)


## Platforms need no saving, as their poses follow from the tick.
func save() -> Array[PackedByteArray]:
	var saved := local.save()
	saved.append_array(remote.save())
	return saved


## Goes back to the start of [param tick], which is when [param saved] was taken.
func restore(tick: int, saved: Array[PackedByteArray]) -> void:
	_pose_platforms(tick)
	var half := saved.size() >> 1
	local.restore(saved.slice(0, half))
	remote.restore(saved.slice(half))


func mute_signals(muted: bool) -> void:
	local.signals_muted = muted
	remote.signals_muted = muted


func _pose_platforms(tick: int) -> void:
	for mover: PlatformerMover2D in _movers:
		mover.time = tick * TICK
	local.refresh_level()
