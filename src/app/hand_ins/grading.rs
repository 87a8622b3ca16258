//! Grades an upload to an attempt, and looks for the other input that a wrong one may answer.

use super::grader::{self, Diagnose, Graded, answers_another, could_share_an_answer};
use crate::app::App;
use crate::app::runtime::upload::Upload;
use crate::contest::Feedback;
use crate::foundation::error::Result;
use crate::foundation::ids::{Digest, UserId};
use crate::foundation::message::msg;
use crate::grading::{Reason, Report};
use crate::store::attempts::Attempt;
use crate::store::blobs::Blob;
use crate::store::submissions::{InContest, NewSubmission};
use crate::store::tests::Test;

/// What a wrong upload turns out to be the right answer to.
#[derive(Default)]
struct MixUp {
    rejection: Option<Report>,
    /// Whose personal input it answers.
    copied_from: Option<UserId>,
}

/// `source` is the contestant's program, with its file name.
pub(in crate::app) async fn grade(
    app: &App,
    attempt: &Attempt,
    test: &Test,
    upload: Upload,
    source: Option<(Option<String>, Blob)>,
) -> Result<NewSubmission> {
    let hides_verdict = attempt.round.rules.feedback == Feedback::None || attempt.is_joined();
    let shows_hint = attempt.round.rules.feedback == Feedback::Full && !attempt.is_joined();
    let diagnose = if shows_hint || attempt.is_sample { Diagnose::Now } else { Diagnose::Later };
    let Graded { mut submission, fingerprint } =
        grader::grade(app, Some(attempt.user_id), test, attempt.dataset_id, upload, diagnose, false).await?;
    // The search is made for wrong answers alone, so within a sending its time would tell how many are wrong.
    let mix_up = match fingerprint.filter(|_| !attempt.is_joined()) {
        Some(fingerprint) => find_mix_up(app, attempt, test, &fingerprint).await?,
        None => MixUp::default(),
    };
    if let Some(rejection) = mix_up.rejection.filter(|_| !hides_verdict) {
        submission.report = rejection;
    }

    submission.in_contest = Some(InContest {
        contest_id: attempt.contest_id,
        attempt_id: attempt.id,
        source,
        copied_from: mix_up.copied_from,
    });
    Ok(submission)
}

/// Only the round's samples and one's own closed personal attempts are named: their answers are worth
/// nothing. Naming any other input would be a free verdict on it.
async fn find_mix_up(app: &App, attempt: &Attempt, test: &Test, fingerprint: &Digest) -> Result<MixUp> {
    let is_rounds_sample = |other: &&Test| other.is_sample && attempt.round.rules.problems.contains(&other.slug);
    let tests = app.store.tests_answered_by(fingerprint).await?;
    if let Some(sample) = tests.iter().filter(is_rounds_sample).find(|sample| !could_share_an_answer(sample, test)) {
        return Ok(MixUp { rejection: Some(answers_another(sample, test)), copied_from: None });
    }
    let answered = app.store.read().await?.attempts_answered_by(attempt.contest_id, fingerprint).await?;
    let (own, others): (Vec<_>, Vec<_>) = answered.into_iter().partition(|other| other.user_id == attempt.user_id);
    if own.is_empty() {
        // Two short answers are often equal by chance, and that is no reason to suspect anyone.
        let copied = others.first().filter(|_| !could_share_an_answer(test, test));
        return Ok(MixUp { rejection: None, copied_from: copied.map(|other| other.user_id) });
    }
    let now = app.clock.now();
    let Some(old) = own.iter().find(|own| !own.is_open(now)) else {
        return Ok(MixUp::default());
    };
    let old_test = app.store.test_at(old.revision_id).await?;
    let rejection = if could_share_an_answer(&old_test, test) {
        None
    } else if old.test_id == test.id {
        let advice = msg!("reject-old-attempt", old = old.file_name(test), new = attempt.file_name(test));
        Some(Report::rejected(Reason::StaleInput, advice))
    } else {
        Some(answers_another(&old_test, test))
    };
    Ok(MixUp { rejection, copied_from: None })
}
