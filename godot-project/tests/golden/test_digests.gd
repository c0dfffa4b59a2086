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
	"boxes": ["097517e098b6", "514e52a55a6b"],
	"round_bodies": ["838382fa2060", "9a506cc22105"],
	"fast_bodies": ["58ea31d29ff5", "e64d3bd88eac"],
	"floating_bodies": ["db73293eb7d8", "416392d39f6b"],
	"one_ways": ["c57be137e8d3", "382e8a8220d2"],
	"motors": ["b5717477b9b5", "70bbd044d12a"],
	"movers": ["f38d59675e8e", "f3eda5540ae5"],
	"scripted_platforms": ["2c8f7268d729", "bebd35771cfc"],
	"idle_platforms": ["0bd537f99629", "b8e07d2e7b73"],
	"turning_platforms": ["87d8bd11193c", "e03b06027246"],
	"tweened_platforms": ["e68307cb54bd", "e879afb660f3"],
	"parented_platforms": ["ebb4df108c48", "602c3af29c08"],
	"conveyors": ["5985207b31bb", "c2368a25d21a"],
	"stacked_characters": ["24ac21c256d1", "c3d36c6fa787"],
	"colliding_characters": ["4e694ba46d3f", "8cbd16e35bbf"],
	"level_edits": ["83a128a7155c", "0e16780520bb"],
	"rigid_bodies": ["6f2673190738", "a861a3137213"],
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
