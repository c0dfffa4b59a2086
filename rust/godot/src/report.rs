//! Messages for the user, which name the node, the value and the fix.

use std::fmt::Display;

use godot::classes::Node;
use godot::prelude::*;

/// The node's path, or its name or class while it has none.
pub fn name_of(node: &Node) -> String {
    if node.is_inside_tree() {
        node.get_path().to_string()
    } else if node.get_name().is_empty() {
        node.get_class().to_string()
    } else {
        node.get_name().to_string()
    }
}

pub fn error(subject: &str, message: impl Display) {
    godot_error!("Surefoot: {subject}: {message}");
}

pub fn warning(subject: &str, message: impl Display) {
    godot_warn!("Surefoot: {subject}: {message}");
}

/// Remembers what one object has reported, so that a fault that lasts is not logged every frame.
#[derive(Default)]
pub struct Reported(Option<Box<Topics>>);

/// Few objects ever report anything, so this is kept out of line.
#[derive(Default)]
struct Topics {
    reported: Vec<&'static str>,
    silent: bool,
}

impl Reported {
    /// For work that the user did not ask for, whose faults show elsewhere.
    pub fn silent() -> Self {
        Self(Some(Box::new(Topics { reported: Vec::new(), silent: true })))
    }

    /// True the first time that `topic` comes up.
    pub fn is_first_time(&mut self, topic: &'static str) -> bool {
        let topics = self.0.get_or_insert_default();
        let is_new = !topics.silent && !topics.reported.contains(&topic);
        if is_new {
            topics.reported.push(topic);
        }
        is_new
    }

    pub fn error(&mut self, node: &Node, topic: &'static str, message: impl Display) {
        if self.is_first_time(topic) {
            error(&name_of(node), message);
        }
    }

    pub fn warning(&mut self, node: &Node, topic: &'static str, message: impl Display) {
        if self.is_first_time(topic) {
            warning(&name_of(node), message);
        }
    }

    /// Gives only the node's name, because its path cannot be read on another thread.
    #[cold]
    pub fn wrong_thread(&mut self, node: &Node) {
        if self.is_first_time("thread") {
            let fix = "Move it from the main thread: set its Thread Group back to Inherit.";
            let name = node.get_name().to_string();
            error(&name, format_args!("it cannot move on another thread. {fix}"));
        }
    }

    /// Stores a length, time or speed, unless it is negative or not finite.
    pub fn set_amount(&mut self, node: &Node, name: &'static str, slot: &mut f64, value: f64) {
        if value.is_finite() && value >= 0.0 {
            *slot = value;
        } else {
            let fix = "Give it a finite value of 0 or more.";
            self.error(node, name, format_args!("{name} is {value}, so it stays {slot}. {fix}"));
        }
    }
}
