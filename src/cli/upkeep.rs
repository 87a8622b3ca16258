//! The `backup`, `restore`, `check` and `compact` commands, and the upkeep that comes before others.

use std::path::Path;

use bytesize::ByteSize;

use super::Exit;
use super::files::{note, print_lines};
use crate::app::App;
use crate::app::access::Actor::Console;
use crate::app::backups;
use crate::app::site::admin;
use crate::app::site::upkeep::{self, Checked};
use crate::foundation::error::{Error, Result};
use crate::foundation::text;

/// A mistyped path must not pass for a sound, empty database. Call it before this process has the database open.
pub fn require_database(db: &Path) -> Result<()> {
    if !db.metadata().is_ok_and(|file| file.len() > 0) {
        return Err(Error::not_found(format!("there is no database at {}; name it with --db", db.display())));
    }
    // SQLite says only that it cannot open a file, while the system says why.
    let opened = std::fs::File::open(db);
    opened.map(drop).map_err(|cause| Error::from(cause).at(format!("cannot open the database {}", db.display())))
}

pub async fn back_up(db: &Path, file: &Path) -> Result<Exit> {
    backups::copy(db, file).await?;
    note(format!("wrote {}", file.display()));
    Ok(Exit::Yes)
}

pub async fn restore(db: &Path, file: Option<&Path>) -> Result<Exit> {
    let Some(file) = file else {
        let kept = backups::list(db)?;
        let folder = backups::folder(db);
        note(format!("{} in {}; to restore one, name its file", text::counted(kept.len(), "backup"), folder.display()));
        return print_lines(kept.iter().map(|backup| backup.path.display().to_string()));
    };
    if !file.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Err(Error::not_found(format!("there is no backup at {}", file.display())));
    }
    let Checked { faults, .. } = upkeep::check(file).await?;
    if !faults.is_empty() {
        faults.iter().for_each(note);
        note(format!("{} is damaged or is no backup, so nothing was changed; try an earlier one", file.display()));
        return Ok(Exit::No);
    }
    let replaced = upkeep::restore(db, file).await?;
    note(format!("restored {} from {}", db.display(), file.display()));
    if let Some(replaced) = replaced {
        note(format!("the database that it replaced is now {}; restore that to go back", replaced.display()));
    }
    Ok(Exit::Yes)
}

pub async fn check(db: &Path) -> Result<Exit> {
    let Checked { blobs, faults } = upkeep::check(db).await?;
    let is_sound = faults.is_empty();
    let summary = if is_sound {
        format!("ok: {blobs} stored values match their digests")
    } else {
        "damaged: restore a backup, with `outjudge restore`".into()
    };
    print_lines(faults.into_iter().chain([summary]))?;
    Exit::yes_if(is_sound)
}

pub async fn compact(app: &App, db: &Path, deletes_old_revisions: bool) -> Result<Exit> {
    let before = ByteSize(db.metadata()?.len());
    let old_revisions = admin::compact(app, &Console, deletes_old_revisions).await?;
    let counted = text::counted(old_revisions, "earlier revision");
    if deletes_old_revisions {
        note(format!("deleted {counted}"));
    } else if old_revisions > 0 {
        note(format!("kept {counted} that only rolling back needs; add --old-revisions to free that space too"));
    }
    print_lines([format!("{} had {before}, and now has {}", db.display(), ByteSize(db.metadata()?.len()))])
}
