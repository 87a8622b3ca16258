//! The site's switches, and the audit log as admins read it.

use std::sync::Arc;

use crate::app::actor::Actor;
use crate::app::audit::AuditLog;
use crate::foundation::error::Result;
use crate::foundation::message::msg;
use crate::store::Store;
use crate::store::audit::AuditEntry;
use crate::store::settings::Settings;
use crate::store::users::Role;

pub struct Site {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) audit_log: Arc<AuditLog>,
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

    pub async fn audit(&self, actor: &Actor, before: Option<i64>) -> Result<Vec<AuditEntry>> {
        actor.require(Role::Admin)?;
        self.store.read().await?.audit(before).await
    }
}
