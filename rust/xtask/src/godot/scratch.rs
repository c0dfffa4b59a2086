//! A throwaway Godot project outside the checkout, which can be exported as a real game.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::{Godot, HEADLESS, architecture, log};
use crate::files::{self, project_dir};
use crate::process::{self, Echo, heading};

const EXPORT_LIMIT: Duration = Duration::from_secs(300);
/// On macOS the project's name is also that of the exported program.
const NAME: &str = "surefoot-scratch";

/// Deleted when dropped.
pub struct ScratchProject {
    folder: TempDir,
}

/// A release export. It needs nothing of its project, and is deleted when dropped.
pub struct Game {
    folder: TempDir,
    program: PathBuf,
}

impl ScratchProject {
    /// An empty project. Release templates refuse `--script`, so `main_scene` is all that a game runs.
    pub fn new(main_scene: &str) -> Result<Self> {
        let project = Self { folder: tempfile::Builder::new().prefix(NAME).tempdir()? };
        // Godot will not export for Apple silicon without ETC2 textures.
        let settings = format!(
            r#"config_version=5

[application]
config/name="{NAME}"
run/main_scene="{main_scene}"

[rendering]
textures/vram_compression/import_etc2_astc=true
"#
        );
        files::write(&project.path().join("project.godot"), settings)?;
        Ok(project)
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Copies a folder of godot-project/ to the same `res://` path here.
    pub fn add(&self, folder: &str) -> Result<()> {
        let (from, to) = (project_dir().join(folder), self.path().join(folder));
        files::list(&from)?
            .iter()
            .try_for_each(|name| files::copy(&from.join(name), &to.join(name)))
    }

    /// Exports the project, once imported, for this machine with the release template.
    pub fn export_release(&self, godot: &Godot) -> Result<Game> {
        let template = godot.release_template()?;
        heading(&format!("Exporting with {}", template.display()));
        let platform = Platform::host();
        files::write(&self.path().join("export_presets.cfg"), platform.preset(&template))?;

        let folder = tempfile::Builder::new().prefix(NAME).tempdir()?;
        let mut command = godot.command(self.path());
        command
            .args(["--headless", "--export-release", NAME])
            .arg(folder.path().join(&platform.output));
        log::check(&process::watch(&mut command, EXPORT_LIMIT, Echo::OnFailure)?)
            .context("the export failed")?;
        let program = folder.path().join(&platform.program);
        ensure!(program.is_file(), "the export did not make {}", program.display());
        Ok(Game { folder, program })
    }
}

impl Game {
    /// Like [`Godot::headless`]. Arguments for the game's scripts go after `--`.
    pub fn headless(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.current_dir(self.folder.path()).args(HEADLESS);
        command
    }
}

struct Platform {
    name: &'static str,
    /// What Godot is told to write, and the program in it.
    output: String,
    program: String,
    options: String,
}

impl Platform {
    fn host() -> Self {
        let arch = architecture(ARCH);
        let plain = |name, extension| Self {
            name,
            output: format!("{NAME}.{extension}"),
            program: format!("{NAME}.{extension}"),
            options: format!("binary_format/architecture=\"{arch}\"\n"),
        };
        match OS {
            "windows" => {
                let mut platform = plain("Windows Desktop", "exe");
                platform.options += "application/modify_resources=false\n";
                platform
            }
            // The official template holds universal programs only.
            "macos" => Self {
                name: "macOS",
                output: format!("{NAME}.app"),
                program: format!("{NAME}.app/Contents/MacOS/{NAME}"),
                options: format!(
                    "binary_format/architecture=\"universal\"\n\
                     application/bundle_identifier=\"test.{NAME}\"\n\
                     codesign/entitlements/disable_library_validation=true\n"
                ),
            },
            _ => plain("Linux", arch),
        }
    }

    fn preset(&self, template: &Path) -> String {
        let Self { name, options, .. } = self;
        // Godot reads JSON's escapes, which a Windows path needs.
        let template = serde_json::Value::from(template.to_string_lossy());
        format!(
            r#"[preset.0]
name="{NAME}"
platform="{name}"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""

[preset.0.options]
custom_template/release={template}
{options}"#
        )
    }
}
