//! From an upload and a test's data to a report that says what is wrong, and why.
//!
//! The screen decides whether an upload is an answer, and the problem's checker alone how right that
//! answer is. All else here only explains the checker's outcome.

mod answer_key;
mod crash;
mod diagnosis;
mod difference;
mod explain;
mod lesson;
pub mod likeness;
mod own_drawing;
mod patterns;
mod remarks;
mod report;
mod screen;
mod slips;
pub mod source_code;
pub mod strength;
pub mod stress;
mod tally;
pub mod tokens;

pub use answer_key::AnswerKey;
pub use diagnosis::{MistakeOutput, is_one_word};
pub use difference::Marked;
pub use lesson::Lesson;
pub use report::{Reason, Report, Summary, Verdict};
pub use screen::{Rejection, Resemblances};
use sha2::{Digest as _, Sha256};
pub use tally::{Tally, WrongCase};

use crate::foundation::ids::Digest;
use crate::foundation::text;

/// Equal for texts that the default comparison takes for equal, so that the store can find the
/// input that an upload does answer.
pub fn fingerprint(bytes: &[u8]) -> Digest {
    const PIECE: usize = 1 << 16;
    let mut hash = Sha256::new();
    let mut plain = Vec::new();
    for token in text::tokens(&text::decode_plain(bytes)) {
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
