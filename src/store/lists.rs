//! Many submissions at a time. Each query reads a page of rows or a page of people's own, and no upload.

use sqlx::types::Json;
use sqlx::{FromRow, QueryBuilder, Sqlite};

use super::users::User;
use super::{Db, PAGE};
use crate::foundation::error::Result;
use crate::foundation::ids::{AttemptId, ContestId, RevisionId, SubmissionId, TestId, UserId};
use crate::foundation::time::Moment;
use crate::grading::Verdict;
use crate::problem::Hint;

/// How many of the latest diagnosed uploads the summary of a class looks at.
const RECENT_DIAGNOSES: i64 = 2000;

#[derive(Default)]
pub struct Filter {
    pub user_id: Option<UserId>,
    pub attempt_id: Option<AttemptId>,
    pub contest_id: Option<ContestId>,
    pub test_id: Option<TestId>,
    pub verdict: Option<String>,
    pub diagnosis: Option<String>,
    pub only_copied: bool,
    pub before: Option<SubmissionId>,
}

#[derive(FromRow)]
pub struct Listed {
    pub id: SubmissionId,
    pub public_id: String,
    pub login: Option<String>,
    pub name: Option<String>,
    pub slug: String,
    pub test: String,
    pub revision_id: RevisionId,
    pub contest: Option<String>,
    pub verdict: Verdict,
    pub diagnosis: Option<String>,
    pub received_at: Moment,
    pub is_struck: bool,
    pub is_copied: bool,
}

/// One person's graded uploads to one test.
#[derive(Clone, Copy, FromRow)]
pub struct Progress {
    pub user_id: UserId,
    pub test_id: TestId,
    pub is_solved: bool,
    pub wrong: i64,
}

#[derive(FromRow)]
pub struct CommonMistake {
    pub slug: String,
    pub diagnosis: String,
    #[sqlx(json(nullable))]
    hint: Option<Hint>,
    pub people: i64,
}

impl CommonMistake {
    pub fn hint(&self) -> Hint {
        self.hint.clone().unwrap_or_else(|| Hint::named(&self.slug, &self.diagnosis))
    }
}

impl Db {
    /// A page, latest first.
    pub async fn submissions(&mut self, filter: &Filter) -> Result<Vec<Listed>> {
        // The narrowest index. SQLite has no statistics to choose it by.
        let index = match filter {
            Filter { attempt_id: Some(_), .. } => "INDEXED BY submissions_by_attempt",
            Filter { user_id: Some(_), .. } => "INDEXED BY submissions_by_user",
            Filter { only_copied: true, .. } => "INDEXED BY submissions_copied",
            Filter { diagnosis: Some(_), .. } => "INDEXED BY submissions_by_diagnosis",
            Filter { contest_id: Some(_), verdict: Some(_), .. } => "INDEXED BY submissions_by_contest_and_verdict",
            Filter { contest_id: Some(_), test_id: Some(_), .. } => "INDEXED BY submissions_by_contest_and_test",
            Filter { contest_id: Some(_), .. } => "INDEXED BY submissions_by_contest",
            Filter { test_id: Some(_), verdict: Some(_), .. } => "INDEXED BY submissions_by_test_and_verdict",
            Filter { test_id: Some(_), .. } => "INDEXED BY submissions_by_test",
            Filter { verdict: Some(_), .. } => "INDEXED BY submissions_by_verdict",
            _ => "",
        };
        let mut query = QueryBuilder::<Sqlite>::new(format!(
            "SELECT s.id, s.public_id, u.login, u.name, p.slug, t.name AS test, s.revision_id, c.slug AS contest,
                    s.verdict, s.diagnosis, s.received_at, s.is_struck, s.copied_from IS NOT NULL AS is_copied
             FROM submissions s {index} CROSS JOIN tests t ON t.id = s.test_id CROSS JOIN problems p ON p.id = t.problem_id
             LEFT JOIN users u ON u.id = s.user_id LEFT JOIN contests c ON c.id = s.contest_id WHERE s.id < "
        ));
        query.push_bind(filter.before.unwrap_or(SubmissionId(i64::MAX)));
        let ids = [
            ("user_id", filter.user_id.map(|id| id.0)),
            ("attempt_id", filter.attempt_id.map(|id| id.0)),
            ("contest_id", filter.contest_id.map(|id| id.0)),
            ("test_id", filter.test_id.map(|id| id.0)),
        ];
        for (column, id) in ids.into_iter().filter(|(_, id)| id.is_some()) {
            query.push(format!(" AND s.{column} = ")).push_bind(id);
        }
        for (column, word) in [("verdict", &filter.verdict), ("diagnosis", &filter.diagnosis)]
            .into_iter()
            .filter(|(_, word)| word.is_some())
        {
            query.push(format!(" AND s.{column} = ")).push_bind(word);
        }
        if filter.only_copied {
            query.push(" AND s.copied_from IS NOT NULL");
        }
        Ok(query.push(" ORDER BY s.id DESC LIMIT ").push_bind(PAGE).build_query_as().fetch_all(self.link()).await?)
    }

    pub async fn practice_progress(&mut self, user_ids: &[UserId]) -> Result<Vec<Progress>> {
        let sql =
            "SELECT user_id, test_id, max(verdict = 'accepted') AS is_solved, sum(verdict = 'wrong_answer') AS wrong
                   FROM json_each(?) CROSS JOIN submissions INDEXED BY submissions_by_user ON user_id = value
                   WHERE contest_id IS NULL AND verdict IN ('accepted', 'wrong_answer') GROUP BY user_id, test_id";
        Ok(sqlx::query_as(sql).bind(Json(user_ids)).fetch_all(self.link()).await?)
    }

    /// A page of a contest's entrants, or else of all contestants, after the login `after`.
    pub async fn class(&mut self, contest_id: Option<ContestId>, after: &str) -> Result<Vec<User>> {
        let sql = "SELECT * FROM users WHERE login > ?1 AND iif(?2 IS NULL, role = 'contestant' AND NOT is_disabled,
                       EXISTS (SELECT 1 FROM entries WHERE contest_id = ?2 AND user_id = users.id))
                   ORDER BY login LIMIT ?3";
        Ok(sqlx::query_as(sql).bind(after).bind(contest_id).bind(PAGE).fetch_all(self.link()).await?)
    }

    pub async fn common_mistakes(&mut self) -> Result<Vec<CommonMistake>> {
        let sql = "SELECT p.slug, diagnosis, max(report -> '$.hint') AS hint, count(DISTINCT user_id) AS people
                   FROM (SELECT diagnosis, report, user_id, test_id FROM submissions INDEXED BY submissions_diagnosed
                         WHERE diagnosis IS NOT NULL AND user_id IS NOT NULL ORDER BY id DESC LIMIT ?)
                   JOIN users u ON u.id = user_id AND u.role = 'contestant'
                   JOIN tests t ON t.id = test_id JOIN problems p ON p.id = t.problem_id
                   GROUP BY p.slug, diagnosis ORDER BY people DESC, diagnosis LIMIT 6";
        Ok(sqlx::query_as(sql).bind(RECENT_DIAGNOSES).fetch_all(self.link()).await?)
    }
}
