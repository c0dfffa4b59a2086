//! Trying moves out on a copy of a body.

use godot::prelude::*;
use surefoot_core::{Body, Outcome, Scene, Tick};

use super::PlatformerBody2D;
use super::drive::{act, refresh_level};
use super::inputs::Inputs;
use super::record::{Record, SharingBody};
use super::registry::{self, Registry};
use crate::report;

/// Moves a copy of a body through the real level, which stands still meanwhile.
pub struct Rehearsal<'a> {
    registry: &'a mut Registry,
    record: &'a mut Record,
    inputs: Inputs,
}

impl Rehearsal<'_> {
    /// The body as it now is.
    pub fn body(&self) -> Body {
        self.record.body.copied()
    }

    /// `None` if the move is beyond a limit.
    pub fn step(&mut self, body: &mut Body, delta: f64) -> Option<Outcome> {
        let real = self.record.body.clone();
        self.record.set_settings(body.settings, &mut self.registry.settings);
        (self.record.body.hull, self.record.body.state) = (body.hull, body.state);
        let step = |body: &mut SharingBody, scene: &mut Scene| body.step(scene, Tick::new(delta));
        let outcome = self.registry.explore(self.record, &self.inputs, body.reach(delta), step);
        *body = std::mem::replace(&mut self.record.body, real).copied();
        outcome
    }
}

/// Works in the editor too, and changes nothing. `None`, with no message, if the body could not
/// move. `action` must not call the engine.
pub fn rehearse<T>(
    body: &Gd<PlatformerBody2D>,
    action: impl FnOnce(&mut Rehearsal) -> T,
) -> Option<T> {
    let editing = godot::classes::Engine::singleton().is_editor_hint();
    if editing {
        // The editor never steps physics, so nothing that was cached can be trusted for long.
        registry::release_engine_objects();
        refresh_level();
    }
    let result = act(body, |registry, record| {
        let reported = std::mem::replace(&mut record.reported, report::Reported::silent());
        if editing {
            // The level must exist before it can be told what has moved.
            registry.read_inputs(record, 0.0);
            registry.refresh();
        }
        let result = registry
            .read_inputs_aside(record)
            .map(|inputs| action(&mut Rehearsal { registry, record, inputs }));
        record.reported = reported;
        result
    });
    if editing {
        registry::release_engine_objects();
    }
    result
}
