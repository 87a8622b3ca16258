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
#[derive(Clone, Copy, FromRow)]
pub struct Gate {
    /// Until a contest with it starts.
    pub is_hidden: bool,
    /// While a contest with it runs.
    pub closed_until: Option<Moment>,
    pub needs_account: bool,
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

    pub async fn gate(&mut self, slug: &str, now: Moment) -> Result<Option<Gate>> {
        let sql = "SELECT p.is_hidden AND count(c.id) = 0 AS is_hidden, max(iif(c.closes_at > ?2, c.closes_at, NULL)) AS closed_until,
                          (SELECT NOT is_practice_open FROM settings) AS needs_account
                   FROM problems p LEFT JOIN contest_problems ON problem_id = p.id
                   LEFT JOIN contests c ON c.id = contest_id AND c.starts_at <= ?2
                   WHERE p.slug = ?1 GROUP BY p.slug";
        Ok(sqlx::query_as(sql).bind(slug).bind(now).fetch_optional(self.link()).await?)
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

    pub async fn set_hidden(&mut self, problem_id: i64, is_hidden: bool) -> Result<()> {
        sqlx::query("UPDATE problems SET is_hidden = ? WHERE id = ?")
            .bind(is_hidden)
            .bind(problem_id)
            .execute(self.link())
            .await?;
        Ok(())
    }

    /// With their attachments.
    pub async fn clear_statements(&mut self, problem_id: i64) -> Result<()> {
        for sql in ["DELETE FROM statements WHERE problem_id = ?", "DELETE FROM attachments WHERE problem_id = ?"] {
            sqlx::query(sql).bind(problem_id).execute(self.link()).await?;
        }
        Ok(())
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
