//! Problems and their statements.

use sqlx::FromRow;

use super::Db;
use crate::foundation::error::Result;
use crate::foundation::language::Language;
use crate::foundation::time::Moment;

#[derive(Clone, FromRow)]
pub struct Problem {
    pub id: i64,
    pub slug: String,
    pub origin: String,
    pub is_builtin: bool,
    pub title: String,
}

#[derive(FromRow)]
pub struct Attachment {
    pub name: String,
    pub blob_id: i64,
    pub is_public: bool,
}

/// What keeps contestants from practising a problem just now.
#[derive(Clone, Copy)]
pub struct Gate {
    /// Until its next contest starts.
    pub hidden_since: Option<Moment>,
    /// While a contest with it runs.
    pub closed_until: Option<Moment>,
    pub needs_account: bool,
}

/// What gives a problem's [`Gate`] at any moment.
#[derive(Clone, FromRow)]
pub struct GateRules {
    hidden_since: Option<Moment>,
    needs_account: bool,
    /// When each of its contests starts and closes.
    #[sqlx(json)]
    contests: Vec<(i64, i64)>,
}

impl GateRules {
    pub fn at(&self, now: Moment) -> Gate {
        let started = self.contests.iter().filter(|&&(start, _)| Moment(start) <= now);
        let last_close = started.map(|&(_, close)| Moment(close)).max();
        Gate {
            hidden_since: self.hidden_since.filter(|&since| last_close <= Some(since)),
            closed_until: last_close.filter(|&close| now < close),
            needs_account: self.needs_account,
        }
    }
}

#[derive(FromRow)]
pub struct Statement {
    pub language: String,
    pub title: String,
    pub html: String,
    pub editorial_html: Option<String>,
}

/// A problem's statements, the best for a reader of language `?1` first.
macro_rules! best_statement {
    ($columns:literal, $problem:literal) => {
        concat!(
            "SELECT ", $columns, " FROM statements WHERE problem_id = ", $problem,
            " ORDER BY language = ?1 DESC, substr(language, 1, 2) = substr(?1, 1, 2) DESC, language = 'en' DESC, language LIMIT 1"
        )
    };
}

macro_rules! problems {
    ($rest:literal) => {
        concat!(
            "SELECT *, coalesce((",
            best_statement!("title", "problems.id"),
            "), slug) AS title FROM problems ",
            $rest
        )
    };
}

impl Db {
    pub async fn problems(&mut self, language: Language) -> Result<Vec<Problem>> {
        Ok(sqlx::query_as(problems!("ORDER BY id")).bind(language.tag()).fetch_all(self.link()).await?)
    }

    pub async fn problem(&mut self, slug: &str, language: Language) -> Result<Option<Problem>> {
        Ok(sqlx::query_as(problems!("WHERE slug = ?2"))
            .bind(language.tag())
            .bind(slug)
            .fetch_optional(self.link())
            .await?)
    }

    pub async fn gate(&mut self, slug: &str) -> Result<Option<GateRules>> {
        let sql = "SELECT hidden_since, (SELECT NOT is_practice_open FROM settings) AS needs_account,
                       (SELECT json_group_array(json_array(starts_at, closes_at))
                        FROM contest_problems JOIN contests c ON c.id = contest_id WHERE problem_id = p.id) AS contests
                   FROM problems p WHERE slug = ?";
        Ok(sqlx::query_as(sql).bind(slug).fetch_optional(self.link()).await?)
    }

    pub async fn statement(&mut self, problem_id: i64, language: &str) -> Result<Statement> {
        Ok(sqlx::query_as(best_statement!("*", "?2")).bind(language).bind(problem_id).fetch_one(self.link()).await?)
    }

    pub async fn put_problem(&mut self, slug: &str, origin: &str, is_builtin: bool) -> Result<i64> {
        let sql = "INSERT INTO problems (slug, origin, is_builtin) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET origin = excluded.origin RETURNING id";
        Ok(sqlx::query_scalar(sql).bind(slug).bind(origin).bind(is_builtin).fetch_one(self.link()).await?)
    }

    pub async fn statement_languages(&mut self, problem_id: i64) -> Result<Vec<String>> {
        Ok(sqlx::query_scalar("SELECT language FROM statements WHERE problem_id = ? ORDER BY 1")
            .bind(problem_id)
            .fetch_all(self.link())
            .await?)
    }

    pub async fn set_hidden(&mut self, problem_id: i64, since: Option<Moment>) -> Result<()> {
        sqlx::query("UPDATE problems SET hidden_since = ? WHERE id = ?")
            .bind(since)
            .bind(problem_id)
            .execute(self.link())
            .await?;
        Ok(())
    }

    /// With their attachments, whose blobs it returns.
    pub async fn clear_statements(&mut self, problem_id: i64) -> Result<Vec<i64>> {
        let sql = "DELETE FROM statements WHERE problem_id = ?1; DELETE FROM attachments WHERE problem_id = ?1 RETURNING blob_id";
        Ok(sqlx::query_scalar(sql).bind(problem_id).fetch_all(self.link()).await?)
    }

    pub async fn add_attachment(&mut self, problem_id: i64, attachment: &Attachment) -> Result<()> {
        let query = sqlx::query("INSERT INTO attachments VALUES (?, ?, ?, ?)").bind(problem_id).bind(&attachment.name);
        query.bind(attachment.blob_id).bind(attachment.is_public).execute(self.link()).await?;
        Ok(())
    }

    pub async fn attachments(&mut self, problem_id: i64) -> Result<Vec<Attachment>> {
        Ok(sqlx::query_as("SELECT * FROM attachments WHERE problem_id = ?")
            .bind(problem_id)
            .fetch_all(self.link())
            .await?)
    }

    /// Returns whether anything changed.
    pub async fn put_statement(&mut self, problem_id: i64, statement: &Statement) -> Result<bool> {
        let sql = "INSERT INTO statements VALUES (?1, ?2, ?3, ?4, ?5)
                   ON CONFLICT DO UPDATE SET (title, html, editorial_html) = (?3, ?4, ?5)
                   WHERE (title, html, editorial_html) IS NOT (?3, ?4, ?5)";
        let query = sqlx::query(sql).bind(problem_id).bind(&statement.language).bind(&statement.title);
        Ok(query.bind(&statement.html).bind(&statement.editorial_html).execute(self.link()).await?.rows_affected() > 0)
    }
}
