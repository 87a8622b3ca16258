//! Unfinished work on problems.

use sqlx::FromRow;

use super::{Db, Transaction};
use crate::foundation::error::Result;
use crate::foundation::ids::{DraftId, EditionId, ProblemId, UserId};
use crate::foundation::time::Moment;
use crate::problem::description::Folder;

#[derive(Clone, FromRow)]
pub struct ProblemDraft {
    pub id: DraftId,
    /// The edition that it started from, and that edition's problem. A new problem has neither.
    pub base_id: Option<EditionId>,
    pub slug: Option<String>,
    pub is_whole: bool,
    /// It has no files of its own then, until it is changed again.
    pub is_saved: bool,
    pub title: String,
    pub kept_at: Moment,
}

impl Db {
    /// The latest comes first.
    pub async fn problem_drafts(&mut self, user_id: UserId) -> Result<Vec<ProblemDraft>> {
        let sql = "SELECT d.*, slug FROM problem_drafts d LEFT JOIN editions e ON e.id = base_id
                   LEFT JOIN problems p ON p.id = e.problem_id WHERE user_id = ? ORDER BY kept_at DESC, d.id DESC";
        Ok(sqlx::query_as(sql).bind(user_id).fetch_all(self.connection()).await?)
    }

    pub async fn draft_folder(&mut self, id: DraftId) -> Result<Folder> {
        let sql = "SELECT path, content FROM problem_draft_files WHERE draft_id = ?";
        let files: Vec<(String, Vec<u8>)> = sqlx::query_as(sql).bind(id).fetch_all(self.connection()).await?;
        Ok(files.into_iter().map(|(path, content)| (path, content.into())).collect())
    }
}

impl Transaction {
    /// It has no files yet.
    pub async fn add_draft(&mut self, user_id: UserId, base_id: Option<EditionId>, is_whole: bool) -> Result<DraftId> {
        let sql = "INSERT INTO problem_drafts (user_id, base_id, is_whole, title, kept_at) VALUES (?, ?, ?, '', 0) RETURNING id";
        Ok(sqlx::query_scalar(sql).bind(user_id).bind(base_id).bind(is_whole).fetch_one(self.connection()).await?)
    }

    /// Writes only the files in which `new` differs from `old`.
    pub async fn keep_draft(&mut self, id: DraftId, [old, new]: [&Folder; 2], title: &str, now: Moment) -> Result<()> {
        for path in old.keys().filter(|path| !new.contains_key(*path)) {
            let sql = "DELETE FROM problem_draft_files WHERE draft_id = ? AND path = ?";
            sqlx::query(sql).bind(id).bind(path).execute(self.connection()).await?;
        }
        for (path, content) in new.iter().filter(|(path, content)| old.get(*path) != Some(content)) {
            let sql = "INSERT OR REPLACE INTO problem_draft_files (draft_id, path, content) VALUES (?, ?, ?)";
            sqlx::query(sql).bind(id).bind(path).bind(&content[..]).execute(self.connection()).await?;
        }
        let sql = "UPDATE problem_drafts SET title = ?, kept_at = ?, is_saved = false WHERE id = ?";
        sqlx::query(sql).bind(title).bind(now).bind(id).execute(self.connection()).await?;
        Ok(())
    }

    /// Makes it stand for its problem's current edition. Returns false if it is gone, or was for a new problem and has
    /// become one already.
    pub async fn mark_draft_saved(&mut self, id: DraftId, problem_id: ProblemId, is_new: bool) -> Result<bool> {
        let sql = "DELETE FROM problem_draft_files WHERE draft_id = ?1;
                   UPDATE problem_drafts SET is_saved = true, base_id = (SELECT edition_id FROM problems WHERE id = ?2)
                   WHERE id = ?1 AND (base_id IS NULL) = ?3 RETURNING id";
        let query = sqlx::query_scalar::<_, DraftId>(sql).bind(id).bind(problem_id).bind(is_new);
        Ok(query.fetch_optional(self.connection()).await?.is_some())
    }

    pub async fn delete_draft(&mut self, id: DraftId) -> Result<()> {
        sqlx::query("DELETE FROM problem_drafts WHERE id = ?").bind(id).execute(self.connection()).await?;
        Ok(())
    }
}
