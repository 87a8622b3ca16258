//! Accounts.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use sqlx::FromRow;
use sqlx::types::Json;

use super::Transaction;
use super::{Db, PAGE};
use crate::foundation::error::Result;
use crate::foundation::ids::{BlobId, DatasetId, UserId};
use crate::foundation::message::{Message, msg};
use crate::foundation::time::Moment;

/// Each may do all that those before it may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, sqlx::Type, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
#[sqlx(rename_all = "lowercase")]
pub enum Role {
    Contestant,
    Setter,
    Admin,
}

impl Role {
    pub const ALL: [Self; 3] = [Self::Contestant, Self::Setter, Self::Admin];

    /// As commands, forms and the database spell it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Contestant => "contestant",
            Self::Setter => "setter",
            Self::Admin => "admin",
        }
    }

    pub fn name(self) -> Message {
        match self {
            Self::Contestant => msg!("role-contestant"),
            Self::Setter => msg!("role-setter"),
            Self::Admin => msg!("role-admin"),
        }
    }
}

#[derive(Clone, FromRow)]
pub struct User {
    pub id: UserId,
    pub login: String,
    pub name: String,
    pub role: Role,
    pub password_hash: String,
    pub is_disabled: bool,
    pub last_login_at: Option<Moment>,
    pub locked_until: Option<Moment>,
    /// Set if it is no person, but a team.
    pub team_name: Option<String>,
}

impl User {
    pub fn is_locked(&self, now: Moment) -> bool {
        self.locked_until.is_some_and(|until| now < until)
    }

    pub fn shown_name(&self) -> &str {
        if self.name.is_empty() { &self.login } else { &self.name }
    }

    /// Names a person within a sentence. The name is between Unicode's isolates, so that it cannot reorder the rest.
    pub fn mention(&self) -> String {
        if self.name.is_empty() {
            return self.login.clone();
        }
        format!("{} (\u{2068}{}\u{2069})", self.login, self.name)
    }
}

impl Db {
    pub async fn user_by_id(&mut self, id: UserId) -> Result<User> {
        Ok(sqlx::query_as("SELECT * FROM users WHERE id = ?").bind(id).fetch_one(self.connection()).await?)
    }

    pub async fn user(&mut self, login: &str) -> Result<Option<User>> {
        Ok(sqlx::query_as("SELECT * FROM users WHERE login = ? AND team_in IS NULL")
            .bind(login)
            .fetch_optional(self.connection())
            .await?)
    }

    pub async fn users_among(&mut self, logins: &[&str]) -> Result<Vec<User>> {
        let sql = "SELECT users.* FROM json_each(?) JOIN users ON login = value";
        Ok(sqlx::query_as(sql).bind(Json(logins)).fetch_all(self.connection()).await?)
    }

    /// A page of those whose login or name holds `search`, after the login `after`.
    pub async fn users(&mut self, search: &str, after: &str) -> Result<Vec<User>> {
        let sql = "SELECT * FROM users WHERE login > ? AND instr(lower(login || ' ' || name), lower(?))
                       AND team_in IS NULL ORDER BY login LIMIT ?";
        Ok(sqlx::query_as(sql).bind(after).bind(search).bind(PAGE).fetch_all(self.connection()).await?)
    }

    /// The accounts whose login or name holds `search`.
    pub async fn users_matching(&mut self, search: &str) -> Result<Vec<UserId>> {
        let sql = "SELECT id FROM users WHERE instr(lower(login || ' ' || name), lower(?))";
        Ok(sqlx::query_scalar(sql).bind(search).fetch_all(self.connection()).await?)
    }

    /// Contestants who have never logged in nor uploaded, and teach no group.
    pub async fn newcomers(&mut self) -> Result<Vec<User>> {
        let sql = "SELECT * FROM users WHERE role = 'contestant' AND last_login_at IS NULL AND NOT is_disabled
                   AND NOT EXISTS (SELECT 1 FROM credentials WHERE user_id = users.id)
                   AND NOT EXISTS (SELECT 1 FROM memberships WHERE user_id = users.id AND is_teacher) ORDER BY login";
        Ok(sqlx::query_as(sql).fetch_all(self.connection()).await?)
    }

    pub async fn has_admin(&mut self) -> Result<bool> {
        Ok(sqlx::query_scalar("SELECT EXISTS (SELECT 1 FROM users WHERE role = 'admin' AND NOT is_disabled)")
            .fetch_one(self.connection())
            .await?)
    }

    pub(super) async fn erased_users(&mut self) -> Result<Vec<UserId>> {
        Ok(sqlx::query_scalar("SELECT user_id FROM erasures").fetch_all(self.connection()).await?)
    }
}

impl Transaction {
    /// `None` if the login is taken.
    pub async fn add_user(
        &mut self,
        login: &str,
        name: &str,
        role: Role,
        password_hash: &str,
    ) -> Result<Option<UserId>> {
        let sql = "INSERT INTO users (login, name, role, password_hash) VALUES (?, ?, ?, ?)
                   ON CONFLICT DO NOTHING RETURNING id";
        Ok(sqlx::query_scalar(sql)
            .bind(login)
            .bind(name)
            .bind(role)
            .bind(password_hash)
            .fetch_optional(self.connection())
            .await?)
    }

    /// Each is a login, a name and a password's hash. One statement adds them all, so that the write lock is held only
    /// briefly. Returns the ids of those whose logins were free.
    pub async fn add_contestants(&mut self, people: &[[&str; 3]]) -> Result<HashMap<String, UserId>> {
        let sql = "INSERT INTO users (login, name, role, password_hash)
                   SELECT value ->> 0, value ->> 1, 'contestant', value ->> 2 FROM json_each(?) WHERE true
                   ON CONFLICT DO NOTHING RETURNING login, id";
        Ok(sqlx::query_as(sql).bind(Json(people)).fetch_all(self.connection()).await?.into_iter().collect())
    }

    /// Saves the name, the role and whether the account is disabled.
    pub async fn save_user(&mut self, user: &User) -> Result<()> {
        let sql = "UPDATE users SET name = ?, role = ?, is_disabled = ? WHERE id = ?";
        sqlx::query(sql)
            .bind(&user.name)
            .bind(user.role)
            .bind(user.is_disabled)
            .bind(user.id)
            .execute(self.connection())
            .await?;
        Ok(())
    }

    /// Also ends the account's sessions and tokens, and lifts its lock.
    pub async fn set_password(&mut self, user_id: UserId, password_hash: &str) -> Result<()> {
        sqlx::query("UPDATE users SET password_hash = ? WHERE id = ?")
            .bind(password_hash)
            .bind(user_id)
            .execute(self.connection())
            .await?;
        self.revoke_all(user_id).await?;
        self.unlock(user_id).await
    }

    /// Deletes the account, all that hangs on it, and those of its files and inputs that nobody else has.
    pub async fn erase_user(&mut self, user: &User) -> Result<()> {
        // A team goes with its last member, since nobody could ask for that afterwards.
        let sql = "SELECT team.* FROM entries e JOIN users team ON team.id = e.team_id WHERE e.user_id = ?1
                   AND NOT EXISTS (SELECT 1 FROM entries WHERE team_id = team.id AND user_id != ?1)";
        let teams: Vec<User> = sqlx::query_as(sql).bind(user.id).fetch_all(self.connection()).await?;
        for account in teams.iter().chain([user]) {
            self.erase_account(account).await?;
        }
        self.drop_empty_teams().await
    }

    async fn erase_account(&mut self, user: &User) -> Result<()> {
        for taught in self.taught_hints(None).await?.iter().filter(|taught| taught.pupil_id == Some(user.id)) {
            self.delete_taught_hint(taught).await?;
        }
        let sql = "SELECT upload_id FROM submissions WHERE user_id = ?1
                   UNION SELECT source_id FROM submissions WHERE user_id = ?1 AND source_id IS NOT NULL";
        let files: Vec<BlobId> = sqlx::query_scalar(sql).bind(user.id).fetch_all(self.connection()).await?;
        let sql = "SELECT dataset_id FROM attempts WHERE user_id = ?1
                   UNION SELECT v.dataset_id FROM past_verdicts v JOIN submissions s ON s.id = submission_id
                       WHERE user_id = ?1";
        let inputs: Vec<DatasetId> = sqlx::query_scalar(sql).bind(user.id).fetch_all(self.connection()).await?;
        sqlx::query("DELETE FROM users WHERE id = ?1; INSERT INTO erasures (user_id) VALUES (?1)")
            .bind(user.id)
            .execute(self.connection())
            .await?;
        sqlx::query("UPDATE revisions SET author = '(erased)' WHERE author = ?")
            .bind(&user.login)
            .execute(self.connection())
            .await?;
        self.drop_unused_datasets(&inputs).await?;
        self.drop_unused_blobs(&files).await
    }
}
