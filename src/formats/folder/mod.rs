//! A setter's own problem folder: `problem.toml`, Markdown pages, and programs.

mod manifest;
pub mod outline;
mod oversights;
mod pages;
mod programs;
mod scoring;
pub mod sketch;
mod test_plans;

use std::sync::Arc;

use manifest::Manifest;

use super::Tree;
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
    let mut sources = programs::sources(reader.tree, &tests)?;
    let starter = pages::starter(&manifest, reader.tree, &definition)?;
    // Mending the starter code then makes no new version, and so calls for no rejudge.
    sources.retain(|path, _| Some(path) != starter.as_ref() || definition.program_paths().contains(&**path));
    let attachments = Vec::from_iter(starter.map(|path| pages::as_attachment(reader.tree, &path)).transpose()?);
    let programs = Programs { definition, sources: Arc::new(sources) };
    reader.warnings.extend(oversights::warnings(reader.tree, &programs, &tests));
    let pages = pages::read(&manifest, reader)?;
    Ok(Description {
        origin: manifest.keys.origin,
        pages,
        attachments,
        programs: Some(programs),
        tests,
        ..Description::default()
    })
}

pub fn describe_pages(reader: &mut Reader<'_>) -> Result<Description> {
    let manifest = Manifest::read(reader.tree)?;
    let pages = pages::read(&manifest, reader)?;
    Ok(Description { origin: manifest.keys.origin, pages, ..Description::default() })
}

/// A `problem.toml` that only says how to compare does not count.
pub fn has_manifest(tree: &Tree) -> bool {
    matches!(manifest::only_comparison(tree), Ok(None))
}

/// Names of tests and mistakes go into addresses, file names and commands.
fn is_plain_name(name: &str) -> bool {
    crate::foundation::names::slug("a name", name).is_ok()
}
