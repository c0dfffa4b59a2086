//! A seeded level that changes as it is played, and what a game might do to the actors in it.

use fastrand::Rng;
use surefoot_core::crowd::Rules;
use surefoot_core::level::{Behavior, Shape, Zone, ZoneKind};
use surefoot_core::{ColliderId, Convex, DAffine2, DVec2, Level, OneWay, Surface, Vec2};

use crate::support::{pick, polygon, rect, rotation, v};

const TILE: f64 = 16.0;
const COLUMNS: u32 = 40;
const STOREY: f64 = 96.0;
const STOREYS: u32 = 3;

struct Platform {
    id: ColliderId,
    home: DVec2,
    swing: DVec2,
    turn: f64,
    pace: f64,
    /// It moves after the actors do.
    is_late: bool,
    time: f64,
}

pub struct Stage {
    rng: Rng,
    origin: DVec2,
    tiles: Vec<ColliderId>,
    platforms: Vec<Platform>,
    zones: Vec<ColliderId>,
    tick: u32,
}

/// What a script does to one actor in one tick.
#[derive(Clone, Copy)]
pub enum Order {
    Nothing,
    Jump(f64),
    Drop,
    Throw(Vec2),
}

impl Stage {
    pub fn build(seed: u64, level: &mut Level) -> Self {
        let mut rng = Rng::with_seed(seed);
        let origin =
            pick(&mut rng, &[v(0.0, 0.0), v(-300.3, 77.7), v(40_000.0, -90_000.0), v(3e6, 5e6)]);
        let mut stage = Self {
            rng,
            origin,
            tiles: Vec::new(),
            platforms: Vec::new(),
            zones: Vec::new(),
            tick: 0,
        };
        let (width, height) = (f64::from(COLUMNS) * TILE, f64::from(STOREYS) * STOREY);
        for wall in [-TILE, width] {
            let wall = rect(origin.x + wall, origin.y - 400.0, TILE, height + 400.0);
            level.add(wall, Surface::SOLID).unwrap();
        }
        for storey in 1..=STOREYS {
            let mut column = 0;
            while column < COLUMNS {
                let length = stage.rng.u32(1..8);
                let corner = v(f64::from(column) * TILE, f64::from(storey) * STOREY);
                let one_way = storey < STOREYS && stage.rng.u8(..3) == 0;
                let surface = if one_way { Surface::ONE_WAY } else { Surface::SOLID };
                let shape = rect(0.0, 0.0, f64::from(length) * TILE, TILE);
                if stage.rng.u8(..12) != 0 {
                    stage.add_tile(level, shape, surface, corner);
                }
                column += length;
            }
        }
        (0..stage.rng.u8(4..24)).for_each(|_| stage.add_feature(level));
        (0..stage.rng.u8(..6)).for_each(|_| stage.add_platform(level));
        (0..stage.rng.u8(..4)).for_each(|_| stage.add_zone(level));
        stage
    }

    pub fn rules(&mut self) -> Rules {
        let rng = &mut self.rng;
        let sizes =
            [v(12.0, 24.0), v(16.0, 16.0), v(5.0, 5.0), v(13.3, 21.7), v(1.0, 1.0), v(40.0, 30.0)];
        Rules {
            size: pick(rng, &sizes),
            fall_acceleration: pick(rng, &[1200.0, 1200.0, 980.0, 300.0, 0.0]),
            snap_length: pick(rng, &[1.0, 1.0, 8.0, 0.0]),
            floor_max_angle: pick(rng, &[45.0f64, 45.0, 20.0, 70.0]).to_radians(),
            max_fall_distance: 0.0,
            ..Rules::default()
        }
    }

    pub fn start(&mut self) -> (DVec2, Vec2) {
        let place = v(
            self.rng.f64() * f64::from(COLUMNS) * TILE,
            self.rng.f64() * f64::from(STOREYS) * STOREY,
        );
        let place = if self.rng.bool() { place.round() } else { place };
        (self.origin + place, self.velocity())
    }

    pub fn order(&mut self) -> Order {
        match self.rng.u8(..) {
            0..3 => Order::Jump(100.0 + 400.0 * self.rng.f64()),
            3..5 => Order::Drop,
            5..8 => Order::Throw(self.velocity()),
            _ => Order::Nothing,
        }
    }

    /// Makes the tick's edits, and moves the platforms that go before the actors.
    pub fn begin_tick(&mut self, level: &mut Level) {
        self.tick += 1;
        let tile = pick(&mut self.rng, &self.tiles);
        _ = match self.rng.u8(..) {
            0..2 => level.remove(tile),
            2 => level.set_layers(tile, self.rng.u32(..2)),
            3 => {
                level.set_behavior(tile, Behavior { conveyor: v(50.0, 0.0), ..Behavior::default() })
            }
            4 => level.set_shapes(tile, vec![Shape::solid(rect(0.0, -3.0, 20.0, 8.0))]),
            5..7 => {
                self.add_feature(level);
                Ok(())
            }
            7..9 if !self.zones.is_empty() => {
                level.set_zone(pick(&mut self.rng, &self.zones), self.zone())
            }
            _ => Ok(()),
        };
        self.move_platforms(level, false);
    }

    pub fn move_platforms(&mut self, level: &mut Level, late: bool) {
        // They wait half of the time, so that their riders come to rest.
        if self.tick % 80 >= 40 {
            return;
        }
        for platform in self.platforms.iter_mut().filter(|platform| platform.is_late == late) {
            platform.time += platform.pace;
            let wave = libm::sin(platform.time);
            let shift = DAffine2::from_translation(platform.home + platform.swing * wave);
            level.move_platform(platform.id, shift * rotation(platform.turn * wave)).unwrap();
        }
    }

    /// As rollback needs. A snapshot does not say which platform a body has just left.
    pub fn move_all_platforms_first(&mut self) {
        self.platforms.iter_mut().for_each(|platform| platform.is_late = false);
    }

    fn velocity(&mut self) -> Vec2 {
        let speed = pick(&mut self.rng, &[0.0, 0.0, 30.0, 110.0, 120.0, 180.0, 400.0, 1500.0]);
        let rise = pick(&mut self.rng, &[0.0, 0.0, 0.0, 1e-4, -1e-4, -200.0, 300.0]);
        Vec2::new(if self.rng.bool() { speed } else { -speed }, rise)
    }

    fn floor_spot(&mut self) -> DVec2 {
        v(f64::from(self.rng.u32(..COLUMNS)) * TILE, f64::from(self.rng.u32(1..=STOREYS)) * STOREY)
    }

    fn add_tile(&mut self, level: &mut Level, shape: Convex, surface: Surface, corner: DVec2) {
        let pose = DAffine2::from_translation(self.origin + corner);
        self.tiles.push(level.add_platform(shape, surface, pose).unwrap());
    }

    fn add_feature(&mut self, level: &mut Level) {
        let (spot, rng) = (self.floor_spot(), &mut self.rng);
        let (height, width) = (
            pick(rng, &[0.001, 0.5, 2.0, 3.0, 5.0, 7.0, 9.0, 16.0, 40.0]),
            16.0 + 48.0 * rng.f64(),
        );
        let shape = match rng.u8(..7) {
            0 => polygon(&[(0.0, 0.0), (width, -height), (width, 0.0)]),
            1 => polygon(&[(0.0, 0.0), (0.0, -height), (width, 0.0)]),
            2 => polygon(&[
                (0.0, 0.0),
                (16.0, -height),
                (width + 16.0, -height),
                (width + 32.0, 0.0),
            ]),
            3 => polygon(&[(-width, 16.0), (0.0, 0.0), (width, 0.0), (2.0 * width, height)]),
            4 => Convex::new(&[v(0.0, 0.0), v(width, 0.0)], height).unwrap(),
            _ => rect(0.0, -height, width, 4.0),
        };
        let gate =
            Surface { one_way: Some(OneWay { up: DVec2::X, ..OneWay::UP }), ..Surface::SOLID };
        let surface =
            pick(rng, &[Surface::SOLID, Surface::SOLID, Surface::ONE_WAY, Surface::ONE_WAY, gate]);
        if rng.u8(..8) != 0 {
            return self.add_tile(level, shape, surface, spot);
        }
        let one_way = Some(OneWay { outline: Some(0), ..OneWay::UP });
        let parts = [shape, rect(0.0, -30.0, 20.0, 30.0), rect(-40.0, -10.0, 100.0, 10.0)];
        let shapes = parts.map(|part| Shape { one_way, ..Shape::solid(part) }).into();
        let pose = DAffine2::from_translation(self.origin + spot);
        self.tiles.push(level.add_collider(shapes, Behavior::default(), 1, pose).unwrap());
    }

    fn zone(&mut self) -> Zone {
        let kind = pick(&mut self.rng, &[ZoneKind::Ladder, ZoneKind::Water, ZoneKind::Wind]);
        Zone { kind, flow: pick(&mut self.rng, &[v(0.0, 0.0), v(70.0, 0.0), v(-20.0, -300.0)]) }
    }

    fn add_zone(&mut self, level: &mut Level) {
        let (home, zone) = (self.origin + self.floor_spot(), self.zone());
        let shapes = vec![Shape::solid(rect(0.0, -60.0, 48.0, 60.0))];
        let id = level.add_zone(shapes, zone, 1, DAffine2::from_translation(home)).unwrap();
        self.zones.push(id);
        if self.rng.bool() {
            let (swing, is_late) = (v(90.0, 10.0), self.rng.bool());
            self.platforms.push(Platform {
                id,
                home,
                swing,
                turn: 0.0,
                pace: 0.05,
                is_late,
                time: 0.0,
            });
        }
    }

    fn add_platform(&mut self, level: &mut Level) {
        let home = self.origin + self.floor_spot() - v(0.0, 20.0);
        let rng = &mut self.rng;
        let surface = pick(rng, &[Surface::SOLID, Surface::ONE_WAY]);
        let pose = DAffine2::from_translation(home);
        self.platforms.push(Platform {
            id: level.add_platform(rect(-50.0, -6.0, 100.0, 12.0), surface, pose).unwrap(),
            home,
            swing: pick(rng, &[v(90.0, 0.0), v(0.0, 50.0), v(70.0, 40.0)]),
            turn: pick(rng, &[0.0, 0.0, 0.4]),
            pace: pick(rng, &[0.02, 0.05, 0.3]),
            is_late: rng.bool(),
            time: 0.0,
        });
    }
}
