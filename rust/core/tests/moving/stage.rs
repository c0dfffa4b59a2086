//! A seeded random level in which things slide, turn and grow, and the bodies that start in it.

use fastrand::Rng;
use surefoot_core::level::{ConvexParts, Shape};
use surefoot_core::{Body, Convex, DAffine2, DVec2, Direction, Hull, Mode};

use crate::outline::Outline;
use crate::support::playthrough::random_figures;
use crate::support::{pick, rotation, v};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stuff {
    Solid,
    OneWay,
    Rigid,
}

/// Out and back in `period` ticks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Path {
    swing: DVec2,
    turn: f64,
    growth: DVec2,
    period: u32,
}

#[derive(Clone, Debug)]
pub struct Piece {
    /// Round `place`.
    pub outline: Outline,
    pub stuff: Stuff,
    pub path: Option<Path>,
    place: DVec2,
    /// The turn of the whole level.
    tilt: Option<DAffine2>,
}

impl Piece {
    pub fn pose(&self, tick: u32) -> DAffine2 {
        let pose = self.upright_pose(tick);
        self.tilt.map_or(pose, |tilt| tilt * pose)
    }

    fn upright_pose(&self, tick: u32) -> DAffine2 {
        let Some(Path { swing, turn, growth, period }) = self.path else {
            return DAffine2::from_translation(self.place);
        };
        let out = 1.0 - (2.0 * f64::from(tick % period) / f64::from(period) - 1.0).abs();
        let (sin, cos) = if turn == 0.0 { (0.0, 1.0) } else { libm::sincos(turn * out) };
        let scale = DVec2::ONE + growth * out;
        DAffine2::from_cols(v(cos, sin) * scale.x, v(-sin, cos) * scale.y, self.place + swing * out)
    }
}

/// A body, and its shape for the judge.
#[derive(Clone, Debug)]
pub struct Player {
    pub body: Body,
    /// Convex parts, round the body's position.
    pub parts: Vec<Outline>,
    /// What the solver is given in place of the body's hull, and how that is turned.
    pub shapes: Option<(Vec<Shape>, DAffine2)>,
    /// The length of its separation ray, or 0.
    pub ray: f64,
}

impl Player {
    /// Gives it any shape, or any up, or both.
    fn reshape(&mut self, rng: &mut Rng, is_tilted: bool) {
        let hull = self.body.hull;
        let is_shaped = !is_tilted || rng.bool();
        if is_shaped {
            let figures = random_figures(rng, &hull, hull.offset).into_iter();
            self.parts = figures.map(|figure| Outline::new(figure.points, figure.radius)).collect();
        }
        let shape = |part: &Outline| Shape::solid(Convex::new(&part.points, part.radius).unwrap());
        let mut shapes: Vec<_> = self.parts.iter().map(shape).collect();
        if is_shaped && self.body.settings.up == Direction::Up && rng.u8(..3) == 0 {
            self.ray = hull.half.y + between(rng, 2.0, 12.0);
            let ray = Shape::solid(ConvexParts::separation_ray(self.ray, rng.bool()).unwrap());
            shapes.push(Shape { transform: DAffine2::from_translation(hull.offset), ..ray });
        }
        self.shapes = Some((shapes, DAffine2::IDENTITY));
    }

    fn meets(&self, outline: &Outline) -> bool {
        self.parts.iter().any(|part| part.shifted(self.body.state.position).depth(outline) >= 0.0)
    }

    fn turn(&mut self, turn: DAffine2) {
        self.parts.iter_mut().for_each(|part| *part = part.posed(&turn));
        self.shapes.iter_mut().for_each(|(_, pose)| *pose = turn);
        let up = turn.transform_vector2(self.body.settings.up_vector());
        self.body.settings.set_up(up).unwrap();
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Theme {
    /// One body among many things that move.
    Alone,
    /// The same with bodies that collide with each other.
    Company,
    /// Many bodies in a tall empty room, which may move as a whole.
    Heap,
}

/// Each seed is played once with each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cast {
    /// Boxes, capsules and circles, upright along an axis.
    Plain,
    /// Larger heaps too.
    Mixed,
    /// Polygons, several parts and rays, and an up that points any way.
    Shaped,
}

impl Cast {
    pub const ALL: [Self; 3] = [Self::Plain, Self::Mixed, Self::Shaped];
}

pub struct Stage {
    pub theme: Theme,
    /// The first four are the room's walls, which are lines with no thickness.
    pub pieces: Vec<Piece>,
    pub players: Vec<Player>,
}

pub fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

fn point(rng: &mut Rng, reach: DVec2) -> DVec2 {
    v(between(rng, -1.0, 1.0), between(rng, -1.0, 1.0)) * reach
}

impl Stage {
    pub fn new(seed: u64, cast: Cast) -> Self {
        let rng = &mut Rng::with_seed(match cast {
            Cast::Plain => seed,
            Cast::Mixed => seed.reverse_bits(),
            Cast::Shaped => !seed.reverse_bits(),
        });
        let turn = (cast == Cast::Shaped && rng.bool()).then(|| rotation(between(rng, -3.2, 3.2)));
        let (theme, count) = match rng.u8(..16) {
            0 => (Theme::Heap, rng.u32(3..if cast == Cast::Mixed { 17 } else { 8 })),
            1..=2 => (Theme::Company, rng.u32(2..5)),
            _ => (Theme::Alone, 1),
        };
        let is_heap = theme == Theme::Heap;
        // The level may be turned with the bodies, so that they meet it squarely.
        let tilt = turn.filter(|_| is_heap || rng.bool());
        let up = if is_heap { Direction::Up } else { pick(rng, &Direction::ALL) };
        let room = if is_heap { v(100.0, 400.0) } else { DVec2::splat(between(rng, 60.0, 140.0)) };
        let drift = rng.u8(..4) < if is_heap { 3 } else { 1 };
        let drift = drift.then(|| Path { period: rng.u32(60..400), ..sliding(rng) });
        let corners = Outline::rectangle(-room, room, 0.0).points;
        let wall = |side: usize| Piece {
            outline: Outline::new([corners[side], corners[(side + 1) % 4]], 0.0),
            stuff: Stuff::Solid,
            path: drift,
            place: DVec2::ZERO,
            tilt,
        };
        let mut stage = Self { theme, pieces: (0..4).map(wall).collect(), players: Vec::new() };
        let are_alike = cast == Cast::Mixed && rng.bool();
        for index in 0..count {
            let in_heap = v(f64::from(index % 2) * 40.0, 360.0 - f64::from(index / 2) * 64.0);
            let position = if is_heap { in_heap } else { point(rng, room - 36.0) };
            let position = tilt.map_or(position, |tilt| tilt.transform_point2(position));
            let mut player = random_player(rng, position, up, theme);
            if cast == Cast::Shaped {
                player.reshape(rng, turn.is_some());
                turn.into_iter().for_each(|turn| player.turn(turn));
            }
            if let Some(first) = stage.players.first().filter(|_| are_alike) {
                player = first.clone();
                player.body.state.position = position;
            }
            let walls = stage.pieces.iter().map(|wall| wall.outline.posed(&wall.pose(0)));
            let meets_a_wall =
                cast == Cast::Shaped && walls.clone().any(|wall| player.meets(&wall));
            if !meets_a_wall
                && player.parts.iter().all(|part| stage.is_clear(&part.shifted(position)))
            {
                stage.players.push(player);
            }
        }
        for _ in 0..if is_heap { 0 } else { rng.u32(4..8 + room.x as u32 / 8) } {
            let piece = Piece { tilt, ..random_piece(rng, room) };
            if stage.is_clear(&piece.outline.posed(&piece.pose(0))) {
                stage.pieces.push(piece);
            }
        }
        stage
    }

    fn is_clear(&self, outline: &Outline) -> bool {
        self.players.iter().all(|player| !player.meets(outline))
    }
}

fn sliding(rng: &mut Rng) -> Path {
    let swing = point(rng, DVec2::splat(100.0)) * pick(rng, &[DVec2::X, DVec2::Y, DVec2::ONE]);
    let period = if rng.u8(..6) == 0 { rng.u32(8..40) } else { rng.u32(40..400) };
    Path { swing, period, ..Path::default() }
}

fn random_path(rng: &mut Rng, is_round: bool) -> Path {
    let mut path = sliding(rng);
    if rng.u8(..3) == 0 {
        // Up to about one turn a second.
        path.turn = between(rng, -1.0, 1.0) * (f64::from(path.period) * 0.05).min(3.0);
    }
    if rng.u8(..5) == 0 {
        let most = (f64::from(path.period) * 0.02).min(1.0);
        let growth = v(between(rng, -0.5, 1.0), between(rng, -0.5, 1.0)) * most;
        path.growth = if is_round { DVec2::splat(growth.x) } else { growth };
    }
    path
}

/// Half of the pieces lie on a tile grid, since exact fits and seams are the hard cases.
fn random_piece(rng: &mut Rng, room: DVec2) -> Piece {
    let stuff = match rng.u8(..10) {
        0..=1 => Stuff::OneWay,
        2 => Stuff::Rigid,
        _ => Stuff::Solid,
    };
    let on_grid = rng.bool();
    let snap = |point: DVec2| if on_grid { (point / 8.0).round() * 8.0 } else { point };
    let size = snap(v(between(rng, 8.0, 90.0), between(rng, 5.0, 40.0)));
    let (zero, right, down) = (DVec2::ZERO, v(size.x, 0.0), v(0.0, size.y));
    let near = |rng: &mut Rng, reach| point(rng, DVec2::splat(reach));
    let outline = match rng.u8(..if stuff == Stuff::OneWay { 5 } else { 10 }) {
        0..=2 => Outline::rectangle(zero, size, 0.0),
        3 => Outline::new([down, right, size], 0.0),
        4 => Outline::new([zero, size, down], 0.0),
        5 => Outline::rectangle(zero, v(size.y, size.x), 0.0),
        6 => Outline::new([zero, near(rng, 50.0), near(rng, 50.0)], 0.0),
        7 => Outline::new([zero, snap(near(rng, 60.0))], 0.0),
        8 => Outline::new([zero], size.y * 0.75),
        _ => Outline::new([zero, snap(near(rng, 30.0))], size.y / 4.0),
    };
    let path = rng.bool().then(|| random_path(rng, outline.radius > 0.0));
    Piece { outline, stuff, path, place: snap(point(rng, room)), tilt: None }
}

fn random_player(rng: &mut Rng, position: DVec2, up: Direction, theme: Theme) -> Player {
    let odd_size = v(between(rng, 6.0, 20.0), between(rng, 8.0, 30.0));
    let size = pick(rng, &[v(16.0, 16.0), v(12.0, 24.0), odd_size, odd_size]);
    let radius = pick(rng, &[0.0, 0.0, size.min_element() / 2.0, 2.0]);
    let (low, high) = (v(-size.x / 2.0, -size.y), v(size.x / 2.0, 0.0));
    let parts = vec![Outline::rectangle(low + radius, high - radius, radius)];
    let mut body = Body::new(Hull::standing(size, radius), position);
    let settings = &mut body.settings;
    settings.up = up;
    if rng.bool() {
        settings.step_height = pick(rng, &[0.0, 8.0]);
        settings.corner_correction = pick(rng, &[0.0, 4.0]);
        settings.snap_length = pick(rng, &[0.0, 1.0, 8.0]);
        settings.constant_speed = rng.bool();
        settings.stop_on_slope = rng.bool();
        settings.block_on_wall = rng.bool();
        settings.slide_on_ceiling = rng.bool();
    }
    if theme != Theme::Heap && rng.u8(..12) == 0 {
        settings.mode = Mode::Floating { min_slide_angle: 0.26 };
    }
    Player { body, parts, shapes: None, ray: 0.0 }
}
