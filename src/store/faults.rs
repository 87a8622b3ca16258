//! Failures of problems' programs, for staff to see.

use sqlx::FromRow;
use sqlx::types::Json;

use super::Db;
use super::Transaction;
use crate::foundation::error::Result;
use crate::foundation::ids::RevisionId;
use crate::foundation::message::Message;
use crate::foundation::time::Moment;
use crate::grading::Report;

#[derive(FromRow)]
pub struct InputFault {
    pub slug: String,
    pub test: String,
    pub at: Moment,
    #[sqlx(json)]
    pub account: Message,
}

/// A problem's uploads that its checker failed on, and the latest of them.
#[derive(FromRow)]
pub struct Unjudged {
    pub slug: String,
    pub count: i64,
    pub public_id: String,
    #[sqlx(json)]
    pub report: Report,
}

impl Db {
    /// Of the revisions that unfinished contests play.
    pub async fn input_faults(&mut self, now: Moment) -> Result<Vec<InputFault>> {
        let sql = "SELECT p.slug, t.name AS test, f.at, f.account
                   FROM input_faults f JOIN revisions r ON r.id = f.revision_id
                   JOIN tests t ON t.id = r.test_id JOIN problems p ON p.id = t.problem_id
                   WHERE r.id IN (SELECT revision_id FROM contest_tests JOIN contests ON id = contest_id
                       WHERE closes_at > ?)";
        Ok(sqlx::query_as(sql).bind(now).fetch_all(self.connection()).await?)
    }

    pub async fn unjudged(&mut self) -> Result<Vec<Unjudged>> {
        // With `max`, SQLite takes the other columns from the row that has the maximum.
        let sql = "SELECT p.slug, count(*) AS count, max(s.id), s.public_id, s.report
                   FROM submissions s INDEXED BY submissions_by_verdict
                   JOIN tests t ON t.id = s.test_id JOIN problems p ON p.id = t.problem_id
                   WHERE s.verdict = 'unjudged' GROUP BY p.id";
        Ok(sqlx::query_as(sql).fetch_all(self.connection()).await?)
    }
}

impl Transaction {
    pub async fn note_input_fault(&mut self, revision_id: RevisionId, at: Moment, account: Message) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO input_faults (revision_id, at, account) VALUES (?, ?, ?)";
        sqlx::query(sql).bind(revision_id).bind(at).bind(Json(account)).execute(self.connection()).await?;
        Ok(())
    }
}
