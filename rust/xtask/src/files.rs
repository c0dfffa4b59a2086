//! Places in the checkout, and file operations whose errors name the file.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use walkdir::WalkDir;

/// The top of the checkout.
pub fn root() -> PathBuf {
    // Cargo's value at run time stays right when the checkout is moved after a build.
    let manifest_dir =
        env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    let mut path = PathBuf::from(manifest_dir);
    path.pop();
    path.pop();
    path
}

pub fn project_dir() -> PathBuf {
    root().join("godot-project")
}

pub fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("could not read {}", path.display()))
}

/// Writes a file, and the folders that lead to it.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    create_parent(path)?;
    fs::write(path, contents).with_context(|| format!("could not write {}", path.display()))
}

/// Copies to a new file and renames it into place: overwriting a library crashes a Godot that has it loaded.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    create_parent(to)?;
    let partial = to.with_added_extension("partial");
    fs::copy(from, &partial)
        .and_then(|_| fs::rename(&partial, to))
        .inspect_err(|_| drop(fs::remove_file(&partial)))
        .with_context(|| format!("could not copy {} to {}", from.display(), to.display()))
}

pub fn create_parent(path: &Path) -> Result<()> {
    let parent = path.parent().unwrap_or(path);
    fs::create_dir_all(parent).with_context(|| format!("could not create {}", parent.display()))
}

/// The files under `folder` that are not hidden: sorted, relative, and with `/` on every system.
pub fn list(folder: &Path) -> Result<Vec<String>> {
    let visible = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    });
    let mut paths = Vec::new();
    for entry in visible {
        let entry = entry?;
        if entry.path().is_file() {
            let relative = entry.path().strip_prefix(folder)?;
            let parts: Vec<_> = relative.iter().map(|part| part.to_string_lossy()).collect();
            paths.push(parts.join("/"));
        }
    }
    Ok(paths)
}
