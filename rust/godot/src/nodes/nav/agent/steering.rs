//! Joining a motor, and steering it. The motor calls the agent before each step, so the two need no
//! order in the tree, and a replay's `step()` includes the agent.

use godot::classes::Engine;
use godot::prelude::*;
use surefoot_core::motor::Player;
use surefoot_core::nav::{Event, Nav, Steering};
use surefoot_core::{DVec2, Error, limits};

use super::PlatformerAgent2D;
use crate::engine::convert::to_core;
use crate::nodes::motor::{Cockpit, Pilot, PlatformerMotor2D};
use crate::nodes::nav::faults::{Fault, character_of};
use crate::nodes::nav::graphs::{Lease, refresh_level_for};
use crate::nodes::nav::route_line::RouteLine;
use crate::nodes::ticker::tick_length;
use crate::runtime;

/// Ticks between two drawings of the route.
const REDRAW_TICKS: u32 = 3;

impl PlatformerAgent2D {
    fn has_work(&self) -> bool {
        self.agent.target().is_some() || self.chased.is_some()
    }

    fn motor(&self) -> Option<Gd<PlatformerMotor2D>> {
        self.character.as_ref().map(|it| &it.1).filter(|it| it.is_instance_valid()).cloned()
    }

    /// Joins the motor. One that is not there yet is looked for again in each tick.
    pub(super) fn wake(&mut self) {
        let has_motor = self.character.as_ref().is_some_and(|it| it.1.is_instance_valid());
        if !has_motor && self.has_work() && !Engine::singleton().is_editor_hint() {
            let is_waiting = self.join().is_err();
            self.base_mut().set_physics_process_internal(is_waiting);
        }
    }

    /// Looks for the motor again, and reports why there is none.
    pub(super) fn retry_join(&mut self) {
        let joined = if self.has_work() { self.join() } else { Ok(()) };
        self.base_mut().set_physics_process_internal(joined.is_err());
        joined.unwrap_or_else(|fault| self.complain(fault));
    }

    fn join(&mut self) -> Result<(), Fault> {
        let node = self.base().clone();
        node.is_inside_tree().then_some(()).ok_or(Fault::Outside)?;
        let (body, mut motor) = character_of(&node)?;
        motor
            .bind_mut()
            .set_pilot(Some(Pilot { node: node.instance_id(), steer: Self::before_step }));
        self.character = Some((body, motor));
        Ok(())
    }

    pub(super) fn leave(&mut self) {
        self.motor().iter_mut().for_each(|motor| motor.bind_mut().set_pilot(None));
        (self.character, self.lease, self.line) = (None, Lease::default(), None);
        self.agent.forget_route();
    }

    pub(super) fn let_go(&mut self) {
        self.motor().iter_mut().for_each(|motor| motor.bind_mut().take_controls(None));
        self.line = None;
    }

    /// After a respawn, setting the old target again must not count as having reached it.
    pub(super) fn notice_teleport(&mut self) {
        if self.agent.has_reached()
            && let Some((body, _)) = self.character.as_ref().filter(|it| it.0.is_instance_valid())
            && let Some(shared) = self.lease.current().and_then(|it| it.try_borrow().ok())
        {
            self.agent.notice(shared.graph.walker(), to_core(body.get_global_position()));
        }
    }

    fn complain(&mut self, fault: Fault) {
        self.reported.error(&self.to_gd(), fault.topic(), fault.message());
    }

    fn before_step(node: InstanceId, motor: &mut Gd<PlatformerMotor2D>, delta: f64) {
        let Ok(mut this) = Gd::<Self>::try_from_instance_id(node) else { return };
        let Some(event) = this.bind_mut().work_controls(motor, delta) else { return };
        let body = this.get_parent().map(|body| body.instance_id());
        let signal = if event == Event::Reached { "target_reached" } else { "target_unreachable" };
        for signal in [signal, "navigation_finished"] {
            if this.is_instance_valid() && !body.is_some_and(runtime::signals_muted) {
                this.emit_signal(signal, &[]);
            }
        }
    }

    fn work_controls(&mut self, motor: &mut Gd<PlatformerMotor2D>, delta: f64) -> Option<Event> {
        if let Some(node) = self.get_target_node().filter(|node| node.is_inside_tree()) {
            self.aim_at(node.get_global_position());
        }
        let is_on = self.agent.target().is_some() && delta > 0.0 && delta <= limits::DELTA;
        let mut steering = None;
        self.agent.idle();
        if is_on && self.base().can_process() {
            let cockpit = motor.bind().cockpit();
            steering = self.steer(&cockpit, delta).inspect_err(|&fault| self.give_up(fault)).ok();
        }
        motor.bind_mut().take_controls(steering.map(|it| it.input));
        self.draw();
        steering?.event
    }

    fn give_up(&mut self, fault: Fault) {
        self.complain(fault);
        if fault == Fault::Core(Error::LevelTooLarge) {
            self.agent.stop();
        }
    }

    fn steer(&mut self, cockpit: &Cockpit, delta: f64) -> Result<Steering, Fault> {
        let (marks, target) = (self.marks(), self.agent.target());
        let body = &self.character.as_ref().ok_or(Fault::NoBody)?.0;
        let budget =
            (self.search_budget > 0).then(|| u32::try_from(self.search_budget).unwrap_or(u32::MAX));
        // Slow motion shortens the ticks for a while, which is not worth another graph.
        let tick = if cockpit.auto_step { tick_length() } else { delta };
        let subject = self.lease.renew(body, cockpit, (marks, tick), budget.is_none())?;
        let mut shared = subject.shared.try_borrow_mut().map_err(|_| Fault::Busy)?;
        let has_had_turn = !subject.is_new && self.round == Some(shared.round);
        let begins_round =
            has_had_turn || shared.round == 0 || (budget.is_none() && shared.is_budgeted);
        shared.round += u64::from(begins_round);
        self.round = Some(shared.round);
        shared.is_budgeted = if begins_round { budget.is_some() } else { shared.is_budgeted };

        let steering = shared.with(body.instance_id_unchecked(), delta, |nav| {
            if begins_round {
                nav.begin_tick(budget)?;
            }
            nav.use_profile(&cockpit.profile, cockpit.speed_scale)?;
            self.agent.steer(nav, &subject.player, delta)
        });
        if !shared.graph.is_busy() {
            self.lease.rest();
        }
        if steering == Err(Error::LevelTooLarge) {
            shared.graph.clear();
            // What fills it may be from earlier searches.
            if !std::mem::replace(&mut self.has_made_room, true) {
                self.agent.set_target(target.unwrap_or_default())?;
                return Ok(Steering::default());
            }
        }
        self.has_made_room &= self.agent.will_arrive().is_none();
        Ok(steering?)
    }

    pub(super) fn search_now(mut this: Gd<Self>, point: Vector2) -> bool {
        refresh_level_for(&this);
        let mut own = this.bind_mut();
        own.try_search(to_core(point)).inspect_err(|&fault| own.complain(fault)).unwrap_or(false)
    }

    fn try_search(&mut self, point: DVec2) -> Result<bool, Fault> {
        let (body, motor) = character_of(&self.base())?;
        body.is_inside_tree().then_some(()).ok_or(Fault::Outside)?;
        runtime::can_read_level().then_some(()).ok_or(Fault::Busy)?;
        let (cockpit, mut answer) = (motor.bind().cockpit(), None);
        let settings = (self.marks(), self.tick(&cockpit));
        // The first search may come upon a collision exception, which calls for another graph.
        for _ in 0..2 {
            let subject = self.lease.renew(&body, &cockpit, settings, true)?;
            if subject.is_new || answer.is_none() {
                let mut shared = subject.shared.try_borrow_mut().map_err(|_| Fault::Busy)?;
                let search = |nav: &mut Nav| self.agent.can_reach(nav, &subject.player, point);
                answer = Some(shared.finish(body.instance_id(), search)?);
            }
        }
        Ok(answer == Some(true))
    }

    /// The length of the ticks that the motor is stepped by.
    fn tick(&self, cockpit: &Cockpit) -> f64 {
        let known =
            self.lease.current().and_then(|it| Some(it.try_borrow().ok()?.graph.walker().delta));
        known.filter(|_| !cockpit.auto_step).unwrap_or_else(tick_length)
    }

    pub(super) fn trace(&mut self) -> Vec<DVec2> {
        let line = self.motor().and_then(|motor| {
            let (body, motor) =
                (self.character.as_ref()?.0.instance_id(), motor.bind().cockpit().motor);
            let player = runtime::with_body(body, false, |body, _| Player { body, motor })?;
            let mut shared = self.lease.current()?.try_borrow_mut().ok()?;
            shared.with(body, 0.0, |nav| self.agent.trace(nav, &player)).ok()
        });
        line.unwrap_or_default()
    }

    fn draw(&mut self) {
        match &mut self.line {
            _ if !self.debug_enabled || self.agent.target().is_none() => self.line = None,
            Some((_, ticks @ 1..)) => *ticks -= 1,
            _ => {
                let Some(canvas) = self.character.as_ref().map(|it| it.0.get_canvas()) else {
                    return;
                };
                let line = self.line.take().map_or_else(|| RouteLine::new(canvas), |it| it.0);
                line.draw(&self.trace(), self.debug_color);
                self.line = Some((line, REDRAW_TICKS));
            }
        }
    }
}
