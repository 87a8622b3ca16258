//! What grading found. A [`Report`] is stored as JSON, so fields are only ever added, with defaults.

use serde::{Deserialize, Serialize};

use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    /// Not an answer to this input. It costs nothing.
    Rejected,
    /// Kept, but not graded unless an admin admits it.
    Late,
    /// Graded, but a contest's rules hide how. Never stored.
    Withheld,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong_answer",
            Self::Rejected => "rejected",
            Self::Late => "late",
            Self::Withheld => "withheld",
        }
    }

    pub fn is_graded(self) -> bool {
        matches!(self, Self::Accepted | Self::WrongAnswer)
    }

    pub fn title(self) -> Message {
        match self {
            Self::Accepted => msg!("verdict-accepted"),
            Self::WrongAnswer => msg!("verdict-wrong"),
            Self::Rejected => msg!("verdict-rejected"),
            Self::Late => msg!("verdict-late"),
            Self::Withheld => msg!("verdict-withheld"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Empty,
    NotText,
    IsInput,
    SourceCode,
    StaleInput,
    OtherTest,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub verdict: Verdict,
    pub reason: Option<Reason>,
    pub remarks: Vec<Message>,
    pub tally: Option<Tally>,
    /// The id of a classic mistake.
    pub diagnosis: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub total: usize,
    pub right: usize,
    /// The answers are right and only their form is not, so there is no case to learn from.
    pub is_only_form: bool,
    /// The strip of all cases: how many are wrong in each run of `cases_per_mark`.
    pub cases_per_mark: usize,
    pub wrong_by_mark: Vec<usize>,
    pub first_wrong: Option<WrongCase>,
    pub smallest_wrong: Option<WrongCase>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WrongCase {
    /// From 1.
    pub number: usize,
    pub expected: String,
    pub found: Option<String>,
}

impl Tally {
    /// An output without cases counts as one.
    pub(super) fn one_wrong_file() -> Self {
        Self { total: 1, ..Self::default() }
    }
}

/// A report as the API and `grade --json` give it.
#[derive(Serialize)]
pub struct Summary {
    pub verdict: Option<Verdict>,
    pub message: String,
    pub cases_right: Option<usize>,
    pub cases_total: Option<usize>,
    pub first_wrong_case: Option<usize>,
    pub reason: Option<Reason>,
    pub diagnosis: Option<Diagnosis>,
}

#[derive(Serialize)]
pub struct Diagnosis {
    pub id: String,
    pub hint: String,
}

impl Report {
    pub(super) fn accepted(total: usize, note: Option<Message>) -> Self {
        let remarks = std::iter::once(msg!("all-right", count = total)).chain(note).collect();
        let tally = Tally { total, right: total, ..Tally::default() };
        Self { verdict: Verdict::Accepted, reason: None, remarks, tally: Some(tally), diagnosis: None }
    }

    pub(super) fn wrong(tally: Tally, remarks: Vec<Message>) -> Self {
        Self { verdict: Verdict::WrongAnswer, reason: None, remarks, tally: Some(tally), diagnosis: None }
    }

    pub fn rejected(reason: Reason, advice: Message) -> Self {
        Self { reason: Some(reason), ..Self::plain(Verdict::Rejected, advice) }
    }

    pub fn plain(verdict: Verdict, remark: Message) -> Self {
        Self { verdict, reason: None, remarks: vec![remark], tally: None, diagnosis: None }
    }

    pub fn is_wrong(&self) -> bool {
        self.verdict == Verdict::WrongAnswer
    }

    pub fn summary(&self, slug: &str, language: Language) -> Summary {
        let remarks: Vec<_> = self.remarks.iter().map(|remark| remark.say(language)).collect();
        let tally = self.tally.as_ref();
        Summary {
            verdict: Some(self.verdict).filter(|&verdict| verdict != Verdict::Withheld),
            message: remarks.join(if language == Language::English { " " } else { "" }),
            cases_right: tally.map(|tally| tally.right),
            cases_total: tally.map(|tally| tally.total),
            first_wrong_case: tally.and_then(|tally| Some(tally.first_wrong.as_ref()?.number)),
            reason: self.reason,
            diagnosis: self.diagnosis.clone().map(|id| Diagnosis { hint: hint(slug, &id).say(language), id }),
        }
    }
}

pub fn hint(slug: &str, diagnosis: &str) -> Message {
    Message::new(format!("{slug}-hint-{diagnosis}"))
}
