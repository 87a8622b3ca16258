//! The part that understands a problem's cases as values, where the other parts see only text.
//!
//! It is what lets the judge forgive an input's layout, shrink a case, and recognise a mistake whose
//! output differs from program to program.

use serde::Serialize;

use super::{Finding, Input};
use crate::foundation::error::Result;
use crate::foundation::message::Message;

/// The answer to one case: a whole number, or `None` where there is no way.
pub type Answer = Option<i64>;

pub trait Model: Send + Sync {
    /// Forgives layout, and gives the input exactly in the statement's format. An error names the line.
    fn read(&self, input: &str) -> Result<Input>;

    /// Whether a line could be the answer to some case.
    fn reads_as_answer(&self, line: &str) -> bool;

    /// Cases that are strictly simpler than this one, the simplest first.
    fn simpler(&self, case: &[u8]) -> Result<Vec<Vec<u8>>>;

    fn analyse(&self, input: &[u8], expected: &str) -> Result<Box<dyn Analysis>>;
}

/// What the model knows about one input. It caches what each mistake prints, so keep it while it is in use.
pub trait Analysis: Send + Sync {
    /// Looks for the mistake that explains the upload. A wrong hint is worse than none.
    fn diagnose(&self, upload: &[u8], effort: Effort) -> Diagnosed;

    fn exposed(&self) -> Vec<Exposed>;

    fn bounds(&self) -> Vec<Reached>;

    fn answers(&self) -> &[Answer];

    fn traits(&self) -> &[Trait];
}

/// Something that is known about each case of an input, and that the wrong ones may have in common.
pub enum Trait {
    /// `yes` and `no` are clauses about one case, such as "T lies on the edge".
    Flag {
        yes: Message,
        no: Message,
        values: Vec<bool>,
    },
    Quantity {
        name: Message,
        values: Vec<Option<i128>>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// No more than a verdict can wait for. It runs no program.
    Quick,
    Thorough,
}

pub enum Diagnosed {
    Found(Finding),
    Nothing,
    /// A thorough search may yet find something.
    Unfinished,
}

impl Diagnosed {
    pub fn found(self) -> Option<Finding> {
        if let Self::Found(finding) = self { Some(finding) } else { None }
    }
}

impl From<Option<Finding>> for Diagnosed {
    fn from(finding: Option<Finding>) -> Self {
        finding.map_or(Self::Nothing, Self::Found)
    }
}

/// How well one input exposes one mistake.
pub struct Exposed {
    pub id: String,
    /// For each way to make the mistake, how many cases it gets wrong.
    pub wrong_cases: Vec<usize>,
    /// No input within the classic bounds can expose it.
    pub is_beyond_classic: bool,
}

/// How far an input goes towards one of the statement's bounds.
#[derive(Serialize)]
pub struct Reached {
    pub name: &'static str,
    pub least: i64,
    pub most: i64,
    pub classic: [i64; 2],
}

impl Reached {
    pub fn is_classic(&self) -> bool {
        self.classic[0] <= self.least && self.most <= self.classic[1]
    }
}
