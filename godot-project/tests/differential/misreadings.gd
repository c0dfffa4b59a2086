extends RefCounted
## Why two bodies in the same place may tell a script different things. Each reason is a row of
## docs/migrating.md, and covers only some readings.

const Trial := preload("res://tests/differential/trial.gd")
const Differences := preload("res://tests/differential/differences.gd")

const STEEPEST_FLOOR := PI / 4 + 0.02
const OVERLAPS := ["hurtbox", "headroom cast"]
const WALL_FLAGS := ["is_on_wall", "is_on_wall_only", "is_on_floor_only", "is_on_ceiling_only"]
const MOTIONS := Trial.Senses.MOTIONS


static func reasons() -> Array:
	return _evidence().keys()


## The reason why a reading has differed in the trial's last ticks, or "" if there is no good one.
static func explain(trial: Trial, reading: String) -> String:
	var evidence := _evidence()
	for tick in range(-Trial.MISREAD_TICKS, 0):
		for reason: String in evidence:
			if evidence[reason].call(trial.stock[tick], trial.ours[tick], reading):
				return reason
	return ""


static func _evidence() -> Dictionary:
	return {
		"Rays, casts and areas": _stock_has_sunk_in,
		"Wedges": _is_wedged,
		"Sliding along a wall": _only_ours_keeps_its_wall,
		"A wall that is not pushed": _only_stock_feels_a_wall,
		"Floor normal": _stock_gives_no_floor_s_normal,
		"Steep slopes and round bodies at corners": _both_round_a_corner,
		"Slide collisions": _stock_lists_less_or_another_floor,
		"Velocity after a hit": _stock_keeps_moving_at_a_hit,
		"Platform velocity": _stock_reports_a_wall_as_its_platform,
	}


static func _stock_has_sunk_in(stock: Trial.Moment, ours: Trial.Moment, reading: String) -> bool:
	if reading in OVERLAPS:
		return stock.readings[reading]
	return reading.ends_with(" ray") and ours.readings[reading] and not ours.normals.is_empty()


static func _is_wedged(stock: Trial.Moment, ours: Trial.Moment, reading: String) -> bool:
	return not _is_query(reading) and Differences.is_wedged(stock, ours)


static func _only_ours_keeps_its_wall(
	stock: Trial.Moment, ours: Trial.Moment, reading: String
) -> bool:
	var is_about_it := reading in WALL_FLAGS or _is_collision(reading)
	return is_about_it and ours.on_wall and not stock.on_wall and not ours.on_floor


static func _only_stock_feels_a_wall(
	stock: Trial.Moment, ours: Trial.Moment, reading: String
) -> bool:
	if not stock.on_wall or ours.on_wall:
		return false
	var pushes: bool = ours.asked.x * stock.readings["wall normal"].x < -1
	return (reading in WALL_FLAGS or _is_collision(reading)) and not pushes


static func _stock_gives_no_floor_s_normal(
	stock: Trial.Moment, _ours: Trial.Moment, reading: String
) -> bool:
	return reading.begins_with("floor") and stock.readings["floor angle"] > STEEPEST_FLOOR


## Round a corner, a fraction of a pixel turns the normal.
static func _both_round_a_corner(stock: Trial.Moment, ours: Trial.Moment, reading: String) -> bool:
	var is_about_it := (
		reading in MOTIONS or reading.ends_with("normal") or reading.ends_with("angle")
	)
	return (
		is_about_it
		and ours.form in ["capsule", "circle"]
		and Differences.one_meets_a_slanted_wall(stock, ours)
	)


static func _stock_lists_less_or_another_floor(
	stock: Trial.Moment, ours: Trial.Moment, reading: String
) -> bool:
	if not _is_collision(reading):
		return false
	var is_listed := func(id: int) -> bool: return id in ours.readings.colliders
	if not reading.begins_with("last"):
		if stock.readings.colliders.all(is_listed):
			return true
	elif ours.on_wall or ours.on_ceiling:
		return stock.on_floor and stock.readings["last collision's angle"] <= STEEPEST_FLOOR
	return stock.on_floor and ours.on_floor and ours.has_two_floors


static func _stock_keeps_moving_at_a_hit(
	stock: Trial.Moment, ours: Trial.Moment, reading: String
) -> bool:
	var is_hit := (stock.on_wall and ours.on_wall) or (stock.on_ceiling and ours.on_ceiling)
	return reading in MOTIONS and is_hit and ours.on_floor and is_zero_approx(ours.velocity.x)


static func _stock_reports_a_wall_as_its_platform(
	stock: Trial.Moment, _ours: Trial.Moment, reading: String
) -> bool:
	return reading == "platform velocity" and stock.on_wall and stock.touches_platform


static func _is_query(reading: String) -> bool:
	return reading in OVERLAPS or reading.ends_with(" ray")


static func _is_collision(reading: String) -> bool:
	return reading.begins_with("last collision") or reading.begins_with("collide")
