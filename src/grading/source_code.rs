//! Tells a program's source from a program's output.

use crate::foundation::message::{Message, msg};
use crate::foundation::text;

/// How lines of a program start, in the languages that contestants use.
const OPENINGS: &[&str] = &[
    "#include",
    "#!/",
    "using namespace ",
    "using System",
    "import ",
    "def ",
    "public class ",
    "class Main",
    "package ",
    "use std::",
    "function ",
    "const ",
    "program ",
    "<?php",
    "main =",
    "puts ",
    "require ",
];

/// Every cell of a Jupyter notebook has this key.
const NOTEBOOK_KEY: &str = "\"cell_type\"";

/// A crash report quotes code, but it is what a program printed.
const CRASH_REPORTS: &[&str] =
    &["Traceback (most recent call last)", "Exception in thread", "panicked at", "\n    at "];

/// In a program, at least one line in so many calls a function or indexes an array.
const LINES_PER_CALL: usize = 4;

/// Whether the start of a file reads as a program. If so, [`has_trace`] holds for it too.
pub fn is_program(head: &str) -> bool {
    if !has_trace(head) {
        return false;
    }
    if head.contains(NOTEBOOK_KEY) || text::lines(head).any(opens_like_code) {
        return true;
    }
    let lines = text::filled_lines(head).map(|(_, line)| line);
    let statements = lines.clone().filter(|line| has_call(line) || opens_like_code(line));
    let is_crash_report = CRASH_REPORTS.iter().any(|mark| head.contains(mark));
    !is_crash_report && statements.count() * LINES_PER_CALL >= lines.count()
}

/// Whether some layout or letter case of these tokens could be taken for a program.
pub fn has_trace(output: &str) -> bool {
    let keywords: Vec<_> = OPENINGS.iter().filter_map(|opening| text::tokens(opening).next()).collect();
    let starts_with_keyword = |token: &str| {
        let starts_with = |word: &&str| token.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        // Most tokens are numbers, which the first test passes over quickly.
        !token.starts_with(|c: char| c.is_ascii_digit()) && keywords.iter().chain([&NOTEBOOK_KEY]).any(starts_with)
    };
    text::tokens(output).any(|token| has_call(token) || starts_with_keyword(token))
}

/// Why a file cannot be kept as a program's source, if it cannot. One that `must_have_code` cannot be a mere word.
pub fn refusal(bytes: &[u8], must_have_code: bool) -> Option<Message> {
    let source = text::decode(bytes);
    if source.contains('\0') || ["%PDF", "{\\rtf"].iter().any(|mark| source.starts_with(mark)) {
        return Some(msg!("source-not-text"));
    }
    let has_code = source.contains(['(', '[', '{', '=', ';', '$', '|']) || text::lines(&source).any(opens_like_code);
    (must_have_code && !has_code).then(|| msg!("source-has-no-code"))
}

fn opens_like_code(line: &str) -> bool {
    let is_python_import = line.starts_with("from ") && line.contains(" import ");
    is_python_import || OPENINGS.iter().any(|opening| line.starts_with(opening))
}

/// Whether a bracket directly follows a name, as in `print(` or `grid[`.
fn has_call(code: &str) -> bool {
    code.as_bytes().windows(2).any(|pair| pair[0].is_ascii_alphabetic() && matches!(pair[1], b'(' | b'['))
}

#[cfg(test)]
mod tests {
    use super::is_program;

    #[test]
    fn programs_are_told_from_what_they_print() {
        let traceback = "Traceback (most recent call last):\n  File \"a.py\", line 9\n    print(d[x])\nKeyError: 3\n";
        for (file, expected) in [
            ("#include <stdio.h>\nint main() {}\n", true),
            ("from collections import deque\n", true),
            ("print(42)\n", true),
            ("for line in open(0):\n    x, y, z = line.split()\n    print(x)\n", true),
            ("{\n \"cells\": [\n  {\n   \"cell_type\": \"code\",\n   \"source\": []\n  }\n ]\n}\n", true),
            ("while line = gets\n  puts line.to_i * 2\nend\n", true),
            ("let rows = require('fs').readFileSync(0);\nfor (let row of rows) {\n  out.push(row);\n}\n", true),
            (traceback, false),
            ("Case #1\nminimum time = 49 sec\n", false),
            ("(1, 2)\n(3, 4)\n", false),
            ("important\ndefault\n", false),
        ] {
            assert_eq!(is_program(file), expected, "{file}");
        }
    }
}
