//! Finds programs that are the same but for their names, comments, strings and layout.

use std::collections::{HashMap, HashSet};

use super::tokens::{Family, Kind, Token, tokens};
use crate::foundation::ids::{self, Digest};
use crate::foundation::text;

/// Pupils who never met write the same shorter program. Reading pairs of numbers in a loop and printing their sums
/// takes 40.
const FEWEST_TOKENS: usize = 60;
/// In bytes, with its mark. Anyone writes `# sum`.
const SHORTEST_COMMENT: usize = 8;
/// Renaming one of these would make another program.
const LIBRARY_NAMES: &str = "abs all any cin cout dict enumerate input len list map max min print printf range reversed \
    round scanf set sort sorted str sum tuple zip";

/// Programs that are alike have the same shape. One that adds too little to the `starter` code has none, unless it has
/// a comment of its own: then it is like those that have the very same words.
pub fn shape(source: &str, file_name: &str, starter: &str) -> Option<Digest> {
    let family = Family::of(file_name);
    let given: HashSet<_> = text::lines(starter).map(|line| words(line, family)).collect();
    let own_lines = text::lines(source).filter(|line| given.is_empty() || !given.contains(&words(line, family)));
    let own = own_lines.collect::<Vec<_>>().join("\n");
    if words(&own, family).len() >= FEWEST_TOKENS {
        return Some(ids::digest(words(source, family).join(" ").as_bytes()));
    }
    let is_own_comment = |token: Token| {
        token.kind == Kind::Comment && token.text.len() >= SHORTEST_COMMENT && !starter.contains(token.text.trim_end())
    };
    tokens(source, family)
        .any(is_own_comment)
        .then(|| ids::digest(source.split_whitespace().collect::<String>().as_bytes()))
}

/// Each name that the writer has chosen becomes the number of its first appearance.
fn words(source: &str, family: Family) -> Vec<String> {
    let mut numbers = HashMap::new();
    let mut words = Vec::<String>::new();
    for Token { kind, text } in tokens(source, family) {
        let is_member = words.last().is_some_and(|last| last == ".");
        match kind {
            Kind::Space | Kind::Comment => {}
            Kind::Sign if "{};\\".contains(text) => {}
            // Python's long strings mostly serve as comments.
            Kind::Text if text.starts_with("\"\"\"") || text.starts_with("'''") => {}
            Kind::Text => words.push("\"".into()),
            Kind::Name
                if numbers.contains_key(text) || !(is_member || LIBRARY_NAMES.split(' ').any(|name| name == text)) =>
            {
                let next = numbers.len();
                words.push(format!("${}", numbers.entry(text).or_insert(next)));
            }
            _ => words.push(text.to_owned()),
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    const PROGRAM: &str = "n = int(input())\nfor i in range(n):\n    row = list(map(int, input().split()))\n    best = 0\n    \
        for x in row:\n        if x > best:\n            best = x\n    print('best:', max(best, len(row)))\n";

    #[test]
    fn names_comments_and_layout_hide_no_copy() {
        let copy = PROGRAM.replace("row", "數列").replace("best", "top").replace("    ", "\t").replace('\'', "\"");
        let copy =
            format!("\"\"\"Mine.\"\"\"\n# All my own work\n\n{}", copy.replace(" = ", "=").replace('\n', "\r\n"));
        assert!(shape(PROGRAM, "a.py", "").is_some());
        assert_eq!(shape(&copy, "b.py", ""), shape(PROGRAM, "a.py", ""));
    }

    #[test]
    fn a_short_copy_is_given_away_by_its_comment() {
        let program = "# my aera\nprint(int(input()) ** 2)\n";
        assert!(shape(program, "a.py", "").is_some());
        assert_eq!(shape(&program.replace('\n', "\r\n"), "b.py", ""), shape(program, "a.py", ""));
        assert_eq!(shape(program, "a.py", "# my aera\n"), None);
    }

    #[test]
    fn another_program_has_another_shape() {
        for (old, new) in [("max", "min"), (">", "<"), ("= 0", "= 1"), ("split", "strip"), ("best = x", "best = i")] {
            assert_ne!(shape(&PROGRAM.replace(old, new), "a.py", ""), shape(PROGRAM, "a.py", ""), "{old}");
        }
    }

    #[test]
    fn short_programs_and_starter_code_are_left_out() {
        let sums = "n = int(input())\nfor _ in range(n):\n    a, b = map(int, input().split())\n    print(a + b)\n";
        assert_eq!(shape(sums, "a.py", ""), None);
        assert_eq!(shape(&format!("{PROGRAM}print(best)\n"), "a.py", PROGRAM), None);
    }
}
