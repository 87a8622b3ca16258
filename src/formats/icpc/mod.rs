//! ICPC problem packages, in and out.

mod awards;
mod config;
mod data;
pub mod export;
mod export_latex;
mod export_programs;
mod legacy_scores;
mod scores;
mod statements;
mod validator;

use config::Config;
pub use export_programs::add_programs;

use super::programs;
use super::reader::Reader;
use crate::foundation::error::Result;
use crate::foundation::message::msg;
use crate::problem::description::Description;
use crate::problem::programs::{CheckerSpec, Convention, Definition};

pub const MANIFEST: &str = "problem.yaml";
const WRONG_SUBMISSIONS: &str = "submissions/wrong_answer";

pub fn describe(reader: &mut Reader<'_>) -> Result<Description> {
    describe_with(reader, Convention::Icpc)
}

/// `convention` is how the package's output validator is called, if it has one.
pub fn describe_with(reader: &mut Reader<'_>, convention: Convention) -> Result<Description> {
    let config = Config::read(reader.tree, &mut reader.warnings)?;
    let validator = validator::find(reader, &config)?;
    let checker = validator.as_ref().map(|validator| CheckerSpec { program: validator.main.clone(), convention });
    let tests = data::read(reader, &config, checker.as_ref().map(|checker| checker.convention))?;
    if reader.tree.has_folder("include") {
        reader.warnings.push(msg!("icpc-include"));
    }

    // A submission that is a folder has no file that says how to start it.
    let is_one_file = |path: &String| super::tree::folder_of(path) == WRONG_SUBMISSIONS;
    let mistakes = programs::as_mistakes(reader.tree.files_under(WRONG_SUBMISSIONS).into_iter().filter(is_one_file));
    let definition = Definition { checker, mistakes, ..Definition::default() };
    let helpers = validator.map(|validator| validator.files).unwrap_or_default();
    for path in helpers.iter().map(String::as_str).chain(definition.program_paths()) {
        config.fill_in_program(reader.tree, path);
    }
    let programs = programs::foreign(reader.tree, definition, helpers, &tests)?;

    let pages = statements::read(reader, &config)?;
    let Config { origin, embargo_until, .. } = config;
    Ok(Description { origin, embargo_until, pages, programs, tests, ..Description::default() })
}
