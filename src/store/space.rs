//! The disk space that each account's uploads take up.

use sqlx::FromRow;

use super::Transaction;
use super::blobs::Blob;
use super::{Db, PAGE};
use crate::foundation::error::Result;
use crate::foundation::ids::{BlobId, ProblemId, UserId};

/// A file that is stored in no more bytes than this is never refused or freed.
pub const SMALL_FILE: i64 = 64 << 10;

#[derive(FromRow)]
pub struct SpaceUsed {
    pub login: String,
    pub name: String,
    pub bytes: i64,
    /// What [`Db::free_files`] would delete.
    pub freeable_bytes: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Freeing {
    Practice,
    Everywhere,
}

impl Db {
    pub async fn account_budget(&mut self) -> Result<i64> {
        Ok(sqlx::query_scalar("SELECT account_budget FROM settings").fetch_one(self.connection()).await?)
    }

    /// With `new` among the account's files, which its personal inputs belong to. The same bytes count once, as they are stored once.
    pub async fn space_with(&mut self, user_id: UserId, new: &Blob) -> Result<i64> {
        let sql = "SELECT coalesce(sum(length(packed)), 0) FROM blobs WHERE digest != ?2 AND id IN (
                       SELECT upload_id FROM submissions WHERE user_id = ?1 UNION SELECT source_id FROM submissions
                           WHERE user_id = ?1
                       UNION SELECT b.id FROM attempts a JOIN datasets d ON d.id = dataset_id
                           JOIN blobs b ON b.id IN (input_id, expected_id) WHERE user_id = ?1 AND is_personal)";
        let others: i64 =
            sqlx::query_scalar(sql).bind(user_id).bind(&new.digest[..]).fetch_one(self.connection()).await?;
        Ok(others + new.packed_size())
    }

    /// The accounts that use the most.
    pub async fn space_used(&mut self) -> Result<Vec<SpaceUsed>> {
        let sql = "SELECT login, name, sum(bytes) AS bytes, sum(iif(is_freeable, bytes, 0)) AS freeable_bytes FROM (
                       SELECT s.user_id, length(b.packed) AS bytes, min(b.id = s.upload_id AND length(b.packed) > ?1
                           AND EXISTS (SELECT 1 FROM worthless_uploads WHERE id = s.id)) AS is_freeable
                       FROM submissions s JOIN blobs b ON b.id IN (s.upload_id, s.source_id) GROUP BY s.user_id, b.id
                       UNION ALL SELECT a.user_id, length(b.packed), false FROM attempts a
                           JOIN datasets d ON d.id = dataset_id
                       JOIN blobs b ON b.id IN (input_id, expected_id) WHERE is_personal
                   ) JOIN users ON users.id = user_id GROUP BY user_id ORDER BY 3 DESC, login LIMIT ?2";
        Ok(sqlx::query_as(sql).bind(SMALL_FILE).bind(PAGE).fetch_all(self.connection()).await?)
    }

    pub async fn freed_uploads(&mut self, problem_id: ProblemId) -> Result<i64> {
        let sql = "SELECT count(*) FROM submissions JOIN tests t ON t.id = test_id WHERE problem_id = ? AND is_freed";
        Ok(sqlx::query_scalar(sql).bind(problem_id).fetch_one(self.connection()).await?)
    }
}

impl Transaction {
    pub async fn set_account_budget(&mut self, bytes: i64) -> Result<()> {
        sqlx::query("UPDATE settings SET account_budget = ?").bind(bytes).execute(self.connection()).await?;
        Ok(())
    }

    /// Deletes the large files of uploads that earned nothing, and keeps their verdicts. Returns how many.
    pub async fn free_files(&mut self, user_id: UserId, freeing: Freeing) -> Result<usize> {
        let sql = "SELECT DISTINCT upload_id FROM worthless_uploads WHERE bytes > ?1 AND user_id = ?2
                   AND (?3 OR contest_id IS NULL)";
        let is_everywhere = freeing == Freeing::Everywhere;
        let query = sqlx::query_scalar(sql).bind(SMALL_FILE).bind(user_id).bind(is_everywhere);
        let files: Vec<BlobId> = query.fetch_all(self.connection()).await?;
        if files.is_empty() {
            return Ok(0);
        }
        let empty = self.put_blob(&Blob::pack(&[])?).await?;
        let sql = "UPDATE submissions SET upload_id = ?4, is_freed = true, awaits_diagnosis = false,
                       report = json_remove(report, '$.awaits_hint')
                   WHERE id IN (SELECT id FROM worthless_uploads WHERE bytes > ?1 AND user_id = ?2 AND (?3
                       OR contest_id IS NULL))";
        sqlx::query(sql)
            .bind(SMALL_FILE)
            .bind(user_id)
            .bind(is_everywhere)
            .bind(empty)
            .execute(self.connection())
            .await?;
        self.drop_unused_blobs(&files).await?;
        Ok(files.len())
    }
}
