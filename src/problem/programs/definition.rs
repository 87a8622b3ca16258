//! Which of a problem's files is which part. It is stored as JSON with each version, so fields are only added.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use bytesize::{GIB, MIB};
use serde::{Deserialize, Serialize};

use crate::problem::CaseLayout;
use crate::problem::compare::Comparison;
use crate::sandbox::Limits;
use crate::scoring::Measure;

/// Stands for the seed among a generator's arguments.
pub const SEED_PLACEHOLDER: &str = "{seed}";

/// Each program is named by the path of its main file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Definition {
    pub generators: Vec<TestCommand>,
    pub solver: Option<String>,
    /// Of the tests that have their own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub solvers: Vec<TestCommand>,
    pub validator: Option<String>,
    /// Of the tests for which the validator is given arguments.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub validations: Vec<TestCommand>,
    pub checker: Option<CheckerSpec>,
    pub drawer: Option<String>,
    pub mistakes: Vec<MistakeSpec>,
    pub comparison: Comparison,
    #[serde(default, skip_serializing_if = "Measure::is_all")]
    pub measure: Measure,
    pub layout: CaseLayout,
    pub limits: ProgramLimits,
    /// The programs were written for another judge, so they need not meet all that we ask of a setter's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_foreign: bool,
}

/// A test's generator, validator or own solver, with the arguments for that test.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TestCommand {
    pub test: String,
    pub program: String,
    pub arguments: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CheckerSpec {
    pub program: String,
    pub convention: Convention,
}

/// How a checker is called, and how it replies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Convention {
    #[default]
    Outjudge,
    Icpc,
    Testlib,
    Cms,
    Terry,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MistakeSpec {
    pub id: String,
    pub program: String,
    /// By language tag.
    pub hint: BTreeMap<String, String>,
}

/// What a problem asks for in place of the sandbox's defaults. Sizes are in bytes.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct ProgramLimits {
    pub time_ms: Option<u64>,
    pub memory: Option<u64>,
    pub output: Option<u64>,
    pub scratch: Option<u64>,
    pub processes: Option<usize>,
}

impl Definition {
    /// The main file of every program, each once.
    pub fn program_paths(&self) -> BTreeSet<&str> {
        let mut paths = self.needed_paths();
        paths.extend(self.mistakes.iter().map(|spec| &*spec.program));
        paths
    }

    /// Without the mistakes, which only give hints. A machine that can run no program still judges a problem that
    /// has no others.
    pub fn needed_paths(&self) -> BTreeSet<&str> {
        let mut paths: BTreeSet<&str> =
            self.generators.iter().chain(&self.solvers).map(|spec| &*spec.program).collect();
        paths.extend([&self.solver, &self.validator, &self.drawer].into_iter().flatten().map(String::as_str));
        paths.extend(self.checker.iter().map(|spec| &*spec.program));
        paths
    }
}

impl TestCommand {
    /// Without the seed it prints one input only, which every contestant then shares.
    pub fn takes_seed(&self) -> bool {
        self.arguments.iter().any(|argument| argument.contains(SEED_PLACEHOLDER))
    }
}

impl Convention {
    pub const ALL: [Self; 5] = [Self::Outjudge, Self::Icpc, Self::Testlib, Self::Cms, Self::Terry];

    pub fn word(self) -> &'static str {
        match self {
            Self::Outjudge => "outjudge",
            Self::Icpc => "icpc",
            Self::Testlib => "testlib",
            Self::Cms => "cms",
            Self::Terry => "terry",
        }
    }
}

impl ProgramLimits {
    /// Other judges give a jury's programs this much, and their authors have not been asked for less.
    pub const FOREIGN: Self =
        Self { time_ms: Some(60_000), memory: Some(2 * GIB), output: Some(256 * MIB), scratch: None, processes: None };

    pub fn for_sandbox(self) -> Limits {
        let defaults = Limits::DEFAULT;
        let timed = self.time_ms.map_or(defaults, |time| defaults.with_time(Duration::from_millis(time)));
        Limits {
            memory: self.memory.unwrap_or(defaults.memory),
            output: self.output.unwrap_or(defaults.output),
            scratch: self.scratch.unwrap_or(defaults.scratch),
            processes: self.processes.unwrap_or(defaults.processes),
            ..timed
        }
    }
}
