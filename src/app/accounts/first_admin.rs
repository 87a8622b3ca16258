//! Makes a site's first admin in the browser, for whoever can read the server's terminal.

use super::sessions::{self, SessionLength};
use super::{passwords, users};
use crate::app::access::Actor;
use crate::app::{App, audit};
use crate::foundation::error::{Error, InField, Result};
use crate::foundation::message::msg;
use crate::foundation::{ids, names};
use crate::store::Db;
use crate::store::users::Role;

/// A code that makes one admin, unless the site has one.
pub async fn invite(app: &App) -> Result<Option<String>> {
    if app.store.read().await?.has_admin().await? {
        return Ok(None);
    }
    let code = ids::unguessable();
    *app.invitation.lock().await = Some(ids::digest(code.as_bytes()));
    Ok(Some(code))
}

pub async fn require_invitation(app: &App, code: &str) -> Result<()> {
    check(app, &mut app.store.read().await?, code).await
}

/// Returns the secret of the new admin's session.
pub async fn create(app: &App, code: &str, login: &str, name: &str, password: String) -> Result<String> {
    require_invitation(app, code).await?;
    let login = names::login(login).in_field("login")?;
    let name = names::person(name).in_field("name")?;
    let password = app.pools.hashing.run(|| passwords::chosen(password)).await.in_field("password")?;

    let mut db = app.store.write().await?;
    check(app, &mut db, code).await?;
    let added = db.add_user(&login, &name, Role::Admin, &password.hash).await?;
    let id = added.ok_or_else(|| users::login_taken(&login))?;
    let action = msg!("audit-added").with_message("role", Role::Admin.name());
    audit::commit_as(app, db, &Actor::Console, Some(id), action).await?;
    *app.invitation.lock().await = None;
    sessions::log_in(app, &login, password.plain, SessionLength::UntilIdle, &sessions::Caller::default()).await
}

async fn check(app: &App, db: &mut Db, code: &str) -> Result<()> {
    if db.has_admin().await? {
        *app.invitation.lock().await = None;
        return Err(Error::forbidden(msg!("setup-done")));
    }
    let is_invited = *app.invitation.lock().await == Some(ids::digest(code.as_bytes()));
    if is_invited { Ok(()) } else { Err(Error::forbidden(msg!("setup-stale"))) }
}
