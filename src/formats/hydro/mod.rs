//! Hydro's exports: `problem.yaml` beside Markdown statements and a folder `testdata`.

mod pages;
mod subtasks;

use super::reader::{Reader, cannot_honour, cannot_judge};
use super::yaml::Yaml;
use super::{Tree, programs};
use crate::foundation::error::Result;
use crate::foundation::message::msg;
use crate::problem::compare::Comparison;
use crate::problem::description::Description;
use crate::problem::programs::{CheckerSpec, Convention, Definition};
use crate::sandbox;
use crate::scoring::{Measure, PointsOutOf};

const MANIFEST: &str = "problem.yaml";
const TESTS: &str = "testdata";
const CONFIGS: [&str; 2] = ["testdata/config.yaml", "testdata/config.yml"];
/// Those of the second line only concern a contestant's program, or how Hydro shows its results.
const KEYS: &str = "type subType checker_type checker cases subtasks score judge_extra_files multi_pass \
    time memory filename langs detail time_limit_rate memory_limit_rate validator";
/// Each changes how an answer is made or judged.
const REFUSED_KEYS: [&str; 6] = ["interactor", "manager", "user_extra_files", "redirect", "answers", "outputs"];

/// ICPC's marker has the same name.
pub fn is_one(tree: &Tree) -> bool {
    let has_title = || tree.read_yaml(MANIFEST).is_ok_and(|yaml| yaml.is_set("title") && !yaml.is_set("name"));
    !tree.has_folder("data") && (tree.has_folder(TESTS) || has_title())
}

pub fn describe(reader: &mut Reader<'_>) -> Result<Description> {
    let path = CONFIGS.into_iter().find(|path| reader.tree.has(path));
    if path.is_none() && reader.tree.has("testdata/config.ini") {
        return Err(cannot_honour(TESTS, "config", "config.ini"));
    }
    let config = path.map(|path| reader.tree.read_yaml(path)).transpose()?.unwrap_or_default();
    let path = path.unwrap_or(CONFIGS[0]);
    require_answer_files(&config, path)?;
    reader.warnings.extend(config.unknown_keys(path, &format!("{KEYS} {}", REFUSED_KEYS.join(" "))));

    let checker = checker(reader, &config, path)?;
    let mut helpers: Vec<String> = config.items("judge_extra_files").into_iter().map(in_tests).collect();
    if let Some(checker) = &checker {
        helpers.extend(programs::supply_testlib(reader.tree, &checker.program)?);
    }
    let mut tests = subtasks::tests(reader, &config, path)?;
    let title = reader.tree.read_yaml(MANIFEST)?.words("title");
    let (pages, samples) = pages::read(reader, title, &tests)?;
    tests.splice(..0, samples);
    for test in &mut tests {
        match checker.as_ref().map(|checker| checker.convention) {
            None => test.comparison = Comparison::EXACT_LINES,
            Some(Convention::Icpc) => test.scoring.full_score = Some(0.0),
            Some(_) => {
                test.scoring.measure = Measure::Cases;
                test.scoring.points_out_of = PointsOutOf::Either;
            }
        }
    }
    let programs = programs::foreign(reader.tree, Definition { checker, ..Definition::default() }, helpers, &tests)?;
    Ok(Description { pages, programs, tests, ..Description::default() })
}

fn in_tests(name: &str) -> String {
    format!("{TESTS}/{name}")
}

fn require_answer_files(config: &Yaml, path: &str) -> Result<()> {
    match config.words("type").as_deref() {
        None | Some("default") => {}
        // The inputs of the other kind only name the files that a contestant sends.
        Some("submit_answer") if !config.has_word("subType", "multi") => {}
        Some("submit_answer") => return Err(cannot_honour(path, "subType", "multi")),
        Some("interactive" | "communication") => return Err(cannot_judge(msg!("is-interactive"))),
        Some(other) => return Err(cannot_honour(path, "type", other)),
    }
    if config.number("multi_pass")? > Some(1.0) {
        return Err(cannot_judge(msg!("is-multi-pass")));
    }
    match REFUSED_KEYS.into_iter().find(|key| config.is_set(key)) {
        Some(key) => Err(cannot_honour(path, key, &config.words(key).unwrap_or_default())),
        None => Ok(()),
    }
}

fn checker(reader: &mut Reader<'_>, config: &Yaml, path: &str) -> Result<Option<CheckerSpec>> {
    let convention = match config.words("checker_type").as_deref() {
        None | Some("default") => return Ok(None),
        Some("strict") => {
            reader.warnings.push(msg!("strict-is-lenient"));
            return Ok(None);
        }
        Some("testlib") => Convention::Testlib,
        Some("kattis") => Convention::Icpc,
        Some(other) => return Err(cannot_honour(path, "checker_type", other)),
    };
    // A name without an ending is one of testlib's own checkers, which only Hydro's server has.
    let name = config.words("checker/file").or_else(|| config.words("checker")).unwrap_or_default();
    let program = in_tests(&name);
    if !sandbox::is_program(&program) || !reader.tree.has(&program) {
        return Err(cannot_honour(path, "checker", &name));
    }
    Ok(Some(CheckerSpec { program, convention }))
}
