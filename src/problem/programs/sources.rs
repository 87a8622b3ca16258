//! Which of a problem's files one of its programs needs.

use crate::sandbox::{self, Sources};

/// Its main file, the other programs' files that it names, and all files that are not programs.
/// An edit to one program then rebuilds no other.
pub fn of_program(all: &Sources, main_path: &str) -> Sources {
    let is_own = |(path, _): &(String, _)| path == main_path || !sandbox::is_program(path);
    let (mut own, mut others): (Sources, Sources) = all.clone().into_iter().partition(is_own);
    loop {
        let is_named = |path: &&String| own.values().any(|source| names(source, path));
        let Some(named) = others.keys().find(is_named).cloned() else {
            return own;
        };
        own.extend(others.remove_entry(&named));
    }
}

/// Whether none of a program's lines that bring in other code names another of the files.
pub fn stands_alone(all: &Sources, main_path: &str) -> bool {
    let source = String::from_utf8_lossy(&all[main_path]);
    let openings = ["#include \"", "import ", "from ", "mod "];
    let mut imports = source.lines().filter(|line| openings.iter().any(|opening| line.starts_with(opening)));
    !imports.any(|line| all.keys().any(|path| path != main_path && names(line.as_bytes(), path)))
}

/// Whether a source holds the name of a file without its ending, or that of its folder, as an import would.
fn names(source: &[u8], path: &str) -> bool {
    let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
    let name = stem.rsplit('/').find(|name| !["__init__", "mod"].contains(name)).unwrap_or(stem);
    memchr::memmem::find(source, name.as_bytes()).is_some()
}
