//! Bad input gives an error and changes nothing, and no input makes a step panic or go on for long.

use surefoot_core::crowd::{Crowd, Rules};
use surefoot_core::{Aabb, DVec2, Error, Level, Surface, Tick, Vec2, limits};

use crate::support::{TICK, rect, v};
use crate::{crowd_with, floor, position, rules, run, spawn};

#[test]
fn bad_numbers_and_lengths_change_nothing() {
    let (mut crowd, mut level) = (crowd_with(rules()), floor(-100.0, 100.0));
    let [id, gone] = [0.0, 9.0].map(|x| spawn(&mut crowd, x, 0.0, 10.0));
    spawn(&mut crowd, 20.0, 0.0, 10.0);
    crowd.despawn(gone).unwrap();
    run(&mut crowd, &mut level, 2);
    let before = crowd.save();
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        let velocity = Vec2::new(0.0, bad as f32);
        assert!(matches!(crowd.spawn(v(bad, 0.0), Vec2::ZERO), Err(Error::Position(_))));
        assert!(matches!(crowd.spawn(DVec2::ZERO, velocity), Err(Error::Velocity(_))));
        assert!(
            crowd.teleport(id, v(0.0, bad)).is_err() && crowd.set_velocity(id, velocity).is_err()
        );
        assert!(crowd.set_velocities([Vec2::ONE, velocity].into_iter()).is_err());
        assert!(crowd.jump([id], bad).is_err());
        assert!(crowd.query(Aabb::around(DVec2::ZERO, v(bad, 1.0))).is_err());
        assert!(crowd.step(&mut level, &mut (), bad).error.is_some());
        assert!(crowd.follow(&mut level, &mut (), Tick::new(bad)).error.is_some());
        assert!(crowd.drop_through(&mut level, &mut (), [id], bad).is_err());
    }
    assert!(crowd.spawn(v(2e7, 0.0), Vec2::ZERO).is_err() && crowd.jump([id], -1.0).is_err());
    assert_eq!(
        crowd.set_velocities([Vec2::ONE].into_iter()),
        Err(Error::Length { given: 1, wanted: 2 })
    );
    assert_eq!(crowd.set_frames([1, 2, 3].into_iter()), Err(Error::Length { given: 3, wanted: 2 }));
    for stale in [gone, 0, 99, u64::MAX] {
        assert_eq!(crowd.despawn(stale), Err(Error::UnknownId));
        assert_eq!(crowd.set_velocity(stale, Vec2::ONE), Err(Error::UnknownId));
        assert_eq!(crowd.jump([stale], 100.0), Ok(0));
    }
    assert!(crowd.set_thread_count(limits::THREADS + 1).is_err());
    assert_eq!(crowd.step(&mut level, &mut (), 0.0), Default::default());
    assert_eq!(crowd.save(), before);
}

#[test]
fn any_rules_are_refused_or_can_be_played() {
    let changes: [fn(&mut Rules, f64); 9] = [
        |rules, value| rules.size.x = value,
        |rules, value| rules.size.y = value,
        |rules, value| rules.fall_acceleration = value,
        |rules, value| rules.max_fall_speed = value,
        |rules, value| rules.max_fall_distance = value,
        |rules, value| rules.floor_max_angle = value,
        |rules, value| rules.snap_length = value,
        |rules, value| rules.bounce = value,
        |rules, value| rules.floor_friction = value,
    ];
    let values = [f64::NAN, f64::INFINITY, -1.0, 0.0, 1e-300, 1.0, 4096.0, 1e7, 1e39, f64::MAX];
    for (change, value) in changes.iter().flat_map(|change| values.map(|value| (change, value))) {
        let mut own = Rules { turn_at_edges: true, ..rules() };
        change(&mut own, value);
        let (mut crowd, mut level) = (Crowd::default(), floor(-100.0, 100.0));
        if crowd.set_rules(own).is_err() {
            assert_eq!(*crowd.rules(), Rules::default());
            continue;
        }
        assert!(value.is_finite() && value >= 0.0);
        for speed in [0.0, 50.0, -1e6, f32::MAX] {
            spawn(&mut crowd, 0.0, -1.0, speed);
        }
        for delta in [TICK, 1e-300, limits::DELTA, TICK] {
            assert_eq!(crowd.step(&mut level, &mut (), delta).error, None);
        }
        assert!(
            crowd
                .iter()
                .all(|(_, actor)| actor.position().is_finite() && actor.velocity().is_finite())
        );
    }
}

#[test]
fn a_full_crowd_refuses_one_more() {
    let mut crowd = Crowd::default();
    (0..limits::ACTORS).for_each(|index| _ = spawn(&mut crowd, index as f64 / 50.0, 0.0, 0.0));
    assert_eq!(crowd.spawn(DVec2::ZERO, Vec2::ZERO), Err(Error::TooManyActors));
    crowd.despawn(7).unwrap();
    assert!(crowd.spawn(DVec2::ZERO, Vec2::ZERO).is_ok());
}

#[test]
fn a_pile_of_shapes_stops_only_the_actors_in_it() {
    let mut level: Level = floor(-200.0, 200.0);
    for _ in 0..=limits::SHAPES {
        level.add(rect(0.0, -20.0, 4.0, 4.0), Surface::ONE_WAY).unwrap();
    }
    let mut crowd = crowd_with(rules());
    let [stuck, free] = [0.0, 40.0].map(|x| spawn(&mut crowd, x, 0.0, 60.0));
    assert_eq!(run(&mut crowd, &mut level, 3).error, Some(Error::TooManyShapes));
    assert_eq!([stuck, free].map(|id| position(&crowd, id).x), [0.0, 43.0]);
}
