//! How much of one upload's result a reader gets. `visibility` decides that, and this file cuts the result down to it.

use super::{End, Feedback, Rules};
use crate::foundation::ids::ContestId;
use crate::foundation::message::{Message, msg};
use crate::grading::{Report, Verdict};
use crate::scoring::ranking::Ranking;

/// How much a test's answer is worth to someone who is still to play it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputKind {
    /// The statement shows it.
    Sample,
    /// Each round draws inputs of its own.
    Generated,
    /// Every round with the test has this very input.
    Fixed,
    /// A fixed input whose answers are ranked by an objective.
    Optimised,
}

/// The round that an upload was sent in, with the rules that shape its result.
#[derive(Clone, Copy, Debug)]
pub struct SentIn {
    pub contest: ContestId,
    pub(super) feedback: Feedback,
    pub(super) draws_anew: bool,
    pub(super) ranking: Ranking,
}

/// For how long an input's answer is kept back, since it can still earn someone points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Secret {
    Until(End),
    /// The problem may be set again.
    WhileHidden,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Disclosure {
    pub feedback: Feedback,
    /// It holds whatever the feedback is.
    pub(super) secret: Option<Secret>,
    /// The input and the upload itself, which may be a right answer.
    pub gives_files: bool,
    /// Set if the upload is a file of a joined hand-in, whose verdict is shown in place of its own, under this rule.
    pub of_hand_in: Option<Feedback>,
    /// Under ICPC ranking a partial answer is a wrong one, and is shown as that.
    pub(super) gives_partial_credit: bool,
    /// Where any valid answer counts, why one is not valid gives no other away.
    pub(super) gives_checkers_reason: bool,
}

impl SentIn {
    pub fn new(contest: ContestId, rules: &Rules) -> Self {
        Self { contest, feedback: rules.feedback, draws_anew: rules.draws_anew(), ranking: rules.ranking }
    }
}

impl Secret {
    fn message(self) -> Message {
        match self {
            Self::Until(until) => msg!("answer-kept-until").with_message("until", until.message()),
            Self::WhileHidden => msg!("answer-kept-while-hidden"),
        }
    }
}

impl Disclosure {
    pub(super) fn everything(sent_in: Option<SentIn>) -> Self {
        Self {
            feedback: Feedback::Full,
            secret: None,
            gives_files: true,
            of_hand_in: None,
            gives_partial_credit: sent_in.is_none_or(|sent_in| sent_in.ranking != Ranking::Icpc),
            gives_checkers_reason: true,
        }
    }

    /// Whether the reader gets the wrong cases, with what was expected.
    pub fn explains(self) -> bool {
        self.feedback == Feedback::Full && self.secret.is_none()
    }

    pub fn draws_wrong_answers(self) -> bool {
        self.explains() || (self.feedback == Feedback::Full && self.gives_checkers_reason)
    }

    pub fn verdict(self, verdict: Verdict) -> Verdict {
        self.feedback.verdict(if self.gives_partial_credit { verdict } else { verdict.without_partial_credit() })
    }

    pub fn report(self, report: Report) -> Report {
        let report = if self.gives_partial_credit { report } else { report.without_partial_credit() };
        let tells_reason = self.gives_checkers_reason && report.is_wrong() && self.feedback != Feedback::None;
        let reason = report.checkers_reason().filter(|_| tells_reason && !self.explains());
        let mut shown = match self.secret.filter(|_| matches!(self.feedback, Feedback::Cases | Feedback::Full)) {
            Some(secret) if report.is_wrong() => self.without_answer(report, secret),
            // The checker's picture of a right answer is as good as the file.
            Some(_) if !self.gives_files => Feedback::Verdict.report(report),
            _ => self.feedback.report(report),
        };
        if let Some(reason) = reason {
            shown.remarks = vec![reason];
        }
        shown
    }

    /// Even the number of right cases narrows an answer down, one changed case at a time. A hint does not, since it
    /// follows from what wrong programs print.
    fn without_answer(self, report: Report, secret: Secret) -> Report {
        let shown = Report::plain(report.verdict, secret.message()).with_earned(report.earned());
        if self.feedback == Feedback::Full { shown.with_hint_of(report) } else { shown }
    }

    /// Under `one_verdict` a file's own result stays hidden, also once the round is over.
    pub fn within_joined_hand_in(self) -> Self {
        let of_hand_in = if self.feedback == Feedback::None { Feedback::None } else { Feedback::Verdict };
        Self { feedback: Feedback::None, of_hand_in: Some(of_hand_in), ..self }
    }
}
