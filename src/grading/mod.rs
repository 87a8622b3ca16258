//! From an upload and the expected output to a report that says what is wrong, and why.

mod cases;
pub mod compare;
mod diagnosis;
mod lesson;
mod not_an_answer;
mod report;
mod slips;
pub mod strength;
mod trial;

pub use diagnosis::Study;
pub use lesson::{Lesson, lessons};
pub use report::{Reason, Report, Summary, Tally, Verdict, WrongCase, hint};
pub use trial::Trial;

use sha2::{Digest as _, Sha256};

use crate::foundation::ids::Digest;
use crate::foundation::message::{Message, msg};
use crate::foundation::text;
use cases::Answers;
use compare::Comparison;

/// What an upload is graded against.
pub struct Key<'a> {
    pub input_fingerprint: Digest,
    pub expected: &'a str,
    pub comparison: Comparison,
    /// Only a built-in problem has cases.
    pub study: Option<&'a Study>,
}

/// The comparison alone decides whether an upload is right. All else only explains a mismatch.
pub fn grade(key: &Key<'_>, upload: &[u8]) -> Report {
    let found = key.comparison.decode(upload);
    let Some(mismatch) = key.comparison.first_mismatch(key.expected, &found) else {
        let total = key.study.map_or(1, |study| study.cases.count());
        return Report::accepted(total, layout_note(key.expected, upload, &found));
    };
    let answers = key.study.map(|study| (study, Answers::new(study.problem.is_labelled(), key.expected, &found)));
    let tally = answers.as_ref().map_or_else(Tally::one_wrong_file, |(study, answers)| answers.tally(&*study.cases));
    // A rejection is free, so it may depend on an upload's form but never on how much of it is right.
    let has_answers = answers.as_ref().is_some_and(|(study, answers)| answers.are_mostly_there(study.problem));
    if let Some((reason, advice)) = not_an_answer::recognise(key, upload, &found).filter(|_| !has_answers) {
        return Report::rejected(reason, advice);
    }
    let Some((_, answers)) = answers else { return Report::wrong(tally, vec![mismatch.describe()]) };
    match slips::only_form(&answers, &mismatch) {
        Some(remarks) => Report::wrong(Tally { is_only_form: true, ..tally }, remarks),
        None => Report::wrong(tally, slips::explain(&answers, &mismatch)),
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

/// Where a judge that compares bytes would object to a right answer.
fn layout_note(expected: &str, upload: &[u8], found: &str) -> Option<Message> {
    if expected.as_bytes() == upload {
        return None;
    }
    let (mut wanted, mut got) = (text::lines(expected), text::lines(found));
    let mut pairs = std::iter::from_fn(|| Some((wanted.next(), got.next())).filter(|pair| *pair != (None, None)));
    Some(match pairs.position(|(wanted, got)| wanted != got) {
        Some(index) => msg!("note-layout", line = index + 1),
        None if found.as_bytes() != upload => msg!("note-encoding"),
        None => msg!("note-line-ends"),
    })
}
