//! Hints that were given in the browser, and the wrong uploads that have none.

use sqlx::types::Json;
use sqlx::{FromRow, QueryBuilder, Sqlite};

use super::Db;
use super::Transaction;
use super::lists::TeachersView;
use crate::foundation::error::{Error, Result};

use crate::foundation::ids::{BlobId, DatasetId, Digest, RevisionId, TaughtHintId, UserId};
use crate::problem::{Finding, Hint};

/// How many of the latest wrong uploads are looked at for outputs that have no hint.
const RECENT_UPLOADS: i64 = 5000;

#[derive(FromRow, PartialEq)]
pub struct TaughtHint {
    pub id: TaughtHintId,
    pub slug: String,
    pub author_id: Option<UserId>,
    #[sqlx(json)]
    pub hint: Hint,
    /// The name of the test, or of the program's file.
    pub subject: String,
    /// The test that must be solved before its part opens. Parts share inputs, and a hint keeps to its own.
    pub part: Option<String>,
    input_fingerprint: Option<Vec<u8>>,
    output_fingerprint: Option<Vec<u8>>,
    /// Of a wrong program.
    pub source: Option<Vec<u8>>,
    /// Who wrote that program, if it is a pupil's.
    pub pupil_id: Option<UserId>,
}

pub struct NewTaughtHint {
    pub slug: String,
    pub author_id: Option<UserId>,
    pub hint: Hint,
    pub subject: String,
    pub part: Option<String>,
    pub trigger: HintTrigger,
}

pub enum HintTrigger {
    Output { input: Digest, output: Digest },
    WrongProgram { source: Vec<u8>, pupil_id: Option<UserId> },
}

/// A wrong upload that has no hint.
#[derive(FromRow)]
pub struct Unhinted {
    pub public_id: String,
    pub login: String,
    pub revision_id: RevisionId,
    pub dataset_id: DatasetId,
    pub contest: Option<String>,
    pub upload_id: BlobId,
    pub upload_size: i64,
}

/// What reports call the hint.
pub fn diagnosis_of(id: TaughtHintId) -> String {
    format!("taught_{id}")
}

impl TaughtHint {
    pub fn is_for(&self, input: &Digest, output: &Digest) -> bool {
        self.input_fingerprint.as_deref() == Some(input) && self.output_fingerprint.as_deref() == Some(output)
    }

    pub fn diagnosis(&self) -> String {
        diagnosis_of(self.id)
    }

    pub fn finding(&self) -> Finding {
        Finding { id: self.diagnosis(), hint: self.hint.clone() }
    }
}

impl Db {
    /// Those of one problem, or else all. The latest comes first.
    pub async fn taught_hints(&mut self, slug: Option<&str>) -> Result<Vec<TaughtHint>> {
        let sql = "SELECT h.*, slug FROM taught_hints h JOIN problems p ON p.id = problem_id
                   WHERE ?1 IS NULL OR slug = ?1 ORDER BY h.id DESC";
        Ok(sqlx::query_as(sql).bind(slug).fetch_all(self.connection()).await?)
    }

    /// The latest comes first.
    pub async fn unhinted(&mut self, teachers_view: Option<&TeachersView>) -> Result<Vec<Unhinted>> {
        let mut query = QueryBuilder::<Sqlite>::new("WITH recent AS ( ");
        for (verdict, end) in [("wrong_answer", ") UNION ALL "), ("partial", ")) ")] {
            query.push(
                "SELECT id FROM (SELECT id FROM submissions s INDEXED BY submissions_by_verdict WHERE verdict = ",
            );
            query.push_bind(verdict);
            teachers_view.inspect(|teachers_view| teachers_view.narrow(&mut query));
            query.push(" ORDER BY id DESC LIMIT ").push_bind(RECENT_UPLOADS).push(end);
        }
        query.push(
            "SELECT public_id, login, revision_id, dataset_id, c.slug AS contest, upload_id, b.size AS upload_size, test_id
             FROM recent CROSS JOIN submissions s USING (id) JOIN users u ON u.id = user_id
             JOIN blobs b ON b.id = upload_id LEFT JOIN contests c ON c.id = contest_id
             WHERE diagnosis IS NULL AND NOT awaits_diagnosis AND NOT is_freed AND role = 'contestant'
                 AND NOT (SELECT is_struck FROM answers WHERE id = s.id)
             ORDER BY s.id DESC ",
        );
        Ok(query.build_query_as().fetch_all(self.connection()).await?)
    }
}

impl Transaction {
    /// The wrong uploads that it may be for then await their diagnosis again.
    pub async fn add_taught_hint(&mut self, new: &NewTaughtHint) -> Result<TaughtHintId> {
        let (input, output, source, pupil_id) = match &new.trigger {
            HintTrigger::Output { input, output } => (Some(&input[..]), Some(&output[..]), None, None),
            HintTrigger::WrongProgram { source, pupil_id } => (None, None, Some(source), *pupil_id),
        };
        let sql = "INSERT INTO taught_hints (
                       problem_id, input_fingerprint, output_fingerprint, source, author_id, hint, subject, pupil_id, part
                   )
                   SELECT id, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9 FROM problems WHERE slug = ?1 RETURNING id";
        let query = sqlx::query_scalar(sql).bind(&new.slug).bind(input).bind(output).bind(source).bind(new.author_id);
        let query = query.bind(Json(&new.hint)).bind(&new.subject).bind(pupil_id).bind(&new.part);
        let id = query.fetch_optional(self.connection()).await?.ok_or_else(Error::deleted_meanwhile)?;
        self.diagnose_again(&new.slug, input).await?;
        Ok(id)
    }

    /// The wrong uploads without a hint: to one input, or else to any.
    async fn diagnose_again(&mut self, slug: &str, input_fingerprint: Option<&[u8]>) -> Result<()> {
        let sql = "UPDATE submissions SET awaits_diagnosis = true
                   WHERE test_id IN (SELECT t.id FROM tests t JOIN problems p ON p.id = problem_id WHERE slug = ?1)
                       AND verdict IN ('wrong_answer', 'partial') AND diagnosis IS NULL AND NOT is_freed
                       AND (?2 IS NULL OR ?2 = (SELECT input_fingerprint FROM datasets WHERE id = dataset_id))";
        sqlx::query(sql).bind(slug).bind(input_fingerprint).execute(self.connection()).await?;
        Ok(())
    }

    /// The uploads that have it get the new words too.
    pub async fn reword_taught_hint(&mut self, taught: &TaughtHint, hint: &Hint) -> Result<()> {
        let sql = "UPDATE taught_hints SET hint = ?2 WHERE id = ?1;
                   UPDATE submissions SET report = json_set(report, '$.hint', json(?2)) WHERE diagnosis = ?3";
        sqlx::query(sql).bind(taught.id).bind(Json(hint)).bind(taught.diagnosis()).execute(self.connection()).await?;
        Ok(())
    }

    /// The uploads that have it lose it, and await another. So do those that two programs fitted, which got neither's hint.
    pub async fn delete_taught_hint(&mut self, taught: &TaughtHint) -> Result<()> {
        let sql = "DELETE FROM taught_hints WHERE id = ?1;
                   UPDATE submissions
                   SET diagnosis = NULL, report = json_set(report, '$.diagnosis', NULL, '$.hint', NULL)
                   WHERE diagnosis = ?2";
        sqlx::query(sql).bind(taught.id).bind(taught.diagnosis()).execute(self.connection()).await?;
        self.diagnose_again(&taught.slug, taught.input_fingerprint.as_deref()).await
    }
}
