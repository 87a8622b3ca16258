//! From a user's bytes to lines and tokens, and back to something short enough to quote.

use std::borrow::Cow;

const MINUS_SIGN: char = '\u{2212}';
const LONGEST_QUOTE: usize = 80;

/// Reads UTF-8, or UTF-16 where a byte order mark says so.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Decodes, and puts the ASCII space and hyphen for the look-alikes of a copied page or a Chinese keyboard.
pub fn decode_plain(bytes: &[u8]) -> Cow<'_, str> {
    let text = decode(bytes);
    if text.is_ascii() {
        return text;
    }
    // Bytes that are not text can triple in size when decoded, and a second copy would not mend them.
    let is_damaged = text.contains(char::REPLACEMENT_CHARACTER);
    if is_damaged || text.chars().all(|c| plain_character(c) == c) {
        return text;
    }
    let mut copy = String::with_capacity(text.len());
    copy.extend(text.chars().map(plain_character));
    copy.into()
}

fn plain_character(c: char) -> char {
    if c == MINUS_SIGN { '-' } else { plain_space(c) }
}

/// Gives the ASCII space for a no-break, typographic or ideographic one. Any other character stays.
pub fn plain_space(c: char) -> char {
    match c {
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => ' ',
        _ => c,
    }
}

/// Follows C's `isspace`, which unlike Rust's `is_ascii_whitespace` counts the vertical tab.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub fn tokens(mut rest: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let start = rest.bytes().position(|byte| !is_space(byte))?;
        rest = &rest[start..];
        let length = rest.bytes().position(is_space).unwrap_or(rest.len());
        let (token, after) = rest.split_at(length);
        rest = after;
        Some(token)
    })
}

/// Splits at LF, CRLF or CR, and leaves the line ends out.
pub fn lines(mut rest: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let (line, after) = split_line(rest);
        rest = after;
        Some(line)
    })
}

/// Returns the first line without its end, and the text that follows.
pub fn split_line(text: &str) -> (&str, &str) {
    let Some(end) = memchr::memchr2(b'\n', b'\r', text.as_bytes()) else {
        return (text, "");
    };
    let (line, rest) = text.split_at(end);
    let end_length = if rest.starts_with("\r\n") { 2 } else { 1 };
    (line, &rest[end_length..])
}

/// Returns the number, from 1, of the line that holds the byte at `position`.
pub fn line_number(text: &str, position: usize) -> usize {
    let before = &text[..position];
    let starts_a_line = before.is_empty() || before.ends_with(['\n', '\r']);
    lines(before).count() + usize::from(starts_a_line)
}

/// Gives each line that is not blank, trimmed, with its number.
pub fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let numbered = (1..).zip(lines(text).map(str::trim));
    numbered.filter(|(_, line)| !line.is_empty())
}

/// Puts the start of `text` on one line, with invisible characters spelt out so that they can be seen
/// and cannot steer a terminal.
pub fn quote(text: &str) -> String {
    let mut quoted = String::new();
    for (count, c) in text.chars().enumerate() {
        if count == LONGEST_QUOTE {
            return quoted + "…";
        }
        match c {
            '"' | '\'' | '\\' => quoted.push(c),
            _ => quoted.extend(c.escape_debug()),
        }
    }
    quoted
}

/// Does as [`quote`] does, with every run of white space as one space.
pub fn quote_tokens(text: &str) -> String {
    // A token can be megabytes long, so each is first cut to one character more than a quote can show.
    const LONGEST_TOKEN_BYTES: usize = 4 * (LONGEST_QUOTE + 1);
    let mut shortened = Vec::new();
    for token in tokens(text).take(LONGEST_QUOTE) {
        let end = token.floor_char_boundary(LONGEST_TOKEN_BYTES);
        shortened.push(&token[..end]);
    }
    quote(&shortened.join(" "))
}

/// Joins names with commas, and cuts a long list short with an ellipsis.
pub fn list(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const MOST: usize = 40;
    let mut shown = Vec::new();
    for name in names {
        if shown.len() == MOST {
            shown.push("…".to_owned());
            break;
        }
        shown.push(name.as_ref().to_owned());
    }
    shown.join(", ")
}

/// Writes a count with its English noun, such as "1 test" or "2 tests".
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    let plural = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// Keeps the start of a text that has more than `most` characters.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
