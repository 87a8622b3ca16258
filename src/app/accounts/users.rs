//! What staff do with accounts.

use std::sync::Arc;

use crate::app::accounts::passwords;
use crate::app::actor::Actor;
use crate::app::audit::AuditLog;
use crate::app::runtime::pool::Pool;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::{names, spreadsheet, text};
use crate::store::Db;
use crate::store::Store;
use crate::store::users::{Role, User};

/// A new password. It is shown once and not kept.
pub struct Slip {
    pub login: String,
    pub name: String,
    pub password: String,
}

impl Slip {
    pub fn csv(slips: &[Self]) -> String {
        let rows = slips.iter().map(|slip| vec![slip.login.clone(), slip.name.clone(), slip.password.clone()]);
        spreadsheet::csv(std::iter::once(["login", "name", "password"].map(String::from).to_vec()).chain(rows))
    }
}

#[derive(Clone, Copy)]
pub enum UserChange {
    Unlock,
    Role(Role),
    Disable,
    Enable,
    /// Ends its sessions and tokens.
    Revoke,
    Erase,
}

/// A login that was stored in full-width characters is still found as it was typed.
pub(in crate::app) async fn lookup(db: &mut Db, typed: &str) -> Result<Option<User>> {
    match db.user(typed.trim()).await? {
        Some(user) => Ok(Some(user)),
        None => db.user(&names::plain_login(typed)).await,
    }
}

pub(in crate::app) async fn find(db: &mut Db, login: &str) -> Result<User> {
    let user = lookup(db, login).await?;
    user.ok_or_else(|| Error::not_found(format!("there is no account \"{}\"", text::quote(login))))
}

pub struct Users {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) hashing_pool: Pool,
    pub(in crate::app) audit_log: Arc<AuditLog>,
}

impl Users {
    pub async fn has_admin(&self) -> Result<bool> {
        self.store.read().await?.has_admin().await
    }

    pub async fn users(&self, actor: &Actor, search: &str, after: &str) -> Result<Vec<User>> {
        actor.require(Role::Setter)?;
        self.store.read().await?.users(search.trim(), after).await
    }

    pub async fn add_user(&self, actor: &Actor, login: &str, name: &str, role: Role) -> Result<Slip> {
        actor.require(Role::Admin)?;
        let (login, name) = (names::login(login)?, names::person(name)?);
        let password = self.hashing_pool.run(passwords::generated).await?;
        let mut db = self.store.write().await?;
        let id = db
            .add_user(&login, &name, role, &password.hash)
            .await?
            .ok_or_else(|| Error::conflict(msg!("login-taken", login = login)))?;
        self.audit_log.commit_as(db, actor, Some(id), &format!("added the account as {}", role.word())).await?;
        Ok(Slip { login, name, password: password.plain })
    }

    /// For one account, or else for every contestant who has never logged in.
    pub async fn reset_passwords(&self, actor: &Actor, login: Option<&str>) -> Result<Vec<Slip>> {
        actor.require(Role::Admin)?;
        let mut db = self.store.read().await?;
        let users = match login {
            Some(login) => vec![find(&mut db, login).await?],
            None => db.newcomers().await?,
        };
        drop(db);
        let mut renewed = Vec::new();
        for user in users {
            renewed.push((user, self.hashing_pool.run(passwords::generated).await?));
        }
        let mut db = self.store.write().await?;
        for (user, password) in &renewed {
            db.set_password(user.id, &password.hash).await?;
        }
        match &renewed[..] {
            [(only, _)] => self.audit_log.commit_as(db, actor, Some(only.id), "reset the password").await?,
            all => {
                self.audit_log
                    .commit_as(
                        db,
                        actor,
                        None,
                        &format!("reset the passwords of {} who had never logged in", all.len()),
                    )
                    .await?
            }
        }
        Ok(renewed
            .into_iter()
            .map(|(user, password)| Slip { login: user.login, name: user.name, password: password.plain })
            .collect())
    }

    /// Returns what was done.
    pub async fn change_user(&self, actor: &Actor, login: &str, change: UserChange) -> Result<String> {
        let is_unlock = matches!(change, UserChange::Unlock);
        actor.require(if is_unlock { Role::Setter } else { Role::Admin })?;
        let mut db = self.store.write().await?;
        let user = find(&mut db, login).await?;
        let id = user.id;
        if !is_unlock && actor.user_id() == Some(id) {
            return Err(Error::conflict(
                "That could shut you out, so another admin or the command line has to do it to your own account.",
            ));
        }
        let action = match change {
            UserChange::Unlock => db.unlock(id).await.map(|()| "lifted the lock".into()),
            UserChange::Role(role) => {
                db.save_user(&User { role, ..user }).await.map(|()| format!("set the role to {}", role.word()))
            }
            UserChange::Disable => {
                db.end_sessions(id).await?;
                db.save_user(&User { is_disabled: true, ..user }).await.map(|()| "disabled the account".into())
            }
            UserChange::Enable => {
                db.save_user(&User { is_disabled: false, ..user }).await.map(|()| "enabled the account".into())
            }
            UserChange::Revoke => db.revoke_all(id).await.map(|()| "ended all sessions and tokens".into()),
            UserChange::Erase => db.erase_user(&user).await.map(|()| "erased the account and its data".into()),
        }?;
        self.audit_log.commit_as(db, actor, Some(id), &action).await?;
        if !matches!(change, UserChange::Erase) {
            return Ok(action);
        }
        Ok(match self.store.forget_deleted().await {
            Ok(true) => action,
            Ok(false) => action + "; a copy stays in the write-ahead log until the server next stops",
            Err(cause) => format!("{action}; traces may stay in the file's unused space ({cause}), but in no backup"),
        })
    }
}
