//! Hands a problem over as the files of a package.

use super::{catalog, loader};
use crate::app::App;
use crate::app::access::{Action, Actor};
use crate::formats::icpc::export::{self, ExportedTest, Files};
use crate::foundation::error::Error;
use crate::foundation::error::Result;
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::problem::description::TestData;
use crate::store::tests::Test;

/// `write` gets each file's path and bytes, one test at a time.
pub async fn package(
    app: &App,
    actor: &Actor,
    slug: &str,
    mut write: impl FnMut(&str, &[u8]) -> Result<()>,
) -> Result<()> {
    actor.require(Action::KeepProblems)?;
    let listing = catalog::listing(app, actor, slug, Language::English).await?;
    let problem = &listing.problem;
    let has_own_solvers = loader::of_problem(app, problem).await?.has_solvers_by_test();
    if has_own_solvers || listing.tests.iter().any(|test| test.scoring.after.is_some()) {
        return Err(Error::invalid(msg!("export-has-parts")));
    }
    let mut files = Files::new();
    let mut tests = Vec::new();
    for test in listing.tests.iter() {
        tests.push(ExportedTest { name: &test.name, is_sample: test.is_sample, flags: flags(app, test).await? });
    }
    let mut largest_answer = 0;
    for (test, stem) in listing.tests.iter().zip(export::place_tests(&tests, &mut files)) {
        let TestData { input, answer: expected } = catalog::data_of(app, test).await?;
        largest_answer = largest_answer.max(expected.len());
        write(&format!("{stem}.in"), &input.bytes)?;
        write(&format!("{stem}.ans"), &expected)?;
    }
    let has_checker = loader::of_problem(app, problem).await?.checker.is_program();
    let manifest = export::problem_yaml(slug, &problem.title, &problem.origin, &tests, largest_answer, has_checker);
    files.insert("problem.yaml".into(), manifest);
    loader::add_package_files(app, problem, &mut files).await?;
    files.iter().try_for_each(|(path, bytes)| write(path, bytes))
}

async fn flags(app: &App, test: &Test) -> Result<String> {
    if !test.scoring.checker_arguments.is_empty() {
        return Ok(test.scoring.checker_arguments.join(" "));
    }
    let answer = catalog::data_of(app, test).await?.answer;
    Ok(test.comparison.for_answer(&text::decode_plain(&answer)).as_icpc_flags().to_string())
}
