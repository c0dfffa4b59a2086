//! One-way slopes that move hold a body that comes at them from above, even in a jump.

use surefoot_core::{Body, DAffine2, Level, Surface};

use crate::support::{TICK, hulls, polygon, tick, v};

//        /
//    B  /  <- the slope comes to meet the jump
//      /
#[test]
fn a_jump_into_an_oncoming_slope_stays_above_it() {
    for hull in hulls() {
        for rise in [250.0, 350.0, 450.0] {
            let mut level = Level::default();
            let slope =
                polygon(&[(-900.0, 900.0), (900.0, -900.0), (900.0, -895.0), (-900.0, 905.0)]);
            let id = level.add_platform(slope, Surface::ONE_WAY, DAffine2::IDENTITY).unwrap();
            let mut body = Body::new(hull, v(0.0, -8.0));
            body.state.velocity.y = -rise;
            for count in 1..40 {
                let shift = v(-270.0, -100.0) * TICK * f64::from(count);
                level.move_platform(id, DAffine2::from_translation(shift)).unwrap();
                tick(&mut level, &mut body, 330.0);
                let at = body.state.position - shift;
                assert!(at.x + at.y < 0.0, "{hull:?} {rise} {at}");
            }
        }
    }
}
