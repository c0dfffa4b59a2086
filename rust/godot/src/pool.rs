//! Keeping one copy of equal values.
//!
//! Bodies and platforms are mostly instances of a few scenes. A value that they share takes no room
//! for each, and stays in the processor's cache.

use std::collections::VecDeque;
use std::hash::{BuildHasher, Hash};
use std::rc::{Rc, Weak};

use rustc_hash::FxBuildHasher;

/// A value that was forgotten is still used by those who have it, and is only stored once more.
const REMEMBERED: usize = 256;

pub struct Pool<T>(VecDeque<(u64, Weak<T>)>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T: PartialEq> Pool<T> {
    /// An earlier value that is equal and had the same `key`, or else this one.
    pub fn share(&mut self, key: impl Hash, value: Rc<T>) -> Rc<T> {
        let key = FxBuildHasher.hash_one(key);
        let alike = self.0.iter().filter(|(other, _)| *other == key);
        alike.filter_map(|(_, other)| other.upgrade()).find(|other| *other == value).unwrap_or_else(
            || {
                self.0.truncate(REMEMBERED - 1);
                self.0.push_front((key, Rc::downgrade(&value)));
                value
            },
        )
    }
}
