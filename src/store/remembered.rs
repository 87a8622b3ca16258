//! Remembers the rows that nearly every request reads and only [`Store::write`] changes: accounts,
//! problems, tests and contests. Each method gives what the query of the same name on `Db` does.
//!
//! Every such write, in any process, changes the database's *edition*. A request starts with
//! [`Store::catch_up`], so it sees all that was changed before it came.

use std::collections::HashSet;
use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use super::Store;
use super::contests::{Announcement, Contest, Entry};
use super::credentials::Holder;
use super::problems::StoredProblem;
use super::tests::Test;
use crate::contest::visibility::Schedule;
use crate::foundation::error::Result;
use crate::foundation::ids::{self, ContestId, Digest, RevisionId, UserId};
use crate::foundation::language::Language;

/// Of each kind.
const MOST_ROWS: usize = 16_384;

#[derive(Default)]
pub(super) struct Remembered {
    /// Counts the changes of edition that this process has made or noticed.
    pub generation: Arc<AtomicU64>,
    looks_begun: AtomicU64,
    /// Its number, and the edition that it saw.
    last_look: tokio::sync::Mutex<(u64, i64)>,
    holders: Memo<Digest, Holder>,
    schedules: Memo<String, Schedule>,
    problems: Memo<(String, &'static str), StoredProblem>,
    tests: Memo<(String, String), Test>,
    revisions: Memo<RevisionId, Test>,
    known_answers: Memo<(), Arc<HashSet<Digest>>>,
    contests: Memo<String, Contest>,
    contest_tests: Memo<(ContestId, String, String), Test>,
    entries: Memo<(ContestId, UserId), Entry>,
    announcements: Memo<ContestId, Vec<Announcement>>,
    secret: Memo<(), String>,
}

/// Each row beside the generation that it is at least as new as.
struct Memo<K, V>(quick_cache::sync::Cache<K, (u64, V)>);

impl<K: Eq + Hash, V: Clone> Default for Memo<K, V> {
    fn default() -> Self {
        Self(quick_cache::sync::Cache::new(MOST_ROWS))
    }
}

impl Store {
    /// Requests that wait together share one look at the database.
    pub async fn catch_up(&self) -> Result<()> {
        let Remembered { generation, looks_begun, last_look, .. } = &self.remembered;
        let begun_before_us = looks_begun.load(SeqCst);
        let mut last_look = last_look.lock().await;
        if last_look.0 <= begun_before_us {
            let look = looks_begun.fetch_add(1, SeqCst) + 1;
            let edition = self.read().await?.edition().await;
            // The connection may be broken for good, and would be lent again and again.
            let edition = edition.inspect_err(|_| self.readers.forget_idle())?;
            generation.fetch_add((edition != last_look.1).into(), SeqCst);
            *last_look = (look, edition);
        }
        Ok(())
    }

    /// That there is no such row is not remembered, so strangers cannot fill the memory with keys.
    async fn recall<K: Eq + Hash, V: Clone>(
        &self,
        memo: &Memo<K, V>,
        key: K,
        read: impl Future<Output = Result<Option<V>>>,
    ) -> Result<Option<V>> {
        let generation = self.remembered.generation.load(SeqCst);
        if let Some((_, row)) = memo.0.get(&key).filter(|(as_of, _)| *as_of >= generation) {
            return Ok(Some(row));
        }
        Ok(read.await?.inspect(|row| memo.0.insert(key, (generation, row.clone()))))
    }

    pub async fn holder_of(&self, secret: &str) -> Result<Option<Holder>> {
        let digest = ids::digest(secret.as_bytes());
        self.recall(&self.remembered.holders, digest, async { self.read().await?.holder_of(&digest).await }).await
    }

    pub async fn schedule(&self, slug: &str) -> Result<Option<Schedule>> {
        self.recall(&self.remembered.schedules, slug.into(), async { self.read().await?.schedule(slug).await }).await
    }

    pub async fn problem(&self, slug: &str, language: Language) -> Result<Option<StoredProblem>> {
        let read = async { self.read().await?.problem(slug, language).await };
        self.recall(&self.remembered.problems, (slug.into(), language.tag()), read).await
    }

    pub async fn test(&self, slug: &str, name: &str) -> Result<Option<Test>> {
        let read = async { self.read().await?.test(slug, name).await };
        self.recall(&self.remembered.tests, (slug.into(), name.into()), read).await
    }

    pub async fn test_at(&self, revision_id: RevisionId) -> Result<Test> {
        let read = async { self.read().await?.test_at(revision_id).await.map(Some) };
        Ok(self.recall(&self.remembered.revisions, revision_id, read).await?.ok_or(sqlx::Error::RowNotFound)?)
    }

    pub async fn tests_answered_by(&self, fingerprint: &Digest) -> Result<Vec<Test>> {
        let read = async { Ok(Some(Arc::new(self.read().await?.known_answers().await?))) };
        match self.recall(&self.remembered.known_answers, (), read).await? {
            Some(known) if known.contains(fingerprint) => self.read().await?.tests_answered_by(fingerprint).await,
            _ => Ok(Vec::new()),
        }
    }

    pub async fn contest(&self, slug: &str) -> Result<Option<Contest>> {
        self.recall(&self.remembered.contests, slug.into(), async { self.read().await?.contest(slug).await }).await
    }

    pub async fn contest_test(&self, contest_id: ContestId, slug: &str, name: &str) -> Result<Option<Test>> {
        let read = async { self.read().await?.contest_test(contest_id, slug, name).await };
        self.recall(&self.remembered.contest_tests, (contest_id, slug.into(), name.into()), read).await
    }

    pub async fn entry(&self, contest_id: ContestId, user_id: UserId) -> Result<Option<Entry>> {
        let read = async { self.read().await?.entry(contest_id, user_id).await };
        self.recall(&self.remembered.entries, (contest_id, user_id), read).await
    }

    pub async fn announcements(&self, contest_id: ContestId) -> Result<Vec<Announcement>> {
        let read = async { self.read().await?.announcements(contest_id).await.map(Some) };
        Ok(self.recall(&self.remembered.announcements, contest_id, read).await?.unwrap_or_default())
    }

    pub async fn installation_secret(&self) -> Result<String> {
        let read = async { self.read().await?.installation_secret().await.map(Some) };
        Ok(self.recall(&self.remembered.secret, (), read).await?.ok_or(sqlx::Error::RowNotFound)?)
    }
}
