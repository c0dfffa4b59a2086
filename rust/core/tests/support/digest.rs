//! A hash of all that can be seen of bodies. It does not depend on the snapshot format.

use surefoot_core::{Assists, DVec2, Outcome, State};

#[derive(Default)]
pub struct Digest(crc32fast::Hasher);

impl Digest {
    pub fn add_state(&mut self, state: &State) {
        let assists = Assists::default();
        let vectors = [
            state.position,
            state.velocity,
            state.floor_normal(),
            state.wall_normal(),
            state.platform_velocity(),
            state.position_delta(),
            state.last_motion(),
            DVec2::new(
                state.jump.coyote_time_left(&assists),
                state.jump.buffer_time_left(&assists),
            ),
        ];
        vectors.into_iter().for_each(|vector| self.add_vector(vector));
        self.add_flags(&[
            state.is_on_one_way(),
            state.is_on_wall(),
            state.is_on_ceiling(),
            state.is_dropping(),
            state.is_crushed(),
        ]);
    }

    pub fn add_outcome(&mut self, outcome: &Outcome) {
        for contact in [outcome.floor, outcome.wall, outcome.ceiling].into_iter().flatten() {
            let vectors = [contact.normal, contact.point, contact.travel, contact.velocity];
            vectors.into_iter().for_each(|vector| self.add_vector(vector));
        }
        let events = &outcome.events;
        self.add_flags(&[
            events.floor_entered.is_some(),
            events.floor_exited,
            events.wall_entered.is_some(),
            events.ceiling_entered,
            events.crushed.is_some(),
        ]);
    }

    pub fn finish(self) -> u32 {
        self.0.finalize()
    }

    pub fn add_vector(&mut self, vector: DVec2) {
        vector.to_array().iter().for_each(|number| self.0.update(&number.to_le_bytes()));
    }

    fn add_flags(&mut self, flags: &[bool]) {
        flags.iter().for_each(|&flag| self.0.update(&[flag.into()]));
    }
}
