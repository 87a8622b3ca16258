//! Two outputs side by side, with the first place where they differ marked.

use std::ops::Range;

use crate::foundation::text;
use crate::problem::compare::{Comparison, number};

/// So much is shown on each side of a mark.
const CONTEXT_BYTES: usize = 2048;

#[derive(Debug, Default, PartialEq)]
pub struct Marked {
    pub before: String,
    pub mark: String,
    pub after: String,
}

impl Marked {
    pub fn plain(whole: &str) -> Self {
        Self::around(whole, 0..0)
    }

    /// The expected output, and then the one that was found.
    pub fn pair(comparison: Comparison, expected: &str, found: &str) -> [Self; 2] {
        let Some(mismatch) = comparison.first_mismatch(expected, found) else {
            return [expected, found].map(Self::plain);
        };
        let (head, tail) = shared_ends(mismatch.expected, mismatch.found);
        let narrowed = |start: usize, token: &str| start + head..start + token.len() - tail;
        [
            Self::around(expected, narrowed(mismatch.expected_at, mismatch.expected)),
            Self::around(found, narrowed(found.len() - mismatch.rest.len(), mismatch.found)),
        ]
    }

    fn around(whole: &str, mark: Range<usize>) -> Self {
        let (before, rest) = whole.split_at(mark.start);
        let (marked, after) = rest.split_at(rest.floor_char_boundary(mark.len().min(CONTEXT_BYTES)));
        let skipped = before.ceil_char_boundary(before.len().saturating_sub(CONTEXT_BYTES));
        let before = match skipped {
            0 => before.to_owned(),
            _ => format!("…\n{}", text::split_line(&before[skipped..]).1),
        };
        let shown = &after[..after.floor_char_boundary(CONTEXT_BYTES)];
        let after = if shown.len() < after.len() { format!("{shown}…") } else { shown.to_owned() };
        Self { before, mark: marked.to_owned(), after }
    }
}

/// How many bytes two words have in common at their start and at their end. A number is wrong as a whole.
fn shared_ends(one: &str, other: &str) -> (usize, usize) {
    if number(one).or(number(other)).is_some() {
        return (0, 0);
    }
    let width = |(a, b): (char, char)| (a == b).then_some(a.len_utf8());
    let head: usize = one.chars().zip(other.chars()).map_while(width).sum();
    let tail = one[head..].chars().rev().zip(other[head..].chars().rev()).map_while(width).sum();
    (head, tail)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mark_is_as_narrow_as_the_difference() {
        let long = "1\n".repeat(5000);
        for (expected, found, marks) in [
            ("你好，小明\n", "你好,小明\n", ["，", ","]),
            ("Hello Amy", "Hello amy", ["A", "a"]),
            ("7 120", "7 121", ["120", "121"]),
            ("aa", "aaa", ["", "a"]),
            (&format!("{long}yes"), &format!("{long}no\n{long}"), ["yes", "no"]),
        ] {
            let pair = Marked::pair(Comparison::USUAL, expected, found);
            assert!(pair.iter().all(|side| side.before.len() + side.after.len() < 5000));
            assert_eq!(pair.map(|side| side.mark), marks);
        }
    }
}
