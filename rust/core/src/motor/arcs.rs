//! Jump arcs, found by playing the jumps with the motor and the solver.

use glam::DVec2;

use super::{Actor, Input, Motor, Player, Profile, Side};
use crate::{Action, Body, Error, Look, Settings, State, Tick};

/// The longest that any one fall, run-up or jump is played for, in seconds.
const LONGEST_ARC: f64 = 4.0;

/// The same in ticks, which keeps very high tick rates quick.
const MOST_TICKS: f64 = 2000.0;

/// An edge that takes longer than this to run to, in seconds, is not the one being designed.
const RUN_UP: f64 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Straight up, with the button held.
    Full,
    /// At full speed, with the shortest press.
    Tap,
    /// At full speed, with the button held.
    Running,
    /// A running jump from the last tick on the floor before the next edge.
    Edge,
    /// The same from the last tick of coyote time.
    Coyote,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arc {
    pub kind: Kind,
    pub side: Side,
    /// The body's position at take-off and after each tick. A coyote arc starts at the edge.
    pub points: Vec<DVec2>,
    /// Off if the arc ends in the air.
    pub lands: bool,
}

/// The arcs of a body, to both sides, from the floor below it. With no floor there, they start
/// where it is. `act` lets a body act in the level for `delta` seconds.
pub fn trace(
    body: &Body,
    profile: &Profile,
    delta: f64,
    act: &mut dyn FnMut(&mut Body, Action, f64),
) -> Result<Vec<Arc>, Error> {
    body.check(Tick::new(delta))?;
    profile.check()?;
    if delta == 0.0 {
        return Err(Error::Value { name: "an arc's time step", value: delta });
    }
    let mut tracer = Tracer { profile, delta, act };
    let start = tracer.come_to_rest(body);
    let mut arcs = vec![tracer.jump(start, Kind::Full, Side::Right)];
    for side in [Side::Right, Side::Left] {
        let mut runner = start;
        runner.body.state.velocity =
            start.motor.rightward(&body.settings) * side.sign() * profile.run_speed;
        arcs.extend([Kind::Tap, Kind::Running].map(|kind| tracer.jump(runner, kind, side)));
        arcs.extend(tracer.jumps_from_edge(runner, side));
    }
    Ok(arcs)
}

struct Tracer<'a> {
    profile: &'a Profile,
    delta: f64,
    act: &'a mut dyn FnMut(&mut Body, Action, f64),
}

struct LentPlayer<'a> {
    player: &'a mut Player,
    act: &'a mut dyn FnMut(&mut Body, Action, f64),
    delta: f64,
}

impl Actor for LentPlayer<'_> {
    fn lend<T>(
        &mut self,
        action: impl FnOnce(&mut Motor, &Settings, &mut State) -> T,
    ) -> Option<T> {
        let Player { body, motor } = self.player;
        Some(action(motor, &body.settings, &mut body.state))
    }

    /// Arcs show plain jumps, which no ledge or water cuts short.
    fn look(&mut self, _: Look) {}

    fn drop_through(&mut self) {
        (self.act)(&mut self.player.body, Action::Drop, self.delta);
    }

    fn step(&mut self, delta: f64) {
        (self.act)(&mut self.player.body, Action::Step, delta);
    }
}

impl Tracer<'_> {
    fn ticks(&self, seconds: f64) -> usize {
        (seconds / self.delta).min(MOST_TICKS) as usize + 1
    }

    fn tick(&mut self, player: &mut Player, input: Input) {
        let mut actor = LentPlayer { player, act: self.act, delta: self.delta };
        super::tick(&mut actor, self.profile, &input, self.delta);
    }

    fn come_to_rest(&mut self, body: &Body) -> Player {
        let mut start = Player { body: *body, motor: Motor::default() };
        start.body.state.velocity = DVec2::ZERO;
        start.motor.bearing = start.motor.bearing.turned_to(&body.settings);
        let mut faller = start;
        for _ in 0..self.ticks(LONGEST_ARC) {
            self.tick(&mut faller, Input::default());
            if faller.body.state.is_on_floor() {
                return faller;
            }
        }
        start.body.state.jump.advance_unchecked(&body.settings.assists, 0.0, true, 0.0, 0.0);
        start
    }

    fn jump(&mut self, mut actor: Player, kind: Kind, side: Side) -> Arc {
        let run = if kind == Kind::Full { 0.0 } else { side.sign() };
        let held = Input { run, jump_held: kind != Kind::Tap, ..Input::default() };
        let up = actor.body.settings.up_vector();
        let start = actor.body.state.placed_position();
        let mut arc = Arc { kind, side, points: vec![start], lands: false };
        for tick in 0..self.ticks(LONGEST_ARC) {
            self.tick(&mut actor, Input { jump_pressed: tick == 0, ..held });
            let state = &actor.body.state;
            arc.points.push(state.position);
            arc.lands = state.is_on_floor();
            if arc.lands || (start - state.position).dot(up) > 2.0 * self.profile.jump_height {
                break;
            }
        }
        arc
    }

    fn jumps_from_edge(&mut self, mut runner: Player, side: Side) -> Vec<Arc> {
        let input = Input { run: side.sign(), ..Input::default() };
        let mut edge = None;
        for _ in 0..self.ticks(RUN_UP) {
            if !runner.body.state.is_on_floor() {
                break;
            }
            edge = Some(runner);
            self.tick(&mut runner, input);
        }
        let Some(edge) = edge.filter(|_| !runner.body.state.is_on_floor()) else {
            return Vec::new();
        };
        let mut arcs = vec![self.jump(edge, Kind::Edge, side)];

        let (mut late, mut run_off) = (edge, Vec::new());
        for _ in 0..self.ticks(LONGEST_ARC) {
            if runner.body.state.is_on_floor() || !runner.body.state.jump.can_jump() {
                break;
            }
            run_off.push(late.body.state.position);
            late = runner;
            self.tick(&mut runner, input);
        }
        if !run_off.is_empty() {
            let mut arc = self.jump(late, Kind::Coyote, side);
            arc.points.splice(..0, run_off);
            arcs.push(arc);
        }
        arcs
    }
}
