//! Coyote time and the jump buffer last 0.1 s at any tick rate.

use surefoot_core::{Body, Level};

use crate::support::{box_at, v};
use crate::{FLOOR, go, level_of, standing};

const RATES_AND_TICKS: [(f64, usize); 3] = [(30.0, 3), (60.0, 6), (240.0, 24)];

fn hover(level: &mut Level, body: &mut Body, rate: f64, ticks: usize) {
    for _ in 0..ticks {
        body.state.velocity = v(0.0, 0.0);
        level.step(body, 1.0 / rate);
    }
}

fn jumps_on_a_press(mut body: Body) -> bool {
    body.state.jump.press();
    body.state.jump.consume()
}

//       -> B
//   ####
#[test]
fn a_jump_counts_for_a_while_after_walking_off() {
    for (rate, ticks) in RATES_AND_TICKS {
        let mut level = level_of(&[FLOOR], &[]);
        let mut body = standing(&mut level, 505.0, 0.0);
        assert!(go(&mut level, &mut body, 2.0, 0.0).events.floor_exited);
        hover(&mut level, &mut body, rate, ticks - 1);
        assert!(jumps_on_a_press(body), "{rate} Hz");
        hover(&mut level, &mut body, rate, 1);
        assert!(!jumps_on_a_press(body), "{rate} Hz");
    }
}

#[test]
fn leaving_upward_grants_no_coyote_time() {
    let mut level = level_of(&[FLOOR], &[]);
    let mut body = standing(&mut level, 0.0, 0.0);
    go(&mut level, &mut body, 0.0, -2.0);
    assert!(!jumps_on_a_press(body));
}

//     B     pressed here
//     v
//   #####
#[test]
fn an_early_press_fires_once_on_touchdown() {
    for (rate, ticks) in RATES_AND_TICKS {
        for (wait, jumps) in [(ticks - 1, true), (ticks, false)] {
            let (mut level, mut body) = (level_of(&[FLOOR], &[]), box_at(0.0, -10.0));
            body.state.jump.press();
            hover(&mut level, &mut body, rate, wait);
            assert!(!body.state.jump.consume(), "it jumped in the air");
            body.state.velocity = v(0.0, 20.0 * rate);
            level.step(&mut body, 1.0 / rate);
            assert_eq!(body.state.jump.consume(), jumps, "{rate} Hz, after {wait} ticks");
            assert!(!body.state.jump.consume(), "one press was two jumps");
        }
    }
}
