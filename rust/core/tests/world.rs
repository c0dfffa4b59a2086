//! Characters that meet each other. Each is 12 px wide and 24 px high, and placed by its feet.

mod support;

use support::{GRAVITY, TICK, box_at, hulls, rect, rotation, v};
use surefoot_core::level::Shape;
use surefoot_core::snapshot::Snapshot;
use surefoot_core::world::{Character, GatherRequest, Host, NodePosition, World};
use surefoot_core::{
    Action, Body, ColliderId, Convex, DAffine2, DVec2, Direction, Error, Kind, Level, Outcome,
    State, Surface, Tick, Vec2,
};

const EVERY_ORDER: [[usize; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// A floor at y = 0 that can be moved, with characters that have landed on it or on each other.
struct Game {
    world: World,
    floor: ColliderId,
    ids: Vec<ColliderId>,
}

impl Game {
    fn new(feet: &[(f64, f64)]) -> Self {
        let mut world = World::default();
        let deck = rect(-500.0, 0.0, 1000.0, 16.0);
        let floor = world.level.add_platform(deck, Surface::SOLID, DAffine2::IDENTITY).unwrap();
        let add = |&(x, y)| world.add(Character::new(box_at(x, y), 1), 1).unwrap();
        let ids: Vec<_> = feet.iter().map(add).collect();
        let mut game = Self { world, floor, ids };
        (0..feet.len()).for_each(|index| _ = game.run(&mut (), index, 0.0));
        game
    }

    fn run(&mut self, host: &mut impl Host, index: usize, speed: f64) -> Outcome {
        let state = &mut self.character(index).body.state;
        state.velocity = v(speed, state.velocity.y + GRAVITY * TICK);
        self.world.act(host, self.ids[index], Action::Step, Tick::new(TICK))
    }

    fn play_tick(&mut self) {
        self.world.carry_all(&mut (), Tick::new(TICK)).unwrap();
        (0..self.ids.len()).for_each(|index| _ = self.run(&mut (), index, 0.0));
    }

    fn add_platform(&mut self, shape: Convex, surface: Surface) -> ColliderId {
        self.world.level.add_platform(shape, surface, DAffine2::IDENTITY).unwrap()
    }

    fn shift(&mut self, id: ColliderId, to: DVec2) {
        self.world.level.move_platform(id, DAffine2::from_translation(to)).unwrap();
    }

    fn character(&mut self, index: usize) -> &mut Character {
        self.world.character_mut(self.ids[index]).unwrap()
    }

    fn feet(&self) -> Vec<(f64, f64)> {
        let feet = |&id| self.world.character(id).unwrap().body.state.position.into();
        self.ids.iter().map(feet).collect()
    }
}

#[test]
fn a_stack_goes_along_with_its_bottom_whoever_moves_first() {
    for order in EVERY_ORDER {
        let mut game = Game::new(&[(0.0, 0.0), (2.0, -24.0), (-1.0, -48.0)]);
        for index in order.repeat(10) {
            game.run(&mut (), index, if index == 0 { 120.0 } else { 0.0 });
        }
        assert_eq!(game.feet(), [(20.0, 0.0), (22.0, -24.0), (19.0, -48.0)], "{order:?}");
    }
}

#[test]
fn a_touching_row_is_carried_whole_whoever_moves_first() {
    for (order, step) in EVERY_ORDER.into_iter().zip([3.0, -3.0].repeat(3)) {
        let mut game = Game::new(&[(0.0, 0.0), (12.0, 0.0), (24.0, 0.0)]);
        for tick in 1..=10 {
            game.shift(game.floor, v(step, -1.0) * f64::from(tick));
            game.world.carry_all(&mut (), Tick::new(TICK)).unwrap();
            order.into_iter().for_each(|index| _ = game.run(&mut (), index, 0.0));
        }
        assert_eq!(game.feet(), [0.0, 12.0, 24.0].map(|x| (x + 10.0 * step, -10.0)), "{order:?}");
    }
}

#[test]
fn the_lowest_character_is_carried_first_whichever_way_is_up() {
    for up in Direction::ALL {
        let mut world = World::default();
        let block = rect(-40.0, -40.0, 80.0, 80.0);
        let block = world.level.add_platform(block, Surface::SOLID, DAffine2::IDENTITY).unwrap();
        let ids = [30.0, 10.0, 20.0].map(|height| {
            let mut body = box_at(0.0, 0.0);
            (body.settings.up, body.state.position) = (up, up.vector() * height);
            let id = world.add(Character::new(body, 1), 1).unwrap();
            world.start_here(id).map(|()| id).unwrap()
        });
        world.level.move_platform(block, DAffine2::from_translation(DVec2::ONE)).unwrap();
        assert_eq!(world.take_disturbed(), [ids[1], ids[2], ids[0]], "{up:?}");
    }
}

#[test]
fn a_push_passes_along_a_row() {
    let mut game = Game::new(&[(0.0, 0.0), (12.0, 0.0), (24.0, 0.0)]);
    let wall = rect(-16.0, -30.0, 10.0, 30.0);
    let wall = game.world.level.add_platform(wall, Surface::SOLID, DAffine2::IDENTITY).unwrap();
    game.shift(wall, v(2.0, 0.0));
    game.world.carry_all(&mut (), Tick::new(TICK)).unwrap();
    assert_eq!(game.feet(), [(2.0, 0.0), (14.0, 0.0), (26.0, 0.0)]);
}

#[test]
fn a_row_that_a_wall_jams_overlaps_and_is_not_crushed_until_the_solids_leave_no_room() {
    let mut game = Game::new(&[(0.0, 0.0), (12.0, 0.0), (24.0, 0.0)]);
    game.world.level.add(rect(30.0, -50.0, 10.0, 50.0), Surface::SOLID).unwrap();
    let ram = game.add_platform(rect(-16.0, -50.0, 10.0, 50.0), Surface::SOLID);
    for tick in 1..=25 {
        game.shift(ram, v(tick.into(), 0.0));
        game.play_tick();
        let crushed = [0, 1, 2].map(|index| game.character(index).body.state.is_crushed());
        assert_eq!(crushed, [tick == 25; 3], "in tick {tick}");
        assert!(game.feet().iter().all(|&(x, y)| x <= 24.0 && y == 0.0), "{:?}", game.feet());
    }
}

#[test]
fn a_rigid_body_does_not_press_a_row_together() {
    let mut game = Game::new(&[(0.0, 0.0), (12.0, 0.0), (24.0, 0.0)]);
    game.world.level.add(rect(31.0, -50.0, 10.0, 50.0), Surface::SOLID).unwrap();
    let rigid = Surface { kind: Kind::Rigid, ..Surface::SOLID };
    let crate_ = game.add_platform(rect(-16.0, -20.0, 10.0, 20.0), rigid);
    for tick in 1..=3 {
        game.shift(crate_, v(tick.into(), 0.0));
        game.play_tick();
        assert_eq!(game.feet(), [(1.0, 0.0), (13.0, 0.0), (25.0, 0.0)], "in tick {tick}");
    }
}

#[test]
fn a_one_way_lift_does_not_press_a_stack_together_under_a_ceiling() {
    for speed in [1.0, 6.0] {
        let mut game = Game::new(&[(0.0, 0.0), (0.0, -24.0)]);
        game.world.level.add(rect(-50.0, -70.0, 100.0, 10.0), Surface::SOLID).unwrap();
        let lift = game.add_platform(rect(-50.0, 0.0, 100.0, 4.0), Surface::ONE_WAY);
        for tick in 1..=(24.0 / speed) as u32 {
            game.shift(lift, v(0.0, -speed * f64::from(tick)));
            game.play_tick();
            let [(_, lower), (_, upper)] = game.feet()[..] else { unreachable!() };
            assert!(lower - upper >= 24.0 - 1e-9 && upper >= -36.0, "{lower} and {upper}");
        }
    }
}

/// Each of these round bodies leans on two others, so there are countless ways through the heap.
#[test]
fn a_push_through_a_jammed_heap_takes_a_bounded_number_of_turns() {
    struct Count(usize);
    impl Host for Count {
        fn acted(&mut self, _: &Level, _: ColliderId, _: &mut Character, _: Action, _: &Outcome) {
            self.0 += 1;
        }
    }
    let mut game = Game::new(&[]);
    let (pitch, rows, columns) = (6.0 * 3f64.sqrt(), 8, 20);
    for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
        let feet = v(f64::from(column) * pitch, f64::from(row * -12 - column % 2 * 6));
        let ball = Character::new(Body::new(hulls()[2], feet), 1);
        game.ids.push(game.world.add(ball, 1).unwrap());
    }
    for solid in [rect(19.0 * pitch + 6.0, -200.0, 10.0, 200.0), rect(-50.0, -112.0, 300.0, 10.0)] {
        game.world.level.add(solid, Surface::SOLID).unwrap();
    }
    let ram = game.add_platform(rect(-16.0, -200.0, 10.0, 200.0), Surface::SOLID);
    game.ids.iter().for_each(|&id| game.world.start_here(id).unwrap());
    game.shift(ram, v(3.0, 0.0));
    let mut count = Count(0);
    game.world.carry_all(&mut count, Tick::new(TICK)).unwrap();
    assert!((rows as usize..=16 * 8 * game.ids.len()).contains(&count.0), "{} turns", count.0);
    assert!((0..game.ids.len()).all(|index| !game.character(index).body.state.is_crushed()));
}

#[test]
fn a_platform_that_moves_late_still_gives_its_motion_to_one_who_walked_off_its_tail() {
    for (pace, speed) in [(3.0, -120.0), (3.0, -330.0), (12.0, -47.0), (-25.0, 300.0)] {
        let [early, late] = [false, true].map(|is_late| {
            let mut game = Game::new(&[(0.0, -300.0)]);
            let deck = game.add_platform(rect(-20.0, -300.0, 40.0, 8.0), Surface::SOLID);
            game.run(&mut (), 0, 0.0);
            let mut places = Vec::new();
            for tick in 1..60 {
                game.shift(deck, v(pace * f64::from(tick), 0.0));
                if is_late {
                    for id in game.world.take_disturbed() {
                        game.world.follow_late(&mut (), id, Tick::new(TICK));
                    }
                }
                let has_left = game.run(&mut (), 0, speed).left_platform;
                places.push((has_left, game.feet()[0].0));
            }
            let left = places.iter().position(|&(has_left, _)| has_left).unwrap();
            places[left + 1].1 - places[left].1
        });
        assert!((late - early - pace).abs() < 1e-6, "{pace} and {speed}: {early}, then {late}");
    }
}

#[test]
fn a_late_launch_comes_from_the_shape_that_was_left() {
    let jump = |has_hub: bool| {
        let mut game = Game::new(&[(70.0, -300.0)]);
        let (arm, hub) = (rect(50.0, 0.0, 40.0, 8.0), rect(-4.0, -4.0, 8.0, 8.0));
        let shapes = [arm].into_iter().chain(has_hub.then_some(hub)).map(Shape::solid).collect();
        let pose = |angle| DAffine2::from_translation(v(0.0, -300.0)) * rotation(angle);
        let wheel =
            game.world.level.add_collider(shapes, Default::default(), 1, pose(0.0)).unwrap();
        for tick in 1..10 {
            if tick == 6 {
                game.character(0).body.state.velocity.y = -400.0;
            }
            assert_eq!(game.run(&mut (), 0, 0.0).left_platform, tick == 6);
            game.world.level.move_platform(wheel, pose(-0.02 * f64::from(tick))).unwrap();
            for id in game.world.take_disturbed() {
                game.world.follow_late(&mut (), id, Tick::new(TICK));
            }
        }
        game.feet()
    };
    assert_eq!(jump(true), jump(false));
}

#[test]
fn a_push_that_comes_after_a_step_is_reported_by_the_next_even_after_a_restore() {
    let mut game = Game::new(&[(0.0, 0.0)]);
    let (id, wall) =
        (game.ids[0], game.add_platform(rect(-16.0, -30.0, 10.0, 30.0), Surface::SOLID));
    game.shift(wall, v(2.0, 0.0));
    game.world.follow_late(&mut (), id, Tick::new(TICK));
    let snapshot = game.character(0).body.state.to_bytes();
    game.character(0).restore(State::decode(&snapshot).unwrap());
    game.world.start_here(id).unwrap();
    let contact = game.run(&mut (), 0, 0.0).wall.unwrap();
    assert_eq!((contact.id, contact.normal), (wall.to_bits(), DVec2::X));
    assert_eq!(game.run(&mut (), 0, 0.0).wall, None);
}

#[test]
fn a_rigid_body_pushes_but_never_crushes() {
    let mut game = Game::new(&[(0.0, 0.0)]);
    game.world.level.add(rect(10.0, -50.0, 10.0, 50.0), Surface::SOLID).unwrap();
    let rigid = Surface { kind: Kind::Rigid, ..Surface::SOLID };
    let ball = rect(-16.0, -20.0, 10.0, 20.0);
    let ball = game.world.level.add_platform(ball, rigid, DAffine2::IDENTITY).unwrap();
    for tick in 1..=7 {
        game.shift(ball, v(tick.into(), 0.0));
        assert_eq!(game.run(&mut (), 0, 0.0).events.crushed, None);
    }
    assert_eq!(game.feet(), [(4.0, 0.0)]);
}

#[test]
fn a_parent_s_motion_is_carry_that_has_happened_and_a_write_is_not() {
    let at =
        |global: f32, local: f32| NodePosition { global: Vec2::X * global, local: Vec2::X * local };
    for (local, end) in [(0.0, 5.0), (5.0, 10.0)] {
        let mut game = Game::new(&[(0.0, 0.0)]);
        game.character(0).confirm_written(at(0.0, 0.0));
        game.shift(game.floor, v(5.0, 0.0));
        game.character(0).see_node(at(5.0, local));
        game.run(&mut (), 0, 0.0);
        assert_eq!(game.feet(), [(end, 0.0)]);
    }
}

#[test]
fn a_question_leaves_a_platform_s_motion_to_the_next_action() {
    let mut game = Game::new(&[(0.0, 0.0)]);
    let (id, mut copy) = (game.ids[0], game.character(0).body);
    game.shift(game.floor, v(5.0, -3.0));
    let floor = game.world.find_floor(&mut (), id, TICK).unwrap().unwrap();
    assert_eq!((floor.id, floor.point), (game.floor.to_bits(), DVec2::ZERO));
    assert_eq!(game.world.fits(&mut (), id, &copy.hull.into(), TICK), Ok(true));
    game.world.dry_run(&mut (), id, &mut copy, Action::Step, TICK);
    assert_eq!((copy.state.position, game.feet()), (v(0.0, -3.0), vec![(0.0, 0.0)]));
    game.run(&mut (), 0, 0.0);
    assert_eq!(game.feet(), [(5.0, -3.0)]);
}

/// Shows its wall only once a region reaches it, as an engine's mirror does.
#[derive(Default)]
struct LazyHost {
    wall_at: Option<f64>,
    paused: Option<ColliderId>,
    excepted: Vec<ColliderId>,
}

impl Host for LazyHost {
    fn sync(
        &mut self,
        level: &mut Level,
        request: &GatherRequest,
        exceptions: &mut Vec<ColliderId>,
    ) -> Result<(), Error> {
        if let Some(x) = self.wall_at.take_if(|&mut x| request.region.max.x >= x) {
            level.add(rect(x, -50.0, 10.0, 49.0), Surface::SOLID)?;
        }
        exceptions.extend(&self.excepted);
        Ok(())
    }

    fn is_paused(&self, id: ColliderId) -> bool {
        self.paused == Some(id)
    }
}

#[test]
fn a_carry_beyond_the_gathered_region_is_played_again_on_a_wider_one() {
    let mut game = Game::new(&[(0.0, 0.0)]);
    game.shift(game.floor, v(60.0, 0.0));
    game.run(&mut LazyHost { wall_at: Some(40.0), ..LazyHost::default() }, 0, 0.0);
    assert_eq!(game.feet(), [(34.0, 0.0)]);
}

#[test]
fn a_paused_rider_is_left_behind() {
    let mut game = Game::new(&[(0.0, 0.0), (0.0, -24.0)]);
    game.run(&mut LazyHost { paused: Some(game.ids[1]), ..LazyHost::default() }, 0, 120.0);
    assert_eq!(game.feet(), [(2.0, 0.0), (0.0, -24.0)]);
}

#[test]
fn a_character_passes_through_its_exceptions() {
    let mut game = Game::new(&[(0.0, 0.0)]);
    game.run(&mut LazyHost { excepted: vec![game.floor], ..LazyHost::default() }, 0, 0.0);
    assert!(game.feet()[0].1 > 0.0);
}

#[test]
fn a_removed_character_is_in_nobody_s_way_and_its_id_is_refused() {
    let mut game = Game::new(&[(0.0, 0.0), (12.0, 0.0)]);
    let gone = game.ids.pop().unwrap();
    game.world.remove(gone).unwrap();
    game.run(&mut (), 0, 120.0);
    assert_eq!(game.feet(), [(2.0, 0.0)]);
    let outcome = game.world.act(&mut (), gone, Action::Step, Tick::new(TICK));
    assert_eq!(outcome.error, Some(Error::UnknownId));
}
