//! Asking what a character would meet.

use fastrand::Rng;
use surefoot_core::{Action, ColliderId, Contact, DVec2, Error, Hull, Surface, Tick};

use crate::stage::{RATES, Stage, TURNS, assert_near};
use crate::support::{hulls, pick, polygon, rect, seeds, v};

const NONE: f64 = f64::INFINITY;

impl Stage {
    fn motion(&mut self, id: ColliderId, x: f64, y: f64) -> Option<Contact> {
        let motion = self.to_world(v(x, y));
        self.world.probe_motion(&mut (), id, motion, self.delta).unwrap()
    }

    fn ray(&mut self, id: ColliderId, from: DVec2, to: DVec2) -> Option<Contact> {
        let ends = [from, to].map(|end| self.to_world(end));
        self.world.probe_ray(&mut (), id, ends, self.delta).unwrap()
    }

    fn edge(&mut self, id: ColliderId, side: f64, reach: f64) -> f64 {
        let direction = self.to_world(v(side, 0.0));
        self.world.probe_edge(&mut (), id, direction, reach, self.delta).unwrap()
    }

    fn landed(&mut self, hull: Hull) -> ColliderId {
        let id = self.character(hull, v(0.0, -1.0));
        (0..20).for_each(|_| _ = self.run(id, 0.0));
        id
    }
}

#[track_caller]
fn assert_hit(hit: Option<Contact>, id: ColliderId, distance: f64) {
    let hit = hit.expect("a hit");
    assert_eq!(hit.id, id.to_bits());
    assert_near(hit.travel.length(), distance, 0.003, "the distance");
}

fn each_body() -> impl Iterator<Item = (f64, Hull)> {
    TURNS.into_iter().flat_map(|turn| hulls().map(|hull| (turn, hull)))
}

#[test]
fn a_motion_meets_walls_and_the_floor_and_changes_nothing() {
    for (turn, hull) in each_body() {
        let (mut stage, floor) = Stage::flat(60.0, turn);
        let wall = stage.solid(rect(906.0, -50.0, 10.0, 50.0));
        let id = stage.landed(hull);
        let before = stage.state(id);
        assert_hit(stage.motion(id, 5000.0, 0.0), wall, 900.0);
        assert_hit(stage.motion(id, 0.0, 1.0), floor, 0.0);
        assert_eq!(
            [(899.0, 0.0), (0.0, -9.0), (0.0, 0.0)].map(|(x, y)| stage.motion(id, x, y)),
            [None; 3]
        );
        assert_eq!(stage.state(id), before);
    }
}

#[test]
fn one_ways_hold_from_above_unless_they_are_being_dropped_through() {
    for (turn, hull) in each_body() {
        let mut stage = Stage::new(60.0, turn);
        let [above, own, next, below] = [(-20.0, -60.0), (-20.0, 0.0), (20.0, 0.0), (-20.0, 40.0)]
            .map(|(x, y)| stage.add(rect(x, y, 40.0, 4.0), Surface::ONE_WAY));
        let id = stage.landed(hull);
        assert_eq!(stage.motion(id, 0.0, -200.0), None);
        assert_hit(stage.motion(id, 0.0, 99.0), own, 0.0);
        assert_hit(stage.ray(id, v(0.0, -99.0), v(0.0, 99.0)), above, 39.0);
        assert_hit(stage.ray(id, v(50.0, -9.0), v(50.0, 99.0)), next, 9.0);
        assert_eq!(stage.ray(id, v(0.0, 99.0), v(0.0, -99.0)), None);
        assert_eq!(stage.ray(id, v(-99.0, 2.0), v(99.0, 2.0)), None);

        stage.world.act(&mut (), id, Action::Drop, Tick::new(stage.delta));
        assert_hit(stage.motion(id, 0.0, 99.0), below, 40.0);
        assert_hit(stage.ray(id, v(0.0, -9.0), v(0.0, 99.0)), below, 49.0);
        assert_eq!(stage.ray(id, v(50.0, -9.0), v(50.0, 99.0)), None);
    }
}

#[test]
fn a_ray_meets_the_surface_that_it_starts_on_and_keeps_to_the_mask() {
    let (mut stage, floor) = Stage::flat(60.0, 0.0);
    stage.add(rect(20.0, -50.0, 10.0, 50.0), Surface { layers: 2, ..Surface::SOLID });
    let slope = stage.solid(polygon(&[(300.0, 0.0), (340.0, -40.0), (340.0, 0.0)]));
    let id = stage.standing(0.0, 0.0);
    assert_hit(stage.ray(id, v(0.0, 0.0), v(0.0, 5.0)), floor, 0.0);
    assert_eq!(stage.ray(id, v(0.0, 3.0), v(0.0, 50.0)), None);
    let hit = stage.ray(id, v(0.0, -10.0), v(9000.0, -10.0)).unwrap();
    assert_eq!(hit.id, slope.to_bits());
    assert!(hit.point.distance(v(310.0, -10.0)) < 0.05, "{hit:?}");
    assert!(hit.normal.distance(v(-1.0, -1.0).normalize()) < 1e-9, "{hit:?}");
}

#[test]
fn a_probe_sees_the_body_where_its_platform_is_about_to_take_it() {
    for lift in [v(3.0, -5.0), v(-3.0, 5.0)] {
        let mut stage = Stage::new(60.0, 0.0);
        let deck = stage.solid(rect(-20.0, 0.0, 50.0, 8.0));
        let id = stage.standing(0.0, 0.0);
        stage.shift(deck, lift);
        assert_hit(stage.motion(id, 0.0, 1.0), deck, 0.0);
        assert_eq!((stage.edge(id, 1.0, 99.0), stage.feet(id)), (30.0, DVec2::ZERO));
        stage.run(id, 0.0);
        assert_eq!(stage.feet(id), lift);
    }
}

#[test]
fn an_edge_is_where_the_floor_ends() {
    for (turn, hull) in each_body() {
        let mut stage = Stage::new(60.0, turn);
        stage.solid(polygon(&[(-70.0, -20.0), (-20.0, 0.0), (-70.0, 0.0)]));
        stage.solid(rect(-20.0, 0.0, 50.0, 9.0));
        // A crack, a low step down and a slope are no drops.
        stage.add(rect(32.0, 0.0, 30.0, 4.0), Surface::ONE_WAY);
        stage.solid(rect(62.0, 2.0, 30.0, 9.0));
        stage.solid(polygon(&[(92.0, 2.0), (150.5, 30.0), (92.0, 30.0)]));
        stage.solid(rect(-500.0, 60.0, 1000.0, 9.0));
        let (id, what) = (stage.landed(hull), &format!("{turn} {hull:?}"));
        assert_near(stage.edge(id, 1.0, NONE), 150.5, 0.01, what);
        assert_near(stage.edge(id, -1.0, 70.1), 70.0, 0.01, what);
        assert_eq!([stage.edge(id, 1.0, 150.0), stage.edge(id, -1.0, 0.0)], [NONE; 2], "{what}");
        stage.solid(rect(50.0, -50.0, 9.0, 50.0));
        assert_eq!(stage.edge(id, 1.0, NONE), NONE, "{what}");
    }
}

#[test]
fn past_the_edge_and_in_the_air_there_is_no_way_left() {
    let mut stage = Stage::new(60.0, 0.0);
    stage.solid(rect(-50.0, 0.0, 46.0, 9.0));
    let id = stage.standing(0.0, 0.0);
    assert_eq!([stage.edge(id, 1.0, 9.0), stage.edge(id, -1.0, 99.0)], [0.0, 50.0]);
    stage.go(id, v(0.0, -100.0));
    assert_eq!(stage.edge(id, -1.0, 99.0), 0.0);
}

#[test]
fn a_body_that_walks_as_far_as_the_edge_is_still_on_the_floor() {
    for seed in seeds() {
        let rng = &mut Rng::with_seed(seed);
        let mut stage = Stage::new(pick(rng, &RATES), pick(rng, &TURNS));
        stage.solid(rect(-20.0, 0.0, 40.0, 200.0));
        let mut end = (20.0, 0.0);
        for _ in 0..rng.u8(..5) {
            let length = 10.0 + 30.0 * rng.f64();
            let next = (end.0 + length, end.1 + length * (rng.f64() - 0.5));
            stage.solid(polygon(&[end, next, (next.0, 200.0), (end.0, 200.0)]));
            end = next;
        }
        let id = stage.landed(pick(rng, &hulls()));
        assert_near(stage.edge(id, 1.0, 500.0), end.0, 0.01, &format!("seed {seed}"));
        while stage.edge(id, 1.0, 4.0) > 3.0 {
            stage.run(id, 80.0);
            assert!(stage.state(id).is_on_floor(), "seed {seed}");
        }
        assert_near(stage.feet(id).x, end.0 - 1.5, 1.51, &format!("seed {seed}"));
    }
}

#[test]
fn bad_arguments_are_refused() {
    let mut stage = Stage::flat(60.0, 0.0).0;
    let id = stage.standing(0.0, 0.0);
    let (world, delta) = (&mut stage.world, stage.delta);
    for bad in [DVec2::NAN, DVec2::INFINITY, v(1e300, 0.0)] {
        assert!(matches!(world.probe_motion(&mut (), id, bad, delta), Err(Error::Position(_))));
        assert!(world.probe_ray(&mut (), id, [DVec2::ZERO, bad], delta).is_err());
    }
    for (direction, reach) in
        [(DVec2::NAN, 9.0), (DVec2::Y, 9.0), (DVec2::X, -1.0), (DVec2::X, f64::NAN)]
    {
        assert!(world.probe_edge(&mut (), id, direction, reach, delta).is_err());
    }
    assert_eq!(world.probe_motion(&mut (), id, DVec2::X, 0.0), Err(Error::TimeStep(0.0)));
}
