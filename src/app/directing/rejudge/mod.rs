//! Grades a problem's stored uploads again, after its solver, checker, answers or comparison were corrected.
//!
//! This file works out what changes, `ranks` what that does to the standings, and `steps` stores it.

mod ranks;
pub mod steps;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::app::App;
use crate::app::access::{Action, Actor};
use crate::app::blobs::{self, BlobRef};
use crate::app::problems::{answer_keys, catalog, loader};
use crate::foundation::error::{Kind, Result};
use crate::foundation::ids::SubmissionId;
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::foundation::progress::Progress;
use crate::grading::{AnswerKey, Report, Verdict};
use crate::problem::Effort;
use crate::problem::description::TestData;
use crate::store::blobs::NewDataset;
use crate::store::rejudging::{IssuedInput, Judged, OutdatedUploads, Regrade};

pub use self::ranks::RankChange;

#[derive(Default)]
pub struct Rejudged {
    pub uploads: usize,
    pub corrected_inputs: usize,
    pub verdicts: Vec<VerdictChange>,
    pub ranks: Vec<RankChange>,
    /// What a program said each time that it failed. Those uploads keep the verdicts that they had.
    pub faults: Vec<Message>,
    /// Each says how many uploads a rejudge cannot reach, and why.
    pub skipped: Vec<Message>,
}

pub struct VerdictChange {
    pub login: Option<String>,
    pub test: String,
    pub public_id: String,
    pub before: Verdict,
    pub after: Verdict,
}

/// How one issued input is to be graded from now on.
struct Correction {
    old: IssuedInput,
    /// Its dataset is a stand-in while there is `fresh` data to store.
    new: IssuedInput,
    fresh: Option<NewDataset>,
    test_name: String,
    regrades: Vec<Regrade>,
}

#[derive(PartialEq)]
enum Answer {
    Stored,
    SolvedAgain,
}

impl Rejudged {
    pub fn change_count(&self) -> usize {
        self.verdicts.len() + self.ranks.len()
    }

    pub fn summary(&self, slug: &str) -> Message {
        msg!("rejudged", slug = slug, verdicts = self.verdicts.len(), ranks = self.ranks.len())
    }
}

impl OutdatedUploads {
    pub fn warnings(self, slug: &str) -> impl Iterator<Item = Message> + use<> {
        let to_rejudge =
            (self.to_rejudge > 0).then(|| msg!("uploads-to-rejudge", count = self.to_rejudge, slug = slug));
        to_rejudge.into_iter().chain(self.old_input_warning())
    }

    pub fn old_input_warning(self) -> Option<Message> {
        (self.on_old_input > 0).then(|| msg!("uploads-on-old-input", count = self.on_old_input))
    }
}

impl Judged {
    fn differs_from(&self, report: &Report) -> bool {
        report.verdict != self.verdict || report.earned() != self.verdict.earned(self.credit, self.objective)
    }
}

impl Correction {
    fn has_new_data(&self) -> bool {
        self.new != self.old || self.fresh.is_some()
    }
}

/// A dry run only reads.
pub async fn run(app: &App, actor: &Actor, slug: &str, dry_run: bool, progress: &Progress) -> Result<Rejudged> {
    actor.require(Action::KeepProblems)?;
    let problem = catalog::open_problem(app, actor, slug, Language::English).await?;
    if !dry_run {
        // Its steps would not apply to uploads that an earlier rejudge moves meanwhile.
        steps::finish_what_is_decided(app, progress).await?;
    }
    let on_old_input = app.store.read().await?.outdated_uploads(problem.id, None).await?.old_input_warning();
    let freed = app.store.read().await?.freed_uploads(problem.id).await?;
    let freed = (freed > 0).then(|| msg!("space-not-rejudged", count = freed));
    let skipped = on_old_input.into_iter().chain(freed).collect();
    let mut rejudged = Rejudged { skipped, ..Rejudged::default() };
    let mut last_seen = SubmissionId::default();
    let mut seen_inputs = BTreeSet::new();
    // A further pass picks up what was issued or graded by the old data while this one ran.
    loop {
        let issued = app.store.read().await?.issued_inputs(problem.id).await?;
        let unseen = issued.into_iter().filter(|&input| seen_inputs.insert(input));
        let mut uploads: BTreeMap<_, Vec<_>> = unseen.map(|input| (input, Vec::new())).collect();
        let judged = app.store.read().await?.judged_after(problem.id, last_seen).await?;
        for upload in judged {
            last_seen = last_seen.max(upload.id);
            uploads.entry(upload.input).or_default().push(upload);
        }
        let corrections = corrections(app, uploads, &mut rejudged, progress).await?;
        if corrections.is_empty() {
            return Ok(rejudged);
        }
        rejudged.ranks.extend(ranks::rank_changes(app, slug, &corrections).await?);
        if dry_run {
            return Ok(rejudged);
        }
        steps::decide(app, actor, slug, corrections, rejudged.summary(slug)).await?;
        steps::finish_what_is_decided(app, progress).await?;
    }
}

/// Leaves out the inputs for which nothing changes.
async fn corrections(
    app: &App,
    uploads: BTreeMap<IssuedInput, Vec<Judged>>,
    rejudged: &mut Rejudged,
    progress: &Progress,
) -> Result<Vec<Correction>> {
    let total = rejudged.uploads + uploads.values().map(Vec::len).sum::<usize>();
    let mut corrections = Vec::new();
    for (input, judged) in uploads {
        let has_unjudged = judged.iter().any(|upload| upload.verdict == Verdict::Unjudged);
        let (mut correction, key) = match correct(app, input, has_unjudged).await {
            // One input that the solver fails on must not keep all the others from being corrected.
            Err(error) if error.kind == Kind::ProgramFailed => {
                rejudged.uploads += judged.len();
                rejudged.faults.push(error.message);
                continue;
            }
            corrected => corrected?,
        };
        for upload in judged {
            progress.report(msg!("step-regrading"), rejudged.uploads, total);
            rejudged.uploads += 1;
            regrade(app, &mut correction, &key, upload, rejudged).await?;
        }
        let is_needed = !correction.regrades.is_empty()
            || correction.has_new_data()
                && app.store.read().await?.is_issued(correction.old, correction.new.revision_id).await?;
        if is_needed {
            rejudged.corrected_inputs += usize::from(correction.has_new_data());
            corrections.push(correction);
        }
    }
    Ok(corrections)
}

async fn correct(app: &App, old: IssuedInput, has_unjudged: bool) -> Result<(Correction, Arc<AnswerKey>)> {
    let (new, answer) = successor(app, old, has_unjudged).await?;
    let test = app.store.test_at(new.revision_id).await?;
    let mut correction = Correction { old, new, fresh: None, test_name: test.name.clone(), regrades: Vec::new() };
    let problem = loader::of_test(app, &test).await?;
    if answer == Answer::Stored || problem.solver.is_none() {
        return Ok((correction, answer_keys::get(app, &test, new.dataset_id).await?));
    }
    let stored = app.store.read().await?.dataset(old.dataset_id, true).await?;
    let solve_again = move || {
        let before = stored.unpack()?.with_cases(&problem)?;
        let after = TestData::solved(&problem, before.input)?;
        let fresh = (after.answer != before.answer).then(|| NewDataset::pack(&problem, &after)).transpose()?;
        Ok((fresh, Arc::new(AnswerKey::alone(problem, after, test.comparison).scored_by(&test.scoring))))
    };
    let key;
    let place = msg!("test-named", test = correction.test_name);
    (correction.fresh, key) = app.pools.background.run(solve_again).await.map_err(|error| error.within(place))?;
    Ok((correction, key))
}

/// Says by which revision an issued input is to be graded, and where its answer comes from.
async fn successor(app: &App, old: IssuedInput, has_unjudged: bool) -> Result<(IssuedInput, Answer)> {
    let test = app.store.test_at(old.revision_id).await?;
    // A solver that belongs to no version is corrected by a new release, which leaves no trace in the database.
    if test.version_id.is_none() && loader::of_test(app, &test).await?.solver.is_some() {
        return Ok((old, Answer::SolvedAgain));
    }
    let current = app.store.test(&test.slug, &test.name).await?.unwrap_or_else(|| test.clone());
    let same_input = app.store.read().await?.latest_with_input(old, current.version_id).await?;
    let is_generated = test.recipe.is_some() && current.recipe.is_some();
    let is_corrected = current.version_id != test.version_id || current.scoring != test.scoring;
    Ok(match same_input {
        Some(new) => (new, Answer::Stored),
        // A personal input is in no revision, so it moves to the one with the corrected programs or scoring.
        None if is_generated && is_corrected => {
            (IssuedInput { revision_id: current.revision_id, ..old }, Answer::SolvedAgain)
        }
        // A replaced input keeps its own checker, which knows its format, unless that checker is broken.
        None if has_unjudged && is_corrected => {
            (IssuedInput { revision_id: current.revision_id, ..old }, Answer::Stored)
        }
        None => (old, Answer::Stored),
    })
}

async fn regrade(
    app: &App,
    correction: &mut Correction,
    key: &Arc<AnswerKey>,
    judged: Judged,
    rejudged: &mut Rejudged,
) -> Result<()> {
    if judged.verdict == Verdict::Late {
        return Ok(());
    }
    let upload = match blobs::unpacked(app, BlobRef::Blob(judged.upload_id)).await {
        // It was freed or erased after the rejudge began.
        Err(error) if error.kind == Kind::NotFound => return Ok(()),
        upload => upload?,
    };
    let key = Arc::clone(key);
    let report = app.pools.background.run(move || Ok(key.grade_with_diagnosis(&upload, Effort::Quick))).await?;
    if report.verdict == Verdict::Unjudged {
        rejudged.faults.extend(report.for_jury);
        return Ok(());
    }
    // A rejection was free, and does not turn into a penalty afterwards.
    let stays_rejected = judged.verdict == Verdict::Rejected && report.verdict != Verdict::Accepted;
    let differs = judged.differs_from(&report);
    if stays_rejected || !(differs || correction.has_new_data()) {
        return Ok(());
    }
    let Judged { id, public_id, login, contest_id, user_id, verdict: before, .. } = judged;
    if report.verdict != before {
        let test = correction.test_name.clone();
        rejudged.verdicts.push(VerdictChange {
            login,
            test,
            public_id: public_id.clone(),
            before,
            after: report.verdict,
        });
    }
    let affects = contest_id.zip(user_id).filter(|_| differs);
    correction.regrades.push(Regrade { submission_id: id, public_id, old_verdict: before, report, affects });
    Ok(())
}
