//! What staff do with accounts.

use std::sync::Arc;

use super::passwords;
use crate::app::access::{Actor, not_your_group};
use crate::app::audit::AuditLog;
use crate::app::groups;
use crate::app::runtime::clock::Clock;
use crate::app::runtime::pool::Pool;
use crate::foundation::error::{Error, InField, Result};
use crate::foundation::ids::{GroupId, UserId};
use crate::foundation::message::{Message, msg};
use crate::foundation::progress::Progress;
use crate::foundation::time::Moment;
use crate::foundation::{names, text};
use crate::store::users::{Role, User};
use crate::store::{Db, Store};

/// A login slip, with a new password that the database keeps only as a hash.
pub struct Slip {
    pub user_id: UserId,
    pub login: String,
    pub name: String,
    pub password: String,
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

/// A login that was stored in full-width characters is still found as it was typed.
pub(in crate::app) async fn lookup(db: &mut Db, typed: &str) -> Result<Option<User>> {
    match db.user(typed.trim()).await? {
        Some(user) => Ok(Some(user)),
        None => db.user(&names::plain_login(typed)).await,
    }
}

pub(in crate::app) async fn find(db: &mut Db, login: &str) -> Result<User> {
    let user = lookup(db, login).await?;
    user.ok_or_else(|| Error::not_found(msg!("no-such-account", login = text::quote(login))))
}

/// An account that the actor looks after: any for an admin, and an ordinary pupil's for their teacher. A teacher is
/// not told whether another login exists.
pub(in crate::app) async fn find_managed(db: &mut Db, actor: &Actor, login: &str) -> Result<User> {
    actor.require_role_or(Role::Admin, actor.is_teacher())?;
    if actor.is_admin() {
        return find(db, login).await;
    }
    let managed = db.managed_pupils(&actor.teaching().groups).await?;
    lookup(db, login).await?.filter(|user| managed.contains(&user.id)).ok_or_else(not_your_group)
}

/// Accounts whose passwords the actor may replace. Only [`Users::users_to_reset`] makes one.
pub struct ToReset(Vec<User>);

impl ToReset {
    pub fn users(&self) -> &[User] {
        &self.0
    }
}

pub struct Users {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) clock: Clock,
    pub(in crate::app) hashing_pool: Pool,
    pub(in crate::app) audit_log: Arc<AuditLog>,
}

impl Users {
    pub async fn users(&self, actor: &Actor, search: &str, after: &str) -> Result<Vec<User>> {
        actor.require(Role::Setter)?;
        self.store.read().await?.users(search.trim(), after).await
    }

    /// Every account that has ever been erased.
    pub async fn erased(&self) -> Result<Arc<[UserId]>> {
        self.store.erased_users().await
    }

    pub async fn user(&self, actor: &Actor, login: &str) -> Result<User> {
        actor.require(Role::Setter)?;
        find(&mut self.store.read().await?, login).await
    }

    /// An account that the actor looks after.
    pub async fn managed(&self, actor: &Actor, login: &str) -> Result<User> {
        find_managed(&mut self.store.read().await?, actor, login).await
    }

    pub async fn add_user(&self, actor: &Actor, login: &str, name: &str, role: Role) -> Result<Slip> {
        actor.require(Role::Admin)?;
        self.add(actor, login, name, role, None).await
    }

    /// Makes a new account in a group.
    pub async fn add_pupil(&self, actor: &Actor, group_id: GroupId, login: &str, name: &str) -> Result<Slip> {
        groups::open_to_change(&mut self.store.read().await?, actor, group_id).await?;
        self.add(actor, login, name, Role::Contestant, Some(group_id)).await
    }

    async fn add(&self, actor: &Actor, login: &str, name: &str, role: Role, group_id: Option<GroupId>) -> Result<Slip> {
        let login = names::login(login).in_field("login")?;
        let name = names::person(name).in_field("name")?;
        let password = self.hashing_pool.run(passwords::generated).await?;

        let mut db = self.store.write().await?;
        let added = db.add_user(&login, &name, role, &password.hash).await?;
        let id = added.ok_or_else(|| login_taken(&login))?;
        if let Some(group_id) = group_id {
            db.add_pupils(group_id, &[id], self.clock.now()).await?;
        }
        let action = msg!("audit-added").with_message("role", role.name());
        self.audit_log.commit_as(db, actor, Some(id), action).await?;
        Ok(Slip { user_id: id, login, name, password: password.plain })
    }

    pub async fn rename(&self, actor: &Actor, login: &str, name: &str) -> Result<User> {
        let mut db = self.store.write().await?;
        let user = find_managed(&mut db, actor, login).await?;
        let renamed = User { name: names::person(name).in_field("name")?, ..user };
        db.save_user(&renamed).await?;
        self.audit_log.commit_as(db, actor, Some(renamed.id), msg!("audit-renamed")).await?;
        Ok(renamed)
    }

    /// Whose passwords a reset would replace: one account's, or else those of the contestants who never logged in, in
    /// one group or on the whole site.
    pub async fn users_to_reset(
        &self,
        actor: &Actor,
        login: Option<&str>,
        group_id: Option<GroupId>,
    ) -> Result<ToReset> {
        let mut db = self.store.read().await?;
        if let Some(login) = login {
            return Ok(ToReset(vec![find_managed(&mut db, actor, login).await?]));
        }
        let mut newcomers = db.newcomers().await?;
        match group_id {
            Some(group_id) => {
                groups::open_to_change(&mut db, actor, group_id).await?;
                let managed = db.managed_pupils(&[group_id]).await?;
                newcomers.retain(|user| managed.contains(&user.id));
            }
            None => actor.require(Role::Admin)?,
        }
        Ok(ToReset(newcomers))
    }

    pub async fn reset_passwords(&self, actor: &Actor, ToReset(users): ToReset) -> Result<Vec<Slip>> {
        // Hashing is slow, so it is done before the write lock is taken.
        let new_passwords =
            passwords::for_many(&self.hashing_pool, vec![None; users.len()], &Progress::unwatched()).await?;

        let mut db = self.store.write().await?;
        for (user, password) in users.iter().zip(&new_passwords) {
            db.set_password(user.id, &password.hash).await?;
        }
        let (subject_id, action) = match &users[..] {
            [only] => (Some(only.id), msg!("audit-password-reset")),
            all => (None, msg!("audit-passwords-reset", count = all.len())),
        };
        self.audit_log.commit_as(db, actor, subject_id, action).await?;

        let renewed = users.into_iter().zip(new_passwords);
        let slips = renewed.map(|(user, password)| Slip {
            user_id: user.id,
            login: user.login,
            name: user.name,
            password: password.plain,
        });
        Ok(slips.collect())
    }

    pub async fn change_user(&self, actor: &Actor, login: &str, change: UserChange) -> Result<ChangedUser> {
        let is_unlock = matches!(change, UserChange::Unlock);
        if !is_unlock {
            actor.require(Role::Admin)?;
        }
        let mut db = self.store.write().await?;
        let user =
            if actor.is_staff() { find(&mut db, login).await? } else { find_managed(&mut db, actor, login).await? };
        if !is_unlock && actor.user_id() == Some(user.id) {
            return Err(Error::conflict(msg!("user-is-yourself")));
        }
        apply(&mut db, &user, change, self.clock.now()).await?;
        self.audit_log.commit_as(db, actor, Some(user.id), change.describe()).await?;

        let leftover = match change {
            UserChange::Erase => self.remove_traces().await,
            _ => None,
        };
        Ok(ChangedUser { user, leftover })
    }

    /// The erasure is committed by now, so a failure here is no error.
    async fn remove_traces(&self) -> Option<Leftover> {
        match self.store.forget_deleted().await {
            Ok(true) => None,
            Ok(false) => Some(Leftover::InWriteAheadLog),
            Err(cause) => Some(Leftover::InUnusedSpace(cause)),
        }
    }
}

async fn apply(db: &mut Db, user: &User, change: UserChange, now: Moment) -> Result<()> {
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

async fn erase(db: &mut Db, user: &User, now: Moment) -> Result<()> {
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
