//! Reads queries, one a line, with blanks, commas or semicolons between the numbers.

use super::solid::FACES;
use super::{FULL_REACH, Query};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::text::{self, quote};

pub fn read(input: &str, mut each: impl FnMut(Query)) -> Result<()> {
    let (mut rest, mut number) = (input, 0);
    while !rest.is_empty() {
        number += 1;
        if let Some((query, after)) = canonical_query(rest.as_bytes()) {
            each(query);
            rest = &rest[rest.len() - after.len()..];
            continue;
        }
        let line;
        (line, rest) = text::split_line(rest);
        if !line.trim().is_empty() {
            each(query(line.trim()).map_err(|cause| Error::invalid(cause.with("line", number)))?);
        }
    }
    Ok(())
}

/// The quick way, for a line exactly as the statement has it. Returns what follows it too.
#[inline(always)]
fn canonical_query(bytes: &[u8]) -> Option<(Query, &[u8])> {
    let (x, bytes) = number_before(b' ', bytes)?;
    let (y, bytes) = number_before(b' ', bytes)?;
    let (face, bytes) = number_before(b'\n', bytes).filter(|_| !bytes.starts_with(b"-"))?;
    (face < i64::from(FACES)).then_some((Query { x, y, face: face as u8 }, bytes))
}

/// Of up to 18 digits, which can neither be out of range nor have wrapped.
#[inline(always)]
fn number_before(end: u8, bytes: &[u8]) -> Option<(i64, &[u8])> {
    let (sign, digits) = bytes.strip_prefix(b"-").map_or((1, bytes), |digits| (-1, digits));
    let (mut value, mut rest) = (0_i64, digits);
    while let [digit @ b'0'..=b'9', after @ ..] = rest {
        (value, rest) = (value.wrapping_mul(10).wrapping_add((digit - b'0').into()), after);
    }
    let after = rest.strip_prefix(&[end])?;
    (1..=18).contains(&(digits.len() - rest.len())).then(|| (sign * value, after))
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
