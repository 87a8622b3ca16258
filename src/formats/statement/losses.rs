//! Compares the words and numbers of a page with those of its source, so that a converter drops nothing unsaid.

use std::collections::HashMap;

use dom_query::Document;

use super::{Markup, Source, latex};
use crate::foundation::message::{Message, msg};
use crate::foundation::text;

const MOST_LINES: usize = 10;
/// Looking for a word within others reads the whole page.
const MOST_SOUGHT: usize = 500;
/// The arguments of these are not meant for readers.
const SILENT_COMMANDS: &str = "begin end includegraphics label ref eqref pageref cite vspace hspace setlength addtolength \
    problemname newcommand renewcommand newenvironment def usepackage documentclass color cline cmidrule multicolumn \
    multicol multirow textcolor definecolor illustration input exmpfile exmp setcounter rule href raisebox parbox \
    resizebox scalebox makebox char symbol bibitem rowcolor cellcolor colorbox fontsize";
/// These take lengths, names or definitions that no braces hold.
const SILENT_LINES: [&str; 8] =
    [r"\def", r"\newcommand", r"\renewcommand", r"\let", r"\vskip", r"\hskip", r"\parindent", r"\itemsep"];

/// The page's formulas must still be as they were typed.
pub fn warnings(source: &Source, draft: &Document) -> Vec<Message> {
    let prose = match source.markup {
        Markup::Markdown => markdown_prose(&source.text),
        Markup::Latex => latex_prose(&latex::without_comments(&source.text)),
        // A browser reads these as we do.
        Markup::Html | Markup::Text | Markup::Pdf => return Vec::new(),
    };
    let warning = |(line, words): (usize, Vec<&str>)| {
        msg!("statement-lacks-words", path = source.path, line = line, words = text::list(words))
    };
    missing(&prose, &page_text(draft)).into_iter().map(warning).collect()
}

fn page_text(draft: &Document) -> String {
    let piece = |node: &dom_query::NodeRef<'_>| match node.is_text() {
        true => format!("{} ", node.text()),
        false => ["alt", "href", "title"].map(|name| format!("{} ", node.attr_or(name, ""))).concat(),
    };
    draft.root().descendants().iter().map(piece).collect()
}

/// Runs of digits and runs of letters. Each Chinese character is a word.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let kind = |c: char| (c.is_numeric(), c.is_alphabetic() && c < '\u{2e80}');
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
        let first = rest.chars().next()?;
        let is_single = kind(first) == (false, false);
        let end = if is_single { Some(first.len_utf8()) } else { rest.find(|c| kind(c) != kind(first)) };
        let word;
        (word, rest) = rest.split_at(end.unwrap_or(rest.len()));
        Some(word)
    })
}

/// Each line that has words which the page has less often than the source, with those words.
fn missing<'a>(prose: &'a str, page: &str) -> Vec<(usize, Vec<&'a str>)> {
    let mut surplus = HashMap::<&str, i64>::new();
    words(prose).for_each(|word| *surplus.entry(word).or_default() += 1);
    let in_source = surplus.clone();
    words(page).for_each(|word| surplus.get_mut(word).into_iter().for_each(|count| *count -= 1));
    // Markup may part a word, or join two.
    let joined: String = words(page).collect();
    let is_lost =
        |word: &&str| word.starts_with(char::is_numeric) || (joined.matches(word).count() as i64) < in_source[word];
    let suspects = words(prose).filter(|word| surplus.remove(word).is_some_and(|count| count > 0));
    let lost: Vec<&str> = suspects.take(MOST_SOUGHT).filter(is_lost).collect();
    let lacking = |(number, line): (usize, &'a str)| {
        let words_lost: Vec<&str> = words(line).filter(|word| lost.contains(word)).collect();
        (!words_lost.is_empty() && !joined.contains(&String::from_iter(words(line)))).then_some((number, words_lost))
    };
    (1..).zip(prose.lines()).filter_map(lacking).take(MOST_LINES).collect()
}

/// Takes out each stretch from an `opening` to its `closing`, but for its line ends.
fn without_stretches(text: &str, opening: &str, closing: &str, is_markup: impl Fn(&str) -> bool) -> String {
    let mut pieces = text.split(opening);
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once(closing).filter(|(inside, _)| is_markup(inside)) {
            Some((inside, rest)) => kept += &format!(" {}{rest}", "\n".repeat(inside.matches('\n').count())),
            None => kept += &format!("{opening}{piece}"),
        }
    }
    kept
}

fn markdown_prose(source: &str) -> String {
    let starts_tag = |inside: &str| inside.starts_with(|c: char| c == '/' || c.is_ascii_alphabetic());
    let mut prose = without_stretches(source, "<!--", "-->", |_| true);
    prose = without_stretches(&prose, "<", ">", starts_tag);
    prose = without_stretches(&prose, "](", ")", |_| true);
    prose = without_stretches(&prose, "[^", "]", |_| true);
    prose = without_stretches(&prose, "][", "]", |_| true);
    prose = without_stretches(&prose, "&", ";", |inside| inside.chars().all(|c| c == '#' || c.is_ascii_alphanumeric()));
    fn of_line(line: &str) -> &str {
        let line = line.trim_start_matches([' ', '\t', '>']);
        let is_markup =
            line.starts_with("```") || line.starts_with("~~~") || (line.starts_with('[') && line.contains("]:"));
        let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
        if is_markup { "" } else { after_number.strip_prefix(['.', ')']).unwrap_or(line) }
    }
    prose.lines().flat_map(|line| [of_line(line), "\n"]).collect()
}

fn latex_prose(tex: &str) -> String {
    let is_silent = |line: &str| SILENT_LINES.iter().any(|start| line.trim_start().starts_with(start));
    let tex: String = tex.lines().flat_map(|line| [if is_silent(line) { "" } else { line }, "\n"]).collect();
    // Accents and commands within a word make other words of it.
    let has_accent = |word: &str| {
        ["\\\"", "\\'", "\\`", "\\^", "\\~", "\\c{", "\\v{", "\\H{", "\\u{"].iter().any(|accent| word.contains(accent))
    };
    let without_accents = tex
        .split_inclusive(char::is_whitespace)
        .map(|word| if has_accent(word) { &word[word.trim_end().len()..] } else { word });
    let tex = String::from_iter(without_accents);
    let mut prose = String::new();
    let mut rest = tex.as_str();
    while let Some((before, command)) = rest.split_once('\\') {
        prose += before;
        prose.push(' ');
        let length = command.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(command.len());
        let (name, after) = command.split_at(length.max(usize::from(command.starts_with('\\'))));
        let is_silent = SILENT_COMMANDS.split_whitespace().any(|silent| silent == name);
        rest = after.trim_start_matches('*');
        loop {
            let option = rest.strip_prefix('[').and_then(|inside| inside.find(']'));
            let Some(length) = option.or_else(|| latex::argument(rest).filter(|_| is_silent).map(str::len)) else {
                break;
            };
            prose += &"\n".repeat(rest[..length + 2].matches('\n').count());
            rest = &rest[length + 2..];
        }
    }
    prose + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_word_is_found_with_its_line() {
        let markdown = markdown_prose("1. See [it](a.png) &amp; <b>win</b>.\n\n| small | 40 |\n| large | 40 |\n");
        assert_eq!(missing(&markdown, "See it & win small 40 large"), [(4, vec!["40"])]);
        let tex = latex_prose("\\begin{tabular}{cc}\nA\\textbf{x}b \\\\[2mm]\n\\caption{Old 地圖}");
        assert_eq!(missing(&tex, "Axb 地"), [(3, vec!["Old", "圖"])]);
    }
}
