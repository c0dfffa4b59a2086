class_name DemoSession
extends RefCounted
## Rollback for one arena, checked against a second arena that gets every input on time.
##
## The remote player's buttons arrive [member delay] ticks late. Until then they are guessed to be
## unchanged. When a guess proves wrong, the arena goes back to that tick and replays up to now.

## How many ticks are kept, which is how far time can be rewound.
const HISTORY := 600

var delay := 0
## The next tick to be played.
var tick := 0
## How many ticks the latest call to [method advance] replayed.
var replayed := 0
var rollbacks := 0
var compared := 0
var mismatches := 0
## The hashes of the two arenas after the newest tick for which all input has arrived.
var arena_hash := ""
var reference_hash := ""

var _arena: DemoArena
var _reference: DemoArena
var _records: Dictionary[int, Record] = {}
## The remote buttons of every tick before this one have arrived.
var _arrived := 0
var _compared_up_to := 0


class Record:
	var local_buttons := 0
	## What the remote player really pressed. The arena may use it only once it has arrived.
	var remote_buttons := 0
	var guess := 0
	## Each arena's state at the end of the tick.
	var state: Array[PackedByteArray]
	var reference_state: Array[PackedByteArray]


func _init(arena: DemoArena, undelayed: DemoArena) -> void:
	_arena = arena
	_reference = undelayed
	var start := Record.new()
	start.state = _arena.save()
	start.reference_state = _reference.save()
	_records[-1] = start


func advance(local_buttons: int, remote_buttons: int) -> void:
	var record := Record.new()
	record.local_buttons = local_buttons
	record.remote_buttons = remote_buttons
	_records[tick] = record
	_records.erase(tick - HISTORY - 1)
	_reference.step(tick, local_buttons, remote_buttons)
	record.reference_state = _reference.save()

	_receive(tick + 1 - delay)
	_play(tick)
	tick += 1
	_compare()


## Takes both arenas back one tick. Returns false at the end of the history.
func rewind() -> bool:
	# Input still on its way is delivered first, so that the past being shown is the true one.
	_receive(tick)
	_compare()
	if not _records.has(tick - 2):
		return false
	tick -= 1
	_records.erase(tick)
	_arrived = tick
	_compared_up_to = tick
	_arena.restore(tick, _records[tick - 1].state)
	_reference.restore(tick, _records[tick - 1].reference_state)
	arena_hash = hash_of(_arena.save())
	reference_hash = hash_of(_reference.save())
	return true


static func hash_of(state: Array[PackedByteArray]) -> String:
	var context := HashingContext.new()
	context.start(HashingContext.HASH_SHA256)
	for bytes: PackedByteArray in state:
		context.update(bytes)
	return context.finish().hex_encode()


## Takes in the remote buttons of the ticks before [param end], and corrects any wrong guess.
func _receive(end: int) -> void:
	var wrong := _arrived
	_arrived = maxi(_arrived, end)
	var played := mini(_arrived, tick)
	while wrong < played and _records[wrong].guess == _records[wrong].remote_buttons:
		wrong += 1
	replayed = tick - wrong if wrong < played else 0
	if replayed == 0:
		return
	rollbacks += 1
	_arena.mute_signals(true)
	_arena.restore(wrong, _records[wrong - 1].state)
	for past: int in range(wrong, tick):
		_play(past)
	_arena.mute_signals(false)


func _play(at: int) -> void:
	var record := _records[at]
	record.guess = _records[mini(at, _arrived - 1)].remote_buttons
	_arena.step(at, record.local_buttons, record.guess)
	record.state = _arena.save()


func _compare() -> void:
	for at: int in range(_compared_up_to, _arrived):
		arena_hash = hash_of(_records[at].state)
		reference_hash = hash_of(_records[at].reference_state)
		compared += 1
		if arena_hash != reference_hash:
			mismatches += 1
	_compared_up_to = _arrived
