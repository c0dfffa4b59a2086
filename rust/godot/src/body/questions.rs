//! Asking about the level round a body without moving it.

use surefoot_core::{Aabb, DVec2, Scene};

use super::inputs::Inputs;
use super::record::{Record, SharingBody};
use super::registry::Registry;
use crate::clock;
use crate::collision::Spot;
use crate::level::Stamp;

impl Registry {
    /// Reads the node for a question, which must leave the platforms' motion to the next move.
    pub(super) fn read_inputs_aside(&mut self, record: &mut Record) -> Option<Inputs> {
        self.now();
        let (state, written) = (record.body.state, record.written);
        let mut inputs = self.read_inputs(record, clock::unscaled_tick())?;
        if inputs.inherited != DVec2::ZERO {
            (record.body.state, record.written) = (state, written);
        }
        (inputs.asker.stamp, inputs.asker.step_stamp) = (Stamp::MAX, Stamp::MAX);
        Some(inputs)
    }

    /// Answers a question about the level in the region that `reach` gives for the body.
    pub(super) fn inspect<T>(
        &mut self,
        record: &mut Record,
        reach: impl FnOnce(&SharingBody) -> Aabb,
        question: impl FnOnce(&SharingBody, &mut Scene) -> T,
    ) -> Option<T> {
        let inputs = self.read_inputs_aside(record)?;
        let level = &mut self.levels[inputs.level];
        level
            .gather(
                &self.server,
                &inputs.asker,
                reach(&record.body),
                &mut self.scene,
                &mut self.trail,
            )
            .ok()?;
        Some(question(&record.body, &mut self.scene))
    }

    /// What is underfoot. After a restore it has to be found again.
    pub(super) fn floor_of(&mut self, record: &mut Record) -> Option<Spot> {
        if record.contacts.floor().is_none() && record.body.state.is_on_floor() {
            // The platform may have moved on already, without the body.
            let mut inputs = self.read_inputs_aside(record)?;
            (inputs.asker.stamp, inputs.asker.looks_back) = (record.stamp, true);
            let find = |body: &mut SharingBody, scene: &mut Scene| body.find_floor(scene);
            let outcome = self.explore(record, &inputs, record.body.reach(0.0), find)?;
            let level = self.level_of(record.place?.space)?;
            record.contacts.set_floor(level.spot(&outcome.floor?, record.stamp));
        }
        record.contacts.floor().copied()
    }
}
