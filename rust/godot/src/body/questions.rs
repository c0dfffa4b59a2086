//! Asking about the level round a body without moving it.

use surefoot_core::{Aabb, Body, DVec2, Scene};

use super::inputs::Inputs;
use super::record::Record;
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
        reach: impl FnOnce(&Body) -> Aabb,
        question: impl FnOnce(&Body, &mut Scene) -> T,
    ) -> Option<T> {
        let inputs = self.read_inputs_aside(record)?;
        let level = &mut self.levels[inputs.level];
        level
            .gather(
                &mut self.server,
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
        if record.floor.is_none() && record.body.state.is_on_floor() {
            // The platform may have moved on already, without the body.
            let mut inputs = self.read_inputs_aside(record)?;
            (inputs.asker.stamp, inputs.asker.looks_back) = (record.stamp, true);
            let find = |body: &mut Body, scene: &mut Scene| body.find_floor(scene);
            let outcome = self.explore(record, &inputs, record.body.reach(0.0), find)?;
            record.floor = self.level_of(record.place?.space)?.spot(&outcome.floor?, record.stamp);
        }
        record.floor
    }
}
