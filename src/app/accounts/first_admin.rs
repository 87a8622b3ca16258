//! Makes a site's first admin in the browser, for whoever can read the server's terminal.

use std::sync::Arc;

use tokio::sync::Mutex;

use super::sessions::{SessionLength, Sessions};
use super::{passwords, users};
use crate::app::access::Actor;
use crate::app::audit::AuditLog;
use crate::app::runtime::pool::Pool;
use crate::foundation::error::{Error, InField, Result};
use crate::foundation::ids::{self, Digest};
use crate::foundation::message::msg;
use crate::foundation::names;
use crate::store::users::Role;
use crate::store::{Db, Store};

pub struct FirstAdmin {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) hashing_pool: Pool,
    pub(in crate::app) audit_log: Arc<AuditLog>,
    pub(in crate::app) sessions: Arc<Sessions>,
    /// The digest of the code that is still good. It is kept in memory alone, so each start has a new one.
    pub(in crate::app) invitation: Mutex<Option<Digest>>,
}

impl FirstAdmin {
    /// A code that makes one admin, unless the site has one.
    pub async fn invite(&self) -> Result<Option<String>> {
        if self.store.read().await?.has_admin().await? {
            return Ok(None);
        }
        let code = ids::unguessable();
        *self.invitation.lock().await = Some(ids::digest(code.as_bytes()));
        Ok(Some(code))
    }

    pub async fn require_invitation(&self, code: &str) -> Result<()> {
        self.check(&mut self.store.read().await?, code).await
    }

    /// Returns the secret of the new admin's session.
    pub async fn create(&self, code: &str, login: &str, name: &str, password: String) -> Result<String> {
        self.require_invitation(code).await?;
        let login = names::login(login).in_field("login")?;
        let name = names::person(name).in_field("name")?;
        let password = self.hashing_pool.run(|| passwords::chosen(password)).await.in_field("password")?;

        let mut db = self.store.write().await?;
        self.check(&mut db, code).await?;
        let added = db.add_user(&login, &name, Role::Admin, &password.hash).await?;
        let id = added.ok_or_else(|| users::login_taken(&login))?;
        let action = msg!("audit-added").with_message("role", Role::Admin.name());
        self.audit_log.commit_as(db, &Actor::Console, Some(id), action).await?;
        *self.invitation.lock().await = None;
        self.sessions.log_in(&login, password.plain, SessionLength::UntilIdle).await
    }

    async fn check(&self, db: &mut Db, code: &str) -> Result<()> {
        if db.has_admin().await? {
            *self.invitation.lock().await = None;
            return Err(Error::forbidden(msg!("setup-done")));
        }
        let is_invited = *self.invitation.lock().await == Some(ids::digest(code.as_bytes()));
        if is_invited { Ok(()) } else { Err(Error::forbidden(msg!("setup-stale"))) }
    }
}
