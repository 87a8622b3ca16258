//! The daily backup, and how the site stands for backups and room on its disk.

use std::path::PathBuf;

use bytesize::ByteSize;

use crate::app::App;
use crate::app::access::{Action, Actor};
use crate::app::backups::{self, Backup, Reason};
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::time::{DAY, MINUTE, Moment};

const LEAST_FREE: u64 = bytesize::GIB;
/// A server that has just started has better things to do, and one that is started for a moment needs no backup.
pub(super) const FIRST_LOOK_MS: i64 = MINUTE;
pub(super) const BETWEEN_LOOKS_MS: i64 = 10 * MINUTE;

pub struct Storage {
    /// The latest comes first.
    pub backups: Vec<Backup>,
    pub folder: PathBuf,
    /// Some file systems do not tell.
    pub free: Option<ByteSize>,
    pub database_size: ByteSize,
    backup_fault: Option<Error>,
}

impl Storage {
    /// What an admin should see to soon.
    pub fn warnings(&self) -> Vec<Message> {
        // This comes well before a backup, an erasure or an upload lacks room.
        let too_little = self.free.filter(|free| free.0 < LEAST_FREE.max(3 * self.database_size.0));
        let short = too_little.map(|free| msg!("disk-low", free = free));
        let failed = self.backup_fault.clone().map(|fault| msg!("backup-failed").with_message("cause", fault.message));
        short.into_iter().chain(failed).collect()
    }

    pub fn backups_size(&self) -> ByteSize {
        ByteSize(self.backups.iter().map(|backup| backup.size).sum())
    }
}

pub async fn look(app: &App, actor: &Actor) -> Result<Storage> {
    actor.require(Action::SeeStaffPages)?;
    Ok(Storage {
        // A folder that cannot be read fails the next backup, which says why.
        backups: backups::list(&app.database).unwrap_or_default(),
        folder: backups::folder(&app.database),
        free: fs4::available_space(&app.database).ok().map(ByteSize),
        database_size: ByteSize(app.database.metadata().map_or(0, |file| file.len())),
        backup_fault: app.backup_fault.lock().await.clone(),
    })
}

pub(super) async fn back_up_if_due(app: App) -> Result<()> {
    let outcome = try_to_back_up(&app, app.clock.now()).await;
    *app.backup_fault.lock().await = outcome.clone().err();
    outcome
}

async fn try_to_back_up(app: &App, now: Moment) -> Result<()> {
    let _backing_up = app.turns.backup.lock().await;
    // On a disk that is filling up, backups give way to uploads.
    backups::thin_out(&app.database, now)?;
    if backups::list(&app.database)?.iter().any(|backup| (0..DAY).contains(&(now.0 - backup.made_at.0))) {
        return Ok(());
    }
    // A backup must never take the room that an upload needs.
    if backups::room(&app.database)? < 2 * app.database.metadata()?.len() {
        return Err(Error::new(Kind::Unavailable, msg!("backup-no-room")));
    }
    backups::add(&app.database, Reason::Daily, now).await?;
    backups::thin_out(&app.database, now)?;
    tracing::info!("made the daily backup");
    Ok(())
}
