//! Reads queries, one a line, with blanks, commas or semicolons between the numbers.

use super::solid::FACES;
use super::{FULL_REACH, Query};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::text::{self, quote};

pub fn read(input: &str, mut each: impl FnMut(Query)) -> Result<()> {
    let mut rest = input;
    let mut number = 0;
    while !rest.is_empty() {
        number += 1;
        if let Some((query, after)) = canonical_query(rest.as_bytes()) {
            each(query);
            rest = &rest[rest.len() - after.len()..];
            continue;
        }
        let (line, after) = text::split_line(rest);
        rest = after;
        let line = line.trim();
        if !line.is_empty() {
            let query = query(line).map_err(|cause| Error::invalid(cause.with("line", number)))?;
            each(query);
        }
    }
    Ok(())
}

/// Quickly reads a line that is exactly as the statement has it, and returns the bytes that follow it too.
#[inline(always)]
fn canonical_query(bytes: &[u8]) -> Option<(Query, &[u8])> {
    let (x, bytes) = number_before(b' ', bytes)?;
    let (y, bytes) = number_before(b' ', bytes)?;
    if bytes.starts_with(b"-") {
        return None;
    }
    let (face, bytes) = number_before(b'\n', bytes)?;
    (face < i64::from(FACES)).then_some((Query { x, y, face: face as u8 }, bytes))
}

/// Reads a number that `end` follows. It takes up to 18 digits, which can neither be out of range nor have wrapped.
#[inline(always)]
fn number_before(end: u8, bytes: &[u8]) -> Option<(i64, &[u8])> {
    let (sign, digits) = match bytes {
        [b'-', digits @ ..] => (-1, digits),
        digits => (1, digits),
    };
    let mut value = 0_i64;
    let mut rest = digits;
    while let [digit @ b'0'..=b'9', after @ ..] = rest {
        value = value.wrapping_mul(10).wrapping_add((digit - b'0').into());
        rest = after;
    }
    let after = rest.strip_prefix(&[end])?;
    let length = digits.len() - rest.len();
    (1..=18).contains(&length).then(|| (sign * value, after))
}

fn query(line: &str) -> Result<Query, Message> {
    // Blanks or commas part the line, never both at once: "1,000 5" is not three numbers.
    let [x, y, face] = three(line.split_whitespace())
        .or_else(|| three(line.split([',', ';']).map(str::trim)))
        .ok_or_else(|| msg!("icosahedron-bad-line", found = quote(line)))?;
    let x = coordinate(x)?;
    let y = coordinate(y)?;
    match face.parse() {
        Ok(face) if face < FACES => Ok(Query { x, y, face }),
        _ => Err(msg!("icosahedron-bad-face", found = quote(face))),
    }
}

fn coordinate(word: &str) -> Result<i64, Message> {
    match word.parse() {
        Ok(value) if (-FULL_REACH..=FULL_REACH).contains(&value) => Ok(value),
        _ => Err(msg!("icosahedron-bad-coordinate", found = quote(word))),
    }
}

/// Returns the words if there are exactly three, each without a comma or semicolon at its end.
fn three<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<[&'a str; 3]> {
    let three = [words.next()?, words.next()?, words.next()?].map(|word| word.trim_end_matches([',', ';']));
    words.next().is_none().then_some(three)
}
