//! A character with an agent, in a level that the graph only reads.

use glam::DMat2;
use surefoot_core::level::{Behavior, Shape};
use surefoot_core::motor::{self, Input, Player, Profile};
use surefoot_core::mover::{Mode, Route, Timing};
use surefoot_core::nav::{Agent, Event, Graph, Mover, Piece, Reach, Role, Source, Track, Walker};
use surefoot_core::{
    Aabb, Body, ColliderId, Convex, DAffine2, DVec2, Error, Hull, Level, OneWay, Scene, Surface,
};

pub const BUDGET: Option<u32> = Some(1000);

pub fn at(x: f64, y: f64) -> DVec2 {
    DVec2::new(x, y)
}

pub fn rect(x: f64, y: f64, width: f64, height: f64) -> Aabb {
    Aabb { min: at(x, y), max: at(x + width, y + height) }
}

#[derive(Clone, Default)]
pub struct Stage {
    pub level: Level,
    pub areas: Vec<(Role, [Shape; 1])>,
    pub movers: Vec<(ColliderId, Track)>,
    pub time: f64,
}

impl Stage {
    pub fn of(solids: &[Aabb]) -> Self {
        let mut stage = Self::default();
        solids.iter().for_each(|&bounds| _ = stage.solid(bounds));
        stage
    }

    pub fn solid(&mut self, bounds: Aabb) -> ColliderId {
        self.level.add(Convex::rectangle(bounds), Surface::SOLID).unwrap()
    }

    pub fn one_way(&mut self, bounds: Aabb) -> ColliderId {
        self.level.add(Convex::rectangle(bounds), Surface::ONE_WAY).unwrap()
    }

    pub fn polygon(&mut self, corners: &[DVec2], surface: Surface) {
        self.level.add(Convex::new(corners, 0.0).unwrap(), surface).unwrap();
    }

    pub fn area(&mut self, bounds: Aabb, role: Role) {
        self.areas.push((role, [Shape::solid(Convex::rectangle(bounds))]));
    }

    pub fn mover(&mut self, bounds: Aabb, is_one_way: bool, to: DVec2, timing: Timing) {
        let one_way = is_one_way.then_some(OneWay::UP);
        let shapes = vec![Shape { one_way, ..Shape::solid(Convex::rectangle(bounds)) }];
        let id = self.level.add_collider(shapes, Behavior::default(), 1, DAffine2::IDENTITY);
        let route = Route::through(&[DVec2::ZERO, to], Mode::BackAndForth).unwrap();
        self.movers.push((id.unwrap(), Track { route, timing, basis: DMat2::IDENTITY }));
    }

    pub fn set_time(&mut self, time: f64) {
        self.time = time;
        for (id, track) in &self.movers {
            self.level
                .move_platform(*id, DAffine2::from_translation(track.shift_at(time)))
                .unwrap();
        }
    }

    pub fn regions(&self) -> Vec<Aabb> {
        let (mut regions, all) = (Vec::new(), rect(-1e6, -1e6, 2e6, 2e6));
        let add = |id| regions.push(self.level.get(id).unwrap().bounds());
        self.level.for_each_in(all, u32::MAX, add).unwrap();
        regions.retain(|region| all.contains(region));
        regions
    }
}

impl Source for Stage {
    fn read(&mut self, region: Aabb, visit: &mut dyn FnMut(Piece)) -> Result<(), Error> {
        (&self.level).read(region, &mut |piece| {
            if self.movers.iter().all(|(id, _)| id.to_bits() != piece.id) {
                visit(piece);
            }
        })?;
        for ((role, shapes), id) in self.areas.iter().zip(0..) {
            let (pose, behavior) = (DAffine2::IDENTITY, Behavior::default());
            visit(Piece { id, role: *role, shapes, pose, behavior });
        }
        Ok(())
    }

    fn movers(&mut self) -> Vec<u64> {
        (0..self.movers.len() as u64).collect()
    }

    fn read_mover(&mut self, id: u64) -> Option<Mover> {
        let (collider, track) = self.movers.get(id as usize)?;
        let shapes = self.level.get(*collider)?.shapes().to_vec();
        let colliders = vec![(shapes, DAffine2::IDENTITY, Behavior::default())];
        Some(Mover { track: track.clone(), colliders })
    }

    fn time_of(&mut self, _: u64) -> f64 {
        self.time
    }
}

pub struct Game {
    pub stage: Stage,
    /// The character as it now is. A test may change it and keep the graph.
    pub walker: Walker,
    pub player: Player,
    pub graph: Graph,
    pub agent: Agent,
    pub budget: Option<u32>,
    pub events: Vec<Event>,
    /// The position after each tick.
    pub path: Vec<DVec2>,
    scene: Scene,
}

pub fn profile(change: impl FnOnce(&mut Profile)) -> Profile {
    let mut profile = Profile::default();
    change(&mut profile);
    profile
}

/// 14 by 30, with its position at the middle of its feet.
pub fn body_at(feet: DVec2) -> Body {
    Body::new(Hull::standing(at(14.0, 30.0), 0.0), feet)
}

impl Game {
    pub fn new(stage: Stage, feet: DVec2, profile: Profile) -> Self {
        Self::with(stage, body_at(feet), profile, 60.0)
    }

    pub fn with(stage: Stage, body: Body, profile: Profile, rate: f64) -> Self {
        let walker = Walker::new(&body, profile, 1.0 / rate);
        let (graph, player) = (Graph::new(walker.clone()).unwrap(), Player::new(body));
        let (agent, events, path, scene) = Default::default();
        Self { stage, walker, player, graph, agent, budget: BUDGET, events, path, scene }
    }

    pub fn position(&self) -> DVec2 {
        self.player.body.state.position
    }

    pub fn play(&mut self, input: &Input) {
        let delta = self.walker.delta;
        self.stage.set_time(self.stage.time + delta);
        let mut stage = motor::Stage::new(&self.stage.level, &mut self.scene);
        self.player.tick(&mut stage, &self.walker.profile, input, delta);
        self.stage.level.end_tick();
        self.path.push(self.position());
    }

    pub fn tick(&mut self) {
        let mut nav = self.graph.with(&mut self.stage);
        nav.begin_tick(self.budget).unwrap();
        nav.use_profile(&self.walker.profile, self.walker.speed_scale).unwrap();
        let steering = self.agent.steer(&mut nav, &self.player, self.walker.delta).unwrap();
        self.events.extend(steering.event);
        self.play(&Input { speed_scale: self.walker.speed_scale, ..steering.input });
    }

    /// Plays until the agent signals, or for `seconds`.
    pub fn finish(&mut self, seconds: f64) -> Option<Event> {
        let known = self.events.len();
        for _ in 0..(seconds / self.walker.delta) as usize {
            self.tick();
            if self.events.len() > known {
                return self.events.last().copied();
            }
        }
        None
    }

    pub fn go(&mut self, target: DVec2, seconds: f64) -> Option<Event> {
        self.agent.set_target(target).unwrap();
        self.finish(seconds)
    }

    pub fn can_reach(&mut self, point: DVec2) -> bool {
        self.agent.can_reach(&mut self.graph.with(&mut self.stage), &self.player, point).unwrap()
    }

    /// Checks that it gets to `target`, which is on a floor, in `seconds`.
    #[track_caller]
    pub fn assert_reaches(&mut self, target: DVec2, seconds: f64) {
        let event = self.go(target, seconds);
        assert_eq!(event, Some(Event::Reached), "it is at {}", self.position());
        assert!(self.position().distance(target) < 5.0, "it is at {}", self.position());
    }

    pub fn reach(&mut self, other_starts: &[DVec2]) -> Reach {
        let mut reach = Reach::new(self.player, other_starts.into(), self.stage.regions()).unwrap();
        let mut nav = self.graph.with(&mut self.stage);
        nav.begin_tick(None).unwrap();
        assert!(reach.advance(&mut nav).unwrap());
        reach
    }
}
