//! Polygon packages. A standard one lacks its generated inputs and all answers, which are made when it is stored.

mod pages;
mod sources;
mod test_plans;
mod xml;

use super::programs;
use super::reader::{Reader, cannot_judge};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::problem::description::{Description, TestSource};
use crate::problem::programs::{CheckerSpec, Convention, Definition, TestCommand};

pub const MANIFEST: &str = "problem.xml";

pub fn describe(reader: &mut Reader<'_>) -> Result<Description> {
    let source = reader.tree.read_text(MANIFEST)?;
    let mut problem: xml::Problem =
        quick_xml::de::from_str(&source).map_err(|error| Error::invalid(error.to_string()).at(MANIFEST))?;
    if problem.assets.interactor.is_some() {
        return Err(cannot_judge(msg!("is-interactive")));
    }
    if problem.judging.run_count > 1 {
        return Err(cannot_judge(msg!("is-multi-pass")));
    }
    if let Some(grader) = problem.files.resources.items.iter().find(|file| file.for_types.is_some()) {
        return Err(cannot_judge(msg!("is-with-grader", path = grader.path)));
    }
    let helpers = sources::prepare(reader.tree, &mut problem)?;
    let (mut tests, generators) = test_plans::read(reader, &problem)?;
    let mut definition = Definition { generators, ..Definition::default() };
    let checker = problem.assets.checker.as_ref().map(|checker| checker.source.path.clone());
    definition.checker = checker.map(|program| CheckerSpec { program, convention: Convention::Testlib });

    // Our programs read standard input and write standard output.
    let files = [&problem.judging.input_file, &problem.judging.output_file];
    let uses_files = files.iter().any(|name| !["", "stdin", "stdout"].contains(&name.as_str()));
    let mut claims = Vec::new();
    if !uses_files {
        definition.mistakes = programs::as_mistakes(solutions(&problem, "wrong-answer"));
        for (tag, is_right) in [("main", true), ("accepted", true), ("wrong-answer", false)] {
            claims.extend(solutions(&problem, tag).map(|path| (path, is_right)));
        }
    }
    let solutions = programs::solutions(reader.tree, claims, helpers.clone());
    if tests.iter().any(|test| !matches!(test.source, TestSource::Pair { .. })) {
        let right = solutions.iter().find(|solution| solution.is_right).map(|solution| solution.path.clone());
        definition.solver = Some(right.ok_or_else(|| Error::invalid(msg!("polygon-needs-full-package")))?);
        definition.validator = problem.assets.validators.items.first().map(|validator| validator.source.path.clone());
    }

    // An older testlib takes further arguments for something else, so only a program that asks gets them.
    let asks = |path: &&String| programs::mentions(reader.tree, path, &["group()", "testset()"]);
    let checker_asks = definition.checker.iter().any(|checker| asks(&&checker.program));
    let validator = definition.validator.as_ref().filter(asks);
    for (test, arguments) in tests.iter_mut().zip(test_plans::arguments(&problem)) {
        test.scoring.checker_arguments = if checker_asks { arguments.clone() } else { Vec::new() };
        let validation =
            |program: &String| TestCommand { test: test.name.clone(), program: program.clone(), arguments };
        definition.validations.extend(validator.map(validation));
    }

    let programs = programs::foreign(reader.tree, definition, helpers, &tests)?;
    let pages = pages::read(reader, &problem)?;
    Ok(Description { pages, programs, tests, solutions, ..Description::default() })
}

fn solutions<'a>(problem: &'a xml::Problem, tag: &'a str) -> impl Iterator<Item = String> + 'a {
    let tagged = problem.assets.solutions.items.iter().filter(move |solution| solution.tag == tag);
    tagged.map(|solution| solution.source.path.clone())
}
