//! A cache of the rows that nearly every request reads: accounts, problems, tests and contests. Without it, an upload
//! or a view of the scoreboard takes over 1.5 times the processor time.
//!
//! No code has to say when a row is stale. Triggers draw a new *stamp* whenever one of the tables behind the cache
//! changes, whichever program changes it. The stamp is read at each commit and at the start of each request, and a new
//! one empties the whole cache.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};

use sqlx::SqliteConnection;

use super::readers::Readers;
use crate::contest::visibility::Schedule;
use crate::foundation::error::Result;
use crate::foundation::ids::{ContestId, Digest, ProblemId, RevisionId, UserId};
use crate::foundation::time::Moment;
use crate::foundation::titles::Titles;
use crate::store::contests::{Contest, Entry, ProblemInRound};
use crate::store::credentials::Holder;
use crate::store::devices::PlayingDevice;
use crate::store::groups::Group;
use crate::store::news::News;
use crate::store::nudges::Nudge;
use crate::store::problems::StoredProblem;
use crate::store::taught_hints::TaughtHint;
use crate::store::tests::Test;
use crate::store::versions::VersionInUse;

/// The largest round needs one of several kinds for each contestant.
const MOST_ROWS_OF_A_KIND: usize = 65_536;

#[derive(Default)]
pub struct Cache {
    rows: Mutex<Arc<Rows>>,
    /// Each check of the stamp takes the next number as it begins.
    checks_begun: AtomicU64,
    last_finished_check: tokio::sync::Mutex<u64>,
}

/// The rows that were read since one stamp was seen. A new stamp replaces this whole value, so a slow query that began
/// before a change puts its row into a value that no later request sees.
#[derive(Default)]
pub struct Rows {
    stamp: Option<i64>,
    pub holders: Map<Digest, Holder>,
    pub erased_users: Map<(), Arc<[UserId]>>,
    pub schedules: Map<String, Schedule>,
    pub problems: Map<(String, &'static str), StoredProblem>,
    pub all_problems: Map<&'static str, Arc<[Arc<StoredProblem>]>>,
    pub titles: Map<&'static str, Arc<Titles>>,
    pub all_schedules: Map<(), Arc<HashMap<ProblemId, Schedule>>>,
    pub tests_in_use: Map<String, Arc<[Test]>>,
    pub tests: Map<(String, String), Test>,
    pub revisions: Map<RevisionId, Test>,
    pub latest_revisions: Map<String, RevisionId>,
    pub versions_in_use: Map<(), Arc<[VersionInUse]>>,
    pub known_answers: Map<(), Arc<HashSet<Digest>>>,
    pub taught_hints: Map<String, Arc<[TaughtHint]>>,
    pub next_end: Map<(), Option<Moment>>,
    pub contests: Map<String, Contest>,
    pub contests_by_id: Map<ContestId, Contest>,
    pub contest_tests: Map<ContestId, Arc<[Test]>>,
    pub contest_problems: Map<ContestId, Arc<HashMap<String, ProblemInRound>>>,
    pub entries: Map<UserId, Arc<[Entry]>>,
    pub has_attempts: Map<(ContestId, UserId), bool>,
    pub window_starts: Map<(ContestId, UserId), Moment>,
    pub playing_devices: Map<(ContestId, UserId), PlayingDevice>,
    pub nudges: Map<UserId, Arc<[Nudge]>>,
    pub classes: Map<UserId, Arc<[Group]>>,
    pub news: Map<(ContestId, Option<UserId>), Arc<[News]>>,
}

impl Cache {
    pub fn rows(&self) -> Arc<Rows> {
        self.rows.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The stamp must be one that has been committed.
    pub fn clear_unless_at(&self, stamp: i64) {
        let mut rows = self.rows.lock().unwrap_or_else(PoisonError::into_inner);
        if rows.stamp != Some(stamp) {
            *rows = Arc::new(Rows { stamp: Some(stamp), ..Rows::default() });
        }
    }

    /// Requests that wait together share one check. With a check each, a view of the scoreboard takes 1.3 times the
    /// processor time.
    pub async fn check_stamp(&self, readers: &Arc<Readers>) -> Result<()> {
        let begun_before_this_call = self.checks_begun.load(SeqCst);
        let mut last_finished = self.last_finished_check.lock().await;
        // A check that began after this call has seen all that this call must.
        if *last_finished > begun_before_this_call {
            return Ok(());
        }
        let number = self.checks_begun.fetch_add(1, SeqCst) + 1;
        let stamp = read_stamp(readers.lend().await?.connection()).await?;
        self.clear_unless_at(stamp);
        *last_finished = number;
        Ok(())
    }
}

pub async fn read_stamp(connection: &mut SqliteConnection) -> Result<i64> {
    Ok(sqlx::query_scalar("SELECT cache_stamp FROM settings").fetch_one(connection).await?)
}

/// The cached results of one query, by its arguments.
pub struct Map<K, V>(quick_cache::sync::Cache<K, V>);

impl<K: Eq + Hash, V: Clone> Default for Map<K, V> {
    fn default() -> Self {
        Self(quick_cache::sync::Cache::new(MOST_ROWS_OF_A_KIND))
    }
}

impl<K: Eq + Hash, V: Clone> Map<K, V> {
    /// A missing row is not cached, so that strangers cannot fill the cache with keys that they make up.
    pub async fn get_or_read(&self, key: K, read: impl Future<Output = Result<Option<V>>>) -> Result<Option<V>> {
        if let Some(row) = self.0.get(&key) {
            return Ok(Some(row));
        }
        let row = read.await?;
        if let Some(row) = &row {
            self.0.insert(key, row.clone());
        }
        Ok(row)
    }

    /// For a change that draws no new stamp.
    pub fn update(&self, key: K, change: impl FnOnce(&mut V)) {
        if let Some(mut row) = self.0.get(&key) {
            change(&mut row);
            self.0.insert(key, row);
        }
    }

    /// For a change that draws no new stamp. A read that is under way does not overwrite it.
    pub fn set(&self, key: K, row: V) {
        self.0.insert(key, row);
    }

    /// For a large result that always exists. A crowd that finds it missing waits for one query.
    pub async fn get_or_read_once(&self, key: K, read: impl Future<Output = Result<V>>) -> Result<V>
    where
        K: Clone,
    {
        self.0.get_or_insert_async(&key, read).await
    }
}

#[cfg(test)]
mod tests {
    use sqlx::Connection;

    use super::*;
    use crate::store::engine::schema::MIGRATOR;

    /// No cached query reads these tables, but for `has_attempts`. A new table needs either a place here or the three triggers.
    const NOT_CACHED: &[&str] = &[
        "assessments",
        "attachments",
        "attempts",
        "audit",
        "authorities",
        "batches",
        "certificates",
        "departures",
        "edition_files",
        "editions",
        "input_faults",
        "invitations",
        "known_browsers",
        "login_failures",
        "mistake_outputs",
        "past_verdicts",
        "problem_draft_files",
        "problem_drafts",
        "questions",
        "seed_counters",
        "spare_inputs",
        "submissions",
        "version_files",
        "voidings",
    ];
    /// A cached query reaches a row of these only through a revision or a problem, which have triggers.
    const REACHED_THROUGH_REVISIONS: &[&str] = &["blobs", "datasets", "versions"];
    /// Only single rows that exist are cached, so a new row outdates nothing.
    const READ_BY_KEY: &[&str] = &["credentials", "devices", "window_starts"];

    #[tokio::test]
    async fn every_table_draws_a_new_stamp_unless_it_is_known_not_to_be_cached() {
        let mut db = SqliteConnection::connect(":memory:").await.unwrap();
        MIGRATOR.run(&mut db).await.unwrap();
        let sql = "SELECT name FROM sqlite_schema t
                   WHERE type = 'table' AND name NOT LIKE '%sqlite%' AND name != '_sqlx_migrations'
                     AND 3 > (SELECT count(*) FROM sqlite_schema
                              WHERE type = 'trigger' AND tbl_name = t.name AND sql LIKE '%cache_stamp = random()%')
                   ORDER BY name";
        let without_triggers: Vec<String> = sqlx::query_scalar(sql).fetch_all(&mut db).await.unwrap();
        // The settings are a single row, which is only ever updated.
        let mut exempt = [NOT_CACHED, REACHED_THROUGH_REVISIONS, READ_BY_KEY, &["settings"]].concat();
        exempt.sort_unstable();
        assert_eq!(without_triggers, exempt);
    }
}
