//! What must hold on any level. `SUREFOOT_SEEDS=100000` runs more of them than CI does.

mod support;

use std::slice::from_ref;

use support::judge::Figure;
use support::playthrough::{Options, Part, Playthrough, ROOM, Up};
use support::seeds;
use surefoot_core::{Aabb, DVec2, tolerance};

const TICKS: u32 = 400;

/// Overlap up to this is a tight fit, and beyond it a body must report that it is crushed.
const SUNK: f64 = 4.5 * tolerance::TOUCH;

/// These once failed, in ways that few games meet.
const RARE_SEEDS: &[u64] = &[
    462, 586, 648, 698, 706, 741, 2651, 2996, 3164, 3764, 4750, 5636, 6630, 7748, 9259, 10218,
    11494, 12652, 12866, 16714, 18551, 18655,
];

const STILL: Options = Options::STILL;
const ODD: Options = Options::ODD;
const MOVING: Options = Options::MOVING;
const EVERYTHING: Options = Options::EVERYTHING;
const TURNING: [Options; 2] =
    [Options { up: Up::Radial, ..EVERYTHING }, Options { up: Up::Radial, any_shape: true, ..ODD }];

/// Judges a tick, given the position from before it, and whether a drop was under way.
type Rule = fn(&Playthrough, DVec2, bool) -> Option<String>;

/// Plays every seed with each of the options, and judges each tick by all the rules.
fn check(all: &[Options], rules: &[Rule]) {
    let first_fault = |(options, seed): (Options, u64)| {
        let mut game = Playthrough::new(seed, options);
        (0..TICKS).find_map(|_| {
            let before = game.position();
            let (_, dropping) = game.play();
            let (tick, at) = (game.tick, game.position());
            let fault = rules.iter().find_map(|rule| rule(&game, before, dropping))?;
            Some(format!("{options:?}, seed {seed}, tick {tick}, from {before} to {at}: {fault}"))
        })
    };
    let all_seeds = || seeds().chain(RARE_SEEDS.iter().copied());
    let games = all.iter().flat_map(|&one| all_seeds().map(move |seed| (one, seed)));
    let faults: Vec<String> = games.filter_map(first_fault).collect();
    assert!(
        faults.is_empty(),
        "{} seeds failed:\n{}",
        faults.len(),
        faults[..faults.len().min(40)].join("\n")
    );
}

#[test]
fn still_levels_keep_the_rules() {
    check(&STILL.for_all_bodies(), &[sinks_in, crosses_a_solid, stops_in_the_air]);
}

#[test]
fn still_levels_keep_the_rules_under_odd_habits() {
    check(&ODD.for_all_bodies(), &[sinks_in, is_crushed, stops_in_the_air]);
}

#[test]
fn moving_levels_keep_the_rules() {
    check(&MOVING.for_all_bodies(), &[sinks_in, falls_through_a_one_way]);
}

#[test]
fn moving_levels_keep_the_rules_under_odd_habits() {
    check(&EVERYTHING.for_all_bodies(), &[sinks_in, leaves_the_room, floats]);
}

/// The bounds of the body's figures at `position`.
fn bounds(game: &Playthrough, position: DVec2) -> Aabb {
    game.body_at(position).iter().map(Figure::bounds).fold(Aabb::EMPTY, Aabb::union)
}

/// Its walls have no thickness.
fn leaves_the_room(game: &Playthrough, _: DVec2, _: bool) -> Option<String> {
    let bounds = bounds(game, game.position());
    let reach = bounds.min.abs().max(bounds.max.abs());
    let sane = reach.cmple(DVec2::splat(ROOM + SUNK)).all() && game.body.state.velocity.is_finite();
    (!sane).then(|| "left the room".into())
}

/// A body on the floor touches something, or did in this step.
fn floats(game: &Playthrough, _: DVec2, _: bool) -> Option<String> {
    let state = &game.body.state;
    let touches = |shift: DVec2| {
        let body = game.whole_body_at(game.position() + game.tilt.matrix2.transpose() * shift);
        let distance = |part| game.figure(part, game.tick).distance_to_any(&body);
        game.parts_near(&body).any(|part| distance(part) < 1e-6 + tolerance::TOUCH)
    };
    // A fall that was stopped keeps its floor for the step, even past the edge.
    let landing =
        game.outcome.floor.filter(|_| game.asked.dot(game.body.settings.up_vector()) < 0.0);
    let landed = landing.is_some_and(|floor| touches(floor.travel - state.last_motion()));
    (state.is_on_floor() && !touches(DVec2::ZERO) && !landed).then(|| "floats".into())
}

fn sunk_into(game: &Playthrough, chosen: impl Fn(&Part) -> bool) -> Option<String> {
    let body = game.body_at(game.position());
    game.parts_near(&body).filter(|part| !part.one_way && chosen(part)).find_map(|part| {
        let solid = game.figure(part, game.tick);
        let depth = -solid.distance_to_any(&body);
        (depth > SUNK).then(|| format!("{depth} px inside {solid:?}"))
    })
}

/// A body is never inside a still solid, and inside a moving one only while it is crushed.
fn sinks_in(game: &Playthrough, _: DVec2, _: bool) -> Option<String> {
    sunk_into(game, |part| part.path.is_none() || !game.body.state.is_crushed())
}

fn is_crushed(game: &Playthrough, _: DVec2, _: bool) -> Option<String> {
    game.body.state.is_crushed().then(|| "crushed".into())
}

/// A body can turn where there is no room for that, and then it says that it is crushed.
#[test]
fn a_body_that_turns_stays_out_of_solids_and_on_its_floor() {
    let rule: Rule = |game, before, dropping| {
        let is_outside = |at| bounds(game, at).center().abs().max_element() > ROOM;
        let is_gone = |figure: &Figure| figure.bounds().center().abs().max_element() > ROOM;
        if game.body_at(game.position()).iter().all(is_gone) {
            return Some("turned out of the room".into());
        }
        // The script has turned a limb far through the wall, which was no move of the solver's.
        if is_outside(before) {
            return None;
        }
        if game.body.state.is_crushed() {
            return is_outside(game.position()).then(|| "left the room".into());
        }
        [sinks_in, leaves_the_room, floats].iter().find_map(|rule| rule(game, before, dropping))
    };
    check(&TURNING, &[rule]);
}

/// Rounding can tip an exact tie the other way, after which two games have nothing in common.
#[test]
fn a_tilted_game_plays_as_the_upright_one() {
    for options in [EVERYTHING, Options { any_shape: true, ..EVERYTHING }] {
        let parts_from_upright = |&seed: &u64| {
            let mut games =
                [Up::Axis, Up::Tilted].map(|up| Playthrough::new(seed, Options { up, ..options }));
            (0..TICKS).any(|_| {
                let [upright, tilted] = games.each_mut().map(|game| {
                    game.play();
                    (game.position(), game.body.state.is_on_floor())
                });
                upright.0.distance(tilted.0) > 0.01 || upright.1 != tilted.1
            })
        };
        let parted: Vec<u64> = seeds().filter(parts_from_upright).collect();
        assert!(parted.len() <= seeds().count() / 20, "{options:?}: seeds {parted:?}");
    }
}

/// A short step cannot have gone round, so its straight path must not lead through anything.
fn crosses_a_solid(game: &Playthrough, before: DVec2, _: bool) -> Option<String> {
    // The largest circle about the middle of the first figure, which may be one of several.
    let first = &game.figures[0];
    let middle = first.points.iter().sum::<DVec2>() / first.points.len() as f64;
    let radius = -first.distance(&Figure { points: vec![middle], radius: 0.0 });
    let [from, to] = [before, game.position()].map(|at| at + middle);
    let path = Figure { points: vec![from, to], radius: 0.0 };
    let short = from.distance(to) < 2.5 * radius;
    let crossed = game
        .parts_near(from_ref(&path))
        .find(|part| !part.one_way && part.figure.distance_to_any(from_ref(&path)) <= 0.0);
    crossed.filter(|_| short).map(|part| format!("through {:?}", part.figure))
}

/// A body only goes down through a one-way top by dropping.
fn falls_through_a_one_way(game: &Playthrough, before: DVec2, dropping: bool) -> Option<String> {
    let (after, figures) = (game.position(), game.whole_body_at(DVec2::ZERO));
    let lowest = figures.iter().max_by(|a, b| a.bounds().max.y.total_cmp(&b.bounds().max.y))?;
    let feet = lowest.bounds().max.y;
    let sole = lowest.points.iter().filter(|at| at.y + lowest.radius > feet - 1e-9);
    let Aabb { min: heel, max: toe } = sole.copied().fold(Aabb::EMPTY, Aabb::including);
    let is_level = |part: &&Part| part.one_way && part.figure.points.len() == 4;
    let swept = [before, after].map(|at| Figure { points: vec![at + heel, at + toe], ..*lowest });
    game.parts_near(&swept).filter(is_level).filter(|_| !dropping).find_map(|part| {
        let [was, is] = [game.tick - 1, game.tick].map(|tick| game.figure(part, tick).points);
        let over = |top: &[DVec2], at: DVec2| {
            top[0].x + 0.1 < at.x + toe.x && at.x + heel.x < top[1].x - 0.1
        };
        let level = was[0].y == was[1].y && is[0].y == is[1].y;
        let passed = before.y + feet <= was[0].y
            && after.y + feet > is[0].y + game.body.settings.assists.one_way_tolerance;
        // One-ways never crush: a rising one passes a body that something holds down, and a
        // moving solid presses a body through any.
        let pinned = is[0].y < was[0].y || game.body.state.is_crushed();
        let lifted = |at: DVec2| game.body_at(DVec2::new(at.x, is[0].y - feet));
        let holds_down = |solid: &Part, at: DVec2| {
            !solid.one_way && game.figure(solid, game.tick).distance_to_any(&lifted(at)) <= 1.0
        };
        let is_free_of = |solid: &Part| match solid.path {
            Some(_) => {
                !holds_down(solid, before)
                    && !holds_down(solid, after)
                    && !runs_into(game, solid, &lifted(before))
            }
            None => !(pinned && holds_down(solid, after)),
        };
        (level
            && passed
            && over(&was, before)
            && over(&is, after)
            && game.parts.iter().all(is_free_of))
        .then(|| format!("through {is:?}"))
    })
}

/// A fast solid can strike a body and be clear of it again by the end of the tick.
fn runs_into(game: &Playthrough, solid: &Part, body: &[Figure]) -> bool {
    let [was, is] = [game.tick - 1, game.tick].map(|tick| game.figure(solid, tick));
    let on_the_way = |eighths: u8| {
        let ends = was.points.iter().zip(&is.points);
        Figure { points: ends.map(|(a, b)| a.lerp(*b, f64::from(eighths) / 8.0)).collect(), ..is }
    };
    !solid.one_way && (1..8).map(on_the_way).any(|figure| figure.distance_to_any(body) < 0.0)
}

/// Whatever stops a fall is a floor.
fn stops_in_the_air(game: &Playthrough, _: DVec2, _: bool) -> Option<String> {
    let (state, up) = (&game.body.state, game.body.settings.up_vector());
    let stopped = game.asked.dot(up) < -1.0 && state.velocity.dot(up) > -1e-6;
    (stopped && !state.is_on_floor()).then(|| "stopped in the air".into())
}

#[test]
fn the_random_games_reach_every_kind_of_event() {
    let mut seen = [0; 5];
    for seed in 0..160 {
        let mut game = Playthrough::new(seed, MOVING);
        for _ in 0..TICKS {
            let (outcome, dropping) = game.play();
            let events = outcome.events;
            let riding = game.body.state.platform_velocity() != DVec2::ZERO;
            let kinds = [
                events.floor_entered.is_some(),
                events.ceiling_entered,
                events.crushed.is_some(),
                dropping,
                riding,
            ];
            seen.iter_mut().zip(kinds).for_each(|(count, kind)| *count += u32::from(kind));
        }
    }
    assert!(seen.iter().all(|&count| count >= 5), "{seen:?}");
}
