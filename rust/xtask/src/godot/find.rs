//! Where Godot comes from: `SUREFOOT_GODOT_RELEASE`, then `GODOT4_BIN`, then PATH, then the cache,
//! then a download.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::official::{self, Release};
use super::{Godot, Version, debian};
use crate::cache;
use crate::process::{self, Echo};

/// The addon's own minimum. A Godot that is asked for by name may go this low.
const OLDEST_ALLOWED: (u32, u32) = (4, 5);
/// What the demos and tests are written for. An older Godot on PATH is passed over.
const OLDEST_ON_PATH: (u32, u32) = (4, 6);
const VERSION_LIMIT: Duration = Duration::from_secs(60);

impl Godot {
    pub fn find() -> Result<Self> {
        let godot = match (process::setting("SUREFOOT_GODOT_RELEASE"), process::setting("GODOT4_BIN")) {
            (Some(tag), _) => official_editor(&tag.to_string_lossy())
                .and_then(|path| Self::at(&path, OLDEST_ALLOWED))
                .with_context(|| format!("SUREFOOT_GODOT_RELEASE ({}) must name an official release", tag.display()))?,
            (None, Some(program)) => which::which(&program)
                .ok()
                .context("there is no such program")
                .and_then(|path| Self::at(&path, OLDEST_ALLOWED))
                .with_context(|| format!("GODOT4_BIN ({}) must name a Godot 4 editor binary", program.display()))?,
            (None, None) => match Self::on_path() {
                Some(godot) => godot,
                None => cached_or_fetched()
                    .and_then(|path| Self::at(&path, OLDEST_ON_PATH))
                    .context("could not get Godot. To use one of your own, set GODOT4_BIN to its editor binary")?,
            },
        };
        eprintln!("Godot {}: {}", godot.version, godot.path.display());
        Ok(godot)
    }

    fn on_path() -> Option<Self> {
        ["godot4", "godot"]
            .into_iter()
            .flat_map(|name| which::which_all(name).into_iter().flatten())
            .find_map(|path| {
                Self::at(&path, OLDEST_ON_PATH)
                    .inspect_err(|error| eprintln!("Passing over {}: {error:#}", path.display()))
                    .ok()
            })
    }

    fn at(path: &Path, oldest: (u32, u32)) -> Result<Self> {
        let path = path::absolute(path)?;
        let output =
            process::watch(Command::new(&path).arg("--version"), VERSION_LIMIT, Echo::OnFailure)?;
        let version = output
            .lines
            .iter()
            .find_map(|line| Version::parse(line))
            .with_context(|| format!("{} printed no Godot version", path.display()))?;
        let (major, minor) = oldest;
        ensure!(
            version.major_minor.0 == major && version.major_minor >= oldest,
            "it is Godot {version}, and {major}.{minor} or a later {major}.x is needed"
        );
        Ok(Self { path, version })
    }
}

fn cached_or_fetched() -> Result<PathBuf> {
    let from_debian = cache::entry(&format!("godot-debian-{}", debian::SUITE))?;
    let from_release = cache::entry(&format!("godot-{}", official::PINNED_TAG))?;
    let use_debian = from_debian.is_complete()
        || (!from_release.is_complete() && debian::is_host() && official::mirror().is_none());
    if use_debian {
        return Ok(from_debian.fill(debian::unpack)?.join(debian::EDITOR));
    }
    official_editor(official::PINNED_TAG)
}

fn official_editor(tag: &str) -> Result<PathBuf> {
    let release = Release::new(tag);
    let editor = release.host_editor()?;
    let folder = cache::entry(&format!("godot-{tag}"))?
        .fill(|folder| release.unpack(&editor.archive, folder))?;
    Ok(folder.join(editor.program))
}
