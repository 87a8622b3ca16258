//! A folder of inputs and answers, perhaps with a statement and a testlib checker.

mod pages;
mod pairs;
mod tops;

use std::collections::HashMap;

use pairs::{Pair, Role};
pub use tops::tops;

use super::reader::{Reader, cannot_judge};
use super::statement::Markup;
use super::tree::last_name;
use super::{TESTLIB, Tree, programs};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::problem::compare::Comparison;
use crate::problem::description::{Description, TestPlan, TestSource};
use crate::problem::programs::{CheckerSpec, Convention, Definition};
use crate::sandbox;
use crate::scoring::Measure;

const CHECKER_NAMES: [&str; 4] = ["checker", "check", "chk", "spj"];
/// A program of such a name may be a checker too, or may be anything else.
const DOUBTFUL_NAMES: [&str; 5] = ["judge", "validator", "compare", "grader", "scorer"];
const SAMPLE_WORDS: [&str; 4] = ["sample", "samples", "example", "examples"];
/// Where SYZOJ, Luogu, UOJ, DMOJ and JudgeGirl keep subtasks and points.
const OTHER_JUDGES_SETTINGS: [&str; 7] =
    ["subtasks.py", "config.yaml", "config.yml", "config.json", "data.yml", "problem.conf", "init.yml"];

pub fn describe(reader: &mut Reader<'_>) -> Result<Description> {
    compared_by(reader, Comparison::USUAL)
}

pub(super) fn compared_by(reader: &mut Reader<'_>, comparison: Comparison) -> Result<Description> {
    if program_named(reader.tree, &["interactor"]).is_some() {
        return Err(cannot_judge(msg!("is-interactive")));
    }
    if let Some(manager) = program_named(reader.tree, &["manager", "stub"]).filter(|path| sandbox::is_program(path)) {
        return Err(cannot_judge(msg!("is-with-grader", path = manager)));
    }
    let mut tests = tests(reader, comparison)?;
    let settings = reader.tree.paths().filter(|path| OTHER_JUDGES_SETTINGS.contains(&last_name(path)));
    reader.warnings.extend(settings.map(|path| msg!("plain-settings-ignored", path = path)));

    reader
        .warnings
        .extend(program_named(reader.tree, &DOUBTFUL_NAMES).map(|path| msg!("plain-program-unused", path = path)));

    let checker = checker(reader.tree)?;
    let mut headers = Vec::new();
    if checker.is_some() {
        headers.extend(reader.tree.paths().filter(|path| path.ends_with(".h")).map(str::to_owned));
        for test in &mut tests {
            // The checker's points are a share of the test's, as on Luogu.
            test.scoring.measure = Measure::Cases;
            test.comparison = Comparison::default();
        }
    }
    let programs = programs::foreign(reader.tree, Definition { checker, ..Definition::default() }, headers, &tests)?;
    let pages = pages::read(reader)?;
    Ok(Description { pages, programs, tests, ..Description::default() })
}

fn tests(reader: &mut Reader<'_>, comparison: Comparison) -> Result<Vec<TestPlan>> {
    let mut tests = Vec::new();
    let mut inputs_by_name = HashMap::new();
    for pair in pairs::pairs(reader.tree.paths()) {
        let (Some(input), Some(answer)) = (pair.input(), pair.answer()) else {
            reader.warnings.extend(unmatched(&pair)?);
            continue;
        };
        if pair.is_inferred && tests.is_empty() {
            reader.warnings.push(msg!("plain-partner-inferred", input = input, answer = answer));
        }
        let twin = pair.files.iter().find(|(role, path)| *role == Role::Input && *path != input).map(|(_, path)| *path);
        if let Some(other) = twin.or(inputs_by_name.insert(pair.name.to_lowercase(), input)) {
            return Err(Error::invalid(msg!("plain-same-name", other = other, path = input, name = pair.name)));
        }
        let is_sample =
            pair.name.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| SAMPLE_WORDS.contains(&word));
        let source = TestSource::Pair { input: input.to_owned(), answer: answer.to_owned() };
        tests.push(TestPlan { is_sample, comparison, ..TestPlan::alone(pair.name, source) });
    }
    if tests.iter().all(|test| test.is_sample) {
        return Err(Error::invalid(msg!("plain-no-tests")));
    }
    tests.sort_by(|one, other| {
        other.is_sample.cmp(&one.is_sample).then_with(|| alphanumeric_sort::compare_str(&one.name, &other.name))
    });
    TestPlan::share_evenly(&mut tests);
    Ok(tests)
}

/// A `.in` file is surely a test, and must not go missing. Any other file may only have a misleading name.
fn unmatched(pair: &Pair<'_>) -> Result<Vec<Message>> {
    if let Some(input) = pair.input().filter(|input| input.to_lowercase().ends_with(".in")) {
        return Err(Error::invalid(msg!("plain-no-answer", path = input)));
    }
    Ok(pair.files.iter().map(|(_, path)| msg!("plain-unmatched", path = path)).collect())
}

/// One that we can build is preferred. Machine code and other languages count too, so that none is passed over.
fn program_named(tree: &Tree, stems: &[&str]) -> Option<String> {
    let has_stem =
        |path: &&str| last_name(path).split('.').next().is_some_and(|stem| stems.contains(&&*stem.to_lowercase()));
    let may_be_program = |path: &&str| Markup::of(path).is_none() && pairs::pairs([*path].into_iter()).is_empty();
    let named = tree.paths().filter(has_stem).filter(may_be_program);
    named.min_by_key(|path| !sandbox::is_program(path)).map(str::to_owned)
}

/// Nothing says how a checker is called, unless it uses testlib.
fn checker(tree: &mut Tree) -> Result<Option<CheckerSpec>> {
    let Some(program) = program_named(tree, &CHECKER_NAMES) else { return Ok(None) };
    if !sandbox::is_program(&program) || !programs::mentions(tree, &program, &[TESTLIB]) {
        return Err(Error::invalid(msg!("plain-checker-unknown", path = program)));
    }
    programs::supply_testlib(tree, &program)?;
    Ok(Some(CheckerSpec { program, convention: Convention::Testlib }))
}
