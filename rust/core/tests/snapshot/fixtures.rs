//! The snapshots that every later release must open.

use std::fmt::Debug;

use surefoot_core::motor::{Activity, Motor, Side};
use surefoot_core::snapshot::Snapshot;
use surefoot_core::{Assists, Body, DAffine2, DVec2, Direction, Level, Settings, State, Surface};

use crate::support::{TICK, box_at, rect, run, tick, v};

/// One state in format versions 1 and 2.
type Fixture = [&'static [u8]; 2];

macro_rules! fixture {
    ($name:literal) => {
        [
            include_bytes!(concat!("../fixtures/v1_", $name, ".bin")),
            include_bytes!(concat!("../fixtures/v2_", $name, ".bin")),
        ]
    };
}

// Never make these anew: they stand for snapshots that games have stored.
pub const RIDING: Fixture = fixture!("riding");
pub const DROPPING: Fixture = fixture!("dropping");
pub const DASHING: Fixture = fixture!("motor_dashing");
// Every optional field is present and no two numbers are equal, so that a mix-up shows.
pub const FULL_BODY: Fixture = fixture!("body_full");
pub const FULL_MOTOR: Fixture = fixture!("motor_full");

/// The state that both versions hold.
fn open<T: Snapshot + Debug + PartialEq>([first, second]: Fixture) -> T {
    let migrated = T::decode(first).unwrap();
    assert_eq!(T::decode(second).unwrap(), migrated);
    assert_eq!(migrated.to_bytes(), second, "a released section has changed");
    migrated
}

//      B|      walking into a post, on a one-way lift that goes up and to the right
//   -------
#[test]
fn the_rider_opens_and_rides_on() {
    let state = open::<State>(RIDING);
    assert_eq!((state.position, state.velocity), (v(34.0, -10.0), DVec2::ZERO));
    assert_eq!((state.floor_normal(), state.wall_normal()), (DVec2::NEG_Y, DVec2::NEG_X));
    assert!(state.is_on_one_way() && state.is_on_wall());
    assert!(!state.is_on_ceiling() && !state.is_dropping() && !state.is_crushed());
    assert_eq!(state.platform_velocity(), v(60.0, -30.0));
    assert_eq!((state.position_delta(), state.last_motion()), (v(1.0, -0.5), DVec2::ZERO));
    assert_eq!(state.last_delta(), TICK);
    assert!(state.jump.can_jump() && state.jump.has_press());

    let (mut level, mut body) = (Level::default(), Body { state, ..box_at(0.0, 0.0) });
    let deck = rect(-50.0, 0.0, 100.0, 4.0);
    let pose = DAffine2::from_translation;
    let lift = level.add_platform(deck, Surface::ONE_WAY, pose(v(20.0, -10.0))).unwrap();
    level.move_platform(lift, pose(v(21.0, -10.5))).unwrap();
    tick(&mut level, &mut body, 0.0);
    assert_eq!(body.state.position, v(35.0, -10.5));
}

//   ---B---    two ticks into a drop, with its feet still within the tolerance
//   #######
#[test]
fn the_drop_opens_and_goes_on() {
    let state = open::<State>(DROPPING);
    assert_eq!((state.position, state.velocity), (v(5.0, 1.0), v(0.0, 40.0)));
    assert!(state.is_dropping() && !state.is_on_floor() && !state.jump.can_jump());
    assert_eq!(state.drop_time_left(&Assists::default()), 0.25 - 2.0 * TICK);

    let (mut level, mut body) = (Level::default(), Body { state, ..box_at(0.0, 0.0) });
    level.add(rect(-50.0, 0.0, 100.0, 4.0), Surface::ONE_WAY).unwrap();
    level.add(rect(-50.0, 40.0, 100.0, 4.0), Surface::SOLID).unwrap();
    run(&mut level, &mut body, 0.0, 30);
    assert_eq!(body.state.position, v(5.0, 40.0));
}

// Both were saved after one tick in the air, with up along (0.6, 0.8).
#[test]
fn a_tilted_body_and_its_motor_open() {
    let (body, motor) = (
        include_bytes!("../fixtures/v2_body_tilted.bin"),
        include_bytes!("../fixtures/v2_motor_tilted.bin"),
    );
    assert_eq!(State::decode(body).unwrap().to_bytes(), body);
    assert_eq!(Motor::decode(motor).unwrap().to_bytes(), motor);
    assert!(State::decode(body).unwrap().velocity.normalize().abs_diff_eq(v(-0.6, -0.8), 1e-9));

    // A motor that remembers this up comes round to upside down without being mirrored.
    let upside_down = Settings { up: Direction::Down, ..Settings::default() };
    assert_eq!(Motor::decode(motor).unwrap().rightward(&upside_down), DVec2::NEG_X);
}

#[test]
fn the_motor_opens() {
    let motor = open::<Motor>(DASHING);
    assert_eq!((motor.activity(), motor.facing()), (Activity::Dash, Side::Left));
}

#[test]
fn every_field_of_a_body_opens() {
    let (state, assists) = (open::<State>(FULL_BODY), Assists::default());
    assert_eq!((state.position, state.velocity), (v(1.0, 2.0), v(3.0, 4.0)));
    assert_eq!((state.floor_normal(), state.wall_normal()), (v(0.6, -0.8), DVec2::NEG_X));
    assert!(state.is_on_one_way() && !state.is_on_wall() && state.is_on_ceiling());
    assert!(state.is_crushed());
    assert_eq!(state.jump.coyote_time_left(&assists), assists.coyote_window - 0.01);
    assert_eq!(state.jump.buffer_time_left(&assists), assists.buffer_window - 0.02);
    assert_eq!(state.drop_time_left(&assists), assists.drop_through_time - 0.03);
    assert_eq!(state.platform_velocity(), v(8.0, 9.0));
    assert_eq!((state.position_delta(), state.last_motion()), (v(12.0, 13.0), v(14.0, 15.0)));
    assert_eq!((state.last_delta(), state.placed_position()), (0.06, v(17.0, 18.0)));
}

#[test]
fn every_field_of_a_motor_opens() {
    let motor = open::<Motor>(FULL_MOTOR);
    assert_eq!((motor.activity(), motor.facing()), (Activity::WallSlide, Side::Right));
}
