//! Finding the release export template that matches an editor.

use std::env::consts::{ARCH, OS};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::official::Release;
use super::{Godot, architecture, debian};
use crate::cache;

impl Godot {
    /// The release template for this machine: beside the editor, as Debian has it; or installed
    /// through the editor; or from the official release, if the editor is an official build.
    pub fn release_template(&self) -> Result<PathBuf> {
        let name = file_name(OS, architecture(ARCH));
        let beside = self.path.canonicalize()?.with_file_name(debian::RELEASE_TEMPLATE);
        let installed = self.templates_folder()?.join(&name);
        if let Some(found) = [&beside, &installed].into_iter().find(|path| path.is_file()) {
            return Ok(found.clone());
        }
        let tag = self.version.official_tag().with_context(|| {
            format!(
                "Godot {} has no release export template. Install one as {} or {}",
                self.version,
                installed.display(),
                beside.display()
            )
        })?;
        let folder = cache::entry(&format!("godot-template-{tag}"))?
            .fill(|folder| Release::new(&tag).unpack_template(&name, folder))?;
        Ok(folder.join(name))
    }

    /// Where Editor > Manage Export Templates puts them.
    fn templates_folder(&self) -> Result<PathBuf> {
        let data = dirs::data_dir().context("this user has no data folder")?;
        let godot = if cfg!(any(windows, target_os = "macos")) { "Godot" } else { "godot" };
        Ok(data.join(godot).join("export_templates").join(self.version.templates_folder()))
    }
}

fn file_name(os: &str, arch: &str) -> String {
    match os {
        "windows" => format!("windows_release_{arch}.exe"),
        "macos" => "macos.zip".to_owned(),
        _ => format!("linux_release.{arch}"),
    }
}
