//! An actor and a scripted character, side by side in one world, take the same path to the bit.

use surefoot_core::crowd::{ActorId, Crowd};
use surefoot_core::world::{Character, World};
use surefoot_core::{Action, Body, ColliderId, DVec2, Hull, Tick};

use crate::stage::{Order, Stage};
use crate::support::{TICK, seeds, v};
use crate::{crowd_with, floor, position, rules, spawn};

const PAIRS: usize = 12;

struct Pair {
    actor: ActorId,
    character: ColliderId,
    jump: Option<f64>,
}

/// As in a node, where it is kept as f32.
fn set_velocity(world: &mut World, id: ColliderId, change: impl FnOnce(DVec2) -> DVec2) {
    let state = &mut world.character_mut(id).unwrap().body.state;
    state.velocity = change(state.velocity.as_vec2().as_dvec2()).as_vec2().as_dvec2();
}

fn give(order: Order, pair: &mut Pair, crowd: &mut Crowd, world: &mut World, delta: f64) {
    let is_on_floor = world.character(pair.character).unwrap().body.state.is_on_floor();
    match order {
        Order::Jump(speed) => {
            assert_eq!(crowd.jump([pair.actor], speed), Ok(is_on_floor.into()));
            pair.jump = is_on_floor.then_some(speed);
        }
        Order::Drop if is_on_floor => {
            let outcome = world.act(&mut (), pair.character, Action::Drop, Tick::new(delta));
            let (drops, _) =
                crowd.drop_through(&mut world.level, &mut (), [pair.actor], delta).unwrap();
            assert_eq!(drops == 1, outcome.events.dropped_through.is_some());
        }
        Order::Throw(velocity) => {
            crowd.set_velocity(pair.actor, velocity).unwrap();
            set_velocity(world, pair.character, |_| velocity.as_dvec2());
        }
        Order::Drop | Order::Nothing => {}
    }
}

#[test]
fn an_actor_and_a_body_take_the_same_path() {
    let (mut rides, mut drops, mut crushes) = (0, 0, 0);
    for seed in seeds() {
        let mut world = World::default();
        let mut stage = Stage::build(seed, &mut world.level);
        world.end_tick();
        let rules = stage.rules();
        let mut crowd = crowd_with(rules);
        let add_pair = |_| {
            let (position, velocity) = stage.start();
            let mut body = rules.body();
            (body.state.position, body.state.velocity) = (position, velocity.as_dvec2());
            let character = world.add(Character::new(body, 1), 2).unwrap();
            Pair { actor: crowd.spawn(position, velocity).unwrap(), character, jump: None }
        };
        let mut pairs: Vec<_> = (0..PAIRS).map(add_pair).collect();

        for tick in 0..200 {
            // In every third game the time step keeps changing, as under slow motion.
            let delta = TICK * if seed % 3 == 2 { [1.0, 0.1, 0.5, 2.0][tick / 7 % 4] } else { 1.0 };
            stage.begin_tick(&mut world.level);
            for pair in &mut pairs {
                give(stage.order(), pair, &mut crowd, &mut world, delta);
                let (jump, pull) = (pair.jump.take(), rules.fall_acceleration * delta);
                let fall = |old: DVec2| old.with_y(jump.map_or(old.y + pull, |speed| -speed));
                set_velocity(&mut world, pair.character, fall);
                world.act(&mut (), pair.character, Action::Step, Tick::new(delta));
            }
            crushes += crowd.step(&mut world.level, &mut (), delta).crushed.len();
            stage.move_platforms(&mut world.level, true);
            for id in world.take_disturbed() {
                world.follow_late(&mut (), id, Tick::new(delta));
            }
            crowd.follow(&mut world.level, &mut (), Tick::new(delta));

            for pair in &pairs {
                let state = world.character(pair.character).unwrap().body.state;
                let actor = crowd.get(pair.actor).unwrap();
                assert_eq!(
                    (actor.position(), actor.velocity(), actor.is_on_floor(), actor.is_on_wall()),
                    (
                        state.position,
                        state.velocity.as_vec2(),
                        state.is_on_floor(),
                        state.is_on_wall()
                    ),
                    "seed {seed}, tick {tick}, actor {}",
                    pair.actor
                );
                rides += usize::from(state.platform_velocity() != DVec2::ZERO);
                drops += usize::from(state.is_dropping());
            }
        }
    }
    assert!(rides > 1000 && drops > 1000 && crushes > 10, "{rides}, {drops}, {crushes}");
}

#[test]
fn a_character_carries_and_pushes_actors() {
    for crowd_goes_first in [false, true] {
        let mut world = World::default();
        world.level = floor(-500.0, 500.0);
        let hull = Hull::standing(v(40.0, 30.0), 0.0);
        let bearer = world.add(Character::new(Body::new(hull, DVec2::ZERO), 1), 1).unwrap();
        let mut crowd = crowd_with(rules());
        let (rider, pushed) =
            (spawn(&mut crowd, 0.0, -30.0, 0.0), spawn(&mut crowd, 50.0, 0.0, 0.0));
        for tick in 0..30 {
            for crowds_turn in [crowd_goes_first, !crowd_goes_first] {
                if crowds_turn {
                    crowd.step(&mut world.level, &mut (), TICK);
                } else {
                    set_velocity(&mut world, bearer, |_| {
                        v(if tick < 10 { 0.0 } else { 360.0 }, 20.0)
                    });
                    world.act(&mut (), bearer, Action::Step, Tick::new(TICK));
                }
            }
            crowd.follow(&mut world.level, &mut (), Tick::new(TICK));
        }
        assert_eq!(position(&crowd, rider), v(120.0, -30.0));
        assert_eq!(position(&crowd, pushed), v(146.0, 0.0));
    }
}
