//! Grades a problem's uploads again, and notes what would change. Nothing is stored.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use super::outcome::{Rejudged, VerdictChange};
use crate::app::App;
use crate::app::blobs::{self, BlobRef};
use crate::app::problems::{answer_keys, loader};
use crate::app::runtime::pool::Pool;
use crate::foundation::error::{Kind, Result};
use crate::foundation::ids::{BlobId, ProblemId, SubmissionId};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::progress::Progress;
use crate::grading::{AnswerKey, Report, Verdict};
use crate::problem::Effort;
use crate::problem::description::TestData;
use crate::store::answers::StoredAnswer;
use crate::store::blobs::NewDataset;
use crate::store::rejudging::{IssuedInput, Judged};

#[derive(Default)]
pub(super) struct Plan {
    /// Every answer to the problem, as it was read.
    pub answers: BTreeMap<SubmissionId, StoredAnswer>,
    /// There is none for an input on which nothing changes.
    pub corrections: Vec<Correction>,
    pub outcome: Rejudged,
    seen_inputs: BTreeSet<IssuedInput>,
    corrected: BTreeSet<IssuedInput>,
}

/// The uploads to each input.
type Arrivals = BTreeMap<IssuedInput, Vec<Judged>>;

/// How one issued input is to be graded from now on.
pub(super) struct Correction {
    pub old: IssuedInput,
    /// Its dataset is a stand-in while there is `fresh` data to store.
    pub new: IssuedInput,
    pub fresh: Option<NewDataset>,
    pub regrades: Vec<Regrade>,
    test_name: String,
}

pub(super) struct Regrade {
    pub id: SubmissionId,
    pub report: Arc<Report>,
    pub earns_otherwise: bool,
}

#[derive(PartialEq)]
enum Answer {
    Stored,
    SolvedAgain,
}

impl Correction {
    pub fn has_new_data(&self) -> bool {
        self.new != self.old || self.fresh.is_some()
    }
}

impl Plan {
    /// What has been issued, uploaded or graded since the last call. The caller must [`add`](Self::add) it.
    pub async fn read_new(&mut self, app: &App, problem_id: ProblemId) -> Result<Arrivals> {
        let last = self.answers.keys().next_back().copied().unwrap_or_default();
        let ungraded: Vec<_> =
            self.answers.values().filter(|answer| is_ungraded(answer)).map(|answer| answer.id).collect();
        let issued = app.store.read().await?.issued_inputs(problem_id).await?;
        let unseen = issued.into_iter().filter(|&input| self.seen_inputs.insert(input));
        let mut by_input: BTreeMap<_, Vec<_>> = unseen.map(|input| (input, Vec::new())).collect();
        let read = app.store.read().await?.answers_to(problem_id, last, &ungraded).await?;
        for judged in read {
            let is_new = self.answers.insert(judged.answer.id, judged.answer.clone()).is_none();
            self.outcome.uploads += usize::from(is_new && !judged.answer.is_final);
            if !judged.answer.is_final && !is_ungraded(&judged.answer) {
                by_input.entry(judged.answer.input()).or_default().push(judged);
            }
        }
        Ok(by_input)
    }

    pub async fn add(&mut self, app: &App, by_input: Arrivals, progress: &Progress) -> Result<()> {
        let total = by_input.values().map(Vec::len).sum();
        let mut done = 0;
        for (input, uploads) in by_input {
            let count = uploads.len();
            self.add_input(app, input, uploads, |index| progress.report(msg!("step-regrading"), done + index, total))
                .await?;
            done += count;
        }
        Ok(())
    }

    pub fn regrades(&self) -> impl Iterator<Item = (&StoredAnswer, IssuedInput, &Regrade)> {
        self.corrections.iter().flat_map(|correction| {
            correction.regrades.iter().map(|regrade| (&self.answers[&regrade.id], correction.new, regrade))
        })
    }

    async fn add_input(
        &mut self,
        app: &App,
        input: IssuedInput,
        uploads: Vec<Judged>,
        report: impl Fn(usize),
    ) -> Result<()> {
        let has_unjudged = uploads.iter().any(|upload| upload.answer.verdict == Verdict::Unjudged);
        let (mut correction, key) = match correct(app, input, has_unjudged).await {
            // One input that the solver fails on must not keep all the others from being corrected.
            Err(error) if error.kind == Kind::ProgramFailed => {
                self.outcome.faults.push(error.message);
                return Ok(());
            }
            corrected => corrected?,
        };
        // On a shared input most people send the same few files.
        let mut reports = HashMap::new();
        for (index, upload) in uploads.into_iter().enumerate() {
            report(index);
            let file = upload.answer.upload_id;
            if let Entry::Vacant(place) = reports.entry(file) {
                place.insert(grade(app, &key, file).await?);
            }
            if let Some(report) = &reports[&file] {
                self.add_result(&mut correction, upload, report);
            }
        }
        let is_needed = !correction.regrades.is_empty()
            || correction.has_new_data()
                && app.store.read().await?.is_issued(correction.old, correction.new.revision_id).await?;
        if is_needed {
            self.outcome.corrected_inputs += usize::from(correction.has_new_data() && self.corrected.insert(input));
            self.corrections.push(correction);
        }
        Ok(())
    }

    fn add_result(&mut self, correction: &mut Correction, Judged { answer, login }: Judged, report: &Arc<Report>) {
        if report.verdict == Verdict::Unjudged {
            return self.outcome.faults.extend(report.for_jury.clone());
        }
        // A rejection was free, and does not turn into a penalty afterwards.
        let stays_rejected = answer.verdict == Verdict::Rejected && report.verdict != Verdict::Accepted;
        let earns_otherwise = report.verdict != answer.verdict || report.earned() != answer.earned();
        if stays_rejected || !(earns_otherwise || correction.has_new_data()) {
            return;
        }
        let StoredAnswer { id, public_id, verdict: before, .. } = answer;
        if report.verdict != before {
            let test = correction.test_name.clone();
            self.outcome.verdicts.push(VerdictChange { login, test, public_id, before, after: report.verdict });
        }
        correction.regrades.push(Regrade { id, report: Arc::clone(report), earns_otherwise });
    }
}

/// Such an answer is graded later, by the data that its attempt has then.
fn is_ungraded(answer: &StoredAnswer) -> bool {
    matches!(answer.verdict, Verdict::Late | Verdict::Waiting)
}

/// `None` if the file was freed or erased after the rejudge began.
async fn grade(app: &App, key: &Arc<AnswerKey>, file: BlobId) -> Result<Option<Arc<Report>>> {
    let upload = match blobs::unpacked(app, BlobRef::Blob(file)).await {
        Err(error) if error.kind == Kind::NotFound => return Ok(None),
        upload => upload?,
    };
    let pool = pool_of(app, &key.problem.slug).await?;
    let key = Arc::clone(key);
    pool.run(move || Ok(Some(key.grade_with_diagnosis(&upload, Effort::Quick).into()))).await
}

async fn pool_of<'a>(app: &'a App, slug: &str) -> Result<&'a Pool> {
    let problem = app.store.problem(slug, Language::English).await?;
    Ok(app.pools.for_programs(problem.is_some_and(|problem| problem.is_by_teacher)))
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
    let pool = pool_of(app, &test.slug).await?;
    let solve_again = move || {
        let before = stored.unpack()?.with_cases(&problem)?;
        let after = TestData::solved(&problem, before.input)?;
        let fresh = (after.answer != before.answer).then(|| NewDataset::pack(&problem, &after)).transpose()?;
        Ok((fresh, Arc::new(AnswerKey::alone(problem, after, test.comparison).scored_by(&test.scoring))))
    };
    let key;
    let place = msg!("test-named", test = correction.test_name);
    (correction.fresh, key) = pool.run(solve_again).await.map_err(|error| error.within(place))?;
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
