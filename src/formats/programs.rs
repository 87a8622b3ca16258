//! Collects the programs that a format names, with the files that they need.

use std::collections::BTreeMap;
use std::sync::Arc;

use bytesize::{ByteSize, MIB};

use super::Tree;
use super::tree::{folder_of, last_name};
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::names;
use crate::foundation::text::{self, quote};
use crate::problem::description::{Solution, TestPlan, TestSource};
use crate::problem::programs::{Definition, MistakeSpec, ProgramLimits, Programs};
use crate::problem::{AnswerLayout, CaseLayout};
use crate::sandbox::{self, BUILD_OPTIONS, Sources};

/// All of them are held in memory, and written out for each build.
const LARGEST_SOURCES: u64 = 32 * MIB;
/// Each is run on a test when a wrong upload needs a hint.
const MOST_WRONG_SOLUTIONS: usize = 20;
pub const TESTLIB: &str = "testlib.h";

/// Machine code is left out, since every program is built from its source.
pub fn read_sources(tree: &Tree, paths: Vec<String>) -> Result<Sources> {
    if paths.iter().map(|path| tree.size(path)).sum::<u64>() > LARGEST_SOURCES {
        let largest = paths.iter().max_by_key(|path| tree.size(path)).map_or("", String::as_str);
        let refusal = msg!("sources-too-large", limit = ByteSize(LARGEST_SOURCES), largest = quote(largest));
        return Err(Error::invalid(refusal));
    }
    let mut sources = Sources::new();
    let options: Vec<_> =
        paths.iter().map(|path| format!("{path}{BUILD_OPTIONS}")).filter(|path| tree.has(path)).collect();
    for path in paths.into_iter().chain(options) {
        let bytes = tree.read(&path)?;
        if !infer::is_app(&bytes) || sandbox::is_program(&path) {
            sources.insert(path, bytes.into());
        }
    }
    Ok(sources)
}

/// Completes the definition of a problem from another judge. `helpers` are the files that its programs may need.
/// A problem whose answers are only compared whole needs none.
pub fn foreign(
    tree: &Tree,
    definition: Definition,
    mut helpers: Vec<String>,
    tests: &[TestPlan],
) -> Result<Option<Programs>> {
    let is_labelled = definition.layout.answers == AnswerLayout::Labelled || has_labelled_answers(tree, tests)?;
    if definition.program_paths().is_empty() && !is_labelled {
        return Ok(None);
    }
    helpers.extend(definition.program_paths().into_iter().map(str::to_owned));
    helpers.retain(|path| !path.ends_with(".exe") && !path.ends_with(".jar"));
    let answers = if is_labelled { AnswerLayout::Labelled } else { AnswerLayout::Whole };
    let layout = CaseLayout { answers, has_no_marks: true, ..CaseLayout::default() };
    let definition = Definition { layout, limits: ProgramLimits::FOREIGN, is_foreign: true, ..definition };
    Ok(Some(Programs { definition, sources: Arc::new(read_sources(tree, helpers)?) }))
}

/// The smallest answer speaks for all.
fn has_labelled_answers(tree: &Tree, tests: &[TestPlan]) -> Result<bool> {
    let answers = tests.iter().filter_map(|test| match &test.source {
        TestSource::Pair { answer, .. } | TestSource::Written { answer: Some(answer), .. } => Some(answer),
        _ => None,
    });
    let Some(smallest) = answers.filter(|path| tree.size(path) > 0).min_by_key(|path| tree.size(path)) else {
        return Ok(false);
    };
    Ok(text::decode(&tree.read(smallest)?).trim_start().starts_with("Case #1"))
}

/// A jury's wrong solutions come without hints, but their names often say what is wrong.
pub fn as_mistakes(wrong_solutions: impl IntoIterator<Item = String>) -> Vec<MistakeSpec> {
    let programs = wrong_solutions.into_iter().filter(|path| sandbox::is_program(path));
    let by_id: BTreeMap<_, _> = programs.map(|path| (names::to_slug(last_name(&path)), path)).collect();
    let mistake = |(id, program): (String, String)| {
        let hint = msg!("like-wrong-solution", name = last_name(&program));
        let hint = Language::ALL.map(|language| (language.tag().to_owned(), hint.say(language))).into();
        MistakeSpec { id, program, hint }
    };
    by_id.into_iter().take(MOST_WRONG_SOLUTIONS).map(mistake).collect()
}

/// `claims` has each program's path, and whether its package calls it right. Those in a language that we do not run
/// are left out, and so are all if they are too large to hold.
pub fn solutions(tree: &Tree, mut claims: Vec<(String, bool)>, mut helpers: Vec<String>) -> Vec<Solution> {
    claims.retain(|(path, _)| sandbox::is_program(path) && tree.has(path));
    if claims.is_empty() {
        return Vec::new();
    }
    helpers.extend(claims.iter().map(|(path, _)| path.clone()));
    let Ok(sources) = read_sources(tree, helpers).map(Arc::new) else { return Vec::new() };
    claims.into_iter().map(|(path, is_right)| Solution { path, sources: Arc::clone(&sources), is_right }).collect()
}

pub fn mentions(tree: &Tree, path: &str, words: &[&str]) -> bool {
    let source = tree.read(path).unwrap_or_default();
    words.iter().any(|word| memchr::memmem::find(&source, word.as_bytes()).is_some())
}

/// Puts `testlib.h` beside a program that includes it, and returns its path there.
pub fn supply_testlib(tree: &mut Tree, program: &str) -> Result<Option<String>> {
    if !mentions(tree, program, &[TESTLIB]) {
        return Ok(None);
    }
    let beside = format!("{}/{TESTLIB}", folder_of(program)).trim_start_matches('/').to_owned();
    let own = tree.paths().filter(|path| last_name(path) == TESTLIB).min_by_key(|path| *path != beside);
    match (own.map(str::to_owned), tree.spare_testlib.clone()) {
        (Some(own), _) => tree.copy(&own, &beside),
        (None, Some(spare)) => tree.put_bytes(&beside, &spare),
        (None, None) => return Err(Error::invalid(msg!("plain-testlib-missing", path = program))),
    }
    Ok(Some(beside))
}
