//! Many submissions at a time. Each query reads a page of rows or a page of people's own, and no upload.

use serde::Serialize;
use sqlx::types::Json;
use sqlx::{FromRow, QueryBuilder, Sqlite};

use super::groups::Teaching;
use super::scores::Earned;
use super::users::User;
use super::{Db, PAGE};
use crate::foundation::error::Result;
use crate::foundation::ids::{AttemptId, ContestId, GroupId, RevisionId, SubmissionId, TestId, UserId};
use crate::foundation::points::Points;
use crate::foundation::time::Moment;
use crate::grading::Verdict;
use crate::problem::Hint;

/// How many of the latest diagnosed uploads the summary of a class looks at.
const RECENT_DIAGNOSES: i64 = 2000;

#[derive(Clone, Default)]
pub struct Filter {
    pub user_id: Option<UserId>,
    /// Any of these people.
    pub user_ids: Option<Vec<UserId>>,
    pub teachers_view: Option<TeachersView>,
    pub attempt_id: Option<AttemptId>,
    pub contest_id: Option<ContestId>,
    pub test_id: Option<TestId>,
    pub verdict: Option<String>,
    pub diagnosis: Option<String>,
    pub only_copied: bool,
    pub before: Option<SubmissionId>,
}

/// The uploads that a teacher may see.
#[derive(Clone)]
pub struct TeachersView {
    pub pupils: Vec<UserId>,
    pub current_pupils: Vec<UserId>,
    pub teaching: Teaching,
}

/// Whose rows a grid has.
pub enum People {
    Contestants,
    /// Those whose login or name has this text in it.
    Entrants(ContestId, String),
    Pupils(GroupId),
}

#[derive(FromRow)]
pub struct Listed {
    pub id: SubmissionId,
    pub public_id: String,
    pub login: Option<String>,
    pub name: Option<String>,
    /// The login of the member who sent a team's upload.
    pub sender: Option<String>,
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
pub struct RecentUpload {
    pub public_id: String,
    pub user_id: UserId,
    pub contest_id: Option<ContestId>,
    pub test_id: TestId,
    pub slug: String,
    pub test: String,
    pub verdict: Verdict,
    pub diagnosis: Option<String>,
    pub received_at: Moment,
}

#[derive(FromRow)]
pub struct CommonMistake {
    pub slug: String,
    pub diagnosis: String,
    #[sqlx(json(nullable))]
    hint: Option<Hint>,
    pub people: i64,
}

impl TeachersView {
    /// For a query in which the submissions are `s`.
    pub(super) fn narrow(&self, query: &mut QueryBuilder<Sqlite>) {
        push_among(query, " AND (s.contest_id", &self.teaching.own_rounds);
        push_among(query, " OR s.user_id", &self.pupils);
        push_among(query, " AND s.contest_id", &self.teaching.rounds);
        push_among(query, " OR s.contest_id IS NULL AND s.user_id", &self.current_pupils);
        query.push(")");
    }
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
    pub fn of_people(user_ids: Vec<UserId>) -> Self {
        match user_ids[..] {
            [only] => Self { user_id: Some(only), ..Self::default() },
            _ => Self { user_ids: Some(user_ids), ..Self::default() },
        }
    }

    /// Names the narrowest index, since SQLite has no statistics to choose it by.
    fn index_hint(&self) -> &'static str {
        match self {
            Self { attempt_id: Some(_), .. } => "INDEXED BY submissions_by_attempt",
            Self { user_id: Some(_), .. } => "INDEXED BY submissions_by_user",
            Self { user_ids: Some(few), .. } if few.len() < PAGE as usize => "INDEXED BY submissions_by_user",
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
                    s.verdict, s.objective, s.diagnosis, s.received_at, (SELECT is_struck FROM answers WHERE id = s.id) AS is_struck,
                    s.copied_from IS NOT NULL AS is_copied, (SELECT login FROM users WHERE id = s.sender_id) AS sender
             FROM submissions s {index}
             CROSS JOIN tests t ON t.id = s.test_id
             CROSS JOIN problems p ON p.id = t.problem_id
             LEFT JOIN users u ON u.id = s.user_id
             LEFT JOIN contests c ON c.id = s.contest_id "
        ));
        query.push(" WHERE s.id < ").push_bind(filter.before.unwrap_or(SubmissionId(i64::MAX)));
        if let Some(user_id) = filter.user_id {
            query.push(" AND s.user_id = ").push_bind(user_id);
        }
        if let Some(user_ids) = &filter.user_ids {
            push_among(&mut query, " AND s.user_id", user_ids);
        }
        if let Some(teachers_view) = &filter.teachers_view {
            teachers_view.narrow(&mut query);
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

    /// Joined answers count once, as the first of them that is not right, or else as the first.
    pub async fn practised(&mut self, user_ids: &[UserId]) -> Result<Vec<Practised>> {
        let progress = sqlx::query_as(
            "SELECT user_id, test_id, verdict, credit, objective, count(*) AS uploads
             FROM json_each(?) CROSS JOIN submissions s INDEXED BY submissions_by_user ON user_id = value
             WHERE contest_id IS NULL AND verdict IN ('accepted', 'partial', 'wrong_answer') AND (hand_in_id IS NULL
                 OR s.id = (SELECT id FROM submissions WHERE hand_in_id = s.hand_in_id ORDER BY verdict = 'accepted', id))
             GROUP BY user_id, test_id, verdict, credit, objective",
        )
        .bind(Json(user_ids))
        .fetch_all(self.connection())
        .await?;
        Ok(progress)
    }

    /// In practice or in any round. Joined answers count only if all were right.
    pub async fn tests_solved_by(&mut self, user_ids: &[UserId]) -> Result<Vec<TestId>> {
        let sql = "SELECT DISTINCT test_id FROM json_each(?) CROSS JOIN submissions s INDEXED BY submissions_by_user ON user_id = value
                   WHERE verdict = 'accepted' AND NOT is_struck
                       AND NOT EXISTS (SELECT 1 FROM submissions WHERE hand_in_id = s.hand_in_id AND verdict != 'accepted')";
        Ok(sqlx::query_scalar(sql).bind(Json(user_ids)).fetch_all(self.connection()).await?)
    }

    /// A page of people, after the login `after`.
    pub async fn class(&mut self, people: People, after: &str) -> Result<Vec<User>> {
        let mut query = QueryBuilder::<Sqlite>::new("SELECT * FROM users WHERE login > ");
        query.push_bind(after);
        match people {
            People::Contestants => query.push(
                " AND role = 'contestant' AND NOT is_disabled
                  AND NOT EXISTS (SELECT 1 FROM memberships WHERE user_id = users.id AND is_teacher)",
            ),
            People::Entrants(id, sought) => query
.push(" AND id IN (SELECT coalesce(team_id, user_id) FROM entries JOIN users ON id = user_id WHERE contest_id = ")
.push_bind(id)
.push(" AND instr(lower(login || ' ' || name), lower(")
.push_bind(sought)
.push(")))"),
People::Pupils(id) => query
                .push(" AND id IN (SELECT user_id FROM memberships WHERE NOT is_teacher AND group_id = ")
                .push_bind(id)
                .push(")"),
        };
        query.push(" ORDER BY login LIMIT ").push_bind(PAGE);
        Ok(query.build_query_as().fetch_all(self.connection()).await?)
    }

    /// Sorted by sender, and then in the order in which they were sent. Joined answers count as in [`Self::practised`],
    /// and always under the same one of their tests. A team's count for each member.
    pub async fn uploads_since(&mut self, user_ids: &[UserId], since: Moment) -> Result<Vec<RecentUpload>> {
        let sql = "WITH owners AS (
                       SELECT value AS person, value AS owner FROM json_each(?1)
                       UNION ALL SELECT value, team_id FROM json_each(?1) CROSS JOIN entries ON user_id = value
                           WHERE team_id IS NOT NULL)
                   SELECT public_id, person AS user_id, contest_id, p.slug, t.name AS test, verdict, diagnosis, received_at,
                       coalesce((SELECT min(test_id) FROM submissions WHERE hand_in_id = s.hand_in_id), test_id) AS test_id
                   FROM owners CROSS JOIN submissions s INDEXED BY submissions_by_user ON s.user_id = owner
                   CROSS JOIN tests t ON t.id = s.test_id CROSS JOIN problems p ON p.id = t.problem_id
                   WHERE received_at >= ?2 AND (hand_in_id IS NULL
                       OR s.id = (SELECT id FROM submissions WHERE hand_in_id = s.hand_in_id ORDER BY verdict = 'accepted', id))
                   ORDER BY person, s.id";
        Ok(sqlx::query_as(sql).bind(Json(user_ids)).bind(since).fetch_all(self.connection()).await?)
    }

    /// The ids of the mistakes that have lately been found in the uploads of these people, or else of anyone.
    pub async fn diagnoses(&mut self, user_ids: Option<&[UserId]>) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT diagnosis FROM (
                       SELECT diagnosis FROM submissions INDEXED BY submissions_diagnosed
                       WHERE diagnosis IS NOT NULL AND user_id IS NOT NULL
                           AND (?1 IS NULL OR user_id IN (SELECT value FROM json_each(?1)))
                       ORDER BY id DESC LIMIT ?2
                   ) ORDER BY 1";
        Ok(sqlx::query_scalar(sql).bind(user_ids.map(Json)).bind(RECENT_DIAGNOSES).fetch_all(self.connection()).await?)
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

fn push_among(query: &mut QueryBuilder<Sqlite>, column: &'static str, ids: &[impl Serialize + Sync]) {
    query.push(column).push(" IN (SELECT value FROM json_each(").push_bind(Json(ids)).push("))");
}
