//! ICPC problem packages, in and out.

mod awards;
mod config;
mod data;
pub mod export;
mod export_latex;
mod export_programs;
mod grader;
mod legacy_scores;
mod scores;
mod statements;
mod validator;

use config::Config;
pub use export_programs::add_programs;

use super::programs;
use super::reader::{Reader, cannot_judge};
use crate::foundation::error::Result;
use crate::foundation::message::msg;
use crate::problem::description::Description;
use crate::problem::programs::{CheckerSpec, Convention, Definition};

pub const MANIFEST: &str = "problem.yaml";
const RIGHT_SUBMISSIONS: &str = "submissions/accepted";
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
    let included = reader.tree.files_under("include");
    if let Some(runner) = included.iter().find(|path| validator::has_entry_point(reader.tree, path)) {
        return Err(cannot_judge(msg!("is-with-grader", path = runner)));
    }
    reader.warnings.extend((!included.is_empty()).then(|| msg!("icpc-include")));
    if reader.tree.has_folder("static_validator") {
        reader.warnings.push(msg!("icpc-static-validator"));
    }

    // A submission that is a folder has no file that says how to start it.
    let submissions = |folder: &str| -> Vec<String> {
        reader.tree.files_under(folder).into_iter().filter(|path| super::tree::folder_of(path) == folder).collect()
    };
    let mistakes = programs::as_mistakes(submissions(WRONG_SUBMISSIONS));
    let mut claims: Vec<_> = submissions(RIGHT_SUBMISSIONS).into_iter().map(|path| (path, true)).collect();
    claims.extend(submissions(WRONG_SUBMISSIONS).into_iter().map(|path| (path, false)));
    let definition = Definition { checker, mistakes, ..Definition::default() };
    let helpers = validator.map(|validator| validator.files).unwrap_or_default();
    for path in helpers.iter().chain(claims.iter().map(|(path, _)| path)) {
        config.fill_in_program(reader.tree, path);
    }
    let programs = programs::foreign(reader.tree, definition, helpers, &tests)?;
    let solutions = programs::solutions(reader.tree, claims, Vec::new());

    let pages = statements::read(reader, &config)?;
    let Config { origin, embargo_until, .. } = config;
    Ok(Description { origin, embargo_until, pages, programs, tests, solutions, ..Description::default() })
}
