//! Bad input gives an error that names it, and changes nothing.

#[path = "bad_input/hostile_numbers.rs"]
mod hostile_numbers;
mod support;

use support::{TICK, box_at, hulls, rect, v};
use surefoot_core::level::{Behavior, Shape};
use surefoot_core::motor::{self, Actor, Input, Motor, Profile, arcs};
use surefoot_core::mover::{Mode, Route, Timing};
use surefoot_core::query::{Query, Scratch};
use surefoot_core::world::{Character, World};
use surefoot_core::{
    Aabb, Action, Assists, Body, ColliderId, Convex, DAffine2, DVec2, Error, FloorAngle, Hull,
    JumpWindows, Level, Scene, Settings, State, Surface, Tick, limits,
};

const NAN: f64 = f64::NAN;
const BAD_TIME_STEPS: [f64; 5] = [NAN, f64::INFINITY, f64::NEG_INFINITY, -TICK, 61.0];

/// The name in an [`Error::Value`].
#[track_caller]
fn refused<T: std::fmt::Debug>(result: Result<T, Error>) -> &'static str {
    match result {
        Err(Error::Value { name, .. }) => name,
        other => panic!("got {other:?}"),
    }
}

fn floor() -> (Level, ColliderId) {
    let mut level = Level::default();
    let id = level.add(rect(-100.0, 0.0, 200.0, 16.0), Surface::SOLID).unwrap();
    (level, id)
}

/// The error of a step, which must leave the body as it was.
#[track_caller]
fn step_error(mut body: Body, delta: f64) -> Error {
    let before = format!("{body:?}");
    let error = floor().0.step(&mut body, delta).error.expect("the step was taken");
    assert_eq!(format!("{body:?}"), before);
    error
}

#[test]
fn a_bad_time_step_is_refused_everywhere() {
    let mut world = World::default();
    let id = world.add(Character::new(box_at(0.0, 0.0), 1), 1).unwrap();
    let (mut body, profile) = (box_at(0.0, 0.0), Profile::default());
    for delta in BAD_TIME_STEPS {
        let (tick, settings) = (Tick::new(delta), Settings::default());
        let errors = [
            Some(step_error(body, delta)),
            body.step(&mut Scene::default(), tick).error,
            world.act(&mut (), id, Action::Step, tick).error,
            world.follow_late(&mut (), id, tick).error,
            world.carry_all(&mut (), tick).err(),
            world.dry_run(&mut (), id, &mut body, Action::Step, delta).error,
            world.find_floor(&mut (), id, delta).err(),
            world.fits(&mut (), id, &hulls()[0].into(), delta).err(),
            world.look_ahead(&mut (), id, delta).err(),
            Motor::default()
                .steer(&profile, &Input::default(), &settings, &mut body.state, delta)
                .error,
            arcs::trace(&body, &profile, delta, &mut |_, _, _| ()).err(),
            JumpWindows::default().advance(&settings.assists, delta, true, 0.0, 0.0).err(),
        ];
        for (index, error) in errors.into_iter().enumerate() {
            assert!(matches!(error, Some(Error::TimeStep(_))), "call {index}, {delta}: {error:?}");
        }
    }
}

#[test]
fn a_fixed_shape_cannot_be_moved() {
    let (level, id) = floor();
    let mut world = World::default();
    world.level = level;
    let pose = DAffine2::from_translation(v(0.0, 50.0));
    assert_eq!(world.level.move_platform(id, pose), Err(Error::NotAPlatform));
    assert_eq!(world.level.place_platform(id, pose), Err(Error::NotAPlatform));
    let character = Box::new(Character::new(box_at(0.0, 0.0), 1));
    assert_eq!(world.attach(id, character), Err(Error::NotAPlatform));
    assert_eq!(world.level.get(id).unwrap().pose(), &DAffine2::IDENTITY);
}

#[test]
fn an_id_that_names_nothing_is_refused() {
    let mut world = World::default();
    let removed = world.add(Character::new(box_at(0.0, 0.0), 1), 1).unwrap();
    world.remove(removed).unwrap();
    world.add(Character::new(box_at(0.0, 0.0), 1), 1).unwrap();
    for id in [removed, ColliderId::from_bits(0), ColliderId::from_bits(u64::MAX)] {
        let errors = [
            world.level.move_platform(id, DAffine2::IDENTITY).err(),
            world.level.set_layers(id, 1).err(),
            world.level.set_shapes(id, Vec::new()).err(),
            world.level.set_behavior(id, Behavior::default()).err(),
            world.level.remove(id).err(),
            world.act(&mut (), id, Action::Step, Tick::new(TICK)).error,
            world.start_here(id).err(),
            world.remove(id).err(),
        ];
        assert_eq!(errors, [Some(Error::UnknownId); 8]);
    }
}

#[test]
fn a_body_with_a_bad_number_stays_put() {
    let changed = |change: &dyn Fn(&mut Body)| {
        let mut body = box_at(0.0, 0.0);
        change(&mut body);
        step_error(body, TICK)
    };
    assert!(matches!(changed(&|body| body.state.velocity.x = NAN), Error::Velocity(_)));
    assert!(matches!(changed(&|body| body.state.position.y = 2e7), Error::Position(_)));
    assert!(matches!(changed(&|body| body.state.place(DVec2::NAN)), Error::Position(_)));

    type Length = fn(&mut Settings) -> &mut f64;
    let lengths: [(_, Length); 5] = [
        ("snap_length", |settings| &mut settings.snap_length),
        ("ledge_tolerance", |settings| &mut settings.ledge_tolerance),
        ("corner_correction", |settings| &mut settings.corner_correction),
        ("step_height", |settings| &mut settings.step_height),
        ("one_way_tolerance", |settings| &mut settings.assists.one_way_tolerance),
    ];
    for (name, length) in lengths {
        for value in [NAN, -1.0, 2.0 * limits::COORDINATE] {
            assert_eq!(refused::<()>(Err(changed(&|b| *length(&mut b.settings) = value))), name);
        }
    }
}

#[test]
fn a_hull_from_bad_numbers_is_refused_where_it_is_used() {
    let (level, scratch) = (floor().0, &mut Scratch::default());
    let sizes = [(NAN, 0.0), (-8.0, 0.0), (1e300, 0.0), (8.0, NAN), (8.0, -1.0)];
    for hull in sizes.map(|(width, radius)| Hull::standing(v(width, 8.0), radius)) {
        let (body, query) = (Body::new(hull, DVec2::ZERO), Query::new(&level));
        for name in [
            refused::<()>(Err(step_error(body, TICK))),
            refused(query.sweep(&hull, DVec2::ZERO, DVec2::ONE, scratch)),
            refused(query.overlaps(&hull, DVec2::ZERO, scratch)),
            refused(World::default().add(Character::new(body, 1), 1)),
        ] {
            assert!(name.starts_with("a hull's"), "{name}");
        }
    }
}

#[test]
fn a_level_takes_no_bad_shape_pose_or_surface() {
    let (mut level, mut scene, still) = (Level::default(), Scene::default(), DAffine2::IDENTITY);
    let square = rect(0.0, 0.0, 8.0, 8.0);
    let platform = level.add_platform(square.clone(), Surface::SOLID, still).unwrap();
    for bad in [NAN, f64::INFINITY, 1e300] {
        assert_eq!(Convex::new(&[DVec2::ZERO, v(bad, 0.0)], 0.0), None);
        assert_eq!(Convex::new(&[DVec2::ZERO], bad), None);
        assert_eq!(Convex::half_plane(v(bad, 0.0), DVec2::Y), None);

        let (shape, pose) = (rect(0.0, 0.0, bad, 8.0), DAffine2::from_translation(v(bad, 0.0)));
        let belt = Surface { conveyor: v(bad, 0.0), ..Surface::SOLID };
        assert_eq!(refused(level.add(shape.clone(), Surface::SOLID)), "a shape's corner");
        assert_eq!(refused(level.add(square.clone(), belt)), "a conveyor");
        assert_eq!(refused(level.move_platform(platform, pose)), "a pose");
        let shapes = vec![Shape { transform: pose, ..Shape::solid(square.clone()) }];
        assert_eq!(refused(level.set_shapes(platform, shapes)), "a shape's transform");
        assert_eq!(refused(scene.add(&shape, &still, &still, &Surface::SOLID)), "a shape's corner");
        assert_eq!(refused(scene.add(&square, &still, &pose, &Surface::SOLID)), "a pose");
    }
    assert_eq!((Convex::new(&[], 0.0), Convex::new(&[DVec2::ZERO], -1.0)), (None, None));

    let mut found = Vec::new();
    let around = |half| Aabb::around(DVec2::ZERO, DVec2::splat(half));
    assert_eq!(refused(level.for_each_in(around(NAN), 1, |_| ())), "a region's corner");
    level.for_each_in(around(f64::INFINITY), 1, |id| found.push(id)).unwrap();
    assert_eq!((found, scene.len()), (vec![platform], 0));
    assert_eq!(level.get(platform).unwrap().bounds(), square.bounds());
}

#[test]
fn floor_angles_and_jump_windows_refuse_bad_numbers() {
    for bad in [NAN, -1.0, f64::INFINITY] {
        assert_eq!(refused(FloorAngle::new(bad)), "the floor angle");
        let assists = Assists { coyote_window: bad, ..Assists::default() };
        let advanced = JumpWindows::default().advance(&assists, TICK, true, 0.0, 0.0);
        assert_eq!(refused(advanced), "coyote_window");
    }
    let advanced = JumpWindows::default().advance(&Assists::default(), TICK, false, NAN, 0.0);
    assert_eq!(refused(advanced), "an upward speed");
}

#[test]
fn a_refused_motor_tick_does_not_touch_its_actor() {
    struct Untouched;
    impl Actor for Untouched {
        fn lend<T>(&mut self, _: impl FnOnce(&mut Motor, &Settings, &mut State) -> T) -> Option<T> {
            panic!("lent")
        }
        fn look(&mut self, _: surefoot_core::Look) {
            panic!("looked")
        }
        fn drop_through(&mut self) {
            panic!("dropped")
        }
        fn step(&mut self, _: f64) {
            panic!("stepped")
        }
    }
    let error = |profile, input, delta| {
        let report = motor::tick(&mut Untouched, &profile, &input, delta).unwrap();
        report.moves.error.map_or(Ok(()), Err)
    };
    let (profile, input) = (Profile::default(), Input::default());
    assert_eq!(error(profile, input, -1.0), Err(Error::TimeStep(-1.0)));
    assert_eq!(refused(error(profile, Input { run: NAN, ..input }, TICK)), "run");
    let weightless = Profile { jump_height: 0.0, ..profile };
    assert_eq!(refused(error(weightless, input, TICK)), "jump_height");
}

#[test]
fn launches_and_arcs_refuse_bad_numbers() {
    let Body { settings, mut state, .. } = box_at(0.0, 0.0);
    let mut launch =
        |velocity, lock| Motor::default().launch(velocity, lock, &settings, &mut state);
    assert!(matches!(launch(DVec2::NAN, 0.0), Err(Error::Velocity(_))));
    assert_eq!(refused(launch(DVec2::ONE, -1.0)), "control_lock");

    let trace = |body, profile, delta| arcs::trace(&body, &profile, delta, &mut |_, _, _| ());
    let (body, profile) = (box_at(0.0, 0.0), Profile::default());
    assert_eq!(refused(trace(body, profile, 0.0)), "an arc's time step");
    assert_eq!(refused(trace(body, Profile { run_speed: NAN, ..profile }, TICK)), "run_speed");
    assert!(matches!(trace(box_at(NAN, 0.0), profile, TICK), Err(Error::Position(_))));
}

#[test]
fn a_route_refuses_bad_points_timings_and_times() {
    let good = Timing::default();
    for build in [Route::through, Route::along] {
        assert_eq!(build(&[], Mode::Loop), Err(Error::NoPoints));
        for bad in [NAN, 1e300] {
            assert_eq!(refused(build(&[DVec2::ZERO, v(bad, 0.0)], Mode::Loop)), "a route's point");
        }
        let route = build(&[DVec2::ZERO, DVec2::X], Mode::Loop).unwrap();
        assert_eq!(refused(route.position_at(&good, NAN)), "the time");
        for (name, bad) in [
            ("speed", Timing { speed: 0.0, ..good }),
            ("wait_time", Timing { wait_time: -1.0, ..good }),
            ("easing", Timing { easing: NAN, ..good }),
            ("a route's period", Timing { speed: 1e-310, ..good }),
        ] {
            assert_eq!(refused(route.period(&bad)), name);
            assert_eq!(refused(route.position_at(&bad, 1.0)), name);
            assert_eq!(refused(route.retime(&good, &bad, 1.0)), name);
            assert_eq!(refused(route.retime(&bad, &good, 1.0)), name);
        }
    }
    assert_eq!(Route::default().position_at(&good, 0.0), Err(Error::NoPoints));
}

#[test]
fn a_push_too_long_for_a_usize_to_count_is_not_skipped() {
    // The first is too long for 32 bits, and the second for 64.
    for travel in [1e10, 1e20] {
        let (mut level, mut body) = (Level::default(), box_at(0.0, 0.0));
        body.settings.max_carry_speed = 1e30;
        let wall = rect(-2.0 * travel, -2.0 * travel, 2.0 * travel, 4.0 * travel);
        let at = |x| DAffine2::from_translation(v(x, 0.0));
        let id = level.add_platform(wall, Surface::SOLID, at(-50.0)).unwrap();
        assert_eq!(level.step(&mut body, TICK).error, None);
        level.end_tick();
        level.move_platform(id, at(travel)).unwrap();
        let outcome = level.step(&mut body, TICK);
        assert!(outcome.error.is_some() || body.state.position.x > 0.0, "{travel}: {outcome:?}");
    }
}
