//! `cargo xtask package`: the zip that users unpack into their projects.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::release_test;
use crate::files::{self, root};
use crate::godot::Godot;
use crate::platform::{self, Platform};
use crate::process::heading;
use crate::{addon, notices};

/// Builds and packs the libraries of `platforms`, and that of this machine, which the editor loads.
pub fn run(platforms: &[&Platform]) -> Result<()> {
    platform::build(platforms)?;
    let mut libraries = platforms.iter().map(|p| p.library()).collect::<Result<Vec<_>>>()?;
    let host = addon::host_library()?;
    if !libraries.contains(&host) {
        addon::build()?;
        libraries.push(host);
    }
    pack(&libraries).map(drop)
}

/// Packs every library that the manifest lists. They were built elsewhere, and none may be missing.
pub fn run_prebuilt() -> Result<()> {
    let libraries: Vec<String> =
        addon::libraries()?.into_iter().map(|library| library.path).collect();
    pack(&libraries).map(drop)
}

/// Packs the addon with the library last built for this machine, and returns the zip's path.
pub fn pack_host() -> Result<PathBuf> {
    pack(&[addon::host_library()?])
}

/// Gives the release test a zip that may have been made on another machine.
pub fn test() -> Result<()> {
    let path = zip_path();
    ensure!(path.is_file(), "there is no {}; run `cargo xtask package` first", path.display());
    release_test::run_on(&Godot::find()?, &path)
}

fn zip_path() -> PathBuf {
    root().join("dist").join("surefoot.zip")
}

fn pack(libraries: &[String]) -> Result<PathBuf> {
    let path = zip_path();
    heading(&format!("Packing {}", path.display()));
    let mut entries = read_addon(&addon::dir(), libraries)?;
    entries.push(("LICENSE.txt".to_owned(), files::read_text(&root().join("LICENSE"))?.into()));
    entries.push(("THIRD-PARTY.txt".to_owned(), notices::third_party()?.into()));
    write_zip(&path, &entries).with_context(|| format!("could not write {}", path.display()))?;
    eprintln!("Packed {} files, {} kB.", entries.len(), fs::metadata(&path)?.len() / 1000);
    Ok(path)
}

/// A path inside the addon's folder, and the file's contents.
type Entry = (String, Vec<u8>);

/// Of the `bin` folder only `libraries` are taken, since anything else there may be stale.
fn read_addon(folder: &Path, libraries: &[String]) -> Result<Vec<Entry>> {
    let mut names = files::list(folder)?;
    let missing: Vec<&str> =
        libraries.iter().filter(|name| !names.contains(name)).map(String::as_str).collect();
    ensure!(missing.is_empty(), "{} lacks {}", folder.display(), missing.join(", "));
    names.retain(|name| !name.starts_with("bin/") || libraries.contains(name));
    names
        .into_iter()
        .map(|name| {
            let contents =
                fs::read(folder.join(&name)).with_context(|| format!("could not read {name}"))?;
            Ok((name, contents))
        })
        .collect()
}

fn write_zip(path: &Path, entries: &[Entry]) -> Result<()> {
    files::create_parent(path)?;
    let partial = path.with_added_extension("partial");
    let mut zip = ZipWriter::new(File::create(&partial)?);
    for (name, contents) in entries {
        zip.start_file(format!("{}/{name}", addon::FOLDER), SimpleFileOptions::default())?;
        zip.write_all(contents)?;
    }
    zip.finish()?;
    Ok(fs::rename(partial, path)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_named_libraries_are_packed_and_each_must_exist() -> Result<()> {
        let addon = tempfile::tempdir()?;
        for name in [".DS_Store", "bin/new.so", "bin/stale.dll", "icons/body.svg"] {
            files::write(&addon.path().join(name), "")?;
        }
        let entries = read_addon(addon.path(), &["bin/new.so".to_owned()])?;
        let names: Vec<String> = entries.into_iter().map(|(name, _)| name).collect();
        assert_eq!(names, ["bin/new.so", "icons/body.svg"]);

        let error = read_addon(addon.path(), &["bin/absent.dylib".to_owned()]).unwrap_err();
        assert!(error.to_string().ends_with("lacks bin/absent.dylib"));
        Ok(())
    }
}
