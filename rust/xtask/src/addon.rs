//! The addon's folder, and building the library that goes in it.

use std::env::consts::{ARCH, OS};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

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
    build_with(&[])
}

/// The same with the class that the tests look inside the library with.
pub fn build_for_tests() -> Result<()> {
    build_with(&["--features=testing"])
}

fn build_with(arguments: &[&str]) -> Result<()> {
    let library = host_library()?;
    heading("Building the library (a few minutes the first time)");
    let built = compile(cargo("build").arg("--release").args(arguments), &library)?;
    install(&built, &library)
}

/// Runs a cargo build on the nodes' crate, and returns the file that is to become `library`.
pub fn compile(cargo: &mut Command, library: &str) -> Result<PathBuf> {
    let messages = process::capture(
        cargo.args(["--package=surefoot-godot", "--message-format=json-render-diagnostics"]),
    )?;
    built_file(&messages, Path::new(library).extension())
        .context("cargo did not report the library that it built")
}

/// Copies a built file to `library`, a path from the manifest.
pub fn install(built: &Path, library: &str) -> Result<()> {
    let destination = dir().join(library);
    files::copy(built, &destination)
        .context("could not install the library; if Godot has it open, close Godot")?;
    eprintln!("Library: {}", destination.display());
    Ok(())
}

/// Cargo's own report holds wherever the user has put the target folder.
fn built_file(messages: &str, extension: Option<&OsStr>) -> Option<PathBuf> {
    messages
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .filter(|message| message["target"]["name"] == "surefoot")
        .find_map(|message| {
            let names = message["filenames"].as_array()?.iter().filter_map(Value::as_str);
            names.map(PathBuf::from).find(|path| path.extension() == extension)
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
