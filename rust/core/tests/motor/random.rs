//! Random buttons and profiles, in a room with ledges.

use fastrand::Rng;
use surefoot_core::motor::{DashSettings, Input, Motor, Profile, WallSettings};
use surefoot_core::snapshot::Snapshot;
use surefoot_core::{DVec2, State, Surface};

use crate::forgery::forged;
use crate::{Game, IDLE, RATES};

fn room(random: &mut Rng) -> Game {
    let mut amount = |usual: f64| match random.u8(..12) {
        0 => 0.0,
        1 => Profile::LARGEST,
        _ => usual * 2.0 * random.f64(),
    };
    let profile = Profile {
        run_speed: amount(200.0),
        ground_speed_up_time: amount(0.1),
        ground_stop_time: amount(0.1),
        air_speed_up_time: amount(0.1),
        air_stop_time: amount(0.1),
        jump_height: amount(80.0).max(0.01),
        time_to_apex: amount(0.4).max(0.01),
        min_jump_height: amount(30.0),
        apex_hang_time: amount(0.1),
        fall_gravity_scale: amount(1.5).max(0.01),
        max_fall_speed: amount(500.0),
        air_jumps: 1,
        air_jump_height: amount(60.0),
        wall: WallSettings {
            slide_enabled: true,
            slide_speed: amount(80.0),
            jump_enabled: true,
            jump_height: amount(60.0),
            jump_speed: amount(200.0),
            jump_control_lock: amount(0.1),
            jump_reach: 0.0,
        },
        dash: DashSettings {
            enabled: true,
            distance: amount(90.0),
            time: amount(0.15),
            cooldown: amount(0.3),
            air_dashes: 1,
            eight_way: false,
        },
        ..Profile::default()
    };
    let mut game = Game::on_a_floor(profile, RATES[random.usize(..3)]);
    game.add([-150.0, -400.0, -100.0, 0.0], Surface::SOLID);
    game.add([100.0, -400.0, 150.0, 0.0], Surface::SOLID);
    game.add([-150.0, -400.0, 150.0, -300.0], Surface::SOLID);
    game.add([-60.0, -40.0, 60.0, -32.0], Surface::ONE_WAY);
    game
}

fn buttons(random: &mut Rng) -> Vec<Input> {
    let mut input = IDLE;
    let next = |_| {
        if random.u8(..6) == 0 {
            input.run = f64::from(random.i8(-1..=1));
            (input.jump_held, input.down_held) = (random.bool(), random.u8(..4) == 0);
            input.dash_held = random.u8(..4) == 0;
        }
        input
    };
    (0..300).map(next).collect()
}

#[test]
fn any_play_stays_in_the_room_and_replays_from_any_snapshot() {
    for seed in 0..150 {
        let mut random = Rng::with_seed(seed);
        let mut game = room(&mut random);
        let (buttons, mut replay) = (buttons(&mut random), game.clone());
        for input in buttons {
            replay.motor = Motor::decode(&game.motor.to_bytes()).unwrap();
            replay.body.state = State::decode(&game.body.state.to_bytes()).unwrap();
            assert_eq!(game.tick(input), replay.tick(input), "seed {seed}");
            assert_eq!((game.motor, game.body), (replay.motor, replay.body), "seed {seed}");
            let from_middle = (game.body.state.position - DVec2::new(0.0, -134.0)).abs();
            assert!(from_middle.cmple(DVec2::new(92.01, 134.01)).all(), "seed {seed}");
        }
    }
}

#[test]
fn forged_snapshots_are_refused_or_harmless() {
    let mut random = Rng::with_seed(7);
    let mut game = room(&mut random);
    let (mut refused, mut accepted) = (0, 0);
    for input in buttons(&mut random).repeat(10) {
        let bytes = forged(game.motor.to_bytes(), &mut random);
        match Motor::decode(&bytes) {
            Ok(motor) => (game.motor, accepted) = (motor, accepted + 1),
            Err(_) => refused += 1,
        }
        game.tick(input);
        assert!(game.velocity().is_finite() && game.motor.check().is_ok());
    }
    assert!(refused > 100 && accepted > 100);
}
