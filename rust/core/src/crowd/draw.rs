//! The numbers with which a renderer draws every actor as an instance of one quad.

use glam::UVec2;

use super::Crowd;
use super::actor::Actor;
use crate::geometry::Aabb;

/// Instances in one job.
const JOB: usize = 2048;

/// Waking another thread takes about as long as writing this many instances.
const WORTH_A_THREAD: usize = 8192;

/// How actors look.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprites {
    /// The columns and rows of the sheet. Frames count along each row in turn.
    pub grid: UVec2,
    /// Frames a second, at which each actor cycles through the row that its own frame is in.
    pub frame_rate: f64,
    /// From 0 for where actors were before the last step to 1 for where they are.
    pub fraction: f32,
}

impl Sprites {
    /// The numbers in one instance. They are the two rows of a transform, each as x, y, 0 and origin.
    /// With several frames there follow the frame's column and row, and two zeros.
    pub fn stride(&self) -> usize {
        if self.grid.cmpgt(UVec2::ONE).any() { 12 } else { 8 }
    }
}

impl Crowd {
    /// A few more than there are actors, since a despawned one leaves an instance of no size for a while.
    pub fn instance_count(&self) -> usize {
        self.roster.rank_count()
    }

    /// Round every actor, wherever it is drawn.
    pub fn bounds(&self) -> Aabb {
        self.regions().fold(Aabb::EMPTY, Aabb::union)
    }

    /// Writes as many instances as fit, oldest first, so that the order of drawing never changes.
    pub fn write_instances(&self, sprites: &Sprites, buffer: &mut [f32]) {
        let grid = sprites.grid.clamp(UVec2::ONE, UVec2::splat(u16::MAX.into()));
        let played = ((self.time * sprites.frame_rate) as u64 % u64::from(grid.x)) as u32;
        let frame_of = |actor: &Actor| {
            let own = u32::from(actor.frame);
            [((own + played) % grid.x) as f32, (own / grid.x % grid.y) as f32, 0.0, 0.0]
        };
        if sprites.stride() == 8 {
            self.write_each(buffer, |actor| transform(actor, sprites.fraction));
        } else {
            self.write_each(buffer, |actor| {
                let [first, second] = transform(actor, sprites.fraction);
                [first, second, frame_of(actor)]
            });
        }
    }

    fn write_each<const ROWS: usize>(
        &self,
        buffer: &mut [f32],
        instance: impl Fn(&Actor) -> [[f32; 4]; ROWS] + Sync,
    ) {
        let instances = buffer.as_chunks_mut::<4>().0.as_chunks_mut::<ROWS>().0;
        let (count, roster) = (instances.len().min(self.instance_count()), &self.roster);
        let mut jobs: Vec<_> = instances[..count].chunks_mut(JOB).enumerate().collect();
        self.threads.for_each(&mut jobs, count >= WORTH_A_THREAD, |(job, instances)| {
            for (slot, actor) in instances.iter_mut().zip(roster.by_rank(*job * JOB)) {
                *slot = actor.map_or([[0.0; 4]; ROWS], &instance);
            }
        });
    }
}

#[inline(always)]
fn transform(actor: &Actor, fraction: f32) -> [[f32; 4]; 2] {
    let now = actor.position.as_vec2();
    let at = now + (actor.previous - now) * (1.0 - fraction);
    // With no branch to guess wrong, the reads of many actors can wait for memory together.
    let facing = 1.0 - 2.0 * f32::from(u8::from(actor.faces_left()));
    [[facing, 0.0, 0.0, at.x], [0.0, 1.0, 0.0, at.y]]
}
