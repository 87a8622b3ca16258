//! ICPC problem packages, in and out.

mod config;
mod data;
pub mod export;
mod export_latex;
mod export_programs;
mod statements;

use config::Config;
pub use export_programs::add_programs;
pub use statements::LatexConverter;
use statements::Statements;

use super::Tree;
use crate::foundation::error::Result;
use crate::problem::description::{Description, TestPlan, TestSource};

/// Refuses, by name, what could not be judged rightly.
pub fn describe(tree: &mut Tree, slug: String, latex: Option<LatexConverter>) -> Result<Description> {
    let mut warnings = Vec::new();
    let config = Config::read(tree, &mut warnings)?;
    let tests = data::read(tree, &config, &mut warnings)?;
    let Statements { pages, attachments } = Statements::read(tree, &config, &slug, latex, &mut warnings)?;
    Ok(Description {
        slug,
        origin: config.origin,
        is_builtin: false,
        pages,
        attachments,
        programs: None,
        tests: tests.into_iter().map(plan).collect(),
        warnings,
    })
}

fn plan(test: data::PackageTest) -> TestPlan {
    let data::PackageTest { name, stem, is_sample, comparison, group, points, scoring } = test;
    let source = TestSource::Pair { input: format!("{stem}.in"), answer: format!("{stem}.ans") };
    TestPlan { name, group, points, is_sample, comparison, scoring, source }
}
