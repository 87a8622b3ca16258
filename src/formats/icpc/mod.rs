//! ICPC problem packages, in and out.

mod config;
mod data;
pub mod export;
mod export_latex;
mod export_programs;
mod statements;

use config::Config;
pub use export_programs::add_programs;

use super::reader::Reader;
use crate::foundation::error::Result;
use crate::problem::description::{Description, TestPlan, TestSource};

/// Refuses, by name, what could not be judged rightly.
pub fn describe(reader: &mut Reader<'_>) -> Result<Description> {
    let config = Config::read(reader.tree, &mut reader.warnings)?;
    let tests = data::read(reader.tree, &config, &mut reader.warnings)?.into_iter().map(plan).collect();
    let pages = statements::read(reader, &config)?;
    Ok(Description { origin: config.origin, pages, tests, ..Description::default() })
}

fn plan(test: data::PackageTest) -> TestPlan {
    let data::PackageTest { name, stem, is_sample, comparison, group, points, scoring } = test;
    let source = TestSource::Pair { input: format!("{stem}.in"), answer: format!("{stem}.ans") };
    TestPlan { name, group, points, is_sample, comparison, scoring, source }
}
