//! Tells from the place of a test which folder is its problem.

use std::collections::{BTreeMap, BTreeSet};

use super::pages::is_named_statement;
use super::pairs;
use crate::formats::statement::Markup;
use crate::formats::tree::{folder_of, last_name};

/// The names of folders that only hold a problem's tests. Each may be followed by a number.
const TEST_FOLDERS: &str = "data testdata test_data test tests testcase testcases cases secret sample samples example \
    examples subtask group in input inputs out output outputs ans answer answers expected \
    測資 輸入 輸出 答案 测试数据 数据 输入 输出";

/// The top folder of each problem whose tests are among these files.
pub fn tops<'a>(paths: &[&'a str]) -> BTreeSet<&'a str> {
    let folders_of = |is_wanted: fn(&str) -> bool| -> BTreeSet<&str> {
        paths.iter().filter(|path| Markup::of(path).is_some() && is_wanted(path)).map(|path| folder_of(path)).collect()
    };
    // A text file is as often a test.
    let documented = folders_of(|path| Markup::of(path) != Some(Markup::Text) || is_named_statement(path));
    let with_statement =
        folders_of(|path| is_named_statement(path) && !last_name(path).to_lowercase().starts_with("readme"));

    let mut by_parent = BTreeMap::<&str, BTreeSet<&str>>::new();
    for input in pairs::pairs(paths.iter().copied()).into_iter().filter_map(|pair| pair.answer().and(pair.input())) {
        let mut folder = folder_of(input);
        while is_test_folder(last_name(folder)) && !with_statement.contains(folder) {
            folder = folder_of(folder);
        }
        by_parent.entry(folder_of(folder)).or_default().insert(folder);
    }
    let mut tops = BTreeSet::new();
    for (parent, folders) in &by_parent {
        // Whatever it is called, the only folder of tests beside a statement holds that statement's tests.
        let is_within =
            |other: &&str| other.starts_with(&format!("{parent}/")) || (parent.is_empty() && !other.is_empty());
        let is_alone = with_statement.contains(parent) && folders.len() == 1 && !by_parent.keys().any(is_within);
        let holds_only_tests = |folder: &str| is_alone && !documented.contains(folder);
        tops.extend(folders.iter().map(|&folder| if holds_only_tests(folder) { parent } else { folder }));
    }
    tops
}

fn is_test_folder(name: &str) -> bool {
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || "-_ ".contains(c));
    TEST_FOLDERS.split_whitespace().any(|known| known.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_problem_is_the_folder_of_its_statement() {
        for (files, expected) in [
            ("a/task.md a/testes/1.in a/testes/1.res", "a"),
            ("a/plan.md a/one/1.in a/one/1.out a/two/1.in a/two/1.out", "a/one a/two"),
            (
                "a/example1/task.md a/example1/1.in a/example1/1.out a/hw/task.md a/hw/1.in a/hw/1.out",
                "a/example1 a/hw",
            ),
            ("a/task.md a/tests/notes.md a/tests/1.in a/tests/1.out", "a"),
            ("a/answers.pdf a/p1/1.in a/p1/1.out", "a/p1"),
            ("a/tests/README.md a/tests/1.in a/tests/1.out", "a"),
        ] {
            assert_eq!(Vec::from_iter(tops(&Vec::from_iter(files.split(' ')))).join(" "), expected);
        }
    }
}
