//! An input with the places of its cases, and an input with its answer.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::compare::Comparison;
use crate::scoring::Scoring;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    /// As contestants get it.
    pub bytes: Vec<u8>,
    /// Empty where it is not known how the input divides.
    pub cases: Vec<Case>,
}

/// Stored as JSON beside a dataset, so fields are only added.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    pub span: Range<usize>,
    /// Orders cases by how easy they are to trace by hand.
    pub size: u64,
    /// What the setter wrote after the case's mark.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
}

/// What an upload is checked against.
pub struct Dataset {
    pub input: Input,
    /// The jury's answer, decoded as `comparison` reads it.
    pub expected: String,
    pub comparison: Comparison,
    pub scoring: Scoring,
}

impl Input {
    pub fn undivided(bytes: Vec<u8>) -> Self {
        Self { bytes, cases: Vec::new() }
    }

    /// The lines of one case, without the input's count or last line.
    pub fn case(&self, index: usize) -> Option<&[u8]> {
        self.bytes.get(self.cases.get(index)?.span.clone())
    }

    pub fn each_case(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.cases.len()).filter_map(|index| self.case(index))
    }
}

impl Dataset {
    pub fn new(input: Input, expected: &[u8], comparison: Comparison) -> Self {
        let expected = comparison.decode(expected).into_owned();
        Self { input, comparison: comparison.for_answer(&expected), expected, scoring: Scoring::default() }
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.input.bytes.len() + self.expected.len()
    }
}
