//! From a user's bytes to lines and tokens, and back to something short enough to quote.

use std::borrow::Cow;

const MINUS_SIGN: char = '\u{2212}';
const LONGEST_QUOTE: usize = 80;

/// UTF-8, or UTF-16 where a byte order mark says so.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// [`decode`], with the ASCII space and hyphen for what a copied page or a Chinese keyboard has in their place.
pub fn decode_plain(bytes: &[u8]) -> Cow<'_, str> {
    let text = decode(bytes);
    let plain = |c| if c == MINUS_SIGN { '-' } else { plain_space(c) };
    // What is not text has grown threefold by now, and no copy could mend it.
    if text.is_ascii() || text.contains(char::REPLACEMENT_CHARACTER) || text.chars().all(|c| plain(c) == c) {
        return text;
    }
    let mut copy = String::with_capacity(text.len());
    copy.extend(text.chars().map(plain));
    copy.into()
}

/// The ASCII space for a no-break, typographic or ideographic one. Any other character stays.
pub fn plain_space(c: char) -> char {
    match c {
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => ' ',
        _ => c,
    }
}

/// White space as C's `isspace` has it, which counts the vertical tab.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub fn tokens(mut rest: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        rest = &rest[rest.bytes().position(|byte| !is_space(byte))?..];
        let token;
        (token, rest) = rest.split_at(rest.bytes().position(is_space).unwrap_or(rest.len()));
        Some(token)
    })
}

/// Lines that end in LF, CRLF or CR, without their ends.
pub fn lines(mut rest: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let line;
        (line, rest) = split_line(rest);
        Some(line)
    })
}

/// The first line without its end, and what follows.
pub fn split_line(text: &str) -> (&str, &str) {
    let (line, after) = text.split_at(memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len()));
    (line, after.strip_prefix("\r\n").or(after.get(1..)).unwrap_or(""))
}

/// The number, from 1, of the line that holds the byte at `position`.
pub fn line_number(text: &str, position: usize) -> usize {
    let before = &text[..position];
    let starts_a_line = before.is_empty() || before.ends_with(['\n', '\r']);
    lines(before).count() + usize::from(starts_a_line)
}

/// The lines that are not blank, trimmed, each after its number.
pub fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(lines(text).map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// The start of `text` on one line, with invisible characters spelt out so that they can be seen
/// and cannot steer a terminal.
pub fn quote(text: &str) -> String {
    let mut quoted = String::new();
    for (count, c) in text.chars().enumerate() {
        match c {
            _ if count == LONGEST_QUOTE => return quoted + "…",
            '"' | '\'' | '\\' => quoted.push(c),
            _ => quoted.extend(c.escape_debug()),
        }
    }
    quoted
}

/// [`quote`], with every run of white space as one space.
pub fn quote_tokens(text: &str) -> String {
    let short =
        tokens(text).take(LONGEST_QUOTE).map(|token| &token[..token.floor_char_boundary(4 * LONGEST_QUOTE + 4)]);
    quote(&short.collect::<Vec<_>>().join(" "))
}

pub fn list(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const MOST: usize = 40;
    let mut names: Vec<_> = names.into_iter().take(MOST + 1).map(|name| name.as_ref().to_owned()).collect();
    if let Some(last) = names.get_mut(MOST) {
        *last = "…".into();
    }
    names.join(", ")
}

/// "1 test", "2 tests".
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
