//! Sessions and API tokens, known by the digest of their secret.

use std::sync::Arc;

use sqlx::FromRow;

use super::Db;
use super::Transaction;
use super::groups::Teaching;
use super::users::User;
use crate::foundation::error::Result;
use crate::foundation::ids::{Digest, TokenId, UserId, digest};
use crate::foundation::time::Moment;

#[derive(FromRow)]
pub struct Token {
    pub id: TokenId,
    pub created_at: Moment,
}

#[derive(Clone, FromRow)]
pub struct Holder {
    #[sqlx(flatten)]
    pub user: User,
    pub expires_at: Option<Moment>,
    pub ends_when_idle: bool,
    is_teacher: bool,
    #[sqlx(skip)]
    pub teaching: Arc<Teaching>,
}

impl Db {
    pub(super) async fn holder_of(&mut self, digest: &Digest) -> Result<Option<Holder>> {
        let sql = "SELECT users.*, expires_at, ends_when_idle,
                          EXISTS (SELECT 1 FROM memberships m WHERE m.user_id = users.id AND is_teacher) AS is_teacher
                   FROM credentials JOIN users ON users.id = user_id WHERE digest = ? AND NOT is_disabled";
        let mut holder: Option<Holder> =
            sqlx::query_as(sql).bind(&digest[..]).fetch_optional(self.connection()).await?;
        if let Some(teacher) = holder.as_mut().filter(|holder| holder.is_teacher) {
            teacher.teaching = Arc::new(self.teaching(teacher.user.id).await?);
        }
        Ok(holder)
    }

    pub async fn tokens(&mut self, user_id: UserId) -> Result<Vec<Token>> {
        let sql = "SELECT id, created_at FROM credentials WHERE user_id = ? AND expires_at IS NULL ORDER BY id";
        Ok(sqlx::query_as(sql).bind(user_id).fetch_all(self.connection()).await?)
    }
}

impl Transaction {
    /// A token is a credential that does not expire.
    pub async fn add_credential(
        &mut self,
        user_id: UserId,
        secret: &str,
        now: Moment,
        expires_at: Option<Moment>,
        ends_when_idle: bool,
    ) -> Result<()> {
        sqlx::query("DELETE FROM credentials WHERE user_id = ? AND expires_at <= ?")
            .bind(user_id)
            .bind(now)
            .execute(self.connection())
            .await?;
        let sql =
            "INSERT INTO credentials (digest, user_id, created_at, expires_at, ends_when_idle) VALUES (?, ?, ?, ?, ?)";
        sqlx::query(sql)
            .bind(&digest(secret.as_bytes())[..])
            .bind(user_id)
            .bind(now)
            .bind(expires_at)
            .bind(ends_when_idle)
            .execute(self.connection())
            .await?;
        Ok(())
    }

    pub(super) async fn renew_session(&mut self, digest: Digest, expires_at: Moment) -> Result<()> {
        let sql = "UPDATE credentials SET expires_at = max(expires_at, ?) WHERE digest = ?";
        sqlx::query(sql).bind(expires_at).bind(&digest[..]).execute(self.connection()).await?;
        Ok(())
    }

    pub async fn revoke_secret(&mut self, secret: &str) -> Result<()> {
        sqlx::query("DELETE FROM credentials WHERE digest = ?")
            .bind(&digest(secret.as_bytes())[..])
            .execute(self.connection())
            .await?;
        Ok(())
    }

    pub async fn revoke_token(&mut self, user_id: UserId, token_id: TokenId) -> Result<()> {
        sqlx::query("DELETE FROM credentials WHERE user_id = ? AND id = ?")
            .bind(user_id)
            .bind(token_id)
            .execute(self.connection())
            .await?;
        Ok(())
    }

    /// The account's API tokens stay.
    pub async fn end_sessions(&mut self, user_id: UserId) -> Result<()> {
        let sql = "DELETE FROM credentials WHERE user_id = ? AND expires_at IS NOT NULL";
        sqlx::query(sql).bind(user_id).execute(self.connection()).await?;
        Ok(())
    }

    pub async fn revoke_all(&mut self, user_id: UserId) -> Result<()> {
        sqlx::query("DELETE FROM credentials WHERE user_id = ?").bind(user_id).execute(self.connection()).await?;
        Ok(())
    }
}
