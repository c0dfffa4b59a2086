//! A seeded random level, and a body that plays it with random input.

use fastrand::Rng;
use surefoot_core::level::{ConvexParts, Shape};
use surefoot_core::{
    Aabb, Body, ColliderId, Convex, DAffine2, DVec2, Direction, Hull, Level, Outcome, Outline,
    Surface, limits,
};

use super::judge::Figure;
use super::{GRAVITY, TICK, pick, rotation, v};

/// The level is a closed room of this half size, whose walls are lines with no thickness.
pub const ROOM: f64 = 160.0;

pub struct Part {
    pub figure: Figure,
    pub one_way: bool,
    pub path: Option<Path>,
    /// It never leaves these bounds.
    range: Aabb,
    id: ColliderId,
}

/// Back and forth along `swing`, and round by `turn`.
#[derive(Clone, Copy)]
pub struct Path {
    center: DVec2,
    swing: DVec2,
    period: u32,
    turn: f64,
}

impl Path {
    pub fn pose(&self, tick: u32) -> DAffine2 {
        let phase = f64::from(tick % self.period) / f64::from(self.period);
        let out = 1.0 - (2.0 * phase - 1.0).abs();
        let (sin, cos) = libm::sincos(self.turn * out);
        DAffine2::from_cols(v(cos, sin), v(-sin, cos), self.center + self.swing * out)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub platforms: bool,
    /// Turns `up`, changes settings, and lets the script nudge the body.
    pub odd_habits: bool,
    /// Adds the shapes to the level in reverse.
    pub reversed: bool,
    /// Gives the body polygons, several parts, or a turned shape.
    pub any_shape: bool,
    pub up: Up,
}

impl Options {
    pub const STILL: Self = Self {
        platforms: false,
        odd_habits: false,
        reversed: false,
        any_shape: false,
        up: Up::Axis,
    };
    pub const ODD: Self = Self { odd_habits: true, ..Self::STILL };
    pub const MOVING: Self = Self { platforms: true, ..Self::STILL };
    pub const EVERYTHING: Self = Self { platforms: true, ..Self::ODD };

    /// These options for boxes and capsules, for other shapes, and for other directions of up.
    pub fn for_all_bodies(self) -> [Self; 4] {
        let shaped = Self { any_shape: true, ..self };
        [self, shaped, Self { up: Up::Tilted, ..self }, Self { up: Up::Tilted, ..shaped }]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Up {
    Axis,
    /// The level, the body and up are all turned by one angle.
    Tilted,
    /// Up points away from the middle of the room or towards it, and the body turns to match.
    Radial,
}

pub struct Playthrough {
    pub level: Level,
    pub parts: Vec<Part>,
    pub body: Body,
    /// The body's parts before it is turned.
    pub figures: Vec<Figure>,
    /// A separation ray from the body's middle down, which solids may overlap.
    pub ray: Option<Figure>,
    /// From the coordinates of the parts and figures to those of the level.
    pub tilt: DAffine2,
    /// The body's turn in the coordinates of the parts.
    pub turn: DAffine2,
    shapes: Vec<Shape>,
    outline: Outline,
    pub tick: u32,
    /// The velocity that the last step began with.
    pub asked: DVec2,
    pub outcome: Outcome,
    seed: u64,
    options: Options,
}

fn tilted(tilt: DAffine2, pose: DAffine2) -> DAffine2 {
    if tilt == DAffine2::IDENTITY { pose } else { tilt * pose }
}

fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

fn point(rng: &mut Rng, reach: f64) -> DVec2 {
    v(between(rng, -reach, reach), between(rng, -reach, reach))
}

/// Half of the figures lie on a tile grid, since exact fits and seams are the hard cases.
fn random_figure(rng: &mut Rng, one_way: bool) -> Figure {
    let on_grid = rng.bool();
    let snap = |point: DVec2| if on_grid { (point / 8.0).round() * 8.0 } else { point };
    let (at, size) =
        (snap(point(rng, ROOM)), snap(v(between(rng, 8.0, 90.0), between(rng, 5.0, 40.0))));
    let (right, down) = (v(size.x, 0.0), v(0.0, size.y));
    let (points, radius) = match rng.u8(..if one_way { 5 } else { 9 }) {
        0..=2 => (vec![at, at + right, at + size, at + down], 0.0),
        3 => (vec![at + down, at + right, at + size], 0.0),
        4 => (vec![at, at + size, at + down], 0.0),
        5 => (vec![at, at + point(rng, 50.0), at + point(rng, 50.0)], 0.0),
        6 => (vec![at, at + snap(point(rng, 60.0))], 0.0),
        7 => (vec![at], size.y / 2.0),
        _ => (vec![at, at + snap(point(rng, 30.0))], size.y / 4.0),
    };
    Figure { points, radius }
}

fn random_body(rng: &mut Rng, options: Options) -> Body {
    let size = if rng.bool() {
        v(16.0, 16.0)
    } else {
        v(between(rng, 6.0, 20.0), between(rng, 8.0, 30.0))
    };
    let radius = pick(rng, &[0.0, 0.0, size.min_element() / 2.0, 2.0]);
    let mut body = Body::new(Hull::standing(size, radius), point(rng, ROOM - 32.0));
    if options.odd_habits {
        let settings = &mut body.settings;
        settings.up = pick(rng, &Direction::ALL);
        settings.step_height = pick(rng, &[0.0, 8.0]);
        settings.corner_correction = pick(rng, &[0.0, 4.0]);
        settings.snap_length = pick(rng, &[0.0, 1.0, 8.0]);
        settings.constant_speed = rng.bool();
        settings.stop_on_slope = rng.bool();
        settings.block_on_wall = rng.bool();
        settings.slide_on_ceiling = rng.bool();
    }
    body
}

/// Parts that overlap or share an edge, and together cover the middle of `hull`. One choice is the
/// hull itself, turned about `pivot`.
pub fn random_figures(rng: &mut Rng, hull: &Hull, pivot: DVec2) -> Vec<Figure> {
    let figure = |points: &[(f64, f64)], radius| Figure {
        points: points.iter().map(|&at| hull.offset + hull.half * DVec2::from(at)).collect(),
        radius,
    };
    let block = |left, top, right, bottom| {
        figure(&[(left, top), (right, top), (right, bottom), (left, bottom)], 0.0)
    };
    match rng.u8(..8) {
        0 => vec![figure(&[(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)], 0.0)],
        1 => vec![figure(&[(0.0, -1.0), (1.0, 1.0), (-1.0, 1.0)], 0.0)],
        2 => {
            let bevelled =
                [(-1.0, -1.0), (1.0, -1.0), (1.0, 0.7), (0.5, 1.0), (-0.5, 1.0), (-1.0, 0.7)];
            vec![figure(&bevelled, 0.0)]
        }
        3 => vec![block(-0.5, -0.3, 0.5, 1.0), block(-1.0, -1.0, 1.0, -0.3)],
        4 => vec![
            block(-1.0, -1.0, 0.3, 1.0),
            block(0.0, -1.0, 1.5, -0.6),
            block(0.0, 0.6, 1.5, 1.0),
        ],
        5 => {
            let wheel = |x| figure(&[(x, 0.6)], hull.half.min_element() / 2.0);
            vec![block(-1.0, -1.0, 1.0, 0.6), wheel(-0.7), wheel(0.7)]
        }
        6 => {
            let turn = DAffine2 { translation: pivot, ..rotation(between(rng, -3.0, 3.0)) };
            vec![Figure::of_body(hull, -pivot).posed(&turn)]
        }
        _ => {
            let mut corner = |x, y| (x * between(rng, 0.4, 1.2), y * between(rng, 0.4, 1.2));
            let [a, b, c, d] =
                [corner(-1.0, -1.0), corner(1.0, -1.0), corner(1.0, 1.0), corner(-1.0, 1.0)];
            vec![
                figure(&[a, b, c], 0.0),
                figure(&[a, c, d], 0.0),
                figure(&[b, (1.4, -1.4)], limits::HALF_EXTENT),
            ]
        }
    }
}

impl Playthrough {
    pub fn new(seed: u64, options: Options) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let body = random_body(rng, options);
        // Numbers of their own leave a seed's level the same for every kind of body.
        let extra = &mut Rng::with_seed(!seed);
        let figures = if options.any_shape {
            random_figures(extra, &body.hull, DVec2::ZERO)
        } else {
            vec![Figure::of_body(&body.hull, DVec2::ZERO)]
        };
        let angle = Some(between(extra, -3.2, 3.2)).filter(|_| options.up == Up::Tilted);
        let shape =
            |figure: &Figure| Shape::solid(Convex::new(&figure.points, figure.radius).unwrap());
        let mut shapes: Vec<Shape> = figures.iter().map(shape).collect();
        let ray = (options.any_shape && extra.u8(..4) == 0).then(|| {
            let (from, length) = (body.hull.offset, body.hull.half.y + between(extra, 2.0, 12.0));
            let parts = ConvexParts::separation_ray(length, extra.bool()).unwrap();
            shapes
                .push(Shape { transform: DAffine2::from_translation(from), ..Shape::solid(parts) });
            let end = from + DVec2::Y * (length - limits::HALF_EXTENT);
            Figure { points: vec![from, end], radius: limits::HALF_EXTENT }
        });
        let mut game = Self {
            level: Level::default(),
            parts: Vec::new(),
            body,
            shapes,
            ray,
            figures,
            tilt: angle.map_or(DAffine2::IDENTITY, rotation),
            turn: DAffine2::IDENTITY,
            outline: body.hull.into(),
            tick: 0,
            asked: DVec2::ZERO,
            outcome: Outcome::default(),
            seed,
            options,
        };
        if options.up == Up::Tilted {
            game.body.state.position = game.tilt.transform_point2(body.state.position);
            game.body
                .settings
                .set_up(game.tilt.transform_vector2(body.settings.up.vector()))
                .unwrap();
        }
        game.turn_body();
        let start = game.body_at(game.position());
        let corners = [v(-ROOM, -ROOM), v(ROOM, -ROOM), v(ROOM, ROOM), v(-ROOM, ROOM)];
        let wall = |side: usize| Figure {
            points: vec![corners[side], corners[(side + 1) % 4]],
            radius: 0.0,
        };
        let mut drafts: Vec<_> = (0..4).map(|side| (wall(side), false, None)).collect();
        for _ in 0..rng.u32(8..36) {
            let one_way = rng.u8(..3) == 0;
            let figure = random_figure(rng, one_way);
            let path = (options.platforms && rng.u8(..4) == 0).then(|| Path {
                center: figure.points[0],
                swing: point(rng, 90.0) * pick(rng, &[v(1.0, 0.0), v(0.0, 1.0), DVec2::ONE]),
                period: rng.u32(16..200),
                turn: if rng.u8(..4) == 0 { between(rng, -0.6, 0.6) } else { 0.0 },
            });
            if figure.distance_to_any(&start) > 0.0 {
                let origin =
                    DAffine2::from_translation(-path.map_or(DVec2::ZERO, |path| path.center));
                drafts.push((figure.posed(&origin), one_way, path));
            }
        }
        if options.reversed {
            drafts.reverse();
        }
        let (level, tilt) = (&mut game.level, game.tilt);
        let add = |(figure, one_way, path): (Figure, bool, Option<Path>)| {
            let shape = Convex::new(&figure.points, figure.radius).unwrap();
            let surface = if one_way { Surface::ONE_WAY } else { Surface::SOLID };
            let id = match path {
                Some(path) => level.add_platform(shape, surface, tilted(tilt, path.pose(0))),
                None if options.up == Up::Tilted => level.add_platform(shape, surface, tilt),
                None => level.add(shape, surface),
            };
            let range = path.map_or(figure.bounds(), |path| {
                let arm = figure.points.iter().fold(0.0, |most, at| at.length().max(most));
                Aabb::of_points(&[path.center, path.center + path.swing]).grown(arm + figure.radius)
            });
            Part { figure, one_way, path, range, id: id.unwrap() }
        };
        game.parts = drafts.into_iter().map(add).collect();
        game
    }

    /// The body's position in the coordinates of the parts.
    pub fn position(&self) -> DVec2 {
        self.tilt.matrix2.transpose() * self.body.state.position
    }

    /// The body's figures at a position in those coordinates.
    pub fn body_at(&self, position: DVec2) -> Vec<Figure> {
        let pose = DAffine2 { translation: position, ..self.turn };
        self.figures.iter().map(|figure| figure.posed(&pose)).collect()
    }

    /// The same with its ray.
    pub fn whole_body_at(&self, position: DVec2) -> Vec<Figure> {
        let pose = DAffine2 { translation: position, ..self.turn };
        self.figures.iter().chain(&self.ray).map(|figure| figure.posed(&pose)).collect()
    }

    fn turn_body(&mut self) {
        if self.options.up == Up::Radial {
            // The body turns at a limited rate, as it would jump about near the middle.
            let outward = self.position() * if self.seed.is_multiple_of(2) { 1.0 } else { -1.0 };
            let was = self.body.settings.up_vector();
            let up =
                rotation(libm::atan2(was.perp_dot(outward), was.dot(outward)).clamp(-0.1, 0.1));
            self.body.settings.set_up(up.transform_vector2(was)).unwrap();
            let up = self.body.settings.up_vector();
            self.turn = DAffine2::from_cols(up.perp(), -up, DVec2::ZERO);
        }
        if self.options.any_shape || self.options.up != Up::Axis {
            self.outline.fit(&self.shapes, self.tilt.matrix2 * self.turn.matrix2);
        }
    }

    /// The parts that ever come within a pixel of these figures.
    pub fn parts_near(&self, figures: &[Figure]) -> impl Iterator<Item = &Part> + use<'_> {
        let around = figures.iter().map(Figure::bounds).fold(Aabb::EMPTY, Aabb::union).grown(1.0);
        self.parts.iter().filter(move |part| part.range.overlaps(&around))
    }

    /// Where a part is at a tick.
    pub fn figure(&self, part: &Part, tick: u32) -> Figure {
        part.path.map_or_else(|| part.figure.clone(), |path| part.figure.posed(&path.pose(tick)))
    }

    /// Puts the platforms where they are at `tick`, as their starting place.
    pub fn rewind_to(&mut self, tick: u32) {
        self.tick = tick;
        self.pose_platforms();
        self.level.end_tick();
    }

    pub fn move_platforms_on(&mut self) {
        self.tick += 1;
        self.pose_platforms();
    }

    fn pose_platforms(&mut self) {
        for part in &self.parts {
            if let Some(path) = part.path {
                self.level.move_platform(part.id, tilted(self.tilt, path.pose(self.tick))).unwrap();
            }
        }
    }

    /// Plays one tick. The input depends on the seed and the tick alone. Also returns whether a
    /// drop was under way at any time.
    pub fn play(&mut self) -> (Outcome, bool) {
        self.move_platforms_on();
        self.play_body()
    }

    pub fn play_body(&mut self) -> (Outcome, bool) {
        let held = &mut Rng::with_seed(self.seed << 20 | u64::from(self.tick / 24));
        let now = &mut Rng::with_seed(!(self.seed << 20 | u64::from(self.tick)));
        self.turn_body();
        let up = self.body.settings.up_vector();
        let speed = pick(held, &[0.0, 40.0, 180.0, 180.0, 400.0, 3000.0])
            * if held.bool() { 1.0 } else { -1.0 };
        let mut rise = self.body.state.velocity.dot(up) - GRAVITY * TICK;
        let mut dropping = self.body.state.is_dropping();
        match now.u8(..120) {
            0..=3 => self.body.state.jump.press(),
            4..=9 => {
                let outcome = self.level.drop_through_as(&mut self.body, &self.outline);
                dropping |= outcome.events.dropped_through.is_some();
            }
            10 => rise = between(now, -20_000.0, 20_000.0),
            11 if self.options.odd_habits && self.body.state.is_on_floor() => {
                let lowered = self.body.state.position - up * between(now, 1.0, 8.0);
                self.body.state.place(lowered);
                dropping = true;
            }
            _ => {}
        }
        if self.body.state.jump.consume() {
            rise = between(now, 200.0, 600.0);
        }
        self.body.state.velocity = up.perp() * speed + up * rise;
        self.asked = self.body.state.velocity;
        self.outcome = self.level.step_as(&mut self.body, &self.outline, TICK);
        self.level.end_tick();
        (self.outcome, dropping)
    }
}
