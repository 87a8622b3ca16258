//! Polygon packages. A standard one lacks its generated inputs and all answers, which are made when it is stored.

mod pages;
mod test_plans;
mod xml;

use super::programs;
use super::reader::{Reader, cannot_judge};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::problem::description::{Description, TestSource};
use crate::problem::programs::{CheckerSpec, Convention, Definition};
use crate::sandbox;

pub const MANIFEST: &str = "problem.xml";

pub fn describe(reader: &mut Reader<'_>) -> Result<Description> {
    let source = reader.tree.read_text(MANIFEST)?;
    let problem: xml::Problem =
        quick_xml::de::from_str(&source).map_err(|error| Error::invalid(error.to_string()).at(MANIFEST))?;
    if problem.assets.interactor.is_some() {
        return Err(cannot_judge(msg!("is-interactive")));
    }
    if problem.judging.run_count > 1 {
        return Err(cannot_judge(msg!("is-multi-pass")));
    }
    let (tests, generators) = test_plans::read(reader, &problem)?;
    let mut definition = Definition { generators, ..Definition::default() };
    let checker = problem.assets.checker.as_ref().map(|checker| checker.source.path.clone());
    definition.checker = checker.map(|program| CheckerSpec { program, convention: Convention::Testlib });

    // Our programs read standard input and write standard output.
    let files = [&problem.judging.input_file, &problem.judging.output_file];
    let uses_files = files.iter().any(|name| !["", "stdin", "stdout"].contains(&name.as_str()));
    if !uses_files {
        definition.mistakes = programs::as_mistakes(solutions(&problem, "wrong-answer"));
    }
    if tests.iter().any(|test| !matches!(test.source, TestSource::Pair { .. })) {
        let main = solutions(&problem, "main").find(|path| sandbox::is_program(path) && !uses_files);
        definition.solver = Some(main.ok_or_else(|| Error::invalid(msg!("polygon-needs-full-package")))?);
        definition.validator = problem.assets.validators.items.first().map(|validator| validator.source.path.clone());
    }

    let resources = problem.files.resources.items.iter().map(|file| file.path.clone());
    let helpers = resources.filter(|path| reader.tree.has(path)).collect();
    let programs = programs::foreign(reader.tree, definition, helpers, &tests)?;
    let pages = pages::read(reader, &problem)?;
    Ok(Description { pages, programs, tests, ..Description::default() })
}

fn solutions<'a>(problem: &'a xml::Problem, tag: &'a str) -> impl Iterator<Item = String> + 'a {
    let tagged = problem.assets.solutions.items.iter().filter(move |solution| solution.tag == tag);
    tagged.map(|solution| solution.source.path.clone())
}
