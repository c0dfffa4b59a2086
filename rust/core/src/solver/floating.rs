//! The move of a body that is seen from above, for which every surface is a wall.

use super::Solver;
use crate::query::ShapeFilter;
use crate::{limits, tolerance};

impl Solver<'_> {
    /// The velocity is left alone, so that a script can bounce it off the wall's normal.
    pub(super) fn float(&mut self, min_slide_angle: f64) {
        self.clear_contacts();
        self.lift_off();
        let mut motion = self.intent;
        for slide in 0..limits::DEFLECTIONS {
            let length = motion.length();
            if length < tolerance::VANISHING {
                break;
            }
            let heading = motion.normalize();
            let Some(wall) = self.advance(ShapeFilter::OBSTACLES, heading, length) else { break };
            self.record(&wall);
            let head_on = libm::cos(min_slide_angle + tolerance::ANGLE_SLACK);
            if min_slide_angle > 0.0 && -wall.normal.dot(self.intent.normalize()) > head_on {
                break;
            }
            let (left, tangent) = (length - wall.distance.max(0.0), wall.normal.perp());
            let share = tangent.dot(heading);
            // The first wall turns the body at full speed.
            motion = tangent * left * if slide == 0 { share.signum() } else { share };
            if share.abs() <= tolerance::GRAZING || motion.dot(self.intent) <= 0.0 {
                break;
            }
        }
        self.separate_rays();
        self.set_wall_and_ceiling_flags();
    }
}
