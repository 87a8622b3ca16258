//! The queries that go through the cache. Each gives what the method of the same name on `Db` does.
//!
//! Such a query may read only the tables that have the cache's triggers, which the test in `cache.rs` keeps track of.

use std::collections::HashMap;
use std::sync::Arc;

use super::Store;
use crate::contest::visibility::Schedule;
use crate::foundation::error::Result;
use crate::foundation::ids::{self, ContestId, Digest, ProblemId, RevisionId, UserId};
use crate::foundation::language::Language;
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

impl Store {
    /// After this, the cached queries see all that other processes had committed before it was called.
    pub async fn catch_up(&self) -> Result<()> {
        self.cache.check_stamp(&self.readers).await
    }

    pub async fn holder_of(&self, secret: &str) -> Result<Option<Holder>> {
        let digest = ids::digest(secret.as_bytes());
        let read = async { self.read().await?.holder_of(&digest).await };
        self.cache.rows().holders.get_or_read(digest, read).await
    }

    /// No page waits for the disk on this account. If the write is lost, the session's next use repeats it.
    pub fn renew_session(self: &Arc<Self>, secret: &str, expires_at: Moment) {
        let digest = ids::digest(secret.as_bytes());
        self.cache.rows().holders.update(digest, |holder| holder.expires_at = Some(expires_at));
        let store = Arc::clone(self);
        tokio::spawn(
            async move { store.write_together(move |db| Box::pin(db.renew_session(digest, expires_at))).await },
        );
    }

    pub async fn erased_users(&self) -> Result<Arc<[UserId]>> {
        let read = async { Ok(self.read().await?.erased_users().await?.into()) };
        self.cache.rows().erased_users.get_or_read_once((), read).await
    }

    pub async fn schedule(&self, slug: &str) -> Result<Option<Schedule>> {
        let read = async { self.read().await?.schedule(slug).await };
        self.cache.rows().schedules.get_or_read(slug.into(), read).await
    }

    pub async fn problem(&self, slug: &str, language: Language) -> Result<Option<StoredProblem>> {
        let read = async { self.read().await?.problem(slug, language).await };
        self.cache.rows().problems.get_or_read((slug.into(), language.tag()), read).await
    }

    pub async fn problems(&self, language: Language) -> Result<Arc<[Arc<StoredProblem>]>> {
        let read = async { Ok(self.read().await?.problems(language).await?.into_iter().map(Arc::new).collect()) };
        self.cache.rows().all_problems.get_or_read_once(language.tag(), read).await
    }

    pub async fn titles(&self, language: Language) -> Result<Arc<Titles>> {
        let read = async {
            let problems = self.problems(language).await?;
            let problems = problems.iter().map(|problem| (problem.slug.clone(), problem.title.clone())).collect();
            Ok(Arc::new(Titles { problems, rounds: self.read().await?.round_titles().await? }))
        };
        self.cache.rows().titles.get_or_read_once(language.tag(), read).await
    }

    pub async fn schedules(&self) -> Result<Arc<HashMap<ProblemId, Schedule>>> {
        let read = async { Ok(Arc::new(self.read().await?.schedules().await?)) };
        self.cache.rows().all_schedules.get_or_read_once((), read).await
    }

    /// Those that are not retired, of a problem that exists.
    pub async fn tests_in_use(&self, slug: &str) -> Result<Arc<[Test]>> {
        let read = async {
            let all = self.read().await?.tests(slug).await?;
            Ok(all.into_iter().filter(|test| !test.is_retired).collect())
        };
        self.cache.rows().tests_in_use.get_or_read_once(slug.into(), read).await
    }

    pub async fn test(&self, slug: &str, name: &str) -> Result<Option<Test>> {
        let read = async { self.read().await?.test(slug, name).await };
        self.cache.rows().tests.get_or_read((slug.into(), name.into()), read).await
    }

    pub async fn test_at(&self, revision_id: RevisionId) -> Result<Test> {
        let read = async { self.read().await?.test_at(revision_id).await.map(Some) };
        let test = self.cache.rows().revisions.get_or_read(revision_id, read).await?;
        Ok(test.ok_or(sqlx::Error::RowNotFound)?)
    }

    pub async fn latest_revision(&self, slug: &str) -> Result<Option<RevisionId>> {
        let read = async { self.read().await?.latest_revision(slug).await };
        self.cache.rows().latest_revisions.get_or_read(slug.into(), read).await
    }

    pub async fn versions_in_use(&self) -> Result<Arc<[VersionInUse]>> {
        let read = async { Ok(self.read().await?.versions_in_use().await?.into()) };
        self.cache.rows().versions_in_use.get_or_read_once((), read).await
    }

    /// Few wrong uploads answer another test, so only the set of answers is cached, and a match is then looked up.
    pub async fn tests_answered_by(&self, fingerprint: &Digest) -> Result<Vec<Test>> {
        let read = async {
            let known = self.read().await?.known_answers().await?;
            Ok(Some(Arc::new(known)))
        };
        let known = self.cache.rows().known_answers.get_or_read((), read).await?;
        if !known.is_some_and(|known| known.contains(fingerprint)) {
            return Ok(Vec::new());
        }
        self.read().await?.tests_answered_by(fingerprint).await
    }

    pub async fn taught_hints(&self, slug: &str) -> Result<Arc<[TaughtHint]>> {
        let read = async { Ok(Some(self.read().await?.taught_hints(Some(slug)).await?.into())) };
        let hints = self.cache.rows().taught_hints.get_or_read(slug.into(), read).await?;
        Ok(hints.unwrap_or_default())
    }

    pub async fn next_end(&self) -> Result<Option<Moment>> {
        let read = async { self.read().await?.next_end().await };
        self.cache.rows().next_end.get_or_read_once((), read).await
    }

    pub async fn contest(&self, slug: &str) -> Result<Option<Contest>> {
        let read = async { self.read().await?.contest(slug).await };
        self.cache.rows().contests.get_or_read(slug.into(), read).await
    }

    pub async fn contest_by_id(&self, id: ContestId) -> Result<Contest> {
        let read = async { self.read().await?.contest_by_id(id).await };
        self.cache.rows().contests_by_id.get_or_read_once(id, read).await
    }

    pub async fn contest_tests(&self, contest_id: ContestId) -> Result<Arc<[Test]>> {
        let read = async { Ok(self.read().await?.contest_tests(contest_id).await?.into()) };
        self.cache.rows().contest_tests.get_or_read_once(contest_id, read).await
    }

    /// By slug. A whole hall asks for them in the second that the round starts.
    pub async fn contest_problems(&self, contest_id: ContestId) -> Result<Arc<HashMap<String, ProblemInRound>>> {
        let read = async {
            let tests = self.contest_tests(contest_id).await?;
            let problems = tests.chunk_by(|one, next| one.slug == next.slug);
            Ok(Arc::new(problems.map(|tests| (tests[0].slug.clone(), ProblemInRound::new(tests))).collect()))
        };
        self.cache.rows().contest_problems.get_or_read_once(contest_id, read).await
    }

    pub async fn entries_of(&self, user_id: UserId) -> Result<Arc<[Entry]>> {
        let read = async { Ok(Some(self.read().await?.entries_of(user_id).await?.into())) };
        let entries = self.cache.rows().entries.get_or_read(user_id, read).await?;
        Ok(entries.unwrap_or_default())
    }

    pub async fn entry(&self, contest_id: ContestId, user_id: UserId) -> Result<Option<Entry>> {
        Ok(self.entries_of(user_id).await?.iter().find(|entry| entry.contest_id == contest_id).copied())
    }

    /// Whether the entrant has any attempt. When a round starts, this spares a whole hall a query each.
    pub async fn has_attempts(&self, contest_id: ContestId, user_id: UserId) -> Result<bool> {
        let read = async { self.read().await?.has_attempts(contest_id, user_id).await };
        self.cache.rows().has_attempts.get_or_read_once((contest_id, user_id), read).await
    }

    /// Attempts draw no new stamp, so call this once someone's first one is committed.
    pub fn note_played(&self, contest_id: ContestId, user_id: UserId) {
        self.cache.rows().has_attempts.set((contest_id, user_id), true);
    }

    pub async fn window_start(&self, contest_id: ContestId, user_id: UserId) -> Result<Option<Moment>> {
        let read = async { self.read().await?.window_start(contest_id, user_id).await };
        self.cache.rows().window_starts.get_or_read((contest_id, user_id), read).await
    }

    pub async fn playing_device(&self, contest_id: ContestId, user_id: UserId) -> Result<Option<PlayingDevice>> {
        let read = async { self.read().await?.playing_device(contest_id, user_id).await };
        self.cache.rows().playing_devices.get_or_read((contest_id, user_id), read).await
    }

    pub async fn nudges_of(&self, user_id: UserId) -> Result<Arc<[Nudge]>> {
        let read = async { Ok(Some(self.read().await?.nudges_of(user_id).await?.into())) };
        Ok(self.cache.rows().nudges.get_or_read(user_id, read).await?.unwrap_or_default())
    }

    pub async fn classes_of(&self, user_id: UserId) -> Result<Arc<[Group]>> {
        let read = async { Ok(Some(self.read().await?.classes_of(user_id).await?.into())) };
        Ok(self.cache.rows().classes.get_or_read(user_id, read).await?.unwrap_or_default())
    }

    pub async fn news(&self, contest_id: ContestId, user_id: Option<UserId>) -> Result<Arc<[News]>> {
        let read = async { Ok(Some(self.read().await?.news(contest_id, user_id).await?.into())) };
        let news = self.cache.rows().news.get_or_read((contest_id, user_id), read).await?;
        Ok(news.unwrap_or_default())
    }
}
