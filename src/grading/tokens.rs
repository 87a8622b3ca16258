//! Divides a program's source into tokens, well enough to colour it and to compare it. It parses nothing, and never fails.

/// The words of Python, C, C++, Java, JavaScript and Rust that a program cannot choose.
const KEYWORDS: &str = "and as assert async auto await bool boolean break case catch char class const continue def default \
    define del do double elif else enum except extends false False final finally float fn for from function global if impl \
    import in include int is lambda let long loop match mut namespace new None nonlocal not null or pass private pub public \
    raise return short signed static struct switch template this throw throws true True try typedef unsigned use using var \
    void while with yield";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Space,
    Comment,
    Text,
    Number,
    Keyword,
    Name,
    Sign,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
}

/// How a language writes its comments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Hashes,
    Slashes,
}

impl Family {
    pub fn of(file_name: &str) -> Self {
        let ending = file_name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
        if ["py", "pyw", "sh", "rb", "pl", "r", "jl"].contains(&&*ending) { Self::Hashes } else { Self::Slashes }
    }
}

impl Token<'_> {
    /// For a style sheet. Most tokens have none.
    pub fn class(&self) -> Option<&'static str> {
        match self.kind {
            Kind::Comment => Some("comment"),
            Kind::Text => Some("text"),
            Kind::Number => Some("digits"),
            Kind::Keyword => Some("keyword"),
            _ => None,
        }
    }
}

/// Their texts, one after another, are the source.
pub fn tokens(mut rest: &str, family: Family) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        let (kind, length) = first(rest, rest.chars().next()?, family);
        let (text, after) = rest.split_at(length);
        rest = after;
        Some(Token { kind, text })
    })
}

fn first(rest: &str, initial: char, family: Family) -> (Kind, usize) {
    let run_of = |belongs: fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());
    let line_comment = if family == Family::Hashes { "#" } else { "//" };
    if initial.is_whitespace() {
        return (Kind::Space, run_of(char::is_whitespace));
    }
    if rest.starts_with(line_comment) {
        return (Kind::Comment, run_of(|c| c != '\n' && c != '\r'));
    }
    if family == Family::Slashes && rest.starts_with("/*") {
        return (Kind::Comment, rest[2..].find("*/").map_or(rest.len(), |end| end + 4));
    }
    if let Some(length) = quoted(rest) {
        return (Kind::Text, length);
    }
    if initial.is_ascii_digit() {
        return (Kind::Number, run_of(|c| c.is_ascii_alphanumeric() || "._".contains(c)));
    }
    if !initial.is_alphabetic() && initial != '_' {
        return (Kind::Sign, initial.len_utf8());
    }
    let word = &rest[..run_of(|c| c.is_alphanumeric() || c == '_')];
    let is_keyword = KEYWORDS.split(' ').any(|keyword| keyword == word);
    (if is_keyword { Kind::Keyword } else { Kind::Name }, word.len())
}

/// The length of the string that `rest` starts with. One that is not closed ends with its line.
fn quoted(rest: &str) -> Option<usize> {
    let mark = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|mark| rest.starts_with(mark))?;
    let mut characters = rest.char_indices().skip(mark.len());
    while let Some((at, c)) = characters.next() {
        match c {
            '\\' => drop(characters.next()),
            '\n' if mark.len() == 1 => return Some(at),
            _ if rest[at..].starts_with(mark) => return Some(at + mark.len()),
            _ => {}
        }
    }
    Some(rest.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_source_loses_a_character() {
        let pieces = ["\"", "'", "'''", "\\", "#", "//", "/*", "*/", "\n", " ", "x", "if", "1.5", "名", "，", "("];
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..2000 {
            let source: String = (0..random.usize(0..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            for family in [Family::Hashes, Family::Slashes] {
                assert_eq!(tokens(&source, family).map(|token| token.text).collect::<String>(), source);
            }
        }
    }

    #[test]
    fn a_comment_is_told_from_a_division_and_from_a_string() {
        let classes =
            |source, name| tokens(source, Family::of(name)).filter_map(|token| token.class()).collect::<Vec<_>>();
        assert_eq!(classes("if a // 2: b = '#' # c", "a.PY"), ["keyword", "digits", "text", "comment"]);
        assert_eq!(classes("#include <a> // 2", "a.cpp"), ["keyword", "comment"]);
    }
}
