//! Oversights of a setter that break nothing, and so would pass every check.

use crate::formats::Tree;
use crate::foundation::message::{Message, msg};
use crate::foundation::text;
use crate::problem::description::{TestPlan, TestSource};
use crate::problem::programs::Programs;

pub fn warnings(tree: &Tree, programs: &Programs, tests: &[TestPlan]) -> Vec<Message> {
    let mut warnings = Vec::from_iter(prompt(programs));
    for test in tests {
        let TestSource::Written { input, answer: None } = &test.source else { continue };
        let stem = input.rsplit_once('.').map_or(&**input, |(stem, _)| stem);
        if tree.has(&format!("{stem}.out")) {
            warnings.push(msg!("file-ignored", path = format!("{stem}.out"), name = format!("{stem}.ans")));
        }
    }
    // Notepad adds this ending without showing it.
    for path in tree.paths() {
        if let Some(name) = path.strip_suffix(".txt").filter(|name| super::pages::is_page(name)) {
            warnings.push(msg!("file-ignored", path = path, name = name));
        }
    }
    warnings
}

/// Python prints the prompt of `input("…")`, which then stands in the jury's answer.
fn prompt(programs: &Programs) -> Option<Message> {
    let path = programs.definition.solver.as_ref().filter(|path| path.ends_with(".py"))?;
    let source = text::decode(programs.sources.get(path)?);
    let has_prompt = |line: &str| {
        let code = line.split('#').next().unwrap_or_default();
        ["input(\"", "input('", "input(f\"", "input(f'"].iter().any(|call| code.contains(call))
    };
    let index = text::lines(&source).position(has_prompt)?;
    Some(msg!("solver-prompts", program = path, line = index + 1))
}
