//! Grades a problem's stored uploads again, after its solver, answers or comparison were corrected.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::app::actor::Actor;
use crate::app::audit::AuditLog;
use crate::app::contests::scoreboard::RankingInput;
use crate::app::problems::catalog::Catalog;
use crate::app::problems::seeding::solved;
use crate::app::runtime::blobs::{BlobRef, Blobs};
use crate::app::runtime::clock::Clock;
use crate::app::runtime::pool::Pool;
use crate::app::submissions::answer_keys::{AnswerKey, AnswerKeys};
use crate::foundation::error::Result;
use crate::foundation::ids::SubmissionId;
use crate::foundation::language::Language;
use crate::foundation::text;
use crate::grading::{Report, Verdict};
use crate::problem::builtin;
use crate::store::Db;
use crate::store::Store;
use crate::store::blobs::NewDataset;
use crate::store::problems::Problem;
use crate::store::rejudging::{Issue, Judged};
use crate::store::users::Role;

#[derive(Default)]
pub struct Rejudged {
    pub uploads: usize,
    pub corrected_inputs: usize,
    /// A line for each verdict and each rank that changes.
    pub changes: Vec<String>,
}

/// What differs for one issued input.
struct Correction {
    old: Issue,
    /// Its dataset is a stand-in while there is `fresh` data to store.
    new: Issue,
    fresh: Option<NewDataset>,
    test_name: String,
    regraded: Vec<(Judged, Report)>,
}

pub struct Rejudger {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) clock: Clock,
    pub(in crate::app) background_pool: Pool,
    pub(in crate::app) answer_keys: Arc<AnswerKeys>,
    pub(in crate::app) audit_log: Arc<AuditLog>,
    pub(in crate::app) blobs: Arc<Blobs>,
    pub(in crate::app) catalog: Arc<Catalog>,
}

impl Rejudger {
    /// Works without holding up the server, then applies everything in one transaction.
    pub async fn rejudge(&self, actor: &Actor, slug: &str, dry_run: bool) -> Result<Rejudged> {
        actor.require(Role::Setter)?;
        let problem = self.catalog.listing(actor, slug, Language::English).await?.problem;
        let (mut rejudged, mut last_seen) = (Rejudged::default(), SubmissionId::default());
        let mut issues = self.store.read().await?.issues(problem.id).await?;
        // A further round picks up what was graded by the old data while this one ran.
        loop {
            let mut uploads: BTreeMap<_, Vec<_>> = issues.drain(..).map(|issue| (issue, Vec::new())).collect();
            let judged = self.store.read().await?.judged_after(problem.id, last_seen).await?;
            rejudged.uploads += judged.len();
            for judged in judged {
                last_seen = last_seen.max(judged.id);
                uploads.entry(judged.issue).or_default().push(judged);
            }
            let mut corrections = Vec::new();
            for (issue, judged) in uploads {
                corrections.extend(self.correct(issue, judged).await?);
            }
            if corrections.is_empty() {
                return Ok(rejudged);
            }
            let mut db = self.store.write().await?;
            self.apply(&mut db, &problem, corrections, &mut rejudged).await?;
            if dry_run {
                return Ok(rejudged);
            }
            self.audit_log
                .commit_tests_as(
                    db,
                    actor,
                    &format!("rejudged {slug}: {} verdicts and ranks changed", rejudged.changes.len()),
                )
                .await?;
        }
    }

    /// A built-in problem is solved again. An imported one takes the latest answer to the same input.
    async fn correct(&self, old: Issue, uploads: Vec<Judged>) -> Result<Option<Correction>> {
        let test = self.store.read().await?.test_at(old.revision_id).await?;
        let (new, fresh, key) = if test.is_builtin {
            let (problem, comparison) = (builtin::find(&test.slug)?, test.comparison);
            let (input, expected) = (
                self.blobs.unpacked(BlobRef::InputOf(old.dataset_id)).await?,
                self.blobs.unpacked(BlobRef::ExpectedOf(old.dataset_id)).await?,
            );
            let solve = move || {
                let data = solved(problem, &text::decode(&input))?;
                let key = AnswerKey::new(
                    Some((problem, &data.input)),
                    data.input_fingerprint,
                    Default::default(),
                    &data.expected,
                    comparison,
                )?;
                Ok(((data.expected.unpack()? != expected).then_some(data), key))
            };
            let (fresh, key) = self.background_pool.run(solve).await?;
            (old, fresh, key)
        } else {
            let new = self.store.read().await?.latest_with_input(old).await?;
            let latest = self.store.read().await?.test_at(new.revision_id).await?;
            (new, None, self.answer_keys.key(&latest, new.dataset_id).await?)
        };
        let is_corrected = new != old || fresh.is_some();
        let mut regraded = Vec::new();
        for judged in uploads.into_iter().filter(|judged| judged.verdict != Verdict::Late) {
            let (key, upload) = (Arc::clone(&key), self.blobs.unpacked(BlobRef::Blob(judged.upload_id)).await?);
            let report = self.background_pool.run(move || Ok(key.grade_with_diagnosis(&upload))).await?;
            // A rejection was free, and does not turn into a penalty afterwards.
            let stays_rejected = judged.verdict == Verdict::Rejected && report.verdict != Verdict::Accepted;
            if !stays_rejected && (is_corrected || report.verdict != judged.verdict) {
                regraded.push((judged, report));
            }
        }
        Ok((is_corrected || !regraded.is_empty()).then_some(Correction {
            old,
            new,
            fresh,
            test_name: test.name,
            regraded,
        }))
    }

    async fn apply(
        &self,
        db: &mut Db,
        problem: &Problem,
        corrections: Vec<Correction>,
        rejudged: &mut Rejudged,
    ) -> Result<()> {
        let ranks_before = self.ranks(db, &problem.slug).await?;
        for Correction { old, mut new, fresh, test_name, regraded } in corrections {
            if let Some(data) = &fresh {
                new.dataset_id = db.put_dataset(data).await?;
            }
            let is_reissued = new != old && (db.reissue(old, new).await? || !regraded.is_empty());
            rejudged.corrected_inputs += usize::from(is_reissued);
            for (judged, report) in regraded {
                // Another rejudge may have been here first.
                let Some((public_id, login)) = db.move_submission(&judged, new.revision_id).await? else { continue };
                db.replace_verdict(judged.id, new.dataset_id, &report, self.clock.now()).await?;
                if report.verdict != judged.verdict {
                    let (login, before, after) =
                        (login.unwrap_or("(no account)".into()), judged.verdict.code(), report.verdict.code());
                    rejudged.changes.push(format!("{login} {test_name} {public_id}: {before} -> {after}"));
                }
            }
        }
        let before: HashMap<_, _> = ranks_before.into_iter().collect();
        for (who, after) in self.ranks(db, &problem.slug).await? {
            rejudged.changes.extend(
                before
                    .get(&who)
                    .filter(|&&before| before != after)
                    .map(|before| format!("{who}: rank {before} -> {after}")),
            );
        }
        Ok(())
    }

    /// Of everyone in every contest with this problem, by `login in contest`.
    async fn ranks(&self, db: &mut Db, slug: &str) -> Result<Vec<(String, usize)>> {
        let mut ranks = Vec::new();
        for contest in db.contests().await? {
            if contest.round.rules.problems.iter().any(|problem| problem == slug) {
                let name = contest.slug.clone();
                let standings = RankingInput::read(db, contest).await?.rank(None, self.clock.now());
                ranks.extend(
                    standings
                        .rows(0, usize::MAX)
                        .map(|(entrant, row)| (format!("{} in {name}", entrant.login), row.rank)),
                );
            }
        }
        Ok(ranks)
    }
}
