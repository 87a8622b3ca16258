//! Matches inputs with answers by their names.

use std::collections::{BTreeMap, BTreeSet};

use crate::formats::statement::{Markup, is_image};
use crate::formats::tree::last_name;
use crate::foundation::names;
use crate::sandbox;

/// Chinese names have no spaces, so these are looked for within words.
const CHINESE_ROLES: [(&str, &str); 5] =
    [("輸入", "_in_"), ("输入", "_in_"), ("輸出", "_out_"), ("输出", "_out_"), ("答案", "_ans_")];

const SEPARATORS: [char; 4] = ['.', '-', '_', ' '];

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

/// It matches `1.in` with `1.out`, `input1.txt` with `output1.txt`, `in/1.txt` with `out/1.txt`, and `1.txt` with
/// `1_ans.txt`.
pub fn pairs<'a>(paths: impl Iterator<Item = &'a str>) -> Vec<Pair<'a>> {
    let mut pairs = BTreeMap::<String, Pair<'a>>::new();
    let mut without_role = Vec::new();
    for path in paths.filter(|path| !sandbox::is_program(path)) {
        let (role, rest) = split_role(path);
        let Some(role) = role else {
            without_role.push(path);
            continue;
        };
        let pair = pairs.entry(key(&rest)).or_default();
        pair.name = test_name(&rest);
        pair.files.push((role, path));
    }
    for path in without_role.iter().filter(|path| may_be_input(path)) {
        if let Some(pair) = pairs.get_mut(&key(path)).filter(|pair| pair.input().is_none()) {
            pair.files.push((Role::Input, path));
        }
    }
    // A file that lacks its partner takes the only one whose name differs from its own in one word, as `1.res` does.
    let mut partners = BTreeMap::<String, BTreeSet<&str>>::new();
    for path in without_role.into_iter().filter(|path| may_be_data(path)) {
        let words = words(path);
        for skipped in (0..words.len()).filter(|&index| words[index].starts_with(|c: char| c.is_ascii_alphabetic())) {
            let rest = [&words[..skipped], &words[skipped + 1..]].concat().concat();
            partners.entry(key(&rest)).or_default().insert(path);
        }
    }
    for (key, pair) in &mut pairs {
        let Some(partner) = partners.get(key).filter(|paths| paths.len() == 1).and_then(BTreeSet::first) else {
            continue;
        };
        match (pair.input(), pair.answer()) {
            (Some(_), None) => pair.files.push((Role::Output, partner)),
            (None, Some(_)) => pair.files.push((Role::Input, partner)),
            _ => {}
        }
    }
    pairs.into_values().collect()
}

/// A test's name has a number in it.
fn may_be_data(path: &str) -> bool {
    let is_document = Markup::of(path).is_some_and(|markup| markup != Markup::Text);
    last_name(path).contains(|c: char| c.is_ascii_digit()) && !is_document && !is_image(path)
}

/// Such as `01` or `1.txt`. A document and its answer sheet are no test.
fn may_be_input(path: &str) -> bool {
    let stem = last_name(path).trim_end_matches(".txt");
    stem.ends_with(|c: char| c.is_ascii_digit()) && !stem.contains('.')
}

/// Returns the role that a path's last such word gives it, and the path without those words.
fn split_role(path: &str) -> (Option<Role>, String) {
    let mut path = path.strip_suffix(".a").map_or(path.to_owned(), |stem| format!("{stem}.ans"));
    for (chinese, english) in CHINESE_ROLES {
        path = path.replace(chinese, english);
    }
    let words = words(&path);
    let role = words.iter().rev().find_map(|word| role_of(word));
    (role, words.into_iter().filter(|word| role_of(word).is_none()).collect())
}

/// Taking a word out leaves separators behind, so they must not count.
fn key(path: &str) -> String {
    let of_name = |name: &str| name.split(SEPARATORS).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("-");
    path.to_lowercase().split('/').map(of_name).collect::<Vec<_>>().join("/")
}

/// Runs of ASCII letters, and what stands between them.
fn words(path: &str) -> Vec<&str> {
    let runs = path.as_bytes().chunk_by(|one, next| one.is_ascii_alphabetic() == next.is_ascii_alphabetic());
    runs.filter_map(|run| str::from_utf8(run).ok()).collect()
}

fn role_of(word: &str) -> Option<Role> {
    match &*word.to_ascii_lowercase() {
        "in" | "inp" | "dat" | "input" | "inputs" => Some(Role::Input),
        "ans" | "answer" | "answers" | "expected" => Some(Role::Answer),
        "out" | "output" | "outputs" => Some(Role::Output),
        _ => None,
    }
}

/// A folder that all tests share says nothing, but `sample` and `subtask2` do.
fn test_name(path: &str) -> String {
    let path = path.strip_suffix(".txt").unwrap_or(path);
    let says_something = |name: &&str| !["data", "testdata", "tests", "secret"].contains(&&*name.to_lowercase());
    let names = path.split('/').map(|name| name.trim_matches(SEPARATORS)).filter(|name| !name.is_empty());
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
            (&["輸入5.txt", "輸出5.txt"], "5"),
            (&["输入/6.txt", "答案/6.txt"], "6"),
            (&["7.dat", "7.expected"], "7"),
            (&["tests/08", "tests/08.a"], "08"),
            (&["9.txt", "9_ans.txt"], "9"),
            (&["arq10.in", "arq10.res"], "arq10"),
            (&["11.txt", "11.out"], "11"),
            (&["in_12.txt", "solved_12.txt"], "12"),
        ] {
            let [pair] = &pairs(files.iter().copied())[..] else { panic!("{files:?} are not one test") };
            assert_eq!((pair.input(), pair.answer(), &*pair.name), (Some(files[0]), Some(files[1]), name));
        }
    }
}
