//! A setter's own problem folder: `problem.toml`, Markdown pages, and programs.

mod manifest;
mod pages;
mod programs;
mod scoring;
mod slips;
mod test_plans;

use std::sync::Arc;

use manifest::Manifest;

use super::Tree;
use super::statement::figures::Figures;
use crate::foundation::error::Result;
use crate::problem::description::Description;
use crate::problem::programs::Programs;

pub const MANIFEST: &str = "problem.toml";

pub fn describe(tree: &mut Tree, slug: String) -> Result<Description> {
    let manifest = Manifest::read(tree)?;
    let mut warnings = Vec::new();
    let mut definition = programs::definition(&manifest, tree)?;
    let tests = test_plans::plans(&manifest, tree, &mut definition, &mut warnings)?;
    let sources = programs::sources(tree, &tests)?;
    let programs = Programs { definition, sources: Arc::new(sources) };
    warnings.extend(slips::warnings(tree, &programs, &tests));
    let mut figures = Figures::new(tree, &slug, "");
    let pages = pages::read(&manifest, tree, &mut figures, &mut warnings)?;
    Ok(Description {
        slug,
        origin: manifest.keys.origin,
        is_builtin: false,
        pages,
        attachments: figures.into_attachments(),
        programs: Some(programs),
        tests,
        warnings,
    })
}

/// Names of tests and mistakes go into addresses, file names and commands.
fn is_plain_name(name: &str) -> bool {
    crate::foundation::names::slug("a name", name).is_ok()
}
