//! A motor's snapshot, with the state of its scripted abilities.

use godot::global::Error;
use godot::prelude::*;
use surefoot_core::motor::Motor;
use surefoot_core::snapshot::{Fault, MAX_LEN, Reader, Snapshot, Writer};

use super::PlatformerMotor2D;
use super::ability::{PlatformerAbility2D, call_hook};
use crate::nodes::snapshot;

const ACTIVE: u8 = 128;
const SAVED: u8 = 129;

#[derive(Default)]
struct Saved {
    motor: Motor,
    active: Option<String>,
    /// What each ability with a `_save()` gave, by its key.
    scripts: Vec<(String, Vec<u8>)>,
}

impl Snapshot for Saved {
    const TAG: u8 = Motor::TAG;

    fn write(&self, sections: &mut Writer) -> Result<(), Fault> {
        self.motor.write(sections)?;
        sections.optional(ACTIVE, &self.active)?;
        sections.optional(SAVED, &Some(&self.scripts).filter(|scripts| !scripts.is_empty()))
    }

    fn read(sections: &mut Reader) -> Result<Self, Fault> {
        let (motor, active) = (Motor::read(sections)?, sections.optional(ACTIVE)?);
        Ok(Self { motor, active, scripts: sections.optional(SAVED)?.unwrap_or_default() })
    }

    fn migrate_v1(payload: &[u8]) -> Result<Self, Fault> {
        Ok(Self { motor: Motor::migrate_v1(payload)?, ..Self::default() })
    }

    fn check(&self) -> Result<(), Fault> {
        self.motor.check()
    }
}

impl PlatformerMotor2D {
    /// An ability's key is its name. A name that the engine made up differs between peers, so the
    /// key is then its index among the abilities.
    fn keyed_abilities(&mut self) -> Vec<(String, Gd<PlatformerAbility2D>)> {
        let key = |(place, ability): (usize, Gd<PlatformerAbility2D>)| {
            let name = ability.get_name().to_string();
            (if name.starts_with('@') { format!("@{place}") } else { name }, ability)
        };
        let abilities = if self.has_scripts() { self.abilities() } else { Vec::new() };
        abilities.into_iter().enumerate().map(key).collect()
    }

    pub(super) fn save(mut this: Gd<Self>) -> PackedByteArray {
        let abilities = this.bind_mut().keyed_abilities();
        let (mut saved, active) =
            (Saved { motor: this.bind().motor, ..Saved::default() }, this.bind().active_ability);
        for (key, mut ability) in abilities {
            if active == Some(ability.instance_id_unchecked()) {
                saved.active = Some(key.clone());
            }
            let Some(value) = call_hook(&ability, "_save", &[]) else { continue };
            match value.try_to::<PackedByteArray>() {
                Ok(bytes) => saved.scripts.push((key, bytes.to_vec())),
                Err(_) => ability.bind_mut().turn_off("_save() returned no PackedByteArray"),
            }
        }
        let bytes = snapshot::to_bytes(&saved);
        if bytes.is_empty() && this.is_instance_valid() {
            let problem = format!("its abilities saved too much, and the limit is {MAX_LEN} bytes");
            this.bind_mut()
                .error("save", format!("{problem}, so there is no snapshot. Save less."));
        }
        bytes
    }

    pub(super) fn restore(mut this: Gd<Self>, bytes: &PackedByteArray) -> Error {
        let node = this.clone().upcast::<Node>();
        let saved = match Saved::decode(bytes.as_slice()) {
            Ok(saved) => saved,
            Err(fault) => {
                return snapshot::refuse(fault, bytes, &node, &mut this.bind_mut().reported);
            }
        };
        let abilities = this.bind_mut().keyed_abilities();
        let find =
            |key: &String| abilities.iter().find(|(own, _)| own == key).map(|(_, found)| found);
        let mut keys = saved.scripts.iter().map(|(key, _)| key).chain(&saved.active);
        if let Some(key) = keys.find(|key| find(key).is_none()) {
            let message = format_args!(
                "a snapshot was not restored: it has the state of an ability \"{key:.64}\" that is \
                 missing here. Give the motor the children that it had then."
            );
            this.bind_mut().reported.warning(&node, "missing ability", message);
            return Error::ERR_DOES_NOT_EXIST;
        }
        {
            let mut own = this.bind_mut();
            (own.motor, own.jump_pressed) = (saved.motor, false);
            own.active_ability = saved.active.as_ref().and_then(find).map(Gd::instance_id);
        }
        for (key, bytes) in &saved.scripts {
            let bytes = PackedByteArray::from(bytes.as_slice()).to_variant();
            find(key).and_then(|ability| call_hook(ability, "_load", &[bytes]));
        }
        Error::OK
    }
}
