//! What grading found. A [`Report`] is stored as JSON, so fields are only ever added, with defaults.

use serde::{Deserialize, Serialize};

use super::Tally;
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::foundation::points::Points;
use crate::problem::{Diagnosed, Hint, Outcome};
use crate::scoring::{Credit, Measure};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Accepted,
    /// It earns some of its test's points.
    Partial,
    WrongAnswer,
    /// Not an answer to this input. It costs nothing.
    Rejected,
    /// Kept, but not graded unless an admin admits it.
    Late,
    /// Kept, but the checker failed on it. It costs nothing, and a rejudge settles it.
    Unjudged,
    /// Kept with its time, and in its checker's queue.
    Waiting,
    /// Graded, but a contest's rules hide how. Never stored.
    Withheld,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::Partial => "partial",
            Self::WrongAnswer => "wrong_answer",
            Self::Rejected => "rejected",
            Self::Late => "late",
            Self::Unjudged => "unjudged",
            Self::Waiting => "waiting",
            Self::Withheld => "withheld",
        }
    }

    pub fn is_graded(self) -> bool {
        matches!(self, Self::Accepted | Self::Partial | Self::WrongAnswer)
    }

    pub fn without_partial_credit(self) -> Self {
        if self == Self::Partial { Self::WrongAnswer } else { self }
    }

    /// What an upload with this verdict and these scores has earned.
    pub fn earned(self, credit: Option<f64>, objective: Option<f64>) -> Credit {
        match self {
            Self::Accepted => objective.map_or(Credit::Full, Credit::Objective),
            Self::Partial => credit.map_or(Credit::Nothing, Credit::Partial),
            _ => Credit::Nothing,
        }
    }

    pub fn title(self) -> Message {
        match self {
            Self::Accepted => msg!("verdict-accepted"),
            Self::Partial => msg!("verdict-partial"),
            Self::WrongAnswer => msg!("verdict-wrong"),
            Self::Rejected => msg!("verdict-rejected"),
            Self::Late => msg!("verdict-late"),
            Self::Unjudged => msg!("verdict-unjudged"),
            Self::Waiting => msg!("verdict-waiting"),
            Self::Withheld => msg!("verdict-withheld"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Empty,
    NotText,
    IsInput,
    SourceCode,
    Crash,
    StaleInput,
    OtherTest,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub verdict: Verdict,
    pub reason: Option<Reason>,
    pub remarks: Vec<Message>,
    pub tally: Option<Tally>,
    /// The id of a known mistake.
    pub diagnosis: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hint: Option<Hint>,
    /// What is true of the wrong cases. `None` until that has been looked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub patterns: Option<Vec<Message>>,
    /// A hint is still being looked for.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub awaits_hint: bool,
    /// What the checker said to the jury, or how it failed. Only staff see it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub for_jury: Option<Message>,
    /// What the checker drew of the upload, as a `data:` address.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture: Option<String>,
    /// From 0 to 1, where the test is scored by cases or the checker gave a credit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub credit: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub objective: Option<f64>,
    /// What it is worth now. That can change with anyone's upload, so it is filled in for each reader and never stored.
    #[serde(skip)]
    pub points: Option<Points>,
}

/// A report as the API and `grade --json` give it.
#[derive(Serialize, utoipa::ToSchema)]
pub struct Summary {
    pub verdict: Option<Verdict>,
    pub message: String,
    pub points: Option<Points>,
    pub score: Option<f64>,
    pub cases_right: Option<usize>,
    pub cases_total: Option<usize>,
    pub first_wrong_case: Option<usize>,
    pub reason: Option<Reason>,
    pub diagnosis: Option<Diagnosis>,
    pub patterns: Vec<String>,
}

#[derive(Serialize, utoipa::ToSchema)]
pub struct Diagnosis {
    pub id: String,
    pub hint: String,
}

impl Report {
    pub(super) fn accepted(outcome: &Outcome, note: Option<Message>) -> Self {
        let total = outcome.cases.len();
        let praise = if outcome.objective.is_some() { msg!("answer-valid") } else { msg!("all-right", count = total) };
        let remarks = std::iter::once(praise).chain(note).collect();
        let tally = Tally { total, right: total, ..Tally::default() };
        Self { tally: Some(tally), ..Self::new(Verdict::Accepted, remarks) }
    }

    pub(super) fn wrong(tally: Tally, remarks: Vec<Message>) -> Self {
        Self { tally: Some(tally), ..Self::new(Verdict::WrongAnswer, remarks) }
    }

    pub fn rejected(reason: Reason, advice: Message) -> Self {
        Self { reason: Some(reason), ..Self::plain(Verdict::Rejected, advice) }
    }

    pub fn plain(verdict: Verdict, remark: Message) -> Self {
        Self::new(verdict, vec![remark])
    }

    pub fn waiting() -> Self {
        Self::plain(Verdict::Waiting, msg!("waiting-for-checker"))
    }

    /// `account` says what failed, for staff.
    pub fn unjudged(account: Message) -> Self {
        Self { for_jury: Some(account), ..Self::plain(Verdict::Unjudged, msg!("unjudged")) }
    }

    fn new(verdict: Verdict, remarks: Vec<Message>) -> Self {
        Self {
            verdict,
            reason: None,
            remarks,
            tally: None,
            diagnosis: None,
            hint: None,
            patterns: None,
            awaits_hint: false,
            for_jury: None,
            picture: None,
            credit: None,
            objective: None,
            points: None,
        }
    }

    pub(super) fn scored(mut self, measure: Measure, outcome: &Outcome) -> Self {
        let credit = outcome.mean_credit();
        self.objective = outcome.objective;
        self.credit = (measure == Measure::Cases || outcome.has_scores()).then_some(credit);
        if measure == Measure::Cases && self.verdict == Verdict::WrongAnswer && credit > 0.0 {
            self.verdict = Verdict::Partial;
        }
        self
    }

    /// For a contest that knows only right and wrong.
    pub fn without_partial_credit(self) -> Self {
        Self { verdict: self.verdict.without_partial_credit(), ..self }
    }

    /// Takes over the scores that points follow from, and no other.
    pub fn with_earned(self, earned: Credit) -> Self {
        let credit = if let Credit::Partial(credit) = earned { Some(credit) } else { None };
        Self { credit, objective: earned.objective(), ..self }
    }

    pub fn earned(&self) -> Credit {
        self.verdict.earned(self.credit, self.objective)
    }

    pub(super) fn with_extras_of(self, outcome: Outcome) -> Self {
        Self { for_jury: outcome.for_jury.map(Message::from), picture: outcome.picture, ..self }
    }

    pub fn with_hint_of(self, other: Self) -> Self {
        Self { diagnosis: other.diagnosis, hint: other.hint, awaits_hint: other.awaits_hint, ..self }
    }

    /// What a checker program said against the upload, if that was the first remark.
    pub fn checkers_reason(&self) -> Option<Message> {
        self.remarks.first().filter(|remark| ["checker-says", "case-checker-says"].contains(&remark.id())).cloned()
    }

    pub fn for_contestant(self) -> Self {
        Self { for_jury: None, ..self }
    }

    pub fn with_tally(self, tally: Option<Tally>) -> Self {
        Self { tally, ..self }
    }

    /// Where only the form is wrong, no case is, so nothing is true of the wrong ones.
    pub(super) fn with_patterns(self, mut patterns: Option<Vec<Message>>) -> Self {
        if self.tally.as_ref().is_some_and(|tally| tally.is_only_form) {
            patterns = Some(Vec::new());
        }
        Self { patterns, ..self }
    }

    pub fn awaiting_hint(mut self) -> Self {
        self.awaits_hint = self.is_wrong() && self.diagnosis.is_none();
        self
    }

    pub fn set_diagnosis(&mut self, diagnosed: Diagnosed) {
        self.awaits_hint = matches!(diagnosed, Diagnosed::Unfinished);
        (self.diagnosis, self.hint) = diagnosed.found().map(|finding| (finding.id, finding.hint)).unzip();
    }

    /// A report that was stored without its hint is about a built-in problem.
    pub fn hint(&self, slug: &str) -> Option<Hint> {
        let mistake = self.diagnosis.as_ref()?;
        Some(self.hint.clone().unwrap_or_else(|| Hint::named(slug, mistake)))
    }

    pub fn patterns(&self) -> &[Message] {
        self.patterns.as_deref().unwrap_or_default()
    }

    /// Whether any of it is wrong, so that there is something to explain.
    pub fn is_wrong(&self) -> bool {
        matches!(self.verdict, Verdict::WrongAnswer | Verdict::Partial)
    }

    pub fn summary(&self, slug: &str, language: Language) -> Summary {
        let remarks: Vec<_> = self.remarks.iter().map(|remark| remark.say(language)).collect();
        let tally = self.tally.as_ref();
        let diagnosis = self.diagnosis.clone().zip(self.hint(slug));
        Summary {
            verdict: Some(self.verdict).filter(|&verdict| verdict != Verdict::Withheld),
            message: remarks.join(if language == Language::English { " " } else { "" }),
            points: self.points,
            score: self.objective.or(self.credit),
            cases_right: tally.map(|tally| tally.right),
            cases_total: tally.map(|tally| tally.total),
            first_wrong_case: tally.and_then(|tally| Some(tally.first_wrong.as_ref()?.number)),
            reason: self.reason,
            diagnosis: diagnosis.map(|(id, hint)| Diagnosis { id, hint: hint.say(language) }),
            patterns: self.patterns().iter().map(|pattern| pattern.say(language)).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_report_keeps_its_credit_to_the_last_bit() {
        for cases in 2..200 {
            let mut report = Report::plain(Verdict::Partial, "".into());
            report.credit = Some(1.0 / f64::from(cases));
            let stored = serde_json::to_string(&report).unwrap();
            assert_eq!(serde_json::from_str::<Report>(&stored).unwrap().credit, report.credit);
        }
    }
}
