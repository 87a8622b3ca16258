//! What became of several files that were sent at once.

use serde::{Deserialize, Serialize};
use sqlx::types::Json;

use super::Db;
use crate::foundation::error::Result;
use crate::foundation::ids::UserId;
use crate::foundation::message::Message;

/// This is stored as JSON, so a field may be added but never renamed or removed.
#[derive(Serialize, Deserialize)]
pub struct Batch {
    pub slug: String,
    pub contest: Option<String>,
    pub files: Vec<BatchFile>,
    /// The files for scored tests are one sending, and each shows the verdict of the whole.
    #[serde(default)]
    pub has_one_verdict: bool,
}

#[derive(Serialize, Deserialize)]
pub struct BatchFile {
    pub name: String,
    pub test: Option<String>,
    /// The submission's id, or why there is none.
    pub outcome: Result<String, Message>,
}

impl Db {
    pub async fn add_batch(&mut self, public_id: &str, user_id: Option<UserId>, batch: &Batch) -> Result<()> {
        sqlx::query("INSERT INTO batches (public_id, user_id, batch) VALUES (?, ?, ?)")
            .bind(public_id)
            .bind(user_id)
            .bind(Json(batch))
            .execute(self.connection())
            .await?;
        Ok(())
    }

    /// Returns the batch's owner too, unless it was sent without an account.
    pub async fn batch(&mut self, public_id: &str) -> Result<Option<(Option<UserId>, Batch)>> {
        let row = sqlx::query_as("SELECT user_id, batch FROM batches WHERE public_id = ?")
            .bind(public_id)
            .fetch_optional(self.connection())
            .await?;
        Ok(row.map(|(user_id, Json(batch))| (user_id, batch)))
    }
}
