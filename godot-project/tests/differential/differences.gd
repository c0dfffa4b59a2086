extends RefCounted
## Why two bodies may part. Each reason is a row of docs/migrating.md, and needs its evidence in
## the ticks in which the parting began.

const Trial := preload("res://tests/differential/trial.gd")

## Normals this near an axis count as level or upright.
const SQUARE := 0.02
const FLOOR_LEAN := cos(PI / 4 + 0.01)


static func reasons() -> Array:
	return _evidence().keys()


## The reason for a trial's parting, or "" if there is no good one.
static func explain(trial: Trial) -> String:
	var evidence := _evidence()
	for tick: int in trial.cause():
		for reason: String in evidence:
			if evidence[reason].call(trial.stock[tick], trial.ours[tick]):
				return reason
	return ""


## Whether the engine's body hangs between two steep faces, where ours stands.
static func is_wedged(stock: Trial.Moment, ours: Trial.Moment) -> bool:
	var faces := func(side: int) -> bool:
		return stock.normals.any(func(normal: Vector2) -> bool: return normal.x * side > FLOOR_LEAN)
	return ours.on_floor and not stock.on_floor and faces.call(-1) and faces.call(1)


static func one_meets_a_slanted_wall(stock: Trial.Moment, ours: Trial.Moment) -> bool:
	return _either_leans(stock, ours, -FLOOR_LEAN, FLOOR_LEAN)


static func _evidence() -> Dictionary:
	return {
		"Moving platforms": _platform_acts,
		"Edges of one-way shapes": _stock_hits_a_one_way_edge,
		"Landing on one-way shapes": _only_ours_lands_on_a_one_way,
		"Clipping a ledge": _ours_is_lifted,
		"Leaving a ledge": _one_stands_on_air,
		"Wedges": is_wedged,
		"Separation rays": _only_stock_is_sunk_on_its_ray,
		"Going downhill": _only_ours_follows_a_slope,
		"Speed on slopes": _both_are_on_a_slope,
		"Sloped ceilings": _one_meets_a_sloped_ceiling,
		"Steep slopes and round bodies at corners": one_meets_a_slanted_wall,
		"Passing a corner": _only_one_clips_a_corner,
		"A ceiling at the very end of a move": _only_the_margin_meets_a_ceiling,
		"Velocity after a hit": _stock_keeps_rising_at_a_ceiling,
	}


static func _platform_acts(stock: Trial.Moment, ours: Trial.Moment) -> bool:
	return stock.touches_platform or ours.touches_platform


static func _stock_hits_a_one_way_edge(stock: Trial.Moment, ours: Trial.Moment) -> bool:
	var deflected := (
		(stock.on_wall and not ours.on_wall) or (stock.on_ceiling and not ours.on_ceiling)
	)
	var perched := stock.on_floor and not ours.on_floor and _leans(stock, FLOOR_LEAN, 1.0)
	var popped := stock.normals.is_empty() and stock.detour > Trial.GROWTH
	var is_higher := stock.position.y < ours.position.y - Trial.TOGETHER
	var hung := stock.on_floor and is_higher and stock.form in ["two boxes", "box on a ray"]
	return stock.touches_one_way and (deflected or perched or popped or hung)


static func _only_ours_lands_on_a_one_way(stock: Trial.Moment, ours: Trial.Moment) -> bool:
	return ours.on_one_way and ours.position.y < stock.position.y - Trial.TOGETHER


static func _ours_is_lifted(stock: Trial.Moment, ours: Trial.Moment) -> bool:
	return stock.on_wall and ours.on_floor and ours.position.y < stock.position.y - Trial.TOGETHER


static func _one_stands_on_air(stock: Trial.Moment, ours: Trial.Moment) -> bool:
	return (stock.on_floor and not stock.supported) or (ours.on_floor and not ours.supported)


static func _only_stock_is_sunk_on_its_ray(stock: Trial.Moment, ours: Trial.Moment) -> bool:
	return (
		ours.form == "box on a ray"
		and ours.on_floor
		and ours.position.y < stock.position.y - Trial.TOGETHER
	)


static func _only_ours_follows_a_slope(stock: Trial.Moment, ours: Trial.Moment) -> bool:
	return ours.on_floor and not stock.on_floor and _leans(ours, FLOOR_LEAN, 1.0)


static func _both_are_on_a_slope(stock: Trial.Moment, ours: Trial.Moment) -> bool:
	return stock.on_floor and ours.on_floor and _either_leans(stock, ours, FLOOR_LEAN, 1.0)


static func _one_meets_a_sloped_ceiling(stock: Trial.Moment, ours: Trial.Moment) -> bool:
	return _either_leans(stock, ours, -1.0, -FLOOR_LEAN)


static func _only_one_clips_a_corner(stock: Trial.Moment, ours: Trial.Moment) -> bool:
	var is_past := absf(ours.position.x - stock.position.x) > Trial.TOGETHER and stock.on_wall
	return (stock.flags() != ours.flags() or is_past) and ours.near_corner


static func _only_the_margin_meets_a_ceiling(stock: Trial.Moment, ours: Trial.Moment) -> bool:
	return stock.on_ceiling and not ours.on_ceiling and ours.near_ceiling


static func _stock_keeps_rising_at_a_ceiling(stock: Trial.Moment, ours: Trial.Moment) -> bool:
	return stock.on_ceiling and ours.on_ceiling and stock.velocity.y < 0 and ours.velocity.y == 0


static func _either_leans(stock: Trial.Moment, ours: Trial.Moment, low: float, high: float) -> bool:
	return _leans(stock, low, high) or _leans(ours, low, high)


## Whether the body touches a slanted surface whose normal points up by between `low` and `high`.
static func _leans(moment: Trial.Moment, low: float, high: float) -> bool:
	for normal in moment.normals:
		if minf(absf(normal.x), absf(normal.y)) > SQUARE and -normal.y >= low and -normal.y <= high:
			return true
	return false
