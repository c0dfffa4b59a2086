//! The level and the running that both controllers are given.

use surefoot_core::DVec2;

pub const TICK: f64 = 1.0 / 60.0;
pub const BODY: DVec2 = DVec2::new(14.0, 26.0);
pub const SNAP_LENGTH: f64 = 6.0;
pub const PACE: f64 = 120.0;
pub const STEPS: usize = BODIES * TICKS;

const BODIES: usize = 100;
const TICKS: usize = 240;
const TILE: f64 = 16.0;
/// Bodies lose ground on slopes and against walls.
const LEAST_SHARE_OF_PACE: f64 = 0.75;
const CORRIDORS: usize = 25;
const STRETCHES: usize = 10;
/// As in godot-project/bench/level.gd. The ledges are solid here, as Rapier's controller has no
/// one-way surfaces.
const STRETCH: [&str; 8] = [
    "                                ",
    "                                ",
    "                                ",
    "                                ",
    "       -----          ------    ",
    "                                ",
    "  /###L       /#L             # ",
    "################################",
];
const CORRIDOR: DVec2 =
    DVec2::new((STRETCH[0].len() * STRETCHES) as f64 * TILE, STRETCH.len() as f64 * TILE);

pub enum Piece {
    Block { min: DVec2, max: DVec2 },
    Ramp([DVec2; 3]),
}

/// The level, in pieces up to `longest` tiles wide.
pub fn pieces(longest: usize) -> Vec<Piece> {
    let roof = STRETCH[STRETCH.len() - 1];
    let rows = [roof].into_iter().chain(STRETCH.repeat(CORRIDORS));
    let mut pieces = Vec::new();
    for (y, row) in rows.enumerate() {
        let row = format!("#{}#", row.repeat(STRETCHES));
        let mut min = DVec2::new(-1.0, y as f64 - 1.0) * TILE;
        for run in row.as_bytes().chunk_by(u8::eq).flat_map(|run| run.chunks(longest)) {
            let max = min + DVec2::new(run.len() as f64, 1.0) * TILE;
            match run[0] {
                b'#' => pieces.push(Piece::Block { min, max }),
                b'-' => pieces.push(Piece::Block { min, max: max.with_y(min.y + 4.0) }),
                b'/' => pieces.push(Piece::Ramp([min.with_x(max.x), max, max.with_x(min.x)])),
                b'L' => pieces.push(Piece::Ramp([min, max, max.with_x(min.x)])),
                _ => {}
            }
            min.x = max.x;
        }
    }
    pieces
}

/// What a script knows after a move.
#[derive(Clone, Copy, Default)]
pub struct Moved {
    pub feet: DVec2,
    pub fall_speed: f64,
    pub is_on_floor: bool,
    /// The x of the wall's normal, or zero.
    pub wall: f64,
}

pub trait Controller {
    type Body;

    fn spawn(&self, feet: DVec2) -> Self::Body;
    fn step(&mut self, body: &mut Self::Body, velocity: DVec2) -> Moved;
}

/// What the bodies did in one play.
#[derive(Debug, Default)]
pub struct Record {
    distance: f64,
    jumps: usize,
    strays: usize,
}

impl Record {
    pub fn is_sound(&self) -> bool {
        let course = PACE * TICK * STEPS as f64;
        self.strays == 0 && self.jumps >= BODIES && self.distance >= LEAST_SHARE_OF_PACE * course
    }
}

/// Takes [`STEPS`] steps: every body runs, jumps and turns at walls, from the same start each time.
pub fn play<C: Controller>(controller: &mut C) -> Record {
    let mut runners: Vec<_> = (0..BODIES)
        .map(|index| {
            let feet = start(index, BODIES);
            let pace = if index % 2 == 0 { PACE } else { -PACE };
            (controller.spawn(feet), Moved { feet, ..Moved::default() }, pace, index)
        })
        .collect();
    let mut record = Record::default();
    for tick in 0..TICKS {
        for (body, last, pace, next_jump) in &mut runners {
            let mut fall_speed = (last.fall_speed + 1300.0 * TICK).min(600.0);
            if tick >= *next_jump && last.is_on_floor {
                *next_jump = tick + 100;
                fall_speed = -400.0;
                record.jumps += 1;
            }
            if last.wall * *pace < 0.0 {
                *pace = -*pace;
            }
            let moved = controller.step(body, DVec2::new(*pace, fall_speed));
            record.distance += (moved.feet.x - last.feet.x).abs();
            *last = moved;
        }
    }
    record.strays = (0..BODIES)
        .filter(|&index| corridor(runners[index].1.feet) != corridor(start(index, BODIES)))
        .count();
    record
}

pub fn corridor(feet: DVec2) -> DVec2 {
    (feet / CORRIDOR).floor()
}

/// Between the ramps and the ledges, where a body fits anywhere along the corridor.
pub fn start(index: usize, count: usize) -> DVec2 {
    let x = TILE + (CORRIDOR.x - 2.0 * TILE) * index as f64 / count as f64;
    DVec2::new(x, (index % CORRIDORS + 1) as f64 * CORRIDOR.y - 2.05 * TILE)
}
