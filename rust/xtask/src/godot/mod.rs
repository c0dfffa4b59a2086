//! Finding, fetching and running Godot.

mod debian;
mod find;
pub mod log;
mod official;
mod scratch;
mod template;
mod version;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::process::{self, Echo, heading};
use crate::{addon, files};
pub use scratch::ScratchProject;
use version::Version;

const IMPORT_LIMIT: Duration = Duration::from_secs(300);

/// An editor binary that is known to start.
pub struct Godot {
    pub path: PathBuf,
    pub version: Version,
}

impl Godot {
    pub fn command(&self, project: &Path) -> Command {
        let mut command = Command::new(&self.path);
        command.arg("--path").arg(project);
        command
    }

    /// Runs with no window, at 60 ticks to the simulated second and as fast as it can.
    pub fn headless(&self, project: &Path) -> Command {
        let mut command = self.command(project);
        command.args(HEADLESS);
        command
    }

    /// Runs a `SceneTree` script headless.
    pub fn script(&self, project: &Path, script: impl AsRef<OsStr>) -> Command {
        let mut command = self.headless(project);
        command.arg("--script").arg(script);
        command
    }

    /// Imports resources and registers extensions and global classes, as opening the editor does.
    pub fn import(&self, project: &Path) -> Result<()> {
        heading(&format!("Importing {}", project.display()));
        announce_addon(project)?;
        let mut command = self.command(project);
        command.args(["--headless", "--import"]);
        let mut output = process::watch(&mut command, IMPORT_LIMIT, Echo::OnFailure)?;
        // This one reports a repair, as after `git clean`, and no fault of the project's.
        output.lines.retain(|line| !line.contains("Missing .uid file"));
        log::check(&output).context("the import failed")
    }
}

/// Has Godot load the addon at start-up. A headless import that discovers an extension by itself
/// crashes at exit, while generating help: <https://github.com/godotengine/godot/issues/111048>.
pub fn announce_addon(project: &Path) -> Result<()> {
    let list = project.join(".godot").join("extension_list.cfg");
    if list.exists() {
        return Ok(());
    }
    files::write(&list, format!("res://{}/{}\n", addon::FOLDER, addon::MANIFEST))
}

const HEADLESS: [&str; 3] = ["--headless", "--fixed-fps", "60"];

/// Godot's name for an architecture, given Rust's.
pub fn architecture(rust_name: &str) -> &str {
    match rust_name {
        "aarch64" => "arm64",
        "arm" => "arm32",
        "x86" => "x86_32",
        other => other,
    }
}
