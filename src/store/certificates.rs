//! The certificates that the server has got for itself, and its accounts with those who issue them.

use sqlx::FromRow;

use super::{Db, Transaction};
use crate::foundation::error::Result;

/// Both are PEM.
#[derive(Clone, PartialEq, FromRow)]
pub struct ChainAndKey {
    pub chain: String,
    pub key: String,
}

impl Db {
    pub async fn certificate(&mut self, directory: &str, domain: &str) -> Result<Option<ChainAndKey>> {
        let sql = "SELECT chain, key FROM certificates WHERE directory = ? AND domain = ?";
        Ok(sqlx::query_as(sql).bind(directory).bind(domain).fetch_optional(self.connection()).await?)
    }

    pub async fn account_with(&mut self, directory: &str) -> Result<Option<String>> {
        let sql = "SELECT account FROM authorities WHERE directory = ?";
        Ok(sqlx::query_scalar(sql).bind(directory).fetch_optional(self.connection()).await?)
    }
}

impl Transaction {
    pub async fn put_certificate(&mut self, directory: &str, domain: &str, pair: &ChainAndKey) -> Result<()> {
        let query = sqlx::query("REPLACE INTO certificates (directory, domain, chain, key) VALUES (?, ?, ?, ?)");
        query.bind(directory).bind(domain).bind(&pair.chain).bind(&pair.key).execute(self.connection()).await?;
        Ok(())
    }

    pub async fn put_account_with(&mut self, directory: &str, account: &str) -> Result<()> {
        let sql = "REPLACE INTO authorities (directory, account) VALUES (?, ?)";
        sqlx::query(sql).bind(directory).bind(account).execute(self.connection()).await?;
        Ok(())
    }
}
