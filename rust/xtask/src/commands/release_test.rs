//! Does with the zip what a user does: unpack, import, play, export, and play the export.

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use super::package;
use crate::addon;
use crate::godot::{Godot, ScratchProject, log};
use crate::process::{self, Echo, heading};

/// What a filter is matched against.
pub const NAME: &str = "release::zip_to_exported_game";
const GAME: &str = "tests/release/game";
const PLAY_LIMIT: Duration = Duration::from_secs(60);
const DOCUMENTS: [&str; 4] = ["README.md", "LICENSE.txt", "LICENSE-MPL-2.0.txt", "THIRD-PARTY.txt"];

pub fn run(godot: &Godot) -> Result<()> {
    // The other tests leave a library with their own class in it.
    addon::build()?;
    run_on(godot, &package::pack_host()?)
}

pub fn run_on(godot: &Godot, zip: &Path) -> Result<()> {
    let project = ScratchProject::new(&format!("res://{GAME}/main.tscn"))?;
    ZipArchive::new(File::open(zip)?)?.extract(project.path())?;
    for name in DOCUMENTS {
        ensure!(project.path().join(addon::FOLDER).join(name).is_file(), "the zip lacks {name}");
    }
    project.add(GAME)?;
    godot.import(project.path())?;
    play(godot.headless(project.path()), "editor")?;

    let game = project.export_release(godot)?;
    // Without the project, the game can only be using the library that was exported with it.
    drop(project);
    play(game.headless(), "release")
}

fn play(mut command: Command, build: &str) -> Result<()> {
    heading(&format!("Playing the scene in the {build} build"));
    let output = process::watch(&mut command, PLAY_LIMIT, Echo::Live)?;
    log::check(&output).with_context(|| format!("the scene failed in the {build} build"))?;
    let last_words = format!("Played to the end in the {build} build.");
    ensure!(output.lines.contains(&last_words), "the scene never printed `{last_words}`");
    Ok(())
}
