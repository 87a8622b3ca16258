//! The layout and the small files of a legacy, pass-fail package: the one form that all tools take.

use std::collections::BTreeMap;

use super::export_latex;
use crate::foundation::ids;
use crate::problem::description::STARTER;

/// By path within the package.
pub type Files = BTreeMap<String, Vec<u8>>;

pub struct ExportedTest<'a> {
    pub name: &'a str,
    pub is_sample: bool,
    /// For the comparison, or else for the checker.
    pub flags: String,
}

/// A validator's two scripts must be executable.
pub fn file_mode(path: &str) -> u32 {
    if path.ends_with("/build") || path.ends_with("/run") { 0o755 } else { 0o644 }
}

/// A JSON string is a YAML string.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Returns each test's path without its ending, and adds the flags that differ from the first test's.
pub fn place_tests(tests: &[ExportedTest<'_>], files: &mut Files) -> Vec<String> {
    let is_uniform = tests.iter().all(|test| test.flags == tests[0].flags);
    let mut rules = Vec::new();
    let place = |test: &ExportedTest<'_>| {
        if !rules.contains(&test.flags) {
            rules.push(test.flags.clone());
        }
        // A legacy package has flags only for a folder.
        let (folder, name) = match (test.is_sample, rules.iter().position(|rule| *rule == test.flags)) {
            (true, _) => (
                "data/sample".to_owned(),
                test.name.strip_prefix("sample-").unwrap_or(if test.name == "sample" { "1" } else { test.name }),
            ),
            (false, Some(rule)) if !is_uniform => (format!("data/secret/rule{}", rule + 1), test.name),
            (false, _) => ("data/secret".to_owned(), test.name),
        };
        if !is_uniform {
            files.insert(
                format!("{folder}/testdata.yaml"),
                format!("output_validator_flags: {}\n", quoted(&test.flags)).into(),
            );
        }
        format!("{folder}/{name}")
    };
    tests.iter().map(place).collect()
}

pub fn problem_yaml(
    slug: &str,
    title: &str,
    origin: &str,
    tests: &[ExportedTest<'_>],
    largest_answer: usize,
    has_checker: bool,
) -> Vec<u8> {
    let id = hex::encode(ids::digest(format!("outjudge {slug} {title}").as_bytes()));
    let uuid = format!("{}-{}-8{}-8{}-{}", &id[..8], &id[8..12], &id[12..15], &id[15..18], &id[18..30]);
    let validation = if has_checker { "custom" } else { "default" };
    let mut yaml =
        format!("name: {}\nuuid: {uuid}\nsource: {}\nvalidation: {validation}\n", quoted(title), quoted(origin));
    let flags = tests.iter().map(|test| &test.flags).collect::<std::collections::BTreeSet<_>>();
    if let Some(common) = flags.first().filter(|common| flags.len() == 1 && !common.is_empty()) {
        yaml += &format!("validator_flags: {}\n", quoted(common));
    }
    // In MiB. Other judges want room for twice the largest answer.
    (yaml + &format!("limits:\n  output: {}\n", (2 * (largest_answer >> 20) + 3).max(8))).into()
}

/// Adds the files that an imported problem came with, and LaTeX for each language that lacks it.
pub fn add_statements(kept: Files, title: &str, files: &mut Files) {
    for (name, bytes) in &kept {
        match name.rsplit_once('.') {
            _ if name.starts_with("attachments/") => drop(files.insert(name.clone(), bytes.clone())),
            _ if name == STARTER => drop(files.insert("attachments/starter.py".to_owned(), bytes.clone())),
            Some((stem, "md")) if !kept.contains_key(&format!("{stem}.tex")) => {
                let markdown = crate::foundation::text::decode(bytes);
                files.insert(format!("problem_statement/{stem}.tex"), export_latex::statement(title, &markdown).into());
            }
            Some((_, "md")) => {}
            _ => drop(files.insert(format!("problem_statement/{name}"), bytes.clone())),
        }
    }
    if !files.keys().any(|path| path.ends_with(".tex")) {
        files.insert(
            "problem_statement/problem.en.tex".into(),
            export_latex::statement(title, "The statement is supplied separately.").into(),
        );
    }
}
