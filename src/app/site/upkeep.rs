//! Backing up the database and checking it for damage. Both take the database as it is, and neither migrates it.

use std::path::Path;

use crate::foundation::error::{Error, Kind, Result};
use crate::store::Db;

#[derive(Default)]
pub struct Checked {
    /// How many blobs were checked against their digests.
    pub blobs: usize,
    pub faults: Vec<String>,
}

pub(in crate::app) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

async fn open(path: &Path) -> Result<Db> {
    Db::inspect(path).await.map_err(|error| error.at(format!("cannot open the database {}", path.display())))
}

/// The copy appears under its name only once it is whole and on the disk.
pub async fn back_up(path: &Path, copy: &Path) -> Result<()> {
    let absolute_copy = std::path::absolute(copy)?;
    let mut db = open(path).await?;
    let copied = write_copy(&mut db, &absolute_copy).await;
    db.close().await;
    // What is neither a refusal nor a passing fault of the machine is damage in the original.
    copied.map_err(|error| match error.kind {
        Kind::Internal => error.at(format!("cannot read {}; see what `outjudge check` finds", path.display())),
        _ => error.at(format!("cannot write {}", copy.display())),
    })
}

async fn write_copy(db: &mut Db, copy: &Path) -> Result<()> {
    if copy.exists() {
        return Err(Error::conflict("it exists already, and a backup never overwrites a file"));
    }
    let folder = folder_of(copy);
    // SQLite may leave a journal beside an unfinished copy, so both go in a folder that is removed whole.
    let scratch = tempfile::TempDir::with_prefix_in("unfinished-backup-", folder)?;
    let partial = tempfile::NamedTempFile::new_in(&scratch)?;
    db.copy_to(partial.path()).await?;
    partial.as_file().sync_all()?;
    partial.persist_noclobber(copy).map_err(|failed| failed.error)?;
    #[cfg(unix)]
    std::fs::File::open(folder)?.sync_all()?;
    Ok(())
}

pub async fn check(path: &Path) -> Result<Checked> {
    let mut checked = Checked::default();
    match open_and_examine(path, &mut checked).await {
        Ok(()) => {}
        // This is neither a refusal nor a passing fault of the machine, so the file itself is damaged.
        Err(error) if error.kind == Kind::Internal => checked.faults.push(error.to_string()),
        Err(error) => return Err(error),
    }
    Ok(checked)
}

async fn open_and_examine(path: &Path, checked: &mut Checked) -> Result<()> {
    let mut db = open(path).await?;
    let examined = examine(&mut db, checked).await;
    db.close().await;
    examined
}

async fn examine(db: &mut Db, checked: &mut Checked) -> Result<()> {
    db.begin_snapshot().await?;
    checked.faults.extend(db.missing_parts().await?);
    checked.faults.extend(db.faults().await?);
    for id in db.blob_ids().await? {
        checked.blobs += 1;
        let unpacked = db.blob(id).await.and_then(|blob| blob.unpack());
        if let Err(damage) = unpacked {
            checked.faults.push(damage.to_string());
        }
    }
    Ok(())
}
