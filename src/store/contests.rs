//! Contests, and who is in them.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use sqlx::FromRow;
use sqlx::types::Json;

use super::Db;
use super::Transaction;
use super::groups::Group;
use super::tests::Test;
use crate::contest::{ContestFile, Round};
use crate::foundation::error::Result;
use crate::foundation::ids::{ContestId, GroupId, UserId};
use crate::foundation::points::Points;
use crate::foundation::time::Moment;
use crate::scoring::Scheme;

#[derive(Clone, FromRow)]
pub struct Contest {
    pub id: ContestId,
    pub slug: String,
    #[sqlx(json)]
    pub round: Round,
    /// Triggers raise it on every change to the standings, other than a new attempt or upload.
    pub standings_version: i64,
    /// Their pupils are enrolled in it.
    #[sqlx(json)]
    pub groups: Vec<Group>,
    /// In Markdown, as it was written.
    pub description: String,
    pub description_html: String,
}

#[derive(Clone, Copy, FromRow)]
pub struct Entry {
    pub contest_id: ContestId,
    /// Whose entry it is.
    pub account_id: UserId,
    /// The entrant, whose attempts, clock and standing these are: the account's team, if it is in one.
    pub user_id: UserId,
    pub is_struck: bool,
    pub is_unofficial: bool,
    /// When the last window closes, if the round has windows.
    pub windows_close_at: Option<Moment>,
    is_end_missed: bool,
    pub joined_at: Option<Moment>,
}

impl Entry {
    pub fn team_id(&self) -> Option<UserId> {
        Some(self.user_id).filter(|&id| id != self.account_id)
    }

    pub fn has_open_windows(&self, now: Moment) -> bool {
        self.windows_close_at.is_some_and(|close| now < close || self.is_end_missed)
    }
}

#[derive(FromRow)]
pub struct Entrant {
    pub user_id: UserId,
    pub login: String,
    pub name: String,
    pub is_unofficial: bool,
    pub joined_at: Option<Moment>,
    /// The names of the groups in which they are a pupil.
    #[sqlx(json)]
    pub groups: Vec<String>,
    /// Its name, for a team and for each of its members.
    pub team: Option<String>,
    team_id: Option<UserId>,
    #[sqlx(skip)]
    members: Vec<Entrant>,
}

impl Entrant {
    /// A team's members, or else the entrant alone.
    pub fn people(&self) -> &[Self] {
        if self.team.is_some() && self.team_id.is_none() { &self.members } else { std::slice::from_ref(self) }
    }
}

impl Contest {
    /// Fills the form for it.
    pub fn file(&self) -> ContestFile {
        let rules = ContestFile::of(&self.slug, &self.round.rules);
        ContestFile { groups: self.group_names(), description: self.description.clone(), ..rules }
    }

    /// With commas.
    pub fn group_names(&self) -> String {
        self.groups.iter().map(|group| group.name.as_str()).collect::<Vec<_>>().join(", ")
    }

    /// Whether all of its groups have ended their term.
    pub fn is_archived(&self) -> bool {
        !self.groups.is_empty() && self.groups.iter().all(|group| group.is_archived)
    }
}

/// Somebody who has a contest's fixed inputs in another round already.
#[derive(FromRow)]
pub struct TwinEntry {
    pub login: String,
    pub problem: String,
    pub until: Moment,
}

/// What a round has fixed of one problem.
#[derive(Clone, Default)]
pub struct ProblemInRound {
    pub tests: Arc<[Test]>,
    pub total: Points,
}

impl ProblemInRound {
    pub fn new(tests: &[Test]) -> Self {
        Self { tests: tests.into(), total: Scheme::new(tests).total() }
    }
}

impl Db {
    /// The contestants who have never been in the contest.
    pub async fn contestants_outside(&mut self, contest_id: ContestId) -> Result<Vec<UserId>> {
        let sql = "SELECT id FROM users WHERE role = 'contestant' AND NOT is_disabled
                       AND NOT EXISTS (SELECT 1 FROM memberships WHERE user_id = users.id AND is_teacher)
                       AND NOT EXISTS (SELECT 1 FROM entries WHERE contest_id = ? AND user_id = users.id)";
        Ok(sqlx::query_scalar(sql).bind(contest_id).fetch_all(self.connection()).await?)
    }

    /// One among those of the accounts that are not in the contest yet, if both rounds are unfinished.
    pub async fn twin_entry(
        &mut self,
        contest_id: ContestId,
        user_ids: &[UserId],
        now: Moment,
    ) -> Result<Option<TwinEntry>> {
        let sql = "SELECT login, p.slug AS problem, other.closes_at AS until
                   FROM contests own CROSS JOIN problems p ON p.id IN (
                       SELECT problem_id FROM contest_tests ct JOIN tests t ON t.id = ct.test_id
                       JOIN revisions r ON r.id = ct.revision_id
                       WHERE ct.contest_id = ?1 AND r.recipe IS NULL AND ct.points > 0 AND NOT ct.is_sample)
                   CROSS JOIN contest_problems cp ON cp.problem_id = p.id AND cp.contest_id != ?1
                   CROSS JOIN contests other ON other.id = cp.contest_id AND other.closes_at > ?3
                   CROSS JOIN entries e ON e.contest_id = other.id AND NOT e.has_left
                   CROSS JOIN users u ON u.id = e.user_id
                   WHERE own.id = ?1 AND own.closes_at > ?3 AND u.id IN (SELECT value FROM json_each(?2))
                       AND NOT EXISTS (SELECT 1 FROM entries WHERE contest_id = ?1 AND user_id = u.id AND NOT has_left)
                   LIMIT 1";
        let query = sqlx::query_as(sql).bind(contest_id).bind(Json(user_ids)).bind(now);
        Ok(query.fetch_optional(self.connection()).await?)
    }

    /// The latest comes first.
    pub async fn contests(&mut self) -> Result<Vec<Contest>> {
        Ok(sqlx::query_as("SELECT * FROM contests_with_groups ORDER BY starts_at DESC")
            .fetch_all(self.connection())
            .await?)
    }

    /// By slug.
    pub(super) async fn round_titles(&mut self) -> Result<HashMap<String, String>> {
        let sql = "SELECT slug, round ->> '$.rules.title' FROM contests";
        Ok(sqlx::query_as(sql).fetch_all(self.connection()).await?.into_iter().collect())
    }

    /// The public contests and these private ones. The latest comes first.
    pub async fn contests_with(&mut self, private: &[ContestId]) -> Result<Vec<Contest>> {
        let sql = "SELECT * FROM contests_with_groups WHERE round ->> '$.rules.is_private' IS NOT 1
                   OR id IN (SELECT value FROM json_each(?))
             ORDER BY starts_at DESC";
        Ok(sqlx::query_as(sql).bind(Json(private)).fetch_all(self.connection()).await?)
    }

    /// The earliest comes first.
    pub async fn contests_for(&mut self, group_id: GroupId) -> Result<Vec<Contest>> {
        let sql = "SELECT * FROM contests_with_groups
                   WHERE id IN (SELECT contest_id FROM contest_groups WHERE group_id = ?) ORDER BY starts_at, id";
        Ok(sqlx::query_as(sql).bind(group_id).fetch_all(self.connection()).await?)
    }

    pub async fn contest(&mut self, slug: &str) -> Result<Option<Contest>> {
        Ok(sqlx::query_as("SELECT * FROM contests_with_groups WHERE slug = ?")
            .bind(slug)
            .fetch_optional(self.connection())
            .await?)
    }

    pub async fn contest_by_id(&mut self, id: ContestId) -> Result<Contest> {
        Ok(sqlx::query_as("SELECT * FROM contests_with_groups WHERE id = ?")
            .bind(id)
            .fetch_one(self.connection())
            .await?)
    }

    /// The earliest last deadline that no server has seen pass.
    pub(super) async fn next_end(&mut self) -> Result<Option<Moment>> {
        let sql = "SELECT min(closes_at) FROM contests WHERE awaits_end";
        Ok(sqlx::query_scalar(sql).fetch_one(self.connection()).await?)
    }

    pub async fn entry(&mut self, contest_id: ContestId, user_id: UserId) -> Result<Option<Entry>> {
        let entry = sqlx::query_as("SELECT * FROM entry_states WHERE contest_id = ? AND account_id = ?")
            .bind(contest_id)
            .bind(user_id)
            .fetch_optional(self.connection())
            .await?;
        Ok(entry)
    }

    pub(super) async fn entries_of(&mut self, user_id: UserId) -> Result<Vec<Entry>> {
        Ok(sqlx::query_as("SELECT * FROM entry_states WHERE account_id = ? AND NOT has_left")
            .bind(user_id)
            .fetch_all(self.connection())
            .await?)
    }

    pub async fn entries_among(&mut self, contest_id: ContestId, user_ids: &[UserId]) -> Result<Vec<Entry>> {
        let entries = sqlx::query_as(
            "SELECT * FROM entry_states WHERE contest_id = ? AND account_id IN (SELECT value FROM json_each(?))",
        )
        .bind(contest_id)
        .bind(Json(user_ids))
        .fetch_all(self.connection())
        .await?;
        Ok(entries)
    }

    /// Those who are not struck, by login. A team is in the groups of its members.
    pub async fn entrants(&mut self, contest_id: ContestId) -> Result<Vec<Entrant>> {
        let sql = "SELECT user_id, login, name, is_unofficial, joined_at, team_id,
                       coalesce(team_name, (SELECT team_name FROM users WHERE id = team_id)) AS team, (
                       SELECT json_group_array(g.name ORDER BY g.name)
                       FROM memberships m JOIN user_groups g ON g.id = group_id
                       WHERE m.user_id = e.user_id AND NOT is_teacher
                           AND (NOT is_archived OR g.id IN (SELECT group_id FROM contest_groups WHERE contest_id = ?1))
                   ) AS 'groups'
                   FROM entries e JOIN users ON id = user_id
                   WHERE contest_id = ?1 AND NOT is_struck ORDER BY login";
        let mut entrants: Vec<Entrant> = sqlx::query_as(sql).bind(contest_id).fetch_all(self.connection()).await?;
        let mut teams = HashMap::<_, Vec<_>>::new();
        for member in entrants.extract_if(.., |entrant| entrant.team_id.is_some()) {
            teams.entry(member.team_id).or_default().push(member);
        }
        for team in entrants.iter_mut().filter(|entrant| entrant.team.is_some()) {
            team.members = teams.remove(&Some(team.user_id)).unwrap_or_default();
            let groups: BTreeSet<_> = team.members.iter().flat_map(|member| member.groups.clone()).collect();
            team.groups = groups.into_iter().collect();
        }
        Ok(entrants)
    }
}

impl Transaction {
    pub async fn describe_contest(&mut self, id: ContestId, markdown: &str, html: &str) -> Result<()> {
        let sql = "UPDATE contests SET description = ?, description_html = ? WHERE id = ?";
        sqlx::query(sql).bind(markdown).bind(html).bind(id).execute(self.connection()).await?;
        Ok(())
    }

    /// Creates the contest, or replaces the round of the one with this slug.
    pub async fn put_contest(&mut self, slug: &str, round: &Round, now: Moment) -> Result<ContestId> {
        let id: ContestId = sqlx::query_scalar(
            "INSERT INTO contests (id, slug, round, starts_at, closes_at, awaits_end)
             VALUES ((SELECT id FROM contests WHERE slug = ?1), ?1, ?2, ?3, ?4, ?4 > ?5)
             ON CONFLICT DO UPDATE SET (round, starts_at, closes_at) = (?2, ?3, ?4),
                                       awaits_end = ?4 > ?5 OR awaits_end AND closes_at <= ?5
             RETURNING id",
        )
        .bind(slug)
        .bind(Json(round))
        .bind(round.rules.start)
        .bind(round.closes_at())
        .bind(now)
        .fetch_one(self.connection())
        .await?;
        self.set_contest_problems(id, &round.rules.problems).await?;
        Ok(id)
    }

    pub async fn note_ends(&mut self, now: Moment) -> Result<()> {
        let sql = "UPDATE contests SET awaits_end = false WHERE awaits_end AND closes_at <= ?";
        sqlx::query(sql).bind(now).execute(self.connection()).await?;
        Ok(())
    }

    /// For a server that starts. The other rounds await their end from now on, also those that an older release stored.
    pub async fn note_missed_ends(&mut self, now: Moment) -> Result<()> {
        let sql = "UPDATE contests SET awaits_end = false, round = json_set(round, '$.is_end_missed', json('true'))
                   WHERE awaits_end AND closes_at <= ?1;
                   UPDATE contests SET awaits_end = true WHERE NOT awaits_end AND closes_at > ?1";
        sqlx::query(sql).bind(now).execute(self.connection()).await?;
        Ok(())
    }

    /// Gives up waiting for the end of a round whose last deadline has passed.
    pub async fn close_contest(&mut self, contest_id: ContestId) -> Result<()> {
        let sql = "UPDATE contests SET awaits_end = false, round = json_remove(round, '$.is_end_missed') WHERE id = ?";
        sqlx::query(sql).bind(contest_id).execute(self.connection()).await?;
        Ok(())
    }

    async fn set_contest_problems(&mut self, contest_id: ContestId, slugs: &[String]) -> Result<()> {
        sqlx::query(
            "DELETE FROM contest_problems WHERE contest_id = ?1
                 AND problem_id NOT IN (SELECT problems.id FROM json_each(?2) JOIN problems ON slug = value);
             INSERT OR IGNORE INTO contest_problems (problem_id, contest_id)
                 SELECT problems.id, ?1 FROM json_each(?2) JOIN problems ON slug = value",
        )
        .bind(contest_id)
        .bind(Json(slugs))
        .execute(self.connection())
        .await?;
        Ok(())
    }

    /// Copies the problems' current tests into every contest that has not started, and into `also`.
    pub async fn copy_tests_to_contests(&mut self, now: Moment, also: Option<ContestId>) -> Result<()> {
        // The clock may have stepped back, so a contest with an attempt counts as started.
        let contest_ids: Vec<ContestId> = sqlx::query_scalar(
            "SELECT id FROM contests c
             WHERE id = ?2 OR starts_at > ?1 AND NOT EXISTS (SELECT 1 FROM attempts WHERE contest_id = c.id)",
        )
        .bind(now)
        .bind(also)
        .fetch_all(self.connection())
        .await?;
        for contest_id in contest_ids {
            sqlx::query(
                "DELETE FROM fixed_tests WHERE contest_id = ?1; DELETE FROM repairs WHERE contest_id = ?1
                         AND user_id IS NULL",
            )
            .bind(contest_id)
            .execute(self.connection())
            .await?;
            self.copy_missing_tests(contest_id, now).await?;
        }
        let sql = "SELECT id FROM contests WHERE closes_at > ? AND round -> '$.rules.opens' IS NOT NULL";
        for contest_id in sqlx::query_scalar(sql).bind(now).fetch_all(self.connection()).await? {
            self.renew_unopened_tests(contest_id, now).await?;
        }
        Ok(())
    }

    /// In a contest that has started, each problem follows its changes until it opens.
    pub async fn renew_unopened_tests(&mut self, contest_id: ContestId, now: Moment) -> Result<()> {
        let sql = "DELETE FROM fixed_tests WHERE contest_id = ?1 AND (SELECT problem_id FROM tests WHERE id = test_id) NOT IN (
                       SELECT problem_id FROM sittings WHERE contest = ?1 AND starts_at <= ?2
                       UNION SELECT problem_id FROM fixed_tests f JOIN tests t ON t.id = f.test_id WHERE f.contest_id = ?1
                           AND EXISTS (SELECT 1 FROM attempts WHERE contest_id = ?1 AND test_id = f.test_id))";
        sqlx::query(sql).bind(contest_id).bind(now).execute(self.connection()).await?;
        self.copy_missing_tests(contest_id, now).await
    }

    /// Copies the current tests of those problems of which the contest has none.
    async fn copy_missing_tests(&mut self, contest_id: ContestId, now: Moment) -> Result<()> {
        // A contest that is over before it gets its tests was mistyped, and must make nothing public.
        sqlx::query(
            "UPDATE contest_problems SET reveals = (SELECT closes_at > ?2 FROM contests WHERE id = ?1)
                 WHERE contest_id = ?1 AND problem_id NOT IN (
                     SELECT problem_id FROM contest_tests JOIN tests ON id = test_id WHERE contest_id = ?1
                 );
             INSERT INTO fixed_tests (contest_id, test_id, revision_id, group_id, points, position, is_sample)
                 SELECT ?1, t.id, (SELECT id FROM revisions WHERE test_id = t.id ORDER BY number DESC),
                        g.id, g.points, t.position, t.is_sample
                 FROM contest_problems p
                 JOIN tests t ON t.problem_id = p.problem_id
                 JOIN test_groups g ON g.id = t.group_id
                 WHERE p.contest_id = ?1 AND NOT t.is_retired AND p.problem_id NOT IN (
                     SELECT problem_id FROM contest_tests JOIN tests ON id = test_id WHERE contest_id = ?1
                 )",
        )
        .bind(contest_id)
        .bind(now)
        .execute(self.connection())
        .await?;
        Ok(())
    }

    /// Returns how many of the accounts were not enrolled before.
    pub async fn enroll(&mut self, contest_id: ContestId, user_ids: &[UserId]) -> Result<u64> {
        let inserted = sqlx::query(
            "INSERT INTO entries (contest_id, user_id) SELECT ?, value FROM json_each(?) WHERE true
             ON CONFLICT DO UPDATE SET has_left = false, is_by_group = false WHERE has_left",
        )
        .bind(contest_id)
        .bind(Json(user_ids))
        .execute(self.connection())
        .await?;
        Ok(inserted.rows_affected())
    }

    pub async fn set_struck(&mut self, contest_id: ContestId, user_id: UserId, is_struck: bool) -> Result<()> {
        sqlx::query("UPDATE entries SET is_struck = ? WHERE contest_id = ? AND user_id = ?")
            .bind(is_struck)
            .bind(contest_id)
            .bind(user_id)
            .execute(self.connection())
            .await?;
        Ok(())
    }

    pub async fn set_unofficial(&mut self, contest_id: ContestId, user_id: UserId, is_unofficial: bool) -> Result<()> {
        let sql = "UPDATE entries SET is_unofficial = ? WHERE contest_id = ? AND user_id = ?";
        sqlx::query(sql).bind(is_unofficial).bind(contest_id).bind(user_id).execute(self.connection()).await?;
        Ok(())
    }

    /// Their attempts and uploads stay, and count again if they are enrolled again.
    pub async fn unenroll(&mut self, contest_id: ContestId, user_ids: &[UserId]) -> Result<u64> {
        let sql = "DELETE FROM entries WHERE contest_id = ? AND user_id IN (SELECT value FROM json_each(?))";
        Ok(sqlx::query(sql).bind(contest_id).bind(Json(user_ids)).execute(self.connection()).await?.rows_affected())
    }
}
