//! Decides whether an upload is an answer at all. What it rejects costs nothing.
//!
//! A rejection must tell nothing about the answer, or a contestant could guess for free. So the screen
//! runs before the comparison and never sees the test's expected output. It must also let through every
//! upload that could be right, so it is told what the answers of the whole problem can look like.

use std::ops::BitOr;

use infer::MatcherType;

use super::{Reason, crash, fingerprint, source_code};
use crate::foundation::ids::Digest;
use crate::foundation::message::{Message, msg};
use crate::foundation::text;
use crate::problem::compare::Comparison;
use crate::problem::{Division, Model, Problem};

/// A file shows what it is within so many bytes.
const HEAD: usize = 16 * 1024;

/// The ways in which some right answer of a problem resembles a file that was sent by mistake.
///
/// Each is noted if any spelling of the answer that the comparison accepts could have it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Resemblances {
    empty: bool,
    input: bool,
    binary: bool,
    markup: bool,
    code: bool,
    crash: bool,
}

impl Resemblances {
    /// For answers that cannot be read, and so might look like anything.
    pub const ALL: Self = Self { empty: true, input: true, binary: true, markup: true, code: true, crash: true };

    /// Those of one test. Join those of all a problem's tests with `|`.
    pub fn of_test(problem: &Problem, input: &[u8], answer: &[u8], comparison: Comparison) -> Self {
        // A model knows the form of every answer, so the screen needs no survey of them.
        if problem.model.is_some() {
            return Self::default();
        }
        let own = Self::of(input, answer, comparison);
        if !problem.checker.is_program() {
            return own;
        }
        // With no answer to go by, anything but an empty file or a crash could be right.
        if own.empty && problem.solver.is_none() {
            return Self { empty: false, crash: false, ..Self::ALL };
        }
        // A checker may well accept the input as an answer, so it is asked.
        Self { input: true, ..own }
    }

    fn of(input: &[u8], answer: &[u8], comparison: Comparison) -> Self {
        let answer = text::decode_plain(answer);
        let input = text::decode_plain(input);
        Self {
            empty: is_blank(&answer),
            input: comparison.ignoring_layout().first_mismatch(&answer, &input).is_none(),
            binary: answer.contains(is_control) || answer.contains(char::REPLACEMENT_CHARACTER),
            markup: opens_like_markup(&answer),
            code: source_code::has_trace(&answer),
            crash: crash::has_trace(&answer),
        }
    }
}

impl BitOr for Resemblances {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            empty: self.empty || other.empty,
            input: self.input || other.input,
            binary: self.binary || other.binary,
            markup: self.markup || other.markup,
            code: self.code || other.code,
            crash: self.crash || other.crash,
        }
    }
}

/// What the statement and the input say about an answer that divides into cases.
pub struct CaseForm<'a> {
    pub cases: usize,
    /// Whether each case has a `Case #k` line. Otherwise each is one token.
    pub is_labelled: bool,
    pub model: &'a dyn Model,
}

impl CaseForm<'_> {
    fn has_a_section_for_each_case(&self, output: &str) -> bool {
        let division = if self.is_labelled { Division::Labels { has_colon: false } } else { Division::Tokens };
        division.sections(output).count() == self.cases
    }
}

/// All that may decide a rejection. Nothing here may be worked out from one test's expected output.
pub struct Screen<'a> {
    pub input_fingerprint: Digest,
    pub resemblances: Resemblances,
    pub form: Option<CaseForm<'a>>,
}

/// Why a file is not an answer, and what to do about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Rejection {
    pub reason: Reason,
    pub advice: Message,
}

impl Screen<'_> {
    /// `decoded` is the upload as the comparison will read it.
    pub fn rejection(&self, upload: &[u8], decoded: &str) -> Option<Rejection> {
        let rejected = |reason, advice| Some(Rejection { reason, advice });
        if is_blank(decoded) {
            return if self.resemblances.empty { None } else { rejected(Reason::Empty, msg!("reject-empty")) };
        }
        if let Some(advice) = self.not_plain_text(upload, decoded) {
            return rejected(Reason::NotText, advice);
        }
        if self.is_input(decoded) {
            return rejected(Reason::IsInput, msg!("reject-input"));
        }
        if let Some(advice) = crash::advice(decoded).filter(|_| !self.resemblances.crash) {
            return rejected(Reason::Crash, advice);
        }
        if self.is_source_code(decoded) {
            return rejected(Reason::SourceCode, msg!("reject-source"));
        }
        None
    }

    fn not_plain_text(&self, upload: &[u8], decoded: &str) -> Option<Message> {
        if !self.resemblances.markup
            && opens_like_markup(decoded)
            && let Some(advice) = markup(upload)
        {
            return Some(advice);
        }
        if self.resemblances.binary {
            return None;
        }
        binary(upload, head(decoded)).or_else(|| undecodable(decoded))
    }

    fn is_input(&self, decoded: &str) -> bool {
        if self.resemblances.input {
            return false;
        }
        match &self.form {
            // Numbers can read both as an input and as answers. With one for each case, they could be right.
            Some(form) => form.model.read(decoded).is_ok() && !form.has_a_section_for_each_case(decoded),
            None => fingerprint(decoded.as_bytes()) == self.input_fingerprint,
        }
    }

    fn is_source_code(&self, decoded: &str) -> bool {
        // Debugging lines can look like code, but then they follow a label, or stand among answers to most cases.
        let has_answers = |form: &CaseForm<'_>| {
            let mut answers = text::filled_lines(decoded).filter(|(_, line)| form.model.reads_as_answer(line));
            let opens_with_label = form.is_labelled && decoded.trim_start().starts_with("Case #");
            opens_with_label || answers.nth(form.cases / 2).is_some()
        };
        !self.resemblances.code
            && source_code::is_program(head(decoded))
            && !self.form.as_ref().is_some_and(has_answers)
    }
}

fn head(decoded: &str) -> &str {
    &decoded[..decoded.floor_char_boundary(HEAD)]
}

fn is_blank(decoded: &str) -> bool {
    decoded.trim().is_empty()
}

/// The escape character does not count, because programs colour their output with it.
fn is_control(c: char) -> bool {
    c.is_ascii_control() && !c.is_whitespace() && c != '\x1b'
}

/// HTML and XML, RTF and PDF start with these characters.
fn opens_like_markup(decoded: &str) -> bool {
    decoded.trim_start().starts_with(['<', '{', '%'])
}

fn markup(upload: &[u8]) -> Option<Message> {
    match infer::get(upload)?.extension() {
        "rtf" => Some(msg!("reject-rich-text")),
        "html" | "xml" => Some(msg!("reject-web-page")),
        "pdf" => Some(msg!("reject-document", kind = "pdf")),
        _ => None,
    }
}

fn binary(upload: &[u8], head: &str) -> Option<Message> {
    let controls = head.chars().filter(|&c| is_control(c)).count();
    // Signatures are as short as two letters, which honest text can start with.
    if controls == 0 {
        return None;
    }
    let Some(kind) = infer::get(upload) else {
        let is_dense = controls > 2 && controls * 20 > head.chars().count();
        let is_padded = head.contains("\0\0\0\0");
        return (is_dense || is_padded).then(|| msg!("reject-binary"));
    };
    let advice = match kind.matcher_type() {
        MatcherType::Doc | MatcherType::Book => msg!("reject-document"),
        MatcherType::App => msg!("reject-program"),
        MatcherType::Archive => msg!("reject-archive"),
        MatcherType::Image => msg!("reject-image"),
        _ => msg!("reject-binary"),
    };
    Some(advice.with("kind", kind.extension()))
}

fn undecodable(decoded: &str) -> Option<Message> {
    let position = memchr::memmem::find(decoded.as_bytes(), "\u{fffd}".as_bytes())?;
    Some(msg!("reject-undecodable", line = text::line_number(decoded, position)))
}

#[cfg(test)]
mod tests;
