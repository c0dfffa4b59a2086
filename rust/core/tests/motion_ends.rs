//! Which of a platform's motion a body takes. Bodies are 12 px wide, and placed by their feet.

mod support;

use support::{GRAVITY, TICK, box_at, rect, v};
use surefoot_core::level::Shape;
use surefoot_core::world::{Character, Host, NodePosition, World};
use surefoot_core::{Action, ColliderId, Convex, DAffine2, DVec2, State, Surface, Tick, Vec2};

struct Game {
    world: World,
    platform: ColliderId,
}

impl Game {
    fn new(shape: Convex, surface: Surface) -> Self {
        let mut world = World::default();
        let platform = world.level.add_platform(shape, surface, DAffine2::IDENTITY).unwrap();
        world.end_tick();
        Self { world, platform }
    }

    fn with_deck(surface: Surface) -> Self {
        Self::new(rect(-100.0, 0.0, 200.0, 8.0), surface)
    }

    fn add(&mut self, x: f64, y: f64) -> ColliderId {
        self.world.add(Character::new(box_at(x, y), 1), 2).unwrap()
    }

    fn add_standing(&mut self, x: f64) -> ColliderId {
        let id = self.add(x, 0.0);
        assert!(self.step(id).is_on_floor());
        id
    }

    fn shift(&mut self, x: f64, y: f64) {
        self.world.level.move_platform(self.platform, DAffine2::from_translation(v(x, y))).unwrap();
    }

    fn state(&mut self, id: ColliderId) -> &mut State {
        &mut self.world.character_mut(id).unwrap().body.state
    }

    fn step(&mut self, id: ColliderId) -> State {
        self.state(id).velocity.y += GRAVITY * TICK;
        assert_eq!(self.world.act(&mut (), id, Action::Step, Tick::new(TICK)).error, None);
        self.world.end_tick();
        *self.state(id)
    }
}

#[test]
fn a_body_that_is_put_where_a_lift_just_was_stands_on_it() {
    for surface in [Surface::SOLID, Surface::ONE_WAY] {
        for (rise, is_new) in [(-6.0, true), (6.0, true), (-6.0, false), (6.0, false)] {
            let mut game = Game::with_deck(surface);
            let old = game.add(900.0, 0.0);
            game.step(old);
            game.state(old).place(DVec2::ZERO);
            game.shift(0.0, rise);
            let id = if is_new { game.add(0.0, 0.0) } else { old };
            let state = game.step(id);
            assert_eq!((state.position, state.is_on_floor()), (v(0.0, rise), true));
        }
    }
}

#[test]
fn a_lift_that_passed_long_ago_or_has_yet_to_come_is_not_boarded() {
    for (rise, feet) in [(-4.0, 5.0), (-4.0, -10.0), (4.0, -6.0)] {
        let mut game = Game::with_deck(Surface::ONE_WAY);
        game.shift(0.0, rise);
        let id = game.add(0.0, feet);
        assert!((game.step(id).position.y - feet - GRAVITY * TICK * TICK).abs() < 1e-6);
    }
}

#[test]
fn the_approach_of_a_new_platform_is_boarded_but_moves_nobody() {
    let mut game = Game::with_deck(Surface::ONE_WAY);
    let rider = game.add_standing(0.0);
    let earlier = DAffine2::from_translation(v(-5.0, 5.0));
    game.world.level.note_approach(game.platform, earlier).unwrap();
    let newcomer = game.add(50.0, 5.0);
    assert_eq!(game.step(newcomer).position, v(50.0, 0.0));
    assert_eq!(game.step(rider).position, DVec2::ZERO);
}

#[test]
fn the_leap_of_a_platform_that_has_just_arrived_is_no_travel() {
    for (way, end) in [(50.0, 0.0), (5.0, 5.0)] {
        let mut game = Game::with_deck(Surface::SOLID);
        let id = game.add_standing(0.0);
        game.shift(way, 0.0);
        game.world.level.arrive(game.platform).unwrap();
        assert_eq!(game.step(id).position.x, end);
    }
}

#[test]
fn a_paused_body_takes_nothing_from_that_time() {
    struct Paused;
    impl Host for Paused {
        fn is_paused(&self, _: ColliderId) -> bool {
            true
        }
    }
    let mut game = Game::with_deck(Surface::SOLID);
    let id = game.add_standing(0.0);
    game.shift(20.0, 0.0);
    game.world.carry_all(&mut Paused, Tick::new(TICK)).unwrap();
    game.shift(23.0, 0.0);
    assert_eq!(game.step(id).position.x, 3.0);
}

#[test]
fn a_shape_that_moves_in_its_collider_carries_only_its_own_riders() {
    let mut game = Game::with_deck(Surface::SOLID);
    let shapes = |shift: DVec2| {
        let moved = Shape::solid(rect(0.0, 0.0, 100.0, 8.0));
        let moved = Shape { transform: DAffine2::from_translation(shift), ..moved };
        vec![Shape::solid(rect(-100.0, 0.0, 90.0, 8.0)), moved]
    };
    game.world.level.set_shapes(game.platform, shapes(DVec2::ZERO)).unwrap();
    let ids = [-50.0, 50.0].map(|x| game.add_standing(x));
    game.world.level.set_shapes(game.platform, shapes(v(3.0, 20.0))).unwrap();
    game.shift(1.0, 0.0);
    assert_eq!(ids.map(|id| game.step(id).position), [v(-49.0, 0.0), v(54.0, 20.0)]);
}

#[test]
fn a_platform_on_its_own_clock_keeps_its_velocity_between_moves() {
    let mut game = Game::with_deck(Surface::SOLID);
    let id = game.add_standing(0.0);
    game.world.level.set_clock(game.platform, Some(0.025)).unwrap();
    game.shift(3.0, 0.0);
    for _ in 0..4 {
        assert_eq!(game.step(id).platform_velocity(), v(120.0, 0.0));
    }
    game.world.level.set_clock(game.platform, None).unwrap();
    assert_eq!(game.step(id).platform_velocity(), DVec2::ZERO);
}

#[test]
fn a_platform_that_frames_move_keeps_its_velocity_until_a_frame_does_not() {
    let mut game = Game::with_deck(Surface::SOLID);
    let id = game.add_standing(0.0);
    for (way, ticks, speed) in [(1.0, 3, 100.0), (1.0, 1, 0.0)] {
        let (platform, pose) = (game.platform, DAffine2::from_translation(v(way, 0.0)));
        game.world.level.move_in_frame(|level| level.move_platform(platform, pose).unwrap());
        for id in game.world.take_disturbed() {
            let frame = Tick { other_clock: true, ..Tick::new(0.01) };
            let carried = game.world.follow_late(&mut (), id, frame).events.carried;
            assert_eq!(carried, Some(DVec2::X));
        }
        (0..ticks).for_each(|_| assert_eq!(game.step(id).platform_velocity().x, speed));
    }
}

#[test]
fn a_parent_s_move_is_a_write_unless_it_takes_the_floor_along() {
    let at = |x: f32| NodePosition { global: Vec2::X * x, local: Vec2::ZERO };
    for (way, takes_floor, end) in [
        (5.0, Some(true), 5.0),
        (5.0, Some(false), 10.0),
        (900.0, Some(false), 900.0),
        (900.0, None, 900.0),
    ] {
        let mut game = Game::with_deck(Surface::SOLID);
        let id = game.add_standing(0.0);
        game.shift(5.0, 0.0);
        let character = game.world.character_mut(id).unwrap();
        character.confirm_written(at(0.0));
        character.see_parent(at(way), || takes_floor);
        character.see_node(at(way));
        assert_eq!(game.step(id).position.x, end);
    }
}
