extends Logger
## Collects the errors and warnings that Godot logs, from any thread.

const MAX_LISTED := 5

var _messages: Array[Dictionary] = []
var _mutex := Mutex.new()


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	var kind := "warning" if error_type == ERROR_TYPE_WARNING else "error"
	_mutex.lock()
	_messages.append({"kind": kind, "text": rationale if rationale else code})
	_mutex.unlock()


## Empties the log. Each message has a `kind` ("error" or "warning") and a `text`.
func take() -> Array[Dictionary]:
	_mutex.lock()
	var taken := _messages
	_messages = []
	_mutex.unlock()
	return taken


## Empties the log, pairs each expectation with one message, and lists whatever is left over.
func take_faults(expected: Array[Dictionary]) -> PackedStringArray:
	var messages := take()
	var faults := PackedStringArray()
	for wanted in expected:
		var index := messages.find_custom(
			func(message: Dictionary) -> bool:
				return wanted.kind in [message.kind, "message"] and wanted.text in message.text
		)
		if index < 0:
			faults.append('logs no %s that holds "%s"' % [wanted.kind, wanted.text])
		else:
			# `cargo xtask test` scans the output too, and lets one message pass for each such line.
			print("EXPECTED: ", wanted.text)
			messages.remove_at(index)
	for message: Dictionary in messages.slice(0, MAX_LISTED):
		faults.append("logs an unexpected %s: %s" % [message.kind, message.text])
	if messages.size() > MAX_LISTED:
		faults.append("and %d more messages" % (messages.size() - MAX_LISTED))
	return faults
