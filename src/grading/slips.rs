//! Names the slips that beginners make in an output of any kind: prompts, and characters that only look right.

use crate::foundation::message::{Message, msg};
use crate::foundation::names::plain_login;
use crate::foundation::text::{self, quote};
use crate::problem::compare::{Mismatch, same_tokens};

const PROMPT_ENDS: [char; 6] = [':', '?', '>', '=', '：', '？'];
/// The ends that are seldom anything else. A `>` also ends what Python prints for a function that was not called.
const QUESTION_ENDS: [char; 4] = [':', '?', '：', '？'];
const PROMPT_STARTS: [&str; 8] = ["enter ", "input ", "please ", "type ", "請輸入", "请输入", "輸入", "输入"];
/// Chinese punctuation that is not the full-width form of what is typed for it.
const LOOK_ALIKES: [(char, char); 6] = [('。', '.'), ('、', ','), ('“', '"'), ('”', '"'), ('‘', '\''), ('’', '\'')];

/// Every expected line is there, in order, among others or behind a prompt. `is_extra` says whether the first other text
/// is surely no part of an answer.
pub fn extra_text(expected: &str, found: &str, is_extra: impl Fn(&str) -> bool) -> Option<Message> {
    let mut wanted = text::filled_lines(expected).map(|(_, line)| line).peekable();
    wanted.peek()?;
    let mut first_extra = None;
    for (number, line) in text::filled_lines(found) {
        if wanted.next_if(|wanted| same_tokens(wanted, line)).is_some() {
            continue;
        }
        let prompt = wanted.peek().and_then(|wanted| line.strip_suffix(wanted)).filter(|start| is_prompt(start));
        if prompt.is_some() {
            wanted.next();
        }
        first_extra.get_or_insert((number, prompt.unwrap_or(line)));
    }
    let (line, extra) = first_extra.filter(|&(_, extra)| wanted.peek().is_none() && is_extra(extra))?;
    Some(msg!("slip-extra-text", line = line, found = quote(extra.trim_end())))
}

/// Without cases to count, a further row of stars or numbers is more likely a wrong answer than a debugging line.
pub fn has_words(text: &str) -> bool {
    text.contains(char::is_alphabetic) || is_prompt(text)
}

/// For an output that is wrong in other ways too, or that need not be the jury's to be right.
pub fn leading_prompt(expected: &str, found: &str) -> Option<Message> {
    let (line, first) = text::filled_lines(found).next()?;
    let (position, end) = first.match_indices(QUESTION_ENDS).next()?;
    let prompt = &first[..position + end.len()];
    // An answer that has such punctuation itself may be meant, and only misspelt.
    let is_stray = !plain_login(head(expected)).contains(&plain_login(end)) && prompt.contains(char::is_alphabetic);
    is_stray.then(|| msg!("slip-prompt", line = line, found = quote(prompt)))
}

/// The first characters that differ are hard to tell apart.
pub fn look_alike(mismatch: &Mismatch<'_>) -> Option<Message> {
    let (expected, found) = mismatch.expected.chars().zip(mismatch.found.chars()).find(|(a, b)| a != b)?;
    let is_alike = |pair| LOOK_ALIKES.contains(&pair);
    let remark = if mismatch.expected.to_lowercase() == mismatch.found.to_lowercase() {
        msg!("slip-letter-case")
    } else if plain_login(&expected.to_string()) == found.to_string() || is_alike((expected, found)) {
        msg!("slip-needs-full-width")
    } else if plain_login(&found.to_string()) == expected.to_string() || is_alike((found, expected)) {
        msg!("slip-needs-half-width")
    } else {
        return None;
    };
    Some(remark.with("expected", expected).with("found", found))
}

fn is_prompt(start: &str) -> bool {
    let start = start.trim_end().to_lowercase();
    start.ends_with(PROMPT_ENDS) || PROMPT_STARTS.iter().any(|word| start.starts_with(word))
}

fn head(output: &str) -> &str {
    &output[..output.floor_char_boundary(4096)]
}
