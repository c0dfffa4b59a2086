extends Node2D
## Makes ledges above the view and frees them below it. Each is within a jump of the one before.

const LEDGE := preload("res://demos/common/ledge.tscn")
const LIFT := preload("res://demos/common/lift.tscn")
const CRUMBLING_LEDGE := preload("res://demos/common/crumbling_ledge.tscn")
const SPRING := preload("res://demos/common/spring.tscn")
const LEFT := 400.0
const RIGHT := 880.0
const RISE := 84.0
const LIFT_TRAVEL := 120.0
## Ledges get narrower and less dependable up to this one.
const HARDEST := 80.0

## 0 gives a new tower on every run.
@export var tower_seed := 0

var _random := RandomNumberGenerator.new()
var _top := Vector2.ZERO
var _count := 0


func start_at(ground: Vector2) -> void:
	for ledge: Node in get_children():
		ledge.free()
	_random.seed = tower_seed if tower_seed != 0 else randi()
	_top = ground
	_count = 0


## Keeps ledges between two heights, and nowhere else.
func cover(top: float, bottom: float) -> void:
	while _top.y > top:
		_add_ledge()
	for ledge: Node2D in get_children():
		if ledge.position.y > bottom:
			ledge.queue_free()


func _add_ledge() -> void:
	_count += 1
	var difficulty := minf(_count / HARDEST, 1.0)
	var sideways := _random.randf_range(70.0, 140.0) * (1.0 if _random.randf() < 0.5 else -1.0)
	if _top.x + sideways < LEFT or _top.x + sideways > RIGHT:
		sideways = -sideways
	_top += Vector2(roundf(sideways), -RISE)

	var kind := _choose_kind(difficulty)
	var ledge: OneWayPlatform = kind.instantiate()
	if kind != CRUMBLING_LEDGE:
		ledge.size.x = snappedf(lerpf(160.0, 80.0, difficulty), 20.0)
	ledge.position = _top + Vector2(0.0, ledge.size.y / 2.0)
	if kind == LIFT:
		var mover: PlatformerMover2D = ledge.get_node(^"Mover")
		ledge.position.x -= LIFT_TRAVEL / 2.0
		mover.waypoints = PackedVector2Array([Vector2(LIFT_TRAVEL, 0.0)])
		mover.speed = lerpf(50.0, 110.0, difficulty)
	elif kind == LEDGE and _random.randf() < 0.15:
		var spring: Node2D = SPRING.instantiate()
		spring.position = Vector2(signf(sideways) * (ledge.size.x - 40.0), -ledge.size.y) / 2.0
		ledge.add_child(spring)
	add_child(ledge)


func _choose_kind(difficulty: float) -> PackedScene:
	var roll := _random.randf()
	# Every other ledge holds still, to rest and to time the next jump from.
	if _count % 2 == 1 or roll > lerpf(0.5, 1.0, difficulty):
		return LEDGE
	return LIFT if _random.randf() < 0.55 else CRUMBLING_LEDGE
