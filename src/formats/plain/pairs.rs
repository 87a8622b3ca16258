//! Matches inputs with answers by their names.

use std::collections::BTreeMap;

use crate::formats::tree::{folder_of, last_name};
use crate::foundation::names;
use crate::sandbox;

/// The names of folders that only hold a problem's tests. Each may be followed by a number.
const TEST_FOLDERS: &str = "data testdata test_data test tests testcase testcases cases secret sample samples example \
    examples subtask group in input inputs out output outputs ans answer answers 測資 测试数据 数据";

/// Where a test has both, the answer is the jury's and the output may be anyone's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Input,
    Answer,
    Output,
}

/// The files that have the same path but for the words that say their roles.
#[derive(Default)]
pub struct Pair<'a> {
    pub name: String,
    pub files: Vec<(Role, &'a str)>,
}

impl<'a> Pair<'a> {
    pub fn input(&self) -> Option<&'a str> {
        self.files.iter().find(|(role, _)| *role == Role::Input).map(|(_, path)| *path)
    }

    pub fn answer(&self) -> Option<&'a str> {
        self.files.iter().filter(|(role, _)| *role != Role::Input).min().map(|(_, path)| *path)
    }
}

/// It matches `1.in` with `1.out`, `input1.txt` with `output1.txt`, and `in/1.txt` with `out/1.txt`.
pub fn pairs<'a>(paths: impl Iterator<Item = &'a str>) -> Vec<Pair<'a>> {
    let mut pairs = BTreeMap::<String, Pair<'a>>::new();
    for path in paths.filter(|path| !sandbox::is_program(path)) {
        let words = words(path);
        let Some(role) = words.iter().rev().find_map(|word| role_of(word)) else { continue };
        let rest: String = words.into_iter().filter(|word| role_of(word).is_none()).collect();
        let pair = pairs.entry(rest.to_lowercase()).or_default();
        pair.name = test_name(&rest);
        pair.files.push((role, path));
    }
    pairs.into_values().collect()
}

/// The folder of the problem that a test's file belongs to.
pub fn top_of(path: &str) -> &str {
    let mut folder = folder_of(path);
    while is_test_folder(last_name(folder)) {
        folder = folder_of(folder);
    }
    folder
}

fn is_test_folder(name: &str) -> bool {
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || "-_ ".contains(c));
    TEST_FOLDERS.split_whitespace().any(|known| known.eq_ignore_ascii_case(name))
}

/// Runs of ASCII letters, and what stands between them.
fn words(path: &str) -> Vec<&str> {
    let runs = path.as_bytes().chunk_by(|one, next| one.is_ascii_alphabetic() == next.is_ascii_alphabetic());
    runs.filter_map(|run| str::from_utf8(run).ok()).collect()
}

fn role_of(word: &str) -> Option<Role> {
    match &*word.to_ascii_lowercase() {
        "in" | "inp" | "input" | "inputs" => Some(Role::Input),
        "ans" | "answer" | "answers" => Some(Role::Answer),
        "out" | "output" | "outputs" => Some(Role::Output),
        _ => None,
    }
}

/// A folder that all tests share says nothing, but `sample` and `subtask2` do.
fn test_name(path: &str) -> String {
    let path = path.strip_suffix(".txt").unwrap_or(path);
    let says_something = |name: &&str| !["data", "testdata", "tests", "secret"].contains(&&*name.to_lowercase());
    let names = path.split('/').map(|name| name.trim_matches(['.', '-', '_', ' '])).filter(|name| !name.is_empty());
    let name = names::to_slug(&names.filter(says_something).collect::<Vec<_>>().join("-"));
    if name.is_empty() { "1".to_owned() } else { name }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inputs_find_their_answers_however_they_are_named() {
        for (files, name) in [
            (&["1.in", "1.out"][..], "1"),
            (&["testdata/sum10.IN", "testdata/sum10.ans", "testdata/sum10.out"], "sum10"),
            (&["input_2.txt", "output_2.txt"], "2"),
            (&["in/3.txt", "out/3.txt"], "3"),
            (&["subtask1/a.in.txt", "subtask1/a.out.txt"], "subtask1-a"),
            (&["測試 4.in", "測試 4.out"], "ce-shi-4"),
            (&["input.txt", "output.txt"], "1"),
        ] {
            let [pair] = &pairs(files.iter().copied())[..] else { panic!("{files:?} are not one test") };
            assert_eq!((pair.input(), pair.answer(), &*pair.name), (Some(files[0]), Some(files[1]), name));
        }
    }
}
