//! A character with a node, whose position a script reads and writes.

mod support;

use std::f64::consts::TAU;

use support::judge::Figure;
use support::playthrough::{Options, Part, Playthrough};
use support::{GRAVITY, TICK, box_at, polygon, rect, seeds, v};
use surefoot_core::snapshot::Snapshot;
use surefoot_core::world::{Character, NodePosition, World};
use surefoot_core::{
    Action, ColliderId, Convex, DAffine2, DVec2, Outcome, State, Surface, Tick, Vec2,
};

#[derive(Default)]
struct Game {
    world: World,
    nodes: Vec<Node>,
}

struct Node {
    id: ColliderId,
    position: Vec2,
    /// The parent's position and scale.
    parent: (Vec2, f32),
}

impl Node {
    fn seen(&self) -> NodePosition {
        NodePosition { global: self.parent.0 + self.position * self.parent.1, local: self.position }
    }
}

impl Game {
    fn add(&mut self, shape: Convex, surface: Surface) -> ColliderId {
        self.world.level.add_platform(shape, surface, DAffine2::IDENTITY).unwrap()
    }

    fn spawn(&mut self, x: f64, y: f64) {
        let id = self.world.add(Character::new(box_at(x, y), 1), 1).unwrap();
        self.nodes.push(Node { id, position: v(x, y).as_vec2(), parent: (Vec2::ZERO, 1.0) });
    }

    fn character(&mut self, index: usize) -> &mut Character {
        self.world.character_mut(self.nodes[index].id).unwrap()
    }

    fn state(&self, index: usize) -> State {
        self.world.character(self.nodes[index].id).unwrap().body.state
    }

    fn tick(&mut self, index: usize, speed: f64) -> Outcome {
        let seen = self.nodes[index].seen();
        let character = self.character(index);
        character.see_node(seen);
        let state = &mut character.body.state;
        *state = State::decode(&state.to_bytes()).unwrap();
        state.velocity = v(speed, state.velocity.y + GRAVITY * TICK);
        let outcome = self.world.act(&mut (), self.nodes[index].id, Action::Step, Tick::new(TICK));
        (0..self.nodes.len()).for_each(|index| self.write(index));
        outcome
    }

    fn run(&mut self, speed: f64, ticks: usize) {
        for index in (0..ticks).flat_map(|_| 0..self.nodes.len()).collect::<Vec<_>>() {
            self.tick(index, speed);
        }
    }

    fn write(&mut self, index: usize) {
        if let Some(global) = self.character(index).position_to_write() {
            let node = &mut self.nodes[index];
            node.position = (global - node.parent.0) / node.parent.1;
            let seen = node.seen();
            self.character(index).confirm_written(seen);
        }
    }
}

const ROUNDINGS: [fn(Vec2) -> Vec2; 4] = [Vec2::round, Vec2::floor, Vec2::ceil, Vec2::trunc];
const PARENTS: [(Vec2, f32); 3] =
    [(Vec2::ZERO, 1.0), (Vec2::new(0.3, 70.4), 1.0), (Vec2::new(5.0, 1.0), 3.0)];

/// A body on a one-way slope of this grade, which moves.
fn on_a_one_way(grade: f64, parent: (Vec2, f32)) -> (Game, ColliderId) {
    let mut game = Game::default();
    let outline = [(-900.0, 900.0 * grade), (900.0, -900.0 * grade), (0.0, 2000.0)];
    let lift = game.add(polygon(&outline), Surface::ONE_WAY);
    game.spawn(0.0, -7.0);
    game.nodes[0].parent = parent;
    game.nodes[0].position = (Vec2::new(0.0, -7.0) - parent.0) / parent.1;
    game.run(0.0, 10);
    (game, lift)
}

#[test]
fn rounding_the_position_never_loses_a_one_way() {
    let cases = [(0.0, -37.0, 3.0), (0.0, 53.0, 0.0), (1.0, 0.0, 0.0), (-0.6, -11.0, 3.0)];
    for (round, parent) in ROUNDINGS.into_iter().flat_map(|round| PARENTS.map(|p| (round, p))) {
        for (grade, drift, tolerance) in cases {
            let (mut game, lift) = on_a_one_way(grade, parent);
            game.character(0).body.settings.assists.one_way_tolerance = tolerance;
            for count in 1..200 {
                let pose = DAffine2::from_translation(v(0.0, drift * TICK * f64::from(count)));
                game.world.level.move_platform(lift, pose).unwrap();
                game.nodes[0].position = round(game.nodes[0].position);
                game.tick(0, if count < 100 { 97.0 } else { 0.0 });
                assert!(game.state(0).is_on_floor(), "{grade} {drift} {parent:?}, tick {count}");
            }
        }
    }
}

#[test]
fn rounding_in_a_fall_never_passes_a_one_way() {
    for (round, height) in ROUNDINGS.into_iter().flat_map(|r| (1..60).map(move |h| (r, h))) {
        let mut game = Game::default();
        game.add(rect(-50.0, 0.4, 100.0, 4.0), Surface::ONE_WAY);
        game.spawn(0.0, -f64::from(height));
        game.character(0).body.settings.assists.one_way_tolerance = 0.0;
        for _ in 0..40 {
            game.tick(0, 0.0);
            game.nodes[0].position = round(game.nodes[0].position);
        }
        assert!(game.state(0).position.y < 0.41, "from {height}");
    }
}

#[test]
fn a_pixel_down_drops_from_any_height() {
    for (step, parent) in (-200..200).flat_map(|step| PARENTS.map(|parent| (step, parent))) {
        let (mut game, lift) = on_a_one_way(0.0, parent);
        let pose = DAffine2::from_translation(DVec2::Y * f64::from(step) / 10.0);
        game.world.level.move_platform(lift, pose).unwrap();
        game.tick(0, 0.0);
        game.nodes[0].position.y += 1.0;
        assert!(game.tick(0, 0.0).events.dropped_through.is_some(), "{step} {parent:?}");
    }
}

#[test]
fn a_script_that_rounds_can_still_drop_by_a_pixel() {
    for (round, top) in ROUNDINGS.into_iter().flat_map(|r| [-40.0, 0.0, 7.3, 40.0].map(|t| (r, t)))
    {
        let mut game = Game::default();
        game.add(rect(-50.0, top, 100.0, 4.0), Surface::ONE_WAY);
        game.spawn(0.0, top - 1.0);
        for count in 0..20 {
            game.nodes[0].position = round(game.nodes[0].position);
            game.nodes[0].position.y += f32::from(count == 19);
            assert_eq!(game.tick(0, 30.0).events.dropped_through.is_some(), count == 19, "{top}");
        }
    }
}

const GAP: f32 = 1.0 / 2048.0;

/// A body that has landed at `at` in a room, whose right wall is 4 px away.
fn in_a_room(at: DVec2, height: f64) -> Game {
    let mut game = Game::default();
    for [x, y, width, height] in
        [[-90.0, 0.0, 200.0, 8.0], [10.0, -90.0, 8.0, 90.0], [-90.0, -height - 8.0, 200.0, 8.0]]
    {
        game.add(rect(at.x + x, at.y + y, width, height), Surface::SOLID);
    }
    game.spawn(at.x, at.y);
    game.run(0.0, 2);
    game
}

#[test]
fn the_node_is_clear_of_floor_wall_and_ceiling_and_the_state_is_exact() {
    let mut game = in_a_room(DVec2::ZERO, 30.0);
    assert_eq!(game.nodes[0].position, Vec2::new(0.0, -GAP));
    // Letting go of the stick clears the wall flag, and the body still touches the wall.
    for speed in [300.0, 0.0, 0.0] {
        game.tick(0, speed);
        assert_eq!(game.nodes[0].position, Vec2::new(4.0 - GAP, -GAP));
        assert_eq!(game.state(0).position, v(4.0, 0.0));
    }
    game.character(0).body.state.velocity.y = -900.0;
    game.tick(0, 0.0);
    assert_eq!(game.nodes[0].position, Vec2::new(4.0 - GAP, -6.0 + GAP));
    game.tick(0, -60.0);
    assert_eq!(game.nodes[0].position, game.state(0).position.as_vec2());
}

#[test]
fn in_a_tunnel_of_its_own_height_the_node_is_clear_of_the_floor() {
    assert_eq!(in_a_room(DVec2::ZERO, 24.0).nodes[0].position, Vec2::new(0.0, -GAP));
}

#[test]
fn the_gap_grows_only_where_an_f32_needs_it_and_never_past_its_bound() {
    let gap_at = |x: f64, y: f64, most: f64| {
        let mut game = in_a_room(v(x, y), 30.0);
        game.character(0).body.settings.max_gap = most;
        game.tick(0, 0.0);
        y - f64::from(game.nodes[0].position.y)
    };
    assert_eq!([0.0, 90_000.0].map(|x| gap_at(x, 4000.0, 0.08)), [1.0 / 2048.0; 2]);
    assert_eq!(gap_at(0.0, -40_000.0, 0.08), 1.0 / 128.0);
    assert_eq!(gap_at(0.0, 1e6, 0.08), 1.0 / 16.0);
    assert_eq!([0.0, 1.0 / 8192.0].map(|most| gap_at(0.0, 9.0, most)), [0.0, 1.0 / 8192.0]);
}

#[test]
fn each_node_of_a_stack_clears_the_one_below_and_the_gaps_do_not_add_up() {
    let mut game = Game::default();
    game.add(rect(-900.0, 0.0, 1800.0, 8.0), Surface::SOLID);
    (0..12).for_each(|level| game.spawn(0.0, -24.0 * f64::from(level)));
    game.run(0.0, 3);
    let gaps: Vec<_> =
        (0..12).map(|level| -24.0 * level as f32 - game.nodes[level].position.y).collect();
    assert!(gaps[..7].is_sorted_by(|lower, upper| lower < upper), "{gaps:?}");
    assert!(gaps.iter().all(|gap| (GAP..0.001).contains(gap)), "{gaps:?}");
    assert_eq!(game.state(11).position, v(0.0, -264.0));
}

#[test]
fn a_script_s_writes_give_the_same_states_with_and_without_the_gap() {
    let writes: [fn(Vec2) -> Vec2; 7] = [
        |at| at,
        |at| at - Vec2::X,
        |at| at - Vec2::Y * 5.5,
        |at| at - Vec2::splat(100.0),
        |at| Vec2::new(-3.3, at.y),
        |_| Vec2::new(1.0, -2.0),
        Vec2::round,
    ];
    for (index, write) in writes.into_iter().enumerate() {
        let [exact, clear] = [0.0, 0.08].map(|most| {
            let mut game = in_a_room(v(20.0, 100.0), 60.0);
            game.character(0).body.settings.max_gap = most;
            let play = |count| {
                game.tick(0, if count % 9 < 5 { 120.0 } else { 0.0 });
                if count % 9 == 6 {
                    game.nodes[0].position = write(game.nodes[0].position);
                }
                game.state(0)
            };
            (0..60).map(play).collect::<Vec<_>>()
        });
        assert_eq!(exact, clear, "write {index}");
    }
}

#[test]
fn a_restore_puts_the_node_back_and_a_parent_moves_it_without_the_gap() {
    let mut game = in_a_room(DVec2::ZERO, 30.0);
    game.run(300.0, 2);
    let (state, node) = (State::decode(&game.state(0).to_bytes()).unwrap(), game.nodes[0].position);
    game.run(-300.0, 2);
    game.character(0).restore(state);
    assert_eq!(game.character(0).position_to_write(), Some(node));
    game.nodes[0].position = node;
    game.tick(0, 0.0);
    assert_eq!(game.state(0).position, v(4.0, 0.0));
    game.nodes[0].parent.0.x = -2.0;
    game.tick(0, 0.0);
    assert_eq!(game.state(0).position, v(2.0, 0.0));
}

/// Where surfaces close in on the body from opposite sides, no place need be clear of them all.
#[test]
fn in_random_levels_the_node_is_clear_of_all_that_the_body_touches() {
    let mut corners = 0;
    // In these, only a corner of the body touches a corner of a solid.
    for seed in seeds().chain([150, 288, 326, 935]) {
        let mut play = Playthrough::new(seed, Options::STILL);
        let mut world = World::default();
        world.level = play.level.clone();
        for _ in 0..200 {
            let mut character = Character::new(play.body, 1);
            play.play();
            character.body.state.velocity = play.asked;
            let id = world.add(character, 0).unwrap();
            world.act(&mut (), id, Action::Step, Tick::new(TICK));
            let character = world.remove(id).unwrap();
            let (body, node) = (character.body, character.position_to_write().unwrap().as_dvec2());
            assert!(node.distance(body.state.position) < 0.001, "seed {seed}");
            let distance = |solid: &Figure, at| solid.distance(&Figure::of_body(&body.hull, at));
            let exact = body.state.position;
            let touches = |part: &&Part| distance(&part.figure, exact).abs() < 1e-6;
            let touched: Vec<_> = play.parts.iter().filter(touches).collect();
            // Only the top of a one-way shape counts, and only while it holds the body.
            let clears = |at, by, one_ways: bool| {
                touched
                    .iter()
                    .all(|part| (part.one_way && !one_ways) || distance(&part.figure, at) > by)
            };
            let mut ways = (0..32).map(|way| DVec2::from_angle(f64::from(way) * TAU / 32.0));
            let could = ways.any(|way| clears(exact + way * 5e-4, 1e-4, true));
            assert!(!could || clears(node, 2e-5, false), "seed {seed}: {node} for {exact}");
            corners += u32::from(touched.len() > 1);
        }
    }
    assert!(corners > 100, "{corners}");
}
