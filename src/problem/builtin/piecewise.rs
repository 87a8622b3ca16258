//! The reference output for an input that need not be in memory all at once.

use std::io::{BufRead, Read};

use super::Builtin;
use crate::foundation::error::Result;
use crate::foundation::text;

/// Reusing one piece saves the system from handing out fresh memory for a whole large input.
const PIECE: u64 = 64 << 10;

pub fn output_for(problem: &dyn Builtin, mut input: impl BufRead) -> Result<String> {
    // Room that stays unused costs nothing, while growing would copy.
    let (mut output, mut piece, mut lines_before) = (String::with_capacity(16 << 20), Vec::new(), 0);
    // A terminal reports its end only once, so nothing is read after that.
    let mut has_more = true;
    while has_more {
        has_more = input.by_ref().take(PIECE).read_to_end(&mut piece)? as u64 == PIECE;
        if has_more {
            input.read_until(b'\n', &mut piece)?;
            // Only plain LF text is cut: a byte order mark speaks for the whole file, and CR would upset the count.
            has_more = problem.has_a_case_a_line() && piece.is_ascii() && !piece.contains(&b'\r');
            if !has_more {
                input.read_to_end(&mut piece)?;
            }
        }
        let cases = text::decode_plain(&piece);
        // Once more behind blank lines, for the error to have the right line.
        output += &problem.output(&cases).or_else(|_| problem.output(&("\n".repeat(lines_before) + &cases)))?;
        lines_before += memchr::memchr_iter(b'\n', &piece).count();
        piece.clear();
    }
    Ok(output)
}
