//! What a designer tunes. Nothing here changes during a step.

use glam::DVec2;

use crate::error::{Error, require_amount, require_finite, require_length};
use crate::geometry::{Direction, Tilt};
use crate::tolerance;

/// The forgiveness that 2D and 3D bodies share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Assists {
    /// Seconds after walking off the floor in which a jump still counts. 0 turns it off.
    pub coyote_window: f64,
    /// Seconds for which a press waits for the floor. 0 turns it off.
    pub buffer_window: f64,
    /// How far below a one-way top the feet may start and still be held. 0 turns it off.
    pub one_way_tolerance: f64,
    /// Seconds for which a dropped surface is ignored.
    pub drop_through_time: f64,
}

impl Default for Assists {
    fn default() -> Self {
        Self {
            coyote_window: 0.1,
            buffer_window: 0.1,
            one_way_tolerance: 3.0,
            drop_through_time: 0.25,
        }
    }
}

impl Assists {
    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        require_amount("coyote_window", self.coyote_window)?;
        require_amount("buffer_window", self.buffer_window)?;
        require_length("one_way_tolerance", self.one_way_tolerance)?;
        require_amount("drop_through_time", self.drop_through_time)
    }
}

/// The steepest slope that is floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FloorAngle {
    pub(crate) cos: f64,
    pub(crate) tan: f64,
}

impl FloorAngle {
    /// Beyond this, following a slope sideways would take unbounded height.
    const STEEPEST: f64 = 88f64.to_radians();

    /// An angle above 88° counts as 88°.
    pub fn new(radians: f64) -> Result<Self, Error> {
        require_amount("the floor angle", radians).map(|()| Self::of(radians))
    }

    fn of(radians: f64) -> Self {
        let angle = (radians + tolerance::ANGLE_SLACK).min(Self::STEEPEST);
        let (sin, cos) = libm::sincos(angle);
        Self { cos, tan: sin / cos }
    }
}

impl Default for FloorAngle {
    fn default() -> Self {
        Self::of(std::f64::consts::FRAC_PI_4)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Grounded,
    /// Seen from above: every surface is a wall. One met within this angle of head-on, in
    /// radians, stops the body instead of turning it.
    Floating { min_slide_angle: f64 },
}

/// What a body keeps of a platform's velocity when it leaves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnLeave {
    #[default]
    AddVelocity,
    /// All but a downward part.
    AddUpwardVelocity,
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub assists: Assists,
    pub mode: Mode,
    /// Floors face this axis direction, turned by `tilt`. [`Settings::set_up`] sets both.
    pub up: Direction,
    pub tilt: Tilt,
    pub floor_angle: FloorAngle,
    /// How far the floor is followed down, beyond what slopes need. At 0 not even they are.
    pub snap_length: f64,
    /// Keeps the speed along slopes. Off, a body is slower uphill and faster downhill.
    pub constant_speed: bool,
    /// Off, falling speed slides a body down sloped floors.
    pub stop_on_slope: bool,
    /// Off, sideways speed pushes a body up slopes that are too steep to be floor.
    pub block_on_wall: bool,
    /// Off, a slanted ceiling stops a jump as a level one does.
    pub slide_on_ceiling: bool,
    /// How deeply a body that is not rising may clip a ledge and be lifted. 0 turns it off.
    pub ledge_tolerance: f64,
    /// How far a rising body is shifted to slip past a ceiling's corner. 0 turns it off.
    pub corner_correction: f64,
    /// The highest step that a body on the floor walks up. 0 turns it off.
    pub step_height: f64,
    /// A platform faster than this has teleported, and neither carries nor pushes.
    pub max_carry_speed: f64,
    /// The layers whose floors carry.
    pub floor_layers: u32,
    /// The layers whose walls carry a body that presses against them.
    pub wall_layers: u32,
    pub on_leave: OnLeave,
    /// The fastest that a character in a world shoves what it walks into. 0 turns it off.
    pub shove_speed: f64,
    /// Other characters can shove this one.
    pub shovable: bool,
    /// The widest gap between a character's node and what it touches. No move depends on it.
    pub max_gap: f64,
    /// A character's node is kept on whole pixels, with no gap. No move depends on that either.
    pub whole_pixels: bool,
}

impl Settings {
    /// Makes floors face any direction. It may change on every tick.
    pub fn set_up(&mut self, up: DVec2) -> Result<(), Error> {
        let unit =
            up.try_normalize().ok_or(Error::Value { name: "up's length", value: up.length() })?;
        (self.up, self.tilt) = Tilt::split(unit);
        Ok(())
    }

    /// The unit direction that floors face.
    #[inline]
    pub fn up_vector(&self) -> DVec2 {
        self.tilt.apply(self.up.vector())
    }

    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        self.assists.check()?;
        require_length("snap_length", self.snap_length)?;
        require_length("ledge_tolerance", self.ledge_tolerance)?;
        require_length("corner_correction", self.corner_correction)?;
        require_length("step_height", self.step_height)?;
        require_amount("max_carry_speed", self.max_carry_speed)?;
        require_amount("shove_speed", self.shove_speed)?;
        require_amount("max_gap", self.max_gap)?;
        match self.mode {
            Mode::Floating { min_slide_angle } => {
                require_finite("min_slide_angle", &[min_slide_angle])
            }
            Mode::Grounded => Ok(()),
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            assists: Assists::default(),
            mode: Mode::default(),
            up: Direction::default(),
            tilt: Tilt::NONE,
            floor_angle: FloorAngle::default(),
            snap_length: 1.0,
            constant_speed: false,
            stop_on_slope: true,
            block_on_wall: true,
            slide_on_ceiling: true,
            ledge_tolerance: 3.0,
            corner_correction: 0.0,
            step_height: 0.0,
            max_carry_speed: 4000.0,
            floor_layers: u32::MAX,
            wall_layers: 0,
            on_leave: OnLeave::default(),
            shove_speed: 0.0,
            shovable: false,
            max_gap: 0.08,
            whole_pixels: false,
        }
    }
}
