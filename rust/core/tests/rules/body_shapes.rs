//! Polygons, several parts and separation rays.

use surefoot_core::level::{ConvexParts, Shape};
use surefoot_core::{Body, Convex, DAffine2, DVec2, Level, Outline, Surface};

use crate::support::{GRAVITY, TICK, polygon, rect, rotation, v};
use crate::{FLOOR, level_of};

struct Walker {
    level: Level,
    shapes: Vec<Shape>,
    outline: Outline,
    body: Body,
}

impl Walker {
    fn new(level: Level, shapes: Vec<Shape>, x: f64, y: f64) -> Self {
        let outline = Outline::of(&shapes, DAffine2::IDENTITY.matrix2).unwrap();
        Self { level, shapes, body: Body::new(*outline, v(x, y)), outline }
    }

    /// Returns the number of ticks that ended in the air.
    fn run(&mut self, speed: f64, ticks: usize) -> usize {
        let is_airborne = |_: &usize| {
            self.body.state.velocity = v(speed, self.body.state.velocity.y + GRAVITY * TICK);
            assert_eq!(self.level.step_as(&mut self.body, &self.outline, TICK).error, None);
            self.level.end_tick();
            !self.body.state.is_on_floor()
        };
        (0..ticks).filter(is_airborne).count()
    }

    fn turn_to(&mut self, angle: f64) {
        assert!(self.outline.fit(&self.shapes, rotation(angle).matrix2));
    }

    fn at(&self) -> DVec2 {
        self.body.state.position
    }

    #[track_caller]
    fn assert_stands(&self, x: f64, y: f64) {
        let stands = self.at().abs_diff_eq(v(x, y), 1e-6) && self.body.state.is_on_floor();
        assert!(stands, "not standing at ({x}, {y}): {:?}", self.body.state);
    }
}

fn solids<const N: usize>(parts: [Convex; N]) -> Vec<Shape> {
    parts.map(Shape::solid).into()
}

/// Its faces are too steep to be floor.
fn diamond() -> Vec<Shape> {
    solids([polygon(&[(0.0, 0.0), (-8.0, -12.0), (0.0, -24.0), (8.0, -12.0)])])
}

/// A head 32 px wide on legs 8 px wide, each 16 px high.
fn mushroom() -> Vec<Shape> {
    solids([rect(-4.0, -16.0, 8.0, 16.0), rect(-16.0, -32.0, 32.0, 16.0)])
}

fn ray(from: DVec2, angle: f64, length: f64, slides: bool) -> Shape {
    let transform = DAffine2 { translation: from, ..rotation(angle) };
    Shape { transform, ..Shape::solid(ConvexParts::separation_ray(length, slides).unwrap()) }
}

/// A box that a ray holds 10 px above the ground.
fn on_a_ray(slides: bool) -> Vec<Shape> {
    vec![Shape::solid(rect(-6.0, -34.0, 12.0, 24.0)), ray(v(0.0, -20.0), 0.0, 20.0, slides)]
}

/// Rises by 1 in 2 from the origin to a top at (100, -50).
fn hill(surface: Surface) -> Level {
    let mut level = level_of(&[FLOOR], &[]);
    level.add(polygon(&[(0.0, 0.0), (100.0, -50.0), (100.0, 0.0)]), surface).unwrap();
    level.add(rect(100.0, -50.0, 400.0, 50.0), surface).unwrap();
    level
}

fn stairs() -> Level {
    let mut level = level_of(&[FLOOR], &[]);
    for step in (0..4).map(f64::from) {
        level.add(rect(41.0 + step * 24.0, -6.0 - step * 6.0, 400.0, 6.0), Surface::SOLID).unwrap();
    }
    level
}

#[test]
fn a_lone_upright_box_or_capsule_is_just_a_hull() {
    let capsule = Convex::new(&[v(0.0, -6.0), v(0.0, -18.0)], 6.0).unwrap();
    for shape in [rect(-6.0, -24.0, 12.0, 24.0), capsule] {
        let shapes = solids([shape]);
        let is_hull = |angle| Outline::of(&shapes, rotation(angle).matrix2).unwrap().is_hull();
        assert_eq!([0.0, 4.71239, 0.01].map(is_hull), [true, true, false]);
    }
}

#[test]
fn a_point_or_a_ray_follows_a_hill_up_and_down() {
    for surface in [Surface::SOLID, Surface::ONE_WAY] {
        for (shapes, speed) in [
            (diamond(), 90.0),
            (diamond(), 500.0),
            (on_a_ray(false), 400.0),
            (on_a_ray(true), 400.0),
        ] {
            let mut walker = Walker::new(hill(surface), shapes, -20.0, 0.0);
            for way in [1.0, -1.0] {
                while (walker.at().x - 50.0) * way < 80.0 {
                    assert_eq!(walker.run(speed * way, 1), 0, "at {}", walker.at());
                    let ground = -walker.at().x.clamp(0.0, 100.0) / 2.0;
                    assert!((walker.at().y - ground).abs() < 0.02, "at {}", walker.at());
                }
            }
        }
    }
}

#[test]
fn a_point_a_line_or_a_ray_stands_on_the_seam_of_two_tiles() {
    let line = || solids([polygon(&[(0.0, 0.0), (0.0, -20.0)])]);
    for x in [0.0, 0.001, -0.003] {
        for (shapes, y) in [(diamond(), 0.0), (on_a_ray(true), 0.0), (line(), 0.0)] {
            let tiles = level_of(&[[-16.0, 0.0, 16.0, 16.0], [0.0, 0.0, 16.0, 16.0]], &[]);
            let mut walker = Walker::new(tiles, shapes, x, -20.0);
            walker.run(0.0, 30);
            walker.assert_stands(x, y);
            assert!(walker.body.state.floor_normal().abs_diff_eq(DVec2::NEG_Y, 1e-9));
        }
    }
}

//    HHHH
//     L   ###
// ############
#[test]
fn each_part_meets_what_is_at_its_own_height() {
    for (height, x) in [(8.0, 36.0), (16.0, 36.0), (20.0, 24.0)] {
        let level = level_of(&[FLOOR, [40.0, -height, 32.0, height]], &[]);
        let mut walker = Walker::new(level, mushroom(), 0.0, 0.0);
        walker.run(120.0, 40);
        walker.assert_stands(x, 0.0);
    }
}

//    HHHH
// #### L ####
#[test]
fn a_wide_head_hangs_in_a_shaft() {
    let level = level_of(&[[-50.0, 0.0, 45.0, 50.0], [5.0, 0.0, 45.0, 50.0]], &[]);
    let mut walker = Walker::new(level, mushroom(), 0.0, -10.0);
    walker.run(0.0, 30);
    walker.assert_stands(0.0, 16.0);
    walker.run(60.0, 10);
    walker.assert_stands(1.0, 16.0);
}

//  BBBB
//  B  ######
//  BBBB
#[test]
fn a_shelf_goes_into_the_hollow_of_a_concave_body() {
    let parts =
        [rect(-8.0, -24.0, 4.0, 24.0), rect(-8.0, -24.0, 20.0, 4.0), rect(-8.0, -4.0, 20.0, 4.0)];
    let level = level_of(&[FLOOR, [30.0, -14.0, 50.0, 4.0]], &[]);
    let mut walker = Walker::new(level, solids(parts), 0.0, 0.0);
    walker.run(120.0, 30);
    walker.assert_stands(34.0, 0.0);
    walker.body.state.velocity.y = -600.0;
    walker.run(0.0, 1);
    assert_eq!((walker.at(), walker.body.state.is_on_ceiling()), (v(34.0, -6.0), true));
}

#[test]
fn any_shape_jumps_up_through_a_one_way_ledge_and_drops_back() {
    let floating_head = solids([rect(-4.0, -8.0, 8.0, 8.0), rect(-8.0, -32.0, 16.0, 8.0)]);
    for shapes in [diamond(), mushroom(), floating_head, on_a_ray(false)] {
        let level = level_of(&[FLOOR], &[[-50.0, -40.0, 100.0, 2.0]]);
        let mut walker = Walker::new(level, shapes, 0.0, 0.0);
        // The first jump gets only the head through.
        for (speed, y) in [(-260.0, 0.0), (-400.0, -40.0)] {
            walker.body.state.velocity.y = speed;
            walker.run(0.0, 60);
            walker.assert_stands(0.0, y);
        }
        walker.body.settings.assists.drop_through_time = 0.0;
        let outcome = walker.level.drop_through_as(&mut walker.body, &walker.outline);
        assert!(outcome.events.dropped_through.is_some());
        walker.run(0.0, 40);
        walker.assert_stands(0.0, 0.0);
    }
}

#[test]
fn a_one_way_ledge_or_ramp_above_the_feet_lifts_no_shape() {
    let flat_diamond =
        solids([polygon(&[(0.0, 0.0), (-16.0, -12.0), (0.0, -24.0), (16.0, -12.0)])]);
    for shapes in [flat_diamond, mushroom()] {
        let mut level = level_of(&[FLOOR], &[[30.0, -8.0, 30.0, 2.0]]);
        level
            .add(polygon(&[(90.0, -12.0), (130.0, -32.0), (130.0, -12.0)]), Surface::ONE_WAY)
            .unwrap();
        let mut walker = Walker::new(level, shapes, 0.0, 0.0);
        for tick in 1..=80 {
            walker.run(120.0, 1);
            walker.assert_stands(f64::from(tick) * 2.0, 0.0);
        }
    }
}

#[test]
fn any_shape_takes_a_step_of_its_step_height_and_no_higher() {
    let bevelled = || {
        let bottom = [(-6.0, -4.0), (-4.0, 0.0), (4.0, 0.0), (6.0, -4.0)];
        solids([polygon(&[&bottom[..], &[(6.0, -24.0), (-6.0, -24.0)]].concat())])
    };
    for (height, speed) in [(2.0, 30.0), (6.0, 30.0), (6.0, 300.0), (7.0, 30.0), (7.0, 300.0)] {
        for shapes in [diamond(), mushroom(), bevelled()] {
            let level = level_of(&[FLOOR, [20.0, -height, 900.0, height]], &[]);
            let mut walker = Walker::new(level, shapes, 0.0, 0.0);
            walker.body.settings.step_height = 6.0;
            assert_eq!(walker.run(speed, 100), 0, "{height} px at {speed}: {:?}", walker.outline);
            assert_eq!(walker.at().y, if height <= 6.0 { -height } else { 0.0 });
        }
    }
}

#[test]
fn a_pusher_meets_the_part_that_is_in_its_way() {
    for (height, reach) in [(8.0, 4.0), (30.0, 16.0)] {
        let mut walker = Walker::new(level_of(&[FLOOR], &[]), mushroom(), 0.0, 0.0);
        let pose = |x| DAffine2::from_translation(v(x, 0.0));
        let block = rect(-20.0, -height, 20.0, height);
        let id = walker.level.add_platform(block, Surface::SOLID, pose(-20.0)).unwrap();
        for x in -19..=30 {
            walker.level.move_platform(id, pose(x.into())).unwrap();
            walker.run(0.0, 1);
        }
        walker.assert_stands(30.0 + reach, 0.0);
    }
}

#[test]
fn a_lift_picks_up_and_carries_any_shape() {
    for surface in [Surface::SOLID, Surface::ONE_WAY] {
        for shapes in [diamond(), mushroom(), on_a_ray(false)] {
            let mut walker = Walker::new(level_of(&[FLOOR], &[]), shapes, 0.0, 0.0);
            let pose = |y: i32| DAffine2::from_translation(v(0.0, y.into()));
            let lift = rect(-30.0, 0.0, 60.0, 6.0);
            let id = walker.level.add_platform(lift, surface, pose(9)).unwrap();
            for y in (-41..9).rev().step_by(2) {
                walker.level.move_platform(id, pose(y)).unwrap();
                walker.run(0.0, 1);
                walker.assert_stands(0.0, y.min(0).into());
            }
        }
    }
}

#[test]
fn a_box_that_turns_stays_on_its_floor() {
    for surface in [Surface::SOLID, Surface::ONE_WAY] {
        let mut walker =
            Walker::new(hill(surface), solids([rect(-10.0, -24.0, 20.0, 24.0)]), 50.0, -30.0);
        walker.run(0.0, 1);
        walker.turn_to(-0.5f64.atan());
        walker.run(0.0, 1);
        walker.assert_stands(50.0, -25.0);
        for turns in 0..100 {
            walker.turn_to(f64::from(turns) * 0.3);
            assert_eq!(walker.run(0.0, 1), 0, "after {turns} turns");
        }
        walker.turn_to(0.0);
        walker.run(0.0, 1);
        walker.assert_stands(50.0, -30.0);
    }
}

#[test]
fn a_ray_lifts_the_body_up_stairs_at_full_speed() {
    for slides in [false, true] {
        let mut walker = Walker::new(stairs(), on_a_ray(slides), 0.0, 0.0);
        assert_eq!(walker.run(120.0, 90), 0);
        walker.assert_stands(180.0, -24.0);
        walker.body.settings.snap_length = 8.0;
        assert_eq!(walker.run(-120.0, 90), 0);
        walker.assert_stands(0.0, 0.0);
    }
}

#[test]
fn a_ray_lifts_a_body_that_is_rising_too() {
    let mut walker = Walker::new(stairs(), on_a_ray(false), 40.0, 0.0);
    walker.body.state.velocity.y = -80.0;
    walker.run(120.0, 1);
    assert_eq!((walker.at(), walker.body.state.velocity), (v(42.0, -7.0), v(120.0, -60.0)));
}

#[test]
fn a_ray_lifts_the_body_only_as_far_as_there_is_room() {
    let level = level_of(&[FLOOR, [41.0, -6.0, 100.0, 6.0], [20.0, -50.0, 60.0, 14.0]], &[]);
    let mut walker = Walker::new(level, on_a_ray(false), 0.0, 0.0);
    walker.run(120.0, 30);
    walker.assert_stands(60.0, -2.0);
    walker.run(120.0, 30);
    walker.assert_stands(120.0, -6.0);
}

#[test]
fn only_a_ray_that_slides_leaves_a_steep_slope() {
    for slides in [false, true] {
        let mut level = level_of(&[FLOOR], &[]);
        level.add(polygon(&[(0.0, 0.0), (50.0, -70.0), (50.0, 0.0)]), Surface::SOLID).unwrap();
        let mut walker = Walker::new(level, on_a_ray(slides), 30.0, -50.0);
        walker.run(0.0, 60);
        let rest = if slides { DVec2::ZERO } else { v(30.0, -42.0) };
        assert!(walker.at().abs_diff_eq(rest, 0.05), "at {}", walker.at());
        assert_eq!(walker.body.state.floor_normal(), DVec2::NEG_Y);
    }
}

#[test]
fn a_sideways_ray_keeps_the_body_off_a_wall() {
    let feeler = ray(v(0.0, -12.0), -std::f64::consts::FRAC_PI_2, 15.0, false);
    let shapes = vec![Shape::solid(rect(-6.0, -24.0, 12.0, 24.0)), feeler];
    let level = level_of(&[FLOOR, [40.0, -50.0, 20.0, 50.0]], &[]);
    let mut walker = Walker::new(level, shapes, 30.0, -60.0);
    walker.run(0.0, 40);
    walker.assert_stands(25.0, 0.0);
    walker.run(100.0, 5);
    walker.assert_stands(25.0, 0.0);
    assert!(walker.body.state.is_on_wall());
}
