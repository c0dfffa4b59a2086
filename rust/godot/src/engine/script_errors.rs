//! Counting the errors of scripts. A function that fails still returns a value of its type, so its
//! caller can tell only from the log.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use godot::classes::{GDScript, Os};
use godot::prelude::*;

/// `Logger` is newer than the API that the library is built for, so a script extends it.
const LOGGER: &str = "extends Logger

var count: int = 0

func _log_error(
	_function: String, _file: String, _line: int, _code: String, _rationale: String,
	_editor_notify: bool, error_type: int, _script_backtraces: Array[ScriptBacktrace]
) -> void:
	if error_type == ERROR_TYPE_SCRIPT and OS.get_thread_caller_id() == OS.get_main_thread_id():
		count += 1
";

thread_local! {
    static CURRENT: RefCell<Weak<ScriptErrors>> = const { RefCell::new(Weak::new()) };
}

/// Listens for as long as anyone keeps it. Keep none beyond the scene tree.
pub struct ScriptErrors {
    logger: Gd<RefCounted>,
    count: StringName,
}

impl ScriptErrors {
    pub fn listen() -> Option<Rc<Self>> {
        CURRENT.with_borrow(Weak::upgrade).or_else(|| {
            let mut script = GDScript::new_gd();
            script.set_source_code(LOGGER);
            script.reload();
            let logger: Gd<RefCounted> = script.try_call("new", &[]).ok()?.try_to().ok()?;
            Os::singleton().try_call("add_logger", &[logger.to_variant()]).ok()?;
            let errors = Rc::new(Self { logger, count: "count".into() });
            CURRENT.set(Rc::downgrade(&errors));
            Some(errors)
        })
    }

    pub fn count(&self) -> i64 {
        self.logger.get(&self.count).try_to().unwrap_or_default()
    }
}

impl Drop for ScriptErrors {
    fn drop(&mut self) {
        _ = Os::singleton().try_call("remove_logger", &[self.logger.to_variant()]);
    }
}
