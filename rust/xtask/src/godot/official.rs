//! Godot's official builds, checked against the SHA-512 sums that each release publishes.

use std::env::consts::{ARCH, OS};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha512};
use zip::ZipArchive;

use super::{Version, architecture};
use crate::files;
use crate::process::{self, heading};

pub const PINNED_TAG: &str = "4.6.3-stable";
const RELEASES_URL: &str = "https://github.com/godotengine/godot-builds/releases/download";
const SUMS_FILE: &str = "SHA512-SUMS.txt";

/// Another place with the layout of `RELEASES_URL`. It may be a `file://` URL.
pub fn mirror() -> Option<String> {
    process::setting("SUREFOOT_GODOT_MIRROR").map(|url| url.to_string_lossy().into_owned())
}

pub struct Release {
    releases_url: String,
    tag: String,
}

/// An editor's archive, and the program to start once it is unpacked.
pub struct Editor {
    pub archive: String,
    pub program: String,
}

impl Release {
    pub fn new(tag: &str) -> Self {
        Self { releases_url: mirror().unwrap_or(RELEASES_URL.to_owned()), tag: tag.to_owned() }
    }

    pub fn host_editor(&self) -> Result<Editor> {
        self.editor(OS, architecture(ARCH))
    }

    fn editor(&self, os: &str, arch: &str) -> Result<Editor> {
        let version =
            Version::of_tag(&self.tag).context("a release is named like 4.7-stable or 4.8-rc1")?;
        let name = format!("Godot_v{}", self.tag);
        let (archive, program) = match (os, arch) {
            ("linux", "x86_64" | "arm64") => {
                (format!("{name}_linux.{arch}.zip"), format!("{name}_linux.{arch}"))
            }
            // Only the console wrapper prints to a terminal.
            ("windows", "x86_64") => {
                (format!("{name}_win64.exe.zip"), format!("{name}_win64_console.exe"))
            }
            ("macos", _) => {
                let build = if version.major_minor >= (4, 8) { arch } else { "universal" };
                (format!("{name}_macos.{build}.zip"), "Godot.app/Contents/MacOS/Godot".to_owned())
            }
            _ => bail!("no official Godot build is known for {os} on {arch}"),
        };
        Ok(Editor { archive, program })
    }

    /// Downloads one of the release's archives and unpacks all of it into `folder`.
    pub fn unpack(&self, archive: &str, folder: &Path) -> Result<()> {
        let downloads = tempfile::tempdir_in(folder)?;
        let mut zip = self.open(archive, downloads.path())?;
        heading(&format!("Unpacking into {}", folder.display()));
        zip.extract(folder).with_context(|| format!("could not unpack {archive}"))
    }

    /// Keeps one export template in `folder`. They are published only all together, as over 1 GB.
    pub fn unpack_template(&self, name: &str, folder: &Path) -> Result<()> {
        let archive = format!("Godot_v{}_export_templates.tpz", self.tag);
        let downloads = tempfile::tempdir_in(folder)?;
        let mut zip = self.open(&archive, downloads.path())?;
        let mut template = zip
            .by_name(&format!("templates/{name}"))
            .with_context(|| format!("{archive} lacks {name}"))?;
        io::copy(&mut template, &mut File::create(folder.join(name))?)?;
        Ok(())
    }

    /// Downloads an archive into `downloads`, and opens it only if its checksum is right.
    fn open(&self, archive: &str, downloads: &Path) -> Result<ZipArchive<File>> {
        let sums = files::read_text(&self.download(SUMS_FILE, downloads)?)?;
        let expected = listed_sum(&sums, archive)
            .with_context(|| format!("{SUMS_FILE} does not list {archive}"))?;
        let mut file = File::open(self.download(archive, downloads)?)?;

        let actual = sha512(&mut file)?;
        ensure!(
            actual.eq_ignore_ascii_case(expected),
            "{archive} is damaged and was discarded: its SHA-512 is {actual}, but {SUMS_FILE} says {expected}"
        );
        ZipArchive::new(file).with_context(|| format!("{archive} is not a zip archive"))
    }

    /// Windows, macOS and most Linux systems ship curl, and it knows their proxies and certificates.
    fn download(&self, name: &str, folder: &Path) -> Result<PathBuf> {
        let url = format!("{}/{}/{name}", self.releases_url.trim_end_matches('/'), self.tag);
        heading(&format!("Downloading {url}"));
        let path = folder.join(name);
        let mut curl = Command::new("curl");
        curl.args(["--fail", "--location", "--progress-bar", "--retry", "3"])
            // Give up on a connection that stalls, but not on one that is only slow.
            .args(["--connect-timeout", "30", "--speed-limit", "1", "--speed-time", "60"])
            .args(["--url", &url, "--output"])
            .arg(&path);
        if cfg!(test) {
            curl.arg("--silent");
        }
        process::run(&mut curl).with_context(|| format!("could not download {url}"))?;
        Ok(path)
    }
}

/// Shows progress, as the export templates take minutes in xtask's unoptimised build.
fn sha512(file: &mut File) -> Result<String> {
    let tenth = file.metadata()?.len().div_ceil(10);
    let mut hasher = Sha512::new();
    for percent in (10..=100).step_by(10) {
        io::copy(&mut file.take(tenth), &mut hasher)?;
        eprint!("\r==> Verifying its SHA-512: {percent}%");
    }
    eprintln!();
    Ok(format!("{:x}", hasher.finalize()))
}

fn listed_sum<'a>(sums: &'a str, file_name: &str) -> Option<&'a str> {
    sums.lines().find_map(|line| {
        let (sum, name) = line.split_once(' ')?;
        (name.trim().trim_start_matches('*') == file_name).then_some(sum)
    })
}

#[cfg(test)]
mod tests;
