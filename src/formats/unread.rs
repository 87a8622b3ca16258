//! Formats that are known and not read, so that a refusal can name them and say what to do.

use super::Tree;
use super::programs::mentions;
use crate::foundation::message::{Message, msg};

/// HUSTOJ's Free Problem Set, by the start of a file.
pub fn is_fps(start: &[u8]) -> bool {
    memchr::memmem::find(&start[..start.len().min(1024)], b"<fps").is_some()
}

/// For a folder that has none of the marks which we know.
pub fn refusal(tree: &Tree) -> Option<Message> {
    mentions(tree, "config", &["[task]"]).then(|| msg!("format-pisek"))
}
