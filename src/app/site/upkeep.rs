//! Checking a database for damage, and restoring a backup. Both take a file as it is, and neither migrates it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::app::backups::{self, Reason, folder_of};
use crate::app::runtime::clock::Clock;
use crate::foundation::error::{Error, Kind, Result};
use crate::store::{Db, companion};

#[derive(Default)]
pub struct Checked {
    /// How many blobs were checked against their digests.
    pub blobs: usize,
    pub faults: Vec<String>,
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
    let mut db = backups::open(path).await?;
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

/// `backup` must have passed [`check`]. Returns where the database that it replaces has been put, if there was one.
pub async fn restore(database: &Path, backup: &Path) -> Result<Option<PathBuf>> {
    let database = &backups::resolved(&std::path::absolute(database)?);
    if database.canonicalize().ok() == Some(backup.canonicalize()?) {
        return Err(Error::invalid("that is the site's own database; name a backup of it"));
    }
    if database.exists() && Db::is_in_use(database).await? {
        return Err(Error::conflict("the database is in use; stop the server, and then restore"));
    }
    backups::remove_unfinished(database);
    let scratch = backups::scratch(database)?;
    let restored = scratch.path().join("restored.db");
    backups::copy(backup, &restored).await?;

    let mut replaced = None;
    if database.exists() {
        // It is moved and not copied, since it may be too damaged to read.
        let kept = backups::path_for(database, Reason::BeforeRestore, Clock::from_environment().now())?;
        if kept.exists() {
            return Err(Error::conflict("a backup was restored this very second; try again"));
        }
        backups::give_to_owner_of(database, &restored);
        move_file(database, &kept)?;
        replaced = Some(kept);
    } else {
        backups::give_to_owner_of(folder_of(database), &restored);
    }
    // SQLite would apply the old database's log to the new one.
    let log = companion(database, "-wal");
    if log.exists() {
        replaced.as_ref().map_or_else(|| fs::remove_file(&log), |kept| move_file(&log, &companion(kept, "-wal")))?;
    }
    fs::remove_file(companion(database, "-shm")).ok();
    fs::rename(restored, database)?;
    #[cfg(unix)]
    fs::File::open(folder_of(database))?.sync_all()?;
    Ok(replaced)
}

fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    match fs::rename(from, to) {
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
            fs::copy(from, to)?;
            backups::give_to_owner_of(from, to);
            fs::File::options().write(true).open(to)?.sync_all()?;
            fs::remove_file(from)
        }
        moved => moved,
    }
}
