//! What actors do with no script: turning, bouncing, slowing down and getting lost.

use surefoot_core::crowd::Rules;
use surefoot_core::{DAffine2, Level, Surface, Vec2};

use crate::support::{polygon, rect, v};
use crate::{crowd_with, floor, position, rules, run, spawn};

/// The least and greatest x that a walker reaches, and how often it turned.
fn patrol(rules: Rules, level: &mut Level, speed: f32) -> (f64, f64, usize) {
    let mut crowd = crowd_with(rules);
    let id = spawn(&mut crowd, 0.0, 0.0, speed);
    let (mut least, mut most, mut turns, mut faced_left) = (0f64, 0f64, 0, false);
    for _ in 0..600 {
        run(&mut crowd, level, 1);
        let actor = crowd.get(id).unwrap();
        assert!(actor.is_on_floor(), "in the air at {}", actor.position());
        assert_eq!(actor.velocity().x.abs(), speed);
        (least, most) = (least.min(actor.position().x), most.max(actor.position().x));
        turns += usize::from(std::mem::replace(&mut faced_left, actor.faces_left()) != faced_left);
    }
    (least, most, turns)
}

#[test]
fn a_walker_turns_at_walls() {
    let mut level = floor(-100.0, 100.0);
    for x in [-116.0, 100.0] {
        level.add(rect(x, -100.0, 16.0, 100.0), Surface::SOLID).unwrap();
    }
    for turn_at_edges in [false, true] {
        let walker = Rules { turn_at_walls: true, turn_at_edges, ..rules() };
        assert_eq!(patrol(walker, &mut level, 110.0), (-94.0, 94.0, 6));
        assert_eq!(patrol(walker, &mut level, 900.0).1, 94.0);
    }
}

#[test]
fn a_walker_turns_at_edges_but_not_at_slopes_or_seams() {
    let mut level = floor(-100.0, 20.0);
    level.add(rect(21.0, 0.0, 179.0, 4.0), Surface::ONE_WAY).unwrap();
    let hill = polygon(&[(40.0, 0.0), (70.0, -30.0), (90.0, -30.0), (120.0, 0.0)]);
    level.add(hill, Surface::SOLID).unwrap();
    level.add(rect(-500.0, 16.0, 1000.0, 16.0), Surface::SOLID).unwrap();
    for width in [4.0, 12.0, 48.0] {
        for speed in [110.0, 400.0] {
            let walker = Rules { turn_at_edges: true, size: v(width, 24.0), ..rules() };
            let (least, most, _) = patrol(walker, &mut level, speed);
            let step = f64::from(speed) / 60.0 + 0.01;
            assert!((-100.0..-100.0 + step).contains(&least), "{least} for {width} at {speed}");
            assert!((200.0 - step..=200.0).contains(&most), "{most} for {width} at {speed}");
        }
    }
}

#[test]
fn a_walker_stays_on_a_moving_platform_and_leaves_it_at_its_own_pace() {
    for turn_at_edges in [true, false] {
        let mut level = floor(-5000.0, 5000.0);
        let shape = rect(-40.0, -100.0, 80.0, 8.0);
        let lift = level.add_platform(shape, Surface::SOLID, DAffine2::IDENTITY).unwrap();
        let mut crowd = crowd_with(Rules { turn_at_walls: true, turn_at_edges, ..rules() });
        let id = spawn(&mut crowd, 0.0, -100.0, 90.0);
        for tick in 0..300 {
            level
                .move_platform(lift, DAffine2::from_translation(v(5.0 * f64::from(tick), 0.0)))
                .unwrap();
            run(&mut crowd, &mut level, 1);
        }
        assert_eq!(position(&crowd, id).y, if turn_at_edges { -100.0 } else { 0.0 });
        assert_eq!(crowd.get(id).unwrap().velocity().x.abs(), 90.0);
    }
}

#[test]
fn a_coin_bounces_ever_lower_and_comes_to_rest() {
    let mut level = floor(-1000.0, 1000.0);
    let mut crowd = crowd_with(Rules { bounce: 0.5, floor_friction: 0.4, ..rules() });
    let id = spawn(&mut crowd, 0.0, -400.0, 100.0);
    let mut peaks = vec![];
    for _ in 0..400 {
        let was_rising = crowd.get(id).unwrap().velocity().y < 0.0;
        run(&mut crowd, &mut level, 1);
        if was_rising && crowd.get(id).unwrap().velocity().y >= 0.0 {
            peaks.push(-position(&crowd, id).y);
        }
    }
    assert!((90.0..=100.0).contains(&peaks[0]) && (20.0..=25.0).contains(&peaks[1]), "{peaks:?}");
    assert_eq!((position(&crowd, id).y, crowd.get(id).unwrap().velocity()), (0.0, Vec2::ZERO));
    assert_eq!(crowd.workload(), Default::default());
}

#[test]
fn a_bounce_mirrors_the_velocity_in_walls_ceilings_and_slopes() {
    let slope = polygon(&[(-100.0, -50.0), (100.0, 150.0), (-100.0, 150.0)]);
    let cases = [
        (rect(50.0, -100.0, 16.0, 200.0), Vec2::new(200.0, 10.0), Vec2::new(-200.0, 10.0)),
        (rect(-100.0, -80.0, 200.0, 16.0), Vec2::new(10.0, -200.0), Vec2::new(10.0, 200.0)),
        (slope, Vec2::new(0.0, 200.0), Vec2::new(200.0, 0.0)),
    ];
    for (shape, before, after) in cases {
        let mut level = Level::default();
        level.add(shape, Surface::SOLID).unwrap();
        let mut crowd = crowd_with(Rules { bounce: 1.0, fall_acceleration: 0.0, ..rules() });
        let id = crowd.spawn(v(0.0, 0.0), before).unwrap();
        run(&mut crowd, &mut level, 25);
        let actor = crowd.get(id).unwrap();
        assert!(actor.velocity().distance(after) < 0.01 && !actor.is_on_floor(), "{actor:?}");
    }
}

#[test]
fn friction_stops_an_actor_in_the_distance_that_physics_gives() {
    let mut level = floor(-1000.0, 1000.0);
    let mut crowd = crowd_with(Rules { floor_friction: 0.5, ..rules() });
    let id = spawn(&mut crowd, 0.0, 0.0, -300.0);
    run(&mut crowd, &mut level, 60);
    assert!((position(&crowd, id).x + 300.0 * 300.0 / (2.0 * 600.0)).abs() < 3.0);
    assert!(crowd.get(id).unwrap().faces_left());
}

#[test]
fn an_actor_that_falls_too_far_is_lost() {
    let mut level = floor(-50.0, 50.0);
    level.add(rect(200.0, 19_000.0, 100.0, 16.0), Surface::SOLID).unwrap();
    let mut crowd = crowd_with(rules());
    let [safe, lost, deep] = [0.0, 100.0, 250.0].map(|x| spawn(&mut crowd, x, 0.0, 0.0));
    assert_eq!(run(&mut crowd, &mut level, 400).lost, [lost]);
    assert_eq!(crowd.iter().map(|(id, _)| id).collect::<Vec<_>>(), [safe, deep]);
}

#[test]
fn an_actor_at_the_end_of_the_world_is_lost() {
    let mut crowd = crowd_with(Rules { max_fall_distance: 0.0, ..rules() });
    let ids =
        [Vec2::MAX, Vec2::NEG_X * 9e6].map(|velocity| crowd.spawn(v(0.0, 0.0), velocity).unwrap());
    assert_eq!(run(&mut crowd, &mut Level::default(), 80).lost, ids);
    assert!(crowd.is_empty());
}

#[test]
fn the_fall_speed_has_its_limit() {
    let mut crowd = crowd_with(Rules { max_fall_speed: 300.0, ..rules() });
    let id = spawn(&mut crowd, 0.0, 0.0, 0.0);
    run(&mut crowd, &mut Level::default(), 60);
    assert_eq!(crowd.get(id).unwrap().velocity().y, 300.0);
}

#[test]
fn a_crushed_actor_is_reported_once() {
    let mut level = floor(-100.0, 100.0);
    let press = level
        .add_platform(rect(-50.0, -60.0, 100.0, 20.0), Surface::SOLID, DAffine2::IDENTITY)
        .unwrap();
    let mut crowd = crowd_with(rules());
    let [under, _] = [0.0, 80.0].map(|x| spawn(&mut crowd, x, 0.0, 0.0));
    let press_down = |tick| {
        level.move_platform(press, DAffine2::from_translation(v(0.0, f64::from(tick)))).unwrap();
        run(&mut crowd, &mut level, 1).crushed
    };
    assert_eq!((0..30).flat_map(press_down).collect::<Vec<_>>(), [under]);
}
