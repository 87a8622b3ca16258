//! The changes of a rejudge that are written down and not made yet.

use sqlx::FromRow;
use sqlx::types::Json;

use super::Db;
use super::rejudging::{IssuedInput, Regrade};
use crate::foundation::error::Result;
use crate::foundation::ids::{DatasetId, RejudgeId, RejudgeStepId, RevisionId};
use crate::foundation::time::Moment;

#[derive(FromRow)]
pub struct UnfinishedRejudge {
    pub id: RejudgeId,
    pub slug: String,
    /// If not, it was abandoned, and its steps are only to be deleted.
    pub is_decided: bool,
    pub at: Moment,
}

#[derive(FromRow)]
pub struct RejudgeStep {
    pub id: RejudgeStepId,
    old_revision_id: RevisionId,
    old_dataset_id: DatasetId,
    #[sqlx(flatten)]
    pub new: IssuedInput,
    /// Without one, the step reissues the input.
    #[sqlx(json(nullable))]
    pub regrade: Option<Regrade>,
}

impl RejudgeStep {
    pub fn old(&self) -> IssuedInput {
        IssuedInput { revision_id: self.old_revision_id, dataset_id: self.old_dataset_id }
    }
}

impl Db {
    pub async fn plan_rejudge(&mut self, slug: &str, now: Moment) -> Result<RejudgeId> {
        let sql = "INSERT INTO rejudges (slug, state, at) VALUES (?, 'planned', ?) RETURNING id";
        Ok(sqlx::query_scalar(sql).bind(slug).bind(now).fetch_one(self.connection()).await?)
    }

    /// Adds nothing for a submission or a personal input that has been erased meanwhile.
    pub async fn add_rejudge_step(
        &mut self,
        id: RejudgeId,
        old: IssuedInput,
        new: IssuedInput,
        regrade: Option<&Regrade>,
    ) -> Result<()> {
        let sql = "INSERT INTO rejudge_steps (
                       rejudge_id, old_revision_id, old_dataset_id, revision_id, dataset_id, submission_id, regrade
                   )
                   SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7 FROM datasets WHERE id = ?5
                       AND (?6 IS NULL OR EXISTS (SELECT 1 FROM submissions WHERE id = ?6 AND public_id = ?7 ->> '$.public_id'))";
        let query = sqlx::query(sql).bind(id).bind(old.revision_id).bind(old.dataset_id);
        let query = query.bind(new.revision_id).bind(new.dataset_id);
        let query = query.bind(regrade.map(|regrade| regrade.submission_id)).bind(regrade.map(Json));
        query.execute(self.connection()).await?;
        Ok(())
    }

    /// Returns false if it has been abandoned meanwhile.
    pub async fn decide_rejudge(&mut self, id: RejudgeId, now: Moment) -> Result<bool> {
        let sql = "UPDATE rejudges SET state = 'decided', at = ? WHERE id = ? AND state = 'planned'";
        Ok(sqlx::query(sql).bind(now).bind(id).execute(self.connection()).await?.rows_affected() > 0)
    }

    /// Returns false if it has been decided meanwhile.
    pub async fn abandon_rejudge(&mut self, id: RejudgeId) -> Result<bool> {
        let sql = "UPDATE rejudges SET state = 'abandoned' WHERE id = ? AND state != 'decided'";
        Ok(sqlx::query(sql).bind(id).execute(self.connection()).await?.rows_affected() > 0)
    }

    /// The oldest that is decided or abandoned, or else was planned before `given_up_before`.
    pub async fn unfinished_rejudge(&mut self, given_up_before: Moment) -> Result<Option<UnfinishedRejudge>> {
        let sql = "SELECT id, slug, state = 'decided' AS is_decided, at FROM rejudges
                   WHERE state != 'planned' OR at < ? ORDER BY at, id LIMIT 1";
        Ok(sqlx::query_as(sql).bind(given_up_before).fetch_optional(self.connection()).await?)
    }

    pub async fn next_rejudge_step(&mut self, id: RejudgeId) -> Result<Option<RejudgeStep>> {
        let sql = "SELECT * FROM rejudge_steps WHERE rejudge_id = ? ORDER BY id LIMIT 1";
        Ok(sqlx::query_as(sql).bind(id).fetch_optional(self.connection()).await?)
    }

    pub async fn rejudge_steps_left(&mut self, id: RejudgeId) -> Result<u32> {
        let sql = "SELECT count(*) FROM rejudge_steps WHERE rejudge_id = ?";
        Ok(sqlx::query_scalar(sql).bind(id).fetch_one(self.connection()).await?)
    }

    pub async fn delete_rejudge_step(&mut self, id: RejudgeStepId) -> Result<()> {
        sqlx::query("DELETE FROM rejudge_steps WHERE id = ?").bind(id).execute(self.connection()).await?;
        Ok(())
    }

    pub async fn delete_rejudge(&mut self, id: RejudgeId) -> Result<()> {
        sqlx::query("DELETE FROM rejudges WHERE id = ?").bind(id).execute(self.connection()).await?;
        Ok(())
    }
}
