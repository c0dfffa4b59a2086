//! Asking about a level with no body in it.

mod support;

use fastrand::Rng;
use support::{hulls, pick, polygon, rect, seeds, v};
use surefoot_core::query::{Filter, Query, Scratch};
use surefoot_core::{Aabb, ColliderId, Convex, DAffine2, DVec2, Level, Surface};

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

/// Its corners often lie on the borders of the index's cells.
fn random_box(rng: &mut Rng) -> Aabb {
    let reach = pick(rng, &[300.0, 300.0, 300.0, 5e3, 9e6, 1e12]);
    let half = v(rng.f64(), rng.f64()) * pick(rng, &[0.0, 20.0, 20.0, 200.0, 3e3, 4e7, 1e38]);
    let Aabb { min, max } = Aabb::around(v(rng.f64() - 0.5, rng.f64() - 0.5) * reach, half);
    let on_grid = |corner: DVec2| ((corner - 24.0) / 64.0).round() * 64.0 + 24.0;
    pick(rng, &[Aabb { min, max }, Aabb { min: on_grid(min), max: on_grid(max) }])
}

fn check_search(level: &Level, ids: &[ColliderId], region: Aabb, mask: u32) -> Result<(), String> {
    let mut found = Vec::new();
    level.for_each_in(region, mask, |id| found.push(id)).unwrap();
    for id in ids {
        let (own, known) = (level.get(*id).unwrap(), found.len());
        found.retain(|other| other != id);
        let may = own.layers() & mask != 0 && !region.is_empty();
        let must = may && own.bounds().overlaps(&region);
        let times = known - found.len();
        if times < usize::from(must) || times > usize::from(may) {
            return Err(format!("{:?} is {times} times in {region:?}", own.bounds()));
        }
    }
    if found.is_empty() { Ok(()) } else { Err(format!("{found:?} have been removed")) }
}

#[test]
fn the_index_gives_each_collider_in_a_region_once() {
    let everywhere = Aabb { min: DVec2::NEG_INFINITY, max: DVec2::INFINITY };
    for seed in seeds() {
        let (rng, mut level) = (&mut Rng::with_seed(seed), Level::default());
        let mut ids = Vec::new();
        for _ in 0..200 {
            let bounds = random_box(rng);
            match if ids.is_empty() { u8::MAX } else { rng.u8(..10) } {
                0 | 1 => level.remove(ids.swap_remove(rng.usize(..ids.len()))).unwrap(),
                2 | 3 => {
                    let place = pick(rng, &[bounds.center(), bounds.center() % 40.0]);
                    level
                        .move_platform(pick(rng, &ids), DAffine2::from_translation(place))
                        .unwrap();
                }
                4 => level.set_layers(pick(rng, &ids), rng.u32(..4)).unwrap(),
                5 => level.end_tick(),
                _ => {
                    let shape = Convex::rectangle(bounds);
                    ids.push(
                        level.add_platform(shape, Surface::SOLID, DAffine2::IDENTITY).unwrap(),
                    );
                }
            }
            let some = random_box(rng);
            let (open, point) =
                (Aabb { max: DVec2::INFINITY, ..some }, Aabb::of_points(&[bounds.max]));
            let region = pick(rng, &[some, some, some, open, point, everywhere, Aabb::EMPTY]);
            assert_eq!(check_search(&level, &ids, region, rng.u32(1..4)), Ok(()), "seed {seed}");
        }
    }
}

/// The traveller leaves so many empty cells behind that the index clears them out.
#[test]
fn the_index_keeps_what_stays_while_a_platform_travels_far() {
    let mut level = Level::default();
    let place = |index: u32| DAffine2::from_translation(v(f64::from(index) * 200.0, 0.0));
    let mut add = |at| level.add_platform(rect(0.0, 0.0, 9.0, 9.0), Surface::SOLID, at).unwrap();
    let ids: Vec<_> = (0..50).map(|index| add(place(index * 100))).collect();
    for index in 0..5000 {
        level.place_platform(ids[0], place(index)).unwrap();
    }
    for &id in &ids {
        assert_eq!(check_search(&level, &ids, level.get(id).unwrap().bounds(), 1), Ok(()));
    }
}
