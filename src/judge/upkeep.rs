//! `backup` and `check`.

use std::path::Path;

use super::Judge;
use crate::foundation::error::{Error, Result};

impl Judge {
    /// The copy appears under its name only once it is whole and on the disk.
    pub async fn back_up(&self, path: &Path) -> Result<()> {
        let path = std::path::absolute(path)?;
        if path.exists() {
            return Err(Error::conflict("it exists already, and a backup never overwrites a file"));
        }
        let partial =
            tempfile::Builder::new().prefix(".outjudge-backup").tempfile_in(path.parent().unwrap_or(&path))?;
        self.store.copy_to(partial.path()).await?;
        partial.as_file().sync_all()?;
        partial.persist_noclobber(&path).map(drop).map_err(|failed| failed.error.into())
    }

    /// Returns how many stored values were read, and every fault found.
    pub async fn check(&self) -> Result<(usize, Vec<String>)> {
        let mut db = self.store.snapshot().await?;
        let mut faults = db.faults().await.unwrap_or_else(|error| vec![error.to_string()]);
        let ids = db.blob_ids().await.inspect_err(|error| faults.push(error.to_string())).unwrap_or_default();
        for &id in &ids {
            faults.extend(db.blob(id).await.and_then(|blob| blob.unpack()).err().map(|error| error.to_string()));
        }
        Ok((ids.len(), faults))
    }
}
