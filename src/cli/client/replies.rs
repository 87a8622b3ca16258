//! The parts of the API's replies that the client reads.

use serde::Deserialize;

use crate::foundation::time::Moment;
use crate::grading::{Reason, Verdict};

#[derive(Deserialize)]
pub struct Refusal {
    pub error: Cause,
}

#[derive(Deserialize)]
pub struct Cause {
    pub code: String,
    pub message: String,
}

#[derive(Deserialize)]
pub struct Me {
    pub login: String,
}

#[derive(Deserialize)]
pub struct NewToken {
    pub token: String,
}

/// As practice or a contest has it. Each leaves out the other's fields.
#[derive(Deserialize)]
pub struct Problem {
    pub tests: Vec<Test>,
    pub solved: Vec<String>,

    #[serde(default)]
    pub homework: Vec<String>,
    #[serde(default)]
    pub requires_source: bool,
    pub now: Option<Moment>,
    pub ends_at: Option<Moment>,
}

#[derive(Deserialize)]
pub struct Test {
    pub name: String,
    pub is_sample: bool,
    pub joined_as: Option<String>,
    #[serde(default)]
    pub is_open: bool,
    #[serde(default)]
    pub is_withheld: bool,
    #[serde(default)]
    pub is_locked: bool,
    pub tries_left: Option<usize>,
    pub waits_until: Option<Moment>,
    pub closed_until: Option<Moment>,
    /// A contest has none, since each attempt has its own input.
    pub input_url: Option<String>,
}

impl Test {
    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.joined_as.as_deref() == Some(name)
    }
}

#[derive(Deserialize)]
pub struct Attempt {
    pub id: String,
    pub input_url: String,
    pub expires_at: Moment,
    pub joined: Vec<JoinedInput>,
}

#[derive(Deserialize)]
pub struct JoinedInput {
    pub test: String,
    pub input_url: String,
}

#[derive(Deserialize)]
pub struct Report {
    pub id: String,
    verdict: Option<Verdict>,
    pub message: String,
    pub points: Option<f64>,
    pub score: Option<f64>,
    pub reason: Option<Reason>,
    pub diagnosis: Option<Diagnosis>,
    pub patterns: Vec<String>,
    pub url: String,
}

impl Report {
    pub fn verdict(&self) -> Verdict {
        self.verdict.unwrap_or(Verdict::Withheld)
    }
}

#[derive(Deserialize)]
pub struct Diagnosis {
    pub hint: String,
}

#[derive(Deserialize)]
pub struct Batch {
    pub url: String,
    pub points: Option<f64>,
    pub files: Vec<BatchFile>,
}

#[derive(Deserialize)]
pub struct BatchFile {
    pub test: Option<String>,
    pub report: Option<Report>,
}

#[derive(Deserialize)]
pub struct History {
    pub submissions: Vec<Sent>,
}

#[derive(Deserialize)]
pub struct Sent {
    pub id: String,
    pub problem: String,
    pub contest: Option<String>,
    pub is_struck: bool,
}
