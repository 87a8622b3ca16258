//! How one folder differs from another, and how two people's changes go together.

use std::collections::BTreeSet;

use similar::{ChangeTag, TextDiff};

use crate::formats::outline::{is_text, text_of};
use crate::problem::description::Folder;

const LINES_AROUND: usize = 2;
const MOST_LINES: usize = 400;

pub struct FileChange {
    pub path: String,
    pub is_new: bool,
    pub is_removed: bool,
    /// The changed lines, with those around them. A picture has none.
    pub passages: Vec<Vec<Line>>,
    pub is_cut_short: bool,
}

pub struct Line {
    pub tag: ChangeTag,
    /// Each with whether it is a part that has changed.
    pub pieces: Vec<(bool, String)>,
}

pub fn between(old: &Folder, new: &Folder) -> Vec<FileChange> {
    let change = |path: &String| {
        let is_readable = [old, new].iter().all(|folder| folder.get(path).is_none_or(|bytes| is_text(bytes)));
        let mut passages = if is_readable { passages(&text_of(old, path), &text_of(new, path)) } else { Vec::new() };
        let mut room = MOST_LINES;
        let is_cut_short = passages.iter().map(Vec::len).sum::<usize>() > room;
        for lines in &mut passages {
            lines.truncate(room);
            room -= lines.len();
        }
        passages.retain(|lines| !lines.is_empty());
        let (is_new, is_removed) = (!old.contains_key(path), !new.contains_key(path));
        FileChange { path: path.clone(), is_new, is_removed, passages, is_cut_short }
    };
    changed_paths(old, new).map(change).collect()
}

/// `theirs` with the changes that lead from `base` to `mine`. Also returns the files that both have changed, in which
/// mine wins.
pub fn rebased(base: &Folder, mine: &Folder, theirs: &Folder) -> (Folder, Vec<String>) {
    let mut merged = theirs.clone();
    let mut clashes = Vec::new();
    for path in changed_paths(base, mine) {
        if ![base.get(path), mine.get(path)].contains(&theirs.get(path)) {
            clashes.push(path.clone());
        }
        match mine.get(path) {
            Some(content) => merged.insert(path.clone(), content.clone()),
            None => merged.remove(path),
        };
    }
    (merged, clashes)
}

fn changed_paths<'a>(old: &'a Folder, new: &'a Folder) -> impl Iterator<Item = &'a String> {
    let paths: BTreeSet<_> = old.keys().chain(new.keys()).collect();
    paths.into_iter().filter(|path| old.get(*path) != new.get(*path))
}

fn passages(old: &str, new: &str) -> Vec<Vec<Line>> {
    let difference = TextDiff::configure().timeout(std::time::Duration::from_secs(1)).diff_lines(old, new);
    let mut passages = Vec::new();
    for group in difference.grouped_ops(LINES_AROUND) {
        let mut lines = Vec::new();
        for change in group.iter().flat_map(|step| difference.iter_inline_changes(step)) {
            let pieces = change.iter_strings_lossy().map(|(is_changed, piece)| (is_changed, piece.replace('\n', "")));
            lines.push(Line { tag: change.tag(), pieces: pieces.collect() });
        }
        passages.push(lines);
    }
    passages
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder(files: &[(&str, &str)]) -> Folder {
        files.iter().map(|(path, text)| (path.to_string(), text.as_bytes().into())).collect()
    }

    #[test]
    fn each_side_keeps_its_changes_and_a_clash_is_named() {
        let base = folder(&[("mine", "0"), ("theirs", "0"), ("both", "0"), ("alike", "0"), ("gone", "0")]);
        let mine = folder(&[("mine", "1"), ("theirs", "0"), ("both", "1"), ("alike", "3")]);
        let theirs =
            folder(&[("mine", "0"), ("theirs", "2"), ("both", "2"), ("alike", "3"), ("gone", "0"), ("new", "2")]);
        let merged = folder(&[("mine", "1"), ("theirs", "2"), ("both", "1"), ("alike", "3"), ("new", "2")]);
        assert_eq!(rebased(&base, &mine, &theirs), (merged, vec!["both".to_owned()]));
    }
}
