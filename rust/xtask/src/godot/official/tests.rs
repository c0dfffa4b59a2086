//! The download route, against a release laid out in a local folder.

use std::io::{Cursor, Write};

use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

const EDITOR_ZIP: &str = "Godot_v4.6.3-stable_macos.universal.zip";
const EDITOR: &str = "Godot.app/Contents/MacOS/Godot";

struct LocalRelease {
    host: TempDir,
    cache: TempDir,
    release: Release,
}

impl LocalRelease {
    /// Publishes one archive, in which each file holds its own name, and its true checksum.
    fn new(archive: &str, names: &[&str]) -> Result<Self> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for name in names {
            zip.start_file(name, SimpleFileOptions::default().unix_permissions(0o755))?;
            zip.write_all(name.as_bytes())?;
        }
        let bytes = zip.finish()?.into_inner();

        let host = tempfile::tempdir()?;
        let path = host.path().to_string_lossy().replace('\\', "/").replace(' ', "%20");
        let release = Release {
            releases_url: format!("file:///{}", path.trim_start_matches('/')),
            tag: "4.6.3-stable".to_owned(),
        };
        let local = Self { host, cache: tempfile::tempdir()?, release };
        local.publish(archive, &bytes)?;
        local.publish(
            SUMS_FILE,
            format!("0000  other_{archive}\n{:x}  {archive}\n", Sha512::digest(&bytes)),
        )?;
        Ok(local)
    }

    fn publish(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        files::write(&self.host.path().join(&self.release.tag).join(name), contents)
    }

    /// Why `archive` is refused. A refusal must leave nothing behind.
    fn refusal(&self, archive: &str) -> Result<String> {
        let error =
            self.release.unpack(archive, self.cache.path()).err().context("it was accepted")?;
        assert_eq!(self.cache.path().read_dir()?.count(), 0);
        Ok(error.to_string())
    }
}

#[test]
fn a_sound_archive_is_unpacked_ready_to_run() -> Result<()> {
    let local = LocalRelease::new(EDITOR_ZIP, &[EDITOR])?;
    let editor = local.release.editor("macos", "arm64")?;
    local.release.unpack(&editor.archive, local.cache.path())?;
    let program = local.cache.path().join(editor.program);
    assert_eq!(files::read_text(&program)?, EDITOR);
    #[cfg(unix)]
    assert!(which::which(program).is_ok(), "it is not executable");
    Ok(())
}

#[test]
fn each_release_has_its_own_archive_names() -> Result<()> {
    for (tag, os, arch, archive) in [
        ("4.5.2-stable", "linux", "x86_64", "Godot_v4.5.2-stable_linux.x86_64.zip"),
        ("4.7-stable", "macos", "arm64", "Godot_v4.7-stable_macos.universal.zip"),
        ("4.8-rc1", "macos", "arm64", "Godot_v4.8-rc1_macos.arm64.zip"),
    ] {
        assert_eq!(Release::new(tag).editor(os, arch)?.archive, archive);
    }
    for tag in ["4.7", "latest", "4-stable", "4.7-stable/../.."] {
        assert!(Release::new(tag).editor("linux", "x86_64").is_err(), "{tag}");
    }
    Ok(())
}

#[test]
fn a_damaged_archive_is_refused() -> Result<()> {
    let local = LocalRelease::new(EDITOR_ZIP, &[EDITOR])?;
    local.publish(EDITOR_ZIP, "cut short")?;
    assert!(local.refusal(EDITOR_ZIP)?.contains("is damaged"));
    Ok(())
}

#[test]
fn an_archive_with_no_checksum_is_refused() -> Result<()> {
    let local = LocalRelease::new(EDITOR_ZIP, &[EDITOR])?;
    local.publish(SUMS_FILE, "")?;
    assert!(local.refusal(EDITOR_ZIP)?.contains("does not list"));
    Ok(())
}

#[test]
fn a_failed_download_names_its_address() -> Result<()> {
    let local = LocalRelease::new(EDITOR_ZIP, &[EDITOR])?;
    let refusal = local.refusal(&format!("other_{EDITOR_ZIP}"))?;
    assert!(refusal.starts_with("could not download file:///"), "{refusal}");
    Ok(())
}

#[test]
fn only_the_wanted_template_is_kept() -> Result<()> {
    let names = ["templates/linux_release.x86_64", "templates/macos.zip"];
    let local = LocalRelease::new("Godot_v4.6.3-stable_export_templates.tpz", &names)?;
    local.release.unpack_template("macos.zip", local.cache.path())?;
    assert_eq!(local.cache.path().read_dir()?.count(), 1);
    assert_eq!(files::read_text(&local.cache.path().join("macos.zip"))?, names[1]);
    Ok(())
}
