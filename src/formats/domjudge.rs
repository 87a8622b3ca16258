//! DOMjudge's zips: ICPC packages whose settings may stand in an ini file.

use std::collections::HashMap;

use super::reader::{Reader, cannot_judge};
use super::yaml::Yaml;
use super::{Tree, icpc};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::text::quote;
use crate::problem::description::Description;

pub const MANIFEST: &str = "domjudge-problem.ini";

pub fn describe(reader: &mut Reader<'_>) -> Result<Description> {
    let ini = reader.tree.read_text(MANIFEST)?;
    let ini = settings(&ini);
    if ini.get("special_run").is_some_and(|script| *script != "run") {
        return Err(cannot_judge(msg!("is-interactive")));
    }
    if let Some(points) = ini.get("points").filter(|points| **points != "1") {
        reader.warnings.push(msg!("domjudge-points", points = points));
    }
    // It names a program on the DOMjudge server, where "compare" is the default validator.
    let checker = ini.get("special_compare").filter(|name| **name != "compare");
    let has_validator = reader.tree.has_folder("output_validators") || reader.tree.has_folder("output_validator");
    if let Some(name) = checker.filter(|_| !has_validator) {
        return Err(Error::invalid(msg!("domjudge-checker-elsewhere", name = quote(name))));
    }
    let keys = [
        ("name", ini.get("name")),
        ("validator_flags", ini.get("special_compare_args")),
        ("validation", checker.and(Some(&"custom"))),
    ];
    add_to_manifest(reader.tree, keys)?;
    move_top_tests(reader.tree);
    icpc::describe(reader)
}

fn settings(ini: &str) -> HashMap<&str, &str> {
    let pairs = ini.lines().filter_map(|line| line.split_once('='));
    let pairs = pairs.map(|(key, value)| (key.trim(), value.trim().trim_matches(['"', '\''])));
    pairs.filter(|(_, value)| !value.is_empty()).collect()
}

/// What `problem.yaml` says itself stands.
fn add_to_manifest(tree: &mut Tree, keys: [(&str, Option<&&str>); 3]) -> Result<()> {
    let mut source = if tree.has(icpc::MANIFEST) { tree.read_text(icpc::MANIFEST)? } else { String::new() };
    let stated = Yaml::parse(&source).map_err(|error| error.at(icpc::MANIFEST))?;
    for (key, value) in keys {
        if let Some(value) = value.filter(|_| stated.keys().all(|stated| stated != key)) {
            source += &format!("{key}: {}\n", serde_json::Value::from(*value));
        }
    }
    tree.put(icpc::MANIFEST, &source);
    Ok(())
}

/// Old zips have their tests at the top, as `1.in` and `1.out`.
fn move_top_tests(tree: &mut Tree) {
    let stems = tree.paths().filter(|path| !path.contains('/')).filter_map(|path| path.strip_suffix(".in"));
    for stem in stems.map(str::to_owned).collect::<Vec<_>>() {
        for (ending, usual) in [("in", "in"), ("out", "ans"), ("ans", "ans")] {
            tree.rename(&format!("{stem}.{ending}"), &format!("data/secret/{stem}.{usual}"));
        }
    }
}
