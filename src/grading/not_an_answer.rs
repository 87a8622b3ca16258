//! Recognises the wrong sort of file by its content. Asked only after the comparison has failed.

use infer::MatcherType;

use super::{Key, Reason, fingerprint};
use crate::foundation::message::{Message, msg};
use crate::foundation::text;

/// A file shows what it is within so many bytes.
const HEAD: usize = 16 * 1024;

/// How lines of a program start, in the languages that contestants use.
const CODE_OPENINGS: &[&str] = &[
    "#include",
    "#!/",
    "using namespace ",
    "using System",
    "int main(",
    "import ",
    "def ",
    "print(",
    "public class ",
    "class Main",
    "package ",
    "fn main(",
    "use std::",
    "func main(",
    "fun main(",
    "function ",
    "const ",
    "console.log(",
    "program ",
    "<?php",
    "main =",
];

pub fn recognise(key: &Key<'_>, upload: &[u8], found: &str) -> Option<(Reason, Message)> {
    if found.trim().is_empty() {
        return Some((Reason::Empty, msg!("reject-empty")));
    }
    // Some problems do ask for code or markup; then an upload that looks like it is an answer.
    if let Some(advice) =
        not_text(upload, head(found)).filter(|_| not_text(key.expected.as_bytes(), head(key.expected)).is_none())
    {
        return Some((Reason::NotText, advice));
    }
    if is_input(key, found) {
        return Some((Reason::IsInput, msg!("reject-input")));
    }
    (is_code(head(found)) && !is_code(head(key.expected))).then(|| (Reason::SourceCode, msg!("reject-source")))
}

fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(HEAD)]
}

fn not_text(bytes: &[u8], head: &str) -> Option<Message> {
    // Bytes that are not UTF-8 do not count: they may be a prompt in Big5 or GBK.
    let is_odd = |c: &char| c.is_ascii_control() && !c.is_whitespace() && *c != '\x1b';
    let odd = head.chars().filter(is_odd).count();
    let is_binary = odd > 2 && odd * 20 > head.chars().count();
    let Some(kind) = infer::get(bytes) else {
        return is_binary.then(|| msg!("reject-binary"));
    };
    let advice = match (kind.extension(), kind.matcher_type()) {
        ("rtf", _) => msg!("reject-rich-text"),
        ("html" | "xml", _) => msg!("reject-web-page"),
        ("pdf", _) => msg!("reject-document"),
        // Signatures are as short as two letters, which honest text can start with.
        _ if odd == 0 => return None,
        (_, MatcherType::Doc | MatcherType::Book) => msg!("reject-document"),
        (_, MatcherType::App) => msg!("reject-program"),
        (_, MatcherType::Archive) => msg!("reject-archive"),
        (_, MatcherType::Image) => msg!("reject-image"),
        _ => msg!("reject-binary"),
    };
    Some(advice.with("kind", kind.extension()))
}

/// This test's input, or any other of the same problem.
fn is_input(key: &Key<'_>, found: &str) -> bool {
    let is_readable = |study: &super::Study| study.problem.canonical(found).is_ok();
    fingerprint(found) == key.input_fingerprint || key.study.is_some_and(is_readable)
}

fn is_code(head: &str) -> bool {
    let opens_like_code = |line: &str| CODE_OPENINGS.iter().any(|opening| line.starts_with(opening));
    // Indented lines do not count: a crash report quotes code that way.
    text::lines(head).any(|line| opens_like_code(line) || (line.starts_with("from ") && line.contains(" import ")))
}
