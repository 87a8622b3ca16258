//! What admins see to for the whole site: its switches, its audit log and its backups.

use std::fs::File;
use std::io::Write;

use crate::app::access::{Action, Actor};
use crate::app::runtime::downloads::{Content, Download};
use crate::app::{App, audit, backups};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::store::audit::AuditEntry;
use crate::store::first_steps::FirstSteps;
use crate::store::settings::Settings;

pub async fn settings(app: &App) -> Result<Settings> {
    app.store.read().await?.settings().await
}

/// `None` leaves a switch as it is.
pub async fn set_switches(app: &App, actor: &Actor, registration: Option<bool>, practice: Option<bool>) -> Result<()> {
    actor.require(Action::RunSite)?;
    let mut db = app.store.write().await?;
    let settings = db.set_switches(registration, practice).await?;
    let state = |is_open| if is_open { msg!("switch-open") } else { msg!("switch-closed") };
    let action = msg!("audit-switches-set")
        .with_message("registration", state(settings.is_registration_open))
        .with_message("practice", state(settings.is_practice_open));
    audit::commit_as(app, db, actor, None, action).await
}

/// For a site that anyone on the internet can reach. It changes nothing once an admin has set that switch.
pub async fn close_to_strangers(app: &App) -> Result<Settings> {
    if !settings(app).await?.is_practice_chosen {
        set_switches(app, &Actor::Console, None, Some(false)).await?;
    }
    settings(app).await
}

/// `None` once all are done, and for whoever could not do them.
pub async fn first_steps(app: &App, actor: &Actor) -> Result<Option<FirstSteps>> {
    if !actor.is_admin() {
        return Ok(None);
    }
    Ok(Some(app.store.read().await?.first_steps().await?).filter(|steps| !steps.are_done()))
}

/// The copy has no name on the disk by the time that it is sent, so nothing stays behind.
pub async fn backup(app: &App, actor: &Actor) -> Result<Download> {
    actor.require(Action::RunSite)?;
    let _backing_up = app.turns.backup.lock().await;
    let scratch = backups::scratch(&app.database)?;
    let copy = scratch.path().join("copy.db");
    backups::copy(&app.database, &copy).await?;
    let made_at = app.clock.now().timestamp();
    let content = Content::of_file(File::open(copy)?)?;
    let download = Download::new(format!("outjudge-{}.db", made_at.strftime("%Y-%m-%d")), content);
    audit::commit_as(app, app.store.write().await?, actor, None, msg!("audit-backup")).await?;
    Ok(download)
}

/// A killed server may have left its programs' scratch folders, and half a backup.
pub fn remove_leftovers(app: &App) {
    app.sandbox.sweep();
    backups::remove_unfinished(&app.database);
}

/// Fails if an upload could not be stored now. Anyone may ask, so it waits for no disk and changes no row.
pub async fn check_health(app: &App) -> Result<()> {
    const ROOM: &[u8] = &[0; 32 << 10];
    tempfile::tempfile_in(&app.spool.folder)?.write_all(ROOM)?;
    app.store.write_together(|_| Box::pin(async { Ok(()) })).await
}

/// Gives the space of all that is no longer used back to the disk. Writes wait meanwhile.
/// Returns how many earlier revisions of tests nothing needs, whether or not they were deleted.
pub async fn compact(app: &App, actor: &Actor, deletes_old_revisions: bool) -> Result<usize> {
    actor.require(Action::RunSite)?;
    let mut db = app.store.write().await?;
    let old_revisions = db.unused_revisions().await?;
    if deletes_old_revisions {
        db.delete_revisions(&old_revisions).await?;
    }
    db.drop_all_unused_datasets().await?;
    db.commit().await?;
    let failure = "the database is unharmed, but was not written anew (that takes twice its size in free space)";
    let is_done = app.store.forget_deleted().await.map_err(|error| error.at(failure))?;
    let advice = "what was unused is deleted, but a long read keeps its space in the write-ahead log; \
                  run this again in a quiet moment";
    if is_done { Ok(old_revisions.len()) } else { Err(Error::conflict(advice)) }
}

pub async fn audit(app: &App, actor: &Actor, before: Option<i64>) -> Result<Vec<AuditEntry>> {
    actor.require(Action::RunSite)?;
    app.store.read().await?.audit(before).await
}
