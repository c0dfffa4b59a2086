//! The node `PlatformerBody3D`.

use std::rc::Rc;

use godot::classes::{CharacterBody3D, ICharacterBody3D};
use godot::prelude::*;
use surefoot_core::{Assists, JumpWindows, limits};

use super::driver::{Driver, emit};
use super::footing::Floor;
use super::mover::{Moved, Mover};
use super::step::Step;
use super::watch;

const ONE_WAY_TOLERANCE: f64 = 0.05;

/// A CharacterBody3D that respects one-way platforms and forgives early and late jumps.
///
/// Write `extends PlatformerBody3D`, and call `move_and_resolve(delta)` in place of
/// `move_and_slide()`. It passes up through a `OneWayPlatform3D`, lands on it and can drop through
/// it. The engine still does the sliding, so every CharacterBody3D setting and getter applies.
#[derive(GodotClass)]
#[class(base = CharacterBody3D, tool)]
pub struct PlatformerBody3D {
    /// Seconds after walking off the floor in which a jump still counts. 0 turns it off.
    #[export_group(name = "Jump Windows")]
    #[export(range = (0.0, 0.5, 0.01, or_greater, suffix = "s"))]
    #[var(get = get_coyote_window, set = set_coyote_window)]
    coyote_window: PhantomVar<f64>,

    /// Seconds for which `buffer_jump()` keeps a press while it waits for the floor. 0 turns it
    /// off.
    #[export(range = (0.0, 0.5, 0.01, or_greater, suffix = "s"))]
    #[var(get = get_buffer_window, set = set_buffer_window)]
    buffer_window: PhantomVar<f64>,

    /// How far below a one-way top the feet may be and still be lifted onto it, once the body
    /// stops rising. 0 turns it off.
    #[export_group(name = "One-Way Platforms")]
    #[export(range = (0.0, 0.5, 0.005, or_greater, suffix = "m"))]
    #[var(get = get_one_way_tolerance, set = set_one_way_tolerance)]
    one_way_tolerance: PhantomVar<f64>,

    /// Seconds for which a dropped surface is ignored. The drop ends sooner once the whole body is
    /// below it, and lasts at least until the feet are past `one_way_tolerance`.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
    #[var(get = get_drop_through_time, set = set_drop_through_time)]
    drop_through_time: PhantomVar<f64>,

    driver: Rc<Driver>,
    base: Base<CharacterBody3D>,
}

#[godot_api]
impl ICharacterBody3D for PlatformerBody3D {
    fn init(base: Base<CharacterBody3D>) -> Self {
        watch::start(base.to_init_gd(), |body| body.cast::<Self>().bind().driver.clone());
        let driver = Driver::default();
        driver.assists.set(Assists { one_way_tolerance: ONE_WAY_TOLERANCE, ..Assists::default() });
        Self {
            coyote_window: PhantomVar::default(),
            buffer_window: PhantomVar::default(),
            one_way_tolerance: PhantomVar::default(),
            drop_through_time: PhantomVar::default(),
            driver: Rc::new(driver),
            base,
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}

#[godot_api]
impl PlatformerBody3D {
    /// Emitted when the body lands. `speed` is how fast it was falling, in metres a second.
    #[signal]
    fn floor_entered(speed: f64);

    /// Emitted when the body walks, jumps or drops off the floor.
    #[signal]
    fn floor_exited();

    /// Emitted when a drop through `platform` begins.
    #[signal]
    fn dropped_through(platform: Gd<Object>);

    /// Moves the body by `velocity` for `delta` seconds as `move_and_slide()` would, but meets a
    /// `OneWayPlatform3D` only from above. Returns whether it hit anything. Every call advances the
    /// jump and drop timers. A `delta` of 0 changes nothing.
    #[func(gd_self)]
    fn move_and_resolve(this: Gd<Self>, delta: f64) -> bool {
        let mut is_refused = false;
        let moved = Self::run(this.clone(), |mover, step| {
            is_refused = !(0.0..=limits::DELTA).contains(&delta);
            if is_refused || delta == 0.0 { Moved::default() } else { mover.slide(step, delta) }
        });
        if is_refused {
            let fix = format!("Pass 0 or more; the limit is {} seconds.", limits::DELTA);
            let message = format!("delta is {delta}, so it does not move. {fix}");
            this.bind().driver.reported.borrow_mut().error(&this, "delta", message);
        }
        moved.collided
    }

    /// How far the last `move_and_resolve()` took the body, divided by its `delta`. Use it in place
    /// of `get_real_velocity()`, which divides by the engine's time step, if you pass another.
    #[func]
    fn get_resolved_velocity(&self) -> Vector3 {
        self.driver.ask(|mover| mover.last.velocity).unwrap_or_default()
    }

    /// Records a press of the jump button, for `consume_jump()` to find within `buffer_window`.
    #[func]
    fn buffer_jump(&self) {
        self.driver.change_jump(JumpWindows::press);
    }

    /// Returns `true` once when a press from `buffer_jump()` meets the floor or coyote time. Set
    /// the jump's velocity then.
    #[func]
    fn consume_jump(&self) -> bool {
        self.driver.change_jump(JumpWindows::consume)
    }

    /// Lets the body fall through the one-way surface underfoot, and returns `true`. Returns
    /// `false` in the air, or if anything that holds the body is solid or forbids it. A drop gives
    /// no coyote time and clears the jump buffer.
    #[func(gd_self)]
    fn drop_through(this: Gd<Self>) -> bool {
        let drop = |mover: &mut Mover, step: &mut Step| Moved {
            dropped_through: mover.start_drop(step),
            ..Moved::default()
        };
        let may_drop = this.is_inside_tree() && this.bind().is_on_one_way();
        may_drop && Self::run(this, drop).dropped_through.is_some()
    }

    /// Whether a drop is under way.
    #[func]
    fn is_dropping_through(&self) -> bool {
        self.driver.ask(|mover| mover.drop.is_some()).unwrap_or_default()
    }

    /// Whether the last move ended on top of a one-way platform.
    #[func]
    fn is_on_one_way(&self) -> bool {
        self.driver.ask(|mover| mover.footing().is_some()).unwrap_or_default()
    }

    /// What the last move ended on, or `null` in the air.
    #[func(gd_self)]
    fn get_floor_collider(this: Gd<Self>) -> Option<Gd<Object>> {
        let driver = this.bind().driver.clone();
        let floor = || driver.ask(|mover| mover.floor).unwrap_or_default();
        if matches!(floor(), Floor::UnknownSolid) && this.is_inside_tree() {
            let identify = |mover: &mut Mover, step: &mut Step| {
                mover.identify_solid(step);
                Moved::default()
            };
            Self::run(this, identify);
        }
        let id = match floor() {
            Floor::Solid(id) => id?,
            Floor::OneWay(footing) => footing.surface.platform,
            Floor::None | Floor::UnknownSolid => return None,
        };
        Gd::try_from_instance_id(id).ok()
    }

    /// Seconds in which a jump still counts. It is `coyote_window` on the floor.
    #[func]
    fn get_coyote_time_left(&self) -> f64 {
        self.driver.jump.get().coyote_time_left(&self.assists())
    }

    /// Seconds for which the waiting press is still kept, or 0 if there is none.
    #[func]
    fn get_buffer_time_left(&self) -> f64 {
        self.driver.jump.get().buffer_time_left(&self.assists())
    }

    /// Seconds until the drop times out, or 0 if there is none.
    #[func]
    fn get_drop_time_left(&self) -> f64 {
        let age = self.driver.ask(|mover| mover.drop.as_ref().map(|drop| drop.age)).flatten();
        age.map_or(0.0, |age| (self.assists().drop_through_time - age).max(0.0))
    }

    /// The warnings that the editor shows beside this node.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        watch::setup_warnings(&self.base())
    }

    #[func]
    fn get_coyote_window(&self) -> f64 {
        self.assists().coyote_window
    }

    #[func]
    fn set_coyote_window(&self, seconds: f64) {
        self.set_assist("coyote_window", seconds, |assists| &mut assists.coyote_window);
    }

    #[func]
    fn get_buffer_window(&self) -> f64 {
        self.assists().buffer_window
    }

    #[func]
    fn set_buffer_window(&self, seconds: f64) {
        self.set_assist("buffer_window", seconds, |assists| &mut assists.buffer_window);
    }

    #[func]
    fn get_one_way_tolerance(&self) -> f64 {
        self.assists().one_way_tolerance
    }

    #[func]
    fn set_one_way_tolerance(&self, metres: f64) {
        self.set_assist("one_way_tolerance", metres, |assists| &mut assists.one_way_tolerance);
    }

    #[func]
    fn get_drop_through_time(&self) -> f64 {
        self.assists().drop_through_time
    }

    #[func]
    fn set_drop_through_time(&self, seconds: f64) {
        self.set_assist("drop_through_time", seconds, |assists| &mut assists.drop_through_time);
    }
}

impl PlatformerBody3D {
    fn assists(&self) -> Assists {
        self.driver.assists.get()
    }

    fn set_assist(&self, name: &'static str, value: f64, slot: fn(&mut Assists) -> &mut f64) {
        let mut assists = self.assists();
        self.driver.reported.borrow_mut().set_amount(&self.base(), name, slot(&mut assists), value);
        self.driver.assists.set(assists);
    }

    fn run(mut this: Gd<Self>, act: impl FnOnce(&mut Mover, &mut Step) -> Moved) -> Moved {
        if !godot::init::is_main_thread() {
            this.bind().driver.reported.borrow_mut().wrong_thread(&this);
            return Moved::default();
        }
        let driver = Driver::of(this.instance_id_unchecked(), || this.bind().driver.clone());
        let moved = driver.run(this.instance_id_unchecked(), &mut this, act);
        emit(this, &moved);
        moved
    }
}
