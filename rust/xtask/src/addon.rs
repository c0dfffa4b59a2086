//! The addon's folder, and building the library that goes in it.

use std::env::consts::{ARCH, DLL_SUFFIX, OS};
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::files::{self, project_dir};
use crate::process::{self, cargo, heading};

/// Where the addon lies in a Godot project, and in the zip.
pub const FOLDER: &str = "addons/surefoot";
pub const MANIFEST: &str = "surefoot.gdextension";

pub fn dir() -> PathBuf {
    project_dir().join(FOLDER)
}

/// Builds the library for this machine and puts it where the manifest says.
///
/// It is always optimised: the editor loads the same file, and games are play-tested there.
pub fn build() -> Result<()> {
    let destination = dir().join(host_library()?);
    heading("Building the library (a few minutes the first time)");
    let messages = process::capture(cargo("build").args([
        "--release",
        "--package=surefoot-godot",
        "--message-format=json-render-diagnostics",
    ]))?;
    let built =
        built_library(&messages).context("cargo did not report the library that it built")?;
    files::copy(&built, &destination)
        .context("could not install the library; if Godot has it open, close Godot")?;
    eprintln!("Library: {}", destination.display());
    Ok(())
}

/// Cargo's own report holds wherever the user has put the target folder.
fn built_library(messages: &str) -> Option<PathBuf> {
    messages
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .filter(|message| message["target"]["name"] == "surefoot")
        .find_map(|message| {
            let mut names = message["filenames"].as_array()?.iter().filter_map(Value::as_str);
            names.find(|name| name.ends_with(DLL_SUFFIX)).map(PathBuf::from)
        })
}

/// An entry of the manifest's `[libraries]` section.
pub struct Library {
    /// Godot's feature tags, joined by dots.
    tags: String,
    /// Relative to the addon's folder.
    pub path: String,
}

pub fn libraries() -> Result<Vec<Library>> {
    let manifest = files::read_text(&dir().join(MANIFEST))?;
    let entries = manifest
        .lines()
        .map(str::trim)
        .skip_while(|line| *line != "[libraries]")
        .skip(1)
        .take_while(|line| !line.starts_with('['))
        .filter(|line| !line.starts_with(';'))
        .filter_map(|line| line.split_once('='))
        .map(|(tags, path)| Library {
            tags: tags.trim().to_owned(),
            path: path.trim().trim_matches('"').to_owned(),
        });
    Ok(entries.collect())
}

pub fn host_library() -> Result<String> {
    library_for(OS, ARCH)
}

fn library_for(os: &str, arch: &str) -> Result<String> {
    let arch = crate::godot::architecture(arch);
    libraries()?
        .into_iter()
        .find(|library| library.tags.split('.').all(|tag| tag == os || tag == arch))
        .map(|library| library.path)
        .with_context(|| {
            format!("{MANIFEST} has no library for {os}.{arch}; add a line under [libraries]")
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_platform_gets_its_library_from_the_manifest() -> Result<()> {
        for (os, arch, path) in [
            ("linux", "x86_64", "bin/linux-x86_64/libsurefoot.so"),
            ("linux", "aarch64", "bin/linux-arm64/libsurefoot.so"),
            ("windows", "x86_64", "bin/windows-x86_64/surefoot.dll"),
            ("macos", "x86_64", "bin/macos/libsurefoot.dylib"),
            ("macos", "aarch64", "bin/macos/libsurefoot.dylib"),
        ] {
            assert_eq!(library_for(os, arch)?, path);
        }
        assert!(library_for("linux", "riscv64").is_err());
        Ok(())
    }
}
