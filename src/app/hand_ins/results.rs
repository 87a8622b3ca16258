//! Looking at a submission, as far as its owner and its contest allow.

use std::sync::Arc;

use tokio::time::Instant;

use super::diagnoses::{self, Diagnoses};
use super::grader::Receipt;
use super::scores::{Rivalry, Scores};
use crate::app::access::Actor;
use crate::app::blobs::{BlobRef, Blobs};
use crate::app::problems::answer_keys::AnswerKeys;
use crate::app::problems::catalog::Catalog;
use crate::app::problems::visibility::{Visibility, files_withheld};
use crate::app::runtime::downloads::Download;
use crate::app::runtime::pool::Pool;
use crate::contest::Feedback;
use crate::contest::disclosure::{Disclosure, SentIn};
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::grading::{Lesson, Verdict};
use crate::problem::Drawing;
use crate::store::Store;
use crate::store::blobs::Blob;
use crate::store::contests::Contest;
use crate::store::problems::StoredProblem;
use crate::store::submissions::{PastVerdict, Submission, Undiagnosed};
use crate::store::tests::Test;

const PREVIEW_BYTES: u64 = 8 * 1024;
const LARGEST_DRAWN_UPLOAD: i64 = 1 << 20;

/// All that the result page shows.
pub struct Details {
    pub submission: Submission,
    /// At the revision that graded it.
    pub test: Test,
    pub problem: StoredProblem,
    pub contest: Option<Contest>,
    pub lessons: Vec<Lesson>,
    pub rivalry: Option<Rivalry>,
    /// The upload, as the problem's drawer draws it.
    pub own_drawing: Option<Drawing>,
    pub past_verdicts: Vec<PastVerdict>,
    /// For staff and teachers: how the input and the upload start.
    pub previews: Option<[String; 2]>,
}

/// The files that belong to a submission.
#[derive(Clone, Copy, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kept {
    Input,
    Answer,
    Source,
}

pub(in crate::app) struct Opened {
    pub submission: Submission,
    pub test: Test,
    pub contest: Option<Contest>,
    disclosure: Disclosure,
}

pub struct Results {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) explaining_pool: Pool,
    pub(in crate::app) answer_keys: Arc<AnswerKeys>,
    pub(in crate::app) blobs: Arc<Blobs>,
    pub(in crate::app) catalog: Arc<Catalog>,
    pub(in crate::app) diagnoses: Arc<Diagnoses>,
    pub(in crate::app) scores: Arc<Scores>,
    pub(in crate::app) visibility: Arc<Visibility>,
}

impl Results {
    /// Whoever has the address of an anonymous submission may open it.
    pub(in crate::app) async fn open_submission(&self, actor: &Actor, public_id: &str) -> Result<Opened> {
        let submission = self.store.read().await?.submission(public_id).await?;
        let submission = submission.ok_or_else(|| Error::not_found(msg!("unknown-submission")))?;
        let test = self.store.test_at(submission.revision_id).await?;
        let contest = match submission.contest_id {
            Some(id) => Some(self.store.contest_by_id(id).await?),
            None => None,
        };
        if let Some(owner_id) = submission.user_id {
            self.visibility.require_sight(actor, owner_id, submission.contest_id).await?;
        }
        let sent_in = contest.as_ref().map(|contest| SentIn::new(contest.id, &contest.round.rules));
        let disclosure = self.visibility.disclosure(actor, &test, sent_in).await?;
        Ok(Opened { submission, test, contest, disclosure })
    }

    /// Waits for a hint that is still being looked for, but not past `deadline`.
    async fn open_with_report(&self, actor: &Actor, public_id: &str, deadline: Instant) -> Result<Opened> {
        let mut opened = self.open_submission(actor, public_id).await?;
        if opened.submission.awaits_diagnosis && opened.disclosure.feedback == Feedback::Full {
            let Submission { id, revision_id, dataset_id, upload_id, upload_size, .. } = opened.submission;
            let has_patterns = opened.submission.report.patterns.is_some();
            let undiagnosed = Undiagnosed { id, revision_id, dataset_id, upload_id, upload_size, has_patterns };
            self.diagnoses.await_diagnosis(undiagnosed, deadline).await;
            opened = self.open_submission(actor, public_id).await?;
        }
        let Submission { id, report, .. } = opened.submission;
        let of_sending = self.visibility.sending_report(opened.disclosure, id, report.verdict).await?;
        opened.submission.report = of_sending.unwrap_or_else(|| opened.disclosure.report(report));
        if !actor.is_staff() {
            opened.submission.report = opened.submission.report.for_contestant();
        }
        opened.submission.report.points = self.scores.points_of(public_id, opened.submission.report.verdict).await?;
        Ok(opened)
    }

    pub async fn receipt(&self, actor: &Actor, public_id: &str) -> Result<Receipt> {
        self.receipt_by(actor, public_id, diagnoses::deadline()).await
    }

    /// For one of several submissions, which share the time that their reader waits for hints.
    pub(in crate::app) async fn receipt_by(
        &self,
        actor: &Actor,
        public_id: &str,
        deadline: Instant,
    ) -> Result<Receipt> {
        let Opened { submission, test, .. } = self.open_with_report(actor, public_id, deadline).await?;
        Ok(Receipt { public_id: submission.public_id, slug: test.slug, report: submission.report, is_repeat: false })
    }

    /// Adds the points, and the hint that was not ready with the verdict if it comes soon.
    pub async fn with_hint(&self, actor: &Actor, mut receipt: Receipt) -> Result<Receipt> {
        if !receipt.report.awaits_hint {
            receipt.report.points = self.scores.points_of(&receipt.public_id, receipt.report.verdict).await?;
            return Ok(receipt);
        }
        Ok(Receipt { is_repeat: receipt.is_repeat, ..self.receipt(actor, &receipt.public_id).await? })
    }

    pub async fn details(&self, actor: &Actor, public_id: &str, language: Language) -> Result<Details> {
        let Opened { submission, test, contest, disclosure } =
            self.open_with_report(actor, public_id, diagnoses::deadline()).await?;
        let feedback = disclosure.feedback;
        let problem = self.catalog.stored_problem(&test.slug, language).await?;
        let mut details = Details {
            submission,
            test,
            problem,
            contest,
            lessons: Vec::new(),
            rivalry: None,
            own_drawing: None,
            past_verdicts: Vec::new(),
            previews: None,
        };
        let (submission, test) = (&details.submission, &details.test);
        if feedback != Feedback::None {
            details.past_verdicts = self.store.read().await?.past_verdicts(submission.id).await?;
        }
        let has_wrong_case = submission.report.tally.as_ref().is_some_and(|tally| tally.first_wrong.is_some());
        if disclosure.explains() && has_wrong_case {
            let key = self.answer_keys.key(test, submission.dataset_id).await?;
            let report = submission.report.clone();
            details.lessons = self.explaining_pool.run(move || Ok(key.lessons(&report))).await?;
        }
        let verdict = submission.report.verdict;
        if feedback != Feedback::None && verdict.is_graded() && test.scoring.measure.has_objective() {
            details.rivalry = self.scores.rivalry(public_id).await?;
        }
        // The picture of a wrong answer may show what is wrong with it.
        let may_be_drawn = verdict == Verdict::Accepted || (verdict.is_graded() && disclosure.draws_wrong_answers());
        if may_be_drawn && disclosure.gives_files {
            details.own_drawing = self.own_drawing(submission, test).await?;
        }
        let is_a_pupils = submission.user_id.is_some() && submission.user_id != actor.user_id();
        if actor.is_staff() || (is_a_pupils && disclosure.gives_files) {
            let mut db = self.store.read().await?;
            let (input, upload) = (db.input_blob(submission.dataset_id).await?, db.blob(submission.upload_id).await?);
            details.previews = Some([preview(&input)?, preview(&upload)?]);
        }
        Ok(details)
    }

    async fn own_drawing(&self, submission: &Submission, test: &Test) -> Result<Option<Drawing>> {
        let has_programs = test.version_id.is_some();
        if !has_programs || submission.upload_size > LARGEST_DRAWN_UPLOAD || submission.report.picture.is_some() {
            return Ok(None);
        }
        let key = self.answer_keys.key(test, submission.dataset_id).await?;
        if key.problem.drawer.is_none() {
            return Ok(None);
        }
        let upload = self.blobs.unpacked(BlobRef::Blob(submission.upload_id)).await?;
        let report = submission.report.clone();
        self.explaining_pool.run(move || Ok(key.own_drawing(&upload, &report))).await
    }

    /// Byte for byte.
    pub async fn kept_file(&self, actor: &Actor, public_id: &str, which: Kept) -> Result<Download> {
        let Opened { submission, test, contest, disclosure } = self.open_submission(actor, public_id).await?;
        if !disclosure.gives_files {
            return Err(files_withheld());
        }
        let stem = format!("{}-{}-{}", test.slug, test.name, &public_id[..6]);
        let (file_name, value) = match which {
            Kept::Input => {
                if contest.is_none() && !test.is_sample {
                    self.catalog.known_gate(actor, &test.slug).await?.require_test(&test)?;
                }
                (format!("{stem}.in"), BlobRef::InputOf(submission.dataset_id))
            }
            Kept::Answer if submission.is_freed => return Err(Error::not_found(msg!("space-file-is-gone"))),
            Kept::Answer => (format!("{stem}.txt"), BlobRef::Blob(submission.upload_id)),
            Kept::Source => {
                let source_id = submission.source_id.ok_or_else(|| Error::not_found(msg!("unknown-page")))?;
                (format!("{stem}-{}", submission.source_name.as_deref().unwrap_or("source")), BlobRef::Blob(source_id))
            }
        };
        self.blobs.download(actor, file_name, value).await
    }
}

fn preview(blob: &Blob) -> Result<String> {
    let more = if blob.size.unsigned_abs() > PREVIEW_BYTES { "\n…" } else { "" };
    Ok(text::decode(&blob.unpack_start(PREVIEW_BYTES)?).into_owned() + more)
}
