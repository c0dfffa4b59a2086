//! One file for each command. `main.rs` lists them.

pub mod bench;
pub mod demo;
pub mod layers;
pub mod lint;
pub mod package;
pub mod reference;
mod release_test;
pub mod test;

use anyhow::{Result, bail};

use crate::addon;
use crate::files::project_dir;
use crate::godot::Godot;
use crate::process::heading;

/// Makes godot-project/ ready to run: a fresh library, a Godot, and imported resources.
pub fn prepare_project() -> Result<Godot> {
    addon::build()?;
    import_project()
}

/// The same with the library as it is.
fn import_project() -> Result<Godot> {
    let godot = Godot::find()?;
    godot.import(&project_dir())?;
    Ok(godot)
}

/// Checks that all run even when one fails, so that a single run shows everything to mend.
#[derive(Default)]
pub struct Checks {
    failed: Vec<&'static str>,
}

impl Checks {
    pub fn run<T>(&mut self, name: &'static str, check: impl FnOnce() -> Result<T>) -> Option<T> {
        heading(name);
        check()
            .inspect_err(|error| {
                eprintln!("{name} failed: {error:#}");
                self.failed.push(name);
            })
            .ok()
    }

    pub fn finish(self) -> Result<()> {
        if !self.failed.is_empty() {
            bail!("failed: {}", self.failed.join(", "));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_neither_stops_nor_is_hidden_by_later_checks() {
        let mut checks = Checks::default();
        assert_eq!(checks.run::<u8>("first", || bail!("broken")), None);
        assert_eq!(checks.run("second", || Ok(7)), Some(7));
        assert_eq!(checks.finish().unwrap_err().to_string(), "failed: first");
    }
}
