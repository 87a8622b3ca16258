//! Matches inputs with answers by their names.

use std::collections::{BTreeMap, BTreeSet};

use crate::formats::statement::{Markup, is_image};
use crate::formats::tree::{folder_of, last_name};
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
    /// One file has its role only by being the other's partner.
    pub is_inferred: bool,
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
        without_role.extend(split_role(last_name(path)).0.is_none().then_some(path));
        let Some(role) = role else { continue };
        let pair = pairs.entry(key(&rest)).or_default();
        pair.name = test_name(&rest);
        pair.files.push((role, path));
    }
    for path in without_role.iter().filter(|path| may_be_input(path) && split_role(path).0.is_none()) {
        if let Some(pair) = pairs.get_mut(&key(path)).filter(|pair| pair.input().is_none()) {
            pair.files.push((Role::Input, path));
        }
    }
    infer_partners(&mut pairs, &without_role);
    pairs.into_values().collect()
}

/// A file that lacks its partner takes the one whose name differs from its own in one word, as `1.res` does from
/// `1.in`. That needs a folder in which no test has both of its files by known words, and all take the same word.
fn infer_partners<'a>(pairs: &mut BTreeMap<String, Pair<'a>>, without_role: &[&'a str]) {
    let mut partners = BTreeMap::<String, Vec<(&str, &str)>>::new();
    for path in without_role.iter().filter(|path| may_be_data(path)) {
        let words = words(path);
        let is_unknown = |word: &str| word.starts_with(|c: char| c.is_ascii_alphabetic()) && role_of(word).is_none();
        for skipped in (0..words.len()).filter(|&index| is_unknown(words[index])) {
            let rest = [&words[..skipped], &words[skipped + 1..]].concat().concat();
            partners.entry(key(&split_role(&rest).1)).or_default().push((words[skipped], path));
        }
    }
    let mut by_folder = BTreeMap::<&str, Vec<_>>::new();
    for (key, pair) in pairs {
        let partner = partners.get(key).filter(|found| found.len() == 1).map(|found| found[0]);
        by_folder.entry(folder_of(pair.files[0].1)).or_default().push((pair, partner));
    }
    for tests in by_folder.into_values() {
        let words: BTreeSet<_> = tests.iter().filter_map(|(_, partner)| partner.map(|(word, _)| word)).collect();
        if words.len() != 1 || tests.iter().any(|(pair, _)| pair.input().and(pair.answer()).is_some()) {
            continue;
        }
        for (pair, partner) in tests {
            let Some((_, path)) = partner else { continue };
            // An input is published, and a file of an unknown kind may be a solution's source.
            if pair.input().is_some() || path.ends_with(".txt") {
                pair.files.push((if pair.input().is_some() { Role::Output } else { Role::Input }, path));
                pair.is_inferred = true;
            }
        }
    }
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
    let stem = [".a", ".res"].into_iter().find_map(|ending| path.strip_suffix(ending));
    let mut path = stem.map_or(path.to_owned(), |stem| format!("{stem}.ans"));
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

    #[test]
    fn no_partner_is_inferred_in_doubt() {
        for (files, tests) in [
            ("sol1.out sol1.pas", 0),
            ("1.in 1.out 2.in 2.log", 1),
            ("1.in 1.ok 2.in 2.err", 0),
            ("answers/1.in answers/1.ok", 1),
        ] {
            let whole = pairs(files.split(' ')).iter().filter_map(|pair| pair.input().and(pair.answer())).count();
            assert_eq!(whole, tests, "{files}");
        }
    }
}
