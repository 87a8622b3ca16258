//! From an upload and the expected output to a report that says what is wrong, and why.

mod cases;
mod diagnosis;
mod lesson;
mod remarks;
mod report;
mod screen;
mod source_code;
pub mod strength;
mod trial;

pub use diagnosis::Study;
pub use lesson::{Lesson, lessons};
pub use report::{Reason, Report, Summary, Tally, Verdict, WrongCase, hint};
pub use screen::{Rejection, Resemblances};
pub use trial::Trial;

use sha2::{Digest as _, Sha256};

use crate::foundation::ids::Digest;
use crate::foundation::message::{Message, msg};
use crate::foundation::text;
use crate::problem::compare::Comparison;
use cases::Answers;
use screen::{CaseForm, Screen};

/// What an upload is graded against.
pub struct Key<'a> {
    pub input_fingerprint: Digest,
    /// Those of the whole problem, never of this test alone.
    pub resemblances: Resemblances,
    pub expected: &'a str,
    pub comparison: Comparison,
    /// Only a built-in problem has cases.
    pub study: Option<&'a Study>,
}

impl Key<'_> {
    /// Why an upload is not an answer at all, if it is not.
    pub fn rejection(&self, upload: &[u8]) -> Option<Rejection> {
        self.screen(upload, &self.comparison.decode(upload))
    }

    fn screen(&self, upload: &[u8], decoded: &str) -> Option<Rejection> {
        let screen = Screen { input_fingerprint: self.input_fingerprint, resemblances: self.resemblances, form: None };
        let Some(Study { problem, cases, .. }) = self.study else {
            return screen.rejection(upload, decoded);
        };
        let form = CaseForm {
            cases: cases.count(),
            is_labelled: problem.is_labelled(),
            reads_as_answer: &|line| problem.meaning(line).is_some(),
            reads_as_input: &|text| problem.canonical(text).is_ok(),
        };
        Screen { form: Some(form), ..screen }.rejection(upload, decoded)
    }
}

/// The screen decides whether an upload is an answer, and the comparison alone whether that answer is
/// right. All else only explains a mismatch.
pub fn grade(key: &Key<'_>, upload: &[u8]) -> Report {
    let found = key.comparison.decode(upload);
    if let Some(Rejection { reason, advice }) = key.screen(upload, &found) {
        return Report::rejected(reason, advice);
    }
    let Some(mismatch) = key.comparison.first_mismatch(key.expected, &found) else {
        let total = key.study.map_or(1, |study| study.cases.count());
        return Report::accepted(total, layout_note(key, upload, &found));
    };
    let Some(study) = key.study else {
        return Report::wrong(Tally::one_wrong_file(), vec![mismatch.describe()]);
    };
    let answers = Answers::new(study.problem.is_labelled(), key.expected, &found);
    let tally = answers.tally(&*study.cases);
    match remarks::only_form(&answers, &mismatch) {
        Some(remarks) => Report::wrong(Tally { is_only_form: true, ..tally }, remarks),
        None => Report::wrong(tally, remarks::explain(&answers, &mismatch)),
    }
}

/// Equal for outputs that the default comparison takes for equal, so that the store can find the
/// input that an upload does answer.
pub fn fingerprint(output: &str) -> Digest {
    const PIECE: usize = 1 << 16;
    let (mut hash, mut plain) = (Sha256::new(), Vec::new());
    for token in text::tokens(output) {
        for piece in token.as_bytes().chunks(PIECE) {
            if plain.len() >= PIECE {
                hash.update(plain.drain(..));
            }
            plain.extend(piece.iter().map(u8::to_ascii_lowercase));
        }
        plain.push(b' ');
    }
    hash.chain_update(plain).finalize().into()
}

/// Where a stricter judge would object to a right answer. A last line without its end passes, because
/// pasted text seldom has one.
fn layout_note(key: &Key<'_>, upload: &[u8], found: &str) -> Option<Message> {
    if key.expected.as_bytes() == upload {
        return None;
    }
    let strict = key.comparison.minding_layout();
    let mut expected_lines = text::lines(key.expected);
    let mut found_lines = text::lines(found);
    for line in 1_usize.. {
        match (expected_lines.next(), found_lines.next()) {
            (None, None) => break,
            (Some(expected), Some(found)) if strict.first_mismatch(expected, found).is_none() => {}
            _ => return Some(msg!("note-layout", line = line)),
        }
    }
    if found.as_bytes() != upload {
        return Some(msg!("note-encoding"));
    }
    let has_other_line_ends = found.contains('\r') && !key.expected.contains('\r');
    has_other_line_ends.then(|| msg!("note-line-ends"))
}
