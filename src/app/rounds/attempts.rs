//! A contestant's attempts.

use std::sync::Arc;

use tokio::sync::Semaphore;

use super::inputs::ContestInputs;
use super::limits;
use super::view::{ContestView, Contests};
use crate::app::access::Actor;
use crate::app::blobs::{BlobRef, Blobs};
use crate::app::hand_ins::lists::SubmissionLists;
use crate::app::hand_ins::scores::Scores;
use crate::app::problems::catalog::Catalog;
use crate::app::problems::visibility::{Visibility, files_withheld};
use crate::app::runtime::clock::Clock;
use crate::app::runtime::downloads::Download;
use crate::contest::Rules;
use crate::contest::disclosure::SentIn;
use crate::contest::limits::Allowance;
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::store::Store;
use crate::store::attempts::Attempt;
use crate::store::lists::{Filter, Listed};
use crate::store::problems::StoredProblem;
use crate::store::tests::Test;

/// Generating this many inputs takes a few seconds. Each waiting request takes up memory, so any more are told to ask
/// again, which costs them no attempt.
pub(in crate::app) const MOST_WAITING: usize = 2000;

pub struct AttemptDetails {
    pub attempt: Attempt,
    pub test: Test,
    pub problem: StoredProblem,
    pub contest: ContestView,
    pub submissions: Vec<Listed>,
    pub allowance: Allowance,
}

impl Test {
    /// A timer would mean nothing where the same input comes back for the next improvement.
    pub fn timer_ms(&self, rules: &Rules) -> Option<i64> {
        let is_timed = !self.is_sample && !self.scoring.measure.has_objective();
        rules.timer_ms.or(self.scoring.timer_ms).filter(|_| is_timed)
    }
}

impl Attempt {
    pub fn file_name(&self, test: &Test) -> String {
        format!("{}-{}-attempt{}-{}.in", test.slug, test.name, self.number, &self.public_id[..4])
    }

    pub(in crate::app) fn require_standing(&self) -> Result<()> {
        if self.is_void { Err(Error::conflict(msg!("attempt-void"))) } else { Ok(()) }
    }

    pub(in crate::app) fn sent_in(&self) -> SentIn {
        SentIn::new(self.contest_id, &self.round.rules)
    }
}

pub struct Attempts {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) clock: Clock,
    pub(in crate::app) inputs: Arc<ContestInputs>,
    pub(in crate::app) waiting_places: Semaphore,
    pub(in crate::app) blobs: Arc<Blobs>,
    pub(in crate::app) catalog: Arc<Catalog>,
    pub(in crate::app) contests: Arc<Contests>,
    pub(in crate::app) submission_lists: Arc<SubmissionLists>,
    pub(in crate::app) scores: Arc<Scores>,
    pub(in crate::app) visibility: Arc<Visibility>,
}

impl Attempts {
    pub(in crate::app) async fn open_attempt(&self, actor: &Actor, public_id: &str) -> Result<(Attempt, Test)> {
        actor.account()?;
        let attempt = self.store.read().await?.attempt(public_id).await?;
        let attempt = attempt.ok_or_else(|| Error::not_found(msg!("unknown-attempt")))?;
        self.visibility.require_sight(actor, attempt.user_id, Some(attempt.contest_id)).await?;
        let test = Test { is_sample: attempt.is_sample, ..self.store.test_at(attempt.revision_id).await? };
        Ok((attempt, test))
    }

    pub async fn attempt_input(&self, actor: &Actor, public_id: &str) -> Result<Download> {
        let (attempt, test) = self.open_attempt(actor, public_id).await?;
        if !self.visibility.disclosure(actor, &test, Some(attempt.sent_in())).await?.gives_files {
            return Err(files_withheld());
        }
        self.blobs.download(actor, attempt.file_name(&test), BlobRef::InputOf(attempt.dataset_id)).await
    }

    pub async fn attempt_details(&self, actor: &Actor, public_id: &str, language: Language) -> Result<AttemptDetails> {
        let (attempt, test) = self.open_attempt(actor, public_id).await?;
        let contest = self.store.contest_by_id(attempt.contest_id).await?;
        let contest = self.contests.view_of_with_bar(actor, contest).await?;
        let problem = self.catalog.stored_problem(&test.slug, language).await?;
        let of_attempt = Filter { attempt_id: Some(attempt.id), ..Filter::default() };
        let submissions = self.submission_lists.listed_for(actor, of_attempt).await?;
        let allowance = limits::allowance(&mut self.store.read().await?, &attempt, &test.slug, contest.now).await?;
        Ok(AttemptDetails { attempt, test, problem, contest, submissions, allowance })
    }
}

/// Those of a contest's tests that belong to the problem `slug`.
pub(in crate::app) fn tests_of<'a>(view: &ContestView, all: &'a [Test], slug: &str) -> Result<&'a [Test]> {
    view.require_problem(slug)?;
    let mut problems = all.chunk_by(|a, b| a.slug == b.slug);
    Ok(problems.find(|tests| tests[0].slug == slug).unwrap_or_default())
}
