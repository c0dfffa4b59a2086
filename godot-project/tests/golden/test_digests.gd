extends "res://tests/golden/support/scenarios.gd"
## Long random runs give the recorded bits, so that no change of result goes unnoticed.
##
## To see what changed, set SUREFOOT_DUMP_POSITIONS to a folder, run this test before and after, and
## compare the files. Record a new digest only for a change that is meant.

const DUMP_VARIABLE := "SUREFOOT_DUMP_POSITIONS"
const TICKS := 600
## A scenario's witness must hold in this many samples, or it pins too little.
const MIN_WITNESSED := 30

## For each scenario, the digest in a level of tiles and in a level of nodes.
const DIGESTS := {
	"boxes": ["b008fdf8befb", "9e18626dd41e"],
	"round_bodies": ["1cf0d1e63019", "8651adb42745"],
	"fast_bodies": ["3338f4dd673c", "e8ef9909d414"],
	"floating_bodies": ["db73293eb7d8", "416392d39f6b"],
	"one_ways": ["8308978e9ecc", "7b5c7c15909d"],
	"motors": ["0d1c4e5fb71d", "6357c690b136"],
	"movers": ["13aedac64400", "4f3d93d9da73"],
	"scripted_platforms": ["aa6832912749", "33f867d3da49"],
	"idle_platforms": ["c3793a552133", "3e0d475cf5d9"],
	"turning_platforms": ["1f4682c0e6ee", "3a458f5495fd"],
	"tweened_platforms": ["df6e185720d1", "305df042f59e"],
	"parented_platforms": ["8c6e5e17d0d2", "52d90b7d1a5c"],
	"conveyors": ["27cbda78abee", "c428dfac97c9"],
	"stacked_characters": ["5b033a088330", "36284fea1b3b"],
	"colliding_characters": ["6360233008bd", "8fd57a33adfb"],
	"level_edits": ["26a051b5ca65", "c749b26a8ebe"],
	"rigid_bodies": ["f8ccd99ca5b9", "a861a3137213"],
}

const EACH_SCENARIO := [
	"boxes",
	"round_bodies",
	"fast_bodies",
	"floating_bodies",
	"one_ways",
	"motors",
	"movers",
	"scripted_platforms",
	"idle_platforms",
	"turning_platforms",
	"tweened_platforms",
	"parented_platforms",
	"conveyors",
	"stacked_characters",
	"colliding_characters",
	"level_edits",
	"rigid_bodies",
]
const EACH_TERRAIN := ["tiles", "nodes"]


func test_a_run_has_its_digest(scenario: String, terrain: String) -> void:
	var column := EACH_TERRAIN.find(terrain)
	await frames()
	var witness := set_up(scenario, 2 * scenario.hash() + column)
	var samples: Array[PackedFloat32Array] = []
	var witnessed := 0
	for tick in TICKS:
		await frames()
		for body in bodies:
			samples.append(_sample(body))
			witnessed += int(witness.call(body))
	if OS.has_environment(DUMP_VARIABLE):
		_dump(samples, "%s_%s.txt" % [scenario, terrain])
	check(witnessed >= MIN_WITNESSED, "the subject was in play in only %d samples" % witnessed)
	check_equal(_digest(samples), DIGESTS[scenario][column], "the digest")


func _sample(body: Variant) -> PackedFloat32Array:
	# Adding zero turns -0 into 0.
	var at: Vector2 = body.global_position + Vector2.ZERO
	var velocity: Vector2 = body.velocity + Vector2.ZERO
	var contacts := [body.is_on_floor(), body.is_on_wall(), body.is_on_ceiling()]
	return PackedFloat32Array([at.x, at.y, velocity.x, velocity.y] + contacts)


func _digest(samples: Array[PackedFloat32Array]) -> String:
	var context := HashingContext.new()
	context.start(HashingContext.HASH_SHA256)
	for sample in samples:
		context.update(sample.to_byte_array())
	return context.finish().hex_encode().left(12)


func _dump(samples: Array[PackedFloat32Array], file_name: String) -> void:
	var folder := OS.get_environment(DUMP_VARIABLE)
	DirAccess.make_dir_recursive_absolute(folder)
	var file := FileAccess.open(folder.path_join(file_name), FileAccess.WRITE)
	if not check(file != null, "cannot write to %s" % folder):
		return
	var line := "tick %d body %d at %.9f %.9f velocity %.9f %.9f floor %d wall %d ceiling %d"
	for tick in TICKS:
		for index in bodies.size():
			file.store_line(line % ([tick, index] + Array(samples[tick * bodies.size() + index])))
