//! Messages for the user, which name the node, the value and the fix.

use std::fmt::Display;

use godot::classes::Node;
use godot::prelude::*;

pub const NOT_NEGATIVE: &str = "Give it a finite value of 0 or more.";

/// The node's path. Outside the tree, or on a thread that may not read a path, its name or class.
pub fn name_of(node: &Node) -> String {
    if godot::init::is_main_thread() && node.is_inside_tree() {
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

/// The editor's warnings for a node: each text whose condition holds.
pub fn setup_warnings<const N: usize>(checks: [(bool, &str); N]) -> PackedStringArray {
    checks.into_iter().filter(|&(holds, _)| holds).map(|(_, text)| GString::from(text)).collect()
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

    #[cold]
    pub fn wrong_thread(&mut self, node: &Node) {
        let fix = "Move it from the main thread: set its Thread Group back to Inherit.";
        self.error(node, "thread", format_args!("it cannot move on another thread. {fix}"));
    }

    /// For a setter that will not take `value`.
    pub fn refuse(&mut self, node: &Node, name: &'static str, value: impl Display, fix: &str) {
        self.error(node, name, format_args!("{name} is {value}, so it stays as it was. {fix}"));
    }

    /// Stores a length, time or speed, unless it is negative or not finite.
    pub fn set_amount(&mut self, node: &Node, name: &'static str, slot: &mut f64, value: f64) {
        if value.is_finite() && value >= 0.0 {
            *slot = value;
        } else {
            self.refuse(node, name, value, NOT_NEGATIVE);
        }
    }
}
