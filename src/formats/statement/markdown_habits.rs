//! Rewrites what authors type for other sites, and our parser has no option for, as the Markdown that it knows.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::is_image;

/// Other delimiters of a formula, with ours.
const DELIMITERS: [(&str, &str, &str); 4] =
    [(r"\(", r"\)", "$"), (r"\[", r"\]", "$$"), ("$$$$$$", "$$$$$$", "$$"), ("$$$", "$$$", "$")];

pub fn mended(source: &str) -> String {
    let is_code =
        |event: &Event<'_>| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock));
    let source = rewritten(source, is_code, |text| with_bracketed_pictures(&with_dollars(text)), str::to_owned);
    let is_formula = |event: &Event<'_>| matches!(event, Event::InlineMath(_) | Event::DisplayMath(_));
    let source = rewritten(&source, is_formula, str::to_owned, without_bars);
    rewritten(&source, |event| is_code(event) || is_formula(event), with_parted_stars, str::to_owned)
}

/// Passes the stretches that `is_picked` to `inside`, and the others to `outside`. Tables are not looked for, since a
/// formula's bars would split them.
fn rewritten(
    source: &str,
    is_picked: impl Fn(&Event<'_>) -> bool,
    outside: impl Fn(&str) -> String,
    inside: impl Fn(&str) -> String,
) -> String {
    let events = Parser::new_ext(source, Options::ENABLE_MATH).into_offset_iter();
    let mut result = String::new();
    let mut copied = 0;
    for Range { start, end } in events.filter(|(event, _)| is_picked(event)).map(|(_, range)| range) {
        if start >= copied {
            result += &outside(&source[copied..start]);
            result += &inside(&source[start..end]);
            copied = end;
        }
    }
    result + &outside(&source[copied..])
}

/// What stands between two dollar signs may also be words between two prices.
pub fn looks_like_a_formula(inside: &str) -> bool {
    let is_one_letter = inside.trim().len() == 1;
    !inside.ends_with('\\') && (is_one_letter || inside.contains(['\\', '^', '_', '=', '<', '>', '+', '≤']))
}

fn with_dollars(text: &str) -> String {
    let mut text = text.to_owned();
    for (opening, closing, ours) in DELIMITERS {
        let mut mended = String::new();
        let mut rest = text.as_str();
        while let Some((before, after)) = rest.split_once(opening) {
            let Some((formula, later)) = after.split_once(closing) else { break };
            // Escaped brackets are as often just brackets, and after a backslash they are a row's height.
            let is_spaced = formula.starts_with(char::is_whitespace) && formula.ends_with(char::is_whitespace);
            let is_alone = before.rsplit('\n').next() == Some("") && later.lines().next().is_none_or(str::is_empty);
            let is_brackets = opening == r"\[" && !is_spaced && !(is_alone && looks_like_a_formula(formula));
            if is_brackets || before.ends_with('\\') || formula.contains("\n\n") || formula.trim().is_empty() {
                mended += &format!("{before}{opening}");
                rest = after;
            } else {
                mended += &format!("{before}{ours}{}{ours}", formula.trim());
                rest = later;
            }
        }
        text = mended + rest;
    }
    text
}

/// A bar would end a table's cell. An odd one is a cell's end, between two prices.
fn without_bars(formula: &str) -> String {
    let bars = formula.matches('|').count();
    let is_between_prices = bars % 2 == 1 && formula[1..].starts_with(|c: char| c.is_ascii_digit());
    if is_between_prices || formula.contains(r"\begin") || formula.contains(r"\verb") || formula.contains(r"\text") {
        return formula.to_owned();
    }
    formula.split(r"\|").map(|piece| piece.replace('|', r"\vert{}")).collect::<Vec<_>>().join(r"\|")
}

/// A name with a space in it is an address only within angle brackets.
fn with_bracketed_pictures(text: &str) -> String {
    let mend = |(index, piece): (usize, &str)| match piece.split_once(')') {
        Some((name, rest)) if index > 0 && name.contains(' ') && is_image(name) && !name.contains(['\n', '<']) => {
            format!("<{name}>){rest}")
        }
        _ => piece.to_owned(),
    };
    text.split("](").enumerate().map(mend).collect::<Vec<_>>().join("](")
}

/// Stars between a letter and punctuation neither open nor close, and Chinese has no space to put there. An empty
/// comment does as well.
fn with_parted_stars(text: &str) -> String {
    let is_letter = |c: Option<char>| c.is_some_and(|c| !c.is_ascii() && c.is_alphanumeric());
    let is_punctuation = |c: Option<char>| c.is_some_and(|c| !c.is_alphanumeric() && !c.is_whitespace() && c != '*');
    let mut pieces = text.split("**");
    let mut mended = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (before, after) = (mended.chars().next_back(), piece.chars().next());
        mended += if is_letter(before) && is_punctuation(after) { "<!---->**" } else { "**" };
        if is_punctuation(before) && is_letter(after) {
            mended += "<!---->";
        }
        mended += piece;
    }
    mended
}
