//! Crates are 16 px square. The shover would run at 200 px/s, and shoves at 60.

use fastrand::Rng;
use surefoot_core::snapshot::Snapshot;
use surefoot_core::world::{Host, RigidShove};
use surefoot_core::{
    Action, ColliderId, DVec2, Hull, Kind, Level, Mode, Outcome, State, Surface, Tick, limits,
};

use crate::stage::{RATES, Stage, TURNS, assert_near};
use crate::support::{hulls, pick, polygon, rect, seeds, v};

const SHOVE: f64 = 60.0;

struct Row {
    stage: Stage,
    shover: ColliderId,
    crates: Vec<ColliderId>,
    crates_first: bool,
    run_speed: f64,
}

impl Row {
    /// The shover starts at x = 0. All are dropped from their places, and given time to land.
    fn new(mut stage: Stage, hull: Hull, height: f64, crates: &[(f64, f64)]) -> Self {
        let shover = stage.character(hull, v(0.0, height));
        stage.body(shover).settings.shove_speed = SHOVE;
        let add = |&feet: &(f64, f64)| {
            let id = stage.character(Hull::standing(v(16.0, 16.0), 0.0), feet.into());
            stage.body(id).settings.shovable = true;
            id
        };
        let crates = crates.iter().map(add).collect();
        let mut row = Self { stage, shover, crates, crates_first: false, run_speed: 0.0 };
        row.play(0.5);
        Self { run_speed: 200.0, ..row }
    }

    fn flat(crates: &[(f64, f64)]) -> Self {
        Self::new(Stage::flat(60.0, 0.0).0, hulls()[0], 0.0, crates)
    }

    /// The shover speeds up gradually, as a motor does.
    fn tick(&mut self) -> Outcome {
        let Self { stage, shover, crates, crates_first, run_speed } = self;
        stage.carry();
        crates.iter().filter(|_| *crates_first).for_each(|&id| _ = stage.run(id, 0.0));
        let (speed, most) = (stage.velocity(*shover).x, 900.0 * stage.delta);
        let outcome = stage.run(*shover, speed + (*run_speed - speed).clamp(-most, most));
        crates.iter().filter(|_| !*crates_first).for_each(|&id| _ = stage.run(id, 0.0));
        outcome
    }

    fn play(&mut self, seconds: f64) {
        (0..self.stage.ticks(seconds)).for_each(|_| _ = self.tick());
    }

    fn places(&self) -> Vec<f64> {
        [self.shover].iter().chain(&self.crates).map(|&id| self.stage.feet(id).x).collect()
    }

    /// For a second, everything goes at `speed`, on the floor and with no change of contacts.
    #[track_caller]
    fn assert_steady(&mut self, speed: f64, what: &str, mut before_tick: impl FnMut(&mut Stage)) {
        for tick in 0..self.stage.ticks(1.0) {
            let (before, what) = (self.places(), &format!("{what}, tick {tick}"));
            before_tick(&mut self.stage);
            let outcome = self.tick();
            for (now, before) in self.places().into_iter().zip(before) {
                assert_near((now - before) / self.stage.delta, speed, 0.01, what);
            }
            let state = self.stage.state(self.shover);
            assert!(state.is_shoving() && state.is_on_wall() && state.is_on_floor(), "{what}");
            assert_eq!(outcome.events, Default::default(), "{what}");
            assert!(self.crates.iter().all(|&id| self.stage.state(id).is_on_floor()), "{what}");
        }
    }
}

#[test]
fn a_row_goes_at_the_full_speed_with_no_gap_whoever_moves_first() {
    for (rate, turn) in RATES.into_iter().flat_map(|rate| TURNS.map(|turn| (rate, turn))) {
        for (hull, crates_first) in hulls().into_iter().flat_map(|h| [(h, false), (h, true)]) {
            let crates = [(20.0, 0.0), (40.0, 0.0), (56.0, 0.0)];
            let row = Row::new(Stage::flat(rate, turn).0, hull, 0.0, &crates);
            let mut row = Row { crates_first, ..row };
            let what = &format!("{rate} ticks, turned by {turn}, {hull:?}, {crates_first}");
            row.play(0.5);
            row.assert_steady(SHOVE, what, |_| ());
            let places = row.places();
            for (pair, apart) in places.windows(2).zip([14.0, 16.0, 16.0]) {
                assert_near(pair[1] - pair[0], apart, 1e-5, what);
            }
            assert_near(row.stage.velocity(row.shover).x, SHOVE, 0.01, what);
        }
    }
}

#[test]
fn a_slow_shover_keeps_its_own_speed_and_the_contact() {
    for (rate, run_speed) in RATES.into_iter().flat_map(|rate| [(rate, 37.0), (rate, SHOVE)]) {
        let row = Row::new(Stage::flat(rate, 0.0).0, hulls()[1], 0.0, &[(20.0, 0.0)]);
        let mut row = Row { run_speed, ..row };
        row.play(0.5);
        row.assert_steady(run_speed, &format!("{rate} ticks"), |_| ());
    }
}

#[test]
fn a_row_goes_up_and_down_slopes_at_the_full_speed() {
    for (rate, slope) in RATES.into_iter().flat_map(|r| [-0.5, -0.2, 0.2, 0.5].map(|s| (r, s))) {
        for (hull, turn) in [(hulls()[0], 0.0), (hulls()[1], 0.0), (hulls()[0], 2.2)] {
            let mut stage = Stage::new(rate, turn);
            let ends = [(-100.0, -100.0 * slope), (400.0, 400.0 * slope)];
            stage.solid(polygon(&[ends[0], ends[1], (400.0, 300.0), (-100.0, 300.0)]));
            let crates = [20.0, 36.0].map(|x| (x, x * slope - 5.0));
            let mut row = Row::new(stage, hull, -4.0, &crates);
            row.play(0.5);
            row.assert_steady(SHOVE, &format!("{rate} ticks, slope {slope}, {hull:?}"), |_| ());
        }
    }
}

#[test]
fn the_contact_lasts_over_a_hill() {
    for (rate, hull) in RATES.into_iter().flat_map(|rate| hulls().map(|hull| (rate, hull))) {
        let mut stage = Stage::flat(rate, 0.0).0;
        stage.solid(polygon(&[(60.0, 0.0), (110.0, -15.0), (140.0, -15.0), (190.0, 0.0)]));
        let mut row = Row::new(stage, hull, 0.0, &[(14.0, 0.0), (30.0, 0.0)]);
        for tick in 0..row.stage.ticks(4.0) {
            row.tick();
            let state = row.stage.state(row.shover);
            assert!(state.is_shoving() && state.is_on_floor(), "{rate} {hull:?} tick {tick}");
        }
        assert_near(row.places()[1], 14.0 + 4.0 * SHOVE, 3.0, "the first crate");
    }
}

#[test]
fn a_lift_adds_its_own_speed() {
    for lift in [v(90.0, -50.0), v(-90.0, 70.0), v(-30.0, 0.0)] {
        for (rate, crates_first) in RATES.into_iter().flat_map(|r| [(r, false), (r, true)]) {
            let (stage, floor) = Stage::flat(rate, 0.0);
            let row = Row::new(stage, hulls()[0], 0.0, &[(14.0, 0.0), (30.0, 0.0)]);
            let (mut row, mut at) = (Row { crates_first, ..row }, DVec2::ZERO);
            row.play(0.5);
            row.assert_steady(SHOVE + lift.x, &format!("{rate} ticks, {lift}"), |stage| {
                at += lift * stage.delta;
                stage.shift(floor, at);
            });
        }
    }
}

#[test]
fn a_stack_goes_along_whole() {
    let mut row =
        Row::flat(&[(14.0, 0.0), (30.0, 0.0), (14.0, -16.0), (30.0, -16.0), (22.0, -32.0)]);
    row.play(0.5);
    row.assert_steady(SHOVE, "the stack", |_| ());
}

#[test]
fn a_jammed_row_is_a_wall_that_the_body_goes_on_shoving() {
    let mut row = Row::flat(&[(20.0, 0.0), (40.0, 0.0)]);
    row.stage.solid(rect(70.0, -50.0, 10.0, 50.0));
    row.play(1.0);
    row.assert_steady(0.0, "the jam", |_| ());
    assert_eq!((row.places(), row.stage.velocity(row.shover).x), (vec![32.0, 46.0, 62.0], 0.0));
    row.run_speed = 0.0;
    row.tick();
    assert!(!row.stage.state(row.shover).is_shoving());
}

#[test]
fn a_crate_falls_off_a_ledge_straight_down() {
    let mut stage = Stage::new(60.0, 0.0);
    stage.solid(rect(-100.0, 0.0, 150.0, 100.0));
    stage.solid(rect(50.0, 40.0, 500.0, 60.0));
    let mut row = Row::new(stage, hulls()[0], 0.0, &[(14.0, 0.0)]);
    while row.stage.state(row.crates[0]).is_on_floor() {
        row.tick();
    }
    row.run_speed = 0.0;
    row.play(1.0);
    let feet = row.stage.feet(row.crates[0]);
    assert!(feet.y == 40.0 && (58.0..61.0).contains(&feet.x), "{feet}");
}

#[test]
fn nothing_is_shoved_unless_both_settings_are_on_and_the_shover_stands() {
    for case in 0..3 {
        let mut row = Row::flat(&[(14.0, 0.0)]);
        match case {
            0 => row.stage.body(row.shover).settings.shove_speed = 0.0,
            1 => row.stage.body(row.crates[0]).settings.shovable = false,
            _ => row.stage.body(row.shover).state.velocity.y = -100.0,
        }
        row.play(0.1);
        assert_eq!(row.places(), [0.0, 14.0], "case {case}");
        assert!(!row.stage.state(row.shover).is_shoving(), "case {case}");
    }
}

#[test]
fn two_shovers_are_no_faster_than_one() {
    let mut row = Row::flat(&[(14.0, 0.0)]);
    let second = row.stage.standing(-20.0, 0.0);
    row.stage.body(second).settings.shove_speed = SHOVE;
    row.stage.world.level.set_layers(row.shover, 2).unwrap();
    row.stage.world.level.set_layers(second, 2).unwrap();
    row.play(0.5);
    (0..60).for_each(|_| _ = row.stage.run(second, 200.0));
    (0..2).for_each(|_| row.play(0.5));
    (0..60).for_each(|_| _ = (row.stage.run(second, 200.0), row.tick()));
    let before = row.places()[1];
    (0..60).for_each(|_| _ = (row.stage.run(second, 200.0), row.tick()));
    assert_near(row.places()[1] - before, SHOVE, 1e-6, "the distance");
}

#[test]
fn a_row_past_the_limit_stays_put() {
    for (count, gone) in [(limits::ROW, 1.0), (limits::ROW + 1, 0.0)] {
        let crates: Vec<_> = (0..count).map(|i| (14.0 + 16.0 * f64::from(i), 0.0)).collect();
        let mut row = Row::flat(&crates);
        row.stage.run(row.shover, 200.0);
        assert_near(row.places()[0], gone, 1e-9, "the shover");
    }
}

#[test]
fn a_floating_body_shoves_in_any_direction() {
    let mut stage = Stage::new(60.0, 0.0);
    let ids = [0.0, -30.0, -60.0].map(|y| {
        let id = stage.character(hulls()[0], v(0.0, y));
        let settings = &mut stage.body(id).settings;
        settings.mode = Mode::Floating { min_slide_angle: 0.2 };
        (settings.shove_speed, settings.shovable) = (SHOVE, true);
        id
    });
    (0..30).for_each(|_| _ = stage.go(ids[0], v(0.0, -200.0)));
    let before = stage.feet(ids[0]);
    (0..60).for_each(|_| _ = stage.go(ids[0], v(0.0, -200.0)));
    assert_eq!(ids.map(|id| stage.feet(id) - before), [60.0, 84.0, 108.0].map(|y| v(0.0, -y)));
    assert_eq!(stage.velocity(ids[0]), v(0.0, -200.0));
}

#[test]
fn the_host_is_asked_to_move_a_rigid_body_at_the_end_of_a_row() {
    struct Engine(Vec<RigidShove>);
    impl Host for Engine {
        fn shove_rigid(&mut self, _: &Level, shove: &RigidShove) {
            self.0.push(*shove);
        }
    }
    let mut row = Row::flat(&[(14.0, 0.0)]);
    let rigid = Surface { kind: Kind::Rigid, ..Surface::SOLID };
    let rigid = row.stage.add(rect(22.0, -16.0, 16.0, 16.0), rigid);
    let mut engine = Engine(Vec::new());
    row.stage.body(row.shover).state.velocity = v(200.0, 0.0);
    row.stage.world.act(&mut engine, row.shover, Action::Step, Tick::new(1.0 / 60.0));
    let [shove] = engine.0[..] else { panic!("{:?}", engine.0) };
    assert_eq!((shove.contact.id, shove.ahead), (rigid.to_bits(), DVec2::X));
    assert_near(shove.speed, SHOVE, 1e-9, "the speed");
    assert_near(row.stage.velocity(row.shover).x, SHOVE, 1e-9, "the shover's speed");
}

#[test]
fn random_shoving_leaves_no_overlap_and_replays_from_snapshots() {
    for seed in seeds() {
        let rng = &mut Rng::with_seed(seed);
        let mut stage = Stage::flat(pick(rng, &RATES), pick(rng, &TURNS)).0;
        stage.solid(rect(-140.0, -99.0, 10.0, 99.0));
        stage.solid(rect(170.0, -99.0, 10.0, 99.0));
        stage.solid(polygon(&[(90.0, 0.0), (170.0, -40.0 * rng.f64() - 1.0), (170.0, 0.0)]));
        let places = [-70.0, -50.0, -25.0, 25.0, 45.0, 65.0].map(|x| [(x, 0.0), (x + 3.0, -17.0)]);
        let crates: Vec<_> = places.concat().into_iter().filter(|_| rng.bool()).collect();
        let mut row = Row { crates_first: rng.bool(), ..Row::new(stage, hulls()[0], 0.0, &crates) };
        row.stage.body(row.shover).settings.shove_speed = 20.0 + 300.0 * rng.f64();
        let ids: Vec<_> = [row.shover].into_iter().chain(row.crates.clone()).collect();
        for _ in 0..4 {
            row.run_speed = 500.0 * rng.f64() - 250.0;
            let mut replay = Row { stage: row.stage.clone(), crates: row.crates.clone(), ..row };
            for &id in &ids {
                let state = State::decode(&row.stage.state(id).to_bytes()).unwrap();
                replay.stage.world.character_mut(id).unwrap().restore(state);
                replay.stage.world.start_here(id).unwrap();
            }
            for _ in 0..25 {
                _ = (row.tick(), replay.tick());
                for (index, &id) in ids.iter().enumerate() {
                    assert_eq!(row.stage.state(id), replay.stage.state(id), "seed {seed}");
                    for &other in &ids[index + 1..] {
                        let (half, height) = if index == 0 { (14.0, 24.0) } else { (16.0, 16.0) };
                        let apart = row.stage.feet(other) - row.stage.feet(id);
                        let is_clear = apart.x.abs() > half - 0.01
                            || !(0.01 - height..15.99).contains(&apart.y);
                        assert!(is_clear, "seed {seed}: {apart}");
                    }
                }
            }
        }
    }
}
