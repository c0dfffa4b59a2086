//! The arena's game in a [`World`], where characters carry and push each other.

use fastrand::Rng;
use surefoot_core::motor::{self, Actor, Motor};
use surefoot_core::world::{Character, World};
use surefoot_core::{Action, ColliderId, Settings, State, Tick};

use super::TICK;
use super::arena::{Prop, characters, input, profile, props};

pub struct WorldArena {
    pub world: World,
    props: Vec<(Prop, ColliderId)>,
    players: Vec<(ColliderId, Motor)>,
    seed: u64,
    tick: u32,
}

impl WorldArena {
    /// `reversed` adds everything in the opposite order, which gives it other ids.
    pub fn new(seed: u64, reversed: bool) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let mut world = World::default();
        let props = map_in_order(props(rng), reversed, |prop| {
            let id = world.level.add_platform(prop.shape.clone(), prop.surface, prop.pose(0));
            (prop, id.unwrap())
        });
        let players = map_in_order(characters(rng), reversed, |body| {
            let id = world.add(Character::new(body, 1), 1).unwrap();
            world.start_here(id).unwrap();
            (id, Motor::default())
        });
        Self { world, props, players, seed, tick: 0 }
    }

    pub fn play(&mut self) {
        let Self { world, props, players, seed, tick } = self;
        *tick += 1;
        for (prop, id) in props {
            world.level.move_platform(*id, prop.pose(*tick)).unwrap();
        }
        world.carry_all(&mut (), Tick::new(TICK)).unwrap();
        for (index, (id, motor)) in players.iter_mut().enumerate() {
            let mut player = Player { world, id: *id, motor };
            motor::tick(&mut player, &profile(), &input(*seed, index, *tick), TICK).unwrap();
        }
    }

    pub fn states(&self) -> Vec<State> {
        self.players.iter().map(|&(id, _)| self.world.character(id).unwrap().body.state).collect()
    }
}

fn map_in_order<T, U>(items: Vec<T>, reversed: bool, map: impl FnMut(T) -> U) -> Vec<U> {
    if !reversed {
        return items.into_iter().map(map).collect();
    }
    let mut mapped: Vec<U> = items.into_iter().rev().map(map).collect();
    mapped.reverse();
    mapped
}

struct Player<'a> {
    world: &'a mut World,
    id: ColliderId,
    motor: &'a mut Motor,
}

impl Actor for Player<'_> {
    fn lend<T>(
        &mut self,
        action: impl FnOnce(&mut Motor, &Settings, &mut State) -> T,
    ) -> Option<T> {
        let body = &mut self.world.character_mut(self.id)?.body;
        Some(action(self.motor, &body.settings, &mut body.state))
    }

    fn look(&mut self, look: surefoot_core::Look) {
        self.world.look(&mut (), self.id, TICK, look).unwrap();
    }

    fn drop_through(&mut self) {
        assert_eq!(self.world.act(&mut (), self.id, Action::Drop, Tick::new(TICK)).error, None);
    }

    fn step(&mut self, delta: f64) {
        assert_eq!(self.world.act(&mut (), self.id, Action::Step, Tick::new(delta)).error, None);
    }
}
