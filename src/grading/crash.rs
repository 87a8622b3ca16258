//! Finds the report of a crash in what a program printed.

use crate::foundation::message::{Message, msg};
use crate::foundation::text;

/// How Python's and Java's reports begin, each with a whole token that it has.
const MARKS: [(&str, &str); 5] = [
    ("Traceback (most recent call last):", "(most"),
    ("\nSyntaxError: ", "SyntaxError:"),
    ("\nIndentationError: ", "IndentationError:"),
    ("\nTabError: ", "TabError:"),
    (JAVA, "thread"),
];
const JAVA: &str = "Exception in thread \"";

/// Whether some layout or letter case of these tokens could be taken for a crash.
pub fn has_trace(output: &str) -> bool {
    text::tokens(output).any(|token| MARKS.iter().any(|(_, word)| token.eq_ignore_ascii_case(word)))
}

/// Says how and where the program crashed, if it did.
pub fn advice(output: &str) -> Option<Message> {
    let find =
        |(mark, _): &(&'static str, &str)| Some((*mark, memchr::memmem::find(output.as_bytes(), mark.as_bytes())?));
    let (mark, position) = MARKS.iter().find_map(find)?;
    let mut lines = text::filled_lines(&output[position..]).map(|(_, line)| line);
    let (cause, place) = match mark {
        JAVA => (lines.next()?.rsplit_once("\" ").map_or("", |(_, cause)| cause), output.rsplit_once(".java:")),
        _ => (lines.last()?, output.rsplit_once("\", line ")),
    };
    let digits = place.and_then(|(_, rest)| rest.split(|c: char| !c.is_ascii_digit()).next());
    let advice = match digits.and_then(|digits| digits.parse::<u32>().ok()) {
        Some(line) => msg!("reject-crash-at", line = line),
        None => msg!("reject-crash"),
    };
    Some(advice.with("cause", text::quote(cause)))
}
