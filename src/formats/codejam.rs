//! The Code Jam and Kick Start archive. Its problems are nearly ICPC packages, and are mended into real ones.

use dom_query::Document;

use super::reader::Reader;
use super::statement::Source;
use super::{Tree, icpc};
use crate::foundation::error::Result;
use crate::foundation::message::msg;
use crate::problem::description::Description;
use crate::problem::programs::Convention;

pub const STATEMENT: &str = "problem_statement/problem.html";
const ANALYSIS: &str = "problem_statement/analysis.html";
const JUDGE_FOLDER: &str = "output_validators/validator";
/// A few judges are not named `custom_judge`, and only this comment in `problem.yaml` gives them away.
const JUDGE_NOTICE: &str = "custom judge does not follow";
/// Some judges in Python 3 kept Python 2's way to print, and crash on every wrong answer. Some in C++ want a fourth
/// argument, a file for their message, and without it call every answer wrong.
const JUDGE_MENDS: [(&str, &str); 3] = [
    ("print >> sys.stderr, result", "sys.stderr.write(result)"),
    ("if (argc != 5) return 1;", "if (argc != 4) return 3;"),
    ("error_file.open(argv[4]);", "error_file.std::ios::rdbuf(std::cerr.rdbuf());"),
];
/// The archive's classes for a sample, and ours.
const SAMPLE_CLASSES: [(&str, &str); 4] = [
    (".sampleio-wrapper", "pair"),
    (".sample-input", "copyable"),
    (".sample-output", "copyable"),
    (".sample-header", "bar"),
];

pub fn describe(reader: &mut Reader<'_>) -> Result<Description> {
    let tree = &mut *reader.tree;
    let manifest = tree.read_text(icpc::MANIFEST)?;
    tree.put(icpc::MANIFEST, &mend_manifest(&manifest));
    tree.put(STATEMENT, &mend_page(&Source::read(tree, STATEMENT)?.text));
    if tree.has(ANALYSIS) {
        tree.put("solution/solution.html", &mend_page(&Source::read(tree, ANALYSIS)?.text));
    }
    add_sample(tree);
    let has_own_judge = manifest.contains(JUDGE_NOTICE) || tree.paths().any(|path| path.contains("/custom_judge."));
    if has_own_judge {
        mend_judge(tree)?;
    }
    leave_out_incomplete_tests(reader);
    icpc::describe_with(reader, if has_own_judge { Convention::Testlib } else { Convention::Icpc })
}

/// The flags stand under the key of a group's file, and a name with a colon in it is not quoted.
fn mend_manifest(yaml: &str) -> String {
    let mend = |line: &str| match line.split_once(": ") {
        Some(("output_validator_flags", flags)) => format!("validator_flags: {flags}\n"),
        Some(("name", name)) if !name.starts_with(['"', '\'']) => format!("name: {}\n", serde_json::json!(name.trim())),
        _ => format!("{line}\n"),
    };
    yaml.lines().map(mend).collect()
}

/// Our page has the title and the round above the statement, and buttons of its own.
fn mend_page(html: &str) -> String {
    let page = Document::from(html);
    page.select("body > div > h3:first-child:has(+ h1), body > div > h1:first-of-type").remove();
    page.select(
        ".sample-header-download-button, .sample-header-copy-button, .test-data-download-wrapper, .material-icons",
    )
    .remove();
    // These led to pages of a site that has closed.
    page.select("a[href^='/'], a[href*='codingcompetitions.withgoogle.com']").remove_attr("href");
    page.select("h3").rename("h2");
    page.select("h4").rename("h3");
    for (theirs, ours) in SAMPLE_CLASSES {
        page.select(theirs).set_attr("class", ours);
    }
    page.html().to_string()
}

/// Most problems have their sample only beside the statement.
fn add_sample(tree: &mut Tree) {
    let files = tree.files_under("problem_statement");
    let stem = files.iter().find_map(|path| path.strip_suffix("_sample_ts1_input.txt"));
    let Some(stem) = stem.filter(|_| !tree.has_folder("data/sample")) else { return };
    let answer = format!("{stem}_sample_ts1_output.txt");
    if tree.has(&answer) {
        tree.copy(&format!("{stem}_sample_ts1_input.txt"), "data/sample/1.in");
        tree.copy(&answer, "data/sample/1.ans");
    }
}

/// The archive's judges are called as testlib's checkers are, and `.py` means Python 2 there.
fn mend_judge(tree: &mut Tree) -> Result<()> {
    for path in tree.files_under(JUDGE_FOLDER) {
        let source = tree.read_text(&path)?;
        let mended = JUDGE_MENDS.iter().fold(source, |source, (theirs, ours)| source.replace(theirs, ours));
        tree.remove(&path);
        tree.put(&if path.ends_with(".py") { format!("{path}2") } else { path }, &mended);
    }
    Ok(())
}

/// The largest files were cut into parts for the repository, and copies of it often lack them.
fn leave_out_incomplete_tests(reader: &mut Reader<'_>) {
    for input in reader.tree.files_under("data/secret") {
        if input.strip_suffix(".in").is_some_and(|stem| !reader.tree.has(&format!("{stem}.ans"))) {
            reader.tree.remove(&input);
            reader.warnings.push(msg!("input-left-out", path = input));
        }
    }
}
