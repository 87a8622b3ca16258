//! Uploads and their verdicts.

use sqlx::FromRow;
use sqlx::types::Json;

use super::Db;
use super::blobs::Blob;
use crate::foundation::error::Result;
use crate::foundation::time::Moment;
use crate::grading::Report;

pub struct NewSubmission {
    pub public_id: String,
    pub revision_id: i64,
    pub dataset_id: i64,
    pub upload: Blob,
    pub file_name: Option<String>,
    pub received_at: Moment,
    pub report: Report,
}

/// With its current verdict.
#[derive(FromRow)]
pub struct Submission {
    pub public_id: String,
    pub revision_id: i64,
    pub dataset_id: i64,
    pub upload_size: i64,
    pub file_name: Option<String>,
    pub received_at: Moment,
    #[sqlx(json)]
    pub report: Report,
}

impl Db {
    pub async fn add_submission(&mut self, new: &NewSubmission) -> Result<()> {
        let upload_id = self.put_blob(&new.upload).await?;
        let sql = "INSERT INTO submissions (public_id, revision_id, upload_id, file_name, received_at) VALUES (?, ?, ?, ?, ?)";
        let query = sqlx::query(sql)
            .bind(&new.public_id)
            .bind(new.revision_id)
            .bind(upload_id)
            .bind(&new.file_name)
            .bind(new.received_at);
        let id = query.execute(self.link()).await?.last_insert_rowid();
        self.add_verdict(id, new.dataset_id, &new.report, new.received_at).await
    }

    pub async fn add_verdict(
        &mut self,
        submission_id: i64,
        dataset_id: i64,
        report: &Report,
        at: Moment,
    ) -> Result<()> {
        let sql = "INSERT INTO verdicts (submission_id, dataset_id, verdict, report, judged_at) VALUES (?, ?, ?, ?, ?)";
        sqlx::query(sql)
            .bind(submission_id)
            .bind(dataset_id)
            .bind(report.verdict)
            .bind(Json(report))
            .bind(at)
            .execute(self.link())
            .await?;
        Ok(())
    }

    pub async fn submission(&mut self, public_id: &str) -> Result<Option<Submission>> {
        let sql = "SELECT s.*, v.dataset_id, v.report, b.size AS upload_size
                   FROM submissions s JOIN verdicts v ON v.submission_id = s.id JOIN blobs b ON b.id = s.upload_id
                   WHERE s.public_id = ? ORDER BY v.id DESC LIMIT 1";
        Ok(sqlx::query_as(sql).bind(public_id).fetch_optional(self.link()).await?)
    }
}
