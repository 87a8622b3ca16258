//! Many submissions at a time. Each query reads a page of rows or a page of people's own, and no upload.

use sqlx::types::Json;
use sqlx::{FromRow, QueryBuilder, Sqlite};

use super::scores::Earned;
use super::users::User;
use super::{Db, PAGE};
use crate::foundation::error::Result;
use crate::foundation::ids::{AttemptId, ContestId, RevisionId, SubmissionId, TestId, UserId};
use crate::foundation::points::Points;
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
    objective: Option<f64>,
    pub diagnosis: Option<String>,
    pub received_at: Moment,
    pub is_struck: bool,
    pub is_copied: bool,
    /// What it is worth now. It is filled in for each reader.
    #[sqlx(skip)]
    pub points: Option<Points>,
}

/// One person's practice uploads to one test that earned alike.
#[derive(FromRow)]
pub struct Practised {
    pub user_id: UserId,
    pub test_id: TestId,
    #[sqlx(flatten)]
    pub earned: Earned,
    pub uploads: i64,
}

#[derive(FromRow)]
pub struct CommonMistake {
    pub slug: String,
    pub diagnosis: String,
    #[sqlx(json(nullable))]
    hint: Option<Hint>,
    pub people: i64,
}

impl Listed {
    /// A verdict that is withheld from the reader hides the objective too.
    pub fn objective(&self) -> Option<f64> {
        self.objective.filter(|_| self.verdict == Verdict::Accepted)
    }
}

impl CommonMistake {
    pub fn hint(&self) -> Hint {
        self.hint.clone().unwrap_or_else(|| Hint::named(&self.slug, &self.diagnosis))
    }
}

impl Filter {
    /// Names the narrowest index, since SQLite has no statistics to choose it by.
    fn index_hint(&self) -> &'static str {
        match self {
            Self { attempt_id: Some(_), .. } => "INDEXED BY submissions_by_attempt",
            Self { user_id: Some(_), .. } => "INDEXED BY submissions_by_user",
            Self { only_copied: true, .. } => "INDEXED BY submissions_copied",
            Self { diagnosis: Some(_), .. } => "INDEXED BY submissions_by_diagnosis",
            Self { contest_id: Some(_), verdict: Some(_), .. } => "INDEXED BY submissions_by_contest_and_verdict",
            Self { contest_id: Some(_), test_id: Some(_), .. } => "INDEXED BY submissions_by_contest_and_test",
            Self { contest_id: Some(_), .. } => "INDEXED BY submissions_by_contest",
            Self { test_id: Some(_), verdict: Some(_), .. } => "INDEXED BY submissions_by_test_and_verdict",
            Self { test_id: Some(_), .. } => "INDEXED BY submissions_by_test",
            Self { verdict: Some(_), .. } => "INDEXED BY submissions_by_verdict",
            _ => "",
        }
    }
}

impl Db {
    /// A page of submissions. The latest comes first.
    pub async fn submissions(&mut self, filter: &Filter) -> Result<Vec<Listed>> {
        let index = filter.index_hint();
        let mut query = QueryBuilder::<Sqlite>::new(format!(
            "SELECT s.id, s.public_id, u.login, u.name, p.slug, t.name AS test, s.revision_id, c.slug AS contest,
                    s.verdict, s.objective, s.diagnosis, s.received_at, s.is_struck,
                    s.copied_from IS NOT NULL AS is_copied
             FROM submissions s {index}
             CROSS JOIN tests t ON t.id = s.test_id
             CROSS JOIN problems p ON p.id = t.problem_id
             LEFT JOIN users u ON u.id = s.user_id
             LEFT JOIN contests c ON c.id = s.contest_id"
        ));
        query.push(" WHERE s.id < ").push_bind(filter.before.unwrap_or(SubmissionId(i64::MAX)));
        if let Some(user_id) = filter.user_id {
            query.push(" AND s.user_id = ").push_bind(user_id);
        }
        if let Some(attempt_id) = filter.attempt_id {
            query.push(" AND s.attempt_id = ").push_bind(attempt_id);
        }
        if let Some(contest_id) = filter.contest_id {
            query.push(" AND s.contest_id = ").push_bind(contest_id);
        }
        if let Some(test_id) = filter.test_id {
            query.push(" AND s.test_id = ").push_bind(test_id);
        }
        if let Some(verdict) = &filter.verdict {
            query.push(" AND s.verdict = ").push_bind(verdict);
        }
        if let Some(diagnosis) = &filter.diagnosis {
            query.push(" AND s.diagnosis = ").push_bind(diagnosis);
        }
        if filter.only_copied {
            query.push(" AND s.copied_from IS NOT NULL");
        }
        query.push(" ORDER BY s.id DESC LIMIT ").push_bind(PAGE);
        Ok(query.build_query_as().fetch_all(self.connection()).await?)
    }

    pub async fn practised(&mut self, user_ids: &[UserId]) -> Result<Vec<Practised>> {
        let progress = sqlx::query_as(
            "SELECT user_id, test_id, verdict, credit, objective, count(*) AS uploads
             FROM json_each(?) CROSS JOIN submissions INDEXED BY submissions_by_user ON user_id = value
             WHERE contest_id IS NULL AND verdict IN ('accepted', 'partial', 'wrong_answer')
             GROUP BY user_id, test_id, verdict, credit, objective",
        )
        .bind(Json(user_ids))
        .fetch_all(self.connection())
        .await?;
        Ok(progress)
    }

    /// A page of a contest's entrants, or else of all contestants, after the login `after`.
    pub async fn class(&mut self, contest_id: Option<ContestId>, after: &str) -> Result<Vec<User>> {
        let people = sqlx::query_as(
            "SELECT * FROM users
             WHERE login > ?1 AND iif(?2 IS NULL, role = 'contestant' AND NOT is_disabled,
                                      EXISTS (SELECT 1 FROM entries WHERE contest_id = ?2 AND user_id = users.id))
             ORDER BY login LIMIT ?3",
        )
        .bind(after)
        .bind(contest_id)
        .bind(PAGE)
        .fetch_all(self.connection())
        .await?;
        Ok(people)
    }

    pub async fn common_mistakes(&mut self) -> Result<Vec<CommonMistake>> {
        let sql = "SELECT p.slug, diagnosis, max(report -> '$.hint') AS hint, count(DISTINCT user_id) AS people
                   FROM (SELECT diagnosis, report, user_id, test_id FROM submissions INDEXED BY submissions_diagnosed
                         WHERE diagnosis IS NOT NULL AND user_id IS NOT NULL ORDER BY id DESC LIMIT ?)
                   JOIN users u ON u.id = user_id AND u.role = 'contestant'
                   JOIN tests t ON t.id = test_id JOIN problems p ON p.id = t.problem_id
                   GROUP BY p.slug, diagnosis ORDER BY people DESC, diagnosis LIMIT 6";
        Ok(sqlx::query_as(sql).bind(RECENT_DIAGNOSES).fetch_all(self.connection()).await?)
    }
}
