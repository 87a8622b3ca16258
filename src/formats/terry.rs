//! Terry tasks: a generator that gives each contestant an input, and a checker that needs no answer file.

use std::collections::BTreeMap;

use super::reader::{Reader, Texts};
use super::statement::Source;
use super::tree::last_name;
use super::yaml::Yaml;
use super::{Tree, programs};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::points::Points;
use crate::problem::description::{Description, TestPlan, TestSource};
use crate::problem::programs::{CheckerSpec, Convention, Definition, SEED_PLACEHOLDER, TestCommand};
use crate::problem::{AnswerLayout, CaseLayout};
use crate::sandbox::{self, BUILD_SCRIPT};
use crate::scoring::{Measure, Scoring};

pub const MANIFEST: &str = "task.yaml";
pub const MANAGERS: &str = "managers";
const STATEMENT: &str = "statement/statement.md";
const TEST: &str = "input";

pub fn describe(reader: &mut Reader<'_>) -> Result<Description> {
    let yaml = reader.tree.read_yaml(MANIFEST)?;
    let definition = definition(reader.tree)?;
    let mut tests: Vec<TestPlan> = sample(reader.tree).into_iter().collect();
    tests.push(scored_test(&yaml, &definition.generators[0]).map_err(|error| error.at(MANIFEST))?);
    let programs = programs::foreign(reader.tree, definition, reader.tree.files_under(MANAGERS), &tests)?;

    // A task does not say which language it is in.
    let title = yaml.words("description").or_else(|| yaml.words("name"));
    let mut texts =
        Texts { titles: title.map(|title| ("en".to_owned(), title)).into_iter().collect(), ..Texts::default() };
    if reader.tree.has(STATEMENT) {
        texts.statements = BTreeMap::from([("en".to_owned(), vec![Source::read(reader.tree, STATEMENT)?])]);
    }
    let pages = reader.pages(texts, STATEMENT)?;
    Ok(Description { pages, programs, tests, ..Description::default() })
}

/// The source of the manager with this role. Terry also allows machine code, which we do not run.
fn manager(tree: &Tree, role: &str) -> Option<String> {
    let prefix = format!("{MANAGERS}/{role}.");
    tree.paths().find(|path| path.starts_with(&prefix) && sandbox::is_program(path)).map(str::to_owned)
}

fn definition(tree: &mut Tree) -> Result<Definition> {
    let required = |role| manager(tree, role).ok_or_else(|| Error::invalid(msg!("terry-manager-missing", role = role)));
    let arguments = vec![SEED_PLACEHOLDER.to_owned(), "0".to_owned()];
    let generator = TestCommand { test: TEST.to_owned(), program: required("generator")?, arguments };
    let checker = required("checker")?;
    build_solution_beside(tree, &checker);
    Ok(Definition {
        generators: vec![generator],
        validator: manager(tree, "validator"),
        checker: Some(CheckerSpec { program: checker, convention: Convention::Terry }),
        measure: Measure::Cases,
        layout: CaseLayout { answers: AnswerLayout::Labelled, ..CaseLayout::default() },
        ..Definition::default()
    })
}

/// Some checkers start the solution, by their own path with "solution" in the place of "checker".
fn build_solution_beside(tree: &mut Tree, checker: &str) {
    let compilers = [("solution.cpp", "c++ -std=gnu++17"), ("solution.c", "cc")];
    let Some((source, compiler)) = compilers.into_iter().find(|(name, _)| tree.has(&format!("{MANAGERS}/{name}")))
    else {
        return;
    };
    let mut steps = format!("set -e\ncd {MANAGERS}\n{compiler} -O2 -w -o solution {source} -lm\n");
    if last_name(checker) == "checker.py" {
        steps += "cp solution solution.py\n";
    }
    tree.put(&format!("{checker}{BUILD_SCRIPT}"), &steps);
}

fn sample(tree: &Tree) -> Option<TestPlan> {
    let file = |ending: &str| tree.files_under("statement").into_iter().find(|path| path.ends_with(ending));
    let source = TestSource::Pair { input: file("input_example.txt")?, answer: file("output_example.txt")? };
    Some(TestPlan { is_sample: true, scoring: Measure::Cases.into(), ..TestPlan::alone("sample".to_owned(), source) })
}

fn scored_test(yaml: &Yaml, generator: &TestCommand) -> Result<TestPlan> {
    let max_score = yaml.number("max_score")?.ok_or_else(|| Error::invalid(msg!("terry-no-score")))?;
    let seconds = yaml.number("submission_timeout")?.filter(|seconds| *seconds > 0.0);
    Ok(TestPlan {
        points: Points::try_from(max_score).map_err(Error::invalid)?,
        scoring: Scoring {
            timer_ms: seconds.map(|seconds| (seconds.min(1e9) * 1000.0) as i64),
            ..Measure::Cases.into()
        },
        ..TestPlan::alone(TEST.to_owned(), TestSource::Generated(generator.recipe()))
    })
}
