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
const RARE_SEEDS: [u64; 4] = [4750, 6630, 7748, 16714];

const STILL: Options = Options::STILL;
const ODD: Options = Options::ODD;
const MOVING: Options = Options::MOVING;
const EVERYTHING: Options = Options::EVERYTHING;
const TURNING: [Options; 2] =
    [Options { up: Up::Radial, ..EVERYTHING }, Options { up: Up::Radial, any_shape: true, ..ODD }];

/// Plays every seed with every kind of body that keeps its direction.
fn check(options: Options, fault: impl Fn(&Playthrough, DVec2, bool) -> Option<String>) {
    check_each(&options.for_all_bodies(), fault);
}

/// Calls `fault` after each tick with the position from before it.
fn check_each(all: &[Options], fault: impl Fn(&Playthrough, DVec2, bool) -> Option<String>) {
    let first_fault = |(options, seed): (Options, u64)| {
        let mut game = Playthrough::new(seed, options);
        (0..TICKS).find_map(|_| {
            let before = game.position();
            let (_, dropping) = game.play();
            let (tick, at) = (game.tick, game.position());
            let fault = fault(&game, before, dropping)?;
            Some(format!("{options:?}, seed {seed}, tick {tick}, from {before} to {at}: {fault}"))
        })
    };
    let games = all.iter().flat_map(|&one| seeds().chain(RARE_SEEDS).map(move |seed| (one, seed)));
    let faults: Vec<String> = games.filter_map(first_fault).collect();
    assert!(
        faults.is_empty(),
        "{} seeds failed:\n{}",
        faults.len(),
        faults[..faults.len().min(8)].join("\n")
    );
}

/// The bounds of the body's figures at `position`.
fn bounds(game: &Playthrough, position: DVec2) -> Aabb {
    game.body_at(position).iter().map(Figure::bounds).fold(Aabb::EMPTY, Aabb::union)
}

fn left_the_room(game: &Playthrough) -> Option<String> {
    let bounds = bounds(game, game.position());
    let reach = bounds.min.abs().max(bounds.max.abs());
    let sane = reach.cmple(DVec2::splat(ROOM + SUNK)).all() && game.body.state.velocity.is_finite();
    (!sane).then(|| "left the room".into())
}

fn floats(game: &Playthrough) -> Option<String> {
    let state = &game.body.state;
    let touches = |shift: DVec2| {
        let body = game.whole_body_at(game.position() + game.tilt.matrix2.transpose() * shift);
        let distance = |part| game.figure(part, game.tick).distance_to_any(&body);
        game.parts.iter().any(|part| distance(part) < 1e-6 + tolerance::TOUCH)
    };
    // A fall that was stopped keeps its floor for the step, even past the edge.
    let landing =
        game.outcome.floor.filter(|_| game.asked.dot(game.body.settings.up_vector()) < 0.0);
    let landed = landing.is_some_and(|floor| touches(floor.travel - state.last_motion()));
    (state.is_on_floor() && !touches(DVec2::ZERO) && !landed).then(|| "floats".into())
}

fn sunk_into(game: &Playthrough, chosen: impl Fn(&Part) -> bool) -> Option<String> {
    let body = game.body_at(game.position());
    game.parts.iter().filter(|part| !part.one_way && chosen(part)).find_map(|part| {
        let solid = game.figure(part, game.tick);
        let depth = -solid.distance_to_any(&body);
        (depth > SUNK).then(|| format!("{depth} px inside {solid:?}"))
    })
}

#[test]
fn a_body_is_never_inside_a_still_solid() {
    for options in [STILL, ODD, EVERYTHING] {
        check(options, |game, _, _| sunk_into(game, |part| part.path.is_none()));
    }
}

#[test]
fn a_body_is_only_inside_a_moving_solid_while_it_is_crushed() {
    for options in [MOVING, EVERYTHING] {
        check(options, |game, _, _| sunk_into(game, |_| !game.body.state.is_crushed()));
    }
}

#[test]
fn nothing_crushes_a_body_in_a_still_level() {
    check(ODD, |game, _, _| game.body.state.is_crushed().then(|| "crushed".into()));
}

#[test]
fn a_body_stays_finite_and_never_passes_a_wall_with_no_thickness() {
    check(EVERYTHING, |game, _, _| left_the_room(game));
}

/// A body can turn where there is no room for that, and then it says that it is crushed.
#[test]
fn a_body_that_turns_stays_out_of_solids_and_on_its_floor() {
    check_each(&TURNING, |game, before, _| {
        let is_outside = |at| bounds(game, at).center().abs().max_element() > ROOM;
        // The script has turned a jammed body through the wall, which was no move of the solver's.
        if is_outside(before) {
            return None;
        }
        if game.body.state.is_crushed() {
            return is_outside(game.position()).then(|| "left the room".into());
        }
        sunk_into(game, |_| true).or_else(|| left_the_room(game)).or_else(|| floats(game))
    });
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
#[test]
fn a_short_step_never_crosses_a_solid() {
    check(STILL, |game, before, _| {
        // The largest circle about the middle of the first figure, which may be one of several.
        let first = &game.figures[0];
        let middle = first.points.iter().sum::<DVec2>() / first.points.len() as f64;
        let radius = -first.distance(&Figure { points: vec![middle], radius: 0.0 });
        let [from, to] = [before, game.position()].map(|at| at + middle);
        let path = Figure { points: vec![from, to], radius: 0.0 };
        let short = from.distance(to) < 2.5 * radius;
        let crossed = game
            .parts
            .iter()
            .find(|part| !part.one_way && part.figure.distance_to_any(from_ref(&path)) <= 0.0);
        crossed.filter(|_| short).map(|part| format!("through {:?}", part.figure))
    });
}

#[test]
fn a_body_only_goes_down_through_a_one_way_top_by_dropping() {
    check(MOVING, |game, before, dropping| {
        let (after, figures) = (game.position(), game.whole_body_at(DVec2::ZERO));
        let lowest = figures.iter().max_by(|a, b| a.bounds().max.y.total_cmp(&b.bounds().max.y))?;
        let feet = lowest.bounds().max.y;
        let sole = lowest.points.iter().filter(|at| at.y + lowest.radius > feet - 1e-9);
        let Aabb { min: heel, max: toe } = sole.copied().fold(Aabb::EMPTY, Aabb::including);
        let is_level = |part: &&Part| part.one_way && part.figure.points.len() == 4;
        game.parts.iter().filter(is_level).filter(|_| !dropping).find_map(|part| {
            let [was, is] = [game.tick - 1, game.tick].map(|tick| game.figure(part, tick).points);
            let over = |top: &[DVec2], at: DVec2| {
                top[0].x + 0.1 < at.x + toe.x && at.x + heel.x < top[1].x - 0.1
            };
            let level = was[0].y == was[1].y && is[0].y == is[1].y;
            let passed = before.y + feet <= was[0].y
                && after.y + feet > is[0].y + game.body.settings.assists.one_way_tolerance;
            // A rising platform does pass a body that something holds down.
            let pinned = is[0].y < was[0].y || game.body.state.is_crushed();
            let headroom = |solid: &Part| {
                let lifted = game.body_at(DVec2::new(after.x, is[0].y - feet));
                solid.one_way || game.figure(solid, game.tick).distance_to_any(&lifted) > 1.0
            };
            let free = !pinned || game.parts.iter().all(headroom);
            (level && free && passed && over(&was, before) && over(&is, after))
                .then(|| format!("through {is:?}"))
        })
    });
}

#[test]
fn a_body_on_the_floor_touches_something_or_did_in_this_step() {
    check(EVERYTHING, |game, _, _| floats(game));
}

#[test]
fn whatever_stops_a_fall_is_a_floor() {
    for options in [STILL, ODD] {
        check(options, |game, _, _| {
            let (state, up) = (&game.body.state, game.body.settings.up_vector());
            let stopped = game.asked.dot(up) < -1.0 && state.velocity.dot(up) > -1e-6;
            (stopped && !state.is_on_floor()).then(|| "stopped in the air".into())
        });
    }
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
