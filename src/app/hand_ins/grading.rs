//! Grades one answer, with as much of a hint as its sender is shown at once.

use std::sync::Arc;

use crate::app::App;
use crate::app::problems::answer_keys;
use crate::contest::Feedback;
use crate::foundation::error::Result;
use crate::foundation::ids::{DatasetId, Digest, UserId};
use crate::grading::{AnswerKey, Report, Verdict, fingerprint};
use crate::problem::Effort;
use crate::store::attempts::Attempt;
use crate::store::tests::Test;

pub(super) struct Grader {
    key: Arc<AnswerKey>,
    /// Otherwise a hint would only slow the verdict, and its time would give a hidden one away.
    shows_hint: bool,
    has_taught_hints: bool,
    has_cases: bool,
}

pub(super) struct Graded {
    pub report: Report,
    /// Of a wrong answer, by which to look for the input that it does answer.
    pub fingerprint: Option<Digest>,
    /// Whose personal input it answers.
    pub copied_from: Option<UserId>,
}

impl From<Report> for Graded {
    fn from(report: Report) -> Self {
        Self { report, fingerprint: None, copied_from: None }
    }
}

impl Grader {
    pub async fn new(app: &App, test: &Test, dataset_id: DatasetId, attempt: Option<&Attempt>) -> Result<Self> {
        let explains =
            |attempt: &Attempt| attempt.round.rules.feedback == Feedback::Full && attempt.joint(test).is_none();
        Ok(Self {
            key: answer_keys::get(app, test, dataset_id).await?,
            shows_hint: attempt.is_none_or(|attempt| attempt.is_sample || explains(attempt)),
            has_taught_hints: !app.store.taught_hints(&test.slug).await?.is_empty(),
            has_cases: test.cases.is_some(),
        })
    }

    pub fn data_size(&self) -> u64 {
        self.key.data.size() as u64
    }

    /// How large a right answer may be. A checker may accept one that is much longer than the jury's.
    pub fn right_size(&self, test: &Test) -> u64 {
        let by_checker = if self.key.problem.checker.is_program() { test.input_size.unsigned_abs() } else { 0 };
        by_checker.max(self.key.data.expected.len() as u64)
    }

    /// A setter's checker may take seconds, or hang. So what it must grade is only screened, and then waits.
    pub fn grade_unless_checked(&self, answer: &[u8]) -> Graded {
        if !self.key.problem.checker.is_program() {
            return self.grade(answer);
        }
        let rejection = self.key.rejection(answer);
        rejection.map_or_else(Report::waiting, |stray| Report::rejected(stray.reason, stray.advice)).into()
    }

    pub fn grade(&self, answer: &[u8]) -> Graded {
        let report = match (self.shows_hint, self.has_taught_hints) {
            (true, true) => self.key.grade_with_diagnosis(answer, Effort::Quick).awaiting_hint(),
            (true, false) => self.key.grade_with_diagnosis(answer, Effort::Quick),
            (false, _) => self.key.grade(answer).awaiting_hint(),
        };
        let fingerprint = (report.verdict == Verdict::WrongAnswer && self.has_cases).then(|| fingerprint(answer));
        Graded { fingerprint, ..report.into() }
    }
}
