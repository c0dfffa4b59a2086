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
	"boxes": ["e87eb9c2abf1", "a0f2620467c1"],
	"round_bodies": ["79ccd5b69e04", "e52d8fdf16c1"],
	"fast_bodies": ["8b303bd77aec", "a526495a0de6"],
	"floating_bodies": ["db73293eb7d8", "416392d39f6b"],
	"one_ways": ["d512bb68089d", "9c3d44b66e81"],
	"motors": ["7fecf67abb71", "529460dd6078"],
	"movers": ["8608eff0e0f5", "ac02d1b00a48"],
	"scripted_platforms": ["c8bd54cdab54", "eae01c44971f"],
	"idle_platforms": ["89f89ab20d13", "9ec97f3ee8db"],
	"turning_platforms": ["e44a5cb8dd89", "06ddcd69d630"],
	"tweened_platforms": ["d1143df5af18", "1907d063b443"],
	"parented_platforms": ["d1500330637c", "56840c2a8da0"],
	"conveyors": ["8f7237633960", "05dfc12e18f1"],
	"stacked_characters": ["d7b248f4b124", "554b50ff4334"],
	"colliding_characters": ["b71145cb52cf", "97b8e85335c3"],
	"level_edits": ["80f21e7780c7", "eac8eb11dcb2"],
	"rigid_bodies": ["68cd8ffe1e76", "c0be6641768a"],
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
