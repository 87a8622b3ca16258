//! What became of several files that were sent at once.

use serde::{Deserialize, Serialize};
use sqlx::FromRow;
use sqlx::types::Json;

use super::Db;
use super::Transaction;
use crate::foundation::error::Result;
use crate::foundation::ids::{ContestId, UserId};
use crate::foundation::message::Message;
use crate::foundation::time::Moment;

/// This is stored as JSON, so a field may be added but never renamed or removed.
#[derive(Serialize, Deserialize)]
pub struct Batch {
    pub slug: String,
    pub contest: Option<String>,
    pub files: Vec<BatchFile>,
    /// The files for scored tests are one hand-in, and each shows the verdict of the whole.
    #[serde(default)]
    pub has_one_verdict: bool,
    /// The tests that got no file, apart from the samples.
    #[serde(default)]
    pub unanswered: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct BatchFile {
    pub name: String,
    pub test: Option<String>,
    /// The submission's id, or why there is none.
    pub outcome: Result<String, Message>,
}

#[derive(FromRow)]
pub struct LatestBatch {
    pub public_id: String,
    pub user_id: UserId,
    pub contest_id: Option<ContestId>,
    pub sent_at: Moment,
    #[sqlx(json)]
    pub batch: Batch,
}

impl Db {
    /// The last batch of each of these people, unless it is older.
    pub async fn latest_batches(&mut self, user_ids: &[UserId], since: Moment) -> Result<Vec<LatestBatch>> {
        let sql = "SELECT public_id, user_id, batch, max(sent_at) AS sent_at,
                          (SELECT id FROM contests WHERE slug = batch ->> '$.contest') AS contest_id
                   FROM json_each(?) CROSS JOIN batches ON user_id = value WHERE sent_at >= ? GROUP BY user_id";
        Ok(sqlx::query_as(sql).bind(Json(user_ids)).bind(since).fetch_all(self.connection()).await?)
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

impl Transaction {
    pub async fn add_batch(
        &mut self,
        public_id: &str,
        user_id: Option<UserId>,
        batch: &Batch,
        sent_at: Moment,
    ) -> Result<()> {
        sqlx::query("INSERT INTO batches (public_id, user_id, batch, sent_at) VALUES (?, ?, ?, ?)")
            .bind(public_id)
            .bind(user_id)
            .bind(Json(batch))
            .bind(sent_at)
            .execute(self.connection())
            .await?;
        Ok(())
    }
}
