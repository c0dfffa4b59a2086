//! Threads, sleep, the short path and the platform change no result.

use fastrand::Rng;
use surefoot_core::crowd::{Crowd, Report, Rules, Shortcuts, Workload};
use surefoot_core::snapshot::Snapshot;
use surefoot_core::{DAffine2, Level, Surface, Tick};

use crate::stage::{Order, Stage};
use crate::support::digest::Digest;
use crate::support::{TICK, pick, rect, seeds, v};
use crate::{crowd_with, floor, position, rules, run, spawn};

const PLAIN: Shortcuts = Shortcuts { sleep: false, short_path: false };
/// See `determinism.rs`.
const GOLDEN_HASH: u32 = 0x5ceb_f50c;

pub struct Game {
    pub crowd: Crowd,
    pub level: Level,
    pub stage: Stage,
}

impl Game {
    pub fn new(seed: u64, count: usize, shortcuts: Shortcuts, threads: usize) -> Self {
        let (mut level, rng) = (Level::default(), &mut Rng::with_seed(!seed));
        let mut stage = Stage::build(seed, &mut level);
        let mut crowd = crowd_with(Rules {
            turn_at_walls: rng.bool(),
            turn_at_edges: rng.u8(..3) == 0,
            bounce: pick(rng, &[0.0, 0.0, 0.5, 1.0]),
            floor_friction: pick(rng, &[0.0, 0.0, 0.5]),
            max_fall_speed: pick(rng, &[0.0, 500.0]),
            max_fall_distance: 600.0,
            ..stage.rules()
        });
        crowd.shortcuts = shortcuts;
        crowd.set_thread_count(threads).unwrap();
        for _ in 0..count {
            let (position, velocity) = stage.start();
            crowd.spawn(position, velocity).unwrap();
        }
        Self { crowd, level, stage }
    }

    pub fn play(&mut self) -> [Report; 2] {
        let Self { crowd, level, stage } = self;
        stage.begin_tick(level);
        for id in crowd.iter().map(|(id, _)| id).step_by(2).collect::<Vec<_>>() {
            match stage.order() {
                Order::Jump(speed) => _ = crowd.jump([id], speed).unwrap(),
                Order::Drop => _ = crowd.drop_through(level, &mut (), [id], TICK).unwrap(),
                Order::Throw(velocity) => crowd.set_velocity(id, velocity).unwrap(),
                Order::Nothing => {}
            }
        }
        let stepped = crowd.step(level, &mut (), TICK);
        stage.move_platforms(level, true);
        let followed = crowd.follow(level, &mut (), Tick::new(TICK));
        level.end_tick();
        [stepped, followed]
    }
}

#[track_caller]
pub fn assert_same(got: &Crowd, wanted: &Crowd, when: std::fmt::Arguments) {
    let (got, wanted) = (got.save(), wanted.save());
    if got.to_bytes() != wanted.to_bytes() {
        let (got, wanted) = (format!("{got:?}"), format!("{wanted:?}"));
        let first = got.split("SavedActor").zip(wanted.split("SavedActor")).find(|(a, b)| a != b);
        panic!("the crowds differ at {when}: {first:#?}");
    }
}

#[test]
fn the_short_path_and_sleep_give_what_the_solver_gives() {
    let (mut short, mut asleep, mut all) = (0, 0, 0);
    for seed in seeds() {
        let sleep = seed % 4 != 0;
        let shortcuts = Shortcuts { sleep, short_path: seed % 4 != 1 };
        let (mut quick, mut plain) =
            (Game::new(seed, 40, shortcuts, 1), Game::new(seed, 40, PLAIN, 1));
        for tick in 0..200 {
            let count = quick.crowd.len();
            assert_eq!(quick.play(), plain.play(), "seed {seed}, tick {tick}");
            assert_same(&quick.crowd, &plain.crowd, format_args!("seed {seed}, tick {tick}"));
            let Workload { by_short_path, by_solver } = quick.crowd.workload();
            assert_eq!(plain.crowd.workload().by_short_path, 0);
            (short, all) = (short + by_short_path, all + count);
            asleep += count - by_short_path - by_solver;
        }
    }
    assert!(short > all / 8 && asleep > all / 20, "{short} short and {asleep} asleep of {all}");
}

#[test]
fn shortcuts_change_nothing_while_the_rules_the_time_step_and_the_actors_change() {
    for seed in seeds() {
        let mut games = [Shortcuts::default(), PLAIN].map(|it| Game::new(seed, 24, it, 1));
        for tick in 0..120 {
            let [quick, plain] = games.each_mut().map(|game| {
                let rng = &mut Rng::with_seed(seed << 16 | tick);
                let Game { crowd, level, stage } = game;
                let (id, (place, velocity)) = (rng.u64(1..30), stage.start());
                match rng.u8(..60) {
                    0 => crowd.set_rules(Rules { mask: rng.u32(..4), ..stage.rules() }).unwrap(),
                    1 => crowd.set_rules(Rules { floor_friction: 2.0, ..stage.rules() }).unwrap(),
                    2..5 => _ = crowd.step(level, &mut (), pick(rng, &[0.0, 1e-4, 0.004, 0.1])),
                    5..7 => _ = crowd.teleport(id, place),
                    7..9 => _ = crowd.despawn(id),
                    9..11 => _ = crowd.spawn(place, velocity),
                    11 => {
                        stage.move_platforms(level, true);
                        crowd.skip_motion(level);
                    }
                    _ => {}
                }
                game.play()
            });
            assert_eq!(quick, plain, "seed {seed}, tick {tick}");
            assert_same(&games[0].crowd, &games[1].crowd, format_args!("seed {seed}, tick {tick}"));
        }
    }
}

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    for seed in 0..3 {
        let mut plain = Game::new(seed, 1500, PLAIN, 1);
        let mut others = [(2, true), (3, false), (8, true), (0, true)].map(|(threads, sleep)| {
            Game::new(seed, 1500, Shortcuts { sleep, short_path: true }, threads)
        });
        for tick in 0..60 {
            let reports = plain.play();
            for game in &mut others {
                assert_eq!(game.play(), reports);
                if tick % 10 == 9 {
                    assert_same(
                        &game.crowd,
                        &plain.crowd,
                        format_args!("seed {seed}, tick {tick}"),
                    );
                }
            }
        }
    }
}

#[test]
fn crowds_have_the_golden_hash() {
    let mut digest = Digest::default();
    for seed in 0..12 {
        // The first is large enough to be shared out, where there are threads.
        let count = if seed == 0 { 1500 } else { 60 };
        let mut game = Game::new(seed, count, Shortcuts { sleep: true, short_path: true }, 3);
        for _ in 0..120 {
            game.play();
            game.crowd.iter().for_each(|(_, actor)| digest.add_vector(actor.position()));
        }
    }
    let hash = digest.finish();
    assert_eq!(hash, GOLDEN_HASH, "the hash is {hash:#010x}");
}

#[test]
fn sleepers_wake_when_their_floor_moves_or_goes() {
    let mut level = floor(-5000.0, 5000.0);
    let mut add =
        |x| level.add_platform(rect(x, -100.0, 50.0, 8.0), Surface::SOLID, DAffine2::IDENTITY);
    let (lift, trap) = (add(0.0).unwrap(), add(1000.0).unwrap());
    let mut crowd = crowd_with(rules());
    let [rider, victim, bystander] =
        [25.0, 1025.0, 2025.0].map(|x| spawn(&mut crowd, x, -110.0, 0.0));
    run(&mut crowd, &mut level, 60);
    assert_eq!(crowd.workload(), Workload::default());

    level.move_platform(lift, DAffine2::from_translation(v(3.0, -2.0))).unwrap();
    level.remove(trap).unwrap();
    run(&mut crowd, &mut level, 1);
    assert_eq!(position(&crowd, rider), v(28.0, -102.0));
    assert!(!crowd.get(victim).unwrap().is_on_floor());
    let Workload { by_short_path, by_solver } = crowd.workload();
    assert_eq!(by_short_path + by_solver, 2);

    run(&mut crowd, &mut level, 60);
    assert_eq!([victim, bystander].map(|id| position(&crowd, id).y), [0.0; 2]);
    assert_eq!(crowd.workload(), Workload::default());
}
