extends "res://tests/rollback/support/game.gd"
## Each kind of bad bytes has its own error, is logged once, and changes nothing.

const EACH_SUBJECT := ["body", "motor"]
const EACH_DAMAGE := [
	"empty",
	"truncated",
	"one byte more",
	"a megabyte",
	"flipped bit",
	"other class",
	"version 0",
	"unparsable",
	"newer",
	"unknown section",
	"NaN",
	"infinite",
	"out of range",
]
## The error, and a part of the warning.
const VERDICTS := {
	"empty": [ERR_FILE_EOF, "truncated"],
	"truncated": [ERR_FILE_EOF, "truncated"],
	"one byte more": [ERR_PARAMETER_RANGE_ERROR, "oversized"],
	"a megabyte": [ERR_PARAMETER_RANGE_ERROR, "oversized"],
	"flipped bit": [ERR_FILE_CORRUPT, "corrupt"],
	"other class": [ERR_FILE_CORRUPT, "another class"],
	"version 0": [ERR_FILE_CORRUPT, "corrupt"],
	"unparsable": [ERR_FILE_CORRUPT, "corrupt"],
	"newer": [ERR_FILE_UNRECOGNIZED, "newer format version 3"],
	"unknown section": [ERR_FILE_UNRECOGNIZED, "unknown section 99. Update Surefoot"],
	"NaN": [ERR_INVALID_DATA, "not finite"],
	"infinite": [ERR_INVALID_DATA, "not finite"],
	"out of range": [ERR_INVALID_DATA, "out of range"],
}
const BAD_NUMBERS := {"NaN": NAN, "infinite": -INF, "out of range": 1e30}


func test_bad_bytes_are_refused(subject: String, damage: String) -> void:
	swing(add_carrier("animatable"), Vector2(40, 20), 60)
	var body = add_player(Vector2(0, -1))
	var motor := PlatformerMotor2D.new()
	motor.auto_step = false
	motor.read_input = false
	body.add_child(motor)
	motor.set_facing(-1)
	var old := {"body": body.get_snapshot(), "motor": motor.get_snapshot()}
	motor.set_facing(1)
	await play_live(20)
	restore(10)
	pose(11)
	var before := [body.get_snapshot(), motor.get_snapshot(), body.position, body.velocity]

	var bytes := _damaged(old[subject], damage)
	if damage == "other class":
		bytes = old["motor" if subject == "body" else "body"]
	expect_warning(VERDICTS[damage][1])
	for i in 3:
		var result: Error = (body if subject == "body" else motor).restore_snapshot(bytes)
		check_equal(result, VERDICTS[damage][0], "the error")
	var after := [body.get_snapshot(), motor.get_snapshot(), body.position, body.velocity]
	check_equal(after, before, "the state")
	play(10)
	check_state(11, "with the platform's motion still to take")


func test_every_cut_and_every_flipped_bit_is_refused() -> void:
	add_floor()
	var body = add_player(Vector2(0, -1))
	await play_live(10)
	var good: PackedByteArray = history[5][0]
	for cause: String in ["truncated", "oversized", "corrupt", "newer"]:
		expect_warning(cause)
	for size in good.size():
		check_equal(body.restore_snapshot(good.slice(0, size)), ERR_FILE_EOF, "the error")
	for bit in good.size() * 8:
		var bytes := good.duplicate()
		bytes[bit >> 3] ^= 1 << (bit & 7)
		check(body.restore_snapshot(bytes) != OK, "a flip of bit %d was accepted" % bit)
	check_state(10, "after the refusals")


func _damaged(good: PackedByteArray, damage: String) -> PackedByteArray:
	var bytes := good.duplicate()
	match damage:
		"empty":
			bytes.clear()
		"truncated":
			bytes.resize(good.size() - 1)
		"one byte more":
			bytes.append(0)
		"a megabyte":
			bytes.resize(1 << 20)
		"flipped bit":
			bytes[10] ^= 4
		"version 0", "newer":
			bytes[1] = 3 if damage == "newer" else 0
			_repair_checksum(bytes)
		"unknown section":
			bytes = good.slice(0, -4) + PackedByteArray([99, 0, 0, 0, 0, 0])
			bytes.encode_u32(2, good.decode_u32(2) + 2)
			_repair_checksum(bytes)
		"unparsable":
			for index in range(6, bytes.size()):
				bytes[index] = 0x7f
			_repair_checksum(bytes)
		"NaN", "infinite", "out of range":
			# The first number: a body's x, or a motor's rise.
			bytes.encode_double(8, BAD_NUMBERS[damage])
			_repair_checksum(bytes)
	return bytes


## A gzip stream ends with the CRC-32 and the length of its content.
func _repair_checksum(bytes: PackedByteArray) -> void:
	var zipped := bytes.slice(0, -4).compress(FileAccess.COMPRESSION_GZIP)
	bytes.encode_u32(bytes.size() - 4, zipped.decode_u32(zipped.size() - 8))
