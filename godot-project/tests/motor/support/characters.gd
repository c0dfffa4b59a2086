extends "res://tests/support/one_ways.gd"
## A level builder for characters that a motor drives.

## The last character added, and its motor.
var hero: PlatformerBody2D
var motor: PlatformerMotor2D


## Builds `hero` without adding it, so that a test can give it a script or more children.
func make_hero(feet := Vector2.ZERO, settings := {}) -> void:
	hero = PlatformerBody2D.new()
	hero.safe_margin = safe_margin
	hero.position = feet
	hero.up_direction = to_world(Vector2.UP)
	hero.collision_layer = BODY_LAYER
	hero.add_child(body_shape("box"), true)
	motor = PlatformerMotor2D.new()
	if settings:
		motor.profile = profile_with(settings)
	hero.add_child(motor, true)


func add_hero(feet := Vector2.ZERO, settings := {}) -> void:
	make_hero(feet, settings)
	level.add_child(hero, true)


## A character at rest on a wide floor. A `scripted` one takes its controls from the test.
func stand_hero(settings := {}, scripted := true) -> void:
	add_floor()
	add_hero(Vector2.ZERO, settings)
	motor.read_input = not scripted
	await until(hero.is_on_floor, "the hero to land")
	await ticks(2)


## Waits for a rise to start and end. Returns the height of its peak above y = 0.
func peak() -> float:
	await until(func() -> bool: return motor.get_state() == motor.STATE_JUMP, "a rise")
	var highest := -hero.position.y
	while not hero.is_on_floor() and -hero.position.y >= highest:
		highest = -hero.position.y
		await ticks()
	return highest


static func profile_with(settings: Dictionary) -> PlatformerProfile:
	var profile := PlatformerProfile.new()
	for setting: String in settings:
		assert(setting in profile)
		profile.set(setting, settings[setting])
	return profile
