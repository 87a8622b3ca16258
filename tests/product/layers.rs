//! The imports of `src/app` point one way, as `docs/architecture.md` says.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const FOLDERS: [&str; 7] = ["accounts", "problems", "rounds", "hand_ins", "directing", "groups", "site"];

/// Each module below `app`, such as `rounds::view`, with those that it imports. A folder's `mod.rs` only lists its files.
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let app = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/app");
    let mut sources = BTreeMap::new();
    for entry in walkdir::WalkDir::new(&app).into_iter().map(Result::unwrap).filter(|entry| entry.path().is_file()) {
        let path = entry.path().strip_prefix(&app).unwrap().with_extension("");
        let parts: Vec<_> = path.iter().map(|part| part.to_str().unwrap()).filter(|&part| part != "mod").collect();
        sources.insert(parts.join("::"), std::fs::read_to_string(entry.path()).unwrap());
    }
    sources.remove("");
    let imported = |module: &str, source: &str| {
        let parent = module.rsplit_once("::").map_or(String::new(), |(parent, _)| format!("{parent}::"));
        let mut found = BTreeSet::new();
        for statement in source.split("\nuse ").skip(1).map(|rest| rest.split_once(';').unwrap().0) {
            let path = statement.replacen("super::", &format!("crate::app::{parent}"), 1);
            let path = path.replacen("self::", &format!("crate::app::{module}::"), 1);
            let Some(path) = path.strip_prefix("crate::app::") else { continue };
            let (stem, names) = path.split_once('{').unwrap_or(("", path));
            for name in names.trim_end_matches('}').split(',') {
                let full = format!("{stem}{}::", name.trim());
                found.extend(sources.keys().rfind(|known| full.starts_with(&format!("{known}::"))).cloned());
            }
        }
        found
    };
    sources.iter().map(|(module, source)| (module.clone(), imported(module, source))).collect()
}

#[test]
fn no_folder_imports_a_later_one() {
    let layer = |module: &str| FOLDERS.iter().position(|&folder| module.split("::").next() == Some(folder));
    let imports = imports();
    assert!(imports["hand_ins::accept"].contains("rounds::attempts"));
    for (module, imported) in &imports {
        for other in imported {
            assert!(layer(other) <= layer(module), "{module} imports {other}");
        }
    }
}

#[test]
fn no_file_is_in_a_circle() {
    let mut left = imports();
    while let Some(leaf) = left.iter().find(|(_, imported)| imported.iter().all(|other| !left.contains_key(other))) {
        let leaf = leaf.0.clone();
        left.remove(&leaf);
    }
    while let Some(top) = left.keys().find(|&module| left.values().all(|imported| !imported.contains(module))).cloned()
    {
        left.remove(&top);
    }
    assert!(left.is_empty(), "these import each other: {:?}", left.keys());
}
