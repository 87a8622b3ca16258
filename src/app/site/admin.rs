//! What admins see to for the whole site: its switches, its audit log and its backups.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Mutex;

use super::upkeep;
use crate::app::access::Actor;
use crate::app::audit::AuditLog;
use crate::app::runtime::downloads::{Content, Download};
use crate::app::runtime::sandbox::LazySandbox;
use crate::foundation::error::{Error, Result};
use crate::foundation::ids;
use crate::foundation::message::msg;
use crate::store::Store;
use crate::store::audit::AuditEntry;
use crate::store::blobs::Blob;
use crate::store::first_steps::FirstSteps;
use crate::store::settings::Settings;
use crate::store::users::Role;

/// Anyone may ask whether the site is well, so the answer is kept for this long.
const REHEARSAL_LIFE: Duration = Duration::from_secs(1);
const REHEARSAL_BYTES: usize = 32 << 10;

pub struct Site {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) audit_log: Arc<AuditLog>,
    pub(in crate::app) database: PathBuf,
    pub(in crate::app) sandbox: Arc<LazySandbox>,
    /// Held while a backup is written, since each takes as much disk as the database.
    pub(in crate::app) backing_up: Mutex<()>,
    pub(in crate::app) last_rehearsal: Mutex<Option<(Instant, Result<()>)>>,
}

impl Site {
    pub async fn settings(&self) -> Result<Settings> {
        self.store.read().await?.settings().await
    }

    /// `None` leaves a switch as it is.
    pub async fn set_switches(&self, actor: &Actor, registration: Option<bool>, practice: Option<bool>) -> Result<()> {
        actor.require(Role::Admin)?;
        let mut db = self.store.write().await?;
        let settings = db.set_switches(registration, practice).await?;
        let state = |is_open| if is_open { msg!("switch-open") } else { msg!("switch-closed") };
        let action = msg!("audit-switches-set")
            .with_message("registration", state(settings.is_registration_open))
            .with_message("practice", state(settings.is_practice_open));
        self.audit_log.commit_as(db, actor, None, action).await
    }

    /// `None` once all are done, and for whoever could not do them.
    pub async fn first_steps(&self, actor: &Actor) -> Result<Option<FirstSteps>> {
        if !actor.is_admin() {
            return Ok(None);
        }
        Ok(Some(self.store.read().await?.first_steps().await?).filter(|steps| !steps.are_done()))
    }

    /// The copy has no name on the disk by the time that it is sent, so nothing stays behind.
    pub async fn backup(&self, actor: &Actor) -> Result<Download> {
        actor.require(Role::Admin)?;
        let _backing_up = self.backing_up.lock().await;
        let name = self.backup_folder_name();
        let scratch =
            tempfile::Builder::new().prefix(&name).rand_bytes(0).tempdir_in(upkeep::folder_of(&self.database))?;
        let copy = scratch.path().join("copy.db");
        upkeep::back_up(&self.database, &copy).await?;
        let made_at = self.audit_log.clock.now().timestamp();
        let content = Content::of_file(File::open(copy)?)?;
        let download = Download::new(format!("outjudge-{}.db", made_at.strftime("%Y-%m-%d")), content);
        self.audit_log.commit_as(self.store.write().await?, actor, None, msg!("audit-backup")).await?;
        Ok(download)
    }

    /// A killed server may have left its programs' scratch folders, and half a backup.
    pub fn remove_leftovers(&self) {
        self.sandbox.sweep();
        std::fs::remove_dir_all(self.database.with_file_name(self.backup_folder_name())).ok();
    }

    fn backup_folder_name(&self) -> String {
        format!("{}-unfinished-backup", self.database.file_name().unwrap_or_default().display())
    }

    /// Fails if an upload could not be stored now. The trial is finished and kept even if its caller gives up.
    pub async fn check_health(self: Arc<Self>) -> Result<()> {
        tokio::spawn(async move { self.latest_rehearsal().await }).await.map_err(Error::internal)?
    }

    async fn latest_rehearsal(&self) -> Result<()> {
        let mut last = self.last_rehearsal.lock().await;
        if let Some((_, outcome)) = last.as_ref().filter(|(ended, _)| ended.elapsed() < REHEARSAL_LIFE) {
            return outcome.clone();
        }
        let outcome = self.rehearse_upload().await;
        *last = Some((Instant::now(), outcome.clone()));
        outcome
    }

    async fn rehearse_upload(&self) -> Result<()> {
        let blob = Blob::pack(&ids::random_bytes::<REHEARSAL_BYTES>())?;
        let mut db = self.store.write().await?;
        db.rehearse_upload(&blob).await?;
        db.commit().await
    }

    /// Gives the space of all that is no longer used back to the disk. Writes wait meanwhile.
    /// Returns how many earlier revisions of tests nothing needs, whether or not they were deleted.
    pub async fn compact(&self, actor: &Actor, deletes_old_revisions: bool) -> Result<usize> {
        actor.require(Role::Admin)?;
        let mut db = self.store.write().await?;
        let old_revisions = db.unused_revisions().await?;
        if deletes_old_revisions {
            db.delete_revisions(&old_revisions).await?;
        }
        db.drop_all_unused_datasets().await?;
        db.commit().await?;
        let failure = "the database is unharmed, but was not written anew (that takes twice its size in free space)";
        let is_done = self.store.forget_deleted().await.map_err(|error| error.at(failure))?;
        let advice = "what was unused is deleted, but a long read keeps its space in the write-ahead log; \
                      run this again in a quiet moment";
        if is_done { Ok(old_revisions.len()) } else { Err(Error::conflict(advice)) }
    }

    pub async fn audit(&self, actor: &Actor, before: Option<i64>) -> Result<Vec<AuditEntry>> {
        actor.require(Role::Admin)?;
        self.store.read().await?.audit(before).await
    }
}
