//! Tools that are fetched once and shared by every checkout.

use std::fs::{self, File};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

use crate::files;

/// A folder in the cache. It counts only once it has been filled to the end.
pub struct Entry {
    folder: PathBuf,
}

pub fn entry(name: &str) -> Result<Entry> {
    let cache = match crate::process::setting("SUREFOOT_CACHE") {
        Some(folder) => path::absolute(folder)?,
        None => dirs::cache_dir()
            .context("this user has no cache folder; set SUREFOOT_CACHE to one")?
            .join("surefoot"),
    };
    Ok(Entry { folder: cache.join(name) })
}

impl Entry {
    pub fn is_complete(&self) -> bool {
        self.marker().exists()
    }

    /// Returns the folder, after having `install` fill it unless that was done before.
    ///
    /// It is filled in place, since Debian's binaries and Python's environments cannot be moved.
    pub fn fill(self, install: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        if self.is_complete() {
            return Ok(self.folder);
        }
        let _lock = self.lock()?;
        if !self.is_complete() {
            if self.folder.exists() {
                fs::remove_dir_all(&self.folder)
                    .with_context(|| format!("could not clear {}", self.folder.display()))?;
            }
            files::create_parent(&self.marker())?;
            install(&self.folder)?;
            files::write(&self.marker(), "")?;
        }
        Ok(self.folder)
    }

    fn marker(&self) -> PathBuf {
        self.folder.join(".complete")
    }

    fn lock(&self) -> Result<File> {
        let path = self.folder.with_added_extension("lock");
        files::create_parent(&path)?;
        let file =
            File::create(&path).with_context(|| format!("could not create {}", path.display()))?;
        if file.try_lock().is_err() {
            eprintln!("Waiting for another xtask to fill {}", self.folder.display());
            file.lock()?;
        }
        Ok(file)
    }
}

#[cfg(test)]
mod tests {
    use anyhow::bail;

    use super::*;

    #[test]
    fn an_interrupted_install_starts_afresh_and_a_finished_one_is_kept() -> Result<()> {
        let cache = tempfile::tempdir()?;
        let entry = || Entry { folder: cache.path().join("tool-1.0") };
        let interrupted = entry().fill(|folder| {
            files::write(&folder.join("half"), "")?;
            bail!("connection lost")
        });
        assert!(interrupted.is_err() && !entry().is_complete());

        entry().fill(|folder| files::write(&folder.join("whole"), ""))?;
        let folder = entry().fill(|_| bail!("installed twice"))?;
        assert_eq!(files::list(&folder)?, ["whole"]);
        Ok(())
    }
}
