//! Looking at a submission, as far as its owner and its contest allow.

use tokio::time::Instant;

use super::diagnoses;
use super::points::{self, ObjectiveProgress};
use crate::app::App;
use crate::app::access::{self, Actor};
use crate::app::blobs::{self, BlobRef};
use crate::app::problems::visibility::{self, files_withheld};
use crate::app::problems::{answer_keys, catalog};
use crate::app::rounds::view;
use crate::app::runtime::downloads::Download;
use crate::contest::Feedback;
use crate::contest::disclosure::{Disclosure, SentIn};
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::grading::{Lesson, Marked, Report, Verdict};
use crate::problem::Drawing;
use crate::store::blobs::Blob;
use crate::store::contests::Contest;
use crate::store::problems::StoredProblem;
use crate::store::submissions::{PastVerdict, Submission, Undiagnosed};
use crate::store::tests::Test;

const PREVIEW_BYTES: u64 = 8 * 1024;
const LARGEST_SHOWN_UPLOAD: i64 = 1 << 20;

/// All that the result page shows.
pub struct Details {
    pub submission: Submission,
    /// At the revision that graded it.
    pub test: Test,
    pub problem: StoredProblem,
    pub contest: Option<Contest>,
    pub lessons: Vec<Lesson>,
    /// For a wrong answer that has no single case to show.
    pub whole: Option<Whole>,
    pub progress: Option<ObjectiveProgress>,
    /// The upload, as the problem's drawer draws it.
    pub own_drawing: Option<Drawing>,
    pub past_verdicts: Vec<PastVerdict>,
    /// It is the reader's own, and has opened a further part.
    pub opens_part: bool,
    /// For staff and teachers: how the input and the upload start.
    pub previews: Option<[String; 2]>,
}

/// An input with its outputs, as far as a page has room for them.
pub struct Whole {
    pub input: String,
    /// `None` where the reader may not know it, or the jury has none.
    pub expected: Option<Marked>,
    pub found: Marked,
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

/// Whoever has the address of an anonymous submission may open it.
pub(in crate::app) async fn open(app: &App, actor: &Actor, public_id: &str) -> Result<Opened> {
    let submission = app.store.read().await?.submission(public_id).await?;
    let submission = submission.ok_or_else(|| Error::not_found(msg!("unknown-submission")))?;
    let test = app.store.test_at(submission.revision_id).await?;
    let contest = match submission.contest_id {
        Some(id) => Some(app.store.contest_by_id(id).await?),
        None => None,
    };
    if let Some(owner_id) = submission.user_id {
        access::require_access_to_work(app, actor, owner_id, submission.contest_id).await?;
    }
    if let Some(contest) = contest.as_ref().filter(|contest| contest.round.rules.minds_devices()) {
        view::of(app, actor, contest.clone()).await?.admit_device(app, actor).await?;
    }
    let sent_in = contest.as_ref().map(|contest| SentIn::new(contest.id, &contest.round.rules));
    let disclosure = visibility::disclosure(app, actor, &test, sent_in).await?;
    Ok(Opened { submission, test, contest, disclosure })
}

/// Waits for a hint that is still being looked for, but not past `deadline`.
async fn open_with_report(app: &App, actor: &Actor, public_id: &str, deadline: Instant) -> Result<Opened> {
    let mut opened = open(app, actor, public_id).await?;
    if opened.submission.awaits_diagnosis && opened.disclosure.feedback == Feedback::Full {
        let Submission { id, revision_id, dataset_id, upload_id, upload_size, .. } = opened.submission;
        let has_patterns = opened.submission.report.patterns.is_some();
        let undiagnosed = Undiagnosed { id, revision_id, dataset_id, upload_id, upload_size, has_patterns };
        diagnoses::await_diagnosis(app, undiagnosed, deadline).await;
        opened = open(app, actor, public_id).await?;
    }
    let Submission { id, report, .. } = opened.submission;
    let of_hand_in = visibility::hand_in_report(app, opened.disclosure, id, report.verdict).await?;
    opened.submission.report = of_hand_in.unwrap_or_else(|| opened.disclosure.report(report));
    if !actor.is_staff() {
        opened.submission.report = opened.submission.report.for_contestant();
    }
    opened.submission.report.points = points::points_of(app, public_id, opened.submission.report.verdict).await?;
    if let Some(objective) = opened.submission.report.objective
        && let Some(progress) = points::progress(app, public_id).await?
    {
        opened.submission.report.remarks.extend(progress.remarks(opened.submission.received_at, objective));
    }
    Ok(opened)
}

pub async fn receipt(app: &App, actor: &Actor, public_id: &str) -> Result<Receipt> {
    receipt_by(app, actor, public_id, diagnoses::deadline()).await
}

/// For one of several submissions, which share the time that their reader waits for hints.
pub(in crate::app) async fn receipt_by(
    app: &App,
    actor: &Actor,
    public_id: &str,
    deadline: Instant,
) -> Result<Receipt> {
    let Opened { submission, test, .. } = open_with_report(app, actor, public_id, deadline).await?;
    Ok(Receipt { public_id: submission.public_id, slug: test.slug, report: submission.report, is_repeat: false })
}

/// Adds the points, and the hint that was not ready with the verdict if it comes soon.
pub async fn with_hint(app: &App, actor: &Actor, mut receipt: Receipt) -> Result<Receipt> {
    if !receipt.report.awaits_hint {
        receipt.report.points = points::points_of(app, &receipt.public_id, receipt.report.verdict).await?;
        return Ok(receipt);
    }
    Ok(Receipt { is_repeat: receipt.is_repeat, ..self::receipt(app, actor, &receipt.public_id).await? })
}

pub async fn details(app: &App, actor: &Actor, public_id: &str, language: Language) -> Result<Details> {
    let Opened { submission, test, contest, disclosure } =
        open_with_report(app, actor, public_id, diagnoses::deadline()).await?;
    let feedback = disclosure.feedback;
    let problem = catalog::stored_problem(app, &test.slug, language).await?;
    let mut details = Details {
        submission,
        test,
        problem,
        contest,
        lessons: Vec::new(),
        whole: None,
        progress: None,
        own_drawing: None,
        past_verdicts: Vec::new(),
        opens_part: false,
        previews: None,
    };
    let (submission, test) = (&details.submission, &details.test);
    if feedback != Feedback::None {
        details.past_verdicts = app.store.read().await?.past_verdicts(submission.id).await?;
    }
    let has_wrong_case = submission.report.tally.as_ref().is_some_and(|tally| tally.first_wrong.is_some());
    if disclosure.explains() && has_wrong_case {
        let key = answer_keys::get(app, test, submission.dataset_id).await?;
        let report = submission.report.clone();
        details.lessons = app.pools.explaining.run(move || Ok(key.lessons(&report))).await?;
    }
    let may_reread = disclosure.explains()
        || (disclosure.gives_files && disclosure.of_hand_in.is_none() && details.contest.is_some());
    if submission.report.is_wrong() && may_reread && details.lessons.iter().all(|lesson| lesson.input.is_none()) {
        details.whole = whole(app, submission, test, disclosure.explains()).await?;
    }
    let verdict = submission.report.verdict;
    if feedback != Feedback::None && verdict.is_graded() && test.scoring.measure.has_objective() {
        details.progress = points::progress(app, public_id).await?;
    }
    if verdict == Verdict::Accepted
        && submission.user_id == access::entrant_id(app, actor, submission.contest_id).await?
    {
        let waits = |other: &Test| other.scoring.after.as_deref() == Some(test.title());
        details.opens_part =
            submission.user_id.is_some() && app.store.tests_in_use(&test.slug).await?.iter().any(waits);
    }
    // The picture of a wrong answer may show what is wrong with it.
    let may_be_drawn = verdict == Verdict::Accepted || (verdict.is_graded() && disclosure.draws_wrong_answers());
    if may_be_drawn && disclosure.gives_files {
        details.own_drawing = own_drawing(app, submission, test).await?;
    }
    let is_a_pupils = submission.user_id.is_some() && submission.user_id != actor.user_id();
    if details.whole.is_none() && (actor.is_staff() || (is_a_pupils && disclosure.gives_files)) {
        let mut db = app.store.read().await?;
        let (input, upload) = (db.input_blob(submission.dataset_id).await?, db.blob(submission.upload_id).await?);
        details.previews = Some([preview(&input)?, preview(&upload)?]);
    }
    Ok(details)
}

async fn whole(app: &App, submission: &Submission, test: &Test, explains: bool) -> Result<Option<Whole>> {
    if submission.is_freed || submission.upload_size > LARGEST_SHOWN_UPLOAD {
        return Ok(None);
    }
    let key = answer_keys::get(app, test, submission.dataset_id).await?;
    let input = app.store.read().await?.input_blob(submission.dataset_id).await?;
    let upload = blobs::unpacked(app, BlobRef::Blob(submission.upload_id)).await?;
    let compare = move || {
        let input = preview(&input)?;
        let found = key.data.comparison.decode(&upload);
        let has_right_answer = !key.data.scoring.measure.has_objective() && !key.data.expected.is_empty();
        if !explains || !has_right_answer {
            return Ok(Some(Whole { input, expected: None, found: Marked::plain(&found) }));
        }
        let [expected, found] = key.side_by_side(&key.data.expected, &found);
        Ok(Some(Whole { input, expected: Some(expected), found }))
    };
    app.pools.explaining.run(compare).await
}

async fn own_drawing(app: &App, submission: &Submission, test: &Test) -> Result<Option<Drawing>> {
    let has_programs = test.version_id.is_some();
    if !has_programs || submission.upload_size > LARGEST_SHOWN_UPLOAD || submission.report.picture.is_some() {
        return Ok(None);
    }
    let key = answer_keys::get(app, test, submission.dataset_id).await?;
    if key.problem.drawer.is_none() {
        return Ok(None);
    }
    let upload = blobs::unpacked(app, BlobRef::Blob(submission.upload_id)).await?;
    let report = submission.report.clone();
    app.pools.explaining.run(move || Ok(key.own_drawing(&upload, &report))).await
}

/// Byte for byte.
pub async fn kept_file(app: &App, actor: &Actor, public_id: &str, which: Kept) -> Result<Download> {
    let Opened { submission, test, contest, disclosure } = open(app, actor, public_id).await?;
    if !disclosure.gives_files {
        return Err(files_withheld());
    }
    let stem = format!("{}-{}-{}", test.slug, test.name, &public_id[..6]);
    let (file_name, value) = match which {
        Kept::Input => {
            if contest.is_none() && !test.is_sample {
                catalog::require_known(app, actor, &test.slug).await?.require_test(&test)?;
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
    blobs::download(app, actor, file_name, value).await
}

fn preview(blob: &Blob) -> Result<String> {
    let more = if blob.size.unsigned_abs() > PREVIEW_BYTES { "\n…" } else { "" };
    Ok(text::decode(&blob.unpack_start(PREVIEW_BYTES)?).into_owned() + more)
}

/// A kept submission, with as much of its report as its sender may see.
pub struct Receipt {
    pub public_id: String,
    pub slug: String,
    pub report: Report,
    /// The same bytes were sent before, and this is that submission.
    pub is_repeat: bool,
}
