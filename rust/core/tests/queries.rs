//! Asking about a level with no body in it.

mod support;

use fastrand::Rng;
use support::{hulls, pick, polygon, rect, seeds, v};
use surefoot_core::query::{Filter, Query, Scratch};
use surefoot_core::{Aabb, ColliderId, DAffine2, DVec2, Level, Surface};

/// A floor at y = 0 that ends at x = 100, a one-way ledge over it, and a wall on layer 2.
fn level() -> (Level, [ColliderId; 3]) {
    let mut level = Level::default();
    let ids = [
        (rect(-100.0, 0.0, 200.0, 16.0), Surface::SOLID),
        (rect(-20.0, -50.0, 40.0, 4.0), Surface::ONE_WAY),
        (rect(50.0, -100.0, 10.0, 100.0), Surface { layers: 2, ..Surface::SOLID }),
    ]
    .map(|(shape, surface)| level.add(shape, surface).unwrap());
    (level, ids)
}

#[test]
fn a_sweep_meets_what_its_filter_lets_through() {
    let ((level, [_, _, wall]), scratch) = (level(), &mut Scratch::default());
    let mut sweep = |filter| {
        let query = Query { filter, ..Query::new(&level) };
        let hit = query.sweep(&hulls()[0], DVec2::ZERO, v(90.0, 0.0), scratch).unwrap();
        hit.map(|hit| (hit.collider, hit.distance, hit.normal))
    };
    assert_eq!(sweep(Filter::ALL), Some((wall, 44.0, v(-1.0, 0.0))));
    assert_eq!(sweep(Filter { mask: 1, ..Filter::ALL }), None);
    let excluded = [wall];
    assert_eq!(sweep(Filter { excluded: &excluded, ..Filter::ALL }), None);
}

#[test]
fn a_ray_meets_a_one_way_shape_only_from_above() {
    let ((level, [_, ledge, _]), scratch) = (level(), &mut Scratch::default());
    let (query, above, below) = (Query::new(&level), v(0.0, -80.0), v(0.0, -10.0));
    let hit = query.ray(above, below, scratch).unwrap().unwrap();
    assert_eq!((hit.collider, hit.point, hit.distance), (ledge, v(0.0, -50.0), 30.0));
    assert_eq!(query.ray(below, above, scratch), Ok(None));
}

/// There is no margin, so a body's feet are exactly on the floor.
#[test]
fn a_ray_is_exact_at_both_ends() {
    let ((level, [floor, ..]), scratch) = (level(), &mut Scratch::default());
    let mut ray = |from, to| {
        let hit = Query::new(&level).ray(from, to, scratch).unwrap();
        hit.map(|hit| (hit.collider, hit.point, hit.distance))
    };
    for to in [v(0.0, 8.0), v(30.0, 1.0), v(-8.0, 8.0)] {
        assert_eq!(ray(DVec2::ZERO, to), Some((floor, DVec2::ZERO, 0.0)), "into the floor");
        assert_eq!(ray(DVec2::ZERO, -to), None, "away from it");
    }
    assert_eq!(ray(v(0.0, -8.0), v(0.0, -0.02)), None);
    let (_, point, distance) = ray(v(0.0, -3.0), v(8.0, 3.0)).unwrap();
    assert!(point.abs_diff_eq(v(4.0, 0.0), 1e-9) && (distance - 5.0).abs() < 1e-9, "{point}");
}

#[test]
fn a_ray_does_not_slip_through_a_seam() {
    let ((mut level, _), scratch) = (level(), &mut Scratch::default());
    level.add(rect(100.0, 0.0, 16.0, 16.0), Surface::SOLID).unwrap();
    let hit = Query::new(&level).ray(v(100.0, -8.0), v(100.0, 30.0), scratch).unwrap();
    assert_eq!(hit.map(|hit| hit.point), Some(v(100.0, 0.0)));
}

#[test]
fn ground_at_a_corner_has_a_contact_normal_and_a_surface_normal() {
    let ((mut level, _), scratch) = (level(), &mut Scratch::default());
    level.add(polygon(&[(200.0, 0.0), (240.0, -30.0), (240.0, 0.0)]), Surface::SOLID).unwrap();
    let (query, circle) = (Query::new(&level), hulls()[2]);
    for (x, surface_normal) in [(103.6, v(0.0, -1.0)), (243.6, v(-0.6, -0.8))] {
        let hit = query.ground(&circle, v(x, -40.0), 60.0, scratch).unwrap().unwrap();
        assert!(hit.normal.abs_diff_eq(v(0.6, -0.8), 1e-9), "{hit:?}");
        assert!(hit.surface_normal.abs_diff_eq(surface_normal, 1e-9), "{hit:?}");
    }
}

#[test]
fn touching_and_one_way_shapes_are_no_overlap() {
    let ((level, _), scratch) = (level(), &mut Scratch::default());
    let overlaps =
        [0.0, -40.0, 0.1].map(|y| Query::new(&level).overlaps(&hulls()[0], v(0.0, y), scratch));
    assert_eq!(overlaps, [Ok(false), Ok(false), Ok(true)]);
}

#[test]
fn the_index_gives_each_collider_in_a_region_once() {
    let random_box = |rng: &mut Rng| {
        let reach = pick(rng, &[300.0, 300.0, 5e3, 9e6]);
        let half = v(rng.f64(), rng.f64()) * pick(rng, &[0.0, 20.0, 200.0, 3e3, 4e7]);
        Aabb::around(v(rng.f64() - 0.5, rng.f64() - 0.5) * reach, half)
    };
    for seed in seeds() {
        let (rng, mut level) = (&mut Rng::with_seed(seed), Level::default());
        let mut ids = Vec::new();
        for _ in 0..150 {
            let bounds = random_box(rng);
            match rng.u8(..4) {
                0 if !ids.is_empty() => level.remove(ids.swap_remove(0)).unwrap(),
                1 if !ids.is_empty() => {
                    let pose = DAffine2::from_translation(bounds.center());
                    level.move_platform(pick(rng, &ids), pose).unwrap();
                }
                _ => {
                    let shape = surefoot_core::Convex::rectangle(bounds);
                    ids.push(
                        level.add_platform(shape, Surface::SOLID, DAffine2::IDENTITY).unwrap(),
                    );
                }
            }
            let (region, mut found) = (random_box(rng), Vec::new());
            level.for_each_in(region, 1, |id| found.push(id)).unwrap();
            assert!(found.iter().all(|id| ids.contains(id)), "seed {seed}");
            for id in &ids {
                let times = found.iter().filter(|&other| other == id).count();
                let must = level.get(*id).unwrap().bounds().overlaps(&region);
                assert!(times == 1 || (times == 0 && !must), "seed {seed}: {times} times");
            }
        }
    }
}
