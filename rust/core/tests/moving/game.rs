//! Plays a stage in a [`World`] with random input, and notes every move that a body makes.

use fastrand::Rng;
use surefoot_core::level::Behavior;
use surefoot_core::world::{Character, Host, World};
use surefoot_core::{
    Action, ColliderId, Convex, DAffine2, DVec2, Kind, Level, Outcome, State, Surface, Tick,
};

use crate::outline::Outline;
use crate::stage::{Cast, Piece, Player, Stage, Stuff, between};
use crate::support::{GRAVITY, TICK, pick};

/// A piece as it was at the start of this tick, and as it is now.
pub struct Posed {
    pub id: ColliderId,
    pub stuff: Stuff,
    pub poses: [DAffine2; 2],
    pub now: Outline,
    /// A box round both.
    pub covered: Outline,
    pub moved: bool,
}

/// One action of one body.
pub struct Move {
    pub player: usize,
    pub action: Action,
    pub before: State,
    pub after: State,
    pub outcome: Outcome,
    /// It is the body's first in this tick, and so took the platforms' motion.
    pub is_first: bool,
    /// From the body back to where it last met its floor. A step keeps that floor past its edge.
    pub to_floor: DVec2,
}

#[derive(Default)]
pub struct Log {
    pub moves: Vec<Move>,
    pub states: Vec<State>,
    ids: Vec<ColliderId>,
    to_floors: Vec<DVec2>,
}

impl Host for Log {
    fn acted(
        &mut self,
        _: &Level,
        id: ColliderId,
        who: &mut Character,
        action: Action,
        outcome: &Outcome,
    ) {
        let player = self.ids.iter().position(|&known| known == id).unwrap();
        let (after, outcome) = (who.body.state, *outcome);
        let before = std::mem::replace(&mut self.states[player], after);
        let is_first = self.moves.iter().all(|earlier| earlier.player != player);
        let to_floor = self.to_floors[player];
        if action == Action::Step {
            self.to_floors[player] =
                outcome.floor.map_or(DVec2::ZERO, |floor| floor.travel - after.last_motion());
        }
        self.moves.push(Move { player, action, before, after, outcome, is_first, to_floor });
    }
}

pub struct Game {
    pub stage: Stage,
    pub posed: Vec<Posed>,
    pub log: Log,
    pub tick: u32,
    world: World,
    /// Whether bodies are carried before they step, as bodies that collide must be.
    carries_first: bool,
    speeds: Vec<f64>,
    rng: Rng,
}

fn add_piece(level: &mut Level, piece: &Piece) -> Posed {
    let Piece { outline, stuff, .. } = piece;
    let surface = match stuff {
        Stuff::Solid => Surface::SOLID,
        Stuff::OneWay => Surface::ONE_WAY,
        Stuff::Rigid => Surface { kind: Kind::Rigid, ..Surface::SOLID },
    };
    let (shape, pose) = (Convex::new(&outline.points, outline.radius).unwrap(), piece.pose(0));
    let (id, now) = (level.add_platform(shape, surface, pose).unwrap(), outline.posed(&pose));
    Posed { id, stuff: *stuff, poses: [pose; 2], covered: now.clone(), now, moved: false }
}

fn add_player(world: &mut World, player: &Player) -> ColliderId {
    let mut character = Character::new(player.body, 1);
    let Some((shapes, turn)) = player.shapes.clone() else {
        return world.add(character, 1).unwrap();
    };
    let pose = DAffine2 { translation: player.body.state.position, ..turn };
    let id = world.level.add_collider(shapes, Behavior::default(), 1, pose).unwrap();
    character.fit_hull(world.level.get(id).unwrap());
    world.attach(id, Box::new(character)).unwrap();
    id
}

impl Game {
    pub fn new(seed: u64, cast: Cast) -> Self {
        let (stage, mut world, mut log) =
            (Stage::new(seed, cast), World::default(), Log::default());
        let posed = stage.pieces.iter().map(|piece| add_piece(&mut world.level, piece)).collect();
        for player in &stage.players {
            let id = add_player(&mut world, player);
            world.start_here(id).unwrap();
            log.ids.push(id);
            log.to_floors.push(DVec2::ZERO);
            log.states.push(player.body.state);
        }
        let mut rng = Rng::with_seed(!seed);
        let carries_first = rng.u8(..4) == 0 || log.ids.len() > 1;
        Self {
            speeds: vec![0.0; log.ids.len()],
            stage,
            posed,
            log,
            tick: 0,
            world,
            carries_first,
            rng,
        }
    }

    pub fn play(&mut self) {
        self.tick += 1;
        self.log.moves.clear();
        self.move_pieces();
        if self.carries_first {
            self.world.carry_all(&mut self.log, Tick::new(TICK)).unwrap();
        }
        (0..self.speeds.len()).for_each(|player| self.steer(player));
    }

    fn move_pieces(&mut self) {
        let pairs = self.stage.pieces.iter().zip(&mut self.posed);
        for (piece, posed) in pairs.filter(|(piece, _)| piece.path.is_some()) {
            let pose = piece.pose(self.tick);
            self.world.level.move_platform(posed.id, pose).unwrap();
            let now = piece.outline.posed(&pose);
            posed.covered.low = posed.now.low.min(now.low);
            posed.covered.high = posed.now.high.max(now.high);
            (posed.moved, posed.poses, posed.now) =
                (pose != posed.poses[1], [posed.poses[1], pose], now);
        }
    }

    fn steer(&mut self, player: usize) {
        let (rng, id, tick) = (&mut self.rng, self.log.ids[player], Tick::new(TICK));
        if rng.u8(..24) == 0 {
            let speed = pick(rng, &[0.0, 0.0, 0.0, 40.0, 100.0, 180.0, 180.0, 400.0, 3000.0]);
            self.speeds[player] = if rng.bool() { speed } else { -speed };
        }
        let whim = rng.u8(..120);
        if whim < 3 {
            self.world.act(&mut self.log, id, Action::Drop, tick);
        }
        let body = &mut self.world.character_mut(id).unwrap().body;
        let up = body.settings.up_vector();
        let mut rise = (body.state.velocity.dot(up) - GRAVITY * TICK).max(-900.0);
        if whim > 115 && (body.state.is_on_floor() || whim == 119) {
            rise = between(rng, 200.0, 500.0);
        }
        body.state.velocity = up.perp() * self.speeds[player] + up * rise;
        self.world.act(&mut self.log, id, Action::Step, tick);
    }
}
