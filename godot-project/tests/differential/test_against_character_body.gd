extends "res://tests/support/random_level.gd"
## The same random keys, in the same ordinary levels, on CharacterBody2D and PlatformerBody2D.
##
## Whenever two bodies part by more than a pixel, or stay together and tell a script different
## things, the reason must be one that the migration guide lists. Set SUREFOOT_TEST_LEVELS to play
## that many levels and print each case and a tally.

const Trial := preload("res://tests/differential/trial.gd")
const Differences := preload("res://tests/differential/differences.gd")
const Misreadings := preload("res://tests/differential/misreadings.gd")

const LEVEL_COUNT := 8
## Each is used for a level of tiles and one of nodes.
const LEVEL_VIEWS := ["upright", "tilted", "upright", "up is right"]
const TRIALS_AT_ONCE := 7
const TICKS_A_LEVEL := 300

var _trial_count := 0
var _tally := {}


func test_every_difference_is_a_documented_one() -> void:
	var survey := OS.get_environment("SUREFOOT_TEST_LEVELS").to_int()
	var level_count := survey if survey else LEVEL_COUNT
	safe_margin = 0.08
	tick_limit = level_count * (TICKS_A_LEVEL + 10)
	for level_seed in level_count:
		await _play_level(level_seed, survey > 0)
	check(not _tally.is_empty(), "no two bodies ever parted, so nothing was judged")
	if survey:
		print("%d moves of each body" % (level_count * TICKS_A_LEVEL * TRIALS_AT_ONCE))
		for reason: String in _tally:
			print("%6d %s" % [_tally[reason], reason])


func test_the_migration_guide_lists_every_reason() -> void:
	var guide := ProjectSettings.globalize_path("res://").path_join("../docs/migrating.md")
	var text := FileAccess.get_file_as_string(guide)
	for reason: String in Differences.reasons() + Misreadings.reasons():
		check("| %s |" % reason in text, 'docs/migrating.md has no row "%s"' % reason)


func _play_level(level_seed: int, verbose: bool) -> void:
	use_view(LEVEL_VIEWS[(level_seed >> 1) % LEVEL_VIEWS.size()])
	build_level(level_seed)
	add_moving_platforms()
	_trial_count = level_seed * 1000
	var trials: Array[Trial] = []
	for i in TRIALS_AT_ONCE:
		trials.append(_start_trial())
	var play := func(delta: float) -> void:
		for i in trials.size():
			trials[i].play(delta)
			for reading: String in trials[i].misreadings():
				_judge_reading(trials[i], reading, level_seed, verbose)
			if trials[i].has_parted():
				_judge(trials[i], level_seed, verbose)
				trials[i].end()
				trials[i] = _start_trial()
	each_tick(play)
	await ticks(TICKS_A_LEVEL)
	clear_level()


func _start_trial() -> Trial:
	_trial_count += 1
	return Trial.new(self, _trial_count)


func _judge(trial: Trial, level_seed: int, verbose: bool) -> void:
	var story := "level %d: %s" % [level_seed, trial.describe(trial.cause())]
	_count(Differences.explain(trial), story, verbose)


func _judge_reading(trial: Trial, reading: String, level_seed: int, verbose: bool) -> void:
	var values := [reading, trial.stock[-1].readings[reading], trial.ours[-1].readings[reading]]
	var ticks := range(trial.ours.size() - Trial.MISREAD_TICKS, trial.ours.size())
	var story := "level %d, where %s is %s and %s: " % ([level_seed] + values)
	_count(Misreadings.explain(trial, reading), story + trial.describe(ticks), verbose)


func _count(reason: String, story: String, verbose: bool) -> void:
	var key := reason if reason else "unexplained"
	_tally[key] = _tally.get(key, 0) + 1
	check(not reason.is_empty(), "%s in %s" % [key, story])
	if verbose:
		print("%s in %s" % [key, story])
