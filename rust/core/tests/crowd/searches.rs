//! Ids and their order, finding actors in a place, and the numbers for drawing them.

use fastrand::Rng;
use glam::UVec2;
use surefoot_core::crowd::{Rules, Shortcuts, Sprites, Watch};
use surefoot_core::level::Shape;
use surefoot_core::{Aabb, Convex, DAffine2, DVec2, Hull, Level, Surface, Tick, Vec2, limits};

use crate::same_bits::Game;
use crate::support::{TICK, rect, v};
use crate::{crowd_with, floor, position, rules, run, spawn};

#[test]
fn actors_stay_in_order_of_age_and_no_id_comes_back() {
    let (mut crowd, mut level, mut rng) =
        (crowd_with(rules()), floor(-9e3, 9e3), Rng::with_seed(1));
    let (mut alive, mut last) = (Vec::new(), 0);
    for round in 0..400 {
        for _ in 0..rng.u8(..8) {
            let id = spawn(&mut crowd, rng.f64() * 2000.0, 0.0, rng.f32() * 900.0 - 450.0);
            assert!(id > std::mem::replace(&mut last, id));
            crowd.set_frame(id, id as u16).unwrap();
            alive.push(id);
        }
        for _ in 0..rng.usize(..7).min(alive.len()) {
            let id = alive.remove(rng.usize(..alive.len()));
            assert!(crowd.despawn(id).is_ok() && crowd.get(id).is_none());
        }
        if round == 200 {
            crowd.clear();
            alive.clear();
        }
        run(&mut crowd, &mut level, 1);
        assert!(crowd.iter().map(|(id, _)| id).eq(alive.iter().copied()));
        assert!(alive.iter().all(|&id| crowd.get(id).unwrap().frame() == id as u16));
        assert_eq!(crowd.len(), alive.len());
    }
}

#[test]
fn a_query_finds_what_a_look_at_every_actor_finds() {
    let mut found = 0;
    for seed in 0..12 {
        let (mut game, mut rng) =
            (Game::new(seed, 200, Shortcuts::default(), 1), Rng::with_seed(seed));
        let hull = Hull::standing(game.crowd.rules().size, 0.0);
        for _ in 0..40 {
            game.play();
            let Some((_, some)) = game.crowd.iter().nth(rng.usize(..100)) else { continue };
            let near = some.position() + v(rng.f64() - 0.5, rng.f64() - 0.5) * 80.0;
            let region =
                Aabb::around(near, v(rng.f64(), rng.f64()) * if rng.bool() { 20.0 } else { 300.0 });
            let is_in = |at| hull.bounds_at(at).grown(-1e-7).overlaps(&region);
            let wanted: Vec<_> = game
                .crowd
                .iter()
                .filter(|(_, actor)| is_in(actor.position()))
                .map(|(id, _)| id)
                .collect();
            found += wanted.len();
            assert_eq!(game.crowd.query(region), Ok(wanted), "seed {seed}");
        }
    }
    assert!(found > 1000);
}

#[test]
fn a_watch_reports_each_entry_once_even_at_speed() {
    let mut crowd = crowd_with(Rules { fall_acceleration: 0.0, ..rules() });
    let slow = spawn(&mut crowd, 0.0, 0.0, 60.0);
    let fast = spawn(&mut crowd, 0.0, 0.0, 9000.0);
    // Its box crosses the circle's bounds, but not the circle.
    crowd.spawn(v(62.0, 7.0), Vec2::new(120.0, -120.0)).unwrap();
    let circle = [Shape::solid(Convex::new(&[DVec2::ZERO], 20.0).unwrap())];
    let pose = DAffine2::from_translation(v(100.0, 15.0));
    let (mut watch, mut entries) = (Watch::default(), Vec::new());
    for tick in 1..=300 {
        if tick == 150 {
            crowd.set_velocity(slow, Vec2::new(-60.0, 0.0)).unwrap();
        }
        run(&mut crowd, &mut Level::default(), 1);
        entries.extend(
            crowd.entered(&mut watch, &circle, &pose).unwrap().into_iter().map(|id| (tick, id)),
        );
    }
    assert_eq!(entries, [(1, fast), (81, slow), (179, slow)]);
}

#[test]
fn a_step_that_moves_nothing_is_not_drawn_or_watched_as_the_one_before() {
    // Time stands still, or a pile of shapes stops the actor.
    for (delta, pile) in [(0.0, 0), (TICK, limits::SHAPES + 1)] {
        let mut crowd = crowd_with(Rules { fall_acceleration: 0.0, ..rules() });
        let (id, mut level) = (spawn(&mut crowd, 0.0, 0.0, 6000.0), Level::default());
        let (mut watch, gate) = (Watch::default(), [Shape::solid(rect(48.0, -30.0, 4.0, 30.0))]);
        run(&mut crowd, &mut level, 1);
        assert_eq!(crowd.entered(&mut watch, &gate, &DAffine2::IDENTITY), Ok(vec![id]));

        (0..pile).for_each(|_| _ = level.add(rect(120.0, -20.0, 4.0, 4.0), Surface::ONE_WAY));
        crowd.step(&mut level, &mut (), delta);
        assert_eq!(crowd.entered(&mut watch, &gate, &DAffine2::IDENTITY), Ok(vec![]));
        let (sprites, mut instance) =
            (Sprites { grid: UVec2::ONE, frame_rate: 0.0, fraction: 0.5 }, [0.0; 8]);
        crowd.write_instances(&sprites, &mut instance);
        assert_eq!(instance[3], 100.0);
    }
}

#[test]
fn a_watch_meets_sleepers_that_it_is_moved_onto() {
    let mut crowd = crowd_with(rules());
    let coin = spawn(&mut crowd, 100.0, 0.0, 0.0);
    run(&mut crowd, &mut floor(0.0, 200.0), 10);
    let (mut watch, shapes) = (Watch::default(), [Shape::solid(rect(-10.0, -30.0, 20.0, 30.0))]);
    let mut at =
        |x| crowd.entered(&mut watch, &shapes, &DAffine2::from_translation(v(x, 0.0))).unwrap();
    assert_eq!([at(83.0), at(84.0), at(90.0)], [vec![], vec![coin], vec![]]);
}

#[test]
fn a_watch_meets_all_that_it_dashes_past_but_nothing_on_the_way_of_a_teleport() {
    for (pace, count) in [(7.0, 100), (30.0, 100), (66.0, 100), (-66.0, 100), (5000.0, 0)] {
        let (mut crowd, mut level) = (crowd_with(rules()), floor(-5000.0, 10_000.0));
        let place = |index: i32| (100.0 + 41.0 * f64::from(index)).copysign(pace);
        let coins: Vec<_> =
            (0..100).map(|index| spawn(&mut crowd, place(index), 0.0, 0.0)).collect();
        let (mut watch, shapes) = (Watch::default(), [Shape::solid(rect(-5.0, -30.0, 10.0, 30.0))]);
        let mut met = Vec::new();
        for tick in 0..700 {
            run(&mut crowd, &mut level, 1);
            let pose = DAffine2::from_translation(v(pace * f64::from(tick), 0.0));
            met.extend(crowd.entered(&mut watch, &shapes, &pose).unwrap());
        }
        assert_eq!(met, coins[..count], "at {pace} px a tick");
    }
}

#[test]
fn a_watch_does_not_pass_an_actor_that_rides_along_with_it() {
    // The train moves before the step, between the step and the search, or after both.
    for turn in 0..3 {
        let (mut crowd, mut level) = (crowd_with(rules()), Level::default());
        let deck = rect(-200.0, 0.0, 400.0, 16.0);
        let train = level.add_platform(deck, Surface::SOLID, DAffine2::IDENTITY).unwrap();
        let coin = spawn(&mut crowd, -15.0, 0.0, 0.0);
        let (mut watch, shapes) = (Watch::default(), [Shape::solid(rect(-5.0, -30.0, 10.0, 30.0))]);
        let mut pose = DAffine2::IDENTITY;
        for (tick, part) in (0..20).flat_map(|tick| (0..3).map(move |part| (tick, part))) {
            if part == turn && tick >= 10 {
                pose.translation.x += 30.0;
                level.move_platform(train, pose).unwrap();
                if turn > 0 {
                    crowd.follow(&mut level, &mut (), Tick::new(TICK));
                }
            }
            match part {
                0 => _ = run(&mut crowd, &mut level, 1),
                1 => assert_eq!(crowd.entered(&mut watch, &shapes, &pose), Ok(vec![]), "{turn}"),
                _ => {}
            }
        }
        assert_eq!(position(&crowd, coin), v(285.0, 0.0));
    }
}

#[test]
fn instances_are_interpolated_mirrored_and_animated() {
    let mut crowd = crowd_with(Rules { fall_acceleration: 0.0, ..rules() });
    let ids: Vec<_> =
        (0..20_000).map(|index| spawn(&mut crowd, f64::from(index), 7.0, -120.0)).collect();
    crowd.set_frame(ids[2], 7).unwrap();
    crowd.despawn(ids[1]).unwrap();
    run(&mut crowd, &mut Level::default(), 3);
    let sprites = Sprites { grid: UVec2::new(4, 2), frame_rate: 45.0, fraction: 0.25 };
    let mut buffer = vec![9.0; crowd.instance_count() * sprites.stride()];
    crowd.write_instances(&sprites, &mut buffer);
    assert_eq!(buffer[..12], [-1.0, 0.0, 0.0, -4.5, 0.0, 1.0, 0.0, 7.0, 2.0, 0.0, 0.0, 0.0]);
    assert_eq!(buffer[12..24], [0.0; 12]);
    assert_eq!(buffer[32..36], [1.0, 1.0, 0.0, 0.0]);

    let single = Sprites { grid: UVec2::ONE, fraction: 1.0, ..sprites };
    crowd.write_instances(&single, &mut buffer);
    for (&id, instance) in ids.iter().zip(buffer.chunks(single.stride())).skip(2) {
        assert_eq!(f64::from(instance[3]), position(&crowd, id).x);
    }
}
