//! Problems and their statements.

use std::collections::BTreeMap;
use std::collections::HashMap;

use sqlx::FromRow;
use sqlx::types::Json;

use super::Db;
use super::Transaction;
use crate::contest::visibility::{Schedule, Sitting};
use crate::foundation::error::Result;
use crate::foundation::ids::{BlobId, ContestId, EditionId, GroupId, ProblemId, UserId, VersionId};
use crate::foundation::language::Language;
use crate::foundation::time::Moment;
use crate::problem::description::{Page, STARTER};

#[derive(Clone, FromRow)]
pub struct StoredProblem {
    pub id: ProblemId,
    pub slug: String,
    pub origin: String,
    pub is_builtin: bool,
    pub is_archived: bool,
    pub version_id: Option<VersionId>,
    pub edition_id: Option<EditionId>,
    /// The teacher whose problem it is.
    pub author_id: Option<UserId>,
    pub is_by_teacher: bool,
    pub title: String,
    /// In all its languages, for searching.
    pub titles: String,
    pub has_starter: bool,
}

#[derive(FromRow)]
pub struct Attachment {
    pub name: String,
    pub blob_id: BlobId,
    pub is_public: bool,
}

#[derive(FromRow)]
struct StoredPage {
    language: String,
    title: String,
    html: String,
    editorial_html: Option<String>,
    #[sqlx(json)]
    parts: BTreeMap<String, String>,
}

impl From<StoredPage> for Page {
    fn from(StoredPage { language, title, html, editorial_html, parts }: StoredPage) -> Self {
        Self { language, title, html, editorial_html, parts }
    }
}

/// A problem with one of its contests, or with none. The columns after `contest` mean nothing without it.
#[derive(FromRow)]
struct ScheduleRow {
    problem_id: ProblemId,
    hidden_since: Option<Moment>,
    is_archived: bool,
    needs_account: bool,
    author_id: Option<UserId>,
    contest: Option<ContestId>,
    starts_at: Moment,
    closes_at: Moment,
    is_end_missed: bool,
    reveals: bool,
    has_one_verdict: bool,
    has_windows: bool,
    is_private: bool,
    is_homework: bool,
}

fn into_schedules(rows: Vec<ScheduleRow>) -> HashMap<ProblemId, Schedule> {
    let mut schedules = HashMap::new();
    for row in rows {
        let ScheduleRow { hidden_since, is_archived, needs_account, author_id, .. } = row;
        let without_contests = Schedule { hidden_since, is_archived, needs_account, author_id, sittings: Vec::new() };
        let sitting = row.contest.map(|contest| Sitting {
            contest,
            is_public: !row.is_private,
            is_homework: row.is_homework,
            starts_at: row.starts_at,
            closes_at: row.closes_at,
            is_end_missed: row.is_end_missed,
            reveals: row.reveals,
            has_one_verdict: row.has_one_verdict,
            has_windows: row.has_windows,
        });
        schedules.entry(row.problem_id).or_insert(without_contests).sittings.extend(sitting);
    }
    schedules
}

impl Db {
    pub async fn problems(&mut self, language: Language) -> Result<Vec<StoredProblem>> {
        self.problems_named(None, language).await
    }

    pub async fn problem(&mut self, slug: &str, language: Language) -> Result<Option<StoredProblem>> {
        Ok(self.problems_named(Some(slug), language).await?.pop())
    }

    /// Each has the title of the statement that [`Self::statement`] would choose.
    async fn problems_named(&mut self, slug: Option<&str>, language: Language) -> Result<Vec<StoredProblem>> {
        let sql = "SELECT *, coalesce((
                       SELECT title FROM statements WHERE problem_id = problems.id
                       ORDER BY language = ?1 DESC, substr(language, 1, 2) = substr(?1, 1, 2) DESC,
                           language = 'en' DESC, language
                   ), slug) AS title,
                   (SELECT coalesce(group_concat(title, ' '), '') FROM statements WHERE problem_id = problems.id) AS titles,
                   EXISTS (SELECT 1 FROM attachments WHERE problem_id = problems.id AND name = ?3) AS has_starter
                   FROM problems WHERE slug = ?2 OR ?2 IS NULL ORDER BY id";
        Ok(sqlx::query_as(sql).bind(language.tag()).bind(slug).bind(STARTER).fetch_all(self.connection()).await?)
    }

    pub async fn schedule(&mut self, slug: &str) -> Result<Option<Schedule>> {
        let rows =
            sqlx::query_as("SELECT s.*, author_id FROM sittings s JOIN problems ON id = problem_id WHERE s.slug = ?")
                .bind(slug)
                .fetch_all(self.connection())
                .await?;
        Ok(into_schedules(rows).into_values().next())
    }

    pub async fn schedules(&mut self) -> Result<HashMap<ProblemId, Schedule>> {
        let sql = "SELECT s.*, author_id FROM sittings s JOIN problems ON id = problem_id";
        Ok(into_schedules(sqlx::query_as(sql).fetch_all(self.connection()).await?))
    }

    /// In the language that suits a reader of `language` best.
    pub async fn statement(&mut self, problem_id: ProblemId, language: &str) -> Result<Page> {
        let sql = "SELECT * FROM statements WHERE problem_id = ?2
                   ORDER BY language = ?1 DESC, substr(language, 1, 2) = substr(?1, 1, 2) DESC,
                       language = 'en' DESC, language LIMIT 1";
        let query = sqlx::query_as::<_, StoredPage>(sql).bind(language).bind(problem_id);
        Ok(query.fetch_one(self.connection()).await?.into())
    }

    pub async fn statements(&mut self, problem_id: ProblemId) -> Result<Vec<Page>> {
        let query = sqlx::query_as::<_, StoredPage>("SELECT * FROM statements WHERE problem_id = ?").bind(problem_id);
        Ok(query.fetch_all(self.connection()).await?.into_iter().map(Page::from).collect())
    }

    pub async fn statement_languages(&mut self, problem_id: ProblemId) -> Result<Vec<String>> {
        Ok(sqlx::query_scalar("SELECT language FROM statements WHERE problem_id = ? ORDER BY 1")
            .bind(problem_id)
            .fetch_all(self.connection())
            .await?)
    }

    /// Of the other unfinished rounds that give this problem to an entrant of the round `slug`, or to a pupil of its groups.
    pub async fn last_end_of_twin_rounds(
        &mut self,
        slug: &str,
        problem_id: ProblemId,
        groups: &[GroupId],
        now: Moment,
    ) -> Result<Option<Moment>> {
        let sql = "SELECT max(closes_at) FROM contest_problems JOIN contests c ON c.id = contest_id
                   WHERE problem_id = ?2 AND slug != ?1 AND closes_at > ?4 AND EXISTS (
                       SELECT 1 FROM entries WHERE contest_id = c.id AND NOT has_left AND user_id IN (
                           SELECT user_id FROM json_each(?3) JOIN memberships ON group_id = value WHERE NOT is_teacher
                           UNION SELECT user_id FROM entries JOIN contests own ON own.id = contest_id WHERE own.slug = ?1))";
        let query = sqlx::query_scalar(sql).bind(slug).bind(problem_id).bind(Json(groups)).bind(now);
        Ok(query.fetch_one(self.connection()).await?)
    }

    pub async fn attachments(&mut self, problem_id: ProblemId) -> Result<Vec<Attachment>> {
        Ok(sqlx::query_as("SELECT * FROM attachments WHERE problem_id = ?")
            .bind(problem_id)
            .fetch_all(self.connection())
            .await?)
    }
}

impl Transaction {
    pub async fn put_problem(&mut self, slug: &str, origin: &str, is_builtin: bool) -> Result<ProblemId> {
        let sql = "INSERT INTO problems (slug, origin, is_builtin) VALUES (?, ?, ?)
                   ON CONFLICT DO UPDATE SET origin = excluded.origin RETURNING id";
        Ok(sqlx::query_scalar(sql).bind(slug).bind(origin).bind(is_builtin).fetch_one(self.connection()).await?)
    }

    pub async fn set_author(&mut self, problem_id: ProblemId, teacher_id: UserId) -> Result<()> {
        let sql = "UPDATE problems SET author_id = ?, is_by_teacher = true WHERE id = ?";
        sqlx::query(sql).bind(teacher_id).bind(problem_id).execute(self.connection()).await?;
        Ok(())
    }

    /// After a contest is deleted, the rounds that are over must not open a problem that was waiting for it.
    pub async fn keep_hidden(&mut self, slug: &str, now: Moment) -> Result<()> {
        let sql = "UPDATE contest_problems SET reveals = false
                   WHERE problem_id = (SELECT id FROM problems WHERE slug = ?)
                       AND contest_id IN (SELECT id FROM contests WHERE closes_at <= ?)";
        sqlx::query(sql).bind(slug).bind(now).execute(self.connection()).await?;
        Ok(())
    }

    /// From now on, only a contest that copies the problem's tests afterwards makes it public.
    pub async fn set_hidden(&mut self, problem_id: ProblemId, since: Option<Moment>) -> Result<()> {
        let sql = "UPDATE problems SET hidden_since = ?1 WHERE id = ?2;
                   UPDATE contest_problems SET reveals = false WHERE problem_id = ?2";
        sqlx::query(sql).bind(since).bind(problem_id).execute(self.connection()).await?;
        Ok(())
    }

    pub async fn set_archived(&mut self, problem_id: ProblemId, is_archived: bool) -> Result<()> {
        let sql = "UPDATE problems SET is_archived = ? WHERE id = ?";
        sqlx::query(sql).bind(is_archived).bind(problem_id).execute(self.connection()).await?;
        Ok(())
    }

    /// With their attachments, whose blobs it returns.
    pub async fn clear_statements(&mut self, problem_id: ProblemId) -> Result<Vec<BlobId>> {
        let sql = "DELETE FROM statements WHERE problem_id = ?1; DELETE FROM attachments WHERE problem_id = ?1
                   RETURNING blob_id";
        Ok(sqlx::query_scalar(sql).bind(problem_id).fetch_all(self.connection()).await?)
    }

    pub async fn add_attachment(&mut self, problem_id: ProblemId, attachment: &Attachment) -> Result<()> {
        sqlx::query("INSERT INTO attachments (problem_id, name, blob_id, is_public) VALUES (?, ?, ?, ?)")
            .bind(problem_id)
            .bind(&attachment.name)
            .bind(attachment.blob_id)
            .bind(attachment.is_public)
            .execute(self.connection())
            .await?;
        Ok(())
    }

    pub async fn put_statement(&mut self, problem_id: ProblemId, page: &Page) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO statements (problem_id, language, title, html, editorial_html, parts)
                   VALUES (?, ?, ?, ?, ?, ?)";
        sqlx::query(sql)
            .bind(problem_id)
            .bind(&page.language)
            .bind(&page.title)
            .bind(&page.html)
            .bind(&page.editorial_html)
            .bind(sqlx::types::Json(&page.parts))
            .execute(self.connection())
            .await?;
        Ok(())
    }
}
