//! `problems/<slug>/problem.toml`: a built-in problem's titles and tests.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Builtin;
use super::generate::{Part, Recipe, Settings};
use crate::foundation::embedded::problem_file;
use crate::foundation::error::{Error, Result};
use crate::foundation::points::Points;
use crate::foundation::text;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    /// By language tag.
    pub title: BTreeMap<String, String>,
    pub origin: String,
    pub tests: Vec<TestPlan>,
}

/// A test is either a fixed public `file`, or generated from `parts`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TestPlan {
    pub name: String,
    pub points: Points,
    pub file: Option<String>,
    #[serde(default)]
    pub seed: u64,
    #[serde(default)]
    pub parts: Vec<Part>,
}

impl Manifest {
    pub fn of(problem: &dyn Builtin) -> Result<Self> {
        let source = read(problem, "problem.toml")?;
        toml::from_str(&source).map_err(|error| Error::internal(error).at(problem.slug()))
    }
}

impl TestPlan {
    pub fn recipe(&self, seed: Option<u64>) -> Recipe {
        Recipe {
            kind: self.name.clone(),
            parts: self.parts.clone(),
            seed: seed.unwrap_or(self.seed).to_string(),
            cases: None,
        }
    }

    pub fn input(&self, problem: &dyn Builtin, seed: Option<u64>) -> Result<String> {
        match &self.file {
            Some(file) => problem.canonical(&read(problem, file)?),
            None => self.recipe(seed).input(problem),
        }
    }
}

impl Recipe {
    /// For a generated test, or for a family with its knobs turned.
    pub fn named(problem: &dyn Builtin, kind: &str, settings: Settings, seed: Option<u64>) -> Result<Self> {
        const CASES: usize = 100;
        let (tests, families) = (Manifest::of(problem)?.tests, problem.families());
        if let Some(plan) = tests.iter().find(|plan| plan.name == kind && plan.file.is_none()) {
            let no_knobs = Error::invalid(format!(
                "{kind} is a test, and only families have knobs; see `gen {} --list`",
                problem.slug()
            ));
            return if settings.0.is_empty() { Ok(plan.recipe(seed)) } else { Err(no_knobs) };
        }
        if !families.iter().any(|family| family.name == kind) {
            let generated = tests.iter().filter(|plan| plan.file.is_none()).map(|plan| &*plan.name);
            let known = text::list(generated.chain(families.iter().map(|family| family.name)));
            return Err(Error::not_found(format!(
                "{} has no kind \"{}\"; it can generate {known}",
                problem.slug(),
                text::quote(kind)
            )));
        }
        let parts = vec![Part { family: kind.to_owned(), cases: CASES, first: false, settings }];
        Ok(Self { kind: kind.to_owned(), parts, seed: seed.unwrap_or(1).to_string(), cases: None })
    }
    /// The command that prints the same bytes.
    pub fn command(&self, slug: &str) -> String {
        let own_knobs = self
            .parts
            .iter()
            .filter(|part| self.parts.len() == 1 && part.family == self.kind)
            .flat_map(|part| &part.settings.0);
        let knobs: String = own_knobs.map(|(name, value)| format!(" {name}={value}")).collect();
        let cases = self.cases.map(|cases| format!(" --cases {cases}")).unwrap_or_default();
        format!("outjudge gen {slug} {}{knobs} --seed {}{cases}", self.kind, self.seed)
    }

    pub fn input(&self, problem: &dyn Builtin) -> Result<String> {
        let mut input = Vec::new();
        problem.generate(self, &mut input)?;
        String::from_utf8(input).map_err(Error::internal)
    }
}

fn read(problem: &dyn Builtin, name: &str) -> Result<String> {
    problem_file(problem.slug(), name)
        .ok_or_else(|| Error::internal(format!("problems/{}/{name} is missing", problem.slug())))
}
