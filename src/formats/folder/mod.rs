//! A setter's own problem folder: `problem.toml`, Markdown pages, and programs.

mod manifest;
mod oversights;
mod pages;
mod programs;
mod scoring;
mod test_plans;

use std::sync::Arc;

use manifest::Manifest;

use super::reader::Reader;
use crate::foundation::error::Result;
use crate::problem::description::Description;
use crate::problem::programs::Programs;

pub const MANIFEST: &str = "problem.toml";

pub fn describe(reader: &mut Reader<'_>) -> Result<Description> {
    if let Some(comparison) = manifest::only_comparison(reader.tree)? {
        return super::plain::compared_by(reader, comparison);
    }
    let manifest = Manifest::read(reader.tree)?;
    let mut definition = programs::definition(&manifest, reader.tree)?;
    let tests = test_plans::plans(&manifest, reader.tree, &mut definition, &mut reader.warnings)?;
    let sources = programs::sources(reader.tree, &tests)?;
    let programs = Programs { definition, sources: Arc::new(sources) };
    reader.warnings.extend(oversights::warnings(reader.tree, &programs, &tests));
    let pages = pages::read(&manifest, reader)?;
    Ok(Description { origin: manifest.keys.origin, pages, programs: Some(programs), tests, ..Description::default() })
}

/// Names of tests and mistakes go into addresses, file names and commands.
fn is_plain_name(name: &str) -> bool {
    crate::foundation::names::slug("a name", name).is_ok()
}
