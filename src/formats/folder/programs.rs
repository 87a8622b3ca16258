//! The programs that `problem.toml` names, their limits, and the files that they may use.

use std::collections::HashSet;
use std::ops::Range;

use bytesize::{ByteSize, GIB, MIB};
use toml::{Spanned, Value};

use super::manifest::{Manifest, as_text};
use super::{MANIFEST, pages};
use crate::formats::Tree;
use crate::formats::programs::read_sources;
use crate::formats::statement;
use crate::foundation::error::Result;
use crate::foundation::message::msg;
use crate::foundation::text::quote;
use crate::foundation::time::{MINUTE, duration_text, parse_duration};
use crate::problem::compare::Comparison;
use crate::problem::description::{TestPlan, TestSource};
use crate::problem::programs::{CheckerSpec, Convention, Definition, MistakeSpec, ProgramLimits};
use crate::problem::{AnswerLayout, CaseLayout};
use crate::sandbox::{self, Sources};
use crate::scoring::Measure;

const MOST_MISTAKES: usize = 100;
const LONGEST_HINT: usize = 2000;
const LONGEST_TIME_MS: i64 = 10 * MINUTE;
const LAYOUTS: [(&str, AnswerLayout); 4] = [
    ("whole", AnswerLayout::Whole),
    ("lines", AnswerLayout::Lines),
    ("labelled", AnswerLayout::Labelled),
    ("labeled", AnswerLayout::Labelled),
];

/// Without the generators and the tests' own solvers, which come with the tests.
pub fn definition(manifest: &Manifest, tree: &Tree) -> Result<Definition> {
    let keys = &manifest.keys;
    let program = |key, path: &Option<Spanned<String>>| {
        path.as_ref().map(|path| program_path(manifest, tree, key, path.span(), path.get_ref())).transpose()
    };
    Ok(Definition {
        validations: Vec::new(),
        measure: Measure::default(),
        generators: Vec::new(),
        solver: program("solver", &keys.solver)?,
        solvers: Vec::new(),
        validator: program("validator", &keys.validator)?,
        checker: keys.checker.as_ref().map(|value| checker(manifest, tree, value)).transpose()?,
        drawer: program("drawer", &keys.drawer)?,
        mistakes: mistakes(manifest, tree)?,
        comparison: comparison(manifest)?,
        layout: layout(manifest)?,
        limits: limits(manifest)?,
        is_foreign: false,
    })
}

pub fn program_path(manifest: &Manifest, tree: &Tree, key: &str, span: Range<usize>, typed: &str) -> Result<String> {
    if !sandbox::is_program(typed.trim()) {
        return Err(manifest.error(key, span, msg!("manifest-not-a-program", path = quote(typed))));
    }
    manifest.file(tree, key, span, typed)
}

fn checker(manifest: &Manifest, tree: &Tree, value: &Spanned<Value>) -> Result<CheckerSpec> {
    let malformed = || manifest.error("checker", value.span(), msg!("manifest-checker"));
    let (path, convention) = match value.get_ref() {
        Value::Table(table) if table.keys().all(|key| key == "program" || key == "convention") => {
            (table.get("program").ok_or_else(malformed)?, table.get("convention"))
        }
        path => (path, None),
    };
    let convention = match convention {
        Some(word) => {
            let choices = Convention::ALL.map(|convention| (convention.word(), convention));
            manifest.choice("convention", value.span(), word.as_str().ok_or_else(malformed)?, &choices)?
        }
        None => Convention::default(),
    };
    let program = program_path(manifest, tree, "checker", value.span(), path.as_str().ok_or_else(malformed)?)?;
    Ok(CheckerSpec { program, convention })
}

fn comparison(manifest: &Manifest) -> Result<Comparison> {
    let Some(flags) = &manifest.keys.compare else {
        return Ok(if manifest.keys.checker.is_some() { Comparison::default() } else { Comparison::USUAL });
    };
    if manifest.keys.checker.is_some() {
        return Err(manifest.error("compare", flags.span(), msg!("manifest-compare-and-checker")));
    }
    flags.get_ref().parse().map_err(|cause: String| manifest.error("compare", flags.span(), cause))
}

fn layout(manifest: &Manifest) -> Result<CaseLayout> {
    let keys = &manifest.keys;
    let answers = match &keys.answers {
        Some(word) => manifest.choice("answers", word.span(), word.get_ref(), &LAYOUTS)?,
        None => AnswerLayout::default(),
    };
    let last_line = keys.last_line.as_ref().map(as_text);
    Ok(CaseLayout { answers, count_first: keys.count_first, last_line, has_no_marks: false })
}

fn mistakes(manifest: &Manifest, tree: &Tree) -> Result<Vec<MistakeSpec>> {
    let mut mistakes: Vec<MistakeSpec> = Vec::new();
    for keys in &manifest.keys.mistakes {
        let id = keys.id.get_ref().trim();
        let refusal = |cause| Err(manifest.error("id", keys.id.span(), cause));
        if !super::is_plain_name(id) {
            return refusal(msg!("manifest-name", name = quote(id)));
        }
        if mistakes.iter().any(|earlier| earlier.id == id) {
            return refusal(msg!("manifest-twice", name = id));
        }
        if mistakes.len() == MOST_MISTAKES {
            return refusal(msg!("manifest-too-many", most = MOST_MISTAKES));
        }
        mistakes.push(MistakeSpec {
            id: id.to_owned(),
            program: program_path(manifest, tree, "program", keys.program.span(), keys.program.get_ref())?,
            hint: manifest.translations("hint", &keys.hint, LONGEST_HINT)?,
        });
    }
    Ok(mistakes)
}

fn limits(manifest: &Manifest) -> Result<ProgramLimits> {
    let keys = &manifest.keys.limits;
    let time = |value: &Spanned<Value>| {
        let time = parse_duration(&as_text(value)).ok().filter(|&time| time <= LONGEST_TIME_MS);
        let refusal = msg!("manifest-limit", example = "\"20s\"", most = duration_text(LONGEST_TIME_MS));
        time.map(i64::unsigned_abs).ok_or_else(|| manifest.error("time", value.span(), refusal))
    };
    // A bare number is refused, since it could mean bytes or megabytes.
    let size = |key, value: &Spanned<Value>, most: u64| {
        let size = as_text(value).parse::<ByteSize>().ok().filter(|size| (MIB..=most).contains(&size.as_u64()));
        let refusal = msg!("manifest-limit", example = "\"256MiB\"", most = ByteSize(most));
        size.map(|size| size.as_u64()).ok_or_else(|| manifest.error(key, value.span(), refusal))
    };
    let processes = |value: &Spanned<Value>| {
        const MOST_PROCESSES: usize = 1024;
        let count = as_text(value).parse().ok().filter(|count| (1..=MOST_PROCESSES).contains(count));
        let refusal = msg!("manifest-limit", example = 128, most = MOST_PROCESSES);
        count.ok_or_else(|| manifest.error("processes", value.span(), refusal))
    };
    Ok(ProgramLimits {
        time_ms: keys.time.as_ref().map(time).transpose()?,
        memory: keys.memory.as_ref().map(|value| size("memory", value, 64 * GIB)).transpose()?,
        output: keys.output.as_ref().map(|value| size("output", value, 256 * MIB)).transpose()?,
        scratch: keys.scratch.as_ref().map(|value| size("scratch", value, 8 * GIB)).transpose()?,
        processes: keys.processes.as_ref().map(processes).transpose()?,
    })
}

/// Every file that a program might include, import or read: all but the pages, the tests' data, and
/// what running the programs by hand leaves about.
pub fn sources(tree: &Tree, tests: &[TestPlan]) -> Result<Sources> {
    let mut test_files = HashSet::new();
    for test in tests {
        if let TestSource::Written { input, answer } = &test.source {
            test_files.insert(input.as_str());
            test_files.extend(answer.as_deref());
        }
    }
    let parts: HashSet<_> = tests.iter().filter(|test| test.scoring.after.is_some()).map(TestPlan::title).collect();
    let is_source = |path: &&str| {
        let is_page =
            *path == MANIFEST || pages::is_page(path) || statement::is_image(path) || path.starts_with("attachments/");
        let is_part_page = parts.iter().any(|part| pages::language_of(path, part).is_some());
        !is_page && !is_part_page && !test_files.contains(path) && !is_leftover(path)
    };
    read_sources(tree, tree.paths().filter(is_source).map(str::to_owned).collect())
}

fn is_leftover(path: &str) -> bool {
    [".in", ".out", ".ans", ".pyc", ".class", ".o", ".zip", ".db", ".db-wal", ".db-shm", "~"]
        .iter()
        .any(|ending| path.ends_with(ending))
}
