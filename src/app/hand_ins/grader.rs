//! Grading an upload, for practice and contests alike.

use super::space;
use crate::app::App;
use crate::app::problems::answer_keys;
use crate::app::runtime::upload::Upload;
use crate::foundation::error::Result;
use crate::foundation::ids::{self, DatasetId, Digest, UserId};
use crate::foundation::message::msg;
use crate::grading::{Reason, Report, Verdict, fingerprint};
use crate::problem::Effort;
use crate::store::blobs::Blob;
use crate::store::submissions::NewSubmission;
use crate::store::tests::Test;

/// A kept submission, with as much of its report as its sender may see.
pub struct Receipt {
    pub public_id: String,
    pub slug: String,
    pub report: Report,
    /// The same bytes were sent before, and this is that submission.
    pub is_repeat: bool,
}

pub(in crate::app) struct Graded {
    pub submission: NewSubmission,
    /// Of a wrong answer, by which to look for the input that it does answer.
    pub fingerprint: Option<Digest>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::app) enum Diagnose {
    /// As far as that is quick.
    Now,
    /// For a sender who is shown no hint. It would only slow their verdict, and its time would give a hidden one away.
    Later,
}

pub(in crate::app) async fn grade(
    app: &App,
    user_id: Option<UserId>,
    test: &Test,
    dataset_id: DatasetId,
    mut upload: Upload,
    diagnose: Diagnose,
    is_practice: bool,
) -> Result<Graded> {
    let key = answer_keys::get(app, test, dataset_id).await?;
    let Test { id: test_id, revision_id, .. } = *test;
    let has_cases = test.cases.is_some();
    let size = upload.weight()?.saturating_add(key.data.size() as u64);
    let runs_checker = key.problem.checker.is_program();
    // A checker may accept answers that are much longer than the jury's, which may even be empty.
    let right_size =
        (key.data.expected.len() as u64).max(if runs_checker { test.input_size.unsigned_abs() } else { 0 });
    let has_taught_hints = !app.store.taught_hints(&test.slug).await?.is_empty();
    let grade = move || {
        let bytes = upload.answer()?;
        let report = match diagnose {
            Diagnose::Now if has_taught_hints => key.grade_with_diagnosis(&bytes, Effort::Quick).awaiting_hint(),
            Diagnose::Now => key.grade_with_diagnosis(&bytes, Effort::Quick),
            Diagnose::Later => key.grade(&bytes).awaiting_hint(),
        };
        let fingerprint = (report.verdict == Verdict::WrongAnswer && has_cases).then(|| fingerprint(&bytes));
        let submission = NewSubmission {
            public_id: ids::unguessable(),
            test_id,
            revision_id,
            dataset_id,
            user_id,
            upload: Blob::pack(&bytes)?,
            file_name: upload.file_name,
            received_at: upload.received_at,
            report,
            in_contest: None,
        };
        Ok(Graded { submission, fingerprint })
    };
    let graded = match runs_checker {
        true if is_practice => app.pools.practice_checking.run(grade).await?,
        true => app.pools.checking.run(grade).await?,
        false => app.pools.grading.run_if_large(size as i64, grade).await?,
    };
    if let Some(user_id) = user_id {
        space::require_room(app, user_id, &graded.submission.upload, right_size).await?;
    }
    Ok(graded)
}

/// The rejection of an output that is right for another test.
pub(in crate::app) fn answers_another(other: &Test, sent_for: &Test) -> Report {
    let path = |test: &Test| format!("{} / {}", test.slug, test.name);
    Report::rejected(Reason::OtherTest, msg!("reject-other-test", other = path(other), test = path(sent_for)))
}

/// Whether the answer to one input has a real chance of being right for the other. Rejecting it only
/// when it is wrong would then make it a free guess, and the reason given might well be false.
pub(in crate::app) fn could_share_an_answer(one: &Test, other: &Test) -> bool {
    const FEWEST_CASES_BEYOND_CHANCE: i64 = 10;
    one.cases == other.cases && one.cases < Some(FEWEST_CASES_BEYOND_CHANCE)
}
