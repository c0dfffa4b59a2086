//! Godot from Debian testing, for Debian releases that have no Godot 4 of their own.
//!
//! The packages come from the machine's own mirror, and apt checks their signatures. They are only
//! unpacked, so this needs no root and leaves the system alone. They need a newer C library than
//! the system's, so the binaries are edited to load the one that is unpacked beside them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::files;
use crate::process::{self, heading};

/// Debian testing, by the name that it keeps once it is released.
pub const SUITE: &str = "forky";
pub const EDITOR: &str = "usr/bin/godot";
pub const RELEASE_TEMPLATE: &str = "godot-template-release";
/// Each of these installs a program of the same name.
const PACKAGES: [&str; 3] = ["godot", "godot-template-debug", RELEASE_TEMPLATE];
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";
/// The machine's own hooks would act on the system's package state.
const NO_HOOKS: &str = "#clear APT::Update;\n";

/// True on Debian itself. The mirrors of its derivatives do not carry Debian testing.
pub fn is_host() -> bool {
    fs::read_to_string("/etc/os-release")
        .is_ok_and(|text| text.lines().any(|line| line == "ID=debian"))
}

pub fn unpack(prefix: &Path) -> Result<()> {
    let apt_state = tempfile::tempdir_in(prefix)?;
    let packages = download(apt_state.path())?;
    heading(&format!("Unpacking {} packages into {}", packages.len(), prefix.display()));
    for package in packages {
        process::run(Command::new("dpkg-deb").arg("--extract").arg(package).arg(prefix))?;
    }
    relink(prefix)
}

/// Apt is shown an empty system, so that it fetches every dependency.
fn download(state: &Path) -> Result<Vec<PathBuf>> {
    let sources = process::capture(Command::new("apt-get").args([
        "indextargets",
        "--no-release-info",
        "--format=$(REPO_URI)",
    ]))?;
    let mirror = main_mirror(&sources).context("apt's sources name no Debian mirror")?;
    heading(&format!("Downloading Godot from Debian {SUITE} at {mirror}"));

    files::write(
        &state.join("sources.list"),
        format!("deb [signed-by={KEYRING}] {mirror} {SUITE} main\n"),
    )?;
    files::write(&state.join("status"), "")?;
    files::write(&state.join("apt.conf"), NO_HOOKS)?;
    for folder in ["lists/partial", "archives/partial", "empty"] {
        fs::create_dir_all(state.join(folder))?;
    }
    let user = process::capture(Command::new("id").arg("-un"))?;
    let private = |option: &str, path: &str| format!("{option}={}", state.join(path).display());
    let options = [
        private("Dir::Etc::SourceList", "sources.list"),
        private("Dir::Etc::SourceParts", "empty"),
        private("Dir::Etc::Preferences", "no-preferences"),
        private("Dir::Etc::PreferencesParts", "empty"),
        private("Dir::State", ""),
        private("Dir::State::status", "status"),
        private("Dir::Cache", ""),
        // Apt's own unprivileged user cannot write to this user's cache.
        format!("APT::Sandbox::User={}", user.trim()),
        "APT::Default-Release=".to_owned(),
        "APT::Update::Error-Mode=any".to_owned(),
        "Acquire::Retries=3".to_owned(),
        "Debug::NoLocking=true".to_owned(),
    ];
    let apt_get = || {
        let mut command = Command::new("apt-get");
        command.arg("--config-file").arg(state.join("apt.conf"));
        command.args(options.iter().flat_map(|option| ["--option", option]));
        command
    };
    process::run(apt_get().arg("update"))?;
    process::run(
        apt_get()
            .args(["install", "--yes", "--download-only", "--no-install-recommends", "patchelf"])
            .args(PACKAGES),
    )?;
    files_named(&state.join("archives"), |name| name.ends_with(".deb"))
}

/// The first source that is Debian's main archive, as opposed to its security archive or a vendor's.
fn main_mirror(sources: &str) -> Option<&str> {
    let is_main = |uri: &&str| {
        let path = uri.split_once("://").and_then(|(_, rest)| rest.split_once('/'));
        path.is_some_and(|(_, path)| path == "debian/")
    };
    // A mirror may also be served under a longer path, or be named by a list in a file.
    let may_be_main = |uri: &&str| uri.ends_with("/debian/") || uri.ends_with("/debian.list/");
    sources.lines().find(is_main).or_else(|| sources.lines().find(may_be_main))
}

fn relink(prefix: &Path) -> Result<()> {
    let triplet = files_named(&prefix.join("usr/lib"), |name| name.contains("-linux-gnu"))?;
    let libraries = triplet.first().context("the packages hold no libraries")?;
    let loaders = files_named(libraries, |name| name.starts_with("ld-linux"))?;
    let loader = loaders.first().context("the packages hold no dynamic loader")?;
    let patchelf = || {
        let mut command = Command::new(loader);
        command.arg("--library-path").arg(libraries).arg(prefix.join("usr/bin/patchelf"));
        command
    };

    // A program's RPATH reaches the dependencies of its libraries too, except where a library has a
    // search path of its own. PulseAudio's do, and it points into the system.
    let pulse_private = libraries.join("pulseaudio");
    for folder in [libraries, &pulse_private] {
        for library in files_named(folder, |name| name.starts_with("libpulse"))? {
            process::run(patchelf().arg("--remove-rpath").arg(library))?;
        }
    }
    let search_path = std::env::join_paths([libraries, &pulse_private])?;
    for program in PACKAGES {
        process::run(
            patchelf()
                .arg("--set-interpreter")
                .arg(loader)
                .args(["--force-rpath", "--set-rpath"])
                .arg(&search_path)
                .arg(prefix.join("usr/bin").join(program)),
        )?;
    }
    Ok(())
}

/// The entries of one folder whose names match, leaving out symbolic links.
fn files_named(folder: &Path, matches: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("could not list {}", folder.display()))?
    {
        let entry = entry?;
        if matches(&entry.file_name().to_string_lossy()) && !entry.file_type()?.is_symlink() {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_main_archive_is_told_from_other_sources() {
        let others =
            "https://vendor.example/linux/debian/\nhttp://mirror.example/debian-security/\n";
        let sources = format!("{others}http://mirror.example/debian/\n");
        assert_eq!(main_mirror(&sources), Some("http://mirror.example/debian/"));
        for only in
            ["http://mirror.example/pub/debian/", "mirror+file:/etc/apt/mirrors/debian.list/"]
        {
            assert_eq!(main_mirror(only), Some(only));
        }
        assert_eq!(main_mirror("http://mirror.example/debian-security/"), None);
    }
}
