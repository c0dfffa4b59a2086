//! Slopes and ceilings take no speed that a script did not give up.

use surefoot_core::snapshot::Snapshot;
use surefoot_core::{Body, DVec2, Level, State, Surface};

use crate::support::{GRAVITY, TICK, hulls, polygon, run, tick, v};
use crate::{go, level_of};

/// A slope through the origin that rises to the right, and a body of each shape over it.
fn slope(grade: f64) -> (Level, [Body; 3]) {
    let mut level = Level::default();
    let outline = [(-9000.0, 9000.0 * grade), (9000.0, -9000.0 * grade), (9000.0, 9000.0)];
    level.add(polygon(&outline), Surface::SOLID).unwrap();
    (level, hulls().map(|hull| Body::new(hull, v(0.0, -90.0))))
}

#[test]
fn constant_speed_holds_on_a_ramp_that_was_met_while_rising() {
    let (mut level, bodies) = slope(0.75);
    for (mut body, rise) in bodies.into_iter().flat_map(|b| [0.01, 1.0, 2.9].map(|r| (b, r))) {
        body.settings.constant_speed = true;
        run(&mut level, &mut body, 0.0, 40);
        let start = body.state.position;
        for _ in 0..20 {
            go(&mut level, &mut body, 5.0, -rise);
            assert!(body.state.is_on_floor(), "{rise}");
        }
        assert!((body.state.position - start).abs_diff_eq(v(80.0, -60.0), 1e-6), "{rise}");
        go(&mut level, &mut body, 5.0, -4.0);
        assert!(!body.state.is_on_floor());
    }
}

//  ########
//  #####/
//  ##/   <- B
#[test]
fn a_jump_under_a_lowering_ceiling_keeps_its_sideways_speed() {
    for (grade, hull) in [0.2, 0.5, 1.0].into_iter().flat_map(|g| hulls().map(|hull| (g, hull))) {
        let mut level = level_of(&[], &[]);
        let outline = [(-900.0, 900.0 * grade), (900.0, -900.0 * grade), (-900.0, -900.0)];
        level.add(polygon(&outline), Surface::SOLID).unwrap();
        for (speed, slides) in [(-30.0, true), (-300.0, true), (-300.0, false), (-1200.0, true)] {
            let mut body = Body::new(hull, v(0.0, 60.0));
            body.settings.slide_on_ceiling = slides;
            body.state.velocity = v(speed, -600.0);
            let mut bumped = false;
            for count in 1..=20 {
                bumped |= tick(&mut level, &mut body, speed).ceiling.is_some();
                let x = speed * TICK * f64::from(count);
                assert!((body.state.position.x - x).abs() < 1e-6, "{grade} {speed} {hull:?}");
                assert_eq!(body.state.velocity.x, speed);
            }
            assert!(bumped);
        }
    }
}

/// Falls until it lands, and returns the velocity that it landed with.
fn land(level: &mut Level, body: &mut Body, speed: f64) -> DVec2 {
    loop {
        let impact = v(speed, body.state.velocity.y + GRAVITY * TICK);
        if tick(level, body, speed).events.floor_entered.is_some() {
            body.state = State::decode(&body.state.to_bytes()).unwrap();
            return impact;
        }
    }
}

#[test]
fn a_bounce_leaves_the_slope() {
    let bounces: [fn(DVec2, DVec2) -> DVec2; 4] = [
        |impact, normal| impact.reflect(normal),
        |impact, normal| impact.reflect(normal) * 0.6,
        |impact, normal| impact.reflect(normal) * 1.2,
        |impact, normal| impact - normal * impact.dot(normal) * 1.5,
    ];
    for (grade, speed) in [(1.0, 0.0), (1.0, -150.0), (0.8, -250.0), (0.8, 0.0), (1.0, 40.0)] {
        let (mut level, bodies) = slope(grade);
        for (mut body, bounce) in bodies.into_iter().flat_map(|body| bounces.map(|b| (body, b))) {
            let impact = land(&mut level, &mut body, speed);
            body.state.velocity = bounce(impact, body.state.floor_normal());
            let speed = body.state.velocity.x;
            tick(&mut level, &mut body, speed);
            assert!(!body.state.is_on_floor(), "{grade}: {impact} became {}", body.state.velocity);
        }
    }
}

#[test]
fn a_run_that_lands_on_a_slope_follows_it_down() {
    for grade in (1..=10).map(|tenths| f64::from(tenths) / 10.0) {
        let (mut level, bodies) = slope(grade);
        for (speed, gain) in (0..30).flat_map(|s| [0.0, 40.0].map(|g| (f64::from(s) * -25.0, g))) {
            let mut body = bodies[0];
            land(&mut level, &mut body, speed);
            tick(&mut level, &mut body, speed - gain);
            assert!(body.state.is_on_floor(), "{grade} {speed} {gain}");
        }
    }
}

#[test]
fn with_no_snap_length_a_velocity_that_points_away_from_a_slope_leaves_it() {
    let (mut level, bodies) = slope(0.5);
    for mut body in bodies {
        body.settings.snap_length = 0.0;
        run(&mut level, &mut body, 0.0, 40);
        go(&mut level, &mut body, -1.0, 0.6);
        assert!(body.state.is_on_floor());
        go(&mut level, &mut body, -1.0, 0.4);
        assert!(!body.state.is_on_floor());
    }
}
