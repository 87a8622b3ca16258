//! Reads queries, one a line, with blanks, commas or semicolons between the numbers.

use super::solid::FACES;
use super::{FULL_REACH, Query};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::text::{self, quote};

pub fn read(input: &str, mut each: impl FnMut(Query)) -> Result<()> {
    for (number, line) in text::filled_lines(input) {
        each(query(line).map_err(|cause| Error::invalid(cause.with("line", number)))?);
    }
    Ok(())
}

fn query(line: &str) -> Result<Query, Message> {
    // Blanks or commas part the line, never both at once: "1,000 5" is not three numbers.
    let [x, y, face] = three(line.split_whitespace())
        .or_else(|| three(line.split([',', ';']).map(str::trim)))
        .ok_or_else(|| msg!("icosahedron-bad-line", found = quote(line)))?;
    let coordinate = |word: &str| {
        let value = word.parse().ok().filter(|value| (-FULL_REACH..=FULL_REACH).contains(value));
        value.ok_or_else(|| msg!("icosahedron-bad-coordinate", found = quote(word)))
    };
    let (x, y) = (coordinate(x)?, coordinate(y)?);
    match face.parse() {
        Ok(face) if face < FACES => Ok(Query { x, y, face }),
        _ => Err(msg!("icosahedron-bad-face", found = quote(face))),
    }
}

fn three<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<[&'a str; 3]> {
    let three = [words.next()?, words.next()?, words.next()?].map(|word| word.trim_end_matches([',', ';']));
    words.next().is_none().then_some(three)
}
