//! What staff do with accounts.

use std::sync::Arc;

use super::passwords;
use crate::app::access::{Action, Actor};
use crate::app::{App, audit, lookup};
use crate::foundation::error::{Error, InField, Result};
use crate::foundation::ids::{GroupId, UserId};
use crate::foundation::message::{Message, msg};
use crate::foundation::names;
use crate::foundation::progress::Progress;
use crate::foundation::time::Moment;
use crate::store::Db;
use crate::store::Transaction;
use crate::store::users::{Role, User};

/// A login slip, with a new password that the database keeps only as a hash.
pub struct Slip {
    pub user_id: UserId,
    pub login: String,
    pub name: String,
    pub password: String,
    /// Their names, by which slips are sorted into piles.
    pub groups: Vec<String>,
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

impl UserChange {
    /// The change in the words of the audit log.
    pub fn describe(self) -> Message {
        match self {
            Self::Unlock => msg!("audit-unlocked"),
            Self::Role(role) => msg!("audit-role-set").with_message("role", role.name()),
            Self::Disable => msg!("audit-disabled"),
            Self::Enable => msg!("audit-enabled"),
            Self::Revoke => msg!("audit-revoked"),
            Self::Erase => msg!("audit-erased"),
        }
    }
}

pub struct ChangedUser {
    /// The account as it was before the change.
    pub user: User,
    pub leftover: Option<Leftover>,
}

/// What may remain on the disk of an erased account.
pub enum Leftover {
    InWriteAheadLog,
    /// The file could not be rebuilt, for this cause.
    InUnusedSpace(Error),
}

/// Accounts whose passwords the actor may replace. Only [`Users::users_to_reset`] makes one.
pub struct ToReset(Vec<User>);

impl ToReset {
    pub fn users(&self) -> &[User] {
        &self.0
    }
}

pub async fn list(app: &App, actor: &Actor, search: &str, after: &str) -> Result<Vec<User>> {
    actor.require(Action::SeeAccounts)?;
    app.store.read().await?.users(search.trim(), after).await
}

/// Every account that has ever been erased.
pub async fn erased(app: &App) -> Result<Arc<[UserId]>> {
    app.store.erased_users().await
}

pub async fn find(app: &App, actor: &Actor, login: &str) -> Result<User> {
    actor.require(Action::SeeAccounts)?;
    lookup::user(&mut app.store.read().await?, login).await
}

/// An account that the actor looks after.
pub async fn managed(app: &App, actor: &Actor, login: &str) -> Result<User> {
    lookup::managed_user(&mut app.store.read().await?, actor, login).await
}

pub async fn add_user(app: &App, actor: &Actor, login: &str, name: &str, role: Role) -> Result<Slip> {
    actor.require(Action::ManageAccounts)?;
    add(app, actor, login, name, role, None).await
}

/// Makes a new account in a group.
pub async fn add_pupil(app: &App, actor: &Actor, group_id: GroupId, login: &str, name: &str) -> Result<Slip> {
    lookup::group_to_change(&mut app.store.read().await?, actor, group_id).await?;
    add(app, actor, login, name, Role::Contestant, Some(group_id)).await
}

async fn add(app: &App, actor: &Actor, login: &str, name: &str, role: Role, group_id: Option<GroupId>) -> Result<Slip> {
    let login = names::login(login).in_field("login")?;
    let name = names::person(name).in_field("name")?;
    let password = app.pools.hashing.run(passwords::generated).await?;

    let mut db = app.store.write().await?;
    let added = db.add_user(&login, &name, role, &password.hash).await?;
    let id = added.ok_or_else(|| login_taken(&login))?;
    if let Some(group_id) = group_id {
        db.add_pupils(group_id, &[id], app.clock.now()).await?;
    }
    let groups = class_names(&mut db, id).await?;
    let action = msg!("audit-added").with_message("role", role.name());
    audit::commit_as(app, db, actor, Some(id), action).await?;
    Ok(Slip { user_id: id, login, name, password: password.plain, groups })
}

async fn class_names(db: &mut Db, user_id: UserId) -> Result<Vec<String>> {
    Ok(db.classes_of(user_id).await?.into_iter().map(|group| group.name).collect())
}

pub async fn rename(app: &App, actor: &Actor, login: &str, name: &str) -> Result<User> {
    let mut db = app.store.write().await?;
    let user = lookup::managed_user(&mut db, actor, login).await?;
    let renamed = User { name: names::person(name).in_field("name")?, ..user };
    db.save_user(&renamed).await?;
    audit::commit_as(app, db, actor, Some(renamed.id), msg!("audit-renamed")).await?;
    Ok(renamed)
}

/// Whose passwords a reset would replace: one account's, or else those of the contestants who never logged in, in
/// one group or on the whole site.
pub async fn users_to_reset(
    app: &App,
    actor: &Actor,
    login: Option<&str>,
    group_id: Option<GroupId>,
) -> Result<ToReset> {
    let mut db = app.store.read().await?;
    if let Some(login) = login {
        return Ok(ToReset(vec![lookup::managed_user(&mut db, actor, login).await?]));
    }
    let mut newcomers = db.newcomers().await?;
    match group_id {
        Some(group_id) => {
            lookup::group_to_change(&mut db, actor, group_id).await?;
            let managed = db.managed_pupils(&[group_id]).await?;
            newcomers.retain(|user| managed.contains(&user.id));
        }
        None => actor.require(Action::ManageAccounts)?,
    }
    Ok(ToReset(newcomers))
}

pub async fn reset_passwords(app: &App, actor: &Actor, ToReset(users): ToReset) -> Result<Vec<Slip>> {
    // Hashing is slow, so it is done before the write lock is taken.
    let new_passwords =
        passwords::for_many(&app.pools.hashing, vec![None; users.len()], &Progress::unwatched()).await?;

    let mut db = app.store.write().await?;
    for (user, password) in users.iter().zip(&new_passwords) {
        db.set_password(user.id, &password.hash).await?;
    }
    let (subject_id, action) = match &users[..] {
        [only] => (Some(only.id), msg!("audit-password-reset")),
        all => (None, msg!("audit-passwords-reset", count = all.len())),
    };
    audit::commit_as(app, db, actor, subject_id, action).await?;

    let mut db = app.store.read().await?;
    let mut slips = Vec::new();
    for (User { id, login, name, .. }, password) in users.into_iter().zip(new_passwords) {
        slips.push(Slip {
            user_id: id,
            login,
            name,
            password: password.plain,
            groups: class_names(&mut db, id).await?,
        });
    }
    Ok(slips)
}

pub async fn change_user(app: &App, actor: &Actor, login: &str, change: UserChange) -> Result<ChangedUser> {
    let is_unlock = matches!(change, UserChange::Unlock);
    if !is_unlock {
        actor.require(Action::ManageAccounts)?;
    }
    let mut db = app.store.write().await?;
    let user = if actor.is_staff() {
        lookup::user(&mut db, login).await?
    } else {
        lookup::managed_user(&mut db, actor, login).await?
    };
    if !is_unlock && actor.user_id() == Some(user.id) {
        return Err(Error::conflict(msg!("user-is-yourself")));
    }
    apply(&mut db, &user, change, app.clock.now()).await?;
    audit::commit_as(app, db, actor, Some(user.id), change.describe()).await?;

    let leftover = match change {
        UserChange::Erase => remove_traces(app).await,
        _ => None,
    };
    Ok(ChangedUser { user, leftover })
}

/// The erasure is committed by now, so a failure here is no error.
async fn remove_traces(app: &App) -> Option<Leftover> {
    match app.store.forget_deleted().await {
        Ok(true) => None,
        Ok(false) => Some(Leftover::InWriteAheadLog),
        Err(cause) => Some(Leftover::InUnusedSpace(cause)),
    }
}

async fn apply(db: &mut Transaction, user: &User, change: UserChange, now: Moment) -> Result<()> {
    match change {
        UserChange::Unlock => db.unlock(user.id).await,
        UserChange::Role(role) => db.save_user(&User { role, ..user.clone() }).await,
        UserChange::Disable => {
            db.end_sessions(user.id).await?;
            db.save_user(&User { is_disabled: true, ..user.clone() }).await
        }
        UserChange::Enable => db.save_user(&User { is_disabled: false, ..user.clone() }).await,
        UserChange::Revoke => db.revoke_all(user.id).await,
        UserChange::Erase => erase(db, user, now).await,
    }
}

async fn erase(db: &mut Transaction, user: &User, now: Moment) -> Result<()> {
    for mut contest in db.contests().await? {
        if contest.round.extra_time().total(Some(user.id)) != 0 {
            contest.round.forget(user.id);
            db.put_contest(&contest.slug, &contest.round, now).await?;
        }
    }
    db.erase_user(user).await
}

pub(in crate::app) fn login_taken(login: &str) -> Error {
    Error::conflict(msg!("login-taken", login = login)).in_field("login")
}
