//! Groups of people, their teachers, and the entries that follow from belonging to one.

use serde::Deserialize;
use sqlx::FromRow;
use sqlx::types::Json;

use super::Db;
use super::Transaction;
use super::users::User;
use crate::foundation::error::Result;
use crate::foundation::ids::{ContestId, GroupId, UserId};
use crate::foundation::time::Moment;

#[derive(Clone, Deserialize, FromRow)]
pub struct Group {
    pub id: GroupId,
    pub name: String,
    pub is_archived: bool,
}

#[derive(FromRow)]
pub struct GroupSummary {
    #[sqlx(flatten)]
    pub group: Group,
    pub pupils: i64,
    /// Their logins.
    #[sqlx(json)]
    pub teachers: Vec<String>,
}

#[derive(FromRow)]
pub struct Member {
    #[sqlx(flatten)]
    pub user: User,
    pub is_teacher: bool,
    /// The account has no power over anyone, so nobody gains any by setting its password.
    pub is_ordinary: bool,
}

#[derive(FromRow)]
pub struct FormerPupil {
    #[sqlx(flatten)]
    pub user: User,
    pub left_at: Moment,
}

/// What one account has to do with as a teacher. It is empty for everybody else.
#[derive(Clone, Default)]
pub struct Teaching {
    pub groups: Vec<GroupId>,
    /// The rounds that are for this teacher's groups and nobody else.
    pub own_rounds: Vec<ContestId>,
    /// Those, and the private rounds that are shared with another teacher's group or with an archived one.
    pub rounds: Vec<ContestId>,
}

/// A round for at least one of a teacher's groups.
#[derive(FromRow)]
struct TaughtRound {
    id: ContestId,
    has_only_their_groups: bool,
    /// An admin has enrolled someone by name.
    has_guests: bool,
    is_private: bool,
}

impl Db {
    /// By name, with the archived ones last.
    pub async fn groups(&mut self) -> Result<Vec<GroupSummary>> {
        let sql = "SELECT g.*,
                          (SELECT count(*) FROM memberships WHERE group_id = g.id AND NOT is_teacher) AS pupils,
                          (SELECT json_group_array(login) FROM memberships JOIN users ON users.id = user_id
                           WHERE group_id = g.id AND is_teacher) AS teachers
                   FROM user_groups g ORDER BY is_archived, name";
        Ok(sqlx::query_as(sql).fetch_all(self.connection()).await?)
    }

    pub async fn group(&mut self, id: GroupId) -> Result<Option<Group>> {
        Ok(sqlx::query_as("SELECT * FROM user_groups WHERE id = ?").bind(id).fetch_optional(self.connection()).await?)
    }

    pub async fn group_named(&mut self, name: &str) -> Result<Option<Group>> {
        let sql = "SELECT * FROM user_groups WHERE name = ?";
        Ok(sqlx::query_as(sql).bind(name).fetch_optional(self.connection()).await?)
    }

    pub async fn has_groups(&mut self) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM user_groups WHERE NOT is_archived)";
        Ok(sqlx::query_scalar(sql).fetch_one(self.connection()).await?)
    }

    /// By login.
    pub async fn members(&mut self, group_id: GroupId) -> Result<Vec<Member>> {
        let sql = "SELECT u.*, is_teacher, role = 'contestant' AND NOT EXISTS (
                       SELECT 1 FROM memberships WHERE user_id = u.id AND is_teacher
                   ) AS is_ordinary
                   FROM memberships JOIN users u ON u.id = user_id WHERE group_id = ? ORDER BY login";
        Ok(sqlx::query_as(sql).bind(group_id).fetch_all(self.connection()).await?)
    }

    /// By login.
    pub async fn former_pupils(&mut self, group_id: GroupId) -> Result<Vec<FormerPupil>> {
        let sql =
            "SELECT u.*, left_at FROM departures JOIN users u ON u.id = user_id WHERE group_id = ? ORDER BY login";
        Ok(sqlx::query_as(sql).bind(group_id).fetch_all(self.connection()).await?)
    }

    /// The names of the groups whose gradebooks have this pupil.
    pub async fn groups_of_pupil(&mut self, user_id: UserId) -> Result<Vec<String>> {
        let sql = "SELECT name FROM user_groups WHERE id IN (
                       SELECT group_id FROM memberships WHERE user_id = ?1 AND NOT is_teacher
                       UNION SELECT group_id FROM departures WHERE user_id = ?1
                   ) ORDER BY name";
        Ok(sqlx::query_scalar(sql).bind(user_id).fetch_all(self.connection()).await?)
    }

    /// The groups of this term in which the account is a pupil.
    pub async fn classes_of(&mut self, user_id: UserId) -> Result<Vec<Group>> {
        let sql = "SELECT g.* FROM memberships JOIN user_groups g ON g.id = group_id
                   WHERE user_id = ? AND NOT is_teacher AND NOT is_archived ORDER BY name";
        Ok(sqlx::query_as(sql).bind(user_id).fetch_all(self.connection()).await?)
    }

    /// Those who are pupils in any of these groups.
    pub async fn pupils_in(&mut self, group_ids: &[GroupId]) -> Result<Vec<UserId>> {
        let sql = "SELECT DISTINCT user_id FROM json_each(?) JOIN memberships ON group_id = value WHERE NOT is_teacher";
        Ok(sqlx::query_scalar(sql).bind(Json(group_ids)).fetch_all(self.connection()).await?)
    }

    /// The same, without the archived groups. A teacher does not go on seeing the practice of last year's pupils.
    pub async fn current_pupils_in(&mut self, group_ids: &[GroupId]) -> Result<Vec<UserId>> {
        let sql = "SELECT DISTINCT user_id FROM json_each(?) JOIN user_groups g ON g.id = value
                   JOIN memberships ON group_id = g.id WHERE NOT is_teacher AND NOT is_archived";
        Ok(sqlx::query_scalar(sql).bind(Json(group_ids)).fetch_all(self.connection()).await?)
    }

    /// Those who are in the gradebook of any of these groups, also if they have left.
    pub async fn pupils_ever_in(&mut self, group_ids: &[GroupId]) -> Result<Vec<UserId>> {
        let sql = "SELECT user_id FROM json_each(?1) JOIN memberships ON group_id = value WHERE NOT is_teacher
                   UNION SELECT user_id FROM json_each(?1) JOIN departures ON group_id = value";
        Ok(sqlx::query_scalar(sql).bind(Json(group_ids)).fetch_all(self.connection()).await?)
    }

    /// Whether a pupil of any of these groups is enrolled in the contest. An archived group counts only if the contest
    /// was for it.
    pub async fn has_entrant_from(&mut self, contest_id: ContestId, group_ids: &[GroupId]) -> Result<bool> {
        let sql = "SELECT EXISTS (
                       SELECT 1 FROM json_each(?2) JOIN user_groups g ON g.id = value
                       CROSS JOIN memberships m ON m.group_id = g.id
                       CROSS JOIN entries e ON (e.contest_id, e.user_id) = (?1, m.user_id)
                       WHERE NOT is_teacher
                         AND (NOT is_archived OR g.id IN (SELECT group_id FROM contest_groups WHERE contest_id = ?1))
                   )";
        Ok(sqlx::query_scalar(sql).bind(contest_id).bind(Json(group_ids)).fetch_one(self.connection()).await?)
    }

    /// The pupils whose accounts the teacher of these groups looks after: the ordinary ones of this term.
    pub async fn managed_pupils(&mut self, group_ids: &[GroupId]) -> Result<Vec<UserId>> {
        let sql = "SELECT DISTINCT u.id FROM json_each(?) JOIN user_groups g ON g.id = value
                   JOIN memberships m ON m.group_id = g.id JOIN users u ON u.id = m.user_id
                   WHERE NOT is_archived AND role = 'contestant'
                       AND NOT EXISTS (SELECT 1 FROM memberships WHERE user_id = u.id AND is_teacher)";
        Ok(sqlx::query_scalar(sql).bind(Json(group_ids)).fetch_all(self.connection()).await?)
    }

    pub(super) async fn teaching(&mut self, user_id: UserId) -> Result<Teaching> {
        let sql = "SELECT group_id FROM memberships WHERE user_id = ? AND is_teacher";
        let groups: Vec<GroupId> = sqlx::query_scalar(sql).bind(user_id).fetch_all(self.connection()).await?;
        let rounds: Vec<TaughtRound> = sqlx::query_as(
            "WITH taught AS (SELECT value FROM json_each(?))
             SELECT c.id,
                    count(*) FILTER (WHERE group_id NOT IN taught OR is_archived) = 0 AS has_only_their_groups,
                    EXISTS (SELECT 1 FROM entries INDEXED BY entries_by_name WHERE contest_id = c.id AND NOT is_by_group)
                        AS has_guests,
                    round ->> '$.rules.is_private' IS 1 AS is_private
             FROM contests c JOIN contest_groups ON contest_id = c.id JOIN user_groups g ON g.id = group_id
             WHERE c.id IN (SELECT contest_id FROM contest_groups WHERE group_id IN taught) GROUP BY c.id",
        )
        .bind(Json(&groups))
        .fetch_all(self.connection())
        .await?;
        let mut teaching = Teaching { groups, ..Teaching::default() };
        for TaughtRound { id, has_only_their_groups, has_guests, is_private } in rounds {
            let is_theirs_alone = has_only_their_groups && (is_private || !has_guests);
            if is_theirs_alone {
                teaching.own_rounds.push(id);
            }
            if is_theirs_alone || is_private {
                teaching.rounds.push(id);
            }
        }
        Ok(teaching)
    }
}

impl Transaction {
    pub async fn add_group(&mut self, name: &str) -> Result<Group> {
        let sql = "INSERT INTO user_groups (name) VALUES (?) RETURNING *";
        Ok(sqlx::query_as(sql).bind(name).fetch_one(self.connection()).await?)
    }

    pub async fn save_group(&mut self, group: &Group) -> Result<()> {
        let sql = "UPDATE user_groups SET name = ?, is_archived = ? WHERE id = ?";
        sqlx::query(sql).bind(&group.name).bind(group.is_archived).bind(group.id).execute(self.connection()).await?;
        Ok(())
    }

    /// Returns how many were not members before. A teacher of the group stays its teacher.
    pub async fn add_pupils(&mut self, group_id: GroupId, user_ids: &[UserId], now: Moment) -> Result<u64> {
        let sql = "INSERT OR IGNORE INTO memberships (group_id, user_id, is_teacher)
                   SELECT ?, value, false FROM json_each(?) RETURNING user_id";
        let added: Vec<UserId> =
            sqlx::query_scalar(sql).bind(group_id).bind(Json(user_ids)).fetch_all(self.connection()).await?;
        // A latecomer may still be given time for old homework. A contest that is over keeps its standings.
        sqlx::query(
            "DELETE FROM departures WHERE group_id = ?2 AND user_id IN (SELECT value FROM json_each(?1));
             UPDATE entries SET has_left = false
             WHERE has_left AND user_id IN (SELECT value FROM json_each(?1))
               AND contest_id IN (SELECT contest_id FROM contest_groups WHERE group_id = ?2);
             INSERT OR IGNORE INTO entries (contest_id, user_id, is_by_group, joined_at)
             SELECT c.id, value, true, ?3 FROM contest_groups JOIN contests c ON c.id = contest_id JOIN json_each(?1)
             WHERE group_id = ?2 AND (closes_at > ?3 OR round ->> '$.rules.kind' = 'homework')",
        )
        .bind(Json(&added))
        .bind(group_id)
        .bind(now)
        .execute(self.connection())
        .await?;
        Ok(added.len() as u64)
    }

    pub async fn add_teacher(&mut self, group_id: GroupId, user_id: UserId) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO memberships (group_id, user_id, is_teacher) VALUES (?1, ?2, true);
                   DELETE FROM departures WHERE group_id = ?1 AND user_id = ?2";
        sqlx::query(sql).bind(group_id).bind(user_id).execute(self.connection()).await?;
        self.end_lapsed_entries(None, Some(user_id), None).await
    }

    /// Returns whether they were a member.
    pub async fn remove_member(&mut self, group_id: GroupId, user_id: UserId, now: Moment) -> Result<bool> {
        let sql = "INSERT OR REPLACE INTO departures (group_id, user_id, left_at)
                   SELECT ?1, ?2, ?3 FROM memberships WHERE group_id = ?1 AND user_id = ?2 AND NOT is_teacher;
                   DELETE FROM memberships WHERE group_id = ?1 AND user_id = ?2";
        let removed = sqlx::query(sql).bind(group_id).bind(user_id).bind(now).execute(self.connection()).await?;
        self.end_lapsed_entries(None, Some(user_id), Some(now)).await?;
        Ok(removed.rows_affected() > 0)
    }

    /// Enrols the pupils of the groups that are new to the contest, and unenrols those of the groups that have gone.
    pub async fn set_contest_groups(&mut self, contest_id: ContestId, group_ids: &[GroupId]) -> Result<()> {
        sqlx::query(
            "INSERT INTO entries (contest_id, user_id, is_by_group)
             SELECT ?1, user_id, true FROM json_each(?2) JOIN memberships ON group_id = value
             WHERE NOT is_teacher AND group_id NOT IN (SELECT group_id FROM contest_groups WHERE contest_id = ?1)
             ON CONFLICT DO UPDATE SET has_left = false WHERE has_left;
             DELETE FROM contest_groups WHERE contest_id = ?1;
             INSERT OR IGNORE INTO contest_groups (contest_id, group_id) SELECT ?1, value FROM json_each(?2)",
        )
        .bind(contest_id)
        .bind(Json(group_ids))
        .execute(self.connection())
        .await?;
        self.end_lapsed_entries(Some(contest_id), None, None).await
    }

    /// Looks at one contest's entries or at one person's. A strike stays, and so does whoever has played a contest.
    /// Someone who leaves a group at `left_at` stays in the standings of what is closed, begun or marked. So does a member
    /// of a team that has played, since only the entry says whose team it was.
    async fn end_lapsed_entries(
        &mut self,
        contest_id: Option<ContestId>,
        user_id: Option<UserId>,
        left_at: Option<Moment>,
    ) -> Result<()> {
        let lapsed: Vec<(ContestId, UserId, bool)> = sqlx::query_as(
            "SELECT contest_id, user_id, ?3 IS NOT NULL AND (
                        closes_at <= ?3 AND coalesce(joined_at, 0) < closes_at
                        OR EXISTS (SELECT 1 FROM attempts WHERE user_id = coalesce(team_id, e.user_id) AND contest_id = c.id)
                 OR EXISTS (SELECT 1 FROM assessments WHERE user_id = e.user_id AND contest_id = c.id)
                    ) OR EXISTS (SELECT 1 FROM attempts WHERE user_id = team_id AND contest_id = c.id)
             FROM entries e JOIN contests c ON c.id = contest_id
             WHERE (contest_id = ?1 OR user_id = ?2) AND is_by_group AND NOT is_struck AND NOT has_left
                 AND NOT EXISTS (SELECT 1 FROM users WHERE id = e.user_id AND team_in IS NOT NULL)
               AND NOT EXISTS (SELECT 1 FROM contest_groups JOIN memberships USING (group_id)
                               WHERE contest_id = c.id AND user_id = e.user_id AND NOT is_teacher)
               AND NOT EXISTS (SELECT 1 FROM window_starts WHERE user_id = coalesce(team_id, e.user_id) AND contest_id = c.id)
               AND (round ->> '$.rules.kind' IS 'homework'
                    OR NOT EXISTS (SELECT 1 FROM attempts WHERE user_id = coalesce(team_id, e.user_id) AND contest_id = c.id))",
        )
        .bind(contest_id)
        .bind(user_id)
        .bind(left_at)
        .fetch_all(self.connection())
        .await?;
        sqlx::query(
            "UPDATE entries SET has_left = true
             WHERE (contest_id, user_id) IN (SELECT value ->> 0, value ->> 1 FROM json_each(?1) WHERE value ->> 2);
             DELETE FROM entries
             WHERE (contest_id, user_id) IN (SELECT value ->> 0, value ->> 1 FROM json_each(?1) WHERE NOT value ->> 2)",
        )
        .bind(Json(lapsed))
        .execute(self.connection())
        .await?;
        self.drop_empty_teams().await
    }
}
