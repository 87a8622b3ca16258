//! Has each of a package's programs built as its `type` says.

use super::xml::{File, Problem};
use crate::formats::{Tree, programs};
use crate::foundation::error::Result;
use crate::sandbox::BUILD_OPTIONS;

/// Returns the files that programs may need.
pub fn prepare(tree: &mut Tree, problem: &mut Problem) -> Result<Vec<String>> {
    let resources = problem.files.resources.items.iter().map(|file| file.path.clone());
    let mut helpers: Vec<String> = resources.filter(|path| tree.has(path)).collect();
    let assets = &mut problem.assets;
    let lists = [&mut assets.validators.items, &mut assets.solutions.items, &mut problem.files.executables.items];
    for program in assets.checker.iter_mut().chain(lists.into_iter().flatten()) {
        follow_kind(tree, &mut program.source);
        helpers.extend(programs::supply_testlib(tree, &program.source.path)?);
    }
    helpers.sort();
    helpers.dedup();
    Ok(helpers)
}

fn follow_kind(tree: &mut Tree, source: &mut File) {
    let File { path, kind, .. } = source;
    if ["python.2", "python.pypy2"].contains(&kind.as_str()) && path.ends_with(".py") {
        tree.copy(path, &format!("{path}2"));
        path.push('2');
    } else if kind.starts_with("cpp.") {
        tree.put(&format!("{path}{BUILD_OPTIONS}"), &format!("-DONLINE_JUDGE\n-std=gnu++{}\n", standard(kind)));
    } else if kind.starts_with("c.") {
        tree.put(&format!("{path}{BUILD_OPTIONS}"), "-DONLINE_JUDGE\n");
    }
}

/// Such as 17 for `cpp.g++17`. From C++20 on, a call of `format` no longer means testlib's.
fn standard(kind: &str) -> &'static str {
    match kind.rsplit_once("g++").map(|(_, year)| year) {
        Some("11") => "11",
        Some("" | "14") => "14",
        Some("20") => "2a",
        Some("23") => "2b",
        _ => "17",
    }
}
